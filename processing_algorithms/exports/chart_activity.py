"""The algorithm Chart activity."""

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


class ChartActivity(Analysis):
    """Charts what people are doing through a run."""

    key = "chartactivity"
    title = tr("Chart activity")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Charts how many people are at home, at work, at leisure, visiting or on the move, through a whole "
        "run.\n"
        "A sample is weighted up to the population that it stands for.\n"
        "The chart is saved as PNG, PDF or SVG, by the ending of its name."
    )
    outputs = (
        Output(
            name="TABLE",
            label=tr("Activity"),
            geometry=TABLE,
            known_by=("time_s", "visiting", "walking"),
            by_default=False,
        ),
    )

    def more_parameters(self) -> list[Parameter]:
        """Where the chart goes."""
        return [parameters.chart_output()]

    def analyse(self, run: Run, job: Job) -> Values:
        """Count the people by what they are doing, and draw the chart."""
        require_packages("matplotlib")
        from ...api import activity_table
        from ...venice_sim_plugin.core.reports.activity_chart import write_chart

        table = activity_table(run)
        chart = job.text("OUTPUT")
        write_chart(table, run, Path(chart))
        return {"OUTPUT": chart, "TABLE": table}
