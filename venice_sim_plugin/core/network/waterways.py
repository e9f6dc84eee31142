"""The lines that boats follow: derived from the land, or drawn by the user.

The middle of a canal is where a point is as far from one bank as from the other. If points are strewn along
all the banks, that is where the ridges of their Voronoi diagram run. Ridges that lead nowhere are pruned, so
a canal with a dead end is lost. A strip of open water is kept around the city, and gives a ring round it.
"""

import re
from functools import lru_cache
from itertools import count

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import Voronoi

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..config.assumptions import Assumptions
from ..config.columns import find_column
from ..config.setting_specs import ON
from ..config.settings import Settings
from ..config.street_tags import FILE_NAME, Use, tag_rules
from ..config.vocabulary import Means
from ..tables.frames import is_synthetic, origin, text
from ..tables.geometry import metric, metric_polygons
from ..tables.tags import Tags
from .doors import islands_of
from .graph import Graph
from .repair import repair_lines
from .tidying import single_lines
from .uses import find_names, find_uses

_LAND_MARGIN_M = 1500  # so much land around the streets is kept
_LAND_TOLERANCE_M = 0.3  # by which its outlines are simplified
_INHABITED_WITHIN_M = 20  # an island is part of the city if a street comes this near
_OPEN_WATER_M = 45  # the width of the strip around the city
_AROUND_STREETS_M = 500  # so much of a mainland is looked at
_SAMPLE_EVERY_M = 3
_STRAIGHTENED_BY_M = 0.4
_LEAST_SHARE_ON_LAND = 0.75  # of the streets; with less, the polygons are blocks of houses and not islands
_WATERS_KEPT = 4  # whose middle lines are remembered
_DRAWN_WIDTH_M = 5  # of a canal that the user has drawn across the land
_NAMED_WITHIN_M = 10
_SHARES_ALONG = (0.1, 0.3, 0.5, 0.7, 0.9)  # of a line, at which its name and its width are taken
_PARTICLES = re.compile(r"\b(D[eia]|De[il]|Dell[aeo]|L[ae]|L|O|E)\b")  # which stay in lower case in a name
_OWN_ID = re.compile(r"W-(\d+)")
_MENDING = Settings(repair=ON, node_crossings=True)


def find_waterways(
    streets: gpd.GeoDataFrame,
    *,
    land: gpd.GeoDataFrame | None = None,
    lines: gpd.GeoDataFrame | None = None,
    canals: gpd.GeoDataFrame | None = None,
    feedback: Feedback = SILENT,
) -> gpd.GeoDataFrame:
    """The waterways of a city, each with its `waterway_id`, `name`, `length_m` and `width_m`.

    They are the user's own `lines`, or else run between the polygons of the `land`. The table is empty for
    a city with no water. `canals` are polygons or lines with a column `name`, after which waterways are
    called. The `streets` and the land must be in one system of metres.
    """
    islands = np.array([], object) if land is None else islands_of(land)
    if lines is not None:
        table = _tidied(lines, streets.crs)
    else:
        shapes = _middle_lines(_water_around(streets, islands, feedback))
        table = gpd.GeoDataFrame(geometry=shapes, crs=streets.crs).assign(name="")
    if table.empty:
        return table

    samples = shapely.line_interpolate_point(
        table.geometry.to_numpy()[:, None], _SHARES_ALONG, normalized=True
    )
    names = text(table, "name")
    if canals is not None:
        names = names.mask(names == "", _names(samples, canals, streets.crs))
    kilometres, named = table.length.sum() / 1000, (names != "").sum()
    feedback.info(f"{len(table):,} waterways ({kilometres:,.1f} km), {named:,} with a name.")
    return table[["geometry"]].assign(
        waterway_id=_ids(text(table, "waterway_id")),
        name=names,
        length_m=table.length.round(1),
        width_m=np.median(widths_at(samples, islands), axis=1).round(1),
        synthetic=is_synthetic(streets),
    )


