"""The one validator of assumptions and scenarios: a misspelt key or an impossible value is named.

A parser wraps each table of a TOML file, or each row of a CSV file, in an `Entry`, and asks that for every
value. A fault is refused, unless it is of a kind that the file tolerates. It then becomes a warning.
"""

from __future__ import annotations

import datetime
import math
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from enum import Flag, auto
from typing import Any, NamedTuple, TypeVar

from .shapes import DATE, FLAG, LIST, NUMBER_PAIR, TABLE, TEXT, Shape, is_number

T = TypeVar("T")
Point = tuple[float, float]  # longitude and latitude
Address = tuple[str | int, ...]  # of a value in its file: the keys, and the positions in lists from 0

REQUIRED: Any = object()  # in place of a default, for a key that must be there


class Fault(Flag):
    """The kinds of fault that a file may tolerate. Several are joined by `|`."""

    NONE = 0
    STRAY_KEY = auto()  # a key that nothing reads
    ODD_NUMBER = auto()  # one that is out of its range, or in quotes
    ODD_SHAPE = auto()  # a value that can be used although it has another shape: see `Entry.converted`


class Limits(NamedTuple):
    """What a parser asks of a number."""

    low: float
    high: float
    is_whole: bool = False


class Entry:
    """A table of keys and values, each of which is checked as it is read.

    `where` says which table of the file it is, such as "custom 3" or "kinds.shop", and is empty for the
    whole file. A refusal is a ValueError that starts with it. A `tolerated` fault is added to `warnings`
    instead, which an entry shares with the tables inside it. They also share `limits`, which notes what has
    been asked of each number.

    A method that takes a `default` uses it if the key is missing. Without one, the key is required.
    """

    def __init__(self, values: Any, where: str = "", tolerated: Fault = Fault.NONE) -> None:
        self.warnings: list[str] = []
        self.limits: dict[Address, Limits] = {}
        self._address: Address = ()
        self._positions: dict[str, int] = {}  # of each key, if the entry stands for a list
        self._values = values
        self._where = where
        self._tolerated = tolerated
        self._stray_keys: list[str] = []
        if not isinstance(values, dict):
            raise self.fault("this must be a table of keys and values")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def fault(self, cause: str) -> ValueError:
        """The error with which to refuse this entry."""
        return ValueError(f"{self._where}: {cause}" if self._where else cause)

    def check_keys(self, known_keys: Sequence[str], *, always_refuse: bool = False) -> None:
        """Name each key that is not a known one, with the key that may be meant."""
        self._stray_keys = [key for key in self._values if key not in known_keys]
        for key in self._stray_keys:
            similar = get_close_matches(key, known_keys, n=1)
            hint = f"you may mean '{similar[0]}'" if similar else f"use {', '.join(known_keys)}"
            if always_refuse or Fault.STRAY_KEY not in self._tolerated:
                raise self.fault(f"'{key}' is not a key here; {hint}")
            self.warnings.append(f"{self._path(key)} is not a known key, and has no effect; {hint}")

    # Values of any shape

    def get(self, key: str, shape: Shape, default: Any = REQUIRED) -> Any:
        """The value as it is written, which must have that shape."""
        value = self._value(key, default)
        if key in self and not shape.fits(value):
            raise self._must_be(key, shape.description)
        return value

    def parsed(self, key: str, parse: Callable[[Any], T], default: Any = REQUIRED, shape: Shape = TEXT) -> T:
        """What `parse` makes of the value, or of the default. A ValueError from it refuses the entry."""
        value = self.get(key, shape, default)
        try:
            return parse(value)
        except (ValueError, OverflowError, re.error) as error:
            raise self.fault(f"in {key}, {error}") from error

    def converted(self, key: str, shape: Shape, convert: Callable[[Any], T], default: Any = REQUIRED) -> T:
        """As `parsed`, but where ODD_SHAPE is tolerated, any value will do that `convert` can take."""
        value = self._value(key, default)
        if shape.fits(value) or Fault.ODD_SHAPE not in self._tolerated:
            return self.parsed(key, convert, default, shape)
        try:
            result = convert(value)
        except (TypeError, AttributeError, ValueError, OverflowError, re.error) as error:
            raise self._must_be(key, shape.description) from error
        self._warn_should_be(key, shape.description)
        return result

    def flag(self, key: str, default: Any = REQUIRED) -> bool:
        """True or false."""
        return self.get(key, FLAG, default)

    def date(self, key: str, default: Any = REQUIRED) -> datetime.date:
        """A date, which TOML writes without quotes."""
        return self.get(key, DATE, default)

    # Text

    def text(self, key: str, default: Any = REQUIRED) -> str:
        """Any text."""
        return self.get(key, TEXT, default)

    def pattern(self, key: str) -> re.Pattern[str]:
        """A regular expression."""
        return self.parsed(key, re.compile)

    def word(self, key: str, allowed: Sequence[str], default: Any = REQUIRED) -> str:
        """One of the allowed words."""
        return self.parsed(key, lambda text: one_of(text, allowed), default)

    def words(self, key: str, allowed: Sequence[str], default: Any = REQUIRED) -> frozenset[str]:
        """Any of the allowed words, written as one text with commas between them."""

        def split(text: str) -> frozenset[str]:
            if not text:
                return frozenset()
            return frozenset(one_of(word.strip(), allowed) for word in text.split(","))

        return self.parsed(key, split, default)

    def names(self, key: str, allowed: Sequence[str] = (), default: Any = REQUIRED) -> tuple[str, ...]:
        """A list of names, or one name by itself. If any are `allowed`, no others are."""
        value = self._value(key, default)
        names = [value] if isinstance(value, str) else self.get(key, LIST, default)
        for name in names:
            if not (isinstance(name, str) and name):
                raise self.fault(f"{key} must be a list of names in quotes")
            if allowed and name not in allowed:
                raise self.fault(f"in {key}, '{name}' is not one of {', '.join(allowed)}")
        return tuple(names)

    # Numbers

    def number(self, key: str, low: float, high: float = math.inf, default: Any = REQUIRED) -> float:
        """A number from `low` to `high`. Where ODD_NUMBER is tolerated, any number is used as it stands."""
        value = self._value(key, default)
        self.limits[self._address_of(key)] = Limits(low, high)
        if key not in self or (is_number(value) and low <= value <= high):
            return float(value)

        limits = f"{low:,} or more" if high == math.inf else f"from {low:,} to {high:,}"
        refusal = self._must_be(key, f"a number {limits}")
        if Fault.ODD_NUMBER not in self._tolerated:
            raise refusal
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError) as error:
            raise refusal from error
        self._warn_should_be(key, limits if is_number(value) else f"a number {limits}, unquoted")
        return number

    def whole(self, key: str, low: int, high: int, default: Any = REQUIRED) -> int:
        """A whole number from `low` to `high`."""
        number = self.number(key, low, high, default)
        if not number.is_integer():
            raise self.fault(f"{key} = {number} must be a whole number")
        return self.truncated(key, low, high, default)

    def truncated(self, key: str, low: int, high: int, default: Any = REQUIRED) -> int:
        """A number from `low` to `high`, with any fraction dropped."""
        number = self.number(key, low, high, default)
        if not math.isfinite(number):
            raise self._must_be(key, f"a number from {low:,} to {high:,}")
        self.limits[self._address_of(key)] = Limits(low, high, is_whole=True)
        return int(number)

    def point(self, key: str) -> Point | None:
        """A longitude and a latitude, or None if the key is missing."""
        if key not in self:
            return None
        value = self.get(key, LIST)
        if NUMBER_PAIR.fits(value):
            longitude, latitude = value
            if abs(longitude) <= 180 and abs(latitude) <= 90:
                return longitude, latitude
        raise self._must_be(key, "a longitude and a latitude, like [12.3359, 45.438]")

    # Tables inside this one

    def table(self, key: str, known_keys: Sequence[str] | None = None, default: Any = REQUIRED) -> Entry:
        """The table [key]. Without `known_keys` it may have any, as when they are names."""
        return self._inner(self.get(key, TABLE, default), (key,), self._path(key), known_keys)

    def table_or_blank(self, key: str) -> Entry:
        """As `table`, but where ODD_SHAPE is tolerated, [] and "" stand for a table with nothing in it."""
        if self._value(key) in ([], "") and Fault.ODD_SHAPE in self._tolerated:
            self._warn_should_be(key, TABLE.description)
            return self._inner({}, (key,), self._path(key))
        return self.table(key)

    def tables(self, key: str, known_keys: Sequence[str]) -> list[Entry]:
        """Every table [[key]], of which there may be none."""
        tables = self._value(key, default=[])
        if not isinstance(tables, list):
            raise self.fault(f"write [[{key}]], with two brackets")
        return [
            self._inner(table, (key, number - 1), f"{key} {number}{_name_in_brackets(table)}", known_keys)
            for number, table in enumerate(tables, 1)
        ]

    def parts(self, key: str, names: Sequence[str], *, tolerate_more: bool = False) -> Entry:
        """A list whose items each have their own meaning, as a table in which they bear these names."""
        items = self.get(key, LIST)
        layout = f"[{', '.join(names)}]"
        if tolerate_more and len(items) > len(names):
            self._warn_should_be(key, layout)
        elif len(items) != len(names):
            raise self._must_be(key, layout)
        entry = self._inner(dict(zip(names, items, strict=False)), (key,), self._path(key))
        entry._positions = {name: position for position, name in enumerate(names)}
        return entry

    def _inner(self, values: Any, at: Address, where: str, known_keys: Sequence[str] | None = None) -> Entry:
        """An entry `at` an address in this one, which tolerates the same and adds to the same warnings."""
        entry = Entry(values, where, self._tolerated)
        entry.warnings = self.warnings
        entry.limits = self.limits
        entry._address = (*self._address, *at)
        if known_keys is not None:
            entry.check_keys(known_keys)
        return entry

    def _value(self, key: str, default: Any = REQUIRED) -> Any:
        """The value as it is written, unchecked."""
        if key in self:
            return self._values[key]
        if default is not REQUIRED:
            return default
        misspelt = get_close_matches(key, self._stray_keys, n=1)
        hint = f"; by '{misspelt[0]}' you may mean '{key}'" if misspelt else ""
        raise self.fault(f"'{key}' is missing{hint}")

    def _address_of(self, key: str) -> Address:
        return (*self._address, self._positions.get(key, key))

    def _path(self, key: str) -> str:
        """The key's full name, such as kinds.shop.dwell."""
        return f"{self._where}.{key}" if self._where else key

    def _must_be(self, key: str, wanted: str) -> ValueError:
        return self.fault(f"{key} = {self._values[key]!r} must be {wanted}")

    def _warn_should_be(self, key: str, wanted: str) -> None:
        written = f"{self._path(key)} = {self._values[key]!r}"
        self.warnings.append(f"{written} should be {wanted}, but is used as it stands")


def _name_in_brackets(table: Any) -> str:
    """What helps to find one of many like tables in its file; empty if it has no name."""
    name = table.get("name") if isinstance(table, dict) else None
    return f" ({name})" if isinstance(name, str) and name else ""


def one_of(value: str, allowed: Sequence[str]) -> str:
    """The value itself. Raises ValueError unless it is an allowed one."""
    if value not in allowed:
        raise ValueError(f"'{value}' is not one of {', '.join(allowed)}")
    return value
