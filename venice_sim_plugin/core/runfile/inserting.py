"""Inserts arrays into an SQLite table, while holding Python's lock as little as it can."""

import sqlite3

import numpy as np

from .events import Columns

_MOST_VALUES = 30_000  # in one statement
_PACKED_ROWS_AT_ONCE = 100_000
_DIGITS_AT_ONCE = 4
# Each number of so many digits, with zeros before it, as that many bytes.
_DIGITS = np.char.zfill(np.arange(10**_DIGITS_AT_ONCE).astype(f"S{_DIGITS_AT_ONCE}"), _DIGITS_AT_ONCE)


def insert(db: sqlite3.Connection, table: str, columns: Columns) -> None:
    """Add these rows to a table. A column of NumPy's type "V", which is raw bytes, holds blobs."""
    start = f"INSERT INTO {quoted(table)} ({', '.join(map(quoted, columns))})"
    row_count = len(next(iter(columns.values())))
    can_be_packed = all(map(_has_fixed_width, columns.values()))
    rows_at_once = _PACKED_ROWS_AT_ONCE if can_be_packed else _MOST_VALUES // len(columns)
    for first in range(0, row_count, rows_at_once):
        part = [column[first : first + rows_at_once] for column in columns.values()]
        rows, values = _packed(part) if can_be_packed else _value_by_value(part)
        db.execute(f"{start} {rows}", values)


def quoted(name: str) -> str:
    """A table's or a column's name in SQL. Users' columns may be called anything."""
    return '"' + name.replace('"', '""') + '"'


def _has_fixed_width(column: np.ndarray) -> bool:
    return column.dtype.kind == "V" or (column.dtype.kind == "i" and bool((column >= 0).all()))


def _value_by_value(columns: list[np.ndarray]) -> tuple[str, list[object]]:
    """The SQL for many rows with a question mark for each cell, and the cells."""
    row_count = len(columns[0])
    values: list[object] = [None] * (row_count * len(columns))
    for position, column in enumerate(columns):
        values[position :: len(columns)] = column.tolist()
    row = "(" + ",".join("?" * len(columns)) + ")"
    return "VALUES " + ",".join([row] * row_count), values


def _packed(columns: list[np.ndarray]) -> tuple[str, list[object]]:
    """The SQL that cuts rows out of one blob, and that blob. No cell ever becomes an object of Python's.

    In the blob all rows are equally long. A number is written in digits, and a shape as it is.
    """
    cells = [column if column.dtype.kind == "V" else _in_digits(column) for column in columns]
    blob = np.rec.fromarrays(cells)
    selected = []
    offset = 0
    for column in cells:
        cut_out = f"substr(?1, start + {offset}, {column.itemsize})"
        selected.append(cut_out if column.dtype.kind == "V" else f"CAST({cut_out} AS INTEGER)")
        offset += column.itemsize
    starts = f"SELECT 1 UNION ALL SELECT start + {blob.itemsize} FROM starts LIMIT {len(blob)}"  # nosec B608
    return f"WITH starts(start) AS ({starts}) SELECT {', '.join(selected)} FROM starts", [blob.tobytes()]  # nosec B608


def _in_digits(numbers: np.ndarray) -> np.ndarray:
    """Each number as text, with so many zeros before it that all are equally long."""
    groups: list[np.ndarray] = []
    while not groups or numbers.any():
        numbers, last_digits = np.divmod(numbers, len(_DIGITS))
        groups.insert(0, _DIGITS[last_digits])
    return np.column_stack(groups).view(f"S{_DIGITS_AT_ONCE * len(groups)}").ravel()
