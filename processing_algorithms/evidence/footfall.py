from __future__ import annotations

from typing import TYPE_CHECKING

from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class Footfall(Analysis):
    """Counts the people who pass along each street, in all and hour by hour, and ranks bridges and landings.

    A street's footfall is the distance walked on it over its length. The columns h00 to h23 split it by hour.
    """

    key, title = "footfall", "Footfall"
    outputs = (
        p.Output("OUTPUT", "Footfall", p.LINE, "footfall", "line_id footfall a_day h00"),
        p.Output("BRIDGES", "Ranked bridges", p.POINT, "ranked_bridges", "rank near crossings"),
        p.Output("LANDINGS", "Ranked landings", p.POINT, "ranked_landings", "rank near passengers"),
    )

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import footfall

        found = footfall(run)
        return {"OUTPUT": found.streets, "BRIDGES": found.bridges, "LANDINGS": found.landings}
