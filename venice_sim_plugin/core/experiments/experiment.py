"""Runs an experiment in a folder. Each run is kept as it ends, so an interrupted experiment resumes."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import geopandas as gpd
import pandas as pd

from ..analysis.base_map import base_map
from ..base.about import version
from ..base.dependencies import require_packages
from ..base.errors import Estimated, InputError
from ..base.feedback import SILENT, Feedback
from ..base.guard import guard
from ..base.text import counted
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.folders import default_folder
from ..config.settings import DEFAULTS, Settings
from ..engine.areas import rule_areas
from ..engine.mind import Mind
from ..minds.own import name_of
from ..network.crossings import with_crossings
from ..network.tidying import TidyLines, tidy_lines
from ..network.waterways import boat_lines, find_waterways, land_around
from ..register.landmarks import listed_landmarks
from ..runfile.writing import run_target
from ..tables.frames import is_synthetic
from ..workflows.gathering import Source, gather
from ..workflows.preparing import preparation_settings
from .comparison_file import FERRIES
from .comparison_writing import Comparisons, ferry_lines, write_comparisons
from .design import PlannedRun, design_of
from .findings import Findings, draw_findings
from .folder import MAPS, PAGE, keep_outcome, kept_figures, result_targets, run_file, write_tables
from .keys import trial_keys
from .measures import Figures
from .pools import Outcomes, in_processes, in_this_process, on_cluster
from .scenarios import read_scenarios
from .shared_streets import on_foot
from .trial import Materials, Trial

_MOST_WORKERS_BY_DEFAULT = 4  # each needs the memory of a whole run
_MOST_WARNINGS = 20


def run_experiment(
    folder: str | Path,
    vary: Mapping[str, Sequence[Any]],
    *,
    seeds: int = 20,
    workers: int = 0,
    scheduler: str = "",
    keep_runs: bool = False,
    scenario_folders: Sequence[str | Path] = (),
    data: str | Path | None = None,
    fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    mind: Mind | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
    **sources: Source,
) -> Findings:
    """Run every combination of the values in `vary`, for so many `seeds` from that of the settings on.

    The folder gets a page, tables and maps. Runs that it already holds are not done again. `workers` are
    local processes (0: one a core, up to four), unless `scheduler` is a Dask cluster's address. Run files are
    kept with `keep_runs`, and whenever a language model takes part. The other arguments are those of `run`.
    Each run gets its own copy of a `mind`; without a cluster, such runs are done one at a time.

    If `vary` is empty, the scenario of the settings is compared with none. A scenario's file may be given by
    its name alone if it lies beside that one, in the data folder, or in one of the `scenario_folders`.

    >>> print(run_experiment("ferries", {"ferry_limit_m": [550, 0]}, data="venice"))
    """
    require_packages("matplotlib")
    from .page import write_findings

    folder = Path(folder)
    folders = [Path(place) for place in (data or default_folder(), *scenario_folders)]
    design = design_of(settings, vary, seeds, folders)
    mind_name = "" if mind is None else name_of(mind)
    if workers < 0:
        raise InputError("The number of workers is negative. Give 0 for one on each core, or more.")
    context = RunContext(
        settings=design.settings,
        assumptions=assumptions or Assumptions(),
        access=access or Access(),
        feedback=feedback,
    )
    tables, context = gather(data, sources, result_targets(folder), fields or {}, context)
    design = replace(design, settings=context.settings)

    # Plan the runs, and see which of them the folder holds already.
    planned = design.planned_runs()
    network = tidy_lines(tables["network"], None, context.assumptions)
    lines = network.lines
    streets = on_foot(lines)
    land = land_around(lines, tables["land"]) if "land" in tables else None
    trials = _trials(planned, network, land, tables, mind, keep_runs, context)
    keys = trial_keys(trials, tables, fields, mind, context)
    trials_by_key = dict(zip(keys, trials, strict=True))
    figures_by_key = _finished(folder, trials_by_key, len(streets), feedback)
    missing = {key: trial for key, trial in trials_by_key.items() if key not in figures_by_key}
    for key, trial in missing.items():
        if trial.keeps_file:
            guard([run_target(run_file(folder, key))], [context.access.replay])
    _announce(list(missing.values()), len(figures_by_key), context)

    if missing:
        in_force = context.assumptions
        materials = Materials(tables, dict(fields or {}), in_force.replaced, in_force.starts_from, version())
        progress = feedback.part(0.02, 0.95)
        outcomes = _start_trials(materials, missing, workers, scheduler, progress)
        figures_by_key |= _keep_outcomes(folder, outcomes, len(missing), progress)

    figures = [figures_by_key[key] for key in keys]
    areas = {trial.settings.scenario: trial.scenario_areas for trial in trials}
    findings = draw_findings(planned, figures, streets, areas)
    warnings = _warnings(findings, figures)
    for warning in warnings:
        feedback.warn(warning)
    findings.runs["run"] = keys
    if any(run["language"] for run in figures):
        findings.runs["language"] = [run["language"] for run in figures]
    credit = figures[0]["credit"]
    titles = {trial.settings.scenario: trial.scenario.title for trial in trials}
    comparisons = Comparisons(
        maps=findings.maps,
        areas=findings.areas,
        scenarios={
            comparison: titles[other.scenario]
            for comparison, (baseline, other) in findings.sides.items()
            if findings.factors == ["scenario"] and not baseline.scenario
        },
        baselines={comparison: baseline for comparison, (baseline, _other) in findings.sides.items()},
        differences=findings.differences,
        base_map=_base_map(network, land, tables, replace(context, settings=planned[0].settings)),
        seeds=seeds,
        synthetic=is_synthetic(*tables.values()),
        is_venetian=context.assumptions.is_venetian,
        cautions=list(findings.cautions()),
        credit=credit,
    )
    write_tables(findings, folder)
    write_comparisons(comparisons, folder / MAPS)
    write_findings(findings, design, tables, credit, warnings, folder / PAGE, own_mind=mind_name)
    return findings


def _base_map(
    network: TidyLines,
    land: gpd.GeoDataFrame | None,
    tables: Mapping[str, pd.DataFrame],
    context: RunContext,
) -> dict[str, gpd.GeoDataFrame]:
    """The land, the names and the first run's ferries, for the experiment's maps."""
    lines = with_crossings(network, tables.get("crossings"), replace(context, feedback=SILENT)).lines
    places = None
    if "landmarks" in tables:
        places = listed_landmarks(tables["landmarks"], lines, context.assumptions).places
    parishes, canals = tables.get("parishes"), tables.get("canals")
    drawn = base_map(lines, land=land, parishes=parishes, canals=canals, places=places)
    drawn[FERRIES] = ferry_lines(lines)
    return drawn if land is None else drawn | {"land": land}


def _trials(
    planned: list[PlannedRun],
    network: TidyLines,
    land: gpd.GeoDataFrame | None,
    tables: Mapping[str, pd.DataFrame],
    mind: Mind | None,
    keep_runs: bool,
    context: RunContext,
) -> list[Trial]:
    """A trial for each planned run. Each scenario is read, and its areas drawn, once."""
    scenarios = read_scenarios(run.settings.scenario for run in planned)
    lines = network.lines
    waterways = None
    if any(scenario.names_a_canal for scenario in scenarios.values()):
        given = boat_lines(tables.get("waterways"), network.waterways, context.assumptions)
        waterways = find_waterways(lines, land=land, lines=given, canals=tables.get("canals"))
    parishes = tables.get("parishes")
    areas = {
        name: rule_areas(scenario, parishes, waterways, lines.crs) for name, scenario in scenarios.items()
    }

    days_meant = {str(scenario.start) for scenario in scenarios.values() if scenario.start}
    days_missed = days_meant - {run.settings.start for run in planned}
    if days_missed:
        context.feedback.warn(
            f"A scenario is meant for {min(days_missed)}, but the runs start on {context.settings.start}."
        )
    return [
        Trial(
            settings=run.settings,
            scenario=scenarios[run.settings.scenario],
            scenario_areas=areas[run.settings.scenario],
            access=context.access,
            mind=mind,
            keeps_file=keep_runs or run.settings.uses_language,  # a model's answers are kept nowhere else
        )
        for run in planned
    ]


def _finished(
    folder: Path, trials: Mapping[str, Trial], street_count: int, feedback: Feedback
) -> dict[str, Figures]:
    """The figures of the trials that the folder holds whole, by their keys."""
    finished = {}
    for key, trial in trials.items():
        if trial.keeps_file and not run_file(folder, key).exists():
            continue
        figures = kept_figures(folder, key, street_count, feedback)
        if figures:
            finished[key] = figures
    return finished


def _announce(missing: list[Trial], finished_count: int, context: RunContext) -> None:
    """Say how much there is to do. If only an estimate is wanted, stop with that."""
    message = f"{counted(len(missing), 'run')} to do"
    if finished_count:
        message += f"; {finished_count:,} more are in the folder already"
    message += "."
    with_model = [trial.settings for trial in missing if trial.settings.uses_language]
    if with_model:
        calls = sum(settings.call_cap for settings in with_model)
        tokens = sum(settings.token_cap for settings in with_model)
        message += (
            f" {len(with_model):,} ask a language model. The caps hold for each: {calls:,} calls and "
            f"{tokens:,} tokens in all."
        )
    if context.access.estimate_only:
        raise Estimated(message)
    context.feedback.info(message)


def _start_trials(
    materials: Materials, trials: dict[str, Trial], workers: int, scheduler: str, feedback: Feedback
) -> Outcomes:
    """The trials' outcomes as they come, from a cluster, from local processes or from this one."""
    # Trials that can share the reading of the register follow each other.
    order = sorted(trials, key=lambda key: repr(preparation_settings(trials[key].settings)))
    trials = {key: trials[key] for key in order}
    if scheduler:
        return on_cluster(materials.packed(), trials, scheduler, feedback)

    workers = workers or min(os.cpu_count() or 1, _MOST_WORKERS_BY_DEFAULT)
    workers = min(workers, len(trials))
    # A local worker could not import a mind that is written in the user's script or notebook.
    has_own_mind = any(trial.mind is not None for trial in trials.values())
    if workers == 1 or has_own_mind:
        return in_this_process(materials.packed(), trials, feedback)
    return in_processes(materials.packed(), trials, workers, feedback)


def _keep_outcomes(folder: Path, outcomes: Outcomes, count: int, feedback: Feedback) -> dict[str, Figures]:
    """Write each of so many outcomes into the folder as it comes, and return their figures by key."""
    figures = {}
    with closing(outcomes):
        for key, outcome in outcomes:
            keep_outcome(folder, key, outcome)
            figures[key] = outcome.figures
            feedback.progress(len(figures) / count)
    return figures


def _warnings(findings: Findings, figures: list[Figures]) -> list[str]:
    """The cautions about the experiment as a whole, and then each different warning of its runs."""
    from_runs = dict.fromkeys(warning for run in figures for warning in run["warnings"])
    return [*findings.cautions(), *from_runs][:_MOST_WARNINGS]
