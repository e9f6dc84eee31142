"""The queue that wakes agents in order of time, and puts their questions to the mind."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..base.feedback import Feedback
from ..config.vocabulary import NO_CHOICE
from .agent import Agent
from .check import CHECK
from .detours import Detour
from .event_log import EventLog
from .mind import Answer, Mind, Questions
from .person import Person
from .skipping import ChanceLimits, Skipper
from .world import World

_COHORT_SIZE = 4000
_STRIP_M = 1000
_CHECKS_LOOKED_AHEAD = 100


class Minds(NamedTuple):
    """Who answers a run's questions about detours, and which of them need not be asked."""

    mind: Mind
    chance_limits: ChanceLimits
    # Whether everyone's questions must come in order of time, as any mind but the rules may expect.
    keep_in_step: bool
    # In social life, what gives the ids of the memories that weighed on someone's answer.
    because: Callable[[Person, Answer], str] | None = None


def run_engine(
    people: Sequence[Person], world: World, minds: Minds, feedback: Feedback
) -> Iterator[EventLog]:
    """Live out a run in which nobody meets, and yield what happens in batches. `people` is sorted by id.

    Unless the minds must keep in step, people live through the whole run a *cohort* at a time, each at their
    own pace. A cohort is of neighbours, who share many of their travel times.
    """
    cohorts = [people] if minds.keep_in_step else _boatmen_first(people, world.bookings.boatmen)
    for number, cohort in enumerate(cohorts):
        its_feedback = feedback.part(number / len(cohorts), (number + 1) / len(cohorts))
        yield from _live_out(cohort, world, minds, its_feedback)
        yield world.log.take()
        world.detours.travel_times.start_afresh()


def _boatmen_first(people: Sequence[Person], boatmen: Collection[str]) -> list[Sequence[Person]]:
    """The cohorts, of which the first has all the boatmen, with those who share their doors."""
    doors = {person.home.door.at for person in people if person.agent_id in boatmen}
    first = [person for person in people if person.home.door.at in doors]
    others = in_cohorts([person for person in people if person.home.door.at not in doors])
    return [first, *others] if first else others


def in_cohorts(people: Sequence[Person]) -> list[Sequence[Person]]:
    """The people in groups, by strips of the city from west to east, and in each from south to north.

    Those who share a door stay together, since a household's day is laid out as one.
    """

    def position(person: Person) -> tuple[float, float]:
        home = person.home.door.at
        return home.real // _STRIP_M, home.imag

    in_order = sorted(people, key=position)
    cohorts: list[Sequence[Person]] = []
    start = 0
    for end in range(1, len(in_order) + 1):
        is_last = end == len(in_order)
        if is_last or (
            end - start >= _COHORT_SIZE and position(in_order[end]) != position(in_order[end - 1])
        ):
            cohorts.append(in_order[start:end])
            start = end
    return cohorts