def boat_lines(
    given: gpd.GeoDataFrame | None, tagged: gpd.GeoDataFrame, assumptions: Assumptions
) -> gpd.GeoDataFrame | None:
    """The `lines` for `find_waterways`: those `given`, or else those `tagged` so in the network, or None.

    A given layer that has tagged streets too is a whole map, of which only the waterways are taken.
    """
    if given is None:
        return tagged if len(tagged) else None
    tags = Tags(given)
    uses = find_uses(tags, len(given), tag_rules(assumptions.texts))
    if not uses.has_tagged_streets:
        return given
    features = metric(given, "waterways").assign(name=find_names(tags, len(given)))
    lines = single_lines(features[uses.use == Use.WATERWAY])
    if lines.empty:
        raise InputError(
            f"The waterways layer has streets, but no line whose tags make it a waterway in {FILE_NAME}. "
            "Choose another layer, or none."
        )
    return lines


def land_around(streets: gpd.GeoDataFrame, land: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The land polygons near the streets, simplified, as the run keeps them."""
    shapes = metric_polygons(land, "land", streets.crs).geometry
    west, south, east, north = streets.total_bounds
    margin = _LAND_MARGIN_M
    near = shapes.cx[west - margin : east + margin, south - margin : north + margin]
    simplified = near[near.area > 0].simplify(_LAND_TOLERANCE_M)
    return gpd.GeoDataFrame(geometry=simplified).assign(origin=origin(land))


def widths_at(points: np.ndarray, islands: np.ndarray) -> np.ndarray:
    """The width of the water at points in its middle. Where there is no land beside it, it is narrow."""
    widths = np.full(points.size, float(_DRAWN_WIDTH_M))
    if len(islands) and points.size:
        (found, _), metres = shapely.STRtree(islands).query_nearest(
            points.ravel(), return_distance=True, all_matches=False
        )
        widths[found] = np.where(metres > 0, 2 * metres, _DRAWN_WIDTH_M)
    return widths.reshape(points.shape)


def dry_land(waterways: gpd.GeoDataFrame, land: gpd.GeoDataFrame | None) -> shapely.Geometry:
    """The land, with a channel for any waterway that crosses it. Without `land`, all is dry but those."""
    if land is None:
        dry = shapely.box(*waterways.total_bounds).buffer(_AROUND_STREETS_M)
    else:
        dry = shapely.multipolygons(islands_of(land))
    shapely.prepare(dry)
    lines = waterways.geometry.to_numpy()
    channels = shapely.buffer(lines[shapely.intersects(dry, lines)], _DRAWN_WIDTH_M / 2, quad_segs=2)
    return dry.difference(shapely.union_all(channels)) if len(channels) else dry


def _tidied(layer: gpd.GeoDataFrame, crs: object) -> gpd.GeoDataFrame:
    """The user's lines in metres, joined wherever they cross or nearly meet."""
    features = metric(layer, "waterways", crs)
    lines = single_lines(features)
    if lines.index.nunique() < len(features):
        raise InputError(
            "The waterways layer has a feature that is no line. Give lines along the middle of the canals. "
            "Polygons of canals can only give their names, as the input canals."
        )
    lines = lines.reset_index(drop=True)
    names = text(lines, find_column(lines.columns, ("name", "nome")))
    as_streets = lines[["geometry"]].assign(line_id=names, means=Means.WALK)
    mended, _repairs = repair_lines(as_streets, Graph(as_streets), _MENDING)
    columns = {"name": names, "waterway_id": text(lines, "waterway_id")}
    return gpd.GeoDataFrame(columns, geometry=mended.geometry, crs=crs)


def _ids(given: pd.Series) -> list[str]:
    """Each line keeps the id that it has. One that has none, or an earlier line's, gets a new number."""
    given = given.mask(given.duplicated(), "")
    taken = [int(found[1]) for found in map(_OWN_ID.fullmatch, given) if found]
    numbers = count(max(taken, default=0) + 1)
    return [waterway_id or f"W-{next(numbers)}" for waterway_id in given]


def _water_around(streets: gpd.GeoDataFrame, islands: np.ndarray, feedback: Feedback) -> shapely.Geometry:
    """The water between and around the islands that have streets. It is empty unless there are several."""
    walks = streets.geometry[streets.means == Means.WALK].to_numpy()
    near, _ = shapely.STRtree(walks).query(islands, "dwithin", _INHABITED_WITHIN_M)
    inhabited = islands[np.unique(near)]
    if len(inhabited) < 2:
        return shapely.Polygon()
    all_land = shapely.multipolygons(islands)
    shapely.prepare(all_land)
    on_streets = shapely.get_coordinates(shapely.segmentize(walks, _SAMPLE_EVERY_M))
    if shapely.contains_xy(all_land, *on_streets.T).mean() < _LEAST_SHARE_ON_LAND:
        feedback.info("Many streets lie between the polygons of the land, so that is not taken for water.")
        return shapely.Polygon()
    frame = shapely.box(*streets.total_bounds).buffer(_AROUND_STREETS_M)
    widened = shapely.buffer(shapely.intersection(inhabited, frame), _OPEN_WATER_M, quad_segs=4)
    return shapely.union_all(widened).difference(all_land)


def _middle_lines(water: shapely.Geometry) -> np.ndarray:
    """The lines along the middle of some water, each from one fork to the next."""
    if water.is_empty:
        return np.array([], object)
    return np.asarray(shapely.from_wkb(_find_middle_lines(water.wkb)))


@lru_cache(_WATERS_KEPT)
def _find_middle_lines(water_wkb: bytes) -> np.ndarray:
    """Each run of a city asks for the same lines. They are kept as WKB, which threads can safely share."""
    water = shapely.from_wkb(water_wkb)
    on_banks = np.unique(shapely.get_coordinates(water.boundary.segmentize(_SAMPLE_EVERY_M)), axis=0)
    corner = on_banks.min(axis=0)  # the diagram is more exact near 0
    diagram = Voronoi(on_banks - corner)
    vertices = diagram.vertices + corner
    ridges = np.array(diagram.ridge_vertices)

    shapely.prepare(water)
    is_afloat = np.append(shapely.contains_xy(water, *vertices.T), False)  # -1 is a vertex at infinity
    is_kept = is_afloat[ridges].all(axis=1)
    # A ridge between neighbours on one bank may pass through a thin spit of land.
    apart_m = np.linalg.norm(np.diff(on_banks[diagram.ridge_points], axis=1)[:, 0], axis=1)
    is_doubtful = is_kept & (apart_m <= _SAMPLE_EVERY_M)
    is_kept[is_doubtful] = shapely.contains(water, shapely.linestrings(vertices[ridges[is_doubtful]]))

    segments = shapely.linestrings(vertices[_without_dead_ends(ridges[is_kept])])
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(segments)))
    return np.asarray(shapely.to_wkb(shapely.simplify(lines, _STRAIGHTENED_BY_M)))


