"""Fits a map to a run or to a layer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProject, QgsRectangle, QgsReferencedRectangle, QgsUnitTypes, QgsVectorLayer
from qgis.gui import QgsMapCanvas

from .run_layers import file_layer

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

_LEAST_MARGIN_M = 100
_MARGIN_SHARE = 0.03  # of the width


def extent(run: Run) -> QgsReferencedRectangle:
    """The rectangle within which the run's people go, with a margin."""
    layer = file_layer(run, "positions")
    return QgsReferencedRectangle(_with_margin(layer.extent(), layer), layer.crs())


def zoom_to(canvas: QgsMapCanvas, layer: QgsVectorLayer) -> None:
    """Make the map show the whole layer, with a margin."""
    layer.updateExtents()
    zoom_to_box(canvas, layer, layer.extent())


def zoom_to_box(canvas: QgsMapCanvas, layer: QgsVectorLayer, box: QgsRectangle) -> None:
    """Make the map show a rectangle that is in the layer's coordinate system, with a margin."""
    if not canvas.mapSettings().destinationCrs().isValid():
        canvas.setDestinationCrs(QgsProject.instance().crs())
    canvas.setExtent(canvas.mapSettings().layerExtentToOutputExtent(layer, _with_margin(box, layer)))
    canvas.refresh()


def _with_margin(box: QgsRectangle, layer: QgsVectorLayer) -> QgsRectangle:
    units_a_metre = QgsUnitTypes.fromUnitToUnitFactor(
        QgsUnitTypes.DistanceUnit.DistanceMeters, layer.crs().mapUnits()
    )
    return box.buffered(max(_LEAST_MARGIN_M * units_a_metre, box.width() * _MARGIN_SHARE))
