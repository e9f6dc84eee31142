"""The data folder that is loaded in the project: its spreadsheet's points, and what a blank DATA means."""

import shutil

import pandas as pd
import pytest
from qgis.core import QgsCoordinateReferenceSystem, QgsCoordinateTransform, QgsProcessingException, QgsProject

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.layers.feedback import CollectedFeedback
from venice_sim.venice_sim_plugin.layers.sources import load_folder, loaded_folder, loaded_register

HEADER = "A directory\n\nid;Tenant;Trade;Function"
IN_METRES = f"{HEADER};X;Y\n7;José Bos;cooper;bottega;300100,0;5025005\n"


@pytest.fixture
def project(process):
    return QgsProject.instance()


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "study/town"
    folder.mkdir(parents=True)
    town.high_street().to_file(folder / "streets.gpkg")
    (folder / "register.csv").write_text(IN_METRES, "cp1252")
    return folder


def drawn(project, column="id"):
    """Each row's point, as the tests' towns write it."""
    layer = loaded_register(project)
    to_metres = QgsCoordinateTransform(layer.crs(), QgsCoordinateReferenceSystem(town.CRS), project)
    points = {row[column]: to_metres.transform(row.geometry().asPoint()) for row in layer.getFeatures()}
    return {row: (round(at.x() - town.EAST), round(at.y() - town.NORTH)) for row, at in points.items()}


def test_a_spreadsheet_is_drawn_however_it_locates_its_rows(project, folder):
    spot = town.layer([{"geometry": town.point(100, 5)}]).to_crs(4326).geometry[0]
    in_degrees = f"{HEADER};lon;lat\n7;José Bos;cooper;bottega;{spot.x};{spot.y}".replace(".", ",")
    as_polygon = f"{HEADER};wkt\n7;José Bos;cooper;bottega;{town.point(100, 5).buffer(2, cap_style=3)}"
    for content in (IN_METRES, in_degrees, as_polygon):
        (folder / "register.csv").write_text(content, "cp1252")
        load_folder(project, folder)
        assert drawn(project) == {"7": (100, 5)}
    assert sum("register" in file for file in project.attachedFiles()) == 1


def test_a_workbook_without_ids_is_drawn_with_those_of_a_run(project, folder):
    import pyogrio

    (folder / "register.csv").unlink()
    rows = pd.DataFrame({"Tenant": ["A B", "C D"], "X": [300100, 300200], "Y": [5025005, 5025005]})
    pyogrio.write_dataframe(rows, folder / "register.xlsx")
    load_folder(project, folder)
    assert drawn(project, "row_id") == {"row-1": (100, 5), "row-2": (200, 5)}


@pytest.mark.parametrize("name", ["project.qgz", "project.qgs"])
def test_points_and_folder_are_found_when_the_project_has_moved(process, project, folder, tmp_path, name):
    load_folder(project, folder)
    assert project.write(str(folder.parent / name))
    project.clear()
    moved = shutil.move(folder.parent, tmp_path / "moved")
    assert project.read(str(moved / name))
    assert drawn(project) == {"7": (100, 5)}
    assert loaded_folder(project) == moved / "town"

    (moved / "town/register.csv").write_text(IN_METRES.replace("José", "Zuane"))
    merchants = process("resolvemerchants", REGISTER=loaded_register(project))["OUTPUT"]
    assert [merchant["name"] for merchant in merchants.getFeatures()] == ["Zuane Bos"]


@pytest.mark.parametrize(("name", "reason"), [("register.csv", "quotation mark"), ("register.xlsx", "read")])
def test_a_spreadsheet_past_reading_is_loaded_and_the_run_says_why(process, project, folder, name, reason):
    (folder / "register.csv").unlink()
    (folder / name).write_text('Tenant,X,Y\n"A B,1,2')
    load_folder(project, folder)
    with pytest.raises(QgsProcessingException, match=reason):
        process("runpipeline")


def test_a_blank_data_folder_is_the_loaded_one(process, project, folder, small):
    load_folder(project, folder)
    feedback = CollectedFeedback()
    run = api.read_run(process("runpipeline", feedback, SHOW=False)["OUTPUT"])
    assert list(run.table("agents").name) == ["José Bos"]
    assert any(f"loaded in the project is used: {folder}" in line for line in feedback.lines)

    run = api.read_run(process("runpipeline", REGISTER=small["REGISTER"], SHOW=False)["OUTPUT"])
    assert set(run.table("agents").name) == {"A B"}


def test_the_loaded_folder_is_not_mixed_into_another_city(process, project, small):
    load_folder(project, SAMPLE_CITY)
    run = api.read_run(process("runpipeline", SHOW=False, **small)["OUTPUT"])
    assert "land" not in run.tables
    assert not run.synthetic
