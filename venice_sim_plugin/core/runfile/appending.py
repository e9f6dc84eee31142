"""Adds rows to a GeoPackage's long tables through SQLite itself, several times faster than GDAL does."""

import sqlite3
import struct
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.paths import sqlite_address

_MOST_VALUES = 12_000  # in one statement


class Rows(NamedTuple):
    """Plain values, which any thread may hold."""

    columns: list[str]
    values: np.ndarray
    bounds: dict[str, float]


def plain_rows(table: pd.DataFrame) -> Rows:
    columns, bounds = {name: _values(table[name]) for name in table.columns if name != "geometry"}, {}
    if isinstance(table, gpd.GeoDataFrame) and len(table):
        columns["geom"] = _blobs(table.geometry.to_numpy(), table.crs.to_epsg())
        bounds = dict(zip(("min_x", "min_y", "max_x", "max_y"), table.total_bounds.tolist(), strict=True))
    return Rows(list(columns), np.column_stack(list(columns.values())), bounds)


def _blobs(shapes: np.ndarray, epsg: int) -> np.ndarray:
    """Points, which are most rows, are laid out side by side and cut apart."""
    header = struct.pack("<2sBBi", b"GP", 0, 1, epsg)  # version 0, little-endian, no envelope
    if shapely.get_type_id(shapes).any():
        return np.array([header + each for each in shapely.to_wkb(shapes, byte_order=1)], object)
    blobs = np.empty(len(shapes), [("head", "V13"), ("xy", "<f8", 2)])
    blobs["head"], blobs["xy"] = header + struct.pack("<BI", 1, 1), shapely.get_coordinates(shapes)
    return blobs.view("V29").astype(object)


def _values(column: pd.Series) -> np.ndarray:
    if column.dtype.kind != "M":
        return column.to_numpy(object)
    # 1740-06-01T06:00:00.000 is the one form that the Temporal Controller filters exactly at a frame's edge.
    index, times = pd.factorize(column.to_numpy())
    return np.datetime_as_string(times, "ms").astype(object)[index]


def append_rows(draft: Path, name: str, rows: Rows) -> None:
    """The table must exist, with these columns and no spatial index. A failure leaves the draft broken."""
    with closing(sqlite3.connect(f"{sqlite_address(draft)}?mode=rw", uri=True)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        # GDAL counts the features by a trigger, which would take as long as the inserts.
        triggers = db.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?", [name]
        )
        for trigger in (kept := dict(triggers)):
            db.execute(f'DROP TRIGGER "{trigger}"')
        names, marks = (
            ", ".join(f'"{each}"' for each in rows.columns),
            f"({','.join('?' * len(rows.columns))})",
        )
        for start in range(0, len(rows.values), step := _MOST_VALUES // len(rows.columns)):
            part = rows.values[start : start + step]
            sql = f'INSERT INTO "{name}" ({names}) VALUES {",".join([marks] * len(part))}'  # nosec B608
            db.execute(sql, part.ravel().tolist())
        for sql in kept.values():
            db.execute(sql)
        counted = "UPDATE gpkg_ogr_contents SET feature_count = feature_count + ? WHERE table_name = ?"
        db.execute(counted, [len(rows.values), name])
        for edge, value in rows.bounds.items():
            widened = f"{edge} = {edge[:3]}(coalesce({edge}, ?), ?)"
            db.execute(f"UPDATE gpkg_contents SET {widened} WHERE table_name = ?", [value, value, name])  # nosec B608
