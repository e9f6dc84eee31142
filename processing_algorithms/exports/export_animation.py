from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterFolderDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.layers.animation import save_animation
from ...venice_sim_plugin.layers.export import own_project
from ...venice_sim_plugin.layers.sheets import map_sheet
from ..shared import parameters as p
from ..shared.base import Values, relay
from ..shared.exporting import Exporting


class ExportAnimation(Exporting):
    """Draws part of a day as an animated GIF, or as numbered PNG frames for a video editor.

    Each frame carries the time, legend, scale and data credit. The GIF plays ten frames a second.
    """

    key, title = "exportanimation", "Export animation"

    def more_parameters(self) -> list[p.Parameter]:
        return [
            QgsProcessingParameterString("FROM", "From", "07:00"),
            QgsProcessingParameterString("UNTIL", "Until", "07:30"),
            QgsProcessingParameterNumber("STEP", "Simulated seconds a frame", defaultValue=30, minValue=1),
            QgsProcessingParameterNumber(
                "WIDTH", "Width (pixels)", defaultValue=1200, minValue=300, maxValue=4000
            ),
            QgsProcessingParameterBoolean("BY_TRADE", "Colour people by trade", False),
            QgsProcessingParameterExtent("EXTENT", "Area (by default, the whole city)", optional=True),
            QgsProcessingParameterFileDestination("OUTPUT", "Animation", "GIF (*.gif)", optional=True),
            QgsProcessingParameterFolderDestination("FRAMES", "Frames", optional=True, createByDefault=False),
        ]

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        run, start = self.read_run(values, context)
        from ...venice_sim_plugin.core.analysis.playback import Playback

        gif, folder = (self.read_path(values, name, context) for name in ("OUTPUT", "FRAMES"))
        if gif:
            require_packages("PIL")
        elif not folder:
            raise InputError("There is nothing to write. Name a GIF file, or a folder for the frames.")
        first, last = (start + self.read_time(values, name, context) for name in ("FROM", "UNTIL"))
        times = range(first, last, self.parameterAsInt(values, "STEP", context))
        with own_project(run, self.parameterAsBool(values, "BY_TRADE", context)) as (project, group):
            box = self.parameterAsExtent(values, "EXTENT", context, project.crs())
            sheet = map_sheet(project, run, group, first, box)
            project.layoutManager().addLayout(sheet)
            width = self.parameterAsInt(values, "WIDTH", context)
            save_animation(Playback(run), group, sheet, times, width, (gif, folder), relay(feedback))
        return {name: str(path) for name, path in {"OUTPUT": gif, "FRAMES": folder}.items() if path}
