"""Reads and checks the story in a scenario file: its roles, houses, news and episode."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..base.text import DAY_MIN, DAY_S, minutes
from .entries import REQUIRED, Entry
from .gaps import gaps_in
from .setting_list import MOST_DAYS
from .shapes import WORDS
from .story import Episode, House, Milestone, NewsSpec, Story, StoryRole, StoryThing
from .who import FAMILY, SERVANT, WHO, parse_who

STORY_KEYS = (
    "people",
    "around",
    "neighbourhood",
    "role",
    "house",
    "thing",
    "news",
    "gathering",
    "state",
    "voice",
    "episode",
    "milestone",
)

_ROLE_KEYS = ("name", "count", "agent", "around", "invented", "lives_with", "as", "willing", *WHO)
_ANY_NEWS_KEYS = ("name", "text", "source", "day", "from", "retold", "own_words", "halving_h")
_KEYS_OF_NEWS_KIND = {
    "news": (*_ANY_NEWS_KEYS, "who"),
    "gathering": (*_ANY_NEWS_KEYS, "who", "at", "until"),
    "state": (*_ANY_NEWS_KEYS, "at", "until", "closes", "thing", "is"),
    "voice": (*_ANY_NEWS_KEYS, "who", "at", "minutes", "tell"),
}
_EPISODE_KEYS = ("name", "source", "day", "from", "until")
_MILESTONE_KEYS = (
    "name",
    "who",
    "at",
    "doing",
    "says",
    "minutes",
    "from",
    "after",
    "needs",
    "with",
    "if_blocked",
    "send",
    "patience",
    "timeout",
    "optional",
    "load",
    "requires",
    "sets",
    "source",
)
_IF_BLOCKED = ("wait", "seek", "send")


class _Span(NamedTuple):
    """A stretch of time, in seconds from the run's start."""

    start_s: int
    end_s: int


def parse_story(file: Entry) -> Story:
    """Read the STORY_KEYS of a scenario. Raises ValueError for a fault."""
    roles: list[StoryRole] = []
    for entry in file.tables("role", _ROLE_KEYS):
        roles.append(_parse_role(entry, earlier_roles=roles))
    role_names = tuple(role.name for role in roles)
    houses = [
        House(at=entry.text("at"), rooms=entry.names("rooms"))
        for entry in file.tables("house", ("at", "rooms"))
    ]
    things = [
        StoryThing(name=entry.text("name"), at=entry.text("at"), state=entry.text("is"))
        for entry in file.tables("thing", ("name", "at", "is"))
    ]
    all_news = []
    for kind, keys in _KEYS_OF_NEWS_KIND.items():
        for number, entry in enumerate(file.tables(kind, keys), 1):
            all_news.append(_parse_news(entry, kind, number, role_names))
    episode = _parse_episode(file, role_names)

    _refuse_namesakes(file, "roles", role_names)
    _refuse_namesakes(file, "rooms", [room for house in houses for room in house.rooms])
    _refuse_namesakes(file, "things", [thing.name for thing in things])
    if episode:
        _refuse_namesakes(file, "milestones", [milestone.name for milestone in episode.milestones])
    _refuse_namesakes(file, "pieces of news", [news.name for news in all_news])

    people = file.whole("people", 1, 10**6, default=0)
    people_in_roles = sum(role.number for role in roles)
    if 0 < people < people_in_roles:
        raise file.fault(f"people = {people} is fewer than the {people_in_roles} that the roles need")
    neighbourhood = file.whole("neighbourhood", 0, 10**6, default=0)
    if neighbourhood and not (people or roles):
        raise file.fault("a neighbourhood lies around a cast, so it needs people or a [[role]]")
    return Story(
        people=people,
        neighbourhood=neighbourhood,
        around=file.point("around"),
        roles=tuple(roles),
        houses=tuple(houses),
        things=tuple(things),
        news=tuple(all_news),
        episode=episode,
    )


