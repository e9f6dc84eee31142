"""Chooses a scenario, adds a rule to it, or opens its text."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QFileDialog, QWidget

from ...core.base.decoding import read_text
from ...core.base.errors import InputError
from ...core.config.scenario import read_scenario, scenario_file, shipped
from ...core.config.settings import DEFAULTS
from ...layers.translation import tr
from ..common.dialogs import new_file, open_algorithm
from ..common.notices import Notices
from ..common.widgets import fill, narrow_combo_box, row, tool_button
from .scenario_editor import ScenarioEditor, scenario_filter


class ScenarioPicker(QWidget):
    """A list of scenarios, with buttons to open another, add to it, edit it and draft a new one."""

    changed = pyqtSignal()
    suggested = pyqtSignal(str, object)  # a setting that the chosen scenario calls for, and its value

    def __init__(self, notices: Notices, *, draft_story: Callable[[], None]) -> None:
        super().__init__()
        self._list = narrow_combo_box("scenario")
        self._list.addItem(tr("None"), "")
        for name in shipped():
            self._list.addItem(name, name)
        self._list.currentIndexChanged.connect(self._announce_choice)
        edit = notices.guarded(self.edit)
        buttons = (
            tool_button("mActionFileOpen.svg", "scenario_open", self._open, tip=tr("Open a scenario file")),
            tool_button(
                "symbologyAdd.svg", "scenario_add", self._add, tip=tr("Add a closure, curfew or event")
            ),
            tool_button("mActionToggleEditing.svg", "scenario_edit", edit, tip=tr("Read or edit its text")),
            tool_button(
                "mActionFormAnnotation.svg",
                "scenario_draft",
                notices.guarded(draft_story),
                tip=tr("Draft a story from a description"),
            ),
        )
        fill(self, row(self._list, *buttons, grows=self._list), margin=0)

    def value(self) -> str:
        """The chosen scenario: a shipped one's name, a file's path, or "" for none."""
        return str(self._list.currentData())

    def choose(self, scenario: str) -> None:
        """Choose a scenario, given as `value` gives it. A file is added to the list."""
        if self._list.findData(scenario) < 0:
            self._list.addItem(Path(scenario).name, scenario)
        self._list.setCurrentIndex(self._list.findData(scenario))

    def _announce_choice(self) -> None:
        for name, value in _settings_called_for(self.value()).items():
            self.suggested.emit(name, value)
        self.changed.emit()

    def _file_for_changes(self) -> str:
        """Where changes are saved: in the user's own file, or in a new one if the scenario is shipped."""
        scenario = self.value()
        if scenario and scenario not in shipped():
            return scenario
        return new_file(f"my-{scenario or 'scenario'}.toml")

    def _open(self) -> None:
        folder = str(Path(self._file_for_changes()).parent)
        path, _filter = QFileDialog.getOpenFileName(self, tr("Open a scenario"), folder, scenario_filter())
        if path:
            self.choose(path)

    def _add(self) -> None:
        parameters = {"SCENARIO": self.value(), "OUTPUT": self._file_for_changes()}
        open_algorithm("editscenario", parameters, then=lambda results: self.choose(results["OUTPUT"]))

    def edit(self) -> None:
        """Open the chosen scenario's text."""
        file = scenario_file(self.value())
        text = read_text(file, DEFAULTS.encoding) if file.is_file() else ""
        editor = ScenarioEditor(self, text, self._file_for_changes())
        editor.saved.connect(self.choose)
        editor.open()


def _settings_called_for(name_or_path: str) -> dict[str, Any]:
    """The first day, the number of days and the social life that a scenario is written for, if it says."""
    try:
        scenario = read_scenario(name_or_path)
    except InputError:
        return {}  # Run says what is wrong with it
    settings: dict[str, Any] = {}
    if scenario.start:
        settings["start"] = str(scenario.start)
    if scenario.days > 1:
        settings["days"] = scenario.days
    if scenario.story.social:
        settings["social"] = "on"
    return settings
