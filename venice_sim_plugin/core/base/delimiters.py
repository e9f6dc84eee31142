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


def sniff_delimiter(text: str, count_names: Callable[[list[str]], int] = _count_plain_names) -> str:
    """The comma, semicolon, tab or bar that separates the cells of `text`.

    Each is tried on the first rows, and the one that yields the best header wins: the row with the most
    names of columns, or failing that with the most filled cells. `csv.Sniffer` looks for regular rows
    instead, and so is misled by a title above the header and by decimal commas.

    A caller that knows which columns to expect should give `count_names`, which says how many of them a
    row holds. Otherwise any plain words count as a name, and a cell that lists many words can mislead.
    """
    csv.field_size_limit(MOST_BYTES)  # a polygon's WKT is long

    def likeness_to_header(row: list[str]) -> tuple[int, int]:
        filled_cells = [cell for cell in row if cell.strip()]
        return count_names(row), len(filled_cells)

    def best_likeness(delimiter: str) -> tuple[int, int]:
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        return max(map(likeness_to_header, islice(rows, HEADER_WITHIN)), default=(0, 0))

    return max(DELIMITERS, key=best_likeness)
