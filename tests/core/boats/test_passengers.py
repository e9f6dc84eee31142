"""Gondolas, hired boats and ferrymen."""

import pytest

from venice_sim import api
from venice_sim.tests import afloat, town
from venice_sim.tests.afloat import person, rich_commuter, simulate

BOATMAN = person("boatman", "boatman", (650, 35))
CROSSING = afloat.shapes(afloat.line((700, 20), (700, -20)), name=["San Vio"])


def carried(run):
    return run.table("trips").query("state == 'in a boat'").sort_values("start_s")


def test_someone_who_can_pay_walks_to_a_hired_boat_and_arrives_in_time(tmp_path):
    run = simulate(tmp_path, [rich_commuter(), BOATMAN])
    morning = run.table("trips").query("trip_id == 'rich/1'")
    assert list(morning.means) == ["walk", "boat", "walk"]
    assert morning.end_s.max() == 9 * town.HOUR
    assert len(carried(run)) == 2
    assert afloat.faults(run) == []


def test_the_boatman_comes_from_his_berth_and_goes_back_to_it(tmp_path):
    run = simulate(tmp_path, [rich_commuter(), BOATMAN])
    voyages = run.table("voyages")
    assert list(voyages.passengers) == [0, 1, 0, 0, 1, 0]
    (boat,) = run.table("boats").itertuples()
    assert run.table("agents").set_index("agent_id").workplace_id["boatman"] == boat.mooring_id
    assert voyages.to_id[2] == boat.mooring_id


@pytest.mark.parametrize(
    ("passenger", "settings"),
    [
        (rich_commuter(rank="poor"), {}),
        (rich_commuter(), {"coin_min": 60}),
        (rich_commuter(), {"boats": "off"}),
        (rich_commuter() | {"shops": town.persona(shops=[(500, 35)])["shops"]}, {}),
    ],
    ids=["cannot pay", "too dear", "switched off", "the walk is short"],
)
def test_others_walk(tmp_path, passenger, settings):
    assert carried(simulate(tmp_path, [passenger, BOATMAN], **settings)).empty


def test_a_load_tips_the_choice(tmp_path):
    """The way there and the way back are equally long, but on the way back he carries something."""
    customs = """[[custom]]
        name = "Shopping"
        rank = "well-off"
        from = "10:00"
        until = "11:00"
        minutes = 10
        to = "shop"
        load = true"""
    folder = tmp_path / "assumptions"
    folder.mkdir()
    (folder / "customs.toml").write_text(customs)
    people = [person("rich", "householder", (700, 35), afloat.AT_HOME, rank="well-off", rent=22), BOATMAN]
    summary = api.simulate(
        town.layer(people),
        afloat.streets(),
        town.layer([town.place("shop", 300, 35, kind="shop")]),
        tmp_path / "run.gpkg",
        land=afloat.land(),
        settings=api.Settings(jitter_min=0, detours_a_day=0),
        assumptions=api.Assumptions(folder),
    )
    assert list(carried(api.read_run(summary.path)).activity) == ["TRAVEL_HOME"]


def test_one_boat_takes_one_party_at_a_time(tmp_path):
    run = simulate(tmp_path, [rich_commuter("first"), rich_commuter("second"), BOATMAN])
    assert set(carried(run).agent_id) == {"first"}
    assert afloat.faults(run) == []


def test_a_patrician_and_his_wife_leave_by_their_water_door_in_their_own_gondola(tmp_path):
    by_the_water = {"geometry": town.point(390, 100), "household_id": "noble", "rank": "noble"}
    people = [
        rich_commuter("noble") | by_the_water,
        rich_commuter("wife", relation="spouse", sex="female") | by_the_water,
        person("gondolier", "gondolier", (390, 100), relation="servant") | by_the_water,
        person("boatman", "boatman", (300, 35)),
    ]
    run = simulate(tmp_path, people)
    laden = run.table("voyages").query("passengers > 0")
    assert list(laden.aboard) == ["noble;wife"] * 2
    assert set(laden.agent_id) == {"gondolier"}
    assert town.local(laden.geometry.iloc[0])[0] == (399.7, 100)
    assert afloat.faults(run) == []


def test_nobody_is_rowed_outside_the_boatmans_hours(tmp_path):
    afternoons = person("boatman", "boatman", (650, 35), "05:00-13:00 HOME; 13:00-21:00 SHOP")
    assert list(carried(simulate(tmp_path, [rich_commuter(), afternoons])).activity) == ["TRAVEL_HOME"]


def test_if_the_boatman_is_called_away_his_passenger_walks(tmp_path):
    story = """[[voice]]
        who = "boatman"
        text = "I must go to the tavern."
        at = "tavern"
        from = "08:00"
        minutes = 120"""
    run = simulate(tmp_path, [rich_commuter(), BOATMAN], [town.place("tavern", 100, 35)], scenario=story)
    assert list(carried(run).activity) == ["TRAVEL_HOME"]
    assert afloat.faults(run) == []


def test_ferrymen_take_turns_at_their_own_crossing_and_carry_its_passengers(tmp_path):
    crossings = afloat.shapes(
        *CROSSING.geometry, afloat.line((300, 20), (300, -20)), name=["San Vio", "Buso"]
    )
    people = [
        rich_commuter("walker", rank="poor"),
        *(person(name, "ferryman", (300, 35), work=(700, -35)) for name in ("first", "second")),
    ]
    run = simulate(tmp_path, people, inputs={"crossings": crossings})
    voyages = run.table("voyages")
    assert {x for shape in voyages.geometry for x, _ in town.local(shape)} == {700}
    assert list(voyages.agent_id[:4]) == ["first", "first", "second", "second"]
    assert list(voyages.aboard[voyages.passengers > 0]).count("walker") == 2
    waits = run.table("stays").query("agent_id == 'walker' and place_kind == 'landing'")
    assert (waits.end_s - waits.start_s).max() < 300
    assert api.footfall(run).landings.boarded.sum() == len(run.table("trips").query("state == 'on a ferry'"))
    assert afloat.faults(run) == []


def test_a_city_with_no_water_runs_as_without_boats(tmp_path):
    people = [rich_commuter(), BOATMAN]
    (tmp_path / "off").mkdir()
    dry = {"land": afloat.shapes(afloat.box(-100, -300, 900, 300)), "canals": None}
    run = simulate(tmp_path, people, inputs=dry)
    town.assert_same_tables(run, simulate(tmp_path / "off", people, inputs=dry, boats="off"))
    assert "waterways" not in run.tables
