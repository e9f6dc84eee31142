"""A run file that was edited in QGIS."""

import shutil

import pytest
from qgis.core import QgsGeometry, QgsVectorLayer

from venice_sim import api
from venice_sim.venice_sim_plugin.core.runfile.views import VIEWS
from venice_sim.venice_sim_plugin.layers import compat


@pytest.mark.parametrize(
    ("table", "column", "value", "message"),
    [
        ("agents", "geom", None, "in agents, the geom of the row with fid 2 should be a shape"),
        ("trips", "geom", None, "in trips, the geom of the row with fid 2 should be a shape"),
        ("agents", "weight", None, "in agents, the weight of the row with fid 2 should be a number"),
        (
            "agents",
            "agent_id",
            "Renamed",
            "in stays, the agent_id .* should be the agent_id of someone in agents",
        ),
        ("stays", "end_s", -5, "in stays, the end_s of the row with fid 2 should be a whole number, from"),
        ("stays", "start_s", 1, "the stays and trips of .* leave a gap in the run, or overlap"),
        ("stays", "state", "asleep", "in stays, the state of the row with fid 2 should be one of at home"),
    ],
)
def test_a_cell_that_was_spoilt_in_qgis_is_named(sample_run, stored, tmp_path, table, column, value, message):
    run = stored if table in VIEWS else sample_run  # only format 1 lets QGIS edit those
    layer = QgsVectorLayer(f"{shutil.copy(run.path, tmp_path)}|layername={table}", table, "ogr")
    if column == "geom":
        assert layer.dataProvider().changeGeometryValues({2: QgsGeometry()})
    else:
        assert layer.dataProvider().changeAttributeValues({2: {layer.fields().indexOf(column): value}})
    del layer
    with pytest.raises(api.InputError, match=message):
        api.read_run(tmp_path / "run.gpkg")


def test_a_name_that_was_corrected_in_qgis_and_a_column_of_notes_do_no_harm(sample_run, tmp_path):
    layer = QgsVectorLayer(f"{shutil.copy(sample_run.path, tmp_path)}|layername=agents", "agents", "ogr")
    assert layer.dataProvider().changeAttributeValues({1: {layer.fields().indexOf("name"): "Corrected"}})
    assert layer.dataProvider().addAttributes([compat.field("notes", "text")])
    del layer
    assert api.agent_measures(api.read_run(tmp_path / "run.gpkg"))["name"][0] == "Corrected"


@pytest.mark.parametrize(
    ("table", "which"), [("agents", min), ("agents", max), ("trips", min), ("decisions", min)]
)
def test_a_run_with_deleted_rows_is_called_damaged(sample_run, stored, tmp_path, table, which):
    run = stored if table in VIEWS else sample_run
    layer = QgsVectorLayer(f"{shutil.copy(run.path, tmp_path)}|layername={table}", table, "ogr")
    assert layer.dataProvider().deleteFeatures([which(layer.allFeatureIds())])
    del layer
    with pytest.raises(api.InputError, match=f"damaged: rows were deleted from {table}"):
        api.read_run(tmp_path / "run.gpkg")


@pytest.mark.parametrize("table", ["stays", "trips", "positions", "decisions"])
def test_an_attempt_to_edit_a_view_in_qgis_leaves_the_run_whole(sample_run, tmp_path, table):
    layer = QgsVectorLayer(f"{shutil.copy(sample_run.path, tmp_path)}|layername={table}", table, "ogr")
    assert not layer.dataProvider().changeAttributeValues({2: {layer.fields().indexOf("thought"): "Mine"}})
    layer.dataProvider().deleteFeatures([2])
    del layer
    assert api.read_run(tmp_path / "run.gpkg").table(table).equals(sample_run.table(table))
