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
from .assumptions import KINDS
from .customs import VISIT_KEYS, Custom
from .entries import Entry
from .settings import Settings
from .story import STORY_KEYS, Story, parse_story
from .vocabulary import Activity

SHIPPED = DATA / "scenarios"
CLOSABLE = ("streets", "ferries", "places")
_AREAS = ("around", "polygon", "layer", "parishes")
_AREA_KEYS = f"{' '.join(_AREAS)} radius_m"


class Area(NamedTuple):
    kind: str  # one of _AREAS
    value: Any
    radius_m: float


class Rule(NamedTuple):
    """A closure, or a curfew, which shuts the ways across the area's edge and keeps its people indoors."""

    name: str
    closes: frozenset[str]
    curfew: bool
    area: Area | None  # None for everywhere
    period: Period


class Event(NamedTuple):
    custom: Custom
    spot: Area | None  # where it has no place of the city's


@dataclass(frozen=True)
class Scenario:
    title: str = ""
    text: str = ""
    folder: Path = SHIPPED  # where its layers lie
    start: date | None = None  # the first day that it is meant for
    rules: tuple[Rule, ...] = ()
    events: tuple[Event, ...] = ()
    days: int = 1  # at least
    story: Story = field(default_factory=Story)

    def fitting(self, settings: Settings) -> Settings:
        """The settings with the days that it needs, and with social life if it has any."""
        social = "on" if self.story.social else settings.social
        return replace(settings, days=max(settings.days, self.days), social=social)


def shipped() -> list[str]:
    return sorted(each.stem for each in SHIPPED.glob("*.toml"))


def scenario_file(name: str | Path) -> Path:
    return SHIPPED / f"{name}.toml" if name in shipped() else Path(name)


def read_scenario(name: str | Path) -> Scenario:
    """A shipped scenario by its name, or a file. An empty name is no scenario.

    >>> read_scenario("rialto-closed").title
    """
    if not name:
        return Scenario()
    path = scenario_file(name)
    try:
        return parse_scenario(re.sub(r"\r\n?", "\n", read_text(path)), path)
    except OSError as error:
        raise InputError(
            f"The scenario '{name}' is no file that can be read, nor one of {', '.join(shipped())}."
        ) from error


def parse_scenario(text: str, path: Path) -> Scenario:
    try:
        entry = Entry(tomllib.loads(text), "", f"title source start days close curfew event {STORY_KEYS}")
        rules = [
            _rule(kind, n, each)
            for kind, more in (("close", "what"), ("curfew", ""))
            for n, each in enumerate(entry.tables(kind, f"name source {more} {_AREA_KEYS} {PERIOD_KEYS}"), 1)
        ]
        events = [
            _event(n, each) for n, each in enumerate(entry.tables("event", f"{VISIT_KEYS} at around"), 1)
        ]
        title, start = entry.get("title", str, path.stem), entry.get("start", date, None)
        days, story = entry.whole("days", 1, 3660, 1), parse_story(entry)
    except ValueError as error:
        raise InputError(f"In the scenario {path.name}: {error}. Correct it.") from error
    return Scenario(
        title, text, path.parent, start, tuple(rules), tuple(events), max(days, story.days), story
    )


def _rule(kind: str, number: int, entry: Entry) -> Rule:
    curfew = kind == "curfew"
    closes, area = frozenset(["places"]) if curfew else entry.words("what", CLOSABLE), _area(entry)
    if not closes:
        raise entry.fault(f"what must name some of {', '.join(CLOSABLE)}")
    if area is None and (curfew or "streets" in closes):
        raise entry.fault(f"it needs an area: one of {', '.join(_AREAS)}")
    return Rule(entry.get("name", str, f"{kind} {number}"), closes, curfew, area, Period.parse(entry))


def _event(number: int, entry: Entry) -> Event:
    if ("at" in entry) == ("around" in entry):
        raise entry.fault("it needs either at, the name of a place, or around, a longitude and latitude")
    to = entry.get("at", str, f"E-{number}")
    return Event(Custom.parse(entry, KINDS, label=Activity.VISIT, to=(to,)), _area(entry, 1))


def _area(entry: Entry, *radius_m: float) -> Area | None:
    given = [key for key in _AREAS if key in entry]
    if len(given) > 1 or ("radius_m" in entry and given != ["around"]):
        raise entry.fault(f"give one area: around with radius_m, or one of {', '.join(_AREAS[1:])}")
    if not given:
        return None
    if given != ["around"]:
        return Area(given[0], entry.get(given[0], str), 0)
    return Area("around", entry.point("around"), entry.number("radius_m", 1, 50_000, *radius_m))
