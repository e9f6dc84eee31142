"""Starts the long jobs that the tab Set up describes: a run, a comparison, a story, or calling the roll."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import QgsProcessingUtils, QgsProject
from qgis.PyQt.QtCore import QObject, pyqtSignal
from qgis.PyQt.QtWidgets import QMessageBox, QWidget

from ...core.base.errors import InputError
from ...core.config.settings import SPECS
from ...core.config.vocabulary import LANGUAGE
from ...layers.corrections import take_typed_verdicts
from ...layers.keeping import temporary_copy
from ...layers.tables import PlainTable
from ...layers.threads import in_fresh_thread
from ...layers.translation import tr
from ..common.corrections import Corrections
from ..common.dialogs import new_file, open_algorithm
from ..common.jobs import Jobs, Values, temporary_run
from ..common.notices import Notices
from .data import DataSection
from .language_model import MODEL_SETTINGS
from .scenario import read_if_sound, temporary_scenario
from .story_prompt import StoryPrompt

if TYPE_CHECKING:
    from ...core.population.roll import Roll
    from ...core.runfile.reading import Run

# What a comparison may vary, as the algorithm Run experiment takes it.
VARY_SCENARIO = ""  # with nothing named, it compares its scenario with none
VARY_CORRECTIONS = "use_corrections = off, on"
_STEPS_OF_THE_ROLL = {"reading", "merchants", "places"}


class Launcher(QObject):
    """Runs the algorithms behind Run, Rerun and Compare. The project's corrections go into each."""

    ran = pyqtSignal(str)  # with the path of a new run
    compared = pyqtSignal(str)  # with that of a new comparison

    def __init__(
        self,
        tab: QWidget,
        jobs: Jobs,
        notices: Notices,
        corrections: Corrections,
        data: DataSection,
        parameters: Callable[..., Values],
    ) -> None:
        super().__init__(tab)
        self._tab = tab
        self._jobs = jobs
        self._notices = notices
        self._corrections = corrections
        self._data = data
        self._parameters = parameters  # the tab's settings, but for any that are given as keywords
        self._roll: Roll | None = None  # the last that was called
        self._basis_of_roll: object = None  # the settings, data and corrections on which that rests
        self._unfinished: dict[str, Values] = {}  # by algorithm: the folder, and what the user filled in
        QgsProject.instance().cleared.connect(self._forget_unfinished)

    def run(self, settings: dict[str, Any], then: Callable[[], object] = lambda: None) -> None:
        """Simulate, with these settings over the tab's. `then` is called once the run is on the map."""

        def show_run(results: Values) -> None:
            self.ran.emit(results["OUTPUT"])
            then()

        inputs = self._inputs()
        parameters = self._parameters(**settings) | inputs | temporary_run()
        self._start(self._data.algorithm(), parameters, tr("Simulating…"), show_run)

    def rerun(self, run: Run, then: Callable[[], object]) -> None:
        """Simulate again with a run's own settings, and with today's data, corrections and language model."""
        if self._data.folder is None and not self._data.uses_own_layers:
            raise InputError(tr("Rerun reads the register again. Load this run's data under Set up."))
        settings = {name: value for name, value in asdict(run.settings).items() if name not in MODEL_SETTINGS}
        if read_if_sound(run.settings.scenario).text != run.info["scenario"]:  # it is gone, or has changed
            settings["scenario"] = temporary_scenario(Path(run.settings.scenario).stem, run.info["scenario"])
        self.run(settings | {"use_corrections": "on"}, then)

    def compare(self, settings: dict[str, Any], vary: str, seeds: int) -> None:
        """Simulate with and without the scenario or the corrections, as `vary` says, for so many seeds."""
        self._take_typed_verdicts()
        if vary == VARY_CORRECTIONS and not self._corrections.all():
            raise InputError(
                tr("There is nothing to compare yet. Choose a scenario, draw a closure, or correct someone.")
            )
        folder = Path(QgsProcessingUtils.tempFolder(), "venice_sim_comparisons")  # so that runs are shared

        def show_comparison(results: Values) -> None:
            from ...core.experiments.folder import MAPS

            self.compared.emit(str(temporary_copy(folder / MAPS, page=Path(results["PAGE"]))))

        parameters = self._experiment_parameters(settings) | {"VARY": vary, "SEEDS": seeds}
        notice = tr(
            "Simulating {count} runs: with and without, for each of {seeds} seeds. It may take minutes…"
        )
        self._start(
            "runexperiment",
            parameters | {"OUTPUT": str(folder)},
            notice.format(count=2 * seeds, seeds=seeds),
            show_comparison,
        )

    def open_experiment(self, settings: dict[str, Any]) -> None:
        """Open the dialog in which any settings can be varied. It starts with the chosen scenario."""
        parameters = self._experiment_parameters(settings)
        if parameters["SCENARIO"]:
            parameters["VARY"] = f"scenario = none, {Path(parameters['SCENARIO']).stem}"
        self._open_resumable("runexperiment", parameters, "venice_sim_experiment")

    def open_screening(self, settings: dict[str, Any]) -> None:
        """Open the dialog that finds which assumptions matter."""
        self._open_resumable(
            "screenassumptions", self._experiment_parameters(settings), "venice_sim_sensitivity"
        )

    def draft_story(self, then: Callable[[str], object]) -> None:
        """Ask for a description, and have a story drafted from it. `then` is given the story's file."""
        inputs = self._data.inputs()
        if self._data.uses_own_layers:
            raise InputError(
                tr("A story is drafted from the register. Untick Use my own layers, and load the data.")
            )
        parameters = self._parameters(scenario="") | inputs
        prompt = StoryPrompt(self._tab, parameters["MODEL"], parameters["BASE_URL"])

        def start() -> None:
            story = {"DESCRIPTION": prompt.description(), "OUTPUT": new_file("my-story.toml")}
            self._jobs.start("draftstory", parameters | story, notice=tr("Drafting the story…"), then=hand_on)

        def hand_on(results: Values) -> None:
            self._notices.say(results["SUMMARY"], problem=results["SUMMARY"] in self._jobs.warnings)
            then(results["OUTPUT"])

        prompt.accepted.connect(self._notices.guarded(start))
        prompt.open()

    def call_roll(self, then: Callable[[Roll], object]) -> None:
        """Hand on everyone who could take part. The register is read again only if something has changed."""
        inputs = self._inputs()
        if self._data.uses_own_layers:
            layer = QgsProject.instance().mapLayer(inputs["PERSONAS"])
            personas = PlainTable.from_source(layer, layer.name())
            then(in_fresh_thread(lambda: _roll_of_personas(personas)))
            return

        parameters = self._parameters(scenario="") | inputs
        deciding = [name.upper() for name, spec in SPECS.items() if _STEPS_OF_THE_ROLL & set(spec.steps)]
        basis = [parameters.get(name) for name in (*deciding, "DATA", "ASSUMPTIONS")], self._corrections.all()
        if self._roll is not None and self._basis_of_roll == basis:
            then(self._roll)
            return

        def hand_on(results: Values) -> None:
            roll = in_fresh_thread(lambda: _roll_in_files(results["OUTPUT"], results["ROWS"]))
            self._roll = roll
            self._basis_of_roll = basis
            then(roll)

        files = {name: QgsProcessingUtils.generateTempFilename(f"{name}.gpkg") for name in ("OUTPUT", "ROWS")}
        self._jobs.start("listpeople", parameters | files, notice=tr("Reading the register…"), then=hand_on)

    def forget_roll(self) -> None:
        """Have the register read again next time, since other data are loaded."""
        self._roll = None

    def _open_resumable(self, algorithm: str, parameters: Values, folder_name: str) -> None:
        """Open a dialog with a new folder, or as the user left it if its last job did not finish."""
        own_values = self._unfinished.get(algorithm, {"OUTPUT": new_file(folder_name)})

        def say_summary(results: Values) -> None:
            self._unfinished.pop(algorithm, None)
            self._notices.say(results.get("SUMMARY", ""))

        def remember(changed: Values) -> None:
            self._unfinished[algorithm] = own_values | changed

        if algorithm in self._unfinished:
            self._notices.say(tr("The dialog is as you left it. Runs in its folder are not done again."))
        open_algorithm(algorithm, parameters | own_values, then=say_summary, otherwise=remember)

    def _forget_unfinished(self) -> None:
        self._unfinished.clear()

    def _take_typed_verdicts(self) -> None:
        """Add any verdicts that the user has typed into a layer to the corrections."""
        if verdicts := take_typed_verdicts(QgsProject.instance()):
            self._corrections.add(verdicts)

    def _inputs(self) -> Values:
        self._take_typed_verdicts()
        return self._data.inputs()

    def _experiment_parameters(self, settings: dict[str, Any]) -> Values:
        inputs = self._inputs()
        if self._data.uses_own_layers:
            raise InputError(
                tr("An experiment starts from the register. Untick Use my own layers, and load the data.")
            )
        return self._parameters(**settings) | inputs

    def _start(self, algorithm: str, parameters: Values, notice: str, then: Callable[[Values], None]) -> None:
        """Start a job. If a language model would be asked, first give the cost and ask whether to go on."""

        def start() -> None:
            self._jobs.start(algorithm, parameters, notice=notice, then=then)

        def confirm(results: Values) -> None:
            self._notices.clear()
            warning = tr("Names and trades from the register will be sent to the model's server. Go on?")
            question = f"{results['ESTIMATE']}\n\n{warning}"
            answer = QMessageBox.question(self._tab, tr("The language model"), question)
            if answer == QMessageBox.StandardButton.Yes:
                start()

        if LANGUAGE in (parameters["MIND"], parameters["PERSONAS_BY"]):
            estimate_only = parameters | {"ESTIMATE_ONLY": True}
            self._jobs.start(algorithm, estimate_only, notice=tr("Estimating the cost…"), then=confirm)
        else:
            start()


def _roll_in_files(people: str, rows: str) -> Roll:
    from ...core.inputs.reading import read_table
    from ...core.population.roll import roll_of

    return roll_of(read_table(people, "people"), read_table(rows, "rows")).in_bare_degrees()


def _roll_of_personas(personas: PlainTable) -> Roll:
    from ...core.population.checking import checked_people
    from ...core.population.roll import roll_of

    remedy = tr("Use the output of Generate personas.")
    return roll_of(checked_people(personas.to_frame(), "personas", [], remedy)).in_bare_degrees()
