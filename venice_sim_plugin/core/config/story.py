"""The social part of a scenario: who plays which role, what they know, and what they owe each other."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ..base.text import DAY_S, minutes
from .almanac import Among
from .customs import WHO
from .entries import Entry
from .social_habits import FIELD

STORY_KEYS = "people around role house news gathering state voice episode milestone"
SOMEONES = re.compile(r"(home|shop) of (.+)")
_PROMPTS = ("wait", "seek", "send")
_TIDINGS_KEYS = {
    "news": "who",
    "gathering": "who at until",
    "state": "at until closes",
    "voice": "who at minutes tell",
}
Point = tuple[float, float]


class Role(NamedTuple):
    name: str
    number: int
    agent: str
    who: tuple[tuple[str, Among], ...]
    around: Point | None
    invented: bool
    lives_with: str
    willing: float  # the chance that the rule mind says yes


class House(NamedTuple):
    at: str
    rooms: tuple[str, ...]


class NewsSpec(NamedTuple):
    """What people can come to know: `news`, a `gathering`, a place's `state`, or an inner `voice`."""

    kind: str
    name: str
    text: str
    who: str  # a role, or an agent's id
    at: str
    start_s: int
    end_s: int
    closes: bool
    tell: bool


class Milestone(NamedTuple):
    name: str
    who: str
    at: str
    doing: str
    says: str
    seconds: int
    from_s: int | None
    after: tuple[str, ...]
    needs: tuple[str, ...]
    company: tuple[str, ...]
    if_blocked: str
    send: str
    patience_s: int
    timeout_s: int
    optional: bool
    load: bool


class Episode(NamedTuple):
    name: str
    start_s: int
    end_s: int
    milestones: tuple[Milestone, ...]


