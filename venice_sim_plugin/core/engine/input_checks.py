"""Warns of inputs that would make a run mean something other than the user thinks."""

import geopandas as gpd
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import some
from ..config.assumptions import Assumptions
from ..config.built_in import SAME_CITY_DEGREES
from ..config.context import RunContext
from ..config.customs import Custom
from ..config.entries import Point
from ..config.roles import MERCHANT
from ..config.scenario import CANALS, LOW_BRIDGES, Scenario
from ..config.settings import DEFAULTS
from ..config.terms import terms_of
from ..config.trades_and_places import Work
from ..tables.frames import text
from .building import middle_of
from .city import City


def check_locality(lines: gpd.GeoDataFrame, context: RunContext) -> None:
    """Say which assumptions are used, and warn if the streets lie far from the city that they describe.

    A scenario that is written for another city raises InputError.
    """
    middle = middle_of(lines)
    _refuse_scenario_of_another_city(middle, context.scenario)
    _name_assumptions(context)

    locality = context.assumptions.city
    if locality.around and _is_elsewhere(middle, locality.around):
        context.feedback.warn(
            f"These streets are not in {locality.name}, but its trades, feasts, customs and thoughts are "
            "used. If that is not meant, give the data folder a city.toml of its own, in a subfolder named "
            "assumptions."
        )


def _name_assumptions(context: RunContext) -> None:
    assumptions = context.assumptions
    in_force = terms_of(assumptions.is_venetian).assumptions
    if assumptions.replaced:
        in_force += f", with these files replaced: {some(list(assumptions.replaced))}"
    context.feedback.info(f"Assumptions: {in_force}.")
    if not assumptions.is_venetian and context.settings.start == DEFAULTS.start:
        context.feedback.warn(
            "The first day is the built-in one. Give one of your own period, as the setting start."
        )


def _is_elsewhere(middle: shapely.Point, city_middle: Point) -> bool:
    return bool(middle.distance(shapely.Point(city_middle)) > SAME_CITY_DEGREES)


def _refuse_scenario_of_another_city(middle: shapely.Point, scenario: Scenario) -> None:
    own_city = scenario.only_in
    if own_city and _is_elsewhere(middle, own_city.around):
        raise InputError(
            f"The scenario '{scenario.title}' is written for {own_city.name}, and these streets lie "
            "elsewhere. Choose one that suits any city, such as news or no-ferries. Or save a copy of it, "
            "put in your own city's places, points and dates, and delete its line only_in."
        )


def check_people(personas: pd.DataFrame, context: RunContext) -> None:
    """Warn of doubtful assumptions, of archetypes and roles that they lack, and of idle settings."""
    settings = context.settings
    assumptions = context.assumptions
    feedback = context.feedback
    assumptions.warn_of_doubts(feedback)

    unknown_archetypes = sorted(set(text(personas, "archetype")) - {"", *assumptions.archetypes})
    if unknown_archetypes:
        feedback.warn(
            f"Archetypes not in archetypes.toml like every kind of place alike: {some(unknown_archetypes)}."
        )

    story_roles = [role.name for role in context.scenario.story.roles]
    occupations = text(personas, "role")[text(personas, "work") != ""]
    known_roles = {"", MERCHANT, *assumptions.roles.by_name, *story_roles, *occupations}
    unknown_roles = sorted(set(text(personas, "role")) - known_roles)
    if unknown_roles:
        feedback.warn(
            f"Roles that are neither {MERCHANT} nor in roles.toml keep no shop: {some(unknown_roles)}."
        )

    if settings.detours_a_day and not settings.detour_hours:
        feedback.warn("The hours for detours end when they begin, so nobody makes one.")
    if settings.ignored:
        feedback.warn(f"The published method takes no account of {some(settings.ignored)}.")


def check_scenario(city: City, context: RunContext) -> None:
    """Say what each of the scenario's rules closes, and warn of rules and events that have no effect.

    One that does nothing would otherwise pass for one that makes no difference. An event that names an
    unknown place, role or archetype raises InputError.
    """
    scenario = context.scenario
    settings = context.settings
    feedback = context.feedback
    if scenario.start and scenario.start != settings.first_day:
        feedback.warn(
            f"The scenario is meant for {scenario.start}, but the run starts on {settings.first_day}."
        )

    ever_in_force = city.network.during(0, settings.duration_s)
    for number, rule in enumerate(scenario.rules):
        if number in ever_in_force:
            _report_what_is_closed(number, city, feedback)
        else:
            feedback.warn(f"In the scenario, '{rule.name}' has no effect: its days are not the run's.")

    days = [city.day(number) for number in range(settings.days)]
    for event in scenario.events:
        custom = event.custom
        _refuse_unknown_place(custom, city)
        _refuse_unknown_people(custom, context.assumptions)
        if not any(custom.period.applies(day) for day in days):
            feedback.warn(f"In the scenario, '{custom.name}' has no effect: its days are not the run's.")


def _report_what_is_closed(rule_number: int, city: City, feedback: Feedback) -> None:
    rule = city.network.rules[rule_number]
    name = rule.name
    chains = len(city.network.shut_chains[rule_number])
    rides = len(city.network.shut_rides[rule_number])
    places = city.shut(frozenset([rule_number])).sum()
    if chains or rides or places:
        feedback.info(
            f"Closed by '{name}': stretches of street, {chains:,}; ferry rides, {rides:,}; "
            f"places, {places:,}."
        )
    elif rule.closes.isdisjoint([CANALS, LOW_BRIDGES]):  # what those do to boats is told with the boats
        feedback.warn(f"In the scenario, '{name}' has no effect: its area holds nothing to close.")


def _refuse_unknown_place(event: Custom, city: City) -> None:
    """Stop the run if a scenario's event is held at a place that the city does not have."""
    if not city.named(event.to[0]):
        raise InputError(
            f"The scenario's event '{event.name}' is at '{event.to[0]}', which is no place near a "
            "street. Use a label or id from the places layer, or a longitude and latitude in the city."
        )


def _refuse_unknown_people(event: Custom, assumptions: Assumptions) -> None:
    """Stop the run if a scenario's event names a role or an archetype that the assumptions do not have."""
    known_words = {"role": {MERCHANT, *assumptions.roles.by_name}, "archetype": set(assumptions.archetypes)}
    occupations = {trade.english.lower() for trade in assumptions.trades if trade.work != Work.SHOP}
    for trait, among in event.who:
        if trait not in known_words:
            continue
        unknown = {*among.wanted, *among.barred} - {word.lower() for word in known_words[trait]}
        if trait == "role":
            unknown -= occupations
        if unknown:
            raise InputError(
                f"The scenario's event '{event.name}' names the {trait} '{min(unknown)}'. "
                f"Use one of {', '.join(sorted(known_words[trait]))}."
            )
