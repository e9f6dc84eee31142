"""Draws frames of a run, and prints how many dots and agents each shows. Run it under a given TZ."""

import json
import sys

from qgis.core import (
    QgsDateTimeRange,
    QgsExpressionContextUtils,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsMarkerSymbolLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSize

from venice_sim.api import read_run
from venice_sim.tools.headless import qgis
from venice_sim.venice_sim_plugin.layers.run_layers import positions_layer
from venice_sim.venice_sim_plugin.layers.temporal import moment

drawn = []


class Counter(QgsMarkerSymbolLayer):
    """Stands in for a style's marker, with the same condition, and notes what QGIS asks it to draw."""

    def layerType(self):
        return "counter"

    def properties(self):
        return {}

    def clone(self):
        twin = Counter()
        self.copyDataDefinedProperties(twin)
        return twin

    def usedAttributes(self, context):
        return super().usedAttributes(context) | {"agent_id", "start_s", "end_s"}

    def renderPoint(self, _point, context):
        drawn.append([context.feature()[name] for name in ("agent_id", "start_s", "end_s")])


def frames(layer, run):
    assert layer.temporalProperties().isActive()
    renderer = layer.renderer()
    for index, category in enumerate(renderer.categories()):
        symbol, counter = category.symbol().clone(), Counter()
        counter.setDataDefinedProperties(symbol.symbolLayer(0).dataDefinedProperties())
        symbol.changeSymbolLayer(0, counter)
        renderer.updateCategorySymbol(index, symbol)
    view = QgsMapSettings()
    view.setLayers([layer])
    view.setDestinationCrs(layer.crs())
    view.setOutputSize(QSize(50, 50))
    view.setExtent(layer.extent().buffered(100))
    view.setIsTemporal(True)
    for start, length in [
        *((s, 300) for s in range(0, run.duration_s, 1800)),
        *((s, 20) for s in range(28_800, 29_400, 20)),
    ]:
        view.setTemporalRange(QgsDateTimeRange(moment(run, start), moment(run, start + length), True, False))
        context = view.expressionContext()
        context.appendScope(QgsExpressionContextUtils.mapSettingsScope(view))
        view.setExpressionContext(context)
        drawn.clear()
        job = QgsMapRendererSequentialJob(view)
        job.start()
        job.waitForFinished()
        yield len(drawn), len({agent for agent, begins, ends in drawn if begins <= start < ends})


def main():
    run = read_run(sys.argv[1])
    layers = positions_layer(run), QgsVectorLayer(f"{run.path}|layername=positions", "plain", "ogr")
    layers[1].loadDefaultStyle()  # as the desktop does with each layer that is added
    print(json.dumps({layer.providerType(): sorted(set(frames(layer, run))) for layer in layers}))


with qgis():
    main()
