"""An experiment's folder: its results, and the runs that it keeps so that it can resume."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from ..base import output_kinds
from ..base.feedback import Feedback
from ..base.files import replacing, write_csv
from ..base.guard import Target
from ..base.output_kinds import DIFFERENCE_MAPS, EXPERIMENT_TABLES, RUN, Marked, Replaceable
from .findings import Findings
from .measure_names import MEASURES
from .measures import Figures
from .trial import Outcome

PAGE = "experiment.html"
MAPS = "maps.gpkg"
_RUNS = "runs"  # the subfolder
_ABOUT_RUNS = "The runs of a Venice Sim experiment, named in the column run of runs.csv.\n"
_NOTE = Marked("an experiment's note", "The runs of a Venice Sim experiment")
_FIGURES = Replaceable("a run's figures")  # named by a hash of all that went into them


def result_targets(folder: Path) -> list[Target]:
    """The files that every experiment writes, for the guard."""
    return [
        *(Target(folder / f"{name}.csv", kind) for name, kind in EXPERIMENT_TABLES.items()),
        Target(folder / MAPS, DIFFERENCE_MAPS),
        Target(folder / PAGE, output_kinds.PAGE),
        runs_target(folder),
    ]


def runs_target(folder: Path) -> Target:
    """The note that marks the folder of kept runs, for the guard."""
    return Target(folder / _RUNS / "README.txt", _NOTE)


def run_file(folder: Path, key: str) -> Path:
    """Where the run file of the trial with this key is kept."""
    return folder / _RUNS / f"{key}.gpkg"


def keep_outcome(folder: Path, key: str, outcome: Outcome) -> None:
    """Write a trial's outcome. The figures come last, since they are what marks the trial as done."""
    note = runs_target(folder).path
    if not note.exists():
        with replacing(note, _NOTE) as draft:
            draft.write_text(_ABOUT_RUNS)
    if outcome.run_file:
        with replacing(run_file(folder, key), RUN) as draft:
            draft.write_bytes(outcome.run_file)
    with replacing(_figures_file(folder, key), _FIGURES) as draft:
        draft.write_text(json.dumps(outcome.figures))


def kept_figures(folder: Path, key: str, street_count: int, feedback: Feedback) -> Figures | None:
    """The figures of a trial that is done; None if there are none, or they are damaged."""
    path = _figures_file(folder, key)
    if not path.exists():
        return None
    with suppress(OSError, ValueError, KeyError, TypeError):
        figures = json.loads(path.read_bytes())
        if figures["measures"] and set(figures["measures"]) < set(MEASURES):
            feedback.info(f"{path} lacks a measure that was added since, so its run is done again.")
            return None
        if _is_whole(figures, street_count):
            return cast(Figures, figures)
    feedback.warn(f"{path} is damaged, so its run is done again.")
    return None


def write_tables(findings: Findings, folder: Path) -> None:
    """Write the findings' tables as CSV."""
    tables = {
        "runs": findings.runs,
        "means": findings.means,
        "differences": findings.differences,
        "ranking": findings.ranking,
    }
    for name, table in tables.items():
        write_csv(table, folder / f"{name}.csv", EXPERIMENT_TABLES[name])


def _figures_file(folder: Path, key: str) -> Path:
    return folder / _RUNS / f"{key}.json"


def _is_whole(figures: Any, street_count: int) -> bool:
    """Whether what was read from a file has every part of `Figures`, each of the right type."""
    measures = [figures["measures"][name] for name in MEASURES]
    return (
        _all_are(measures, int | float | None)
        and _all_are(figures["footfall"], int | float)
        and len(figures["footfall"]) == street_count
        and _all_are([figures["credit"], figures["language"], *figures["warnings"]], str)
    )


def _all_are(values: Iterable[object], kind: Any) -> bool:
    return all(isinstance(value, kind) for value in values)
