"""Weighs ferry rides against walking, for people to whom a fare is worth a given time.

A ride saves a long way round, but costs a wait and a fare, and the poor will walk further to save that fare.
Searching the whole city again for each purse would be slow. But a city has few landings, and any trip by
ferry has three parts:

    walk to a landing  ->  get from landing to landing, ending with a ride  ->  walk on

The two walks are the same for everyone, and come from the router's searches. Only the middle part depends on
the fare. It is worked out once for every pair of landings, in a table small enough to try in full.

In this module a landing is known by its position among the landings, which is not its junction's number.
"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.sparse.csgraph import csgraph_from_dense, floyd_warshall

from .doors import Exit
from .graph import Edge

if TYPE_CHECKING:
    from .routing import Router

_CELLS_AT_ONCE = 100_000
_DOORS_AT_ONCE = 256
_LEAST_GAIN_S = 0.01  # a smaller gain over walking may be mere rounding


class Crossing(NamedTuple):
    """A way between two doors that takes at least one ferry. All that lies between its parts is walked."""

    leave_by: Exit
    rides: list[Edge]
    arrive_by: Exit


class Arrivals(NamedTuple):
    """For each of some doors, the landings that are best reached by ferry. A door is a column.

    The cheapest come first. A door with fewer such landings than another has infinite costs for the rest.
    """

    landings: np.ndarray
    costs: np.ndarray

    def shorten(self, doors: slice, costs: np.ndarray, from_landings: np.ndarray) -> None:
        """Lower the costs on foot from some of the doors to some junctions, wherever a ferry helps.

        `costs` is shaped (doors, junctions), and the walks `from_landings` (landings, junctions).
        """
        for landings, to_landings in zip(self.landings[:, doors], self.costs[:, doors], strict=True):
            if to_landings.min() == np.inf:
                break
            by_these_landings = from_landings.take(landings, axis=0)
            by_these_landings += to_landings[:, None]
            np.minimum(costs, by_these_landings, out=costs)


class Ferries:
    """The `rides` that are running, as they appear to someone to whom a fare is worth `fare_s` seconds."""

    def __init__(self, router: Router, rides: list[Edge], fare_s: float) -> None:
        junctions = sorted({junction for ride in rides for junction in (ride.u, ride.v)})
        self._landing_at = {junction: landing for landing, junction in enumerate(junctions)}

        # Tables of costs on foot. Each has a row for where a walk starts, and a column for where it ends.
        self._landing_to_junction = router.searches.table(np.array(junctions))
        self._junction_to_landing = self._landing_to_junction.T.copy()
        self._landing_to_landing = self._landing_to_junction[:, junctions]
        self._nearest_landing_costs: list[float] = self._landing_to_junction.min(axis=0).tolist()

        # A step leads from one landing to another: by one ride if that is cheaper, and otherwise on foot.
        step_costs = self._landing_to_landing.astype(float)
        self._ride_for_step: dict[tuple[int, int], Edge] = {}
        return_rides = [ride.back() for ride in rides]
        for ride in [*rides, *return_rides]:
            step = (self._landing_at[ride.u], self._landing_at[ride.v])
            cost = router.cost(ride) + fare_s
            if cost < step_costs[step]:
                step_costs[step] = cost
                self._ride_for_step[step] = ride
        self._cheapest_ride = min((step_costs[step] for step in self._ride_for_step), default=np.inf)

        # The Floyd-Warshall algorithm finds the best series of steps between every two landings. With the
        # costs it gives, for each first and last landing, the landing that comes before the last.
        steps = csgraph_from_dense(step_costs, null_value=np.inf)
        best_costs, self._before_last = floyd_warshall(steps, return_predecessors=True)
        beats_walking = best_costs < self._landing_to_landing - _LEAST_GAIN_S
        is_worth_it = self._ends_with_ride() & beats_walking
        # The middle part of a trip, from landing to landing. It is infinite where no ferry helps.
        self._costs_by_ferry = np.where(is_worth_it, best_costs, np.inf).astype(np.float32)

    def walks_from_landings(self, junctions: np.ndarray) -> np.ndarray:
        """The costs on foot, with a row for each landing and a column for each of these junctions."""
        return self._landing_to_junction.take(junctions, axis=1)

    def arrivals(self, exit_junctions: np.ndarray, exit_costs: np.ndarray, most: float) -> Arrivals:
        """Where ferries can put down people who leave some doors, which are given by their two exits.

        Costs over the `most` are of no interest.
        """
        # These are shaped (landings, doors).
        on_foot = np.minimum(*self._junction_to_landing[exit_junctions] + exit_costs[..., None]).T.copy()
        by_ferry = _cheapest_onwards(on_foot, self._costs_by_ferry, most)
        by_any_means = _cheapest_onwards(np.minimum(by_ferry, on_foot), self._landing_to_landing, most)

        # Most landings are reached sooner by riding to another and walking on, and so can be passed over.
        is_best_by_ferry = (by_ferry <= by_any_means) & (by_ferry < on_foot) & (by_ferry <= most)
        by_ferry[~is_best_by_ferry] = np.inf
        landings = by_ferry.argsort(axis=0)[: is_best_by_ferry.sum(axis=0).max()]
        return Arrivals(landings=landings, costs=np.take_along_axis(by_ferry, landings, axis=0))

    def crossing(
        self, ways_out: tuple[Exit, Exit], ways_in: tuple[Exit, Exit], cost_on_foot: float
    ) -> Crossing | None:
        """The best way by ferry between two doors, given their exits. It is None unless it beats walking."""
        if cost_on_foot <= self._cheapest_ride:
            return None
        least = self._to_nearest_landing(ways_out) + self._cheapest_ride + self._to_nearest_landing(ways_in)
        if cost_on_foot <= least:
            return None

        # The cost between each door and every landing, by each of the door's two exits.
        from_origin = [self._junction_to_landing[way.junction] + way.cost for way in ways_out]
        to_destination = [self._junction_to_landing[way.junction] + way.cost for way in ways_in]
        # The cost of the whole trip, with a row for each first landing and a column for each last.
        costs = np.minimum(*from_origin)[:, None] + self._costs_by_ferry + np.minimum(*to_destination)
        first_landing, last_landing = divmod(int(costs.argmin()), len(costs))  # the row and the column
        beats_walking = costs[first_landing, last_landing] < cost_on_foot - _LEAST_GAIN_S
        if not beats_walking:
            return None

        # The steps may begin with a walk, so the exits are chosen for where the rides really start and end.
        rides = self._rides_between(first_landing, last_landing)
        return Crossing(
            leave_by=_nearer_exit(ways_out, from_origin, self._landing_at[rides[0].u]),
            rides=rides,
            arrive_by=_nearer_exit(ways_in, to_destination, self._landing_at[rides[-1].v]),
        )

    def _to_nearest_landing(self, exits: tuple[Exit, Exit]) -> float:
        first, second = exits
        nearest = self._nearest_landing_costs
        return min(nearest[first.junction] + first.cost, nearest[second.junction] + second.cost)

    def _ends_with_ride(self) -> np.ndarray:
        """For each first and last landing, whether the last step of the best way between them is a ride."""
        ends_with_ride = np.zeros(self._before_last.shape, bool)
        for boarding, last_landing in self._ride_for_step:
            ends_with_ride[:, last_landing] |= self._before_last[:, last_landing] == boarding
        return ends_with_ride

    def _rides_between(self, first_landing: int, last_landing: int) -> list[Edge]:
        """The rides among the steps of the best way between two landings."""
        landings = [last_landing]
        while landings[0] != first_landing:
            landings.insert(0, int(self._before_last[first_landing, landings[0]]))
        return [self._ride_for_step[step] for step in pairwise(landings) if step in self._ride_for_step]


def _cheapest_onwards(to_landings: np.ndarray, between_landings: np.ndarray, most: float) -> np.ndarray:
    """The least cost of going to any landing and then on to each. It is shaped as `to_landings` is.

    Wherever that is over the `most`, a higher cost may be given.
    """
    cheapest = np.full_like(to_landings, np.inf)
    for first_door in range(0, to_landings.shape[1], _DOORS_AT_ONCE):
        doors = slice(first_door, first_door + _DOORS_AT_ONCE)
        costs = to_landings[:, doors]
        # In a wide city, only some landings are worth going to, and only some can be reached from those.
        least = costs.min(axis=1)
        is_in_reach = least[:, None] + between_landings <= most
        firsts, lasts = np.flatnonzero(is_in_reach.any(axis=1)), np.flatnonzero(is_in_reach.any(axis=0))
        onwards = between_landings[:, lasts]

        to_lasts = cheapest[lasts, doors]
        at_once = _CELLS_AT_ONCE // max(to_lasts.size, 1) + 1
        for first in range(0, len(firsts), at_once):
            some = firsts[first : first + at_once]
            np.minimum(to_lasts, (costs[some, None, :] + onwards[some, :, None]).min(axis=0), out=to_lasts)
        cheapest[lasts, doors] = to_lasts
    return cheapest


def _nearer_exit(exits: tuple[Exit, Exit], costs_by_exit: list[np.ndarray], landing: int) -> Exit:
    """The exit by which a door is nearer to a landing. In a tie it is the first."""
    by_first, by_second = costs_by_exit
    return exits[1] if by_second[landing] < by_first[landing] else exits[0]
