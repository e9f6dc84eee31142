"""The algorithm Run experiment."""

from pathlib import Path

from qgis.core import (
    QgsProcessingOutputHtml,
    QgsProcessingParameterFolderDestination,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.output_kinds import EXPERIMENT_TABLES
from ...venice_sim_plugin.core.config.settings import Settings
from ...venice_sim_plugin.core.config.vocabulary import LANGUAGE
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import ESTIMATE, LINE, SUMMARY, TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.pipeline import PIPELINE_INPUTS, PIPELINE_STEPS
from ..shared.step import Step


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

    def first_parameters(self) -> list[Parameter]:
        """What to vary, over how many seeds, and on which data."""
        return [
            QgsProcessingParameterString(
                "VARY", tr("Settings to vary"), defaultValue="ferry_limit_m = 550, 0", multiLine=True
            ),
            parameters.whole_number(name="SEEDS", label=tr("Seeds"), default=20, least=2),
            parameters.data_folder(),
        ]

    def more_parameters(self) -> list[Parameter]:
        """Where the trials are simulated, and what is kept and shown of them."""
        return [
            parameters.whole_number(
                name="WORKERS",
                label=tr("Processes"),
                default=0,
                least=0,
                help=tr("With 0, one for each core, up to four."),
                advanced=True,
            ),
            parameters.text(
                name="SCHEDULER",
                label=tr("Dask scheduler"),
                help=tr("An address such as tcp://localhost:8786, to use a cluster instead."),
                optional=True,
                advanced=True,
            ),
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

    def compute(self, job: Job) -> Values:
        """Simulate the trials that the folder lacks, and return the tables and the chosen map."""
        from ...api import run_experiment
        from ...venice_sim_plugin.core.experiments.design import parse_factors
        from ...venice_sim_plugin.core.experiments.folder import PAGE

        lines = job.text("VARY").replace(";", "\n").splitlines()
        factors = parse_factors(lines)
        if not factors:
            raise InputError(tr("No setting is varied. Write one, like ferry_limit_m = 550, 0."))

        folder = job.text("OUTPUT")
        experiment = run_experiment(
            folder,
            factors,
            seeds=job.whole_number("SEEDS"),
            workers=job.whole_number("WORKERS"),
            scheduler=job.text("SCHEDULER"),
            keep_runs=job.is_ticked("KEEP_RUNS"),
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
