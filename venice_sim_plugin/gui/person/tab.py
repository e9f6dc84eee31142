"""The tab Person: everything about the person being followed."""

from collections.abc import Callable

from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtWidgets import QSizePolicy, QTabWidget, QWidget

from ...core.base.text import DAY_S
from ...layers.translation import tr
from ..common.browser import Browser
from ..common.corrections import Corrections
from ..common.jobs import Jobs, Values
from ..common.notices import Notices
from ..common.timeline import Timeline
from ..common.widgets import column, fill, plain_label, row, scrolling, tool_button
from ..correct.footer import Footer
from ..correct.page import CorrectPage
from ..correct.queue import ReviewQueue
from ..playback.followed import FollowedPerson
from ..playback.links import follow_link
from ..playback.player import Player
from .pages import day_page, decisions_page
from .record import profile_page, register_page

_LEAST_PAGE_PX = 270


class PersonTab(QWidget):
    """The followed person's name and timeline, above their pages. With nobody followed, the review queue."""

    def __init__(
        self,
        player: Player,
        jobs: Jobs,
        notices: Notices,
        corrections: Corrections,
        *,
        setup_parameters: Callable[[], Values],
        zoom_to_day: Callable[[], None],
        mind_page: QWidget,
        footer: Footer,
    ) -> None:
        super().__init__()
        self._player = player
        self._jobs = jobs
        self._notices = notices
        self._setup_parameters = setup_parameters
        self._day_shown: int | None = None  # the pages are written only once for a person and a day

        title_row = self._make_title_row(zoom_to_day)
        self._doing = plain_label(name="now")
        self._doing.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the tabs stay put
        self._timeline = Timeline()
        self._timeline.clicked.connect(player.seek)
        self._mind_page = mind_page
        self._correct_page = CorrectPage(player, corrections, notices, footer)
        self._pages = self._make_pages()
        self._body = column(title_row, self._doing, self._timeline, self._pages, grows=self._pages)
        self._hint = plain_label(name="person_hint")
        self._queue = ReviewQueue(player, corrections, notices, footer)
        self._footer = footer
        content = column(self._hint, self._queue, self._body, footer, grows=self._body)
        content.layout().setStretchFactor(self._queue, 1)
        for part in (self._pages, self._queue):  # which take the room that there is, before the tab scrolls
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            part.setMinimumHeight(_LEAST_PAGE_PX)
        fill(self, scrolling(content), margin=0)

        self._pages.currentChanged.connect(self._arrange)
        player.opened.connect(self._offer_mind)
        player.opened.connect(self._arrange)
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

    def _make_pages(self) -> QTabWidget:
        self._profile = Browser("profile", on_link=self._follow_link)
        self._day = Browser("day", on_link=self._follow_link)
        self._decisions = Browser("decisions", on_link=self._follow_link)
        self._register = Browser("register", on_link=self._follow_link)
        pages = QTabWidget(objectName="pages", documentMode=True, usesScrollButtons=False)
        pages.setElideMode(Qt.TextElideMode.ElideRight)
        pages.tabBar().setStyleSheet("QTabBar::tab { padding: 4px 3px }")  # so that six titles fit
        pages.addTab(self._profile, tr("Profile"))
        pages.addTab(self._day, tr("Day"))
        pages.addTab(self._mind_page, tr("Mind"))
        pages.addTab(self._decisions, tr("Decisions"))
        pages.addTab(self._register, tr("Register"))
        pages.addTab(self._correct_page, tr("Correct"))
        return pages

    def show_profile(self) -> None:
        """Bring the page Profile to the front."""
        self._pages.setCurrentWidget(self._profile)

    def _follow_link(self, link: QUrl) -> None:
        follow_link(link, self._player)
        if link.hasFragment():
            self._decisions.scrollToAnchor(link.fragment())

    def _start_afresh(self) -> None:
        """Show whoever is followed now, or the hint if nobody is."""
        self._day_shown = None
        self._footer.forget_latest()
        self._arrange()
        self._refresh()

    def _offer_mind(self) -> None:
        """Show the page Mind only for a social run. It stays in front when a branch is opened."""
        index = self._pages.indexOf(self._mind_page)
        # Told the same twice while it is hidden, Qt forgets to lay the titles out again.
        if self._player.playback and self._pages.isTabVisible(index) != self._player.is_social:
            self._pages.setTabVisible(index, self._player.is_social)

    def _arrange(self) -> None:
        """Show only the parts that are of use now. To correct someone takes the room of their timeline."""
        is_followed = self._player.followed is not None
        is_reviewing = not is_followed and self._player.playback is not None
        is_correcting = is_followed and self._pages.currentWidget() is self._correct_page
        hint = tr("Click a dot on the map, or a row under People, to follow someone.")
        if is_reviewing:
            hint += " " + tr("Or review the doubtful links and spellings, the likeliest mistake first:")
        self._hint.setText(hint)
        self._hint.setVisible(not is_followed)
        self._queue.setVisible(is_reviewing)
        self._body.setVisible(is_followed)
        self._doing.setVisible(not is_correcting)
        self._timeline.setVisible(not is_correcting)
        self._footer.setVisible(is_reviewing or is_correcting)

    def _show_present(self) -> None:
        person = self._player.followed_person()
        playback = self._player.playback
        if person is None or playback is None:
            return
        self._name.setText(str(person.event["name"]))
        self._doing.setText(f"{playback.trade_of(person.agent)}, {playback.doing_in(person.event)}")
        self._timeline.set_time(person.frame.seconds)
        if self._day_shown != person.frame.day.number:
            self._show_day(person, playback.city.rent_unit)

    def _show_day(self, person: FollowedPerson, rent_unit: str) -> None:
        from ...core.analysis.biography import read_biography
        from ...core.analysis.deeds import deeds_on

        day = person.frame.day
        self._day_shown = day.number
        events = [day.event(event_row) for event_row in day.rows_of(person.agent)]
        self._timeline.events = events
        biography = read_biography(person.run, person.agent_id, day.number)
        self._profile.show_page(profile_page(biography, rent_unit))
        self._day.show_page(day_page(events, biography, midnight_s=day.number * DAY_S))
        deeds = deeds_on(person.run, person.agent_id, day.number)
        self._decisions.show_page(decisions_page(biography, deeds))
        self._register.show_page(register_page(biography, rent_unit, person.run.settings.link_threshold))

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
