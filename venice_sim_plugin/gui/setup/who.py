"""Chooses who takes part: everyone, a sample, the selected features, a trade or a parish."""

from typing import Any

from qgis.core import QgsVectorLayer
from qgis.PyQt.QtCore import QDateTime, pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QSpinBox, QWidget
from qgis.utils import iface

from ...core.base.errors import InputError
from ...core.base.text import join_ids, tokens
from ...core.base.translation import tr
from ...core.config.assumptions import Assumptions
from ...core.config.columns import ROLES, find_column
from ...core.register.trades import Vocabulary
from ...layers.runs import TABLE_PROPERTY
from ..common.widgets import column, fill
from .form import set_value, value_of

# Each choice, by the setting that it fills.
_CHOICES = {
    "": "Everyone",
    "agents": "A sample",
    "only": "Selected features",
    "trade": "A trade",
    "parish": "A parish",
}


def _values(layer: QgsVectorLayer | None, role: str) -> list[str]:
    if layer is None or not (field := find_column(layer.fields().names(), ROLES[role].names)):
        return []
    return [
        each for each in layer.uniqueValues(layer.fields().indexOf(field)) if isinstance(each, str) and each
    ]


def _wall_clock(time: QDateTime) -> str:
    return str(time.toString("yyyyMMddHHmmss"))


class Who(QWidget):
    changed = pyqtSignal()

    def __init__(
        self,
    ) -> None:
        super().__init__()
        self._choice = QComboBox(objectName="who")
        for setting, label in _CHOICES.items():
            self._choice.addItem(tr(label), setting)
        self._details = {
            "agents": QSpinBox(objectName="agents", minimum=1, maximum=10**6, value=100, suffix=" people")
        }
        self._details["agents"].valueChanged.connect(self.changed)
        for role in ("trade", "parish"):
            self._details[role] = QComboBox(objectName=role, editable=True, minimumContentsLength=8)
            self._details[role].setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            self._details[role].currentTextChanged.connect(self.changed)
        self._choice.currentIndexChanged.connect(self._chosen)
        fill(self, column(self._choice, *self._details.values()), 0)
        self._chosen()

    def _chosen(self) -> None:
        for setting, widget in self._details.items():
            widget.setVisible(setting == self._choice.currentData())
        self.changed.emit()

    def offer(self, layer: QgsVectorLayer | None) -> None:
        """List the trades and parishes of a register or of personas."""
        vocabulary = Vocabulary(Assumptions().trades)
        trades = {vocabulary.main(tokens(cell)).english for cell in _values(layer, "trade")}
        for role, values in (("trade", trades), ("parish", _values(layer, "parish"))):
            box = self._details[role]
            typed = box.currentText()
            box.clear()
            box.addItems(sorted(values))
            if typed in values or not values:
                box.setCurrentText(typed)

    def state(self) -> dict[str, Any]:
        return {
            "choice": self._choice.currentData(),
            **{name: value_of(each) for name, each in self._details.items()},
        }

    def restore(self, state: dict[str, Any]) -> None:
        self._choice.setCurrentIndex(max(0, self._choice.findData(state.get("choice", ""))))
        for name, widget in self._details.items():
            set_value(widget, state.get(name, 100 if name == "agents" else ""))

    def settings(self) -> dict[str, Any]:
        setting = self._choice.currentData()
        if setting == "only":
            return {setting: self.selected_ids()}
        if setting and not value_of(self._details[setting]):
            raise InputError(f"No {setting} is chosen. Load the data and pick one, or choose Everyone.")
        return {setting: value_of(self._details[setting])} if setting else {}

    def selected_ids(self) -> str:
        layer = iface.activeLayer()
        if not (isinstance(layer, QgsVectorLayer) and layer.selectedFeatureCount()):
            raise InputError(
                "Nothing is selected in the active layer. Click the register, or a layer of people or shops, "
                "in the Layers panel, and select some of its features on the map."
            )
        if not (field := find_column(layer.fields().names(), ("agent_id", *ROLES["id"].names))):
            raise InputError(
                f"{layer.name()} has no agent_id or row id. Select in the register, or among people."
            )
        features, now = layer.selectedFeatures(), iface.mapCanvas().temporalRange().begin()
        if layer.customProperty(TABLE_PROPERTY) == "positions" and now.isValid():
            # QGIS also selects the dots of a frame's later moments, which are not drawn.
            edges = ("start_time", "end_time")
            spans = ([_wall_clock(each[edge]) for edge in edges] for each in features)
            features = [
                each for each, (a, b) in zip(features, spans, strict=True) if a <= _wall_clock(now) < b
            ] or features
        return join_ids(sorted({str(feature[field]) for feature in features}))
