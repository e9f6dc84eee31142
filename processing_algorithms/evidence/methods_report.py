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
        "Writes one web page for a referee. It describes the model with this run's settings, under the "
        "headings of the ODD protocol, which is the usual form for an agent-based model.\n"
        "It lists the sources and the rows left out, shows charts and maps, and sets the run beside two "
        "simpler models. For Venice it also tests the claims of the published study. It ends with the "
        "limits, and with how to repeat the run."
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
