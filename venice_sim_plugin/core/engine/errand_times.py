"""Travel times from where people set out on their errands, to the places that customs name."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..base.arrays import distinct
from ..network.doors import Door
from .city import City

STARTS_AT_ONCE = 1000
_TABLE_BYTES = 100_000_000


class Start(NamedTuple):
    """Where someone sets out, and the time that a ferry's fare is worth to them."""

    door: Door
    fare_s: int


def seconds_to(city: City, indices: tuple[int, ...], starts: list[Start]) -> np.ndarray:
    """The travel times to these places, with a row for each start."""
    rows_of_fare = defaultdict(list)
    for row, start in enumerate(starts):
        rows_of_fare[start.fare_s].append(row)
    seconds = np.empty((len(starts), len(indices)), np.int16)
    for fare_s, rows in rows_of_fare.items():
        doors, door_of_row = distinct([starts[row].door for row in rows])
        seconds[rows] = city.seconds_to(indices, doors, fare_s)[door_of_row]
    return seconds


class KeptTimes:
    """The times to one set of places, kept for the latest starts, since a household has many needs."""

    def __init__(self, city: City, indices: tuple[int, ...]) -> None:
        """`indices` are in ascending order."""
        self._city = city
        self._indices = indices
        self._index_array = np.array(indices, int)
        row_bytes = np.dtype(np.int16).itemsize * max(len(indices), 1)
        self._seconds = np.empty((max(_TABLE_BYTES // row_bytes, STARTS_AT_ONCE), len(indices)), np.int16)
        self._row_of_key: dict[tuple[int, int], int] = {}

    def seconds_to(self, indices: np.ndarray, starts: list[Start]) -> np.ndarray:
        """As the function of this name, for some of the places and at most STARTS_AT_ONCE starts."""
        keys = [(id(door), fare_s) for door, fare_s in starts]  # the doors of homes last as long as the run
        if len(self._row_of_key) + len(keys) > len(self._seconds):
            self._row_of_key.clear()
        new = {key: start for key, start in zip(keys, starts, strict=True) if key not in self._row_of_key}
        if new:
            rows = range(len(self._row_of_key), len(self._row_of_key) + len(new))
            self._seconds[rows.start : rows.stop] = seconds_to(self._city, self._indices, list(new.values()))
            self._row_of_key.update(zip(new, rows, strict=True))
        rows_of_starts = [self._row_of_key[key] for key in keys]
        return self._seconds[np.ix_(rows_of_starts, self._index_array.searchsorted(indices))]
