"""Two ways of asking whether a figure could be the work of chance."""

from typing import NamedTuple

import numpy as np

Z_95 = 1.96  # 95% of a normal distribution lies within so many standard deviations of its mean
SHUFFLES = 999


class Interval(NamedTuple):
    """The bounds between which a true value probably lies."""

    low: float
    high: float


class Association(NamedTuple):
    """How far groups differ in what they choose."""

    cramers_v: float  # from 0, where all groups choose alike, to 1, where the group settles the choice
    p_value: float  # how often chance alone would give so large a difference


def wilson_interval(hits: int, count: int) -> Interval:
    """The 95% interval of the share `hits / count`, by Wilson's formula, which also suits small counts."""
    middle = hits + Z_95**2 / 2
    half_width = Z_95 * (hits * (count - hits) / count + Z_95**2 / 4) ** 0.5
    scale = count + Z_95**2
    return Interval(low=(middle - half_width) / scale, high=(middle + half_width) / scale)


def shuffle_test(counts: np.ndarray, groups: np.ndarray, generator: np.random.Generator) -> Association:
    """Test whether groups of people differ in the kinds of thing that they choose.

    `counts` has a row for each person and a column for each kind. `groups` gives each person's group as a
    number from 0 up. If the groups made no difference, dealing them out afresh among the people would often
    give a difference as large as the real one. They are shuffled among people, not among choices, because
    one person's choices are not independent.
    """
    real = _chi_square(counts, groups)
    as_large = 1  # the real grouping counts as one of those tried
    for _ in range(SHUFFLES):
        if _chi_square(counts, generator.permutation(groups)) >= real:
            as_large += 1

    group_count = len(np.unique(groups))
    kind_count = counts.shape[1]
    cramers_v = (real / counts.sum() / (min(group_count, kind_count) - 1)) ** 0.5
    return Association(cramers_v=cramers_v, p_value=as_large / (1 + SHUFFLES))


def _chi_square(counts: np.ndarray, groups: np.ndarray) -> float:
    """Pearson's measure of how far the totals by kind and group are from those of groups that are alike."""
    observed = np.array([np.bincount(groups, weights=of_one_kind) for of_one_kind in counts.T])
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    return float(((observed - expected) ** 2 / expected).sum())
