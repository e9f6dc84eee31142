"""An agent who meets others: one who keeps in step with the clock, and has an inner life."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..config.vocabulary import Activity, Mode
from ..engine.agent import Agent, Life
from ..engine.check import Check
from ..engine.person import Person
from ..engine.place import Place
from ..engine.plan import Obligation, Plan
from ..engine.timed_network import ActiveRules
from ..engine.wayfinder import Wayfinder, straight_walk
from ..engine.world import World
from ..network.legs import Route
from ..network.routing import SAME_DOOR_M
from .agenda import Agenda
from .inner_life import InnerLife
from .itinerary import SocialItinerary, Trip
from .memory import Subject, SubjectKind
from .standing import Standing

_LONG_AGO_S = -(10**9)
_AT_ONCE_S = 60  # an obligation that begins within this time is due at once


class Roused(Exception):
    """Thrown into an agent's life to interrupt it, because their agenda has changed from `time_s` on."""

    def __init__(self, time_s: int) -> None:
        super().__init__(time_s)
        self.time_s = time_s


class _IndoorWayfinder(Wayfinder):
    """A wayfinder that also knows the way from room to room."""

    def __init__(self, person: Person, world: World) -> None:
        super().__init__(person, world.city.network)
        self._walk_speed = world.settings.walk_speed

    def route(self, here: Place, to: Place, active_rules: ActiveRules) -> Route | None:
        """Return a straight line if two places join the street at one point, as a house's rooms do."""
        start, end = here.door, to.door
        if start.foot == end.foot and abs(start.at - end.at) > SAME_DOOR_M:
            return straight_walk(start.at, end.at, self._walk_speed)
        return super().route(here, to, active_rules)


