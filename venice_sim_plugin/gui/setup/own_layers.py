"""The pickers for a run from the user's own layers, such as the toolbox's steps make."""

from dataclasses import dataclass

from qgis.core import QgsMapLayerProxyModel, QgsProject, QgsVectorLayer
from qgis.gui import QgsMapLayerComboBox
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QFormLayout, QWidget

from ...core.base.errors import InputError
from ...layers import fitting
from ...layers.translation import tr

_LINES = QgsMapLayerProxyModel.Filter.LineLayer
_POINTS_OR_TABLES = QgsMapLayerProxyModel.Filter.PointLayer | QgsMapLayerProxyModel.Filter.NoGeometry
_POLYGONS = QgsMapLayerProxyModel.Filter.PolygonLayer


@dataclass(frozen=True)
class _Input:
    """One of the layers from which a run is simulated."""

    label: str
    offered: QgsMapLayerProxyModel.Filter  # the kinds of layer in its list
    fit: fitting.Fit | None = None  # by which a layer is guessed
    optional: bool = False


class OwnLayersForm(QWidget):
    """A list of the project's layers for each input of the algorithm that simulates from layers."""

    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__(visible=False)
        self._inputs = {  # by the name of the algorithm's parameter
            "NETWORK": _Input(tr("Network"), _LINES, fit=fitting.NETWORK),
            "PLACES": _Input(tr("Places"), _POINTS_OR_TABLES, fit=fitting.PLACES),
            "PERSONAS": _Input(tr("Personas"), _POINTS_OR_TABLES, fit=fitting.PERSONAS),
            "LAND": _Input(tr("Land (optional)"), _POLYGONS, optional=True),
            "WATERWAYS": _Input(tr("Waterways (optional)"), _LINES, optional=True),
            "PARISHES": _Input(tr("Parishes (optional)"), _POLYGONS, optional=True),
        }
        self._pickers: dict[str, QgsMapLayerComboBox] = {}
        layout = QFormLayout(self)
        for name, layer_input in self._inputs.items():
            picker = QgsMapLayerComboBox(objectName=f"{name.lower()}_layer")
            picker.setFilters(layer_input.offered)
            picker.setAllowEmptyLayer(True)
            picker.setLayer(None)
            picker.activated.connect(self.changed)
            layout.addRow(layer_input.label, picker)
            self._pickers[name] = picker

    def guess(self) -> None:
        """Where no layer is chosen yet, choose the one that fits. Optional inputs are left as they are."""
        for name, picker in self._pickers.items():
            fit = self._inputs[name].fit
            if fit is not None and picker.currentLayer() is None:
                picker.setLayer(fitting.fitting_layer(QgsProject.instance(), fit))

    def personas(self) -> QgsVectorLayer | None:
        """The chosen layer of personas."""
        return self._pickers["PERSONAS"].currentLayer()

    def layer_ids(self) -> dict[str, str]:
        """The id of each layer that is chosen, by the name of its parameter."""
        layers = {name: picker.currentLayer() for name, picker in self._pickers.items()}
        return {name: layer.id() for name, layer in layers.items() if layer is not None}

    def require_layers(self) -> None:
        """Raise InputError unless a layer is chosen for every input that needs one."""
        chosen = self.layer_ids()
        missing = []
        for name, layer_input in self._inputs.items():
            if name not in chosen and not layer_input.optional:
                missing.append(layer_input.label)
        if missing:
            refusal = tr("Choose a layer for {inputs}. The toolbox's Venice Sim steps make them.")
            raise InputError(refusal.format(inputs=f" {tr('and')} ".join(missing)))

    def restore(self, layer_ids: dict[str, str]) -> None:
        """Choose the layers that `layer_ids` gave, as far as the project still has them."""
        for name, picker in self._pickers.items():
            picker.setLayer(QgsProject.instance().mapLayer(layer_ids.get(name, "")))
