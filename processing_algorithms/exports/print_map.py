"""The algorithm Print map."""

from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterEnum,
    QgsProject,
)

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.core.experiments.comparison_file import Comparison
from ...venice_sim_plugin.layers.printing.papers import PAPERS
from ...venice_sim_plugin.layers.printing.saving import MAP_FILTER, save_map
from ...venice_sim_plugin.layers.printing.scenes import read_result, scene_of, shown_result
from ...venice_sim_plugin.layers.printing.sheets import Look
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.exporting import Exporting, area_parameter, day_parameter, greyscale_parameter
from ..shared.parameters import Parameter


class PrintMap(Exporting):
    """Saves the project's ticked layers as a finished map."""

    key = "printmap"
    title = tr("Print map")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Saves all the layers that are ticked in the project as a map with a title, a legend, a scale and "
        "credits. A run or a comparison must be among them.\n"
        "The ending of the file's name chooses PDF, SVG or PNG."
    )

    def all_parameters(self) -> list[Parameter]:
        """The look of the map, its area and moment, and where it goes."""
        papers = [paper.label for paper in PAPERS]
        return [
            QgsProcessingParameterEnum("PAPER", tr("Size"), papers, defaultValue=0),
            greyscale_parameter(),
            parameters.text(name="TITLE", label=tr("Title (by default, from the layers)"), optional=True),
            area_parameter(),
            day_parameter(),
            parameters.text(name="TIME", label=tr("Time shown on the map"), default="12:30"),
            parameters.file_output(name="OUTPUT", label=tr("Map"), file_filter=MAP_FILTER),
        ]

    def flags(self) -> Any:
        """It prints a project, so qgis_process must be given one."""
        return super().flags() | QgsProcessingAlgorithm.Flag.FlagRequiresProject

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Lay the map out, and save it."""
        require_packages()
        project = context.project() or QgsProject.instance()
        source = read_result(shown_result(project))
        seconds = 0 if isinstance(source, Comparison) else self.read_moment(source, values, context)
        scene = scene_of(project, source, view=self.read_area(values, project, context), seconds=seconds)
        look = Look(
            paper=PAPERS[self.parameterAsEnum(values, "PAPER", context)],
            greyscale=self.parameterAsBool(values, "GREYSCALE", context),
            title=self.parameterAsString(values, "TITLE", context),
        )
        path = self.parameterAsFileOutput(values, "OUTPUT", context)
        save_map(scene, look, Path(path))
        return {"OUTPUT": path}
