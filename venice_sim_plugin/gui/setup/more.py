"""The section More settings: all that a first run can do without."""

from collections.abc import Callable, Iterable
from typing import Any

from qgis.gui import QgsFileWidget
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QSpinBox, QWidget

from ...layers.translation import tr
from ..common.widgets import button, column, fill, plain_label
from .settings_form import SettingsForm

_SEEDS = 10  # of a comparison, unless the user changes it


class MoreSettingsSection(QWidget):
    """A form of settings, between the seeds for Compare and the user's own assumptions and totals."""

    changed = pyqtSignal()
    assumptions_changed = pyqtSignal()

    def __init__(self, names: Iterable[str], *, city_settings: Callable[[], dict[str, Any]]) -> None:
        super().__init__()
        self.form = SettingsForm(names)
        self._seeds = QSpinBox(objectName="seeds", minimum=2, maximum=1000, value=_SEEDS)
        self._seeds.setToolTip(
            tr("How many pairs of runs Compare makes. More tell a change from chance better")
        )
        seeds_form = SettingsForm(())
        seeds_form.add_row(tr("Seeds for Compare"), self._seeds)
        self._assumptions = QgsFileWidget(objectName="assumptions")
        self._assumptions.setStorageMode(QgsFileWidget.StorageMode.GetDirectory)
        self._totals = QgsFileWidget(objectName="totals")
        content = column(
            seeds_form,
            self.form,
            plain_label(tr("Folder of your own assumptions")),
            self._assumptions,
            plain_label(tr("Table of totals to fit the sample to")),
            self._totals,
            button(tr("Back to the defaults"), "defaults", lambda: self.form.set_values(city_settings())),
        )
        fill(self, content, margin=0)

        self._assumptions.fileChanged.connect(self.assumptions_changed)
        for signal in (
            self.form.changed,
            self._seeds.valueChanged,
            self._assumptions.fileChanged,
            self._totals.fileChanged,
        ):
            signal.connect(self.changed)

    @property
    def seeds(self) -> int:
        """How many seeds a comparison is to have."""
        return int(self._seeds.value())

    @property
    def assumptions(self) -> str:
        """The folder of the user's own assumptions. It is empty if there is none."""
        return str(self._assumptions.filePath())

    @property
    def totals(self) -> str:
        """The file of totals to which a sample is fitted. It is empty if there is none."""
        return str(self._totals.filePath())

    def state(self) -> dict[str, Any]:
        """What the project keeps of this section, besides the form's settings."""
        return {"assumptions": self.assumptions, "totals": self.totals, "seeds": self.seeds}

    def restore(self, state: dict[str, Any]) -> None:
        """Show what `state` gave."""
        self._assumptions.setFilePath(state.get("assumptions", ""))
        self._totals.setFilePath(state.get("totals", ""))
        self._seeds.setValue(state.get("seeds", _SEEDS))  # noqa: QGS202
