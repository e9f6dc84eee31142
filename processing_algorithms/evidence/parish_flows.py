from __future__ import annotations

from typing import TYPE_CHECKING

from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class ParishFlows(Analysis):
    """Counts the trips from each parish to each other. Trips within one parish are rows with no line.

    Each line is drawn on the right of its direction, so the two ways lie side by side.
    """

    key, title = "parishflows", "Flows between parishes"
    inputs = (
        p.PARISHES._replace(help="Without them, a point takes the parish of the nearest home or place."),
    )
    outputs = (
        p.Output("OUTPUT", "Flows between parishes", p.LINE, "flows", "from_parish to_parish trips by_ferry"),
    )

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import parish_flows

        return {"OUTPUT": parish_flows(run, job.tables.get("PARISHES"))}
