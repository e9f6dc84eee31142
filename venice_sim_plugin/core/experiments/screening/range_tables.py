"""The ranges as tables: the list of all numbers, and the file in which the user gives ranges of their own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ...base.decoding import read_text
from ...base.errors import InputError
from ...base.files import without_formula_guard
from ...config.assumption_files import csv_rows
from ...config.context import RunContext
from ...config.number_checks import why_idle
from ...config.numbers import comparable, no_such_key
from ...config.occupations import EXCEL_ENCODING
from .ranges import Range, amount, origin

_COLUMNS = ("key", "low", "high")


def numbers_table(ranges: Sequence[Range]) -> pd.DataFrame:
    """Every number with its value, and with its range or the reason why it is left out."""
    rows = []
    for one in ranges:
        ends = ("", "") if one.left_out else (one.at(0), one.at(1))
        values = [_as_cell(one, value) for value in (one.number.value, *ends)]
        rows.append((one.number.key, *values, one.left_out))
    return pd.DataFrame(rows, columns=["key", "value", "low", "high", "left_out"], dtype=object)


def ranges_table(ranges: Sequence[Range]) -> pd.DataFrame:
    """The numbers that are screened, for the user to edit."""
    return numbers_table([one for one in ranges if not one.left_out]).drop(columns="left_out")


def with_users_ranges(defaults: Sequence[Range], path: Path, context: RunContext) -> list[Range]:
    """The ranges in the user's file. A number that has none there is left out."""
    by_key = {comparable(one.number.key): one for one in defaults}
    given: dict[str, Range] = {}
    for line, cells in _rows_of(path):
        key, low, high = (without_formula_guard(cells[column]) for column in _COLUMNS)
        try:
            if comparable(key) not in by_key:
                raise no_such_key(key, [one.number.key for one in defaults])
            default = by_key[comparable(key)]
            if default.number.key in given:
                raise InputError(f"{key} has a range already. Remove one of the two.")
            given[default.number.key] = _between(default, low, high, context)
        except InputError as error:
            raise InputError(f"In {path.name}, line {line}: {error}") from None
    return [
        given.get(one.number.key) or replace(one, left_out=one.left_out or "it is not in your file of ranges")
        for one in defaults
    ]


def _as_cell(one: Range, value: str) -> str | float:
    """A value as a number, unless it is a time. As text, a negative one would get an apostrophe."""
    if one.number.span.is_time or not value:
        return value
    return int(float(value)) if float(value).is_integer() else float(value)


def _rows_of(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Each row's line and cells."""
    try:
        rows = list(csv_rows(read_text(path, EXCEL_ENCODING), _COLUMNS))
    except OSError as error:
        raise InputError(f"The ranges {path} cannot be read ({error.strerror}). Check its name.") from error
    if not rows or not set(_COLUMNS) <= set(rows[0][1]):
        raise InputError(
            f"{path.name} needs the columns key, low and high, and a row for each number. Start from the "
            "ranges.csv that a screening writes, and save it as CSV."
        )
    return rows


def _between(default: Range, low: str, high: str, context: RunContext) -> Range:
    """A number's range between two ends as the user has typed them."""
    number = default.number
    if not (low or high):
        return replace(default, left_out=default.left_out or "your file gives it no range")
    ends = [number.spelt(low), number.spelt(high)]
    if number.span.is_time and {origin(end) for end in ends} != {origin(number.value)}:
        raise InputError(f"Write both ends of {number.key} in the manner of its value, {number.value}.")
    least, most = (amount(number, end) for end in ends)
    if least > most:
        raise InputError(f"The low end of {number.key} lies above its high end. Change them round.")
    if default.is_whole and (least % 1 or most % 1):
        raise InputError(f"{number.key} is a whole number. Give whole numbers as its ends.")

    left_out = why_idle(number, context.settings, context.assumptions)
    if left_out:
        context.feedback.warn(f"{number.key} is left out, since {left_out}.")
    elif least == most:
        left_out = "your file gives it no range"
    return replace(default, low=least, high=most, left_out=left_out)
