"""Chooses what a run is made from: a data folder, or the user's own layers."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from qgis.core import QgsMapLayerProxyModel, QgsProject, QgsVectorLayer
from qgis.gui import QgsMapLayerComboBox
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QFormLayout,
    QMenu,
    QMessageBox,
    QSizePolicy,
    QToolButton,
    QWidget,
)
from qgis.utils import OverrideCursor, iface

from ...core.base.errors import InputError
from ...core.config.assumptions import Assumptions
from ...core.config.folders import SAMPLE_CITY, default_folder
from ...core.inputs import download
from ...layers.runs import hide_runs, zoom_to
from ...layers.sources import ROLE_PROPERTY, load_folder, loaded_register
from ..common.jobs import Jobs
from ..common.widgets import Notices, column, fill, plain_label

_Filter = QgsMapLayerProxyModel.Filter
# Each picker's label and kind of layer, and the column by which a fitting layer is guessed.
_LAYERS = {
    "NETWORK": ("Network", _Filter.LineLayer, "line_id"),
    "PLACES": ("Places", _Filter.PointLayer | _Filter.NoGeometry, "access"),
    "PERSONAS": ("Personas", _Filter.PointLayer | _Filter.NoGeometry, "routine"),
    "LAND": ("Land (optional)", _Filter.PolygonLayer, ""),
    "PARISHES": ("Parishes (optional)", _Filter.PolygonLayer, ""),
}
_SAMPLE = "sample city"  # kept by name, since the plugin lies elsewhere on another computer


class Source(QWidget):
    changed = pyqtSignal()

    def __init__(self, jobs: Jobs, notices: Notices) -> None:
        super().__init__()
        self._jobs, self._notices = jobs, notices
        self.folder: Path | None = None
        menu = QMenu(self)
        menu.addAction("Download the real data…", notices.guarded(self._download))
        menu.addAction("Choose a data folder…", notices.guarded(self._choose))
        menu.addAction("Use the sample city", notices.guarded(lambda: self.load(SAMPLE_CITY)))
        load = QToolButton(objectName="load", text="Load Venice", minimumHeight=30)
        load.setToolTip(
            "The downloaded data if there is any, or else the sample city. The arrow has more choices."
        )
        load.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        load.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        load.setMenu(menu)
        load.clicked.connect(notices.guarded(lambda: self.load(default_folder())))
        self._status = plain_label(name="data")
        self._own = QCheckBox("Use my own layers instead", objectName="own")
        self._own.toggled.connect(self._switched)
        self._pickers = {name: QgsMapLayerComboBox(objectName=name.lower() + "_layer") for name in _LAYERS}
        self._form = QWidget(visible=False)
        layout = QFormLayout(self._form)
        for name, picker in self._pickers.items():
            picker.setFilters(_LAYERS[name][1])
            picker.setAllowEmptyLayer(True)
            picker.setLayer(None)
            picker.activated.connect(self.changed)
            layout.addRow(_LAYERS[name][0], picker)
        fill(self, column(load, self._status, self._own, self._form), 0)
        self._describe()

    def load(self, folder: Path) -> None:
        with OverrideCursor(Qt.CursorShape.WaitCursor):
            group = load_folder(QgsProject.instance(), folder)
        hide_runs(QgsProject.instance())
        layers = [node.layer() for node in group.findLayers()]
        iface.setActiveLayer(layers[0])
        if (
            streets := next(
                (
                    each
                    for each in layers
                    if each.customProperty(ROLE_PROPERTY) == "network" and each.isSpatial()
                ),
                None,
            )
        ) is not None:
            zoom_to(iface.mapCanvas(), streets)  # a register may have stray rows, or be a plain table
        self.folder = folder
        self._own.setChecked(False)
        self._describe()
        self._notices.say("Loaded. Now click Run.")
        self.changed.emit()

    def _choose(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "The folder with the register and the streets"):
            self.load(Path(folder))

    def _download(self) -> None:
        question = f"{download.origin()}\n\nFetch the files now?"
        if QMessageBox.question(self, "Download the real data", question) == QMessageBox.StandardButton.Yes:
            self._jobs.start(
                "downloaddata", {}, "Downloading…", lambda results: self.load(Path(results["OUTPUT"]))
            )

    def _describe(self) -> None:
        if self.folder == SAMPLE_CITY:
            self._status.setText("The sample city, which is synthetic. For real data, use the arrow above.")
        else:
            self._status.setText(
                f"Data from the folder “{self.folder.name}”." if self.folder else "No data is loaded yet."
            )
        self._status.setVisible(not self._own.isChecked())

    def _switched(self, own: bool) -> None:
        self._form.setVisible(own)
        for name, picker in self._pickers.items():
            layers = filter(None, map(picker.layer, range(picker.count())))
            fitting = [each for each in layers if _LAYERS[name][2] in each.fields().names()]
            if own and picker.currentLayer() is None and fitting:
                picker.setLayer(fitting[0])
        self._describe()
        self.changed.emit()

    def city_settings(self) -> dict[str, Any]:
        """Those of the data folder's city.toml."""
        if self.folder and not self._own.isChecked():
            with suppress(InputError):  # it has no assumptions, or Run says what is wrong with them
                return Assumptions(self.folder / "assumptions").city.settings
        return {}

    def people_layer(self) -> QgsVectorLayer | None:
        """The layer that names the trades and parishes on offer."""
        return (
            self._pickers["PERSONAS"].currentLayer()
            if self._own.isChecked()
            else loaded_register(QgsProject.instance())
        )

    def algorithm(self) -> tuple[str, dict[str, Any]]:
        """The id of the algorithm to run, and its inputs."""
        if not self._own.isChecked():
            if self.folder is None:
                self.load(default_folder())
            return "runpipeline", {"DATA": str(self.folder)}
        layers = {name: picker.currentLayer() for name, picker in self._pickers.items()}
        if missing := [
            _LAYERS[name][0] for name, layer in layers.items() if layer is None and _LAYERS[name][2]
        ]:
            raise InputError(
                f"Choose a layer for {' and '.join(missing)}. The toolbox's Venice Sim steps make them."
            )
        return "simulate", {name: layer.id() for name, layer in layers.items() if layer is not None}

    def state(self) -> dict[str, Any]:
        folder = _SAMPLE if self.folder == SAMPLE_CITY else str(self.folder or "")
        layers = {
            name: each.currentLayer().id()
            for name, each in self._pickers.items()
            if each.currentLayer() is not None
        }
        return {"folder": folder, "own": self._own.isChecked(), "layers": layers}

    def restore(self, state: dict[str, Any]) -> None:
        folder = state.get("folder")
        self.folder = SAMPLE_CITY if folder == _SAMPLE else Path(folder) if folder else None
        if (
            self.folder
            and not self.folder.is_dir()
            and (register := loaded_register(QgsProject.instance())) is not None
        ):
            self.folder = Path(register.source()).parent  # the project has moved, and its data with it
        for name, picker in self._pickers.items():
            picker.setLayer(QgsProject.instance().mapLayer(state.get("layers", {}).get(name, "")))
        self._own.setChecked(bool(state.get("own")))
        self._describe()
