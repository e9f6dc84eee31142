"""The two measures of how well a predictor orders what was observed. Both use only ranks.

Each takes `weights`, with a row for each observation and a column for each resample, and gives a score for
each column. A weight of 2 counts as that observation twice. A score that is not defined is NaN.
"""

import numpy as np
from scipy.sparse import csr_matrix


def ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each value, the share of the weight that lies on lower values, with half of that on equal ones."""
    level, (at_level,) = _totals_by_level(values, weights, [np.ones(len(values))])
    return np.asarray(_shares_below(at_level)[level])


def auc(values: np.ndarray, is_of_kind: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The chance that an observation of the kind has a higher value than another one. A tie counts half.

    That is the area under the ROC curve: 0.5 for a guess, and 1 for a predictor that tells them all apart.
    """
    _, (of_kind, others) = _totals_by_level(values, weights, [is_of_kind, ~is_of_kind])
    with np.errstate(invalid="ignore"):
        return np.asarray((of_kind * _shares_below(others)).sum(axis=0) / of_kind.sum(axis=0))


def spearman(values: np.ndarray, counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The correlation of the values' ranks with the counts': 1 for the same order, and -1 for the reverse."""
    first = ranks(values, weights) - 0.5  # which is the mean rank
    second = ranks(counts, weights) - 0.5
    spread = np.sqrt((weights * first**2).sum(axis=0) * (weights * second**2).sum(axis=0))
    with np.errstate(invalid="ignore"):
        return np.asarray((weights * first * second).sum(axis=0) / spread)


def _totals_by_level(
    values: np.ndarray, weights: np.ndarray, groups: list[np.ndarray]
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Each value's *level*, or place among the different values, and each group's weight at each level."""
    different, level = np.unique(values, return_inverse=True)
    cells = (level, np.arange(len(values)))
    shape = (len(different), len(values))
    return level, [csr_matrix((is_member.astype(float), cells), shape) @ weights for is_member in groups]


def _shares_below(at_level: np.ndarray) -> np.ndarray:
    """For each level, the share of the weight that lies below it, with half of its own."""
    up_to_level = at_level.cumsum(axis=0)
    with np.errstate(invalid="ignore"):
        return np.asarray((up_to_level - at_level / 2) / up_to_level[-1])
