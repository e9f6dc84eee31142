"""All the steps, from a register and streets to a run file."""

from collections.abc import Mapping
from pathlib import Path

from ..base.feedback import SILENT, Feedback
from ..base.garbage import seldom_collecting
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.scenario import read_scenario
from ..config.settings import DEFAULTS, Settings
from ..engine.mind import Mind
from ..llm.session import open_session
from ..minds.own import OwnMind
from ..population.choosing import choose_people
from ..population.personas import make_personas
from ..runfile.sink import RunSink
from ..runfile.summary import Summary
from ..runfile.writing import RunWriter, run_target
from .building import RunInputs
from .gathering import FoundInputs, Source, find_inputs, fitted_to_streets, read_inputs
from .preparing import Prepared, prepare
from .reuse import reusing
from .simulate import simulate_into


def run(
    out: str | Path,
    *,
    data: str | Path | None = None,
    register: Source = None,
    network: Source = None,
    addresses: Source = None,
    merchants: Source = None,
    places: Source = None,
    landmarks: Source = None,
    parishes: Source = None,
    land: Source = None,
    crossings: Source = None,
    waterways: Source = None,
    canals: Source = None,
    verdicts: Source = None,
    corrections: Source = None,
    totals: Source = None,
    fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    mind: Mind | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
    reuse: bool = False,
) -> Summary:
    """Run every step and write the run file `out`.

    Each input is a file or a table, and takes the place of the one in the folder `data` (by default
    VENICE_SIM_DATA, then the downloaded data, then the sample city). `merchants`, which may be personas,
    and `places` also take the place of the steps that make them. A register with no coordinates is placed
    by the `addresses` and the streets' names (see `place_addresses`). A `mind` of your own chooses the
    detours in place of the rules (see `Mind`). With `reuse`, the prepared register and streets stay in
    memory, and serve the next such run if its data are unchanged.

    >>> print(run("run.gpkg", data="venice", settings=Settings(seed=7)))
    """
    feedback = feedback.without_repeats()
    own_mind = None if mind is None else OwnMind(mind, feedback)
    scenario = read_scenario(settings.scenario)
    context = RunContext(
        settings=scenario.fitting(settings),
        assumptions=assumptions or Assumptions(),
        scenario=scenario,
        access=access or Access(),
        feedback=feedback,
    )
    named = {
        "register": register,
        "network": network,
        "addresses": addresses,
        "merchants": merchants,
        "places": places,
        "landmarks": landmarks,
        "parishes": parishes,
        "land": land,
        "crossings": crossings,
        "waterways": waterways,
        "canals": canals,
        "verdicts": verdicts,
        "corrections": corrections,
        "totals": totals,
    }
    fields = fields or {}
    found, context = find_inputs(data, named, [run_target(out)], context)
    with seldom_collecting():
        prepared, context = read_and_prepare(found, fields, context, reuse=reuse)
        return run_prepared(RunWriter(Path(out), feedback), prepared, context, own_mind)


def read_and_prepare(
    found: FoundInputs, fields: Mapping[str, str], context: RunContext, *, reuse: bool
) -> tuple[Prepared, RunContext]:
    """The first part of the pipeline, and the context with the assumptions that suit the data.

    With `reuse`, the work is skipped if the last such job had these inputs.
    """

    def afresh(context: RunContext) -> Prepared:
        tables = read_inputs(found, fields, context)
        return prepare(tables, fields, fitted_to_streets(context, tables["network"]))

    prepared = reusing(afresh, found, fields, context) if reuse and not found.earlier else afresh(context)
    return prepared, fitted_to_streets(context, prepared.streets)


def run_prepared(sink: RunSink, prepared: Prepared, context: RunContext, own_mind: OwnMind | None) -> Summary:
    """The last part of the pipeline: choose who takes part, give them personas, and simulate them."""
    sources = prepared.sources
    with open_session(context) as session:
        people, sample = choose_people(prepared.people, sources.get("totals"), context)
        inputs = RunInputs(
            personas=make_personas(people, context.part(0.25, 0.3), session),
            streets=prepared.streets,
            places=prepared.places,
            land=sources.get("land"),
            crossings=sources.get("crossings"),
            waterways=prepared.waterways,
            canals=sources.get("canals"),
            register=prepared.register,
            parishes=sources.get("parishes"),
            handed_on=prepared.handed_on | {"sample": sample},
            sources=sources,
            fingerprints=prepared.fingerprints,
        )
        return simulate_into(sink, inputs, context.part(0.3, 1), session, own_mind)
