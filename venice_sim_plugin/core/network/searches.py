"""Finds the cost from one junction to all the others, and the cheapest way to any of them.

Such a row of costs is a *search*. One search serves every trip from its junction, whoever makes it. It is put
together from the searches of the junction's gates (see `elimination`), which takes a few additions of rows.
Only so many searches are kept, so memory grows with the network and not with its square.
"""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from ..base.arrays import ranges
from .elimination import EliminationTree

_MOST_KEPT = 3000  # searches, which is enough for all the junctions of Venice
_MOST_BYTES = 1e9
_BYTES_A_JUNCTION = 16  # in one search
_TIE_S = 1e-6  # two ways whose costs differ by less are equally good


class Search(NamedTuple):
    """The costs from one junction to every junction. They are infinite where there is no way."""

    exact: np.ndarray
    costs: np.ndarray  # rounded to the `cost_type`
    row: int  # of the two tables in which these lie


class Way(NamedTuple):
    """A way from a junction to its neighbour."""

    start: int
    cost: float
    step: int  # the number by which the router knows it


class _WayTable(NamedTuple):
    """All the ways, sorted by the junction into which they lead, with an array for each field of `Way`."""

    start: np.ndarray
    cost: np.ndarray
    step: np.ndarray
    # These have an entry for each junction.
    first_into: np.ndarray
    count_into: np.ndarray


class Searches:
    """The searches through one network. Each is made when it is first needed, and kept while it fits.

    `ways` has the best way from a junction to its neighbour, by their two numbers. Travel times are sums of
    costs of the `cost_type`. That rounds them, so another type would change the travel times.
    """

    def __init__(
        self, junction_count: int, ways: Mapping[tuple[int, int], Way], cost_type: type[np.floating]
    ) -> None:
        self._ways = ways
        neighbours: list[dict[int, float]] = [{} for _ in range(junction_count)]
        self._ways_into: list[list[Way]] = [[] for _ in range(junction_count)]
        for (start, end), way in ways.items():
            if start != end:  # a loop is on no cheapest way
                neighbours[start][end] = way.cost
                self._ways_into[end].append(way)
        self._junction_count = junction_count
        self._tree = EliminationTree(neighbours)

        # The searches are rows of two large tables, which are quicker to use than many small ones.
        most_kept = min(_MOST_KEPT, junction_count, int(_MOST_BYTES / _BYTES_A_JUNCTION / junction_count))
        # A search may need those of all its ancestors, and a door needs two searches.
        most_kept = min(max(most_kept, 2 * (max(self._tree.depths) + 1)), junction_count)
        self._exact = np.empty((most_kept, junction_count))
        self._rounded = np.empty_like(self._exact, cost_type)
        self._unused = map(Search, self._exact, self._rounded, range(most_kept))
        self._kept: OrderedDict[int, Search] = OrderedDict()  # by the start; the longest unused is first
        # Room is left for the searches from which a batch's are made.
        self._most_in_a_batch = most_kept if most_kept == junction_count else most_kept // 2 + 1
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

    def side_by_side(self, starts: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """Make the searches from some junctions, in as few batches as there is room for.

        Yield each batch's slice of `starts`, and the rows of its searches, which hold until the next search
        is asked for. `starts` may have two columns, for the exits of doors.
        """
        kept = self._kept
        to_do = [slice(0, len(starts))]
        while to_do:
            batch = to_do.pop()
            numbers, different = pd.factorize(starts[batch].ravel())
            junctions = different.tolist()
            if len(junctions) <= self._most_in_a_batch:
                for junction in junctions:
                    self.starting_at(junction)
                if all(map(kept.__contains__, junctions)):
                    rows = np.array([kept[junction].row for junction in junctions], int)
                    yield batch, rows[numbers].reshape(starts[batch].shape)
                    continue
            middle = (batch.start + batch.stop) // 2
            to_do += [slice(middle, batch.stop), slice(batch.start, middle)]

    def costs_in(self, rows: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The costs in some rows that `side_by_side` gave, with a column for each of the `ends`.

        Those are different junctions, in order.
        """
        if len(ends) == self._junction_count:
            return self._rounded.take(rows, axis=0)
        return self._rounded.take(rows[:, None] * self._junction_count + ends)

    def table(self, starts: np.ndarray) -> np.ndarray:
        """The costs between junctions, with a row for each of the `starts` and a column for every end."""
        return np.concatenate([self._rounded[rows] for _, rows in self.side_by_side(starts)])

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
            if before is None:  # rounding has hidden the way in a very large sum
                return self._steps_among_equals(start, end)
            junction = before
        steps.reverse()
        return steps

    def steps_of_many(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The `steps` of many walks, one walk after another, and the number of steps in each.

        All go back from their ends together, a step at a time. A walk that comes to a tie drops out, and is
        traced by itself.
        """
        reached = ends.copy()
        counts = np.zeros(len(starts), int)
        rounds = []  # for each: which walks went back, by which steps, and how many they had taken before
        by_start = starts.argsort()
        for batch, rows in self.side_by_side(starts[by_start]):
            walks = by_start[batch]
            while (is_under_way := reached[walks] != starts[walks]).any():
                walks, rows = walks[is_under_way], rows[is_under_way]
                is_clear, ways = self._only_ways_into(reached[walks], rows)
                walks, rows = walks[is_clear], rows[is_clear]
                rounds.append((walks, self._way_table.step[ways], counts[walks]))
                reached[walks] = self._way_table.start[ways]
                counts[walks] += 1

        dropped_out = np.flatnonzero(reached != starts).tolist()
        traced_singly = {walk: self.steps(starts.item(walk), ends.item(walk)) for walk in dropped_out}
        counts[dropped_out] = [len(its_steps) for its_steps in traced_singly.values()]

        lasts = counts.cumsum() - 1
        steps = np.empty(counts.sum(), int)
        for walks, their_steps, taken_before in rounds:
            steps[lasts[walks] - taken_before] = their_steps
        for walk, its_steps in traced_singly.items():
            steps[lasts[walk] + 1 - len(its_steps) : lasts[walk] + 1] = its_steps
        return steps, counts

    def _only_ways_into(self, junctions: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether just one way makes up each junction's cost in its search, and each such way's position."""
        table = self._way_table
        costs = self._exact.ravel()
        row_starts = rows * self._junction_count
        most = costs[row_starts + junctions] + _TIE_S

        asker, number = ranges(table.count_into[junctions])
        ways = table.first_into[junctions][asker] + number
        fits = costs[row_starts[asker] + table.start[ways]] + table.cost[ways] < most[asker]
        is_clear = np.bincount(asker[fits], minlength=len(junctions)) == 1
        return is_clear, ways[fits & is_clear[asker]]

    @cached_property
    def _way_table(self) -> _WayTable:
        ways = list(chain.from_iterable(self._ways_into))
        counts = np.array([len(ways_into) for ways_into in self._ways_into], int)
        return _WayTable(
            start=np.array([way.start for way in ways], int),
            cost=np.array([way.cost for way in ways], float),
            step=np.array([way.step for way in ways], int),
            first_into=counts.cumsum() - counts,
            count_into=counts,
        )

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
