"""Says where a layer lies, and fits a map to it."""

from __future__ import annotations

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsMapLayer,
    QgsProject,
    QgsRectangle,
    QgsUnitTypes,
    QgsVectorLayer,
)
from qgis.gui import QgsMapCanvas

_LEAST_MARGIN_M = 100
_MARGIN_SHARE = 0.03  # of the width


def middle_in_degrees(layer: QgsVectorLayer | None) -> tuple[float, float] | None:
    """The longitude and latitude of a layer's middle, or None if it is not on the map."""
    if layer is None or not layer.crs().isValid() or layer.extent().isNull():
        return None
    degrees = QgsCoordinateReferenceSystem("EPSG:4326")
    try:
        middle = QgsCoordinateTransform(layer.crs(), degrees, QgsProject.instance()).transform(
            layer.extent().center()
        )
    except QgsCsException:
        return None
    return middle.x(), middle.y()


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
