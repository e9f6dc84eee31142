"""One person's day as a bar. Click it to go to that time."""

from typing import Any

from qgis.PyQt.QtCore import QPointF, QRectF, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from qgis.PyQt.QtWidgets import QWidget

from ...core.base.text import DAY_S, STATES, clock
from ..common.widgets import tip

_BAR_PX = 22


class Timeline(QWidget):
    clicked = pyqtSignal(float)

    def __init__(self) -> None:
        super().__init__(objectName="timeline", mouseTracking=True)
        self.setFixedHeight(_BAR_PX + self.fontMetrics().height() + 6)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.episodes: list[dict[str, Any]] = []
        self._now = 0.0

    def set_time(self, seconds: float) -> None:
        self._now = seconds
        self.update()

    def _x(self, seconds: float) -> float:
        return (seconds - self._now // DAY_S * DAY_S) / DAY_S * self.width()

    def paintEvent(self, _event: QPaintEvent) -> None:
        painter, ink = QPainter(self), self.palette().color(QPalette.ColorRole.WindowText)
        for each in self.episodes:
            corners = QPointF(self._x(each["start_s"]), 3), QPointF(self._x(each["end_s"]) + 1, 3 + _BAR_PX)
            painter.fillRect(QRectF(*corners), QColor(STATES.get(each["state"], "grey")))
        painter.setPen(QPen(ink, 2))
        for hour in range(3, 24, 3):
            box = QRectF(hour / 24 * self.width() - 20, _BAR_PX + 5, 40, self.height())
            painter.drawText(box, Qt.AlignmentFlag.AlignHCenter, str(hour))
        painter.drawLine(QPointF(self._x(self._now), 0), QPointF(self._x(self._now), _BAR_PX + 6))
        painter.end()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        minute = min(max(round(event.pos().x() / self.width() * 1440), 0), 1439)
        seconds = self._now // DAY_S * DAY_S + minute * 60
        doing = next((each["doing"] for each in self.episodes if seconds < each["end_s"]), "")
        self.setToolTip(tip(f"{clock(minute)} {doing}"))
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.clicked.emit(seconds)
