"""Does planned runs in a folder. Each is kept as it ends, and one that is kept is not done again."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.about import version
from ..base.errors import Estimated
from ..base.feedback import Feedback
from ..base.guard import guard
from ..base.text import counted
from ..config.context import RunContext
from ..config.numbers import find_number
from ..config.scenario import Scenario
from ..engine.areas import rule_areas
from ..engine.mind import Mind
from ..network.tidying import tidy_lines
from ..network.waterways import boat_lines, find_waterways, land_around
from ..runfile.writing import run_target
from .design import PlannedRun
from .folder import keep_outcome, kept_figures, run_file
from .keys import trial_keys
from .measures import Figures
from .pools import Pool
from .scenarios import read_scenarios
from .shared_streets import on_foot
from .trial import Materials, Trial


class Done(NamedTuple):
    """Some runs, in the order in which they were planned."""

    trials: list[Trial]
    keys: list[str]  # by which the folder knows them
    figures: list[Figures]


class Runner:
    """The inputs of an experiment or a screening, the folder that keeps its runs, and who does them."""

    def __init__(
        self,
        folder: Path,
        tables: dict[str, pd.DataFrame],
        fields: Mapping[str, str] | None,
        context: RunContext,
        pool: Pool,
        *,
        mind: Mind | None = None,
        keep_runs: bool = False,
    ) -> None:
        self._folder = folder
        self._tables = tables
        self._fields = fields
        self._context = context
        self._pool = pool
        self._mind = mind
        self._keep_runs = keep_runs
        self.network = tidy_lines(tables["network"], None, context.assumptions)
        self.streets = on_foot(self.network.lines)
        self.land = land_around(self.network.lines, tables["land"]) if "land" in tables else None

    def run(self, planned: Sequence[PlannedRun], progress: Feedback) -> Done:
        """The figures of the planned runs. Those that the folder lacks are done now."""
        trials = self._trials(planned)
        keys = trial_keys(trials, self._tables, self._fields, self._mind, self._context)
        trials_by_key = dict(zip(keys, trials, strict=True))
        figures = self._finished(trials_by_key)
        missing = {key: trial for key, trial in trials_by_key.items() if key not in figures}
        for key, trial in missing.items():
            if trial.keeps_file:
                guard([run_target(run_file(self._folder, key))], [self._context.access.replay])
        _announce(list(missing.values()), len(figures), self._context)
        if missing:
            figures |= self._do(missing, progress)
        return Done(trials, keys, [figures[key] for key in keys])

    def _trials(self, planned: Sequence[PlannedRun]) -> list[Trial]:
        """A trial for each planned run. Each scenario is read, and its areas drawn, once."""
        context = self._context
        scenarios = read_scenarios(run.settings.scenario for run in planned)
        areas = self._areas(scenarios)
        days_meant = {str(scenario.start) for scenario in scenarios.values() if scenario.start}
        if days_missed := days_meant - {run.settings.start for run in planned}:
            context.feedback.warn(
                f"A scenario is meant for {min(days_missed)}, but the runs start on {context.settings.start}."
            )

        keys = {key for run in planned for key in run.numbers}
        unchanged = {key: find_number(context.assumptions, key).value for key in keys}
        return [
            Trial(
                settings=run.settings,
                numbers={key: value for key, value in run.numbers.items() if value != unchanged[key]},
                scenario=scenarios[run.settings.scenario],
                scenario_areas=areas[run.settings.scenario],
                access=context.access,
                mind=self._mind,
                # A model's answers are kept nowhere else.
                keeps_file=self._keep_runs or run.settings.uses_language,
            )
            for run in planned
        ]

    def _areas(self, scenarios: Mapping[str, Scenario]) -> dict[str, gpd.GeoDataFrame]:
        """The closures and curfews of each scenario."""
        tables = self._tables
        lines = self.network.lines
        waterways = None
        if any(scenario.names_a_canal for scenario in scenarios.values()):
            given = boat_lines(tables.get("waterways"), self.network.waterways, self._context.assumptions)
            waterways = find_waterways(lines, land=self.land, lines=given, canals=tables.get("canals"))
        parishes = tables.get("parishes")
        return {
            name: rule_areas(scenario, parishes, waterways, lines.crs) for name, scenario in scenarios.items()
        }

    def _finished(self, trials: Mapping[str, Trial]) -> dict[str, Figures]:
        """The figures of the trials that the folder holds whole, by their keys."""
        finished = {}
        for key, trial in trials.items():
            if trial.keeps_file and not run_file(self._folder, key).exists():
                continue
            if figures := kept_figures(self._folder, key, len(self.streets), self._context.feedback):
                finished[key] = figures
        return finished

    def _do(self, trials: Mapping[str, Trial], progress: Feedback) -> dict[str, Figures]:
        """Do the trials, write each outcome into the folder as it comes, and return their figures by key."""
        in_force = self._context.assumptions
        fields = dict(self._fields or {})
        materials = Materials(self._tables, fields, in_force.replaced, in_force.starts_from, version())
        figures = {}
        with closing(self._pool.outcomes(materials, trials, progress)) as outcomes:
            for key, outcome in outcomes:
                keep_outcome(self._folder, key, outcome)
                figures[key] = outcome.figures
                progress.progress(len(figures) / len(trials))
        return figures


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
