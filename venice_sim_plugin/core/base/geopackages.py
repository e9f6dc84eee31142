"""Looks into an existing GeoPackage, without changing it, to see what it holds and who put that there."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from .about import FROZEN
from .paths import read_only_database

STYLES_LAYER = "layer_styles"  # in which QGIS keeps the styles of a file's layers

_SQLITE_HEADER = b"SQLite format 3\0"
_HOUSEKEEPING_PREFIXES = ("gpkg_", "rtree_", "sqlite_")
_COLUMN_NAMES = "SELECT name FROM pragma_table_info(?)"


def is_database(path: Path) -> bool:
    """Whether the file is an SQLite database, as every GeoPackage is."""
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def table_names(path: Path) -> list[str]:
    """All its tables and views, in the order in which they were made."""
    rows = _query(path, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY rowid")
    return [name for (name,) in rows]


def layer_names(path: Path) -> list[str]:
    """All that a GeoPackage holds for its user: layers, tables, rasters and projects."""
    names = table_names(path)
    return [name for name in names if name != STYLES_LAYER and not name.startswith(_HOUSEKEEPING_PREFIXES)]


def run_info(path: Path) -> dict[str, str]:
    """The keys and values of its table `run`. Empty unless Venice Sim wrote that table."""
    if not {"key", "value"}.issubset(_column_names(path, "run")):
        return {}
    info = dict(_query(path, "SELECT key, value FROM run"))
    return info if "version" in info else {}


def describes_run(info: dict[str, str]) -> bool:
    """Whether this table `run` is that of a run, and not of an experiment's maps."""
    return "format_version" in info


def added_columns(path: Path, info: dict[str, str]) -> list[str]:
    """The columns of a run's own tables that it was not written with. A run of 0.1.0 does not say."""
    added = []
    with _opened(path) as database:  # once, since SQLite reads the definitions of all tables as it opens
        for table, written_columns in json.loads(info.get("tables", "{}")).items():
            columns = database.execute(_COLUMN_NAMES, [table])
            added += [f"{table}.{name}" for (name,) in columns if name not in written_columns]
    return added


def written_tables(path: Path) -> set[str]:
    """The tables that Venice Sim put in a run or in an experiment's maps. `run` comes last of them."""
    info = run_info(path)
    if not info:
        return set()
    tables = table_names(path)
    made_before_run_table = tables[: tables.index("run")]
    listed = _listed_tables(info)
    return {"run", STYLES_LAYER, *(name for name in made_before_run_table if name in listed)}


def _listed_tables(info: dict[str, str]) -> list[str]:
    """The tables that a file was written with. For a run that does not say, all that 0.1.0 could write."""
    if not describes_run(info):
        return list(info)  # an experiment's maps have a key for each layer
    if "tables" in info:
        return list(json.loads(info["tables"]))
    return (FROZEN / "tables.txt").read_text("utf-8").split()


def _column_names(path: Path, table: str) -> list[str]:
    return [name for (name,) in _query(path, _COLUMN_NAMES, table)]


def _query(path: Path, sql: str, *values: str) -> list[Any]:
    with _opened(path) as database:
        return database.execute(sql, values).fetchall()


def _opened(path: Path) -> closing[sqlite3.Connection]:
    has_log = Path(f"{path}-wal").exists()  # if it has none, reading must not start one
    return closing(read_only_database(path, immutable=not has_log))
