"""A queue of what is yet to happen."""

from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

Entry = TypeVar("Entry")


class TimeQueue(Generic[Entry]):
    """Entries that wait for their time. Those with one time come out in the order in which they went in."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, Entry]] = []
        self._serial_numbers = count()

    def add(self, time_s: int, entry: Entry) -> None:
        """File an entry under its time."""
        heappush(self._heap, (time_s, next(self._serial_numbers), entry))

    def take_before(self, limit_s: int) -> list[Entry]:
        """Remove and return the entries whose time is before this one, the earliest first."""
        entries = []
        while self._heap:
            time_s, _, entry = self._heap[0]
            if time_s >= limit_s:
                break
            heappop(self._heap)
            entries.append(entry)
        return entries
