"""Finds the bridges in a street network that marks none."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

import geopandas as gpd
import networkx as nx
import numpy as np
import shapely
from scipy.spatial import KDTree

_TOUCHING_M, _LONGEST_M = 0.2, 120


def find_bridges(lines: gpd.GeoDataFrame, land: gpd.GeoDataFrame | None) -> np.ndarray:
    """The middle of each way over water between two islands; with no land, where ferries pass under."""
    streets = shapely.multilinestrings(lines.geometry[lines.means == "walk"].to_numpy())
    if land is not None and len(land):
        return np.array(list(dict.fromkeys(_over_water(streets, land.make_valid().union_all()))), object)
    crossings = shapely.get_coordinates(streets.intersection(lines[lines.means == "ferry"].union_all()))
    at_landing = KDTree(shapely.get_coordinates(streets)).query(crossings)[0] <= _TOUCHING_M
    return shapely.points(crossings[~at_landing])


def _over_water(streets: shapely.Geometry, land: shapely.Geometry) -> Iterator[shapely.Point]:
    """Streets may fork above the water, so the shortest way across is searched for."""
    graph = nx.Graph()
    for part in shapely.get_parts(streets.difference(land)):
        corners = shapely.get_coordinates(part).round(3) @ [1, 1j]
        graph.add_weighted_edges_from((a, b, abs(a - b)) for a, b in pairwise(corners.tolist()))
    nodes, islands = np.array(graph, complex), shapely.buffer(shapely.get_parts(land), _TOUCHING_M)
    island, node = shapely.STRtree(shapely.points(nodes.real, nodes.imag)).query(islands, "intersects")
    shore = dict(zip(nodes[node].tolist(), island.tolist(), strict=True))
    for group in nx.connected_components(graph):
        ends = defaultdict(list)
        for each in sorted(group & shore.keys(), key=lambda each: (each.real, each.imag)):
            ends[shore[each]].append(each)
        for here, there in combinations(ends.values(), 2):
            metres, paths = nx.multi_source_dijkstra(graph, here)
            if metres[nearest := min(there, key=metres.get)] <= _LONGEST_M:
                way = shapely.LineString([(each.real, each.imag) for each in paths[nearest]])
                yield way.interpolate(0.5, normalized=True)
