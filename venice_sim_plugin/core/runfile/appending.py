"""Adds rows to a GeoPackage's tables through SQLite itself, several times faster than GDAL does.

A GeoPackage is an SQLite database. It keeps each shape as a blob: a short header, and then the shape as
well-known binary (WKB). It also keeps each layer's number of rows and extent, and may keep a spatial index.
All three are updated here.
"""

import sqlite3
import struct
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.paths import sqlite_address
from .events import LINE, POINT, Columns
from .inserting import insert, quoted

_LITTLE_ENDIAN = 1
_WKB_POINT = 1
_WKB_LINE = 2
_BLOB_VERSION = 0
_BLOB_FLAGS = 1  # little-endian, with no envelope

_WIDEN_EXTENT = """
    UPDATE gpkg_contents SET
        min_x = min(coalesce(min_x, :west), :west),
        min_y = min(coalesce(min_y, :south), :south),
        max_x = max(coalesce(max_x, :east), :east),
        max_y = max(coalesce(max_y, :north), :north)
    WHERE table_name = :layer
"""
_COUNT_ROWS = "UPDATE gpkg_ogr_contents SET feature_count = feature_count + ? WHERE table_name = ?"


class PlainRows(NamedTuple):
    """A table's rows as values that SQLite takes, and that any thread may hold."""

    columns: Columns
    extent: dict[str, float]  # west, south, east and north; empty if there are no shapes
    boxes: np.ndarray | None = None  # for a spatial index, the extent of each shape

    @property
    def row_count(self) -> int:
        """How many rows there are."""
        return len(next(iter(self.columns.values())))


def plain_columns(table: Columns, epsg: int) -> PlainRows:
    """The rows of a table of arrays, whose shapes are in the column POINT or LINE if it has any."""
    columns = {name: _stored_values(values) for name, values in table.items() if name not in (POINT, LINE)}
    if len(table.get(POINT, ())):
        columns["geom"] = _point_blobs(table[POINT], epsg)
        return PlainRows(columns, extent_of(table[POINT]))
    if len(table.get(LINE, ())):
        paths = table[LINE].tolist()
        points = np.concatenate(paths)
        columns["geom"] = _line_blobs(points, list(map(len, paths)), epsg)
        return PlainRows(columns, extent_of(points))
    return PlainRows(columns, extent={})


def plain_frame(table: pd.DataFrame, epsg: int, *, spatial_index: bool) -> PlainRows:
    """The rows of a table that `is_plain`."""
    columns = {name: _stored_values(_values_of(table[name])) for name in table.columns if name != "geometry"}
    if not isinstance(table, gpd.GeoDataFrame):
        return PlainRows(columns, extent={})
    shapes = table.geometry.to_numpy()
    header = _blob_header(epsg)
    columns["geom"] = np.array(
        [header + wkb for wkb in shapely.to_wkb(shapes, byte_order=_LITTLE_ENDIAN)], object
    )
    boxes = shapely.bounds(shapes)
    corners = np.concatenate([boxes[:, 0] + 1j * boxes[:, 1], boxes[:, 2] + 1j * boxes[:, 3]])
    return PlainRows(columns, extent_of(corners), boxes if spatial_index else None)


def is_plain(table: pd.DataFrame, geometry_type: str) -> bool:
    """Whether a table has only texts, numbers, and flat shapes of its layer's type."""
    if isinstance(table, gpd.GeoDataFrame):
        shapes = table.geometry
        if not ((shapes.geom_type == geometry_type) & ~shapes.is_empty & ~shapes.has_z).all():
            return False
    return all(_is_plain(table[name]) for name in table.columns if name != "geometry")


def connect_to_draft(draft: Path) -> sqlite3.Connection:
    """Open a draft for quick writing: with no journal, no waiting for the disk, and a cache of 50 MB."""
    db = sqlite3.connect(f"{sqlite_address(draft)}?mode=rw", uri=True)
    db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -50000")
    return db


