"""One person's inner life: what they remember, whom and where they know, and what they have heard."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.person import Person
from ..engine.place import Place
from .actor import Actor
from .memory import Memory, Subject


class Item(NamedTuple):
    """A scenario's tidings, with its people and place found."""

    item_id: str
    kind: str
    text: str
    holders: tuple[Character, ...]
    place: Place | None
    start_s: int
    end_s: int
    closes: bool
    tell: bool

    @property
    def subject(self) -> Subject:
        return Subject("news", self.item_id, self.text)


@dataclass(eq=False, repr=False, slots=True)  # a repr would follow every acquaintance
class Character:
    rank: int
    person: Person
    actor: Actor
    subject: Subject
    sociability: float
    by_model: bool
    memories: list[Memory] = field(default_factory=list)
    unreflected: int = 0  # the importance summed since the last reflection
    attitude: dict[str, int] = field(default_factory=lambda: defaultdict(int))  # by the subject's id
    places: set[str] = field(default_factory=set)
    liked: Place | None = None  # the last place that pleased them
    acquaintances: dict[Character, None] = field(default_factory=dict)  # in the order made
    friends: dict[str, Memory] = field(default_factory=dict)  # by id, with the reflection that says so
    heard: dict[str, int] = field(default_factory=dict)  # when, by the item's id
    shared: set[tuple[str, int]] = field(default_factory=set)  # items, and whom they are known to be known to
    busy_until_s: int = -(10**9)  # in conversation
