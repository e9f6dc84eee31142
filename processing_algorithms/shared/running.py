"""The base of the algorithms that write a run file."""

from __future__ import annotations

from typing import TYPE_CHECKING

import qgis.utils
from qgis.core import QgsProcessingContext, QgsProcessingFeedback, QgsProcessingOutputVectorLayer

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.layers.run_groups import add_run
from ...venice_sim_plugin.layers.run_layers import positions_layer
from ...venice_sim_plugin.layers.translation import tr
from . import parameters
from .algorithm import Values
from .declarations import ESTIMATE, SUMMARY
from .job import Job
from .parameters import Parameter
from .step import Step

if TYPE_CHECKING:
    from ...api import Summary

# These tables of the run are also results, under their names in capitals, for a model to go on with.
_RESULT_TABLES = ("positions", "agents", "stays", "trips", "left_out")


class Running(Step):
    """A step that simulates. A subclass fills in `simulate`, and this class puts the run on the map."""

    text_outputs = (SUMMARY, ESTIMATE)
    _run_to_show = ""  # the path of the run that has been written, if the user wants it on the map

    def simulate(self, job: Job) -> Summary:
        """Write a run to the file `job.text("OUTPUT")`, and return its summary."""
        raise NotImplementedError

    def more_parameters(self) -> list[Parameter]:
        """Whether to show the run, and where to write it."""
        return [
            parameters.tick_box(name="SHOW", label=tr("Put the run on the map, ready to play"), default=True),
            parameters.run_output(),
        ]

    def initAlgorithm(self, config: Values | None = None) -> None:
        """Also tell QGIS that the run's main tables are results."""
        super().initAlgorithm(config)
        for table in _RESULT_TABLES:
            label = tr("The run's {table} table").format(table=table)
            self.addOutput(QgsProcessingOutputVectorLayer(table.upper(), label))  # noqa: QGS202

    def compute(self, job: Job) -> Values:
        """Call `simulate`, log the summary, and return the run's file and main tables."""
        summary = self.simulate(job)
        for line in f"{summary}\n{summary.cost}".splitlines():
            job.feedback.info(line)
        results = {"OUTPUT": str(summary.path), "SUMMARY": str(summary)}
        for table in _RESULT_TABLES:
            results[table.upper()] = f"{summary.path}|layername={table}"
        return results

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Do the step, and note whether its run is to be shown afterwards."""
        results = super().perform(values, context, feedback)
        show = self.parameterAsBool(values, "SHOW", context)
        self._run_to_show = results["OUTPUT"] if show else ""
        return results

    def postProcessAlgorithm(self, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> Values:
        """Put the run on the map. QGIS calls this in the main thread. The results stay as they are."""
        if not self._run_to_show or context.project() is None:
            return {}
        from ...api import read_run

        run = read_run(self._run_to_show)
        try:
            # On the desktop the dock takes the run over, and holds only the present in memory.
            positions = None if _is_on_desktop() else positions_layer(run)
            add_run(context.project(), run, positions)
        except InputError as error:
            feedback.pushWarning(tr("The run is saved, but not shown. {problem}").format(problem=error))
        return {}


def _is_on_desktop() -> bool:
    """Whether QGIS has a window with a map that can be played, which it has not in a script or a test."""
    interface = qgis.utils.iface
    return interface is not None and interface.mapCanvas().temporalController() is not None
