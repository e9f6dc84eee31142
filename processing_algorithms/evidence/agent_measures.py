"""The algorithm Distance, range and time budget."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import POINT, Output
from ..shared.job import Job

if TYPE_CHECKING:
    from ...api import Run


class AgentMeasures(Analysis):
    """Measures how far each person goes, and how they spend their hours."""

    key = "agentmeasures"
    title = tr("Distance, range and time budget")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Puts a point at each person's home, with their trips, the distance that they walk, how far from "
        "home they get, and their hours by activity, over the whole run.\n"
        "Where the column lives_at_shop says unknown, the register gives no home, and the one shown is a "
        "guess. Leave those people out of any figure on journeys to work."
    )
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Distance, range and time budget"),
            geometry=POINT,
            style="ranges",
            known_by=("agent_id", "walked_m", "range_m", "area_ha"),
        ),
    )

    def analyse(self, run: Run, job: Job) -> Values:
        """Make a point at each person's home, with their measures."""
        from ...api import agent_measures

        return {"OUTPUT": agent_measures(run)}
