"""Who goes by boat: each trip of those who can pay is weighed against the walk, by time, cost and load."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ..config.boats import BoatKind, Boats, Craft
from ..config.vocabulary import Activity
from ..engine.bookings import Bookings, Passage, Stage
from ..engine.census import Census
from ..engine.person import Person
from ..engine.timed_network import ActiveRules, TimedNetwork
from ..network.legs import Route
from .crew import AT_WORK, Boatman, Crew, Job
from .rehearsal import WalkedTrip
from .water import Approach, Water

_APPROACHES_TRIED = 3
_RULES_AROUND_S = 1800  # a passage keeps off whatever is shut within this time of the walk that it replaces

Party = list[WalkedTrip]  # of one household, who go the same way at the same time


def weights_of_walking(people: Sequence[Person], boats: Boats) -> dict[str, float]:
    """For each person who can pay for a boat, by their id: how many times over a walk counts for them."""
    census = Census(people)
    weights: dict[str, float] = {}
    for passengers in boats.passengers:
        for rank in np.flatnonzero(census.meet(passengers.who)).tolist():
            weights.setdefault(people[rank].agent_id, passengers.walking_weighs)
    return weights


class _Way(NamedTuple):
    """A way by boat: the walk to it, the row, and the walk on from it, which `last` gives backwards."""

    first: Approach
    row: Route
    last: Approach

    @property
    def route(self) -> Route:
        parts = (self.first.walk, self.row, self.last.walk.back())
        return Route([leg for part in parts for leg in part.legs], sum(part.seconds for part in parts))

    @property
    def walking_s(self) -> int:
        return self.first.walk.seconds + self.last.walk.seconds


class Hiring:
    """Books passages: in the household's own gondola if it is free, and else in a hired boat."""

    def __init__(
        self,
        *,
        boatmen: Sequence[Boatman],
        weights: Mapping[str, float],
        water: Water,
        network: TimedNetwork,
        boats: Boats,
        bookings: Bookings,
    ) -> None:
        """`weights` are those of `weights_of_walking`."""
        self._weights = weights
        self._water = water
        self._network = network
        self._choosing = boats.choosing
        self._bookings = bookings
        self._gondolas: dict[str, list[Boatman]] = defaultdict(list)  # by household
        for boatman in boatmen:
            if boatman.kind == BoatKind.GONDOLA:
                self._gondolas[boatman.person.background.household_id].append(boatman)
        self._for_hire = [
            (boats.craft[kind], Crew(crew))
            for kind in (BoatKind.HIRE, BoatKind.FERRY)
            if (crew := [boatman for boatman in boatmen if boatman.kind == kind])
        ]
        self._ashore_s: dict[str, int] = {}  # when each passenger's latest passage ends

    def book(self, trips: Sequence[WalkedTrip]) -> None:
        """Go through the trips in order of time, and book a boat for each party that prefers one."""
        parties: dict[tuple[int, str, complex, complex], Party] = defaultdict(list)
        for trip in trips:
            person = trip.person
            household = person.background.household_id or person.agent_id
            parties[trip.leave_s, household, trip.origin.door.at, trip.due.place.door.at].append(trip)
        for key in sorted(parties, key=lambda key: (key[0], parties[key][0].person.agent_id)):
            payers = [trip for trip in parties[key] if trip.person.agent_id in self._weights]
            if payers:
                self._serve(parties[key], max(payers, key=lambda trip: self._weights[trip.person.agent_id]))

    def _serve(self, party: Party, trip: WalkedTrip) -> None:
        """Book the first boat that suits a party and is free. `trip` is that of the one who decides."""
        for gondolier in self._gondolas.get(trip.person.background.household_id, ()):
            offer = self._offer(party, trip, gondolier.craft)
            if offer and self._books(party, gondolier, *offer):
                return
        for craft, crew in self._for_hire:
            if offer := self._offer(party, trip, craft):
                job, _way = offer
                free = crew.free_near(job.start, craft.comes_from_m, job.start_s, job.end_s)
                if any(self._books(party, boatman, *offer) for boatman in free):
                    return

    def _offer(self, party: Party, trip: WalkedTrip, craft: Craft) -> tuple[Job, _Way] | None:
        """The job of taking a party in such a boat, and their way; None if they would rather walk."""
        choosing = self._choosing
        weight = self._weights[trip.person.agent_id] * (choosing.load_weighs if trip.is_loaded else 1)
        on_foot = weight * (trip.arrive_s - trip.leave_s)

        def cost_of(row_m: float, walking_s: int) -> float:
            fare_s = (craft.fare + craft.fare_per_km * row_m / 1000) * trip.person.coin_s
            return weight * walking_s + row_m / craft.speed + choosing.trouble_s + fare_s

        as_the_crow_flies_m = abs(trip.origin.door.at - trip.due.place.door.at)
        if len(party) > craft.seats or cost_of(as_the_crow_flies_m, 0) >= on_foot:
            return None
        open_from_s = max(trip.leave_s - _RULES_AROUND_S, 0)
        open_until_s = trip.arrive_s + _RULES_AROUND_S
        ways = self._ways(trip, craft, self._network.during(open_from_s, open_until_s))
        costs = {cost_of(way.row.seconds * craft.speed, way.walking_s): way for way in ways}
        if not costs or min(costs) >= on_foot:
            return None

        way = costs[min(costs)]
        seconds = way.walking_s + way.row.seconds
        leave_s = self._time_to_leave(party, trip, seconds)
        is_bound = trip.due.custom is not None and trip.due.activity != Activity.VISIT  # as by a curfew
        latest_s = trip.arrive_s + (0 if is_bound else choosing.most_late_s)
        if leave_s < open_from_s or leave_s + seconds > min(latest_s, open_until_s):
            return None
        voyage = Stage(
            waiting="waiting for his passengers",
            leave_s=leave_s + way.first.walk.seconds,
            route=way.row,
            to=way.last.mooring,
            doing=f"rowing {craft.name} to {trip.due.place.definite or trip.due.place.label}",
            motive=AT_WORK,
        )
        return Job(way.first.mooring, leave_s, [voyage]), way

    def _ways(self, trip: WalkedTrip, craft: Craft, active_rules: ActiveRules) -> Iterator[_Way]:
        firsts, lasts = (
            self._water.approaches(place.door, active_rules)[:_APPROACHES_TRIED]
            for place in (trip.origin, trip.due.place)
        )
        for first, last in product(firsts, lasts):
            row = self._water.row(first.mooring, last.mooring, craft.speed, active_rules)
            if row and row.legs:
                yield _Way(first, row, last)

    def _time_to_leave(self, party: Party, trip: WalkedTrip, seconds: int) -> int:
        """So as to arrive when they would have on foot, or else when they would have left; once all can."""
        wanted_s = trip.arrive_s - seconds if trip.is_timed else trip.leave_s
        can_leave_s = [max(one.free_from_s, self._ashore_s.get(one.person.agent_id, 0)) for one in party]
        return max(wanted_s, 1, *can_leave_s)

    def _books(self, party: Party, boatman: Boatman, job: Job, way: _Way) -> bool:
        """Book the party's passages if this boatman takes the job, and say whether he does."""
        if not boatman.takes(job):
            return False
        route = way.route
        for trip in party:
            passage = Passage(trip.origin, job.start_s, route, job.stages[0], f"in {boatman.craft.name}")
            self._bookings.passages[trip.person.agent_id][trip.due.start_s, trip.due.place] = passage
            self._ashore_s[trip.person.agent_id] = job.start_s + route.seconds
        return True
