"""The algorithm Run experiment."""

from pathlib import Path

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputHtml,
    QgsProcessingParameterFolderDestination,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.output_kinds import EXPERIMENT_TABLES
from ...venice_sim_plugin.core.config.settings import Settings
from ...venice_sim_plugin.core.config.vocabulary import LANGUAGE
from ...venice_sim_plugin.layers.comparisons import closure_in_memory
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import ESTIMATE, LINE, SUMMARY, TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.pipeline import PIPELINE_INPUTS, PIPELINE_STEPS
from ..shared.step import Step

_FERRIES = "ferry_limit_m = 550, 0"  # what is varied if neither a setting nor a scenario is given


class RunExperiment(Step):
    """Simulates many runs with varied settings, and compares them."""

    key = "runexperiment"
    title = tr("Run experiment")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Runs many seeds for each combination of the settings that you vary, and gives means with "
        "intervals, a map of differences, and a ranking of which settings matter.\n"
        'Write a setting on each line, with its values: "ferry_limit_m = 550, 0" or "scenario = none, '
        'news". The first value of the first line is the baseline.\n'
        'A number of the assumptions goes by its file and key: "detours.urge.FREE_TIME = 0.25, 0.1". Screen '
        "assumptions can list them all.\n"
        "If you write none, the chosen scenario is compared with no scenario. If there is no scenario "
        "either, the city with its ferries is compared with the city without.\n"
        "Choose a folder that you keep. Runs already in it are not done again, so you can resume."
    )
    inputs = PIPELINE_INPUTS
    settings_of = PIPELINE_STEPS
    outputs = (
        Output(
            name="MAP",
            label=tr("Difference in footfall"),
            geometry=LINE,
            style="difference",
            known_by=("line_id", "baseline", "delta", "comparison"),
        ),
        Output(
            name="MEANS",
            label=tr("Means"),
            geometry=TABLE,
            known_by=EXPERIMENT_TABLES["means"].columns,
            by_default=False,
        ),
        Output(
            name="DIFFERENCES",
            label=tr("Differences"),
            geometry=TABLE,
            known_by=EXPERIMENT_TABLES["differences"].columns,
            by_default=False,
        ),
        Output(
            name="RANKING",
            label=tr("What matters"),
            geometry=TABLE,
            known_by=EXPERIMENT_TABLES["ranking"].columns,
            by_default=False,
        ),
    )
    text_outputs = (SUMMARY, ESTIMATE)
    resumes = True
    _shown: tuple[Path, int] | None = None  # the file and number of the comparison, if MAP goes on the map

    def first_parameters(self) -> list[Parameter]:
        """What to vary, over how many seeds, and on which data."""
        return [
            QgsProcessingParameterString(
                "VARY", tr("Settings or numbers to vary"), multiLine=True, optional=True
            ),
            parameters.whole_number(name="SEEDS", label=tr("Seeds"), default=20, least=2),
            parameters.data_folder(),
        ]

    def more_parameters(self) -> list[Parameter]:
        """Where the trials are simulated, and what is kept and shown of them."""
        return [
            *parameters.pool(),
            parameters.tick_box(
                name="KEEP_RUNS",
                label=tr("Keep the run files"),
                default=False,
                help=tr("They are large."),
                advanced=True,
            ),
            parameters.whole_number(
                name="COMPARISON",
                label=tr("Comparison to map"),
                default=1,
                least=1,
                help=tr("Its number on the page. The folder's maps.gpkg holds them all."),
            ),
            QgsProcessingParameterFolderDestination("OUTPUT", tr("Folder")),
        ]

    def initAlgorithm(self, config: Values | None = None) -> None:
        """Also tell QGIS that the experiment's web page is a result."""
        super().initAlgorithm(config)
        self.addOutput(QgsProcessingOutputHtml("PAGE", tr("The experiment's page")))  # noqa: QGS202

    def needs_key(self, settings: Settings, values: Values) -> bool:
        """The key is needed even if only some trials ask a model, as with "mind = rules, language"."""
        return settings.uses_language or LANGUAGE in str(values.get("VARY"))

    def prepare_inputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Also note the project's folder, in which a scenario's file may lie."""
        super().prepare_inputs(values, context)
        project = context.project()
        self._project_folders = [project.homePath()] if project and project.homePath() else []

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Do the experiment, and note which comparison QGIS is going to put on the map."""
        results = super().perform(values, context, feedback)
        from ...venice_sim_plugin.core.experiments.folder import MAPS

        if results["MAP"] and context.willLoadLayerOnCompletion(results["MAP"]):
            self._shown = (Path(results["OUTPUT"], MAPS), self.parameterAsInt(values, "COMPARISON", context))
        return results

    def postProcessAlgorithm(self, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> Values:
        """Have the closure put on the map with the differences. QGIS calls this in the main thread."""
        try:
            closure = closure_in_memory(*self._shown) if self._shown else None
        except InputError as error:
            feedback.pushWarning(tr("The scenario's areas are not shown. {problem}").format(problem=error))
            return {}
        if closure is not None:
            context.temporaryLayerStore().addMapLayer(closure)  # noqa: QGS202
            details = QgsProcessingContext.LayerDetails(closure.name(), context.project())
            details.forceName = True
            details.layerSortKey = 1  # above the differences, in a QGIS that sorts results
            context.addLayerToLoadOnCompletion(closure.id(), details)
        return {}

    def compute(self, job: Job) -> Values:
        """Simulate the trials that the folder lacks, and return the tables and the chosen map."""
        from ...api import run_experiment
        from ...venice_sim_plugin.core.experiments.design import parse_factors
        from ...venice_sim_plugin.core.experiments.folder import PAGE

        lines = job.text("VARY").replace(";", "\n").splitlines()
        factors = parse_factors(lines)
        if not factors and not job.settings.scenario:
            job.feedback.info(
                tr("No setting or scenario is given, so this is varied: {line}.").format(line=_FERRIES)
            )
            factors = parse_factors([_FERRIES])

        folder = job.text("OUTPUT")
        experiment = run_experiment(
            folder,
            factors,
            seeds=job.whole_number("SEEDS"),
            workers=job.whole_number("WORKERS"),
            scheduler=job.text("SCHEDULER"),
            keep_runs=job.is_ticked("KEEP_RUNS"),
            scenario_folders=self._project_folders,
            data=job.text("DATA"),
            fields=job.fields,
            settings=job.settings,
            assumptions=job.assumptions,
            access=job.access,
            feedback=job.feedback,
            **job.tables_by_role(),
        )
        job.feedback.info(str(experiment))

        maps = list(experiment.maps.values())
        comparison = job.whole_number("COMPARISON")  # the user counts from 1
        if comparison > len(maps):
            message = tr("There is no comparison {number}. Choose one from the log; the runs are kept.")
            raise InputError(message.format(number=comparison))
        return {
            "OUTPUT": folder,
            "PAGE": str(Path(folder, PAGE)),
            "SUMMARY": str(experiment),
            "MAP": maps[comparison - 1],
            "MEANS": experiment.means,
            "DIFFERENCES": experiment.differences,
            "RANKING": experiment.ranking,
        }
