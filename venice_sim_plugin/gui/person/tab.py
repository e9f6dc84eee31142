"""The tab Person: everything about the person being followed."""

from collections.abc import Callable

from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtWidgets import QTabWidget, QTextBrowser, QWidget

from ...core.base.text import DAY_S
from ...layers.translation import tr
from ..common.jobs import Jobs, Values
from ..common.notices import Notices
from ..common.widgets import column, fill, plain_label, row, tool_button
from ..playback.links import follow_link
from ..playback.player import FollowedPerson, Player
from .pages import day_page, decisions_page, profile_page, register_page
from .timeline import Timeline


class PersonTab(QWidget):
    """The followed person's name and timeline, above the pages Profile, Day, Mind, Decisions and Register."""

    def __init__(
        self,
        player: Player,
        jobs: Jobs,
        notices: Notices,
        *,
        setup_parameters: Callable[[], Values],
        zoom_to_day: Callable[[], None],
        mind_page: QWidget,
    ) -> None:
        super().__init__()
        self._player = player
        self._jobs = jobs
        self._notices = notices
        self._setup_parameters = setup_parameters
        self._day_shown: int | None = None  # the pages are written only once for a person and a day

        title_row = self._make_title_row(zoom_to_day)
        self._doing = plain_label(name="now")
        self._timeline = Timeline()
        self._timeline.clicked.connect(player.seek)
        pages = self._make_pages(mind_page)
        self._hint = plain_label(tr("Click a dot on the map, or a row under People, to follow someone."))
        self._body = column(title_row, self._doing, self._timeline, pages, grows=pages)
        fill(self, column(self._hint, self._body, grows=self._body))

        self._refresh = notices.guarded(self._show_present)
        player.moved.connect(self._refresh)
        player.followed_changed.connect(self._start_afresh)
        self._start_afresh()

    def _make_title_row(self, zoom_to_day: Callable[[], None]) -> QWidget:
        self._name = plain_label(name="name")
        self._name.setStyleSheet("font-weight: bold")
        think = tool_button(
            "mActionMapTips.svg",
            "think",
            self._notices.guarded(self._ask_for_thought),
            tip=tr("Ask the language model for a thought"),
        )
        zoom = tool_button(
            "mActionZoomToSelected.svg", "zoom", zoom_to_day, tip=tr("Zoom to this person's day")
        )
        unfollow = tool_button(
            "mIconClose.svg", "unfollow", lambda: self._player.follow(None), tip=tr("Stop following")
        )
        return row(self._name, think, zoom, unfollow, grows=self._name)

    def _make_pages(self, mind_page: QWidget) -> QTabWidget:
        self._profile = self._make_browser("profile")
        self._day = self._make_browser("day")
        self._decisions = self._make_browser("decisions")
        self._register = self._make_browser("register")
        pages = QTabWidget(objectName="pages", documentMode=True, usesScrollButtons=False)
        pages.setElideMode(Qt.TextElideMode.ElideRight)
        pages.tabBar().setStyleSheet("QTabBar::tab { padding: 4px 6px }")  # so that five titles fit
        pages.addTab(self._profile, tr("Profile"))
        pages.addTab(self._day, tr("Day"))
        pages.addTab(mind_page, tr("Mind"))
        pages.addTab(self._decisions, tr("Decisions"))
        pages.addTab(self._register, tr("Register"))
        return pages

    def _make_browser(self, name: str) -> QTextBrowser:
        browser = QTextBrowser(objectName=name, openLinks=False)
        browser.anchorClicked.connect(self._follow_link)
        return browser

    def _follow_link(self, link: QUrl) -> None:
        follow_link(link, self._player)
        if link.hasFragment():
            self._decisions.scrollToAnchor(link.fragment())

    def _start_afresh(self) -> None:
        """Show whoever is followed now, or the hint if nobody is."""
        self._day_shown = None
        self._hint.setVisible(self._player.followed is None)
        self._body.setVisible(self._player.followed is not None)
        self._refresh()

    def _show_present(self) -> None:
        person = self._player.followed_person()
        playback = self._player.playback
        if person is None or playback is None:
            return
        self._name.setText(str(person.event["name"]))
        self._doing.setText(f"{playback.trade_of(person.agent)}, {playback.doing_in(person.event)}")
        self._timeline.set_time(person.frame.seconds)
        if self._day_shown != person.frame.day.number:
            self._show_day(person)

    def _show_day(self, person: FollowedPerson) -> None:
        from ...core.analysis.biography import read_biography
        from ...core.analysis.deeds import deeds_on

        day = person.frame.day
        self._day_shown = day.number
        events = [day.event(event_row) for event_row in day.rows_of(person.agent)]
        self._timeline.events = events
        biography = read_biography(person.run, person.agent_id, day.number)
        self._profile.setHtml(profile_page(biography))  # noqa: QGS202
        self._day.setHtml(day_page(events, biography, midnight_s=day.number * DAY_S))  # noqa: QGS202
        deeds = deeds_on(person.run, person.agent_id, day.number)
        self._decisions.setHtml(decisions_page(biography, deeds))  # noqa: QGS202
        self._register.setHtml(register_page(biography))  # noqa: QGS202

    def _ask_for_thought(self) -> None:
        """Ask the model for the followed person's present thought, and show it in place of the run's."""
        person = self._player.followed_person()
        if person is None:
            return
        self._player.pause()
        parameters = self._setup_parameters() | person.parameters()

        def show_thought(results: Values) -> None:
            event_row = person.frame.rows[person.agent]
            person.frame.day.rethink(event_row, results["THOUGHT"], results["SOURCES"])
            self._player.follow(self._player.followed)  # so that the pages and the bubble are written again
            notice = tr("{model} wrote this thought. It is not kept in the run.")
            self._notices.say(notice.format(model=parameters["MODEL"]))

        asking = tr("Asking {address}…").format(address=parameters["BASE_URL"])
        self._jobs.start("thinkaloud", parameters, notice=asking, then=show_thought)
