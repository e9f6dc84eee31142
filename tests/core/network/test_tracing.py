"""A walk that is timed from its cost and traced in bulk is the one that tracing it alone gives."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.network.doors import Snapper
from venice_sim.venice_sim_plugin.core.network.graph import Graph
from venice_sim.venice_sim_plugin.core.network.legs import Steps
from venice_sim.venice_sim_plugin.core.network.routing import Router
from venice_sim.venice_sim_plugin.core.network.tracing import trace

BLOCKS = 3
BLOCK_M = 60
metres = st.integers(-10, BLOCKS * BLOCK_M + 10)


def grid(bends):
    """Square blocks, in which many ways tie, with the streets that run east bent by so many metres."""
    streets = []
    for column in range(BLOCKS):
        for row in range(BLOCKS):
            x, y = BLOCK_M * column, BLOCK_M * row
            streets.append([(x, y), (x + 20, y + bends[row * BLOCKS + column]), (x + BLOCK_M, y)])
            streets.append([(x, y), (x, y + BLOCK_M)])
    return town.network(*streets).assign(means="walk")


@settings(max_examples=40)
@given(
    bends=st.lists(st.sampled_from([0, 0, 7, -11]), min_size=BLOCKS**2, max_size=BLOCKS**2),
    points=st.lists(st.tuples(metres, metres), min_size=2, max_size=6, unique=True),
    walk_speed=st.sampled_from([1.2, 1.4, 2]),  # some times then lie half way between two seconds
)
def test_legs_traced_together_have_their_own_paths_lengths_and_times(bends, points, walk_speed):
    graph = Graph(grid(bends))
    speeds = api.Settings(walk_speed=walk_speed, hurry_speed=2)
    router = Router(graph, Steps(graph.chains), speeds, closed=frozenset(), rides=[])
    places = np.array([complex(town.EAST + x, town.NORTH + y) for x, y in points])
    doors = Snapper(graph.chains, land=None, limit_m=500).snap(places)
    routes = [router.route(origin, destination, None) for origin, destination in permutations(doors, 2)]
    legs = [leg for route in routes for leg in (*route.legs, *route.back().legs)]

    traced = trace(legs)
    paths = np.split(traced.points, traced.point_counts.cumsum()[:-1])
    for leg, path, length in zip(legs, paths, traced.lengths, strict=True):
        assert path.tolist() == leg.path
        assert length == leg.length == pytest.approx(np.abs(np.diff(path)).sum())
        assert leg.seconds == max(1, round(length / walk_speed))
