"""Finds where each number stands in the text of an assumptions file, so that it alone can be rewritten.

Python reads TOML but cannot write it, and a run keeps its files with their comments, which give the sources.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..base.delimiters import sniff_delimiter
from .entries import Address
from .shapes import is_number

# The keys and columns whose text is a time of day.
_TIMES = ("from", "until", "opens", "closes", "bedtime")
COORDINATES = ("longitude", "latitude", "far_longitude", "far_latitude")
# The keys whose text holds numbers, as "7-11" does, each with the pattern of one.
_WITHIN_TEXT = {"age": r"\d+", "to_age": r"\d+", "meals": r"\d\d?:\d\d"}
_NAMING_COLUMNS = ("type", "landmark_name", "name", "occupation", "english")  # the first one names a row

_TOML_TOKEN = re.compile(
    r"\#[^\n]*"  # a comment
    r"|^[ \t]*\[+[\w. -]+\.[ \t]*(?:\"[^\"\n]*\"|'[^'\n]*')"  # a heading such as [role."sea captain"]
    r'|"""(?:\\.|[^\\])*?"{3,5}'  # the two kinds of text that may have several lines
    r"|'''.*?'{3,5}"
    r'|(?P<value>"(?:\\.|[^"\\])*"'
    r"|'[^']*'"
    r"|[\w.:+-]+)",  # a number, a date or a bare key
    re.DOTALL | re.MULTILINE,
)
_NUMBER = re.compile(r"[+-]?\d[\d_]*(\.[\d_]+)?([eE][+-]?\d+)?")
_AFTER_A_KEY = re.compile(r"[ \t]*[=.]")
_MARK = "@span "


class Span(NamedTuple):
    """The place of one number in a file's text."""

    address: Address  # its keys, and its positions in lists from 0
    names: tuple[str, ...]  # the same for a reader: an entry's name if it has one, and positions from 1
    start: int
    end: int
    is_time: bool = False


def toml_spans(text: str) -> list[Span]:
    """The numbers, times of day and ages of a TOML file that is known to be valid.

    The file is read a second time, with a numbered mark in the place of each value. The two readings have
    one shape, so each value is found by the mark that stands where it stood.
    """
    tokens: list[tuple[int, int]] = []

    def marked(match: re.Match[str]) -> str:
        token = match["value"]
        is_value = token and (token[0] in "\"'" or _NUMBER.fullmatch(token))
        if not is_value or _AFTER_A_KEY.match(text, match.end()):
            return match[0]
        tokens.append(match.span())
        return f'"{_MARK}{len(tokens) - 1}"'

    marks = tomllib.loads(_TOML_TOKEN.sub(marked, text))
    spans = []
    for address, names, value, mark in _values(tomllib.loads(text), marks, (), ()):
        if not (isinstance(mark, str) and mark.startswith(_MARK)):
            continue
        start, end = tokens[int(mark.removeprefix(_MARK))]
        if is_number(value):
            spans.append(Span(address, names, start, end))
        elif address[-1] in _TIMES:
            spans.append(Span(address, names, start + 1, end - 1, is_time=True))  # within its quotes
        elif address[-1] in _WITHIN_TEXT:
            spans += _spans_within(text, Span(address, names, start, end))
    return sorted(spans, key=lambda span: span.start)


def csv_spans(text: str) -> list[Span]:
    """The times of day and the coordinates of a CSV file. No other cell is read as a number."""
    known_columns = {*_NAMING_COLUMNS, *_TIMES, *COORDINATES}
    delimiter = sniff_delimiter(text, lambda row: sum(cell.strip().lower() in known_columns for cell in row))
    header, *rows = _cells_by_row(text, delimiter)
    columns = [text[start:end].lower() for start, end in header]
    naming = next((name for name in _NAMING_COLUMNS if name in columns), "")

    spans = []
    for position, row in enumerate(rows):
        cells = dict(zip(columns, row, strict=False))
        name = text[slice(*cells.get(naming, (0, 0)))] or str(position + 1)
        for column, (start, end) in cells.items():
            if start < end and column in (*_TIMES, *COORDINATES):
                spans.append(Span((position, column), (name, column), start, end, is_time=column in _TIMES))
    return spans


def _values(
    value: Any, mark: Any, address: Address, names: tuple[str, ...]
) -> Iterator[tuple[Address, tuple[str, ...], Any, Any]]:
    """Each plain value within a table or a list, with its address, its names and its mark."""
    if isinstance(value, dict):
        for (key, inner), inner_mark in zip(value.items(), mark.values(), strict=True):
            yield from _values(inner, inner_mark, (*address, key), (*names, key))
    elif isinstance(value, list):
        for position, (item, item_mark) in enumerate(zip(value, mark, strict=True)):
            name = item.get("name") if isinstance(item, dict) else None
            yield from _values(item, item_mark, (*address, position), (*names, str(name or position + 1)))
    else:
        yield address, names, value, mark


def _spans_within(text: str, whole: Span) -> Sequence[Span]:
    """The numbers inside one text, as though they were a list."""
    pattern = re.compile(_WITHIN_TEXT[str(whole.address[-1])])
    return [
        Span((*whole.address, position), (*whole.names, str(position + 1)), *match.span(), ":" in match[0])
        for position, match in enumerate(pattern.finditer(text, whole.start, whole.end))
    ]


def _cells_by_row(text: str, delimiter: str) -> list[list[tuple[int, int]]]:
    """Where each cell starts and ends, without the quotes and spaces around it."""
    between = re.escape(delimiter)
    cell = re.compile(rf'("(?:[^"]|"")*"|)([^{between}\r\n]*)(?P<after>{between}|\r\n?|\n|\Z)')
    rows: list[list[tuple[int, int]]] = [[]]
    for match in cell.finditer(text):
        written = match[1] + match[2]
        start = match.start() + len(written) - len(written.lstrip('" '))
        rows[-1].append((start, start + len(written.strip('" '))))
        if match["after"] != delimiter:
            rows.append([])
    return rows
