"""The algorithm Visits by place. To add an analysis, copy this file, and list its class in provider.py."""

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


class PlaceVisits(Analysis):
    """Counts the visits to each place."""

    key = "placevisits"  # scripts call it as venicesim:placevisits
    title = tr("Visits by place")  # tr marks the texts that a translator may translate
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Counts the visits, visitors and minutes at each place, whatever brought people there.\n"
        "The figures are for the whole run. Places that nobody visited are left out."
    )
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Visits by place"),
            geometry=POINT,  # or LINE, POLYGON, or TABLE for none
            style="visits",  # styles/visits.qml; leave this out to let QGIS choose the look
            # The output replaces an existing file only if that has these columns, as an earlier result does.
            known_by=("place_id", "visits", "visitors", "detours"),
        ),
    )

    def analyse(self, run: Run, job: Job) -> Values:
        """Make a point for each place that was visited, and return the table under the output's name."""
        # The core and pandas are imported this late so that the toolbox loads even if a package is missing.
        from ...api import place_visits

        return {"OUTPUT": place_visits(run)}
