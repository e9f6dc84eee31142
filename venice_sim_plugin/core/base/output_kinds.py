"""The kinds of file that Venice Sim writes, and how an earlier file of each kind is recognised."""

from __future__ import annotations

import json
import re
import zipfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .about import FROZEN
from .paths import for_gdal, read_only_database
from .text import some

SIGNATURE = "Made by Venice Sim"  # in the metadata of pictures, which nothing else tells from a user's own
_SEARCHED_BYTES = 8192  # at each end of a file
_SHAPEFILE_LETTERS = 10  # of a column's name
_STYLES = "layer_styles"
_HOUSEKEEPING = ("gpkg_", "rtree_", "sqlite_")


@dataclass(frozen=True)
class Kind:
    """A kind of output. This one recognises no file, and so replaces none."""

    name: str  # as in "x.gpkg is not a run"

    def loss(self, path: Path) -> str:
        """What replacing this file would lose, to follow its name in a sentence. Empty if it is of this kind.

        A file that cannot be read raises OSError, ValueError or sqlite3.Error.
        """
        if _is_database(path) and (layers := _layers(path)):
            return f"is not {self.name}, and its layers ({some(layers)}) would be lost"
        return f"is not {self.name}, and would be lost"


@dataclass(frozen=True)
class Marked(Kind):
    """A file with this pattern near its start or its end."""

    pattern: str

    def loss(self, path: Path) -> str:
        with path.open("rb") as file:
            ends = file.read(_SEARCHED_BYTES)
            file.seek(max(0, path.stat().st_size - _SEARCHED_BYTES))
            ends += file.read()
        if re.search(self.pattern.encode(), ends, re.DOTALL) and not _is_database(path):
            return ""
        return super().loss(path)


@dataclass(frozen=True)
class Table(Kind):
    """A layer or table, alone in its file. It has all these `columns`, and not the one called `unlike`."""

    columns: str
    unlike: str = ""

    def loss(self, path: Path) -> str:
        import pyogrio
        from pyogrio.errors import DataLayerError, DataSourceError

        try:
            if _is_database(path):
                layers = _layers(path)
            else:
                layers = [name for name, _ in pyogrio.list_layers(for_gdal(path))]
            own = len(layers) == 1 and self._fits(path, layers[0])
        except (DataSourceError, DataLayerError):
            own = False
        return "" if own else super().loss(path)

    def layer_loss(self, path: Path, layer: str) -> str:
        """As `loss`, for writing one layer of a GeoPackage and keeping its others."""
        from pyogrio.errors import DataLayerError, DataSourceError

        if not _is_database(path):
            return super().loss(path)
        taken = next((table for table in _tables(path) if table.lower() == layer.lower()), "")
        if not taken:
            return ""
        if taken in _own_tables(path):
            return f"has a table '{taken}' that is part of its run, and would be lost"
        try:
            own = self._fits(path, taken)
        except (DataSourceError, DataLayerError):
            own = False
        return "" if own else f"has a layer '{taken}' that is not {self.name}, and would be lost"

    def _fits(self, path: Path, layer: str) -> bool:
        import pyogrio

        options = {"HEADERS": "FORCE"} if path.suffix.lower() in (".xlsx", ".ods") else {}
        info = pyogrio.read_info(for_gdal(path), layer=layer, **options)
        found = set(map(_short, info["fields"]))
        if not found:  # with no rows, GeoJSON and workbooks name no columns
            return bool(info["features"] == 0)
        return found.issuperset(map(_short, self.columns.split())) and _short(self.unlike) not in found


@dataclass(frozen=True)
class Package(Kind):
    """A run, or else an experiment's maps, with nothing added to it. Both have a table called `run`."""

    is_run: bool

    def loss(self, path: Path) -> str:
        info = _run_table(path) if _is_database(path) else {}
        if not info or _describes_run(info) != self.is_run:
            return super().loss(path)
        own = _own_tables(path)
        if added := [name for name in _layers(path) if name not in own]:
            return f"has layers that were added to it ({some(added)}), and they would be lost"
        if added := _added_columns(path, info):
            return f"has columns that were added to it ({some(added)}), and they would be lost"
        return ""


