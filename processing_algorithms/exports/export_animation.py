"""The algorithm Export animation."""

from dataclasses import replace

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterFolderDestination,
    QgsVectorLayer,
)

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.layers.colouring import Colouring, colour_people, colouring_of
from ...venice_sim_plugin.layers.printing.animation import save_animation
from ...venice_sim_plugin.layers.printing.export import project_showing
from ...venice_sim_plugin.layers.printing.scenes import scene_of, with_own_copies
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values, core_feedback
from ..shared.exporting import Exporting, area_parameter
from ..shared.parameters import Parameter


class ExportAnimation(Exporting):
    """Draws a stretch of a run, frame by frame."""

    key = "exportanimation"
    title = tr("Export animation")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Draws part of a day as an animated GIF, or as numbered PNG frames for a video editor.\n"
        "If the run is on the map, the frames show all the layers that are ticked there.\n"
        "Each frame carries the time, legend, scale and data credit. The GIF plays ten frames a second."
    )

    def more_parameters(self) -> list[Parameter]:
        """The stretch of time, the look of the frames, and where they go."""
        return [
            parameters.text(name="FROM", label=tr("From"), default="07:00"),
            parameters.text(name="UNTIL", label=tr("Until"), default="07:30"),
            parameters.whole_number(name="STEP", label=tr("Simulated seconds a frame"), default=30, least=1),
            parameters.whole_number(
                name="WIDTH",
                label=tr("Width (pixels)"),
                default=1200,
                least=300,
                most=4000,
            ),
            parameters.tick_box(name="BY_TRADE", label=tr("Colour people by trade"), default=False),
            parameters.tick_box(name="BY_PURPOSE", label=tr("Colour people by purpose"), default=False),
            area_parameter(),
            parameters.file_output(
                name="OUTPUT",
                label=tr("Animation"),
                file_filter="GIF (*.gif)",
                optional=True,
            ),
            QgsProcessingParameterFolderDestination(
                "FRAMES", tr("Frames"), optional=True, createByDefault=False
            ),
        ]

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Lay out a map of the run, and draw it at each time."""
        run = self.read_run(values, context)
        day_start_s = self.read_day_start(run, values, context)
        gif = self.read_path(values, "OUTPUT", context)
        frames_folder = self.read_path(values, "FRAMES", context)
        if not gif and not frames_folder:
            raise InputError(tr("There is nothing to write. Name a GIF file, or a folder for the frames."))
        if gif:
            require_packages("PIL")

        from_s = day_start_s + self.read_time(values, "FROM", context)
        until_s = day_start_s + self.read_time(values, "UNTIL", context)
        with project_showing(run, context.project()) as project:
            scene = scene_of(project, run, view=self.read_area(values, project, context), seconds=from_s)
            scene = with_own_copies(replace(scene, until_s=until_s))
            if (people := scene.layer("positions")) is not None:
                self._colour(people, values, context)
            save_animation(
                scene,
                step_s=self.parameterAsInt(values, "STEP", context),
                width_pixels=self.parameterAsInt(values, "WIDTH", context),
                gif=gif,
                frames_folder=frames_folder,
                feedback=core_feedback(feedback),
            )

        written = {"OUTPUT": gif, "FRAMES": frames_folder}
        return {name: str(path) for name, path in written.items() if path}

    def _colour(self, people: QgsVectorLayer, values: Values, context: QgsProcessingContext) -> None:
        """Colour the people as asked. If they are so already, or by who knows an item, they stay so."""
        colouring = Colouring.BY_ACTIVITY
        if self.parameterAsBool(values, "BY_TRADE", context):
            colouring = Colouring.BY_TRADE
        elif self.parameterAsBool(values, "BY_PURPOSE", context):
            colouring = Colouring.BY_PURPOSE
        elif colouring_of(people) == Colouring.BY_KNOWLEDGE:
            return
        if colouring != colouring_of(people):
            colour_people(people, colouring)
