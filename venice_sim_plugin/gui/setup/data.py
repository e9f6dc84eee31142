"""The section Data, which chooses what a run is made from: a data folder, or the user's own layers."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from qgis.core import QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QCheckBox, QFileDialog, QMessageBox, QSizePolicy, QToolButton, QWidget
from qgis.utils import OverrideCursor, iface

from ...core.base.dependencies import require_packages
from ...core.base.errors import InputError
from ...core.config.assumptions import Assumptions
from ...core.config.crossings import AttestedCrossing
from ...core.config.folders import SAMPLE_CITY, default_folder
from ...core.inputs import download
from ...layers.extents import middle_in_degrees, zoom_to
from ...layers.run_groups import hide_runs
from ...layers.sources import ROLE_PROPERTY, load_folder, loaded_folder
from ...layers.translation import tr
from ..common.jobs import Jobs, Values
from ..common.notices import Notices
from ..common.widgets import LARGE_BUTTON_PX, button, column, fill, plain_label, row, split_button
from .new_city.dialog import NewCityDialog
from .own_layers import OwnLayersForm

# A project keeps this in place of the sample city's path, which is different on another computer.
_STORED_SAMPLE_CITY = "sample city"


class DataSection(QWidget):
    """The buttons Load Venice and New city, a line on what is loaded, and the user's own layers."""

    changed = pyqtSignal()

    def __init__(self, jobs: Jobs, notices: Notices) -> None:
        super().__init__()
        self._jobs = jobs
        self._notices = notices
        self.folder: Path | None = None  # the data folder that is loaded
        self._status = plain_label(name="data")
        self._use_own_layers = QCheckBox(tr("Use my own layers instead"), objectName="own")
        self._use_own_layers.toggled.connect(self._show_own_layers)
        self._own_layers = OwnLayersForm()
        self._own_layers.changed.connect(self.changed)
        load = self._make_load_button()
        new_city = button(
            tr("New city…"),
            "new_city",
            notices.guarded(self._open_new_city),
            tip=tr("Make a data folder from your own register and streets"),
        )
        new_city.setMinimumHeight(LARGE_BUTTON_PX)
        content = column(
            row(load, new_city, grows=load), self._status, self._use_own_layers, self._own_layers
        )
        fill(self, content, margin=0)
        self._show_status()

    def _make_load_button(self) -> QToolButton:
        guarded = self._notices.guarded
        load = split_button(
            tr("Load Venice"),
            "load",
            guarded(lambda: self.load(default_folder())),
            tip=tr(
                "The downloaded data if there is any, or else the sample city. The arrow has more choices."
            ),
            entries={
                "load_download": (tr("Download the real data…"), guarded(self._download)),
                "load_folder": (tr("Choose a data folder…"), guarded(self._choose_folder)),
                "load_sample": (tr("Use the sample city"), guarded(lambda: self.load(SAMPLE_CITY))),
            },
        )
        load.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return load

    @property
    def uses_own_layers(self) -> bool:
        """Whether a run is to be made from the user's own layers, and not from the data folder."""
        return bool(self._use_own_layers.isChecked())

    def load(self, folder: Path) -> None:
        """Put a data folder's layers on the map, and make it the source of the next run."""
        project = QgsProject.instance()
        with OverrideCursor(Qt.CursorShape.WaitCursor):
            group = load_folder(project, folder)
        hide_runs(project)
        # As it draws a project's first layers, QGIS gives it the system of one, though that be in degrees.
        system = project.crs()
        iface.layerTreeCanvasBridge().setCanvasLayers()
        project.setCrs(system)
        iface.setActiveLayer(group.findLayers()[0].layer())
        self.folder = folder
        self._use_own_layers.setChecked(False)
        streets = self._streets()  # not the register, which may have stray rows, or be a plain table
        if streets is not None and streets.isSpatial():
            zoom_to(iface.mapCanvas(), streets)
        self._show_status()
        self._notices.say(tr("Loaded. Now click Run."))
        self.changed.emit()

    def _choose_folder(self) -> None:
        folder = QFileDialog.getExistingDirectory(self, tr("The folder with the register and the streets"))
        if folder:
            self.load(Path(folder))

    def _open_new_city(self) -> None:
        require_packages()
        dialog = NewCityDialog(self)
        dialog.written.connect(lambda folder: self._notices.guarded(lambda: self.load(Path(folder)))())
        dialog.open()

    def _download(self) -> None:
        def load_download(results: Values) -> None:
            self.load(Path(results["OUTPUT"]))

        question = download.origin() + "\n\n" + tr("Fetch the files now?")
        answer = QMessageBox.question(self, tr("Download the real data"), question)
        if answer == QMessageBox.StandardButton.Yes:
            self._jobs.start("downloaddata", {}, notice=tr("Downloading…"), then=load_download)

    def _show_status(self) -> None:
        if self.folder is None:
            status = tr("No data is loaded yet.")
        elif self.folder == SAMPLE_CITY:
            status = tr("The sample city, which is synthetic. For real data, use the arrow above.")
        else:
            status = tr("Data from the folder “{name}”.").format(name=self.folder.name)
        self._status.setText(status)
        self._status.setVisible(not self.uses_own_layers)

    def _show_own_layers(self, shown: bool) -> None:
        self._own_layers.setVisible(shown)
        if shown:
            self._own_layers.guess()
        self._show_status()
        self.changed.emit()

    def city_settings(self, own_assumptions: str) -> dict[str, Any]:
        """The settings that city.toml gives, be it the user's own or the data folder's."""
        with suppress(InputError):  # Run says what is wrong with them
            return self.assumptions(own_assumptions).city.settings
        return {}

    def is_another_city(self, own_assumptions: str) -> bool:
        """Whether a run on these data would start from the neutral assumptions."""
        with suppress(InputError):  # Run says what is wrong with them
            return not self.assumptions(own_assumptions).is_venetian
        return False

    def attested_crossings(self, own_assumptions: str) -> list[AttestedCrossing]:
        """The crossings that a run on these data would add. The sample city has only its own ferries."""
        if (self.folder or default_folder()) == SAMPLE_CITY and not self.uses_own_layers:
            return []
        with suppress(InputError):  # Run says what is wrong with them
            return self.assumptions(own_assumptions).crossings
        return []

    def assumptions(self, own_assumptions: str) -> Assumptions:
        """The assumptions of a run on these data: the user's own folder of them, over the city's."""
        assumptions = Assumptions(own_assumptions or None)
        if self.folder and not self.uses_own_layers and (self.folder / "assumptions").is_dir():
            assumptions = assumptions.over(self.folder / "assumptions")
        middle = middle_in_degrees(self._streets())
        return assumptions.at(*middle) if middle else assumptions

    def _streets(self) -> QgsVectorLayer | None:
        """The layer of the streets that a run would use, if the project has it."""
        project = QgsProject.instance()
        if self.uses_own_layers:
            return project.mapLayer(self._own_layers.layer_ids().get("NETWORK") or "")
        layers = project.mapLayers().values()
        return next((layer for layer in layers if layer.customProperty(ROLE_PROPERTY) == "network"), None)

    def algorithm(self) -> str:
        """The name of the algorithm that makes a run from these data."""
        return "simulate" if self.uses_own_layers else "runpipeline"

    def inputs(self) -> Values:
        """The data as that algorithm takes them. If no folder is loaded yet, the default one is loaded."""
        if self.uses_own_layers:
            self._own_layers.require_layers()
            return self._own_layers.layer_ids()
        if self.folder is None:
            self.load(default_folder())
        return {"DATA": str(self.folder)}

    def state(self) -> dict[str, Any]:
        """What the project keeps of this section."""
        folder = _STORED_SAMPLE_CITY if self.folder == SAMPLE_CITY else str(self.folder or "")
        return {"folder": folder, "own": self.uses_own_layers, "layers": self._own_layers.layer_ids()}

    def restore(self, state: dict[str, Any]) -> None:
        """Show what `state` gave."""
        self.folder = _find_folder(state.get("folder"))
        self._own_layers.restore(state.get("layers", {}))
        self._use_own_layers.setChecked(bool(state.get("own")))
        self._show_status()


def _find_folder(stored: str | None) -> Path | None:
    """Where the data folder that a project names is to be found today."""
    if not stored:
        return None
    folder = SAMPLE_CITY if stored == _STORED_SAMPLE_CITY else Path(stored)
    if folder.is_dir():
        return folder
    return loaded_folder(QgsProject.instance()) or folder  # the project may have moved, and its data with it
