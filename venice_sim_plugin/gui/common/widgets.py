"""Small widgets and layouts that the tabs share."""

from collections.abc import Callable, Mapping

from qgis.core import QgsApplication
from qgis.gui import QgsCollapsibleGroupBoxBasic
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QGroupBox,
    QLabel,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

STRETCH = None  # in a row or a column, a gap that takes up the slack
LARGE_BUTTON_PX = 30  # the height of the buttons that lead a newcomer through a first run


def plain_label(text: str = "", *, name: str = "") -> QLabel:
    """A label that wraps its text, and never takes it for HTML."""
    label = QLabel(text, objectName=name, wordWrap=True)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def button(text: str, name: str, action: Callable[[], object], *, tip: str = "") -> QPushButton:
    """A button that does `action` when it is clicked."""
    widget = QPushButton(text, objectName=name, toolTip=tip)
    widget.clicked.connect(lambda: action())
    return widget


def tool_button(icon: str, name: str, action: Callable[[], object], *, tip: str) -> QToolButton:
    """A small button that shows only one of QGIS's own icons."""
    widget = QToolButton(objectName=name, toolTip=tip, accessibleName=tip, autoRaise=True)
    widget.setIcon(QgsApplication.getThemeIcon(icon))
    widget.clicked.connect(lambda: action())
    return widget


def menu_button(text: str, name: str, actions: Mapping[str, tuple[str, Callable[[], object]]]) -> QPushButton:
    """A button that opens a menu. `actions` has the text and the action of each entry, by its name."""
    widget = QPushButton(text, objectName=name)
    menu = QMenu(widget)
    for entry_name, (entry_text, action) in actions.items():
        menu.addAction(entry_text, action).setObjectName(entry_name)
    widget.setMenu(menu)
    return widget


def narrow_combo_box(name: str, *, letters: int = 8) -> QComboBox:
    """A drop-down list that asks for room for so many letters only, however long its items are."""
    box = QComboBox(objectName=name, minimumContentsLength=letters)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def row(*widgets: QWidget | None, grows: QWidget | None = None) -> QWidget:
    """The widgets side by side. The one that `grows`, or a `STRETCH`, takes the spare width."""
    return _box(QBoxLayout.Direction.LeftToRight, widgets, grows)


def even_row(*widgets: QWidget) -> QWidget:
    """The widgets side by side and equally wide, however little room there is."""
    for widget in widgets:
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return row(*widgets)


def column(*widgets: QWidget | None, grows: QWidget | None = None) -> QWidget:
    """The widgets one below another. The one that `grows`, or a `STRETCH`, takes the spare height."""
    return _box(QBoxLayout.Direction.TopToBottom, widgets, grows)


def _box(
    direction: QBoxLayout.Direction, widgets: tuple[QWidget | None, ...], grows: QWidget | None
) -> QWidget:
    box = QWidget()
    layout = QBoxLayout(direction, box)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        if widget is STRETCH:
            layout.addStretch(1)
        elif widget is grows:
            layout.addWidget(widget, stretch=1)
        else:
            layout.addWidget(widget)
    return box


def fill(parent: QWidget, content: QWidget, *, margin: int = 6) -> None:
    """Make `content` all that the parent shows, within a margin in pixels."""
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, parent)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.addWidget(content)


def framed(title: str, content: QWidget) -> QWidget:
    """The content in a frame with a title."""
    box = QGroupBox(title)
    fill(box, content)
    return box


def folded(title: str, content: QWidget, *, name: str) -> QWidget:
    """The content in a frame that stays shut until its title is clicked."""
    box = QgsCollapsibleGroupBoxBasic(title, objectName=name)
    fill(box, content)
    box.setCollapsed(True)
    return box


def scrolling(content: QWidget) -> QScrollArea:
    """The content on a page with a margin, which scrolls when the dock is too short for it."""
    page = QWidget()
    fill(page, content)
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(page)
    return area
