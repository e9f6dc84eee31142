"""Reads a TOML table that is not refused for a stray key or an odd number, since stored runs may hold one."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any


class LenientTable(Mapping[str, Any]):
    """A table that notes what is read from it. Afterwards, `doubts` names what deserves a warning."""

    def __init__(self, table: dict[str, Any], prefix: str = "") -> None:
        self._values = {
            key: LenientTable(value, f"{prefix}{key}.") if isinstance(value, dict) else value
            for key, value in table.items()
        }
        self._prefix = prefix
        self._read: set[str] = set()
        self._odd: dict[str, str] = {}

    def __getitem__(self, key: str) -> Any:
        self._read.add(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def number(self, key: str, low: float, high: float = inf) -> float:
        """The number as it is written, even if it lies outside the range."""
        value = float(self[key])
        if not low <= value <= high:
            wanted = f"{low:,} or more" if high == inf else f"from {low:,} to {high:,}"
            self._odd[key] = f"{self._prefix}{key} = {self[key]} should be {wanted}, but is used as it stands"
        return value

    def doubts(self) -> Iterator[str]:
        yield from self._odd.values()
        for key, value in self._values.items():
            if key not in self._read:
                yield f"{self._prefix}{key} is not a known key, and has no effect"
            elif isinstance(value, LenientTable):
                yield from value.doubts()
