"""What the toolbox's dialogs start at."""

import pytest
from qgis import processing
from qgis.core import QgsApplication, QgsProject
from qgis.utils import iface

from venice_sim.tests import town
from venice_sim.tools.desktop import click, dock
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.gui.setup.who import selected_ids
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in, shown_run
from venice_sim.venice_sim_plugin.layers.sources import ROLE_PROPERTY, loaded_register
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread


def starts_at(key, *names):
    """What these parameters hold when the dialog opens: a layer's id, a path, or None."""
    dialog = processing.createAlgorithmDialog(f"venicesim:{key}")
    values = [dialog.mainWidget().wrappers[name].parameterValue() or None for name in names]
    dialog.close()
    return values


def batch_starts_at(key, *names):
    """As `starts_at`, for a row that is added to the batch dialog."""
    from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog

    algorithm = QgsApplication.processingRegistry().createAlgorithmById(f"venicesim:{key}")
    dialog = BatchAlgorithmDialog(algorithm, iface.mainWindow())
    dialog.mainWidget().addRow(1)
    values = [dialog.mainWidget().valueForParameter(1, name) or None for name in names]
    dialog.close()
    return values


def step(key, **values):
    """Run an algorithm, put all its layers in the project under one name, and return the id of OUTPUT."""
    algorithm = QgsApplication.processingRegistry().algorithmById(f"venicesim:{key}")
    outputs = {output.name: "TEMPORARY_OUTPUT" for output in algorithm.outputs}
    results = processing.run(algorithm.id(), outputs | values)
    for name in outputs:
        results[name].setName("Renamed")
        QgsProject.instance().addMapLayer(results[name])
    return results["OUTPUT"].id()


def loaded(role):
    layers = QgsProject.instance().mapLayers().values()
    return next(layer.id() for layer in layers if layer.customProperty(ROLE_PROPERTY) == role)


@pytest.mark.thorough
def test_each_step_starts_at_the_layers_that_fit(run_file):
    click("load")
    register, streets, land = loaded("register"), loaded("network"), loaded("land")
    landmarks = str(SAMPLE_CITY / "sample_landmarks.geojson")
    parishes = str(SAMPLE_CITY / "sample_parishes.geojson")
    assert starts_at("generatepersonas", "MERCHANTS") == [None]
    assert batch_starts_at("generatepersonas", "MERCHANTS") == [None]

    network = step("preparenetwork", NETWORK=streets)
    places = step("extractpois", REGISTER=register)
    merchants = step("resolvemerchants", REGISTER=register)
    step("generatepersonas", MERCHANTS=merchants)
    personas = step("generatepersonas", MERCHANTS=merchants)
    for analysis in ("footfall", "placevisits", "agentmeasures"):
        step(analysis, RUN=str(run_file))
    dock().open_run(run_file)

    assert starts_at("preparenetwork", "NETWORK") == [streets]
    assert starts_at("generatepersonas", "MERCHANTS") == [merchants]
    assert batch_starts_at("extractpois", "REGISTER", "LANDMARKS") == [register, landmarks]
    inputs = ("PERSONAS", "NETWORK", "PLACES", "LAND", "PARISHES", "REGISTER", "TOTALS")
    assert starts_at("simulate", *inputs) == [personas, network, places, land, parishes, register, None]
    assert starts_at("runpipeline", "DATA", "REGISTER", "NETWORK", "LAND") == [None] * 4


def test_a_dialog_starts_at_the_run_that_is_shown(project, run_file):
    click("load")
    assert starts_at("exportatlas", "RUN") == [None]
    dock().open_run(run_file)
    run = shown_run(project)
    assert starts_at("footfall", "RUN") == [str(run_file)]
    assert starts_at("exportatlas", "RUN") == [layer_in(run, "positions").id()]
    assert starts_at("simulate", "NETWORK", "PLACES") == [loaded("network"), layer_in(run, "places").id()]
    project.removeMapLayer(loaded("network"))
    assert starts_at("simulate", "NETWORK") == [layer_in(run, "streets").id()]


def test_a_selection_among_a_spreadsheets_points_gives_row_ids(project, tmp_path):
    in_fresh_thread(lambda: town.high_street().to_file(tmp_path / "streets.gpkg"))
    (tmp_path / "register.csv").write_text(
        "A list\nid;Name;X;Y\n007;A B;300100,5;5025005\n8;C D;300200;5025005"
    )
    dock().setup.data.load(tmp_path)
    loaded_register(project).selectByExpression("$x < 300150")
    assert selected_ids() == "007"
