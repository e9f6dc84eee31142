from pathlib import Path

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.base.text import DAY_S, split_ids
from ...venice_sim_plugin.layers.atlas import atlas_sheet, save_atlas
from ...venice_sim_plugin.layers.export import own_project
from ..shared import parameters as p
from ..shared.base import Values
from ..shared.exporting import Exporting


class ExportAtlas(Exporting):
    """Writes a PDF with a page for each chosen merchant: a map of the day's route and stops, the timetable,
    and the register rows that the person comes from.

    To change the pages' design, open the atlas from the Venice Sim panel instead.
    """

    key, title = "exportatlas", "Export atlas"

    def more_parameters(self) -> list[p.Parameter]:
        people = QgsProcessingParameterString("PEOPLE", "People")
        return [
            p.described(people, "Values of agent_id, separated by semicolons."),
            QgsProcessingParameterFileDestination("OUTPUT", "Atlas", "PDF (*.pdf)"),
        ]

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        run, start = self.read_run(values, context)
        people = split_ids(self.parameterAsString(values, "PEOPLE", context))
        path = self.parameterAsFileOutput(values, "OUTPUT", context)
        with own_project(run) as (project, group):
            sheet = atlas_sheet(project, run, group, people, start // DAY_S)
            project.layoutManager().addLayout(sheet)
            save_atlas(sheet, Path(path), feedback)
        return {"OUTPUT": path}
