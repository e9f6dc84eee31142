"""Means, paired differences, and which factors matter. Runs with one seed share their people's personas."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

LEVEL = 0.95  # of confidence
# What a ranking lists beside the factors themselves.
INTERACTIONS = "(interactions)"
NOISE = "(seed)"
_AS_GOOD_AS_ZERO = 1e-9


class Interval(NamedTuple):
    """A mean, half the width of its 95% interval, and the p-value of its being 0. Each may be an array."""

    mean: np.ndarray
    half_width: np.ndarray
    p_value: np.ndarray


def interval(values: np.ndarray, counts: bool = False) -> Interval:
    """The interval of the mean over the first axis, by Student's t.

    Differences of `counts` are taken to vary at least as a Poisson count does: a few seeds can agree by luck.
    """
    size = len(values)
    mean = values.mean(axis=0)
    variance = values.var(axis=0, ddof=1)
    if counts:
        variance = np.maximum(variance, np.abs(mean))
    standard_error = np.sqrt(variance / size)
    with np.errstate(divide="ignore", invalid="ignore"):
        two_sided = 2 * stdtr(size - 1, -np.abs(mean) / standard_error)
    p_value = np.where(np.abs(mean) < _AS_GOOD_AS_ZERO, 1, two_sided)
    critical_t = stdtrit(size - 1, (1 + LEVEL) / 2)
    return Interval(mean, critical_t * standard_error, p_value)


def discoveries(p_values: np.ndarray) -> np.ndarray:
    """Which of many tests pass Benjamini and Hochberg's rule. Of those, 5% are expected to be noise."""
    ordered = np.sort(p_values)
    ranks = np.arange(1, len(ordered) + 1)
    passing = ordered[ordered <= (1 - LEVEL) * ranks / len(ordered)]
    return p_values <= passing.max(initial=-1)


def summarised(values: pd.DataFrame) -> pd.DataFrame:
    """A row for each column, with its mean and interval."""
    mean, half_width, _ = interval(values.to_numpy(float))
    return pd.DataFrame(
        {"measure": values.columns, "mean": mean, "low": mean - half_width, "high": mean + half_width}
    )


def ranking(runs: pd.DataFrame, factors: Sequence[str], measures: Sequence[str]) -> pd.DataFrame:
    """Each factor's share of each measure's variance over a full grid, and the span of its values' means."""
    rows = []
    for measure in measures:
        values = runs[measure]
        if values.isna().any() or values.nunique() < 2:
            continue
        shares = _shares_of_variance(values, runs[list(factors)])
        largest_first = sorted(shares, key=lambda name: -shares[name])
        for rank, name in enumerate(largest_first, 1):
            span = np.ptp(values.groupby(runs[name]).mean()) if name in factors else np.nan
            rows.append((measure, rank, name, shares[name], span))
    return pd.DataFrame(rows, columns=["measure", "rank", "factor", "share", "span"])


def _shares_of_variance(values: pd.Series, grid: pd.DataFrame) -> dict[str, float]:
    """The shares that go to each factor of the grid alone, to their interactions, and to the seed."""

    def explained_by(factors: list[str]) -> float:
        group_means = values.groupby([grid[name] for name in factors]).mean()
        return float(group_means.var(ddof=0) / values.var(ddof=0))

    factors = list(grid.columns)
    shares = {name: explained_by([name]) for name in factors}
    all_together = explained_by(factors) if factors else 0
    if len(factors) > 1:
        shares[INTERACTIONS] = max(0, all_together - sum(shares.values()))
    shares[NOISE] = 1 - all_together
    return shares
