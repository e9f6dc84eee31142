"""Cuts a run's streets into stretches, which do not depend on how its lines happen to be drawn.

A *stretch* is the street from one junction to the next, or an equal part of that if it is long. Its two ends
are *nodes*. A point is a complex number, x + iy in metres.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import shapely

from ..analysis.segments import ON_LINE_M, segments_of
from ..config.settings import Settings
from ..config.vocabulary import Means
from ..network.doors import Snapper
from ..network.graph import Edge, Graph, as_complex, as_xy
from ..network.routing import HOP_S
from .shortest_paths import Links

LONGEST_STRETCH_M = 50
NOWHERE = -1  # the stretch of a point that has none within reach
_ROUNDING_M = 0.01  # a street that is too long by less is not cut for it


class Positions(NamedTuple):
    """Where some points join the streets. Each array has an entry for each point."""

    stretch: np.ndarray
    share: np.ndarray  # of the way along the stretch, from 0 to 1


class Stretches:
    """The stretches of a table of `lines`, and the network that they make with the ferries.

    Nothing is shut in it, whatever a scenario says, and ferries run at all hours and take no fare.
    """

    def __init__(self, lines: gpd.GeoDataFrame, land: gpd.GeoDataFrame | None, settings: Settings) -> None:
        graph = Graph(lines)
        # As in the engine, a method that routes by the fewest segments has rides of any length.
        hop_m = 0 if settings.method.routes_by_time else HOP_S
        rides = list(graph.rides(settings.ferry_limit_m, hop_m))
        edges, self.node_count = _cut_chains(graph)

        self.crs = lines.crs
        self.shapes = np.array([shapely.LineString(as_xy(edge.path)) for edge in edges], object)
        self.metres = np.array([edge.length for edge in edges])
        self.middles = shapely.get_coordinates(shapely.line_interpolate_point(self.shapes, self.metres / 2))
        self.ends = np.array([(edge.u, edge.v) for edge in edges], np.int64)
        # The stretches come first among the links, and then the rides.
        self.links = Links(
            ends=np.array([(edge.u, edge.v) for edge in (*edges, *rides)], np.int64),
            costs=np.array([*self.metres, *(_ride_as_metres(ride, settings) for ride in rides)]),
            node_count=self.node_count,
        )
        self._snapper = Snapper(edges, land, settings.door_limit_m, graph.underground)

    def __len__(self) -> int:
        return len(self.metres)

    def locate(self, points: np.ndarray, limit_m: float = math.inf) -> Positions:
        """Join rows of x and y to the streets as the run joins its doors: on their own island if possible."""
        stretch = np.full(len(points), NOWHERE, np.int64)
        share = np.zeros(len(points))
        is_on_map = np.isfinite(points).all(axis=1)
        doors = self._snapper.snap(as_complex(points[is_on_map])) if is_on_map.any() else []
        for number, door in zip(np.flatnonzero(is_on_map), doors, strict=True):
            if door and door.stub <= limit_m:
                stretch[number] = door.chain
                share[number] = door.along / self.metres[door.chain]
        return Positions(stretch=stretch, share=share.clip(0, 1))

    def at_nodes(self, positions: Positions, amounts: np.ndarray) -> np.ndarray:
        """Each node's total of some amounts. Each is shared by its stretch's ends: more to the nearer."""
        is_placed = positions.stretch != NOWHERE
        share = positions.share[is_placed]
        parts = amounts[is_placed, np.newaxis] * np.column_stack([1 - share, share])
        nodes = self.ends[positions.stretch[is_placed]]
        return np.bincount(nodes.ravel(), parts.ravel(), minlength=self.node_count)

    def passes(self, walks: gpd.GeoDataFrame, weights: np.ndarray) -> np.ndarray:
        """For each stretch, the distance walked on it over its length. Each walk counts by its weight.

        That is a street's footfall, but a walk's straight segment may here run over several stretches.
        """
        all_walked = segments_of(walks)
        _, first_use, distinct = np.unique(all_walked.middles, return_index=True, return_inverse=True)
        walked = all_walked.take(first_use)
        walkers = np.bincount(distinct, weights[all_walked.line], minlength=len(first_use))

        # These arrays have an entry for each segment of a stretch and each walked segment that comes near it.
        street_segments = segments_of(gpd.GeoDataFrame(geometry=self.shapes))
        walked_shapes = walked.search_tree().geometries
        of_walk, of_street = street_segments.search_tree().query(walked_shapes, "dwithin", ON_LINE_M)
        street = street_segments.take(of_street)
        # Dividing by a segment turns and scales the plane, so that it runs from 0 to 1 along the x axis.
        step = street.ends - street.starts
        from_share = ((walked.starts[of_walk] - street.starts) / step).real.clip(0, 1)
        to_share = ((walked.ends[of_walk] - street.starts) / step).real.clip(0, 1)
        middles = shapely.points(as_xy(street.starts + step * (from_share + to_share) / 2))
        runs_along = shapely.distance(walked_shapes[of_walk], middles) <= ON_LINE_M

        overlap_m = np.abs(to_share - from_share) * street.metres
        # One who only turns off, or steps out of a door, touches a street without walking along it.
        overlap_m[~runs_along | (overlap_m <= np.minimum(2 * ON_LINE_M, street.metres / 2))] = 0
        walked_m = np.bincount(street.line, overlap_m * walkers[of_walk], minlength=len(self))
        return np.asarray(walked_m / self.metres)


def _ride_as_metres(ride: Edge, settings: Settings) -> float:
    """How far one could walk in the time that a ferry takes, with the wait for it."""
    return (settings.ferry_wait_s + ride.length / settings.ferry_speed) * settings.walk_speed


def _cut_chains(graph: Graph) -> tuple[list[Edge], int]:
    """The stretches of all the chains, and how many nodes there are. The junctions keep their numbers."""
    edges = []
    node_count = len(graph.junctions)
    for chain in graph.chains:
        fewest = 2 if chain.u == chain.v else 1  # a loop needs a second node, or no way would lead along it
        count = max(fewest, math.ceil((chain.length - _ROUNDING_M) / LONGEST_STRETCH_M))
        nodes = [chain.u, *range(node_count, node_count + count - 1), chain.v]
        node_count += count - 1
        for number, path in enumerate(_equal_parts(chain.path, count)):
            start, end = nodes[number : number + 2]
            edges.append(Edge(u=start, v=end, path=path, length=chain.length / count, means=Means.WALK))
    return edges, node_count


def _equal_parts(path: list[complex], count: int) -> Iterator[list[complex]]:
    """A path cut into so many paths of one length."""
    points = np.array(path)
    along_m = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
    cuts_m = np.linspace(0, along_m[-1], count + 1)
    cuts = np.interp(cuts_m, along_m, points).tolist()
    for part in range(count):
        is_between = (along_m > cuts_m[part] + _ROUNDING_M) & (along_m < cuts_m[part + 1] - _ROUNDING_M)
        yield [cuts[part], *points[is_between].tolist(), cuts[part + 1]]
