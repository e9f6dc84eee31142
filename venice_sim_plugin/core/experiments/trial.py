"""One run of an experiment, from the inputs to a few figures. It may be done in any process."""

import pickle  # nosec B403
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pandas as pd

from ..analysis.claims import known_homes
from ..analysis.flows import whole_trips
from ..analysis.footfall import street_footfall
from ..base.about import version
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.scenario import Scenario
from ..config.settings import Settings
from ..config.vocabulary import Mode
from ..runfile.in_memory import InMemoryRun
from ..runfile.reading import Run, read_run
from ..runfile.summary import Summary
from ..runfile.writing import RunWriter
from ..tables.frames import text
from ..workflows.pipeline import run_prepared
from ..workflows.preparing import Prepared, preparation_settings, prepare

MEASURES = {
    "people": "People",
    "travel_min": "Minutes on the move, a person a day",
    "walked_km": "Kilometres walked, a person a day",
    "ferry_rides": "Ferry rides a day, for 100 people",
    "ferry_users": "Percentage who take a ferry",
    "trips": "Trips, a person a day",
    "trip_m": "Median trip (m)",
    "detours": "Detours, a person a day",
    "detour_m": "Median way to a detour (m)",
    "at_shop": "Percentage of known homes at the shop",
    "cut_off": "Times cut off a day, for 100 people",
    "conversations": "Conversations, a person a day",
    "knowers": "Percentage who know a piece of news",
}


@dataclass(frozen=True)
class Materials:
    """What all runs share."""

    inputs: dict[str, pd.DataFrame]
    fields: dict[str, str]
    assumptions: dict[str, str]
    version: str

    def packed(self) -> bytes:
        return zlib.compress(pickle.dumps(self), 1)


class Trial(NamedTuple):
    settings: Settings
    scenario: Scenario
    areas: pd.DataFrame  # the scenario's, whose files a worker may not see
    access: Access
    keep: bool  # the run file


class Outcome(NamedTuple):
    result: dict[str, Any]  # plain values
    file: bytes


@lru_cache(2)
def _prepared(packed: bytes, settings: Settings) -> tuple[Prepared, Assumptions]:
    # From the experiment's own process.
    materials: Materials = pickle.loads(zlib.decompress(packed))  # nosec B301
    if materials.version != version():
        raise InputError(
            f"A worker has Venice Sim {version()}, not {materials.version}. Install the same on all."
        )
    assumptions = Assumptions(texts=materials.assumptions)
    return prepare(
        materials.inputs, materials.fields, RunContext(settings=settings, assumptions=assumptions)
    ), assumptions


def run_trial(packed: bytes, trial: Trial, feedback: Feedback | None = None) -> Outcome:
    warnings: list[str] = []
    feedback = Feedback(
        warn=warnings.append, cancelled=feedback.cancelled if feedback else bool, on_left_out=SILENT.warn
    )
    prepared, assumptions = _prepared(packed, preparation_settings(trial.settings))
    prepared = replace(prepared, handed_on=prepared.handed_on | {"scenario_areas": trial.areas})
    with TemporaryDirectory() as folder:
        out = (
            RunWriter(Path(folder, "run.gpkg"), feedback)
            if trial.keep
            else InMemoryRun(tables=("agents", "trips", "streets"))
        )
        summary = run_prepared(
            out,
            prepared,
            RunContext(
                settings=trial.settings,
                assumptions=assumptions,
                scenario=trial.scenario,
                access=trial.access,
                feedback=feedback,
            ),
            None,
        )
        run = read_run(out.path) if isinstance(out, RunWriter) else out
        agents, legs = run.table("agents"), run.table("trips")
        passing = street_footfall(run.table("streets"), legs, agents).footfall / summary.days
        result = {"measures": _measures(run, summary, agents, legs), "footfall": passing.round(3).tolist()}
        result |= {"credit": run.info["credit"], "language": summary.language}
        result["warnings"] = warnings
        return Outcome(result, run.path.read_bytes() if trial.keep else b"")


def forget_inputs() -> None:
    _prepared.cache_clear()


def _measures(
    run: Run, summary: Summary, agents: pd.DataFrame, legs: pd.DataFrame
) -> dict[str, float | None]:
    trips, people, days = whole_trips(legs), summary.agents, summary.agents * summary.days
    moving_s = (legs.end_s - legs.start_s).sum() + summary.ferry_rides * run.settings.ferry_wait_s
    figures = {
        "people": people,
        "travel_min": moving_s / 60 / days,
        "walked_km": legs.length_m[legs.means == "walk"].sum() / 1000 / days,
        "ferry_rides": 100 * summary.ferry_rides / days,
        "ferry_users": 100 * trips.agent_id[trips.ferry].nunique() / people,
        "trips": len(trips) / days,
        "trip_m": trips.length_m.median(),
        "detours": summary.detours / days,
        "detour_m": trips.length_m[trips["mode"] == Mode.DETOURING].median(),
        "at_shop": 100 * (text(agents, "lives_at_shop")[known_homes(agents)] == "yes").mean(),
        "cut_off": 100 * (summary.waited + summary.gave_up) / days,
        "conversations": summary.conversations / days,
        "knowers": 100 * summary.knowers.total() / people / max(1, len(summary.knowers)),
    }
    return {name: None if pd.isna(value) else round(float(value), 6) for name, value in figures.items()}
