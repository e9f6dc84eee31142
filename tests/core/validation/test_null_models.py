"""The null models, on networks that are small enough to work out on paper."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.validation import null_models
from venice_sim.venice_sim_plugin.core.validation.shortest_paths import Links, assign
from venice_sim.venice_sim_plugin.core.validation.stretches import NOWHERE, Stretches


def one_trip_each(origins, costs):
    return np.ones(costs.shape)


def flows(ends, costs, demand=one_trip_each):
    ends = np.array(ends)
    return assign(Links(ends, np.array(costs, float), int(ends.max()) + 1), [demand])[0].tolist()


def stretches_of(*streets, ferries=(), **choices):
    lines = town.network(*streets, ferries=ferries)
    lines["means"] = lines.Type.map({"road": "walk", "traghetto": "ferry"})
    return Stretches(lines, None, api.Settings(**choices))


def betweenness_by_middle(stretches):
    flow = assign(stretches.links, [null_models.betweenness(stretches)])[0]
    middles = (stretches.middles - (town.EAST, town.NORTH)).round(1).tolist()
    return dict(zip(map(tuple, middles), flow[: len(stretches)].tolist(), strict=True))


def test_on_a_path_a_link_carries_the_pairs_on_its_two_sides():
    assert flows([(0, 1), (1, 2), (2, 3)], [5, 1, 9]) == [2 * 1 * 3, 2 * 2 * 2, 2 * 3 * 1]


def test_on_a_ring_the_trips_to_the_far_side_go_half_each_way():
    # A link carries its own pair, and half of each of the two opposite pairs, in both directions.
    assert flows([(0, 1), (1, 2), (2, 3), (3, 0)], [1, 1, 1, 1]) == [2 * (1 + 0.5 + 0.5)] * 4


def test_a_long_side_of_a_ring_is_passed_by():
    assert flows([(0, 1), (1, 2), (2, 0)], [1, 1, 3]) == [4, 4, 0]


def test_a_bridge_carries_all_the_trips_between_two_clusters():
    triangles = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]
    # A side by the bridge has its own pair, and one corner's trips to the other three.
    assert flows([*triangles, (2, 3)], [1] * 7) == [2, 8, 8, 8, 2, 8, 2 * 3 * 3]


def test_twin_streets_share_their_trips_and_nobody_reaches_an_island():
    assert flows([(0, 1), (0, 1), (0, 1), (2, 3)], [2, 2, 3, 1]) == [1, 1, 0, 2]


@settings(max_examples=30)
@given(
    st.dictionaries(st.frozensets(st.integers(0, 7), min_size=2, max_size=2), st.integers(1, 3), min_size=1)
)
def test_on_any_network_the_flows_are_those_that_networkx_finds(cost_by_pair):
    ends = [sorted(pair) for pair in cost_by_pair]
    graph = nx.Graph([(*sorted(pair), {"cost": cost}) for pair, cost in cost_by_pair.items()])
    by_pair = nx.edge_betweenness_centrality(graph, normalized=False, weight="cost")
    expected = {frozenset(pair): 2 * value for pair, value in by_pair.items()}
    assert flows(ends, list(cost_by_pair.values())) == pytest.approx(
        [expected[pair] for pair in cost_by_pair]
    )


def test_betweenness_weighs_streets_by_their_length():
    # Three stretches of 50 m, whose four nodes stand for 25, 50, 50 and 25 m.
    expected = {(25, 0): 2 * 25 * 125, (75, 0): 2 * 75 * 75, (125, 0): 2 * 125 * 25}
    assert betweenness_by_middle(stretches_of([(0, 0), (150, 0)])) == pytest.approx(expected)


@settings(max_examples=10)
@given(st.sets(st.integers(1, 329), max_size=8))
def test_betweenness_is_the_same_however_the_lines_are_cut(cuts):
    side_streets = ([(120, 0), (120, 80), (200, 80), (200, 0)], [(200, 80), (200, 190)])
    whole = [(0, 0), (120, 0), (200, 0), (330, 0)]
    points = [(x, 0) for x in sorted({0, 120, 200, 330, *cuts})]
    pieces = list(zip(points[1:], points, strict=False))
    expected = betweenness_by_middle(stretches_of(whole, *side_streets))
    assert betweenness_by_middle(stretches_of(*pieces, *side_streets)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("choices", "on_each_bank"),
    [({}, 2 * 25 * 75), ({"ferry_limit_m": 0}, 2 * 25 * 25)],
    ids=["ferry", "no ferry"],
)
def test_a_ferry_joins_two_banks_but_is_no_street(choices, on_each_bank):
    banks = stretches_of([(0, 0), (50, 0)], [(150, 0), (200, 0)], ferries=[[(50, 0), (150, 0)]], **choices)
    assert betweenness_by_middle(banks) == pytest.approx({(25, 0): on_each_bank, (175, 0): on_each_bank})


def test_a_ferry_costs_its_wait_and_its_ride_at_a_walkers_pace():
    choices = {"ferry_wait_min": 5, "walk_speed": 1, "ferry_speed": 2}
    banks = stretches_of([(0, 0), (50, 0)], [(150, 0), (200, 0)], ferries=[[(50, 0), (150, 0)]], **choices)
    assert banks.links.costs.tolist() == pytest.approx([50, 50, 300 + 50])


def test_gravity_shares_a_homes_trips_by_the_pull_of_each_place():
    # Ten people live at node 1. One place is 400 m to one side, and two are 800 m to the other.
    demand = null_models.gravity(residents=np.array([0, 10, 0]), places=np.array([1, 0, 2]))
    near, far = np.exp(-1), 2 * np.exp(-2)
    expected = [10 * near / (near + far), 10 * far / (near + far)]
    assert flows([(0, 1), (1, 2)], [400, 800], demand) == pytest.approx(expected)


def test_under_gravity_someone_with_no_place_in_reach_stays_at_home():
    demand = null_models.gravity(residents=np.array([3, 0, 7, 0]), places=np.array([0, 1, 0, 0]))
    assert flows([(0, 1), (2, 3)], [100, 100], demand) == [3, 0]


def test_a_home_is_shared_between_the_ends_of_its_stretch():
    street = stretches_of([(0, 0), (40, 0)])
    positions = street.locate(
        np.array([(10, 5), (10, 900), (np.nan, np.nan)]) + np.array([town.EAST, town.NORTH])
    )
    assert positions.stretch.tolist() == [0, NOWHERE, NOWHERE]
    assert street.at_nodes(positions, np.array([4.0, 1, 1])).tolist() == pytest.approx([3, 1])


def test_a_walk_counts_on_each_stretch_by_how_much_of_it_is_walked():
    streets = stretches_of([(0, 0), (100, 0), (150, 0)], [(100, 0), (100, 50)])
    walks = town.network([(25, 9), (25, 0), (100, 0), (150, 0)], [(0, 0), (100, 0), (130, 30)])
    passes = streets.passes(walks, np.array([1.0, 10.0]))
    by_middle = dict(zip(betweenness_by_middle(streets), passes, strict=True))
    assert by_middle == pytest.approx({(25, 0): 10.5, (75, 0): 11, (125, 0): 1, (100, 25): 0})
