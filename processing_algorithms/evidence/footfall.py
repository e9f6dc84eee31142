"""The algorithm Footfall."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, POINT, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.trip_filters import filter_parameters, read_filters

if TYPE_CHECKING:
    from ...api import Run


class Footfall(Analysis):
    """Counts the walks along each street, and the use of each bridge and ferry landing."""

    key = "footfall"
    title = tr("Footfall")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Counts the walks along each street, and ranks the bridges, the ferry landings and the "
        "added crossings by their use.\n"
        "A street's footfall is the distance walked on it, divided by its length: someone who walks half "
        "of it counts as a half, and someone who walks it twice as two. The column a_day gives it for an "
        "average day, and the columns h00 to h23 split it by hour."
    )
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Footfall"),
            geometry=LINE,
            style="footfall",
            known_by=("line_id", "footfall", "a_day", "h00"),
        ),
        Output(
            name="BRIDGES",
            label=tr("Ranked bridges"),
            geometry=POINT,
            style="ranked_bridges",
            known_by=("rank", "near", "crossings"),
        ),
        Output(
            name="LANDINGS",
            label=tr("Ranked landings"),
            geometry=POINT,
            style="ranked_landings",
            known_by=("rank", "near", "passengers"),
        ),
        Output(
            name="CROSSINGS",
            label=tr("Passengers at each crossing"),
            geometry=LINE,
            style="crossings",
            known_by=("crossing", "position", "passengers"),
        ),
    )

    def first_parameters(self) -> list[Parameter]:
        """The run file, and whose trips to count."""
        return [*super().first_parameters(), *filter_parameters()]

    def analyse(self, run: Run, job: Job) -> Values:
        """Count who passes where."""
        from ...api import footfall

        counts = footfall(run, **read_filters(job))
        return {
            "OUTPUT": counts.streets,
            "BRIDGES": counts.bridges,
            "LANDINGS": counts.landings,
            "CROSSINGS": counts.crossings,
        }
