"""Finds streets that are drawn twice, so that each stretch has one length and one footfall.

osmnx saves a street once for each direction, and layers that were merged repeat each other. A *twin* is a
stretch of a line that lies on an earlier line, however the two are split and whichever way they run.
"""

from collections import defaultdict
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import shapely
from shapely.ops import substring

from .graph import SAME_VERTEX_M, as_complex, levels_of
from .repair import with_vertices

_TWINS_APART_M = 0.1  # at most, which allows for rounded degrees
# Two streets that fork at a narrow angle also lie that close for a while. So only an exact copy counts as a
# twin over a short way.
_COPY_APART_M = 1e-6
_SHORT_WAY_M = 20


class WithoutTwins(NamedTuple):
    """Lines in which no stretch comes twice."""

    lines: gpd.GeoDataFrame  # one that was a twin in part has a row for each part that is left
    twins: gpd.GeoDataFrame  # the lines that were twins throughout, each with the `line_id` of its `first`
    metres: float  # that were taken away in all


class _Segments(NamedTuple):
    """The straight segments of all the lines, in their order."""

    line: np.ndarray
    start: np.ndarray
    end: np.ndarray
    metres_before: np.ndarray  # along its line


class _Overlap(NamedTuple):
    """A stretch of a line that lies on an earlier one."""

    line: int
    earlier_line: int
    from_m: float  # along the later line
    to_m: float
    from_point: complex
    to_point: complex
    apart_m: float  # at most


def without_twins(lines: gpd.GeoDataFrame) -> WithoutTwins:
    """Keep the first drawing of each stretch. It gains its twins' vertices, at which other lines may join."""
    overlaps_by_line = defaultdict(list)
    new_vertices: dict[int, set[complex]] = defaultdict(set)
    for overlap in _find_overlaps(lines):
        overlaps_by_line[overlap.line].append(overlap)
        new_vertices[overlap.earlier_line].update((overlap.from_point, overlap.to_point))
    if not overlaps_by_line:
        return WithoutTwins(lines=lines, twins=lines[:0].assign(first=""), metres=0)

    shapes = lines.geometry.to_numpy().copy()
    for line, points in new_vertices.items():
        shapes[line] = _with_those_it_lacks(shapes[line], points)
    parts = [[shape] for shape in shapes]
    for line, overlaps in overlaps_by_line.items():
        parts[line] = _parts_outside(shapes[line], overlaps)

    lines = _named_after_twins(lines, overlaps_by_line)
    kept = lines.iloc[np.repeat(np.arange(len(lines)), list(map(len, parts)))].reset_index(drop=True)
    kept = kept.set_geometry([part for of_line in parts for part in of_line], crs=lines.crs)
    whole_twins = [line for line, of_line in enumerate(parts) if not of_line]
    firsts = [overlaps_by_line[line][0].earlier_line for line in whole_twins]
    return WithoutTwins(
        lines=kept,
        twins=lines.iloc[whole_twins].assign(first=lines.line_id.to_numpy()[firsts]),
        metres=float(lines.length.sum() - kept.length.sum()),
    )


def _segments_of(shapes: np.ndarray) -> _Segments:
    coordinates, line_of = shapely.get_coordinates(shapes, return_index=True)
    points = as_complex(coordinates)
    starts = np.flatnonzero((line_of[:-1] == line_of[1:]) & (points[:-1] != points[1:]))
    line = line_of[starts]
    metres = np.abs(points[starts + 1] - points[starts])
    metres_before = metres.cumsum() - metres
    metres_before -= metres_before[np.searchsorted(line, line)]  # at the first segment of each one's line
    return _Segments(line=line, start=points[starts], end=points[starts + 1], metres_before=metres_before)


