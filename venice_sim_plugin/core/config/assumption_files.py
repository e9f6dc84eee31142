"""Hands the text of an assumptions file to its parser, and says in which file a fault lies.

Parsing all the files takes about 15 ms, and happens several times in a run, so each result is kept for the
next time that the same text comes. Many runs therefore share what a parser returns: never change it.
"""

import csv
import io
import tomllib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from ..base.delimiters import sniff_delimiter
from ..base.errors import InputError
from .entries import Address, Entry, Fault, Limits

# Release 0.1.0 accepted these faults, so stored runs and users' folders may hold them, and must still open.
# They are warned of. Any other fault, and any fault in another file, is refused.
TOLERATED = {
    "archetypes.toml": Fault.STRAY_KEY | Fault.ODD_SHAPE | Fault.ODD_NUMBER,
    "detours.toml": Fault.STRAY_KEY | Fault.ODD_SHAPE | Fault.ODD_NUMBER,
    "language.toml": Fault.STRAY_KEY | Fault.ODD_SHAPE,
    "social.toml": Fault.STRAY_KEY | Fault.ODD_SHAPE,
    "thoughts.toml": Fault.STRAY_KEY,
    "wording.toml": Fault.STRAY_KEY | Fault.ODD_SHAPE,
}
REMEDY = "Correct it, or remove the file to use the built-in one."
_TEXTS_KEPT = 64  # enough for several whole sets of files


@lru_cache(_TEXTS_KEPT)
def parse_toml(name: str, text: str, parse: Callable[[Entry], Any]) -> tuple[Any, tuple[str, ...]]:
    """What `parse` makes of a TOML file, and a warning for each fault that the file tolerates."""
    with _refusing_faults_in(name):
        entry = Entry(tomllib.loads(text), tolerated=TOLERATED.get(name, Fault.NONE))
        parsed = parse(entry)
    warnings = tuple(f"In the assumptions file {name}, {warning}." for warning in entry.warnings)
    return parsed, warnings


def limits_in_toml(name: str, text: str, parse: Callable[[Entry], Any]) -> dict[Address, Limits]:
    """What `parse` asks of the numbers of a TOML file."""
    with _refusing_faults_in(name):
        entry = Entry(tomllib.loads(text), tolerated=TOLERATED.get(name, Fault.NONE))
        parse(entry)
    return entry.limits


@lru_cache(_TEXTS_KEPT)
def parse_csv(
    name: str, text: str, columns: tuple[str, ...], parse_row: Callable[..., Any], *arguments: Hashable
) -> tuple[Any, ...]:
    """What `parse_row(entry, *arguments)` makes of each row of a CSV file that is not blank.

    Columns other than the known `columns` pass without a warning, since a spreadsheet may hold notes.
    """
    parsed_rows = []
    for line, cells in csv_rows(text, columns):
        with _refusing_faults_in(f"{name}, line {line}"):
            entry = Entry(cells, tolerated=Fault.STRAY_KEY)
            entry.check_keys(columns)  # so that a missing column's message can name the misspelt one
            parsed_rows.append(parse_row(entry, *arguments))
    return tuple(parsed_rows)


def csv_rows(text: str, columns: tuple[str, ...]) -> Iterator[tuple[int, dict[str, str]]]:
    """The line and the cells of each row that is not blank. The known `columns` show what separates cells."""

    def count_known_columns(header: list[str]) -> int:
        return len(set(columns).intersection(map(_column_name, header)))

    delimiter = sniff_delimiter(text, count_known_columns)
    reader = csv.DictReader(io.StringIO(text, newline=None), delimiter=delimiter, restval="")
    for row in reader:
        if any(row.values()):
            yield reader.line_num, {_column_name(name): cell.strip() for name, cell in row.items() if name}


def _column_name(heading: str) -> str:
    return heading.strip().lower()


@contextmanager
def _refusing_faults_in(where: str) -> Iterator[None]:
    """Turn a parser's error into an InputError that names the file and the remedy."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise InputError(f"In the assumptions file {where}: {error}. {REMEDY}") from error