def _without_dead_ends(ridges: np.ndarray) -> np.ndarray:
    """Those of some pairs of vertices that lie on a ring, or between rings."""
    while len(ridges):
        leads_on = (np.bincount(ridges.ravel())[ridges] > 1).all(axis=1)
        if leads_on.all():
            break
        ridges = ridges[leads_on]
    return ridges


def named_canals(layer: gpd.GeoDataFrame, crs: object) -> gpd.GeoDataFrame:
    """The shapes of a layer of canals, in the system `crs`, each with its `name` as it is spoken."""
    canals = metric(layer, "canals", crs)
    name_column = find_column(canals.columns, ("name", "nome"))
    if name_column is None:
        raise InputError("The canals layer has no column 'name'. Give it one, or leave the layer out.")
    sorts = text(canals, find_column(canals.columns, ("type",)))
    return canals[["geometry"]].assign(name=list(map(_full_name, sorts, text(canals, name_column))))


def _names(samples: np.ndarray, layer: gpd.GeoDataFrame, crs: object) -> list[str]:
    """For each row of points along a waterway, the name of the canal in which most of them lie, if any."""
    canals = named_canals(layer, crs)
    names = np.array([*canals["name"], ""], object)

    canal_of_point = np.full(samples.size, -1)
    points, nearest = shapely.STRtree(canals.geometry.to_numpy()).query_nearest(
        samples.ravel(), max_distance=_NAMED_WITHIN_M, all_matches=False
    )
    canal_of_point[points] = nearest
    return list(pd.DataFrame(names[canal_of_point].reshape(samples.shape)).mode(axis=1)[0])


def _full_name(sort: str, name: str) -> str:
    """A name as it is spoken. A file in capitals has it in two parts: RIO and DE SAN POLO."""
    if not name.isupper():
        return name
    return _PARTICLES.sub(lambda particle: particle[0].lower(), f"{sort} {name}".strip().title())
