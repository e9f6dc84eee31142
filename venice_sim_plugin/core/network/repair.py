"""Mends lines that were meant to meet. Lines are only extended and given vertices: none is moved or added."""

from collections import defaultdict
from dataclasses import dataclass, field

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..config.setting_specs import ON
from ..config.settings import Settings
from ..tables.frames import is_synthetic
from .graph import Graph, as_complex, as_xy
from .joins import (
    FIRST_POINT,
    Join,
    Obstacles,
    joins_across_gaps,
    joins_at_crossings,
    joins_between_pieces,
    piece_of_each_line,
)


def repair_lines(
    lines: gpd.GeoDataFrame, graph: Graph, settings: Settings, others: gpd.GeoDataFrame | None = None
) -> tuple[gpd.GeoDataFrame, gpd.GeoDataFrame]:
    """The mended lines in the same order, and a table with a point for each change.

    `graph` is that of the lines as they are given. Each round of repairs sees the result of the one before.
    `others` are the lines that are no street, each with its `use`.
    """
    is_in_pieces = len(set(piece_of_each_line(graph))) > 1
    closes_gaps = settings.repair == ON or (settings.repair == "auto" and is_in_pieces)

    obstacles = Obstacles(others)
    network = _NetworkUnderRepair(lines, graph)
    if settings.node_crossings:
        network.make(joins_at_crossings(network.lines, network.graph))
    if closes_gaps:
        network.make(joins_across_gaps(network.lines, network.graph, settings.gap_m, obstacles))
    if closes_gaps and settings.link_pieces_m:
        network.make(joins_between_pieces(network.lines, network.graph, settings.link_pieces_m, obstacles))
    return network.lines, _table_of_repairs(network.joins_made, network.lines)


def with_vertices(shape: shapely.LineString, points: list[complex]) -> shapely.LineString:
    """A line with further vertices, at points that lie on it."""
    return _redrawn(shape, _NewPoints(on_the_way=points))


@dataclass
class _NetworkUnderRepair:
    """The lines and their graph as they stand after the joins that have been made so far."""

    lines: gpd.GeoDataFrame
    graph: Graph
    joins_made: list[Join] = field(default_factory=list)

    def make(self, joins: list[Join]) -> None:
        """Redraw the lines with these joins."""
        if not joins:
            return
        shapes = _shapes_with_joins(self.lines.geometry.to_numpy(), joins)
        self.lines = self.lines.set_geometry(shapes, crs=self.lines.crs)
        self.graph = Graph(self.lines)
        self.joins_made.extend(joins)


@dataclass
class _NewPoints:
    """The points that one line gains."""

    before_start: list[complex] = field(default_factory=list)  # outwards from the line
    on_the_way: list[complex] = field(default_factory=list)  # in any order
    after_end: list[complex] = field(default_factory=list)


def _shapes_with_joins(shapes: np.ndarray, joins: list[Join]) -> np.ndarray:
    """A copy of the lines' shapes, in which both lines of each join have its point."""
    new_points: dict[int, _NewPoints] = defaultdict(_NewPoints)  # by line
    for join in joins:
        new_points[join.other_line].on_the_way.append(join.at)
        if join.end is None:
            new_points[join.line].on_the_way.append(join.at)
        elif join.end == FIRST_POINT:
            new_points[join.line].before_start.append(join.at)
        else:
            new_points[join.line].after_end.append(join.at)

    shapes = shapes.copy()
    for line, points in new_points.items():
        shapes[line] = _redrawn(shapes[line], points)
    return shapes


def _redrawn(shape: shapely.LineString, new_points: _NewPoints) -> shapely.LineString:
    """A line with its new points. Those on the way are sorted in among its own by their distance along it."""
    old_points = as_complex(shapely.get_coordinates(shape))
    old_metres_along = np.append(0, np.abs(np.diff(old_points)).cumsum())
    inserted = np.array(new_points.on_the_way, complex)
    inserted_metres_along = shapely.line_locate_point(shape, shapely.points(as_xy(inserted)))
    in_order = np.append(old_metres_along, inserted_metres_along).argsort(kind="stable")
    middle = np.append(old_points, inserted)[in_order]

    path = np.concatenate([new_points.before_start[::-1], middle, new_points.after_end])
    differs_from_last = np.append(True, np.diff(path) != 0)
    return shapely.linestrings(as_xy(path[differs_from_last]))


def _table_of_repairs(joins: list[Join], lines: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    line_ids = lines.line_id.to_numpy()
    rows = [
        {
            "change": join.change.value,
            "metres": round(join.metres, 2),
            "line_id": line_ids[join.line],
            "joined_to": line_ids[join.other_line],
        }
        for join in joins
    ]
    # The columns are named again so that a table with no rows has them too.
    table = pd.DataFrame(rows, columns=["change", "metres", "line_id", "joined_to"]).astype({"metres": float})
    points = shapely.points(as_xy([join.at for join in joins]))
    return gpd.GeoDataFrame(table.assign(synthetic=is_synthetic(lines)), geometry=points, crs=lines.crs)
