"""One person's day as a bar. Click it to go to that time."""

from typing import Any

from qgis.PyQt.QtCore import QPointF, QRectF, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from qgis.PyQt.QtWidgets import QWidget

from ...core.base.text import DAY_MIN, DAY_S, clock
from ...core.config.vocabulary import STATES
from .html import text_as_html

_LABELLED_HOURS = range(3, 24, 3)
_OVERHANG_PX = 3  # by which the line at the present moment sticks out above and below the bar
_BAR_BOTTOM_PX = _OVERHANG_PX + 22
BAR_HEIGHT_PX = _BAR_BOTTOM_PX + _OVERHANG_PX
_LABEL_TOP_PX = _BAR_BOTTOM_PX + 2
_LABEL_WIDTH_PX = 40


class Timeline(QWidget):
    """A bar from midnight to midnight, coloured as the dot is, with a line at the present moment."""

    clicked = pyqtSignal(float)  # the time there, in seconds from the start of the run

    def __init__(self, name: str = "timeline") -> None:
        super().__init__(objectName=name, mouseTracking=True)
        self.setFixedHeight(BAR_HEIGHT_PX + self.fontMetrics().height())
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.events: list[dict[str, Any]] = []  # the day's stays and legs, in order
        self._now_s = 0.0

    def set_time(self, seconds: float) -> None:
        """Move the line to this moment, whose day is the one that the bar shows."""
        self._now_s = seconds
        self.update()

    def _midnight_s(self) -> float:
        return self._now_s // DAY_S * DAY_S

    def x_at(self, seconds: float) -> float:
        """Where on the bar a moment lies, in pixels."""
        return (seconds - self._midnight_s()) / DAY_S * self.width()

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Paint the events, the hours below them, and the line."""
        painter = QPainter(self)
        for event in self.events:
            top_left = QPointF(self.x_at(event["start_s"]), _OVERHANG_PX)
            bottom_right = QPointF(self.x_at(event["end_s"]) + 1, _BAR_BOTTOM_PX)  # + 1, to leave no gap
            painter.fillRect(QRectF(top_left, bottom_right), QColor(STATES.get(event["state"], "grey")))

        painter.setPen(QPen(self.palette().color(QPalette.ColorRole.WindowText), 2))
        for hour in _LABELLED_HOURS:
            left = hour / 24 * self.width() - _LABEL_WIDTH_PX / 2
            box = QRectF(left, _LABEL_TOP_PX, _LABEL_WIDTH_PX, self.height())
            painter.drawText(box, Qt.AlignmentFlag.AlignHCenter, str(hour))
        self.paint_mark(painter)
        painter.end()

    def paint_mark(self, painter: QPainter) -> None:
        """Paint the line at the present moment."""
        x = self.x_at(self._now_s)
        painter.drawLine(QPointF(x, 0), QPointF(x, BAR_HEIGHT_PX))

    def minute_at(self, event: QMouseEvent) -> int:
        """The minute of the day at which the pointer is."""
        minute = round(event.pos().x() / self.width() * DAY_MIN)
        return int(min(max(minute, 0), DAY_MIN - 1))

    def drag_to(self, minute: int) -> None:
        """Go to the minute over which the pointer is held down."""
        self.clicked.emit(self._midnight_s() + minute * 60)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Take a click as the start of a drag."""
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Say in a tool tip what happens at the pointer's time, and go there if the button is down."""
        minute = self.minute_at(event)
        seconds = self._midnight_s() + minute * 60
        self.setToolTip(text_as_html(f"{clock(minute)} {self._doing_at(seconds)}"))
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.drag_to(minute)

    def _doing_at(self, seconds: float) -> str:
        for event in self.events:
            if seconds < event["end_s"]:
                return str(event["doing"])
        return ""
