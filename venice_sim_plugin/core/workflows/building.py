"""The first part of a simulation: from tables to a world with people in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.limits import check_agent_days
from ..boats.berths import at_berths
from ..boats.dispatch import Fleet, dispatch, shipped_to_shops
from ..config.context import RunContext
from ..config.setting_specs import ON
from ..engine.areas import rule_areas, with_event_places
from ..engine.building import build_city, build_world
from ..engine.input_checks import check_locality, check_people, check_scenario
from ..engine.settling import Population, settle
from ..engine.unmatched import check_customs
from ..engine.world import World
from ..network.crossings import warn_of_dry_crossings, with_crossings
from ..network.tidying import tidy_lines
from ..network.waterways import boat_lines, find_waterways, land_around
from ..population.checking import checked_personas
from ..population.corrected import with_edited_routines_marked
from ..register.places import with_parishes
from ..tables.frames import is_synthetic, plain_columns, stack, text
from ..tables.geometry import metric_points
from ..tables.omissions import report_left_out
from .harbour import find_harbour, has_boatmen, moorings_for


@dataclass(frozen=True, kw_only=True)
class RunInputs:
    """The tables from which a run is simulated. The personas are those who have been chosen to take part."""

    personas: gpd.GeoDataFrame
    streets: gpd.GeoDataFrame
    places: gpd.GeoDataFrame
    land: gpd.GeoDataFrame | None = None
    crossings: gpd.GeoDataFrame | None = None  # that the user has drawn
    waterways: gpd.GeoDataFrame | None = None  # likewise
    canals: gpd.GeoDataFrame | None = None  # with their names
    register: gpd.GeoDataFrame | None = None
    parishes: gpd.GeoDataFrame | None = None
    # Tables that earlier steps made, and that go into the run file under these names.
    handed_on: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    # The job's own inputs by their role, whose fingerprints the run file keeps.
    sources: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    fingerprints: Mapping[str, str] = field(default_factory=dict)  # any of those that are known already
    # If all this is taken from an earlier run, its table `run`.
    earlier_info: Mapping[str, str] | None = None
    # If it is a branch of that run, the day and time at which they part.
    branched_on: str = ""


@dataclass(frozen=True, kw_only=True)
class TidyInputs:
    """A run's inputs once they are checked, and in the streets' coordinate system."""

    inputs: RunInputs
    left_out: gpd.GeoDataFrame  # the lines that could not be used
    synthetic: bool  # whether any of them comes from the sample city


@dataclass(frozen=True, kw_only=True)
class BuiltRun:
    """A run that is ready to start."""

    world: World
    population: Population
    fleet: Fleet | None  # None for a run without boats
    left_out: gpd.GeoDataFrame  # the lines, people, shops and places that could not be used
    customs_with_no_place: list[str]  # their names


def tidy_inputs(inputs: RunInputs, context: RunContext) -> TidyInputs:
    """Check the tables, bring them into one coordinate system, and add what the scenario puts on the map."""
    check_agent_days(len(inputs.personas), context.settings.days)
    given_streets = tidy_lines(inputs.streets, None, context.assumptions, context.feedback)
    streets, left_out, _others = with_crossings(given_streets, inputs.crossings, context)
    check_locality(streets, context)
    inputs = replace(
        inputs, waterways=boat_lines(inputs.waterways, given_streets.waterways, context.assumptions)
    )
    personas = checked_personas(inputs.personas)
    if not inputs.earlier_info:
        personas = with_edited_routines_marked(personas)
    personas = personas.to_crs(streets.crs).sort_values("agent_id", ignore_index=True)

    handed_on = dict(inputs.handed_on)
    places = _tidy_places(inputs.places, personas, context)
    if inputs.land is not None and "land" not in handed_on:
        handed_on["land"] = land_around(streets, inputs.land)
        warn_of_dry_crossings(streets, handed_on["land"], context.feedback)
    if not inputs.earlier_info:  # a repeated run has the water that it had
        handed_on |= _water(inputs, personas, places, streets, handed_on.get("land"), context)
    if "scenario_areas" not in handed_on:
        waterways = handed_on.get("waterways")
        handed_on["scenario_areas"] = rule_areas(context.scenario, inputs.parishes, waterways, streets.crs)

    check_people(personas, context)
    return TidyInputs(
        inputs=replace(inputs, personas=personas, streets=streets, places=places, handed_on=handed_on),
        left_out=left_out,
        synthetic=is_synthetic(personas, streets, places),
    )


def build_run(tidy: TidyInputs, context: RunContext) -> BuiltRun:
    """Build the city, settle the personas in it, and warn of whatever in the assumptions has no effect."""
    inputs = tidy.inputs
    areas = inputs.handed_on["scenario_areas"]
    city = build_city(inputs.streets, inputs.places, areas, inputs.handed_on.get("land"), context)
    check_scenario(city, context)
    if city.passed_over:
        context.feedback.warn(
            f"{city.passed_over:,} places are beyond the setting most_of_a_kind, and draw no detours."
        )

    harbour = find_harbour(inputs.personas, inputs.streets, inputs.handed_on, city.network, context)
    personas = at_berths(inputs.personas, harbour.berths) if harbour else inputs.personas
    population = settle(personas, city, context)
    left_out = stack([tidy.left_out, population.left_out, city.left_out])
    report_left_out(left_out, context.feedback)
    if not population.people:
        raise InputError(
            f"None of the {len(inputs.personas):,} personas can take part "
            f"({population.left_out.reason.iloc[0]}). "
            "Check that the personas and the network cover one area, and each layer's coordinate system."
        )

    customs_with_no_place = check_customs(population.people, city, tidy.synthetic, context)
    shipped = shipped_to_shops(harbour, population.people, context) if harbour else ()
    world = build_world(city, population.people, context, shipped)
    fleet = dispatch(harbour, population.people, world, context) if harbour else None
    return BuiltRun(
        world=world,
        population=population,
        fleet=fleet,
        left_out=left_out,
        customs_with_no_place=customs_with_no_place,
    )


def _water(
    inputs: RunInputs,
    personas: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    streets: gpd.GeoDataFrame,
    land: gpd.GeoDataFrame | None,
    context: RunContext,
) -> dict[str, gpd.GeoDataFrame]:
    """The tables `waterways` and `moorings`, as far as the run needs them and the city has any."""
    needs_moorings = has_boatmen(personas, context)
    if not (needs_moorings or context.scenario.names_a_canal):
        return {}
    waterways = find_waterways(
        streets, land=land, lines=inputs.waterways, canals=inputs.canals, feedback=context.feedback
    )
    if waterways.empty:
        context.feedback.info(
            "Nobody rows, since no waterways were found. If there are any, give them or the land as a layer."
        )
        return {}
    if not needs_moorings:
        return {"waterways": waterways}
    return {
        "waterways": waterways,
        "moorings": moorings_for(personas, places, streets, waterways, land, context),
    }


def _tidy_places(
    places: gpd.GeoDataFrame, personas: gpd.GeoDataFrame, context: RunContext
) -> gpd.GeoDataFrame:
    """The places as points in the personas' coordinate system, with those of the scenario's events."""
    if places.empty:
        context.feedback.warn("There are no places to visit, so nobody makes a detour.")
        places = gpd.GeoDataFrame({"place_id": [], "kind": []}, geometry=[], crs=personas.crs, dtype=object)
    else:
        places = plain_columns(metric_points(places, "places", personas.crs), "places")
    places = places.assign(label=text(places, "label"))
    places = with_event_places(places, context.scenario)
    if context.settings.social == ON:  # what each person knows of the city is shown parish by parish
        places = with_parishes(places, personas)
    return places
