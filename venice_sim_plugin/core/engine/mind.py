"""What passes between the engine and a mind. The engine owns the rules; a mind only chooses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..config.roles import MERCHANT
from ..network.doors import Door

NONE, RULES = "none", "rules"


@dataclass(frozen=True, slots=True)
class Person:
    agent_id: str
    name: str
    trade: str
    category: str
    archetype: str
    personality: str
    community: str
    role: str = ""
    parish: str = ""

    @property
    def keeps_shop(self) -> bool:
        return self.role in ("", MERCHANT)


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    """Somewhere to be: a home, one's own shop, or a place to visit."""

    place_id: str
    label: str
    kind: str
    door: Door
    definite: str = ""  # "the tavern"
    indefinite: str = ""  # "a tavern"


class Question(NamedTuple):
    """Whether to make a detour, and where. The four lists describe the options, all of them feasible."""

    person: Person
    time_s: int
    activity: str
    goal: str  # the next obligation
    deadline_s: int
    chance: float  # from the agent's own stream, so that a mind needs no state
    places: list[Place]
    travel_s: list[int]
    dwell_s: list[int]
    open: list[bool]


@dataclass(frozen=True)
class Questions:
    """Many questions, as an array for each field of Question. Iterate over it to take them one by one.

    The options' arrays have a column for each option. A question's first `count` columns are real.
    """

    person: np.ndarray
    time_s: np.ndarray
    activity: np.ndarray
    goal: np.ndarray
    deadline_s: np.ndarray
    chance: np.ndarray
    places: np.ndarray
    travel_s: np.ndarray
    dwell_s: np.ndarray
    open: np.ndarray
    kind: np.ndarray  # each option's position in KINDS
    listed: np.ndarray  # each option's id as JSON with a comma after it; empty where there is none
    count: np.ndarray
    appeal: np.ndarray | float = 1  # in social life, what memory makes of each option
    memories: Mapping[int, str] = field(default_factory=dict)  # and, for a language mind, what it recalls

    def __len__(self) -> int:
        return len(self.count)

    def __iter__(self) -> Iterator[Question]:
        return map(Question, *map(self.column, Question._fields))

    def column(self, name: str) -> list[Any]:
        """One field of every question, in plain values."""
        values = getattr(self, name)
        if values.ndim == 1:
            return list(values.tolist())
        return [row[:count] for row, count in zip(values.tolist(), self.count.tolist(), strict=True)]


class Answer(NamedTuple):
    choice: str  # an option's place id; anything else counts as NONE
    mind: str  # who really decided
    thought: str = ""
    note: str = ""  # what went wrong with a model's answer
    sources: str = ""  # of the passages that the model was shown


class Mind(Protocol):
    def decide(self, questions: Questions) -> Sequence[Answer]:
        """Answer the questions of agents who cannot affect each other, in the same order."""
