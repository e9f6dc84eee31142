"""Colours the layer People: by activity, trade or purpose, or by who has learnt a piece of news."""

import json
from enum import StrEnum

from qgis.core import QgsExpressionContextUtils, QgsMapLayer, QgsRenderContext, QgsVectorLayer
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from .styles import apply_style

_FEW_PROPERTY = "venice_sim/few"  # of a layer People whose dots are enlarged
_LEAST_LARGE_DOT_MM = 3
_LARGE_DOT_FACTOR = 1.6
_ITEM_VARIABLE = "venice_sim_item"
_KNOWERS_VARIABLE = "venice_sim_knowers"  # as JSON, for positions_by_knowledge.qml


class Colouring(StrEnum):
    """What the colours of the layer People show. Each value is the name of a style."""

    BY_ACTIVITY = "positions"
    BY_TRADE = "positions_by_trade"
    BY_PURPOSE = "positions_by_purpose"
    BY_KNOWLEDGE = "positions_by_knowledge"


def colour_people(layer: QgsMapLayer, colouring: Colouring) -> None:
    """Colour the layer People."""
    apply_style(layer, colouring)
    if layer.customProperty(_FEW_PROPERTY):
        stand_out(layer)
    layer.triggerRepaint()


def stand_out(people: QgsVectorLayer) -> None:
    """Draw a few people as large, solid dots with a dark rim, now and in any later colouring."""
    people.setCustomProperty(_FEW_PROPERTY, True)
    renderer = people.renderer().clone()
    for symbol in renderer.symbols(QgsRenderContext()):
        symbol.setSize(max(symbol.size() * _LARGE_DOT_FACTOR, _LEAST_LARGE_DOT_MM))
        dot = symbol.symbolLayer(0)
        dot.setColor(QColor(dot.color().name()))  # noqa: QGS202
        dot.setStrokeStyle(Qt.PenStyle.SolidLine)
        dot.setStrokeColor(QColor("#2b2b2b"))
        dot.setStrokeWidth(0.3)
    people.setRenderer(renderer)


def colour_by_knowledge(layer: QgsVectorLayer, item_id: str, learning_times: dict[str, int]) -> None:
    """Colour the layer People by who has learnt an item. `learning_times` has the second for each knower."""
    colour_people(layer, Colouring.BY_KNOWLEDGE)
    QgsExpressionContextUtils.setLayerVariable(layer, _ITEM_VARIABLE, item_id)
    QgsExpressionContextUtils.setLayerVariable(layer, _KNOWERS_VARIABLE, json.dumps(learning_times))
    renderer = layer.renderer().clone()
    renderer.updateCategoryLabel(0, f"{renderer.categories()[0].label()}: {item_id}")  # noqa: QGS201
    layer.setRenderer(renderer)


def item_coloured(layer: QgsVectorLayer) -> str:
    """The id of the item by which the layer People was last coloured."""
    return str(QgsExpressionContextUtils.layerScope(layer).variable(_ITEM_VARIABLE) or "")


def colouring_of(layer: QgsVectorLayer) -> Colouring:
    """How the layer People is coloured, as the columns that its style reads show."""
    columns = layer.renderer().usedAttributes(QgsRenderContext())
    if "agent_id" in columns:
        return Colouring.BY_KNOWLEDGE
    if "category" in columns:
        return Colouring.BY_TRADE
    return Colouring.BY_PURPOSE if "purpose" in columns else Colouring.BY_ACTIVITY
