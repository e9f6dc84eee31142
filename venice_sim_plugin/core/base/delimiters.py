"""Guesses which character separates the cells of a table that is saved as text."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from .limits import MOST_BYTES

DELIMITERS = ",;\t|"  # of two that fit equally well, the earlier is chosen
HEADER_WITHIN = 30  # rows: a title and empty rows may stand above the header
_PLAIN_NAME = re.compile(r"[^\W\d][\w ]*")  # a letter, then letters, digits and spaces


def _count_plain_names(row: list[str]) -> int:
    """How many different cells of a row could be the name of a column."""
    return len({cell for cell in row if _PLAIN_NAME.fullmatch(cell)})


def likeness_to_header(row: list[str], count_names: Callable[[list[str]], int]) -> tuple[int, int]:
    """What marks a row as the header: first its number of columns' names, and then of filled cells."""
    filled_cells = [cell for cell in row if cell.strip()]
    return count_names(row), len(filled_cells)


def sniff_delimiter(text: str, count_names: Callable[[list[str]], int] = _count_plain_names) -> str:
    """The comma, semicolon, tab or bar that separates the cells of `text`.

    Each is tried on the first rows, and the one that yields the best header wins: the row with the most
    names of columns, or failing that with the most filled cells. `csv.Sniffer` looks for regular rows
    instead, and so is misled by a title above the header and by decimal commas.

    A caller that knows which columns to expect should give `count_names`, which says how many of them a
    row holds. Otherwise any plain words count as a name, and a cell that lists many words can mislead.
    """
    csv.field_size_limit(MOST_BYTES)  # a polygon's WKT is long

    def best_likeness(delimiter: str) -> tuple[int, int]:
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        first_rows = islice(rows, HEADER_WITHIN)
        return max((likeness_to_header(row, count_names) for row in first_rows), default=(0, 0))

    return max(DELIMITERS, key=best_likeness)
