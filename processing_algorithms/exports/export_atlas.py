"""The algorithm Export atlas."""

from pathlib import Path

from qgis.core import QgsProcessingContext, QgsProcessingFeedback

from ...venice_sim_plugin.core.base.text import split_ids
from ...venice_sim_plugin.layers.printing.atlas import atlas_sheet
from ...venice_sim_plugin.layers.printing.export import project_showing
from ...venice_sim_plugin.layers.printing.saving import save_atlas
from ...venice_sim_plugin.layers.printing.scenes import scene_of
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.exporting import Exporting, greyscale_parameter
from ..shared.parameters import Parameter


class ExportAtlas(Exporting):
    """Writes a PDF of some people's days."""

    key = "exportatlas"
    title = tr("Export atlas")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Writes a PDF with a page for each chosen person: a map of the day's route and stops, the "
        "timetable, and the register rows that the person comes from.\n"
        "If the run is on the map, the other layers that are ticked there lie under each route.\n"
        "To change the pages' design, open the atlas from the Venice Sim panel instead."
    )

    def more_parameters(self) -> list[Parameter]:
        """Who gets a page, and where the PDF goes."""
        return [
            parameters.text(
                name="PEOPLE",
                label=tr("People"),
                help=tr("Values of agent_id, separated by semicolons."),
            ),
            greyscale_parameter(),
            parameters.file_output(name="OUTPUT", label=tr("Atlas"), file_filter="PDF (*.pdf)"),
        ]

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Lay out the atlas, and save it."""
        run = self.read_run(values, context)
        day_start_s = self.read_day_start(run, values, context)
        agent_ids = split_ids(self.parameterAsString(values, "PEOPLE", context))
        path = self.parameterAsFileOutput(values, "OUTPUT", context)
        greyscale = self.parameterAsBool(values, "GREYSCALE", context)
        with project_showing(run, context.project()) as project:
            scene = scene_of(project, run, view=None, seconds=day_start_s)
            sheet, _layers_to_keep = atlas_sheet(scene, agent_ids, greyscale=greyscale)
            save_atlas(sheet, Path(path), feedback)
        return {"OUTPUT": path}
