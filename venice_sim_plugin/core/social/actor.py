"""An agent who never runs ahead of the clock while at rest, and so can be roused to follow a new agenda."""

from collections.abc import Callable

from ..base.text import DAY_S
from ..config import routine as r
from ..config.vocabulary import AT_DETOUR, ROUTINE
from ..engine.agent import Agent, Life, World
from ..engine.detours import Check
from ..engine.event_log import Move, Stay
from ..engine.itinerary import Tracks
from ..engine.mind import Place
from ..engine.plan import Obligation
from ..engine.settling import Resident
from ..engine.timed_network import State
from ..network.routing import SAME_DOOR_M, Leg, Route
from .agenda import Agenda

OUTSIDE = "/street"  # ends the id of the street before a closed place
PAUSE = -1  # in place of a haunt, it marks a check that only waits for its time
Witness = Callable[[int, list[Move], list[Stay], Place, int], None]


class Roused(Exception):
    """Thrown into a life, with the time from which its agenda has changed."""


class _WitnessedTracks(Tracks):
    witness: Witness

    def go(self, route: Route, to: Place, activity: str, manner: str) -> None:
        if to.kind == "home" and to.indefinite:  # a room, or someone else's home
            label = r.TRAVEL_HOME if activity == r.HOME else r.VISIT
            self.travel(
                route, to, label, ROUTINE, f"{manner} to {to.label}", self._think("company", self.now, to)
            )
        else:
            super().go(route, to, activity, manner)

    def travel(self, route: Route, to: Place, activity: str, mode: str, doing: str, thought: str) -> None:
        self.end_stay()
        diary, start_s = self._diary, self.now
        moves, stays = len(diary.moves), len(diary.stays)
        super().travel(route, to, activity, mode, doing, thought)
        self.witness(start_s, diary.moves[moves:], diary.stays[stays:], to, self.now)

    def _think(self, situation: str, time_s: int, place: Place, until_s: int = 0) -> str:
        """A thought does not depend on when its stay ends, so that a branch has its run's past."""
        situation = (
            "alarm" if place.place_id.endswith(OUTSIDE) else "company" if situation == "home" else situation
        )
        return super()._think(situation, time_s, place, time_s + (DAY_S if situation == r.HOME else 1))


class Actor(Agent):
    def __init__(self, resident: Resident, world: World, witness: Witness) -> None:
        super().__init__(resident, world)
        self._me = _WitnessedTracks(self._person, resident.home, world.settings, world.voice, world.diary)
        self._me.witness = witness
        routine = list(world.planner.obligations(resident, self._offset_s))
        self._me.at = next((each.place for each in routine[::-1] if each.start <= 0), resident.home)
        self.agenda = Agenda(routine, resident.home)
        self.roused = self.detouring = self.loaded = False

    @property
    def at(self) -> Place:
        """Where the person is, or is on the way to."""
        return self._me.at

    @property
    def there_from_s(self) -> int:
        return self._me.now

    def seconds_to(self, place: Place, time_s: int) -> int:
        route = self._way(place, time_s)
        return route.seconds if route else 0

    def live(self) -> Life:
        me = self._me
        while True:
            self.roused, since = False, max(me.now, self._current.start)
            self._current = Obligation(0, me.now, r.HOME, me.at, False, False)
            try:
                yield from self._keep(self.agenda.after(since))
                return
            except Roused as roused:
                self._wait(roused.args[0], self._current)

    def _until(self, time_s: int) -> Life:
        time_s = max(time_s, self._me.now)
        yield Check(time_s, time_s, time_s, PAUSE, PAUSE, 0, self._person, "", "")

    def _dwell(self, until_s: int, activity: str) -> Life:
        self.detouring = True
        try:
            yield from self._until(until_s)
        except Roused as roused:
            until_s = roused.args[0]
        self.detouring = False
        self._me.rest(until_s, activity, AT_DETOUR)
        if self.roused and self.agenda.between(self._me.now, self._me.now + 60):
            raise Roused(self._me.now)

    def _go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        return super()._go_to(due, on_time, loaded or self.loaded)

    def _route(self, to: Place, state: State) -> Route | None:
        a, b = self._me.at.door, to.door
        if a.foot == b.foot and (length := abs(a.at - b.at)) > SAME_DOOR_M:  # within one house
            seconds = max(1, round(length / self._world.settings.walk_speed))
            return Route([Leg("walk", [a.at, b.at], length, seconds)], seconds)
        return super()._route(to, state)
