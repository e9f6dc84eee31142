"""Travel times from many doors to many others, as people need them who wonder where to go."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..base.arrays import ranges, working_on_long_rows
from .doors import Door, Doors
from .ferries import Ferries
from .routing import Router

# Travel times to places are capped here, at four and a half hours, so that two add up in 16 bits.
UNREACHABLE_S = 2**14 - 1

_CELLS_AT_ONCE = 250_000  # so few origins times destinations that their tables fit in the processor's cache
_FEWEST_AT_ONCE = 8
_FEW_JUNCTIONS_SHARE = 0.5


class _Shortcuts(NamedTuple):
    """The ways from origins to doors on their own chain, which pass no junction, sorted by origin."""

    origins: np.ndarray
    doors: np.ndarray
    costs: np.ndarray


class Destinations:
    """A fixed set of doors, to all of which travel times can be had at once.

    The router gives the costs between junctions. The cost to a door is that to the better of its two exits,
    with the walk from there. No route is traced.
    """

    def __init__(self, router: Router, doors: Sequence[Door]) -> None:
        self._router = router
        self._doors = Doors.of(doors)
        self._by_chain = self._doors.chain.argsort(kind="stable")  # the doors' indices
        self._chains_in_order = self._doors.chain[self._by_chain]

        # Tables of costs to junctions have a column for each that is some door's exit. If many are, it is
        # quicker to copy whole rows than to pick those out.
        exit_junctions, self._exit_costs = router.exits_of(self._doors)  # both (2, doors)
        self._junctions = np.unique(exit_junctions)
        if len(self._junctions) > _FEW_JUNCTIONS_SHARE * len(router.all_junctions):
            self._junctions = router.all_junctions
        self._exit_columns = self._junctions.searchsorted(exit_junctions)
        self._most_s = np.full(len(doors), UNREACHABLE_S, router.cost_type)  # quicker than one number
        self._from_landings = cache(lambda ferries: ferries.walks_from_landings(self._junctions))

    @working_on_long_rows()
    def seconds_from(self, origins: Sequence[Door], ferries: Ferries | None) -> np.ndarray:
        """The seconds to each door, and so also back, with any fare counted as time. A row is an origin.

        They are rounded up, and are at most UNREACHABLE_S.
        """
        starts = Doors.of(origins)
        exit_junctions, exit_costs = self._router.exits_of(starts, leading_on=True)
        arrivals = ferries.arrivals(exit_junctions, exit_costs, UNREACHABLE_S) if ferries else None
        shortcuts = self._shortcuts(starts)
        seconds = np.empty((len(origins), len(self._by_chain)), np.int16)

        for part, rows in self._parts(exit_junctions):
            to_junctions = self._walks_to_junctions(rows, exit_costs[:, part])
            if arrivals:
                arrivals.shorten(part, to_junctions, self._from_landings(ferries))
            costs = self._costs_to_doors(to_junctions)

            in_part = slice(*shortcuts.origins.searchsorted([part.start, part.stop]))
            cells = (shortcuts.origins[in_part] - part.start, shortcuts.doors[in_part])
            costs[cells] = np.minimum(costs[cells], shortcuts.costs[in_part])

            if self._router.hop_s:  # take the hops off, which leaves the time
                np.mod(costs, self._router.hop_s, out=costs, where=np.isfinite(costs))
            np.ceil(costs, out=costs)
            seconds[part] = np.minimum(costs, self._most_s, out=costs)
        return seconds

    def _parts(self, exit_junctions: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """The origins a few at a time, with the rows of their exits' searches, shaped (2, origins)."""
        at_once = max(_CELLS_AT_ONCE // max(len(self._junctions), len(self._by_chain), 1), _FEWEST_AT_ONCE)
        for batch, rows in self._router.searches.side_by_side(exit_junctions.T):
            for first in range(0, len(rows), at_once):
                some_rows = rows[first : first + at_once]
                yield slice(batch.start + first, batch.start + first + len(some_rows)), some_rows.T

    def _walks_to_junctions(self, rows: np.ndarray, exit_costs: np.ndarray) -> np.ndarray:
        """The cost on foot from some origins, given by their exits. It is shaped (origins, junctions)."""
        by_exit = self._router.searches.costs_in(rows.ravel(), self._junctions)
        by_exit += exit_costs.reshape(-1, 1)
        by_first_exit, by_second_exit = by_exit.reshape(*rows.shape, len(self._junctions))
        return np.minimum(by_first_exit, by_second_exit, out=by_first_exit)

    def _costs_to_doors(self, to_junctions: np.ndarray) -> np.ndarray:
        """The costs to the doors, by the better exit of each."""
        by_first_exit, by_second_exit = (
            to_junctions.take(columns, axis=1, mode="wrap")  # the quickest mode; nothing wraps
            for columns in self._exit_columns
        )
        by_first_exit += self._exit_costs[0]
        by_second_exit += self._exit_costs[1]
        return np.minimum(by_first_exit, by_second_exit, out=by_first_exit)

    def _shortcuts(self, starts: Doors) -> _Shortcuts:
        firsts = self._chains_in_order.searchsorted(starts.chain, "left")
        counts = self._chains_in_order.searchsorted(starts.chain, "right") - firsts
        origins, numbers = ranges(counts)
        doors = self._by_chain[firsts[origins] + numbers]
        costs = self._router.costs_within_chain(starts.take(origins), self._doors.take(doors))
        return _Shortcuts(origins=origins, doors=doors, costs=costs)
