"""Chooses who takes part: everyone, a sample, the selected features, a trade or a parish."""

from typing import Any

from qgis.core import QgsFeature, QgsVectorLayer
from qgis.PyQt.QtCore import QDateTime, pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QSpinBox, QWidget
from qgis.utils import iface

from ...core.base.errors import InputError
from ...core.base.text import join_ids, tokens
from ...core.config.assumptions import Assumptions
from ...core.config.columns import ROLES, find_column
from ...core.register.trades import Vocabulary
from ...layers.run_layers import TABLE_PROPERTY
from ...layers.translation import tr
from ..common.widgets import column, fill, narrow_combo_box
from .settings_form import field_value, set_field_value

WHO_SETTINGS = ("agents", "only", "trade", "parish")
_DEFAULT_SAMPLE = 100


class WhoPicker(QWidget):
    """The list Who, with a field below it for the size of the sample, the trade or the parish."""

    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._choice = QComboBox(objectName="who")  # each item holds the name of the setting that it fills
        self._choice.addItem(tr("All of them"), "")
        self._choice.addItem(tr("A sample"), "agents")
        self._choice.addItem(tr("Selected features"), "only")
        self._choice.addItem(tr("A trade"), "trade")
        self._choice.addItem(tr("A parish"), "parish")

        sample = QSpinBox(objectName="agents", minimum=1, maximum=10**6, value=_DEFAULT_SAMPLE)
        sample.setSuffix(" " + tr("people"))
        sample.valueChanged.connect(self.changed)
        self._fields = {"agents": sample}  # by the setting that each fills
        for setting in ("trade", "parish"):
            box = narrow_combo_box(setting)
            box.setEditable(True)  # noqa: QGS202
            box.currentTextChanged.connect(self.changed)
            self._fields[setting] = box

        self._choice.currentIndexChanged.connect(self._show_chosen_field)
        fill(self, column(self._choice, *self._fields.values()), margin=0)
        self._show_chosen_field()

    def _show_chosen_field(self) -> None:
        for setting, field in self._fields.items():
            field.setVisible(setting == self._choice.currentData())
        self.changed.emit()

    def offer(self, layer: QgsVectorLayer | None) -> None:
        """List the trades and parishes of a register or of personas."""
        vocabulary = Vocabulary(Assumptions().trades)
        trades = {vocabulary.main(tokens(cell)).english for cell in _distinct_texts(layer, "trade")}
        _refill(self._fields["trade"], sorted(trades))
        _refill(self._fields["parish"], sorted(_distinct_texts(layer, "parish")))

    def settings(self) -> dict[str, Any]:
        """The one setting that the choice comes to, or none for everyone."""
        setting = self._choice.currentData()
        if not setting:
            return {}
        if setting == "only":
            return {setting: selected_ids()}
        value = field_value(self._fields[setting])
        if setting == "trade" and not value:
            raise InputError(tr("No trade is chosen. Load the data and pick one, or choose All of them."))
        if setting == "parish" and not value:
            raise InputError(tr("No parish is chosen. Load the data and pick one, or choose All of them."))
        return {setting: value}

    def state(self) -> dict[str, Any]:
        """What the project keeps of this choice."""
        values = {setting: field_value(field) for setting, field in self._fields.items()}
        return {"choice": self._choice.currentData(), **values}

    def restore(self, state: dict[str, Any]) -> None:
        """Show what `state` gave."""
        index = self._choice.findData(state.get("choice", ""))
        self._choice.setCurrentIndex(max(index, 0))  # an unknown choice is -1, and becomes the first
        set_field_value(self._fields["agents"], state.get("agents", _DEFAULT_SAMPLE))
        set_field_value(self._fields["trade"], state.get("trade", ""))
        set_field_value(self._fields["parish"], state.get("parish", ""))


def _distinct_texts(layer: QgsVectorLayer | None, role: str) -> list[str]:
    """The texts that occur in the layer's column for a role, if it has one."""
    if layer is None:
        return []
    column_name = find_column(layer.fields().names(), ROLES[role].names)
    if not column_name:
        return []
    values = layer.uniqueValues(layer.fields().indexOf(column_name))
    return [value for value in values if isinstance(value, str) and value]


def _refill(box: QComboBox, items: list[str]) -> None:
    """Give a list new items. What was typed stays if it is among them, or if there are none."""
    typed = box.currentText()
    box.clear()
    box.addItems(items)
    if typed in items or not items:
        box.setCurrentText(typed)


def selected_ids() -> str:
    """The ids of the people or rows that are selected in the active layer, as a setting takes them."""
    layer = iface.activeLayer()
    if not (isinstance(layer, QgsVectorLayer) and layer.selectedFeatureCount()):
        raise InputError(
            tr(
                "Nothing is selected in the active layer. Click the register, or a layer of people or shops, "
                "in the Layers panel, and select some of its features on the map."
            )
        )
    id_column = find_column(layer.fields().names(), ("agent_id", *ROLES["id"].names))
    if not id_column:
        refusal = tr("{layer} has no agent_id or row id. Select in the register, or among people.")
        raise InputError(refusal.format(layer=layer.name()))

    features = layer.selectedFeatures()
    now = iface.mapCanvas().temporalRange().begin()
    if layer.customProperty(TABLE_PROPERTY) == "positions" and now.isValid():
        # QGIS also selects the dots of a frame's later moments, which are not drawn.
        drawn = [dot for dot in features if _is_drawn_at(dot, now)]
        features = drawn or features
    return join_ids(sorted({str(feature[id_column]) for feature in features}))


def _is_drawn_at(dot: QgsFeature, now: QDateTime) -> bool:
    return _wall_clock(dot["start_time"]) <= _wall_clock(now) < _wall_clock(dot["end_time"])


def _wall_clock(time: QDateTime) -> str:
    """A time as text that sorts in order, and in which its time zone plays no part."""
    return str(time.toString("yyyyMMddHHmmss"))
