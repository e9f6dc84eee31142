"""The algorithm How people talk and choose."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class ReportVoice(Analysis):
    """Reports on how a run's minds word their thoughts, and on what they choose."""

    key = "reportvoice"
    title = tr("How people talk and choose")
    toolbox_group = groups.LANGUAGE_MODELS
    help_text = tr(
        "Shows how a run's minds speak and choose: the variety and length of their thoughts, devout and "
        "poetic wording by archetype, and how choices differ by archetype and by an option's position in "
        "the prompt.\n"
        "The rule mind is shown beside the language model, where the run has both."
    )
    outputs = (
        Output(
            name="WORDING",
            label=tr("Wording"),
            geometry=TABLE,
            known_by=("mind", "archetype", "devout", "poetic"),
        ),
        Output(
            name="CHOICES",
            label=tr("Choices by archetype"),
            geometry=TABLE,
            known_by=("mind", "archetype", "questions"),
        ),
        Output(
            name="POSITIONS",
            label=tr("Choices by position"),
            geometry=TABLE,
            known_by=("position", "offered", "chosen", "expected"),
        ),
    )

    def more_parameters(self) -> list[Parameter]:
        """Where the web page goes."""
        return [parameters.report_output()]

    def analyse(self, run: Run, job: Job) -> Values:
        """Measure the voice, and write the page. The run's assumptions apply unless the user gives others."""
        require_packages("matplotlib")
        from ...api import report_voice
        from ...venice_sim_plugin.core.reports.voice_page import write_voice

        users_assumptions = job.assumptions if job.assumptions.replaced else None
        report = report_voice(run, users_assumptions)
        page = job.text("OUTPUT")
        write_voice(report, run, Path(page))
        return {
            "OUTPUT": page,
            "WORDING": report.wording,
            "CHOICES": report.choices,
            "POSITIONS": report.positions,
        }
