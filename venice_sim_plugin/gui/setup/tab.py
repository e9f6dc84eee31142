"""Sets a run up and starts it. The choices are kept in the project."""

import json
from collections.abc import Callable
from typing import Any

from qgis.core import QgsProcessing, QgsProject
from qgis.gui import QgsFileWidget
from qgis.PyQt.QtWidgets import QFormLayout, QGroupBox, QMessageBox, QPlainTextEdit, QWidget

from ...core.base.errors import InputError
from ...core.config.folders import find_texts
from ...core.config.settings import SPECS, Settings
from ..common.dialogs import new_file, open_algorithm
from ..common.jobs import Jobs
from ..common.widgets import Notices, button, column, fill, folded, plain_label, row, scrolling
from .form import Form
from .installation import check_installation
from .model import MODEL_SETTINGS, ModelPanel
from .scenario import ScenarioPicker
from .source import Source
from .who import Who

_ENTRY, _VERSION = ("venice_sim", "dock"), 1
_BASIC = ("population", "start", "days", "seed", "social")
_WHO = ("agents", "only", "trade", "parish", "scenario")


def _group(title: str, content: QWidget) -> QGroupBox:
    fill(box := QGroupBox(title), content)
    return box


class SetupPanel(QWidget):
    def __init__(
        self,
        jobs: Jobs,
        notices: Notices,
        show_run: Callable[[dict[str, Any]], None],
        open_run: Callable[[], None],
    ) -> None:
        super().__init__()
        self._jobs, self._notices, self._show_run = jobs, notices, show_run
        self._restoring = False
        self._city: dict[str, Any] = {}
        self.source, self._who = Source(jobs, notices), Who()
        self._forms = (
            Form(_BASIC),
            Form(name for name in SPECS if name not in (*_BASIC, *_WHO, *MODEL_SETTINGS)),
        )
        self._model = ModelPanel(notices, self._test, self._who.selected_ids)
        basic: QFormLayout = self._forms[0].layout()
        basic.insertRow(1, "Who", self._who)  # noqa: QGS202
        self._scenario = ScenarioPicker(notices)
        basic.addRow(plain_label("Scenario"))
        basic.addRow(self._scenario)
        self._scenario.suggested.connect(self._forms[0].set_value)
        self._totals = QgsFileWidget(objectName="totals")
        self._assumptions = QgsFileWidget(objectName="assumptions")
        self._assumptions.setStorageMode(QgsFileWidget.StorageMode.GetDirectory)
        reset = button("Back to the defaults", "defaults", lambda: self._forms[1].set_values(self._city))
        more = column(
            self._forms[1],
            plain_label("Folder of your own assumptions"),
            self._assumptions,
            plain_label("Table of totals to fit the sample to"),
            self._totals,
            reset,
        )
        log = QPlainTextEdit(
            objectName="log", readOnly=True, minimumHeight=160, placeholderText="Nothing has run yet."
        )
        jobs.logged.connect(log.setPlainText)
        run = button("Run", "run", notices.guarded(self._run))
        run.setMinimumHeight(30)
        run.setStyleSheet("font-weight: bold")
        experiment = button(
            "Experiment…",
            "experiment",
            notices.guarded(self._experiment),
            "Many seeds, over settings that you vary",
        )
        experiment.setMinimumHeight(30)
        others = row(
            button("Open a run…", "open", notices.guarded(open_run)),
            button("Check my installation", "check", lambda: check_installation(self).open()),
        )
        groups = (
            _group("1. Data", self.source),
            _group("2. People and days", column(self._forms[0], row(run, experiment, grows=run))),
        )
        page = QWidget()
        extras = folded("Language model", self._model), folded("More settings", more), folded("Log", log)
        fill(page, column(*groups, *extras, None, others))
        fill(self, scrolling(page), 0)
        self.source.changed.connect(self._offer)
        for changed in (
            self.source.changed,
            self._who.changed,
            self._model.changed,
            self._scenario.changed,
            self._totals.fileChanged,
            self._assumptions.fileChanged,
            *(form.changed for form in self._forms),
        ):
            changed.connect(self._store)

    def _offer(self) -> None:
        self._who.offer(self.source.people_layer())
        before, self._city = self._city, self.source.city_settings()
        for form in self._forms:
            form.change_defaults(before, self._city)

    def _settings(self) -> dict[str, Any]:
        return self._forms[0].values() | self._forms[1].values() | {"scenario": self._scenario.value()}

    def parameters(self, **more: Any) -> dict[str, Any]:
        """The settings as an algorithm takes them. A bad value is refused at once."""
        settings = self._settings() | self._model.settings() | more
        Settings(**settings)
        values = {name.upper(): value for name, value in settings.items()} | self._model.parameters()
        texts = values["TEXTS"] or (self.source.folder and find_texts(self.source.folder)) or ""
        return values | {
            "ASSUMPTIONS": self._assumptions.filePath(),
            "TEXTS": str(texts),
            "TOTALS": self._totals.filePath() or None,
        }

    def _run(self) -> None:
        who = self._who.settings()
        key, inputs = self.source.algorithm()
        values = self.parameters(**who) | inputs | {"SHOW": False, "OUTPUT": QgsProcessing.TEMPORARY_OUTPUT}

        def simulate() -> None:
            self._jobs.start(key, values, "Simulating…", self._show_run)

        def confirm(results: dict[str, Any]) -> None:
            self._notices.say("")
            question = f"{results['ESTIMATE']}\n\nNames and trades from the register will be sent. Go on?"
            if QMessageBox.question(self, "The language model", question) == QMessageBox.StandardButton.Yes:
                simulate()

        if "language" in (values["MIND"], values["PERSONAS_BY"]):
            self._jobs.start(key, values | {"ESTIMATE_ONLY": True}, "Estimating the cost…", confirm)
        else:
            simulate()

    def _experiment(self) -> None:
        key, inputs = self.source.algorithm()
        if key != "runpipeline":
            raise InputError(
                "An experiment starts from the register. Untick Use my own layers, and load the data."
            )
        values = (
            self.parameters(**self._who.settings()) | inputs | {"OUTPUT": new_file("venice_sim_experiment")}
        )
        open_algorithm(
            "runexperiment",
            values,
            lambda results: self._notices.say(results.get("SUMMARY", "")),
        )

    def _test(self) -> None:
        values = self.parameters()
        doing = f"Asking {values['BASE_URL']}…"

        def offer_and_ask(listed: dict[str, Any]) -> None:
            self._model.offer(listed["MODELS"].splitlines())  # first, for the chosen model may be gone
            self._jobs.start("checkconnection", values, doing, show_answer)

        def show_answer(results: dict[str, Any]) -> None:
            self._notices.say(results["ANSWER"], bool(self._jobs.warnings))

        self._jobs.start("checkconnection", values | {"LIST_ONLY": True}, doing, offer_and_ask)

    def _store(self) -> None:
        if not self._restoring:
            state = {"version": _VERSION, "source": self.source.state(), "who": self._who.state()}
            state |= {"settings": self._settings(), "assumptions": self._assumptions.filePath()}
            QgsProject.instance().writeEntry(
                *_ENTRY, json.dumps(state | {"model": self._model.state(), "totals": self._totals.filePath()})
            )

    def restore(self) -> None:
        """Show the project's choices, or the defaults if it has none."""
        self._restoring = True
        try:
            self._show(json.loads(QgsProject.instance().readEntry(*_ENTRY)[0] or "{}"))
        except (ValueError, TypeError, AttributeError):
            self._show({})
            self._notices.say(
                "The project's Venice Sim settings cannot be read, so the defaults are shown.", True
            )
        finally:
            self._restoring = False

    def _show(self, state: dict[str, Any]) -> None:
        self.source.restore(state.get("source", {}))
        self._offer()
        self._who.restore(state.get("who", {}))
        self._scenario.choose(state.get("settings", {}).get("scenario", ""))
        for form in self._forms:  # after the scenario, which suggests a first day
            form.set_values(state.get("settings", {}))
        self._totals.setFilePath(state.get("totals", ""))
        self._model.restore(state.get("model", {}))
        self._assumptions.setFilePath(state.get("assumptions", ""))
