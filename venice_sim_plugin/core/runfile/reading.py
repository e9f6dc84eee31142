"""Opens a run file, checks it, and gives its tables."""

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

from ..base.errors import InputError
from ..base.paths import for_gdal, read_only_database
from ..config.assumptions import Assumptions
from ..config.built_in import VENICE
from ..config.frozen import stored_assumptions, stored_settings
from ..config.scenario import Scenario, parse_scenario
from ..config.settings import Settings
from ..config.vocabulary import LANGUAGE, RULES
from .damage import find_damage

FORMAT_VERSION = 2


@dataclass(frozen=True)
class Run:
    """A run file, opened for reading by `read_run`. Each table is read from the file when it is asked for.

    `info` is its table `run`, by key, and `tables` names all the tables that it holds.

    >>> read_run("run.gpkg").rows("stays", "agent_id = ?", "M-SYN-0003")
    """

    path: Path
    info: dict[str, str]
    tables: tuple[str, ...]

    @property
    def duration_s(self) -> int:
        """The length of the run, in seconds."""
        return int(self.info["duration_s"])

    @property
    def agent_count(self) -> int:
        """How many people take part."""
        (agents,) = self.query("SELECT count(*) AS count FROM agents")
        return int(agents["count"])

    @property
    def synthetic(self) -> bool:
        """Whether any of its inputs comes from the invented sample city."""
        return self.info["synthetic"] == "true"

    @property
    def settings(self) -> Settings:
        """The settings that it was made with."""
        return stored_settings(self.info)

    @property
    def scenario(self) -> Scenario:
        """The scenario that it was made with, whatever has become of that file since."""
        return parse_scenario(self.info["scenario"], Path(self.settings.scenario))

    @property
    def assumptions(self) -> dict[str, str]:
        """The text of every assumptions file that it was made with, whatever today's files say."""
        return stored_assumptions(self.info)

    @property
    def own_mind(self) -> str:
        """The name of the user's own mind that chose the detours; empty if the built-in minds did."""
        if "own_mind" in self.info:
            return self.info["own_mind"]
        # Release 0.1.0 recorded a mind only with its decisions.
        others = self.query("SELECT DISTINCT mind FROM decisions WHERE mind NOT IN (?, ?)", RULES, LANGUAGE)
        return ", ".join(sorted(row["mind"] for row in others))

    def own_assumptions(self) -> Assumptions:
        """The `assumptions` that it was made with, read from their texts and ready for use."""
        return Assumptions(texts=self.assumptions, starts_from=self.starts_from)

    @property
    def starts_from(self) -> str:
        """The built-in set of assumptions beneath the user's own files. Release 0.1.0 had only Venice's."""
        return self.info.get("starts_from", VENICE)

    @property
    def is_venetian(self) -> bool:
        """Whether it was made with Venice's assumptions."""
        return self.starts_from == VENICE

    def table(self, name: str) -> pd.DataFrame:
        """The whole of one table. It is a GeoDataFrame if it has geometry."""
        if name not in self.tables:
            raise InputError(f"{self.path.name} has no table '{name}'. It has {', '.join(self.tables)}.")
        try:
            return pyogrio.read_dataframe(for_gdal(self.path), layer=name)
        except (DataSourceError, DataLayerError, GEOSException, ValueError) as error:
            raise _damaged(self.path, f"its table {name} cannot be read") from error

    def plain_table(self, name: str, *, with_shapes: bool = False) -> pd.DataFrame:
        """The whole of one table, without its shapes or with them as WKB in a column `wkb`.

        Unlike `table`, this makes no coordinate system, which can crash QGIS: see `in_fresh_thread`.
        """
        try:
            metadata, _, shapes, arrays = pyogrio.raw.read(
                for_gdal(self.path), layer=name, read_geometry=with_shapes
            )
        except (DataSourceError, DataLayerError) as error:
            raise InputError(f"{self.path} has been moved or damaged. Open the run again.") from error
        fields = zip(metadata["fields"], arrays, strict=True)
        table = pd.DataFrame({field: pd.Series(values, dtype=values.dtype) for field, values in fields})
        return table.assign(wkb=shapes) if with_shapes else table

    def has_column(self, table: str, column: str) -> bool:
        """Whether the run has a table with this column. One from an earlier release lacks some."""
        return bool(self.query("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, column))

    def rows(self, table: str, where: str, *values: object) -> list[dict[str, Any]]:
        """The rows that meet an SQL condition, with `values` in place of its question marks."""
        return self.query(f'SELECT * FROM "{table}" WHERE {where}', *values)  # nosec B608

    def query(self, sql: str, *values: object) -> list[dict[str, Any]]:
        """The rows that an SQL query gives, each by column, with `values` in place of its question marks."""
        try:
            with closing(read_only_database(self.path)) as db:
                db.row_factory = sqlite3.Row
                return [dict(row) for row in db.execute(sql, values)]
        except sqlite3.Error as error:
            raise _damaged(self.path, str(error)) from error


def read_run(path: str | Path) -> Run:
    """Open the run file at `path`. One that is damaged, or from a newer release, is refused with the reason.

    >>> read_run("run.gpkg").table("trips").length_m.sum()
    """
    path = Path(path)
    try:
        with closing(read_only_database(path)) as db:
            info = dict(db.execute("SELECT key, value FROM run"))
            tables = tuple(name for (name,) in db.execute("SELECT table_name FROM gpkg_contents"))
            if int(info["format_version"]) > FORMAT_VERSION:
                version = info.get("version")
                raise InputError(f"{path} was made by a newer Venice Sim ({version}). Update the plugin.")
            fault = find_damage(db, info)
    except (sqlite3.Error, KeyError, ValueError, TypeError) as error:
        cause = "is not a Venice Sim run, or is damaged" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}. Choose a GeoPackage made by Simulate or Run pipeline.") from error
    if fault:
        raise _damaged(path, fault)
    info = _entries_that_0_1_0_lacks(info) | info  # a run that has these entries keeps its own
    return Run(path=path.resolve(), info=info, tables=tables)


def _entries_that_0_1_0_lacks(info: dict[str, str]) -> dict[str, str]:
    """Entries of the table `run` that release 0.1.0 wrote only into its summary or title, or not at all."""
    lines = [line for line in info["summary"].splitlines() if line.startswith("The language model answered ")]
    unanswered = any(line.startswith("The language model answered 0 of ") for line in lines)
    _first_title, _words, branched_on = info["scenario_title"].partition(", branched on ")
    return {
        "language": "\n".join(lines),
        "language_unanswered": "true" if unanswered else "false",
        "branched_on": branched_on,
        "own_mind_account": "",
    }


def _damaged(path: Path, fault: str) -> InputError:
    """The error for a run file with this fault."""
    return InputError(
        f"{path} is damaged: {fault}. Undo the edit, restore it from a backup, or simulate the run again "
        "under another name."
    )
