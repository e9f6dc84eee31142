"""Finds the streets of the cheapest way between two junctions, of which a search gives only the cost.

They are found from the end. The way into a junction is the one that makes up its cost: the cost of the
junction that it comes from, and its own.
"""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from ..base.arrays import ranges
from .searches import Searches, Way

_TIE_S = 1e-6  # two ways whose costs differ by less are equally good


class _WayTable(NamedTuple):
    """All the ways, sorted by the junction into which they lead, with an array for each field of `Way`."""

    start: np.ndarray
    cost: np.ndarray
    step: np.ndarray
    # These have an entry for each junction.
    first_into: np.ndarray
    count_into: np.ndarray


class Retracer:
    """Lists the steps of cheapest ways, singly or many together. The `searches` are through these `ways`."""

    def __init__(self, searches: Searches, ways: Mapping[tuple[int, int], Way]) -> None:
        self._searches = searches
        self._ways = ways
        most_kept, junction_count = searches.exact.shape
        self._ways_into: list[list[Way]] = [[] for _ in range(junction_count)]
        for (start, end), way in ways.items():
            if start != end:  # a loop is on no cheapest way
                self._ways_into[end].append(way)
        self._junctions_before = lru_cache(most_kept)(self._find_junctions_before)

    def steps(self, start: int, end: int) -> list[int]:
        """The steps of the cheapest way from `start` to `end`. There must be such a way."""
        costs = self._searches.starting_at(start).exact.data  # `data` yields plain numbers, quickly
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
        for batch, rows in self._searches.side_by_side(starts[by_start]):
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
        costs = self._searches.exact.ravel()
        row_starts = rows * len(self._ways_into)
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
        count = len(self._ways_into)
        return csr_matrix(([way.cost for way in self._ways.values()], (starts, ends)), shape=(count, count))
