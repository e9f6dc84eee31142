"""The algorithm Methods report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class MethodsReport(Analysis):
    """Writes the web page that tells a referee how a run was made."""

    key = "methodsreport"
    title = tr("Methods report")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Writes one web page for a referee: the model in the ODD protocol with this run's settings, the "
        "sources, the rows left out, charts and maps, for Venice tests of the study's claims, the run "
        "beside two simpler models, the limits, and how to repeat the run."
    )

    def more_parameters(self) -> list[Parameter]:
        """Where Venice's shops of 1808 are, and where the web page goes."""
        return [parameters.data_folder(), parameters.report_output()]

    def analyse(self, run: Run, job: Job) -> Values:
        """Write the page."""
        from ...api import write_report

        page = job.text("OUTPUT")
        write_report(run, page, data=job.text("DATA"), feedback=job.feedback)
        return {"OUTPUT": page}
