"""The toolbox's group Evidence."""

import pytest
from qgis.core import QgsProject, QgsRenderContext

from venice_sim import api


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return api.run(tmp_path_factory.mktemp("evidence") / "run.gpkg", settings=api.Settings(agents=80)).path


def assert_all_drawn():
    layers = QgsProject.instance().mapLayers().values()
    assert layers
    for layer in layers:
        renderer, context = layer.renderer().clone(), QgsRenderContext()
        assert renderer.type() != "singleSymbol"
        renderer.startRender(context, layer.fields())
        features = list(layer.getFeatures())
        drawn = [
            context.expressionContext().setFeature(feature) or renderer.willRenderFeature(feature, context)
            for feature in features
        ]
        renderer.stopRender(context)
        assert drawn, layer.name()
        assert all(drawn), layer.name()
        assert layer.name().endswith("(synthetic)")


@pytest.mark.parametrize("key", ["footfall", "parishflows", "placevisits", "agentmeasures", "catchments"])
def test_an_analysis_gives_styled_layers_that_draw_every_feature(process, run, key):
    process(key, load=True, RUN=run)
    assert_all_drawn()


def test_a_table_says_that_it_is_synthetic_though_its_analysis_does_not(process, run):
    assert "synthetic" not in api.activity_table(api.read_run(run))
    table = process("chartactivity", RUN=run, TABLE="TEMPORARY_OUTPUT")["TABLE"]
    assert {feature["synthetic"] for feature in table.getFeatures()} == {True}


def test_the_report(process, run, tmp_path):
    process("methodsreport", RUN=run, OUTPUT=tmp_path / "report.html")
    assert "There are 80 agents" in (tmp_path / "report.html").read_text("utf-8")


def test_an_experiment_runs_in_processes_from_qgis_process_and_is_read_again_at_once(
    process, qgis_process, tmp_path
):
    values = {"VARY": "ferry_limit_m = 550, 0", "SEEDS": 2, "AGENTS": 20, "WORKERS": 2, "OUTPUT": tmp_path}
    qgis_process("runexperiment", **values)
    times = [file.stat().st_mtime_ns for file in tmp_path.glob("runs/*.json")]
    assert process("runexperiment", load=True, **values)["SUMMARY"].startswith("4 runs, over 2 seeds.")
    assert times == [file.stat().st_mtime_ns for file in tmp_path.glob("runs/*.json")]
    assert_all_drawn()
