"""The calendars of boatmen and porters: which jobs each can take, and the rounds that those add up to."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from scipy.spatial import KDTree

from ..config.boats import Craft, Shifts
from ..config.vocabulary import Motive, Purpose
from ..engine.bookings import Round, Stage
from ..engine.person import Person
from ..engine.place import Place
from ..network.graph import as_xy
from ..network.legs import Route
from .water import Water

AT_WORK = Motive(Purpose.WORK)

_A_JOB_WEIGHS_M = 120  # each job that someone has had counts as lying so much further off, so all get a turn
_MOST_ASKED = 60


class Job(NamedTuple):
    """Some stages that must be made together. From `start_s` they keep someone at `start`, or on the way."""

    start: Place
    start_s: int
    stages: list[Stage]
    after_s: int = 0  # spent at the last stage's end
    after: str = ""  # in this way, such as "unloading flour"
    needs: Stage | None = None  # as of a `Round`

    @property
    def end(self) -> Place:
        """Where it leaves them."""
        return self.stages[-1].to

    @property
    def end_s(self) -> int:
        """When it leaves them free."""
        return self.stages[-1].arrive_s + self.after_s


@dataclass
class _Spell:
    """A stretch of time that someone would otherwise spend at their workplace."""

    start_s: int
    end_s: int
    jobs: list[Job] = field(default_factory=list)  # in order


class Worker:
    """Someone who takes jobs that begin and end at their workplace, as a porter does."""

    def __init__(
        self, person: Person, base: Place, spells: Sequence[tuple[int, int]], shifts: Shifts
    ) -> None:
        self.person = person
        self.base = base
        self.job_count = 0
        self._spells = [_Spell(start_s + shifts.spare_s, end_s - shifts.spare_s) for start_s, end_s in spells]

    def takes(self, job: Job) -> bool:
        """Take a job, if there is time to get to it, and on to the next or back to base. Say whether."""
        if not self.can_take(job):
            return False
        spell, position = self._slot(job.start_s)
        spell.jobs.insert(position, job)
        self.job_count += 1
        return True

    def can_take(self, job: Job) -> bool:
        """Whether a job fits between the ones before and after it, with the ways to and from it."""
        if not self.is_free(job.start_s, job.end_s):
            return False
        spell, position = self._slot(job.start_s)
        here, free_s = self.base, spell.start_s
        if position > 0:
            previous = spell.jobs[position - 1]
            here, free_s = previous.end, previous.end_s
        if not self._gets_from(here, free_s, job):
            return False
        if position < len(spell.jobs):
            return self._gets_from(job.end, job.end_s, spell.jobs[position])
        return self._gets_home(job, spell.end_s)

    def is_free(self, start_s: int, end_s: int) -> bool:
        """Whether they are at work throughout, and have no job then."""
        if not self._spells:
            return False
        spell, position = self._slot(start_s)
        jobs = spell.jobs
        free_from_s = jobs[position - 1].end_s if position else spell.start_s
        free_until_s = jobs[position].start_s if position < len(jobs) else spell.end_s
        return free_from_s <= start_s and end_s <= free_until_s

    def rounds(self) -> list[Round]:
        """The jobs, joined up. Each of their stages is told its round."""
        rounds = [round_ for spell in self._spells for round_ in self._rounds_of(spell.jobs)]
        for round_ in rounds:
            for stage in round_.stages:
                stage.round = round_
        return rounds

    def _slot(self, start_s: int) -> tuple[_Spell, int]:
        """The spell in which a job would lie, and its position there."""
        spell = self._spells[max(bisect_right(self._spells, start_s, key=attrgetter("start_s")) - 1, 0)]
        return spell, bisect_right(spell.jobs, start_s, key=attrgetter("start_s"))

    def _gets_from(self, here: Place, free_s: int, job: Job) -> bool:
        """Whether someone who is free here from this second is in time for a job."""
        return free_s <= job.start_s

    def _gets_home(self, job: Job, by_s: int) -> bool:
        """Whether they are back at their base by this second, after a job."""
        return job.end_s <= by_s

    def _rounds_of(self, jobs: list[Job]) -> Iterator[Round]:
        return (Round(self.person.shops[0], job.start_s, job.stages, job.needs) for job in jobs)


class Boatman(Worker):
    """A man and his boat. His `base` is its berth, and he rows from each job to the next."""

    def __init__(
        self,
        person: Person,
        berth: Place,
        spells: Sequence[tuple[int, int]],
        shifts: Shifts,
        *,
        kind: str,
        craft: Craft,
        water: Water,
    ) -> None:
        super().__init__(person, berth, spells, shifts)
        self.boat_id = f"B-{person.agent_id}"
        self.kind = kind
        self.craft = craft
        self._water = water
        self._waits_s = shifts.waits_s

    def _gets_from(self, here: Place, free_s: int, job: Job) -> bool:
        way = self._way_to(job, here)
        return way is not None and free_s + way.seconds <= job.start_s

    def _gets_home(self, job: Job, by_s: int) -> bool:
        way = self._way_home(job)
        return way is not None and job.end_s + way.seconds <= by_s

    def _way_to(self, job: Job, here: Place) -> Route | None:
        return self._water.row_arriving(here, job.start, self.craft.speed, job.start_s)

    def _way_home(self, job: Job) -> Route | None:
        return self._water.row_leaving(job.end, self.base, self.craft.speed, job.end_s)

    def _rounds_of(self, jobs: list[Job]) -> Iterator[Round]:
        """He rows home after a job if the next leaves him time to, and else waits for that where he is."""
        first = 0
        for position, job in enumerate(jobs, start=1):
            if position == len(jobs) or self._goes_home_between(job, jobs[position]):
                yield self._round(jobs[first:position])
                first = position

    def _goes_home_between(self, job: Job, next_job: Job) -> bool:
        home, out = self._way_home(job), self._way_to(next_job, self.base)
        if home is None or out is None:
            return False
        at_home_s = next_job.start_s - out.seconds - job.end_s - home.seconds
        is_there_anyway = self.base in (job.end, next_job.start)
        return at_home_s >= (0 if is_there_anyway else self._waits_s)

    def _round(self, jobs: list[Job]) -> Round:
        stages: list[Stage] = []
        here, waiting = self.base, ""
        for job in jobs:
            way = _known(self._way_to(job, here))
            if way.legs:
                doing = f"rowing empty to {job.start.label}"
                stages.append(self._empty(way, job.start, job.start_s - way.seconds, waiting, doing))
            stages += job.stages
            here, waiting = job.end, job.after or "waiting with his boat"
        way = _known(self._way_home(jobs[-1]))
        if way.legs or jobs[-1].after_s:
            stages.append(self._empty(way, self.base, jobs[-1].end_s, waiting, "rowing back to his berth"))

        # His own workplace is another `Place` at the berth's point, and the round must end at that.
        workplace = self.person.shops[0]
        stages[-1].to = workplace
        return Round(workplace, min(jobs[0].start_s, stages[0].leave_s), stages)

    def _empty(self, way: Route, to: Place, leave_s: int, waiting: str, doing: str) -> Stage:
        return Stage(waiting=waiting, leave_s=leave_s, route=way, to=to, doing=doing, motive=AT_WORK)


def _known(way: Route | None) -> Route:
    if way is None:
        raise AssertionError("A job is taken only if there is a way to it and back.")
    return way


W = TypeVar("W", bound=Worker)


class Crew(Generic[W]):
    """Some workers, among whom one is sought for a job."""

    def __init__(self, workers: Sequence[W]) -> None:
        self._workers = workers
        self._tree = KDTree(as_xy([worker.base.door.at for worker in workers]))

    def free_near(self, place: Place, within_m: float, start_s: int, end_s: int) -> Iterator[W]:
        """Those whose base lies so near a place, and who are free then. The nearest and idlest come first."""
        point = place.door.at
        near = self._tree.query_ball_point((point.real, point.imag), within_m, return_sorted=True)
        metres = np.hypot(*(self._tree.data[near] - (point.real, point.imag)).T)
        workers = [self._workers[index] for index in near]
        turns = metres + _A_JOB_WEIGHS_M * np.array([worker.job_count for worker in workers])
        in_turn = (workers[index] for index in turns.argsort(kind="stable").tolist())
        free = (worker for worker in in_turn if worker.is_free(start_s, end_s))
        return islice(free, _MOST_ASKED)
