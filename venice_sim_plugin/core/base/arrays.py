"""Steps that much work on arrays shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import pandas as pd

_BUFFER_CELLS = 1024

Thing = TypeVar("Thing")


def ranges(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Count from 0 up to each of the counts in turn. Return the index of the count, and the number reached.

    >>> ranges(np.array([2, 0, 3]))
    (array([0, 0, 2, 2, 2]), array([0, 1, 0, 1, 2]))
    """
    owners = np.repeat(np.arange(len(counts)), counts)
    firsts = counts.cumsum() - counts
    return owners, np.arange(len(owners)) - firsts[owners]


def spans(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Count on from each start in turn, by so many numbers.

    >>> spans(np.array([10, 20]), np.array([3, 2]))
    array([10, 11, 12, 20, 21])
    """
    numbers = np.repeat(starts - (counts.cumsum() - counts), counts)
    numbers += np.arange(len(numbers))
    return numbers


def by_field(rows: Sequence[tuple[Any, ...]], names: Sequence[str]) -> dict[str, list[Any]]:
    """Each field's values in all the rows, which have a cell for each name."""
    cells = list(chain.from_iterable(rows))  # which visits each row once, and not once for every field
    return {name: cells[position :: len(names)] for position, name in enumerate(names)}


def distinct(things: Sequence[Thing]) -> tuple[list[Thing], np.ndarray]:
    """Each object once, in the order of first coming, and the position among those of each that was given.

    Only one and the same object counts as a repeat, which is told without looking into it.
    """
    addresses = np.fromiter(map(id, things), np.uint64, len(things))
    positions, different = pd.factorize(addresses)
    one_row_of_each = np.empty(len(different), int)
    one_row_of_each[positions] = np.arange(len(things))
    return [things[row] for row in one_row_of_each.tolist()], positions


@contextmanager
def working_on_long_rows() -> Iterator[None]:
    """Halve the time that NumPy takes to combine a table of long rows with one row or one column.

    It first copies rows into a buffer if several fit, and this makes the buffer too small for that.
    """
    usual_cells = np.setbufsize(_BUFFER_CELLS)
    try:
        yield
    finally:
        np.setbufsize(usual_cells)
