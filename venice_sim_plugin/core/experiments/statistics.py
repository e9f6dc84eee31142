"""Means, paired differences, and which factors matter. Runs with one seed share their people's personas."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

LEVEL = 0.95  # of confidence
# What a ranking lists beside the factors themselves.
INTERACTIONS = "(interactions)"
NOISE = "(seed)"  # chance: how far the factors' effects differ from one seed to another
_AS_GOOD_AS_ZERO = 1e-9
_RANKING_COLUMNS = ["measure", "rank", "factor", "share", "span", "level", "level_sd", "seeds"]


class Estimate(NamedTuple):
    """A mean, half the width of its 95% interval, and the p-value of its being 0. Each may be an array."""

    mean: np.ndarray
    half_width: np.ndarray
    p_value: np.ndarray


def interval(values: np.ndarray, counts: bool = False) -> Estimate:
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
    return Estimate(mean, critical_t * standard_error, p_value)


def discoveries(p_values: np.ndarray) -> np.ndarray:
    """Which of many tests pass Benjamini and Hochberg's rule. Of those, 5% are expected to be noise."""
    ordered = np.sort(p_values)
    ranks = np.arange(1, len(ordered) + 1)
    passing = ordered[ordered <= (1 - LEVEL) * ranks / len(ordered)]
    return p_values <= passing.max(initial=-1)


def holm_adjusted(p_values: np.ndarray) -> np.ndarray:
    """The p-values of several tests, raised by Holm's rule. A missing one is no test, and stays missing.

    The risk that any test of no real effect falls below 5% is then at most 5%, however the tests are related.
    """
    test_count = np.count_nonzero(~np.isnan(p_values))
    smallest_first = np.argsort(p_values)[:test_count]  # the missing ones sort last
    tests_left = np.arange(test_count, 0, -1)
    adjusted = np.full(len(p_values), np.nan)
    adjusted[smallest_first] = np.maximum.accumulate(p_values[smallest_first] * tests_left).clip(max=1)
    return adjusted


def summarised(values: pd.DataFrame) -> pd.DataFrame:
    """Each column's mean, interval and p-value, over the `seeds` (rows) in which it has a value.

    With fewer than two of those there is neither an interval nor a p-value.
    """
    rows = []
    for measure in values.columns:
        known = values[measure].dropna()
        half_width = p_value = np.nan
        if len(known) > 1:
            found = interval(known.to_numpy(float))
            half_width, p_value = float(found.half_width), float(found.p_value)
        mean = known.mean()
        rows.append((measure, mean, mean - half_width, mean + half_width, p_value, len(known)))
    return pd.DataFrame(rows, columns=["measure", "mean", "low", "high", "p_value", "seeds"])


def paired_differences(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """Each measure's mean change, seed by seed. Both tables have a row a seed, and a column a measure.

    Where a measure varies with the seed, and yet changes by the very same amount in each, Student's t would
    be certain. But a few counts can agree by luck, so the sign test's p-value is taken.
    """
    changes = after - before.to_numpy()
    before = before.where(changes.notna().to_numpy())
    table = summarised(changes).assign(baseline=before.mean().to_numpy())

    changes_alike = (changes.std() < _AS_GOOD_AS_ZERO).to_numpy()
    varies_with_seed = (before.std() > _AS_GOOD_AS_ZERO).to_numpy()
    sign_test = np.maximum(table.p_value, 2 * 0.5**table.seeds)
    return table.assign(p_value=np.where(changes_alike & varies_with_seed, sign_test, table.p_value))


def with_verdicts(differences: pd.DataFrame) -> pd.DataFrame:
    """The table with `p_adjusted` for the number of its rows, and whether each is then `beyond_noise`."""
    adjusted = holm_adjusted(differences.p_value.to_numpy(float))
    return differences.assign(p_adjusted=adjusted, beyond_noise=adjusted < 1 - LEVEL)


def ranking(runs: pd.DataFrame, factors: Sequence[str], measures: Sequence[str]) -> pd.DataFrame:
    """Each factor's `share` of each measure's variance within seeds, and the `span` of its values' means.

    The `runs` are a full grid of the factors' values for each `seed`. A seed is a block: whatever it adds to
    all its runs alike drops out of every comparison, and so is no part of the shares. It is given apart, as
    the standard deviation `level_sd` of the seeds' means about their own mean, the `level`.

    A seed counts only if all its runs have the measure. If nothing varies within seeds, the shares are
    missing. A measure that never varies at all has no rows.
    """
    rows = []
    for measure in measures:
        is_complete = runs[measure].notna().groupby(runs.seed).transform("all")
        blocks = runs[is_complete]
        values = blocks[measure]
        if values.nunique() < 2:
            continue
        levels = values.groupby(blocks.seed).mean()
        within_seeds = values - blocks.seed.map(levels)
        shares = _shares_of_variance(within_seeds, blocks[list(factors)])
        if len(levels) == 1:
            shares = shares.drop(NOISE)  # one seed cannot show chance
        largest_first = shares.sort_values(ascending=False, kind="stable")
        for rank, (name, share) in enumerate(largest_first.items(), 1):
            span = np.ptp(values.groupby(blocks[name]).mean()) if name in factors else np.nan
            rows.append((measure, rank, name, share, span, levels.mean(), levels.std(), len(levels)))
    return pd.DataFrame(rows, columns=_RANKING_COLUMNS)


def _shares_of_variance(values: pd.Series, grid: pd.DataFrame) -> pd.Series:
    """The shares that go to each factor of the grid alone, to their interactions, and to chance."""

    def variance_between(factors: list[str]) -> float:
        if not factors:
            return 0
        return float(values.groupby([grid[name] for name in factors]).mean().var(ddof=0))

    factors = list(grid.columns)
    variances = {name: variance_between([name]) for name in factors}
    all_together = variance_between(factors)
    total = values.var(ddof=0)
    if len(factors) > 1:
        variances[INTERACTIONS] = all_together - sum(variances.values())
    variances[NOISE] = total - all_together
    if values.std(ddof=0) < _AS_GOOD_AS_ZERO:
        return pd.Series(np.nan, index=list(variances))
    return pd.Series(variances).clip(lower=0) / total
