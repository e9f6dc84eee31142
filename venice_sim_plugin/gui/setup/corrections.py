"""The section Corrections: the project's list of them, in which each can be given a note or undone."""

from pathlib import Path

from qgis.core import QgsProject
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QFileDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from ...core.base.dependencies import require_packages
from ...core.base.files import write_csv
from ...core.base.output_kinds import Table
from ...core.config.corrections import Correction
from ...core.config.settings import DEFAULTS
from ...layers.translation import tr
from ..common.corrections import Corrections, in_words
from ..common.dialogs import new_file
from ..common.html import text_as_html
from ..common.notices import Notices
from ..common.widgets import button, column, even_row, fill, plain_label

_LIST_PX = 200
_SAVED_TABLE = Table("a table of corrections", ("row_id", "what", "value", "note"))


class CorrectionsSection(QWidget):
    """The list, above the chosen correction's note and the buttons Undo, Open and Save."""

    def __init__(self, corrections: Corrections, notices: Notices) -> None:
        super().__init__()
        self._corrections = corrections
        self._notices = notices
        self._listed: list[Correction] = []

        self._hint = plain_label(tr("There are none yet. Follow someone, and open Person > Correct."))
        self._list = QListWidget(
            objectName="corrections", minimumHeight=_LIST_PX, wordWrap=True, alternatingRowColors=True
        )
        self._list.setToolTip(tr("Double-click one to go to the person"))
        self._list.activated.connect(self._ask_for_person)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._show_chosen)
        self._note = QLineEdit(
            objectName="correction_note", placeholderText=tr("A note, such as your source")
        )
        self._note.textEdited.connect(lambda note: corrections.set_note(self._chosen().subject, note))
        self._undo = button(tr("Undo"), "correction_undo", self._undo_chosen)
        self._save_button = button(tr("Save…"), "corrections_save", notices.guarded(self._save))
        tip = tr("Add the corrections in a table, or those with which a run was made")
        add = button(tr("Open…"), "corrections_open", notices.guarded(self._open), tip=tip)
        buttons = even_row(self._undo, add, self._save_button)
        fill(self, column(self._hint, self._list, self._note, buttons), margin=0)
        corrections.changed.connect(notices.guarded(self._show_all))

    def _chosen(self) -> Correction:
        return self._listed[int(self._list.currentRow())]

    def _ask_for_person(self) -> None:
        chosen = self._chosen()
        self._corrections.person_asked_for.emit([chosen.row_id], chosen.name or chosen.row_id)

    def _undo_chosen(self) -> None:
        chosen = self._chosen()
        self._corrections.undo(chosen.subject)
        self._notices.say(
            tr("Undone, from the next run on: {correction}").format(correction=in_words(chosen))
        )

    def _show_all(self) -> None:
        chosen_row = self._list.currentRow()
        self._listed = self._corrections.all()
        self._list.blockSignals(True)
        self._list.clear()
        for correction in self._listed:
            item = QListWidgetItem(f"{in_words(correction)}\n{correction.note}".strip(), self._list)
            item.setToolTip(text_as_html(correction.value))
        self._list.setCurrentRow(min(chosen_row, len(self._listed) - 1))
        self._list.blockSignals(False)
        self._hint.setVisible(not self._listed)
        for widget in (self._list, self._note, self._undo, self._save_button):
            widget.setVisible(bool(self._listed))
        self._show_chosen()

    def _show_chosen(self) -> None:
        is_chosen = self._list.currentRow() >= 0
        self._undo.setEnabled(is_chosen)
        self._note.setEnabled(is_chosen)
        note = self._chosen().note if is_chosen else ""
        if note != self._note.text():
            self._note.setText(note)

    def _open(self) -> None:
        kinds = tr("Tables and runs") + " (*.csv *.tsv *.xlsx *.ods *.gpkg)"
        folder = QgsProject.instance().homePath()
        path, _filter = QFileDialog.getOpenFileName(self, tr("Open corrections"), folder, kinds)
        if not path:
            return
        require_packages()
        from ...core.inputs.reading import read_table
        from ...core.register.corrections import read_corrections

        corrections = read_corrections(read_table(path, "corrections"), DEFAULTS)
        self._corrections.add(corrections)
        self._notices.say(tr("Corrections added: {count:,}.").format(count=len(corrections)))

    def _save(self) -> None:
        suggested = new_file("corrections.csv")
        name, _filter = QFileDialog.getSaveFileName(
            self, tr("Save the corrections"), suggested, "CSV (*.csv)"
        )
        if not name:
            return
        require_packages()
        from ...core.register.corrections import corrections_table

        path = Path(name if name.lower().endswith(".csv") else f"{name}.csv")
        write_csv(corrections_table(self._listed), path, _SAVED_TABLE)
        self._notices.say(tr("Wrote {path}.").format(path=path))
