"""Small pieces that the panels share."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from qgis.core import QgsApplication
from qgis.gui import QgsCollapsibleGroupBoxBasic
from qgis.PyQt.QtCore import QObject, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import (
    QAbstractButton,
    QAction,
    QBoxLayout,
    QFrame,
    QLabel,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QWidget,
)

from ...core.base.errors import InputError
from ...core.base.translation import tr

W = TypeVar("W", bound=QWidget)


class Notices(QObject):
    """What the panels tell the user. The dock shows it."""

    said = pyqtSignal(str, bool)  # the text, and whether it is a problem

    def say(self, text: str, problem: bool = False) -> None:
        self.said.emit(tr(text), problem)

    def guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """A slot that does `action`, and turns bad input into a notice."""

        def slot(*_: object) -> None:
            try:
                action()
            except InputError as error:
                self.say(str(error), True)

        return slot


class _Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(tr(text))


def plain_label(text: str = "", name: str = "") -> QLabel:
    """A label that never takes its text for HTML."""
    label = _Label(text, objectName=name, wordWrap=True)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def tip(text: str) -> str:
    """Text for a tool tip, which Qt would otherwise read as HTML."""
    return f"<p>{escape(tr(text)).replace(chr(10), '<br>')}</p>"


def button(text: str, name: str, slot: Callable[..., object], help: str = "") -> QPushButton:
    widget = QPushButton(text, objectName=name, toolTip=help)
    widget.clicked.connect(lambda: slot())
    return widget


def tool_button(icon: str, name: str, slot: Callable[..., object], help: str) -> QToolButton:
    widget = QToolButton(objectName=name, toolTip=help, accessibleName=help, autoRaise=True)
    widget.setIcon(QgsApplication.getThemeIcon(icon))
    widget.clicked.connect(lambda: slot())
    return widget


def _box(
    direction: QBoxLayout.Direction, widgets: tuple[QWidget | None, ...], grows: QWidget | None
) -> QWidget:
    box = QWidget()
    layout = QBoxLayout(direction, box)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        if widget is None:
            layout.addStretch(1)
        else:
            layout.addWidget(widget, int(widget is grows))
    return box


def row(*widgets: QWidget | None, grows: QWidget | None = None) -> QWidget:
    """None stands for a gap that takes up the slack."""
    return _box(QBoxLayout.Direction.LeftToRight, widgets, grows)


def column(*widgets: QWidget | None, grows: QWidget | None = None) -> QWidget:
    return _box(QBoxLayout.Direction.TopToBottom, widgets, grows)


def fill(panel: QWidget, content: QWidget, margin: int = 6) -> None:
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, panel)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.addWidget(content)


def translated(window: W) -> W:
    """With its captions in the user's language. Drop-down lists hold values, and stay as they are."""
    for child in (window, *window.findChildren(QObject)):
        captions = ("toolTip", "placeholderText", "title", "windowTitle", "accessibleName")
        for name in (*captions, *["text"] * isinstance(child, QLabel | QAbstractButton | QAction)):
            if isinstance(text := child.property(name), str) and tr(text) != text:
                child.setProperty(name, tr(text))
        for number in range(child.count() if isinstance(child, QTabWidget) else 0):
            child.setTabText(number, tr(child.tabText(number)))
    return window


def folded(title: str, content: QWidget) -> QWidget:
    box = QgsCollapsibleGroupBoxBasic(title, objectName=title)
    fill(box, content)
    box.setCollapsed(True)
    return box


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area
