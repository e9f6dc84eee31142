"""One agent's life: a chain of stays and trips, with a question to its mind wherever a detour is possible.

A life is a Python generator. It runs ahead by itself, writing events, until it comes to a moment at which
there is time for a detour. There it yields a `Check` and pauses. The `Scheduler` resumes it with the `Detour`
that the mind chose, or with None, and that is the value of the `yield`.
"""

from collections.abc import Generator, Iterable
from dataclasses import replace

from ..base.chance import keyed_stream
from ..base.text import DAY_S, HOUR_S
from ..config.vocabulary import Activity, Mode
from ..network.legs import Route
from .bookings import Passage, Round
from .check import NUMBER_OF_ACTIVITY, Check
from .detours import Detour
from .event_log import GAVE_UP, WAITED
from .itinerary import Itinerary
from .lateness import delay_in_leaving, hurried
from .person import Person
from .place import Place
from .plan import Obligation, Plan, at_home
from .timed_network import ActiveRules
from .wayfinder import USUAL_SPEED, Wayfinder
from .world import World

# Someone cut off gives up if no more than this is left of the obligation when the way opens, unless it is to
# be at home.
_WORTH_GOING_S = 15 * 60

Life = Generator[Check, Detour | None, None]


class Agent:
    """A person as they live through a run: where they are, and what they do next.

    A subclass may override `live`, `pause_until`, `dwell` and `go_to`, and may replace `itinerary` and
    `wayfinder` before the life starts. It may call `follow` and `wait`, and may set `current`.
    """

    def __init__(self, person: Person, plan: Plan, world: World, *, makes_detours: bool = True) -> None:
        settings = world.settings
        self.person = person
        self.world = world
        self.itinerary = Itinerary(person, world)
        self.wayfinder = Wayfinder(person, world.city.network)
        self.current = at_home(person, start_s=0, end_s=0)  # the obligation that was last begun
        self.clock_offset_s = plan.clock_offset_s
        self.is_boatman = person.agent_id in world.bookings.boatmen
        self.is_on_a_round = False

        self._rounds = world.bookings.rounds.get(person.agent_id, [])[::-1]  # the next is last
        self._passages = world.bookings.passages.get(person.agent_id)
        self._obligations = plan.obligations
        self._network = world.city.network
        self._stream = keyed_stream(settings.seed, "detours", person.agent_id)
        self._origins: dict[tuple[Place, Place, ActiveRules], int] = {}
        self._run_end_s = settings.duration_s

        can_make_detours = (
            makes_detours and world.detours.possible and person.makes_detours and not self.is_boatman
        )
        self._no_detour_before_s = 0 if can_make_detours else settings.duration_s
        self._day_of_last_detour = 0
        self._detours_that_day = 0

    # Following obligations

    def live(self) -> Life:
        """The agent's whole life in the run, by the obligations of its routine and customs."""
        return self.follow(self._obligations)

    def follow(self, obligations: Iterable[Obligation]) -> Life:
        """Keep each obligation in turn: pass the time until leaving for it, and then go there.

        That time is spent at the current obligation while it lasts, and then in free time.
        """
        itinerary = self.itinerary
        for due in obligations:
            current = self.current
            if due.start_s <= 0 and itinerary.now == 0:  # it is under way as the run starts
                itinerary.at = due.place
                self.current = due
                continue
            # One that is over already is passed over. But the way back from a custom is taken however late.
            if due.end_s <= itinerary.now and not (due.leave_at_start and current.custom):
                continue

            leave_s = self._time_to_leave(due)
            if self._rounds:
                yield from self._make_rounds(leave_s)
            may_make_detours = self._no_detour_before_s < leave_s
            if may_make_detours and current.allows_detours:
                leave_s = yield from self._consider_detours(due, leave_s, in_free_time=False)
            if may_make_detours and self.current.end_s < leave_s and not self._passage_to(due):
                leave_s = yield from self._consider_detours(due, leave_s, in_free_time=True)
            yield from self.pause_until(leave_s)
            current = self.current
            self.wait(leave_s, current)
            if itinerary.now >= self._run_end_s:
                break

            if due.place is itinerary.at:
                self.current = due
            else:
                carries_load = current.custom is not None and current.custom.load
                self.current = self.go_to(due, on_time=not due.leave_at_start, loaded=carries_load)
        itinerary.end_stay()

    def _time_to_leave(self, due: Obligation) -> int:
        """When to set out for an obligation, from where the agent is. A custom is first kept to its end."""
        if passage := self._passage_to(due):
            return passage.leave_s
        leave_s = due.start_s
        if not due.leave_at_start and due.place is not self.itinerary.at:
            route = self.wayfinder.route_arriving(self.itinerary.at, due.place, due.start_s)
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
        if until <= current.end_s:
            itinerary.rest(until, current.activity, Mode.ROUTINE, doing, current.custom)
        else:
            itinerary.rest(current.end_s, current.activity, Mode.ROUTINE, doing, current.custom)
            itinerary.rest(until, Activity.FREE_TIME, Mode.ROUTINE)

    # Boats

    def _make_rounds(self, leave_s: int) -> Life:
        """Make the rounds that begin before it is time to leave. Whoever is late for one misses it."""
        itinerary = self.itinerary
        while self._rounds and self._rounds[-1].start_s < min(leave_s, self.current.end_s):
            round_ = self._rounds[-1]
            if self.current.activity == Activity.SHOP and itinerary.at is round_.base:
                yield from self.pause_until(round_.start_s)
                if itinerary.now <= round_.start_s and (round_.needs is None or round_.needs.is_made):
                    self.wait(round_.start_s, self.current)
                    yield from self._make(round_)
            self._rounds.pop()

    def _make(self, round_: Round) -> Life:
        round_.has_begun = self.is_on_a_round = True
        for stage in round_.stages:
            yield from self.pause_until(stage.leave_s)
            self.itinerary.work(stage)
        self.is_on_a_round = False

    def _passage_to(self, due: Obligation) -> Passage | None:
        """The passage that is booked for an obligation, if the agent is in the place and in time for it."""
        if not self._passages:
            return None
        passage = self._passages.get((due.start_s, due.place))
        if passage is None or passage.origin is not self.itinerary.at:
            return None
        free_from_s = max(self.itinerary.now, self.current.end_s if self.current.custom else 0)
        return passage if free_from_s <= passage.leave_s else None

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

        itinerary = self.itinerary
        while True:
            earliest_s = max(from_s, itinerary.now + 1, self._no_detour_before_s)
            until_s = leave_s if leave_s < back_to.end_s else back_to.end_s
            if earliest_s >= until_s:
                return leave_s
            deadline_s = due.start_s if in_free_time else leave_s
            times = self.world.check_times.between(earliest_s, until_s, deadline_s, self.clock_offset_s)
            if times is None:
                return leave_s

            first_s, last_s, deadline_s, active_rules = times
            there = back = self._origin_at(itinerary.at, active_rules)
            if back_to.place is not itinerary.at:
                back = self._origin_at(back_to.place, active_rules)
            doing, goal = NUMBER_OF_ACTIVITY[activity], NUMBER_OF_ACTIVITY[due.activity]
            detour = yield Check(first_s, last_s, deadline_s, there, back, self._stream, doing, goal)
            if detour is None:
                from_s = last_s + 1
                continue

            self.wait(detour.time_s, self.current)
            self._set_out(detour, activity)
            yield from self.dwell(self.itinerary.now + detour.dwell_s, activity)
            self.go_to(back_to)
            if not in_free_time and self.itinerary.at is not self.current.place:  # the way back was shut
                self.current = self._stranded(self.current)
            leave_s = self._time_to_leave(due)

    def _origin_at(self, place: Place, active_rules: ActiveRules) -> int:
        """The number under which `TravelTimes` knows the times from a place, for a detour from here."""
        here = self.itinerary.at
        key = (place, here, active_rules)
        origin = self._origins.get(key)
        if origin is None:
            travel_times = self.world.detours.travel_times
            origin = travel_times.origin_at(place, self.person, active_rules, leaving=here)
            self._origins[key] = origin
        return origin

    def _set_out(self, detour: Detour, activity: Activity) -> None:
        """Travel to a detour's place, and put off the next detour as the settings demand."""
        itinerary = self.itinerary
        settings = self.world.settings
        route = self.wayfinder.route_leaving(itinerary.at, detour.place, itinerary.now)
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

        They take a boat that is booked, if it has come. If the way is closed they wait for it to open. They
        are cut off if that is too late, or if a scenario closes the place to visit. Someone `loaded` walks
        slowly; anyone else who means to be `on_time` may hurry.
        """
        itinerary = self.itinerary
        settings = self.world.settings
        if due.place is itinerary.at:
            return due
        if due.activity == Activity.VISIT and self.world.city.is_shut(due.place, due.start_s, due.end_s):
            causes = self._causes_of_obstacle(at_least_until_s=due.end_s)
            itinerary.note_obstacle(GAVE_UP, until_s=itinerary.now, to=due.place, causes=causes)
            return self._stranded(due)

        passage = self._passage_to(due)
        if passage and passage.leave_s == itinerary.now and passage.voyage.is_made:
            itinerary.go_by_boat(passage, due.place, due.activity, due.custom)
            return due

        speed = min(settings.loaded_speed, settings.walk_speed) if loaded else USUAL_SPEED
        route = self.wayfinder.route_leaving(itinerary.at, due.place, itinerary.now, speed)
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
        itinerary.go(route, due.place, due.activity, manner, due.custom)
        return due

    def _wait_for_route(self, due: Obligation, speed: float) -> Route | None:
        """Wait until a route opens and return it, or give up if that is too late. Either is recorded."""
        itinerary = self.itinerary
        causes = self._causes_of_obstacle()
        too_late_s = due.end_s if due.activity == Activity.HOME else due.end_s - _WORTH_GOING_S

        time_s = self._network.next_change(itinerary.now)
        while time_s < too_late_s:
            route = self.wayfinder.route_leaving(itinerary.at, due.place, time_s, speed)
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
        active_rules = self._network.during(now_s, max(now_s + HOUR_S, at_least_until_s))
        return [self._network.rules[number].name for number in sorted(active_rules)]

    def _stranded(self, due: Obligation) -> Obligation:
        """The stand-in for an obligation that cannot be reached: its time is spent where the agent is."""
        here = self.itinerary.at
        activity = Activity.HOME if here is self.person.home else Activity.FREE_TIME
        return replace(due, place=here, activity=activity, custom=None, allows_detours=False)
