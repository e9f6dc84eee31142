"""Finds what would make a run mean something other than the user thinks."""

import geopandas as gpd
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import some
from ..config.context import RunContext
from ..config.roles import MERCHANT
from ..tables.frames import text
from .building import middle_of
from .city import City

_ELSEWHERE_DEGREES = 0.2


def check_locality(lines: gpd.GeoDataFrame, context: RunContext) -> None:
    assumptions = context.assumptions
    feedback = context.feedback
    city = assumptions.city
    if city.around and middle_of(lines).distance(shapely.Point(city.around)) > _ELSEWHERE_DEGREES:
        feedback.warn(
            f"These streets are not in {city.name}, but its trades, feasts, customs and thoughts are used. "
            "Give the data folder a subfolder named assumptions, with a city.toml and your own files."
        )


def check_people(personas: pd.DataFrame, context: RunContext) -> None:
    scenario = context.scenario
    settings = context.settings
    assumptions = context.assumptions
    feedback = context.feedback
    assumptions.warn_of_doubts(feedback)
    if strange := set(text(personas, "archetype")) - {"", *assumptions.archetypes}:
        feedback.warn(
            f"Archetypes not in archetypes.toml like every kind of place alike: {some(sorted(strange))}."
        )
    roles = {"", MERCHANT, *assumptions.roles.by_name, *(role.name for role in scenario.story.roles)}
    if strange := set(text(personas, "role")) - roles:
        feedback.warn(
            f"Roles that are neither {MERCHANT} nor in roles.toml keep no shop: {some(sorted(strange))}."
        )
    if settings.detours_a_day and not settings.detour_hours:
        feedback.warn("The hours for detours end when they begin, so nobody makes one.")
    if settings.ignored:
        feedback.warn(f"The published method takes no account of {some(settings.ignored)}.")


def check_scenario(city: City, context: RunContext) -> None:
    """A rule that does nothing would pass for one that makes no difference."""
    scenario = context.scenario
    settings = context.settings
    assumptions = context.assumptions
    feedback = context.feedback
    network, days = city.network, [city.day(n) for n in range(settings.days)]
    if scenario.start and scenario.start != settings.first_day:
        feedback.warn(
            f"The scenario is meant for {scenario.start}, but the run starts on {settings.first_day}."
        )
    known = {"role": {MERCHANT, *assumptions.roles.by_name}, "archetype": set(assumptions.archetypes)}
    in_force = network.during(0, settings.duration_s)
    for number, rule in enumerate(scenario.rules):
        counts = (
            len(network.closed[number]),
            len(network.shut_rides[number]),
            city.shut(frozenset([number])).sum(),
        )
        if number not in in_force or not any(counts):
            cause = "its area holds nothing to close" if number in in_force else "its days are not the run's"
            feedback.warn(f"In the scenario, '{rule.name}' has no effect: {cause}.")
        else:
            feedback.info(
                "Closed by '{}': stretches of street, {:,}; ferry rides, {:,}; places, {:,}.".format(
                    rule.name, *counts
                )
            )
    for custom, _ in scenario.events:
        if not city.named(custom.to[0]):
            raise InputError(
                f"The scenario's event '{custom.name}' is at '{custom.to[0]}', which is no place near a "
                "street. Use a label or id from the places layer, or a longitude and latitude in the city."
            )
        for key, among in custom.who:
            if key in known and (strange := {*among.wanted, *among.barred} - set(map(str.lower, known[key]))):
                raise InputError(
                    f"The scenario's event '{custom.name}' names the {key} '{min(strange)}'. "
                    f"Use one of {', '.join(sorted(known[key]))}."
                )
        if not any(map(custom.period.applies, days)):
            feedback.warn(f"In the scenario, '{custom.name}' has no effect: its days are not the run's.")
