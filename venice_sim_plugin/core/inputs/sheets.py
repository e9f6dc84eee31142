"""Reads CSV, TSV and spreadsheets as people save them. Every cell stays text.

A file is first read as a *grid*: its rows of cells, just as they stand. A title or empty rows may come before
the header, so that is taken to be the row, among the first few, with the most known names of columns.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from string import ascii_uppercase

import pandas as pd
import pyogrio

from ..base.decoding import UNREADABLE_LETTER, read_text
from ..base.delimiters import HEADER_WITHIN, likeness_to_header, sniff_delimiter
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.files import without_formula_guard
from ..base.limits import MOST_BYTES, MOST_ROWS, check_rows
from ..base.paths import for_gdal
from ..base.text import some
from ..config.columns import ROLES, plain_name
from ..tables.frames import text

Grid = list[list[str]]
# Besides the register's, these names mark a row as the header.
_OTHER_COLUMNS = ("agent_id", "place_id", "total", "row_a", "type", "landmark_name", "person", "what")
_NAME_MADE_UP_BY_GDAL = re.compile(r"^Field\d+$")


class _KnownNames:
    """The names of columns by which a header is recognised: the usual ones, and any that the user chose."""

    def __init__(self, chosen_columns: Iterable[str]) -> None:
        names = [*chosen_columns, *_OTHER_COLUMNS]
        for role in ROLES.values():
            names.extend(role.names)
        self._names = {plain_name(name) for name in names}

    def count_in(self, row: list[str]) -> int:
        """How many of the names a row holds."""
        return len(self._names.intersection(map(plain_name, row)))


def read_delimited(
    path: Path, chosen_columns: Iterable[str], encoding: str, feedback: Feedback
) -> pd.DataFrame:
    """Read a CSV or TSV file. The columns that the user has chosen help to find its header."""
    content = read_text(path, encoding, feedback)
    known_names = _KnownNames(chosen_columns)
    delimiter = sniff_delimiter(content, known_names.count_in)

    csv.field_size_limit(MOST_BYTES)  # a polygon's WKT is long
    lines = io.StringIO(content, newline=None)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    enough_to_exceed_limit = MOST_ROWS + HEADER_WITHIN + 1
    grid: Grid = []
    try:
        for row in islice(rows, enough_to_exceed_limit):
            grid.append(row)
    except csv.Error as error:
        raise InputError(
            f"In {path.name}, row {len(grid) + 1:,} has a quotation mark that is not closed, or text after "
            "one. Correct it, or save the file again from a spreadsheet."
        ) from error
    return _grid_as_table(grid, known_names, path.name, feedback)


def read_workbook(path: Path, sheet: str, chosen_columns: Iterable[str], feedback: Feedback) -> pd.DataFrame:
    """Read the sheet of that name, or else the one whose header has the most known names of columns."""
    known_names = _KnownNames(chosen_columns)
    all_sheets = [name for name, _ in pyogrio.list_layers(for_gdal(path))]
    named_so = [name for name in all_sheets if plain_name(name) == plain_name(sheet)]
    grids = {name: _read_sheet(path, name) for name in named_so or all_sheets}

    scores = {}
    for name, grid in grids.items():
        # An empty sheet loses even to one that has no known name.
        scores[name] = max(map(known_names.count_in, grid[:HEADER_WITHIN]), default=-1)
    best_sheets = [name for name, score in scores.items() if score == max(scores.values())]
    if len(best_sheets) != 1:
        raise InputError(f"No one sheet of {path.name} is plainly the one to read. Name it '{sheet}'.")

    best_sheet = best_sheets[0]
    if len(grids) > 1:
        feedback.info(f"Of the sheets of {path.name}, only '{best_sheet}' is read.")
    return _grid_as_table(grids[best_sheet], known_names, path.name, feedback)


def _read_sheet(path: Path, sheet: str) -> Grid:
    cells = pyogrio.read_dataframe(
        for_gdal(path), layer=sheet, read_geometry=False, HEADERS="DISABLE", FIELD_TYPES="STRING"
    )
    columns = [text(cells, column) for column in cells.columns]
    grid = [list(row) for row in zip(*columns, strict=True)]

    # On all sheets but the first, GDAL may take a row as the header whatever it is told. That is put back.
    taken_as_header = [_NAME_MADE_UP_BY_GDAL.sub("", column) for column in cells.columns]
    if any(taken_as_header):
        grid.insert(0, taken_as_header)
    return grid


def _grid_as_table(grid: Grid, known_names: _KnownNames, file_name: str, feedback: Feedback) -> pd.DataFrame:
    """The table that starts at a grid's header."""
    grid = [[_tidy_cell(cell) for cell in row] for row in grid]
    if _is_blank(grid[:HEADER_WITHIN]):
        raise InputError(f"{file_name} is empty, or starts with many empty rows. Give a table with a header.")

    header_index = _find_header(grid, known_names)
    check_rows(len(grid) - header_index - 1, file_name)
    if not _is_blank(grid[:header_index]):
        feedback.info(
            f"In {file_name}, row {header_index + 1} is taken as the header, and what stands above it as "
            "a title."
        )
    header = grid[header_index]
    width = max(number for number, cell in enumerate(header, 1) if cell)  # up to the last named column
    rows = _rows_under_header(grid, header_index, width, file_name)
    table = pd.DataFrame(rows, columns=_column_names(header[:width], file_name), dtype=object)
    if damaged := _damaged_cells(grid, header_index, list(table.columns)):
        feedback.warn(
            f"In {file_name}, a letter was lost before the file was saved, as happens in scanning: "
            f"{some(damaged)}. Type it in again."
        )
        table.attrs["damage_reported"] = True
    return table


