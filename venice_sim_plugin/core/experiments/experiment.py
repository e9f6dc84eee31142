"""Runs an experiment in a folder. Each run is kept as it ends, so an interrupted experiment resumes."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ..base.about import version
from ..base.dependencies import require_packages
from ..base.errors import Estimated, InputError
from ..base.feedback import SILENT, Feedback
from ..base.guard import guard
from ..base.text import counted
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.scenario import read_scenario
from ..config.settings import DEFAULTS, Settings
from ..engine.areas import rule_areas
from ..llm.texts import text_files
from ..network.prepare import tidy_lines
from ..runfile.writing import run_target
from ..tables.frames import fingerprint
from ..workflows.gathering import Source, gather
from ..workflows.preparing import preparation_settings
from .design import Design
from .findings import Findings, findings
from .folder import PAGE, keep_outcome, kept_result, result_targets, run_file, write_tables_and_maps
from .pools import in_processes, in_this_process, on_cluster
from .trial import Materials, Trial

_MOST_BY_DEFAULT = 4  # workers, each of which needs the memory of a whole run
_MOST_NOTES = 20
_IRRELEVANT = ("calls_at_once", "timeout_s")


def run_experiment(
    folder: str | Path,
    vary: Mapping[str, Sequence[Any]],
    *,
    seeds: int = 20,
    workers: int = 0,
    scheduler: str = "",
    keep_runs: bool = False,
    data: str | Path | None = None,
    fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
    **sources: Source,
) -> Findings:
    """Run every combination of the values in `vary`, for so many `seeds` from that of the settings on.

    The folder gets a page, tables and maps. Runs that it already holds are not done again. `workers` are
    local processes (0: one a core, up to four), unless `scheduler` is a Dask cluster's address. Run files are
    kept with `keep_runs`, and whenever a language model takes part. The other arguments are those of `run`.

    >>> print(run_experiment("ferries", {"ferry_limit_m": [550, 0]}, data="venice"))
    """
    require_packages("matplotlib")
    from .page import write_findings

    folder, design = Path(folder), Design(settings, vary, seeds)
    if workers < 0:
        raise InputError("The number of workers is negative. Give 0 for one on each core, or more.")
    context = RunContext(
        settings=settings,
        assumptions=assumptions or Assumptions(),
        access=access or Access(),
        feedback=feedback,
    )
    inputs, context = gather(data, sources, result_targets(folder), fields or {}, context)
    settings, assumptions, access = context.settings, context.assumptions, context.access
    cells, each_run = zip(*(design := replace(design, settings=settings)).trials(), strict=True)
    lines = tidy_lines(inputs["network"], None, assumptions)[0]
    scenarios = {name: read_scenario(name) for name in dict.fromkeys(each.scenario for each in each_run)}
    areas = {name: rule_areas(each, inputs.get("parishes"), lines.crs) for name, each in scenarios.items()}
    if dates := {str(each.start) for each in scenarios.values() if each.start} - {
        each.start for each in each_run
    }:
        feedback.warn(f"A scenario is meant for {min(dates)}, but the runs start on {settings.start}.")
    shared = [
        version(),
        fields,
        assumptions.texts,
        {role: fingerprint(each) for role, each in inputs.items()},
    ]
    stories = {
        name: _digest([shared, each.text, fingerprint(areas[name])]) for name, each in scenarios.items()
    }
    shown_to_model = _contents(access) if any(each.uses_language for each in each_run) else []
    keys = [_key(stories[each.scenario], each, shown_to_model) for each in each_run]
    trials = {
        key: Trial(
            each, scenarios[each.scenario], areas[each.scenario], access, keep_runs or each.uses_language
        )
        for key, each in zip(keys, each_run, strict=True)
    }
    streets = lines[lines.means == "walk"].reset_index(drop=True)
    results = {}
    for key, trial in trials.items():
        lacks_file = trial.keep and not run_file(folder, key).exists()
        if not lacks_file and (result := kept_result(folder, key, len(streets), feedback)):
            results[key] = result
    missing = {key: trial for key, trial in trials.items() if key not in results}
    for key, trial in missing.items():
        if trial.keep:
            guard([run_target(run_file(folder, key))], [access.replay])
    _announce(missing, len(results), access, feedback)
    materials = Materials(inputs, dict(fields or {}), assumptions.replaced, version())
    results |= _complete(folder, materials, missing, workers, scheduler, feedback.part(0.02, 0.95))

    ordered = [results[key] for key in keys]
    found = findings(list(cells), [each.seed for each in each_run], ordered, streets)
    notes = [*found.cautions(), *dict.fromkeys(line for each in ordered for line in each["warnings"])][
        :_MOST_NOTES
    ]
    for note in notes:
        feedback.warn(note)
    found.runs["run"] = keys
    if any(each["language"] for each in ordered):
        found.runs["language"] = [each["language"] for each in ordered]
    write_tables_and_maps(found, folder)
    write_findings(found, design, inputs, ordered[0]["credit"], notes, folder / PAGE)
    return found


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _contents(access: Access) -> list[tuple[str, str]]:
    """The name and hash of each text that grounds the prompts, and of the run whose answers are used."""
    files = text_files(Path(access.texts)) if access.texts else []
    if access.replay:
        files.append(Path(access.replay))
    contents = []
    for path in files:
        with path.open("rb") as file:
            contents.append((path.name, hashlib.file_digest(file, "sha256").hexdigest()))
    return contents


def _key(story: str, settings: Settings, shown_to_model: list[tuple[str, str]]) -> str:
    """Of everything that decides a run's result."""
    own = {name: value for name, value in asdict(settings).items() if name not in _IRRELEVANT}
    return _digest([story, own, settings.uses_language and shown_to_model])


def _announce(missing: Mapping[str, Trial], kept: int, access: Access, feedback: Feedback) -> None:
    text = (
        f"{counted(len(missing), 'run')} to do"
        + f"; {kept:,} more are in the folder already" * bool(kept)
        + "."
    )
    if asking := [trial.settings for trial in missing.values() if trial.settings.uses_language]:
        calls, tokens = sum(each.call_cap for each in asking), sum(each.token_cap for each in asking)
        text += (
            f" {len(asking):,} ask a language model. The caps hold for each: {calls:,} calls and {tokens:,} "
            "tokens in all."
        )
    if access.estimate_only:
        raise Estimated(text)
    feedback.info(text)


def _complete(
    folder: Path,
    materials: Materials,
    missing: dict[str, Trial],
    workers: int,
    scheduler: str,
    feedback: Feedback,
) -> dict[str, dict[str, Any]]:
    if not missing:
        return {}
    # Runs that can share the reading of the register follow each other.
    missing = dict(sorted(missing.items(), key=lambda each: repr(preparation_settings(each[1].settings))))
    packed, count = (
        materials.packed(),
        min(workers or min(os.cpu_count() or 1, _MOST_BY_DEFAULT), len(missing)),
    )
    if scheduler:
        outcomes = on_cluster(packed, missing, scheduler, feedback)
    else:
        outcomes = (
            in_processes(packed, missing, count, feedback)
            if count > 1
            else in_this_process(packed, missing, feedback)
        )
    results = {}
    with closing(outcomes):
        for key, outcome in outcomes:
            keep_outcome(folder, key, outcome)
            results[key] = outcome.result
            feedback.progress(len(results) / len(missing))
    return results
