"""Gives layers the styles in styles/."""

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsRenderContext,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor, QIcon
from qgis.PyQt.QtXml import QDomDocument

from ..core.base.about import STYLES

WATER = QColor("#d6e6ee")
# QGIS takes a post-processor over, but loses its Python half unless something else holds it.
_WAITING: list["Styler"] = []


def icon() -> QIcon:
    return QIcon(str(STYLES / "icon.svg"))


def apply_style(layer: QgsMapLayer, style: str) -> None:
    """Not by `loadNamedStyle`, which prefers whatever style a GeoPackage holds."""
    if (path := STYLES / f"{style}.qml").exists():
        document = QDomDocument()
        document.setContent(path.read_text(encoding="utf-8"))
        layer.importNamedStyle(document)  # noqa: QGS201


def colour_people(layer: QgsMapLayer, by_trade: bool) -> None:
    apply_style(layer, "positions_by_trade" if by_trade else "positions")
    layer.triggerRepaint()


def coloured_by_trade(layer: QgsVectorLayer) -> bool:
    return "category" in layer.renderer().usedAttributes(QgsRenderContext())


def titled(title: str, synthetic: bool) -> str:
    return f"{title} (synthetic)" if synthetic else title


class Styler(QgsProcessingLayerPostProcessorInterface):
    """Styles an algorithm's output when QGIS loads it."""

    def __init__(self, style: str, synthetic: bool) -> None:
        super().__init__()
        self._style, self._synthetic = style, synthetic
        _WAITING.append(self)

    def postProcessLayer(
        self, layer: QgsMapLayer, _context: QgsProcessingContext, _feedback: QgsProcessingFeedback
    ) -> None:
        apply_style(layer, self._style)
        layer.setName(titled(layer.name(), self._synthetic))
        _WAITING.remove(self)
