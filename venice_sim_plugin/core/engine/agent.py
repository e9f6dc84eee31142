"""One agent's life: a chain of stays and trips, with a question to its mind wherever a detour is possible."""

from collections.abc import Generator, Iterable
from typing import NamedTuple

from ..base.chance import keyed_stream, keyed_triple, keyed_uniform
from ..base.text import DAY_S
from ..config.vocabulary import Activity, Mode
from ..network.routing import Route
from .detours import Check
from .itinerary import Itinerary
from .person import Person
from .place import Place
from .plan import Obligation
from .timed_network import ActiveRules
from .world import World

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


class Agent:
    def __init__(self, person: Person, world: World) -> None:
        self.person, self.world, self._network = person, world, world.city.network
        settings = world.settings
        self._stream = keyed_stream(settings.seed, "detours", self.person.agent_id)
        jitter_s = settings.jitter_min * 60 if settings.method.personal_clocks else 0
        self.clock_offset_s = round(
            (2 * keyed_uniform(settings.seed, "clock", self.person.agent_id) - 1) * jitter_s
        )
        self.itinerary = Itinerary(self.person, person.home, settings, world.rule_thoughts, world.log)
        self._origin_rows: dict[tuple[Place, ActiveRules], int] = {}
        self._planned: tuple[Place, Place, ActiveRules, Route | None] | None = None
        self._no_detour_before = 0 if world.detours.possible and person.makes_detours else settings.duration_s
        self._detour_days: list[int] = []  # the day of each of the latest day's detours
        self.current = Obligation(0, 0, Activity.HOME, person.home, False, False)
        self.fare_s = person.fare_s

    def live(self) -> Life:
        return self.follow(self.world.planner.obligations(self.person, self.clock_offset_s))

    def follow(self, obligations: Iterable[Obligation]) -> Life:
        me, end_s = self.itinerary, self.world.settings.duration_s
        for due in obligations:
            if due.start <= 0 and not me.now:
                me.at = due.place
            elif due.end <= me.now and not (due.leave_at_start and self.current.custom):
                continue  # missed altogether
            else:
                yield from self._pass_time(due)
                if me.now >= end_s:
                    break
                loaded = bool(self.current.custom and self.current.custom.load)
                due = self.go_to(due, on_time=not due.leave_at_start, loaded=loaded)
            self.current = due
        me.end_stay()

    def _pass_time(self, due: Obligation) -> Life:
        """Live until it is time to leave for `due`."""
        me, current = self.itinerary, self.current
        leave = self._leave_for(due, current)
        # From home or shop the way back leads there; from free time, on to the obligation.
        for busy in (True, False) if current.allows_detours else (False,):
            activity, base = (current.activity, current) if busy else (Activity.FREE_TIME, due)
            since = 0 if busy else current.end
            while check := self._next_check(
                since, min(leave, base.end), leave if busy else due.start, base, activity, due
            ):
                if detour := (yield check):
                    self.wait(detour.time_s, current)
                    yield from self.dwell(self._set_out(detour, activity), activity)
                    self.go_to(base)
                    if busy and me.at is not current.place:
                        self.current = current = self._stranded(current)
                    leave = self._leave_for(due, current)
                else:
                    since = check.last_s + 1
        yield from self.pause_until(leave)
        self.wait(leave, current)

    def pause_until(self, time_s: int) -> Iterable[Check]:
        """Someone who meets nobody need not wait for the clock."""
        return ()

    def dwell(self, until_s: int, activity: str) -> Iterable[Check]:
        self.itinerary.rest(until_s, activity, Mode.AT_DETOUR)
        return ()

    def _next_check(
        self, start: int, end: int, deadline: int, base: Obligation, activity: str, due: Obligation
    ) -> Check | None:
        """The next run of checks between two moments. What will be shut during a detour counts as shut."""
        settings, me, network = self.world.settings, self.itinerary, self._network
        first = max(start, me.now + 1, self._no_detour_before)
        if first >= end:
            return None
        if not settings.allows_detour_at(first):
            first += max(0, round(settings.detours_from_h * 3600) - first % DAY_S)
        first += (self.clock_offset_s - first) % (settings.check_every_min * 60)
        last = min(end - 1, settings.duration_s - 1, deadline - round(settings.min_slack_min * 60))
        if first > last:
            return None
        horizon = min(deadline, first + _FORESIGHT_S)
        state, change = network.during(first, horizon), network.next_change(horizon - 1)
        last = min(last, network.next_change(first) - 1, change - _FORESIGHT_S if change < deadline else last)
        there, back = self._origin_row(me.at, state), self._origin_row(base.place, state)
        times = first, last, min(deadline, change)
        return Check(*times, there, back, self._stream, self.person, activity, due.activity)

    def _origin_row(self, place: Place, state: ActiveRules) -> int:
        if (place, state) not in self._origin_rows:
            self._origin_rows[place, state] = self.world.detours.origin_row(self.person, place, state)
        return self._origin_rows[place, state]

    def route_to(self, to: Place, state: ActiveRules) -> Route | None:
        at = self.itinerary.at
        if self._planned and self._planned[:3] == (to, at, state) and (there := self._planned[3]) is not None:
            self._planned = at, to, state, there.back()
        elif not (self._planned and self._planned[:3] == (at, to, state)):
            from_afar = at is not self.person.home and at not in self.person.shops
            route = self._network.route(at.door, to.door, state, self.fare_s, from_afar)
            self._planned = at, to, state, route
        return self._planned[3]

    def open_route(self, to: Place, time_s: int, speed: float = 0) -> Route | None:
        """A route that stays open from setting out to arriving."""
        state = self._network.during(time_s, time_s)
        while (route := self.route_to(to, state)) is not None:
            route = route.at_pace(speed) if speed else route
            if not route.legs or (meanwhile := self._network.during(time_s, time_s + route.seconds)) <= state:
                return route
            state |= meanwhile
        return None

    def _leave_for(self, due: Obligation, current: Obligation) -> int:
        leave, settings = due.start, self.world.settings
        if not due.leave_at_start and due.place is not self.itinerary.at:
            route = self.route_to(due.place, self._network.during(due.start - 1, due.start))
            if route is not None and (earlier := self._network.during(due.start - route.seconds, due.start)):
                route = self.route_to(due.place, earlier)
            leave -= route.seconds if route is not None else 0
            if route is not None and due.activity == Activity.SHOP and settings.method.people_can_be_late:
                late, delay, _ = keyed_triple(settings.seed, f"late {due.start}", self.person.agent_id)
                leave += int(delay * _MOST_DELAY * route.walking_s) * (late < settings.late_share)
        return max(leave, current.end) if current.custom else leave

    def _set_out(self, detour: Detour, activity: str) -> int:
        """Returns when the visit is to end."""
        me, settings, place = self.itinerary, self.world.settings, detour.place
        if (route := self.open_route(place, me.now)) is None:
            raise AssertionError("Only places that can be reached are offered.")
        day = me.now // DAY_S
        self._detour_days = [*(each for each in self._detour_days if each == day), day]
        me.travel(route, place, activity, Mode.DETOURING, f"walking to {place.indefinite}", detour.thought)
        self._no_detour_before = me.now + detour.dwell_s + round(settings.cooldown_min * 60)
        if len(self._detour_days) >= settings.detours_a_day:
            self._no_detour_before = max(self._no_detour_before, (day + 1) * DAY_S)
        return me.now + detour.dwell_s

    def go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        """Returns the obligation, or what takes its place for someone who cannot get there."""
        me, settings = self.itinerary, self.world.settings
        if due.place is me.at:
            return due
        speed = min(settings.loaded_speed, settings.walk_speed) * loaded
        shut = due.activity == Activity.VISIT and self.world.city.is_shut(due.place, due.start, due.end)
        route = None if shut else self.open_route(due.place, me.now, speed)
        if route is None and (route := self._wait_for_way(due, speed, shut)) is None:
            return self._stranded(due)
        manner = "carrying a load" if loaded else "walking"
        if (
            on_time
            and not loaded
            and settings.method.people_can_be_late
            and me.now + route.seconds > due.start + _LATE_S
        ):
            left = max(1, due.start - me.now - route.seconds + route.walking_s)
            speed = min(settings.hurry_speed, settings.walk_speed * route.walking_s / left)
            if speed > settings.walk_speed and (faster := route.at_pace(speed)).seconds < route.seconds:
                route, manner = faster, "hurrying"
        me.go(route, due.place, due.activity, manner)
        return due

    def _wait_for_way(self, due: Obligation, speed: float, shut: bool) -> Route | None:
        """Wait for the first moment with a way, or give up if that is too late. Either is recorded."""
        me, network = self.itinerary, self._network
        latest = due.end - _WORTH_GOING_S * (due.activity != Activity.HOME)
        time_s, route = network.next_change(me.now), None
        while not shut and time_s < latest and (route := self.open_route(due.place, time_s, speed)) is None:
            time_s = network.next_change(time_s)
        rules = network.during(me.now, max(me.now + 3600, due.end * shut))
        until = time_s if route is not None else me.now
        me.note_obstacle(
            until, route is not None, due.place, [network.rules[each].name for each in sorted(rules)]
        )
        if route is not None:
            me.rest(time_s, Activity.FREE_TIME, Mode.ROUTINE, "cut off, and waiting")
        return route

    def _stranded(self, due: Obligation) -> Obligation:
        at = self.itinerary.at
        if at is self.person.home:
            return due._replace(place=at, activity=Activity.HOME, custom=None, allows_detours=False)
        return due._replace(place=at, activity=Activity.FREE_TIME, custom=None, allows_detours=False)

    def wait(self, until: int, current: Obligation) -> None:
        me, doing = self.itinerary, ""
        if current.activity == Activity.FREE_TIME:  # which only `_stranded` makes an obligation
            doing = "cut off"
        elif current.custom and current.custom.label == Activity.VISIT:
            doing = current.custom.doing.replace("{place}", me.at.indefinite)
        me.rest(min(until, current.end), current.activity, Mode.ROUTINE, doing)
        me.rest(until, Activity.FREE_TIME, Mode.ROUTINE)
