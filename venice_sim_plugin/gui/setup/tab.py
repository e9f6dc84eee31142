"""The tab Set up: it describes a run and starts it. The choices are kept in the project."""

import json
from typing import Any

from qgis.core import QgsProject
from qgis.gui import QgsCollapsibleGroupBoxBasic
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from ...core.base.errors import InputError
from ...core.config.context import RunContext
from ...core.config.folders import find_texts
from ...core.config.locality import as_typed
from ...core.config.settings import SPECS, Settings
from ...layers.project_entries import read_entry, write_entry
from ...layers.translation import tr
from ..common.corrections import Corrections
from ..common.html import text_as_html
from ..common.jobs import Jobs, Values
from ..common.notices import Notices
from ..common.widgets import (
    LARGE_BUTTON_PX,
    STRETCH,
    button,
    column,
    folded,
    framed,
    row,
    scrolling,
    split_button,
    without_shortcut,
)
from .choosing import ChoosingPage
from .corrections import CorrectionsSection
from .crossings import CrossingsSection
from .data import DataSection
from .installation import InstallationDialog
from .language_model import MODEL_SETTINGS, LanguageModelSection
from .launcher import VARY_CORRECTIONS, VARY_SCENARIO, Launcher
from .more import MoreSettingsSection
from .scenario import ScenarioPicker
from .settings_form import SettingsForm
from .who import WHO_SETTINGS

# The project keeps the tab's choices as JSON, in the entry with this key.
_PROJECT_KEY = "dock"
_STATE_VERSION = 2
_BASIC_SETTINGS = ("start", "days", "seed", "social")
# Any setting that is not among these goes under More settings.
_PLACED_SETTINGS = (
    "population",
    *_BASIC_SETTINGS,
    *WHO_SETTINGS,
    "scenario",
    "crossings_off",
    "as_typed",
    *MODEL_SETTINGS,
)
_DIRECT_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly
_LAYING_OUT_MS = 50
_WIDE_FIELDS = 3
_COMPARE_PX = 100


