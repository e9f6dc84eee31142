"""The layers of lines that Export trajectories gives, and how their styles follow the data."""

from itertools import pairwise

import pytest
from qgis.core import (
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProcessingException,
    QgsRenderContext,
)
from qgis.PyQt.QtCore import QSize

from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis import trajectories
from venice_sim.venice_sim_plugin.layers.styles import apply_style


def styled_lines(process, run):
    results = process("exporttrajectories", RUN=run.path, POINTS=None)
    days, trips = results["DAYS"], results["TRIPS"]
    apply_style(days, "day_lines")
    apply_style(trips, "trip_lines")
    return days, trips


def legend(layer):
    return [item.label() for item in layer.renderer().legendSymbolItems()]


def colours_drawn(layer):
    """The colours on a picture of the layer."""
    settings = QgsMapSettings()
    settings.setLayers([layer])
    settings.setExtent(layer.extent().buffered(20))
    settings.setOutputSize(QSize(200, 200))
    settings.setOutputDpi(600)
    job = QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    image = job.renderedImage()
    return {image.pixelColor(x, y).name() for x in range(200) for y in range(200)}


@pytest.mark.parametrize("count", [4, 8])
def test_a_few_people_are_named_and_all_show_on_a_street_that_they_share(process, tmp_path, count):
    names = ["Piero <b> d'Oro", "Piero <b> d'Oro", *"CDEFGH"][:count]
    people = [town.persona(f"p{number}", name=name) for number, name in enumerate(names)]
    for layer in styled_lines(process, town.simulate(tmp_path, people)):
        assert legend(layer) == ["Piero <b> d'Oro (p0)", "Piero <b> d'Oro (p1)", *names[2:]]
        assert not layer.temporalProperties().isActive()
        colours = [symbol.color() for symbol in layer.renderer().symbols(QgsRenderContext())]
        assert {colour.name() for colour in colours} <= colours_drawn(layer)
        greys = [0.3 * colour.red() + 0.59 * colour.green() + 0.11 * colour.blue() for colour in colours]
        assert all(lighter - darker > 10 for lighter, darker in pairwise(greys))


def test_a_citys_lines_are_translucent_and_the_legend_lists_only_purposes_that_occur(process, tmp_path):
    people = [town.persona(f"p{n}", home=(100 * n, 5), shops=((100 * n + 50, 5),)) for n in range(15)]
    days, trips = styled_lines(process, town.simulate(tmp_path, people))
    assert legend(days) == ["One person's day; darker where more go"]
    assert legend(trips) == ["Work, supplies and deliveries", "Home, worship, school and council"]
    solid = days.renderer().symbols(QgsRenderContext())[0].color().name()
    assert len(colours_drawn(days)) > 1
    assert solid not in colours_drawn(days)


def test_the_lines_are_made_though_the_points_are_too_many(process, tmp_path, monkeypatch):
    run = town.simulate(tmp_path, [town.persona()])
    monkeypatch.setattr(trajectories, "_MOST_POINTS", 3)
    with pytest.raises(QgsProcessingException, match="Skip the points"):
        process("exporttrajectories", RUN=run.path)
    for _again in range(2):  # an earlier result may be replaced
        files = {"DAYS": tmp_path / "days.geojson", "TRIPS": tmp_path / "trips.gpkg"}
        results = process("exporttrajectories", RUN=run.path, POINTS=None, **files)
    assert (results["POINTS"], results["TRIPS"]) == (None, str(tmp_path / "trips.gpkg"))


def test_a_call_that_names_only_the_points_gets_only_those(plugin, tmp_path):
    from qgis import processing

    run = town.simulate(tmp_path, [town.persona()])
    results = processing.run("venicesim:exporttrajectories", {"RUN": str(run.path), "POINTS": "memory:"})
    assert results["POINTS"].featureCount() > 0
    assert (results["DAYS"], results["TRIPS"]) == (None, None)
