"""What the algorithms that start from a run share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterVectorLayer,
)

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.text import DAY_S, minutes
from ...venice_sim_plugin.layers.runs import run_path
from . import parameters as p
from .base import Algorithm, Values

if TYPE_CHECKING:
    from ...api import Run


def optional_file(name: str, label: str, kind: str) -> p.Parameter:
    return QgsProcessingParameterFileDestination(name, label, kind, optional=True, createByDefault=False)


class Exporting(Algorithm):
    section = "Maps and exports"

    def flags(self) -> Any:
        """Layouts belong to the main thread."""
        return super().flags() | QgsProcessingAlgorithm.Flag.FlagNoThreading

    def more_parameters(self) -> list[p.Parameter]:
        raise NotImplementedError

    def initAlgorithm(self, _config: Values | None = None) -> None:
        run = QgsProcessingParameterVectorLayer("RUN", "Run", [p.TABLE])
        day = QgsProcessingParameterNumber("DAY", "Day of the run to show", defaultValue=1, minValue=1)
        for parameter in (p.described(run, "Any layer of a run, or its file."), day, *self.more_parameters()):
            self.addParameter(parameter)  # noqa: QGS201

    def run_file(self, values: Values, context: QgsProcessingContext) -> Path:
        layer = self.parameterAsVectorLayer(values, "RUN", context)
        return Path(self.parameterAsString(values, "RUN", context) if layer is None else run_path(layer))

    def read_run(self, values: Values, context: QgsProcessingContext) -> tuple[Run, int]:
        """The run, and the start of the chosen day in seconds."""
        require_packages()
        from ...api import read_run

        run = read_run(self.run_file(values, context))
        start = (self.parameterAsInt(values, "DAY", context) - 1) * DAY_S
        if start >= run.duration_s:
            raise InputError(f"The run ends with day {run.duration_s // DAY_S}. Choose an earlier day.")
        return run, start

    def read_time(self, values: Values, name: str, context: QgsProcessingContext) -> int:
        try:
            return 60 * minutes(self.parameterAsString(values, name, context))
        except ValueError as error:
            raise InputError(f"{self.parameterDefinition(name).description()}: {error}.") from error

    def read_path(self, values: Values, name: str, context: QgsProcessingContext) -> Path | None:
        path = self.parameterAsFileOutput(values, name, context)
        return Path(path) if path else None