def _live_out(people: Sequence[Person], world: World, minds: Minds, feedback: Feedback) -> Iterator[EventLog]:
    """Take some people through the whole run, and yield the log whenever it is full.

    To keep in step, the clock moves by the interval between two checks. An agent asks at most once in such a
    step, so the mind gets all of a step's questions together.
    """
    duration_s = world.settings.duration_s
    step_s = world.settings.check_every_min * 60 if minds.keep_in_step else duration_s
    look_ahead = 1 if minds.keep_in_step else _CHECKS_LOOKED_AHEAD
    plans = world.planner.plans(people)
    agents = [Agent(person, plan, world) for person, plan in zip(people, plans, strict=True)]
    scheduler = Scheduler(world, agents, minds, feedback)
    while (now_s := scheduler.times.min()) < duration_s:
        feedback.progress(scheduler.times.mean() / duration_s)
        step_end_s = min((now_s // step_s + 1) * step_s, duration_s)
        scheduler.consider(np.flatnonzero(scheduler.times < step_end_s), look_ahead)
        if world.log.full:
            yield world.log.take()
    scheduler.finish()


class Scheduler:
    """Holds each agent's `Life` paused at its next check, and resumes it when that check has been answered.

    An agent is known here by its *rank*: its position in `agents`.
    """

    def __init__(self, world: World, agents: Sequence[Agent], minds: Minds, feedback: Feedback) -> None:
        self._world = world
        self._mind = minds.mind
        self._because = minds.because
        self._lives = [agent.live() for agent in agents]
        people = [agent.person for agent in agents]
        self._people = np.fromiter(people, object, len(people))
        self._skipper = Skipper(world, people, minds.chance_limits)
        self.queue = np.zeros(len(agents), CHECK)  # the check at which each agent waits, by rank
        self.times = self.queue["time_s"]  # a view: changing a time here changes it in the queue
        # A boatman has no checks, and so lives as far as he can before anyone looks for his boat.
        for rank in sorted(range(len(agents)), key=lambda rank: not agents[rank].is_boatman):
            feedback.check()
            self.resume(rank)

    def resume(self, rank: int, outcome: Detour | Exception | None = None) -> None:
        """Let an agent live on to its next check, and put that in the queue.

        `outcome` is the detour that the agent is to make, or None for none. An exception is raised inside
        the life, which is how social life interrupts someone. A life that is over waits at the run's end.
        """
        life = self._lives[rank]
        try:
            if isinstance(outcome, Exception):
                self.queue[rank] = life.throw(outcome)
            else:
                self.queue[rank] = life.send(outcome)
        except StopIteration:
            self.times[rank] = self._world.settings.duration_s

    def finish(self) -> None:
        """Log the skipped checks, and run every life to its end, so that any last stay is written."""
        self._world.log.skipped += self._skipper.totals()
        for life in self._lives:
            for _ in life:
                pass

    def consider(self, due: np.ndarray, look_ahead: int = 1) -> None:
        """Move the checks of the ranks `due` on, and apply the mind's answers by time and rank.

        Each check is skipped for as long as its answer is certain, and is then put to the mind. In all, it
        recurs at most `look_ahead` times. A life is resumed only for a detour, or when its check has run out.
        """
        interval_s = self._world.settings.check_every_min * 60
        due = due[self.times[due].argsort(kind="stable")]
        checks = self.queue.take(due)
        times_left = np.minimum((checks["last_s"] - checks["time_s"]) // interval_s + 1, look_ahead)
        skipped = self._skipper.skip(due, checks, times_left)
        self.times[due] += skipped * interval_s

        in_doubt = due[skipped < times_left]
        detours = self._ask(in_doubt)
        self.times[in_doubt] += interval_s

        has_run_out = self.times[due] > checks["last_s"]
        for rank, is_over in zip(due.tolist(), has_run_out.tolist(), strict=True):
            if is_over or rank in detours:
                self.resume(rank, detours.get(rank))

    def _ask(self, ranks: np.ndarray) -> dict[int, Detour]:
        """Ask the mind about these agents' checks, record its decisions, and return the detours by rank.

        A check with nothing on offer is neither asked nor recorded.
        """
        if len(ranks) == 0:
            return {}
        asked, questions = self._world.detours.questions(self.queue.take(ranks), self._people[ranks])
        if len(asked) == 0:
            return {}

        asked_ranks = ranks[asked]
        answers = list(self._mind.decide(questions))
        detours = {}
        for row, answer in enumerate(answers):
            if answer.choice == NO_CHOICE:
                continue
            detour = _chosen_detour(questions, row, answer)
            if detour is None:  # a choice that is no option counts as none
                answers[row] = answer._replace(choice=NO_CHOICE)
            else:
                detours[int(asked_ranks[row])] = detour
        because = [""] * len(answers)
        if self._because:
            because = list(map(self._because, questions.person, answers))
        self._world.log.note_decisions(questions, answers, because)
        return detours


def _chosen_detour(questions: Questions, row: int, answer: Answer) -> Detour | None:
    """The detour that the answer to one row of the questions stands for; None if it names no option."""
    for option, place in enumerate(questions.places[row, : questions.count[row]]):
        if place.place_id == answer.choice:
            return Detour(
                time_s=int(questions.time_s[row]),
                place=place,
                dwell_s=int(questions.dwell_s[row, option]),
                thought=answer.thought,
                thought_by=answer.mind,
                sources=answer.sources,
            )
    return None
