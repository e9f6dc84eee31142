"""Travel times from one door to many, as someone needs them who wonders where to go."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from .doors import Door
from .ferries import Ferries
from .routing import Router

# Travel times to places are capped here, at four and a half hours, so that two add up in 16 bits.
UNREACHABLE_S = 2**14 - 1


class Destinations:
    """A fixed set of doors, to all of which travel times can be had at once.

    The router gives the cost to every junction. The cost to a door is that to the better of its two exits,
    with the walk from there. No route is traced.
    """

    def __init__(self, router: Router, doors: Sequence[Door]) -> None:
        self._router = router
        # These tables have a column for each door, and a row for each of its two exits.
        self._exit_junctions = np.empty((2, len(doors)), np.intp)
        self._exit_costs = np.empty((2, len(doors)), router.cost_type)
        self._doors_on_chain: dict[int, dict[int, Door]] = defaultdict(dict)  # each by its index
        for index, door in enumerate(doors):
            self._doors_on_chain[door.chain][index] = door
            for row, way_in in enumerate(router.exits(door)):
                self._exit_junctions[row, index] = way_in.junction
                self._exit_costs[row, index] = way_in.cost

    def seconds_from(self, origin: Door, ferries: Ferries | None) -> np.ndarray:
        """The seconds to each door, and so also back, with any fare counted as time.

        They are rounded up, and are at most UNREACHABLE_S.
        """
        to_junctions = self._router.costs_from(origin, ferries)
        to_exits = to_junctions.take(self._exit_junctions, mode="wrap")  # the quickest mode; nothing wraps
        by_first_exit, by_second_exit = to_exits + self._exit_costs
        costs = np.minimum(by_first_exit, by_second_exit)

        # A door on the origin's own chain may be reached without passing any junction.
        for index, door in self._doors_on_chain.get(origin.chain, {}).items():
            within_chain = self._router.cost_within_chain(origin, door)
            if within_chain < costs.item(index):
                costs[index] = within_chain

        if self._router.hop_s:  # take the hops off, which leaves the time
            np.mod(costs, self._router.hop_s, out=costs, where=np.isfinite(costs))
        np.ceil(costs, out=costs)
        np.minimum(costs, UNREACHABLE_S, out=costs)
        return costs.astype(np.int16)