def _refuse_namesakes(file: Entry, plural_noun: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise file.fault(f"two {plural_noun} are named '{name}'")


def _parse_role(entry: Entry, earlier_roles: list[StoryRole]) -> StoryRole:
    earlier_names = [role.name for role in earlier_roles]
    if "lives_with" in entry and not earlier_names:
        raise entry.fault("lives_with names an earlier role, so the first role cannot have it")
    role = StoryRole(
        name=entry.text("name"),
        number=entry.whole("count", 1, 1000, default=1),
        agent=entry.text("agent", default=""),
        who=parse_who(entry),
        around=entry.point("around"),
        invented=entry.flag("invented", default=False),
        lives_with=entry.word("lives_with", earlier_names) if "lives_with" in entry else "",
        willing=entry.number("willing", 0, 1, default=1),
        relation=entry.word("as", (SERVANT, *FAMILY)) if "as" in entry else "",
    )
    for key in ("lives_with", "as"):
        if key in entry and not role.invented:
            raise entry.fault(f"{key} is only for a role with invented = true")
    return role


def _parse_span(entry: Entry, default_from: str = REQUIRED, default_until: str = REQUIRED) -> _Span:
    """Read the keys `day`, `from` and `until`. An end before the start is on the next day."""
    start_s = 60 * entry.parsed("from", minutes, default_from)
    end_s = 60 * entry.parsed("until", minutes, default_until)
    if start_s == end_s:
        raise entry.fault("from and until are the same")
    if end_s < start_s:
        end_s += DAY_S
    midnight_s = (entry.whole("day", 1, MOST_DAYS, default=1) - 1) * DAY_S
    return _Span(midnight_s + start_s, midnight_s + end_s)


def _parse_news(entry: Entry, kind: str, number: int, role_names: tuple[str, ...]) -> NewsSpec:
    """Read a piece of news. `number` counts those of its kind, from 1."""
    if kind == "gathering":
        start_s, end_s = _parse_span(entry)
    else:
        start_s, end_s = _parse_span(entry, default_from="00:00", default_until="24:00")
    if kind == "voice":
        end_s = start_s + 60 * entry.whole("minutes", 5, DAY_MIN, default=30)

    text = " ".join(entry.text("text").split())
    if not text:
        raise entry.fault("its text is empty")
    retold = tuple(entry.get("retold", WORDS, default=[]))
    own_words = entry.text("own_words", default="")
    if ("thing" in entry) != ("is" in entry):
        raise entry.fault('thing and is need each other, as in thing = "oven" and is = "cold"')
    if kind in ("news", "gathering"):
        for name in gaps_in(" ".join([text, *retold, own_words])):
            if name not in role_names:
                raise entry.fault(f"its text has {{{name}}}, which is no role")

    default_name = "the gathering" if kind == "gathering" and number == 1 else f"{kind} {number}"
    needs_a_place = kind in ("gathering", "state")
    return NewsSpec(
        kind=kind,
        name=entry.text("name", default=default_name),
        text=text,
        who="" if kind == "state" else entry.text("who"),
        at=entry.text("at", default=REQUIRED if needs_a_place else ""),
        start_s=start_s,
        end_s=end_s,
        closes=entry.flag("closes", default=kind == "state" and "thing" not in entry),
        tell=entry.flag("tell", default=kind != "voice"),
        retold=retold,
        own_words=own_words,
        halving_h=entry.number("halving_h", 0.1) if "halving_h" in entry else None,
        thing=entry.text("thing", default=""),
        thing_state=entry.text("is", default=""),
    )


def _parse_episode(file: Entry, role_names: tuple[str, ...]) -> Episode | None:
    """Read the [episode] with its milestones, if the scenario has one."""
    milestone_entries = file.tables("milestone", _MILESTONE_KEYS)
    if not milestone_entries and "episode" not in file:
        return None
    if not (milestone_entries and role_names and "episode" in file):
        raise file.fault("an [episode], its [[milestone]] entries and their [[role]] entries need each other")

    episode_entry = file.table("episode", _EPISODE_KEYS)
    span = _parse_span(episode_entry)
    milestone_names = tuple(entry.text("name") for entry in milestone_entries)
    milestones = [_parse_milestone(entry, span, role_names, milestone_names) for entry in milestone_entries]
    return Episode(
        name=episode_entry.text("name", default="the episode"),
        start_s=span.start_s,
        end_s=span.end_s,
        milestones=tuple(milestones),
    )


def _parse_milestone(
    entry: Entry, episode: _Span, role_names: tuple[str, ...], milestone_names: tuple[str, ...]
) -> Milestone:
    from_s = _parse_earliest_start(entry, episode)
    if_blocked = entry.word("if_blocked", _IF_BLOCKED, default="send" if "send" in entry else "wait")
    if "send" in entry and if_blocked != "send":
        raise entry.fault("send is only for if_blocked = 'send'")
    name = entry.text("name")
    return Milestone(
        name=name,
        who=entry.word("who", role_names),
        at=entry.text("at"),
        doing=entry.text("doing", default=name),
        says=entry.text("says", default=""),
        seconds=60 * entry.whole("minutes", 1, DAY_MIN, default=5),
        from_s=from_s,
        after=entry.names("after", milestone_names, default=()),
        needs=entry.names("needs", role_names, default=()),
        company=entry.names("with", role_names, default=()),
        if_blocked=if_blocked,
        send=entry.word("send", role_names) if if_blocked == "send" else "",
        patience_s=60 * entry.whole("patience", 0, DAY_MIN, default=5),
        timeout_s=60 * entry.whole("timeout", 1, DAY_MIN, default=60),
        optional=entry.flag("optional", default=False),
        load=entry.flag("load", default=False),
        requires=_parse_states(entry, "requires"),
        sets=_parse_states(entry, "sets"),
    )


def _parse_states(milestone: Entry, key: str) -> tuple[tuple[str, str], ...]:
    """Read a table such as { table = "laid" }."""
    states = milestone.table(key, default={})
    return tuple((thing, states.text(thing)) for thing in states)


def _parse_earliest_start(entry: Entry, episode: _Span) -> int | None:
    """When the clock first shows a milestone's `from`, once the episode has begun. None if it has none."""
    if "from" not in entry:
        return None
    time_of_day_s = 60 * entry.parsed("from", minutes)
    from_s = episode.start_s + (time_of_day_s - episode.start_s) % DAY_S
    if from_s >= episode.end_s:
        raise entry.fault("from lies outside the episode's hours")
    return from_s
