"""An experiment's folder: its results, and the runs that it keeps so that it can resume."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import pyogrio

from ..base import output_kinds
from ..base.about import version
from ..base.feedback import Feedback
from ..base.files import replacing, write_csv
from ..base.guard import Target
from ..base.output_kinds import DIFFERENCE_MAPS, EXPERIMENT_TABLES, RUN, Marked, Replaceable
from ..base.paths import for_gdal
from ..runfile.writing import style_rows, writing_geopackage
from .findings import Findings
from .trial import MEASURES, Outcome

PAGE, MAPS = "experiment.html", "maps.gpkg"
_RUNS = "runs"
_ABOUT_RUNS = "The runs of a Venice Sim experiment, named in the column run of runs.csv.\n"
_NOTE = Marked("an experiment's note", "The runs of a Venice Sim experiment")
_FIGURES = Replaceable("a run's figures")  # named by a hash of all that went into them


def result_targets(folder: Path) -> list[Target]:
    """What every experiment writes."""
    return [
        *(Target(folder / f"{name}.csv", kind) for name, kind in EXPERIMENT_TABLES.items()),
        Target(folder / MAPS, DIFFERENCE_MAPS),
        Target(folder / PAGE, output_kinds.PAGE),
        Target(folder / _RUNS / "README.txt", _NOTE),
    ]


def run_file(folder: Path, key: str) -> Path:
    return folder / _RUNS / f"{key}.gpkg"


def keep_outcome(folder: Path, key: str, outcome: Outcome) -> None:
    """The figures are written last, since they are what marks the run as done."""
    with replacing(folder / _RUNS / "README.txt", _NOTE) as draft:
        draft.write_text(_ABOUT_RUNS)
    if outcome.file:
        with replacing(run_file(folder, key), RUN) as draft:
            draft.write_bytes(outcome.file)
    with replacing(folder / _RUNS / f"{key}.json", _FIGURES) as draft:
        draft.write_text(json.dumps(outcome.result))


def kept_result(folder: Path, key: str, street_count: int, feedback: Feedback) -> dict[str, Any] | None:
    """The figures of a run that is done; None if there are none, or they are damaged."""
    path = folder / _RUNS / f"{key}.json"
    if not path.exists():
        return None
    try:
        result = json.loads(path.read_bytes())
        if _is_whole(result, street_count):
            return dict(result)
    except (OSError, ValueError, KeyError, TypeError):
        pass
    feedback.warn(f"{path} is damaged, so its run is done again.")
    return None


def _is_whole(result: Any, street_count: int) -> bool:
    measures = [result["measures"][name] for name in MEASURES]
    return (
        _all_are(measures, int | float | None)
        and _all_are(result["footfall"], int | float)
        and len(result["footfall"]) == street_count
        and _all_are([result["credit"], result["language"], *result["warnings"]], str)
    )


def _all_are(values: Iterable[object], kind: Any) -> bool:
    return all(isinstance(value, kind) for value in values)


def write_tables_and_maps(found: Findings, folder: Path) -> None:
    for name, kind in EXPERIMENT_TABLES.items():
        write_csv(getattr(found, name), folder / f"{name}.csv", kind)
    names = {f"difference_{n}": name for n, name in enumerate(found.maps, 1)}
    tables = {layer: found.maps[name] for layer, name in names.items()}
    # The table `run` tells the file, and its layers, from a user's own.
    tables["run"] = pd.DataFrame({"key": ["version", *names], "value": [version(), *names.values()]})
    if names:
        tables["layer_styles"] = pd.DataFrame(style_rows(dict.fromkeys(names, "difference")))
    with writing_geopackage(folder / MAPS, DIFFERENCE_MAPS) as draft:
        for layer, table in tables.items():
            pyogrio.write_dataframe(table, for_gdal(draft), layer=layer, driver="GPKG")
