"""Reads what was observed, and puts it on the stretches: counts of passers-by, or points of a kind."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.sparse import csr_matrix, identity, vstack

from ..base.about import known_names
from ..base.arrays import ranges
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import fold, some
from ..config.columns import find_column
from ..tables.coordinates import on_map
from ..tables.frames import origin, texts
from ..tables.geometry import located, metric
from ..tables.numbers import numbers
from .predictors import DECIMALS
from .stretches import NOWHERE, Stretches

ROLE = "observations"  # as messages name the table
COUNT_COLUMNS = known_names("observations")["count"]
REACH_M = 50  # something further from every street says nothing about any
FEWEST_COUNTS = 3
_SAMPLING_M = 10  # a counted line is looked at so often
_SEPARATORS = re.compile(r"[,;|]")  # between several kinds in a cell
_MOST_SUGGESTED = 12
_ROW_NUMBERS = ("id", "fid", "uid")  # names of columns whose numbers are surely no counts


class Contrast(StrEnum):
    """What a predictor is asked to tell apart."""

    COUNTS = "counts"  # higher counts from lower ones
    OTHER_POINTS = "other points"  # the points of a kind from the file's other points
    STREETS = "streets"  # the points from the streets at large, metre for metre


@dataclass(frozen=True, kw_only=True)
class Observations:
    """A table of observations on the stretches. Each array has an entry for each observation.

    Where points are set against the streets at large, each stretch is an observation too, of no kind, and
    weighs as much as it is long.
    """

    name: str
    contrast: Contrast
    outcomes: np.ndarray  # the count, or whether it is of the kind
    weights: np.ndarray
    points: np.ndarray  # rows of x and y
    shares: csr_matrix  # how much of each observation lies on each stretch
    rows: int  # that the table has
    left_out: dict[str, list[int]]  # the numbers of rows, from 1, by the reason
    merged: int = 0  # rows that repeat the position of another, and count as one point with it
    unread_numbers: tuple[str, ...] = ()  # columns that may hold counts, in a table that was read as points

    def values_of(self, by_stretch: np.ndarray) -> np.ndarray:
        """A predictor's value at each observation. For a line, it is the mean along it."""
        return np.asarray(self.shares @ by_stretch).round(DECIMALS)

    def only(self, is_kept: np.ndarray) -> "Observations":
        """Some of the observations."""
        return replace(
            self,
            outcomes=self.outcomes[is_kept],
            weights=self.weights[is_kept],
            points=self.points[is_kept],
            shares=self.shares[is_kept],
        )


def read_observations(
    table: pd.DataFrame, stretches: Stretches, *, column: str = "", kind: str = "", name: str = ""
) -> Observations:
    """The observations in a table whose shapes `beside_streets` has found.

    With a `kind`, the points that have it in the `column` are set against the others. A `column` alone holds
    counts, as does one with a usual name. With neither, all the points are of one kind.
    """
    name = name or origin(table) or ROLE
    if kind.strip():
        return _points_of_kind(table, stretches, name, _have_kind(table, column, kind))
    count_column = _column_named(table, column) if column else find_column(_columns(table), COUNT_COLUMNS)
    if count_column:
        return _counts(table, stretches, name, count_column)
    return _points_against_streets(table, stretches, name)


def beside_streets(
    table: pd.DataFrame, lines: gpd.GeoDataFrame, crs: str, feedback: Feedback
) -> gpd.GeoDataFrame:
    """A table as it was read, with shapes in the system of the `lines`. `crs` is for one that states none."""
    placed = on_map({"network": lines, ROLE: table.rename(columns=str)}, {}, crs, feedback)[ROLE]
    return metric(placed, ROLE, lines.crs).__finalize__(table)


