"""The GeoPackage that is being written, before it takes the run file's name."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import geopandas as gpd
import pandas as pd
import pyogrio

from ..base.files import sync
from ..base.paths import for_gdal
from .appending import PlainRows, append_rows, connect_to_draft
from .schema import column_names
from .views import TIMES, View

# Any other table with a geometry has points.
_GEOMETRY_TYPES = {
    "streets": "LineString",
    "waterways": "LineString",
    "voyages": "LineString",
    "links": "LineString",
    "variants": "LineString",
    "doors_moved": "LineString",
    "islands": "MultiPolygon",
    "land": "MultiPolygon",
    "shore": "MultiPolygon",
    "audit": "MultiPolygon",
    "scenario_areas": "MultiPolygon",
}
# Both are larger than usual, since rows of trips are long, and leave much of a small page empty. But each
# table takes at least one, which counts in a small run.
_SMALL_PAGE_BYTES = 8192
_LARGE_PAGE_BYTES = 32_768
_LARGE_FROM_AGENT_DAYS = 10_000
# The file asks whatever reads it to keep so much of it in memory, since the views look texts up all over it.
_CACHED_BYTES = 64_000_000
_MOST_PENDING = 100  # writes in the background, which is some batches' tables
_LIST_LAYER = """
    INSERT INTO gpkg_contents (table_name, identifier, data_type, srs_id) VALUES (:name, :name, :kind, :epsg)
"""
_SYNC_OPTION = "OGR_SQLITE_SYNCHRONOUS"


def geometry_type_of(table: str) -> str:
    """The type of a table's shapes, if it has any."""
    return _GEOMETRY_TYPES.get(table, "Point")


class Draft:
    """A GeoPackage to which rows are added, by GDAL or in the background, but never by both at once."""

    def __init__(self, path: Path, background: Executor, agent_days: int) -> None:
        self._page_bytes = _SMALL_PAGE_BYTES if agent_days < _LARGE_FROM_AGENT_DAYS else _LARGE_PAGE_BYTES
        self._path = path
        self._background = background  # with one thread, so that rows stay in their order
        self._pending: deque[Future[None]] = deque()
        self.tables: list[str] = []  # in the order in which they were created

    def write(self, name: str, table: pd.DataFrame, *, spatial_index: bool) -> None:
        """Create a table through GDAL, or add rows to it."""
        self._wait()
        geometry_type = geometry_type_of(name)
        with _without_syncing():
            pyogrio.write_dataframe(
                table,
                for_gdal(self._path),
                layer=name,
                driver="GPKG",
                append=name in self.tables,
                geometry_type=geometry_type if isinstance(table, gpd.GeoDataFrame) else None,
                promote_to_multi=geometry_type == "MultiPolygon",
                # This version always stores times in the one form that `append_rows` uses.
                dataset_options={"VERSION": "1.2"},
                layer_options={"SPATIAL_INDEX": spatial_index},
            )
        if not self.tables:  # the file is new, and still small enough to be rewritten in no time
            with closing(connect_to_draft(self._path)) as db:
                db.executescript(f"PRAGMA page_size = {self._page_bytes}; VACUUM")
                db.execute(f"PRAGMA default_cache_size = {_CACHED_BYTES // self._page_bytes}")
        if name not in self.tables:
            self.tables.append(name)

    def create_view(self, view: View, epsg: int) -> None:
        """Create a view with the tables behind it, and list it as a layer.

        GDAL must have written a layer in this coordinate system, and with it the GeoPackage's own tables.
        """
        self._wait()
        with closing(connect_to_draft(self._path)) as db, db:
            db.execute("BEGIN")
            for definition in view.definitions():
                db.execute(definition)
            kind = "features" if view.geometry else "attributes"
            db.execute(_LIST_LAYER, {"name": view.name, "kind": kind, "epsg": epsg if view.geometry else 0})
            db.execute("INSERT INTO gpkg_ogr_contents VALUES (?, 0)", [view.name])
            if view.geometry:
                geometry_column = [view.name, view.geometry, epsg]
                db.execute(
                    "INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', ?, ?, 0, 0)", geometry_column
                )
        behind_it = [view.stored, *(lexicon.table for lexicon in view.lexicons), TIMES]
        self.tables += [name for name in (view.name, *behind_it) if name not in self.tables]

    def list_first(self, layers: Sequence[str]) -> None:
        """Put these layers at the head of the file's list. A reader that is given no name takes the first."""
        self._wait()
        with closing(connect_to_draft(self._path)) as db, db:
            for table in ("gpkg_contents", "gpkg_geometry_columns"):
                move = f"UPDATE {table} SET rowid = ? WHERE table_name = ?"  # nosec B608
                db.executemany(move, enumerate(layers, start=-len(layers)))

    def append_in_background(self, name: str, rows: PlainRows, layer: str = "") -> None:
        """Add rows while the engine goes on: SQLite lets go of Python's lock as it works.

        The table must exist. It is listed as a layer under its own name, or else under that of its view,
        which is `layer`. A failure is raised by whichever later call waits for it.
        """
        if rows.row_count:
            self._in_background(append_rows, self._path, name, rows, layer or name)

    def index_in_background(self, table: str, column: str) -> None:
        """Index one column of a table, if the draft has that table."""
        if table in self.tables:
            self._in_background(self._index, table, column)

    def sync_in_background(self) -> None:
        """Put what is written so far on the disk, which leaves less to wait for when the run has ended."""
        self._in_background(sync, self._path)

    def columns(self) -> dict[str, list[str]]:
        """The columns of each table so far."""
        self._wait()
        with closing(sqlite3.connect(self._path)) as db:
            return {table: column_names(db, table) for table in self.tables}

    def _index(self, table: str, column: str) -> None:
        with closing(connect_to_draft(self._path)) as db, db:
            # Sort with 100 MB of memory and two more threads.
            db.executescript("PRAGMA cache_size = -100000; PRAGMA threads = 2")
            db.execute(f"CREATE INDEX {table}_by_{column} ON {table} ({column})")

    def _in_background(self, step: Callable[..., None], *arguments: object) -> None:
        self._wait(most_pending=_MOST_PENDING)
        self._pending.append(self._background.submit(step, *arguments))

    def _wait(self, most_pending: int = 0) -> None:
        """Wait until no more than so many writes are left in the background."""
        while len(self._pending) > most_pending:
            self._pending.popleft().result()


@contextmanager
def _without_syncing() -> Iterator[None]:
    """Stop GDAL from waiting for the disk after each step, which is half of the time of a small table.

    `replacing` syncs the whole draft once, before it takes the run's name. The option is set for this thread
    alone, so that the files which QGIS writes meanwhile are as safe as ever.
    """
    gdal = _gdal_bindings()
    if gdal is None:
        yield
        return
    before = gdal.GetThreadLocalConfigOption(_SYNC_OPTION, None)
    gdal.SetThreadLocalConfigOption(_SYNC_OPTION, "OFF")
    try:
        yield
    finally:
        gdal.SetThreadLocalConfigOption(_SYNC_OPTION, before)


@cache
def _gdal_bindings() -> Any:
    """GDAL's own module, which unlike pyogrio can set an option for one thread; None if it is of no use."""
    # A pyogrio from pip brings a GDAL of its own, which that module would not reach.
    has_own_gdal = Path(pyogrio.__file__).with_name("gdal_data").exists()
    if not has_own_gdal:
        with suppress(ImportError):
            from osgeo import gdal

            return gdal
    return None