def _damaged_cells(grid: Grid, header_index: int, column_names: list[str]) -> list[str]:
    """Words that point to each cell of the table that has the sign for an unreadable letter."""
    damaged = []
    for number, row in enumerate(grid[header_index:], header_index + 1):
        if UNREADABLE_LETTER not in "".join(row):
            continue
        for index, (name, cell) in enumerate(zip(column_names, row, strict=False)):
            if UNREADABLE_LETTER in cell:
                damaged.append(
                    f"'{cell}' in cell {_column_letters(index)}{number} (row {number}, column {name})"
                )
    return damaged


def _column_letters(index: int) -> str:
    """What a spreadsheet calls a column: A for the first, and AA for the one after Z."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_column_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def _tidy_cell(cell: str) -> str:
    """Trim a cell, write its accents in one way, and take off any apostrophe that guards a formula."""
    return without_formula_guard(unicodedata.normalize("NFC", cell.strip(" \t\n")))


def _is_blank(rows: Grid) -> bool:
    return not any(any(row) for row in rows)


def _find_header(grid: Grid, known_names: _KnownNames) -> int:
    """The index of the row with the most known names. A tie goes to the fuller row, then to the earlier."""
    scores = [likeness_to_header(row, known_names.count_in) for row in grid[:HEADER_WITHIN]]
    return scores.index(max(scores))


def _rows_under_header(grid: Grid, header_index: int, width: int, file_name: str) -> Grid:
    """The table's rows, each `width` cells long. Empty rows and repeats of the header are dropped."""
    header = grid[header_index]
    rows = []
    for index in range(header_index + 1, len(grid)):
        row = grid[index]
        if any(row[width:]):
            raise InputError(
                f"In {file_name}, row {index + 1:,} has more cells than the header. Name the last column, "
                "or put quotation marks around a cell that holds the separator."
            )
        if any(row) and row != header:
            padding = [""] * (width - len(row))
            rows.append(row[:width] + padding)
    return rows


def _column_names(header: list[str], file_name: str) -> list[str]:
    """The names in a header, with one made up for each empty cell. No two may be alike."""
    names = [cell or f"column_{number}" for number, cell in enumerate(header, 1)]
    seen = set()
    for name in names:
        if plain_name(name) in seen:
            raise InputError(f"In {file_name}, two columns are named {name}. Rename or remove one.")
        seen.add(plain_name(name))
    return names
