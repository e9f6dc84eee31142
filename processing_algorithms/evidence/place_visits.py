from __future__ import annotations

from typing import TYPE_CHECKING

from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class PlaceVisits(Analysis):
    """Counts the visits, visitors and minutes at each place, on detours and by custom.

    The figures are for the whole run. Places that nobody visited are left out.
    """

    key, title = "placevisits", "Visits by place"
    outputs = (p.Output("OUTPUT", "Visits by place", p.POINT, "visits", "place_id visits visitors detours"),)

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import place_visits

        return {"OUTPUT": place_visits(run)}
