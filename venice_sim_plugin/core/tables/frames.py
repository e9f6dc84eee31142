"""Reads and checks the columns of any table, and tells where the table came from."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import some
from ..config.columns import plain_name

_LIST_TYPES = (list, tuple, np.ndarray)
_SPELLINGS_OF_TRUE = ("true", "1", "1.0")  # each file format has its own


def text(frame: pd.DataFrame, column: str | None, default: str = "") -> pd.Series:
    """A column as trimmed text, with `default` for empty cells and for a column that is not there."""
    return pd.Series(texts(frame, column, default), index=frame.index, dtype=object)


def texts(frame: pd.DataFrame, column: str | None, default: str = "") -> list[str]:
    """The same as `text`, as a list."""
    if column not in frame:
        return [default] * len(frame)
    values = frame[column]
    if isinstance(values.dtype, pd.StringDtype) or values.dtype.kind in "biuf":
        # Such cells repeat, and any two that are equal read alike, so each is turned into text once.
        numbers, different = values.array.factorize()  # an empty cell's number is -1
        readings = _as_texts(np.asarray(different, object).tolist(), default)
        return list(np.array([*readings, default], object)[numbers].tolist())
    return _as_texts(values.to_numpy(object).tolist(), default)


def _as_texts(cells: list[Any], default: str) -> list[str]:
    # Most cells are text already, and a call for each of them would be slow.
    return [(cell.strip() if isinstance(cell, str) else _cell_as_text(cell)) or default for cell in cells]


def _cell_as_text(value: Any) -> str:
    """Any value as a person would type it: 7.0 is "7", a list is "a,b", and a missing value is empty."""
    if value is None:
        return ""
    if type(value) in (int, bool):
        return str(value)
    if isinstance(value, _LIST_TYPES):
        return ",".join(map(_cell_as_text, value))
    is_missing = math.isnan(value) if type(value) is float else pd.isna(value)  # pandas is the slower
    if is_missing:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()


def filled_with_blanks(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with "" in each cell that has no value, even in a column of numbers."""
    columns_with_gaps = frame.columns[frame.isna().any()]
    return frame.astype(dict.fromkeys(columns_with_gaps, object)).fillna("")


def attribute_names(frame: pd.DataFrame) -> list[str]:
    """The names of a table's columns, without that of its shapes."""
    return [str(column) for column in frame.columns if column != "geometry"]


def first_that_holds(reasons: Mapping[str, Any], default: str = "") -> np.ndarray:
    """For each row, the first of the reasons that is true of it, or else the `default`.

    Each reason comes with a column that says for which rows it holds.
    """
    return np.select(list(reasons.values()), list(reasons), default=default)


def plain_columns(frame: pd.DataFrame, table_name: str) -> pd.DataFrame:
    """The table with its columns named as the steps write them: in lower case, and with underscores."""
    frame = frame.rename(columns=plain_name)
    repeated = frame.columns[frame.columns.duplicated()]
    if len(repeated):
        raise InputError(f"In the {table_name}, two columns are named {repeated[0]}. Rename or remove one.")
    return frame


def require(frame: pd.DataFrame, columns: Sequence[str], table_name: str, remedy: str) -> None:
    """Refuse a table that lacks any of the columns. The `remedy` is the message's last sentence."""
    missing = [column for column in columns if column not in frame]
    if missing:
        raise InputError(f"The {table_name} has no column named {', '.join(missing)}. {remedy}")


def require_unique(ids: pd.Series, id_name: str) -> None:
    """Refuse ids of which any is empty or occurs twice. `id_name` is what the message calls one."""
    is_faulty = ids.duplicated() | (ids == "")
    faulty = list(ids[is_faulty].replace("", "(empty)").unique())
    if faulty:
        raise InputError(
            f"Each {id_name} must be filled in and differ from the others. Correct {some(faulty)}."
        )


def stack(frames: Sequence[gpd.GeoDataFrame]) -> gpd.GeoDataFrame:
    """Put tables of the same columns one under the other, in the first one's coordinate system."""
    filled = [frame.to_crs(frames[0].crs) for frame in frames if len(frame)]
    if not filled:
        return frames[0]
    return pd.concat(filled, ignore_index=True)


def is_synthetic(*frames: pd.DataFrame) -> bool:
    """Whether any of the tables descends from the sample city, whose rows are marked in a column."""
    for frame in frames:
        if "synthetic" not in frame:
            continue
        marks = frame["synthetic"].unique()
        if any(str(mark).lower() in _SPELLINGS_OF_TRUE for mark in marks):
            return True
    return False


def origin(frame: pd.DataFrame) -> str:
    """The name of the file or layer that a table descends from.

    Steps pass it on in the column `origin`. A table that has just been read has it among its `attrs`.
    """
    for name in texts(frame, "origin"):
        if name:
            return str(name)
    return str(frame.attrs.get("name", ""))


def fingerprint(frame: pd.DataFrame) -> str:
    """A SHA-256 of a table's column names, values and shapes, by which a run knows its inputs again."""
    digest = hashlib.sha256()
    for name in frame.columns:
        if isinstance(frame[name], gpd.GeoSeries):
            shapes_as_bytes = shapely.to_wkb(frame[name].to_numpy())
            digest.update(b"".join(shape or b"" for shape in shapes_as_bytes))
        else:
            name_and_cells = [str(name), *texts(frame, name)]
            digest.update("\0".join(name_and_cells).encode())
    return digest.hexdigest()
