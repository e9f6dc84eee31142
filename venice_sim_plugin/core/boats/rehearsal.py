"""Lives some people's days on foot and without detours, only to learn where they will be."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..base.feedback import Feedback
from ..config.vocabulary import Activity
from ..engine.agent import Agent
from ..engine.bookings import Bookings
from ..engine.event_log import EventLog
from ..engine.person import Person
from ..engine.place import Place
from ..engine.plan import Obligation, Plan
from ..engine.scheduler import in_cohorts
from ..engine.world import World


class WalkedTrip(NamedTuple):
    """A trip to an obligation, as it is made on foot and by ferry."""

    person: Person
    origin: Place
    due: Obligation
    free_from_s: int  # the earliest that they could leave
    leave_s: int
    arrive_s: int
    is_timed: bool  # whether they left so as to arrive when they did, and not as soon as they could
    is_loaded: bool


class Rehearsed(NamedTuple):
    """What a rehearsal has shown."""

    trips: list[WalkedTrip]  # of the passengers
    spells: dict[str, list[tuple[int, int]]]  # when each worker is at his workplace, by his id


def rehearse(
    people: Sequence[Person],
    *,
    passengers: Collection[str],
    workers: Collection[str],
    world: World,
    feedback: Feedback,
) -> Rehearsed:
    """Rehearse the run for those whose ids are given. A day is laid out for a whole household."""
    ids = {*passengers, *workers}
    households = {person.household_or_own_id for person in people if person.agent_id in ids}
    concerned = [person for person in people if person.household_or_own_id in households]
    scratch_world = replace(world, log=EventLog(), bookings=Bookings())
    rehearsed = Rehearsed(trips=[], spells=defaultdict(list))
    for cohort in in_cohorts(concerned):
        for person, plan in zip(cohort, world.planner.plans(cohort), strict=True):
            if person.agent_id not in ids:
                continue
            feedback.check()
            agent = _RehearsingAgent(person, plan, scratch_world)
            for _check in agent.live():
                pass
            stays = scratch_world.log.take().stays
            if person.agent_id in passengers:
                rehearsed.trips.extend(agent.trips)
            if person.agent_id in workers:
                rehearsed.spells[person.agent_id] = [
                    (stay.start_s, min(stay.end_s, world.settings.duration_s))
                    for stay in stays
                    if stay.activity == Activity.SHOP and stay.place is person.shops[0]
                ]
    return rehearsed


class _RehearsingAgent(Agent):
    """An agent who makes no detours, and notes their trips."""

    def __init__(self, person: Person, plan: Plan, world: World) -> None:
        super().__init__(person, plan, world, makes_detours=False)
        self.trips: list[WalkedTrip] = []
        self._arrived_s = 0

    def go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        itinerary = self.itinerary
        origin, leave_s = itinerary.at, itinerary.now
        free_from_s = max(self._arrived_s, self.current.end_s if self.current.custom else 0)
        reached = super().go_to(due, on_time, loaded)
        self._arrived_s = itinerary.now
        if reached is due:
            self.trips.append(
                WalkedTrip(
                    person=self.person,
                    origin=origin,
                    due=due,
                    free_from_s=free_from_s,
                    leave_s=leave_s,
                    arrive_s=itinerary.now,
                    is_timed=on_time,
                    is_loaded=loaded,
                )
            )
        return reached
