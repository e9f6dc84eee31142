"""Loads, from the city's edge and from its stores."""

import geopandas as gpd
import pytest

from venice_sim import api
from venice_sim.tests import afloat, town
from venice_sim.tests.afloat import person

BARGEMAN = person("bargeman", "bargeman", (100, 35), "01:00-21:00 SHOP")
PORTER = person("porter", "porter", (600, -35), work=(600, -60))
STORE = town.place("store", 390, 100, kind="other", english="store", access="members")
BAKER = town.place("baker", 605, -140, kind="shop")
FLOUR = """[[cargo]]
    name = "Flour"
    goods = "flour"
    origin = "stores"
    to = "baker"
    each = 1
    from = "09:00"
    until = "10:00"
"""


def with_cargo(text):
    built_in = api.Assumptions().texts["boats.toml"]
    return built_in[: built_in.index("[[cargo]]")] + text


def simulate(folder, people, places=(STORE, BAKER), cargo=FLOUR, **more):
    run = afloat.simulate(folder, people, places, boats_toml=with_cargo(cargo), **more)
    assert afloat.faults(run) == []
    return run


def the_load(run):
    (load,) = run.table("loads").itertuples()
    return load


def carries(run):
    return run.table("trips").query("doing.str.startswith('carrying flour')")


def test_flour_goes_from_the_store_by_boat_and_a_porter_carries_it_the_last_stretch(tmp_path):
    run = simulate(tmp_path, [BARGEMAN, PORTER])
    load = the_load(run)
    assert (load.outcome, load.boat_id, load.carrier_id) == ("delivered", "B-bargeman", "porter")
    (voyage,) = run.table("voyages").query("goods == 'flour'").itertuples()
    assert 9 * town.HOUR <= voyage.end_s < 10 * town.HOUR
    assert list(carries(run).agent_id) == ["porter"] * 3
    assert carries(run).start_s.min() > voyage.end_s
    assert town.local(carries(run).geometry.iloc[0])[0] == town.local(voyage.geometry)[-1]


def test_without_a_porter_the_boatman_carries_it(tmp_path):
    assert list(carries(simulate(tmp_path, [BARGEMAN])).agent_id) == ["bargeman"] * 3


def test_a_shop_on_the_water_needs_no_porter(tmp_path):
    run = simulate(tmp_path, [BARGEMAN, PORTER], [STORE, town.place("baker", 415, -150, kind="shop")])
    assert (the_load(run).outcome, the_load(run).carrier_id) == ("delivered", "")


def test_a_load_from_close_by_goes_on_foot(tmp_path):
    porter = person("porter", "porter", (300, 35), work=(350, 35))
    run = simulate(tmp_path, [BARGEMAN, porter], [STORE, town.place("baker", 380, 35, kind="shop")])
    assert (the_load(run).boat_id, the_load(run).carrier_id) == ("", "porter")


def test_produce_comes_from_the_edge_before_dawn(tmp_path):
    edge = gpd.GeoSeries([town.point(830, 200)], crs=town.CRS).to_crs(4326)[0]
    cargo = f"""[[edge]]
        name = "the gardens"
        around = [{edge.x}, {edge.y}]
        [[cargo]]
        name = "Greens"
        goods = "greens"
        origin = "the gardens"
        to = "market"
        each = 1
        from = "sunrise-70"
        until = "sunrise-10"
    """
    run = simulate(tmp_path, [BARGEMAN], [town.place("market", 200, -35, kind="shop")], cargo)
    assert the_load(run).arrived_s < 60 * run.table("days").sunrise_min[0]
    (voyage,) = run.table("voyages").query("goods == 'greens'").geometry
    assert town.local(voyage)[0][0] > 820


def test_a_load_for_which_no_boat_is_free_is_reported(tmp_path):
    run = simulate(tmp_path, [person("bargeman", "bargeman", (100, 35), "14:00-21:00 SHOP")])
    assert the_load(run).outcome == "not sent: no boat was free"
    assert "1 load not sent: no boat was free." in run.info["summary"]


def test_a_load_whose_store_lies_on_a_closed_canal_is_reported(tmp_path):
    run = simulate(tmp_path, [BARGEMAN], scenario='[[close]]\nwhat = "canals"\ncanal = "Rio de San Polo"')
    assert the_load(run).outcome == "not sent: there was no open way"


@pytest.mark.parametrize(("absent", "outcome"), [("porter", "left on the quay"), ("bargeman", "not sent")])
def test_a_load_whose_man_is_called_away_is_reported(tmp_path, absent, outcome):
    story = f'[[voice]]\nwho = "{absent}"\ntext = "A drink."\nat = "tavern"\nfrom = "07:00"\nminutes = 300'
    run = simulate(
        tmp_path, [BARGEMAN, PORTER], [STORE, BAKER, town.place("tavern", 100, -35)], scenario=story
    )
    assert the_load(run).outcome.startswith(outcome)
    assert carries(run).empty


@pytest.mark.parametrize(
    ("wrong", "right", "cause"),
    [
        ('"flower"', '"flour"', "'flower' is not one of"),
        ('"Mestre"', '"stores"', "'Mestre' is not one of stores"),
        ("", "each = 1", "one of each and for_every"),
        ('"greens"', '"flour"', "no stores keep greens"),
    ],
)
def test_a_faulty_cargo_is_refused_with_the_cause(wrong, right, cause):
    with pytest.raises(api.InputError, match=f"boats.toml.*{cause}"):
        api.Assumptions(texts={"boats.toml": with_cargo(FLOUR.replace(right, wrong))})
