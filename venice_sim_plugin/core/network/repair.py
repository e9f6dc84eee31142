"""Mends lines that were meant to meet. Lines are only drawn on and given vertices: none is moved or added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from networkx.utils import UnionFind

from ..config.settings import Settings
from ..tables.frames import is_synthetic
from .graph import SAME_VERTEX_M, Graph, as_complex, as_xy, components


class _Join(NamedTuple):
    change: str
    line: int
    other: int
    at: complex  # on the other line
    metres: float = 0
    end: int | None = None  # of the line, which is drawn on: 0 or -1


def repair_lines(
    lines: gpd.GeoDataFrame, graph: Graph, settings: Settings
) -> tuple[gpd.GeoDataFrame, gpd.GeoDataFrame]:
    """The lines in the same order, and a point for each change. `graph` is theirs."""
    joins: list[_Join] = []

    def mend(more: Iterable[_Join]) -> None:
        nonlocal lines, graph
        if found := list(more):
            joins.extend(found)
            graph = Graph(
                lines := lines.set_geometry(_joined(lines.geometry.to_numpy(), found), crs=lines.crs)
            )

    in_pieces = len(set(_pieces(graph))) > 1
    if settings.node_crossings:
        mend(_crossings(lines, graph))
    if settings.repair == "on" or (settings.repair == "auto" and in_pieces):
        mend(_gaps(lines, graph, settings.gap_m, np.arange(len(lines))))
        if settings.link_pieces_m:
            mend(_links(lines, graph, settings.link_pieces_m))
    ids = lines.line_id.to_numpy()
    table = pd.DataFrame(
        [(each.change, round(each.metres, 2), ids[each.line], ids[each.other]) for each in joins],
        columns=["change", "metres", "line_id", "joined_to"],
    ).astype({"metres": float})
    points = shapely.points(as_xy([each.at for each in joins]))
    repairs = gpd.GeoDataFrame(table.assign(synthetic=is_synthetic(lines)), geometry=points, crs=lines.crs)
    return lines, repairs


def _pieces(graph: Graph) -> np.ndarray:
    """The number of each line's piece, with ferries of any length."""
    return np.asarray(components(len(graph.points), graph.segments)[graph.first_vertex])


def _links(lines: gpd.GeoDataFrame, graph: Graph, metres: float) -> Iterator[_Join]:
    """No more than it takes to join the pieces, the shortest first."""
    pieces, joined = _pieces(graph), UnionFind()
    for join in sorted(_gaps(lines, graph, metres, pieces), key=lambda join: join.metres):
        if joined[pieces[join.line]] != joined[pieces[join.other]]:
            joined.union(pieces[join.line], pieces[join.other])
            yield join._replace(change="invented link")


def _vertices_by_line(graph: Graph) -> list[list[int]]:
    return [each.tolist() for each in np.split(graph.vertices, np.flatnonzero(np.diff(graph.line_of)) + 1)]


def _meet_near(own: list[int], other: list[int], spot: complex, metres: float, graph: Graph) -> bool:
    return any(abs(graph.points[each] - spot) <= metres for each in set(own).intersection(other))


def _crossings(lines: gpd.GeoDataFrame, graph: Graph) -> Iterator[_Join]:
    """Of street with street: a ferry passes under a bridge."""
    shapes, ferry = lines.geometry.to_numpy(), (lines.means == "ferry").to_numpy()
    a, b = shapely.STRtree(shapes).query(shapes, "crosses")
    a, b = (each[(a < b) & ~ferry[a] & ~ferry[b]] for each in (a, b))
    points, pair = shapely.get_coordinates(shapely.intersection(shapes[a], shapes[b]), return_index=True)
    vertices = _vertices_by_line(graph)
    for one, other, at in zip(a[pair].tolist(), b[pair].tolist(), as_complex(points).tolist(), strict=True):
        if not _meet_near(vertices[one], vertices[other], at, SAME_VERTEX_M, graph):
            yield _Join("crossing", one, other, at)


def _gaps(lines: gpd.GeoDataFrame, graph: Graph, gap_m: float, groups: np.ndarray) -> Iterator[_Join]:
    """A loose end is drawn on to the nearest line of another group. Any end on a line is joined to it."""
    shapes, ferry = lines.geometry.to_numpy(), (lines.means == "ferry").to_numpy()
    tree, vertices = shapely.STRtree(shapes), _vertices_by_line(graph)
    degree = np.bincount(np.unique(graph.segments, axis=0).ravel(), minlength=len(graph.points))
    made: set[tuple[int, int]] = set()  # vertices that a join has reached, with the line that reached them
    for end in (0, -1):
        tips = shapely.get_point(shapes, end)
        own, near = tree.query(shapely.buffer(tips, 1.01 * max(gap_m, SAME_VERTEX_M)), "intersects")
        # A ferry's end may be a landing, but a street that ends by the water is none.
        own, near = (
            each[(groups[own] != groups[near]) & (ferry[own] | ~ferry[near])] for each in (own, near)
        )
        ways = shapely.shortest_line(tips[own], shapes[near])
        starts, feet = as_complex(shapely.get_coordinates(ways)).reshape(-1, 2).T
        done = set()
        for n in np.lexsort((near, np.abs(starts - feet), own)).tolist():
            line, other, metres = int(own[n]), int(near[n]), abs(starts[n] - feet[n])
            tip = vertices[line][end]
            loose = degree[tip] == 1 and line not in done and metres <= gap_m
            if not (loose or metres <= SAME_VERTEX_M) or (tip, other) in made:
                continue
            if _meet_near(vertices[line], vertices[other], starts[n], 2 * metres + SAME_VERTEX_M, graph):
                continue  # they are joined there already
            ends = [
                each
                for each in (vertices[other][0], vertices[other][-1])
                if abs(graph.points[each] - feet[n]) <= SAME_VERTEX_M
            ]
            made.update((each, line) for each in ends)
            done.add(line)
            change = (
                "near miss" if ends else "overshoot" if shapes[line].crosses(shapes[other]) else "undershoot"
            )
            yield _Join(
                change if metres > SAME_VERTEX_M / 2 else "touch", line, other, complex(feet[n]), metres, end
            )


def _joined(shapes: np.ndarray, joins: list[_Join]) -> np.ndarray:
    inserted, drawn_on = (
        defaultdict[int, list[complex]](list),
        defaultdict[tuple[int, int], list[complex]](list),
    )
    for join in joins:
        inserted[join.other].append(join.at)
        (inserted[join.line] if join.end is None else drawn_on[join.line, join.end]).append(join.at)
    shapes = shapes.copy()
    for line in {*inserted, *(line for line, _ in drawn_on)}:
        path, more = as_complex(shapely.get_coordinates(shapes[line])), np.array(inserted[line], complex)
        along = np.append(0, np.abs(np.diff(path)).cumsum())
        along = np.append(along, shapely.line_locate_point(shapes[line], shapely.points(as_xy(more))))
        path = np.append(path, more)[along.argsort(kind="stable")]
        path = np.concatenate([drawn_on[line, 0][::-1], path, drawn_on[line, -1]])
        shapes[line] = shapely.linestrings(as_xy(path[np.append(True, np.diff(path) != 0)]))
    return shapes
