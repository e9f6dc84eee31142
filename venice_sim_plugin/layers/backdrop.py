"""The user's own georeferenced map, which lies under all runs in place of their land."""

from pathlib import Path

from qgis.core import (
    QgsCoordinateTransform,
    QgsCsException,
    QgsMapLayer,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProject,
    QgsRasterLayer,
)
from qgis.PyQt.QtCore import QBuffer, QSizeF, Qt

from ..core.base.errors import InputError
from ..core.player.backdrop import Backdrop
from .styles import style_of
from .translation import tr

BACKDROP_PROPERTY = "venice_sim/backdrop"
_OPACITY = 0.55  # so that people and figures stand out against an engraving
# Of the picture for a web page.
_AROUND_STREETS = 1.4  # times their width and height
_MOST_PX = 4000
_JPEG_QUALITY = 60


def backdrop_of(project: QgsProject) -> QgsMapLayer | None:
    """The project's backdrop, if it has one."""
    layers = project.mapLayers().values()
    return next((layer for layer in layers if layer.customProperty(BACKDROP_PROPERTY)), None)


def shown_backdrop(project: QgsProject | None) -> QgsMapLayer | None:
    """The backdrop, if there is a project that has one, and it is ticked."""
    if project is None:
        return None
    layer = backdrop_of(project)
    return layer if layer in project.layerTreeRoot().checkedLayers() else None


def open_backdrop(path: Path) -> QgsRasterLayer:
    """A picture of a map as a layer. A file that QGIS cannot read as one is refused."""
    options = QgsRasterLayer.LayerOptions()
    options.skipCrsValidation = True
    layer = QgsRasterLayer(str(path), path.stem, "gdal", options)
    if not layer.isValid():
        message = tr("QGIS cannot read {name} as a picture. Choose a GeoTIFF, or a map with a world file.")
        raise InputError(message.format(name=path.name))
    return layer


def set_backdrop(project: QgsProject, layer: QgsRasterLayer) -> None:
    """Put the layer under all others, as the only backdrop. It may be in the project already."""
    _check_position(project, layer)
    if (earlier := backdrop_of(project)) is not None and earlier is not layer:
        remove_backdrop(project)
    root = project.layerTreeRoot()
    node = root.findLayer(layer)
    if node is None:
        project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
    root.addLayer(layer).setExpanded(False)
    if node is not None:
        node.parent().removeChildNode(node)
    layer.setCustomProperty(BACKDROP_PROPERTY, True)
    if layer.renderer().opacity() == 1:
        layer.renderer().setOpacity(_OPACITY)
    uncover_backdrop(project)


def remove_backdrop(project: QgsProject) -> None:
    """Untick the backdrop, which becomes a layer like any other, and bring the land back."""
    if (layer := backdrop_of(project)) is None:
        return
    layer.removeCustomProperty(BACKDROP_PROPERTY)
    if (node := project.layerTreeRoot().findLayer(layer)) is not None:
        node.setItemVisibilityChecked(False)
    _show_land(project, True)


def uncover_backdrop(project: QgsProject) -> None:
    """Untick all land, if a backdrop is ticked under it. Call this when a layer of land has been added."""
    if shown_backdrop(project) is not None:
        _show_land(project, False)


def copy_backdrop(source: QgsProject | None, project: QgsProject) -> None:
    """Give a project the backdrop that is ticked in another, if any is."""
    if (layer := shown_backdrop(source)) is not None:
        copy = layer.clone()
        project.addMapLayer(copy, addToLegend=False)  # noqa: QGS201
        project.layerTreeRoot().addLayer(copy)
        uncover_backdrop(project)


def backdrop_picture(layer: QgsMapLayer, streets: QgsMapLayer) -> Backdrop | None:
    """The part of a backdrop that lies around a run's streets, as the map draws it. None if none does."""
    settings = QgsMapSettings()
    settings.setDestinationCrs(streets.crs())
    settings.setTransformContext(layer.transformContext())
    box = streets.extent().scaled(_AROUND_STREETS)
    box = box.intersect(settings.layerExtentToOutputExtent(layer, layer.extent()))
    if box.isEmpty():
        return None
    size = QSizeF(box.width(), box.height()).scaled(_MOST_PX, _MOST_PX, Qt.AspectRatioMode.KeepAspectRatio)
    settings.setOutputSize(size.toSize())
    settings.setExtent(box)
    settings.setLayers([layer])
    drawing = QgsMapRendererSequentialJob(settings)
    drawing.start()
    drawing.waitForFinished()

    jpeg = QBuffer()
    drawing.renderedImage().save(jpeg, "JPEG", _JPEG_QUALITY)  # noqa: QGS202
    box = settings.visibleExtent()
    return Backdrop(
        name=layer.name(),
        jpeg=bytes(jpeg.data()),
        west=box.xMinimum(),
        south=box.yMinimum(),
        east=box.xMaximum(),
        north=box.yMaximum(),
    )


def _show_land(project: QgsProject, shown: bool) -> None:
    for node in project.layerTreeRoot().findLayers():
        if node.layer() is not None and style_of(node.layer()) == "land":
            node.setItemVisibilityChecked(shown)


def _check_position(project: QgsProject, backdrop: QgsRasterLayer) -> None:
    """Refuse a map that has no place on the earth, or lies nowhere near the project's streets."""
    if not backdrop.crs().isValid():
        message = tr(
            "{name} has no coordinate system, so it is not georeferenced. Place it with the "
            "Georeferencer, or add it as a layer, set its CRS and choose that layer."
        )
        raise InputError(message.format(name=backdrop.name()))
    streets = [
        layer for layer in project.mapLayers().values() if style_of(layer) in ("streets", "difference")
    ]
    if streets and not any(_lies_on(layer, backdrop, project) for layer in streets):
        message = tr("{name} lies nowhere near the streets. Check its control points and its CRS.")
        raise InputError(message.format(name=backdrop.name()))


def _lies_on(streets: QgsMapLayer, backdrop: QgsRasterLayer, project: QgsProject) -> bool:
    try:
        box = QgsCoordinateTransform(streets.crs(), backdrop.crs(), project).transformBoundingBox(
            streets.extent()
        )
    except QgsCsException:
        return False
    return bool(box.intersects(backdrop.extent()))
