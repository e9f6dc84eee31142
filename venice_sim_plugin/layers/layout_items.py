"""The pieces of a print layout: labels, a legend and a scale bar. Lengths on the page are in millimetres."""

from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from qgis.core import (
    QgsLayoutExporter,
    QgsLayoutItem,
    QgsLayoutItemLabel,
    QgsLayoutItemLegend,
    QgsLayoutItemMap,
    QgsLayoutItemScaleBar,
    QgsLayoutPoint,
    QgsLegendRenderer,
    QgsLegendStyle,
    QgsMapLayer,
    QgsPrintLayout,
    QgsScaleBarSettings,
    QgsTextFormat,
    QgsUnitTypes,
)
from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QColor, QFont

from ..core.base.errors import InputError
from ..core.base.files import replacing
from ..core.base.output_kinds import PICTURE, SIGNATURE
from .translation import tr

Corner: TypeAlias = QgsLayoutItem.ReferencePoint
PRINT_DPI = 200
_INK = QColor("#2b2b2b")
_TRANSLUCENT_WHITE = QColor(255, 255, 255, 225)
_ZERO_WIDTH_SPACE = "\u200b"


class Box(NamedTuple):
    """A rectangle on the page, measured from the page's upper left corner."""

    left: float
    top: float
    width: float
    height: float


def add_item(item: QgsLayoutItem, item_id: str, box: Box) -> None:
    """Put a new item on its layout's page. `sheet.itemById(item_id)` finds it again."""
    item.setId(item_id)  # noqa: QGS201
    item.layout().addLayoutItem(item)
    item.attemptSetSceneRect(QRectF(box.left, box.top, box.width, box.height))


def add_label(
    sheet: QgsPrintLayout, item_id: str, text: str, box: Box, *, size_pt: float, align_right: bool = False
) -> None:
    """Put text on the page. QGIS works out whatever in it stands between [% and %]: see `literal`."""
    label = QgsLayoutItemLabel(sheet)
    add_item(label, item_id, box)
    label.setText(text)
    _set_text_size(label, size_pt)
    if align_right:
        label.setHAlign(Qt.AlignmentFlag.AlignRight)


def literal(text: str) -> str:
    """The text for a label, changed invisibly so that QGIS takes no part of it for an expression."""
    return text.replace("[%", f"[{_ZERO_WIDTH_SPACE}%")


def add_legend(
    map_item: QgsLayoutItemMap, layers: list[QgsMapLayer], *, corner: Corner, x_mm: float, y_mm: float
) -> None:
    """Add a legend of these layers' symbols, without the layers' names, with its `corner` at x and y."""
    legend = QgsLayoutItemLegend(map_item.layout())
    add_item(legend, "legend", Box(left=0, top=0, width=38, height=50))
    legend.setLinkedMap(map_item)

    legend.setAutoUpdateModel(False)  # or it would list all the project's layers
    entries = legend.model().rootGroup()
    entries.clear()
    for layer in layers:
        entry = entries.addLayer(layer)
        QgsLegendRenderer.setNodeLegendStyle(entry, QgsLegendStyle.Style.Hidden)

    _set_text_size(legend.rstyle(QgsLegendStyle.Style.SymbolLabel), size_pt=7.5)
    legend.setSymbolHeight(2.5)
    legend.setSymbolWidth(6)
    legend.rstyle(QgsLegendStyle.Style.Symbol).setMargin(QgsLegendStyle.Side.Top, 1.5)
    legend.setBackgroundColor(_TRANSLUCENT_WHITE)
    legend.setReferencePoint(corner)
    legend.attemptMove(QgsLayoutPoint(x_mm, y_mm))


def add_scale_bar(map_item: QgsLayoutItemMap) -> None:
    """Add a scale bar in the map's lower left corner."""
    bar = QgsLayoutItemScaleBar(map_item.layout())
    bar.setLinkedMap(map_item)
    bar.setStyle("Line Ticks Up")
    bar.applyDefaultSize(QgsUnitTypes.DistanceUnit.DistanceMeters)
    bar.setSegmentSizeMode(QgsScaleBarSettings.SegmentSizeMode.SegmentSizeFitWidth)
    bar.setMinimumBarWidth(25)
    bar.setMaximumBarWidth(55)
    bar.setNumberOfSegmentsLeft(0)
    bar.setHeight(1.5)
    bar.setLabelBarSpace(1)
    _set_text_size(bar, size_pt=8)

    map_bottom = map_item.y() + map_item.rect().height()
    add_item(bar, "scale", Box(left=map_item.x() + 4, top=map_bottom - 11, width=60, height=9))


def save_image(sheet: QgsPrintLayout, path: Path, dpi: float = PRINT_DPI) -> None:
    """Write the layout's first page as a picture, marked so that the guard knows it for Venice Sim's."""
    image = QgsLayoutExporter(sheet).renderPageToImage(0, dpi=dpi)
    image.setText("Comment", SIGNATURE)
    with replacing(path, PICTURE) as draft:
        if not image.save(str(draft)):
            message = tr("The image {path} cannot be written. End its name with .png, and check the disk.")
            raise InputError(message.format(path=path))


def _set_text_size(item: Any, size_pt: float) -> None:
    """Set the size and colour of an item's text. Text formats replaced fonts between QGIS 3.24 and 3.30."""
    text_format = QgsTextFormat.fromQFont(QFont())
    text_format.setSize(size_pt)
    text_format.setColor(_INK)  # noqa: QGS202
    if hasattr(item, "setTextFormat"):
        item.setTextFormat(text_format)
    else:
        item.setFont(text_format.toQFont())
