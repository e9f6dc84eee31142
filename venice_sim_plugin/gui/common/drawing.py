"""Drawing on the map: sketches that are no layers, and tools with which a point or an area is picked."""

from collections.abc import Callable, Iterable

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsGeometry,
    QgsPointXY,
    QgsProject,
    QgsRectangle,
    QgsWkbTypes,
)
from qgis.gui import QgsMapMouseEvent, QgsMapTool, QgsRubberBand
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, QObject, QPoint, Qt
from qgis.PyQt.QtGui import QColor, QKeyEvent
from qgis.PyQt.QtWidgets import QWidget
from qgis.utils import iface

from ...layers.translation import tr

DEGREES = "EPSG:4326"
DECIMALS = 6  # of a degree, which is about 10 cm
USERS_COLOUR = "#b8326b"  # of whatever the user has drawn
_FILL_ALPHA = 50
_LEAST_DRAG_PX = 8
_LEAST_CORNERS = 3


class Sketch(QObject):
    """Shapes that lie on the map while their owner is in view, and so never pass for part of a run."""

    def __init__(self, owner: QWidget, colour: str = USERS_COLOUR, *, crosses: bool = False) -> None:
        super().__init__(owner)
        self._owner = owner
        self._colour = colour
        self._crosses = crosses  # whether points are drawn so, and not as dots
        self._band: QgsRubberBand | None = None
        owner.installEventFilter(self)

    def show(self, shapes: Iterable[QgsGeometry], crs: str = DEGREES, *, dot_px: int = 9) -> None:
        """Draw these shapes, which are all of one kind, in place of any others."""
        self.clear()
        shapes = list(shapes)
        if not shapes:
            return
        whole = QgsGeometry.collectGeometry(shapes)
        self._band = _band(whole.type(), self._colour)
        icons = QgsRubberBand.IconType
        self._band.setIcon(icons.ICON_X if self._crosses else icons.ICON_CIRCLE)
        self._band.setIconSize(dot_px)
        self._band.setToGeometry(whole, QgsCoordinateReferenceSystem(crs))
        self._band.setVisible(self._owner.isVisible())

    def clear(self) -> None:
        """Take the shapes off the map."""
        if self._band is not None:
            sip.delete(self._band)
            self._band = None

    def eventFilter(self, _owner: QObject, event: QEvent) -> bool:
        """Come and go with the owner."""
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide) and self._band is not None:
            self._band.setVisible(event.type() == QEvent.Type.Show)
        return False


def flash(shape: QgsGeometry) -> None:
    """Make a shape, in longitude and latitude, flash on the map."""
    iface.mapCanvas().flashGeometries([shape], QgsCoordinateReferenceSystem(DEGREES))


def pick_point(then: Callable[[QgsPointXY], object]) -> None:
    """Let the user click on the map once. `then` is given the longitude and latitude."""
    iface.mapCanvas().setMapTool(_PointTool(lambda shape: then(shape.asPoint())))


def draw_area(then: Callable[[QgsGeometry], object]) -> None:
    """Let the user draw an area on the map. `then` is given it in longitude and latitude."""
    iface.mapCanvas().setMapTool(_AreaTool(then))


def how_to_draw() -> str:
    """The instruction that goes with `draw_area`."""
    return tr("Drag a rectangle on the map. Or click each corner, and right-click to finish.")


def stop_drawing() -> None:
    """Put away the tool of `pick_point` or `draw_area`, if one is in use."""
    if isinstance(iface.mapCanvas().mapTool(), _OneShapeTool):
        iface.actionPan().trigger()


class _OneShapeTool(QgsMapTool):
    """A tool for one shape, after which the tool that was in use comes back. Escape gives up."""

    def __init__(self, then: Callable[[QgsGeometry], object]) -> None:
        super().__init__(iface.mapCanvas())
        self._then = then
        self._previous_tool = iface.mapCanvas().mapTool()
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.deactivated.connect(self.deleteLater)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._put_away()

    def _finish(self, shape: QgsGeometry) -> None:
        on_map = self.canvas().mapSettings().destinationCrs()
        degrees = QgsCoordinateReferenceSystem(DEGREES)
        shape.transform(QgsCoordinateTransform(on_map, degrees, QgsProject.instance()))  # noqa: QGS201
        self._put_away()
        self._then(shape)

    def _put_away(self) -> None:
        previous = self._previous_tool
        if previous is None or isinstance(previous, _OneShapeTool) or sip.isdeleted(previous):
            iface.actionPan().trigger()
        else:
            self.canvas().setMapTool(previous)


class _PointTool(_OneShapeTool):
    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        self._finish(QgsGeometry.fromPointXY(event.mapPoint()))


class _AreaTool(_OneShapeTool):
    """A drag makes a rectangle, and clicks make the corners of a polygon."""

    def __init__(self, then: Callable[[QgsGeometry], object]) -> None:
        super().__init__(then)
        self._corners: list[QgsPointXY] = []
        self._pressed_at: QPoint | None = None
        self._outline = _band(QgsWkbTypes.GeometryType.PolygonGeometry, USERS_COLOUR)

    def deactivate(self) -> None:
        sip.delete(self._outline)
        super().deactivate()

    def canvasPressEvent(self, event: QgsMapMouseEvent) -> None:
        self._pressed_at = event.pos()

    def canvasMoveEvent(self, event: QgsMapMouseEvent) -> None:
        shape = self._dragged_to(event) or QgsGeometry.fromPolygonXY([[*self._corners, event.mapPoint()]])
        self._outline.setToGeometry(shape, None)

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        rectangle = self._dragged_to(event)
        self._pressed_at = None
        if rectangle:
            self._finish(rectangle)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._corners.append(event.mapPoint())
        else:
            self._close_polygon()

    def canvasDoubleClickEvent(self, _event: QgsMapMouseEvent) -> None:
        self._close_polygon()

    def _close_polygon(self) -> None:
        polygon = QgsGeometry.fromPolygonXY([self._corners])
        if len(self._corners) >= _LEAST_CORNERS and polygon.makeValid().area() > 0:
            self._finish(polygon)

    def _dragged_to(self, event: QgsMapMouseEvent) -> QgsGeometry | None:
        """The rectangle from where the button went down; None if this is no drag."""
        if self._corners or self._pressed_at is None:
            return None
        drag = event.pos() - self._pressed_at
        if min(abs(drag.x()), abs(drag.y())) < _LEAST_DRAG_PX:
            return None
        return QgsGeometry.fromRect(QgsRectangle(self.toMapCoordinates(self._pressed_at), event.mapPoint()))


def _band(kind: QgsWkbTypes.GeometryType, colour: str) -> QgsRubberBand:
    band = QgsRubberBand(iface.mapCanvas(), kind)
    band.setColor(QColor(colour))  # noqa: QGS202
    band.setWidth(2)
    if kind == QgsWkbTypes.GeometryType.PolygonGeometry:
        fill = QColor(colour)
        fill.setAlpha(_FILL_ALPHA)
        band.setFillColor(fill)
    return band
