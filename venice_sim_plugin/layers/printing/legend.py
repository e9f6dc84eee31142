"""A sheet's legend: for each layer, a heading with its unit, and those of its classes that the map has."""

import textwrap
from typing import NamedTuple

from qgis.core import (
    QgsExpressionContextUtils,
    QgsFeatureRequest,
    QgsLayerTreeLayer,
    QgsLayoutItemLegend,
    QgsLayoutItemMap,
    QgsLayoutUtils,
    QgsLegendRenderer,
    QgsLegendStyle,
    QgsLegendSymbolItem,
    QgsMapLayer,
    QgsMapLayerLegendUtils,
    QgsRasterLayer,
    QgsRenderContext,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSizeF

from ..backdrop import backdrop_of
from ..styles import STYLE_PROPERTY, style_of, with_trips_counted
from .items import MM_AN_INCH, Box, add_item, literal, set_type
from .papers import Paper
from .restyling import renderer_in
from .scenes import MOVING, Scene

_WALKS = "Walks along a street (there and back counts as two)"
# By a layer's style. Any other layer goes by its name.
_HEADINGS = {
    "positions": "People",
    "positions_by_trade": "People, by trade",
    "positions_by_purpose": "People, by purpose",
    "positions_by_knowledge": "People",
    "crowds": "People out of doors",
    "voyages": "Boats",
    "conversations": "Conversations",
    "places": "Places",
    "streets": "Streets and ferries",
    "thin": "Sources",
    "scenario_areas": "Scenario",
    "footfall": _WALKS,
    "difference": _WALKS,
    "visits": "Visits in the whole run",
    "water_traffic": "Boats passing along a canal",
    "flows": "Trips in the whole run",
    "trips": "The last minutes of their ways",
    "day_lines": "Routes",
    "trip_lines": "Trips",
    "atlas_stops": "Stops",
    "atlas_route": "Route",
}
_NEEDING_NO_LEGEND = ("land", "names")
_LISTED_WHOLE = ("atlas_stops", "atlas_route", "crowds")  # which change with the page or the frame
_CLASSED_RASTERS = ("paletted", "singlebandpseudocolor")  # any other raster is a picture
_STREET_CLASS = 0  # its number in streets.qml, whose other classes are ferries
_NOBODY_CLASS = 0  # its number in footfall.qml
_MOST_CLASSES = 16  # of one layer
_SPLIT_ABOVE_MM = 60
_SPARE_WIDTH = 1.04  # text is printed a little wider than it is measured
_MOST_LETTERS = 36  # in a line
_MOST_COLUMNS = 6


class _Arrangement(NamedTuple):
    """One way of setting a legend."""

    columns: int
    split_layers: bool  # whether a layer's classes may run on into the next column


def add_legend(map_item: QgsLayoutItemMap, scene: Scene, paper: Paper) -> QgsLayoutItemLegend:
    """Add the scene's legend, for the caller to `arrange` and place."""
    legend = QgsLayoutItemLegend(map_item.layout())
    add_item(legend, "legend", Box(0, 0, 1, 1))
    legend.setAutoUpdateModel(False)  # or it would list all the project's layers
    legend.model().rootGroup().clear()
    legend.setLinkedMap(map_item)
    are_streets_covered = False  # by a layer above them, in which case their own line is nowhere seen
    for layer in scene.layers:
        if not _is_explained(layer, scene, map_item.scale()):
            continue
        classes = _classes_drawn(layer, map_item, scene)
        if classes and style_of(layer) == "footfall":
            are_streets_covered = _NOBODY_CLASS in classes
        if classes and style_of(layer) == "streets" and are_streets_covered:
            classes.pop(_STREET_CLASS, None)
        _add_layer(legend, layer, classes)
    _set_spacing(legend, paper)
    return legend


def arrange(legend: QgsLayoutItemLegend, *, most_width_mm: float) -> QSizeF:
    """Set the legend in as many columns as make it lowest within this width, and return its size."""
    sizes = {}
    for split_layers in (False, True):
        for columns in range(1, _MOST_COLUMNS + 1):
            sizes[_Arrangement(columns, split_layers)] = in_columns(
                legend, columns, split_layers=split_layers
            )
    narrow_enough = [arrangement for arrangement, size in sizes.items() if size.width() <= most_width_mm]
    narrow_enough = narrow_enough or [_Arrangement(columns=1, split_layers=False)]

    def lowest(arrangements: list[_Arrangement]) -> _Arrangement:
        return min(arrangements, key=lambda arrangement: sizes[arrangement].height())

    # A layer that is split between columns is harder to read, so that is a last resort.
    best = lowest([arrangement for arrangement in narrow_enough if not arrangement.split_layers])
    if sizes[best].height() > _SPLIT_ABOVE_MM:
        best = lowest(narrow_enough)
    return in_columns(legend, best.columns, split_layers=best.split_layers)


def in_columns(legend: QgsLayoutItemLegend, columns: int, *, split_layers: bool = False) -> QSizeF:
    """Set the legend in so many columns, and return its size."""
    legend.setColumnCount(columns)
    legend.setSplitLayer(split_layers)
    context = QgsLayoutUtils.createRenderContextForLayout(legend.layout(), None)
    size = QgsLegendRenderer(legend.model(), legend.legendSettings()).minimumSize(context)
    return QSizeF(size.width() * _SPARE_WIDTH, size.height())


def _is_explained(layer: QgsMapLayer, scene: Scene, scale: float) -> bool:
    if layer is backdrop_of(scene.project) or not layer.isInScaleRange(scale):
        return False
    if isinstance(layer, QgsRasterLayer):
        return bool(layer.renderer().type() in _CLASSED_RASTERS)
    has_symbols = isinstance(layer, QgsVectorLayer) and layer.renderer() is not None
    return has_symbols and style_of(layer) not in _NEEDING_NO_LEGEND


def _add_layer(
    legend: QgsLayoutItemLegend, layer: QgsMapLayer, classes: dict[int, QgsLegendSymbolItem] | None
) -> None:
    """List a layer with these classes, which are given by their numbers. None lists all that it has."""
    if classes == {}:
        return
    node = legend.model().rootGroup().addLayer(layer)
    heading = _heading(layer)
    if style_of(layer) == "streets" and set(classes or ()) == {_STREET_CLASS}:
        heading = "Streets"
    elif style_of(layer) == "streets" and _STREET_CLASS not in (classes or ()):
        heading = "Ferries"
    if classes is not None:
        if len(classes) > _MOST_CLASSES:
            heading += f" ({len(classes)} classes, not listed)"
            classes = {}
        _list_classes(node, classes, is_restyled=legend.linkedMap().keepLayerStyles())
    node.setCustomProperty("legend/title-label", _fitted(heading))
    legend.model().refreshLayerLegend(node)
    is_one_symbol = classes is not None and [entry.label() for entry in classes.values()] == [""]
    styles = QgsLegendStyle.Style  # the heading of a layer with one symbol stands beside that
    QgsLegendRenderer.setNodeLegendStyle(node, styles.Hidden if is_one_symbol else styles.Subgroup)


def _list_classes(
    node: QgsLayerTreeLayer, classes: dict[int, QgsLegendSymbolItem], *, is_restyled: bool
) -> None:
    QgsMapLayerLegendUtils.setLegendNodeOrder(node, list(classes))
    for number, entry in classes.items():
        if _fitted(entry.label()) != entry.label():
            QgsMapLayerLegendUtils.setLegendNodeUserLabel(node, number, _fitted(entry.label()))
        if is_restyled and entry.symbol() is not None:  # or the legend would show the layer's own
            QgsMapLayerLegendUtils.setLegendNodeCustomSymbol(node, number, entry.symbol())


def _heading(layer: QgsMapLayer) -> str:
    heading = _HEADINGS.get(style_of(layer))
    if heading is None:
        return str(layer.name()).partition(" \N{MIDDLE DOT} ")[0]  # without the number of its run
    if style_of(layer) in ("day_lines", "trip_lines") and layer.renderer().usingSymbolLevels():
        heading += " (widths only tell people apart)"
    return with_trips_counted(heading, layer)


def _fitted(label: str) -> str:
    return literal(textwrap.fill(label, _MOST_LETTERS))


def _classes_drawn(
    layer: QgsMapLayer, map_item: QgsLayoutItemMap, scene: Scene
) -> dict[int, QgsLegendSymbolItem] | None:
    """Each class that has a feature in the scene, as the map draws it, by its number. None for a raster."""
    if not isinstance(layer, QgsVectorLayer):
        return None
    entries = layer.renderer().legendSymbolItems()
    all_keys = {entry.ruleKey() for entry in entries}
    keys = all_keys if style_of(layer) in _LISTED_WHOLE else _keys_drawn(layer, map_item, scene)
    if not keys & all_keys:
        return {}
    own_style = map_item.layerStyleOverrides().get(layer.id())
    as_drawn = renderer_in(own_style).legendSymbolItems() if own_style else entries
    return {
        number: as_drawn[number]
        for number, entry in enumerate(entries)
        if entry.ruleKey() in keys or (not entry.ruleKey() and entry.symbol())  # which is a scale of sizes
    }


def _keys_drawn(layer: QgsVectorLayer, map_item: QgsLayoutItemMap, scene: Scene) -> set[str]:
    """The keys of the classes into which the layer's features in the scene fall."""
    settings = map_item.mapSettings(map_item.extent(), map_item.rect().size(), MM_AN_INCH, False)
    context = QgsRenderContext.fromMapSettings(settings)
    context.setRendererScale(map_item.scale())
    context.expressionContext().appendScope(QgsExpressionContextUtils.layerScope(layer))
    request = QgsFeatureRequest(settings.mapToLayerCoordinates(layer, map_item.extent()))
    if layer.customProperty(STYLE_PROPERTY) in MOVING and "start_s" in layer.fields().names():
        ends = "coalesce(moored_until_s, end_s)" if "moored_until_s" in layer.fields().names() else "end_s"
        request.setFilterExpression(
            f"start_s <= {max(scene.seconds, scene.until_s)} AND {ends} > {scene.seconds}"
        )

    renderer = layer.renderer().clone()
    class_count = len(renderer.legendSymbolItems())
    keys: set[str] = set()
    renderer.startRender(context, layer.fields())
    for feature in layer.getFeatures(request):
        context.expressionContext().setFeature(feature)
        if renderer.willRenderFeature(feature, context):
            keys.update(renderer.legendKeysForFeature(feature, context))
        if len(keys) > class_count:
            break
    renderer.stopRender(context)
    return keys


def _set_spacing(legend: QgsLayoutItemLegend, paper: Paper) -> None:
    styles, top = QgsLegendStyle.Style, QgsLegendStyle.Side.Top
    line_mm = paper.text_pt / 3
    set_type(legend.rstyle(styles.Subgroup), paper.text_pt, bold=True)
    set_type(legend.rstyle(styles.SymbolLabel), paper.text_pt)
    legend.rstyle(styles.Subgroup).setMargin(top, 1.2 * line_mm)
    legend.rstyle(styles.Hidden).setMargin(top, 1.2 * line_mm)
    legend.rstyle(styles.Symbol).setMargin(top, 0.45 * line_mm)
    legend.rstyle(styles.SymbolLabel).setMargin(QgsLegendStyle.Side.Left, 0.6 * line_mm)
    legend.setSymbolHeight(0.9 * line_mm)
    legend.setSymbolWidth(2.4 * line_mm)
    legend.setColumnSpace(1.5 * line_mm)
    legend.setBoxSpace(line_mm / 3)  # for the round ends of wide lines
    legend.setBackgroundEnabled(False)
