"""Weighs ferry rides against walking, for people to whom a fare is worth a given time."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse.csgraph import csgraph_from_dense, floyd_warshall

from .graph import Link

if TYPE_CHECKING:
    from .routing import Router

Exits = tuple[tuple[int, float], tuple[int, float]]


class Ferries:
    def __init__(self, router: Router, rides: list[Link], fare_s: float) -> None:
        self._landings = sorted({end for ride in rides for end in ride[:2]})
        self._junctions = np.array(self._landings)
        self._on_foot = np.array([router.search(each)[0] for each in self._landings])  # to every junction
        self._from_junction = self._on_foot.T.copy()
        self._between = self._on_foot[:, self._landings]
        steps, self._rides = self._between.astype(float), {}
        for ride in (*rides, *(each.back() for each in rides)):
            pair = self._landings.index(ride.u), self._landings.index(ride.v)
            if (cost := router.cost(ride) + fare_s) < steps[pair]:
                steps[pair], self._rides[pair] = cost, ride
        self._least = min((steps[pair] for pair in self._rides), default=np.inf)
        best, self._previous = floyd_warshall(csgraph_from_dense(steps, np.inf), return_predecessors=True)
        # From landing to landing, where that ends with a ride and is better than walking.
        rode = [[(int(a), b) in self._rides for b, a in enumerate(row)] for row in self._previous]
        better = np.array(rode) & (best < self._between - 0.01)
        self._riding = np.where(better, best, np.inf).astype(np.float32)

    def shorten(self, costs: np.ndarray) -> np.ndarray:
        """Lower the costs on foot, from a door to every junction, where a ferry helps."""
        walked = costs[self._junctions]
        ridden = (walked[:, None] + self._riding).min(axis=0)
        # Most landings are reached sooner by riding to another, and walking on.
        best = (np.minimum(ridden, walked)[:, None] + self._between).min(axis=0)
        for landing in ((ridden <= best) & (ridden < walked)).nonzero()[0].tolist():
            np.minimum(costs, self._on_foot[landing] + ridden[landing], out=costs)
        return costs

    def crossing(self, outs: Exits, ins: Exits, on_foot: float) -> tuple[int, list[Link], int] | None:
        """If ferries beat the cost on foot: which exit to leave by, the rides, and which to arrive by."""
        if on_foot <= self._least:
            return None
        there, on = (
            [self._from_junction[junction] + cost for junction, cost in each] for each in (outs, ins)
        )
        costs = np.minimum(*there)[:, None] + self._riding + np.minimum(*on)
        first, last = divmod(int(costs.argmin()), len(costs))
        if not costs[first, last] < on_foot - 0.01:
            return None
        stops = [last]
        while stops[0] != first:
            stops.insert(0, int(self._previous[first, stops[0]]))
        rides = [self._rides[pair] for pair in pairwise(stops) if pair in self._rides]
        # The walks are found afresh from the first boarding and the last landing.
        first, last = (self._landings.index(each) for each in (rides[0].u, rides[-1].v))
        return int(there[1][first] < there[0][first]), rides, int(on[1][last] < on[0][last])
