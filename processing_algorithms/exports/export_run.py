"""The algorithm Export run."""

from pathlib import Path

from qgis.core import QgsProcessingContext, QgsProcessingFeedback

from ...venice_sim_plugin.core.base.files import is_copy
from ...venice_sim_plugin.core.base.guard import Target
from ...venice_sim_plugin.layers.printing.export import copy_run, export_views
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values, core_feedback
from ..shared.exporting import Exporting
from ..shared.parameters import Parameter


class ExportRun(Exporting):
    """Copies a run's file, and writes a project and a map of it."""

    key = "exportrun"
    title = tr("Export run")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Keeps a run as a GeoPackage and, if you wish, as a QGIS project that opens ready to play and as a "
        "map.\n"
        "The GeoPackage and the project animate in any QGIS, with or without this plugin. Keep the two in "
        "one folder. The map carries its legend, scale and data credit."
    )

    def more_parameters(self) -> list[Parameter]:
        """The time of day to show, and where the three files go."""
        return [
            parameters.text(name="TIME", label=tr("Time shown on the map"), default="12:30"),
            parameters.run_output(),
            parameters.file_output(
                name="PROJECT",
                label=tr("QGIS project"),
                file_filter="QGIS project (*.qgz)",
                optional=True,
                by_default=False,
            ),
            parameters.file_output(
                name="IMAGE",
                label=tr("Map"),
                file_filter="PNG image (*.png)",
                optional=True,
                by_default=False,
            ),
        ]

    def targets(self, values: Values, context: QgsProcessingContext) -> dict[str, Target]:
        """The files to write. OUTPUT is left alone if it is the run itself, or an exact copy of it."""
        targets = super().targets(values, context)
        if "OUTPUT" in targets and is_copy(self.run_file(values, context), targets["OUTPUT"].path):
            del targets["OUTPUT"]
        return targets

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Copy the run, and make the project and the map from the copy."""
        run = self.read_run(values, context)
        seconds = self.read_moment(run, values, context)
        project_file = self.read_path(values, "PROJECT", context)
        image = self.read_path(values, "IMAGE", context)

        job_feedback = core_feedback(feedback)
        job_feedback.progress(0.1)
        copy = copy_run(run, Path(self.parameterAsFileOutput(values, "OUTPUT", context)))
        job_feedback.progress(0.4)
        if project_file or image:
            export_views(copy, context.project(), project_file=project_file, image=image, seconds=seconds)

        written = {"OUTPUT": copy.path, "PROJECT": project_file, "IMAGE": image}
        return {name: str(path) for name, path in written.items() if path}
