"""All the steps, from a register and streets to a run file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.guard import Target, guard
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.folders import find_texts
from ..config.roles import MERCHANT
from ..config.scenario import Scenario, read_scenario
from ..config.settings import DEFAULTS, SPECS, Settings
from ..inputs.choosing import choose_files, compare_inputs, refuse_to_mix
from ..inputs.reading import read_table
from ..llm.session import asking
from ..network.prepare import prepare_network
from ..population.choosing import choose_people
from ..population.personas import checked_people, generate_personas
from ..register.audit import audit_data
from ..register.merchants import resolve_merchants
from ..register.places import complete_places, extract_places
from ..register.published import published_merchants, published_places
from ..register.reading import read_register
from ..runfile.in_memory import HeldRun
from ..runfile.reading import Run, read_run
from ..runfile.summary import Summary
from ..runfile.writing import run_target
from ..tables.coordinates import on_map
from ..tables.frames import located, plain_columns, stack
from .simulate import Scene, simulate_to

Source: TypeAlias = str | Path | pd.DataFrame | None
ROLES = ("register", "network", "merchants", "places", "landmarks", "parishes", "land", "verdicts", "totals")


class Prepared(NamedTuple):
    """The inputs, and what the steps before the personas make of them."""

    inputs: dict[str, pd.DataFrame]
    people: gpd.GeoDataFrame
    lines: gpd.GeoDataFrame
    places: gpd.GeoDataFrame
    register: gpd.GeoDataFrame | None
    kept: dict[str, pd.DataFrame]


def run(
    out: str | Path,
    *,
    data: str | Path | None = None,
    register: Source = None,
    network: Source = None,
    merchants: Source = None,
    places: Source = None,
    landmarks: Source = None,
    parishes: Source = None,
    land: Source = None,
    verdicts: Source = None,
    totals: Source = None,
    fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> Summary:
    """Run every step and write the run file `out`.

    Each input is a file or a table, and takes the place of the one in the folder `data` (by default
    VENICE_SIM_DATA, then the downloaded data, then the sample city). `merchants`, which may be personas,
    and `places` also take the place of the steps that make them.

    >>> print(run("run.gpkg", data="venice", settings=Settings(seed=7)))
    """
    feedback = feedback.without_repeats()
    sources = (register, network, merchants, places, landmarks, parishes, land, verdicts, totals)
    named, scenario = dict(zip(ROLES, sources, strict=True)), read_scenario(settings.scenario)
    fields = fields or {}
    inputs, settings, assumptions, access = gather(
        data, named, [run_target(out)], fields, scenario.fitting(settings), assumptions, access, feedback
    )
    prepared = prepare(inputs, fields, settings, assumptions, feedback)
    return live(prepared, Path(out), scenario, settings, assumptions, access, feedback)


def gather(
    data: str | Path | None,
    named: Mapping[str, Source],
    targets: Sequence[Target],
    fields: Mapping[str, str],
    settings: Settings,
    assumptions: Assumptions | None,
    access: Access | None,
    feedback: Feedback,
) -> tuple[dict[str, pd.DataFrame], Settings, Assumptions, Access]:
    """Each role's table, with the settings, assumptions and texts that the data folder brings.

    Nothing is read until the job's `targets` have passed the guard.
    """
    if strange := set(named) - set(ROLES):
        raise InputError(f"'{min(strange)}' is no input. Use {', '.join(ROLES)}.")
    given = {role: source for role, source in named.items() if source is not None}
    folder, files = choose_files(data, given)
    sources, assumptions, access = files | given, assumptions or Assumptions(), access or Access()
    paths = [source for source in sources.values() if not isinstance(source, pd.DataFrame)]
    guard(targets, [*paths, access.replay])
    if folder and (folder / "assumptions").is_dir():
        assumptions = assumptions.over(folder / "assumptions")
    settings, fields = assumptions.city.fitting(settings, feedback), assumptions.city.columns | dict(fields)
    read = partial(read_table, columns=fields.values(), encoding=settings.encoding, feedback=feedback)
    inputs = {
        role: each if isinstance(each, pd.DataFrame) else read(each, role) for role, each in sources.items()
    }
    if not data:
        refuse_to_mix(inputs, given)
    inputs = on_map(inputs, fields, settings.crs, feedback)
    earlier = read_run(access.replay) if access.replay else None
    if earlier:
        compare_inputs(earlier.info, inputs, bool(data or given), feedback)
        settings, assumptions = _as_in(earlier, settings, assumptions, access.offline)
    texts = folder and find_texts(folder)
    # A replay of a run that had other texts goes by the passages recorded in it.
    if texts and not access.texts and (not earlier or earlier.info["texts"] in ("", texts.name)):
        access = replace(access, texts=texts)
    names = (f"{table.attrs.get('name', 'a table')} ({role})" for role, table in inputs.items())
    feedback.info(f"Inputs: {', '.join(names)}.")
    return inputs, settings, assumptions, access


def _as_in(
    earlier: Run, settings: Settings, assumptions: Assumptions, offline: bool
) -> tuple[Settings, Assumptions]:
    """With the built-in assumptions of an earlier run's release, without which its answers would not fit.

    Where no server is asked, a model that is left at today's default is also the earlier run's.
    """
    users_own = json.loads(earlier.info["own_assumptions"])
    built_in = {name: text for name, text in earlier.assumptions.items() if name not in users_own}
    for name in ("model", "persona_model"):
        if offline and getattr(settings, name) == getattr(DEFAULTS, name):
            settings = replace(settings, **{name: getattr(earlier.settings, name)})
    return settings, Assumptions(texts=built_in | assumptions.replaced)


def preparation_settings(settings: Settings) -> Settings:
    """Only what `prepare` depends on, so that runs which agree in that can share its work."""
    names = [
        name for name, spec in SPECS.items() if {"merchants", "places", "audit", "repair"} & set(spec.steps)
    ]
    if not settings.draw_unknown_homes and settings.population == "merchants":
        names.remove("seed")
    return Settings(**{name: getattr(settings, name) for name in names})


def prepare(
    inputs: dict[str, pd.DataFrame],
    fields: Mapping[str, str],
    settings: Settings,
    assumptions: Assumptions,
    feedback: Feedback = SILENT,
) -> Prepared:
    feedback.progress(0.05)
    streets = prepare_network(
        inputs["network"], settings=settings, assumptions=assumptions, feedback=feedback.part(0.05, 0.1)
    )
    kept, omitted, rows = streets.to_inspect(), [streets.left_out], None
    if "register" in inputs:
        rows = read_register(
            inputs["register"],
            fields=fields,
            parishes=inputs.get("parishes"),
            assumptions=assumptions,
            feedback=feedback,
        )

    if (people := inputs.get("merchants")) is None:
        resolved = resolve_merchants(
            rows,
            verdicts=inputs.get("verdicts"),
            settings=settings,
            assumptions=assumptions,
            feedback=feedback.part(0.1, 0.2),
        )
        people, kept["links"] = resolved.merchants, resolved.links
        if len(resolved.variants):
            kept["variants"] = resolved.variants
        kept["audit"] = audit_data(
            rows,
            streets.lines,
            parishes=inputs.get("parishes"),
            merchants=people[people.role == MERCHANT],
            settings=settings,
            assumptions=assumptions,
        )
        omitted.append(resolved.left_out)
    elif {"dailyRoutine", "shop_type"} & set(people.columns):
        people = published_merchants(people, assumptions)

    if (sites := inputs.get("places")) is None:
        found = extract_places(
            rows,
            landmarks=inputs.get("landmarks"),
            settings=settings,
            assumptions=assumptions,
            feedback=feedback.part(0.2, 0.25),
        )
        sites, omitted = found.places, [*omitted, found.left_out]
    elif "id" in sites and "place_id" not in plain_columns(sites, "places"):
        sites = published_places(sites)
        found = complete_places(sites, sites, inputs.get("landmarks"), settings, assumptions)
        sites, omitted = found.places, [*omitted, found.left_out]
    people = checked_people(people, "merchants", ["trade"], "Use the Merchants output of Resolve merchants.")
    listed = stack(omitted)
    kept["left_out"] = listed[
        located(listed) | ~listed.row_id.duplicated()
    ]  # each step lists a row with no point
    return Prepared(inputs, people, streets.lines, sites, rows, kept)


def live(
    prepared: Prepared,
    out: Path | HeldRun,
    scenario: Scenario,
    settings: Settings,
    assumptions: Assumptions,
    access: Access,
    feedback: Feedback,
) -> Summary:
    inputs, people, lines, places, rows, kept = prepared
    with asking(access, settings, assumptions, feedback) as asker:
        common: dict[str, Any] = {"settings": settings, "assumptions": assumptions, "access": asker}
        people, sample = choose_people(
            people, inputs.get("totals"), scenario.story, settings, assumptions, feedback
        )
        personas = generate_personas(people, **common, feedback=feedback.part(0.25, 0.3))
        scene = Scene(
            lines, places, inputs.get("land"), rows, inputs.get("parishes"), kept | {"sample": sample}, inputs
        )
        return simulate_to(
            out, personas, scene, scenario, settings, assumptions, None, asker, feedback.part(0.3, 1)
        )
