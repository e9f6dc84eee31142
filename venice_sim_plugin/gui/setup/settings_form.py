"""A field for each setting, made from the settings' own declarations."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from qgis.PyQt.QtCore import QEvent, QObject, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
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
    """A labelled field for each of the named settings, with its help as a tool tip.

    The fields are `field_share` times as wide as the labels. Each is named after its setting, with any
    `prefix` before that.
    """

    changed = pyqtSignal()

    def __init__(self, names: Iterable[str], *, field_share: int = 1, prefix: str = "") -> None:
        super().__init__()
        self._grid = QGridLayout(self)  # a form layout would cut off the last line of a label that wraps
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, field_share)
        self._before_suggestion: dict[str, Any] = {}
        self._suggested: dict[str, Any] = {}
        self._fields: dict[str, QWidget] = {}
        for name in names:
            field = self._make_field(name)
            field.setObjectName(prefix + name)
            field.setToolTip(text_as_html(tr(SPECS[name].help)))
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            field.installEventFilter(self)
            self._fields[name] = field
            self.add_row(tr(SPECS[name].label), field, below=name == "base_url")  # too long to read beside
        self.set_values({})

    def add_row(self, label: str, field: QWidget, *, below: bool = False) -> None:
        """Add any widget at the foot, beside its label or `below` it."""
        line = self._grid.rowCount()
        field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if below:
            self._grid.addWidget(plain_label(label), line, 0, 1, 2)
            self._grid.addWidget(field, line + 1, 0, 1, 2)
        else:
            self._grid.addWidget(plain_label(label), line, 0)
            self._grid.addWidget(field, line, 1)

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

    def suggest(self, values: dict[str, Any]) -> None:
        """Set these values, and take back those suggested last time, unless the user has changed them."""
        for name, value in self.values().items():
            if name in self._suggested and value == self._suggested[name]:
                self.set_value(name, self._before_suggestion[name])
        self._before_suggestion = self.values()
        self._suggested = values
        for name, value in values.items():
            self.set_value(name, value)

    def change_defaults(self, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Go from one city's defaults to another's. A value that the user has changed stays."""
        old = _DEFAULT_VALUES | old
        new = _DEFAULT_VALUES | new
        for name, value in self.values().items():
            if value == old[name]:
                self.set_value(name, new[name])
