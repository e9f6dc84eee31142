"""Joins each place to the nearest point on a street, of its own island if that is known.

A register says where a house is, but not where its way out is. It is taken to be the straight line to the
nearest street. That line is the *stub*, and it meets the street at the *foot*:

                    at
                    |  stub
    junction -------+------------- junction
           along   foot

From the foot one can walk to the junction at either end of the chain. Those are the door's two *exits*.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import shapely

from .graph import Edge, as_complex, as_xy

# Quays are often drawn a little off the land. A street this close to an island counts as on it.
_ASHORE_M = 2


@dataclass(slots=True, eq=False)
class Door:
    """The way between a place and its street. Places at one point share one door, so never change it."""

    at: complex  # where the place is
    foot: complex  # where it joins the street
    chain: int  # the number of the chain on which the foot lies
    segment: int  # the foot's segment, counted from 0 along that chain
    along: float  # metres from the chain's start to the foot
    stub: float  # metres from the place to the foot


class Doors(NamedTuple):
    """Many doors, with an array for each field of `Door`."""

    at: np.ndarray
    foot: np.ndarray
    chain: np.ndarray
    segment: np.ndarray
    along: np.ndarray
    stub: np.ndarray

    @classmethod
    def of(cls, doors: Sequence[Door]) -> "Doors":
        """These doors as arrays."""
        types = Door.__annotations__
        return cls(*(np.fromiter(map(attrgetter(name), doors), types[name]) for name in cls._fields))

    def take(self, indices: np.ndarray) -> "Doors":
        """The doors at these positions."""
        return Doors(*(values[indices] for values in self))


@dataclass(slots=True)
class Exit:
    """One end of a door's chain. Any trip beyond the chain leaves by an exit, and arrives by one."""

    junction: int
    cost: float  # of the walk between it and the door
    metres: float  # of that walk
    door: Door
    step: int  # the chain, in the direction that leads to it; see `Steps`
    corner_count: int  # of the chain's points on the way from the foot, with the junction itself


class _MovedFoot(NamedTuple):
    """A foot on a place's own island, to be used instead of a nearer one across water."""

    place: int  # by its position among the places that were given
    segment: int
    foot: complex


