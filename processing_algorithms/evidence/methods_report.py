from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFileDestination

from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class MethodsReport(Analysis):
    """Writes one web page for a referee: the model in the ODD protocol with this run's settings, the sources,
    the rows left out, charts and maps, tests of the study's claims, the limits, and how to repeat the run.
    """

    key, title = "methodsreport", "Methods report"

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Report", "HTML files (*.html)")]

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import write_report

        write_report(run, job.texts["OUTPUT"], feedback=job.feedback)
        return {"OUTPUT": job.texts["OUTPUT"]}
