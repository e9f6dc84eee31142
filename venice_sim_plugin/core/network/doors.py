"""Joins doors to the nearest point on a street, of their own island if that is known."""

from collections.abc import Iterator
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import shapely

from .graph import Link, as_complex, as_xy

# Quays are often drawn a little off the land.
_ASHORE_M = 2


class Door(NamedTuple):
    at: complex
    foot: complex  # where it joins the street
    chain: int
    segment: int  # counted along the chain
    along: float  # metres from the chain's start to the foot
    stub: float  # metres from the door to the foot


class Snapper:
    def __init__(self, chains: list[Link], land: gpd.GeoDataFrame | None) -> None:
        self._islands = np.array([] if land is None else _islands(land), object)
        self.moved: dict[complex, complex] = {}  # the foot of each door that was kept on its island
        counts = [len(chain.path) - 1 for chain in chains]
        self._starts = np.array([point for chain in chains for point in chain.path[:-1]])
        self._ends = np.array([point for chain in chains for point in chain.path[1:]])
        self._chain = np.repeat(np.arange(len(chains)), counts)
        first = (np.cumsum(counts) - counts)[self._chain]
        self._segment = np.arange(len(first)) - first
        lengths = np.abs(self._ends - self._starts)
        before = np.cumsum(lengths) - lengths
        self._along = before - before[first]
        self._tree = shapely.STRtree(
            shapely.linestrings(np.stack([as_xy(self._starts), as_xy(self._ends)], 1))
        )

    def snap(self, points: np.ndarray, limit_m: float) -> list[Door | None]:
        """A door for each point; None for one that is NaN or further than the limit from any street."""
        doors: list[Door | None] = [None] * len(points)
        usable = np.flatnonzero(np.isfinite(points))
        which, nearest = self._tree.query_nearest(shapely.points(as_xy(points[usable])), all_matches=False)
        which = usable[which]
        at, start, way = points[which], self._starts[nearest], (self._ends - self._starts)[nearest]
        foot = start + way * np.clip(((at - start) / way).real, 0, 1)
        for index, segment, own_foot in self._on_own_island(at, foot, limit_m):
            nearest[index], foot[index] = segment, own_foot
            self.moved[complex(at[index])] = own_foot
        along = self._along[nearest] + np.abs(foot - self._starts[nearest])
        columns = (at, foot, self._chain[nearest], self._segment[nearest], along, np.abs(at - foot))
        for index, *values in zip(which.tolist(), *(column.tolist() for column in columns), strict=True):
            if (door := Door(*values)).stub <= limit_m:
                doors[index] = door
        return doors

    def _on_own_island(
        self, at: np.ndarray, feet: np.ndarray, limit_m: float
    ) -> Iterator[tuple[int, int, complex]]:
        """For each door whose foot lies across water: its index, and a segment and foot on its own side."""
        points = shapely.points(as_xy(at))
        island, door = shapely.STRtree(points).query(self._islands, "contains")
        doubtful = ~shapely.contains_xy(self._islands[island], *as_xy(feet[door]).T)
        island, door = island[doubtful], door[doubtful]
        across = shapely.distance(self._islands[island], shapely.points(as_xy(feet[door]))) > _ASHORE_M
        for number in np.unique(island[across]):
            doors, shore = door[across & (island == number)], self._islands[number].buffer(_ASHORE_M, 1)
            segments = self._tree.query(shore, "intersects")
            parts = self._tree.geometries[segments]
            shapely.prepare(shore)
            cut = ~shapely.contains(shore, parts)
            parts[cut] = shapely.intersection(parts[cut], shore)
            which, part = shapely.STRtree(parts).query_nearest(points[doors], limit_m, all_matches=False)
            own = as_complex(
                shapely.get_coordinates(shapely.shortest_line(parts[part], points[doors[which]]))[::2]
            )
            yield from zip(doors[which].tolist(), segments[part].tolist(), own.tolist(), strict=True)


def _islands(land: gpd.GeoDataFrame) -> np.ndarray:
    """Polygons that touch are one island."""
    parts = shapely.get_parts(shapely.union_all(shapely.make_valid(land.geometry.to_numpy())))
    shapely.prepare(parts := parts[shapely.area(parts) > 0])
    return parts