def append_rows(draft: Path, table: str, rows: PlainRows, layer: str) -> None:
    """Add rows to a table that has these columns, and is listed as `layer`. A failure breaks the draft."""
    with closing(connect_to_draft(draft)) as db, db:
        (last_fid,) = db.execute(f'SELECT coalesce(max(rowid), 0) FROM "{table}"').fetchone()  # nosec B608
        # GDAL counts the features and indexes them by triggers, which would take longer than the inserts.
        with _triggers_lifted(db, table):
            insert(db, table, rows.columns)
        if rows.boxes is not None:
            west, south, east, north = rows.boxes.T
            fids = last_fid + 1 + np.arange(rows.row_count)
            boxes = {"id": fids, "minx": west, "maxx": east, "miny": south, "maxy": north}
            insert(db, f"rtree_{table}_geom", boxes)
        db.execute(_COUNT_ROWS, [rows.row_count, layer])
        if rows.extent:
            db.execute(_WIDEN_EXTENT, {"layer": layer, **rows.extent})


def _is_plain(column: pd.Series) -> bool:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "bif":
        return True
    return pd.api.types.infer_dtype(column, skipna=True) in ("string", "empty")


def _values_of(column: pd.Series) -> np.ndarray:
    if isinstance(column.dtype, np.dtype) and column.dtype != object:
        return column.to_numpy()
    return column.to_numpy(object, na_value=None)


def _stored_values(values: np.ndarray) -> np.ndarray:
    """A column with any dates and times as text, and yes and no as 1 and 0."""
    if values.dtype.kind == "M":
        # 1740-06-01T06:00:00.000 is the one form that QGIS filters exactly at a frame's edge.
        return np.datetime_as_string(values, "ms").astype(object)
    return values.astype(int) if values.dtype.kind == "b" else values


def extent_of(points: np.ndarray) -> dict[str, float]:
    """The box around some points; empty if there are none."""
    if len(points) == 0:
        return {}
    x, y = points.real, points.imag
    return {"west": float(x.min()), "south": float(y.min()), "east": float(x.max()), "north": float(y.max())}


def _blob_header(epsg: int) -> bytes:
    return struct.pack("<2sBBi", b"GP", _BLOB_VERSION, _BLOB_FLAGS, epsg)


def _point_blobs(points: np.ndarray, epsg: int) -> np.ndarray:
    """The blobs of points, which differ only in the two coordinates at the end.

    NumPy's type "V13" is 13 raw bytes, and "<c16" is two little-endian floats.
    """
    start = _blob_header(epsg) + struct.pack("<BI", _LITTLE_ENDIAN, _WKB_POINT)
    blobs = np.empty(len(points), dtype=[("start", f"V{len(start)}"), ("xy", "<c16")])
    blobs["start"] = start
    blobs["xy"] = points
    return blobs.view(f"V{blobs.itemsize}")


def _line_blobs(points: np.ndarray, point_counts: Sequence[int], epsg: int) -> np.ndarray:
    """The blobs of lines, whose points come one line after another."""
    # SQLite is quicker to take a bytearray than bytes.
    start = bytearray(_blob_header(epsg) + struct.pack("<BI", _LITTLE_ENDIAN, _WKB_LINE))
    coordinates = points.astype("<c16", copy=False).data
    blobs = (
        start + count.to_bytes(4, "little") + coordinates[end - count : end]
        for count, end in zip(point_counts, accumulate(point_counts), strict=True)
    )
    return np.fromiter(blobs, object)


@contextmanager
def _triggers_lifted(db: sqlite3.Connection, table: str) -> Iterator[None]:
    """Drop the table's triggers, and create them again once the block has ended well."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?"
    definitions = dict(db.execute(query, [table]))
    for trigger in definitions:
        db.execute(f"DROP TRIGGER {quoted(trigger)}")
    yield
    for definition in definitions.values():
        db.execute(definition)
