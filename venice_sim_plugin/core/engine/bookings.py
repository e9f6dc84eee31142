"""What the package `boats` has arranged before a run is lived: rounds to make, and passages to take.

Boatmen live each stretch of time before anyone else. A passenger or a porter sets out only if the boat's
round has really begun, and a round that has begun is always finished. So nobody is afloat without a boatman.
"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from ..config.vocabulary import Means, Motive
from ..network.legs import Leg, Route
from .place import Place


@dataclass(slots=True, eq=False, kw_only=True)
class Stage:
    """One trip of a round, and the wait before it."""

    waiting: str  # what is done until it is time to leave, such as "loading flour"
    leave_s: int
    route: Route
    to: Place
    doing: str
    motive: Motive
    load_id: str = ""  # of the load that is carried
    aboard: list[str] = field(default_factory=list)  # the ids of the passengers, as they really board
    round: "Round | None" = None  # to which it belongs, once the jobs have been joined up

    @property
    def arrive_s(self) -> int:
        """When the trip ends."""
        return self.leave_s + self.route.seconds

    @property
    def is_rowed(self) -> bool:
        """Whether any of it is on the water."""
        return any(leg.means != Means.WALK for leg in self.route.legs)

    @property
    def is_made(self) -> bool:
        """Whether it has been made, or is sure to be."""
        return self.round is not None and self.round.has_begun


@dataclass(slots=True, eq=False)
class Round:
    """Some trips that take a boatman from his berth, or a porter from his workplace, and back again."""

    base: Place
    start_s: int
    stages: list[Stage]
    needs: Stage | None = None  # the voyage that brings a porter his load
    has_begun: bool = False


class Passage(NamedTuple):
    """A trip by boat, with the walks to and from it. The boat is waiting by the time that they leave."""

    origin: Place
    leave_s: int
    route: Route
    voyage: Stage
    doing: str  # while afloat, such as "in a hired boat"


class Bookings:
    """All of a run's rounds and passages. It is empty for a run without boats."""

    def __init__(self) -> None:
        self.boatmen: set[str] = set()  # their ids
        self.rounds: dict[str, list[Round]] = {}  # by the id of who makes them, in order of time
        # By the passenger's id, and then by the start and the place of the obligation to which each leads.
        self.passages: dict[str, dict[tuple[int, Place], Passage]] = defaultdict(dict)
        # The ferrymen's departures in order of time, by the two landings of the ride.
        self.departures: dict[tuple[complex, complex], list[Stage]] = {}

    def next_ferry(self, ride: Leg, now_s: int, longest_wait_s: int) -> Stage | None:
        """The first departure of a ferryman on this ride, if there is one within the longest wait."""
        if not self.departures:
            return None
        path = ride.path
        departures = self.departures.get((path[0], path[-1]), [])
        position = bisect_left(departures, now_s, key=attrgetter("leave_s"))
        if position == len(departures):
            return None
        departure = departures[position]
        is_this_ride = departure.route.seconds == ride.seconds
        return departure if is_this_ride and departure.leave_s <= now_s + longest_wait_s else None
