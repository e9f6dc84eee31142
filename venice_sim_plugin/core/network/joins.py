"""Finds where lines were meant to meet, but share no vertex.

On a map, two lines may look joined although one stops a little short of the other, or runs across it. The
graph joins lines only at a shared vertex, so nobody could turn there.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import shapely
from networkx.utils import UnionFind

from ..config.street_tags import Use
from ..config.vocabulary import Means
from .graph import GROUND, SAME_VERTEX_M, Graph, as_complex, as_xy, components, levels_of

# A line's two ends, as positions among its points.
FIRST_POINT = 0
LAST_POINT = -1
# A circle is drawn as a polygon that lies just inside it, so the search around an end is a little wider.
_SEARCH_MARGIN = 1.01
_POINTS_TRIED = 5  # along a link, to see whether it follows a line


class Change(StrEnum):
    """What was wrong at a join, as the layer of repairs names it."""

    CROSSING = "crossing"  # two streets cross
    TOUCH = "touch"  # an end lies on another line
    NEAR_MISS = "near miss"  # an end lies close to another line's end
    UNDERSHOOT = "undershoot"  # an end stops short of another line
    OVERSHOOT = "overshoot"  # an end runs on a little past another line
    INVENTED_LINK = "invented link"  # a wider gap, bridged to connect two pieces of the network


class Join(NamedTuple):
    """A point at which two lines are to share a vertex. A line is known by its position in the table."""

    change: Change
    line: int
    other_line: int
    at: complex  # on the other line
    metres: float = 0  # by which the line must be extended to get there
    end: int | None = None  # the end that is extended; None if the line passes through the point already


class Obstacles:
    """The lines that are no street. No join may lead across a barrier, or along any of the others."""

    def __init__(self, others: gpd.GeoDataFrame | None) -> None:
        shapes = np.array([], object) if others is None else others.geometry.to_numpy()
        self._all = shapely.STRtree(shapes)
        self._barriers = shapely.STRtree(shapes if others is None else shapes[others.use == Use.BARRIER])

    def bar(self, start: complex, end: complex) -> bool:
        """Whether they forbid a straight link between two points."""
        if not len(self._all) or abs(end - start) <= SAME_VERTEX_M:
            return False
        if len(self._barriers.query(shapely.linestrings(as_xy([start, end])), "intersects")):
            return True
        on_the_way = shapely.points(as_xy(np.linspace(start, end, _POINTS_TRIED)))
        beside_a_line, _ = self._all.query(on_the_way, "dwithin", SAME_VERTEX_M)
        return len(set(beside_a_line)) == _POINTS_TRIED


def piece_of_each_line(graph: Graph) -> np.ndarray:
    """A number for each line, shared by all that are connected to it by streets or ferries of any length."""
    piece_of_vertex = components(len(graph.points), graph.segments)
    return np.asarray(piece_of_vertex[graph.first_vertex])


def joins_at_crossings(lines: gpd.GeoDataFrame, graph: Graph) -> list[Join]:
    """A join wherever two streets cross on one level. A ferry that crosses a street passes under a bridge."""
    shapes = lines.geometry.to_numpy()
    is_street = (lines.means != Means.FERRY).to_numpy()
    firsts, seconds = shapely.STRtree(shapes).query(shapes, "crosses")
    is_wanted = (firsts < seconds) & is_street[firsts] & is_street[seconds]  # each pair is found twice
    levels = levels_of(lines)
    is_wanted &= levels[firsts] == levels[seconds]
    firsts = firsts[is_wanted]
    seconds = seconds[is_wanted]

    # Two lines may cross at several points.
    crossings = shapely.intersection(shapes[firsts], shapes[seconds])
    coordinates, pair_of_point = shapely.get_coordinates(crossings, return_index=True)
    vertices = graph.vertices_by_line()
    joins = []
    for point, pair in zip(as_complex(coordinates).tolist(), pair_of_point, strict=True):
        line = int(firsts[pair])
        other_line = int(seconds[pair])
        if not _share_vertex_near(vertices[line], vertices[other_line], point, SAME_VERTEX_M, graph):
            joins.append(Join(change=Change.CROSSING, line=line, other_line=other_line, at=point))
    return joins


def joins_across_gaps(
    lines: gpd.GeoDataFrame, graph: Graph, gap_m: float, obstacles: Obstacles
) -> list[Join]:
    """A join for each loose end within `gap_m` of another line, and for any end that lies on one."""
    each_line_by_itself = np.arange(len(lines))
    return _GapFinder(lines, graph, gap_m, each_line_by_itself, obstacles).find_joins()


def joins_between_pieces(
    lines: gpd.GeoDataFrame, graph: Graph, longest_m: float, obstacles: Obstacles
) -> list[Join]:
    """Links from loose ends to other pieces of the network: no more than it takes, the shortest first."""
    piece_of = piece_of_each_line(graph)
    candidates = _GapFinder(lines, graph, longest_m, piece_of, obstacles).find_joins()

    merged = UnionFind()  # it gives one and the same name to all the pieces that have been linked
    joins = []
    for join in sorted(candidates, key=lambda join: join.metres):
        piece = piece_of[join.line]
        other_piece = piece_of[join.other_line]
        if merged[piece] != merged[other_piece]:
            merged.union(piece, other_piece)
            joins.append(join._replace(change=Change.INVENTED_LINK))
    return joins


class _Gap(NamedTuple):
    """The shortest way from the end of one line to another line."""

    line: int
    other_line: int
    tip: complex  # the end of the line
    foot: complex  # the nearest point of the other line
    metres: float


class _GapFinder:
    """Finds the ends of lines that should be joined to a line of another group.

    An end is *loose* if it meets no other segment. Such an end is joined to the nearest line within `gap_m`.
    Any end at all is joined to each line on which it lies.
    """

    def __init__(
        self,
        lines: gpd.GeoDataFrame,
        graph: Graph,
        gap_m: float,
        group_of_line: np.ndarray,
        obstacles: Obstacles,
    ) -> None:
        self._graph = graph
        self._gap_m = gap_m
        self._obstacles = obstacles
        self._levels = levels_of(lines)
        self._group_of_line = group_of_line
        self._shapes = lines.geometry.to_numpy()
        self._tree = shapely.STRtree(self._shapes)
        self._is_ferry = (lines.means == Means.FERRY).to_numpy()
        self._vertices = graph.vertices_by_line()
        segment_ends = np.unique(graph.segments, axis=0).ravel()
        self._segment_counts = np.bincount(segment_ends, minlength=len(graph.points))  # at each vertex
        # Each end's vertex that a join has reached, with the line that reached it. Two ends that nearly
        # meet would otherwise be joined twice, once from each side.
        self._reached: set[tuple[int, int]] = set()

    def find_joins(self) -> list[Join]:
        """The joins at the lines' first points, and then those at their last."""
        return [*self._joins_at(FIRST_POINT), *self._joins_at(LAST_POINT)]

    def _joins_at(self, end: int) -> Iterator[Join]:
        joined_lines = set()  # whose end is loose no longer
        for gap in self._gaps_at(end):
            tip_vertex = self._vertices[gap.line][end]
            is_loose = self._segment_counts[tip_vertex] == 1 and gap.line not in joined_lines
            can_be_extended = is_loose and gap.metres <= self._gap_m
            lies_on_other_line = gap.metres <= SAME_VERTEX_M
            if not (can_be_extended or lies_on_other_line) or self._is_joined_already(gap, tip_vertex):
                continue

            ends_reached = self._other_ends_at_foot(gap)
            if self._passes_by(gap, is_loose, bool(ends_reached)) or self._obstacles.bar(gap.tip, gap.foot):
                continue
            self._reached.update((vertex, gap.line) for vertex in ends_reached)
            joined_lines.add(gap.line)
            yield Join(
                change=self._kind_of(gap, reaches_an_end=bool(ends_reached)),
                line=gap.line,
                other_line=gap.other_line,
                at=complex(gap.foot),
                metres=gap.metres,
                end=end,
            )

    def _gaps_at(self, end: int) -> Iterator[_Gap]:
        """The gaps between this end of each line and the lines near it: line by line, the narrowest first."""
        tip_shapes = shapely.get_point(self._shapes, end)
        surroundings = shapely.buffer(tip_shapes, _SEARCH_MARGIN * max(self._gap_m, SAME_VERTEX_M))
        lines, others = self._tree.query(surroundings, "intersects")

        in_other_group = self._group_of_line[lines] != self._group_of_line[others]
        # A ferry's end may be a landing, but a street that ends by the water is none.
        street_to_ferry = ~self._is_ferry[lines] & self._is_ferry[others]
        is_wanted = in_other_group & ~street_to_ferry
        lines = lines[is_wanted]
        others = others[is_wanted]

        shortest_ways = shapely.shortest_line(tip_shapes[lines], self._shapes[others])
        tips, feet = as_complex(shapely.get_coordinates(shortest_ways)).reshape(-1, 2).T
        in_order = np.lexsort((others, np.abs(tips - feet), lines))  # which sorts by its last key first
        for index in in_order.tolist():
            yield _Gap(
                line=int(lines[index]),
                other_line=int(others[index]),
                tip=tips[index],
                foot=feet[index],
                metres=abs(tips[index] - feet[index]),
            )

    def _is_joined_already(self, gap: _Gap, tip_vertex: int) -> bool:
        """Whether an earlier join has closed the gap from its other side, or the lines meet close by."""
        if (tip_vertex, gap.other_line) in self._reached:
            return True
        close_by_m = 2 * gap.metres + SAME_VERTEX_M
        return _share_vertex_near(
            self._vertices[gap.line], self._vertices[gap.other_line], gap.tip, close_by_m, self._graph
        )

    def _passes_by(self, gap: _Gap, is_loose: bool, reaches_an_end: bool) -> bool:
        """Whether one line is over the other. A bridge or a tunnel comes to the ground only where it ends."""
        level = self._levels[gap.line]
        other_level = self._levels[gap.other_line]
        if level == other_level:
            return False
        return bool((level != GROUND and not is_loose) or (other_level != GROUND and not reaches_an_end))

    def _other_ends_at_foot(self, gap: _Gap) -> list[int]:
        """The vertex of each end of the other line that lies at the gap's foot."""
        vertices = self._vertices[gap.other_line]
        ends = (vertices[FIRST_POINT], vertices[LAST_POINT])
        return [vertex for vertex in ends if abs(self._graph.points[vertex] - gap.foot) <= SAME_VERTEX_M]

    def _kind_of(self, gap: _Gap, reaches_an_end: bool) -> Change:
        if gap.metres <= SAME_VERTEX_M / 2:
            return Change.TOUCH
        if reaches_an_end:
            return Change.NEAR_MISS
        if self._shapes[gap.line].crosses(self._shapes[gap.other_line]):
            return Change.OVERSHOOT
        return Change.UNDERSHOOT


def _share_vertex_near(
    vertices: list[int], other_vertices: list[int], point: complex, metres: float, graph: Graph
) -> bool:
    """Whether two lines, given by their vertices, have one in common within so many metres of a point."""
    shared = set(vertices).intersection(other_vertices)
    return any(abs(graph.points[vertex] - point) <= metres for vertex in shared)
