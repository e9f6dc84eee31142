"""The queue that puts all agents' questions in order of time."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from ..base.feedback import Feedback
from ..config.vocabulary import NO_CHOICE
from .agent import Agent, Detour, Life
from .detours import CHECK
from .event_log import EventLog
from .mind import Mind
from .person import Person
from .world import World

_YOUNG_OBJECTS, _YOUNG_ROUNDS = 200_000, 1000
# Once glibc has freed a block this large it keeps smaller ones, and maps no window's arrays afresh.
_LARGE_BLOCK = 30_000_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """The engine makes millions of objects and no cycles; looking for any would take a sixth of its time."""
    usual = gc.get_threshold()
    if usual[0] < _YOUNG_OBJECTS:
        gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_ROUNDS, usual[2])
    try:
        yield
    finally:
        if usual[0] < _YOUNG_OBJECTS:  # else another run raised it, and will put it back
            gc.set_threshold(*usual)


class Scheduler:
    """Each life waits in the queue at its next check. A life is known by its rank."""

    def __init__(self, world: World, lives: Sequence[Life], feedback: Feedback) -> None:
        np.empty(_LARGE_BLOCK, np.uint8)
        self._world, self._lives = world, lives
        self.queue = np.zeros(len(lives), CHECK)
        self.times = self.queue["time_s"]
        for rank in range(len(lives)):
            feedback.progress(0)
            self.resume(rank)

    def resume(self, rank: int, news: Detour | Exception | None = None) -> None:
        life = self._lives[rank]
        try:
            self.queue[rank] = life.throw(news) if isinstance(news, Exception) else life.send(news)
        except StopIteration:
            self.times[rank] = self._world.settings.duration_s

    def finish(self, rank: int) -> None:
        """Let a life that waits for a time after the run's end write its last stay."""
        for _ in self._lives[rank]:
            pass

    def consider(self, due: np.ndarray, mind: Mind) -> None:
        """Put these checks to the mind together, and apply its answers in order of time and rank."""
        queue, times = self.queue, self.times
        due = due[times[due].argsort(kind="stable")]
        detours = _ask(queue, due, self._world, mind)
        times[due] += self._world.settings.check_every_min * 60
        for rank in due[(times[due] > queue["last_s"][due]) | np.isin(due, list(detours))].tolist():
            self.resume(rank, detours.get(rank))


def run_engine(people: Sequence[Person], world: World, mind: Mind, feedback: Feedback) -> Iterator[EventLog]:
    """Live out the run, and yield what happens in batches. `residents` is sorted by id.

    An agent asks at most once between two checks, so the mind gets each such window's questions together.
    """
    settings, every_s = world.settings, world.settings.check_every_min * 60
    lives = Scheduler(world, [Agent(person, world).live() for person in people], feedback)
    while (now := lives.times.min()) < settings.duration_s:
        feedback.progress(now / settings.duration_s)
        end_s = min((now // every_s + 1) * every_s, settings.duration_s)
        lives.consider(np.flatnonzero(lives.times < end_s), mind)
        if world.log.full:
            yield world.log.take()
    yield world.log.take()


def _ask(queue: np.ndarray, due: np.ndarray, world: World, mind: Mind) -> dict[int, Detour]:
    """Record each decision, and return the detours by agent. An answer that is no option counts as none."""
    due = due[world.settings.allows_detour_at(queue["time_s"][due])]
    if not len(due):
        return {}
    asked, questions = world.detours.questions(queue[due])
    answers, detours = list(mind.decide(questions)) if len(asked) else [], {}
    for n, answer in enumerate(answers):
        if answer.choice != NO_CHOICE:
            ids = [place.place_id for place in questions.places[n, : questions.count[n]]]
            if answer.choice in ids:
                option = n, ids.index(answer.choice)
                when, dwell_s = int(questions.time_s[n]), int(questions.dwell_s[option])
                detours[int(due[asked[n]])] = Detour(when, questions.places[option], dwell_s, answer.thought)
            else:
                answers[n] = answer._replace(choice=NO_CHOICE)
    world.log.note_decisions(questions, answers)
    return detours