class Snapper:
    """Finds the doors of places. If it is given the `land`, it lets no stub cross water if it can help it.

    No door opens onto a segment that is `underground`, as `Graph` lists those, unless all of them are.
    """

    def __init__(
        self,
        chains: list[Edge],
        land: gpd.GeoDataFrame | None,
        limit_m: float,
        underground: Collection[tuple[complex, complex]] = (),
    ) -> None:
        self._limit_m = limit_m
        self._door_at: dict[complex, Door] = {}
        self._islands = np.array([] if land is None else islands_of(land), object)
        self.moved: dict[complex, complex] = {}  # the foot of each place that was kept on its island

        # These arrays have an entry for every segment, chain after chain.
        self._starts = np.array([point for chain in chains for point in chain.path[:-1]])
        self._ends = np.array([point for chain in chains for point in chain.path[1:]])
        segment_counts = [len(chain.path) - 1 for chain in chains]
        self._chain_of = np.repeat(np.arange(len(chains)), segment_counts)
        first_of_its_chain = _sums_before(segment_counts)[self._chain_of]
        self._number_in_chain = np.arange(len(self._chain_of)) - first_of_its_chain
        metres_before = _sums_before(np.abs(self._ends - self._starts))
        self._start_along_chain = metres_before - metres_before[first_of_its_chain]

        # A tree finds the shapes near a point without looking at all of them.
        segment_shapes = shapely.linestrings(np.stack([as_xy(self._starts), as_xy(self._ends)], axis=1))
        if underground:
            segments = zip(self._starts.tolist(), self._ends.tolist(), strict=True)
            is_underground = np.array([segment in underground for segment in segments])
            if not is_underground.all():
                segment_shapes[is_underground] = None  # which a tree passes over
        self._segment_tree = shapely.STRtree(segment_shapes)
        self._streets_on = cache(self._find_streets_on)

    def snap(self, points: np.ndarray) -> list[Door | None]:
        """A door for each point. It is None for one that is NaN, or beyond the limit from every street."""
        different_points, number_of_point = np.unique(points, return_inverse=True)  # households share theirs
        known = self._door_at
        new_points = [point for point in different_points.tolist() if point not in known]
        known.update(self._snap_each(np.array(new_points, complex)))
        doors = list(map(known.get, different_points.tolist()))
        return [doors[number] for number in number_of_point.tolist()]

    def _snap_each(self, points: np.ndarray) -> dict[complex, Door]:
        usable = points[np.isfinite(points)]
        matched, segments = self._segment_tree.query_nearest(_as_shapes(usable), all_matches=False)
        places = usable[matched]

        feet = _nearest_on_segments(places, self._starts[segments], self._ends[segments])
        for moved in self._feet_on_own_islands(places, feet):
            segments[moved.place] = moved.segment
            feet[moved.place] = moved.foot
            self.moved[complex(places[moved.place])] = moved.foot
        return {door.at: door for door in self._doors(places, feet, segments) if door.stub <= self._limit_m}

    def _doors(self, places: np.ndarray, feet: np.ndarray, segments: np.ndarray) -> Iterator[Door]:
        """The door of each place, whose foot and segment are known."""
        chains = self._chain_of[segments].tolist()
        numbers_in_chain = self._number_in_chain[segments].tolist()
        metres_along = (self._start_along_chain[segments] + np.abs(feet - self._starts[segments])).tolist()
        stubs = np.abs(places - feet).tolist()
        return map(Door, places.tolist(), feet.tolist(), chains, numbers_in_chain, metres_along, stubs)

    def _feet_on_own_islands(self, places: np.ndarray, feet: np.ndarray) -> list[_MovedFoot]:
        """A new foot for each place whose own lies across water, if its island has a street in reach."""
        place_shapes = _as_shapes(places)
        cut_off_places, their_islands = self._cut_off_by_water(place_shapes, feet)

        moved_feet = []
        for island in np.unique(their_islands):
            stranded = cut_off_places[their_islands == island]
            segments, tree = self._streets_on(island)
            streets = tree.geometries
            in_reach, nearest = tree.query_nearest(
                place_shapes[stranded], max_distance=self._limit_m, all_matches=False
            )
            rescued = stranded[in_reach]
            stubs = shapely.shortest_line(streets[nearest], place_shapes[rescued])
            new_feet = as_complex(shapely.get_coordinates(stubs)[::2])  # each stub starts on its street
            for place, segment, foot in zip(rescued, segments[nearest], new_feet, strict=True):
                moved_feet.append(_MovedFoot(place=int(place), segment=int(segment), foot=complex(foot)))
        return moved_feet

    def _cut_off_by_water(self, place_shapes: np.ndarray, feet: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of the places that lie on an island while their foot does not, and of their islands."""
        islands, places = shapely.STRtree(place_shapes).query(self._islands, "contains")

        # Most feet are plainly on the island. The distance, which is slow, is measured only for the rest.
        is_doubtful = ~shapely.contains_xy(self._islands[islands], feet[places].real, feet[places].imag)
        islands = islands[is_doubtful]
        places = places[is_doubtful]
        is_across_water = shapely.distance(self._islands[islands], _as_shapes(feet[places])) > _ASHORE_M
        return places[is_across_water], islands[is_across_water]

    def _find_streets_on(self, island: int) -> tuple[np.ndarray, shapely.STRtree]:
        """The numbers of the segments that reach an island, and the shape of each as far as it lies on it."""
        ashore = self._islands[island].buffer(_ASHORE_M, quad_segs=1)
        shapely.prepare(ashore)  # which makes the tests of many shapes against it quick
        segments = self._segment_tree.query(ashore, "intersects")
        streets = self._segment_tree.geometries[segments]
        leaves_island = ~shapely.contains(ashore, streets)
        streets[leaves_island] = shapely.intersection(streets[leaves_island], ashore)
        return segments, shapely.STRtree(streets)


def _nearest_on_segments(points: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """For each point, the nearest point of its segment.

    Dividing by a complex number turns and scales the plane so that this number becomes 1. After the division
    below, the segment runs from 0 to 1 along the x axis. The point's x is thus the share of the segment at
    which it is nearest, unless that is beyond an end.
    """
    directions = ends - starts
    shares = ((points - starts) / directions).real
    return starts + directions * np.clip(shares, 0, 1)


def _sums_before(values: np.ndarray | list[int]) -> np.ndarray:
    """For each value, the sum of those before it."""
    return np.cumsum(values) - values


def _as_shapes(points: np.ndarray) -> np.ndarray:
    return shapely.points(as_xy(points))


def islands_of(land: gpd.GeoDataFrame) -> np.ndarray:
    """The polygon of each island. Polygons of the land that touch are one island."""
    all_land = shapely.union_all(shapely.make_valid(land.geometry.to_numpy()))
    parts = shapely.get_parts(all_land)
    islands = parts[shapely.area(parts) > 0]
    shapely.prepare(islands)
    return islands
