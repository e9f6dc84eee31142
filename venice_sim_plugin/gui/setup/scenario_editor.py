"""The dialog in which a scenario's text is edited, and checked as it is typed."""

from pathlib import Path

from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtGui import QFontDatabase
from qgis.PyQt.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QPlainTextEdit, QWidget

from ...core.base.errors import InputError
from ...core.base.output_kinds import Replaceable
from ...core.config.scenario import parse_scenario
from ...core.config.scenario_writing import SCENARIO, save_scenario
from ...layers.translation import tr
from ..common.widgets import column, fill, plain_label


def scenario_filter() -> str:
    """The filter of a dialog that picks a scenario file."""
    return tr("Scenarios") + " (*.toml)"


class ScenarioEditor(QDialog):
    """A scenario's text, above a line that says whether it can be read. Only then can it be saved."""

    saved = pyqtSignal(str)  # the file's path

    def __init__(self, parent: QWidget, text: str, suggested_path: str) -> None:
        super().__init__(parent, windowTitle=tr("Scenario"), objectName="scenario_editor", minimumWidth=640)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._suggested_path = suggested_path
        self._verdict = plain_label(name="verdict")
        self._text = QPlainTextEdit(text, objectName="scenario_text", minimumHeight=340)
        self._text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._text.textChanged.connect(self._check)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        fill(self, column(self._text, self._verdict, buttons, grows=self._text), margin=10)
        self._check()

    def _check(self) -> bool:
        """Show the verdict on the text, and return whether it can be read."""
        try:
            scenario = parse_scenario(self._text.toPlainText(), Path(self._suggested_path))
        except InputError as error:
            self._verdict.setText(str(error))
            return False
        count = len(scenario.rules) + len(scenario.events) + len(scenario.story.news)
        if scenario.story.episode:
            count += len(scenario.story.episode.milestones)
        self._verdict.setText(tr("It can be read. Rules and events: {count}.").format(count=count))
        return True

    def _save(self) -> None:
        if not self._check():
            return
        title = tr("Save the scenario")
        name, _filter = QFileDialog.getSaveFileName(self, title, self._suggested_path, scenario_filter())
        if not name:
            return
        path = Path(name).with_suffix(".toml")
        # The file being edited may be too broken to pass for a scenario, and is replaced whatever it holds.
        is_being_edited = path == Path(self._suggested_path)
        may_replace = Replaceable("a scenario") if is_being_edited else SCENARIO
        try:
            save_scenario(self._text.toPlainText(), path, may_replace)
        except InputError as error:
            self._verdict.setText(str(error))
        else:
            self.saved.emit(str(path))
            self.accept()
