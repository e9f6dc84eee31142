"""A field for each setting, made from the settings' own declarations."""

from collections.abc import Iterable
from typing import Any

from qgis.PyQt.QtCore import QEvent, QObject, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from ...core.config.settings import DEFAULTS, SPECS
from ..common.widgets import plain_label, tip


def value_of(field: QWidget) -> Any:
    """Qt marks each kind of field's value as its user property."""
    return field.property(field.metaObject().userProperty().name())


def set_value(field: QWidget, value: Any) -> None:
    field.setProperty(field.metaObject().userProperty().name(), value)


def _field(name: str) -> tuple[QWidget, Any]:
    """A widget, and the signal of its changes."""
    spec, default = SPECS[name], getattr(DEFAULTS, name)
    if spec.choices:
        box = QComboBox()
        box.addItems(spec.choices)
        return box, box.currentTextChanged
    if isinstance(default, bool):
        return (tick := QCheckBox()), tick.toggled
    if isinstance(default, str):  # the date too: Qt's date editor would turn 1740 into 1752
        return (line := QLineEdit(maxLength=10**7)), line.textChanged
    spin = QSpinBox() if isinstance(default, int) else QDoubleSpinBox()
    spin.setRange(spec.low, spec.high)
    return spin, spin.valueChanged


class Form(QWidget):
    changed = pyqtSignal()

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__()
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._fields = {}
        for name in names:
            self._fields[name], changed = _field(name)
            field = self._fields[name]
            field.setObjectName(name)
            field.setToolTip(tip(SPECS[name].help))
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            field.installEventFilter(self)
            changed.connect(self.changed)
            if name == "base_url":  # too long to be read beside its label
                layout.addRow(plain_label(SPECS[name].label))
                layout.addRow(field)
            else:
                layout.addRow(plain_label(SPECS[name].label), field)
        self.set_values({})

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        """Scrolling the panel must not change a setting that passes under the pointer."""
        if event.type() == QEvent.Type.Wheel and not field.hasFocus():
            event.ignore()
            return True
        return False

    def values(self) -> dict[str, Any]:
        return {name: value_of(field) for name, field in self._fields.items()}

    def set_value(self, name: str, value: Any) -> None:
        set_value(self._fields[name], value)

    def change_defaults(self, old: dict[str, Any], new: dict[str, Any]) -> None:
        """What the user has chosen stays."""
        for name, value in self.values().items():
            if value == old.get(name, default := getattr(DEFAULTS, name)):
                self.set_value(name, new.get(name, default))

    def set_values(self, values: dict[str, Any]) -> None:
        for name in self._fields:
            self.set_value(name, values.get(name, getattr(DEFAULTS, name)))
        for line in self.findChildren(QLineEdit):
            line.setCursorPosition(0)
