"""The tab Set up: it describes a run and starts it. The choices are kept in the project."""

import json
from collections.abc import Callable
from typing import Any

from qgis.core import QgsProject
from qgis.gui import QgsFileWidget
from qgis.PyQt.QtWidgets import QFormLayout, QMessageBox, QPlainTextEdit, QWidget

from ...core.base.errors import InputError
from ...core.config.folders import find_texts
from ...core.config.settings import SPECS, Settings
from ...core.config.vocabulary import LANGUAGE
from ...layers.translation import tr
from ..common.dialogs import new_file, open_algorithm
from ..common.jobs import TEMPORARY_RUN, Jobs, Values
from ..common.notices import Notices
from ..common.widgets import (
    LARGE_BUTTON_PX,
    STRETCH,
    button,
    column,
    fill,
    folded,
    framed,
    plain_label,
    row,
    scrolling,
)
from .crossings import CrossingsSection
from .data import DataSection
from .installation import InstallationDialog
from .language_model import MODEL_SETTINGS, LanguageModelSection
from .scenario import ScenarioPicker
from .settings_form import SettingsForm
from .story_prompt import StoryPrompt
from .who import WHO_SETTINGS, WhoPicker, selected_ids

# The project keeps the tab's choices as JSON, in the entry with this scope and key.
_PROJECT_SCOPE = "venice_sim"
_PROJECT_KEY = "dock"
_STATE_VERSION = 1
_BASIC_SETTINGS = ("population", "start", "days", "seed", "social")
# Any setting that is not among these goes under More settings.
_PLACED_SETTINGS = (*_BASIC_SETTINGS, *WHO_SETTINGS, "scenario", "crossings_off", *MODEL_SETTINGS)


