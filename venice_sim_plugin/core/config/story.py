"""The social part of a scenario: who plays which role, what they know, and what they owe each other.

A time that ends in `_s` counts from the midnight at which the run starts, unless it is a length of time.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from ..base.text import DAY_S
from .almanac import Among
from .entries import Point

# A place that a story names by whose it is, such as "home of host".
SOMEONES_PLACE = re.compile(r"(home|shop) of (.+)")


class StoryRole(NamedTuple):
    """A part in a story, and who may be cast in it."""

    name: str
    number: int  # of people who play it
    agent: str  # the id of the one who must, or empty
    who: tuple[tuple[str, Among], ...]  # traits, each with the condition that a person must meet
    around: Point | None  # those who live nearest to this are cast
    invented: bool  # whether someone is made up for it
    lives_with: str  # the earlier role whose home an invented person shares
    willing: float  # the chance that the rule mind says yes
    relation: str = ""  # of an invented person to the head of that home; if empty, a servant's


class House(NamedTuple):
    """A place that is divided into rooms."""

    at: str
    rooms: tuple[str, ...]


class StoryThing(NamedTuple):
    """An object that a story puts at a place."""

    name: str
    at: str
    state: str  # in which it starts


class NewsSpec(NamedTuple):
    """What people can come to know: `news`, a `gathering`, a place's `state`, or an inner `voice`."""

    kind: str
    name: str
    text: str
    who: str  # the first to know it: a role, or an agent's id; empty for a state
    at: str  # the place that it concerns, or empty
    start_s: int
    end_s: int
    closes: bool  # whether the place is shut meanwhile
    tell: bool  # whether those who know it pass it on
    retold: tuple[str, ...] = ()  # what its text becomes in the telling, step by step
    own_words: str = ""  # in which those who have it first tell it, if not as its text
    halving_h: float | None = None  # the hours in which interest in it halves; None leaves it to talk.toml
    thing: str = ""  # of a state: the object at its place that it rewrites, if any
    thing_state: str = ""  # and what that object then is


class Milestone(NamedTuple):
    """One step of an episode: something that one role does at one place, once all is ready for it."""

    name: str
    who: str  # the role that does it
    at: str
    doing: str  # what the map says
    says: str  # to the first person who is needed, or empty
    seconds: int  # how long it takes
    from_s: int | None  # its earliest start, if it has one
    after: tuple[str, ...]  # the milestones that must be done first
    needs: tuple[str, ...]  # the roles that must be present
    company: tuple[str, ...]  # the roles that go there together with `who`, from the key `with`
    if_blocked: str  # "wait", "seek" whoever is missing, or "send" someone for them
    send: str  # the role that is then sent
    patience_s: int  # how long the wait is before seeking or sending
    timeout_s: int  # and before giving up
    optional: bool  # whether what comes after it goes ahead if it fails
    load: bool  # whether something is carried, which slows the walk
    requires: tuple[tuple[str, str], ...] = ()  # things, each with the state in which it must be
    sets: tuple[tuple[str, str], ...] = ()  # things, each with the state in which it is left


class Episode(NamedTuple):
    """A story's chain of milestones, and the hours in which it is played."""

    name: str
    start_s: int
    end_s: int
    milestones: tuple[Milestone, ...]


@dataclass(frozen=True)
class Story:
    """The roles, news and episode of a scenario. The default is no story at all."""

    people: int = 0  # how many are in the cast, with those in roles; 0 leaves it to the settings
    around: Point | None = None  # those who live nearest to this take part
    neighbourhood: int = 0  # how many more live around them, in whole households; 0 for a closed cast
    roles: tuple[StoryRole, ...] = ()
    houses: tuple[House, ...] = ()
    things: tuple[StoryThing, ...] = ()
    news: tuple[NewsSpec, ...] = ()
    episode: Episode | None = None

    @property
    def social(self) -> bool:
        """Whether the story needs social life."""
        return bool(self.news or self.episode)

    @property
    def days(self) -> int:
        """How many days it takes until all news has begun, and every gathering and the episode are over."""
        needed_s = 1
        for news in self.news:
            needed_s = max(needed_s, news.end_s if news.kind == "gathering" else news.start_s + 1)
        if self.episode:
            needed_s = max(needed_s, self.episode.end_s)
        return math.ceil(needed_s / DAY_S)
