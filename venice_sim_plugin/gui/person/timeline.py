"""One person's day as a bar. Click it to go to that time."""

from typing import Any

from qgis.PyQt.QtCore import QPointF, QRectF, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from qgis.PyQt.QtWidgets import QWidget

from ...core.base.text import DAY_S, STATES, clock
from ..common.html import text_as_html

_DAY_MIN = 24 * 60
_LABELLED_HOURS = range(3, 24, 3)
_OVERHANG_PX = 3  # by which the line at the present moment sticks out above and below the bar
_BAR_BOTTOM_PX = _OVERHANG_PX + 22
_LABEL_TOP_PX = _BAR_BOTTOM_PX + 2
_LABEL_WIDTH_PX = 40


class Timeline(QWidget):
    """A bar from midnight to midnight, coloured as the dot is, with a line at the present moment."""

    clicked = pyqtSignal(float)  # the time there, in seconds from the start of the run

    def __init__(self) -> None:
        super().__init__(objectName="timeline", mouseTracking=True)
        self.setFixedHeight(_BAR_BOTTOM_PX + _OVERHANG_PX + self.fontMetrics().height())
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.events: list[dict[str, Any]] = []  # the day's stays and legs, in order
        self._now_s = 0.0

    def set_time(self, seconds: float) -> None:
        """Move the line to this moment, whose day is the one that the bar shows."""
        self._now_s = seconds
        self.update()

    def _midnight_s(self) -> float:
        return self._now_s // DAY_S * DAY_S

    def _x_at(self, seconds: float) -> float:
        return (seconds - self._midnight_s()) / DAY_S * self.width()

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Paint the events, the hours below them, and the line."""
        painter = QPainter(self)
        for event in self.events:
            top_left = QPointF(self._x_at(event["start_s"]), _OVERHANG_PX)
            bottom_right = QPointF(self._x_at(event["end_s"]) + 1, _BAR_BOTTOM_PX)  # + 1, to leave no gap
            painter.fillRect(QRectF(top_left, bottom_right), QColor(STATES.get(event["state"], "grey")))

        painter.setPen(QPen(self.palette().color(QPalette.ColorRole.WindowText), 2))
        for hour in _LABELLED_HOURS:
            left = hour / 24 * self.width() - _LABEL_WIDTH_PX / 2
            box = QRectF(left, _LABEL_TOP_PX, _LABEL_WIDTH_PX, self.height())
            painter.drawText(box, Qt.AlignmentFlag.AlignHCenter, str(hour))
        x = self._x_at(self._now_s)
        painter.drawLine(QPointF(x, 0), QPointF(x, _BAR_BOTTOM_PX + _OVERHANG_PX))
        painter.end()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Take a click as the start of a drag."""
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Say in a tool tip what happens at the pointer's time, and go there if the button is down."""
        minute = round(event.pos().x() / self.width() * _DAY_MIN)
        minute = min(max(minute, 0), _DAY_MIN - 1)
        seconds = self._midnight_s() + minute * 60
        self.setToolTip(text_as_html(f"{clock(minute)} {self._doing_at(seconds)}"))
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.clicked.emit(seconds)

    def _doing_at(self, seconds: float) -> str:
        for event in self.events:
            if seconds < event["end_s"]:
                return str(event["doing"])
        return ""
