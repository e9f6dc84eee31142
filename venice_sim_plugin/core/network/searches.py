"""Finds the cheapest way from one junction to all the others, and keeps the result for the next trip.

A *search* (Dijkstra's algorithm, here SciPy's) spreads out from its start as water would, reaching the
junctions in the order of their cost. For each it notes that cost, and the junction from which it came. The
best way to any junction is then read backwards, from each junction to the one before, until the start.

One search thus serves every trip from its junction, and people set out from the same few doors all day.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

_CACHE_BYTES = 200e6
_BYTES_A_JUNCTION = 6  # in a usual search: four for the cost, and two for the junction before
_SEARCHES_AT_ONCE = 16


class Search(NamedTuple):
    """The result of a search from one junction. Each array has an entry for every junction."""

    costs: np.ndarray  # of getting there; infinite if there is no way
    previous: np.ndarray  # the junction before it on the way


class Searches:
    """The searches through one network. Each is made when it is first needed, and kept while it fits.

    `edge_costs` has the cost from a junction to its neighbour, by their two numbers. The costs that are
    found are kept as `cost_type`. That rounds them, so another type would change the travel times.
    """

    def __init__(
        self, junction_count: int, edge_costs: Mapping[tuple[int, int], float], cost_type: type[np.floating]
    ) -> None:
        starts, ends = np.array(list(edge_costs), int).reshape(-1, 2).T
        # SciPy takes a network as a table of costs, with a row and a column for each junction.
        self._cost_table = csr_matrix(
            (list(edge_costs.values()), (starts, ends)), shape=(junction_count, junction_count)
        )
        self._cost_type = cost_type
        self._junction_type = np.int16 if junction_count <= np.iinfo(np.int16).max else np.int32
        self._by_start: dict[int, Search] = {}  # the oldest first
        self._most_kept = int(_CACHE_BYTES / _BYTES_A_JUNCTION / junction_count)

    def starting_at(self, junction: int) -> Search:
        """The search from a junction."""
        if junction not in self._by_start:
            self._search_from([junction])
        return self._by_start[junction]

    def prepare(self, junctions: set[int]) -> None:
        """Search from junctions that will be needed. Many searches at once are quicker than each alone."""
        new_junctions = list(junctions - self._by_start.keys())
        how_many = min(len(new_junctions), self._most_kept)
        for first in range(0, how_many, _SEARCHES_AT_ONCE):
            self._search_from(new_junctions[first : first + _SEARCHES_AT_ONCE])

    def _search_from(self, junctions: list[int]) -> None:
        while len(self._by_start) > self._most_kept:
            oldest = next(iter(self._by_start))
            del self._by_start[oldest]

        costs, previous = dijkstra(self._cost_table, indices=junctions, return_predecessors=True)
        costs = costs.astype(self._cost_type)
        previous = previous.astype(self._junction_type)
        for row, junction in enumerate(junctions):
            self._by_start[junction] = Search(costs=costs[row], previous=previous[row])
