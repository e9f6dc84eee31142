"""Styles an algorithm's output layer, once QGIS has put it on the map."""

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
)

from ...venice_sim_plugin.layers.styles import UNPLACED_PROPERTY, apply_style, titled, with_trips_counted

# QGIS takes a post-processor over, but loses its Python half unless something else holds it.
_waiting_stylers: list["Styler"] = []


class Styler(QgsProcessingLayerPostProcessorInterface):
    """What QGIS calls for one output, with the layer that it has loaded."""

    def __init__(self, *, style: str, synthetic: bool, run_file: str) -> None:
        super().__init__()
        self._style = style
        self._synthetic = synthetic
        self._run_file = run_file  # from which the output was made; it may be empty
        _waiting_stylers.append(self)

    def postProcessLayer(
        self, layer: QgsMapLayer, _context: QgsProcessingContext, _feedback: QgsProcessingFeedback
    ) -> None:
        """Style and title the layer that QGIS has just loaded."""
        apply_style(layer, self._style)
        layer.setName(titled(with_trips_counted(layer.name(), layer), self._synthetic))
        if self._run_file:
            layer.setCustomProperty(UNPLACED_PROPERTY, self._run_file)
        _waiting_stylers.remove(self)
