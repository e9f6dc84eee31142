"""Closures, curfews and events, and what people do when they are cut off."""

import geopandas as gpd
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.town import HOUR, persona, place
from venice_sim.venice_sim_plugin.core.base.text import clock
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.core.config.scenario import shipped

RING = town.network([(0, 0), (100, 0), (200, 0), (300, 0)], [(0, 0), (0, 300), (300, 300), (300, 0)])


def around(x, y=0, radius_m=None):
    spot = gpd.GeoSeries([town.point(x, y)], crs=town.CRS).to_crs(4326).iloc[0]
    return f"around = [{spot.x}, {spot.y}]\n" + f"radius_m = {radius_m}\n" * bool(radius_m)


def under(folder, text, people=None, places=None, streets=None, **more):
    (folder / "what.toml").write_text(text)
    return town.simulate(
        folder, people or [persona()], places, streets, scenario=str(folder / "what.toml"), **more
    )


def closure(start, end, x=150, what="streets"):
    return (
        f'[[close]]\nname = "works"\nwhat = "{what}"\nfrom = "{start}"\nuntil = "{end}"\n{around(x, 0, 10)}'
    )


def assert_nobody_jumps(run):
    for _, rows in town.timeline(run).groupby("agent_id"):
        ends = [town.local(shape) for shape in rows.geometry]
        assert [leg_ends[-1] for leg_ends in ends[:-1]] == [leg_ends[0] for leg_ends in ends[1:]]
        assert [0, *rows.end_s] == [*rows.start_s, run.duration_s]


def test_people_go_round_a_closed_street_in_time_and_only_while_it_is_closed(tmp_path):
    there, back = under(tmp_path, closure("07:00", "09:00"), streets=RING).table("trips").itertuples()
    assert (round(there.length_m, -1), there.end_s, round(back.length_m, -1)) == (920, 8 * HOUR, 290)


def test_someone_cut_off_waits_and_it_is_recorded(tmp_path):
    run = under(tmp_path, closure("07:00", "09:00"))
    (row,) = run.table("obstacles").itertuples()
    assert (row.outcome, row.until_s, row.cause) == ("waited", 9 * HOUR, "works")
    assert run.table("trips").start_s[0] == 9 * HOUR
    assert "1 waited" in run.info["summary"]


def test_someone_cut_off_all_day_gives_up_and_stays_at_home(tmp_path):
    run = under(tmp_path, closure("00:00", "24:00"))
    assert list(run.table("obstacles").outcome) == ["gave up"] * 2
    assert (len(run.table("trips")), set(run.table("stays").place_kind)) == (0, {"home"})


@pytest.mark.thorough
@settings(max_examples=15)
@given(start=st.integers(0, 143), length=st.integers(1, 143), x=st.sampled_from([50, 150, 350, 650]))
def test_nobody_jumps_or_walks_a_street_while_it_is_closed(tmp_path_factory, start, length, x):
    people = [persona(f"a{n}", home=(40 + 170 * n, 5), shops=[(930 - 210 * n, 5)]) for n in range(4)]
    text = closure(clock(10 * start), clock(10 * (start + length)), x)
    places = [place("inn", 420), place("campo", 120, kind="outdoor")]
    run = under(
        tmp_path_factory.mktemp("closed"),
        text,
        people,
        places,
        mind=town.eager(),
        days=2,
        jitter_min=7,
        late_share=0.5,
    )
    assert_nobody_jumps(run)
    trips = run.table("trips")
    passing = trips[trips.distance(town.point(x)) < 1]
    for begin in (600 * start + day * 86400 for day in (-1, 0, 1)):
        assert not ((passing.start_s < begin + 600 * length) & (passing.end_s > begin)).any()


def test_a_closed_place_is_neither_offered_nor_visited(tmp_path):
    routine = f"{town.WORKDAY}; 19:00-20:00 VISIT to inn on wed"
    run = under(
        tmp_path,
        closure("00:00", "24:00", 400, "places"),
        [persona(routine=routine)],
        [place("inn", 400)],
        mind=town.eager(),
    )
    assert "inn" not in set(run.table("stays").place_id)
    assert list(run.table("obstacles").place_id) == ["inn"]


