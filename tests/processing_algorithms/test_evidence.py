"""The toolbox's group Evidence."""

from pathlib import Path

import pytest
from qgis.core import QgsApplication, QgsProject, QgsRenderContext

from venice_sim import api
from venice_sim.tests import afloat
from venice_sim.tests.loop_town import write_town


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return api.run(tmp_path_factory.mktemp("evidence") / "run.gpkg", settings=api.Settings(agents=80)).path


def assert_all_drawn(ending="(synthetic)"):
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
        assert layer.name().endswith(ending)


@pytest.mark.parametrize("key", ["footfall", "parishflows", "placevisits", "agentmeasures", "catchments"])
def test_an_analysis_gives_styled_layers_that_draw_every_feature(process, run, key):
    process(key, load=True, RUN=run, CROSSINGS=None)  # the sample city has none
    assert_all_drawn()


def test_the_water_gives_styled_layers_that_draw_every_feature(process, tmp_path):
    people = [afloat.rich_commuter(), afloat.person("boatman", "boatman", (600, 35))]
    crossing = afloat.shapes(afloat.line((100, 28), (100, -28)))
    path = afloat.simulate(tmp_path, people, inputs={"crossings": crossing}).path
    streets, land = (f"{path}|layername={table}" for table in ("streets", "land"))
    process("preparewaterways", load=True, NETWORK=streets, LAND=land)
    process("footfall", load=True, RUN=path, LANDINGS=None)
    process("watertraffic", load=True, RUN=path, CANALS=None)
    assert len(QgsProject.instance().mapLayers()) == 7
    assert_all_drawn(ending="")


def test_a_table_says_that_it_is_synthetic_though_its_analysis_does_not(process, run):
    assert "synthetic" not in api.activity_table(api.read_run(run))
    table = process("chartactivity", RUN=run, TABLE="TEMPORARY_OUTPUT")["TABLE"]
    assert {feature["synthetic"] for feature in table.getFeatures()} == {True}


def test_the_report(process, run, tmp_path):
    process("methodsreport", RUN=run, OUTPUT=tmp_path / "report.html")
    assert "There are 80 agents" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.thorough
def test_the_toolbox_lists_the_numbers_and_screens_those_asked_for(process, tmp_path):
    values = {"DATA": write_town(tmp_path), "NUMBERS": "settings.walk_speed", "OUTPUT": tmp_path / "out"}
    assert "numbers are listed" in process("screenassumptions", LIST=True, **values)["SUMMARY"]
    assert not (tmp_path / "out/runs").exists()
    results = process(
        "screenassumptions", OUTCOME="travel_min", SPREAD=50, TRAJECTORIES=2, WORKERS=1, **values
    )
    assert "settings.walk_speed, from 0.7 to 2.1, lowers it" in results["SUMMARY"]
    assert "--outcome travel_min" in Path(results["PAGE"]).read_text("utf-8")


@pytest.mark.thorough
def test_an_experiment_runs_in_processes_from_qgis_process_and_is_read_again_at_once(
    process, qgis_process, tmp_path
):
    values = {"VARY": "ferry_limit_m = 550, 0", "SEEDS": 2, "AGENTS": 20, "WORKERS": 2, "OUTPUT": tmp_path}
    qgis_process("runexperiment", **values)
    times = [file.stat().st_mtime_ns for file in tmp_path.glob("runs/*.json")]
    assert process("runexperiment", load=True, **values)["SUMMARY"].startswith("4 runs, over 2 seeds.")
    assert times == [file.stat().st_mtime_ns for file in tmp_path.glob("runs/*.json")]
    assert_all_drawn()


def test_trajectories_stands_among_the_screenings_first_fields(plugin):
    algorithm = QgsApplication.processingRegistry().algorithmById("venicesim:screenassumptions")
    names = [parameter.name() for parameter in algorithm.parameterDefinitions()]
    assert names.index("TRAJECTORIES") < names.index("DATA")
    trajectories = algorithm.parameterDefinition("TRAJECTORIES")
    assert not trajectories.flags() & trajectories.Flag.FlagAdvanced
