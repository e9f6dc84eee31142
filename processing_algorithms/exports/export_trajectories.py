from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFileDestination, QgsProcessingParameterNumber

from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class ExportTrajectories(Analysis):
    """Gives timed points with trajectory_id and t, for Trajectools and MovingPandas, and a CSV for kepler.gl.

    Straight lines between the points cut corners, so more seconds between them give shorter tracks.
    """

    key, title, section = "exporttrajectories", "Export trajectories", "Maps and exports"
    outputs = (p.Output("POINTS", "Trajectory points", p.POINT, "", "trajectory_id t state doing"),)

    def more_parameters(self) -> list[p.Parameter]:
        return [
            QgsProcessingParameterNumber(
                "EVERY_S", "Seconds between points on the move", defaultValue=10, minValue=1
            ),
            QgsProcessingParameterFileDestination(
                "CSV", "For kepler.gl", "CSV (*.csv)", optional=True, createByDefault=False
            ),
        ]

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import trajectories, write_kepler

        points = trajectories(run, job.whole("EVERY_S"))
        if file := job.texts["CSV"]:
            write_kepler(points, file)
        return {"POINTS": points, "CSV": file}
