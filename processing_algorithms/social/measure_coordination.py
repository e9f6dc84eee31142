"""The algorithm Measure coordination."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.core.base.text import split_ids
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class MeasureCoordination(Analysis):
    """Measures, in four ways, how the people of a social run depend on each other."""

    key = "measurecoordination"
    title = tr("Measure coordination")
    toolbox_group = groups.SOCIAL_LIFE
    help_text = tr(
        "Measures how people depend on each other in a social run: who is with whom, who waits for whom, "
        "who follows whom, and who invites or asks whom. The report charts the four, and lists the "
        "milestones.\n"
        "If the scenario has an episode, it covers that and its cast. Otherwise it covers the whole run, and "
        "the twelve people who talk most."
    )
    outputs = (
        Output(
            name="COLOCATION",
            label=tr("Co-location"),
            geometry=TABLE,
            known_by=("who", "other_id", "percent"),
        ),
        Output(
            name="WAITING",
            label=tr("Waiting"),
            geometry=TABLE,
            known_by=("who", "other_id", "minutes"),
        ),
        Output(
            name="COMOVEMENT",
            label=tr("Co-movement"),
            geometry=TABLE,
            known_by=("who", "other_id", "moves"),
        ),
        Output(
            name="DIRECTIVES",
            label=tr("Directives"),
            geometry=TABLE,
            known_by=("who", "other_id", "given", "accepted"),
        ),
    )

    def first_parameters(self) -> list[Parameter]:
        """The run, and whom to measure."""
        return [
            parameters.run_file(),
            parameters.text(
                name="PEOPLE",
                label=tr("People"),
                help=tr("Up to 40 agent ids, separated by semicolons."),
                optional=True,
            ),
        ]

    def more_parameters(self) -> list[Parameter]:
        """Where the web page goes."""
        return [parameters.report_output()]

    def analyse(self, run: Run, job: Job) -> Values:
        """Take the four measures, and write the page."""
        require_packages("matplotlib")
        from ...api import measure_coordination
        from ...venice_sim_plugin.core.reports.coordination_page import write_coordination

        agent_ids = split_ids(job.text("PEOPLE"))
        coordination = measure_coordination(run, agent_ids)
        page = job.text("OUTPUT")
        write_coordination(coordination, run, Path(page))
        return {
            "OUTPUT": page,
            "COLOCATION": coordination.colocation,
            "WAITING": coordination.waiting,
            "COMOVEMENT": coordination.comovement,
            "DIRECTIVES": coordination.directives,
        }
