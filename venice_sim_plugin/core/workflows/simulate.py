"""From personas, streets and places to a run: build it, run it and record it."""

import time
from dataclasses import replace
from pathlib import Path

import geopandas as gpd
import pandas as pd

from ..base.feedback import SILENT, Feedback
from ..base.garbage import seldom_collecting
from ..base.guard import guard
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.scenario import Scenario, read_scenario
from ..config.settings import DEFAULTS, Settings
from ..config.vocabulary import RULES
from ..engine.mind import Mind
from ..llm.session import LlmSession, open_session
from ..minds.own import OwnMind
from ..population.checking import checked_personas
from ..population.choosing import choose_people
from ..population.corrected import corrected_personas
from ..population.personas import generate_personas
from ..register.corrections import read_corrections
from ..runfile.sink import RunSink
from ..runfile.summary import Summary
from ..runfile.writing import RunWriter, run_target
from ..tables.coordinates import on_map
from ..tables.whereabouts import assumptions_for
from .building import RunInputs, build_run, tidy_inputs
from .preparing import corrections_to_keep
from .recording import Recorder
from .running import run_days


def simulate(
    personas: gpd.GeoDataFrame,
    network: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    out: str | Path,
    *,
    land: gpd.GeoDataFrame | None = None,
    crossings: gpd.GeoDataFrame | None = None,
    waterways: gpd.GeoDataFrame | None = None,
    canals: gpd.GeoDataFrame | None = None,
    register: gpd.GeoDataFrame | None = None,
    parishes: gpd.GeoDataFrame | None = None,
    totals: pd.DataFrame | None = None,
    corrections: pd.DataFrame | None = None,
    scenario: Scenario | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    mind: Mind | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> Summary:
    """Simulate the personas' days and write the run file `out`.

    `land` keeps doors on their island, and boats go between its polygons unless `waterways` has lines for
    them. `canals` gives those their names, and `crossings` are further ferries. From `register` (see
    `read_register`) the rows behind the agents are kept. `parishes` serve a scenario that names some;
    `scenario` is by default the one in the settings. The sample is fitted to `totals`, and `corrections` are
    applied to the personas. A `mind` of your own chooses the detours in place of the rules (see `Mind`).
    `access` matters only for a language model.

    >>> print(simulate(personas, streets, places, "run.gpkg", settings=Settings(days=3)))
    """
    feedback = feedback.without_repeats()
    access = access or Access()
    own_mind = None if mind is None else OwnMind(mind, feedback)
    guard([run_target(out)], [access.replay])
    assumptions = assumptions or Assumptions()
    scenario = scenario or read_scenario(settings.scenario)
    settings = scenario.fitting(assumptions.city.fitting(settings, feedback))
    sources = on_map({"personas": personas, "network": network, "places": places}, {}, settings.crs, feedback)
    context = RunContext(
        settings=settings,
        assumptions=assumptions_for(assumptions, sources["network"]),
        scenario=scenario,
        access=access,
        feedback=feedback,
    )

    personas = checked_personas(sources["personas"])
    if rulings := read_corrections(corrections, settings):
        personas = corrected_personas(personas, rulings, register, context)
        sources["corrections"] = corrections
    chosen, sample = _choose_personas(personas, totals, context)
    inputs = RunInputs(
        personas=chosen,
        streets=sources["network"],
        places=sources["places"],
        land=land,
        crossings=crossings,
        waterways=waterways,
        canals=canals,
        register=register,
        parishes=parishes,
        handed_on={"sample": sample} | corrections_to_keep(rulings),
        sources=sources,
    )
    with open_session(context) as session:
        return simulate_into(RunWriter(Path(out), feedback), inputs, context, session, own_mind)


def simulate_into(
    sink: RunSink,
    inputs: RunInputs,
    context: RunContext,
    session: LlmSession,
    own_mind: OwnMind | None = None,
) -> Summary:
    """Simulate the chosen personas, and record the run in the sink. Every job that makes a run ends here.

    The context's settings must already fit its scenario: see `Scenario.fitting`.
    """
    tidy = tidy_inputs(inputs, context)
    with (
        sink.opened(tidy.inputs.streets.crs, context.settings.duration_s, len(tidy.inputs.personas)),
        seldom_collecting(),
    ):
        started = time.perf_counter()
        built = build_run(tidy, context)
        logs = run_days(built, context.part(0, 0.95), session, own_mind)

        recorder = Recorder(sink, tidy, built, context, session)
        recorder.record_days(logs, started)
        if own_mind:
            recorder.summary.own_mind = own_mind.name
            recorder.summary.own_mind_account = own_mind.account()
        recorder.record_the_rest(inputs)
    return recorder.summary


def _choose_personas(
    personas: gpd.GeoDataFrame, totals: pd.DataFrame | None, context: RunContext
) -> tuple[gpd.GeoDataFrame, pd.DataFrame]:
    """Those who take part, and the table of the sample. Anyone who is invented gets a persona by rule."""
    chosen, sample = choose_people(personas, totals, context)
    story_invents_people = any(role.invented for role in context.scenario.story.roles)
    if context.settings.fill_to or story_invents_people:
        by_rules = replace(context.settings, personas_by=RULES)
        chosen = generate_personas(chosen, settings=by_rules, assumptions=context.assumptions)
    return chosen, sample
