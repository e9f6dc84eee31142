"""The map tool with which someone is picked to be followed."""

from collections.abc import Callable

from qgis.core import QgsPointXY, QgsRectangle
from qgis.gui import QgsMapCanvas, QgsMapMouseEvent, QgsMapToolPan
from qgis.PyQt.QtCore import QPoint, Qt, pyqtSignal

from ...layers.run_groups import layer_in
from .player import Player

_REACH_PX = 12  # how far from a dot a click may fall
# Someone on the move is drawn larger and on top, so they count as this much nearer, and win a close call.
_MOVING_ADVANTAGE = 1.5


class PickTool(QgsMapToolPan):
    """A tool that pans as usual, but follows the person on whose dot it is clicked, or picks a place."""

    picked = pyqtSignal()

    def __init__(self, canvas: QgsMapCanvas, player: Player, *, wants_a_place: Callable[[], bool]) -> None:
        super().__init__(canvas)
        self._wants_a_place = wants_a_place
        self._player = player

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        """After a click, follow the nearest person within reach. After a drag, finish panning."""
        frame = self._player.frame
        if self.isDragging() or event.button() != Qt.MouseButton.LeftButton or not frame:
            super().canvasReleaseEvent(event)
            return
        layer = self._player.layer
        click = self.toLayerCoordinates(layer, event.pos())
        edge_of_reach = self.toLayerCoordinates(layer, event.pos() + QPoint(_REACH_PX, 0))
        if self._wants_a_place():
            self._pick_place(click, click.distance(edge_of_reach))
            return

        distances = abs(frame.points - complex(click.x(), click.y()))
        moving = frame.day.moving[frame.rows]
        distances[moving] /= _MOVING_ADVANTAGE
        if distances.min() <= click.distance(edge_of_reach):
            self._player.follow(int(distances.argmin()))
            self.picked.emit()

    def _pick_place(self, click: QgsPointXY, reach: float) -> None:
        places = layer_in(self._player.group, "places")
        if places is None:
            return
        around = QgsRectangle.fromCenterAndSize(click, 2 * reach, 2 * reach)
        within_reach = list(places.getFeatures(around))
        if within_reach:
            nearest = min(within_reach, key=lambda place: click.distance(place.geometry().asPoint()))
            self._player.place_asked_for.emit(nearest["place_id"])