def _counts(table: gpd.GeoDataFrame, stretches: Stretches, name: str, column: str) -> Observations:
    counts = numbers(table[column], f"the column {column}")
    has_count = np.isfinite(counts) & (counts >= 0)
    if not has_count.any():
        raise InputError(
            f"The column '{column}' of {name} holds no counts. Name a column of numbers. If it says what "
            "each point is, also give the kind to look for."
        )
    shapes = table.geometry.to_numpy()
    shares = _shares_on_stretches(shapes, stretches)
    left_out = _off_the_streets(table, shares)
    is_placed = _is_placed(shares)
    left_out["observation with no count"] = _row_numbers(is_placed & ~has_count)
    is_used = is_placed & has_count
    if is_used.sum() < FEWEST_COUNTS or len(np.unique(counts[is_used])) < 2:
        raise InputError(
            f"Of the {len(table):,} rows of {name}, {is_used.sum():,} have a count and lie within {REACH_M} "
            f"m of a street. It takes at least {FEWEST_COUNTS}, and counts that differ. Add some, or check "
            "their positions."
        )
    return Observations(
        name=name,
        contrast=Contrast.COUNTS,
        outcomes=counts,
        weights=np.ones(len(table)),
        points=shapely.bounds(shapely.centroid(shapes))[:, :2],
        shares=shares,
        rows=len(table),
        left_out=left_out,
    ).only(is_used)


def _points_of_kind(
    table: gpd.GeoDataFrame, stretches: Stretches, name: str, has_kind: np.ndarray
) -> Observations:
    points = _distinct_points(table, stretches, name, has_kind)
    if points.outcomes.all():
        return _against_streets(points, stretches)
    if not points.outcomes.any():
        raise InputError(
            f"No point of that kind in {name} lies within {REACH_M} m of a street. Check their positions."
        )
    return points


def _points_against_streets(table: gpd.GeoDataFrame, stretches: Stretches, name: str) -> Observations:
    if (shapely.get_dimensions(table.geometry.to_numpy()) == 1).any():
        raise InputError(
            f"{name} holds lines, but no column named count. Name the column that holds the counts: one of "
            f"{some(_columns(table), _MOST_SUGGESTED) or 'those that you add'}."
        )
    points = _points_of_kind(table, stretches, name, np.ones(len(table), bool))
    unread = [column for column in _columns(table) if _may_hold_counts(table, column)]
    return replace(points, unread_numbers=tuple(unread))


def _may_hold_counts(table: pd.DataFrame, column: str) -> bool:
    """Whether at least half of a column's filled cells are numbers, other than those of the rows."""
    number_count = np.isfinite(numbers(table[column], column, decimal_if_unsure=True)).sum()
    filled_count = sum(map(bool, texts(table, column)))
    return fold(column) not in _ROW_NUMBERS and 0 < filled_count <= 2 * number_count


def _distinct_points(
    table: gpd.GeoDataFrame, stretches: Stretches, name: str, has_kind: np.ndarray
) -> Observations:
    """Each position once. It is of the kind if any of its rows is."""
    spots = shapely.point_on_surface(table.geometry.to_numpy())
    shares = _shares_on_stretches(spots, stretches)
    rows = np.flatnonzero(_is_placed(shares))
    if not len(rows):
        raise InputError(
            f"No row of {name} lies within {REACH_M} m of the run's streets. Check their positions, and "
            "their coordinate system."
        )
    points, first_row, point_of_row = np.unique(
        shapely.get_coordinates(spots[rows]), axis=0, return_index=True, return_inverse=True
    )
    return Observations(
        name=name,
        contrast=Contrast.OTHER_POINTS,
        outcomes=np.bincount(point_of_row.ravel(), has_kind[rows]) > 0,
        weights=np.ones(len(points)),
        points=points,
        shares=shares[rows[first_row]],
        rows=len(table),
        left_out=_off_the_streets(table, shares),
        merged=len(rows) - len(points),
    )


