"""Streets from OpenStreetMap, and files of several layers, as QGIS hands them over."""

import json
import shutil

import geopandas as gpd
import pytest
from qgis.core import QgsProject, QgsVectorLayer, QgsWkbTypes

from venice_sim.tests.tagged import CASES, OSM_TOWN_PBF
from venice_sim.venice_sim_plugin.layers import fitting
from venice_sim.venice_sim_plugin.layers.sources import load_folder


@pytest.fixture
def overpass(tmp_path):
    """The case of the ferry, with a point before its lines, and each feature's tags in one cell."""
    collection = json.loads((CASES / "osm_ferry.geojson").read_text())
    stop = {"type": "Point", "coordinates": [4.49, 52.16]}
    collection["features"].insert(0, {"type": "Feature", "properties": {"name": "Quay"}, "geometry": stop})
    for feature in collection["features"]:
        feature["properties"] = {"tags": feature["properties"]}
    (tmp_path / "export.geojson").write_text(json.dumps(collection))
    return tmp_path / "export.geojson"


def test_prepare_network_takes_files_and_layers_alike(process, tmp_path, overpass):
    def means(network):
        out = str(tmp_path / "network.gpkg")
        process("preparenetwork", NETWORK=network, OUTPUT=out)
        return gpd.read_file(out).means.value_counts().to_dict()

    assert means(str(OSM_TOWN_PBF)) == {"walk": 6, "ferry": 1}
    assert means(QgsVectorLayer(f"{OSM_TOWN_PBF}|layername=lines")) == {"walk": 6, "ferry": 1}
    assert means(str(overpass)) == {"walk": 3, "ferry": 1}
    assert means(QgsVectorLayer(f"{overpass}|geometrytype=LineString")) == {"walk": 3, "ferry": 1}
    assert means(QgsVectorLayer(str(CASES / "osmnx_lists.geojson"))) == {"walk": 10}


@pytest.mark.usefixtures("process")
def test_a_loaded_folder_shows_the_lines_of_its_network(tmp_path, overpass):
    files = {
        "town.osm.pbf": OSM_TOWN_PBF,
        "roads.geojson": overpass,
        "edges.gpkg": CASES / "nodes_edges.gpkg",
    }
    for name, file in files.items():
        folder = tmp_path / name.replace(".", "_")
        folder.mkdir()
        shutil.copy(file, folder / name)
        shutil.copy(CASES / "alone.csv", folder / "register.csv")
        load_folder(QgsProject.instance(), folder)
        streets = fitting.fitting_layer(QgsProject.instance(), fitting.NETWORK)
        assert streets.geometryType() == QgsWkbTypes.GeometryType.LineGeometry
        assert len(list(streets.getFeatures())) >= 4
