"""The legends of difference and footfall maps: classes with round limits, which follow the figures."""

import math
from itertools import pairwise
from typing import NamedTuple

from qgis.core import QgsLineSymbol, QgsRuleBasedRenderer, QgsVectorLayer

from ..core.experiments.changes import FEWER, MORE, UNCHANGED

HAS_CHANGED = f"\"change\" IN ('{MORE}', '{FEWER}')"  # an expression
_COLOURS = {MORE: "#d55e00", FEWER: "#0072b2"}
_GREY = "#c9c3b8"
_GREY_WIDTH_MM = 0.15
_WIDTHS_MM = (2.2, 1.3, 0.7, 0.35)  # of the classes, from that of the greatest changes down
_ROUND_DIGITS = (1, 2, 5)
_LEAST_CHANGE = 0.01  # that a map records


class _Class(NamedTuple):
    """The changes that are greater than `above`, and no greater than `up_to`, in either direction."""

    above: float
    up_to: float
    width_mm: float

    def holds(self, size: float) -> bool:
        return self.above < size <= self.up_to


def classify_differences(layer: QgsVectorLayer) -> None:
    """Draw a difference map in classes of change. Both directions share their limits and their widths."""
    if not layer.isSpatial():  # it was saved as a table
        return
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
        root.appendChild(QgsRuleBasedRenderer.Rule(_line(_GREY, _GREY_WIDTH_MM), 0, 0, condition, label))

    renderer = QgsRuleBasedRenderer(root)
    renderer.setOrderBy(layer.renderer().orderBy())  # the style's, which draws the greatest changes last
    renderer.setOrderByEnabled(True)
    layer.setRenderer(renderer)


def fit_footfall(layer: QgsVectorLayer) -> None:
    """Lower the limits of a footfall map's classes if its busiest street is in none of the upper two."""
    if not (layer.isSpatial() and layer.featureCount()):
        return
    renderer = layer.renderer().clone()
    ranges = renderer.ranges()
    busiest = layer.maximumValue(layer.fields().indexOf(renderer.classAttribute()))
    if not 0 < busiest <= ranges[-2].lowerValue():
        return
    below_busiest = _round_numbers(busiest / 100, busiest)[:-1]
    limits = [0, *below_busiest[1 - len(ranges) :], ranges[-1].upperValue()]
    for index, (lower, upper) in enumerate(pairwise(limits)):
        span = f"{lower:g} to {upper:g}" if lower else f"Up to {upper:g} a day"
        renderer.updateRangeLowerValue(index, lower)  # noqa: QGS201
        renderer.updateRangeUpperValue(index, upper)  # noqa: QGS201
        renderer.updateRangeLabel(index, f"Over {lower:g}" if upper == limits[-1] else span)  # noqa: QGS201
    layer.setRenderer(renderer)


def _sizes_of_changes(layer: QgsVectorLayer) -> dict[str, list[float]]:
    """By how much each street with more people has changed, and each with fewer."""
    sizes: dict[str, list[float]] = {MORE: [], FEWER: []}
    for street in layer.getFeatures(HAS_CHANGED):
        sizes[street["change"]].append(max(abs(street["delta"]), _LEAST_CHANGE))
    return sizes


def _classes(sizes: list[float]) -> list[_Class]:
    """Classes that hold all these sizes, the greatest first. The last has no lower limit."""
    if not sizes:
        return []
    limits = _round_numbers(min(sizes), max(sizes))[::-1]
    if len(limits) > len(_WIDTHS_MM):
        limits = limits[::2][: len(_WIDTHS_MM)]
    ranges = pairwise([*limits, 0])
    return [_Class(above, up_to, width) for (up_to, above), width in zip(ranges, _WIDTHS_MM, strict=False)]


def _round_numbers(least: float, greatest: float) -> list[float]:
    """Numbers such as 0.5, 1, 2, 5 and 10, from the first that reaches `least` to that for `greatest`."""
    powers = range(math.floor(math.log10(least)), math.floor(math.log10(greatest)) + 2)
    numbers = [float(f"{digit}e{power}") for power in powers for digit in _ROUND_DIGITS]
    last = min(number for number in numbers if number >= greatest)
    return [number for number in numbers if least <= number <= last]


def _rule(change: str, size_class: _Class) -> QgsRuleBasedRenderer.Rule:
    """The rule for one class in one direction, with a label such as "50 to 200 more a day"."""
    above, up_to, width_mm = size_class
    condition = f'"change" = \'{change}\' AND abs("delta") <= {up_to}'
    span = f"Up to {up_to:,.10g}"
    if above:
        condition += f' AND abs("delta") > {above}'
        span = f"{above:,.10g} to {up_to:,.10g}"
    symbol = _line(_COLOURS[change], width_mm)
    return QgsRuleBasedRenderer.Rule(symbol, 0, 0, condition, f"{span} {change} a day")


def _line(colour: str, width_mm: float) -> QgsLineSymbol:
    return QgsLineSymbol.createSimple(
        {"line_color": colour, "line_width": str(width_mm), "capstyle": "round", "joinstyle": "round"}
    )
