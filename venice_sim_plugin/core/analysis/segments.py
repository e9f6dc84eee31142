"""Finds which streets or waterways the legs of a run follow.

A run keeps each leg as a line, and not as a list of streets. So legs are cut into straight segments, and each
segment is matched with the line that it lies on. A point is a complex number here, x + iy in metres.
"""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import shapely

from ..base.text import DAY_H, HOUR_S
from ..network.graph import as_complex, as_xy

ON_LINE_M = 0.2  # a leg this near a line or a point is on it
HOURS = [f"h{hour:02}" for hour in range(DAY_H)]  # the columns of a table by hour
_NO_LINE = -1


@dataclass(frozen=True)
class Segments:
    """Straight stretches of some lines. Each array has an entry for each segment."""

    starts: np.ndarray
    ends: np.ndarray
    line: np.ndarray  # the position, in its table, of the line that the segment belongs to

    @property
    def middles(self) -> np.ndarray:
        return (self.starts + self.ends) / 2

    @property
    def metres(self) -> np.ndarray:
        return np.abs(self.ends - self.starts)

    def take(self, positions: np.ndarray) -> "Segments":
        """The segments at these positions."""
        return Segments(starts=self.starts[positions], ends=self.ends[positions], line=self.line[positions])

    def search_tree(self) -> shapely.STRtree:
        """An index that finds segments by where they lie."""
        return shapely.STRtree(shapely.linestrings(np.stack([as_xy(self.starts), as_xy(self.ends)], axis=1)))


class Matched:
    """Some legs, laid over the lines that they follow. A leg's steps from a door or a mooring lie on none."""

    def __init__(self, lines: gpd.GeoDataFrame, legs: gpd.GeoDataFrame) -> None:
        self._line_m = lines.length.to_numpy()
        segments = segments_of(legs)
        line_under = _line_under(segments, lines)
        on_a_line = line_under != _NO_LINE
        # These have an entry for each segment that lies on a line.
        self._line = line_under[on_a_line]
        self._leg = segments.line[on_a_line]
        self._metres = segments.metres[on_a_line]
        self._hour = _hour_passed(segments, legs)[on_a_line]

    def passes(self, weights: np.ndarray) -> np.ndarray:
        """For each line, the distance travelled on it over its length. Each leg counts by its weight."""
        metres = np.bincount(self._line, self._metres * weights[self._leg], minlength=len(self._line_m))
        return np.asarray(metres / self._line_m)

    def passes_by_hour(self) -> np.ndarray:
        """The same unweighted, with a row for each line and a column for each of HOURS."""
        cell = self._line * DAY_H + self._hour
        metres = np.bincount(cell, self._metres, minlength=len(self._line_m) * DAY_H)
        return np.asarray(metres.reshape(-1, DAY_H) / self._line_m[:, np.newaxis])


def segments_of(lines: gpd.GeoDataFrame) -> Segments:
    """The stretches from each vertex of the lines to the next, in order. Any of no length is left out."""
    coordinates, line_of_vertex = shapely.get_coordinates(lines.geometry.to_numpy(), return_index=True)
    vertices = as_complex(coordinates)
    starts = vertices[:-1]
    ends = vertices[1:]
    on_one_line = line_of_vertex[:-1] == line_of_vertex[1:]
    is_segment = on_one_line & (starts != ends)
    return Segments(starts=starts[is_segment], ends=ends[is_segment], line=line_of_vertex[:-1][is_segment])


def _line_under(travelled: Segments, lines: gpd.GeoDataFrame) -> np.ndarray:
    """For each segment of a leg, the position of its line; `_NO_LINE` for the steps from a door.

    A segment is on the line nearest its middle, if its middle is close and both its ends are in line.
    """
    # Many legs share a segment, so each is looked up once. Its middle tells it from the others.
    middles, first_use, distinct_of_travelled = np.unique(
        travelled.middles, return_index=True, return_inverse=True
    )
    distinct = travelled.take(first_use)
    middle_points = shapely.points(as_xy(middles))

    line_segments = segments_of(lines)
    tree = line_segments.search_tree()
    _, nearest_positions = tree.query_nearest(middle_points, all_matches=False)
    nearest = line_segments.take(nearest_positions)

    is_close = shapely.distance(tree.geometries[nearest_positions], middle_points) <= ON_LINE_M
    starts_in_line = _metres_aside(distinct.starts, nearest) <= ON_LINE_M
    ends_in_line = _metres_aside(distinct.ends, nearest) <= ON_LINE_M
    line_of_distinct = np.where(is_close & starts_in_line & ends_in_line, nearest.line, _NO_LINE)
    return line_of_distinct[distinct_of_travelled]


def _metres_aside(points: np.ndarray, segments: Segments) -> np.ndarray:
    """How far each point lies to one side of the endless line through its segment."""
    direction = (segments.ends - segments.starts) / segments.metres
    # Dividing by a direction turns the plane until the segment lies along the x axis. Then y is the answer.
    turned = (points - segments.starts) / direction
    return np.abs(turned.imag)


def _hour_passed(segments: Segments, legs: gpd.GeoDataFrame) -> np.ndarray:
    """For each segment of the legs, the hour of the day at which its middle is passed, at a steady pace."""
    metres = segments.metres
    leg = segments.line
    leg_m = np.bincount(leg, weights=metres, minlength=len(legs))

    # Lay all the legs end to end, and measure along them.
    to_middle_m = metres.cumsum() - metres / 2
    to_start_of_leg_m = leg_m.cumsum() - leg_m
    share_of_leg = (to_middle_m - to_start_of_leg_m[leg]) / leg_m[leg]

    start_s = legs.start_s.to_numpy()[leg]
    end_s = legs.end_s.to_numpy()[leg]
    time_s = start_s + share_of_leg * (end_s - start_s)
    return (time_s // HOUR_S % DAY_H).astype(int)
