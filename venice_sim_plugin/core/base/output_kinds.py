"""The kinds of file that Venice Sim writes, and how an earlier file of each kind is recognised."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .geopackages import (
    added_columns,
    describes_run,
    is_database,
    layer_names,
    run_info,
    table_names,
    written_tables,
)
from .paths import for_gdal
from .text import some

SIGNATURE = "Made by Venice Sim"  # in the metadata of pictures, which nothing else tells from a user's own
_SEARCHED_BYTES = 8192  # at each end of a file
_SHAPEFILE_LETTERS = 10  # of a column's name


@dataclass(frozen=True)
class Kind:
    """A kind of output. This one recognises no file, and so replaces none."""

    name: str  # as in "x.gpkg is not a run"

    def loss(self, path: Path) -> str:
        """What replacing this file would lose, to follow its name in a sentence. Empty if it is of this kind.

        A file that cannot be read raises OSError, ValueError or sqlite3.Error.
        """
        layers = layer_names(path) if is_database(path) else []
        if layers:
            return f"is not {self.name}, and its layers ({some(layers)}) would be lost"
        return f"is not {self.name}, and would be lost"


@dataclass(frozen=True)
class Marked(Kind):
    """A file with this pattern near its start or its end."""

    pattern: str

    def loss(self, path: Path) -> str:
        """Nothing is lost if the file bears the mark. A database never counts, whatever it holds."""
        with path.open("rb") as file:
            ends = file.read(_SEARCHED_BYTES)
            file.seek(max(0, path.stat().st_size - _SEARCHED_BYTES))
            ends += file.read()
        if re.search(self.pattern.encode(), ends, re.DOTALL) and not is_database(path):
            return ""
        return super().loss(path)


@dataclass(frozen=True)
class Table(Kind):
    """A layer or table, alone in its file. It has all these `columns`, and not the one called `unlike`."""

    columns: tuple[str, ...]
    unlike: str = ""

    def loss(self, path: Path) -> str:
        """Nothing is lost if the file holds one layer, and that has these columns."""
        if _holds_if_readable(lambda: self._is_alone_in(path)):
            return ""
        return super().loss(path)

    def layer_loss(self, path: Path, layer: str) -> str:
        """As `loss`, for writing one layer of a GeoPackage and keeping its others."""
        if not is_database(path):
            return super().loss(path)
        existing = next((table for table in table_names(path) if table.lower() == layer.lower()), "")
        if not existing:
            return ""
        if existing in written_tables(path):
            return f"has a table '{existing}' that is part of its run, and would be lost"
        if _holds_if_readable(lambda: self._fits(path, existing)):
            return ""
        return f"has a layer '{existing}' that is not {self.name}, and would be lost"

    def _is_alone_in(self, path: Path) -> bool:
        """Whether the file holds a layer of this kind, and no other layer."""
        import pyogrio

        if is_database(path):
            layers = layer_names(path)
        else:
            layers = [name for name, _ in pyogrio.list_layers(for_gdal(path))]
        return len(layers) == 1 and self._fits(path, layers[0])

    def _fits(self, path: Path, layer: str) -> bool:
        """Whether that layer of the file has the columns of this kind."""
        import pyogrio

        options = {"HEADERS": "FORCE"} if path.suffix.lower() in (".xlsx", ".ods") else {}
        info = pyogrio.read_info(for_gdal(path), layer=layer, **options)
        present = set(map(_short, info["fields"]))
        if not present:  # with no rows, GeoJSON and workbooks name no columns
            return bool(info["features"] == 0)
        return present.issuperset(map(_short, self.columns)) and _short(self.unlike) not in present


@dataclass(frozen=True)
class Package(Kind):
    """A run, or else a file of comparisons, with nothing added to it. Both have a table called `run`."""

    is_run: bool

    def loss(self, path: Path) -> str:
        """Nothing is lost if the file has only the layers and columns that it was written with."""
        info = run_info(path) if is_database(path) else {}
        if not info or describes_run(info) != self.is_run:
            return super().loss(path)
        written = written_tables(path)
        if added := [name for name in layer_names(path) if name not in written]:
            return f"has layers that were added to it ({some(added)}), and they would be lost"
        if added := added_columns(path, info):
            return f"has columns that were added to it ({some(added)}), and they would be lost"
        return ""


@dataclass(frozen=True)
class Project(Kind):
    """A QGIS project with the title that Export run gives it, and with no layer or layout added."""

    def loss(self, path: Path) -> str:
        """Nothing is lost if the project is as Export run left it."""
        text = _project_xml(path)
        if not re.search(rb'projectname="Venice Sim( \(synthetic\))?"', text):
            return super().loss(path)
        layers = re.findall(rb"<maplayer .*?</maplayer>", text, re.DOTALL)
        added_layers = [layer for layer in layers if not re.search(rb"venice_sim/(run|backdrop)", layer)]
        has_added_layouts = text.count(b"<Layout ") > 1  # Export run makes one
        if added_layers or has_added_layouts:
            return "has layers or layouts that were added to it, and they would be lost"
        return ""


@dataclass(frozen=True)
class Replaceable(Kind):
    """A file that is known to be of this kind by its name alone, whatever state it is in."""

    def loss(self, path: Path) -> str:
        """Nothing is ever lost."""
        return ""


RUN = Package("a run", is_run=True)
DIFFERENCE_MAPS = Package("a comparison or an experiment's maps", is_run=False)
PAGE = Marked("a page made by Venice Sim", r'\A<!DOCTYPE html><meta charset="utf-8"><title>')
PICTURE = Marked("a picture that is marked as Venice Sim's", rf"\A(\x89PNG|\xff\xd8).*{SIGNATURE}")
ANIMATION = Marked("an animation that is marked as Venice Sim's", rf"\AGIF.*{SIGNATURE}")
PDF = Marked("a PDF that is marked as Venice Sim's", rf"\A%PDF.*{SIGNATURE}")
DRAWING = Marked("a drawing that is marked as Venice Sim's", rf"\A<\?xml.*<svg.*{SIGNATURE}")
BIBTEX = Marked("a file of citations made by Venice Sim", rf"\A% {SIGNATURE}")
GRAPH = Marked("a graph made by Venice Sim", r'<graphml .*attr\.name="source_rows"')
KEPLER_TABLE = Table("a table of trajectories", ("trajectory_id", "time", "latitude", "longitude", "doing"))
EXPERIMENT_TABLES = {
    "runs": Table("an experiment's runs", ("seed", "people", "run"), unlike="moved"),
    "means": Table("an experiment's means", ("measure", "mean", "low", "high"), unlike="comparison"),
    "differences": Table(
        "an experiment's differences", ("comparison", "measure", "baseline", "beyond_noise")
    ),
    "ranking": Table("an experiment's ranking", ("measure", "rank", "factor", "share", "span")),
}
SCREENING_TABLES = {
    "ranking": Table("a screening's ranking", ("measure", "rank", "name", "mu_star")),
    "runs": Table("a screening's runs", ("round", "seed", "moved", "run")),
    "numbers": Table("a screening's numbers", ("key", "value", "low", "high", "left_out")),
}
PROJECT = Project("a project made by Venice Sim")


def picture_kind(path: Path) -> Kind:
    """The kind of a map or a chart, by the ending of its name."""
    return {".pdf": PDF, ".svg": DRAWING}.get(path.suffix.lower(), PICTURE)


def _short(column: str) -> str:
    """A column's name as far as every format keeps it."""
    return column.lower()[:_SHAPEFILE_LETTERS]


def _holds_if_readable(test: Callable[[], bool]) -> bool:
    """The answer of a test that opens a file with GDAL, or False if GDAL cannot read the file."""
    from pyogrio.errors import DataLayerError, DataSourceError

    try:
        return test()
    except (DataSourceError, DataLayerError):
        return False


def _project_xml(path: Path) -> bytes:
    """The XML of a QGIS project, zipped or not. Empty for any other file."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".qgs"))
    if path.suffix.lower() == ".qgs":
        return path.read_bytes()
    return b""
