"""Place addresses, and a folder that needs it, in QGIS."""

import pytest
from qgis.core import QgsProcessingException, QgsProject, QgsVectorLayer

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.layers.sources import load_folder, loaded_register


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "town"
    folder.mkdir()
    town.high_street().to_file(folder / "streets.gpkg")
    (folder / "register.csv").write_text(
        "name,trade,address\nA Bos,baker,1 Mill Lane\nC Dam,baker,1 Mil Lane\n"
    )
    door = {"street": "Mill Lane", "number": 1, "geometry": town.point(100, 5)}
    town.layer([door]).to_file(folder / "addresses.gpkg")
    return folder


def test_the_step_places_rows_and_its_spellings_can_be_given_back(process, folder, tmp_path):
    odd = api.read_table(folder / "addresses.gpkg").rename(columns={"street": "s"})
    odd.to_file(tmp_path / "odd.gpkg")
    spellings = tmp_path / "street_names.csv"
    values = {
        "REGISTER": str(folder / "register.csv"),
        "ADDRESSES": str(tmp_path / "odd.gpkg"),
        "ADDRESSES_STREET_FIELD": "s",
        "OUTPUT": str(tmp_path / "placed.gpkg"),
        "UNPLACED": str(tmp_path / "unplaced.csv"),
        "SPELLINGS": str(spellings),
    }
    assert "1 (50%) are placed" in process("placeaddresses", **values)["SUMMARY"]
    assert list(api.read_table(tmp_path / "unplaced.csv").name) == ["C Dam"]

    spellings.write_text(api.read_table(spellings).assign(street=["yes", ""]).to_csv(index=False))
    process("placeaddresses", **values, ASSUMPTIONS=str(tmp_path))
    placed = QgsVectorLayer(values["OUTPUT"])
    assert [row["placed_by"] for row in placed.getFeatures()] == ["number", "number, confirmed spelling"]


def test_a_single_step_says_to_place_the_register_first(process, folder):
    with pytest.raises(QgsProcessingException, match="Place addresses"):
        process("extractpois", REGISTER=str(folder / "register.csv"), OUTPUT="memory:")


def test_a_loaded_folder_shows_its_register_as_placed_and_runs(process, folder, tmp_path):
    project = QgsProject.instance()
    load_folder(project, folder)
    assert [row.hasGeometry() for row in loaded_register(project).getFeatures()] == [True, False]

    process("runpipeline", OUTPUT=str(tmp_path / "run.gpkg"), ACCEPT_STREET_SPELLINGS=True)
    assert len(api.read_run(tmp_path / "run.gpkg").table("agents")) == 2

    (folder / "addresses.gpkg").unlink()
    load_folder(project, folder)
    assert not loaded_register(project).isSpatial()
