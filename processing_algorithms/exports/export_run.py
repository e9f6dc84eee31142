from pathlib import Path

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.base.files import is_copy
from ...venice_sim_plugin.core.base.guard import Target
from ...venice_sim_plugin.layers.export import copy_run, export_views
from ..shared import parameters as p
from ..shared.base import Values, relay
from ..shared.exporting import Exporting, optional_file


class ExportRun(Exporting):
    """Keeps a run as a GeoPackage and, if you wish, as a QGIS project that opens ready to play and as a map.

    The GeoPackage and the project animate in any QGIS, with or without this plugin. Keep the two in one
    folder. The map carries its legend, scale and data credit.
    """

    key, title = "exportrun", "Export run"

    def more_parameters(self) -> list[p.Parameter]:
        return [
            QgsProcessingParameterString("TIME", "Time shown on the map", "12:30"),
            QgsProcessingParameterFileDestination("OUTPUT", "Run file", "GeoPackage (*.gpkg)"),
            optional_file("PROJECT", "QGIS project", "QGIS project (*.qgz)"),
            optional_file("IMAGE", "Map", "PNG image (*.png)"),
        ]

    def targets(self, values: Values, context: QgsProcessingContext) -> dict[str, Target]:
        """A run is not written over itself, or over an exact copy."""
        targets = super().targets(values, context)
        if "OUTPUT" in targets and is_copy(self.run_file(values, context), targets["OUTPUT"].path):
            del targets["OUTPUT"]
        return targets

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        run, start = self.read_run(values, context)
        seconds = min(start + self.read_time(values, "TIME", context), run.duration_s - 60)
        project, image = (self.read_path(values, name, context) for name in ("PROJECT", "IMAGE"))
        relay(feedback).progress(0.1)
        run = copy_run(run, Path(self.parameterAsFileOutput(values, "OUTPUT", context)))
        relay(feedback).progress(0.4)
        if project or image:
            export_views(run, project, image, seconds)
        files = {"OUTPUT": run.path, "PROJECT": project, "IMAGE": image}
        return {name: str(path) for name, path in files.items() if path}
