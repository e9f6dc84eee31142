"""One agent's life: a chain of stays and trips, with a question to its mind wherever a detour is possible.

A life is a Python generator. It runs ahead by itself, writing events, until it comes to a moment at which
there is time for a detour. There it yields a `Check` and pauses. The `Scheduler` resumes it with the `Detour`
that the mind chose, or with None, and that is the value of the `yield`.
"""

from collections.abc import Generator, Iterable
from typing import NamedTuple

from ..base.chance import keyed_stream
from ..base.text import DAY_S
from ..config.vocabulary import Activity, Mode
from ..network.routing import Route
from .check import NUMBER_OF_ACTIVITY, Check
from .detours import Detour
from .event_log import GAVE_UP, WAITED
from .itinerary import Itinerary
from .lateness import delay_in_leaving, hurried
from .person import Person
from .place import Place
from .plan import Obligation, Plan, at_home
from .timed_network import ActiveRules
from .world import World

_HOUR_S = 3600
# Someone cut off gives up if no more than this is left of the obligation when the way opens, unless it is to
# be at home.
_WORTH_GOING_S = 15 * 60
_FORESIGHT_S = 90 * 60  # whatever will be shut within this time of a check counts as shut already
_USUAL_SPEED = 0  # in place of a speed, it leaves a route at the setting walk_speed

Life = Generator[Check, Detour | None, None]


class _FoundRoute(NamedTuple):
    """A search for a route, and its result."""

    origin: Place
    destination: Place
    active_rules: ActiveRules
    route: Route | None

    def answers(self, origin: Place, destination: Place, active_rules: ActiveRules) -> bool:
        """Whether this is the search between these places, under these rules."""
        return self.origin is origin and self.destination is destination and self.active_rules == active_rules


