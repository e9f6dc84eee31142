"""Sends trips between all pairs of nodes along their shortest paths, and counts them on each link.

This is Brandes's algorithm, on arrays. Where several paths are equally short, they share the trips equally.
networkx has it too, but takes minutes for a city, and knows only one trip between each pair.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from ..base.arrays import spans
from ..base.feedback import SILENT, Feedback

_CELLS_AT_ONCE = 500_000  # origins times nodes
_EQUAL_M = 1e-6  # paths that differ by less are equally short

# Given some origins, and the cost from each to every node, this gives the trips from each to every node.
Demand = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Links(NamedTuple):
    """A network whose links can be taken both ways."""

    ends: np.ndarray  # a row of two nodes for each link
    costs: np.ndarray  # in metres, and above 0
    node_count: int


def assign(links: Links, demands: Sequence[Demand], feedback: Feedback = SILENT) -> np.ndarray:
    """The trips that pass along each link, in either direction. There is a row for each of the `demands`."""
    # An *arc* is a link in one direction, from its tail to its head. The arcs are put in order of tail.
    both_ways = np.concatenate([links.ends, links.ends[:, ::-1]])
    order = np.argsort(both_ways[:, 0], kind="stable")
    tails, heads = both_ways[order].T
    link_of_arc = order % len(links.costs)
    arc_costs = links.costs[link_of_arc]
    matrix = _cheapest_arcs(tails, heads, arc_costs, links.node_count)

    flows = np.zeros((len(demands), len(links.costs)))
    at_once = max(1, _CELLS_AT_ONCE // links.node_count)
    for first in range(0, links.node_count, at_once):
        feedback.progress(first / links.node_count)
        origins = np.arange(first, min(first + at_once, links.node_count), dtype=np.int64)
        costs = dijkstra(matrix, indices=origins)
        with np.errstate(invalid="ignore"):  # a node out of reach has an infinite cost
            is_on_a_path = costs.take(heads, axis=1) - costs.take(tails, axis=1) > arc_costs - _EQUAL_M
        row, arc = np.divmod(np.flatnonzero(is_on_a_path), len(arc_costs))
        # Each origin gets its own copy of the nodes, so that the paths from all of them are followed at once.
        paths = _Paths(
            tails=row * links.node_count + tails[arc],
            heads=row * links.node_count + heads[arc],
            origins=(origins - first) * links.node_count + origins,
            node_count=costs.size,
        )
        for flow, demand in zip(flows, demands, strict=True):
            carried = paths.carry(demand(origins, costs).ravel())
            flow += np.bincount(link_of_arc[arc], carried, minlength=len(flow))
    return flows


def _cheapest_arcs(tails: np.ndarray, heads: np.ndarray, costs: np.ndarray, node_count: int) -> csr_matrix:
    """The matrix of costs between neighbours. SciPy would add up those of two arcs between the same nodes."""
    by_cost = np.argsort(costs)
    _, first_of_pair = np.unique((tails * node_count + heads)[by_cost], return_index=True)
    kept = by_cost[first_of_pair]
    return csr_matrix((costs[kept], (tails[kept], heads[kept])), shape=(node_count, node_count))


class _Paths:
    """The arcs that lie on shortest paths from some origins, in order of tail."""

    def __init__(self, *, tails: np.ndarray, heads: np.ndarray, origins: np.ndarray, node_count: int) -> None:
        self._tails = tails
        self._heads = heads
        self._waves = list(self._spread_from(origins, node_count))

        path_counts = np.zeros(node_count)
        path_counts[origins] = 1
        for arcs in self._waves:
            np.add.at(path_counts, heads[arcs], path_counts[tails[arcs]])
        self._shares = path_counts[tails] / path_counts[heads]  # of the paths to its head that take each arc

    def carry(self, trips: np.ndarray) -> np.ndarray:
        """The trips along each arc, given those that end at each node. They are gathered from the far end."""
        reaching = trips.astype(float)  # those that end at each node, or go on from it
        carried = np.zeros(len(self._tails))
        for arcs in reversed(self._waves):
            carried[arcs] = reaching[self._heads[arcs]] * self._shares[arcs]
            np.add.at(reaching, self._tails[arcs], carried[arcs])
        return carried

    def _spread_from(self, origins: np.ndarray, node_count: int) -> Iterator[np.ndarray]:
        """The arcs in waves, outwards. An arc's turn comes when all those into its tail have had theirs."""
        arcs_out = np.bincount(self._tails, minlength=node_count)
        first_arc_out = arcs_out.cumsum() - arcs_out
        arcs_awaited = np.bincount(self._heads, minlength=node_count)
        reached = origins
        while len(reached):
            arcs = spans(first_arc_out[reached], arcs_out[reached])
            yield arcs
            heads = self._heads[arcs]
            np.subtract.at(arcs_awaited, heads, 1)
            ready = np.sort(heads[arcs_awaited[heads] == 0])
            reached = ready[np.diff(ready, prepend=-1) > 0]  # each once; np.unique takes far longer
