"""What stands below any way of correcting: a note on the latest correction, Undo, and Rerun."""

from collections.abc import Callable

from qgis.PyQt.QtWidgets import QLineEdit, QWidget

from ...core.config.corrections import Correction
from ...layers.translation import tr
from ..common.corrections import Corrections, in_words
from ..common.notices import Notices
from ..common.widgets import button, column, fill, row, tool_button


class Footer(QWidget):
    """Records each correction that is made, and offers to annotate it, undo it, list them all or rerun."""

    def __init__(
        self,
        corrections: Corrections,
        notices: Notices,
        *,
        rerun: Callable[[], None],
        show_all: Callable[[], None],
    ) -> None:
        super().__init__()
        self._corrections = corrections
        self._notices = notices
        self._latest: tuple[str, ...] = ()  # the subject of the correction that was made last

        self._note = QLineEdit(objectName="latest_note", placeholderText=tr("A note on your last correction"))
        self._note.textEdited.connect(lambda note: corrections.set_note(self._latest, note))
        undo = tool_button("mActionUndo.svg", "undo_latest", self._undo, tip=tr("Undo your last correction"))
        self._on_latest = row(self._note, undo, grows=self._note)
        self._list_button = button("", "list_corrections", show_all)
        tip = tr("Make this run again, with your corrections")
        rerun_button = button(tr("Rerun"), "rerun", notices.guarded(rerun), tip=tip, bold=True)
        fill(self, column(self._on_latest, row(self._list_button, rerun_button)), margin=0)
        corrections.changed.connect(notices.guarded(self._keep_up))

    def record(self, correction: Correction) -> None:
        """Add a correction to the project's."""
        self._latest = correction.subject
        self._corrections.add([correction])
        self._notices.say(f"{in_words(correction)} " + tr("Click Rerun when you are ready."))

    def forget_latest(self) -> None:
        """Stop offering to annotate or undo the latest correction."""
        self._latest = ()
        self._on_latest.setEnabled(False)
        self._note.clear()

    def _undo(self) -> None:
        self._corrections.undo(self._latest)
        self._notices.say(tr("That correction is undone."))

    def _keep_up(self) -> None:
        latest = self._corrections.on(self._latest)
        self._on_latest.setEnabled(latest is not None)
        note = latest.note if latest else ""
        if note != self._note.text():
            self._note.setText(note)
        self._list_button.setText(tr("Corrections: {count:,}").format(count=len(self._corrections.all())))
