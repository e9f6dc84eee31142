"""What lies under every map: the land as far as the parishes reach, and the names of the city's parts."""

import cmath
import math
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.about import DATA
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import fold
from ..config.columns import find_column
from ..config.terms import NEUTRAL_TERMS, VENETIAN_TERMS
from ..config.vocabulary import Means
from ..network.waterways import named_canals
from ..register.filling import DISTRICT_COLUMNS
from ..tables.coordinates import WGS84
from ..tables.frames import is_synthetic, text
from ..tables.geometry import located, metric_polygons
from ..tables.whereabouts import lies_in_venice

_CHURCH_TYPE = "CHURCH"  # of the places that a list of landmarks names
_CHURCH_SIZE_M = 50
_NEAR_STREETS_M = 1000  # what base_map.toml has further away is off the map
_BEYOND_PARISHES_M = 12  # their outlines are drawn roughly, and would shave the quays
_LEAST_SHARE_IN_PARISHES = 0.9  # of the streets; with less, the polygons are only some of the city's
_SLIVER_M = 16  # land that clipping leaves narrower than this is dropped
_LEAST_SHARE_KEPT = 0.9  # of an island; if the parishes cover so much of it, it is kept whole
_STRETCH_M = 35  # a canal's direction is taken within so far of its name


class _Knowledge(NamedTuple):
    """What is known of a city beyond its input files. base_map.toml has that for Venice alone."""

    district: str  # what one is called
    spelling: dict[str, str]
    old_land: list[dict[str, Any]]
    canals: list[dict[str, Any]]
    unnamed_canals: str


_OF_ANOTHER_CITY = _Knowledge(NEUTRAL_TERMS.district, spelling={}, old_land=[], canals=[], unnamed_canals="")


class Name(NamedTuple):
    """A row of the table `names`."""

    name: str
    kind: str  # district (in Venice, sestiere), parish, canal or church
    size_m: float  # how large the thing is, which says from what scale on its name has room
    geometry: shapely.Point
    angle: float = 0  # in degrees, anticlockwise from east


def base_map(
    streets: gpd.GeoDataFrame,
    *,
    land: gpd.GeoDataFrame | None,
    parishes: gpd.GeoDataFrame | None,
    canals: gpd.GeoDataFrame | None,
    places: gpd.GeoDataFrame | None,
    feedback: Feedback = SILENT,
) -> dict[str, gpd.GeoDataFrame]:
    """The tables `shore` and `names`, as far as the city has anything for them.

    The `streets`, `land` and `places` must be in one system of metres. Without polygons of the `parishes`
    there is no shore, and the districts are named where their places lie. A layer that is of no use for the
    map gets a warning, and stops no run.
    """
    parishes = _if_usable(_parish_polygons, parishes, streets.crs, feedback)
    canals = _if_usable(named_canals, canals, streets.crs, feedback)
    known = _venice() if lies_in_venice(streets) else _OF_ANOTHER_CITY
    outline = None if parishes is None else _outline(parishes, streets, known)
    tables = {}
    if land is not None and outline is not None:
        tables["shore"] = _shore(land, outline)

    names = _canals(canals, streets, outline, known)
    if parishes is not None:
        names += _districts(parishes, known)
    elif places is not None:
        names += _districts(places.filter([*DISTRICT_COLUMNS, "geometry"]), known)
    if places is not None:
        names += _churches(places)
    tables["names"] = gpd.GeoDataFrame(pd.DataFrame(names, columns=Name._fields), crs=streets.crs)
    return {name: table for name, table in tables.items() if len(table)}


def _if_usable(
    read: Callable[[gpd.GeoDataFrame, Any], gpd.GeoDataFrame],
    layer: gpd.GeoDataFrame | None,
    crs: Any,
    feedback: Feedback,
) -> gpd.GeoDataFrame | None:
    try:
        return None if layer is None else read(layer, crs)
    except InputError as error:
        feedback.warn(f"The map lacks some names. {error}")
        return None


def _parish_polygons(layer: gpd.GeoDataFrame, crs: Any) -> gpd.GeoDataFrame:
    parishes = metric_polygons(layer, "parishes", crs)
    parishes = parishes.set_geometry(parishes.buffer(0))  # mends an outline that crosses itself
    return parishes[parishes.area > 0]


@cache
def _venice() -> _Knowledge:
    entries = tomllib.loads((DATA / "base_map.toml").read_text(encoding="utf-8"))
    return _Knowledge(district=VENETIAN_TERMS.district, **entries)


def _near_streets(shapes_in_degrees: Sequence[shapely.Geometry], streets: gpd.GeoDataFrame) -> gpd.GeoSeries:
    """Those of Venice's shapes that lie by these streets, under their numbers. The sample city has none."""
    shapes = gpd.GeoSeries(shapes_in_degrees, crs=WGS84).to_crs(streets.crs)
    surroundings = shapely.box(*streets.total_bounds).buffer(_NEAR_STREETS_M)
    return shapes[shapes.within(surroundings) & (not is_synthetic(streets))]


