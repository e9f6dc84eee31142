"""A step that much work on arrays shares."""

import numpy as np


def ranges(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Count from 0 up to each of the counts in turn. Return the index of the count, and the number reached.

    >>> ranges(np.array([2, 0, 3]))
    (array([0, 0, 2, 2, 2]), array([0, 1, 0, 1, 2]))
    """
    owners = np.repeat(np.arange(len(counts)), counts)
    firsts = counts.cumsum() - counts
    return owners, np.arange(len(owners)) - firsts[owners]
