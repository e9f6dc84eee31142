"""Chooses a scenario, adds a rule to it, or edits its text."""

from contextlib import suppress
from pathlib import Path

from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtGui import QFontDatabase
from qgis.PyQt.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFileDialog, QPlainTextEdit, QWidget

from ...core.base.decoding import read_text
from ...core.base.errors import InputError
from ...core.base.output_kinds import Replaceable
from ...core.config.scenario import parse_scenario, read_scenario, scenario_file, shipped
from ...core.config.scenario_writing import SCENARIO, save_scenario
from ...core.config.settings import DEFAULTS
from ..common.dialogs import new_file, open_algorithm
from ..common.widgets import Notices, column, fill, plain_label, row, tool_button, translated

_TOML = "Scenarios (*.toml)"


class ScenarioPicker(QWidget):
    changed = pyqtSignal()
    suggested = pyqtSignal(str, object)  # a setting that the chosen scenario calls for, and its value

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._box = QComboBox(objectName="scenario", minimumContentsLength=8)
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name in ("", *shipped()):
            self._box.addItem(name or "None", name)
        self._box.currentIndexChanged.connect(self._chosen)
        buttons = (
            tool_button("mActionFileOpen.svg", "scenario_open", self._open, "Open a scenario file"),
            tool_button("symbologyAdd.svg", "scenario_add", self._add, "Add a closure, curfew or event"),
            tool_button(
                "mActionToggleEditing.svg",
                "scenario_edit",
                notices.guarded(self._edit),
                "Read or edit its text",
            ),
        )
        fill(self, row(self._box, *buttons, grows=self._box), 0)

    def _chosen(self) -> None:
        with suppress(InputError):  # Run says what is wrong with it
            scenario = read_scenario(self.value())
            wishes = {"start": str(scenario.start or ""), "days": scenario.days * (scenario.days > 1)}
            for name, value in (wishes | {"social": "on" * scenario.story.social}).items():
                if value:
                    self.suggested.emit(name, value)
        self.changed.emit()

    def value(self) -> str:
        """A shipped scenario's name, or a file."""
        return str(self._box.currentData())

    def choose(self, name: str) -> None:
        if self._box.findData(name) < 0:
            self._box.addItem(Path(name).name, name)
        self._box.setCurrentIndex(self._box.findData(name))

    def _own_file(self) -> str:
        """Where changes are saved: a shipped scenario is copied."""
        name = self.value()
        return name if name not in ("", *shipped()) else new_file(f"my-{name or 'scenario'}.toml")

    def _open(self) -> None:
        if name := QFileDialog.getOpenFileName(
            self, "Open a scenario", str(Path(self._own_file()).parent), _TOML
        )[0]:
            self.choose(name)

    def _add(self) -> None:
        values = {"SCENARIO": self.value(), "OUTPUT": self._own_file()}
        open_algorithm("editscenario", values, lambda results: self.choose(results["OUTPUT"]))

    def _edit(self) -> None:
        file = scenario_file(self.value())
        text = read_text(file, DEFAULTS.encoding) if file.is_file() else ""
        editor = _Editor(self, text, self._own_file())
        editor.saved.connect(self.choose)
        translated(editor).open()


class _Editor(QDialog):
    saved = pyqtSignal(str)

    def __init__(self, parent: QWidget, text: str, suggested: str) -> None:
        super().__init__(parent, windowTitle="Scenario", objectName="scenario_editor", minimumWidth=640)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._suggested, self._verdict = suggested, plain_label(name="verdict")
        self._text = QPlainTextEdit(text, objectName="scenario_text", minimumHeight=340)
        self._text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._text.textChanged.connect(self._check)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        fill(self, column(self._text, self._verdict, buttons, grows=self._text), 10)
        self._check()

    def _check(self) -> bool:
        try:
            scenario = parse_scenario(self._text.toPlainText(), Path(self._suggested))
        except InputError as error:
            self._verdict.setText(str(error))
            return False
        story = scenario.story
        parts = (
            scenario.rules,
            scenario.events,
            story.news,
            story.episode.milestones if story.episode else (),
        )
        self._verdict.setText(f"It can be read. Rules and events: {sum(map(len, parts))}.")
        return True

    def _save(self) -> None:
        if self._check() and (
            name := QFileDialog.getSaveFileName(self, "Save the scenario", self._suggested, _TOML)[0]
        ):
            path = Path(name).with_suffix(".toml")
            edited = path == Path(self._suggested)  # which may be too broken to pass for a scenario
            try:
                save_scenario(
                    self._text.toPlainText(), path, Replaceable("a scenario") if edited else SCENARIO
                )
            except InputError as error:
                self._verdict.setText(str(error))
            else:
                self.saved.emit(str(path))
                self.accept()
