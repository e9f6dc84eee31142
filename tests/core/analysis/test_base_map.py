"""The land within the parishes, and the names on the map."""

import geopandas as gpd
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis.base_map import base_map

STREETS = api.prepare_network(town.high_street(1000)).lines
FAR_AWAY = STREETS.set_geometry(STREETS.translate(50_000))


def box(west, south, east, north):
    return shapely.box(
        *shapely.bounds(shapely.MultiPoint([town.point(west, south), town.point(east, north)]))
    )


def areas(*shapes, **columns):
    return gpd.GeoDataFrame(columns, geometry=list(shapes), crs=town.CRS)


PARISHES = areas(
    box(-10, -200, 500, 200),
    box(500, -200, 1010, 200),
    name=["West", "East"],
    sestiere=["S.Marco", "San Marco"],
)


def drawn(streets=STREETS, **layers):
    return base_map(streets, **dict.fromkeys(("land", "parishes", "canals", "places")) | layers)


def named(tables, kind):
    return tables["names"][tables["names"].kind == kind].set_index("name")


def test_the_shore_lacks_the_port_and_keeps_an_island_that_barely_sticks_out():
    mainland, port, island = box(-10, -100, 2000, 100), box(3000, 0, 3500, 500), box(100, 120, 400, 215)
    shore = drawn(land=areas(mainland, port, island), parishes=PARISHES)["shore"]
    assert len(shore) == 2
    assert shore.geometry.geom_equals(island).sum() == 1
    assert shore.total_bounds[2] == pytest.approx(town.point(1010).x, abs=15)


def test_land_is_not_clipped_to_parishes_that_cover_only_part_of_the_streets():
    assert "shore" not in drawn(land=areas(box(-10, -100, 2000, 100)), parishes=PARISHES[:1])


def test_a_street_beyond_the_parishes_keeps_its_ground():
    streets = api.prepare_network(town.high_street(1100)).lines
    shore = drawn(streets, land=areas(box(-10, -100, 2000, 100)), parishes=PARISHES)["shore"]
    assert streets.within(shore.union_all()).all()


def test_each_parish_is_named_inside_it_and_two_spellings_of_a_sestiere_are_one():
    tables = drawn(parishes=PARISHES)
    parishes = named(tables, "parish")
    assert all(parishes.geometry[row.name].within(row.geometry) for row in PARISHES.itertuples())
    assert list(named(tables, "sestiere").index) == ["San Marco"]


def test_without_polygons_districts_are_named_where_their_places_are():
    places = town.layer(
        town.place(f"p{x}", x, parish="West" if x < 500 else "East", name="no parish", type="")
        for x in (100, 200, 800)
    )
    parishes = named(drawn(places=places), "parish")
    assert {name: town.local(point)[0][0] for name, point in parishes.geometry.items()} == {
        "West": 150,
        "East": 800,
    }


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(-179, 180), st.booleans())
def test_a_canals_name_runs_along_it_and_is_never_upside_down(degrees, is_a_polygon):
    line = shapely.affinity.rotate(shapely.LineString([town.point(0), town.point(300)]), degrees)
    canal = line.buffer(3, cap_style="flat") if is_a_polygon else line
    name = named(drawn(canals=areas(canal, name=["Rio Lungo"])), "canal").loc["Rio Lungo"]
    assert -90 <= name.angle <= 90
    assert (name.angle - degrees) % 180 == 0
    assert (name.size_m, name.geometry.distance(canal) < 0.01) == (300, True)


def test_a_layer_of_canals_with_no_names_is_warned_of_and_stops_nothing():
    feedback, said = town.messages()
    tables = drawn(parishes=PARISHES, canals=areas(box(0, 0, 9, 9), depth=[2]), feedback=feedback)
    assert "no column 'name'" in said[0]
    assert len(named(tables, "parish")) == 2


def test_another_city_and_the_sample_city_get_none_of_venices_canals(sample_run):
    assert drawn(FAR_AWAY) == {}
    assert set(sample_run.table("names").kind) == {"sestiere", "parish", "church"}


def test_a_repeated_run_keeps_its_base_map(tmp_path):
    first = api.read_run(api.run(tmp_path / "a.gpkg", settings=api.Settings(agents=3)).path)
    again = api.read_run(api.repeat_run(first.path, tmp_path / "b.gpkg").path)
    for table in ("shore", "names"):
        assert len(first.table(table))
        assert again.table(table).equals(first.table(table))
