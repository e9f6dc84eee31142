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
_BYTES_A_JUNCTION = 16  # in one search
_TIE_S = 1e-6  # two ways whose costs differ by less are equally good


class Search(NamedTuple):
    """The costs from one junction to every junction. They are infinite where there is no way."""

    exact: np.ndarray
    costs: np.ndarray  # rounded to the `cost_type`


class Way(NamedTuple):
    """A way from a junction to its neighbour."""

    start: int
    cost: float
    step: int  # the number by which the router knows it


class Searches:
    """The searches through one network. Each is made when it is first needed, and kept while it fits.

    `ways` has the best way from a junction to its neighbour, by their two numbers. Travel times are sums of
    costs of the `cost_type`. That rounds them, so another type would change the travel times.
    """

    def __init__(
        self, junction_count: int, ways: Mapping[tuple[int, int], Way], cost_type: type[np.floating]
    ) -> None:
        self._ways = ways
        self._cost_type = cost_type
        neighbours: list[dict[int, float]] = [{} for _ in range(junction_count)]
        for (start, end), way in ways.items():
            if start != end:  # a loop is on no cheapest way
                neighbours[start][end] = way.cost
        self._junction_count = junction_count
        self._tree = EliminationTree(neighbours)
        # The ways by which a walk can come to each junction in passing, which is not out of a blind alley.
        self._ways_into: list[list[tuple[int, float, int]]] = [[] for _ in range(junction_count)]
        for (start, end), way in ways.items():
            if start != end and len(neighbours[start]) > 1:
                self._ways_into[end].append((start, way.cost, way.step))  # a plain tuple unpacks soonest

        # The searches are rows of two large tables, which are quicker to use than many small ones.
        most_kept = min(_MOST_KEPT, junction_count, int(_MOST_BYTES / _BYTES_A_JUNCTION / junction_count))
        most_kept = max(most_kept, max(self._tree.depths) + 1)  # a search may need those of all its ancestors
        exact = np.empty((most_kept, junction_count))
        rounded = np.empty_like(exact, cost_type)
        self._unused = map(Search, exact, rounded)
        self._kept: OrderedDict[int, Search] = OrderedDict()  # by the start; the longest unused is first
        self._junctions_before = lru_cache(most_kept)(self._find_junctions_before)

    def starting_at(self, junction: int) -> Search:
        """The search from a junction. It may be written over once another has been asked for."""
        kept = self._kept
        if junction in kept:
            kept.move_to_end(junction)
            return kept[junction]

        for start in sorted(self._lacking(junction), key=self._tree.depths.__getitem__):
            search = next(self._unused, None) or kept.popitem(last=False)[1]
            self._fill(search, start)
            kept[start] = search
        return search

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

    def steps(self, start: int, end: int) -> list[int]:
        """The steps of the cheapest way from `start` to `end`. There must be such a way.

        They are found from the end: the way into a junction is the one that makes up its cost.
        """
        costs = self.starting_at(start).exact.data  # `data` yields plain numbers, quickly
        ways_into = self._ways_into
        steps = []
        junction = end
        while junction != start:
            most = costs[junction] + _TIE_S
            before = None
            for neighbour, cost, step in ways_into[junction]:
                if costs[neighbour] + cost < most:
                    if before is not None:
                        return self._steps_among_equals(start, end)
                    before = neighbour
                    steps.append(step)
            if before is None:
                if (start, junction) not in self._ways:  # rounding has hidden the way in a very large sum
                    return self._steps_among_equals(start, end)
                before = start  # which lies in a blind alley
                steps.append(self._ways[start, junction].step)
            junction = before
        steps.reverse()
        return steps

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

    def _fill(self, search: Search, start: int) -> None:
        """Make a search from those of the start's gates, which must be kept."""
        exact = search.exact
        gates = self._tree.gates[start]
        if not gates:
            exact[:] = np.inf
        for number, (gate, cost) in enumerate(gates.items()):
            if number == 0:
                np.add(self._kept[gate].exact, cost, out=exact)
            else:
                np.minimum(exact, self._kept[gate].exact + cost, out=exact)
        descendants, costs = self._tree.descendants(start)
        exact[descendants] = costs
        search.costs[:] = exact

    def _steps_among_equals(self, start: int, end: int) -> list[int]:
        """Of equally cheap ways, as in a grid, the one that Dijkstra's algorithm finds."""
        before = self._junctions_before(start)
        steps = []
        while end != start:
            way = self._ways[before.item(end), end]
            steps.append(way.step)
            end = way.start
        return steps[::-1]

    def _find_junctions_before(self, start: int) -> np.ndarray:
        _costs, before = dijkstra(self._cost_table, indices=start, return_predecessors=True)
        return before

    @cached_property
    def _cost_table(self) -> csr_matrix:
        """The network as SciPy takes it: a table of costs, with a row and a column for each junction."""
        starts, ends = np.array(list(self._ways), int).reshape(-1, 2).T
        count = self._junction_count
        return csr_matrix(([way.cost for way in self._ways.values()], (starts, ends)), shape=(count, count))
