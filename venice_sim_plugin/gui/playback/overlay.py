"""What is drawn over the map: the clock, and the route and thought of the person being followed."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from qgis.core import QgsExpression, QgsGeometry, QgsMultiLineString, QgsPointXY, QgsWkbTypes
from qgis.gui import QgsMapCanvas, QgsRubberBand, QgsVertexMarker
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, Qt, pyqtSlot
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QLabel

from ...core.base.text import DAY_S
from ...core.config.vocabulary import STATES
from ...layers.live import line_string
from ...layers.run_groups import layer_in
from ...layers.temporal import format_time
from ...layers.translation import tr
from ..common.html import panel_html
from .followed import FollowedPerson
from .player import Player

if TYPE_CHECKING:
    from ...core.analysis.playback import Frame, Playback

_HIGHLIGHT = "#5d2e8c"  # the colour of all that marks the followed person
# The map is light in every theme, so these do not follow the palette.
_CARD_STYLE = "background: rgba(255, 255, 255, 235); color: #2b2b2b; border-radius: 8px; padding: 6px 9px;"
_BUBBLE_STYLE = f"{_CARD_STYLE} border: 1px solid {_HIGHLIGHT}; border-bottom-left-radius: 0;"
_BUBBLE_WIDTH_PX = 230
_BUBBLE_OFFSET_PX = 9  # from the person to the bubble's corner
_CLOCK_MARGIN_PX = 10
_CLOSEST_SCALE = 3000  # zooming to someone's day goes no closer than 1:3000
_SCALE_OF_A_PLACE = 1500
_SCALE_OF_A_ROOM = 200
_ROOM_AROUND_ROUTE = 1.5  # the view of someone's day is so many times the size of their route
_MIDDLE_OF_VIEW = 0.9  # the map moves when the followed person leaves this share of its width or height


class Overlay(QObject):
    """The clock in the map's corner, and the followed person's ring, route and thought bubble."""

    def __init__(self, canvas: QgsMapCanvas, player: Player) -> None:
        super().__init__(player)
        self._canvas = canvas
        self._player = player
        self._clock = _card(canvas, "clock", _CARD_STYLE)
        self._bubble = _card(canvas, "bubble", _BUBBLE_STYLE)
        self._bubble.setWordWrap(True)
        self._route = _route_band(canvas)
        self._ring = _ring_marker(canvas)
        self._day_of_route: int | None = None
        player.opened.connect(self._draw)
        player.moved.connect(self._keep_up)
        player.followed_changed.connect(self._start_afresh)
        player.scene_asked_for.connect(self._zoom_to_scene)
        canvas.extentsChanged.connect(self._draw)
        canvas.destinationCrsChanged.connect(self._start_afresh)
        self._draw()

    def remove(self) -> None:
        """Take it all off the map."""
        self._canvas.extentsChanged.disconnect(self._draw)
        self._canvas.destinationCrsChanged.disconnect(self._start_afresh)
        for part in (self._clock, self._bubble, self._route, self._ring):
            sip.delete(part)

    def zoom_to_day(self) -> None:
        """Zoom to the followed person's route, or to where they are if it is very short."""
        has_route = self._route.numberOfVertices() > 0
        if has_route:
            view = self._route.asGeometry().boundingBox()
            view.scale(_ROOM_AROUND_ROUTE)
            self._canvas.setExtent(view)
        if not has_route or self._canvas.scale() < _CLOSEST_SCALE:
            self._canvas.setCenter(self._ring.center())
            self._canvas.zoomScale(_CLOSEST_SCALE)
        self._canvas.refresh()

    def zoom_to_place(self, place_id: str) -> None:
        """Zoom in on one of the run's places, and make it flash."""
        places = layer_in(self._player.group, "places")
        if places is None:
            return
        self._player.follow(None)  # or the map would go straight back to them
        its_row = QgsExpression.createFieldEqualityExpression("place_id", place_id)
        for place in places.getFeatures(its_row):
            self._canvas.setCenter(
                self._canvas.mapSettings().layerToMapCoordinates(places, place.geometry().asPoint())
            )
            self._canvas.zoomScale(_SCALE_OF_A_PLACE)
            self._canvas.flashGeometries([place.geometry()], places.crs())

    @pyqtSlot(int)
    def _zoom_to_scene(self, agent: int) -> None:
        """Zoom in on where someone is, and make that point flash. In a house, its rooms will show."""
        frame, playback = self._player.frame, self._player.playback
        if not (frame and playback):
            return
        layer = self._player.layer
        point = QgsPointXY(frame.points[agent].real, frame.points[agent].imag)
        is_in_a_room = frame.event(agent)["place_id"] in playback.room_ids
        self._canvas.setCenter(self._canvas.mapSettings().layerToMapCoordinates(layer, point))
        self._canvas.zoomScale(_SCALE_OF_A_ROOM if is_in_a_room else _SCALE_OF_A_PLACE)
        self._canvas.flashGeometries([QgsGeometry.fromPointXY(point)], layer.crs())

    @pyqtSlot()
    def _start_afresh(self) -> None:
        """Forget the route, which is another person's or in another coordinate system, and draw anew."""
        self._day_of_route = None
        self._route.reset(QgsWkbTypes.GeometryType.LineGeometry)
        self._keep_up()

    def _keep_up(self) -> None:
        """Draw the present moment, with this day's route, and keep the followed person in view."""
        self._draw()
        person = self._player.followed_person()
        if person is None:
            return
        if person.frame.day.number != self._day_of_route:
            self._draw_route(person)
        if not self._canvas.extent().scaled(_MIDDLE_OF_VIEW).contains(self._ring.center()):
            self._canvas.setCenter(self._ring.center())
            self._canvas.refresh()

    def _draw_route(self, person: FollowedPerson) -> None:
        day = person.frame.day
        self._day_of_route = day.number
        legs = QgsMultiLineString()
        for row in day.rows_of(person.agent):
            if day.moving[row]:
                legs.addGeometry(line_string(day.paths.whole(row)))  # noqa: QGS202
        self._route.setToGeometry(QgsGeometry(legs), self._player.layer.crs())

    @pyqtSlot()
    def _draw(self) -> None:
        """Bring the clock, the ring and the bubble up to date, or hide those that have nothing to show."""
        playback = self._player.playback
        frame = self._player.frame
        person = self._player.followed_person()
        self._clock.setVisible(frame is not None)
        self._ring.setVisible(person is not None)
        self._bubble.setVisible(person is not None)
        if playback and frame:
            self._draw_clock(playback, frame)
        if person:
            self._draw_ring(person)
            self._draw_bubble(person)

    def _draw_clock(self, playback: Playback, frame: Frame) -> None:
        run = playback.run
        today = playback.days[frame.day.number]
        local_time = ""
        if self._player.tells_local_time:
            minute = frame.seconds % DAY_S / 60
            local_time = playback.city.time_told(
                date.fromisoformat(today["date"]), minute, today["sunset_min"]
            )
        notes = [
            today["feast"],
            tr("Carnival") if "carnival" in today["kinds"] else "",
            run.info["scenario_title"],
            tr("simulated, in a synthetic city") if run.synthetic else tr("simulated"),
        ]
        html = panel_html(
            "clock.html",
            time=format_time(run, frame.seconds, "HH:mm"),
            day=format_time(run, frame.seconds, "dddd d MMMM yyyy"),
            local_time=local_time,
            notes=[note for note in notes if note],
        )
        self._clock.setText(html)
        self._clock.adjustSize()
        self._clock.move(_CLOCK_MARGIN_PX, self._canvas.height() - self._clock.height() - _CLOCK_MARGIN_PX)

    def _draw_ring(self, person: FollowedPerson) -> None:
        position = person.frame.points[person.agent]
        point = QgsPointXY(position.real, position.imag)
        self._ring.setCenter(self._canvas.mapSettings().layerToMapCoordinates(self._player.layer, point))
        self._ring.setFillColor(QColor(STATES.get(person.event["state"], "white")))

    def _draw_bubble(self, person: FollowedPerson) -> None:
        """Put the thought above and to the right of the ring, within the map's top and right edges."""
        self._bubble.setText(panel_html("bubble.html", event=person.event))
        self._bubble.resize(_BUBBLE_WIDTH_PX, self._bubble.heightForWidth(_BUBBLE_WIDTH_PX))
        pixel = self._canvas.getCoordinateTransform().transform(self._ring.center())
        x = pixel.x() + _BUBBLE_OFFSET_PX
        y = pixel.y() - _BUBBLE_OFFSET_PX - self._bubble.height()
        x = min(max(x, -_BUBBLE_WIDTH_PX), self._canvas.width() - _BUBBLE_WIDTH_PX)
        y = min(max(y, 0), self._canvas.height())
        self._bubble.move(round(x), round(y))


def _card(canvas: QgsMapCanvas, name: str, style: str) -> QLabel:
    """A label that floats over the map, and lets clicks through."""
    card = QLabel(canvas, objectName=name, styleSheet=style)
    card.setTextFormat(Qt.TextFormat.RichText)
    card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return card


def _route_band(canvas: QgsMapCanvas) -> QgsRubberBand:
    band = QgsRubberBand(canvas, QgsWkbTypes.GeometryType.LineGeometry)
    band.setColor(QColor(_HIGHLIGHT))  # noqa: QGS202
    band.setSecondaryStrokeColor(QColor("white"))
    band.setWidth(3)
    return band


def _ring_marker(canvas: QgsMapCanvas) -> QgsVertexMarker:
    ring = QgsVertexMarker(canvas)
    ring.setIconType(QgsVertexMarker.IconType.ICON_CIRCLE)
    ring.setColor(QColor(_HIGHLIGHT))  # noqa: QGS202
    ring.setIconSize(16)
    ring.setPenWidth(3)
    return ring
