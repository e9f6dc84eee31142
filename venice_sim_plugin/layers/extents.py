"""Fits a map to a run or to a layer."""

from __future__ import annotations

from qgis.core import (
    QgsMapLayer,
    QgsProject,
    QgsRectangle,
    QgsUnitTypes,
    QgsVectorLayer,
)
from qgis.gui import QgsMapCanvas

_LEAST_MARGIN_M = 100
_MARGIN_SHARE = 0.03  # of the width


def zoom_to(canvas: QgsMapCanvas, layer: QgsVectorLayer) -> None:
    """Make the map show the whole layer, with a margin."""
    layer.updateExtents()
    zoom_to_box(canvas, layer, layer.extent())


def zoom_to_box(canvas: QgsMapCanvas, layer: QgsVectorLayer, box: QgsRectangle) -> None:
    """Make the map show a rectangle that is in the layer's coordinate system, with a margin."""
    if not canvas.mapSettings().destinationCrs().isValid():
        canvas.setDestinationCrs(QgsProject.instance().crs())
    canvas.setExtent(canvas.mapSettings().layerExtentToOutputExtent(layer, with_margin(box, layer)))
    canvas.refresh()


def with_margin(box: QgsRectangle, layer: QgsMapLayer) -> QgsRectangle:
    """A rectangle in a layer's coordinate system, made a little larger."""
    units_a_metre = QgsUnitTypes.fromUnitToUnitFactor(
        QgsUnitTypes.DistanceUnit.DistanceMeters, layer.crs().mapUnits()
    )
    return box.buffered(max(_LEAST_MARGIN_M * units_a_metre, box.width() * _MARGIN_SHARE))