@dataclass(frozen=True)
class Story:
    people: int = 0
    around: Point | None = None
    roles: tuple[Role, ...] = ()
    houses: tuple[House, ...] = ()
    news: tuple[NewsSpec, ...] = ()
    episode: Episode | None = None

    @property
    def social(self) -> bool:
        return bool(self.news or self.episode)

    @property
    def days(self) -> int:
        """That it takes to tell."""
        ends = [each.end_s if each.kind == "gathering" else each.start_s + 1 for each in self.news]
        return -(-max([1, *ends, self.episode.end_s if self.episode else 1]) // DAY_S)


def parse_story(entry: Entry) -> Story:
    roles: list[Role] = []
    for each in entry.tables("role", f"name count agent around invented lives_with willing {' '.join(WHO)}"):
        roles.append(_role(each, roles))
    names = tuple(role.name for role in roles)
    houses = [House(each.get("at", str), each.names("rooms")) for each in entry.tables("house", "at rooms")]
    news = [
        _tidings(kind, number, each, names)
        for kind, keys in _TIDINGS_KEYS.items()
        for number, each in enumerate(entry.tables(kind, f"name text source day from {keys}"), 1)
    ]
    episode = _episode(entry, names)
    milestones = [each.name for each in episode.milestones] if episode else []
    rooms = [room for house in houses for room in house.rooms]
    named = {
        "roles": names,
        "rooms": rooms,
        "milestones": milestones,
        "pieces of news": [t.name for t in news],
    }
    for what, own in named.items():
        if twice := [name for name, count in Counter(own).items() if count > 1]:
            raise entry.fault(f"two {what} are named '{twice[0]}'")
    people, cast = entry.whole("people", 1, 10**6, 0), sum(role.number for role in roles)
    if 0 < people < cast:
        raise entry.fault(f"people = {people} is fewer than the {cast} that the roles need")
    return Story(people, entry.point("around"), tuple(roles), tuple(houses), tuple(news), episode)


def _role(entry: Entry, earlier: list[Role]) -> Role:
    role = Role(
        entry.get("name", str),
        entry.whole("count", 1, 1000, 1),
        entry.get("agent", str, ""),
        tuple((key, entry.parsed(key, Among.parse)) for key in WHO if key in entry),
        entry.point("around"),
        entry.get("invented", bool, False),
        entry.word("lives_with", tuple(each.name for each in earlier)) if "lives_with" in entry else "",
        entry.number("willing", 0, 1, 1),
    )
    if role.lives_with and not role.invented:
        raise entry.fault("lives_with is only for a role with invented = true")
    return role


def _span(entry: Entry, start: str | None = None, end: str | None = None) -> tuple[int, int]:
    """Seconds from the run's start. An end before the start is on the next day."""
    first, last = (
        60 * (entry.parsed(key, minutes, default) if default else entry.parsed(key, minutes))
        for key, default in (("from", start), ("until", end))
    )
    if first == last:
        raise entry.fault("from and until are the same")
    midnight = (entry.whole("day", 1, 3660, 1) - 1) * DAY_S
    return midnight + first, midnight + last + DAY_S * (last < first)


def _tidings(kind: str, number: int, entry: Entry, roles: tuple[str, ...]) -> NewsSpec:
    start_s, end_s = _span(entry) if kind == "gathering" else _span(entry, "00:00", "24:00")
    if kind == "voice":
        end_s = start_s + 60 * entry.whole("minutes", 5, 1440, 30)
    if not (text := " ".join(entry.get("text", str).split())):
        raise entry.fault("its text is empty")
    for name in FIELD.findall(text) if kind in ("news", "gathering") else ():
        if name not in roles:
            raise entry.fault(f"its text has {{{name}}}, which is no role")
    return NewsSpec(
        kind,
        entry.get("name", str, "the gathering" if (kind, number) == ("gathering", 1) else f"{kind} {number}"),
        text,
        "" if kind == "state" else entry.get("who", str),
        entry.get("at", str) if kind in ("gathering", "state") else entry.get("at", str, ""),
        start_s,
        end_s,
        entry.get("closes", bool, kind == "state"),
        entry.get("tell", bool, kind != "voice"),
    )


def _episode(scenario: Entry, roles: tuple[str, ...]) -> Episode | None:
    keys = (
        "name who at doing says minutes from after needs with if_blocked send patience timeout optional load"
    )
    entries = scenario.tables("milestone", f"{keys} source")
    if not entries and "episode" not in scenario:
        return None
    if not (entries and roles and "episode" in scenario):
        raise scenario.fault(
            "an [episode], its [[milestone]] entries and their [[role]] entries need each other"
        )
    entry = Entry(scenario.get("episode", dict), "episode", "name source day from until")
    span, names = _span(entry), tuple(each.get("name", str) for each in entries)
    milestones = tuple(_milestone(each, span, roles, names) for each in entries)
    return Episode(entry.get("name", str, "the episode"), *span, milestones)


def _milestone(
    entry: Entry, span: tuple[int, int], roles: tuple[str, ...], names: tuple[str, ...]
) -> Milestone:
    from_s = span[0] + (60 * entry.parsed("from", minutes) - span[0]) % DAY_S if "from" in entry else None
    if from_s is not None and from_s >= span[1]:
        raise entry.fault("from lies outside the episode's hours")
    if_blocked = entry.word("if_blocked", _PROMPTS, "send" if "send" in entry else "wait")
    if "send" in entry and if_blocked != "send":
        raise entry.fault("send is only for if_blocked = 'send'")
    return Milestone(
        name := entry.get("name", str),
        entry.word("who", roles),
        entry.get("at", str),
        entry.get("doing", str, name),
        entry.get("says", str, ""),
        60 * entry.whole("minutes", 1, 1440, 5),
        from_s,
        entry.names("after", names, ()),
        entry.names("needs", roles, ()),
        entry.names("with", roles, ()),
        if_blocked,
        entry.word("send", roles) if if_blocked == "send" else "",
        60 * entry.whole("patience", 0, 1440, 5),
        60 * entry.whole("timeout", 1, 1440, 60),
        entry.get("optional", bool, False),
        entry.get("load", bool, False),
    )
