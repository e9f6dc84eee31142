"""The algorithm Export trajectories."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import POINT, Output
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class ExportTrajectories(Analysis):
    """Turns a run into timed points, for other tools that study movement."""

    key = "exporttrajectories"
    title = tr("Export trajectories")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Gives timed points with trajectory_id and t, for Trajectools and MovingPandas, and a CSV for "
        "kepler.gl.\n"
        "Straight lines between the points cut corners, so more seconds between them give shorter tracks."
    )
    outputs = (
        Output(
            name="POINTS",
            label=tr("Trajectory points"),
            geometry=POINT,
            known_by=("trajectory_id", "t", "state", "doing"),
        ),
    )

    def more_parameters(self) -> list[Parameter]:
        """How close the points are, and where any file for kepler.gl goes."""
        return [
            parameters.whole_number(
                name="EVERY_S",
                label=tr("Seconds between points on the move"),
                default=10,
                least=1,
            ),
            parameters.file_output(
                name="CSV",
                label=tr("For kepler.gl"),
                file_filter="CSV (*.csv)",
                optional=True,
                by_default=False,
            ),
        ]

    def analyse(self, run: Run, job: Job) -> Values:
        """Make the points, and write them for kepler.gl too if the user has named a file."""
        from ...api import trajectories, write_kepler

        points = trajectories(run, job.whole_number("EVERY_S"))
        kepler_file = job.text("CSV")
        if kepler_file:
            write_kepler(points, kepler_file)
        return {"POINTS": points, "CSV": kepler_file}
