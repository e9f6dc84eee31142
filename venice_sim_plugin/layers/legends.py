"""Fits a style to its layer's figures: classes with round limits, and sizes with their numbers."""

import math
from collections.abc import Collection
from itertools import cycle, pairwise
from typing import NamedTuple

from qgis.core import (
    QgsCentroidFillSymbolLayer,
    QgsDataDefinedSizeLegend,
    QgsLineSymbol,
    QgsMarkerSymbol,
    QgsProperty,
    QgsRendererCategory,
    QgsRuleBasedRenderer,
    QgsSymbolLayer,
    QgsVectorLayer,
    QgsVectorLayerUtils,
)
from qgis.PyQt.QtGui import QColor

from ..core.base.legend_classes import class_in_words, fitted_classes, round_numbers
from ..core.base.text import counted
from ..core.experiments.changes import FEWER, MORE, UNCHANGED

HAS_CHANGED = f"\"change\" IN ('{MORE}', '{FEWER}')"  # an expression
_COLOURS = {MORE: "#d55e00", FEWER: "#0072b2"}
_FURTHER_COLOURS = ("#332288", "#882255", "#999933", "#44aa99", "#661100", "#555555")
_GREY = "#c9c3b8"
_GREY_WIDTH_MM = 0.15
_WIDTHS_MM = (2.2, 1.3, 0.7, 0.25)  # of the classes, from that of the greatest changes down
_LEAST_CHANGE = 0.01  # that a map records
_SIZE_SAMPLE = {"name": "circle", "color": "255,255,255,255", "outline_color": "90,90,90,255"}
_MEANS_BY_TYPE = "if(lower(attribute($currentfeature, 'Type')) IN ('traghetto', 'ferry'), 'ferry', 'walk')"
_CURFEW = "curfew"
_RING = {"name": "circle", "size": "5", "color": "0,0,0,0"}
_RING_COLOUR = "#5c0f40"
# In millimetres on the map. The legend's sample has no geometry, and gets no ring.
_IS_SMALLER_THAN_RING = "coalesce(sqrt(area($geometry)) * 1000 / @map_scale < 3, false)"


class _Class(NamedTuple):
    """The changes that are greater than `above`, and no greater than `up_to`, in either direction."""

    above: float
    up_to: float
    width_mm: float

    def holds(self, size: float) -> bool:
        return self.above < size <= self.up_to


def classify_differences(layer: QgsVectorLayer) -> None:
    """Draw a difference map in classes of change. Both directions share their limits and their widths."""
    sizes = _sizes_of_changes(layer)
    classes = _classes(sizes[MORE] + sizes[FEWER])

    root = QgsRuleBasedRenderer.Rule(None)
    for change, in_order in ((MORE, classes), (FEWER, classes[::-1])):
        for size_class in in_order:
            if any(size_class.holds(size) for size in sizes[change]):
                root.appendChild(_rule(change, size_class))
    is_of_two_runs = bool(layer.uniqueValues(layer.fields().indexOf("change")) & {UNCHANGED})
    label = "Unchanged" if is_of_two_runs else "Within seed noise"
    condition = f"NOT {HAS_CHANGED}"
    if layer.featureCount() > len(sizes[MORE]) + len(sizes[FEWER]):
        root.appendChild(QgsRuleBasedRenderer.Rule(round_line(_GREY, _GREY_WIDTH_MM), 0, 0, condition, label))

    renderer = QgsRuleBasedRenderer(root)
    renderer.setOrderBy(layer.renderer().orderBy())  # the style's, which draws the greatest changes last
    renderer.setOrderByEnabled(True)
    layer.setRenderer(renderer)


def fit_classes(layer: QgsVectorLayer, *, unit: str) -> None:
    """Move the limits of a layer's classes to round numbers between its usual and its greatest figure.

    A class for zero stays as it is. With too narrow a range of figures, the lowest classes are dropped.
    """
    renderer = layer.renderer().clone()
    values = QgsVectorLayerUtils.getDoubleValues(layer, renderer.classAttribute())[0]
    figures = [value for value in values if value > 0]
    if not figures:
        return
    has_class_for_zero = any(span.upperValue() == 0 for span in renderer.ranges())
    first = 1 if has_class_for_zero else 0  # of the classes that are moved
    classes = fitted_classes(figures, most=len(renderer.ranges()) - first)
    while len(renderer.ranges()) - first > len(classes):
        renderer.deleteClass(first)

    for index, (lower, upper) in enumerate(classes, start=first):
        label = class_in_words(lower, upper) if lower else f"{class_in_words(lower, upper)} {unit}"
        renderer.updateRangeLowerValue(index, lower)  # noqa: QGS201
        renderer.updateRangeUpperValue(index, upper)  # noqa: QGS201
        renderer.updateRangeLabel(index, label)  # noqa: QGS201
    layer.setRenderer(renderer)


