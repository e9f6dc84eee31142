"""Finds the points of the banks at which boats can be boarded: where a street or a door meets the water."""

from enum import StrEnum

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..config.boats import Banks
from ..config.vocabulary import Means
from ..tables.frames import is_synthetic, text
from ..tables.geometry import located, xy
from .waterways import dry_land

_STREET_SAMPLED_M = 20
_QUAYS_APART_M = 20  # of several in one square of this size, and on one island, the first is kept
_ASHORE_M = 0.3  # a mooring lies so far inland, so that its way on foot keeps to its own island
_DRAUGHT_M = 1.2  # a boat's way out may graze the bank by so much
_WATERWAY_WITHIN_M = 150
_WIDE_WATER_M = 36


class MooringKind(StrEnum):
    """What a mooring serves."""

    QUAY = "quay"  # a street, and so anyone
    WATER_DOOR = "water door"  # the one house or shop behind it


def find_moorings(
    waterways: gpd.GeoDataFrame,
    streets: gpd.GeoDataFrame,
    *,
    land: gpd.GeoDataFrame | None = None,
    doors: np.ndarray | None = None,
    landmarks: gpd.GeoDataFrame | None = None,
    banks: Banks | None = None,
) -> gpd.GeoDataFrame:
    """A point for each mooring, with its `mooring_id`, `kind`, `canal` and `label`.

    `doors` are rows of x and y, of houses and shops. One that stands by the water, with no street between,
    has a water door; `door_x` and `door_y` say whose that is. The nearest of the `landmarks` goes into each
    label. `banks` says how near the water a street or a door must be. All are in the system of the `streets`.
    """
    banks = banks or Banks()
    walks = streets.geometry[streets.means == Means.WALK].to_numpy()
    shore = _Shore(waterways, land)
    on_streets = shapely.get_coordinates(shapely.segmentize(walks, _STREET_SAMPLED_M))
    quays = shore.beside(np.unique(on_streets, axis=0), max(banks.street_within_m, banks.broad_quay_m))
    quays = quays[(quays.inland_m <= banks.street_within_m) | (quays.offshore_m >= _WIDE_WATER_M / 2)]
    squares = quays[["x", "y"]] // _QUAYS_APART_M
    quays = quays[~squares.assign(island=quays.island).duplicated()]

    doors = np.empty((0, 2)) if doors is None else doors[np.isfinite(doors).all(axis=1)]
    water_doors = shore.beside(np.unique(doors, axis=0), banks.door_within_m)
    ways_out = shapely.linestrings(water_doors[["door_x", "door_y", "x", "y"]].to_numpy().reshape(-1, 2, 2))
    behind_a_street, _ = shapely.STRtree(walks).query(ways_out, "intersects")
    water_doors = water_doors.drop(water_doors.index[behind_a_street])

    table = pd.concat(
        [
            quays.assign(kind=str(MooringKind.QUAY), door_x=np.nan, door_y=np.nan),
            water_doors.assign(kind=str(MooringKind.WATER_DOOR)),
        ],
        ignore_index=True,
    )
    points = table[["x", "y"]].to_numpy()
    columns = {
        "mooring_id": [f"Q-{number}" for number in range(1, len(table) + 1)],
        "kind": table.kind,
        "label": _labels(table.kind, points, landmarks),
        "canal": waterways["name"].to_numpy()[table.waterway],
        "waterway_id": waterways.waterway_id.to_numpy()[table.waterway],
        "door_x": table.door_x,
        "door_y": table.door_y,
        "synthetic": is_synthetic(streets),
    }
    return gpd.GeoDataFrame(columns, geometry=shapely.points(points), crs=streets.crs)


class _Shore:
    """The edge of the land, and the waterways that can be reached from it."""

    def __init__(self, waterways: gpd.GeoDataFrame, land: gpd.GeoDataFrame | None) -> None:
        dry = dry_land(waterways, land)
        self._islands = shapely.get_parts(dry.buffer(-_ASHORE_M, join_style="mitre"))
        self._inland = dry.buffer(-_DRAUGHT_M, join_style="mitre")
        shapely.prepare(self._inland)
        self._waterways = shapely.STRtree(waterways.geometry.to_numpy())

        rings, island_of_ring = shapely.get_rings(self._islands, return_index=True)
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        is_side = ring[:-1] == ring[1:]
        self._sides = shapely.STRtree(shapely.linestrings(np.stack([corners[:-1], corners[1:]], 1)[is_side]))
        self._island_of_side = island_of_ring[ring[:-1][is_side]]

    def beside(self, doors: np.ndarray, within_m: float) -> pd.DataFrame:
        """For each door that is so near the shore, the point of it from which a boat can reach a waterway."""
        near, sides = self._sides.query_nearest(
            shapely.points(doors), max_distance=within_m, all_matches=False
        )
        to_shore = shapely.shortest_line(self._sides.geometries[sides], shapely.points(doors[near]))
        points = shapely.get_point(to_shore, 0)

        served, waterways = self._waterways.query_nearest(
            points, max_distance=_WATERWAY_WITHIN_M, all_matches=False
        )
        ways_out = shapely.shortest_line(points[served], self._waterways.geometries[waterways])
        is_clear = ~shapely.intersects(self._inland, ways_out)
        kept = served[is_clear]
        return pd.DataFrame(
            {
                "x": shapely.get_x(points[kept]),
                "y": shapely.get_y(points[kept]),
                "door_x": doors[near[kept], 0],
                "door_y": doors[near[kept], 1],
                "inland_m": shapely.length(to_shore[kept]),
                "offshore_m": shapely.length(ways_out[is_clear]),
                "island": self._island_of_side[sides[kept]],
                "waterway": waterways[is_clear],
            }
        )


def _labels(kinds: pd.Series, points: np.ndarray, landmarks: gpd.GeoDataFrame | None) -> list[str]:
    """Such as "a quay near Campo San Polo"."""
    if landmarks is None or not located(landmarks).any() or not len(points):
        return [f"a {kind}" for kind in kinds]
    landmarks = landmarks[located(landmarks)]
    _metres, nearest = KDTree(xy(landmarks)).query(points)
    names = text(landmarks, "label").to_numpy()[nearest]
    return [f"a {kind} near {name}" for kind, name in zip(kinds, names, strict=True)]
