"""Writes a run file, with the styles that animate it."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import pandas as pd
from pyogrio.errors import DataLayerError, DataSourceError
from pyproj import CRS

from ..base.feedback import Feedback
from ..base.files import replacing
from ..base.guard import Target, geopackage_target
from ..base.output_kinds import RUN, Kind
from ..base.text import DAY_S
from ..config.built_in import VENICE
from .appending import extent_of, is_plain, plain_columns, plain_frame
from .draft import Draft, geometry_type_of
from .events import POINT, Events
from .numbering import Numbering
from .reading import FORMAT_VERSION
from .styles import style_rows
from .views import PEOPLE, POSITIONS, STAYS, VIEWS

# The column by which each of these tables is searched. The positions have none: a frame of an animation
# asks for all that began before one moment and end after another, and an index finds those no sooner.
_INDEXES = {
    **{view.stored: PEOPLE.key for view in VIEWS.values() if view is not POSITIONS},
    "skipped_checks": "agent_id",
    "recalls": "agent_id",
    "known_places": "agent_id",
    "things": "place_id",
    "conversations": "start_time",
}
# The layers that users join to others by location, which have a spatial index.
_SEARCHED_BY_PLACE = ("agents", "shops", "places", "streets")
_BORROWED_STYLES = {"shore": "land"}  # any other table has the style of its own name
_FEWEST_TO_APPEND = 1000  # rows; with fewer, it is as quick to let GDAL write them
# GDAL's writing holds Python's lock, for which QGIS's window may be waiting.
_ROWS_AT_ONCE = 5_000
_LONGEST_CAUSE = 200  # letters of an error of GDAL's that are shown


class RunWriter:
    """The `RunSink` that writes a run file. It takes tables only within `opened`."""

    is_kept = True

    def __init__(self, path: Path, feedback: Feedback) -> None:
        self.path = path
        self._feedback = feedback
        self._draft: Draft | None = None  # only within `opened`
        self._numbering = Numbering(duration_s=0)
        self._epsg = 0  # of all the layers

    @contextmanager
    def opened(self, crs: CRS, duration_s: int, agent_count: int) -> Iterator[None]:
        """Write to a draft, which replaces the run file only if the block ends well."""
        self._epsg = crs.to_epsg() or 0
        self._numbering = Numbering(duration_s)
        with (
            writing_geopackage(self.path, RUN) as draft_path,
            ThreadPoolExecutor(max_workers=1, thread_name_prefix="venice-sim-writer") as background,
        ):
            self._draft = Draft(draft_path, background, agent_days=agent_count * duration_s // DAY_S)
            try:
                yield
            finally:
                self._draft = None
                background.shutdown(cancel_futures=True)  # any are left only if the run has failed

    def add_batch(self, events: Events, tables: Mapping[str, pd.DataFrame]) -> None:
        """Add more rows to the tables that grow as the run goes on."""
        draft = self._open_draft()
        if not draft.tables:
            self._create_long_tables(tables)

        stored = self._numbering.stored_events(events)
        for name, table in tables.items():
            if name in VIEWS:
                columns = {column: table[column].to_numpy() for column in table.columns}
                stored[VIEWS[name]] = self._numbering.stored(VIEWS[name], columns)
            elif len(table):
                draft.append_in_background(name, plain_frame(table, self._epsg, spatial_index=False))
        for view, columns in stored.items():
            self._feedback.check()
            rows = plain_columns(columns, self._epsg)
            if view is STAYS:  # whose points are stored with the positions
                rows = rows._replace(extent=extent_of(events.stays[POINT]))
            draft.append_in_background(view.stored, rows, layer=view.name)
        for name, columns in self._numbering.full_lexicons():
            draft.append_in_background(name, plain_columns(columns, self._epsg))
        draft.sync_in_background()

    def add_fixed(self, tables: Mapping[str, pd.DataFrame]) -> None:
        """Add tables that come whole. GDAL creates each, and fills any odd one."""
        draft = self._open_draft()
        plain_tables = {}
        for name, given in tables.items():
            # The GeoPackage itself uses these two names.
            table = given.drop(columns=["fid", "geom"], errors="ignore")
            if len(table) >= _FEWEST_TO_APPEND and is_plain(table, geometry_type_of(name)):
                draft.write(name, table[:0], spatial_index=name in _SEARCHED_BY_PLACE)
                plain_tables[name] = table
            else:
                self._write_through_gdal(name, table)
        for name, table in plain_tables.items():
            for start in range(0, len(table), _ROWS_AT_ONCE):
                self._feedback.check()
                part = table.iloc[start : start + _ROWS_AT_ONCE]
                rows = plain_frame(part, self._epsg, spatial_index=name in _SEARCHED_BY_PLACE)
                draft.append_in_background(name, rows)

    def end_batches(self, first_day: date) -> None:
        """Add the lexicons and the indexes."""
        draft = self._open_draft()
        # The long tables' indexes go first, since unlike inserting texts, they need none of Python's time.
        for name, column in _INDEXES.items():
            draft.index_in_background(name, column)
        for name, columns in self._numbering.lexicons(first_day):
            draft.append_in_background(name, plain_columns(columns, self._epsg))
        draft.index_in_background(PEOPLE.table, "agent_id")

    def finish(self, info: dict[str, str]) -> None:
        """Add the table `run` and the layers' styles."""
        draft = self._open_draft()
        entries = {"format_version": str(FORMAT_VERSION), **info}
        # The columns as they were written, so that what a user adds later can be told from them.
        entries["tables"] = json.dumps(draft.columns())
        self._write_through_gdal("run", pd.DataFrame({"key": list(entries), "value": list(entries.values())}))
        style_by_layer = {name: _BORROWED_STYLES.get(name, name) for name in draft.tables}
        styles = style_rows(style_by_layer, is_venetian=info.get("starts_from") == VENICE)
        self._write_through_gdal("layer_styles", pd.DataFrame(styles))

    def _create_long_tables(self, tables: Mapping[str, pd.DataFrame]) -> None:
        draft = self._open_draft()
        for name, table in tables.items():
            if name not in VIEWS:
                draft.write(name, table[:0], spatial_index=False)
        for name in (*Events._fields, *tables):
            if name in VIEWS:
                draft.create_view(VIEWS[name], self._epsg)
        draft.list_first(Events._fields)

    def _write_through_gdal(self, name: str, table: pd.DataFrame) -> None:
        for start in range(0, max(len(table), 1), _ROWS_AT_ONCE):  # an empty table is written too
            self._feedback.check()
            part = table.iloc[start : start + _ROWS_AT_ONCE]
            self._open_draft().write(name, part, spatial_index=name in _SEARCHED_BY_PLACE)

    def _open_draft(self) -> Draft:
        if self._draft is None:
            raise RuntimeError("Tables can be added only within `with writer.opened():`.")
        return self._draft


@contextmanager
def writing_geopackage(path: Path, kind: Kind) -> Iterator[Path]:
    """Give a draft's path, as `replacing` does, and report a failure to write it as for any other file.

    A full disk is an error of GDAL's or SQLite's own, which `replacing` would not know for one.
    """
    with replacing(path, kind) as draft:
        try:
            yield draft
        except (DataSourceError, DataLayerError, sqlite3.Error) as error:
            cause = str(error).split("failed: ")[-1]  # GDAL first quotes the whole SQL statement
            raise OSError(cause[:_LONGEST_CAUSE]) from error


def run_target(out: str | Path) -> Target:
    """The run file that is to be written, as the guard checks it. Its name must end in .gpkg."""
    return geopackage_target(out, RUN, "A run")
