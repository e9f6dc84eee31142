"""The toolbox's group Social life."""

import json

import networkx as nx
import pytest
from qgis.core import QgsDateTimeRange, QgsFeatureRequest, QgsProject, QgsVectorLayerTemporalContext

from venice_sim import api
from venice_sim.tests.stories import NEWS, chain, live
from venice_sim.tests.town import HOUR
from venice_sim.venice_sim_plugin.layers.temporal import moment


@pytest.fixture
def run(tmp_path):
    people = chain()
    people[1]["name"] = "<b>B\x01 & $x$"
    return live(tmp_path, people, NEWS)


def shown(layer, run, hour):
    context, frame = (
        QgsVectorLayerTemporalContext(),
        QgsDateTimeRange(moment(run, hour * HOUR), moment(run, hour * HOUR + 60)),
    )
    context.setLayer(layer)
    request = QgsFeatureRequest().setFilterExpression(
        layer.temporalProperties().createFilterString(context, frame)
    )
    return len(list(layer.getFeatures(request)))


@pytest.mark.parametrize("saved", [False, True])
def test_the_layers_of_news_fill_in_with_the_clock(process, run, tmp_path, saved):
    files = {name: tmp_path / f"{name}.gpkg" for name in ("KNOWERS", "CHAINS") if saved}
    results = process("spreadofnews", load=True, RUN=run.path, OUTPUT=tmp_path / "curve.png", **files)
    assert results["SUMMARY"] == "'galley': 3 knew."
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    points, lines = sorted(
        QgsProject.instance().mapLayers().values(), key=lambda layer: int(layer.geometryType())
    )
    assert [shown(points, run, hour) for hour in (1, 12, 23)] == [1, 2, 3]
    assert [shown(lines, run, hour) for hour in (1, 12, 23)] == [0, 1, 2]


def test_the_network_opens_as_graphml_and_as_lines(process, run, tmp_path):
    results = process("acquaintancenetwork", RUN=run.path, OUTPUT=tmp_path / "ties.graphml")
    graph = nx.read_graphml(results["OUTPUT"])
    assert (len(graph), sorted(graph.edges)) == (4, [("a", "b"), ("b", "c")])
    assert graph.nodes["b"]["name"] == "<b>B & $x$"
    talks = sum(line["conversations"] for line in results["LINES"].getFeatures())
    assert talks == graph.size("conversations") == len(run.table("conversations"))


def test_the_dinner_is_measured_in_four_tables_and_charts(process, tmp_path):
    dinner = process("runpipeline", SCENARIO="dinner", SHOW=False, OUTPUT=tmp_path / "dinner.gpkg")["OUTPUT"]
    results = process("measurecoordination", RUN=dinner, OUTPUT=tmp_path / "dinner.html")
    assert all(results[name].featureCount() for name in ("COLOCATION", "WAITING", "COMOVEMENT", "DIRECTIVES"))
    assert (tmp_path / "dinner.html").read_text("utf-8").count("<img") == 4


def test_names_stay_text_in_the_report_of_a_run_with_no_episode(process, run, tmp_path):
    process("measurecoordination", RUN=run.path, OUTPUT=tmp_path / "page.html")
    assert "<b>" not in (tmp_path / "page.html").read_text("utf-8")


def test_the_coordination_page_says_when_it_leaves_people_out(process, run, tmp_path):
    page = tmp_path / "page.html"
    people = run.table("agents").agent_id
    process("measurecoordination", RUN=run.path, PEOPLE=";".join(people[:2]), OUTPUT=page)
    assert f"covers 2 of the run's {len(people)} people" in page.read_text("utf-8")
    process("measurecoordination", RUN=run.path, PEOPLE=";".join(people), OUTPUT=page)
    assert "This page covers" not in page.read_text("utf-8")


def test_interview_and_branch(process, run, tmp_path):
    now = {"RUN": run.path, "AGENT": "c", "SECONDS": 22 * HOUR}
    results = process("interview", **now, QUESTION="Any news?")
    assert "galley" in results["ANSWER"]
    assert json.loads(results["MEMORIES"])[0]["kind"] == "heard"
    process(
        "branchrun", **now, TEXT="Go!", PLACE="far", TELL=True, SHOW=False, OUTPUT=tmp_path / "branch.gpkg"
    )
    branch = api.read_run(tmp_path / "branch.gpkg")
    assert branch.scenario.story.news[-1].tell
    assert list(branch.table("stays").query("place_id == 'far'").agent_id) == ["c"]
