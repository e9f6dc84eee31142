"""The tab Story: a social run's cast, a timeline that jumps to each event, and who knows which news."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import QSignalBlocker
from qgis.PyQt.QtGui import QShowEvent
from qgis.PyQt.QtWidgets import QTabBar, QWidget

from ...core.base.text import DAY_S
from ...layers.translation import tr
from ..common.browser import Browser
from ..common.notices import Notices
from ..common.page_parts import Row
from ..common.widgets import column, fill
from ..playback.links import follow_link
from ..playback.player import Player
from .pages import cast_page, news_page, timeline_page

if TYPE_CHECKING:
    from ...core.analysis.story_line import StoryEvent
    from ...core.runfile.reading import Run

_CAST, _TIMELINE, _NEWS = range(3)  # the pages, in their order
_REFRESH_EVERY_S = 120  # of simulated time, while the run plays


@dataclass(frozen=True)
class _Story:
    """What the tab has read of a run."""

    cast: list[Row]
    events: list[StoryEvent]
    items: list[Row]
    times_of_item: dict[str, list[int]]  # at which each was learnt


class StoryTab(QWidget):
    """Three pages, which are read from the run when they are first seen."""

    def __init__(self, player: Player, notices: Notices) -> None:
        super().__init__()
        self._player = player
        self._story: _Story | None = None
        # What the browser holds, so that it is not written again for every frame.
        self._page_shown: int | None = None
        self._period_shown: int | None = None

        self._pages = QTabBar(objectName="story_pages", documentMode=True, expanding=False)
        for title in (tr("Cast"), tr("Timeline"), tr("News")):
            self._pages.addTab(title)
        self._browser = Browser("story", on_link=lambda link: follow_link(link, player))
        fill(self, column(self._pages, self._browser, grows=self._browser))

        self._refresh = notices.guarded(self._show_present)
        self._pages.currentChanged.connect(self._refresh)
        player.moved.connect(self._refresh)
        player.opened.connect(self._start_afresh)

    def showEvent(self, event: QShowEvent) -> None:
        """Catch up with the clock."""
        super().showEvent(event)
        self._refresh()

    def _start_afresh(self) -> None:
        self._story = None
        self._page_shown = None
        self._browser.clear()
        self._refresh()

    def _show_present(self) -> None:
        playback = self._player.playback
        frame = self._player.frame
        if not (playback and frame and self.isVisible() and self._player.is_social):
            return
        if self._story is None:
            self._story = _read_story(playback.run)
            if not self._story.cast and self._pages.currentIndex() == _CAST:
                with QSignalBlocker(self._pages):
                    self._pages.setCurrentIndex(_NEWS)
        story = self._story
        page = self._pages.currentIndex()
        now_s = int(frame.seconds)
        period = now_s // _REFRESH_EVERY_S if self._player.playing else now_s
        same_page = page == self._page_shown
        if same_page and period == self._period_shown:
            return

        if page == _CAST:
            html = cast_page(story.cast, playback, frame)
        elif page == _TIMELINE:
            html = timeline_page(story.events, now_s, has_days=playback.run.duration_s > DAY_S)
        else:
            html = news_page(story.items, story.times_of_item, now_s)
        self._browser.show_page(html, keep_place=same_page)
        self._page_shown = page
        self._period_shown = period


def _read_story(run: Run) -> _Story:
    from ...core.analysis.story_line import cast_of, learning_times, main_items, story_events

    cast = cast_of(run)
    items = main_items(run)
    return _Story(
        cast=cast,
        events=story_events(run, [person["agent_id"] for person in cast], items),
        items=items,
        times_of_item={
            item["item_id"]: list(learning_times(run, item["item_id"]).values()) for item in items
        },
    )
