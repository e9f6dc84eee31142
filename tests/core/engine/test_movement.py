"""Routes, ferries, and the times at which people leave and arrive."""

import tempfile
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.town import HOUR, local, network, persona, place, simulate, timeline

# Two banks 100 m apart, a ferry at one end and a bridge a kilometre away.
BANKS = [(0, 0), (1000, 0)], [(0, 100), (1000, 100)]
BRIDGE, FERRY = [(1000, 0), (1000, 100)], [(0, 0), (0, 100)]
ACROSS = persona(home=(14, -7), shops=[(14, 107)])


def first_trip(run):
    return timeline(run).query("activity == 'TRAVEL_TO_SHOP' and start_s < 9 * 3600")


def test_a_walk_runs_door_to_street_to_door_and_arrives_on_time(tmp_path):
    walk = first_trip(simulate(tmp_path, [persona(home=(10, 5), shops=[(280, -5)])])).iloc[0]
    assert local(walk.geometry) == [(10, 5), (10, 0), (100, 0), (200, 0), (280, 0), (280, -5)]
    assert (walk.start_s, walk.end_s) == (8 * HOUR - 200, 8 * HOUR)


def test_a_travel_block_means_leaving_at_its_start(tmp_path):
    run = simulate(tmp_path, [persona(routine="07:00-08:00 TRAVEL_TO_SHOP; 08:00-18:00 SHOP")])
    assert first_trip(run).start_s.iloc[0] == 7 * HOUR


def test_a_ferry_is_taken_after_a_wait_when_it_is_quicker(tmp_path):
    trip = first_trip(simulate(tmp_path, [ACROSS], streets=network(*BANKS, BRIDGE, ferries=[FERRY])))
    assert list(trip.means.fillna(trip.place_kind)) == ["walk", "landing", "ferry", "walk"]
    assert list(trip.end_s - trip.start_s) == [15, 300, 71, 15]


@pytest.mark.parametrize(
    ("ferry", "limit"), [(FERRY, 99), ([(500, -50), (500, 150)], 550)], ids=["too long", "no shared vertex"]
)
def test_a_ferry_that_cannot_be_used_sends_people_round_by_the_bridge(tmp_path, ferry, limit):
    run = simulate(tmp_path, [ACROSS], streets=network(*BANKS, BRIDGE, ferries=[ferry]), ferry_limit_m=limit)
    assert first_trip(run)[["means", "length_m"]].to_numpy().tolist() == [["walk", 2086]]


def test_the_published_route_has_fewest_edges_and_the_default_least_time(tmp_path):
    streets = network(
        [(-50, 0), (0, 0)],
        [(x, 0) for x in range(0, 301, 50)],
        [(0, 0), (150, 200), (300, 0)],
        [(300, 0), (350, 0)],
    )
    people = [persona(home=(-50, 0), shops=[(350, 0)])]
    lengths = [
        first_trip(simulate(tmp_path, people, streets=streets, preset=preset)).length_m.sum()
        for preset in ("default", "published")
    ]
    assert lengths == pytest.approx([400, 600], abs=0.1)


def test_every_shop_is_visited_in_turn(tmp_path):
    run = simulate(tmp_path, [persona(shops=[(100, 5), (200, 5), (300, 5)])], days=2)
    shops = timeline(run).query("activity == 'SHOP'")
    assert [x for x, _ in local(shops.geometry.values)] == [100, 200, 300, 100]


def test_a_block_runs_through_midnight_with_the_right_dates(tmp_path):
    run = simulate(tmp_path, [persona(routine="21:00-03:00 SHOP")], days=2, start="1740-12-31")
    night = timeline(run).query("activity == 'SHOP'").iloc[1]
    assert (night.start_s, night.end_s) == (21 * HOUR, 27 * HOUR - 207)  # due home at three
    assert (str(night.start_time), str(night.end_time)) == ("1740-12-31 21:00:00", "1741-01-01 02:56:33")


