"""Runs an experiment in a folder. Each run is kept as it ends, so an interrupted experiment resumes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import geopandas as gpd
import pandas as pd

from ..analysis.base_map import base_map
from ..base.dependencies import require_packages
from ..base.feedback import SILENT, Feedback
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.folders import default_folder
from ..config.settings import DEFAULTS, Settings
from ..engine.mind import Mind
from ..minds.own import name_of
from ..network.crossings import with_crossings
from ..network.tidying import TidyLines
from ..register.landmarks import listed_landmarks
from ..tables.frames import is_synthetic
from ..workflows.gathering import Source, gather
from .comparison_file import FERRIES
from .comparison_writing import Comparisons, ferry_lines, write_comparisons
from .design import design_of
from .findings import Findings, draw_findings
from .folder import MAPS, PAGE, result_targets, write_tables
from .measures import Figures
from .pools import Pool
from .runner import Runner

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

    `vary` names settings, or numbers of the assumptions by file and key, such as "detours.urge.FREE_TIME".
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
    pool = Pool(workers, scheduler)
    context = RunContext(
        settings=design.settings,
        assumptions=assumptions or Assumptions(),
        access=access or Access(),
        feedback=feedback,
    )
    tables, context = gather(data, sources, result_targets(folder), fields or {}, context)
    design = replace(design, settings=context.settings).over(context.assumptions)

    planned = design.planned_runs()
    idle_numbers = list(design.idle_numbers(context.assumptions))
    for warning in idle_numbers:
        feedback.warn(warning)
    runner = Runner(folder, tables, fields, context, pool, mind=mind, keep_runs=keep_runs)
    trials, keys, figures = runner.run(planned, feedback.part(0.02, 0.95))

    areas = {trial.settings.scenario: trial.scenario_areas for trial in trials}
    findings = draw_findings(planned, figures, runner.streets, areas)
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
        base_map=_base_map(
            runner.network, runner.land, tables, replace(context, settings=planned[0].settings)
        ),
        seeds=seeds,
        synthetic=is_synthetic(*tables.values()),
        is_venetian=context.assumptions.is_venetian,
        cautions=list(findings.cautions()),
        credit=credit,
    )
    write_tables(findings, folder)
    write_comparisons(comparisons, folder / MAPS)
    write_findings(
        findings,
        design,
        folder / PAGE,
        inputs=tables,
        assumptions=context.assumptions,
        credit=credit,
        notes=idle_numbers + warnings,
        own_mind=mind_name,
    )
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


def _warnings(findings: Findings, figures: list[Figures]) -> list[str]:
    """The cautions about the experiment as a whole, and then each different warning of its runs."""
    from_runs = dict.fromkeys(warning for run in figures for warning in run["warnings"])
    return [*findings.cautions(), *from_runs][:_MOST_WARNINGS]
