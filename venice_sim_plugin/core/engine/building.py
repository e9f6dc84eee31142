"""Sets the stage: the calendar, the scenario's ways, the city, and the people in it."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from functools import cache

import geopandas as gpd
import pandas as pd
import shapely

from ..base.text import DAY_S
from ..config.almanac import TAGS, Day
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.customs import Custom
from ..config.settings import Settings
from ..tables.coordinates import WGS84
from .city import City
from .detours import Detours
from .event_log import EventLog
from .person import Person
from .plan import Planner, curfew_custom
from .thoughts import RuleThoughts
from .timed_network import TimedNetwork
from .venues import Venues
from .world import World


def calendar_of(
    lines: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions
) -> Callable[[int], Day]:
    """Each day by its number in the run, with the sun as it stands over these streets."""
    middle = middle_of(lines)
    return cache(lambda number: assumptions.calendar.day(settings.first_day + timedelta(number), middle.y))


def middle_of(lines: gpd.GeoDataFrame) -> shapely.Point:
    return gpd.GeoSeries([shapely.box(*lines.total_bounds).centroid], crs=lines.crs).to_crs(WGS84).iloc[0]


def build_city(
    lines: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    areas: gpd.GeoDataFrame,
    land: gpd.GeoDataFrame | None,
    context: RunContext,
) -> City:
    scenario = context.scenario
    settings = context.settings
    assumptions = context.assumptions
    day = calendar_of(lines, settings, assumptions)
    return City(
        TimedNetwork(lines, scenario.rules, list(areas.geometry), land, day, settings), places, day, settings
    )


def build_world(city: City, people: list[Person], context: RunContext) -> World:
    scenario = context.scenario
    settings = context.settings
    assumptions = context.assumptions
    customs = [*(each.custom for each in scenario.events), *assumptions.customs * settings.keeps_customs]
    curfews: dict[str, list[Custom]] = defaultdict(list)
    for number, rule in enumerate(scenario.rules):
        if rule.curfew:  # it keeps indoors all who live or work inside
            owners = [(each.agent_id, place.door) for each in people for place in (each.home, *each.shops)]
            inside, custom = city.network.inside(number, [door for _, door in owners]), curfew_custom(rule)
            for agent_id in {who for (who, _), within in zip(owners, inside, strict=True) if within}:
                curfews[agent_id].append(custom)
    router = city.network.routers(city.network.during(DAY_S // 2, DAY_S // 2), 0).router
    router.expect(place.door for each in people for place in (each.home, *each.shops))
    planner = Planner(
        customs,
        curfews,
        Venues(city, settings, assumptions.wording),
        city.day,
        assumptions.archetypes,
        settings,
    )
    detours = Detours(city, len(people), settings, assumptions.detours)
    return World(settings, city, planner, detours, RuleThoughts(assumptions), EventLog())


def days_table(day: Callable[[int], Day], count: int) -> pd.DataFrame:
    rows = [
        (
            str(each.date),
            ", ".join(tag for tag in TAGS if tag in each.tags),
            each.feast,
            each.sunrise,
            each.sunset,
        )
        for each in map(day, range(count))
    ]
    return pd.DataFrame(rows, columns=["date", "kinds", "feast", "sunrise_min", "sunset_min"])
