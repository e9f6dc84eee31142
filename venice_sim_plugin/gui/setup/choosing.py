"""The page on which people are chosen. It shows at once, in a list and on the map, who would be in."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from qgis.core import QgsGeometry, QgsPointXY
from qgis.PyQt.QtCore import Qt, QTimer, pyqtSignal
from qgis.PyQt.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from ...core.base.errors import InputError
from ...layers.translation import tr
from ..common.drawing import Sketch, flash, stop_drawing
from ..common.html import text_as_html
from ..common.notices import Notices
from ..common.widgets import STRETCH, button, column, fill, row, scrolling
from .who import WhoForm

if TYPE_CHECKING:
    import geopandas as gpd

    from ...core.config.context import RunContext
    from ...core.population.roll import Roll

_POINT = Qt.ItemDataRole.UserRole
_MOST_LISTED = 300
_FEW_DOTS = 300  # up to so many are drawn large
_PAUSE_MS = 150  # after a change, in which another may come
_IN_COLOUR = "#0072b2"
_NOT_IN_COLOUR = "#d55e00"


class ChoosingPage(QWidget):
    """The conditions, above the lists In and Not in."""

    done = pyqtSignal()

    def __init__(self, notices: Notices, *, make_context: Callable[[dict[str, Any]], RunContext]) -> None:
        super().__init__()
        self._notices = notices
        self._make_context = make_context  # from the conditions, with the other settings of Set up
        self._roll: Roll | None = None
        self._dots = Sketch(self, _IN_COLOUR)
        self._crosses = Sketch(self, _NOT_IN_COLOUR, crosses=True)

        self.form = WhoForm(notices)
        self._chosen = self._make_list("chosen")
        self._passed_over = self._make_list("passed_over")
        self._lists = QTabWidget(objectName="preview", documentMode=True)
        self._lists.addTab(self._chosen, "")
        self._lists.addTab(self._passed_over, "")
        done = button(tr("Done"), "who_done", self._finish, bold=True)
        buttons = row(button(tr("Clear"), "who_clear", lambda: self.form.restore({})), STRETCH, done)
        content = column(self.form, self._lists, buttons)
        content.layout().setStretch(0, 3)
        content.layout().setStretch(1, 2)
        fill(self, scrolling(content), margin=0)

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS, timeout=self._preview)
        self.form.changed.connect(self._pause.start)
        self.show_roll(None)

    def _make_list(self, name: str) -> QListWidget:
        listing = QListWidget(objectName=name, alternatingRowColors=True, wordWrap=True)
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.itemClicked.connect(self._flash)
        return listing

    def show_roll(self, roll: Roll | None) -> None:
        """Choose from these people. With None, the lists are empty until there are some."""
        self._roll = roll
        self._show_nobody()
        self._preview()

    def showEvent(self, _event: object) -> None:
        """Catch up with a roll that came while another tab was in front."""
        self._pause.start()

    def _show_nobody(self) -> None:
        for index, title in enumerate((tr("In"), tr("Not in"))):
            self._lists.setTabText(index, title)
            self._lists.widget(index).clear()
        self._dots.clear()
        self._crosses.clear()

    def _preview(self) -> None:
        if self._roll is None or not self.isVisible():
            return
        try:
            context = self._make_context(self.form.settings())
            self.form.offer(self._roll, context)
            chosen, passed_over, refusal = self._roll.preview(context)
        except InputError as error:
            self._show_nobody()
            self._notices.say(str(error), problem=True)
            return

        self._lists.setTabText(0, tr("In: {count:,}").format(count=len(chosen)))
        self._lists.setTabText(1, tr("Matching rows not in: {count:,}").format(count=len(passed_over)))
        self._fill(self._chosen, self._dots, chosen, "{name}\n{trade}, {parish}")
        rows = passed_over.assign(name=passed_over["name"].replace("", tr("No tenant")))
        self._fill(self._passed_over, self._crosses, rows, "{name}: {function} ({row_id})\n{why}")
        legend = tr(
            "Blue dots are the homes of those who are in. Orange crosses are matching rows that are not."
        )
        self._notices.say(refusal or legend, problem=bool(refusal))

    def _fill(self, listing: QListWidget, sketch: Sketch, table: gpd.GeoDataFrame, wording: str) -> None:
        """List the first of a table's rows in these words, and draw them all."""
        listing.clear()
        for cells in table[:_MOST_LISTED].to_dict("records"):
            item = QListWidgetItem(wording.format(**cells), listing)
            item.setToolTip(text_as_html(item.text()))
            if point := cells["geometry"]:
                item.setData(_POINT, QgsPointXY(point.x, point.y))
        if len(table) > _MOST_LISTED:
            listing.addItem(tr("And {count:,} more.").format(count=len(table) - _MOST_LISTED))
        spots = table.get_coordinates().drop_duplicates().to_numpy().tolist()
        points = [QgsGeometry.fromPointXY(QgsPointXY(x, y)) for x, y in spots]
        sketch.show(points, dot_px=9 if len(table) <= _FEW_DOTS else 2)

    def _flash(self, item: QListWidgetItem) -> None:
        if point := item.data(_POINT):
            flash(QgsGeometry.fromPointXY(point))

    def _finish(self) -> None:
        stop_drawing()
        self._notices.clear()
        self.done.emit()
