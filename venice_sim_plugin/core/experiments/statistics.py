"""Means, paired differences, and which factors matter. Runs with one seed share their people's characters."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

LEVEL = 0.95
INTERACTIONS, NOISE = "(interactions)", "(seed)"


def interval(values: np.ndarray, counts: bool = False) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Over the first axis, by Student's t: the mean, half its 95% interval, and the p of its being 0.

    Differences of `counts` are taken to vary at least as a Poisson count does: a few seeds can agree by luck.
    """
    count, mean = len(values), values.mean(axis=0)
    error = np.sqrt(np.maximum(values.var(axis=0, ddof=1), np.abs(mean) * counts) / count)
    with np.errstate(divide="ignore", invalid="ignore"):
        p = np.where(np.abs(mean) < 1e-9, 1, 2 * stdtr(count - 1, -np.abs(mean) / error))
    return mean, stdtrit(count - 1, (1 + LEVEL) / 2) * error, p


def discoveries(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's rule: of those that it picks, 5% are expected to be noise."""
    ordered = np.sort(p)
    passing = ordered[ordered <= (1 - LEVEL) * np.arange(1, len(p) + 1) / len(p)]
    return p <= passing.max(initial=-1)


def summarised(values: pd.DataFrame) -> pd.DataFrame:
    """A row for each column, with its mean and interval."""
    mean, half, _ = interval(values.to_numpy(float))
    return pd.DataFrame({"measure": values.columns, "mean": mean, "low": mean - half, "high": mean + half})


def ranking(runs: pd.DataFrame, factors: Sequence[str], measures: Sequence[str]) -> pd.DataFrame:
    """Each factor's share of each measure's variance over a full grid, and the span of its values' means."""
    rows = []
    for measure in measures:
        values = runs[measure]
        if values.isna().any() or values.nunique() < 2:
            continue
        total = values.var(ddof=0)
        means = {name: values.groupby(runs[name]).mean() for name in factors}
        shares = {name: own.var(ddof=0) / total for name, own in means.items()}
        cells = values.groupby([runs[name] for name in factors]).mean().var(ddof=0) / total if factors else 0
        shares |= {INTERACTIONS: max(0, cells - sum(shares.values()))} if len(factors) > 1 else {}
        for rank, (name, share) in enumerate(
            sorted((shares | {NOISE: 1 - cells}).items(), key=lambda each: -each[1]), 1
        ):
            rows.append((measure, rank, name, share, np.ptp(means[name]) if name in means else np.nan))
    return pd.DataFrame(rows, columns=["measure", "rank", "factor", "share", "span"])