def _outline(
    parishes: gpd.GeoDataFrame, streets: gpd.GeoDataFrame, known: _Knowledge
) -> shapely.Geometry | None:
    """How far the city reached. None if the parishes cover only a part of it."""
    old_land = [shapely.Polygon(entry["outline"]) for entry in known.old_land]
    areas = [*parishes.geometry, *_near_streets(old_land, streets)]
    outline = shapely.union_all(shapely.buffer(areas, _BEYOND_PARISHES_M, join_style="mitre"))
    shapely.prepare(outline)

    walks = streets.geometry[streets.means == Means.WALK].to_numpy()
    is_inside = shapely.contains(outline, walks)
    if is_inside.mean() < _LEAST_SHARE_IN_PARISHES:
        return None
    # A street beyond the parishes must not run over water.
    return shapely.union_all([outline, *shapely.buffer(walks[~is_inside], _SLIVER_M, quad_segs=2)])


def _shore(land: gpd.GeoDataFrame, outline: shapely.Geometry) -> gpd.GeoDataFrame:
    """The land within the outline."""
    islands = land.geometry.buffer(0).to_numpy()
    shapely.prepare(outline)
    kept = [island for island in islands if outline.contains(island)]
    for island in islands[shapely.overlaps(outline, islands) | shapely.contains(islands, outline)]:
        inside = island.intersection(outline)
        if inside.area >= _LEAST_SHARE_KEPT * island.area:
            kept.append(island)
        else:
            parts = shapely.get_parts(inside)
            kept += [part for part in parts if not part.buffer(-_SLIVER_M / 2).is_empty]
    return gpd.GeoDataFrame(geometry=kept, crs=land.crs)


def _districts(table: gpd.GeoDataFrame, known: _Knowledge) -> Iterator[Name]:
    """A name in the middle of each district and parish, from their polygons or from points in them."""
    table = table[located(table)]
    for column, column_names in DISTRICT_COLUMNS.items():
        kind = column if column == "parish" else known.district
        names = text(table, find_column(table.columns, column_names)).replace(known.spelling)
        for name, shapes in table.geometry[names != ""].groupby(names):
            if not shapes.area.any():
                shapes = gpd.GeoSeries([shapes.union_all().convex_hull])
            yield Name(name, kind, round(math.sqrt(shapes.area.sum())), _middle(shapes))


def _middle(shapes: gpd.GeoSeries) -> shapely.Point:
    """The centre of the largest piece that these shapes make, or a point in it if that lies outside."""
    joined = shapely.union_all(shapely.buffer(shapes.to_numpy(), _BEYOND_PARISHES_M, quad_segs=1))
    largest = max(shapely.get_parts(joined), key=shapely.area)
    return largest.centroid if largest.contains(largest.centroid) else largest.representative_point()


def _canals(
    canals: gpd.GeoDataFrame | None,
    streets: gpd.GeoDataFrame,
    outline: shapely.Geometry | None,
    known: _Knowledge,
) -> list[Name]:
    """The main waters that are `known`, and then any others of the `canals` that lie within the `outline`."""
    main = known.canals
    lines = _near_streets([shapely.LineString(entry["along"]) for entry in main], streets)
    names = [
        Name(main[number]["name"], "canal", main[number]["size_m"], line.centroid, _angle(_long_side(line)))
        for number, line in lines.items()
    ]
    if canals is None:
        return names

    taken = {fold(name.name) for name in names}
    for full_name, shape in zip(canals["name"], canals.geometry, strict=True):
        name = full_name.partition(" - ")[0].strip()  # other names of the same canal may follow
        is_later = known.unnamed_canals and re.search(known.unnamed_canals, fold(full_name))
        is_unnamed = not name or fold(name) in taken or is_later
        if is_unnamed or shape is None or shape.length == 0:
            continue
        spot = _spot_on(shape)
        if outline is None or outline.contains(spot):
            stretch = shape.intersection(spot.buffer(_STRETCH_M))
            length_m = round(abs(_long_side(shape)))
            names.append(Name(name, "canal", length_m, spot, _angle(_long_side(stretch))))
    return names


def _spot_on(canal: shapely.Geometry) -> shapely.Point:
    """A point about halfway along a canal, which is a line or a polygon."""
    if canal.area == 0:
        return canal.interpolate(0.5, normalized=True)
    return canal.representative_point()


def _long_side(shape: shapely.Geometry) -> complex:
    """The longer side of the smallest rectangle around a shape, as x + iy."""
    corners = shapely.get_coordinates(shape.minimum_rotated_rectangle)
    sides = np.diff(corners[:, 0] + 1j * corners[:, 1])
    return complex(max(sides, key=abs, default=0))


def _angle(direction: complex) -> float:
    """The slope of a direction, from -90 to 90 degrees, so that a name along it is never upside down."""
    return round((math.degrees(cmath.phase(direction)) + 90) % 180 - 90)


def _churches(places: gpd.GeoDataFrame) -> list[Name]:
    churches = places[(text(places, "type") == _CHURCH_TYPE) & located(places)]
    return [
        Name(label, "church", _CHURCH_SIZE_M, point)
        for label, point in zip(text(churches, "label"), churches.geometry, strict=True)
        if label
    ]