@dataclass(frozen=True)
class Project(Kind):
    """A QGIS project with the title that Export run gives it, and with no layer or layout added."""

    def loss(self, path: Path) -> str:
        text = b""
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                text = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".qgs"))
        elif path.suffix.lower() == ".qgs":
            text = path.read_bytes()
        if not re.search(rb'projectname="Venice Sim( \(synthetic\))?"', text):
            return super().loss(path)
        layers = re.findall(rb"<maplayer .*?</maplayer>", text, re.DOTALL)
        added_layers = [layer for layer in layers if b"venice_sim/run" not in layer]
        if added_layers or len(re.findall(rb"<Layout ", text)) > 1:
            return "has layers or layouts that were added to it, and they would be lost"
        return ""


@dataclass(frozen=True)
class Replaceable(Kind):
    """A file that is known to be of this kind by its name alone, whatever state it is in."""

    def loss(self, path: Path) -> str:
        return ""


RUN = Package("a run", is_run=True)
DIFFERENCE_MAPS = Package("an experiment's maps", is_run=False)
PAGE = Marked("a page made by Venice Sim", r'\A<!DOCTYPE html><meta charset="utf-8"><title>')
PICTURE = Marked("a picture that is marked as Venice Sim's", rf"\A(\x89PNG|\xff\xd8).*{SIGNATURE}")
ANIMATION = Marked("an animation that is marked as Venice Sim's", rf"\AGIF.*{SIGNATURE}")
ATLAS = Marked("an atlas that is marked as Venice Sim's", rf"\A%PDF.*{SIGNATURE}")
GRAPH = Marked("a graph made by Venice Sim", r'<graphml .*attr\.name="source_rows"')
KEPLER_TABLE = Table("a table of trajectories", "trajectory_id time latitude longitude doing")
EXPERIMENT_TABLES = {
    "runs": Table("an experiment's runs", "seed people run"),
    "means": Table("an experiment's means", "measure mean low high", unlike="comparison"),
    "differences": Table("an experiment's differences", "comparison measure baseline beyond_noise"),
    "ranking": Table("an experiment's ranking", "measure rank factor share span"),
}
PROJECT = Project("a project made by Venice Sim")


def _short(column: str) -> str:
    return column.lower()[:_SHAPEFILE_LETTERS]


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _query(path: Path, sql: str, *values: str) -> list[Any]:
    has_log = Path(f"{path}-wal").exists()  # and reading must not start one
    with closing(read_only_database(path, immutable=not has_log)) as db:
        return db.execute(sql, values).fetchall()


def _tables(path: Path) -> list[str]:
    """In the order in which they were made."""
    rows = _query(path, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY rowid")
    return [name for (name,) in rows]


def _layers(path: Path) -> list[str]:
    """All that a GeoPackage holds for its user: layers, tables, rasters and projects."""
    return [name for name in _tables(path) if name != _STYLES and not name.startswith(_HOUSEKEEPING)]


def _run_table(path: Path) -> dict[str, str]:
    columns = {name for (name,) in _query(path, "SELECT name FROM pragma_table_info('run')")}
    if not columns >= {"key", "value"}:
        return {}
    info = dict(_query(path, "SELECT key, value FROM run"))
    return info if "version" in info else {}


def _describes_run(info: dict[str, str]) -> bool:
    return "format_version" in info


def _added_columns(path: Path, info: dict[str, str]) -> list[str]:
    """Those of a run's own tables that it was not written with. A run of 0.1.0 does not say."""
    added = []
    for table, own in json.loads(info.get("tables", "{}")).items():
        columns = _query(path, "SELECT name FROM pragma_table_info(?)", table)
        added += [f"{table}.{column}" for (column,) in columns if column not in own]
    return added


def _own_tables(path: Path) -> set[str]:
    """The tables that Venice Sim put in a run or in an experiment's maps. `run` comes last of them."""
    info, tables = _run_table(path), _tables(path)
    if not info:
        return set()
    names = (
        _stored_table_names(info) if _describes_run(info) else list(info)
    )  # maps have a row for each layer
    return {"run", _STYLES, *(name for name in tables[: tables.index("run")] if name in names)}


def _stored_table_names(info: dict[str, str]) -> list[str]:
    """The tables that a run was written with. For a run that does not say, all that 0.1.0 could write."""
    if "tables" in info:
        return list(json.loads(info["tables"]))
    return (FROZEN / "tables.txt").read_text("utf-8").split()
