"""The followed person's mind at the present time: read it, question it, or put something into it."""

import json
from collections.abc import Callable
from typing import Any

from qgis.core import QgsProcessing
from qgis.PyQt.QtWidgets import QComboBox, QLineEdit, QTextBrowser, QWidget

from ..common.jobs import Jobs, Values
from ..common.widgets import Notices, button, column, fill, plain_label, row, translated
from ..playback.player import Player
from .inner_pages import PAGES, interview_page
from .intervention import InterventionDialog

_INTERVIEW, _REFRESH_S = "Interview", 300


class InnerLife(QWidget):
    def __init__(
        self,
        player: Player,
        jobs: Jobs,
        notices: Notices,
        parameters: Callable[[], Values],
        open_run: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._player, self._jobs, self._notices = player, jobs, notices
        self._parameters, self._open_run = parameters, open_run
        self._shown: tuple[Any, ...] = ()
        self._answers = ""
        self._view = QComboBox(objectName="mind_view")
        self._view.addItems([*PAGES, _INTERVIEW])
        self._page = QTextBrowser(objectName="mind_page", openLinks=False)
        self._page.anchorClicked.connect(lambda link: player.seek(int(link.fragment())))
        self._question = QLineEdit(objectName="question", placeholderText="Have you heard any news?")
        self._question.returnPressed.connect(ask := notices.guarded(self._ask))
        self._body = column(
            self._view,
            self._page,
            row(
                self._question,
                button("Ask", "ask", ask, "It changes nothing in the run"),
                grows=self._question,
            ),
            row(
                button("Inner voice…", "inner_voice", notices.guarded(lambda: self._intervene(True))),
                button("Change a place…", "change_place", notices.guarded(lambda: self._intervene(False))),
            ),
            grows=self._page,
        )
        self._hint = plain_label("Nobody meets in this run. Turn Social life on under Set up, and run again.")
        fill(self, column(self._hint, self._body, grows=self._body), 2)
        self._refresh = notices.guarded(self._show)
        for signal in (player.moved, self._view.currentIndexChanged):
            signal.connect(self._refresh)
        player.followed_changed.connect(self._followed)

    def _followed(self) -> None:
        self._answers, self._shown = "", ()
        self._refresh()

    def showEvent(self, _event: object) -> None:
        self._refresh()

    def _moment(self) -> Values:
        """As algorithms take it; empty if nobody is followed."""
        playback, frame, agent = self._player.playback, self._player.frame, self._player.followed
        if not (playback and frame) or agent is None:
            return {}
        return {
            "RUN": str(playback.run.path),
            "AGENT": frame.episode(agent)["agent_id"],
            "SECONDS": int(frame.seconds),
        }

    def _show(self) -> None:
        if not (self.isVisible() and (playback := self._player.playback) and (now := self._moment())):
            return
        social, view = "memories" in playback.run.tables, self._view.currentText()
        self._hint.setVisible(not social)
        self._body.setVisible(social)
        shown = view, now["SECONDS"] // (_REFRESH_S if self._player.playing else 1) * (view in PAGES)
        if social and shown != self._shown:
            scrolled = self._page.verticalScrollBar().value() * (shown[:1] == self._shown[:1])
            self._shown, nothing = shown, "<p>Type a question below, and click Ask.</p>"
            self._page.setHtml(  # noqa: QGS202
                PAGES[view](playback.run, now["AGENT"], now["SECONDS"])
                if view in PAGES
                else self._answers or nothing
            )
            self._page.verticalScrollBar().setValue(scrolled)  # noqa: QGS202

    def _ask(self) -> None:
        self._player.pause()
        now, question = self._moment(), self._question.text().strip() or self._question.placeholderText()

        def show(results: Values) -> None:
            if self._moment().get("AGENT") == now["AGENT"]:
                page = interview_page(
                    question, results["ANSWER"], json.loads(results["MEMORIES"]), now["SECONDS"]
                )
                self._answers, self._shown = page, ()
                self._view.setCurrentText(_INTERVIEW)
                self._show()
            mind = values["MODEL"] if values["MIND"] == "language" else "the rules"
            self._notices.say(f"Answered by {mind}. The run is unchanged.")

        values = self._parameters() | now | {"QUESTION": question}
        self._jobs.start("interview", values, "Asking…", show)

    def _intervene(self, voice: bool) -> None:
        self._player.pause()
        if not ((playback := self._player.playback) and (now := self._moment())):
            return

        def show(results: Values) -> None:
            self._open_run(results["OUTPUT"])
            self._player.seek(now["SECONDS"])
            if branch := self._player.playback:
                self._player.follow(list(branch.agents.agent_id).index(now["AGENT"]))

        def start() -> None:
            values = (
                self._parameters()
                | now
                | dialog.values()
                | {"SHOW": False, "OUTPUT": QgsProcessing.TEMPORARY_OUTPUT}
            )
            self._jobs.start("branchrun", values, "Simulating the branch…", show)

        dialog = InterventionDialog(self, playback.run, now["AGENT"], now["SECONDS"], voice)
        dialog.accepted.connect(self._notices.guarded(start))
        translated(dialog).open()
