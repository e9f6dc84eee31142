"""Crowds for a sheet. The dock's own layer of them is blank except while it plays."""

from dataclasses import replace
from pathlib import Path

from qgis.core import (
    QgsLayerTreeGroup,
    QgsProcessingUtils,
    QgsVectorFileWriter,
    QgsVectorLayer,
)

from ...core.base.guard import unwritable
from ..crowds import CrowdsLayer
from ..run_layers import ANALYSIS_PROPERTY, CROWDS, CROWDS_BEYOND_SCALE
from ..styles import apply_style
from ..temporal import format_time
from .scenes import DOTS, Scene

_SCREEN_WIDTH_M = 0.25  # of a usual map in QGIS's window
_STILL_CROWDS = "still_crowds"  # marks such a layer as one of its run's analyses


def shows_crowds(scene: Scene, scale: float = 0) -> bool:
    """Whether Crowds takes the place of the dots at this `scale`, or else on a screen full of the scene."""
    scale = scale or scene.area.width() / _SCREEN_WIDTH_M
    return scene.layer(CROWDS) is not None and scale >= CROWDS_BEYOND_SCALE


def with_still_crowds(scene: Scene, scale: float = 0) -> Scene:
    """The scene with either its dots, or a layer of the crowds at its moment, as the map at this `scale` has.

    That layer is in a temporary file, and in no project.
    """
    live = scene.layer(CROWDS)
    if scene.run is None or live is None or not shows_crowds(scene, scale):
        return scene.without(CROWDS)
    from ...core.analysis.playback import Playback

    in_memory = live.clone()
    group = QgsLayerTreeGroup()
    group.addLayer(in_memory)
    playback = Playback(scene.run)
    CrowdsLayer(playback, group).show(playback.at(scene.seconds))

    file = QgsProcessingUtils.generateTempFilename("crowds.gpkg")
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = "GPKG"
    context = scene.project.transformContext()
    result, problem, *_names = QgsVectorFileWriter.writeAsVectorFormatV3(in_memory, file, context, options)
    if result != QgsVectorFileWriter.WriterError.NoError:
        raise unwritable(Path(file), OSError(problem))
    still = QgsVectorLayer(file, f"Crowds, {format_time(scene.run, scene.seconds, 'd MMMM, HH:mm')}", "ogr")
    apply_style(still, CROWDS)
    still.setRenderer(live.renderer().clone())
    still.setCustomProperty(ANALYSIS_PROPERTY, _STILL_CROWDS)
    return replace(scene, layers=[still if layer is live else layer for layer in scene.without(*DOTS).layers])
