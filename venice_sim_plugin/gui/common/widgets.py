"""Small widgets and layouts that the tabs share."""

from collections.abc import Callable, Mapping

from qgis.core import QgsApplication
from qgis.gui import QgsCollapsibleGroupBoxBasic, QgsFilterLineEdit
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

# The text and the action of each entry of a menu, by its object name.
MenuEntries = Mapping[str, tuple[str, Callable[[], object]]]


def plain_label(text: str = "", *, name: str = "") -> QLabel:
    """A label that wraps its text, and never takes it for HTML."""
    label = QLabel(text, objectName=name, wordWrap=True)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def button(
    text: str, name: str, action: Callable[[], object], *, tip: str = "", bold: bool = False
) -> QPushButton:
    """A button that does `action` when it is clicked."""
    widget = QPushButton(text, objectName=name, toolTip=tip)
    if bold:
        widget.setStyleSheet("font-weight: bold")
    widget.clicked.connect(lambda: action())
    return widget


def tool_button(icon: str, name: str, action: Callable[[], object], *, tip: str) -> QToolButton:
    """A small button that shows only one of QGIS's own icons."""
    widget = QToolButton(objectName=name, toolTip=tip, accessibleName=tip, autoRaise=True)
    widget.setIcon(QgsApplication.getThemeIcon(icon))
    widget.clicked.connect(lambda: action())
    return widget


def menu_button(text: str, name: str, entries: MenuEntries) -> QPushButton:
    """A button that opens a menu."""
    widget = QPushButton(text, objectName=name)
    widget.setMenu(_menu(widget, entries))
    return widget


def split_button(
    text: str, name: str, action: Callable[[], object], *, tip: str, entries: MenuEntries
) -> QToolButton:
    """A large button that does `action`, with an arrow beside it that opens a menu of other choices."""
    widget = QToolButton(objectName=name, text=text, toolTip=tip, minimumHeight=LARGE_BUTTON_PX)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
    widget.setMenu(_menu(widget, entries))
    widget.clicked.connect(lambda: action())
    return widget


def _menu(owner: QWidget, entries: MenuEntries) -> QMenu:
    menu = QMenu(owner)
    for name, (text, action) in entries.items():
        menu.addAction(text, action).setObjectName(name)
    return menu


def without_shortcut(text: str) -> str:
    """A user's text for a button or a menu, which would take a single & for the mark of a shortcut."""
    return text.replace("&", "&&")


def search_box(name: str, hint: str) -> QgsFilterLineEdit:
    """A line in which to type a search. It shows the hint while it is empty."""
    box = QgsFilterLineEdit(objectName=name)
    box.setPlaceholderText(hint)
    box.setShowSearchIcon(True)
    return box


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