def test_under_a_curfew_those_who_live_or_work_inside_are_home_and_nobody_crosses(tmp_path):
    late = "05:00-08:00 HOME; 08:00-21:30 SHOP"
    people = [
        persona("in", (1000, 5), [(300, 5)], late),
        persona("out", (300, 5), [(1000, 5)], late),
        persona("past", (300, 5), [(1800, 5)], late),
    ]
    run = under(
        tmp_path, f'[[curfew]]\nfrom = "19:00"\nuntil = "09:00"\n{around(1000, 0, 150)}', people, days=2
    )
    assert_nobody_jumps(run)
    trips = run.table("trips")
    crossing = trips[trips.intersects(run.table("scenario_areas").boundary[0])]
    assert (crossing.start_s % 86400).min() >= 9 * HOUR
    assert (crossing.end_s % 86400).max() <= 19 * HOUR
    assert set(run.table("obstacles").agent_id) == {"past"}


def test_an_event_draws_its_share_of_those_within_reach(tmp_path):
    people = [persona(f"a{n}", (1900 * (n % 2), 5), [(1900 * (n % 2), 5)]) for n in range(120)]
    text = '[[event]]\nname = "a regatta"\nfrom = "15:00"\nuntil = "17:00"\n'
    text += f"share = 0.5\nwithin_m = 900\n{around(500)}"
    crowd = under(tmp_path, text, people).table("stays").query("place == 'a regatta'")
    assert 20 < len(crowd) < 40
    assert all(int(agent_id[1:]) % 2 == 0 for agent_id in crowd.agent_id)
    assert 15 * HOUR <= crowd.start_s.min() < crowd.end_s.max() <= 17 * HOUR


@pytest.mark.thorough
def test_an_area_can_be_a_layer_beside_the_file_and_the_run_repeats_without_either(tmp_path):
    gpd.GeoDataFrame(geometry=[town.point(150).buffer(10)], crs=town.CRS).to_crs(4326).to_file(
        tmp_path / "area.gpkg"
    )
    run = under(tmp_path, '[[close]]\nwhat = "streets"\nlayer = "area.gpkg"', streets=RING)
    assert run.table("trips").length_m.min() > 900
    for name in ("area.gpkg", "what.toml"):
        (tmp_path / name).unlink()
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '[[close]]\nwhat = "ferries"\nuntill = "08:00"',
            "close 1: 'untill' is not a key here; you may mean 'until'",
        ),
        ('[[closed]]\nwhat = "ferries"', "'closed' is not a key"),
        ('[close]\nwhat = "ferries"', r"write \[\[close\]\]"),
        ('[[close]]\nwhat = "bridges"', "in what, 'bridges' is not one of"),
        ('[[close]]\nwhat = "streets"', "it needs an area"),
        ('[[close]]\nwhat = "ferries"\nfrom = "25:00"', "in from, '25:00' is not a time"),
        ('[[close]]\nwhat = "ferries"\ndays = "funday"', "in days, 'funday'"),
        ('[[close]]\nwhat = "ferries"\nfirst_day = 1740-06-02\nlast_day = 1740-06-01', "last_day is before"),
        ("[[curfew]]\naround = [291637, 5035070]\nradius_m = 5", "must be a longitude and a latitude"),
        ("[[curfew]]\naround = [12, 45]\nradius_m = -5", "radius_m = -5 must be a number from 1"),
        ('[[curfew]]\npolygon = "LINESTRING (0 0, 1 1)"', "polygon must be a POLYGON"),
        ('[[curfew]]\nparishes = "Ghetto"', "no parish polygons"),
        ('[[event]]\nname = "x"\nat = "shut"\nshare = 2', "share = 2 must be a number from 0 to 1"),
        ('[[event]]\nname = "x"\nat = "Atlantis"', "'Atlantis', which is no place"),
        ('[[event]]\nname = "x"\nat = "shut"\nrole = "not preist"', "names the role 'preist'"),
        ("title = ", "In the scenario what.toml"),
    ],
)
def test_a_misspelt_key_or_impossible_value_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(api.InputError, match=message):
        under(tmp_path, text)


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("name", shipped())
def test_each_shipped_scenario_has_an_effect_on_the_sample_city(tmp_path, name):
    feedback, said = town.messages()
    summary = api.run(
        tmp_path / "run.gpkg",
        data=SAMPLE_CITY,
        settings=api.Settings(scenario=name, agents=60),
        feedback=feedback,
        reuse=True,
    )
    run = api.read_run(summary.path)
    assert "no effect" not in str(said)
    assert api.read_scenario(name).title in run.info["notice"]
    assert shapely.is_valid(run.table("trips").geometry).all()
    assert_nobody_jumps(run)
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))
