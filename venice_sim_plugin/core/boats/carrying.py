"""A load's way on foot: part by part, on a porter's back or on the boatman's own."""

from collections.abc import Sequence
from typing import NamedTuple

from ..config.boats import Shifts
from ..config.settings import Settings
from ..config.vocabulary import Motive, Purpose
from ..engine.bookings import Stage
from ..engine.place import Place
from ..engine.timed_network import ActiveRules, TimedNetwork
from ..network.legs import Route
from .cargo import Load
from .crew import Crew, Job, Worker

DELIVERY = Motive(Purpose.DELIVERY)

_A_LIFT_S = 60  # to take up part of a load, and again to put it down


class Stretch(NamedTuple):
    """The way that a load is to be carried, from where it lies to its destination."""

    load: Load
    start: Place
    walk: Route
    active_rules: ActiveRules  # which everyone who walks for it keeps to

    @property
    def walking_s(self) -> int:
        """The time that all its journeys take, there and back."""
        return (2 * self.load.cargo.goods.carries - 1) * self.walk.seconds


class Porterage(NamedTuple):
    """A porter, and a job that he can take."""

    porter: Worker
    job: Job


class Carrying:
    """Works out how loads are carried, and by which porter."""

    def __init__(
        self, porters: Sequence[Worker], network: TimedNetwork, shifts: Shifts, settings: Settings
    ) -> None:
        self._porters = Crew(porters)
        self._network = network
        self._shifts = shifts
        self._loaded_speed = min(settings.loaded_speed, settings.walk_speed)

    def walk(self, start: Place, end: Place, active_rules: ActiveRules) -> Route | None:
        """The way between two places, without a ferry; None if there is none."""
        return self._network.routers(active_rules, 0).streets.route(start.door, end.door, None)

    def find_porter(self, stretch: Stretch, ready_s: int, needs: Stage | None = None) -> Porterage | None:
        """A porter who can start when the load is ready, or else after the longest wait.

        `needs` is the voyage that brings it. He must know, as he sets out, that this is under way.
        """
        shifts = self._shifts
        waiting = f"taking up {stretch.load.cargo.goods.name}"
        for start_s in (ready_s, ready_s + shifts.porter_wait_s):
            carries = self._carries(stretch, start_s + _A_LIFT_S, waiting)
            free = self._porters.free_near(
                stretch.start, shifts.porter_within_m, start_s, carries[-1].arrive_s
            )
            for porter in free:
                job = self._porters_job(porter, stretch, start_s, carries)
                if job and (needs is None or needs.leave_s <= job.start_s) and porter.can_take(job):
                    return Porterage(porter, job._replace(needs=needs))
        return None

    def by_the_boatman(self, stretch: Stretch, ready_s: int, waiting: str) -> list[Stage]:
        """The stages in which a boatman carries a load himself, and returns to his boat."""
        carries = self._carries(stretch, ready_s, waiting)
        return [*carries, _after(carries[-1], stretch.walk.back(), stretch.start, "walking back to his boat")]

    def _porters_job(
        self, porter: Worker, stretch: Stretch, start_s: int, carries: list[Stage]
    ) -> Job | None:
        load = stretch.load
        there = self.walk(porter.base, stretch.start, stretch.active_rules)
        back = self.walk(load.destination, porter.base, stretch.active_rules)
        if there is None or back is None:
            return None
        fetching = Stage(
            waiting="",
            leave_s=start_s - there.seconds,
            route=there,
            to=stretch.start,
            doing=f"walking to {stretch.start.indefinite}, for {load.cargo.goods.name}",
            motive=DELIVERY,
        )
        returning = _after(carries[-1], back, porter.base, "walking to work")
        return Job(porter.base, fetching.leave_s, [fetching, *carries, returning])

    def _carries(self, stretch: Stretch, leave_s: int, waiting: str) -> list[Stage]:
        """The journeys with each part of the load, and those back for the next."""
        load = stretch.load
        goods = load.cargo.goods
        stages: list[Stage] = []
        for _ in range(goods.carries):
            if stages:
                for_more = f"walking back for more {goods.name}"
                stages.append(_after(stages[-1], stretch.walk.back(), stretch.start, for_more))
                leave_s, waiting = stages[-1].arrive_s + _A_LIFT_S, f"taking up {goods.name}"
            carry = Stage(
                waiting=waiting,
                leave_s=leave_s,
                route=stretch.walk.at_pace(self._loaded_speed),
                to=load.destination,
                doing=f"carrying {goods.name} to {load.destination.indefinite}",
                motive=DELIVERY,
                load_id=load.load_id,
            )
            stages.append(carry)
        return stages


def _after(carry: Stage, walk: Route, to: Place, doing: str) -> Stage:
    """The walk that follows a carry, once that has been put down."""
    leave_s = carry.arrive_s + _A_LIFT_S
    return Stage(
        waiting="putting down a load", leave_s=leave_s, route=walk, to=to, doing=doing, motive=DELIVERY
    )
