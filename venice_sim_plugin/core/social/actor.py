"""An agent who never runs ahead of the clock while at rest, and so can be roused to follow a new agenda."""

from collections.abc import Callable

from ..base.text import DAY_S
from ..config.vocabulary import Activity, Mode
from ..engine.agent import Agent, Life
from ..engine.detours import Check
from ..engine.event_log import Move, Stay
from ..engine.itinerary import Itinerary
from ..engine.person import Person
from ..engine.place import Place
from ..engine.plan import Obligation
from ..engine.timed_network import ActiveRules
from ..engine.world import World
from ..network.routing import SAME_DOOR_M, Leg, Route
from .agenda import Agenda

OUTSIDE = "/street"  # ends the id of the street before a closed place
PAUSE = -1  # in place of a haunt, it marks a check that only waits for its time
Witness = Callable[[int, list[Move], list[Stay], Place, int], None]


class Roused(Exception):
    """Thrown into a life, with the time from which its agenda has changed."""


class _WitnessedItinerary(Itinerary):
    witness: Witness

    def go(self, route: Route, to: Place, activity: str, manner: str) -> None:
        if to.kind == "home" and to.indefinite:  # a room, or someone else's home
            label = Activity.TRAVEL_HOME if activity == Activity.HOME else Activity.VISIT
            self.travel(
                route, to, label, Mode.ROUTINE, f"{manner} to {to.label}", self.think("company", self.now, to)
            )
        else:
            super().go(route, to, activity, manner)

    def travel(self, route: Route, to: Place, activity: str, mode: str, doing: str, thought: str) -> None:
        self.end_stay()
        log, start_s = self.log, self.now
        moves, stays = len(log.moves), len(log.stays)
        super().travel(route, to, activity, mode, doing, thought)
        self.witness(start_s, log.moves[moves:], log.stays[stays:], to, self.now)

    def think(self, situation: str, time_s: int, place: Place, until_s: int = 0) -> str:
        """A thought does not depend on when its stay ends, so that a branch has its run's past."""
        situation = (
            "alarm" if place.place_id.endswith(OUTSIDE) else "company" if situation == "home" else situation
        )
        return super().think(situation, time_s, place, time_s + (DAY_S if situation == Activity.HOME else 1))


class Actor(Agent):
    def __init__(self, person: Person, world: World, witness: Witness) -> None:
        super().__init__(person, world)
        self.itinerary = _WitnessedItinerary(
            self.person, person.home, world.settings, world.rule_thoughts, world.log
        )
        self.itinerary.witness = witness
        routine = list(world.planner.obligations(person, self.clock_offset_s))
        self.itinerary.at = next((each.place for each in routine[::-1] if each.start <= 0), person.home)
        self.agenda = Agenda(routine, person.home)
        self.roused = self.detouring = self.loaded = False

    @property
    def at(self) -> Place:
        """Where the person is, or is on the way to."""
        return self.itinerary.at

    @property
    def there_from_s(self) -> int:
        return self.itinerary.now

    def seconds_to(self, place: Place, time_s: int) -> int:
        route = self.open_route(place, time_s)
        return route.seconds if route else 0

    def live(self) -> Life:
        me = self.itinerary
        while True:
            self.roused, since = False, max(me.now, self.current.start)
            self.current = Obligation(0, me.now, Activity.HOME, me.at, False, False)
            try:
                yield from self.follow(self.agenda.after(since))
                return
            except Roused as roused:
                self.wait(roused.args[0], self.current)

    def pause_until(self, time_s: int) -> Life:
        time_s = max(time_s, self.itinerary.now)
        yield Check(time_s, time_s, time_s, PAUSE, PAUSE, 0, self.person, "", "")

    def dwell(self, until_s: int, activity: str) -> Life:
        self.detouring = True
        try:
            yield from self.pause_until(until_s)
        except Roused as roused:
            until_s = roused.args[0]
        self.detouring = False
        self.itinerary.rest(until_s, activity, Mode.AT_DETOUR)
        if self.roused and self.agenda.between(self.itinerary.now, self.itinerary.now + 60):
            raise Roused(self.itinerary.now)

    def go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        return super().go_to(due, on_time, loaded or self.loaded)

    def route_to(self, to: Place, state: ActiveRules) -> Route | None:
        a, b = self.itinerary.at.door, to.door
        if a.foot == b.foot and (length := abs(a.at - b.at)) > SAME_DOOR_M:  # within one house
            seconds = max(1, round(length / self.world.settings.walk_speed))
            return Route([Leg("walk", [a.at, b.at], length, seconds)], seconds)
        return super().route_to(to, state)
