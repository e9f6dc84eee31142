"""What agents have done since the engine last handed its results on."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from ..config.vocabulary import NO_CHOICE, RULES, Motive
from ..network.legs import Leg
from .mind import Answer, Questions
from .person import Person
from .place import Place
from .thoughts import Thought

# The outcomes of an obstacle.
WAITED = "waited"
GAVE_UP = "gave up"

_QUESTION_COLUMNS = ("agent_id", "time_s", "kind", "activity", "goal", "slack_s")
_OPTION_COLUMNS = ("options", "travel_s", "dwell_s")  # each cell is a list in JSON
DECISION_COLUMNS = (*_QUESTION_COLUMNS, *_OPTION_COLUMNS, *Answer._fields, "because")

_FULL_AT_ROWS = 40_000

# The three ways in which a number can stand in a list: as "[7", as ", 7", or not at all.
_AS_FIRST = 0
_AS_LATER = 1
_LEFT_OUT = 2


class Stay(NamedTuple):
    """Time that someone spends at one place."""

    person: Person
    start_s: int
    end_s: int
    activity: str  # an Activity
    mode: str  # a Mode
    doing: str  # in words, such as "keeping shop"
    thought: Thought
    place: Place
    motive: Motive
    thought_by: str = RULES  # the mind that wrote the thought
    sources: str = ""  # of the passages that a language model was shown for it


class Move(NamedTuple):
    """One leg of a trip, as someone travels it. The fields that it shares with `Stay` mean the same."""

    person: Person
    start_s: int
    end_s: int
    activity: str
    mode: str
    doing: str
    thought: Thought
    place: Place  # where the whole trip leads
    motive: Motive
    trip: int  # counted from 1 for each agent
    leg: Leg
    thought_by: str = RULES
    sources: str = ""


class Obstacle(NamedTuple):
    """A moment at which someone was cut off from a place. It is a row of the table `obstacles`."""

    agent_id: str
    name: str
    time_s: int
    until_s: int  # the end of the wait; the same as `time_s` for someone who gave up
    outcome: str  # WAITED or GAVE_UP
    place_id: str  # of the place that they were bound for
    place: str  # its label
    cause: str  # the names of the rules in force
    at: complex  # where they stood


class SkippedChecks(NamedTuple):
    """How often the rules were certain to keep someone put. It is a row of the table `skipped_checks`."""

    agent_id: str
    day: int  # the run's first is 1
    checks: int


def _no_decisions() -> dict[str, list[object]]:
    return {name: [] for name in DECISION_COLUMNS}


@dataclass
class EventLog:
    """Holds all agents' events and decisions until they are taken away to be recorded."""

    stays: list[Stay] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    decisions: dict[str, list[object]] = field(default_factory=_no_decisions)  # a list for each column
    skipped: list[SkippedChecks] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    notes: list[NamedTuple] = field(default_factory=list)  # rows of the social tables

    @property
    def full(self) -> bool:
        """Whether it holds so many rows that it is time to `take` them."""
        rows = len(self.stays) + len(self.moves) + len(self.decisions["kind"]) + len(self.notes)
        return rows >= _FULL_AT_ROWS

    def take(self) -> "EventLog":
        """Hand over everything so far as a log of its own, and start afresh."""
        taken = replace(self)  # a new log with the same lists
        self.stays = []
        self.moves = []
        self.decisions = _no_decisions()
        self.skipped = []
        self.obstacles = []
        self.notes = []
        return taken

    def note_decisions(self, questions: Questions, answers: Sequence[Answer], because: Sequence[str]) -> None:
        """Record the answers to some questions about detours, each with the ids of the memories behind it.

        They become plain text and numbers at once, since there are very many, and objects take more memory.
        """
        if len(questions) == 0:
            return
        options = "[" + questions.listed.sum(axis=1) + f'"{NO_CHOICE}"]'  # adding texts joins them
        columns: dict[str, Iterable[object]] = {
            "agent_id": [person.agent_id for person in questions.person],
            "time_s": questions.time_s.tolist(),
            "kind": ["detour"] * len(questions),
            "activity": questions.activity.tolist(),
            "goal": questions.goal.tolist(),
            "slack_s": (questions.deadline_s - questions.time_s).tolist(),
            "options": options.tolist(),
            "travel_s": _json_lists(questions.travel_s, questions.count),
            "dwell_s": _json_lists(questions.dwell_s, questions.count),
            "because": because,
        }
        answers_by_field = zip(*answers, strict=True)  # all the choices, then all the minds, and so on
        columns.update(zip(Answer._fields, answers_by_field, strict=True))
        for name, values in columns.items():
            self.decisions[name].extend(values)

    def note_decision(
        self,
        *,
        agent_id: str,
        time_s: int,
        kind: str,
        situation: str,
        options: list[str],
        answer: Answer,
        because: str,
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
            "because": because,
        }
        for name, value in row.items():
            self.decisions[name].append(value)


def _json_lists(numbers: np.ndarray, counts: np.ndarray) -> list[str]:
    """The first `count` numbers of each row, as a list in JSON such as "[7, 120]".

    Each number's piece of text is looked up in a table and the pieces are added up, for all rows at once.
    That is much quicker than `json.dumps` for each row.
    """
    column = np.arange(numbers.shape[1])
    form = np.where(column == 0, _AS_FIRST, _AS_LATER)
    form = np.where(column < counts[:, None], form, _LEFT_OUT)
    pieces = _list_pieces(bits=int(numbers.max()).bit_length())[numbers, form]
    return list((pieces.sum(axis=1) + "]").tolist())


@cache
def _list_pieces(bits: int) -> np.ndarray:
    """A row for each number that fits in so many bits, with its text _AS_FIRST, _AS_LATER and _LEFT_OUT."""
    return np.array([(f"[{number}", f", {number}", "") for number in range(2**bits)], object)
