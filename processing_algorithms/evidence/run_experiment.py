from pathlib import Path

from qgis.core import (
    QgsProcessingOutputHtml,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterFolderDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.output_kinds import EXPERIMENT_TABLES
from ..shared import parameters as p
from ..shared.base import Values
from ..shared.running import PIPELINE_INPUTS, PIPELINE_STEPS
from ..shared.step import Job, Step

_TABLES = {"means": "Means", "differences": "Differences", "ranking": "What matters"}


class RunExperiment(Step):
    """Runs many seeds for each combination of the settings that you vary, and gives means with intervals,
    a map of differences, and a ranking of which settings matter.

    Write a setting on each line, with its values: "ferry_limit_m = 550, 0" or "scenario = none, news".
    The first value of the first line is the baseline.

    Choose a folder that you keep. Runs already in it are not done again, so you can resume.
    """

    key, title, section = "runexperiment", "Run experiment", "Evidence"
    inputs, settings = PIPELINE_INPUTS, PIPELINE_STEPS
    outputs = (
        p.Output("MAP", "Difference in footfall", p.LINE, "difference", "line_id baseline delta comparison"),
        *(
            p.Output(name.upper(), label, p.TABLE, "", EXPERIMENT_TABLES[name].columns, by_default=False)
            for name, label in _TABLES.items()
        ),
    )
    texts_out = ("SUMMARY", "ESTIMATE")

    def initAlgorithm(self, config: Values | None = None) -> None:
        super().initAlgorithm(config)
        self.addOutput(QgsProcessingOutputHtml("PAGE", "The experiment's page"))  # noqa: QGS202

    def asks(self, values: Values) -> bool:
        return super().asks(values) or "language" in str(values.get("VARY"))

    def first_parameters(self) -> list[p.Parameter]:
        return [
            QgsProcessingParameterString(
                "VARY", "Settings to vary", "ferry_limit_m = 550, 0", multiLine=True
            ),
            QgsProcessingParameterNumber("SEEDS", "Seeds", defaultValue=20, minValue=2),
            p.data_folder(),
        ]

    def more_parameters(self) -> list[p.Parameter]:
        workers = QgsProcessingParameterNumber("WORKERS", "Processes", defaultValue=0, minValue=0)
        scheduler = QgsProcessingParameterString("SCHEDULER", "Dask scheduler", optional=True)
        comparison = QgsProcessingParameterNumber(
            "COMPARISON", "Comparison to map", defaultValue=1, minValue=1
        )
        return [
            p.described(workers, "With 0, one for each core, up to four.", True),
            p.described(
                scheduler, "An address such as tcp://localhost:8786, to use a cluster instead.", True
            ),
            p.described(
                QgsProcessingParameterBoolean("KEEP_RUNS", "Keep the run files", False),
                "They are large.",
                True,
            ),
            p.described(comparison, "Its number on the page. The folder's maps.gpkg holds them all."),
            QgsProcessingParameterFolderDestination("OUTPUT", "Folder"),
        ]

    def compute(self, job: Job) -> Values:
        from ...api import run_experiment
        from ...venice_sim_plugin.core.experiments.design import parse_factors
        from ...venice_sim_plugin.core.experiments.folder import PAGE

        texts = job.texts
        if not (factors := parse_factors(texts["VARY"].replace(";", "\n").splitlines())):
            raise InputError("No setting is varied. Write one, like ferry_limit_m = 550, 0.")
        found = run_experiment(
            texts["OUTPUT"],
            factors,
            seeds=job.whole("SEEDS"),
            workers=job.whole("WORKERS"),
            scheduler=texts["SCHEDULER"],
            keep_runs=job.flag("KEEP_RUNS"),
            data=texts["DATA"],
            fields=job.fields,
            access=job.access,
            **{name.lower(): table for name, table in job.tables.items()},
            **job.common,
        )
        job.feedback.info(str(found))
        if (number := job.whole("COMPARISON")) > len(found.maps):
            raise InputError(f"There is no comparison {number}. Choose one from the log; the runs are kept.")
        results = {"OUTPUT": texts["OUTPUT"], "PAGE": str(Path(texts["OUTPUT"], PAGE)), "SUMMARY": str(found)}
        return (
            results
            | {"MAP": list(found.maps.values())[number - 1]}
            | {n.upper(): getattr(found, n) for n in _TABLES}
        )
