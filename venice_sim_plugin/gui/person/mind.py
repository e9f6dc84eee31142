"""The page Mind: read the followed person's mind at the present time, question it, or put something in."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from qgis.PyQt.QtWidgets import QComboBox, QLineEdit, QWidget

from ...core.config.vocabulary import LANGUAGE, RULES
from ...layers.translation import tr
from ..common.browser import Browser
from ..common.html import text_as_html
from ..common.jobs import Jobs, Values, temporary_run
from ..common.notices import Notices
from ..common.page_parts import Row
from ..common.widgets import button, column, fill, row
from ..playback.followed import FollowedPerson
from ..playback.links import follow_link
from ..playback.player import Player
from .intervention import ChangePlaceDialog, InnerVoiceDialog, InterventionDialog
from .mind_views import conversations_view, interview_view, memories_view, places_view, plan_view
from .pages import mind_in_words

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

# The views that are read from the run. The one other view, the interview, shows the latest answer.
_VIEWS = {
    "memories": memories_view,
    "plan": plan_view,
    "conversations": conversations_view,
    "places": places_view,
}
_INTERVIEW = "interview"
_REFRESH_EVERY_S = 300  # of simulated time, while the run plays
# It is asked if nothing is typed. It stays English, since its words are compared with those of the memories.
_DEFAULT_QUESTION = "Have you heard any news?"


class MindPage(QWidget):
    """A choice of views of someone's mind, above a question box and the buttons that branch the run."""

    def __init__(
        self,
        player: Player,
        jobs: Jobs,
        notices: Notices,
        *,
        setup_parameters: Callable[[], Values],
        open_branch: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._player = player
        self._jobs = jobs
        self._notices = notices
        self._setup_parameters = setup_parameters
        self._open_branch = open_branch
        self._interview_html = ""
        # What the browser holds, so that it is not written again for every frame.
        self._view_shown: str | None = None
        self._period_shown: int | None = None

        self._view = QComboBox(objectName="mind_view")
        self._view.addItem(tr("Memories"), "memories")
        self._view.addItem(tr("Plan"), "plan")
        self._view.addItem(tr("Conversations"), "conversations")
        self._view.addItem(tr("Places known"), "places")
        self._view.addItem(tr("Interview"), _INTERVIEW)
        self._browser = Browser("mind_page", on_link=lambda link: follow_link(link, player))
        body = column(
            self._view, self._browser, self._make_question_row(), self._make_branch_row(), grows=self._browser
        )
        fill(self, body, margin=2)

        self._refresh = notices.guarded(self._show_present)
        self._view.currentIndexChanged.connect(self._refresh)
        player.moved.connect(self._refresh)
        player.followed_changed.connect(self._start_afresh)

    def _make_question_row(self) -> QWidget:
        ask = self._notices.guarded(self._ask)
        self._question = QLineEdit(objectName="question", placeholderText=_DEFAULT_QUESTION)
        self._question.returnPressed.connect(ask)
        ask_button = button(
            tr("Ask"), "ask", ask, tip=tr("Put the question to this person. The run is not changed")
        )
        return row(self._question, ask_button, grows=self._question)

    def _make_branch_row(self) -> QWidget:
        inner_voice = self._notices.guarded(partial(self._intervene, InnerVoiceDialog))
        change_place = self._notices.guarded(partial(self._intervene, ChangePlaceDialog))
        voice_tip = tr("Put a thought into this person's head now, and see in a new run what follows")
        place_tip = tr("Let something happen to a place now, and see in a new run what follows")
        return row(
            button(tr("Inner voice…"), "inner_voice", inner_voice, tip=voice_tip),
            button(tr("Change a place…"), "change_place", change_place, tip=place_tip),
        )

    def showEvent(self, _event: object) -> None:
        """Catch up on coming to the front, since nothing is read while the page is hidden."""
        self._refresh()

    def _start_afresh(self) -> None:
        self._interview_html = ""
        self._view_shown = None
        self._refresh()

    def _show_present(self) -> None:
        person = self._player.followed_person() if self.isVisible() else None
        if person is None or not self._player.is_social:
            return

        view = self._view.currentData()
        period = self._period(view, person.seconds)
        same_view = view == self._view_shown
        if same_view and period == self._period_shown:
            return
        self._view_shown = view
        self._period_shown = period
        self._browser.show_page(self._html(view, person), keep_place=same_view)

    def _period(self, view: str, seconds: int) -> int:
        """A number that changes whenever time has moved on enough for the view to be written again."""
        if view == _INTERVIEW:
            return 0
        return seconds // _REFRESH_EVERY_S if self._player.playing else seconds

    def _html(self, view: str, person: FollowedPerson) -> str:
        if view == _INTERVIEW:
            return self._interview_html or text_as_html(tr("Type a question below, and click Ask."))
        return _VIEWS[view](person.run, person.agent_id, person.seconds)

    def _ask(self) -> None:
        """Put the typed question to the followed person, and show the answer if they are still followed."""
        self._player.pause()
        person = self._player.followed_person()
        if person is None:
            return
        question = self._question.text().strip() or _DEFAULT_QUESTION
        parameters = self._setup_parameters() | person.parameters() | {"QUESTION": question}

        def show_answer(results: Values) -> None:
            followed = self._player.followed_person()
            if followed and followed.agent_id == person.agent_id:
                memories = json.loads(results["MEMORIES"])
                self._show_interview(interview_view(question, results["ANSWER"], memories, person.seconds))
            mind = parameters["MODEL"] if parameters["MIND"] == LANGUAGE else mind_in_words(RULES)
            self._notices.say(tr("Answered by {mind}. The run is unchanged.").format(mind=mind))

        self._jobs.start("interview", parameters, notice=tr("Asking…"), then=show_answer)

    def _show_interview(self, html: str) -> None:
        self._interview_html = html
        self._view_shown = None
        self._view.setCurrentIndex(self._view.findData(_INTERVIEW))
        self._show_present()

    def _intervene(self, make_dialog: Callable[[QWidget, FollowedPerson], InterventionDialog]) -> None:
        """Ask what is to happen at this moment, and then simulate a run that branches from it."""
        self._player.pause()
        person = self._player.followed_person()
        if person is None:
            return
        dialog = make_dialog(self, person)
        dialog.accepted.connect(self._notices.guarded(lambda: self._branch(person, dialog.parameters())))
        dialog.open()

    def _branch(self, person: FollowedPerson, intervention: Values) -> None:
        """Simulate the branch, and follow the same person in it from the same moment."""

        def show_branch(results: Values) -> None:
            self._open_branch(results["OUTPUT"])
            self._player.seek(person.seconds)
            if self._player.playback:
                self._player.follow(self._player.playback.agent_of_id[person.agent_id])
                self._say_what_the_voice_meant(self._player.playback.run, person)

        parameters = self._setup_parameters() | person.parameters() | intervention | temporary_run()
        self._jobs.start("branchrun", parameters, notice=tr("Simulating the branch…"), then=show_branch)

    def _say_what_the_voice_meant(self, branch: Run, person: FollowedPerson) -> None:
        """If the branch has given the person one more inner voice, say what was made of it."""
        voices = _voices_to_come(branch, person)
        if len(voices) <= len(_voices_to_come(person.run, person)):
            return
        voice = voices[0]
        notice = tr("The inner voice was {meaning}.").format(meaning=voice["meaning"])
        if not voice["place_id"]:
            notice += " " + tr("To send them somewhere, pick a place under Go to.")
        self._notices.say(notice, problem=not voice["place_id"])


def _voices_to_come(run: Run, person: FollowedPerson) -> list[Row]:
    """The inner voices that someone hears in a run from the present moment on, the earliest first."""
    if "voices" not in run.tables:
        return []
    return run.rows("voices", "agent_id = ? AND time_s >= ? ORDER BY time_s", person.agent_id, person.seconds)
