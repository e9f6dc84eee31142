"""The toolbox's group Step by step."""

import pytest
from pandas.testing import assert_frame_equal
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProject,
    QgsVectorLayer,
)

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

REGISTER, STREETS, LANDMARKS = (
    SAMPLE_CITY / f"sample_{name}.geojson" for name in ("register", "streets", "landmarks")
)


def test_the_steps_one_by_one_give_the_pipelines_run(process, sample_run):
    network = process("preparenetwork", NETWORK=STREETS)["OUTPUT"]
    merchants = process("resolvemerchants", REGISTER=REGISTER)["OUTPUT"]
    places = process("extractpois", REGISTER=REGISTER, LANDMARKS=LANDMARKS)["OUTPUT"]
    personas = process("generatepersonas", MERCHANTS=merchants)["OUTPUT"]
    run = api.read_run(
        process("simulate", PERSONAS=personas, NETWORK=network, PLACES=places, SHOW=False)["OUTPUT"]
    )
    assert_frame_equal(town.timeline(run), town.timeline(sample_run))
    assert run.synthetic


def test_loaded_outputs_are_styled_and_labelled_synthetic(process):
    process("auditdata", load=True, REGISTER=REGISTER, NETWORK=STREETS)
    process("extractpois", load=True, REGISTER=REGISTER)
    layers = {layer.name(): layer for layer in QgsProject.instance().mapLayers().values()}
    assert set(layers) == {
        f"{name} (synthetic)" for name in ("Completeness by parish", "Places", "Rows left out")
    }
    assert layers["Places (synthetic)"].renderer().type() != "singleSymbol"


def test_an_edited_links_layer_overrules_the_score(process, small):
    first = process("resolvemerchants", REGISTER=small["REGISTER"])
    links = first["LINKS"]
    links.startEditing()
    links.changeAttributeValue(next(links.getFeatures()).id(), links.fields().indexOf("verdict"), "different")
    links.commitChanges()
    second = process("resolvemerchants", REGISTER=small["REGISTER"], VERDICTS=links)
    assert (first["OUTPUT"].featureCount(), second["OUTPUT"].featureCount()) == (1, 2)


def test_a_field_picker_maps_another_column(process, tmp_path):
    town.raw_register(town.row("A B", 0)).rename(columns={"ten_name": "naam"}).to_file(tmp_path / "r.gpkg")
    with pytest.raises(QgsProcessingException, match="field picker"):
        process("resolvemerchants", REGISTER=tmp_path / "r.gpkg")
    merchants = process("resolvemerchants", REGISTER=tmp_path / "r.gpkg", TENANT_FIELD="naam")["OUTPUT"]
    assert [merchant["name"] for merchant in merchants.getFeatures()] == ["A B"]


def test_an_empty_layer_gets_a_message_and_no_traceback(process):
    with pytest.raises(QgsProcessingException, match=r"^The network layer is empty") as error:
        process("preparenetwork", NETWORK=QgsVectorLayer("LineString?crs=EPSG:32633", "none", "memory"))
    assert "Traceback" not in str(error.value)


def test_steps_chain_in_the_modeller(plugin, small, tmp_path):
    source, model = QgsProcessingModelChildParameterSource, QgsProcessingModelAlgorithm("chain", "tests")
    steps = {
        "resolvemerchants": {"REGISTER": small["REGISTER"]},
        "extractpois": {"REGISTER": small["REGISTER"]},
        "generatepersonas": {"MERCHANTS": "resolvemerchants"},
        "simulate": {
            "PERSONAS": "generatepersonas",
            "PLACES": "extractpois",
            "NETWORK": small["NETWORK"],
            "DAYS": 2,
        },
    }
    for key, inputs in steps.items():
        child = QgsProcessingModelChildAlgorithm(f"venicesim:{key}")
        child.setChildId(key)
        for name, value in inputs.items():
            given = (
                source.fromChildOutput(value, "OUTPUT") if value in steps else source.fromStaticValue(value)
            )
            child.addParameterSources(name, [given])
        model.addChildAlgorithm(child)
    results, succeeded = model.run({}, QgsProcessingContext(), QgsProcessingFeedback())
    assert succeeded
    assert api.read_run(results["CHILD_RESULTS"]["simulate"]["OUTPUT"]).duration_s == 2 * 86_400
