"""The page Correct: the followed person's namesakes, facts and day, each of which can be put right."""

from qgis.PyQt.QtWidgets import QButtonGroup, QPushButton, QStackedWidget, QWidget

from ...layers.translation import tr
from ..common.corrections import Corrections
from ..common.notices import Notices
from ..common.widgets import column, fill, row
from ..playback.player import Player
from .day import DayEditor
from .facts import FactsView
from .footer import Footer
from .pairs import PairReview
from .subject import Subject


class CorrectPage(QWidget):
    """Three buttons, each of which shows one view. It reads the run only while it is in front."""

    def __init__(self, player: Player, corrections: Corrections, notices: Notices, footer: Footer) -> None:
        super().__init__()
        self._player = player
        self._is_current = False  # whether the views show the person who is followed
        self._namesakes = PairReview("namesake", player, corrections, record=footer.record)
        self._facts = FactsView(corrections, notices, record=footer.record)
        self._day = DayEditor(corrections, notices, record=footer.record)

        self._views = QStackedWidget()
        buttons = QButtonGroup(self)
        for text, name, view in (
            (tr("Namesakes"), "view_namesakes", self._namesakes),
            (tr("Trade, home"), "view_facts", self._facts),
            (tr("Routine"), "view_routine", self._day),
        ):
            view_button = QPushButton(
                text, self, objectName=name, checkable=True, checked=view is self._namesakes
            )
            buttons.addButton(view_button, self._views.addWidget(view))
        buttons.idClicked.connect(self._views.setCurrentIndex)
        switches = row(*buttons.buttons())
        switches.layout().setSpacing(0)
        fill(self, column(switches, self._views, grows=self._views), margin=2)

        self._refresh = notices.guarded(self._show_followed)
        player.followed_changed.connect(self._start_afresh)

    def showEvent(self, _event: object) -> None:
        """Stop the clock, or the map would move on under the user's hand, and catch up."""
        self._player.pause()
        self._refresh()

    def _start_afresh(self) -> None:
        self._is_current = False
        self._namesakes.offer([], if_none="")
        if self._player.followed is None:
            self._facts.show_subject(None)
            self._day.show_subject(None)
        self._refresh()

    def _show_followed(self) -> None:
        person = self._player.followed_person()
        playback = self._player.playback
        if self._is_current or not (self.isVisible() and person and playback):
            return
        self._is_current = True
        (agent,) = person.run.rows("agents", "agent_id = ?", person.agent_id)
        subject = Subject(person.run, agent)
        if subject.is_invented:
            if_none = tr("This person is invented. Only their routine can be corrected.")
        else:
            if_none = tr("The run knows no other row of this name.")
        self._namesakes.offer(playback.namesakes.of(subject.row_ids), if_none=if_none)
        self._facts.show_subject(subject)
        self._day.show_subject(subject)
