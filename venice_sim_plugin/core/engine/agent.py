"""One agent's life: a chain of stays and trips, with a question to its mind wherever a detour is possible."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..base.chance import draws, lot, stream
from ..base.text import DAY_S
from ..config import routine as r
from ..config.settings import Settings
from ..config.vocabulary import AT_DETOUR, DETOURING, ROUTINE
from ..network.routing import Route
from .city import City
from .detours import Check, Detours
from .event_log import Diary
from .itinerary import Tracks
from .mind import Place
from .plan import Obligation, Planner
from .settling import Resident
from .thoughts import Voice
from .timed_network import State

_LATE_S = 20  # less is not worth hurrying for
_WORTH_GOING_S = 15 * 60  # someone cut off gives up if less than this would be left
_FORESIGHT_S = 90 * 60
_MOST_DELAY = 0.4  # of the walk's time


class Detour(NamedTuple):
    time_s: int
    place: Place
    dwell_s: int
    thought: str


Life = Generator[Check, Detour | None, None]


@dataclass(frozen=True)
class World:
    """What all agents share."""

    settings: Settings
    city: City
    planner: Planner
    detours: Detours
    voice: Voice
    diary: Diary


class Agent:
    def __init__(self, resident: Resident, world: World) -> None:
        self._resident, self._world, self._ways = resident, world, world.city.ways
        self._person, settings = resident.person, world.settings
        self._stream = stream(settings.seed, "detours", self._person.agent_id)
        jitter_s = 0 if settings.published else settings.jitter_min * 60
        self._offset_s = round((2 * lot(settings.seed, "clock", self._person.agent_id) - 1) * jitter_s)
        self._me = Tracks(self._person, resident.home, settings, world.voice, world.diary)
        self._haunts: dict[tuple[Place, State], int] = {}
        self._planned: tuple[Place, Place, State, Route | None] | None = None
        self._no_detour_before = 0 if world.detours.possible and resident.roams else settings.duration_s
        self._detour_days: list[int] = []  # the day of each of the latest day's detours
        self._current = Obligation(0, 0, r.HOME, resident.home, False, False)
        self.fare_s = resident.fare_s

    def live(self) -> Life:
        return self._keep(self._world.planner.obligations(self._resident, self._offset_s))

    def _keep(self, obligations: Iterable[Obligation]) -> Life:
        me, end_s = self._me, self._world.settings.duration_s
        for due in obligations:
            if due.start <= 0 and not me.now:
                me.at = due.place
            elif due.end <= me.now and not (due.leave_at_start and self._current.custom):
                continue  # missed altogether
            else:
                yield from self._pass_time(due)
                if me.now >= end_s:
                    break
                loaded = bool(self._current.custom and self._current.custom.load)
                due = self._go_to(due, on_time=not due.leave_at_start, loaded=loaded)
            self._current = due
        me.end_stay()

    def _pass_time(self, due: Obligation) -> Life:
        """Live until it is time to leave for `due`."""
        me, current = self._me, self._current
        leave = self._leave_for(due, current)
        # From home or shop the way back leads there; from free time, on to the obligation.
        for busy in (True, False) if current.allows_detours else (False,):
            activity, base = (current.activity, current) if busy else (r.FREE_TIME, due)
            since = 0 if busy else current.end
            while check := self._next_check(
                since, min(leave, base.end), leave if busy else due.start, base, activity, due
            ):
                if detour := (yield check):
                    self._wait(detour.time_s, current)
                    yield from self._dwell(self._set_out(detour, activity), activity)
                    self._go_to(base)
                    if busy and me.at is not current.place:
                        self._current = current = self._stranded(current)
                    leave = self._leave_for(due, current)
                else:
                    since = check.last_s + 1
        yield from self._until(leave)
        self._wait(leave, current)

    def _until(self, time_s: int) -> Iterable[Check]:
        """Someone who meets nobody need not wait for the clock."""
        return ()

    def _dwell(self, until_s: int, activity: str) -> Iterable[Check]:
        self._me.rest(until_s, activity, AT_DETOUR)
        return ()

    def _next_check(
        self, start: int, end: int, deadline: int, base: Obligation, activity: str, due: Obligation
    ) -> Check | None:
        """The next run of checks between two moments. What will be shut during a detour counts as shut."""
        settings, me, ways = self._world.settings, self._me, self._ways
        first = max(start, me.now + 1, self._no_detour_before)
        if first >= end:
            return None
        if not settings.allows_detour_at(first):
            first += max(0, round(settings.detours_from_h * 3600) - first % DAY_S)
        first += (self._offset_s - first) % (settings.check_every_min * 60)
        last = min(end - 1, settings.duration_s - 1, deadline - round(settings.min_slack_min * 60))
        if first > last:
            return None
        horizon = min(deadline, first + _FORESIGHT_S)
        state, change = ways.during(first, horizon), ways.next_change(horizon - 1)
        last = min(last, ways.next_change(first) - 1, change - _FORESIGHT_S if change < deadline else last)
        there, back = self._haunt(me.at, state), self._haunt(base.place, state)
        times = first, last, min(deadline, change)
        return Check(*times, there, back, self._stream, self._person, activity, due.activity)

    def _haunt(self, place: Place, state: State) -> int:
        if (place, state) not in self._haunts:
            self._haunts[place, state] = self._world.detours.haunt(self._resident, place, state)
        return self._haunts[place, state]

    def _route(self, to: Place, state: State) -> Route | None:
        at = self._me.at
        if self._planned and self._planned[:3] == (to, at, state) and (there := self._planned[3]) is not None:
            self._planned = at, to, state, there.back()
        elif not (self._planned and self._planned[:3] == (at, to, state)):
            from_afar = at is not self._resident.home and at not in self._resident.shops
            route = self._ways.route(at.door, to.door, state, self.fare_s, from_afar)
            self._planned = at, to, state, route
        return self._planned[3]

    def _way(self, to: Place, time_s: int, speed: float = 0) -> Route | None:
        """A route that stays open from setting out to arriving."""
        state = self._ways.during(time_s, time_s)
        while (route := self._route(to, state)) is not None:
            route = route.at_pace(speed) if speed else route
            if not route.legs or (meanwhile := self._ways.during(time_s, time_s + route.seconds)) <= state:
                return route
            state |= meanwhile
        return None

    def _leave_for(self, due: Obligation, current: Obligation) -> int:
        leave, settings = due.start, self._world.settings
        if not due.leave_at_start and due.place is not self._me.at:
            route = self._route(due.place, self._ways.during(due.start - 1, due.start))
            if route is not None and (earlier := self._ways.during(due.start - route.seconds, due.start)):
                route = self._route(due.place, earlier)
            leave -= route.seconds if route is not None else 0
            if route is not None and due.activity == r.SHOP and not settings.published:
                late, delay, _ = draws(settings.seed, f"late {due.start}", self._person.agent_id)
                leave += int(delay * _MOST_DELAY * route.walking_s) * (late < settings.late_share)
        return max(leave, current.end) if current.custom else leave

    def _set_out(self, detour: Detour, activity: str) -> int:
        """Returns when the visit is to end."""
        me, settings, place = self._me, self._world.settings, detour.place
        if (route := self._way(place, me.now)) is None:
            raise AssertionError("Only places that can be reached are offered.")
        day = me.now // DAY_S
        self._detour_days = [*(each for each in self._detour_days if each == day), day]
        me.travel(route, place, activity, DETOURING, f"walking to {place.indefinite}", detour.thought)
        self._no_detour_before = me.now + detour.dwell_s + round(settings.cooldown_min * 60)
        if len(self._detour_days) >= settings.detours_a_day:
            self._no_detour_before = max(self._no_detour_before, (day + 1) * DAY_S)
        return me.now + detour.dwell_s

    def _go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        """Returns the obligation, or what takes its place for someone who cannot get there."""
        me, settings = self._me, self._world.settings
        if due.place is me.at:
            return due
        speed = min(settings.loaded_speed, settings.walk_speed) * loaded
        shut = due.activity == r.VISIT and self._world.city.is_shut(due.place, due.start, due.end)
        route = None if shut else self._way(due.place, me.now, speed)
        if route is None and (route := self._wait_for_way(due, speed, shut)) is None:
            return self._stranded(due)
        manner = "carrying a load" if loaded else "walking"
        if on_time and not (loaded or settings.published) and me.now + route.seconds > due.start + _LATE_S:
            left = max(1, due.start - me.now - route.seconds + route.walking_s)
            speed = min(settings.hurry_speed, settings.walk_speed * route.walking_s / left)
            if speed > settings.walk_speed and (faster := route.at_pace(speed)).seconds < route.seconds:
                route, manner = faster, "hurrying"
        me.go(route, due.place, due.activity, manner)
        return due

    def _wait_for_way(self, due: Obligation, speed: float, shut: bool) -> Route | None:
        """Wait for the first moment with a way, or give up if that is too late. Either is recorded."""
        me, ways = self._me, self._ways
        latest = due.end - _WORTH_GOING_S * (due.activity != r.HOME)
        time_s, route = ways.next_change(me.now), None
        while not shut and time_s < latest and (route := self._way(due.place, time_s, speed)) is None:
            time_s = ways.next_change(time_s)
        rules = ways.during(me.now, max(me.now + 3600, due.end * shut))
        until = time_s if route is not None else me.now
        me.note_obstacle(
            until, route is not None, due.place, [ways.rules[each].name for each in sorted(rules)]
        )
        if route is not None:
            me.rest(time_s, r.FREE_TIME, ROUTINE, "cut off, and waiting")
        return route

    def _stranded(self, due: Obligation) -> Obligation:
        at = self._me.at
        if at is self._resident.home:
            return due._replace(place=at, activity=r.HOME, custom=None, allows_detours=False)
        return due._replace(place=at, activity=r.FREE_TIME, custom=None, allows_detours=False)

    def _wait(self, until: int, current: Obligation) -> None:
        me, doing = self._me, ""
        if current.activity == r.FREE_TIME:  # which only `_stranded` makes an obligation
            doing = "cut off"
        elif current.custom and current.custom.label == r.VISIT:
            doing = current.custom.doing.replace("{place}", me.at.indefinite)
        me.rest(min(until, current.end), current.activity, ROUTINE, doing)
        me.rest(until, r.FREE_TIME, ROUTINE)
