"""Gives layers the styles in styles/."""

import json
from collections.abc import Callable
from enum import StrEnum
from functools import partial

from qgis.core import (
    QgsExpressionContextUtils,
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsRenderContext,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor, QIcon
from qgis.PyQt.QtXml import QDomDocument

from ..core.base.about import STYLES
from ..core.runfile.styles import style_text
from .legends import (
    classify_differences,
    drop_categories,
    fit_classes,
    fit_groups,
    mark_scenario_areas,
    scale_visits,
    tell_ferries_by_type,
)
from .route_lines import fit_day_lines, fit_trip_lines

WATER = QColor("#d6e6ee")
DIFFERENCE = "difference"
# The styles that follow the layer's figures, each with what makes it do so.
_FITTED_TO_FIGURES: dict[str, Callable[[QgsVectorLayer], None]] = {
    DIFFERENCE: classify_differences,
    "footfall": partial(fit_classes, unit="a day"),
    "water_traffic": partial(fit_classes, unit="a day"),
    "flows": partial(fit_classes, unit="trips, on the right of their way"),
    "visits": scale_visits,
    "day_lines": fit_day_lines,
    "trip_lines": fit_trip_lines,
    "scenario_areas": mark_scenario_areas,
    **dict.fromkeys(("economic", "social", "institutional"), fit_groups),
    "streets": tell_ferries_by_type,
}
STYLE_PROPERTY = "venice_sim/style"  # of a layer of a run or a comparison: the style by which it is found
_LOOK_PROPERTY = "venice_sim/look"  # of any layer: the style that it was last given
# Of an algorithm's output until it is in its run's group: the path of the run from which it was made.
UNPLACED_PROPERTY = "venice_sim/made_from"
_FEW_PROPERTY = "venice_sim/few"  # of a layer People whose dots are enlarged
# Of a run's layer: the values that the run cannot have, with commas between them.
ABSENT_PROPERTY = "venice_sim/absent"
_STYLES_BY_MEANS = ("positions", "trips", "streets")  # whose categories such values are
_LEAST_LARGE_DOT_MM = 3
_LARGE_DOT_FACTOR = 1.6
_ITEM_VARIABLE = "venice_sim_item"
_KNOWERS_VARIABLE = "venice_sim_knowers"  # as JSON, for positions_by_knowledge.qml
# QGIS takes a post-processor over, but loses its Python half unless something else holds it.
_waiting_stylers: list["Styler"] = []


def icon() -> QIcon:
    """The plugin's icon."""
    return QIcon(str(STYLES / "icon.svg"))


def apply_style(layer: QgsMapLayer, style: str, *, is_venetian: bool = False) -> None:
    """Give a layer the style in styles/<style>.qml. If there is no such file, the layer stays as it is."""
    text = style_text(style, is_venetian=is_venetian)
    if not text:
        return
    # Not by `loadNamedStyle`, which prefers whatever style a GeoPackage holds.
    document = QDomDocument()
    document.setContent(text)
    layer.importNamedStyle(document)  # noqa: QGS201
    layer.setCustomProperty(_LOOK_PROPERTY, str(style))
    if style in _FITTED_TO_FIGURES and layer.isSpatial():  # the user may have saved it as a table
        _FITTED_TO_FIGURES[style](layer)
    if style in _STYLES_BY_MEANS and (absent := layer.customProperty(ABSENT_PROPERTY)):
        drop_categories(layer, absent.split(","))


def style_of(layer: QgsMapLayer) -> str:
    """The name of the style that the plugin last gave a layer. It is empty for a layer of the user's own."""
    # A project of an earlier release has only the property by which a run's layers are found.
    return str(layer.customProperty(_LOOK_PROPERTY) or layer.customProperty(STYLE_PROPERTY) or "")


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


def titled(title: str, synthetic: bool) -> str:
    """The title, with a warning after it if what it names comes from the invented sample city."""
    return f"{title} (synthetic)" if synthetic else title


def with_trips_counted(title: str, analysis: QgsVectorLayer) -> str:
    """The title of an analysis, with its conditions after it if it counts only some trips."""
    column = analysis.fields().indexOf("only")
    if column < 0:
        return title
    return title + "".join(f" ({conditions})" for conditions in analysis.uniqueValues(column, 1))


class Styler(QgsProcessingLayerPostProcessorInterface):
    """Styles an algorithm's output when QGIS loads it."""

    def __init__(self, *, style: str, synthetic: bool, run_file: str) -> None:
        super().__init__()
        self._style = style
        self._synthetic = synthetic
        self._run_file = run_file  # from which the output was made; it may be empty
        _waiting_stylers.append(self)

    def postProcessLayer(
        self, layer: QgsMapLayer, _context: QgsProcessingContext, _feedback: QgsProcessingFeedback
    ) -> None:
        """Style and title the layer that QGIS has just loaded."""
        apply_style(layer, self._style)
        layer.setName(titled(with_trips_counted(layer.name(), layer), self._synthetic))
        if self._run_file:
            layer.setCustomProperty(UNPLACED_PROPERTY, self._run_file)
        _waiting_stylers.remove(self)