class SetupTab(QStackedWidget):
    """The sections Data, and People and days, above the folded ones. Who opens a page over them."""

    def __init__(self, jobs: Jobs, notices: Notices, corrections: Corrections) -> None:
        super().__init__()
        self._jobs = jobs
        self._notices = notices
        self._corrections = corrections
        self._restoring = False  # while the project's choices are being shown, they must not be stored
        self._city_settings: dict[str, Any] = {}  # the defaults that the loaded data bring

        self.data = DataSection(jobs, notices)
        self.launcher = Launcher(self, jobs, notices, corrections, self.data, self.parameters)
        self._choosing = ChoosingPage(notices, make_context=self._context_for)
        self._who = self._choosing.form
        self._language_model = LanguageModelSection(jobs, notices, setup_parameters=self.parameters)
        other_settings = [name for name in SPECS if name not in _PLACED_SETTINGS]
        self._more = MoreSettingsSection(other_settings, city_settings=lambda: self._city_settings)
        self.crossings = CrossingsSection(notices)
        self._corrections_box = folded("", CorrectionsSection(corrections, notices), name="Corrections")
        content = column(
            framed(tr("1. Data"), self.data),
            framed(tr("2. People and days"), column(*self._make_basic_forms(), self._make_run_row())),
            self._corrections_box,
            folded(tr("Ferry crossings"), self.crossings, name="Ferry crossings"),
            folded(tr("Language model"), self._language_model, name="Language model"),
            folded(tr("More settings"), self._more, name="More settings"),
            folded(tr("Log"), self._make_log(), name="Log"),
            STRETCH,
            button(tr("Check my installation"), "check", lambda: InstallationDialog(self).open()),
        )
        self._main_page = scrolling(content)
        self._unfolded = self._corrections_box  # the section that was unfolded last
        self._scroll_soon = QTimer(
            self, singleShot=True, interval=_LAYING_OUT_MS, timeout=self._scroll_to_unfolded
        )
        self.addWidget(self._main_page)
        self.addWidget(self._choosing)

        for box in content.findChildren(QgsCollapsibleGroupBoxBasic, options=_DIRECT_CHILDREN):
            box.collapsedStateChanged.connect(lambda _collapsed, box=box: self._bring_into_view(box))
        self._connect_sections()

    def _connect_sections(self) -> None:
        self._choosing.done.connect(self._show_main_page)
        self._who.changed.connect(self._say_who)
        self._corrections.changed.connect(self._notices.guarded(self._count_corrections))
        self.data.changed.connect(self._fit_to_data)
        self._more.assumptions_changed.connect(self._fit_to_data)
        for signal in (
            self.crossings.changed,
            self.data.changed,
            self._who.changed,
            self._language_model.changed,
            self._scenario.changed,
            self._population_form.changed,
            self._basic_form.changed,
            self._more.changed,
        ):
            signal.connect(self._store)

    def _make_basic_forms(self) -> list[QWidget]:
        self._population_form = SettingsForm(["population"], field_share=_WIDE_FIELDS)
        self._who_button = button("", "who", self._notices.guarded(self._choose_people))
        self._who_button.setStyleSheet("text-align: left; padding: 4px")
        self._population_form.add_row(tr("Who"), self._who_button)
        self._basic_form = SettingsForm(_BASIC_SETTINGS, field_share=_WIDE_FIELDS)
        self._scenario = ScenarioPicker(
            self._notices, draft_story=self._draft_story, show_map=self.data.inputs
        )
        self._scenario.suggested.connect(self._basic_form.suggest)
        self._basic_form.add_row(tr("Scenario"), self._scenario)
        return [self._population_form, self._basic_form]

    def _make_run_row(self) -> QWidget:
        guarded = self._notices.guarded
        run = button(tr("Run"), "run", guarded(lambda: self.launcher.run(self._who.settings())), bold=True)
        run.setMinimumHeight(LARGE_BUTTON_PX)

        with_and_without = guarded(lambda: self._compare(VARY_CORRECTIONS))
        experiment = guarded(lambda: self.launcher.open_experiment(self._who.settings()))
        screening = guarded(lambda: self.launcher.open_screening(self._who.settings()))
        compare = split_button(
            tr("Compare"),
            "compare",
            guarded(lambda: self._compare(VARY_SCENARIO if self._scenario.value() else VARY_CORRECTIONS)),
            tip=tr("Map what the chosen scenario changes or, with none, what your corrections do"),
            entries={
                "compare_corrections": (tr("With and without my corrections"), with_and_without),
                "experiment": (tr("Experiment with any settings…"), experiment),
                "sensitivity": (tr("Find which assumptions matter…"), screening),
            },
        )
        compare.setMinimumWidth(_COMPARE_PX)
        return row(run, compare, grows=run)

    def _make_log(self) -> QWidget:
        log = QPlainTextEdit(objectName="log", readOnly=True, minimumHeight=160)
        log.setPlaceholderText(tr("Nothing has run yet."))
        self._jobs.logged.connect(log.setPlainText)
        return log

    def _fit_to_data(self) -> None:
        """Offer the crossings and scenarios of the chosen data, and take over their city's defaults."""
        self.launcher.forget_roll()
        self.crossings.offer(self.data.attested_crossings(self._more.assumptions))
        self._scenario.hide_those_of_venice(self.data.is_another_city(self._more.assumptions))
        previous = self._city_settings
        self._city_settings = self.data.city_settings(self._more.assumptions)
        for form in (self._population_form, self._basic_form, self._more.form):
            form.change_defaults(previous, self._city_settings)

    def _general_settings(self) -> dict[str, Any]:
        """All settings but those of Who and of the language model."""
        picked = {"scenario": self._scenario.value(), "crossings_off": self.crossings.switched_off()}
        return self._population_form.values() | self._basic_form.values() | self._more.form.values() | picked

    def parameters(self, **more_settings: Any) -> Values:
        """The settings as an algorithm takes them. A bad value is refused at once."""
        settings = self._general_settings() | self._language_model.settings()
        settings |= more_settings
        overruled = {
            name: settings[name] for name, value in self._city_settings.items() if settings[name] != value
        }
        settings["as_typed"] = as_typed(overruled)
        Settings(**settings)  # only to check them
        parameters = {name.upper(): value for name, value in settings.items()}
        parameters |= self._language_model.parameters()
        if not parameters["TEXTS"] and self.data.folder:
            parameters["TEXTS"] = str(find_texts(self.data.folder) or "")
        parameters["ASSUMPTIONS"] = self._more.assumptions
        parameters["TOTALS"] = self._more.totals or None
        parameters["CROSSINGS"] = self.crossings.drawn_file()
        return parameters

    def show_corrections(self) -> None:
        """Unfold the list of corrections, and bring it into view."""
        self._show_main_page()
        self._corrections_box.setCollapsed(False)
        self._bring_into_view(self._corrections_box)

    def _bring_into_view(self, box: QgsCollapsibleGroupBoxBasic) -> None:
        """Scroll an unfolded section to the top, once the page has been laid out anew."""
        if not box.isCollapsed():
            self._unfolded = box
            self._scroll_soon.start()

    def _scroll_to_unfolded(self) -> None:
        self._main_page.verticalScrollBar().setValue(self._unfolded.y())  # noqa: QGS202

    def _count_corrections(self) -> None:
        count = len(self._corrections.all())
        self._corrections_box.setTitle(tr("Corrections") + (f" ({count:,})" if count else ""))

    def _say_who(self) -> None:
        words = self._who.in_words()
        self._who_button.setText(without_shortcut(words) + "…")
        self._who_button.setToolTip(text_as_html(words))

    def _choose_people(self) -> None:
        self.setCurrentWidget(self._choosing)
        self.launcher.call_roll(self._choosing.show_roll)

    def _show_main_page(self) -> None:
        self._choosing.show_roll(None)
        self.setCurrentWidget(self._main_page)

    def _context_for(self, who: dict[str, Any]) -> RunContext:
        """What a run of these people would be told, as far as it bears on who is in."""
        settings = Settings(**self._general_settings() | who | {"fill_to": 0})
        return RunContext(settings=settings, assumptions=self.data.assumptions(self._more.assumptions))

    def _compare(self, vary: str) -> None:
        self.launcher.compare(self._who.settings(), vary, self._more.seeds)

    def _draft_story(self) -> None:
        """Have a story drafted, and open it for editing."""

        def edit(story_file: str) -> None:
            self._scenario.choose(story_file)
            self._scenario.edit()

        self.launcher.draft_story(edit)

    def _store(self) -> None:
        """Write the tab's choices into the project."""
        if self._restoring:
            return
        state = {
            "version": _STATE_VERSION,
            "source": self.data.state(),
            "who": self._who.state(),
            "settings": self._general_settings(),
            "model": self._language_model.state(),
            "crossings": self.crossings.state(),
            "closures": self._scenario.state(),
            **self._more.state(),
        }
        write_entry(QgsProject.instance(), _PROJECT_KEY, json.dumps(state))

    def restore(self) -> None:
        """Show the project's choices, or the defaults if it has none."""
        stored = read_entry(QgsProject.instance(), _PROJECT_KEY)
        self._show_main_page()
        self._main_page.ensureVisible(0, 0)
        self._corrections.changed.emit()
        self._restoring = True
        try:
            self._show_state(json.loads(stored or "{}"))
        except (ValueError, TypeError, AttributeError, KeyError, InputError):
            self._show_state({})
            notice = tr("The project's Venice Sim settings cannot be read, so the defaults are shown.")
            self._notices.say(notice, problem=True)
        finally:
            self._restoring = False

    def _show_state(self, state: dict[str, Any]) -> None:
        settings = state.get("settings", {})
        self.crossings.restore(settings.get("crossings_off", ""), state.get("crossings", []))
        self.data.restore(state.get("source", {}))
        self._more.restore(state)
        self._fit_to_data()
        self._who.restore(state.get("who", {}))
        self._basic_form.suggest({})
        self._basic_form.set_values(self._city_settings)  # which come back once no scenario is chosen
        self._scenario.restore(settings.get("scenario", ""), state.get("closures", []))
        self._basic_form.set_values(settings)  # after the scenario, which suggests a first day
        self._population_form.set_values(settings)
        self._more.form.set_values(settings)
        self._language_model.restore(state.get("model", {}))
        if state.get("version", _STATE_VERSION) < _STATE_VERSION:  # then city.toml overruled any default
            self._basic_form.change_defaults({}, self._city_settings)
            self._more.form.change_defaults({}, self._city_settings)
