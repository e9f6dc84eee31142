"""Fits the styles of the lines for days and trips to what a layer holds: a few people, or a city."""

import math
from collections import Counter
from typing import NamedTuple

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsFeatureRequest,
    QgsProperty,
    QgsRenderContext,
    QgsRendererCategory,
    QgsSymbol,
    QgsVectorLayer,
    QgsVectorLayerUtils,
)

from .legends import round_line


class _Pen(NamedTuple):
    """How one person's lines are drawn."""

    colour: str
    width_mm: float


# Each pen is darker and thinner than the one before, and is drawn over it. So people who share a street all
# show there, and can be told apart in greyscale and with any colour blindness.
_GOLD, _ROSE, _NAVY, _BLACK = "#ddaa33", "#bb5566", "#004488", "#000000"
_PENS_BY_COUNT = {
    1: [_Pen(_NAVY, 0.7)],
    2: [_Pen(_GOLD, 1.1), _Pen(_NAVY, 0.5)],
    3: [_Pen(_GOLD, 1.3), _Pen(_ROSE, 0.8), _Pen(_NAVY, 0.4)],
    4: [_Pen(_GOLD, 1.5), _Pen(_ROSE, 1.0), _Pen(_NAVY, 0.6), _Pen(_BLACK, 0.25)],
}
_EIGHT_PENS = [
    _Pen("#eecc66", 2.0),
    _Pen("#77bbee", 1.7),
    _Pen("#e68a00", 1.4),
    _Pen("#009e8a", 1.15),
    _Pen("#9c2a6e", 0.9),
    _Pen(_NAVY, 0.65),
    _Pen("#3d1f00", 0.45),
    _Pen(_BLACK, 0.25),
]
_MOST_NAMED = len(_EIGHT_PENS)

# Lines fade as they grow in number, so that a street darkens with its use and does not fill up at once.
_MOST_SOLID_LINES = 10
_LEAST_OPACITY_PERCENT = 2
_MOST_WIDE_LINES = 300
_WIDE_MM = 0.5


def fit_day_lines(layer: QgsVectorLayer) -> None:
    """Give each of a few people a colour and a line in the legend. Draw many people's days translucent."""
    if not _has_lines(layer):
        return
    if _has_few_people(layer):
        _colour_by_person(layer)
    else:
        _fade(layer)


def fit_trip_lines(layer: QgsVectorLayer) -> None:
    """The same for trips. Those of many people keep the colours of their purposes, as far as any occur."""
    if _has_lines(layer) and not _has_few_people(layer):
        _drop_unused_categories(layer)
    fit_day_lines(layer)


def _has_lines(layer: QgsVectorLayer) -> bool:
    """Whether there is anything to draw. The user may have saved the layer as a table."""
    return bool(layer.isSpatial() and layer.featureCount())


def _has_few_people(layer: QgsVectorLayer) -> bool:
    agent_ids = layer.uniqueValues(layer.fields().indexOf("agent_id"), _MOST_NAMED + 1)
    return len(agent_ids) <= _MOST_NAMED


def _colour_by_person(layer: QgsVectorLayer) -> None:
    """Draw each person with a pen of their own, under their name."""
    labels = _labels_by_agent(layer)
    pens = _PENS_BY_COUNT.get(len(labels), _EIGHT_PENS[-len(labels) :])
    categories = []
    for level, (agent_id, pen) in enumerate(zip(labels, pens, strict=True)):
        symbol = round_line(pen.colour, pen.width_mm)
        symbol.symbolLayer(0).setRenderingPass(level)
        categories.append(QgsRendererCategory(agent_id, symbol, labels[agent_id]))
    renderer = QgsCategorizedSymbolRenderer("agent_id", categories)
    renderer.setUsingSymbolLevels(True)
    layer.setRenderer(renderer)


def _labels_by_agent(layer: QgsVectorLayer) -> dict[str, str]:
    """What the legend calls each person, in order of their ids. Namesakes are told apart by their ids."""
    request = QgsFeatureRequest().setSubsetOfAttributes(["agent_id", "name"], layer.fields())
    names = {str(line["agent_id"]): str(line["name"]) for line in layer.getFeatures(request)}
    bearers = Counter(names.values())
    labels = {}
    for agent_id, name in sorted(names.items()):
        labels[agent_id] = name if bearers[name] == 1 else f"{name} ({agent_id})"
    return labels


def _drop_unused_categories(layer: QgsVectorLayer) -> None:
    """Take out of the legend each category that no line has."""
    renderer = layer.renderer().clone()
    values, _succeeded = QgsVectorLayerUtils.getValues(layer, renderer.classAttribute())
    in_use = set(values)
    categories = [category for category in renderer.categories() if category.value() in in_use]
    layer.setRenderer(QgsCategorizedSymbolRenderer(renderer.classAttribute(), categories))


def _fade(layer: QgsVectorLayer) -> None:
    """Make the lines the fainter the more there are. The legend's samples, which are nobody's, stay solid."""
    line_count = layer.featureCount()
    share = min(math.sqrt(_MOST_SOLID_LINES / line_count), 1)
    percent = max(round(100 * share), _LEAST_OPACITY_PERCENT)
    opacity = QgsProperty.fromExpression(f'if("agent_id" IS NULL, 100, {percent})')
    renderer = layer.renderer().clone()
    for symbol in renderer.symbols(QgsRenderContext()):
        symbol.setDataDefinedProperty(QgsSymbol.Property.PropertyOpacity, opacity)
        if line_count <= _MOST_WIDE_LINES:
            symbol.setWidth(_WIDE_MM)
    layer.setRenderer(renderer)
