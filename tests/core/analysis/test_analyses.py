"""Small cases worked out on paper. People walk at 1.4 m/s."""

import csv

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town

DAY = "08:00-09:00 TRAVEL_TO_SHOP; 09:00-17:00 SHOP; 17:00-18:00 TRAVEL_HOME; 18:00-22:00 HOME"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """A walks from 50 to 280 and back. B lives at 250, and goes to a church at 110, 107 seconds away."""
    visit = "05:00-10:00 HOME; 10:00-10:30 VISIT to church; 10:30-22:00 HOME"
    people = [
        town.persona("a", (50, 5), [(280, 5)], DAY, parish="West", lives_at_shop="no", name="=1+1"),
        town.persona("b", (250, 5), [(250, 5)], visit, parish="East", lives_at_shop="unknown"),
    ]
    places = [town.place("church", 110, kind="religious", parish="West"), town.place("tavern", 390)]
    return town.simulate(
        tmp_path_factory.mktemp("paper"), people, places, town.high_street(400), detours_a_day=0
    )


def test_footfall_counts_parts_of_streets_and_not_the_steps_from_doors(run):
    streets = api.footfall(run).streets
    assert list(streets.footfall) == pytest.approx([2 * 0.5, 2 + 2 * 0.9, 2 * 0.8 + 2 * 0.5, 0], abs=1e-4)
    assert streets.loc[1, ["h08", "h09", "h10", "h12", "h17"]].tolist() == pytest.approx([1, 0.9, 0.9, 0, 1])


def street_metres(run):
    """By shapely alone: what is left of each walk within a centimetre of the streets."""
    streets = run.table("streets").query("means == 'walk'").union_all().buffer(0.01)
    return run.table("trips").query("means == 'walk'").intersection(streets).length.sum()


@settings(max_examples=6)
@given(st.lists(st.tuples(*[st.integers(0, 300)] * 4), min_size=1, max_size=4))
def test_footfall_times_length_is_the_distance_walked_on_streets(tmp_path_factory, doors):
    streets = town.network([(0, 0), (300, 0), (300, 300)], [(0, 0), (90, 140), (300, 300)])
    people = [town.persona(f"a{n}", own[:2], [own[2:]], DAY) for n, own in enumerate(doors)]
    run = town.simulate(tmp_path_factory.mktemp("sum"), people, None, streets)
    found = api.footfall(run).streets
    assert (found.footfall * found.length).sum() == pytest.approx(street_metres(run), abs=0.5 * len(doors))
    assert found.filter(regex=r"^h\d").sum(axis=1).tolist() == pytest.approx(found.footfall.tolist())


@pytest.mark.parametrize("with_land", [True, False])
def test_bridges_and_landings_are_ranked(tmp_path, with_land):
    """Canals lie at x = 150 and 350. A ferry runs under the second bridge, to an island in the north."""
    streets = town.network(
        [(0, 0), (150, 0), (300, 0), (500, 0)], [(300, 0), (300, -50)], [(300, 90), (200, 90)],
        ferries=[[(300, -50), (350, -50), (350, 90), (300, 90)]],
    )  # fmt: skip
    shops = {"a": (250, 5), "b": (450, 5), "c": (220, 95)}
    people = town.layer(town.persona(name, (10, 5), [shop], DAY) for name, shop in shops.items())
    boxes = [(-10, -60, 140, 20), (160, -60, 340, 20), (360, -60, 510, 20)]
    land = town.layer(
        {"geometry": shapely.box(*town.point(*b[:2]).coords[0], *town.point(*b[2:]).coords[0])} for b in boxes
    )
    places, options = town.layer([town.place("the well", 140, access="private")]), api.Settings(**town.PLAIN)
    api.simulate(
        people, streets, places, tmp_path / "run.gpkg", land=land if with_land else None, settings=options
    )
    found = api.footfall(api.read_run(tmp_path / "run.gpkg"))
    bridges = [(*town.local(row.geometry), row.crossings) for row in found.bridges.itertuples()]
    assert bridges == [((150, 0), 6), ((350, 0), 2)][not with_land :]
    assert found.landings[["rank", "near", "boarded", "landed"]].to_numpy().tolist() == [
        [1, "the well", 1, 1],
        [2, "the well", 1, 1],
    ]