class SocialAgent(Agent):
    """An agent who meets others, and so also has an inner life and an agenda that can change.

    A plain agent's life runs ahead to their next chance of a detour. A social agent's life also pauses
    before every departure, until the clock gets there. While it is paused it can be `Roused`, and then
    starts afresh from the agenda. A trip that is under way is never interrupted.
    """

    def __init__(
        self,
        person: Person,
        plan: Plan,
        world: World,
        *,
        rank: int,
        standing: Standing,
        sociability: float,
        inner_life_from: int,
        goes_alone_from: int,
        has_language_mind: bool,
        report_trip: Callable[[SocialAgent, Trip], None],
    ) -> None:
        super().__init__(person, plan, world)
        self.agent_id = person.agent_id
        self.name = person.name
        self.rank = rank  # their position in `Society.agents`, and in the scheduler's queue
        self.sociability = sociability  # multiplies their chances of talking and the like; 1 is usual
        self.standing = standing
        self.household_ids: frozenset[str] = frozenset()  # of all in their household; see `make_agents`
        age = int(person.age) if person.age.isdigit() else None
        self.has_inner_life = age is None or age >= inner_life_from  # a small child has none
        self.goes_alone = age is None or age >= goes_alone_from
        self.has_language_mind = has_language_mind
        self.inner = InnerLife()

        # Before each of their lines, an invented person is marked as such.
        is_invented = standing.name_abroad != person.name
        self.name_in_script = person.name.partition(",")[0] if is_invented else person.name
        self._subject_at_home = Subject(SubjectKind.PERSON, person.agent_id, standing.name_at_home)
        self._subject_abroad = Subject(SubjectKind.PERSON, person.agent_id, standing.name_abroad)
        self._ids_known_abroad: set[str] = set()
        self._acquaintances_listed = 0

        self.agenda = Agenda(plan.obligations, person.home)
        self.itinerary: SocialItinerary = SocialItinerary(person, world, partial(report_trip, self))
        self.itinerary.at = self.agenda.place_at_start()
        self.wayfinder = _IndoorWayfinder(person, world)

        self.agenda_changed = False  # since they began to follow it
        self.is_paused = False  # waiting only for the clock, and not for a mind's answer about a detour
        self.is_at_detour = False  # at a detour's place, or on the way there
        self.carries_load = False
        self.talking_until_s = _LONG_AGO_S  # the end of their latest conversation

    @property
    def place(self) -> Place:
        """The place where they are, or to which they are on the way."""
        return self.itinerary.at

    @property
    def there_from_s(self) -> int:
        """The time up to which their itinerary is written. For someone on the way, it is their arrival."""
        return self.itinerary.now

    def subject_for(self, other: SocialAgent) -> Subject:
        """Return someone as the subject of this agent's memories."""
        return other._subject_at_home if other.agent_id in self.household_ids else other._subject_abroad

    def name_for(self, other: SocialAgent) -> str:
        """Return the name by which this agent thinks of someone."""
        return self.subject_for(other).label

    def ids_known_abroad(self) -> set[str]:
        """Return the ids of their acquaintances outside their household. The set is kept: never change it."""
        if self._acquaintances_listed != len(self.inner.acquaintances):
            self._acquaintances_listed = len(self.inner.acquaintances)
            self._ids_known_abroad = {
                other.agent_id for other in self.inner.acquaintances
            } - self.household_ids
        return self._ids_known_abroad

    def is_free_to_go(self, start_s: int, end_s: int) -> bool:
        """Return whether they may go out alone in this span: no child may, nor anyone bound elsewhere."""
        return self.goes_alone and not self.agenda.is_bound(start_s, end_s)

    def arrival_at(self, place: Place, now_s: int) -> int:
        """Return when they would reach a place, if they set out once any walk under way is finished."""
        leaves_s = max(now_s, self.there_from_s)
        route = self.wayfinder.route_leaving(self.place, place, leaves_s)
        return leaves_s + route.seconds if route else leaves_s

    def seconds_between(self, origin: Place, place: Place, time_s: int) -> int | None:
        """Return how long the way between two places would take them then; None if there is no way."""
        network = self.world.city.network
        in_force, _change_s = network.in_force_at(time_s)
        route = network.route(origin.door, place.door, in_force, self.person.fare_s, from_end=False)
        return route.seconds if route else None

    def live(self) -> Life:
        """Follow the agenda to the end of the run, and take it up anew each time that they are roused."""
        itinerary = self.itinerary
        while True:
            self.agenda_changed = False
            # Someone who has come early to an obligation does not go back to those before it.
            since_s = max(itinerary.now, self.current.start_s)
            # An obligation that is just over stands in for the last one, so nothing holds them back.
            self.current = Obligation(
                start_s=0,
                end_s=itinerary.now,
                activity=Activity.HOME,
                place=itinerary.at,
                leave_at_start=False,
                allows_detours=False,
            )
            try:
                yield from self.follow(self.agenda.after(since_s))
                return
            except Roused as roused:
                self.wait(roused.time_s, self.current)

    def pause_until(self, time_s: int) -> Life:
        """Wait in the scheduler's queue until the clock reaches this time.

        The queue holds only checks, so a pause is an empty check. `is_paused` keeps it from any mind.
        """
        time_s = max(time_s, self.itinerary.now)
        self.is_paused = True
        try:
            yield Check(time_s=time_s, last_s=time_s)
        finally:
            self.is_paused = False

    def dwell(self, until_s: int, activity: str) -> Life:
        """Stay at a detour's place until the visit ends, or until something urgent cuts it short."""
        self.is_at_detour = True
        try:
            yield from self.pause_until(until_s)
        except Roused as roused:
            until_s = roused.time_s
        self.is_at_detour = False
        self.itinerary.rest(until_s, activity, Mode.AT_DETOUR)

        # If a changed agenda has something for them now, they go straight there and not back first.
        now_s = self.itinerary.now
        if self.agenda_changed and self.agenda.between(now_s, now_s + _AT_ONCE_S):
            raise Roused(now_s)

    def go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        """Go to an obligation's place, at a loaded pace if an episode has given them a load."""
        self.itinerary.bound_for = due
        return super().go_to(due, on_time, loaded or self.carries_load)
