from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFileDestination

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class ChartActivity(Analysis):
    """Charts how many people are at home, at work, at leisure, visiting or on the move, through a whole run.

    A sample is weighted up to the population that it stands for.
    """

    key, title, section = "chartactivity", "Chart activity", "Maps and exports"
    outputs = (p.Output("TABLE", "Activity", p.TABLE, "", "time_s visiting walking", by_default=False),)

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Chart", "PNG (*.png)")]

    def analyse(self, run: Run, job: Job) -> Values:
        require_packages("matplotlib")
        from ...api import activity_table
        from ...venice_sim_plugin.core.reports.activity_chart import write_chart

        table = activity_table(run)
        write_chart(table, run, Path(job.texts["OUTPUT"]))
        return {"OUTPUT": job.texts["OUTPUT"], "TABLE": table}
