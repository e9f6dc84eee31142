"""Reads a scenario file. It needs no package, so the dock can check one as it is typed."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ..base.about import DATA
from ..base.decoding import read_text
from ..base.errors import InputError
from .almanac import PERIOD_KEYS, Period
from .customs import VISIT_KEYS, Custom, parse_custom
from .entries import REQUIRED, Entry, Point
from .setting_list import MOST_DAYS
from .setting_specs import ON
from .settings import Settings
from .story import Story
from .story_parsing import STORY_KEYS, parse_story

SHIPPED = DATA / "scenarios"
CANALS = "canals"  # to boats and ferries
LOW_BRIDGES = "low bridges"  # to boats that would pass under them
CLOSABLE = ("streets", "ferries", "places", CANALS, LOW_BRIDGES)

_KINDS_OF_AREA = ("around", "polygon", "layer", "parishes", "canal")
_SCENARIO_KEYS = ("title", "source", "only_in", "start", "days", "close", "curfew", "event", *STORY_KEYS)
_CLOSURE_KEYS = ("name", "source", "what", *_KINDS_OF_AREA, "radius_m", *PERIOD_KEYS)
_CURFEW_KEYS = ("name", "source", *_KINDS_OF_AREA, "radius_m", *PERIOD_KEYS)
_EVENT_KEYS = (*VISIT_KEYS, "at", "around")


class Area(NamedTuple):
    """A part of the city, as a scenario describes it."""

    kind: str  # the key that gives it: "around", "polygon", "layer", "parishes" or "canal"
    value: Any  # a longitude and latitude for "around"; for the others, that key's text
    radius_m: float  # 0 unless it is "around"


class Rule(NamedTuple):
    """A closure, or a curfew, which shuts the streets across the area's edge and keeps its people indoors."""

    name: str
    closes: frozenset[str]  # some of CLOSABLE
    curfew: bool
    area: Area | None  # None for everywhere
    period: Period


class OwnCity(NamedTuple):
    """The one city for which a scenario is written."""

    name: str
    around: Point  # its middle


class ScenarioEvent(NamedTuple):
    """A scenario's [[event]]: a custom for one occasion."""

    custom: Custom
    spot: Area | None  # where it is held, if that is not one of the city's places


@dataclass(frozen=True)
class Scenario:
    """A file of what-ifs: closures, curfews, events and a story. The default is no scenario at all."""

    title: str = ""
    text: str = ""  # of the whole file
    folder: Path = SHIPPED  # where its layers lie
    only_in: OwnCity | None = None  # None if it may be run anywhere
    start: date | None = None  # the first day that it is meant for
    rules: tuple[Rule, ...] = ()
    events: tuple[ScenarioEvent, ...] = ()
    days: int = 1  # the fewest for which it is to run
    story: Story = field(default_factory=Story)

    @property
    def names_a_canal(self) -> bool:
        """Whether the area of any rule is a canal, which only the waterways can tell."""
        return any(rule.area and rule.area.kind == "canal" for rule in self.rules)

    def fitting(self, settings: Settings) -> Settings:
        """The settings with the days, the social life and the households that the scenario needs."""
        social = ON if self.story.social else settings.social
        population = settings.population
        if self.story.neighbourhood and settings.could_have_whole_households:
            population = "everyone"
        return replace(settings, days=max(settings.days, self.days), social=social, population=population)


def shipped() -> list[str]:
    """The names of the scenarios that come with the plugin."""
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def scenario_file(name: str | Path) -> Path:
    """The file of the shipped scenario of that name. Any other name is taken for a path."""
    return SHIPPED / f"{name}.toml" if name in shipped() else Path(name)


def read_scenario(name: str | Path) -> Scenario:
    """Read and check a scenario, and raise InputError if it has a fault.

    `name` is that of a shipped scenario, or the path of a TOML file. An empty name is no scenario.

    >>> read_scenario("rialto-closed").title
    """
    if not name:
        return Scenario()
    path = scenario_file(name)
    try:
        text = read_text(path)
    except OSError as error:
        raise InputError(
            f"The scenario '{name}' is no file that can be read, nor one of {', '.join(shipped())}."
        ) from error
    return parse_scenario(re.sub(r"\r\n?", "\n", text), path)


