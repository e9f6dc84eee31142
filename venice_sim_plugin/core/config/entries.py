"""Reads a table of a TOML file strictly: a misspelt key or an impossible value is refused by name."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, TypeVar

T = TypeVar("T")
_NEEDED: Any = object()
_KINDS = {str: "text in quotes", bool: "true or false", list: "a list", dict: "a table"}


class Entry:
    """Faults are ValueErrors that start with `where`."""

    def __init__(self, table: Any, where: str, keys: str) -> None:
        self._table, self._where = table, where
        if not isinstance(table, dict):
            raise self.fault("this must be a table of keys and values")
        for key in table.keys() - keys.split():
            near = get_close_matches(key, keys.split(), 1)
            hint = f"you may mean '{near[0]}'" if near else f"use {', '.join(keys.split())}"
            raise self.fault(f"'{key}' is not a key here; {hint}")

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def fault(self, cause: str) -> ValueError:
        return ValueError(f"{self._where}: {cause}" if self._where else cause)

    def get(self, key: str, kind: type, default: Any = _NEEDED) -> Any:
        if key not in self._table:
            if default is _NEEDED:
                raise self.fault(f"'{key}' is missing")
            return default
        if type(value := self._table[key]) is not kind:
            raise self.fault(
                f"{key} = {value!r} must be {_KINDS.get(kind, 'a date such as 1740-06-01, unquoted')}"
            )
        return value

    def number(self, key: str, low: float, high: float, default: Any = _NEEDED) -> float:
        if key not in self._table:
            return float(self.get(key, float, default))
        if type(value := self._table[key]) not in (int, float) or not low <= value <= high:
            raise self.fault(f"{key} = {value!r} must be a number from {low:,} to {high:,}")
        return float(value)

    def parsed(self, key: str, parse: Callable[[str], T], default: Any = _NEEDED) -> T:
        text = self.get(key, str, default)
        try:
            return parse(text)
        except (ValueError, re.error) as error:
            raise self.fault(f"in {key}, {error}") from error

    def whole(self, key: str, low: int, high: int, default: Any = _NEEDED) -> int:
        if not (value := self.number(key, low, high, default)).is_integer():
            raise self.fault(f"{key} = {value} must be a whole number")
        return int(value)

    def point(self, key: str) -> tuple[float, float] | None:
        if (value := self.get(key, list, None)) is None:
            return None
        numbers = len(value) == 2 and all(type(each) in (int, float) for each in value)
        if not (numbers and abs(value[0]) <= 180 and abs(value[1]) <= 90):
            raise self.fault(f"{key} = {value} must be a longitude and a latitude, like [12.3359, 45.438]")
        return value[0], value[1]

    def names(self, key: str, allowed: tuple[str, ...] = (), default: Any = _NEEDED) -> tuple[str, ...]:
        """From a list, or from one name by itself."""
        names = [self._table[key]] if isinstance(self._table.get(key), str) else self.get(key, list, default)
        for name in names:
            if not (isinstance(name, str) and name):
                raise self.fault(f"{key} must be a list of names in quotes")
            if allowed and name not in allowed:
                raise self.fault(f"in {key}, '{name}' is not one of {', '.join(allowed)}")
        return tuple(names)

    def tables(self, kind: str, keys: str) -> list["Entry"]:
        if not isinstance(tables := self._table.get(kind, []), list):
            raise self.fault(f"write [[{kind}]], with two brackets")
        return [Entry(each, f"{kind} {n}", keys) for n, each in enumerate(tables, 1)]

    def word(self, key: str, allowed: tuple[str, ...], default: Any = _NEEDED) -> str:
        return self.parsed(key, lambda text: one_of(text, allowed), default)

    def words(self, key: str, allowed: tuple[str, ...], default: Any = _NEEDED) -> frozenset[str]:
        """From text with commas."""
        return self.parsed(
            key,
            lambda text: frozenset(one_of(each.strip(), allowed) for each in text.split(",") if text),
            default,
        )


def one_of(value: str, allowed: tuple[str, ...]) -> str:
    if value not in allowed:
        raise ValueError(f"'{value}' is not one of {', '.join(allowed)}")
    return value