class Agent:
    """A person as they live through a run: where they are, and what they do next.

    A subclass may override `live`, `pause_until`, `dwell`, `go_to` and `route_to`, and may replace
    `itinerary` before the life starts. It may call `follow`, `wait` and `open_route`, and may set `current`
    and `fare_s`.
    """

    def __init__(self, person: Person, plan: Plan, world: World) -> None:
        settings = world.settings
        self.person = person
        self.world = world
        self.itinerary = Itinerary(person, person.home, settings, world.rule_thoughts, world.log)
        self.current = at_home(person, start_s=0, end_s=0)  # the obligation that was last begun
        self.fare_s = person.fare_s  # what a ferry's fare is worth to them on their next trips
        self.clock_offset_s = plan.clock_offset_s

        self._obligations = plan.obligations
        self._network = world.city.network
        self._stream = keyed_stream(settings.seed, "detours", person.agent_id)
        self._origins: dict[tuple[Place, ActiveRules], int] = {}
        self._last_found: _FoundRoute | None = None

        can_make_detours = world.detours.possible and person.makes_detours
        self._no_detour_before_s = 0 if can_make_detours else settings.duration_s
        self._day_of_last_detour = 0
        self._detours_that_day = 0

    # Following obligations

    def live(self) -> Life:
        """The agent's whole life in the run, by the obligations of its routine and customs."""
        return self.follow(self._obligations)

    def follow(self, obligations: Iterable[Obligation]) -> Life:
        """Keep each obligation in turn: pass the time until leaving for it, and then go there."""
        itinerary = self.itinerary
        for due in obligations:
            if due.start_s <= 0 and itinerary.now == 0:  # it is under way as the run starts
                itinerary.at = due.place
                self.current = due
            elif not self._has_missed(due):
                yield from self._pass_time(due)
                if itinerary.now >= self.world.settings.duration_s:
                    break
                carries_load = self.current.custom is not None and self.current.custom.load
                self.current = self.go_to(due, on_time=not due.leave_at_start, loaded=carries_load)
        itinerary.end_stay()

    def _has_missed(self, due: Obligation) -> bool:
        """Whether an obligation is over already. The way back from a custom is taken however late it is."""
        is_way_back = due.leave_at_start and self.current.custom is not None
        return due.end_s <= self.itinerary.now and not is_way_back

    def _pass_time(self, due: Obligation) -> Life:
        """Live until it is time to leave for `due`: the current obligation first, then any free time."""
        leave_s = self._time_to_leave(due)
        if self.current.allows_detours:
            leave_s = yield from self._consider_detours(due, leave_s, in_free_time=False)
        leave_s = yield from self._consider_detours(due, leave_s, in_free_time=True)
        yield from self.pause_until(leave_s)
        self.wait(leave_s, self.current)

    def _time_to_leave(self, due: Obligation) -> int:
        """When to set out for an obligation, from where the agent is. A custom is first kept to its end."""
        leave_s = due.start_s
        if not due.leave_at_start and due.place is not self.itinerary.at:
            route = self._route_arriving_at(due.place, due.start_s)
            if route is not None:
                leave_s -= route.seconds
                if due.activity == Activity.SHOP:
                    leave_s += delay_in_leaving(self.person, route, due.start_s, self.world.settings)
        if self.current.custom:
            return max(leave_s, self.current.end_s)
        return leave_s

    def pause_until(self, time_s: int) -> Iterable[Check]:
        """The checks with which to wait for the run's clock before leaving at `time_s`.

        There are none here, since someone who meets nobody need not keep in step with anyone.
        """
        return ()

    def wait(self, until: int, current: Obligation) -> None:
        """Stay put until this second: at the `current` obligation while it lasts, and then at leisure."""
        itinerary = self.itinerary
        doing = ""
        if current.activity == Activity.FREE_TIME:  # only `_stranded` makes free time an obligation
            doing = "cut off"
        elif current.custom and current.custom.label == Activity.VISIT:
            doing = current.custom.doing.replace("{place}", itinerary.at.indefinite)
        itinerary.rest(min(until, current.end_s), current.activity, Mode.ROUTINE, doing)
        itinerary.rest(until, Activity.FREE_TIME, Mode.ROUTINE)

    # Detours

    def _consider_detours(
        self, due: Obligation, leave_s: int, *, in_free_time: bool
    ) -> Generator[Check, Detour | None, int]:
        """Yield the checks of the current obligation, or of the free time after it, and make any detours.

        From home or shop, a detour leads back there before it is time to leave. In free time it leads on to
        `due`. Either may change the time to leave for `due`, so the new `leave_s` is returned.
        """
        if in_free_time:
            activity = Activity.FREE_TIME
            back_to = due
            from_s = self.current.end_s
        else:
            activity = self.current.activity
            back_to = self.current
            from_s = 0  # as soon as the agent can

        while True:
            check = self._next_check(
                from_s=from_s,
                until_s=min(leave_s, back_to.end_s),
                deadline_s=due.start_s if in_free_time else leave_s,
                back_to=back_to.place,
                activity=activity,
                goal=due.activity,
            )
            if check is None:
                return leave_s
            detour = yield check
            if detour is None:
                from_s = check.last_s + 1
                continue

            self.wait(detour.time_s, self.current)
            self._set_out(detour, activity)
            yield from self.dwell(self.itinerary.now + detour.dwell_s, activity)
            self.go_to(back_to)
            if not in_free_time and self.itinerary.at is not self.current.place:  # the way back was shut
                self.current = self._stranded(self.current)
            leave_s = self._time_to_leave(due)

    def _next_check(
        self,
        *,
        from_s: int,
        until_s: int,
        deadline_s: int,
        back_to: Place,
        activity: Activity,
        goal: Activity,
    ) -> Check | None:
        """The next check between two moments, for a detour that ends at `back_to` by the deadline.

        It recurs for as long as the same things are shut. It is None if no time is left for a detour.
        """
        settings = self.world.settings
        network = self._network
        earliest_s = max(from_s, self.itinerary.now + 1, self._no_detour_before_s)
        if earliest_s >= until_s:
            return None
        first_s = self._first_check_time(earliest_s)
        last_s = min(until_s - 1, settings.duration_s - 1, deadline_s - round(settings.min_slack_min * 60))
        if first_s > last_s:
            return None

        # What will be shut during a detour counts as shut. So the check stops recurring when the rules in
        # force change, or when a change that lies beyond the horizon comes into sight.
        horizon_s = min(deadline_s, first_s + _FORESIGHT_S)
        active_rules = network.during(first_s, horizon_s)
        last_s = min(last_s, network.next_change(first_s) - 1)
        unseen_change_s = network.next_change(horizon_s - 1)
        if unseen_change_s < deadline_s:
            last_s = min(last_s, unseen_change_s - _FORESIGHT_S)
            deadline_s = unseen_change_s  # the detour must be over before a change that is not allowed for

        return Check(
            time_s=first_s,
            last_s=last_s,
            deadline_s=deadline_s,
            there=self._origin_at(self.itinerary.at, active_rules),
            back=self._origin_at(back_to, active_rules),
            stream=self._stream,
            activity=NUMBER_OF_ACTIVITY[activity],
            goal=NUMBER_OF_ACTIVITY[goal],
        )

    def _first_check_time(self, earliest_s: int) -> int:
        """The first moment from `earliest_s` on at which the agent's own clock strikes for a check.

        If the day's hours for detours are yet to begin, it is the first such moment in them. If they are
        over, it lies outside them, and the `Scheduler` moves the check on without asking the mind.
        """
        settings = self.world.settings
        if not settings.allows_detour_at(earliest_s):
            until_hours_begin_s = round(settings.detours_from_h * _HOUR_S) - earliest_s % DAY_S
            earliest_s += max(0, until_hours_begin_s)
        until_clock_strikes_s = (self.clock_offset_s - earliest_s) % (settings.check_every_min * 60)
        return earliest_s + until_clock_strikes_s

    def _origin_at(self, place: Place, active_rules: ActiveRules) -> int:
        """The number under which `TravelTimes` knows this agent's times from a place."""
        key = (place, active_rules)
        if key not in self._origins:
            travel_times = self.world.detours.travel_times
            self._origins[key] = travel_times.origin_at(place, self.person, active_rules)
        return self._origins[key]

    def _set_out(self, detour: Detour, activity: Activity) -> None:
        """Travel to a detour's place, and put off the next detour as the settings demand."""
        itinerary = self.itinerary
        settings = self.world.settings
        route = self.open_route(detour.place, itinerary.now)
        if route is None:
            raise AssertionError("Only places that can be reached are offered.")

        today = itinerary.now // DAY_S
        if today != self._day_of_last_detour:
            self._day_of_last_detour = today
            self._detours_that_day = 0
        self._detours_that_day += 1

        itinerary.go_on_detour(route, detour, activity)
        self._no_detour_before_s = itinerary.now + detour.dwell_s + round(settings.cooldown_min * 60)
        if self._detours_that_day >= settings.detours_a_day:
            self._no_detour_before_s = max(self._no_detour_before_s, (today + 1) * DAY_S)

    def dwell(self, until_s: int, activity: str) -> Iterable[Check]:
        """Stay at a detour's place until the visit ends. Like `pause_until`, it returns no checks here."""
        self.itinerary.rest(until_s, activity, Mode.AT_DETOUR)
        return ()

    # Getting there

    def go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        """Travel to an obligation's place. Return the obligation, or its stand-in if the agent is cut off.

        If the way is closed they wait for it to open. They are cut off if that is too late, or if a
        scenario closes the place to visit. Someone `loaded` walks slowly; anyone else who means to be
        `on_time` may hurry.
        """
        itinerary = self.itinerary
        settings = self.world.settings
        if due.place is itinerary.at:
            return due
        if due.activity == Activity.VISIT and self.world.city.is_shut(due.place, due.start_s, due.end_s):
            causes = self._causes_of_obstacle(at_least_until_s=due.end_s)
            itinerary.note_obstacle(GAVE_UP, until_s=itinerary.now, to=due.place, causes=causes)
            return self._stranded(due)

        speed = min(settings.loaded_speed, settings.walk_speed) if loaded else _USUAL_SPEED
        route = self.open_route(due.place, itinerary.now, speed)
        if route is None:
            route = self._wait_for_route(due, speed)
        if route is None:
            return self._stranded(due)

        manner = "walking"
        if loaded:
            manner = "carrying a load"
        elif on_time:
            faster = hurried(route, due.start_s - itinerary.now, settings)
            if faster is not None:
                route = faster
                manner = "hurrying"
        itinerary.go(route, due.place, due.activity, manner)
        return due

    def _wait_for_route(self, due: Obligation, speed: float) -> Route | None:
        """Wait until a route opens and return it, or give up if that is too late. Either is recorded."""
        itinerary = self.itinerary
        causes = self._causes_of_obstacle()
        too_late_s = due.end_s if due.activity == Activity.HOME else due.end_s - _WORTH_GOING_S

        time_s = self._network.next_change(itinerary.now)
        while time_s < too_late_s:
            route = self.open_route(due.place, time_s, speed)
            if route is not None:
                itinerary.note_obstacle(WAITED, until_s=time_s, to=due.place, causes=causes)
                itinerary.rest(time_s, Activity.FREE_TIME, Mode.ROUTINE, "cut off, and waiting")
                return route
            time_s = self._network.next_change(time_s)

        itinerary.note_obstacle(GAVE_UP, until_s=itinerary.now, to=due.place, causes=causes)
        return None

    def _causes_of_obstacle(self, at_least_until_s: int = 0) -> list[str]:
        """The names of all the rules in force within the next hour, or up to a later moment.

        It does not test which of them bars the way.
        """
        now_s = self.itinerary.now
        active_rules = self._network.during(now_s, max(now_s + _HOUR_S, at_least_until_s))
        return [self._network.rules[number].name for number in sorted(active_rules)]

    def _stranded(self, due: Obligation) -> Obligation:
        """The stand-in for an obligation that cannot be reached: its time is spent where the agent is."""
        here = self.itinerary.at
        activity = Activity.HOME if here is self.person.home else Activity.FREE_TIME
        return due._replace(place=here, activity=activity, custom=None, allows_detours=False)

    # Finding routes

    def route_to(self, to: Place, active_rules: ActiveRules) -> Route | None:
        """The best route from where the agent is, under the `active_rules`; None if there is none.

        The last search is remembered, since the next is usually for the same route or for the way back.
        """
        here = self.itinerary.at
        last = self._last_found
        if last and last.route is not None and last.answers(to, here, active_rules):
            route: Route | None = last.route.back()
        elif last and last.answers(here, to, active_rules):
            return last.route
        else:
            is_away = here is not self.person.home and here not in self.person.shops
            route = self._network.route(here.door, to.door, active_rules, self.fare_s, from_end=is_away)
        self._last_found = _FoundRoute(origin=here, destination=to, active_rules=active_rules, route=route)
        return route

    def open_route(self, to: Place, time_s: int, speed: float = _USUAL_SPEED) -> Route | None:
        """A route that stays open from setting out at `time_s` until arriving; None if there is none.

        If more rules come into force on the way, the search is made again under those as well.
        """
        active_rules = self._network.during(time_s, time_s)
        while True:
            route = self.route_to(to, active_rules)
            if route is None:
                return None
            if speed != _USUAL_SPEED:
                route = route.at_pace(speed)
            rules_on_the_way = self._network.during(time_s, time_s + route.seconds)
            if not route.legs or rules_on_the_way.issubset(active_rules):
                return route
            active_rules |= rules_on_the_way

    def _route_arriving_at(self, to: Place, arrival_s: int) -> Route | None:
        """The route by which to reckon when to leave, so as to arrive at `arrival_s`; None if there is none.

        A first search, under the rules in force on arrival, tells how long the trip takes. A second keeps to
        all the rules in force during that time.
        """
        route = self.route_to(to, self._network.during(arrival_s - 1, arrival_s))
        if route is None:
            return None
        rules_on_the_way = self._network.during(arrival_s - route.seconds, arrival_s)
        return self.route_to(to, rules_on_the_way) if rules_on_the_way else route