def scale_visits(layer: QgsVectorLayer) -> None:
    """Add to the legend of visits a few circles, each with the number that its size stands for."""
    if not layer.featureCount():
        return
    most = layer.maximumValue(layer.fields().indexOf("visits"))
    well_below = [round(number) for number in round_numbers(1, most) if number <= most / 3]
    middling = max(well_below, default=1)
    counts = sorted({most, middling, 1}, reverse=True)
    sizes = QgsDataDefinedSizeLegend()
    sizes.setTitle("Size")
    sizes.setSymbol(QgsMarkerSymbol.createSimple(_SIZE_SAMPLE))
    diameters_mm = {count: 1 + 7 * math.sqrt(count / most) for count in counts}  # as in visits.qml
    sizes.setClasses([sizes.SizeClass(diameters_mm[count], counted(count, "visit")) for count in counts])
    renderer = layer.renderer().clone()
    renderer.setSourceSymbol(sizes.symbol().clone())  # without one, QGIS lists no sizes
    renderer.setDataDefinedSizeLegend(sizes)
    layer.setRenderer(renderer)


def mark_scenario_areas(layer: QgsVectorLayer) -> None:
    """Say what a scenario does in its areas, and ring each that is too small to be seen, such as a bridge."""
    (rule,) = layer.renderer().rootRule().children()
    effects = layer.uniqueValues(layer.fields().indexOf("what"))
    if _CURFEW not in effects:
        rule.setLabel("Closed")
    elif len(effects) == 1:
        rule.setLabel("Under curfew")
    rule.setLabel(f"{rule.label()} (ringed if small)")

    is_enabled = QgsSymbolLayer.Property.PropertyLayerEnabled
    is_small = QgsProperty.fromExpression(_IS_SMALLER_THAN_RING)
    for colour, width_mm in (("white", 0.9), (_RING_COLOUR, 0.45)):
        circle = QgsMarkerSymbol.createSimple(
            _RING | {"outline_color": colour, "outline_width": str(width_mm)}
        )
        circle.symbolLayer(0).setDataDefinedProperty(is_enabled, is_small)
        ring = QgsCentroidFillSymbolLayer()
        ring.setSubSymbol(circle)
        ring.setPointOnAllParts(False)
        rule.symbol().appendSymbolLayer(ring)  # noqa: QGS202


def fit_groups(layer: QgsVectorLayer) -> None:
    """List the groups that a map of the register has, which wording.toml names.

    One that the style knows keeps its symbol. The others take those that are left, and then new colours.
    """
    renderer = layer.renderer().clone()
    symbol_of = {category.value(): category.symbol().clone() for category in renderer.categories()}
    groups = layer.uniqueValues(layer.fields().indexOf("group"))
    if groups <= set(symbol_of):
        return
    model = next(iter(symbol_of.values()))
    spare = [symbol for group, symbol in symbol_of.items() if group not in groups]
    colours = cycle(_FURTHER_COLOURS)
    renderer.deleteAllCategories()
    for group in sorted(groups):
        if group in symbol_of:
            symbol = symbol_of[group]
        elif spare:
            symbol = spare.pop(0)
        else:
            symbol = model.clone()
            symbol.setColor(QColor(next(colours)))  # noqa: QGS202
        renderer.addCategory(QgsRendererCategory(group, symbol.clone(), group))
    layer.setRenderer(renderer)


def tell_ferries_by_type(layer: QgsVectorLayer) -> None:
    """Draw the ferries of streets that have not been prepared, and so have no column `means`."""
    if layer.fields().lookupField("means") < 0:
        renderer = layer.renderer().clone()
        renderer.setClassAttribute(_MEANS_BY_TYPE)
        layer.setRenderer(renderer)


def drop_categories(layer: QgsVectorLayer, values: Collection[str]) -> None:
    """Take the categories with these values out of a layer's style, and so out of its legend."""
    renderer = layer.renderer().clone()
    for value in values:
        if (index := renderer.categoryIndexForValue(value)) >= 0:
            renderer.deleteCategory(index)
    layer.setRenderer(renderer)


def _sizes_of_changes(layer: QgsVectorLayer) -> dict[str, list[float]]:
    """By how much each street with more footfall has changed, and each with less."""
    sizes: dict[str, list[float]] = {MORE: [], FEWER: []}
    for street in layer.getFeatures(HAS_CHANGED):
        sizes[street["change"]].append(max(abs(street["delta"]), _LEAST_CHANGE))
    return sizes


def _classes(sizes: list[float]) -> list[_Class]:
    """Classes that hold all these sizes, the greatest first. The last has no lower limit."""
    if not sizes:
        return []
    limits = round_numbers(min(sizes), max(sizes))[::-1]
    if len(limits) > len(_WIDTHS_MM):
        every_other = limits[::2]
        limits = every_other[: len(_WIDTHS_MM)]
    ranges = pairwise([*limits, 0])
    return [_Class(above, up_to, width) for (up_to, above), width in zip(ranges, _WIDTHS_MM, strict=False)]


def _rule(change: str, size_class: _Class) -> QgsRuleBasedRenderer.Rule:
    """The rule for one class in one direction, with a label such as "Over 50, up to 200 more a day"."""
    above, up_to, width_mm = size_class
    condition = f'"change" = \'{change}\' AND abs("delta") <= {up_to}'
    if above:
        condition += f' AND abs("delta") > {above}'
    symbol = round_line(_COLOURS[change], width_mm)
    label = f"{class_in_words(above, up_to)} {change} a day"
    return QgsRuleBasedRenderer.Rule(symbol, 0, 0, condition, label)


def round_line(colour: str, width_mm: float) -> QgsLineSymbol:
    """The symbol of a plain line, with round ends and corners."""
    return QgsLineSymbol.createSimple(
        {"line_color": colour, "line_width": str(width_mm), "capstyle": "round", "joinstyle": "round"}
    )