def test_a_scheduled_visit_is_routine_and_keeps_to_its_day(tmp_path):
    routine = f"{town.WORKDAY}; 09:00-10:00 VISIT to religious on sun"
    places = [place("far", 900, kind="religious"), place("near", 150, kind="religious")]
    run = simulate(tmp_path, [persona(routine=routine)], places, days=3, start="1740-06-04", detours_a_day=0)
    visits = run.table("stays").query("activity == 'VISIT'")
    assert visits[["place_id", "mode", "start_s"]].to_numpy().tolist() == [["near", "ROUTINE", 33 * HOUR]]


def test_clocks_differ_so_that_the_city_does_not_move_in_pulses(tmp_path):
    arrivals = first_trip(simulate(tmp_path, [persona(f"a{n}") for n in range(20)], jitter_min=7)).end_s
    assert arrivals.nunique() > 15
    assert (arrivals - 8 * HOUR).abs().max() <= 7 * 60


def test_a_door_far_from_any_street_is_left_out_and_listed(tmp_path):
    people = [persona("near"), persona("far", home=(0, 251)), persona("two", shops=[(9, 5), (9, 400)])]
    run = simulate(tmp_path, people, [place("lost", 0, -900)])
    assert list(run.table("agents").agent_id) == ["near", "two"]
    left_out = run.table("left_out")
    assert list(left_out.row_id) == ["far", "two-2", "lost"]
    assert left_out.reason.str.contains("no street within 250 m").all()


def test_an_island_with_no_bridge_keeps_its_own_people_and_lists_the_cut_off(tmp_path):
    people = [persona("islander", home=(0, 105), shops=[(300, 105)]), ACROSS]
    run = simulate(tmp_path, people, [place("mainland", 50)], network(*BANKS), town.eager())
    assert list(run.table("agents").agent_id) == ["islander"]
    assert town.visits(run).empty
    assert "no street or ferry joins" in " ".join(run.table("left_out").reason)


def test_prepare_network_reports_components_and_lists_empty_lines():
    feedback, said = town.messages()
    lines = network(*BANKS, [(0, 500), (50, 500)], [(7, 7), (7, 7)], ferries=[FERRY])
    result = api.prepare_network(lines, feedback=feedback)
    assert result.components[["lines", "length_m"]].to_numpy().tolist() == [[2, 2000], [1, 50]]
    assert local(result.landings.geometry.values) == FERRY
    assert list(result.left_out.row_id) == ["line-4"]
    assert "falls into 2 components" in said[-1]


GRID = nx.grid_2d_graph(4, 4)
CORNERS = st.sampled_from(list(GRID)).map(lambda xy: (xy[0] * 170, xy[1] * 170))
BLOCKS = st.tuples(
    st.integers(0, 23),
    st.sampled_from([5, 30, 59]),
    st.sampled_from(["HOME", "SHOP", "FREE_TIME", "TRAVEL_HOME", "TRAVEL_TO_SHOP"]),
)


@pytest.mark.thorough
@settings(max_examples=20)
@given(
    st.lists(CORNERS, min_size=4, max_size=6), st.lists(BLOCKS, min_size=1, max_size=8), st.integers(0, 99)
)
def test_nobody_ever_jumps_or_vanishes_whatever_the_routine(corners, blocks, seed):
    streets = network(
        *([(x * 170, y * 170) for x, y in edge] for edge in GRID.edges), ferries=[[(0, 0), (510, 170)]]
    )
    routine = "; ".join(f"{hour:02}:00-{hour:02}:{minute:02} {label}" for hour, minute, label in blocks)
    people = [persona(home=corners[0], shops=corners[1:3], routine=routine)]
    places = [place(f"p{n}", *xy) for n, xy in enumerate(corners[3:])]
    with tempfile.TemporaryDirectory() as folder:
        run = simulate(
            Path(folder),
            people,
            places,
            streets,
            town.eager(),
            days=2,
            seed=seed,
            jitter_min=7,
            ferry_wait_min=1,
        )
        rows, dots = timeline(run), run.table("positions").sort_values("start_s")
    for table in (rows, dots):
        assert [*table.start_s, 48 * HOUR] == [0, *table.end_s]
        assert (table.end_s > table.start_s).all()
    paths = [shapely.get_coordinates(shape) for shape in rows.geometry]
    for before, after in pairwise(paths):
        assert before[-1] == pytest.approx(after[0], abs=0.3)
