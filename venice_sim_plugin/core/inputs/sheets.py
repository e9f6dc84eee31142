"""Reads CSV, TSV and spreadsheets as people save them. Every cell stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pandas as pd
import pyogrio

from ..base.decoding import read_text
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.files import FORMULA
from ..base.limits import MOST_BYTES, MOST_ROWS, check_rows
from ..base.paths import for_gdal
from ..config.columns import ROLES, plain_name
from ..tables.frames import text

Grid = list[list[str]]
_SEPARATORS, _HEADER_WITHIN = ",;\t|", 30
# Besides the register's, names that mark a row as the header.
_OTHER_COLUMNS = ("agent_id", "place_id", "total", "row_a", "type", "landmark_name", "person")
_GUARDED = tuple(f"'{each}" for each in FORMULA)


def read_delimited(path: Path, chosen: Iterable[str], encoding: str, feedback: Feedback) -> pd.DataFrame:
    """`chosen` are columns that the user has named."""
    content, known = read_text(path, encoding, feedback), _known(chosen)
    csv.field_size_limit(MOST_BYTES)  # a polygon's WKT is long

    def rows(separator: str, strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            io.StringIO(content, None), delimiter=separator, skipinitialspace=True, strict=strict
        )

    def fit(separator: str) -> tuple[int, int]:
        return max(
            (_score(row, known) for row in islice(rows(separator, False), _HEADER_WITHIN)), default=(0, 0)
        )

    grid: Grid = []
    try:
        grid.extend(islice(rows(max(_SEPARATORS, key=fit), True), MOST_ROWS + _HEADER_WITHIN + 1))
    except csv.Error as error:
        raise InputError(
            f"In {path.name}, row {len(grid) + 1:,} has a quotation mark that is not closed, or text after "
            "one. Correct it, or save the file again from a spreadsheet."
        ) from error
    return _table(grid, known, path.name, feedback)


def read_workbook(path: Path, sheet: str, chosen: Iterable[str], feedback: Feedback) -> pd.DataFrame:
    """The sheet of that name, or else the one whose header fits best."""
    known, grids = _known(chosen), {}
    names = [name for name, _ in pyogrio.list_layers(for_gdal(path))]
    for name in [each for each in names if plain_name(each) == plain_name(sheet)] or names:
        cells = pyogrio.read_dataframe(
            for_gdal(path), name, read_geometry=False, HEADERS="DISABLE", FIELD_TYPES="STRING"
        )
        # On all sheets but the first, GDAL may take a row as the header whatever it is told.
        header = [re.sub(r"^Field\d+$", "", each) for each in cells.columns]
        grids[name] = [header] * any(header) + [
            list(row) for row in zip(*(text(cells, each) for each in cells), strict=True)
        ]
    fits = {
        name: max((_score(row, known)[0] for row in grid[:_HEADER_WITHIN]), default=-1)
        for name, grid in grids.items()
    }
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    if len(best) != 1:
        raise InputError(f"No one sheet of {path.name} is plainly the one to read. Name it '{sheet}'.")
    if len(grids) > 1:
        feedback.info(f"Of the sheets of {path.name}, only '{best[0]}' is read.")
    return _table(grids[best[0]], known, path.name, feedback)


def _known(chosen: Iterable[str]) -> set[str]:
    return set(
        map(plain_name, (*chosen, *_OTHER_COLUMNS, *(name for role in ROLES.values() for name in role.names)))
    )


def _score(row: list[str], known: set[str]) -> tuple[int, int]:
    """How much it looks like a header."""
    return len(known.intersection(map(plain_name, row))), sum(bool(cell.strip()) for cell in row)


def _table(grid: Grid, known: set[str], name: str, feedback: Feedback) -> pd.DataFrame:
    grid = [[_cell(cell) for cell in row] for row in grid]
    if not any(map(any, grid[:_HEADER_WITHIN])):
        raise InputError(f"{name} is empty, or starts with many empty rows. Give a table with a header.")
    top = max(range(min(len(grid), _HEADER_WITHIN)), key=lambda n: _score(grid[n], known))
    header, rows = grid[top], []
    check_rows(len(grid) - top - 1, name)
    if any(map(any, grid[:top])):
        feedback.info(
            f"In {name}, row {top + 1} is taken as the header, and what stands above it as a title."
        )
    width = max(n for n, cell in enumerate(header, 1) if cell)
    for number, row in enumerate(grid[top + 1 :], top + 2):
        if any(row[width:]):
            raise InputError(
                f"In {name}, row {number:,} has more cells than the header. Name the last column, or put "
                "quotation marks around a cell that holds the separator."
            )
        if any(row) and row != header:
            rows.append(row[:width] + [""] * (width - len(row)))
    names = pd.Series([cell or f"column_{n}" for n, cell in enumerate(header[:width], 1)])
    if len(twice := names[names.map(plain_name).duplicated()]):
        raise InputError(f"In {name}, two columns are named {twice.iloc[0]}. Rename or remove one.")
    return pd.DataFrame(rows, columns=list(names), dtype=object)


def _cell(cell: str) -> str:
    """Without the apostrophe that keeps it from being a formula."""
    cell = unicodedata.normalize("NFC", cell.strip(" \t\n"))
    return cell[1:] if cell.startswith(_GUARDED) else cell