def _near_pairs(segments: _Segments, lines: gpd.GeoDataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Segments, and for each one of an earlier line that comes near it, with the same means and level."""
    ends = np.column_stack([segments.start, segments.end])
    shapes = shapely.linestrings(ends.view(float).reshape(-1, 2, 2))
    later, earlier = shapely.STRtree(shapes).query(shapes, "dwithin", _TWINS_APART_M)
    is_wanted = segments.line[later] > segments.line[earlier]
    for of_line in (lines.means.to_numpy(), levels_of(lines)):
        is_wanted &= of_line[segments.line[later]] == of_line[segments.line[earlier]]
    return later[is_wanted], earlier[is_wanted]


def _find_overlaps(lines: gpd.GeoDataFrame) -> list[_Overlap]:
    segments = _segments_of(lines.geometry.to_numpy())
    later, earlier = _near_pairs(segments, lines)
    start = segments.start[later]
    step = segments.end[later] - start
    length = np.abs(step)
    direction = step / length

    # Seen from the later segment, a point's real part is how far along it lies, and the other how far aside.
    one_end = (segments.start[earlier] - start) / direction
    other_end = (segments.end[earlier] - start) / direction
    from_m = np.minimum(one_end.real, other_end.real).clip(0, length)
    to_m = np.maximum(one_end.real, other_end.real).clip(0, length)
    # Lines that merely meet or cross also come near each other, but not for so long.
    is_twin = to_m - from_m > np.minimum(SAME_VERTEX_M, np.minimum(length, abs(other_end - one_end)) / 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        slope = (other_end - one_end).imag / (other_end - one_end).real
        aside_m = one_end.imag + slope * (np.array([from_m, to_m]) - one_end.real)
    apart_m = np.abs(aside_m).max(axis=0)
    is_twin &= apart_m <= _TWINS_APART_M

    columns = (
        segments.line[later],
        segments.line[earlier],
        segments.metres_before[later] + from_m,
        segments.metres_before[later] + to_m,
        start + direction * from_m,
        start + direction * to_m,
        apart_m,
    )
    overlaps = map(_Overlap, *(column[is_twin].tolist() for column in columns))
    return _of_twins_only(sorted(overlaps, key=lambda overlap: overlap[:3]))


def _of_twins_only(overlaps: list[_Overlap]) -> list[_Overlap]:
    """The overlaps that are exact copies, or of which either line is doubled over a long way in all."""
    doubled_m: dict[int, float] = defaultdict(float)
    for overlap in overlaps:
        doubled_m[overlap.line] += overlap.to_m - overlap.from_m
        doubled_m[overlap.earlier_line] += overlap.to_m - overlap.from_m
    return [
        overlap
        for overlap in overlaps
        if overlap.apart_m <= _COPY_APART_M
        or max(doubled_m[overlap.line], doubled_m[overlap.earlier_line]) > _SHORT_WAY_M
    ]


def _with_those_it_lacks(shape: shapely.LineString, points: set[complex]) -> shapely.LineString:
    """A line with a vertex at each of some points that lie on it."""
    vertices = as_complex(shapely.get_coordinates(shape))
    lacking = [point for point in points if np.abs(vertices - point).min() > _TWINS_APART_M]
    return with_vertices(shape, lacking) if lacking else shape


def _parts_outside(shape: shapely.LineString, overlaps: list[_Overlap]) -> list[shapely.LineString]:
    """What is left of a line without these stretches."""
    stretches = sorted((overlap.from_m, overlap.to_m) for overlap in overlaps)
    parts = []
    reached_m = 0.0
    for from_m, to_m in [*stretches, (shape.length, shape.length)]:
        if from_m - reached_m > _TWINS_APART_M:
            parts.append(substring(shape, reached_m, from_m))
        reached_m = max(reached_m, to_m)
    return parts


def _named_after_twins(
    lines: gpd.GeoDataFrame, overlaps_by_line: dict[int, list[_Overlap]]
) -> gpd.GeoDataFrame:
    """The lines, of which one that has no name takes that of its twin."""
    if "name" not in lines:
        return lines
    names = lines["name"].tolist()
    for line, overlaps in overlaps_by_line.items():
        for overlap in overlaps:
            names[overlap.earlier_line] = names[overlap.earlier_line] or names[line]
    return lines.assign(name=names)
