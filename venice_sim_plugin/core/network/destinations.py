"""Travel times from one door to many."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from .doors import Door
from .ferries import Ferries
from .routing import Router

# Travel times to places are capped here, at four and a half hours, so that two add up in 16 bits.
UNREACHABLE_S = 2**14 - 1


class Destinations:
    """A fixed set of doors, to all of which travel times can be had at once."""

    def __init__(self, router: Router, doors: Sequence[Door]) -> None:
        self._router = router
        exits = np.array([router.exits(door) for door in doors]).reshape(-1, 2, 2)
        self._ends = exits[:, :, 0].T.astype(np.intp, order="C")
        self._from_ends = exits[:, :, 1].T.astype(float if router.hop else np.float32, order="C")
        self._on_chain = defaultdict(list)
        for index, door in enumerate(doors):
            self._on_chain[door.chain].append((index, door))

    def seconds_from(self, origin: Door, ferries: Ferries | None) -> np.ndarray:
        """Whole seconds to each door, and so also back, with any fare as time: at most UNREACHABLE_S."""
        junctions = self._router.costs_from(origin, ferries)
        costs = np.minimum(*(junctions.take(self._ends, mode="wrap") + self._from_ends))
        for index, door in self._on_chain.get(origin.chain, ()):
            if (direct := self._router.direct(origin, door)) < costs.item(index):
                costs[index] = direct
        if self._router.hop:
            np.mod(costs, self._router.hop, out=costs, where=np.isfinite(costs))
        return np.minimum(np.ceil(costs, out=costs), UNREACHABLE_S, out=costs).astype(np.int16)
