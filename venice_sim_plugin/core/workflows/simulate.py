"""From personas, streets and places to a run file."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.guard import guard
from ..base.limits import check_agent_days
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.scenario import Scenario, read_scenario
from ..config.settings import DEFAULTS, Settings
from ..engine.agent import World
from ..engine.areas import rule_areas, with_event_places
from ..engine.building import build_city, build_world, days_table
from ..engine.checks import check_locality, check_people, check_scenario
from ..engine.event_log import Diary
from ..engine.log_tables import diary_tables
from ..engine.mind import Mind
from ..engine.scheduler import run_engine, seldom_collecting
from ..engine.settling import Population, settle
from ..engine.unmatched import check_customs
from ..llm.session import Asker, asking
from ..minds.language import LanguageMind
from ..minds.rules import RuleMind
from ..network.prepare import tidy_lines
from ..population.choosing import choose_people, language_minded
from ..population.personas import checked_people, generate_personas
from ..register.places import with_parishes
from ..runfile.credits import credit_line
from ..runfile.in_memory import HeldRun
from ..runfile.provenance import inherited, rows_behind, run_info
from ..runfile.summary import Summary
from ..runfile.writing import run_target, writing_run
from ..social.society import Society
from ..social.town import Town
from ..tables.coordinates import on_map
from ..tables.frames import (
    is_synthetic,
    metric_points,
    metric_polygons,
    origin,
    plain_columns,
    report_left_out,
    stack,
    text,
)

_AGENT_COLUMNS = ("name", "role", "trade", "archetype", "personality", "source_rows")
_LAND_MARGIN_M = 1500


class Scene(NamedTuple):
    """Where people live out their days, and what is kept with them."""

    network: gpd.GeoDataFrame
    places: gpd.GeoDataFrame
    land: gpd.GeoDataFrame | None
    register: gpd.GeoDataFrame | None
    parishes: gpd.GeoDataFrame | None
    kept: Mapping[str, pd.DataFrame]  # tables of earlier steps
    sources: Mapping[str, pd.DataFrame]  # their inputs, whose hashes are kept
    earlier: Mapping[str, str] | None = None  # the `run` table of the run that all this is taken from


def simulate(
    personas: gpd.GeoDataFrame,
    network: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    out: str | Path,
    *,
    land: gpd.GeoDataFrame | None = None,
    register: gpd.GeoDataFrame | None = None,
    parishes: gpd.GeoDataFrame | None = None,
    totals: pd.DataFrame | None = None,
    scenario: Scenario | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    mind: Mind | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> Summary:
    """Simulate the personas' days and write the run file `out`.

    `land` is a backdrop, and keeps doors on their island. From `register` (see `read_register`) the rows
    behind the agents are kept. `parishes` serve a scenario that names some; `scenario` is by default the one
    in the settings. The sample is fitted to `totals`. `access` matters only for a language model.

    >>> print(simulate(personas, streets, places, "run.gpkg", settings=Settings(days=3)))
    """
    feedback = feedback.without_repeats()
    guard([run_target(out)], [access.replay if access else None])
    assumptions, scenario = assumptions or Assumptions(), scenario or read_scenario(settings.scenario)
    settings = scenario.fitting(assumptions.city.fitting(settings, feedback))
    inputs = on_map({"personas": personas, "network": network, "places": places}, {}, settings.crs, feedback)
    personas = checked_people(
        inputs["personas"], "personas", ["routine"], "Use the output of Generate personas."
    )
    personas, sample = choose_people(personas, totals, scenario.story, settings, assumptions, feedback)
    if settings.fill_to or any(role.invented for role in scenario.story.roles):
        by_rules = replace(settings, personas_by="rules")
        personas = generate_personas(personas, settings=by_rules, assumptions=assumptions)
    scene = Scene(inputs["network"], inputs["places"], land, register, parishes, {"sample": sample}, inputs)
    return simulate_to(Path(out), personas, scene, scenario, settings, assumptions, mind, access, feedback)


def simulate_to(
    out: Path | HeldRun,
    personas: gpd.GeoDataFrame,
    scene: Scene,
    scenario: Scenario,
    settings: Settings,
    assumptions: Assumptions,
    mind: Mind | None,
    access: Access | Asker | None,
    feedback: Feedback,
) -> Summary:
    """For personas who are chosen already, and settings that fit the scenario."""
    network, places, land, register, parishes, tables, sources, earlier = scene
    inputs, kept = {"personas": personas, "network": network, "places": places, **sources}, dict(tables)
    check_agent_days(len(personas), settings.days)
    lines, omitted = tidy_lines(network, None, assumptions)
    personas = checked_people(personas, "personas", ["routine"], "Use the output of Generate personas.")
    personas = personas.to_crs(lines.crs).sort_values("agent_id", ignore_index=True)
    if "scenario_areas" not in kept:
        kept["scenario_areas"] = rule_areas(scenario, parishes, lines.crs)
    if places.empty:
        feedback.warn("There are no places to visit, so nobody makes a detour.")
        places = gpd.GeoDataFrame({"place_id": [], "kind": []}, geometry=[], crs=lines.crs, dtype=object)
    else:
        places = plain_columns(metric_points(places, "places", lines.crs), "places")
    places = with_event_places(places.assign(label=text(places, "label")), scenario)
    places = with_parishes(places, personas) if settings.social == "on" else places
    if land is not None and "land" not in kept:
        kept["land"] = _backdrop(metric_polygons(land, "land", lines.crs), lines).assign(origin=origin(land))
    check_locality(lines, assumptions, feedback)
    check_people(personas, scenario, settings, assumptions, feedback)
    synthetic = is_synthetic(personas, lines, places)

    with (
        asking(access, settings, assumptions, feedback) as asker,
        nullcontext(out) if isinstance(out, HeldRun) else writing_run(out, feedback) as writer,
        seldom_collecting(),
    ):
        started = time.perf_counter()
        city = build_city(
            lines, places, scenario, kept["scenario_areas"], kept.get("land"), settings, assumptions
        )
        check_scenario(scenario, city, settings, assumptions, feedback)
        if city.passed_over:
            feedback.warn(
                f"{city.passed_over:,} places are beyond the setting most_of_a_kind, and draw no detours."
            )
        population = settle(personas, city, settings, assumptions.roles, feedback)
        omitted = stack([omitted, population.left_out, city.left_out])
        report_left_out(omitted, feedback)
        if not population.residents:
            raise InputError(
                f"None of the {len(personas):,} personas can take part "
                f"({population.left_out.reason.iloc[0]}). "
                "Check that the personas and the network cover one area, and each layer's coordinate system."
            )
        check_customs(population.residents, city, synthetic, scenario, settings, assumptions, feedback)
        summary = Summary(
            out.path if isinstance(out, HeldRun) else out,
            len(population.residents),
            settings.days,
            synthetic,
            scenario=scenario.title,
        )
        world = build_world(city, population.residents, scenario, settings, assumptions)
        minds = mind or RuleMind(assumptions), asker
        for diary in _live(population, world, scenario, assumptions, *minds, feedback.part(0, 0.95)):
            batch = diary_tables(diary, settings, lines.crs)
            summary.engine_seconds += time.perf_counter() - started
            summary.count(batch)
            for name, table in batch.items():
                writer.add(name, table)
            started = time.perf_counter()

        agents = population.agents
        agents = agents.assign(**{name: text(agents, name) for name in _AGENT_COLUMNS})
        kept["left_out"] = _added(kept.get("left_out", omitted[:0]), omitted)
        kept |= {"agents": agents, "shops": population.shops, "places": places, "streets": lines}
        kept["days"] = days_table(city.day, settings.days)
        if not scenario.rules:
            del kept["scenario_areas"]
        if register is not None:
            kept["register_rows"] = rows_behind(agents, register)
        if len(moved := city.ways.moved_doors(lines.crs)):
            kept["doors_moved"] = moved
            feedback.info(f"{len(moved):,} doors open onto a street of their own island, not the nearest.")
        if asker.used:
            kept = asker.tables() | kept
            summary.language, summary.cost = asker.totals(), asker.cost()
        for name, table in kept.items():
            writer.add(name, table.to_crs(lines.crs) if isinstance(table, gpd.GeoDataFrame) else table)
        summary.left_out = len(kept["left_out"])
        feedback.progress(0.99)
        credit = assumptions.city.credit or credit_line(
            {"register": personas, "streets": lines, "land": land, "landmarks": places}
        )
        info = (
            run_info(summary, settings, assumptions, {} if isinstance(out, HeldRun) else inputs)
            | {"credit": credit, "texts": asker.texts, "scenario": scenario.text}
            | {"fields": json.dumps({} if register is None else register.attrs.get("fields", {}))}
        )
        writer.finish(inherited(info, earlier) if earlier else info)
    return summary


def _live(
    population: Population,
    world: World,
    scenario: Scenario,
    assumptions: Assumptions,
    mind: Mind,
    asker: Asker,
    feedback: Feedback,
) -> Iterator[Diary]:
    minded = language_minded(population.agents, world.settings, feedback)
    asker.announce(0, len(minded))

    def live(mind: Mind, feedback: Feedback) -> Iterator[Diary]:
        if world.settings.social == "off":
            return run_engine(population.residents, world, mind, feedback)
        town = Town(population.residents, world, assumptions.social, asker, set(minded.agent_id))
        return Society(town, scenario.story, assumptions, mind).live(feedback)

    if minded.empty:
        return live(mind, feedback)
    mixed = LanguageMind(asker, pd.DataFrame(minded.drop(columns="geometry")), mind)
    return mixed.think(live(mixed, feedback.part(0, 0.7)), feedback.part(0.7, 1))


def _added(earlier: gpd.GeoDataFrame, omitted: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The rows left out. A repeated run finds some of them again."""
    listed = set(zip(earlier.row_id, earlier.reason, strict=True))
    new = [each not in listed for each in zip(omitted.row_id, omitted.reason, strict=True)]
    return stack([earlier, omitted.loc[new]])


def _backdrop(land: gpd.GeoDataFrame, lines: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    shapes = land.geometry
    west, south, east, north = lines.total_bounds
    near = shapes.cx[
        west - _LAND_MARGIN_M : east + _LAND_MARGIN_M, south - _LAND_MARGIN_M : north + _LAND_MARGIN_M
    ]
    return gpd.GeoDataFrame(geometry=near[near.area > 0].simplify(0.3))
