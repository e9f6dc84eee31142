"""The run file, as it is read."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pyogrio
from pyogrio.errors import DataLayerError, DataSourceError
from shapely.errors import GEOSException

from ..assumptions import Assumptions
from ..errors import InputError
from ..frozen import stored_assumptions, stored_settings
from ..scenarios.scenario import Scenario, parse_scenario
from ..settings import Settings
from ..text import some

FORMAT_VERSION = 1
_KEYS = """version start_time duration_s seed settings inputs input_rows input_hashes own_assumptions cost
synthetic notice scenario scenario_title summary credit texts fields"""
_EPISODE = "geom agent_id name trade start_s end_s start_time end_time activity mode state doing thought"
# What every run holds, and the plugin relies on.
_COLUMNS = {
    "agents": "geom agent_id name trade archetype personality routine source_rows weight",
    "stays": f"{_EPISODE} place_id place place_kind",
    "trips": f"{_EPISODE} trip_id means length_m",
    "positions": _EPISODE,
    "decisions": "agent_id time_s kind options choice mind thought",
    "places": "geom place_id kind",
    "streets": "geom line_id means",
    "days": "date kinds feast sunset_min",
    "left_out": "step row_id reason",
}
_KEPT_WHOLE = ("agents", "stays", "trips", "places", "streets", "days")


@dataclass(frozen=True)
class Run:
    """A run file. `info` is its `run` table, and `tables` names all that it holds."""

    path: Path
    info: dict[str, str]
    tables: tuple[str, ...]

    @property
    def duration_s(self) -> int:
        return int(self.info["duration_s"])

    @property
    def synthetic(self) -> bool:
        return self.info["synthetic"] == "true"

    @property
    def settings(self) -> Settings:
        return stored_settings(self.info)

    @property
    def scenario(self) -> Scenario:
        """As it was, whatever has become of its file."""
        return parse_scenario(self.info["scenario"], Path(self.settings.scenario))

    @property
    def assumptions(self) -> dict[str, str]:
        """The text of every assumptions file that it was made with, whatever today's files say."""
        return stored_assumptions(self.info)

    def own_assumptions(self) -> Assumptions:
        return Assumptions(texts=self.assumptions)

    def table(self, name: str) -> pd.DataFrame:
        """One table; a GeoDataFrame if it has geometry."""
        if name not in self.tables:
            raise InputError(f"{self.path.name} has no table '{name}'. It has {', '.join(self.tables)}.")
        try:
            return pyogrio.read_dataframe(self.path, layer=name)
        except (DataSourceError, DataLayerError, GEOSException, ValueError) as error:
            raise _damaged(self.path, f"its table {name} cannot be read") from error

    def rows(self, table: str, where: str, *values: object) -> list[dict[str, Any]]:
        """The rows that meet an SQL condition, with `values` in place of its question marks."""
        return self.query(f'SELECT * FROM "{table}" WHERE {where}', *values)  # nosec B608

    def query(self, sql: str, *values: object) -> list[dict[str, Any]]:
        try:
            with closing(_connect(self.path)) as db:
                db.row_factory = sqlite3.Row
                return [dict(row) for row in db.execute(sql, values)]
        except sqlite3.Error as error:
            raise _damaged(self.path, str(error)) from error


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def read_run(path: str | Path) -> Run:
    """Open a run file.

    >>> read_run("run.gpkg").table("trips").length_m.sum()
    """
    path = Path(path)
    try:
        with closing(_connect(path)) as db:
            info = dict(db.execute("SELECT key, value FROM run"))
            tables = tuple(name for (name,) in db.execute("SELECT table_name FROM gpkg_contents"))
            columns = {
                name: {row[1] for row in db.execute(f"PRAGMA table_info({name})")} for name in _COLUMNS
            }
            thinned = [name for name in _KEPT_WHOLE if columns[name] and _has_lost_rows(db, name)]
        version = int(info["format_version"])
    except (sqlite3.Error, KeyError, ValueError, TypeError) as error:
        cause = "is not a Venice Sim run, or is damaged" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}. Choose a GeoPackage made by Simulate or Run pipeline.") from error
    if version > FORMAT_VERSION:
        raise InputError(f"{path} was made by a newer Venice Sim ({info.get('version')}). Update the plugin.")
    lacking = [f"run.{key}" for key in _KEYS.split() if not isinstance(info.get(key), str)]
    for name, wanted in _COLUMNS.items():
        own = [f"{name}.{column}" for column in wanted.split() if column not in columns[name]]
        lacking += own if columns[name] else [name]
    if lacking:
        raise _damaged(path, f"it lacks {some(lacking, 3)}")
    if thinned:
        raise _damaged(path, f"rows were deleted from {some(thinned)}")
    run = Run(path.resolve(), info, tables)
    try:
        whole = run.duration_s == run.settings.duration_s and isinstance(run.assumptions, dict)
    except (ValueError, TypeError, AttributeError, InputError):
        whole = False
    if not whole:
        raise _damaged(path, "its settings cannot be read")
    return run


def _has_lost_rows(db: sqlite3.Connection, table: str) -> bool:
    """SQLite remembers the highest row number that it has given."""
    sql = f"SELECT 1 FROM sqlite_sequence WHERE name = ? AND seq > (SELECT count(*) FROM {table})"  # nosec B608
    return bool(db.execute(sql, (table,)).fetchall())


def _damaged(path: Path, fault: str) -> InputError:
    return InputError(f"{path} is damaged: {fault}. Restore it from a backup, or simulate the run again.")
