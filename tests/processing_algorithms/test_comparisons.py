"""A comparison goes on the map with its closure, and with a legend in numbers."""

import shutil

import pytest
from qgis.core import QgsFeature, QgsProject, QgsRenderContext, QgsVectorLayer

from venice_sim import api
from venice_sim.tests.loop_town import write_closure, write_town
from venice_sim.venice_sim_plugin.layers.comparisons import (
    add_comparison,
)
from venice_sim.venice_sim_plugin.layers.run_groups import add_run
from venice_sim.venice_sim_plugin.layers.run_layers import COMPARISON_PROPERTY
from venice_sim.venice_sim_plugin.layers.styles import apply_style


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_town(tmp_path_factory.mktemp("loop_town"))


def legend_entries(layer):
    rules = layer.renderer().rootRule().children()
    return [(rule.symbol().color().name(), rule.symbol().width(), rule.label()) for rule in rules]


def test_an_experiment_compares_a_scenario_of_the_projects_folder_and_shows_it(process, data, tmp_path):
    project = QgsProject.instance()
    project.setPresetHomePath(str(write_closure(tmp_path).parent))
    values = {"DATA": data, "SEEDS": 2, "WORKERS": 1, "OUTPUT": tmp_path / "out"}
    assert "works against none" in process("runexperiment", load=True, SCENARIO="works", **values)["SUMMARY"]
    (closure,) = project.mapLayersByName("Scenario")
    assert closure.featureCount() == 1
    (streets,) = project.mapLayersByName("Difference in footfall")
    assert legend_entries(streets)[-1][2] == "Within seed noise"

    # The layers on the map do not hold the folder's file, so the experiment can be run again.
    process("runexperiment", VARY="scenario = none, works.toml", MAP=None, **values)
    copy = shutil.copy(tmp_path / "out/maps.gpkg", tmp_path / "copy.gpkg")
    group = add_comparison(project, copy)
    assert (project.layerTreeRoot().children()[0], group.name()) == (
        group,
        "Comparison 1: works against none",
    )
    layers = [node.layer() for node in group.findLayers()]
    assert [layer.name() for layer in layers] == ["Scenario", "Difference in footfall"]
    assert {part.customProperty(COMPARISON_PROPERTY) for part in (group, *layers)} == {str(copy)}


def test_with_no_setting_and_no_scenario_the_ferries_are_varied(process, data, tmp_path):
    results = process("runexperiment", DATA=data, SEEDS=2, WORKERS=1, OUTPUT=tmp_path)
    assert "ferry_limit_m 0 against 550" in results["SUMMARY"]


def test_two_runs_are_compared_over_the_land_and_other_maps_are_hidden(process, stored, tmp_path):
    project = QgsProject.instance()
    run_group = add_run(project, stored)
    other = api.run(tmp_path / "other.gpkg", settings=api.Settings(agents=12)).path
    values = {"BASELINE": stored.path, "RUN": other, "BASELINE_NAME": "the flood"}
    process("compareruns", **values, OUTPUT=tmp_path / "first.gpkg")
    process("compareruns", **values, RUN_NAME="a dry day", OUTPUT=tmp_path / "second.gpkg")
    second, first, _ = project.layerTreeRoot().children()
    assert second.name() == "Comparison 2: a dry day against the flood (synthetic)"
    assert [node.isVisible() for node in (second, first, run_group)] == [True, False, False]
    _closure, streets, *_base_map, land = (node.layer() for node in second.findLayers())
    assert land.name() == "Land (synthetic) · comparison 2"
    assert legend_entries(streets)[-1][2] == "Unchanged"


@pytest.mark.parametrize(
    ("deltas", "labels"),
    [
        (
            [900, 200, 51, 3, -12, -640],
            [
                "Over 200, up to 1,000 more",
                "Over 50, up to 200 more",
                "Up to 10 more",
                "Over 10, up to 50 fewer",
                "Over 200, up to 1,000 fewer",
            ],
        ),
        ([0.45, 0.2, -0.11], ["Over 0.2, up to 0.5 more", "Up to 0.2 more", "Up to 0.2 fewer"]),
        ([-2], ["Up to 2 fewer"]),
        ([], []),
    ],
)
def test_the_legend_follows_the_data_and_each_street_is_drawn_once(qgis_app, deltas, labels):
    layer = QgsVectorLayer("LineString?field=delta:double&field=change:string", "streets", "memory")
    for row in [*([delta, "more" if delta > 0 else "fewer"] for delta in deltas), [5000, "within noise"]]:
        street = QgsFeature(layer.fields())
        street.setAttributes(row)
        layer.dataProvider().addFeatures([street])
    apply_style(layer, "difference")

    entries = legend_entries(layer)
    assert [label for _, _, label in entries] == [
        *(f"{label} a day" for label in labels),
        "Within seed noise",
    ]
    more = [(colour, width) for colour, width, label in entries if "more" in label]
    assert more == sorted(more, reverse=True)
    assert {colour for colour, _ in more} <= {"#d55e00"}
    renderer, context = layer.renderer().clone(), QgsRenderContext()
    renderer.startRender(context, layer.fields())
    for street in layer.getFeatures():
        context.expressionContext().setFeature(street)
        assert len(renderer.symbolsForFeature(street, context)) == 1
    renderer.stopRender(context)
