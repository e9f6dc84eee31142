"""Files of streets as other programs save them, and files of several layers."""

import json
import shutil

import pyogrio
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.tagged import CASES, OSM_TOWN, OSM_TOWN_PBF, STREET, prepared, run_case, ways
from venice_sim.venice_sim_plugin.core.config.folders import find_files


@pytest.mark.parametrize(
    "network",
    ["osmnx_lists.geojson", "nodes_edges.gpkg", "nodes_edges.gpkg|layername=edges", "nodbf/streets.shp"],
)
def test_streets_run_as_they_are_saved(tmp_path, network):
    run, _ = run_case(tmp_path, "alone.csv", network)
    assert run.table("streets").length_m.sum() == pytest.approx(4055, abs=1)
    assert json.loads(run.info["inputs"])["network"] == network.removeprefix("nodbf/")


@pytest.mark.parametrize("file", [OSM_TOWN, OSM_TOWN_PBF])
def test_a_map_of_openstreetmap_gives_its_streets_squares_ferries_and_addresses(file):
    network, said = prepared(api.read_table(file, "network"))
    means_by_name = dict(zip(network.lines["name"], network.lines.means, strict=True))
    streets = ["West Street", "Rue de l'Écluse", "High Bridge", "Corn Market", ""]
    assert means_by_name == dict.fromkeys(streets, "walk") | {"Mill Ferry": "ferry"}
    assert (len(network.lines), len(network.components), len(network.landings)) == (7, 1, 2)
    no_streets = {"railway=subway", "highway=service + access=private", "waterway=river", "no known tag"}
    assert set(network.left_out["name"]) == no_streets
    assert "4 lines of 1.3 km" in said

    addresses = api.read_table(file, "addresses")[["addr:street", "addr:housenumber"]]
    assert addresses.to_numpy().tolist() == [["West Street", "2"], ["Rue de l'Écluse", "7"]]
    with pytest.raises(api.InputError, match="is a whole map"):
        api.read_table(file, "land")


def test_a_map_that_was_edited_in_josm_is_read(tmp_path):
    edited = OSM_TOWN.read_text("utf-8").replace('id="', 'id="-').replace('ref="', 'ref="-')
    (tmp_path / "edited.osm").write_text(edited, "utf-8")
    assert "West Street" in set(api.read_table(tmp_path / "edited.osm", "network")["name"])


