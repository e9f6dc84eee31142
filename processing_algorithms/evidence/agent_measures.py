from __future__ import annotations

from typing import TYPE_CHECKING

from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class AgentMeasures(Analysis):
    """Gives each person's trips, distance, range and hours by activity over the whole run, at their home.

    Leave out those whose lives_at_shop is unknown from any figure on journeys to work.
    """

    key, title = "agentmeasures", "Distance, range and time budget"
    outputs = (
        p.Output(
            "OUTPUT",
            "Distance, range and time budget",
            p.POINT,
            "ranges",
            "agent_id walked_m range_m area_ha",
        ),
    )

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import agent_measures

        return {"OUTPUT": agent_measures(run)}
