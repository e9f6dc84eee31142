"""The algorithm Screen assumptions."""

from pathlib import Path

from qgis.core import (
    QgsProcessingOutputHtml,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFile,
    QgsProcessingParameterFolderDestination,
)

from ...venice_sim_plugin.core.experiments.measure_names import MEASURES
from ...venice_sim_plugin.core.experiments.screening.request import MOST_SPREAD, OUTCOME, SPREAD, Effort
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import ESTIMATE, SUMMARY
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.pipeline import PIPELINE_INPUTS, PIPELINE_STEPS
from ..shared.step import Step

_PERCENT = 100


class ScreenAssumptions(Step):
    """Ranks the numbers of the assumptions by how much they change an outcome."""

    key = "screenassumptions"
    title = tr("Screen assumptions")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Finds which assumptions carry a result. It moves every number of the assumptions over a stated "
        "range, first file by file and then in ever smaller groups, and ranks them by how much they change "
        "the outcome that you choose.\n"
        "It takes about 300 runs, so take a sample of a large city. It needs the Python package SALib.\n"
        "To see all the numbers with their keys and values, or to get a table of ranges that you can edit, "
        "tick Only list the numbers.\n"
        "Choose a folder that you keep. Runs already in it are not done again, so you can resume."
    )
    inputs = PIPELINE_INPUTS
    settings_of = PIPELINE_STEPS
    text_outputs = (SUMMARY, ESTIMATE)
    resumes = True

    def first_parameters(self) -> list[Parameter]:
        """What to rank for, which numbers, over which ranges, how far, and on which data."""
        outcome = QgsProcessingParameterEnum(
            "OUTCOME", tr("Outcome"), options=list(MEASURES), defaultValue=OUTCOME, usesStaticStrings=True
        )
        ranges = QgsProcessingParameterFile("RANGES", tr("Your own ranges"), extension="csv", optional=True)
        return [
            parameters.described(
                outcome, help="<br>".join(f"{name}: {label}" for name, label in MEASURES.items())
            ),
            parameters.text(
                name="NUMBERS",
                label=tr("Only these files or keys"),
                help=tr("Such as boats, detours.urge. If it is empty, all numbers are screened."),
                optional=True,
            ),
            parameters.described(
                ranges, help=tr("The ranges.csv of an earlier screening, as you edited it.")
            ),
            parameters.tick_box(name="LIST", label=tr("Only list the numbers"), default=False),
            parameters.whole_number(
                name="SPREAD",
                label=tr("Spread (%)"),
                default=round(SPREAD * _PERCENT),
                least=1,
                most=round(MOST_SPREAD * _PERCENT),
                help=tr("By how much each number moves either way, unless you give ranges."),
                advanced=True,
            ),
            parameters.whole_number(
                name="TRAJECTORIES",
                label=tr("Trajectories"),
                default=Effort.trajectories,
                least=2,
                help=tr("How often each effect is tried, with another seed. To publish, take 10 or more."),
            ),
            parameters.whole_number(
                name="ROUNDS",
                label=tr("Rounds"),
                default=Effort.rounds,
                least=1,
                help=tr("The first moves whole files, and each later one divides what mattered most."),
                advanced=True,
            ),
            parameters.whole_number(
                name="GROUPS",
                label=tr("Most groups in a round"),
                default=Effort.groups,
                least=2,
                help=tr("If there are no more numbers than this, each is moved singly."),
                advanced=True,
            ),
            parameters.data_folder(),
        ]

    def more_parameters(self) -> list[Parameter]:
        """Where the screening's runs are simulated and kept."""
        return [
            *parameters.pool(),
            QgsProcessingParameterFolderDestination("OUTPUT", tr("Folder")),
        ]

    def initAlgorithm(self, config: Values | None = None) -> None:
        """Also tell QGIS that the screening's web page is a result."""
        super().initAlgorithm(config)
        self.addOutput(QgsProcessingOutputHtml("PAGE", tr("The screening's page")))  # noqa: QGS202

    def compute(self, job: Job) -> Values:
        """Simulate the runs that the folder lacks, and rank the numbers; or only list them."""
        from ...api import list_numbers, screen_assumptions
        from ...venice_sim_plugin.core.experiments.screening.job import NUMBERS, PAGE

        folder = job.text("OUTPUT")
        shared: Values = job.tables_by_role() | {
            "numbers": job.text("NUMBERS"),
            "spread": job.whole_number("SPREAD") / _PERCENT,
            "data": job.text("DATA"),
            "fields": job.fields,
            "settings": job.settings,
            "assumptions": job.assumptions,
            "feedback": job.feedback,
        }
        if job.is_ticked("LIST"):
            count = len(list_numbers(folder, **shared))
            summary = tr("{count} numbers are listed in {file}.")
            summary = summary.format(count=f"{count:,}", file=Path(folder, NUMBERS))
            job.feedback.info(summary)
            return {"OUTPUT": folder, "SUMMARY": summary}

        screening = screen_assumptions(
            folder,
            job.text("OUTCOME"),
            ranges=job.text("RANGES"),
            trajectories=job.whole_number("TRAJECTORIES"),
            rounds=job.whole_number("ROUNDS"),
            groups=job.whole_number("GROUPS"),
            workers=job.whole_number("WORKERS"),
            scheduler=job.text("SCHEDULER"),
            access=job.access,
            **shared,
        )
        job.feedback.info(str(screening))
        return {"OUTPUT": folder, "PAGE": str(Path(folder, PAGE)), "SUMMARY": str(screening)}
