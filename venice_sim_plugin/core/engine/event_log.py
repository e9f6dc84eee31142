"""What agents have done since the engine last handed its results on."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from ..config.vocabulary import NO_CHOICE, RULES
from ..network.routing import Leg
from .mind import Answer, Questions
from .person import Person
from .place import Place

_MOST_ROWS = 80_000
DECISION_COLUMNS = ["agent_id", "time_s", "kind", "activity", "goal", "slack_s"]
DECISION_COLUMNS += ["options", "travel_s", "dwell_s", *Answer._fields]


def _lists(numbers: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The first `count` of each row, as JSON."""
    texts, column = _texts(int(numbers.max()).bit_length()), np.arange(numbers.shape[1])
    return texts[numbers, np.where(column < counts[:, None], column > 0, 2)].sum(axis=1) + "]"


@cache
def _texts(bits: int) -> np.ndarray:
    return np.array([(f"[{each}", f", {each}", "") for each in range(2**bits)], object)


def _no_decisions() -> dict[str, list[object]]:
    return {name: [] for name in DECISION_COLUMNS}


class Stay(NamedTuple):
    person: Person
    start_s: int
    end_s: int
    activity: str
    mode: str
    doing: str
    thought: str
    place: Place
    thought_by: str = RULES
    sources: str = ""


class Move(NamedTuple):
    person: Person
    start_s: int
    end_s: int
    activity: str
    mode: str
    doing: str
    thought: str
    place: Place  # where the trip leads
    trip: int
    leg: Leg
    thought_by: str = RULES
    sources: str = ""


class Obstacle(NamedTuple):
    """Someone was cut off, and `waited` or `gave up`."""

    agent_id: str
    name: str
    time_s: int
    until_s: int
    outcome: str
    place_id: str
    place: str
    cause: str
    at: complex


@dataclass
class EventLog:
    stays: list[Stay] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    decisions: dict[str, list[object]] = field(default_factory=_no_decisions)  # by column
    obstacles: list[Obstacle] = field(default_factory=list)
    notes: list[NamedTuple] = field(default_factory=list)  # rows of the social tables

    @property
    def full(self) -> bool:
        return len(self.stays) + len(self.moves) + len(self.decisions["kind"]) + len(self.notes) >= _MOST_ROWS

    def note_decisions(self, questions: Questions, answers: Sequence[Answer]) -> None:
        """They are kept as plain text at once: there are many, and objects weigh."""
        if not len(questions):
            return
        columns = (
            [person.agent_id for person in questions.person],
            questions.column("time_s"),
            ["detour"] * len(questions),
            questions.activity,
            questions.goal,
            (questions.deadline_s - questions.time_s).tolist(),
            "[" + questions.listed.sum(axis=1) + f'"{NO_CHOICE}"]',
            _lists(questions.travel_s, questions.count),
            _lists(questions.dwell_s, questions.count),
            *zip(*answers, strict=True),
        )
        self.add_decisions(columns)

    def note_decision(
        self, *, agent_id: str, time_s: int, kind: str, situation: str, options: list[str], answer: Answer
    ) -> None:
        """Record one decision of social life, such as whether to accept an invitation.

        `options` holds the ids among which the agent chose, and `situation` goes into the column `goal`.
        """
        row = {
            "agent_id": agent_id,
            "time_s": time_s,
            "kind": kind,
            "activity": "",
            "goal": situation,
            "slack_s": 0,
            "options": json.dumps(options, ensure_ascii=False),
            "travel_s": "[]",
            "dwell_s": "[]",
            **answer._asdict(),
        }
        for name, value in row.items():
            self.decisions[name].append(value)

    def add_decisions(self, columns: Iterable[Iterable[object]]) -> None:
        for own, more in zip(self.decisions.values(), columns, strict=True):
            own += more.tolist() if isinstance(more, np.ndarray) else more

    def take(self) -> "EventLog":
        """Everything so far; this diary starts afresh."""
        full = EventLog(self.stays, self.moves, self.decisions, self.obstacles, self.notes)
        self.stays, self.moves, self.decisions, self.obstacles, self.notes = [], [], _no_decisions(), [], []
        return full
