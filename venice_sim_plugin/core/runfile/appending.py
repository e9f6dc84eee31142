"""Adds rows to a GeoPackage's long tables through SQLite itself, several times faster than GDAL does.

A GeoPackage is an SQLite database. It keeps each shape as a blob: a short header, and then the shape as
well-known binary (WKB). It also keeps each table's number of rows and extent, which are updated here.
"""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.paths import sqlite_address

_MOST_VALUES = 12_000  # in one statement
_LITTLE_ENDIAN = 1
_WKB_POINT = 1
_BLOB_VERSION = 0
_BLOB_FLAGS = 1  # little-endian, with no envelope

_WIDEN_EXTENT = """
    UPDATE gpkg_contents SET
        min_x = min(coalesce(min_x, :west), :west),
        min_y = min(coalesce(min_y, :south), :south),
        max_x = max(coalesce(max_x, :east), :east),
        max_y = max(coalesce(max_y, :north), :north)
    WHERE table_name = :table
"""
_COUNT_ROWS = "UPDATE gpkg_ogr_contents SET feature_count = feature_count + ? WHERE table_name = ?"


class PlainRows(NamedTuple):
    """A table's rows as plain values, which any thread may hold."""

    columns: list[str]
    values: np.ndarray  # of Python objects, with a column for each of `columns`
    extent: dict[str, float]  # west, south, east and north; empty if there are no shapes


def plain_rows(table: pd.DataFrame) -> PlainRows:
    """The table's values as a GeoPackage stores them."""
    columns = {name: _stored_values(table[name]) for name in table.columns if name != "geometry"}
    extent = {}
    if isinstance(table, gpd.GeoDataFrame) and len(table):
        columns["geom"] = _blobs(table.geometry.to_numpy(), table.crs.to_epsg())
        extent = dict(zip(("west", "south", "east", "north"), table.total_bounds.tolist(), strict=True))
    return PlainRows(columns=list(columns), values=np.column_stack(list(columns.values())), extent=extent)


def append_rows(draft: Path, table: str, rows: PlainRows) -> None:
    """Add rows to a table that has these columns and no spatial index. A failure leaves the draft broken."""
    with closing(sqlite3.connect(f"{sqlite_address(draft)}?mode=rw", uri=True)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        # GDAL counts the features by a trigger, which would take as long as the inserts.
        with _triggers_lifted(db, table):
            _insert(db, table, rows)
        db.execute(_COUNT_ROWS, [len(rows.values), table])
        if rows.extent:
            db.execute(_WIDEN_EXTENT, {"table": table, **rows.extent})


def _stored_values(column: pd.Series) -> np.ndarray:
    """A column as Python objects, with dates and times as text."""
    if not pd.api.types.is_datetime64_any_dtype(column):
        return column.to_numpy(object)
    # 1740-06-01T06:00:00.000 is the one form that the Temporal Controller filters exactly at a frame's edge.
    # Many rows share a time, so each time is written out only once.
    time_of_row, times = pd.factorize(column.to_numpy())
    return np.datetime_as_string(times, "ms").astype(object)[time_of_row]


def _blobs(shapes: np.ndarray, epsg: int) -> np.ndarray:
    """Each shape as the bytes that a GeoPackage stores."""
    header = struct.pack("<2sBBi", b"GP", _BLOB_VERSION, _BLOB_FLAGS, epsg)
    if (shapely.get_type_id(shapes) == shapely.GeometryType.POINT).all():
        return _point_blobs(shapes, header)
    return np.array([header + wkb for wkb in shapely.to_wkb(shapes, byte_order=_LITTLE_ENDIAN)], object)


def _point_blobs(points: np.ndarray, header: bytes) -> np.ndarray:
    """A quicker way for points, which are most rows.

    Their blobs differ only in the two coordinates at the end. So they are laid out side by side in one
    array, which is then cut apart. NumPy's type "V13" is 13 raw bytes, and "<f8" a little-endian float.
    """
    start = header + struct.pack("<BI", _LITTLE_ENDIAN, _WKB_POINT)
    blobs = np.empty(len(points), dtype=[("start", f"V{len(start)}"), ("xy", "<f8", 2)])
    blobs["start"] = start
    blobs["xy"] = shapely.get_coordinates(points)
    return blobs.view(f"V{blobs.itemsize}").astype(object)


@contextmanager
def _triggers_lifted(db: sqlite3.Connection, table: str) -> Iterator[None]:
    """Drop the table's triggers, and create them again once the block has ended well."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?"
    definitions = dict(db.execute(query, [table]))
    for trigger in definitions:
        db.execute(f'DROP TRIGGER "{trigger}"')
    yield
    for definition in definitions.values():
        db.execute(definition)


def _insert(db: sqlite3.Connection, table: str, rows: PlainRows) -> None:
    """Insert many rows with each statement."""
    column_list = ", ".join(f'"{column}"' for column in rows.columns)
    placeholders_of_row = "(" + ",".join("?" for _ in rows.columns) + ")"
    rows_at_once = _MOST_VALUES // len(rows.columns)
    for start in range(0, len(rows.values), rows_at_once):
        batch = rows.values[start : start + rows_at_once]
        placeholders = ",".join([placeholders_of_row] * len(batch))
        sql = f'INSERT INTO "{table}" ({column_list}) VALUES {placeholders}'  # nosec B608
        db.execute(sql, batch.ravel().tolist())
