"""A social agent's itinerary, which reports each trip so that others can be met on the way."""

from collections.abc import Callable
from typing import NamedTuple

from ..base.text import DAY_S
from ..config.customs import Custom
from ..config.vocabulary import Activity, Mode
from ..engine.bookings import Stage
from ..engine.event_log import Move, Stay
from ..engine.itinerary import Itinerary
from ..engine.person import Person
from ..engine.place import Place
from ..engine.place_kinds import HOME_KIND
from ..engine.plan import Obligation
from ..engine.thoughts import ALARM, Thought, ThoughtCue
from ..engine.world import World
from ..network.legs import Route
from .places import GuestView, is_street_before

_IN_COMPANY = "company"  # a situation of thoughts.toml which, like ALARM, arises only in social life


class Trip(NamedTuple):
    """A whole trip, known from the moment at which it begins."""

    start_s: int
    end_s: int
    moves: list[Move]  # one for each leg
    ferry_waits: list[Stay]
    origin: Place
    destination: Place
    due: Obligation | None  # for which it is made; None for a detour


class SocialItinerary(Itinerary):
    """An itinerary that calls `report_trip` with each trip, and has words for being a guest."""

    def __init__(self, person: Person, world: World, report_trip: Callable[[Trip], None]) -> None:
        super().__init__(person, world)
        self._report_trip = report_trip
        self.bound_for: Obligation | None = None  # the obligation to which the next routine trip leads

    def go(self, route: Route, to: Place, activity: str, manner: str, custom: Custom | None = None) -> None:
        """Make a routine trip. One to someone else's home, or to a room in a home, names that place."""
        if isinstance(to, GuestView) and to.kind == HOME_KIND:
            self.set_out_for(activity, custom)
            activity_on_the_way = Activity.TRAVEL_HOME if activity == Activity.HOME else Activity.VISIT
            thought = self.think(_IN_COMPANY, self.now, to)
            self.travel(route, to, activity_on_the_way, Mode.ROUTINE, f"{manner} to {to.label}", thought)
        else:
            super().go(route, to, activity, manner, custom)

    def work(self, stage: Stage) -> None:
        """Make one stage of a round, which leads to no obligation."""
        self.bound_for = None
        super().work(stage)

    def travel(self, route: Route, to: Place, activity: str, mode: str, doing: str, thought: Thought) -> None:
        """Write a trip into the log, and report it."""
        self.end_stay()  # first, so that the only stays that the trip adds are its waits for a ferry
        start_s = self.now
        origin = self.at
        moves_before = len(self.log.moves)
        stays_before = len(self.log.stays)
        super().travel(route, to, activity, mode, doing, thought)
        trip = Trip(
            start_s=start_s,
            end_s=self.now,
            moves=self.log.moves[moves_before:],
            ferry_waits=self.log.stays[stays_before:],
            origin=origin,
            destination=to,
            due=self.bound_for if mode == Mode.ROUTINE else None,
        )
        self._report_trip(trip)

    def think(self, situation: str, time_s: int, place: Place, until_s: int = 0) -> ThoughtCue:
        """Give the cue for the thought of a stay or trip that begins at `time_s`.

        `until_s` is ignored. A branch (the same run with one more voice or state) may cut a stay short, and
        must still have the same past as its run, so no thought may depend on when its stay ends. A thought
        at home must suit a whole day, and any other only its first moment.
        """
        if is_street_before(place):
            situation = ALARM
        elif situation == HOME_KIND:  # a visit's situation is the kind of its place
            situation = _IN_COMPANY
        must_suit_s = DAY_S if situation == Activity.HOME else 1
        return super().think(situation, time_s, place, time_s + must_suit_s)
