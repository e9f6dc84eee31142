from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFileDestination

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run

_TABLES = (
    p.Output("WORDING", "Wording", p.TABLE, "", "mind archetype devout poetic"),
    p.Output("CHOICES", "Choices by archetype", p.TABLE, "", "mind archetype questions"),
    p.Output("POSITIONS", "Choices by position", p.TABLE, "", "position offered chosen expected"),
)


class ReportVoice(Analysis):
    """Shows how a run's minds speak and choose: the variety and length of their thoughts, devout and poetic
    wording by archetype, and how choices differ by archetype and by an option's position in the prompt.

    The rule mind is shown beside the language model, where the run has both.
    """

    key, title, section = "reportvoice", "Report on the voice", "Language models"
    outputs = _TABLES

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Report", "HTML files (*.html)")]

    def analyse(self, run: Run, job: Job) -> Values:
        require_packages("matplotlib")
        from ...api import report_voice
        from ...venice_sim_plugin.core.reports.voice_page import write_voice

        report = report_voice(run, job.assumptions if job.assumptions.replaced else None)
        write_voice(report, run, Path(job.texts["OUTPUT"]))
        return {"OUTPUT": job.texts["OUTPUT"]} | {
            table.name: getattr(report, table.name.lower()) for table in _TABLES
        }
