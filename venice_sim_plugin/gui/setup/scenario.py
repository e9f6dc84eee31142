"""Chooses a scenario, draws a closure, adds a rule to it, or opens its text."""

from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from qgis.core import QgsGeometry, QgsProcessingUtils
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QFileDialog, QWidget

from ...core.base.decoding import read_text
from ...core.base.errors import InputError
from ...core.config.scenario import Scenario, read_scenario, scenario_file, shipped
from ...core.config.scenario_writing import save_scenario, with_rule
from ...core.config.settings import DEFAULTS, SPECS
from ...layers.translation import tr
from ..common.dialogs import new_file, open_algorithm
from ..common.drawing import DECIMALS, Sketch, draw_area, how_to_draw
from ..common.notices import Notices
from ..common.widgets import button, column, fill, menu_button, narrow_combo_box, row
from .scenario_editor import ScenarioEditor, scenario_filter


class ScenarioPicker(QWidget):
    """A list of scenarios, above a button to draw a closure and a menu to open, add to, edit or draft one."""

    changed = pyqtSignal()
    suggested = pyqtSignal(dict)  # the settings that the chosen scenario calls for

    def __init__(
        self, notices: Notices, *, draft_story: Callable[[], None], show_map: Callable[[], object]
    ) -> None:
        super().__init__()
        self._notices = notices
        self._show_map = show_map
        self._drawn: dict[str, str] = {}  # the text of each drawn closure, by its temporary file
        self._on_map = Sketch(self)
        self._list = narrow_combo_box("scenario")
        self._list.addItem(tr("None"), "")
        for name in shipped():
            self._list.addItem(name, name)
        self._list.currentIndexChanged.connect(self._announce_choice)
        self._list.activated.connect(self._say_what_it_sets)
        tip = tr("Close the streets of an area. If a drawn closure is chosen, the area is added to it")
        draw = button(tr("Draw a closure"), "scenario_draw", notices.guarded(self._start_drawing), tip=tip)
        actions = {
            "scenario_open": (tr("Open a scenario file…"), self._open),
            "scenario_add": (tr("Add a curfew, an event or a timed closure…"), self._add),
            "scenario_edit": (tr("Read or edit its text…"), notices.guarded(self.edit)),
            "scenario_draft": (tr("Draft a story from a description…"), notices.guarded(draft_story)),
        }
        more = menu_button(tr("More"), "scenario_more", actions)
        fill(self, column(self._list, row(draw, more, grows=draw)), margin=0)

    def value(self) -> str:
        """The chosen scenario: a shipped one's name, a file's path, or "" for none."""
        return str(self._list.currentData())

    def hide_those_of_venice(self, hidden: bool) -> None:
        """Take the shipped scenarios that are written for Venice out of the list, or put them back."""
        for name in shipped():
            is_hidden = hidden and read_scenario(name).only_in is not None
            position = self._list.findData(name)
            self._list.view().setRowHidden(position, is_hidden)
            self._list.model().item(position).setEnabled(not is_hidden)  # or the arrow keys would reach it

    def state(self) -> list[dict[str, str]]:
        """What the project keeps of the drawn closures, which have no file of the user's."""
        return [{"file": file, "text": text} for file, text in self._drawn.items()]

    def restore(self, chosen: str, drawn: list[dict[str, str]]) -> None:
        """Offer the closures that `state` gave in place of any others, and choose what `value` gave."""
        self.choose("")
        for file in self._drawn:
            self._list.removeItem(self._list.findData(file))
        self._drawn = {}
        for closure in drawn:
            file = self._offer_drawn(PureWindowsPath(closure["file"]).stem, closure["text"])  # with / or \
            if closure["file"] == chosen:
                chosen = file
        self.choose(chosen)

    def choose(self, scenario: str) -> None:
        """Choose a scenario, given as `value` gives it. A file is added to the list."""
        if self._list.findData(scenario) < 0:
            self._list.addItem(Path(scenario).name, scenario)
        self._list.setCurrentIndex(self._list.findData(scenario))

    def _announce_choice(self) -> None:
        scenario = read_if_sound(self.value())
        self.suggested.emit(_settings_called_for(scenario))
        areas = [rule.area for rule in scenario.rules if rule.area and rule.area.kind == "polygon"]
        self._on_map.show(QgsGeometry.fromWkt(area.value) for area in areas)
        self.changed.emit()

    def _say_what_it_sets(self) -> None:
        settings = _settings_called_for(read_if_sound(self.value()))
        listed = ", ".join(f"{tr(SPECS[name].label)} {value}" for name, value in settings.items())
        self._notices.say(tr("This scenario sets: {settings}.").format(settings=listed) if settings else "")

    def _start_drawing(self) -> None:
        self._show_map()
        self._notices.say(how_to_draw())
        draw_area(self._close_area)

    def _close_area(self, area: QgsGeometry) -> None:
        """Add the area to the chosen closure, if that is a drawn one, or else make it a new one."""
        rule = {"name": "drawn area", "what": "streets", "polygon": area.asWkt(DECIMALS)}
        file = self.value()
        if file in self._drawn:
            self._drawn[file] = with_rule(self._drawn[file], "close", rule)
            save_scenario(self._drawn[file], Path(file))
            self._announce_choice()
        else:
            self.choose(self._offer_drawn(f"closure {len(self._drawn) + 1}", with_rule("", "close", rule)))
        self._notices.say(
            tr("Its streets are closed. Click Compare for the difference map, or Run to watch.")
        )

    def _offer_drawn(self, name: str, text: str) -> str:
        file = temporary_scenario(name, text)
        self._drawn[file] = text
        self._list.addItem(name, file)
        return file

    def _file_for_changes(self) -> str:
        """Where changes are saved: in the user's own file, or in a new one if the scenario is shipped."""
        scenario = self.value()
        if scenario and scenario not in shipped() and scenario not in self._drawn:
            return scenario
        return new_file(f"my-{Path(scenario).stem or 'scenario'}.toml")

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


def temporary_scenario(name: str, text: str) -> str:
    """Write a scenario that has no file of its own to a temporary one, and return its path."""
    path = Path(QgsProcessingUtils.generateTempFilename("scenario.toml")).with_stem(name or "scenario")
    save_scenario(text, path)
    return str(path)


def read_if_sound(name_or_path: str) -> Scenario:
    """The scenario, or an empty one if it cannot be read."""
    try:
        return read_scenario(name_or_path)
    except InputError:
        return Scenario()  # Run says what is wrong with it


def _settings_called_for(scenario: Scenario) -> dict[str, Any]:
    """The first day, the number of days and the social life that a scenario is written for, if it says."""
    settings: dict[str, Any] = {}
    if scenario.start:
        settings["start"] = str(scenario.start)
    if scenario.days > 1:
        settings["days"] = scenario.days
    if scenario.story.social:
        settings["social"] = "on"
    return settings
