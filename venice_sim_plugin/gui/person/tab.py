"""Everything about the person being followed."""

from collections.abc import Callable

from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtWidgets import QTabWidget, QTextBrowser, QWidget

from ...core.base.text import DAY_S
from ..common.widgets import Notices, column, fill, plain_label, row, tool_button
from ..playback.player import Player
from . import dossier
from .timeline import Timeline

_PAGES = ("Profile", "Day", "Decisions", "Register")


class Inspector(QWidget):
    def __init__(
        self,
        player: Player,
        notices: Notices,
        zoom: Callable[[], None],
        think: Callable[[], None],
        mind: QWidget,
    ) -> None:
        super().__init__()
        self._player, self._day = player, -1
        self._name, self._now = plain_label(name="name"), plain_label(name="now")
        self._name.setStyleSheet("font-weight: bold")
        self._timeline = Timeline()
        self._timeline.clicked.connect(player.seek)
        self._tabs = QTabWidget(objectName="pages", documentMode=True, usesScrollButtons=False)
        self._tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self._tabs.tabBar().setStyleSheet("QTabBar::tab { padding: 4px 6px }")  # so that five titles fit
        self._pages = {title: QTextBrowser(objectName=title.lower(), openLinks=False) for title in _PAGES}
        for title, page in self._pages.items():
            page.anchorClicked.connect(self._go_to)
            self._tabs.addTab(page, title)
        self._tabs.insertTab(2, mind, "Mind")
        title_row = row(
            self._name,
            tool_button(
                "mActionMapTips.svg", "think", notices.guarded(think), "Ask the language model for a thought"
            ),
            tool_button("mActionZoomToSelected.svg", "zoom", zoom, "Zoom to this person's day"),
            tool_button("mIconClose.svg", "unfollow", lambda: player.follow(None), "Stop following"),
            grows=self._name,
        )
        self._hint = plain_label("Click a dot on the map, or a row under People, to follow someone.")
        self._body = column(title_row, self._now, self._timeline, self._tabs, grows=self._tabs)
        fill(self, column(self._hint, self._body, grows=self._body))
        self._refresh = notices.guarded(self._show)
        player.moved.connect(self._refresh)
        player.followed_changed.connect(self._followed)
        self._followed()

    def _go_to(self, link: QUrl) -> None:
        self._player.seek(int(link.fragment()))
        self._pages["Decisions"].scrollToAnchor(link.fragment())

    def _followed(self) -> None:
        self._day = -1
        self._hint.setVisible(self._player.followed is None)
        self._body.setVisible(self._player.followed is not None)
        self._refresh()

    def _show(self) -> None:
        playback, frame, agent = self._player.playback, self._player.frame, self._player.followed
        if not (playback and frame) or agent is None:
            return
        now = frame.episode(agent)
        self._name.setText(str(now["name"]))
        self._now.setText(f"{now['trade']}, {now['doing']}")
        self._timeline.set_time(frame.seconds)
        if self._day != frame.day.number:
            from ...core.analysis.biography import read_biography

            self._day = frame.day.number
            self._timeline.episodes = [frame.day.episode(each) for each in frame.day.rows_of(agent)]
            life = read_biography(playback.run, now["agent_id"], self._day)
            day = dossier.day(self._timeline.episodes, self._day * DAY_S)
            texts = dossier.profile(life), day, dossier.decisions(life), dossier.register(life)
            for page, html in zip(self._pages.values(), texts, strict=True):
                page.setHtml(html)  # noqa: QGS202
