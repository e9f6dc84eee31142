"""Streets that are drawn twice."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.tagged import STREET, prepared, run_case, ways
from venice_sim.venice_sim_plugin.core.base.about import FROZEN


def test_a_street_drawn_in_both_directions_has_one_length_and_one_footfall(tmp_path):
    twice, said = run_case(tmp_path, "english.csv", "twoway.geojson")
    footfall = api.footfall(twice).streets
    assert twice.table("streets").length_m.sum() == pytest.approx(4055, abs=1)
    assert "4.1 km are drawn more than once" in said
    assert (twice.table("left_out").reason == "line that repeats another").sum() == 10

    once, _ = run_case(tmp_path, "english.csv", "streets.geojson")
    assert list(footfall.footfall) == list(api.footfall(once).streets.footfall)
    assert footfall.footfall.sum() > 0


@settings(max_examples=15)
@given(st.lists(st.lists(st.integers(0, 20), min_size=2, max_size=4, unique=True).map(sorted), max_size=4))
def test_however_a_street_is_repeated_it_counts_once_and_keeps_its_side_streets(copies):
    def at(step):
        return (step * 8, step * 6)

    lines = [[at(step) for step in steps[:: (-1) ** number]] for number, steps in enumerate(copies)]
    steps_with_lanes = {step for steps in copies for step in steps}
    lanes = [[at(step), (step * 8, step * 6 + 5)] for step in steps_with_lanes]
    lines.insert(len(lines) // 2, [at(0), at(20)])
    network, _ = prepared(town.network(*lines, *lanes), repair="off")
    assert network.lines.length.sum() == pytest.approx(200 + 5 * len(lanes))
    assert len(network.components) == 1


def test_twins_are_found_though_their_degrees_are_rounded():
    pieces = pairwise((x, x / 3) for x in range(0, 301, 10))
    layer = town.network([(0, 0), (300, 100)], *pieces).to_crs(4326)
    network, _ = prepared(layer.set_geometry(layer.set_precision(1e-7)))
    assert list(network.lines.line_id) == ["line-1"]


def test_a_fork_an_upper_deck_and_a_ferry_are_no_twins():
    path = [(0, 0), (100, 0)]
    fork = [(0, 0), (10, 0.05), (100, 30)]
    layer = ways((path, STREET), (fork, STREET), (path, STREET | {"layer": 1}), (path, {"route": "ferry"}))
    network, _ = prepared(layer)
    assert network.lines.length.sum() == pytest.approx(layer.length.sum())


def test_a_street_takes_the_name_of_its_twin():
    network, _ = prepared(ways(([(0, 0), (9, 0)], {}), ([(9, 0), (0, 0)], {"name": "Cheapside"})))
    assert list(network.lines["name"]) == ["Cheapside"]


def test_twins_stay_under_the_first_release_and_in_the_streets_of_its_runs():
    layer = town.network([(0, 0), (100, 0)], [(100, 0), (0, 0)])
    as_then, _ = prepared(layer, api.Assumptions(FROZEN / "assumptions"))
    assert (len(as_then.lines), len(prepared(as_then.lines)[0].lines)) == (2, 2)