def _against_streets(points: Observations, stretches: Stretches) -> Observations:
    """The points, and as their contrast every stretch by its length: a long one has more room for a point."""
    return replace(
        points,
        contrast=Contrast.STREETS,
        outcomes=np.concatenate([points.outcomes, np.zeros(len(stretches), bool)]),
        weights=np.concatenate([points.weights, stretches.metres]),
        points=np.concatenate([points.points, stretches.middles]),
        shares=vstack([points.shares, identity(len(stretches))], format="csr"),
    )


def _shares_on_stretches(shapes: np.ndarray, stretches: Stretches) -> csr_matrix:
    """A row for each shape, which adds up to 1. It is empty unless at least half of the shape is in reach."""
    is_line = shapely.get_dimensions(shapes) == 1
    sample_counts = np.ones(len(shapes), np.int64)
    sample_counts[is_line] += (shapely.length(shapes[is_line]) // _SAMPLING_M).astype(np.int64)
    shape, number = ranges(sample_counts)
    samples = shapely.point_on_surface(shapes)[shape]
    on_line = is_line[shape]
    share_along = ((number + 0.5) / sample_counts[shape])[on_line]
    samples[on_line] = shapely.line_interpolate_point(shapes[shape][on_line], share_along, normalized=True)

    stretch = stretches.locate(shapely.bounds(samples)[:, :2], REACH_M).stretch
    in_reach = np.bincount(shape, stretch != NOWHERE, minlength=len(shapes))
    is_used = (stretch != NOWHERE) & (2 * in_reach >= sample_counts)[shape]
    cells = (shape[is_used], stretch[is_used])
    return csr_matrix((1 / in_reach[shape[is_used]], cells), shape=(len(shapes), len(stretches)))


def _is_placed(shares: csr_matrix) -> np.ndarray:
    return np.asarray(shares.getnnz(axis=1) > 0)


def _off_the_streets(table: gpd.GeoDataFrame, shares: csr_matrix) -> dict[str, list[int]]:
    has_position = located(table)
    return {
        "observation with no position": _row_numbers(~has_position),
        f"observation with no street within {REACH_M} m": _row_numbers(has_position & ~_is_placed(shares)),
    }


def _row_numbers(is_meant: np.ndarray) -> list[int]:
    return list((np.flatnonzero(is_meant) + 1).tolist())


def _have_kind(table: pd.DataFrame, column: str, kind: str) -> np.ndarray:
    """For each row, whether the column lists one of the kinds. With none named, the kind tells the column."""
    wanted = _words(kind)
    columns = [_column_named(table, column)] if column else _columns(table)
    words_by_column = {name: [_words(cell) for cell in texts(table, name)] for name in columns}
    known_by_column = {name: set().union(*words) for name, words in words_by_column.items()}
    fitting = [name for name, known in known_by_column.items() if wanted and wanted <= known]
    if len(fitting) > 1:
        raise InputError(f"The kind '{kind}' occurs in several columns: {some(fitting)}. Name one of them.")
    if not fitting:
        if column:
            remedy = f"Choose from {some(sorted(known_by_column[columns[0]]), _MOST_SUGGESTED)}."
        else:
            remedy = "Check its spelling, or name the column to see what it holds."
        raise InputError(f"No observation has the kind '{kind}', or one of those listed has none. {remedy}")
    return np.array([not wanted.isdisjoint(words) for words in words_by_column[fitting[0]]])


def _words(cell: str) -> set[str]:
    return {fold(word) for word in _SEPARATORS.split(cell) if word.strip()}


def _columns(table: pd.DataFrame) -> Sequence[str]:
    return [name for name in table.columns if name != "geometry"]


def _column_named(table: pd.DataFrame, column: str) -> str:
    found = find_column(_columns(table), [column])
    if not found:
        offered = some(_columns(table), _MOST_SUGGESTED) or "none"
        raise InputError(
            f"The {ROLE} have no column '{column}'. Besides their position, they have {offered}."
        )
    return found
