"""A milestone as one person's task, and the record of whom it waits for."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx

from ..config.story import Milestone
from ..engine.place import Place
from ..runfile.social_rows import Wait
from .character import Character

DONE, TIMED_OUT, ABANDONED, UNFINISHED = "done", "timed out", "abandoned", "unfinished"


@dataclass(eq=False, repr=False)
class Task:
    milestone: Milestone
    who: Character
    place: Place
    not_before_s: int
    needs: list[Character]
    company: list[Character]
    after: list[Task] = field(default_factory=list)
    gathered_at: Place | None = None  # where its company is to meet
    set_out: bool = False
    started_s: int | None = None
    in_order: bool = True
    outcome: str = ""
    gate: str = ""  # what blocks it
    blocked_s: int = 0
    stuck_s: int = 0  # since when its time-out has been running
    awaited: list[Character] = field(default_factory=list)
    waits: dict[Character, int] = field(default_factory=dict)  # since when
    asked: dict[Character, int] = field(default_factory=dict)  # and when last

    def wait_for(
        self, others: list[Character], now_s: int, note: Callable[[NamedTuple], None], outcome: str = "met"
    ) -> None:
        """Begin a wait for each of these, and end any for others."""
        for other in [each for each in self.waits if each not in others]:
            if (since_s := self.waits.pop(other)) < now_s:
                note(
                    Wait(self.who.subject.id, other.subject.id, since_s, now_s, self.milestone.name, outcome)
                )
        for other in others:
            self.waits.setdefault(other, now_s)


def circle_through(who: Character, tasks: Iterable[Task]) -> list[Character]:
    """People who wait for each other in a ring that starts with this person, if there is one."""
    graph = nx.DiGraph((task.who, other) for task in tasks if not task.outcome for other in task.awaited)
    for other in graph.successors(who) if who in graph else ():
        if nx.has_path(graph, other, who):
            return [who, *nx.shortest_path(graph, other, who)]
    return []
