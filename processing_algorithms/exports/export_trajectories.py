"""The algorithm Export trajectories."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingContext

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, POINT, Output
from ..shared.destinations import destination_text
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class ExportTrajectories(Analysis):
    """Turns a run into timed points, for other tools that study movement, and into lines, for maps."""

    key = "exporttrajectories"
    title = tr("Export trajectories")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Gives a line for each person and day, and a line for each trip. Both follow the streets exactly. "
        "With up to eight people, each has a colour of their own.\n"
        "It also gives timed points with trajectory_id and t, for Trajectools and MovingPandas, and a CSV "
        "for kepler.gl. Straight lines between the points cut corners, so more seconds between them give "
        "shorter tracks.\n"
        "Skip any output that you do not need. A run of a whole city may have too many points, but its "
        "lines can still be made."
    )
    outputs = (
        Output(
            name="POINTS",
            label=tr("Trajectory points"),
            geometry=POINT,
            known_by=("trajectory_id", "t", "state", "doing"),
        ),
        Output(
            name="DAYS",
            label=tr("Routes by person and day"),
            geometry=LINE,
            style="day_lines",
            known_by=("agent_id", "day", "trips", "detours"),
        ),
        Output(
            name="TRIPS",
            label=tr("Routes by trip"),
            geometry=LINE,
            style="trip_lines",
            known_by=("trip_id", "from_place", "to_place", "legs"),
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

    def prepare_inputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Note too which layers the user wants, so that no work is spent on the others."""
        super().prepare_inputs(values, context)
        names = [output.name for output in self.outputs]
        self._wanted = {name for name in names if destination_text(values.get(name), context)}

    def analyse(self, run: Run, job: Job) -> Values:
        """Make the layers that are wanted, and write the points for kepler.gl if the user names a file."""
        import pandas as pd

        from ...venice_sim_plugin.core.analysis.route_lines import day_lines, trip_lines
        from ...venice_sim_plugin.core.analysis.trajectories import trajectories, write_kepler

        layers = {output.name: pd.DataFrame() for output in self.outputs}  # one that is skipped stays empty
        kepler_file = job.text("CSV")
        if "POINTS" in self._wanted or kepler_file:
            points = trajectories(run, job.whole_number("EVERY_S"))
            if kepler_file:
                write_kepler(points, kepler_file)
            if "POINTS" in self._wanted:
                layers["POINTS"] = points
        for name, make_lines in (("DAYS", day_lines), ("TRIPS", trip_lines)):
            job.feedback.check()
            if name in self._wanted:
                layers[name] = make_lines(run)
        return {**layers, "CSV": kepler_file}
