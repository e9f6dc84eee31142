"""The pieces of a page. Boxes are left, top, width and height in millimetres."""

from pathlib import Path
from typing import Any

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
from qgis.PyQt.QtCore import QRectF
from qgis.PyQt.QtGui import QColor, QFont

from ..core.base.errors import InputError
from ..core.base.files import replacing
from ..core.base.output_kinds import PICTURE, SIGNATURE

Corner = QgsLayoutItem.ReferencePoint
_INK = QColor("#2b2b2b")


def placed(item: QgsLayoutItem, name: str, *box: float) -> QgsLayoutItem:
    item.setId(name)  # noqa: QGS201
    item.layout().addLayoutItem(item)
    item.attemptSetSceneRect(QRectF(*box))
    return item


def literal(text: str) -> str:
    """Text for a label, which QGIS will not take for an expression."""
    return text.replace("[%", "[\u200b%")


def label(sheet: QgsPrintLayout, name: str, text: str, size: float, *box: float) -> QgsLayoutItemLabel:
    item = placed(QgsLayoutItemLabel(sheet), name, *box)
    item.setText(text)
    _set_text_size(item, size)
    return item


def text_format(size: float) -> QgsTextFormat:
    style = QgsTextFormat.fromQFont(QFont())
    style.setSize(size)
    style.setColor(_INK)  # noqa: QGS202
    return style


def _set_text_size(item: Any, size: float) -> None:
    """Text formats replaced fonts in layout items between QGIS 3.24 and 3.30."""
    if hasattr(item, "setTextFormat"):
        item.setTextFormat(text_format(size))
    else:
        item.setFont(text_format(size).toQFont())


def legend(view: QgsLayoutItemMap, layers: list[QgsMapLayer], corner: Any, x: float, y: float) -> None:
    """With one of its corners at x, y."""
    item = placed(QgsLayoutItemLegend(view.layout()), "legend", 0, 0, 38, 50)
    item.setLinkedMap(view)
    item.setAutoUpdateModel(False)
    tree = item.model().rootGroup()
    tree.clear()
    for layer in layers:
        QgsLegendRenderer.setNodeLegendStyle(tree.addLayer(layer), QgsLegendStyle.Style.Hidden)
    _set_text_size(item.rstyle(QgsLegendStyle.Style.SymbolLabel), 7.5)
    item.setSymbolHeight(2.5)
    item.setSymbolWidth(6)
    item.rstyle(QgsLegendStyle.Style.Symbol).setMargin(QgsLegendStyle.Side.Top, 1.5)
    item.setBackgroundColor(QColor(255, 255, 255, 225))
    item.setReferencePoint(corner)
    item.attemptMove(QgsLayoutPoint(x, y))


def scale_bar(view: QgsLayoutItemMap) -> None:
    """In the map's lower left corner."""
    bar = QgsLayoutItemScaleBar(view.layout())
    bar.setLinkedMap(view)
    bar.setStyle("Line Ticks Up")
    bar.applyDefaultSize(QgsUnitTypes.DistanceUnit.DistanceMeters)
    bar.setSegmentSizeMode(QgsScaleBarSettings.SegmentSizeMode.SegmentSizeFitWidth)
    bar.setMinimumBarWidth(25)
    bar.setMaximumBarWidth(55)
    bar.setNumberOfSegmentsLeft(0)
    bar.setHeight(1.5)
    bar.setLabelBarSpace(1)
    _set_text_size(bar, 8)
    placed(bar, "scale", view.x() + 4, view.y() + view.rect().height() - 11, 60, 9)


def save_image(sheet: QgsPrintLayout, path: Path, dpi: float = 200) -> None:
    image = QgsLayoutExporter(sheet).renderPageToImage(0, dpi=dpi)
    image.setText("Comment", SIGNATURE)
    with replacing(path, PICTURE) as draft:
        if not image.save(str(draft)):
            raise InputError(
                f"The image {path} cannot be written. End its name with .png, and check the disk."
            )
