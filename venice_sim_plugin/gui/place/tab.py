"""The tab Place: a search for places and for rows of the register, and the chosen place's day."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from qgis.PyQt.QtGui import QShowEvent
from qgis.PyQt.QtWidgets import QWidget

from ...layers.translation import tr
from ..common.browser import Browser
from ..common.notices import Notices
from ..common.widgets import column, fill, row, search_box, tool_button
from ..playback.links import follow_link
from ..playback.player import Player
from .pages import HOUR_S, matches_page, place_page

if TYPE_CHECKING:
    from ...core.analysis.place_day import PlaceDay, PlaceIndex


class PlaceTab(QWidget):
    """A search box over a page, which lists the matches until one is chosen. It is written only if seen."""

    def __init__(self, player: Player, notices: Notices, *, zoom_to_place: Callable[[str], None]) -> None:
        super().__init__()
        self._player = player
        self._place_id = ""  # of the chosen place, if any
        self._index: PlaceIndex | None = None
        self._day: PlaceDay | None = None  # the chosen place's
        self._day_number = 0  # of that day
        self._hour_shown: int | None = None

        self._search = search_box("place_search", tr("A place, a keeper, or a row's id"))
        self._search.textChanged.connect(lambda: self.choose(""))
        back = tool_button(
            "mActionArrowLeft.svg", "all_places", lambda: self.choose(""), tip=tr("Back to the list")
        )
        zoom = tool_button(
            "mActionZoomToSelected.svg",
            "zoom_place",
            lambda: zoom_to_place(self._place_id),
            tip=tr("Zoom to this place"),
        )
        self._buttons = (back, zoom)
        self._page = Browser("place", on_link=lambda link: follow_link(link, player))
        fill(self, column(row(self._search, back, zoom, grows=self._search), self._page, grows=self._page))

        self._refresh = notices.guarded(self._show_present)
        player.opened.connect(self._start_afresh)
        player.moved.connect(self._refresh)
        self._start_afresh()

    def choose(self, place_id: str) -> None:
        """Show the place of this id, or the list if it is empty."""
        self._place_id = place_id
        self._day = None
        self._hour_shown = None
        for button in self._buttons:
            button.setVisible(bool(place_id))
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        """Catch up with the clock."""
        super().showEvent(event)
        self._refresh()

    def _start_afresh(self) -> None:
        self._index = None
        self._page.clear()
        self._search.clear()
        self.choose("")

    def _show_present(self) -> None:
        playback = self._player.playback
        frame = self._player.frame
        if not (playback and frame and self.isVisible()) or self._hour_shown == frame.seconds // HOUR_S:
            return
        from ...core.analysis.place_day import PlaceIndex, read_fate, read_place_day

        run = playback.run
        if self._place_id:
            if self._day is None or self._day_number != frame.day.number:
                self._day = read_place_day(run, frame.day, self._place_id)
                self._day_number = frame.day.number
            html = place_page(self._day, playback, int(frame.seconds))
        else:
            self._index = self._index or PlaceIndex(run)
            text = self._search.text()
            html = matches_page(self._index.search(text, frame.day), read_fate(run, text))

        self._page.show_page(html, keep_place=self._hour_shown is not None)
        self._hour_shown = int(frame.seconds // HOUR_S)
