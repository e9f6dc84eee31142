"""The street lines as a graph: junctions, the chains of segments between them, and ferry rides.

A line is drawn through *vertices*, with a straight *segment* from each to the next. At most vertices a street
only bends, and a walker has nothing to decide. A *junction* is a vertex at which something else happens:
streets fork or end, or a ferry lands. A *chain* is all the segments from one junction to the next. A search
for a route visits only the junctions, which makes it quicker and changes no result.

    A---.---.---B---.---C        A, B, C and D are junctions, and the dots are other vertices.
                |                There are three chains: A to B, B to C, and B to D.
                D

Vertices, junctions and chains are each known by a number of their own. A point is a complex number, x + iy.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

import geopandas as gpd
import networkx as nx
import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from ..config.vocabulary import Means
from ..tables.frames import text

# Vertices this close are one vertex: lines drawn to meet seldom meet to the last digit.
SAME_VERTEX_M = 0.15
GROUND = 0  # the level of a line that is neither on a bridge nor in a tunnel


class Edge(NamedTuple):
    """A way from one junction to another: a chain of street, or a ferry ride. It can be taken both ways."""

    u: int  # the junction at which its path starts
    v: int  # the junction at which its path ends
    path: list[complex]
    length: float  # in metres
    means: Means

    def back(self) -> Edge:
        """The same edge, from its end to its start."""
        return Edge(u=self.v, v=self.u, path=self.path[::-1], length=self.length, means=self.means)


def as_complex(xy: np.ndarray) -> np.ndarray:
    """Turn rows of x and y into points."""
    return xy[:, 0] + 1j * xy[:, 1]


def as_xy(points: np.ndarray | list[complex]) -> np.ndarray:
    """Turn points into rows of x and y."""
    # A complex number is stored as two floats side by side, so nothing needs to be copied.
    return np.asarray(points, complex).reshape(-1, 1).view(float)


def path_length(path: list[complex]) -> float:
    """The length of a path in metres."""
    steps = map(sub, path[1:], path)  # each point minus the one before it
    return sum(map(abs, steps))


def components(count: int, pairs: np.ndarray | list[tuple[int, int]]) -> np.ndarray:
    """Sort `count` numbered things into groups, and return the number of each one's group.

    Each of the `pairs` joins two things. A group, or *component*, is all that is joined, however indirectly.
    """
    firsts, seconds = np.asarray(pairs, int).reshape(-1, 2).T
    is_joined = coo_array((np.ones(len(firsts)), (firsts, seconds)), shape=(count, count))
    _, component_numbers = connected_components(is_joined, directed=False)
    return component_numbers


def levels_of(lines: gpd.GeoDataFrame) -> np.ndarray:
    """The level of each line: above that of the ground for a bridge, and below it for a tunnel."""
    return np.asarray(lines["layer"]) if "layer" in lines else np.full(len(lines), GROUND)


class Graph:
    """The junctions, chains and landings of a layer of lines, each of which has its `means`.

    Lines join only where they share a vertex, so a ferry that passes under a bridge does not meet it.
    A segment that touches one of the `barriers` is a chain by itself, so that it alone can be closed.
    """

    def __init__(self, lines: gpd.GeoDataFrame, barriers: Sequence[shapely.Geometry] = ()) -> None:
        # The coordinates of all the lines, one line after another, and the line and the vertex of each.
        coordinates, line_of = shapely.get_coordinates(lines.geometry.to_numpy(), return_index=True)
        points, vertex_of = _merge_into_vertices(coordinates)
        self._line_of = line_of
        self._vertex_of = vertex_of
        self.points = points  # where each vertex lies
        self.first_vertex = vertex_of[np.searchsorted(line_of, np.arange(len(lines)))]  # of each line

        # A coordinate and the next make a segment, if they are different vertices of one line.
        starts_segment = (line_of[:-1] == line_of[1:]) & (vertex_of[:-1] != vertex_of[1:])
        vertex_pairs = np.column_stack([vertex_of[:-1], vertex_of[1:]])
        self.segments = np.sort(vertex_pairs[starts_segment], axis=1)  # two vertices each, the lower first

        line_of_segment = line_of[:-1][starts_segment]
        is_afloat = (lines.means == Means.FERRY).to_numpy()[line_of_segment]
        ferry_segments = self.segments[is_afloat]
        self.street_segments = np.unique(self.segments[~is_afloat], axis=0)
        # The segments that run only under the ground, each as its two points in both orders.
        is_underground = levels_of(lines)[line_of_segment] < GROUND
        self.underground = _both_ways(self.segments[is_underground], points)
        if self.underground:
            self.underground -= _both_ways(self.segments[~is_underground & ~is_afloat], points)
        # A landing is a vertex that a ferry line shares with a street.
        self.landings: list[int] = np.intersect1d(ferry_segments, self.street_segments).tolist()
        self._ferry_lines = nx.Graph()
        # An added crossing is one ride, and does not lead on into other ferry lines.
        is_crossing = (text(lines, "crossing") != "").to_numpy()
        self._crossings = [vertex_of[line_of == line].tolist() for line in np.flatnonzero(is_crossing)]
        self._ferry_lines.add_nodes_from(self.landings)
        for start, end in self.segments[is_afloat & ~is_crossing[line_of_segment]].tolist():
            self._ferry_lines.add_edge(start, end, metres=abs(points[start] - points[end]))

        self.junctions: dict[int, int] = {}  # the junction's number, by its vertex
        self.chains = [self._edge(vertices, Means.WALK) for vertices in self._trace_chains(barriers)]

    def vertices_by_line(self) -> list[list[int]]:
        """The vertices through which each line is drawn, in their order."""
        new_line_starts = np.flatnonzero(np.diff(self._line_of)) + 1
        return [vertices.tolist() for vertices in np.split(self._vertex_of, new_line_starts)]

    def rides(self, limit_m: float, hop_m: float = 0) -> Iterator[Edge]:
        """The shortest ride between each pair of landings that are at most `limit_m` apart by water.

        With `hop_m`, each segment counts as that much longer, and a ride may be of any length. Either way, a
        limit of 0 allows no rides.
        """
        if not limit_m:
            return
        for start in self.landings:
            vertices_to = nx.single_source_dijkstra_path(
                self._ferry_lines,
                start,
                cutoff=None if hop_m else limit_m,
                weight=lambda _start, _end, segment: segment["metres"] + hop_m,
            )
            for end in self.landings:
                if end > start and end in vertices_to:  # so that each pair comes once
                    yield self._edge(vertices_to[end], Means.FERRY)
        for vertices in self._crossings:
            crossing = self._edge(vertices, Means.FERRY)
            if hop_m or crossing.length <= limit_m:
                yield crossing

    def _edge(self, vertices: list[int], means: Means) -> Edge:
        """The edge through these vertices. Its two ends are numbered as junctions, if they are new."""
        start = self.junctions.setdefault(vertices[0], len(self.junctions))
        end = self.junctions.setdefault(vertices[-1], len(self.junctions))
        path = [self.points[vertex] for vertex in vertices]
        return Edge(u=start, v=end, path=path, length=path_length(path), means=means)

    def _trace_chains(self, barriers: Sequence[shapely.Geometry]) -> Iterator[list[int]]:
        """The vertices of each chain, found by setting out from every junction along each of its streets."""
        neighbours = defaultdict(list)
        for start, end in self.street_segments.tolist():
            neighbours[start].append(end)
            neighbours[end].append(start)

        # A chain stops at these. A vertex with two neighbours is otherwise a mere bend.
        stops = {vertex for vertex, others in neighbours.items() if len(others) != 2}
        stops.update(self.landings)
        stops.update(self._vertices_beside(barriers))

        taken: set[tuple[int, int]] = set()  # the first segment of each chain, from either of its ends
        passed: set[int] = set()
        # The stops come first. Any vertex that has then not been passed lies on a ring that has no stop.
        for start in itertools.chain(
            sorted(stops), (vertex for vertex in neighbours if vertex not in passed)
        ):
            for second in neighbours[start]:
                if (start, second) not in taken:
                    vertices = _follow_street(start, second, neighbours, stops)
                    taken.update(((start, second), (vertices[-1], vertices[-2])))
                    passed.update(vertices)
                    yield vertices

    def _vertices_beside(self, barriers: Sequence[shapely.Geometry]) -> list[int]:
        """Both ends of each segment of street that touches a barrier."""
        if not barriers:
            return []
        segment_shapes = shapely.linestrings(as_xy(self.points)[self.street_segments])
        _, touched = shapely.STRtree(segment_shapes).query(barriers, "intersects")
        return self.street_segments[touched].ravel().tolist()


def _both_ways(segments: np.ndarray, points: list[complex]) -> set[tuple[complex, complex]]:
    pairs = {(points[start], points[end]) for start, end in segments.tolist()}
    return pairs | {(end, start) for start, end in pairs}


def _merge_into_vertices(coordinates: np.ndarray) -> tuple[list[complex], np.ndarray]:
    """Make one vertex of coordinates that lie together. Return the vertices, and that of each coordinate."""
    close_pairs = KDTree(coordinates).query_pairs(SAME_VERTEX_M, output_type="ndarray")
    group_of = components(len(coordinates), close_pairs)
    _, first_of_group, vertex_of = np.unique(group_of, return_index=True, return_inverse=True)
    return as_complex(coordinates[first_of_group]).tolist(), vertex_of


def _follow_street(start: int, second: int, neighbours: dict[int, list[int]], stops: set[int]) -> list[int]:
    """The vertices from `start`, by way of `second`, until a stop is reached or the start comes round."""
    chain = [start, second]
    while chain[-1] not in stops and chain[-1] != start:
        came_from = chain[-2]
        one_side, other_side = neighbours[chain[-1]]
        chain.append(other_side if one_side == came_from else one_side)
    return chain
