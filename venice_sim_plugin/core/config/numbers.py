"""Every number in the assumptions under a key of its own, and the assumptions with some of them changed.

A key is the file's name and then each name on the way to the number: `detours.urge.FREE_TIME`. An entry or a
row goes by its name, and an item of a list by its position from 1: `customs.custom.Morning_mass.share`,
`trades.baker.opens`, `detours.kinds.shop.dwell.2`. Times of day count as numbers.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path

from ..base.errors import InputError
from ..base.text import fold
from .almanac import Moment
from .assumptions import Assumptions
from .entries import Address
from .number_spans import Span, csv_spans, toml_spans

_FILES_KEPT = 64  # enough for two whole sets
_MOST_HINTS = 3


@dataclass(frozen=True, kw_only=True)
class Number:
    """One number of the assumptions."""

    key: str
    file: str
    text: str  # its value as it is written
    span: Span

    @property
    def address(self) -> Address:
        """Its keys and positions within the file."""
        return self.span.address

    @cached_property
    def value(self) -> str:
        """Its value in the usual spelling."""
        return self.spelt(self.text)

    def spelt(self, value: object) -> str:
        """A value for this number in the usual spelling, such as 0.5 or 06:30. Raises InputError if none."""
        try:
            if self.span.is_time:
                return str(Moment.parse(str(value)))
            return plain(float(str(value).replace(",", ".")))
        except ValueError:
            wanted = "a time of day, such as 06:30" if self.span.is_time else "a number"
            raise InputError(f"The value '{value}' for {self.key} must be {wanted}. Correct it.") from None


def plain(number: float) -> str:
    """A number as TOML takes it, with no point if it is whole. Raises ValueError unless it is finite."""
    if not math.isfinite(number):
        raise ValueError(f"{number} is no finite number")
    return repr(float(number)).removesuffix(".0")


def numbers_in(assumptions: Assumptions) -> list[Number]:
    """All the numbers, file by file, in the order in which they are written."""
    files = sorted(assumptions.texts.items())
    return [number for name, text in files for number in _numbers_of_file(name, text).values()]


def find_number(assumptions: Assumptions, key: str) -> Number:
    """The number with this key, in capitals or not. A key that names none raises InputError."""
    stem = comparable(key).partition(".")[0]
    for name in (f"{stem}.toml", f"{stem}.csv"):
        numbers = _numbers_of_file(name, assumptions.texts[name]) if name in assumptions.texts else {}
        if number := numbers.get(comparable(key)):
            return number
    raise no_such_key(key, [number.key for number in numbers_in(assumptions)])


def with_numbers(assumptions: Assumptions, values: Mapping[str, str]) -> Assumptions:
    """The assumptions with these numbers rewritten in their files. `values` are by key, and well spelt."""
    changes = defaultdict(list)
    for key, value in values.items():
        number = find_number(assumptions, key)
        changes[number.file].append((number.span.start, number.span.end, value))

    texts = {}
    for name, replacements in changes.items():
        text = assumptions.texts[name]
        for start, end, value in sorted(replacements, reverse=True):  # so that the others stay in place
            text = text[:start] + value + text[end:]
        texts[name] = text
    return assumptions.with_texts(texts) if texts else assumptions


@lru_cache(2**13)
def comparable(key: str) -> str:
    """A key without its capitals, accents and quotes, and with one underscore for all else between words."""
    return ".".join(_as_name(part).replace("-", "_") for part in fold(key).split("."))


def is_under(key: str, start: str) -> bool:
    """Whether a key is `start`, or goes on from it, as detours.urge.HOME does from detours.urge."""
    return f"{comparable(key)}.".startswith(f"{comparable(start)}.")


def no_such_key(typed: str, keys: list[str]) -> InputError:
    """The refusal of a key that is none of these, with those that may be meant."""
    by_comparable = {comparable(key): key for key in keys}
    similar = [key for key in keys if is_under(key, typed)][:_MOST_HINTS]
    similar = similar or [by_comparable[key] for key in get_close_matches(comparable(typed), by_comparable)]
    hint = f"You may mean {' or '.join(similar)}. " if similar else ""
    return InputError(
        f"'{typed}' is no number in the assumptions. {hint}To list them all, use venice-sim sensitivity "
        "--list, or Screen assumptions in QGIS."
    )


@lru_cache(_FILES_KEPT)
def _numbers_of_file(name: str, text: str) -> dict[str, Number]:
    """A file's numbers, by the `comparable` form of their keys."""
    find_spans = {".toml": toml_spans, ".csv": csv_spans}.get(Path(name).suffix)
    if find_spans is None:
        return {}
    numbers = {}
    for key, span in _keyed(Path(name).stem, find_spans(text)):
        number = Number(key=key, file=name, text=text[span.start : span.end], span=span)
        with suppress(InputError):  # as for a key `from` that names a place
            number.spelt(number.text)
            numbers[comparable(key)] = number
    return numbers


def _keyed(stem: str, spans: list[Span]) -> Iterator[tuple[str, Span]]:
    """Each span with its key. The second of two entries of one name has _2 after that name, and so on."""
    keys: dict[Address, str] = {(): stem}
    taken: set[str] = set()
    for span in spans:
        for depth, name in enumerate(span.names, 1):
            if span.address[:depth] in keys:
                continue
            wanted = key = f"{keys[span.address[: depth - 1]]}.{_as_name(name)}"
            repeats = count(2)
            while comparable(key) in taken:
                key = f"{wanted}_{next(repeats)}"
            taken.add(comparable(key))
            keys[span.address[:depth]] = key
        yield keys[span.address], span


def _as_name(text: str) -> str:
    """Any text as one part of a key, which a shell takes without quotes."""
    return re.sub(r"[^\w-]+", "_", text).strip("_")
