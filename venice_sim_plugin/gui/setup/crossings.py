"""The section Ferry crossings: switches each attested one off or on, and draws others on the map."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsGeometry,
    QgsPointXY,
    QgsProcessingUtils,
    QgsProject,
    QgsWkbTypes,
)
from qgis.gui import QgsMapToolEmitPoint, QgsRubberBand
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QListWidget, QListWidgetItem, QWidget
from qgis.utils import iface

from ...core.config.crossings import CROSSINGS_APART, AttestedCrossing, split_names
from ...layers.translation import tr
from ..common.html import text_as_html
from ..common.notices import Notices
from ..common.widgets import button, column, fill, plain_label, row

_ENDS = Qt.ItemDataRole.UserRole  # the longitude and latitude of an item's two ends
_DEGREES = "EPSG:4326"
_DRAWN_COLOUR = "#b8326b"
_LIST_PX = 150


class CrossingsSection(QWidget):
    """A list of crossings to tick. Those that the user drew come first, and can be renamed or removed."""

    changed = pyqtSignal()

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self._switched_off: set[str] = set()  # of the attested ones, also while they are not on offer
        self._first_end: list[float] | None = None  # of the crossing that is being drawn

        self._list = QListWidget(objectName="crossings", maximumHeight=_LIST_PX)
        self._list.itemChanged.connect(self._note_change)
        self._list.itemClicked.connect(self._flash)
        buttons = row(
            button(tr("Draw another"), "crossing_draw", self._start_drawing),
            button(tr("Remove"), "crossing_remove", self._remove, tip=tr("Remove a crossing that you drew")),
        )
        hint = tr("Untick one to run without it. Their positions are inferred: point at one for its source.")
        fill(self, column(plain_label(hint), self._list, buttons), margin=0)

    def offer(self, attested: list[AttestedCrossing]) -> None:
        """List these attested crossings, in place of any others."""
        for item in self._items(drawn=False):
            self._list.takeItem(self._list.row(item))
        for crossing in attested:
            item = _item(
                crossing.name,
                [*crossing.landing, *crossing.far_landing],
                crossing.name not in self._switched_off,
            )
            item.setToolTip(text_as_html(f"{crossing.name} \u2013 {crossing.far_bank}. {crossing.source}."))
            self._list.addItem(item)

    def switched_off(self) -> str:
        """The setting crossings_off."""
        names = [item.text() for item in self._items(drawn=False) if not _is_ticked(item)]
        return f"{CROSSINGS_APART} ".join(names)

    def drawn_file(self) -> str | None:
        """A temporary file of the drawn crossings that are ticked; None if there are none."""
        features = [
            {
                "type": "Feature",
                "properties": {"name": item.text()},
                "geometry": json.loads(_line(item).asJson()),
            }
            for item in filter(_is_ticked, self._items(drawn=True))
        ]
        if not features:
            return None
        path = Path(QgsProcessingUtils.generateTempFilename("drawn crossings.geojson"))
        path.write_text(json.dumps({"type": "FeatureCollection", "features": features}), encoding="utf-8")
        return str(path)

    def state(self) -> list[dict[str, Any]]:
        """What the project keeps of the drawn crossings."""
        return [
            {"name": item.text(), "ends": item.data(_ENDS), "on": _is_ticked(item)}
            for item in self._items(drawn=True)
        ]

    def restore(self, switched_off: str, drawn: list[dict[str, Any]]) -> None:
        """Show what `switched_off` and `state` gave. The attested crossings are to be offered afterwards."""
        self._switched_off = set(split_names(switched_off))
        self._list.clear()
        for crossing in drawn:
            self._add_drawn(crossing.get("name", ""), crossing.get("ends", []), crossing.get("on", True))
        self._show_drawn()

    def remove_from_map(self) -> None:
        """Take the tool and the lines off the map, when the plugin is unloaded."""
        iface.mapCanvas().unsetMapTool(self._tool)
        self.hide()
        sip.delete(self._band)

    def showEvent(self, _event: QEvent) -> None:
        """The drawn crossings are on the map only while this is in view, or they would pass for any run's."""
        self._show_drawn()

    def hideEvent(self, _event: QEvent) -> None:
        """Take them off again."""
        self._show_drawn()

    @cached_property
    def _tool(self) -> QgsMapToolEmitPoint:
        tool = QgsMapToolEmitPoint(iface.mapCanvas())
        tool.canvasClicked.connect(self._take_end)
        return tool

    @cached_property
    def _band(self) -> QgsRubberBand:
        """Shows the drawn crossings on the map."""
        band = QgsRubberBand(iface.mapCanvas(), QgsWkbTypes.GeometryType.LineGeometry)
        band.setColor(QColor(_DRAWN_COLOUR))  # noqa: QGS202
        band.setWidth(2)
        return band

    def _items(self, *, drawn: bool) -> list[QListWidgetItem]:
        items = map(self._list.item, range(self._list.count()))
        return [item for item in items if _is_drawn(item) == drawn]

    def _add_drawn(self, name: str, ends: list[float], is_on: bool) -> None:
        item = _item(name, ends, is_on)
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        item.setForeground(QColor(_DRAWN_COLOUR))
        item.setToolTip(tr("Drawn by you. Double-click to rename it."))
        self._list.insertItem(len(self._items(drawn=True)), item)

    def _start_drawing(self) -> None:
        self._first_end = None
        iface.mapCanvas().setMapTool(self._tool)
        self._notices.say(tr("Click on the map at one landing, and then at the other."))

    def _take_end(self, point: QgsPointXY) -> None:
        degrees = _in_degrees(point)
        if self._first_end is None:
            self._first_end = degrees
            iface.mapCanvas().flashGeometries([QgsGeometry.fromPointXY(point)])
            return
        taken = {item.text() for item in self._items(drawn=True)}
        names = (tr("My crossing {number}").format(number=number) for number in range(1, len(taken) + 2))
        name = next(name for name in names if name not in taken)
        self._add_drawn(name, [*self._first_end, *degrees], is_on=True)
        self._list.scrollToTop()
        iface.actionPan().trigger()
        self._notices.say(tr("{name} will be in the next run.").format(name=name))
        self._note_change()

    def _remove(self) -> None:
        item = self._list.currentItem()
        if item is None or not _is_drawn(item):
            self._notices.say(tr("Choose a crossing that you drew. An attested one can be unticked."))
            return
        self._list.takeItem(self._list.row(item))
        self._note_change()

    def _note_change(self) -> None:
        self._switched_off = set(split_names(self.switched_off()))
        self._show_drawn()
        self.changed.emit()

    def _show_drawn(self) -> None:
        self._band.reset(QgsWkbTypes.GeometryType.LineGeometry)
        for item in filter(_is_ticked, self._items(drawn=True)):
            self._band.addGeometry(_line(item), QgsCoordinateReferenceSystem(_DEGREES))  # noqa: QGS202
        self._band.setVisible(self.isVisible())

    def _flash(self, item: QListWidgetItem) -> None:
        iface.mapCanvas().flashGeometries([_line(item)], QgsCoordinateReferenceSystem(_DEGREES))


def _item(name: str, ends: list[float], is_on: bool) -> QListWidgetItem:
    item = QListWidgetItem(name)
    longitude, latitude, far_longitude, far_latitude = map(float, ends)
    item.setData(_ENDS, [longitude, latitude, far_longitude, far_latitude])
    item.setCheckState(Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked)
    return item


def _is_ticked(item: QListWidgetItem) -> bool:
    return bool(item.checkState() == Qt.CheckState.Checked)


def _is_drawn(item: QListWidgetItem) -> bool:
    return bool(item.flags() & Qt.ItemFlag.ItemIsEditable)


def _line(item: QListWidgetItem) -> QgsGeometry:
    ends = item.data(_ENDS)
    return QgsGeometry.fromPolylineXY([QgsPointXY(*ends[:2]), QgsPointXY(*ends[2:])])


def _in_degrees(point: QgsPointXY) -> list[float]:
    """A point of the map as longitude and latitude."""
    on_map = iface.mapCanvas().mapSettings().destinationCrs()
    transform = QgsCoordinateTransform(on_map, QgsCoordinateReferenceSystem(_DEGREES), QgsProject.instance())
    degrees = transform.transform(point)
    return [degrees.x(), degrees.y()]
