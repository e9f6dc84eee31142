"""The section Ferry crossings: switches each attested one off or on, and draws others on the map."""

import json
from pathlib import Path
from typing import Any

from qgis.core import QgsGeometry, QgsPointXY, QgsProcessingUtils
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QListWidget, QListWidgetItem, QWidget

from ...core.config.crossings import CROSSINGS_APART, AttestedCrossing, split_names
from ...layers.translation import tr
from ..common.drawing import USERS_COLOUR, Sketch, flash, pick_point
from ..common.html import text_as_html
from ..common.lists import is_ticked, items_of, set_ticked
from ..common.notices import Notices
from ..common.widgets import button, column, fill, plain_label, row

_ENDS = Qt.ItemDataRole.UserRole  # the longitude and latitude of an item's two ends
_LIST_PX = 150


class CrossingsSection(QWidget):
    """A list of crossings to tick. Those that the user drew come first, and can be renamed or removed."""

    changed = pyqtSignal()

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self._switched_off: set[str] = set()  # of the attested ones, also while they are not on offer
        self._on_map = Sketch(self)  # the drawn ones

        self._list = QListWidget(objectName="crossings", maximumHeight=_LIST_PX)
        self._list.itemChanged.connect(self._note_change)
        self._list.itemClicked.connect(lambda item: flash(_line(item)))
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
        names = [item.text() for item in self._items(drawn=False) if not is_ticked(item)]
        return f"{CROSSINGS_APART} ".join(names)

    def drawn_file(self) -> str | None:
        """A temporary file of the drawn crossings that are ticked; None if there are none."""
        features = [
            {
                "type": "Feature",
                "properties": {"name": item.text()},
                "geometry": json.loads(_line(item).asJson()),
            }
            for item in filter(is_ticked, self._items(drawn=True))
        ]
        if not features:
            return None
        path = Path(QgsProcessingUtils.generateTempFilename("drawn crossings.geojson"))
        path.write_text(json.dumps({"type": "FeatureCollection", "features": features}), encoding="utf-8")
        return str(path)

    def state(self) -> list[dict[str, Any]]:
        """What the project keeps of the drawn crossings."""
        return [
            {"name": item.text(), "ends": item.data(_ENDS), "on": is_ticked(item)}
            for item in self._items(drawn=True)
        ]

    def restore(self, switched_off: str, drawn: list[dict[str, Any]]) -> None:
        """Show what `switched_off` and `state` gave. The attested crossings are to be offered afterwards."""
        self._switched_off = set(split_names(switched_off))
        self._list.clear()
        for crossing in drawn:
            self._add_drawn(crossing.get("name", ""), crossing.get("ends", []), crossing.get("on", True))
        self._show_drawn()

    def _items(self, *, drawn: bool) -> list[QListWidgetItem]:
        return [item for item in items_of(self._list) if _is_drawn(item) == drawn]

    def _add_drawn(self, name: str, ends: list[float], is_on: bool) -> None:
        item = _item(name, ends, is_on)
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        item.setForeground(QColor(USERS_COLOUR))
        item.setToolTip(tr("Drawn by you. Double-click to rename it."))
        self._list.insertItem(len(self._items(drawn=True)), item)

    def _start_drawing(self) -> None:
        self._notices.say(tr("Click on the map at one landing, and then at the other."))
        pick_point(self._take_first_end)

    def _take_first_end(self, landing: QgsPointXY) -> None:
        flash(QgsGeometry.fromPointXY(landing))
        pick_point(lambda far_landing: self._take_ends(landing, far_landing))

    def _take_ends(self, landing: QgsPointXY, far_landing: QgsPointXY) -> None:
        taken = {item.text() for item in self._items(drawn=True)}
        names = (tr("My crossing {number}").format(number=number) for number in range(1, len(taken) + 2))
        name = next(name for name in names if name not in taken)
        self._add_drawn(name, [landing.x(), landing.y(), far_landing.x(), far_landing.y()], is_on=True)
        self._list.scrollToTop()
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
        self._on_map.show(map(_line, filter(is_ticked, self._items(drawn=True))))


def _item(name: str, ends: list[float], is_on: bool) -> QListWidgetItem:
    item = QListWidgetItem(name)
    longitude, latitude, far_longitude, far_latitude = map(float, ends)
    item.setData(_ENDS, [longitude, latitude, far_longitude, far_latitude])
    set_ticked(item, is_on)
    return item


def _is_drawn(item: QListWidgetItem) -> bool:
    return bool(item.flags() & Qt.ItemFlag.ItemIsEditable)


def _line(item: QListWidgetItem) -> QgsGeometry:
    ends = item.data(_ENDS)
    return QgsGeometry.fromPolylineXY([QgsPointXY(*ends[:2]), QgsPointXY(*ends[2:])])
