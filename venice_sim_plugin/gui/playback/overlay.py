"""What is drawn over the map: the clock, and the route and thought of the person being followed."""

from datetime import date
from html import escape

from qgis.core import (
    QgsGeometry,
    QgsMultiLineString,
    QgsPointXY,
    QgsWkbTypes,
)
from qgis.gui import QgsMapCanvas, QgsMapMouseEvent, QgsMapToolPan, QgsRubberBand, QgsVertexMarker
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QPoint, Qt, pyqtSignal, pyqtSlot
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QLabel

from ...core.base.text import DAY_S, STATES
from ...layers.live import line
from ...layers.temporal import when
from .player import Player

_LIGHT = QColor("#5d2e8c")
# The map is light in every theme, so these do not follow the palette.
_CARD = "background: rgba(255, 255, 255, 235); color: #2b2b2b; border-radius: 8px; padding: 6px 9px;"
_BUBBLE_PX, _REACH_PX = 230, 12


class PickTool(QgsMapToolPan):
    """Pans as usual, but a click on a dot follows that person."""

    picked = pyqtSignal()

    def __init__(self, canvas: QgsMapCanvas, player: Player) -> None:
        super().__init__(canvas)
        self._player = player

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        frame = self._player.frame
        if self.isDragging() or event.button() != Qt.MouseButton.LeftButton or not frame:
            super().canvasReleaseEvent(event)
            return
        layer = self._player.layer
        click, edge = (self.toLayerCoordinates(layer, event.pos() + QPoint(dx, 0)) for dx in (0, _REACH_PX))
        # Walkers are drawn larger and on top, so they win a close call.
        distances = abs(frame.points - complex(click.x(), click.y())) / (
            1 + 0.5 * frame.day.moving[frame.rows]
        )
        if distances.min() <= click.distance(edge):
            self._player.follow(int(distances.argmin()))
            self.picked.emit()


class Overlay(QObject):
    def __init__(self, canvas: QgsMapCanvas, player: Player) -> None:
        super().__init__(player)
        self._canvas, self._player = canvas, player
        self._clock, self._bubble = self._card("clock"), self._card("bubble")
        self._bubble.setWordWrap(True)
        self._bubble.setStyleSheet(
            f"{_CARD} border: 1px solid {_LIGHT.name()}; border-bottom-left-radius: 0;"
        )
        self._route = QgsRubberBand(canvas, QgsWkbTypes.GeometryType.LineGeometry)
        self._route.setColor(_LIGHT)  # noqa: QGS202
        self._route.setSecondaryStrokeColor(QColor("white"))
        self._route.setWidth(3)
        self._ring = QgsVertexMarker(canvas)
        self._ring.setIconType(QgsVertexMarker.IconType.ICON_CIRCLE)
        self._ring.setColor(_LIGHT)  # noqa: QGS202
        self._ring.setIconSize(16)
        self._ring.setPenWidth(3)
        self._day = -1  # whose route is lit
        player.opened.connect(self._draw)
        player.moved.connect(self._moved)
        player.followed_changed.connect(self._followed)
        canvas.extentsChanged.connect(self._draw)
        canvas.destinationCrsChanged.connect(self._followed)
        self._draw()

    def _card(self, name: str) -> QLabel:
        card = QLabel(self._canvas, objectName=name, styleSheet=_CARD)
        card.setTextFormat(Qt.TextFormat.RichText)
        card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        return card

    def remove(self) -> None:
        self._canvas.extentsChanged.disconnect(self._draw)
        self._canvas.destinationCrsChanged.disconnect(self._followed)
        for each in (self._clock, self._bubble, self._route, self._ring):
            sip.delete(each)

    def zoom_to_day(self) -> None:
        box = self._route.asGeometry().boundingBox() if self._route.numberOfVertices() else None
        if box is not None:
            box.scale(1.5)
            self._canvas.setExtent(box)
        if box is None or self._canvas.scale() < 3000:
            self._canvas.setCenter(self._ring.center())
            self._canvas.zoomScale(3000)
        self._canvas.refresh()

    @pyqtSlot()
    def _followed(self) -> None:
        self._day = -1
        self._route.reset(QgsWkbTypes.GeometryType.LineGeometry)
        self._moved()

    def _moved(self) -> None:
        frame, agent = self._player.frame, self._player.followed
        self._draw()
        if not frame or agent is None:
            return
        if frame.day.number != self._day:
            self._day, legs = frame.day.number, QgsMultiLineString()
            for row in frame.day.rows_of(agent):
                if frame.day.moving[row]:
                    legs.addGeometry(line(frame.day.paths.whole(row)))  # noqa: QGS202
            self._route.setToGeometry(QgsGeometry(legs), self._player.layer.crs())
        inner = self._canvas.extent().scaled(0.9)
        if not inner.contains(self._ring.center()):
            self._canvas.setCenter(self._ring.center())
            self._canvas.refresh()

    @pyqtSlot()
    def _draw(self) -> None:
        playback, frame, agent = self._player.playback, self._player.frame, self._player.followed
        self._clock.setVisible(frame is not None)
        self._ring.setVisible(agent is not None)
        self._bubble.setVisible(agent is not None)
        if not (playback and frame):
            return
        day, time = (when(playback.run, frame.seconds, form) for form in ("dddd d MMMM yyyy", "HH:mm"))
        kind = "simulated, in a synthetic city" if playback.run.synthetic else "simulated"
        today = playback.days[frame.day.number]
        lines = [f'<span style="font-size: 17pt">{time}</span> &nbsp;{day}']
        if self._player.local_time:
            moment = date.fromisoformat(today["date"]), frame.seconds % DAY_S / 60, today["sunset_min"]
            lines += filter(None, [escape(playback.city.time_told(*moment))])
        notes = (
            today["feast"],
            "Carnival" * ("carnival" in today["kinds"]),
            playback.run.info["scenario_title"],
            kind,
        )
        self._clock.setText("<br>".join([*lines, f"<small>{escape('; '.join(filter(None, notes)))}</small>"]))
        self._clock.adjustSize()
        self._clock.move(10, self._canvas.height() - self._clock.height() - 10)
        if agent is not None:
            episode, spot = frame.episode(agent), frame.points[agent]
            point = QgsPointXY(spot.real, spot.imag)
            self._ring.setCenter(self._canvas.mapSettings().layerToMapCoordinates(self._player.layer, point))
            self._ring.setFillColor(QColor(STATES.get(episode["state"], "white")))
            name, doing, thought = (escape(str(episode[key])) for key in ("name", "doing", "thought"))
            self._bubble.setText(f"<b>{name}</b>, {doing}<br><i>{thought}</i>")
            self._bubble.resize(_BUBBLE_PX, self._bubble.heightForWidth(_BUBBLE_PX))
            pixel = self._canvas.getCoordinateTransform().transform(self._ring.center())
            x = min(max(pixel.x() + 9, -_BUBBLE_PX), self._canvas.width() - _BUBBLE_PX)
            y = min(max(pixel.y() - 9 - self._bubble.height(), 0), self._canvas.height())
            self._bubble.move(round(x), round(y))
