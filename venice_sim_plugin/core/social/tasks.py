"""An episode's milestones as tasks, one for each agent who has to do them, and whom each waits for."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

import networkx as nx

from ..config.story import Episode, Milestone
from ..engine.place import Place
from .agent import SocialAgent
from .story_lookup import StoryLookup
from .things import Thing, Things


class Gate(Enum):
    """The conditions that can block a task, in the order in which they are checked."""

    AFTER = auto()  # the milestones that come first must be done
    THINGS = auto()  # the things that it requires must be in their states
    COMPANY = auto()  # those who are to come along must be with the agent before they set out
    NEEDS = auto()  # those who are needed must be at the task's place


class TaskOutcome(StrEnum):
    """How a task ended."""

    DONE = "done"
    TIMED_OUT = "timed out"  # it waited for someone too long, or until the episode's end
    ABANDONED = "abandoned"  # a milestone that had to come first failed
    UNFINISHED = "unfinished"  # the episode ended, though the task was waiting for nobody


class WaitOutcome(StrEnum):
    """How a wait for someone ended, if it did not end with its task."""

    MET = "met"  # the task no longer waits for them
    CALLED_AWAY = "called away"  # the one who waited went to help with another's task


@dataclass(eq=False, repr=False, kw_only=True)
class Task:
    """One agent's milestone, and how far it has got.

    In turn it waits for earlier tasks and for things, gathers its company, sets out, waits for those whom
    it needs, starts, and ends.
    """

    milestone: Milestone
    agent: SocialAgent
    place: Place
    not_before_s: int  # the agent does not turn to it earlier, unless asked to make haste
    after: list[Task] = field(default_factory=list)  # the tasks that must be done first
    requires: dict[Thing, str]  # each with its state
    sets: dict[Thing, str]
    company: list[SocialAgent]  # who must come along
    needs: list[SocialAgent]  # who must be at its place

    gathering_place: Place | None = None  # where its company is to meet
    has_set_out: bool = False
    started_s: int | None = None
    in_order: bool = True  # whether all its conditions held; they may not with gating switched off
    outcome: TaskOutcome | None = None  # None while it is open

    gate: Gate | None = None  # what blocks it now
    blocked_since_s: int = 0  # at that gate
    timeout_from_s: int = 0  # since when its time-out has been running
    awaited: list[SocialAgent] = field(default_factory=list)  # for whom it is blocked
    # For the table `waits`: since when the agent has stood waiting for each of the others.
    waiting_since_s: dict[SocialAgent, int] = field(default_factory=dict)
    ask_again_s: dict[SocialAgent, int] = field(default_factory=dict)  # when each may next be sought
    # Those who have answered "presently", each with the time until which they keep the agent waiting.
    put_off_until_s: dict[SocialAgent, int] = field(default_factory=dict)
    answers: dict[SocialAgent, bool] = field(default_factory=dict)  # whether each of its company will come

    @property
    def unready_things(self) -> list[Thing]:
        """The things that are not in the states that it requires."""
        return [thing for thing, state in self.requires.items() if thing.state != state]

    @property
    def lets_others_follow(self) -> bool:
        """Whether the tasks that come after it may go ahead: it is done, or is optional and has failed."""
        return self.outcome == TaskOutcome.DONE or (self.outcome is not None and self.milestone.optional)


class TaskList:
    """All the tasks of an episode, in the order of the story's milestones."""

    def __init__(self, episode: Episode, lookup: StoryLookup, things: Things) -> None:
        self._tasks = [
            _make_task(milestone, agent, episode, lookup, things)
            for milestone in episode.milestones
            for agent in lookup.agents_by_role[milestone.who]
        ]
        for task in self._tasks:
            task.after = [other for other in self._tasks if other.milestone.name in task.milestone.after]

    def open(self) -> list[Task]:
        """Return the tasks that have not ended."""
        return [task for task in self._tasks if task.outcome is None]

    def current(self) -> dict[SocialAgent, Task]:
        """Return the first open task of each agent who has any, since everyone takes theirs in order."""
        current: dict[SocialAgent, Task] = {}
        for task in self.open():
            current.setdefault(task.agent, task)
        return current

    def circular_wait(self, agent: SocialAgent) -> list[SocialAgent]:
        """Return a ring of agents who each wait for the next, from this agent back to them; or nobody."""
        waits = nx.DiGraph((task.agent, other) for task in self.open() for other in task.awaited)
        if agent in waits:
            for other in waits.successors(agent):
                if nx.has_path(waits, other, agent):
                    return [agent, *nx.shortest_path(waits, other, agent)]
        return []

    def why_blocked(self, task: Task) -> str:
        """Say for whom a task is waiting. The text is empty if it waits for nobody."""
        ring = self.circular_wait(task.agent)
        if ring:
            return "a circular wait: " + " waits for ".join(agent.name for agent in ring)
        if task.gate == Gate.THINGS:
            return ", ".join(
                f"the {thing.name} was not {task.requires[thing]}" for thing in task.unready_things
            )
        if task.awaited:
            return "still waiting for " + ", ".join(agent.name for agent in task.awaited)
        return ""


def _make_task(
    milestone: Milestone, agent: SocialAgent, episode: Episode, lookup: StoryLookup, things: Things
) -> Task:
    def others_in(roles: tuple[str, ...]) -> list[SocialAgent]:
        return [other for role in roles for other in lookup.agents_by_role[role] if other is not agent]

    place = lookup.place(milestone.at, near=agent)
    return Task(
        milestone=milestone,
        agent=agent,
        place=place,
        requires={things.named(name, place): state for name, state in milestone.requires},
        sets={things.named(name, place): state for name, state in milestone.sets},
        not_before_s=milestone.from_s or episode.start_s,
        company=others_in(milestone.company),
        needs=others_in(milestone.needs),
    )
