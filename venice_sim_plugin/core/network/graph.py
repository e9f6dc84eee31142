"""The street lines as a graph: junctions, the chains of segments between them, and ferry rides.

Points are complex numbers, x + iy, so that `abs(a - b)` is a distance and paths are cheap lists.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import sub
from typing import NamedTuple

import geopandas as gpd
import networkx as nx
import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

# Vertices this close are one vertex: lines drawn to meet seldom meet to the last digit.
SAME_VERTEX_M = 0.15


class Link(NamedTuple):
    """A street chain or a ferry ride from junction `u` to junction `v`."""

    u: int
    v: int
    path: list[complex]
    length: float
    means: str

    def back(self) -> "Link":
        return Link(self.v, self.u, self.path[::-1], self.length, self.means)


def as_complex(xy: np.ndarray) -> np.ndarray:
    return xy[:, 0] + 1j * xy[:, 1]


def as_xy(points: np.ndarray | list[complex]) -> np.ndarray:
    return np.asarray(points, complex).reshape(-1, 1).view(float)


def components(count: int, pairs: np.ndarray | list[tuple[int, int]]) -> np.ndarray:
    """For each of `count` nodes, the number of its connected component."""
    a, b = np.asarray(pairs, int).reshape(-1, 2).T
    return connected_components(coo_array((np.ones(len(a)), (a, b)), shape=(count, count)), directed=False)[1]


class Graph:
    """Lines join only where they share a vertex, so a ferry that passes under a bridge does not meet it."""

    def __init__(self, lines: gpd.GeoDataFrame, barriers: Sequence[shapely.Geometry] = ()) -> None:
        """A segment that touches one of the `barriers` is a chain by itself, so that it can be closed."""
        coordinates, line = shapely.get_coordinates(lines.geometry.to_numpy(), return_index=True)
        near = KDTree(coordinates).query_pairs(SAME_VERTEX_M, output_type="ndarray")
        _, first, vertex = np.unique(components(len(line), near), return_index=True, return_inverse=True)
        self.points: list[complex] = as_complex(coordinates[first]).tolist()
        self.first_vertex = vertex[np.searchsorted(line, np.arange(len(lines)))]
        self.vertices, self.line_of = vertex, line  # of each coordinate

        real = (line[:-1] == line[1:]) & (vertex[:-1] != vertex[1:])
        segments = np.sort(np.column_stack([vertex[:-1], vertex[1:]])[real], axis=1)
        self.segments = segments
        afloat = (lines.means == "ferry").to_numpy()[line[:-1][real]]
        self.street_segments = np.unique(segments[~afloat], axis=0)
        self._canals = nx.Graph()
        self._canals.add_weighted_edges_from(
            (a, b, abs(self.points[a] - self.points[b])) for a, b in segments[afloat].tolist()
        )
        self.landings: list[int] = np.intersect1d(segments[afloat], self.street_segments).tolist()

        self.junctions: dict[int, int] = {}  # vertex to junction number
        self.chains = [self._link(vertices, "walk") for vertices in self._chains(barriers)]

    def rides(self, limit_m: float, hop_m: float = 0) -> Iterator[Link]:
        """The best ride between each pair of landings, if short enough. Each segment costs `hop_m` more."""
        for start in self.landings if limit_m else ():
            paths = nx.single_source_dijkstra_path(
                self._canals,
                start,
                cutoff=None if hop_m else limit_m,
                weight=lambda _a, _b, e: e["weight"] + hop_m,
            )
            yield from (
                self._link(paths[end], "ferry") for end in self.landings if end > start and end in paths
            )

    def _link(self, vertices: list[int], means: str) -> Link:
        u, v = (self.junctions.setdefault(vertices[end], len(self.junctions)) for end in (0, -1))
        path = [self.points[vertex] for vertex in vertices]
        return Link(u, v, path, path_length(path), means)

    def _chains(self, barriers: Sequence[shapely.Geometry]) -> Iterator[list[int]]:
        """Runs of segments through vertices that offer no choice."""
        around = defaultdict(list)
        for a, b in self.street_segments.tolist():
            around[a].append(b)
            around[b].append(a)
        stops = {vertex for vertex, others in around.items() if len(others) != 2}.union(self.landings)
        if barriers:
            tree = shapely.STRtree(shapely.linestrings(as_xy(self.points)[self.street_segments]))
            stops.update(self.street_segments[tree.query(barriers, "intersects")[1]].ravel().tolist())
        walked: set[tuple[int, int]] = set()
        # Any vertex still unwalked after the stops lies on a ring that has none.
        for start in (*sorted(stops), *around):
            for second in around[start]:
                if (start, second) in walked:
                    continue
                chain = [start, second]
                while chain[-1] not in stops and chain[-1] != start:
                    one, other = around[chain[-1]]
                    chain.append(other if one == chain[-2] else one)
                walked.update(pairwise(chain), pairwise(reversed(chain)))
                yield chain


def path_length(path: list[complex]) -> float:
    return sum(map(abs, map(sub, path[1:], path)))
