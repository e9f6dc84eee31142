"""Finds the bridges in a street network that marks none.

In the graphs here a point is a complex number, x + iy.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

import geopandas as gpd
import networkx as nx
import numpy as np
import shapely
from scipy.spatial import KDTree

from ..config.vocabulary import Means
from ..network.graph import as_complex

_TOUCHING_M = 0.2  # shapes this close count as touching
_LONGEST_BRIDGE_M = 120


def find_bridges(lines: gpd.GeoDataFrame, land: gpd.GeoDataFrame | None) -> np.ndarray:
    """A point for each bridge.

    With `land`, a bridge is a way over water between two islands, and the point is its middle. With none,
    a bridge is wherever a ferry passes under a street.
    """
    streets = shapely.multilinestrings(lines.geometry[lines.means == Means.WALK].to_numpy())
    if land is None or len(land) == 0:
        ferries = lines[lines.means == Means.FERRY].union_all()
        return _where_ferries_pass_under(streets, ferries)
    middles = _middles_of_ways_over_water(streets, land.make_valid().union_all())
    return np.array(list(dict.fromkeys(middles)), object)  # each point once, in its order


def _where_ferries_pass_under(streets: shapely.Geometry, ferries: shapely.Geometry) -> np.ndarray:
    """The points at which the two cross. One that lies on a street's vertex is a landing, not a bridge."""
    crossings = shapely.get_coordinates(streets.intersection(ferries))
    metres_to_vertex, _ = KDTree(shapely.get_coordinates(streets)).query(crossings)
    at_landing = metres_to_vertex <= _TOUCHING_M
    return shapely.points(crossings[~at_landing])


def _middles_of_ways_over_water(streets: shapely.Geometry, land: shapely.Geometry) -> Iterator[shapely.Point]:
    """The middle of each way from one island to another.

    With the land cut away, the streets fall into separate spans. A span may fork above the water, so the
    shortest way across it is searched for, between each two islands that it touches.
    """
    graph = _graph_of(streets.difference(land))
    island_at = _islands_of_shore_points(graph, land)
    for span in nx.connected_components(graph):
        ends_by_island = defaultdict(list)
        for end in sorted(span & island_at.keys(), key=lambda point: (point.real, point.imag)):
            ends_by_island[island_at[end]].append(end)

        for near_ends, far_ends in combinations(ends_by_island.values(), 2):
            metres_to, path_to = nx.multi_source_dijkstra(graph, near_ends)
            far_end = min(far_ends, key=metres_to.get)
            if metres_to[far_end] <= _LONGEST_BRIDGE_M:
                way = shapely.LineString([(point.real, point.imag) for point in path_to[far_end]])
                yield way.interpolate(0.5, normalized=True)


def _graph_of(lines: shapely.Geometry) -> nx.Graph:
    """A node for each vertex, to the millimetre, and an edge for each segment, weighted by its length."""
    graph = nx.Graph()
    for line in shapely.get_parts(lines):
        vertices = as_complex(shapely.get_coordinates(line).round(3))
        for start, end in pairwise(vertices.tolist()):
            graph.add_edge(start, end, weight=abs(start - end))
    return graph


def _islands_of_shore_points(graph: nx.Graph, land: shapely.Geometry) -> dict[complex, int]:
    """For each of the graph's nodes that touches land, the number of its island."""
    nodes = np.array(graph, complex)
    islands = shapely.buffer(shapely.get_parts(land), _TOUCHING_M)
    tree = shapely.STRtree(shapely.points(nodes.real, nodes.imag))
    island_numbers, node_numbers = tree.query(islands, "intersects")
    return dict(zip(nodes[node_numbers].tolist(), island_numbers.tolist(), strict=True))
