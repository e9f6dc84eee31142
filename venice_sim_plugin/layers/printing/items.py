"""The plain pieces of a print layout: text and a scale bar. Lengths on the page are in millimetres."""

from typing import Any, NamedTuple

from qgis.core import (
    QgsLayoutItem,
    QgsLayoutItemLabel,
    QgsLayoutItemMap,
    QgsLayoutItemScaleBar,
    QgsPrintLayout,
    QgsScaleBarSettings,
    QgsTextFormat,
    QgsUnitTypes,
)
from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QColor, QFont, QFontInfo, QFontMetricsF

from ...core.base.legend_classes import round_numbers
from .papers import Paper

MM_AN_INCH = 25.4
_MM_A_POINT = MM_AN_INCH / 72
_FONTS = ("Arial", "Liberation Sans", "Nimbus Sans")  # Windows and macOS have the first
_INK = QColor("#222222")
_TRANSLUCENT_WHITE = QColor(255, 255, 255, 190)
_ZERO_WIDTH_SPACE = "\u200b"
_MEASURED_AT_PX = 200  # text is measured large, where hinting does not change its widths
_WIDTH_TO_TRUST = 0.97  # QGIS may wrap a line a little sooner than Qt does


class Box(NamedTuple):
    """A rectangle on the page, measured from the page's upper left corner."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """How far its right edge is from the page's left."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """How far its lower edge is from the page's top."""
        return self.top + self.height


def add_item(item: QgsLayoutItem, item_id: str, box: Box) -> None:
    """Put a new item on its layout's page. `sheet.itemById(item_id)` finds it again."""
    item.setId(item_id)  # noqa: QGS202
    item.layout().addLayoutItem(item)
    place(item, box)


def place(item: QgsLayoutItem, box: Box) -> None:
    """Move and resize an item."""
    item.attemptSetSceneRect(QRectF(*box))


def add_label(
    sheet: QgsPrintLayout, item_id: str, text: str, box: Box, *, size_pt: float, bold: bool = False
) -> None:
    """Put text on the page. QGIS works out whatever in it stands between [% and %]: see `literal`."""
    label = QgsLayoutItemLabel(sheet)
    add_item(label, item_id, box)
    label.setText(text)
    label.setMargin(0)
    set_type(label, size_pt, bold=bold)


def literal(text: str) -> str:
    """The text for a label, changed invisibly so that QGIS takes no part of it for an expression."""
    return text.replace("[%", f"[{_ZERO_WIDTH_SPACE}%")


def text_height(text: str, width_mm: float, size_pt: float, *, bold: bool = False) -> float:
    """How high a label of this width must be to hold the text, which wraps."""
    font = _font(bold)
    font.setPixelSize(_MEASURED_AT_PX)
    mm_a_pixel = size_pt * _MM_A_POINT / _MEASURED_AT_PX
    room = QRectF(0, 0, _WIDTH_TO_TRUST * width_mm / mm_a_pixel, 0)
    needed = QFontMetricsF(font).boundingRect(room, int(Qt.TextFlag.TextWordWrap), text)
    return float(needed.height() * mm_a_pixel)


def add_scale_bar(map_item: QgsLayoutItemMap, map_box: Box, paper: Paper, *, follows_the_map: bool) -> None:
    """Add a bar in the map's lower left corner. It has a round length, unless it must follow the map."""
    bar = QgsLayoutItemScaleBar(map_item.layout())
    bar.setLinkedMap(map_item)
    bar.setStyle("Line Ticks Up")
    bar.applyDefaultSize(QgsUnitTypes.DistanceUnit.DistanceMeters)
    bar.setUnits(QgsUnitTypes.DistanceUnit.DistanceMeters)
    bar.setUnitLabel("m")
    bar.setNumberOfSegmentsLeft(0)
    bar.setNumberOfSegments(1)
    if follows_the_map:
        bar.setSegmentSizeMode(QgsScaleBarSettings.SegmentSizeMode.SegmentSizeFitWidth)
        bar.setMinimumBarWidth(map_box.width / 12)
        bar.setMaximumBarWidth(map_box.width / 6)
    else:
        width_m = map_item.extent().width()
        bar.setUnitsPerSegment(round_numbers(width_m / 10, width_m)[0])
    bar.setHeight(1.2 * paper.symbol_scale)
    bar.setLabelBarSpace(0.6)
    bar.setBoxContentSpace(0.5)
    set_type(bar, paper.text_pt)

    height = 2 * paper.text_pt * _MM_A_POINT + 1
    add_item(bar, "scale", Box(map_box.left + 1.5, map_box.bottom - height - 1, map_box.width / 4, height))
    bar.resizeToMinimumWidth()
    bar.setBackgroundColor(_TRANSLUCENT_WHITE)
    bar.setBackgroundEnabled(True)
    map_item.addLabelBlockingItem(bar)


def set_type(item: Any, size_pt: float, *, bold: bool = False) -> None:
    """Set the font of an item's text. Text formats replaced fonts between QGIS 3.24 and 3.30."""
    font = _font(bold)
    font.setPointSizeF(size_pt)
    if hasattr(item, "setTextFormat"):
        text_format = QgsTextFormat.fromQFont(font)
        text_format.setColor(_INK)  # noqa: QGS202
        item.setTextFormat(text_format)
    else:
        item.setFont(font)


def _font(bold: bool) -> QFont:
    installed = [family for family in _FONTS if QFontInfo(QFont(family)).family().startswith(family)]
    font = QFont(installed[0] if installed else _FONTS[0])
    font.setBold(bold)
    return font
