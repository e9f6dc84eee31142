"""The algorithm Validate run."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import (
    QgsProcessingOutputHtml,
    QgsProcessingParameterField,
    QgsProcessingParameterFolderDestination,
)

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, SUMMARY, TABLE, Input, Output
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run

_STREET_COLUMNS = ("run", "betweenness", "gravity", "over_gravity")


class ValidateRun(Analysis):
    """Sets a run beside two simpler models, and scores all three against observations."""

    key = "validaterun"
    title = tr("Validate run")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Shows what the simulation adds to two simpler models: betweenness, which knows only the streets, "
        "and a gravity model, which also knows the homes and places. It maps where the run parts from them.\n"
        "Give observations to score all three: points or lines with counts of passers-by, or points of a "
        "kind. A run of Venice is also set against the shops of 1808 and the guilds' counts of 1773.\n"
        "The folder gets the tables, and a page that says what they show."
    )
    inputs = (
        Input(
            name="OBSERVED",
            label=tr("Observations"),
            geometry=TABLE,
            help=tr("A layer, or a table with columns x and y. Without one, the models are only compared."),
            optional=True,
        ),
    )
    outputs = (
        Output(
            name="GRAVITY",
            label=tr("Rank in the run, against a gravity model"),
            geometry=LINE,
            style="over_gravity",
            known_by=_STREET_COLUMNS,
        ),
        Output(
            name="BETWEENNESS",
            label=tr("Rank in the run, against betweenness"),
            geometry=LINE,
            style="over_betweenness",
            known_by=_STREET_COLUMNS,
            by_default=False,  # since the two maps would hide each other
        ),
    )
    text_outputs = (SUMMARY,)

    def more_parameters(self) -> list[Parameter]:
        """How to read the observations, where Venice's evidence is, and where the results go."""
        column = QgsProcessingParameterField(
            "COLUMN", tr("Column of counts, or of kinds"), parentLayerParameterName="OBSERVED", optional=True
        )
        return [
            parameters.described(column, help=tr("A column named count is found by itself.")),
            parameters.text(
                name="KIND",
                label=tr("Kind of point"),
                help=tr("Such as shop. The points of this kind are set against the layer's other points."),
                optional=True,
            ),
            parameters.data_folder(),
            parameters.whole_number(
                name="BLOCK_M",
                label=tr("Width of the squares that are resampled (m)"),
                default=400,
                least=10,
                help=tr("Observations in one square are not taken to be independent."),
                advanced=True,
            ),
            QgsProcessingParameterFolderDestination("OUTPUT", tr("Folder")),
        ]

    def initAlgorithm(self, config: Values | None = None) -> None:
        """Also tell QGIS that the web page is a result."""
        super().initAlgorithm(config)
        self.addOutput(QgsProcessingOutputHtml("PAGE", tr("The validation's page")))  # noqa: QGS202

    def analyse(self, run: Run, job: Job) -> Values:
        """Fill the folder, log the verdicts, and return the streets for each map."""
        from ...api import validate_run
        from ...venice_sim_plugin.core.workflows.validate import PAGE_FILE

        findings = validate_run(
            run,
            job.text("OUTPUT"),
            observed=job.tables.get("OBSERVED"),
            column=job.text("COLUMN"),
            kind=job.text("KIND"),
            data=job.text("DATA"),
            block_m=job.whole_number("BLOCK_M"),
            feedback=job.feedback,
        )
        for paragraph in findings.verdicts:
            job.feedback.info(paragraph)
        return {
            "OUTPUT": job.text("OUTPUT"),
            "PAGE": str(Path(job.text("OUTPUT"), PAGE_FILE)),
            "GRAVITY": findings.streets,
            "BETWEENNESS": findings.streets,
            SUMMARY.name: str(findings),
        }