class SetupTab(QWidget):
    """The sections Data, People and days, Ferry crossings, Language model, More settings and Log."""

    def __init__(
        self,
        jobs: Jobs,
        notices: Notices,
        *,
        show_new_run: Callable[[Values], None],
        choose_run: Callable[[], None],
    ) -> None:
        super().__init__()
        self._jobs = jobs
        self._notices = notices
        self._show_new_run = show_new_run
        self._restoring = False  # while the project's choices are being shown, they must not be stored
        self._city_settings: dict[str, Any] = {}  # the defaults that the loaded data bring

        self.data = DataSection(jobs, notices)
        self._language_model = LanguageModelSection(
            notices, test_connection=self._test_connection, selected_ids=selected_ids
        )
        self.crossings = CrossingsSection(notices)
        content = column(
            framed(tr("1. Data"), self.data),
            framed(tr("2. People and days"), column(self._make_basic_form(), self._make_run_row())),
            folded(tr("Ferry crossings"), self.crossings, name="Ferry crossings"),
            folded(tr("Language model"), self._language_model, name="Language model"),
            folded(tr("More settings"), self._make_more_settings(), name="More settings"),
            folded(tr("Log"), self._make_log(), name="Log"),
            STRETCH,
            row(
                button(tr("Open a run…"), "open", notices.guarded(choose_run)),
                button(tr("Check my installation"), "check", lambda: InstallationDialog(self).open()),
            ),
        )
        fill(self, scrolling(content), margin=0)

        self.data.changed.connect(self._fit_to_data)
        self._assumptions.fileChanged.connect(self._offer_crossings)
        self._offer_crossings()
        for signal in (
            self.crossings.changed,
            self.data.changed,
            self._who.changed,
            self._language_model.changed,
            self._scenario.changed,
            self._totals.fileChanged,
            self._assumptions.fileChanged,
            self._basic_form.changed,
            self._more_form.changed,
        ):
            signal.connect(self._store)

    def _make_basic_form(self) -> QWidget:
        self._basic_form = SettingsForm(_BASIC_SETTINGS)
        self._who = WhoPicker()
        self._scenario = ScenarioPicker(self._notices, draft_story=self._draft_story)
        self._scenario.suggested.connect(self._basic_form.set_value)
        layout: QFormLayout = self._basic_form.layout()
        layout.insertRow(1, tr("Who"), self._who)  # noqa: QGS202
        layout.addRow(plain_label(tr("Scenario")))
        layout.addRow(self._scenario)
        return self._basic_form

    def _make_run_row(self) -> QWidget:
        run = button(tr("Run"), "run", self._notices.guarded(self._run))
        run.setMinimumHeight(LARGE_BUTTON_PX)
        run.setStyleSheet("font-weight: bold")
        experiment = button(
            tr("Experiment…"),
            "experiment",
            self._notices.guarded(self._open_experiment),
            tip=tr("Many seeds, over settings that you vary"),
        )
        experiment.setMinimumHeight(LARGE_BUTTON_PX)
        return row(run, experiment, grows=run)

    def _make_more_settings(self) -> QWidget:
        self._more_form = SettingsForm(name for name in SPECS if name not in _PLACED_SETTINGS)
        self._assumptions = QgsFileWidget(objectName="assumptions")
        self._assumptions.setStorageMode(QgsFileWidget.StorageMode.GetDirectory)
        self._totals = QgsFileWidget(objectName="totals")
        return column(
            self._more_form,
            plain_label(tr("Folder of your own assumptions")),
            self._assumptions,
            plain_label(tr("Table of totals to fit the sample to")),
            self._totals,
            button(
                tr("Back to the defaults"),
                "defaults",
                lambda: self._more_form.set_values(self._city_settings),
            ),
        )

    def _make_log(self) -> QWidget:
        log = QPlainTextEdit(objectName="log", readOnly=True, minimumHeight=160)
        log.setPlaceholderText(tr("Nothing has run yet."))
        self._jobs.logged.connect(log.setPlainText)
        return log

    def _fit_to_data(self) -> None:
        """Offer the trades and parishes of the chosen data, and take over their city's defaults."""
        self._who.offer(self.data.people_layer())
        self._offer_crossings()
        previous = self._city_settings
        self._city_settings = self.data.city_settings()
        self._basic_form.change_defaults(previous, self._city_settings)
        self._more_form.change_defaults(previous, self._city_settings)

    def _offer_crossings(self) -> None:
        self.crossings.offer(self.data.attested_crossings(self._assumptions.filePath()))

    def _general_settings(self) -> dict[str, Any]:
        """All settings but those of Who and of the language model."""
        picked = {"scenario": self._scenario.value(), "crossings_off": self.crossings.switched_off()}
        return self._basic_form.values() | self._more_form.values() | picked

    def parameters(self, **more_settings: Any) -> Values:
        """The settings as an algorithm takes them. A bad value is refused at once."""
        settings = self._general_settings() | self._language_model.settings() | more_settings
        Settings(**settings)  # only to check them
        parameters = {name.upper(): value for name, value in settings.items()}
        parameters |= self._language_model.parameters()
        if not parameters["TEXTS"] and self.data.folder:
            parameters["TEXTS"] = str(find_texts(self.data.folder) or "")
        parameters["ASSUMPTIONS"] = self._assumptions.filePath()
        parameters["TOTALS"] = self._totals.filePath() or None
        parameters["CROSSINGS"] = self.crossings.drawn_file()
        return parameters

    def _run(self) -> None:
        """Simulate. If a language model would be asked, first estimate the cost and ask whether to go on."""
        who = self._who.settings()  # first, for loading the default data changes the active layer
        inputs = self.data.inputs()
        algorithm = self.data.algorithm()
        parameters = self.parameters(**who) | inputs | TEMPORARY_RUN

        def simulate() -> None:
            self._jobs.start(algorithm, parameters, notice=tr("Simulating…"), then=self._show_new_run)

        def confirm(results: Values) -> None:
            self._notices.clear()
            warning = tr("Names and trades from the register will be sent. Go on?")
            answer = QMessageBox.question(
                self, tr("The language model"), f"{results['ESTIMATE']}\n\n{warning}"
            )
            if answer == QMessageBox.StandardButton.Yes:
                simulate()

        if LANGUAGE in (parameters["MIND"], parameters["PERSONAS_BY"]):
            estimate_only = parameters | {"ESTIMATE_ONLY": True}
            self._jobs.start(algorithm, estimate_only, notice=tr("Estimating the cost…"), then=confirm)
        else:
            simulate()

    def _open_experiment(self) -> None:
        def show_summary(results: Values) -> None:
            self._notices.say(results.get("SUMMARY", ""))

        inputs = self.data.inputs()
        if self.data.uses_own_layers:
            raise InputError(
                tr("An experiment starts from the register. Untick Use my own layers, and load the data.")
            )
        parameters = self.parameters(**self._who.settings()) | inputs
        parameters["OUTPUT"] = new_file("venice_sim_experiment")
        open_algorithm("runexperiment", parameters, then=show_summary)

    def _draft_story(self) -> None:
        """Ask for a description, have a story drafted from it, and open that for editing."""
        inputs = self.data.inputs()
        if self.data.uses_own_layers:
            raise InputError(
                tr("A story is drafted from the register. Untick Use my own layers, and load the data.")
            )
        parameters = self.parameters(scenario="") | inputs
        prompt = StoryPrompt(self, parameters["MODEL"], parameters["BASE_URL"])

        def start() -> None:
            story = {"DESCRIPTION": prompt.description(), "OUTPUT": new_file("my-story.toml")}
            self._jobs.start(
                "draftstory", parameters | story, notice=tr("Drafting the story…"), then=show_story
            )

        def show_story(results: Values) -> None:
            self._notices.say(results["SUMMARY"], problem=results["SUMMARY"] in self._jobs.warnings)
            self._scenario.choose(results["OUTPUT"])
            self._scenario.edit()

        prompt.accepted.connect(self._notices.guarded(start))
        prompt.open()

    def _test_connection(self) -> None:
        """List the server's models, and then put a question to the chosen one.

        These are two jobs, since one that fails gives no results. The list is needed most when the question
        fails because the chosen model is gone.
        """
        parameters = self.parameters()
        asking = tr("Asking {address}…").format(address=parameters["BASE_URL"])

        def offer_and_ask(results: Values) -> None:
            self._language_model.offer(results["MODELS"].splitlines())
            self._jobs.start("checkconnection", parameters, notice=asking, then=show_answer)

        def show_answer(results: Values) -> None:
            self._notices.say(results["ANSWER"], problem=bool(self._jobs.warnings))

        self._jobs.start(
            "checkconnection", parameters | {"LIST_ONLY": True}, notice=asking, then=offer_and_ask
        )

    def _store(self) -> None:
        """Write the tab's choices into the project."""
        if self._restoring:
            return
        state = {
            "version": _STATE_VERSION,
            "source": self.data.state(),
            "who": self._who.state(),
            "settings": self._general_settings(),
            "assumptions": self._assumptions.filePath(),
            "model": self._language_model.state(),
            "totals": self._totals.filePath(),
            "crossings": self.crossings.state(),
        }
        QgsProject.instance().writeEntry(_PROJECT_SCOPE, _PROJECT_KEY, json.dumps(state))

    def restore(self) -> None:
        """Show the project's choices, or the defaults if it has none."""
        stored, _exists = QgsProject.instance().readEntry(_PROJECT_SCOPE, _PROJECT_KEY)
        self._restoring = True
        try:
            self._show_state(json.loads(stored or "{}"))
        except (ValueError, TypeError, AttributeError):
            self._show_state({})
            notice = tr("The project's Venice Sim settings cannot be read, so the defaults are shown.")
            self._notices.say(notice, problem=True)
        finally:
            self._restoring = False

    def _show_state(self, state: dict[str, Any]) -> None:
        settings = state.get("settings", {})
        self.crossings.restore(settings.get("crossings_off", ""), state.get("crossings", []))
        self.data.restore(state.get("source", {}))
        self._fit_to_data()
        self._who.restore(state.get("who", {}))
        self._scenario.choose(settings.get("scenario", ""))
        self._basic_form.set_values(settings)  # after the scenario, which suggests a first day
        self._more_form.set_values(settings)
        self._totals.setFilePath(state.get("totals", ""))
        self._language_model.restore(state.get("model", {}))
        self._assumptions.setFilePath(state.get("assumptions", ""))
