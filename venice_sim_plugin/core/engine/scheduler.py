"""The queue that wakes agents in order of time, and puts their questions to the mind."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from ..base.feedback import Feedback
from ..config.vocabulary import NO_CHOICE
from .agent import Agent, Life
from .detours import CHECK, Detour
from .event_log import EventLog
from .mind import Answer, Mind, Questions
from .person import Person
from .world import World

# Python's garbage collector is to look at the youngest objects only after so many new ones,
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
# and at the next older ones only after so many of those rounds.
_ROUNDS_BETWEEN_OLDER_COLLECTIONS = 1000
_LARGE_BLOCK_BYTES = 30_000_000


def run_engine(people: Sequence[Person], world: World, mind: Mind, feedback: Feedback) -> Iterator[EventLog]:
    """Live out a run in which nobody meets, and yield what happens in batches. `people` is sorted by id.

    The clock moves in steps as long as the interval between two checks. An agent asks at most once in such a
    step, so the mind gets all of a step's questions together.
    """
    duration_s = world.settings.duration_s
    step_s = world.settings.check_every_min * 60
    scheduler = Scheduler(world, [Agent(person, world).live() for person in people], feedback)
    while True:
        now_s = scheduler.times.min()
        if now_s >= duration_s:
            break
        feedback.progress(now_s / duration_s)
        step_end_s = min((now_s // step_s + 1) * step_s, duration_s)
        scheduler.consider(np.flatnonzero(scheduler.times < step_end_s), mind)
        if world.log.full:
            yield world.log.take()
    yield world.log.take()


class Scheduler:
    """Holds each agent's `Life` paused at its next check, and resumes it when that check has been answered.

    An agent is known here by its *rank*: the position of its life in `lives`.
    """

    def __init__(self, world: World, lives: Sequence[Life], feedback: Feedback) -> None:
        _keep_freed_memory()
        self._world = world
        self._lives = lives
        self.queue = np.zeros(len(lives), CHECK)  # the check at which each agent waits, by rank
        self.times = self.queue["time_s"]  # a view: changing a time here changes it in the queue
        for rank in range(len(lives)):
            feedback.progress(0)  # which lets the user cancel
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

    def finish(self, rank: int) -> None:
        """Run a life to its end, so that one that waits for a time after the run writes its last stay."""
        for _ in self._lives[rank]:
            pass

    def consider(self, due: np.ndarray, mind: Mind) -> None:
        """Put the checks of the ranks `due` to the mind together, and apply its answers by time and rank.

        Most answers are to stay put. Such a check just moves on to its next time, and the agent's life is
        resumed only when the check has run out.
        """
        due = due[self.times[due].argsort(kind="stable")]
        detours = self._ask(due, mind)
        self.times[due] += self._world.settings.check_every_min * 60

        has_run_out = self.times[due] > self.queue["last_s"][due]
        sets_out = np.isin(due, list(detours))
        for rank in due[has_run_out | sets_out].tolist():
            self.resume(rank, detours.get(rank))

    def _ask(self, ranks: np.ndarray, mind: Mind) -> dict[int, Detour]:
        """Ask the mind about these agents' checks, record its decisions, and return the detours by rank.

        A check outside the hours for detours, or with nothing on offer, is neither asked nor recorded.
        """
        ranks = ranks[self._world.settings.allows_detour_at(self.times[ranks])]
        if len(ranks) == 0:
            return {}
        asked, questions = self._world.detours.questions(self.queue[ranks])
        if len(asked) == 0:
            return {}

        asked_ranks = ranks[asked]
        answers = list(mind.decide(questions))
        detours = {}
        for row, answer in enumerate(answers):
            if answer.choice == NO_CHOICE:
                continue
            detour = _chosen_detour(questions, row, answer)
            if detour is None:  # a choice that is no option counts as none
                answers[row] = answer._replace(choice=NO_CHOICE)
            else:
                detours[int(asked_ranks[row])] = detour
        self._world.log.note_decisions(questions, answers)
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


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Make Python's garbage collector run seldom inside a `with` block.

    The engine makes millions of objects and no cycles. Looking for any would take a sixth of its time.
    """
    usual_objects, usual_rounds, usual_oldest_rounds = gc.get_threshold()
    if usual_objects >= _OBJECTS_BETWEEN_COLLECTIONS:  # another run has raised it, and will put it back
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, _ROUNDS_BETWEEN_OLDER_COLLECTIONS, usual_oldest_rounds)
    try:
        yield
    finally:
        gc.set_threshold(usual_objects, usual_rounds, usual_oldest_rounds)


def _keep_freed_memory() -> None:
    """Take a large block of memory and free it at once, which makes later arrays quicker to get on Linux.

    Once glibc has freed a block this large it keeps smaller ones for reuse, and does not ask the system
    afresh for each step's arrays.
    """
    np.empty(_LARGE_BLOCK_BYTES, np.uint8)
