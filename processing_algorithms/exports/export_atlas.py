"""The algorithm Export atlas."""

from pathlib import Path

from qgis.core import QgsProcessingContext, QgsProcessingFeedback

from ...venice_sim_plugin.core.base.text import DAY_S, split_ids
from ...venice_sim_plugin.layers.atlas import atlas_sheet, save_atlas
from ...venice_sim_plugin.layers.export import separate_project
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.exporting import Exporting
from ..shared.parameters import Parameter


class ExportAtlas(Exporting):
    """Writes a PDF of some people's days."""

    key = "exportatlas"
    title = tr("Export atlas")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Writes a PDF with a page for each chosen merchant: a map of the day's route and stops, the "
        "timetable, and the register rows that the person comes from.\n"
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
        with separate_project(run) as (project, group):
            sheet = atlas_sheet(project, run, group, agent_ids, day=day_start_s // DAY_S)
            project.layoutManager().addLayout(sheet)
            save_atlas(sheet, Path(path), feedback)
        return {"OUTPUT": path}
