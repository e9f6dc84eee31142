"""Finds the cost from one junction to all the others.

Such a row of costs is a *search*. One search serves every trip from its junction, whoever makes it. It is put
together from the searches of the junction's gates (see `elimination`), which takes a few additions of rows.
Only so many searches are kept, so memory grows with the network and not with its square.
"""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from .elimination import EliminationTree

_MOST_KEPT = 3000  # searches, which is enough for all the junctions of Venice
_MOST_BYTES = 1e9
_BYTES_A_JUNCTION = 16  # in one search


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


class Searches:
    """The searches through one network. Each is made when it is first needed, and kept while it fits.

    `ways` has the best way from a junction to its neighbour, by their two numbers. Travel times are sums of
    costs of the `cost_type`. That rounds them, so another type would change the travel times.
    """

    def __init__(
        self, junction_count: int, ways: Mapping[tuple[int, int], Way], cost_type: type[np.floating]
    ) -> None:
        neighbours: list[dict[int, float]] = [{} for _ in range(junction_count)]
        for (start, end), way in ways.items():
            if start != end:  # a loop is on no cheapest way
                neighbours[start][end] = way.cost
        self._junction_count = junction_count
        self._tree = EliminationTree(neighbours)

        # The searches are rows of two large tables, which are quicker to use than many small ones.
        most_kept = min(_MOST_KEPT, junction_count, int(_MOST_BYTES / _BYTES_A_JUNCTION / junction_count))
        # A search may need those of all its ancestors, and a door needs two searches.
        most_kept = min(max(most_kept, 2 * (max(self._tree.depths) + 1)), junction_count)
        self.exact = np.empty((most_kept, junction_count))
        self._rounded = np.empty_like(self.exact, cost_type)
        self._unused = map(Search, self.exact, self._rounded, range(most_kept))
        self._kept: OrderedDict[int, Search] = OrderedDict()  # by the start; the longest unused is first
        # Room is left for the searches from which a batch's are made.
        self._most_in_a_batch = most_kept if most_kept == junction_count else most_kept // 2 + 1

    def starting_at(self, junction: int) -> Search:
        """The search from a junction. It may be written over once another has been asked for."""
        kept = self._kept
        search = kept.get(junction)
        if search is not None:
            kept.move_to_end(junction)
            return search

        for start in sorted(self._lacking(junction), key=self._tree.depths.__getitem__):
            search = next(self._unused, None) or kept.popitem(last=False)[1]
            self._fill(search, start)
            kept[start] = search
        return kept[junction]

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
