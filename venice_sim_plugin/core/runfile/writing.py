"""Writes a run file, with the styles that animate it."""

from __future__ import annotations

import json
import sqlite3
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pyogrio
from pyogrio.errors import DataLayerError, DataSourceError

from ..base.about import STYLES
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.files import replacing
from ..base.guard import Target
from ..base.output_kinds import RUN, Kind
from ..base.paths import for_gdal
from .appending import append_rows, plain_rows
from .reading import FORMAT_VERSION
from .social_rows import SOCIAL_TABLES

_SHAPES = {"trips": "LineString", "streets": "LineString", "links": "LineString"}
_SHAPES |= dict.fromkeys(("variants", "doors_moved"), "LineString") | {"islands": "MultiPolygon"}
_SHAPES |= {"land": "MultiPolygon", "audit": "MultiPolygon", "scenario_areas": "MultiPolygon"}
_INDEXES = {"positions": "start_time", "stays": "agent_id", "trips": "agent_id", "decisions": "agent_id"}
_INDEXES |= dict.fromkeys(("memories", "recalls", "plans", "known_places"), "agent_id") | {
    "conversations": "start_time"
}
# Writing holds Python's lock, for which QGIS's window may be waiting.
_ROWS_AT_ONCE = 5_000
_MOST_PENDING = 12  # about one batch's tables


class RunWriter:
    """Takes tables, whole or a part at a time."""

    is_kept = True

    def __init__(self, path: Path, feedback: Feedback) -> None:
        self.path = path
        self._feedback = feedback
        self._pending: deque[Future[None]] = deque()
        self.names: list[str] = []

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Write to a draft, which replaces the run file only if the block ends well."""
        with (
            writing_geopackage(self.path, RUN) as self._draft,
            ThreadPoolExecutor(1, "venice-sim-writer") as self._background,
        ):
            yield

    def add(self, name: str, table: pd.DataFrame) -> None:
        table = table.drop(columns=["fid", "geom"], errors="ignore")  # names that the GeoPackage itself uses
        if name in _INDEXES or name in ("obstacles", *SOCIAL_TABLES):
            self._append_long(name, table)
            return
        for start in range(0, len(table) or 1, _ROWS_AT_ONCE):
            self._feedback.check()
            self._append(name, table.iloc[start : start + _ROWS_AT_ONCE])

    def _append_long(self, name: str, table: pd.DataFrame) -> None:
        """In the background, while the engine goes on: SQLite lets go of Python's lock as it works."""
        if name not in self.names:
            self._append(name, table[:0], indexed=False)
        self._feedback.check()
        if len(table):
            self.wait(_MOST_PENDING)
            self._pending.append(self._background.submit(append_rows, self._draft, name, plain_rows(table)))

    def wait(self, most_pending: int = 0) -> None:
        while len(self._pending) > most_pending:
            self._pending.popleft().result()

    def _append(self, name: str, table: pd.DataFrame, indexed: bool = True) -> None:
        self.wait()
        spatial = isinstance(table, gpd.GeoDataFrame)
        pyogrio.write_dataframe(
            table,
            for_gdal(self._draft),
            layer=name,
            driver="GPKG",
            append=name in self.names,
            geometry_type=_SHAPES.get(name, "Point") if spatial else None,
            promote_to_multi=_SHAPES.get(name) == "MultiPolygon",
            # This version always stores times in the one form that `append_rows` uses.
            dataset_options={"VERSION": "1.2"},
            # The long tables are searched by time and agent; a spatial index would only slow their writing.
            layer_options={"SPATIAL_INDEX": indexed},
        )
        if name not in self.names:
            self.names.append(name)

    def _columns(self) -> dict[str, list[str]]:
        """Of each table as it was written, so that what a user adds later can be told from it."""
        self.wait()
        with closing(sqlite3.connect(self._draft)) as db:
            return {
                table: [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]
                for table in self.names
            }

    def finish(self, info: dict[str, str]) -> None:
        info = {"format_version": str(FORMAT_VERSION), **info, "tables": json.dumps(self._columns())}
        self.add("run", pd.DataFrame({"key": list(info), "value": list(info.values())}))
        self.add("layer_styles", pd.DataFrame(style_rows({name: name for name in self.names})))
        with closing(sqlite3.connect(self._draft)) as db, db:
            db.executescript("PRAGMA cache_size = -100000; PRAGMA threads = 2")
            for table, column in _INDEXES.items():
                if table in self.names:
                    db.execute(f"CREATE INDEX {table}_by_{column} ON {table} ({column})")


def style_rows(styles: dict[str, str]) -> Iterator[dict[str, object]]:
    """Rows of the table in which QGIS looks for each layer's default style, given by the layer's name."""
    for layer, style in styles.items():
        if (qml := STYLES / f"{style}.qml").exists():
            yield {
                **dict.fromkeys(("f_table_catalog", "f_table_schema"), ""),
                "f_table_name": layer,
                "f_geometry_column": "geom",
                "styleName": style,
                "styleQML": qml.read_text(encoding="utf-8"),
                "useAsDefault": True,
                **dict.fromkeys(("styleSLD", "description", "owner", "ui", "update_time"), ""),
            }


@contextmanager
def writing_geopackage(path: Path, kind: Kind) -> Iterator[Path]:
    """As `replacing`. A full disk is an error of GDAL's or SQLite's own."""
    with replacing(path, kind) as draft:
        try:
            yield draft
        except (DataSourceError, DataLayerError, sqlite3.Error) as error:
            raise OSError(str(error).rpartition("failed: ")[2][:200]) from error


def run_target(out: str | Path) -> Target:
    """Where a run is to go, for the guard."""
    path = Path(out)
    if path.suffix.lower() != ".gpkg":
        raise InputError(
            f"A run is kept as a GeoPackage, but the name given is {path.name}. End it with .gpkg."
        )
    return Target(path, RUN)
