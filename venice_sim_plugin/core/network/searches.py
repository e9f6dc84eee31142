"""Finds the cost from one junction to all the others, and the cheapest way to any of them.

Such a row of costs is a *search*. One search serves every trip from its junction, whoever makes it. It is put
together from the searches of the junction's gates (see `elimination`), which takes a few additions of rows.
Only so many searches are kept, so memory grows with the network and not with its square.
"""

from collections import OrderedDict
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from .elimination import EliminationTree

_MOST_KEPT = 3000  # searches, which is enough for all the junctions of Venice
_MOST_BYTES = 1e9
_BYTES_A_JUNCTION = 12  # in one search
_TIE_S = 1e-6  # two ways whose costs differ by less are equally good


class Search(NamedTuple):
    """The costs from one junction to every junction. They are infinite where there is no way."""

    exact: np.ndarray
    costs: np.ndarray  # rounded to the `cost_type`


class Searches:
    """The searches through one network. Each is made when it is first needed, and kept while it fits.

    `edge_costs` has the cost from a junction to its neighbour, by their two numbers. Travel times are sums of
    costs of the `cost_type`. That rounds them, so another type would change the travel times.
    """

    def __init__(
        self, junction_count: int, edge_costs: Mapping[tuple[int, int], float], cost_type: type[np.floating]
    ) -> None:
        self._edge_costs = edge_costs
        self._cost_type = cost_type
        self._neighbours: list[dict[int, float]] = [{} for _ in range(junction_count)]
        for (start, end), cost in edge_costs.items():
            if start != end:  # a loop is on no cheapest way
                self._neighbours[start][end] = cost
        self._tree = EliminationTree(list(self._neighbours))

        self._kept: OrderedDict[int, Search] = OrderedDict()  # by the start; the longest unused is first
        self._most_kept = min(_MOST_KEPT, int(_MOST_BYTES / _BYTES_A_JUNCTION / junction_count))
        self._junctions_before = lru_cache(self._most_kept)(self._find_junctions_before)

    def starting_at(self, junction: int) -> Search:
        """The search from a junction."""
        kept = self._kept
        if junction in kept:
            kept.move_to_end(junction)
            return kept[junction]

        for start in sorted(self._lacking(junction), key=self._tree.depths.__getitem__):
            kept[start] = self._search_from(start)
        while len(kept) > self._most_kept:
            kept.popitem(last=False)
        return kept[junction]

    def table(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The costs between junctions, with a row for each of the `starts` and a column for each end."""
        table = np.empty((len(starts), len(ends)), self._cost_type)
        filled: dict[int, np.ndarray] = {}
        for start, row in zip(starts.tolist(), table, strict=True):
            if start in filled:
                row[:] = filled[start]
            else:
                filled[start] = self.starting_at(start).costs.take(ends, out=row, mode="wrap")
        return table

    def way_back(self, start: int, end: int) -> list[int]:
        """The junctions of the cheapest way from `start` to `end`, backwards. There must be such a way.

        The junction before any other is the neighbour whose cost, with the step from there, makes up its own.
        """
        costs = self.starting_at(start).exact.data  # `data` yields plain numbers, quickly
        neighbours = self._neighbours
        way = [end]
        junction = end
        while junction != start:
            most = costs[junction] + _TIE_S
            before = None
            for neighbour, step in neighbours[junction].items():
                if costs[neighbour] + step < most:
                    if before is not None:
                        return self._way_back_among_equals(start, end)
                    before = neighbour
            if before is None:  # a sum so large that its rounding hides the step
                return self._way_back_among_equals(start, end)
            way.append(before)
            junction = before
        return way

    def _lacking(self, junction: int) -> set[int]:
        """A junction, and those whose searches its own is made from, however indirectly, and are not kept."""
        lacking = {junction}
        to_look_at = [junction]
        while to_look_at:
            for gate in self._tree.gates[to_look_at.pop()]:
                if gate in self._kept:
                    self._kept.move_to_end(gate)
                elif gate not in lacking:
                    lacking.add(gate)
                    to_look_at.append(gate)
        return lacking

    def _search_from(self, start: int) -> Search:
        """Make a search from those of the start's gates, which must be kept."""
        exact = None
        for gate, cost in self._tree.gates[start].items():
            by_this_gate = self._kept[gate].exact + cost
            exact = by_this_gate if exact is None else np.minimum(exact, by_this_gate, out=exact)
        if exact is None:
            exact = np.full(len(self._neighbours), np.inf)
        descendants, costs = self._tree.descendants(start)
        exact[descendants] = costs
        return Search(exact=exact, costs=exact.astype(self._cost_type, copy=False))

    def _way_back_among_equals(self, start: int, end: int) -> list[int]:
        """Of equally cheap ways, as in a grid, the one that Dijkstra's algorithm finds, as stored runs did."""
        before = self._junctions_before(start)
        way = [end]
        while way[-1] != start:
            way.append(before.item(way[-1]))
        return way

    def _find_junctions_before(self, start: int) -> np.ndarray:
        _costs, before = dijkstra(self._cost_table, indices=start, return_predecessors=True)
        return before

    @cached_property
    def _cost_table(self) -> csr_matrix:
        """The network as SciPy takes it: a table of costs, with a row and a column for each junction."""
        starts, ends = np.array(list(self._edge_costs), int).reshape(-1, 2).T
        count = len(self._neighbours)
        return csr_matrix((list(self._edge_costs.values()), (starts, ends)), shape=(count, count))
