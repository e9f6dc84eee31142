"""Untidy streets, and doors by the water."""

import geopandas as gpd
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town

MAIN = [(0, 0), (100, 0)]


def prepared(*streets, ferries=(), **changes):
    return api.prepare_network(town.network(*streets, ferries=ferries), settings=api.Settings(**changes))


@pytest.mark.parametrize(
    ("side", "change", "at"),
    [
        ([(102, 0), (200, 0)], "near miss", (102, 0)),
        ([(50, 2), (50, 60)], "undershoot", (50, 0)),
        ([(50, -2), (50, 60)], "overshoot", (50, 0)),
        ([(50, 0), (50, 60)], "touch", (50, 0)),
    ],
)
def test_lines_that_nearly_meet_are_joined_once_and_the_change_is_listed(side, change, at):
    found = prepared(MAIN, side)
    assert (len(found.components), len(found.islands), list(found.repairs.change)) == (1, 0, [change])
    assert town.local(found.repairs.geometry[0])[0] in (at, (100, 0))
    assert len(prepared(MAIN, side, repair="off").islands) == 1


def test_a_whole_network_is_left_alone_unless_asked():
    hook = [(100, 0), (100, 40), (50, 40), (50, 2)]
    assert (len(prepared(MAIN, hook).repairs), len(prepared(MAIN, hook, repair="on").repairs)) == (0, 1)


def test_crossings_are_joined_on_request_and_never_with_a_ferry():
    streets, ferries = (MAIN, [(30, -50), (30, 50)]), [[(70, -50), (70, 50)]]
    assert len(prepared(*streets, ferries=ferries).components) == 2
    found = prepared(*streets, ferries=ferries, node_crossings=True)
    assert (len(found.components), len(found.landings)) == (1, 0)
    assert [town.local(shape) for shape in found.repairs.geometry] == [[(30, 0)]]


def test_a_ferry_that_stops_short_gets_its_landing_but_a_street_by_a_ferry_gets_none():
    found = prepared(MAIN, [(0, 80), (100, 80)], [(22, 40), (60, 40)], ferries=[[(20, 2), (20, 78)]])
    assert sorted(town.local(shape)[0] for shape in found.landings.geometry) == [(20, 0), (20, 80)]
    assert list(found.islands.length_m) == [38]


def test_pieces_are_linked_once_across_their_narrowest_gap():
    found = prepared(MAIN, [(20, 12), (20, 60), (80, 60), (80, 9)], link_pieces_m=15)
    assert found.repairs[["change", "metres"]].to_numpy().tolist() == [["invented link", 9]]


def test_multi_part_z_null_and_zero_length_lines_are_used_or_listed():
    parts = shapely.force_3d(shapely.multilinestrings(town.high_street(200).geometry.to_numpy()), 7)
    shapes = [parts, None, shapely.LineString([town.point(5)] * 2), town.point(9)]
    found = api.prepare_network(gpd.GeoDataFrame(geometry=shapes, crs=town.CRS))
    assert (list(found.lines.length_m), len(found.components)) == ([100, 100], 1)
    assert list(found.left_out.row_id) == ["line-2", "line-3", "line-4"]


spots = st.tuples(st.integers(0, 14), st.integers(0, 14))


@settings(max_examples=20)
@given(st.lists(st.lists(spots, min_size=2, max_size=3, unique=True), min_size=2, max_size=5), st.booleans())
def test_repair_keeps_every_line_and_never_parts_what_was_joined(streets, crossings):
    before, after = (
        prepared(*streets, repair="off"),
        prepared(*streets, repair="on", node_crossings=crossings),
    )
    assert after.lines.buffer(0.001).covers(before.lines.geometry).all()
    assert before.lines.buffer(3.05).covers(after.lines.geometry).all()
    assert after.lines.component.groupby(before.lines.component).nunique().max() == 1
    component = after.lines.set_index("line_id").component
    assert list(component[after.repairs.line_id]) == list(component[after.repairs.joined_to])


@pytest.mark.parametrize(("doors", "foot"), [("island", (50, 0)), ("nearest", (50, 40))])
def test_a_door_stays_on_its_own_island(tmp_path, doors, foot):
    streets = town.network([(0, 0), (200, 0), (200, 40), (0, 40)])
    land = town.layer(
        {"geometry": shapely.box(town.EAST - 9, town.NORTH + a, town.EAST + 209, town.NORTH + b)}
        for a, b in ((-9, 30), (36, 60))
    )
    inputs = (
        town.layer([town.persona(home=(50, 28), shops=[(150, 5)])]),
        streets,
        town.layer([town.place("inn", 9)]),
    )
    run = api.read_run(
        api.simulate(
            *inputs, tmp_path / "run.gpkg", land=land, settings=api.Settings(doors=doors, detours_a_day=0)
        ).path
    )
    assert town.local(run.table("trips").geometry[0])[:2] == [(50, 28), foot]
    assert doors == "nearest" or list(run.table("doors_moved").metres) == [28]
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))


def test_the_methods_report_owns_up_to_what_was_mended(tmp_path):
    register = town.layer([{"tenant": "A B", "function": "bottega da pistor", "geometry": town.point(9, 5)}])
    streets = town.network(MAIN, [(102, 0), (200, 0)], [(0, 90), (50, 90)])
    run = api.read_run(api.run(tmp_path / "run.gpkg", register=register, network=streets).path)
    api.write_report(run, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(
        words in page
        for words in ("words: class, uses, trade", "near miss (1)", "1 piece of the network, 20.0%")
    )
