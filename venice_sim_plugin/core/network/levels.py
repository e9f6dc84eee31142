"""Keeps bridges and tunnels apart from the lines that they pass over or under."""

from collections import defaultdict

import geopandas as gpd
import numpy as np
import shapely

from .graph import SAME_VERTEX_M, Graph, as_complex, as_xy, levels_of

_CLEAR_M = 2 * SAME_VERTEX_M


def with_levels_apart(lines: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The lines, with no vertex shared where two on different levels both run on.

    Such a vertex would be a junction. The line that is off the ground gets one just before it and one just
    after it instead. A line that ends there, such as steps up to a bridge, stays joined.
    """
    levels = levels_of(lines)
    if not levels.any():
        return lines
    vertices_by_line = Graph(lines).vertices_by_line()
    ends = {vertices[end] for vertices in vertices_by_line for end in (0, -1)}
    levels_at = defaultdict(set)
    for level, vertices in zip(levels.tolist(), vertices_by_line, strict=True):
        for vertex in vertices:
            levels_at[vertex].add(level)

    shapes = lines.geometry.to_numpy().copy()
    for line in np.flatnonzero(levels):
        is_passed = [len(levels_at[vertex]) > 1 and vertex not in ends for vertex in vertices_by_line[line]]
        if any(is_passed):
            shapes[line] = _stepping_over(shapes[line], is_passed)
    return lines.set_geometry(shapes, crs=lines.crs)


def _stepping_over(shape: shapely.LineString, is_passed: list[bool]) -> shapely.LineString:
    """A line that has a vertex on each side of those that are to be passed, in their place."""
    points = as_complex(shapely.get_coordinates(shape)).tolist()
    path = []
    for index, point in enumerate(points):
        if not is_passed[index]:
            path.append(point)
            continue
        for neighbour in (points[index - 1], points[index + 1]):
            if abs(neighbour - point) > _CLEAR_M:
                path.append(point + (neighbour - point) * _CLEAR_M / abs(neighbour - point))
    return shapely.linestrings(as_xy(path))