def test_flows_go_by_the_nearest_home_or_place_or_by_polygons(run):
    flows = api.parish_flows(run)
    assert flows[["from_parish", "to_parish", "trips", "people"]].to_numpy().tolist() == [
        ["East", "West", 2, 2],
        ["West", "East", 2, 2],
    ]
    polygons = town.layer(
        {"name": name, "geometry": town.point(x).buffer(35)} for name, x in {"Home": 50, "Rest": 160}.items()
    )
    flows = api.parish_flows(run, polygons).set_index(["from_parish", "to_parish"])
    assert dict(flows.trips) == {("Rest", "Rest"): 2, ("Home", "Rest"): 1, ("Rest", "Home"): 1}
    assert flows.geometry["Rest", "Rest"] is None


def test_visits(run):
    assert api.place_visits(run)[
        ["place_id", "visits", "visitors", "detours", "minutes"]
    ].to_numpy().tolist() == [["church", 1, 1, 0, (1800 - 107) / 60]]


def test_distance_range_and_time_budget(run):
    a, b = (row for _, row in api.agent_measures(run).iterrows())
    assert a[["trips", "walked_m", "range_m", "area_ha"]].tolist() == pytest.approx([2, 480, 230.1, 0.115])
    assert a[["walking_h", "work_h"]].tolist() == pytest.approx([2 * 171 / 3600, 9 - 171 / 3600])
    assert b[["walked_m", "visiting_h"]].tolist() == pytest.approx([300, (1800 - 107) / 3600])
    assert a.filter(regex="_h$").sum() == pytest.approx(24)


def test_catchments(run):
    """From the church's door, a minute is 5 m to the street and 79 along it each way."""
    found = api.catchments(run, "church", [1, 2])
    assert found.areas[["minutes", "people", "known_homes"]].to_numpy().tolist() == [[2, 2, 1], [1, 1, 1]]
    assert list(found.areas.street_km) == pytest.approx([0.110 + 0.163, 2 * 0.079], abs=0.006)
    assert [found.areas.geometry[1].contains(town.point(x)) for x in (180, 230)] == [True, False]
    both = api.catchments(run, town.layer([{"geometry": town.point(x)} for x in (0, 400)]), [1])
    assert both.areas.street_km[0] == pytest.approx(2 * 0.084, abs=0.01)
    with pytest.raises(api.InputError, match="No place of the run"):
        api.catchments(run, "the moon")


def test_movingpandas_reads_the_trajectories_and_agrees_on_lengths(tmp_path):
    import movingpandas

    run = api.read_run(api.run(tmp_path / "run.gpkg", settings=api.Settings(agents=12)).path)
    api.trajectories(run, 2).to_file(tmp_path / "points.gpkg")
    points = gpd.read_file(tmp_path / "points.gpkg")
    assert (points.groupby("trajectory_id").t.diff().dropna() > pd.Timedelta(0)).all()
    tracks, walked = movingpandas.TrajectoryCollection(points, "trajectory_id", t="t"), run.table("trips")
    assert len(tracks) == 12
    for track in tracks:
        exact = walked.length[walked.agent_id == track.id].sum()
        assert 0.97 * exact <= track.get_length() <= exact + 0.01
        assert track.get_duration() == pd.Timedelta(days=1)


def test_someone_who_never_moves_has_two_points(tmp_path):
    points = api.trajectories(town.simulate(tmp_path, [town.persona(routine="05:00-22:00 HOME")]))
    assert list(points.t) == [np.datetime64("1740-06-01"), np.datetime64("1740-06-02")]


def test_the_kepler_file_has_degrees_times_as_text_and_no_formula(run, tmp_path):
    api.write_kepler(api.trajectories(run), tmp_path / "kepler.csv")
    first = next(csv.DictReader((tmp_path / "kepler.csv").read_text().splitlines()))
    assert (first["time"], first["name"]) == ("1740-06-01 00:00:00", "'=1+1")
    home = gpd.GeoSeries.from_xy([float(first["longitude"])], [float(first["latitude"])], crs=4326).to_crs(
        town.CRS
    )
    assert town.local(home[0]) == [(50, 5)]
