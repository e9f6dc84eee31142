"""Builds what a run takes place in: the calendar, the city, and the world that its agents share."""

from collections.abc import Callable, Collection
from datetime import timedelta
from functools import cache

import geopandas as gpd
import pandas as pd
import shapely

from ..config.almanac import TAGS, Day
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.customs import Custom, Each
from ..config.scenario import Scenario
from ..config.settings import Settings
from ..network.doors import Door
from ..tables.coordinates import WGS84
from .attendance import Attendance
from .bookings import Bookings
from .check_times import CheckTimes
from .city import City
from .detours import Detours
from .event_log import EventLog
from .participants import runners
from .person import Person
from .plan import Planner
from .shops import Shops
from .thoughts import RuleThoughts
from .timed_network import TimedNetwork
from .timetable import Customs, curfew_custom
from .venues import Venues
from .world import World


def calendar_of(
    lines: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions
) -> Callable[[int], Day]:
    """A function that gives a day by its number in the run, with the sun as it stands over these streets."""
    latitude = middle_of(lines).y

    @cache
    def day(number: int) -> Day:
        return assumptions.calendar.day(settings.first_day + timedelta(days=number), latitude)

    return day


def middle_of(lines: gpd.GeoDataFrame) -> shapely.Point:
    """The middle of the box around the lines, in longitude and latitude."""
    middle = shapely.box(*lines.total_bounds).centroid
    return gpd.GeoSeries([middle], crs=lines.crs).to_crs(WGS84).iloc[0]


def days_table(day: Callable[[int], Day], count: int) -> pd.DataFrame:
    """The run's table `days`: for each, its date, what kind of day it is, its feast, and the sun's times."""
    days = [day(number) for number in range(count)]
    return pd.DataFrame(
        {
            "date": [str(today.date) for today in days],
            "kinds": [", ".join(tag for tag in TAGS if tag in today.tags) for today in days],
            "feast": [today.feast for today in days],
            "sunrise_min": [today.sunrise for today in days],
            "sunset_min": [today.sunset for today in days],
        }
    )


def build_city(
    lines: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    areas: gpd.GeoDataFrame,
    land: gpd.GeoDataFrame | None,
    context: RunContext,
) -> City:
    """Build the city from its streets and places. `areas` has a row for each of the scenario's rules."""
    settings = context.settings
    day = calendar_of(lines, settings, context.assumptions)
    network = TimedNetwork(
        lines, rules=context.scenario.rules, areas=list(areas.geometry), land=land, day=day, settings=settings
    )
    return City(network, places, day, settings)


def build_world(
    city: City, people: list[Person], context: RunContext, shipped: Collection[str] = ()
) -> World:
    """Build the parts of the engine that serve all these people, around an empty event log.

    No workplace sends out for the goods that are `shipped` to the shops.
    """
    settings = context.settings
    assumptions = context.assumptions
    customs = [event.custom for event in context.scenario.events]
    if settings.keeps_customs:
        customs += [
            custom
            for custom in assumptions.customs
            if custom.each != Each.WORKPLACE or custom.buys not in shipped
        ]
    only = _curfews(city, people, context.scenario)
    customs += only
    of_workplaces = [custom for custom in customs if custom.each == Each.WORKPLACE]
    if of_workplaces:  # which are all of one file, and so have the same manners
        only |= dict.fromkeys(of_workplaces, runners(people, of_workplaces[0].manners))
    laid_over_routines = Customs(customs=customs, only=only, day=city.day, context=context)

    shops = Shops(people if settings.method.keeps_customs else [], city, assumptions.bought_in_passing)
    attendance = Attendance(shops, laid_over_routines, city, settings)
    venues = Venues(city, customs, attendance.on, context)
    return World(
        settings=settings,
        city=city,
        planner=Planner(laid_over_routines, venues, settings),
        shops=shops,
        check_times=CheckTimes(city.network, settings),
        detours=Detours(city, settings, assumptions.detours),
        rule_thoughts=RuleThoughts(assumptions, settings.method, city.day),
        bookings=Bookings(),
        log=EventLog(),
    )


def _curfews(city: City, people: list[Person], scenario: Scenario) -> dict[Custom, frozenset[str]]:
    """Each curfew, with the ids of those whom it keeps indoors: all who live or work in its area."""
    curfews = {}
    for number, rule in enumerate(scenario.rules):
        if not rule.curfew:
            continue
        doors = [door for person in people for door in _doors_of(person)]
        is_inside = city.network.inside(number, doors)
        doors_inside = {door for door, inside in zip(doors, is_inside, strict=True) if inside}
        curfews[curfew_custom(rule)] = frozenset(
            person.agent_id for person in people if not doors_inside.isdisjoint(_doors_of(person))
        )
    return curfews


def _doors_of(person: Person) -> list[Door]:
    """The doors of someone's home and shops."""
    return [place.door for place in (person.home, *person.shops)]
