"""The base of the algorithms that draw one day of a run on a print layout."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterExtent,
    QgsProcessingParameterVectorLayer,
    QgsProject,
    QgsReferencedRectangle,
)

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.text import DAY_S, minutes
from ...venice_sim_plugin.layers.run_layers import run_path
from ...venice_sim_plugin.layers.temporal import FRAME_S
from ...venice_sim_plugin.layers.translation import tr
from . import parameters
from .algorithm import Algorithm, Values
from .declarations import TABLE
from .parameters import Parameter
from .starting import starting_run_layer

if TYPE_CHECKING:
    from ...api import Run


def day_parameter() -> Parameter:
    """DAY, which counts from 1."""
    return parameters.whole_number(name="DAY", label=tr("Day of the run to show"), default=1, least=1)


def area_parameter() -> Parameter:
    """EXTENT, the part of the city to show."""
    return QgsProcessingParameterExtent("EXTENT", tr("Area (by default, the whole city)"), optional=True)


def greyscale_parameter() -> Parameter:
    """GREYSCALE, for a map that must read without colour."""
    return parameters.tick_box(name="GREYSCALE", label=tr("Greyscale"), default=False)


class Exporting(Algorithm):
    """An algorithm that takes a run and one of its days, and works with QGIS's own layers and layouts.

    A subclass fills in `more_parameters` and `perform`.
    """

    def more_parameters(self) -> list[Parameter]:
        """The parameters that stand after the run and the day."""
        raise NotImplementedError

    def all_parameters(self) -> list[Parameter]:
        """The run, the day, and then the algorithm's own."""
        run = parameters.described(
            QgsProcessingParameterVectorLayer("RUN", tr("Run"), types=[TABLE]),
            help=tr("Any layer of a run, or its file."),
        )
        return [run, day_parameter(), *self.more_parameters()]

    def starting_values(self, project: QgsProject) -> Values:
        """The run that is shown."""
        return {"RUN": starting_run_layer(project)}

    def flags(self) -> Any:
        """Keep the algorithm in the main thread, to which layouts belong."""
        return super().flags() | QgsProcessingAlgorithm.Flag.FlagNoThreading

    def run_file(self, values: Values, context: QgsProcessingContext) -> Path:
        """The file of the chosen run, whether the user gave its path or one of its layers."""
        layer = self.parameterAsVectorLayer(values, "RUN", context)
        if layer is None:
            return Path(self.parameterAsString(values, "RUN", context))
        return Path(run_path(layer))

    def read_run(self, values: Values, context: QgsProcessingContext) -> Run:
        """Open the chosen run."""
        require_packages()
        from ...api import read_run

        return read_run(self.run_file(values, context))

    def read_day_start(self, run: Run, values: Values, context: QgsProcessingContext) -> int:
        """The midnight at which the chosen day begins, in seconds from the run's start."""
        day = self.parameterAsInt(values, "DAY", context)  # the user counts from 1
        start_s = (day - 1) * DAY_S
        if start_s >= run.duration_s:
            message = tr("The run ends with day {day}. Choose an earlier day.")
            raise InputError(message.format(day=run.duration_s // DAY_S))
        return start_s

    def read_time(self, values: Values, name: str, context: QgsProcessingContext) -> int:
        """The value of a parameter that is a time of day, such as 07:30, in seconds from midnight."""
        try:
            return 60 * minutes(self.parameterAsString(values, name, context))
        except ValueError as error:
            label = self.parameterDefinition(name).description()
            raise InputError(f"{label}: {error}.") from error

    def read_moment(self, run: Run, values: Values, context: QgsProcessingContext) -> int:
        """The chosen DAY and TIME, in seconds from the run's start. Its last midnight is its last frame."""
        seconds = self.read_day_start(run, values, context) + self.read_time(values, "TIME", context)
        return min(seconds, run.duration_s - FRAME_S)

    def read_area(
        self, values: Values, project: QgsProject, context: QgsProcessingContext
    ) -> QgsReferencedRectangle | None:
        """The chosen EXTENT, if any. One that names no coordinate system is in the project's."""
        box = self.parameterAsExtent(values, "EXTENT", context, project.crs())
        return None if box.isEmpty() else QgsReferencedRectangle(box, project.crs())

    def read_path(self, values: Values, name: str, context: QgsProcessingContext) -> Path | None:
        """The path of an optional output, or None if the user has skipped it."""
        path = self.parameterAsFileOutput(values, name, context)
        return Path(path) if path else None