def parse_scenario(text: str, path: Path) -> Scenario:
    """Check the text of a scenario. `path` names it in messages, and says where its layers lie."""
    try:
        file = Entry(tomllib.loads(text))
        file.check_keys(_SCENARIO_KEYS)
        rules = _parse_rules(file)
        event_entries = file.tables("event", _EVENT_KEYS)
        events = [_parse_event(entry, number) for number, entry in enumerate(event_entries, 1)]
        title = file.text("title", default=path.stem)
        only_in = _parse_own_city(file)
        start = file.date("start", default=None)
        days = file.whole("days", 1, MOST_DAYS, default=1)
        story = parse_story(file)
    except ValueError as error:
        raise InputError(f"In the scenario {path.name}: {error}. Correct it.") from error
    return Scenario(
        title=title,
        text=text,
        folder=path.parent,
        only_in=only_in,
        start=start,
        rules=tuple(rules),
        events=tuple(events),
        days=max(days, story.days),
        story=story,
    )


def _parse_own_city(file: Entry) -> OwnCity | None:
    if "only_in" not in file:
        return None
    entry = file.table("only_in", OwnCity._fields)
    around = entry.point("around")
    if around is None:
        raise entry.fault("'around' is missing")
    return OwnCity(name=entry.text("name"), around=around)


def _parse_rules(file: Entry) -> list[Rule]:
    """All the closures, and then all the curfews."""
    rules = []
    for number, entry in enumerate(file.tables("close", _CLOSURE_KEYS), 1):
        rules.append(_parse_rule(entry, default_name=f"close {number}", is_curfew=False))
    for number, entry in enumerate(file.tables("curfew", _CURFEW_KEYS), 1):
        rules.append(_parse_rule(entry, default_name=f"curfew {number}", is_curfew=True))
    return rules


def _parse_rule(entry: Entry, default_name: str, is_curfew: bool) -> Rule:
    closes = frozenset(["places"]) if is_curfew else entry.words("what", CLOSABLE)
    area = _parse_area(entry)
    if not closes:
        raise entry.fault(f"what must name some of {', '.join(CLOSABLE)}")
    if area is None and (is_curfew or "streets" in closes):
        raise entry.fault(f"it needs an area: one of {', '.join(_KINDS_OF_AREA)}")
    return Rule(
        name=entry.text("name", default=default_name),
        closes=closes,
        curfew=is_curfew,
        area=area,
        period=Period.parse(entry),
    )


def _parse_event(entry: Entry, number: int) -> ScenarioEvent:
    if ("at" in entry) == ("around" in entry):
        raise entry.fault("it needs either at, the name of a place, or around, a longitude and latitude")
    place = entry.text("at", default=f"E-{number}")  # the id of the place that is made for it, if it has none
    return ScenarioEvent(
        custom=parse_custom(entry, default_to=(place,)), spot=_parse_area(entry, default_radius_m=1)
    )


def _parse_area(entry: Entry, default_radius_m: float = REQUIRED) -> Area | None:
    """The one area that the entry gives, or None if it gives none."""
    kinds = [kind for kind in _KINDS_OF_AREA if kind in entry]
    if len(kinds) > 1 or ("radius_m" in entry and "around" not in entry):
        other_kinds = [kind for kind in _KINDS_OF_AREA if kind != "around"]
        raise entry.fault(f"give one area: around with radius_m, or one of {', '.join(other_kinds)}")
    if not kinds:
        return None
    (kind,) = kinds
    if kind != "around":
        return Area(kind=kind, value=entry.text(kind), radius_m=0)
    centre = entry.point("around")
    return Area(kind=kind, value=centre, radius_m=entry.number("radius_m", 1, 50_000, default_radius_m))
