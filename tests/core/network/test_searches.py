"""The searches agree with Dijkstra's algorithm on any network."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from venice_sim.venice_sim_plugin.core.network.elimination import EliminationTree
from venice_sim.venice_sim_plugin.core.network.retracing import Retracer
from venice_sim.venice_sim_plugin.core.network.searches import Searches, Way

JUNCTIONS = 14
junctions = st.integers(0, JUNCTIONS - 1)
costs = st.integers(1, 3) | st.floats(0.1, 500)  # the whole numbers make ties


@given(st.dictionaries(st.tuples(junctions, junctions), costs, min_size=1, max_size=30))
def test_costs_and_ways_are_dijkstras(streets):
    ways = {}
    for (one, other), cost in streets.items():
        ways[one, other] = Way(one, float(cost), step=one * JUNCTIONS + other)
        ways[other, one] = Way(other, float(cost), step=other * JUNCTIONS + one)
    table = csr_matrix(([way.cost for way in ways.values()], np.array(list(ways)).T), (JUNCTIONS,) * 2)
    expected, before = dijkstra(table, return_predecessors=True)

    searches = Searches(JUNCTIONS, ways, np.float32)
    retracer = Retracer(searches, ways)
    steps_between = {}
    for start in range(JUNCTIONS):
        assert searches.starting_at(start).exact == pytest.approx(expected[start])
        for end in np.flatnonzero(np.isfinite(expected[start])).tolist():
            way = [end]
            while way[0] != start:
                way.insert(0, before[start, way[0]])
            steps_between[start, end] = [ways[step].step for step in pairwise(way)]
            assert retracer.steps(start, end) == steps_between[start, end]

    starts, ends = np.array(list(steps_between)).T
    steps, counts = retracer.steps_of_many(starts, ends)
    assert [part.tolist() for part in np.split(steps, counts.cumsum()[:-1])] == list(steps_between.values())


def test_a_long_street_makes_no_deep_tree():
    count = 2000
    neighbours = [{other: 1.0 for other in (n - 1, n + 1) if 0 <= other < count} for n in range(count)]
    assert max(EliminationTree(neighbours).depths) < 40
