"""A field for each setting, made from the settings' own declarations."""

from collections.abc import Iterable
from dataclasses import asdict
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
from ...layers.translation import tr
from ..common.html import text_as_html
from ..common.widgets import plain_label

_DEFAULT_VALUES = asdict(DEFAULTS)
_MOST_LETTERS = 10**7  # Qt's own limit would cut a long list of ids short


def field_value(field: QWidget) -> Any:
    """The value in a field of any kind. Qt marks the property that holds it as the "user property"."""
    return field.property(field.metaObject().userProperty().name())


def set_field_value(field: QWidget, value: Any) -> None:
    """Put a value into a field of any kind."""
    field.setProperty(field.metaObject().userProperty().name(), value)


class SettingsForm(QWidget):
    """A labelled field for each of the named settings, with its help as a tool tip."""

    changed = pyqtSignal()

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__()
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._fields: dict[str, QWidget] = {}
        for name in names:
            field = self._make_field(name)
            field.setObjectName(name)
            field.setToolTip(text_as_html(tr(SPECS[name].help)))
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            field.installEventFilter(self)
            self._fields[name] = field
            label = plain_label(tr(SPECS[name].label))
            if name == "base_url":  # too long to be read beside its label
                layout.addRow(label)
                layout.addRow(field)
            else:
                layout.addRow(label, field)
        self.set_values({})

    def _make_field(self, name: str) -> QWidget:
        """The kind of field that suits a setting's values."""
        spec = SPECS[name]
        default = _DEFAULT_VALUES[name]
        if spec.choices:  # they are not translated, since the text shown is the setting's value
            field = QComboBox()
            field.addItems(spec.choices)
            field.currentTextChanged.connect(self.changed)
        elif isinstance(default, bool):
            field = QCheckBox()
            field.toggled.connect(self.changed)
        elif isinstance(default, str):  # the date too: Qt's date editor would turn 1740 into 1752
            field = QLineEdit(maxLength=_MOST_LETTERS)
            field.textChanged.connect(self.changed)
        else:
            field = QSpinBox() if isinstance(default, int) else QDoubleSpinBox()
            field.setRange(spec.low, spec.high)
            field.valueChanged.connect(self.changed)
        return field

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        """Keep the mouse wheel from changing a setting that passes under the pointer as the tab scrolls."""
        if event.type() == QEvent.Type.Wheel and not field.hasFocus():
            event.ignore()
            return True
        return False

    def values(self) -> dict[str, Any]:
        """The value of each of the form's settings."""
        return {name: field_value(field) for name, field in self._fields.items()}

    def set_value(self, name: str, value: Any) -> None:
        """Change one setting."""
        set_field_value(self._fields[name], value)

    def set_values(self, values: dict[str, Any]) -> None:
        """Show these values, and the default for any setting that is not among them."""
        for name in self._fields:
            self.set_value(name, values.get(name, _DEFAULT_VALUES[name]))
        for line_edit in self.findChildren(QLineEdit):
            line_edit.setCursorPosition(0)  # so that a long text shows its start

    def change_defaults(self, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Go from one city's defaults to another's. A value that the user has changed stays."""
        old = _DEFAULT_VALUES | old
        new = _DEFAULT_VALUES | new
        for name, value in self.values().items():
            if value == old[name]:
                self.set_value(name, new[name])
