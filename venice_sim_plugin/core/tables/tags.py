"""Reads OpenStreetMap's tags from a table, in whichever way a program has saved them.

A tag may have a column of its own, or be *packed* with the others into one cell. Its value may be a list,
where osmnx has made one line of several.
"""

import ast
import json
import re
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from .frames import texts

_PACKED_COLUMNS = ("other_tags", "all_tags", "tags")
_PACKED_BY_GDAL = re.compile(r'"((?:[^"\\]|\\.)*)"=>"((?:[^"\\]|\\.)*)"')  # "foot"=>"no","layer"=>"1"
_ESCAPED = re.compile(r"\\(.)")
_LIST_IN_SHAPEFILE = re.compile(r"\(\d+:(.*)\)")  # as GDAL saves one: (2:footway,steps)
_BETWEEN_VALUES = re.compile(r"[,;]")
_NO_VALUE = ("", "nan", "none", "null", "<na>")  # what programs write for a missing one
_CELLS_KEPT = 2**12


class Tags:
    """The tags of each row of a table. Keys are asked for in lower case."""

    def __init__(self, table: pd.DataFrame) -> None:
        self._table = table
        self._columns = {str(column).lower(): column for column in table.columns if column != "geometry"}
        self._values: dict[str, list[tuple[str, ...]]] = {}

    def has(self, key: str) -> bool:
        """Whether the key is a column, or is packed into any row."""
        return key in self._columns or key in self._packed

    def as_written(self, key: str) -> list[tuple[str, ...]]:
        """Each row's entries for a key: none, one, or those of a list."""
        cells: list[Any] = [None] * len(self._table)
        if key in self._columns:
            cells = self._table[self._columns[key]].tolist()
        entries = [_entries(cell) for cell in cells]
        for row, cell in self._packed.get(key, {}).items():
            entries[row] = entries[row] or _entries(cell)
        return entries

    def values(self, key: str) -> list[tuple[str, ...]]:
        """Each row's values for a key, in lower case, and split at any commas and semicolons."""
        if key not in self._values:
            self._values[key] = [_split(entries) for entries in self.as_written(key)]
        return self._values[key]

    def is_given(self, key: str) -> np.ndarray:
        """For each row, whether the key has any value."""
        return np.array([bool(cell) for cell in texts(self._table, self._columns.get(key))], bool)

    @cached_property
    def _packed(self) -> dict[str, dict[int, Any]]:
        """The values of the packed tags, by key and then by the row's position."""
        packed: dict[str, dict[int, Any]] = defaultdict(dict)
        for name in _PACKED_COLUMNS:
            if name not in self._columns:
                continue
            for row, cell in enumerate(self._table[self._columns[name]].tolist()):
                for key, value in _unpacked(cell).items():
                    packed[str(key).lower()][row] = value
        return dict(packed)


def _unpacked(cell: Any) -> dict[str, Any]:
    """The tags in one cell, which is a dictionary, or the text of one, or in GDAL's notation."""
    if isinstance(cell, str) and not cell.startswith("{"):
        return {key: _ESCAPED.sub(r"\1", value) for key, value in _PACKED_BY_GDAL.findall(cell)}
    tags = _literal(cell) if isinstance(cell, str) else cell
    return tags if isinstance(tags, dict) else {}


def _literal(text: str) -> Any:
    """What a text stands for in JSON's notation or in Python's, or else None."""
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            continue
    return None


def _entries(cell: Any) -> tuple[str, ...]:
    if cell is None:
        return ()
    if isinstance(cell, list | tuple | set | np.ndarray):
        return tuple(entry for item in cell for entry in _entries(item))
    if isinstance(cell, bool | np.bool_):
        return ("yes",) if cell else ("no",)
    if isinstance(cell, float) and cell.is_integer():
        return (str(int(cell)),)
    return _entries_of_text(str(cell).strip())


@lru_cache(_CELLS_KEPT)
def _entries_of_text(text: str) -> tuple[str, ...]:
    if text.startswith("["):
        listed = _literal(text.replace("nan,", "None,").replace(", nan]", "]"))
        if isinstance(listed, list):
            return _entries(listed)
    if in_shapefile := _LIST_IN_SHAPEFILE.fullmatch(text):
        return _entries(in_shapefile[1].split(","))
    return () if text.lower() in _NO_VALUE else (text,)


@lru_cache(_CELLS_KEPT)
def _split(entries: tuple[str, ...]) -> tuple[str, ...]:
    parts = (part.strip().lower() for entry in entries for part in _BETWEEN_VALUES.split(entry))
    return tuple(part for part in parts if part)