def test_overpass_mixes_shapes_and_nests_its_tags(tmp_path):
    def feature(kind, coordinates, **tags):
        properties = {"type": "way", "tags": tags}
        return {
            "type": "Feature",
            "properties": properties,
            "geometry": {"type": kind, "coordinates": coordinates},
        }

    a, b, c, d = [4.49, 52.16], [4.491, 52.16], [4.491, 52.161], [4.492, 52.161]
    features = [
        feature("Point", a, highway="crossing"),
        feature("LineString", [a, b], highway="steps", name="Jacob's Ladder"),
        feature("LineString", [a, c], railway="rail"),
        feature("Polygon", [[b, c, d, b]], highway="pedestrian", area="yes"),
        feature("Polygon", [[a, c, d, a]], building="yes"),
    ]
    (tmp_path / "export.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    network, _ = prepared(api.read_table(tmp_path / "export.geojson", "network"))
    assert list(network.lines.Type) == ["highway=steps", "highway=pedestrian + area=yes"]
    assert network.lines["name"][0] == "Jacob's Ladder"
    assert set(network.left_out["name"]) == {"highway=crossing", "building=yes", "railway=rail"}


def test_lists_do_no_harm_in_any_input(tmp_path):
    odd = {"ids": [[1, 2], 3], "flags": [[True, False], False], "notes": [{"a": [1]}, ["x", 2]]}
    people = town.layer([town.persona("a"), town.persona("b")]).assign(**odd)
    places = town.layer([town.place("p", 50), town.place("q", 150)]).assign(**odd)
    streets = town.high_street(200).assign(**odd)
    inputs = {"merchants": people, "places": places, "network": streets}
    files = {role: tmp_path / f"{role}.geojson" for role in inputs}
    for role, table in inputs.items():
        files[role].write_text(table.to_json(to_wgs84=True))
    for sources in (inputs, files):
        run = api.read_run(api.run(tmp_path / "run.gpkg", **sources, reuse=True).path)
        assert list(run.table("agents").agent_id) == ["a", "b"]
        assert list(run.table("places").place_id) == ["p", "q"]


@pytest.fixture
def city(tmp_path):
    """A file with two layers of lines, and one each of points and polygons."""
    file = tmp_path / "city.gpkg"
    layers = {
        "of 1.830": town.high_street(300),
        "today": ways(([(0, 0), (500, 0)], STREET)),
        "shops": town.raw_register(town.row("A B", 280, trade="PISTOR")),
        "ground": town.layer([{"geometry": town.point(0).buffer(900)}]),
    }
    for name, layer in layers.items():
        pyogrio.write_dataframe(layer, file, layer=name, geometry_type="Unknown" if name == "today" else None)
    return file


def test_each_role_finds_its_only_layer_and_several_are_listed(city):
    assert list(api.read_table(city, "register").ten_name) == ["A B"]
    assert list(api.read_table(city, "land").geom_type) == ["Polygon"]
    with pytest.raises(api.InputError, match=r"the network: of 1.830 and today.*city.gpkg\|layername=of"):
        api.read_table(city, "network")
    with pytest.raises(api.InputError, match=r"has no layer 'rails'. Its layers are of 1.830, "):
        api.read_table(f"{city}|layername=rails", "network")
    with pytest.raises(api.InputError, match="holds no layer of rows for the totals"):
        api.read_table(city, "totals")


@pytest.mark.thorough
def test_a_named_layer_is_guarded_and_is_read_again_once_it_changes(city, tmp_path):
    def metres(layer, out=tmp_path / "run.gpkg"):
        summary = api.run(out, register=city, network=f"{city}|layername={layer}", reuse=True)
        return api.read_run(summary.path).table("streets").length_m.sum()

    assert (metres("today"), metres("of 1.830")) == (500, 300)
    town.high_street(400).to_file(city, layer="of 1.830")
    assert metres("of 1.830") == 400
    with pytest.raises(api.InputError, match="is an input"):
        api.run(city, register=CASES / "alone.csv", network=f"{city}|layername=today")


def test_the_streets_are_blamed_for_their_own_coordinate_system(tmp_path):
    with pytest.raises(api.InputError, match=r"The streets' coordinate system is wrong.*EPSG:4326"):
        run_case(tmp_path, "alone.csv", "streets_mislabelled.gpkg")
    in_metres = api.read_table(CASES / "streets.geojson").to_crs(32631).set_crs(32633, allow_override=True)
    with pytest.raises(api.InputError, match=r"if the streets were in WGS 84 / UTM zone 31N"):
        api.run(tmp_path / "run.gpkg", register=CASES / "alone.csv", network=in_metres)


def test_a_shapefile_without_its_index_says_what_it_lacks(tmp_path):
    with pytest.raises(api.InputError, match=r"streets.shp lacks streets.shx"):
        api.read_table(shutil.copy(CASES / "nodbf/streets.shp", tmp_path), "network")


def test_a_damaged_cell_is_named(tmp_path):
    _, said = run_case(tmp_path, "ocr.xlsx", "streets.geojson")
    assert "in cell A2 (row 2, column name)" in said
    assert "encoding" not in said


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["roads_1875.geojson", "railroads.shp"], {"network": "roads_1875.geojson"}),
        (["nodes.shp", "edges.shp", "town.osm"], {"network": "edges.shp"}),
        (["streets.gpkg", "roads.gpkg", "streets.osm.pbf"], {"network": "streets.gpkg"}),
        (["switzerland.osm.pbf", "land.gpkg"], {"network": "switzerland.osm.pbf", "land": "land.gpkg"}),
        (["holland_roads.gpkg"], {"network": "holland_roads.gpkg"}),
        (
            ["gis_osm_roads_free_1.shp", "gis_osm_landuse_a_free_1.shp"],
            {"network": "gis_osm_roads_free_1.shp"},
        ),
    ],
)
def test_a_folder_has_other_names_for_its_network_only_if_it_needs_them(tmp_path, names, found):
    for name in names:
        (tmp_path / name).touch()
    assert {role: file.name for role, file in find_files(tmp_path).items()} == found
