"""Closed canals and high water."""

import geopandas as gpd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import afloat, town
from venice_sim.tests.afloat import person, rich_commuter, simulate

PALACE = {"geometry": town.point(390, 60), "household_id": "noble", "rank": "noble"}
PEOPLE = [
    rich_commuter("noble") | PALACE,
    person("gondolier", "gondolier", (390, 60), relation="servant") | PALACE,
    rich_commuter(),
    person("boatman", "boatman", (650, 35)),
    person("ferryman", "ferryman", (300, 35)),
    person("walker", "clerk", (300, 35), town.WORKDAY, work=(300, -35)),
]
CROSSING = {"crossings": afloat.shapes(afloat.line((300, 20), (300, -20)))}
UNDER_THE_LOW_BRIDGE = afloat.box(400, 27, 408, 29)


def afloat_in(run, area, from_h=0, until_h=24):
    legs = run.table("trips").query("means != 'walk'")
    legs = legs[(legs.end_s > from_h * town.HOUR) & (legs.start_s < until_h * town.HOUR)]
    return legs[legs.intersects(area)]


def test_high_water_keeps_a_gondola_from_a_low_bridge_while_it_lasts(tmp_path):
    run = simulate(tmp_path, PEOPLE, scenario='[[close]]\nwhat = "low bridges"\nuntil = "12:00"')
    assert afloat_in(run, UNDER_THE_LOW_BRIDGE, until_h=12).empty
    assert len(afloat_in(run, UNDER_THE_LOW_BRIDGE, from_h=12))
    morning, evening = run.table("voyages").query("aboard == 'noble'").itertuples()
    assert (morning.from_place, evening.to_place) == ("a quay near shut", "a water door near shut")


def test_a_canal_closed_by_name_stops_its_boats_and_ferries_and_no_others(tmp_path):
    wide_canal = afloat.box(20, -20, 790, 20)
    assert set(afloat_in(simulate(tmp_path, PEOPLE, inputs=CROSSING), wide_canal).means) == {"boat", "ferry"}
    run = simulate(
        tmp_path, PEOPLE, inputs=CROSSING, scenario='[[close]]\nwhat = "canals"\ncanal = "canal grande"'
    )
    assert afloat_in(run, wide_canal).empty
    run = simulate(tmp_path, PEOPLE, scenario='[[close]]\nwhat = "canals"\ncanal = "Rio de San Polo"')
    assert afloat_in(run, afloat.box(400, 30, 408, 220)).empty
    assert len(afloat_in(run, afloat.box(395, -10, 413, 10)))


def test_a_canal_with_a_fork_and_a_double_name_is_closed_whole_by_its_first(tmp_path):
    paths = [((0, 0), (404, 0)), ((404, 0), (808, 0)), ((404, 0), (404, 220))]
    lines = afloat.shapes(*(afloat.line(*path) for path in paths), name=["Rio Grando - Largo"] * 3)
    scenario = '[[close]]\nwhat = "canals"\ncanal = "Rio Grando"'
    run = simulate(tmp_path, PEOPLE, inputs={"waterways": lines}, scenario=scenario)
    assert run.table("scenario_areas").union_all().contains(afloat.box(300, -10, 500, 10))


def test_a_canal_that_does_not_exist_is_refused_with_a_suggestion(tmp_path):
    with pytest.raises(api.InputError, match="You may mean Rio de San Polo"):
        simulate(tmp_path, PEOPLE, scenario='[[close]]\nwhat = "canals"\ncanal = "San Polo"')


def test_a_closure_that_stops_no_boat_is_warned_of(tmp_path):
    feedback, said = town.messages()
    inland = gpd.GeoSeries([town.point(200, 120)], crs=town.CRS).to_crs(4326)[0]
    scenario = f'[[close]]\nwhat = "canals"\naround = [{inland.x}, {inland.y}]\nradius_m = 5'
    simulate(tmp_path, PEOPLE, scenario=scenario, feedback=feedback)
    assert any("stops no boats" in message for message in said)


@pytest.mark.thorough
@settings(max_examples=12)
@given(
    x=st.integers(300, 800),
    y=st.integers(-30, 80),
    from_min=st.integers(8 * 60 + 30, 9 * 60) | st.integers(16 * 60 + 40, 17 * 60 + 10),
    minutes=st.integers(2, 300),
    what=st.sampled_from(["canals", "canals, streets"]),
    social=st.booleans(),
)
def test_a_closed_canal_is_never_used(tmp_path_factory, x, y, from_min, minutes, what, social):
    centre = town.point(x, y)
    degrees = gpd.GeoSeries([centre], crs=town.CRS).to_crs(4326)[0]
    until_min = from_min + minutes
    scenario = f"""[[close]]
        what = "{what}"
        around = [{degrees.x}, {degrees.y}]
        radius_m = 40
        from = "{from_min // 60:02}:{from_min % 60:02}"
        until = "{until_min // 60:02}:{until_min % 60:02}"
    """
    run = simulate(tmp_path_factory.mktemp("run"), PEOPLE, inputs=CROSSING, scenario=scenario, social=social)
    assert afloat_in(run, centre.buffer(39), from_min / 60, until_min / 60).empty
    assert afloat.faults(run) == []
