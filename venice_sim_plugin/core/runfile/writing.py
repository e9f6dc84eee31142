"""Writes a run file, with the styles that animate it."""

import json
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from pyogrio.errors import DataLayerError, DataSourceError

from ..base.about import STYLES
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.files import replacing
from ..base.guard import Target
from ..base.output_kinds import RUN, Kind
from .draft import Draft
from .reading import FORMAT_VERSION
from .social_rows import SOCIAL_TABLES

# The column by which each of these tables is searched.
_INDEXES = {
    "positions": "start_time",
    "stays": "agent_id",
    "trips": "agent_id",
    "decisions": "agent_id",
    "skipped_checks": "agent_id",
    "memories": "agent_id",
    "recalls": "agent_id",
    "plans": "agent_id",
    "known_places": "agent_id",
    "conversations": "start_time",
}
# The tables that grow as the run goes on.
_LONG_TABLES = {"positions", "stays", "trips", "decisions", "skipped_checks", "obstacles", *SOCIAL_TABLES}
# GDAL's writing holds Python's lock, for which QGIS's window may be waiting.
_ROWS_AT_ONCE = 5_000
_LONGEST_CAUSE = 200  # letters of an error of GDAL's that are shown


class RunWriter:
    """The `RunSink` that writes a run file. It takes tables whole or a part at a time, within `opened`."""

    is_kept = True

    def __init__(self, path: Path, feedback: Feedback) -> None:
        self.path = path
        self._feedback = feedback
        self._draft: Draft | None = None  # only within `opened`

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Write to a draft, which replaces the run file only if the block ends well."""
        with (
            writing_geopackage(self.path, RUN) as draft_path,
            ThreadPoolExecutor(max_workers=1, thread_name_prefix="venice-sim-writer") as background,
        ):
            self._draft = Draft(draft_path, background)
            try:
                yield
            finally:
                self._draft = None

    def add(self, name: str, table: pd.DataFrame) -> None:
        """Add a table, or more rows of one."""
        table = table.drop(columns=["fid", "geom"], errors="ignore")  # names that the GeoPackage itself uses
        if name in _LONG_TABLES:
            self._add_to_long_table(name, table)
            return
        for start in range(0, max(len(table), 1), _ROWS_AT_ONCE):  # an empty table is written too
            self._feedback.check()
            self._open_draft().write(name, table.iloc[start : start + _ROWS_AT_ONCE])

    def finish(self, info: dict[str, str]) -> None:
        """Add the table `run`, the layers' styles and the indexes."""
        draft = self._open_draft()
        entries = {"format_version": str(FORMAT_VERSION), **info}
        # The columns as they were written, so that what a user adds later can be told from them.
        entries["tables"] = json.dumps(draft.columns())
        self.add("run", pd.DataFrame({"key": list(entries), "value": list(entries.values())}))
        self.add("layer_styles", pd.DataFrame(style_rows({name: name for name in draft.tables})))
        draft.create_indexes(_INDEXES)

    def _add_to_long_table(self, name: str, table: pd.DataFrame) -> None:
        """GDAL only creates such a table. Its rows go in by a quicker way."""
        draft = self._open_draft()
        if name not in draft.tables:
            # The long tables are searched by time and agent; a spatial index would only slow their writing.
            draft.write(name, table[:0], spatial_index=False)
        self._feedback.check()
        if len(table):
            draft.append_in_background(name, table)

    def _open_draft(self) -> Draft:
        if self._draft is None:
            raise RuntimeError("Tables can be added only within `with writer.opened():`.")
        return self._draft


def style_rows(style_by_layer: dict[str, str]) -> Iterator[dict[str, object]]:
    """Rows of the table `layer_styles`, in which QGIS looks for each layer's default style.

    A style is named as its file in the folder `styles` is. A layer whose style has no file gets no row.
    """
    for layer, style in style_by_layer.items():
        style_file = STYLES / f"{style}.qml"
        if style_file.exists():
            yield {
                "f_table_catalog": "",
                "f_table_schema": "",
                "f_table_name": layer,
                "f_geometry_column": "geom",
                "styleName": style,
                "styleQML": style_file.read_text(encoding="utf-8"),
                "useAsDefault": True,
                "styleSLD": "",
                "description": "",
                "owner": "",
                "ui": "",
                "update_time": "",
            }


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
    path = Path(out)
    if path.suffix.lower() != ".gpkg":
        raise InputError(
            f"A run is kept as a GeoPackage, but the name given is {path.name}. End it with .gpkg."
        )
    return Target(path, RUN)
