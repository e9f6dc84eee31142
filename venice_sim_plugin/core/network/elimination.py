"""Orders the junctions into a tree, from which the costs between all of them follow with little work.

A junction is *eliminated* by taking it out of the network, and joining each two of its neighbours by a
shortcut that costs as much as the way through it. The costs between the other junctions stay as they were.
This is done to every junction in turn, those with few neighbours first.

The neighbours that a junction has when its turn comes are its *gates*, and the one that goes next is its
*parent*. That makes a tree with two useful properties. All of a junction's gates are among its ancestors. And
any way from it to a junction that is not its descendant passes through a gate.
"""

import heapq
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

# A junction's turn is put off by this much, as if by so many neighbours, for each level of the tree below it.
# Otherwise a long street would be eliminated from one end, and the tree would be as deep as it is long.
_DELAY_FOR_EACH_LEVEL = 0.25

Gates = dict[int, float]  # the cost of the way to each gate, by its number


class _Walkthrough(NamedTuple):
    """The tree's junctions depth first, so that each is followed by all its descendants."""

    junctions: list[int]
    depths: list[int]  # by the junction's number; a root has depth 0
    family_sizes: list[int]  # by its number: itself and its descendants


class EliminationTree:
    """The tree, with the cost from each junction to each of its ancestors, which is called its *label*.

    `neighbours` has, for each junction, the cost to each of its neighbours. Every way can be taken both ways.
    """

    def __init__(self, neighbours: Sequence[Mapping[int, float]]) -> None:
        gates_by_junction = _eliminate(neighbours)
        self.gates = [gates_by_junction[junction] for junction in range(len(neighbours))]
        walkthrough = _walk_through(gates_by_junction)
        self.depths = walkthrough.depths
        self._family_sizes = walkthrough.family_sizes
        self._junctions = np.array(walkthrough.junctions)
        self._positions = self._junctions.argsort().tolist()  # of each junction in the walkthrough
        self._labels = self._find_labels(walkthrough.junctions)

    def descendants(self, junction: int) -> tuple[np.ndarray, np.ndarray]:
        """A junction and all its descendants, and the least cost from it to each of them."""
        first = self._positions[junction]
        family = slice(first, first + self._family_sizes[junction])
        return self._junctions[family], self._labels[family, self.depths[junction]]

    def _find_labels(self, junctions: list[int]) -> np.ndarray:
        """A row for each junction of the walkthrough, with the cost to its ancestor at each depth."""
        depths = self.depths
        level_count = max(depths) + 1
        labels = np.zeros((len(junctions), level_count))
        # The costs between the ancestors of the junction in hand, each known by its depth.
        among_ancestors = np.zeros((level_count, level_count))
        for label, junction in zip(labels, junctions, strict=True):
            depth = depths[junction]
            costs = None
            for gate, cost in self.gates[junction].items():
                by_this_gate = among_ancestors[depths[gate], :depth] + cost
                costs = by_this_gate if costs is None else np.minimum(costs, by_this_gate)
            if costs is not None:
                label[:depth] = among_ancestors[depth, :depth] = among_ancestors[:depth, depth] = costs
        return labels


def _eliminate(neighbours: Sequence[Mapping[int, float]]) -> dict[int, Gates]:
    """The gates of each junction, in the order in which the junctions are eliminated."""
    remaining = [dict(costs) for costs in neighbours]
    levels_below = [0] * len(remaining)
    turns: list[float] = [len(costs) for costs in remaining]  # the lowest goes next
    queue = [(turn, junction) for junction, turn in enumerate(turns)]
    heapq.heapify(queue)

    gates_by_junction: dict[int, Gates] = {}
    while queue:
        turn, junction = heapq.heappop(queue)
        if turn != turns[junction] or junction in gates_by_junction:  # it has been queued again since
            continue
        gates = gates_by_junction[junction] = remaining[junction]
        for gate, to_gate in gates.items():
            from_gate = remaining[gate]
            del from_gate[junction]
            for other, to_other in gates.items():
                if other != gate and to_gate + to_other < from_gate.get(other, np.inf):
                    from_gate[other] = to_gate + to_other
            levels_below[gate] = max(levels_below[gate], levels_below[junction] + 1)
            turns[gate] = len(from_gate) + _DELAY_FOR_EACH_LEVEL * levels_below[gate]
            heapq.heappush(queue, (turns[gate], gate))
    return gates_by_junction


def _walk_through(gates_by_junction: dict[int, Gates]) -> _Walkthrough:
    """Join each junction to its parent, and go through the tree. Each separate network has its own root."""
    count = len(gates_by_junction)
    turn_of = {junction: turn for turn, junction in enumerate(gates_by_junction)}
    children: list[list[int]] = [[] for _ in range(count)]
    family_sizes = [1] * count
    to_visit = []
    for junction, gates in gates_by_junction.items():
        if gates:
            parent = min(gates, key=turn_of.__getitem__)
            children[parent].append(junction)
            family_sizes[parent] += family_sizes[junction]
        else:
            to_visit.append(junction)

    junctions = []
    depths = [0] * count
    while to_visit:
        junction = to_visit.pop()
        junctions.append(junction)
        for child in children[junction]:
            depths[child] = depths[junction] + 1
        to_visit += children[junction]
    return _Walkthrough(junctions=junctions, depths=depths, family_sizes=family_sizes)
