"""The algorithm Flows between parishes."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.trip_filters import filter_parameters, read_filters

if TYPE_CHECKING:
    from ...api import Run


class ParishFlows(Analysis):
    """Counts the trips between each pair of parishes."""

    key = "parishflows"
    title = tr("Flows between parishes")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Counts the trips from each parish to each other. Trips within one parish are rows with no line.\n"
        "Each line is drawn on the right of its direction, so the two ways lie side by side."
    )
    inputs = (
        replace(
            common_layers.PARISHES,
            help=tr("Without them, a point takes the parish of the nearest home or place."),
        ),
    )
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Flows between parishes"),
            geometry=LINE,
            style="flows",
            known_by=("from_parish", "to_parish", "trips", "by_ferry"),
        ),
    )

    def first_parameters(self) -> list[Parameter]:
        """The run file, and whose trips to count."""
        return [*super().first_parameters(), *filter_parameters()]

    def analyse(self, run: Run, job: Job) -> Values:
        """Make a line for each flow."""
        from ...api import parish_flows

        return {"OUTPUT": parish_flows(run, job.tables.get("PARISHES"), **read_filters(job))}
