"""Reads one comparison from an experiment's maps.gpkg, or from the file that compares two runs.

It needs no package. comparison_writing.py writes such a file.
"""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..base.errors import InputError
from ..base.geopackages import describes_run, run_info, table_names
from ..base.paths import read_only_database

LAND = "land"
NAMES = "names"
FERRIES = "ferries"
DIFFERENCES = "differences"
_FIGURES_SQL = (
    "SELECT measure, label, baseline, mean, low, high, beyond_noise FROM differences "
    "WHERE comparison = ? AND mean IS NOT NULL ORDER BY fid"
)


class Figure(NamedTuple):
    """How one measure differs from the baseline's."""

    label: str  # the measure, in words
    baseline: float
    difference: float
    low: float | None  # the ends of the difference's 95% interval; None between two single runs
    high: float | None
    beyond_noise: bool  # never true without an interval
    measure: str = ""  # its name in the tables


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """What a comparison found. Its map is in the file at `path`."""

    path: Path
    title: str  # such as "rialto-closed against none"
    map_layer: str  # the table that holds its streets
    scenario: str  # the title of a scenario, if that is all that sets it apart from the baseline
    subject: str  # who takes part in the baseline, and when; empty if the file does not say
    seeds: int  # 1 for two single runs
    synthetic: bool
    cautions: list[str]
    summary: str  # on how many kilometres of street footfall rises and falls
    figures: list[Figure]
    notice: str  # what the map must say of its own worth
    credit: str
    version: str  # of the plugin that made it
    layers: tuple[str, ...]  # all the tables of the file

    def figure(self, measure: str) -> Figure | None:
        """How one measure differs, unless it is 0 on both sides."""
        return next((figure for figure in self.figures if figure.measure == measure), None)

    def __str__(self) -> str:
        return f"{self.title}. {self.summary}"


def difference_layer(number: int) -> str:
    """The name of the layer that holds a comparison's streets."""
    return f"difference_{number}"


def areas_layer(number: int) -> str:
    """The name of the layer that holds a comparison's closures and curfews, if it has any."""
    return f"scenario_areas_{number}"


def summary_key(number: int) -> str:
    """The key of a comparison's summary in the table `run`."""
    return f"summary_{number}"


def scenario_key(number: int) -> str:
    """Likewise, of the title of its scenario."""
    return f"scenario_{number}"


def subject_key(number: int) -> str:
    """Likewise, of who takes part in its baseline, and when."""
    return f"subject_{number}"


def is_comparison_file(path: Path) -> bool:
    """Whether Venice Sim wrote comparisons into this file. One that cannot be read is not taken for such."""
    try:
        return difference_layer(1) in run_info(path)
    except (sqlite3.Error, OSError):
        return False


def read_comparison(path: str | Path, number: int = 1) -> Comparison:
    """The comparison of this `number`, counted from 1. A missing or damaged file is refused with the reason.

    >>> read_comparison("rialto/maps.gpkg").figures
    """
    path = Path(path)
    try:
        return _read(path, number)
    except (sqlite3.Error, OSError, KeyError, ValueError, TypeError) as error:
        cause = "is not a comparison made by Venice Sim, or is damaged" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}. Compare again, or choose an experiment's maps.gpkg.") from error


def _read(path: Path, number: int) -> Comparison:
    info = run_info(path)
    _require_comparison(path, info, number)
    layers = tuple(table_names(path))
    if difference_layer(number) not in layers:
        raise KeyError(difference_layer(number))
    title = info[difference_layer(number)]
    return Comparison(
        path=path.resolve(),
        title=title,
        map_layer=difference_layer(number),
        scenario=info.get(scenario_key(number), ""),
        subject=info.get(subject_key(number), ""),
        seeds=int(info["seeds"]),
        synthetic=info["synthetic"] == "true",
        cautions=[str(caution) for caution in json.loads(info["cautions"])],
        summary=info[summary_key(number)],
        figures=_figures(path, title),
        notice=info["notice"],
        credit=info["credit"],
        version=info["version"],
        layers=layers,
    )


def _require_comparison(path: Path, info: dict[str, str], number: int) -> None:
    """Refuse a sound file of Venice Sim's that does not hold this comparison."""
    if not info:
        return
    if describes_run(info):
        raise InputError(f"{path} is a run, and not a comparison. Compare it with another run first.")
    if difference_layer(number) not in info:
        raise InputError(f"{path} has no comparison {number}. The experiment's page gives their numbers.")
    if "seeds" not in info:
        raise InputError(
            f"{path} is from an earlier Venice Sim, and lacks the figures. Run the experiment again."
        )


def _figures(path: Path, title: str) -> list[Figure]:
    with closing(read_only_database(path)) as database:
        rows = database.execute(_FIGURES_SQL, [title]).fetchall()
    return [
        Figure(
            measure=measure,
            label=label,
            baseline=float(baseline),
            difference=float(difference),
            low=None if low is None else float(low),
            high=None if high is None else float(high),
            beyond_noise=bool(beyond_noise),
        )
        for measure, label, baseline, difference, low, high, beyond_noise in rows
    ]
