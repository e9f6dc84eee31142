"""The algorithm Compare two runs."""

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterFile,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.output_kinds import DIFFERENCE_MAPS
from ...venice_sim_plugin.layers.comparisons import add_comparison
from ...venice_sim_plugin.layers.threads import in_fresh_thread
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Algorithm, Values, core_feedback
from ..shared.declarations import SUMMARY
from ..shared.parameters import Parameter


class CompareRuns(Algorithm):
    """Maps how one run differs from another."""

    key = "compareruns"
    title = tr("Compare two runs")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Maps which streets are walked more or less often a day than in the baseline, and gives the "
        "difference in the main figures. The two runs must be of one city.\n"
        "With one run on each side, any difference may be chance. To tell, use Run experiment."
    )
    text_outputs = (SUMMARY,)
    file_kind = DIFFERENCE_MAPS  # so that a comparison does not replace a run
    _file_to_show = ""  # the comparison that has been written, if the user wants it on the map

    def all_parameters(self) -> list[Parameter]:
        """The two runs, what to call them, and where the comparison goes."""
        name_help = tr("For the title. If it is empty, the file's name is used.")
        return [
            QgsProcessingParameterFile("BASELINE", tr("Baseline run"), extension="gpkg"),
            QgsProcessingParameterFile("RUN", tr("Run to compare with it"), extension="gpkg"),
            parameters.text(name="BASELINE_NAME", label=tr("Baseline's name"), help=name_help, optional=True),
            parameters.text(name="RUN_NAME", label=tr("Run's name"), help=name_help, optional=True),
            parameters.tick_box(name="SHOW", label=tr("Put the comparison on the map"), default=True),
            parameters.file_output(name="OUTPUT", label=tr("Comparison"), file_filter="GeoPackage (*.gpkg)"),
        ]

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Write the comparison, and log what it found."""
        baseline = self.parameterAsFile(values, "BASELINE", context)
        run = self.parameterAsFile(values, "RUN", context)
        baseline_name = self.parameterAsString(values, "BASELINE_NAME", context)
        run_name = self.parameterAsString(values, "RUN_NAME", context)
        out = self.parameterAsFileOutput(values, "OUTPUT", context)

        def work() -> str:
            from ...api import compare_runs

            comparison = compare_runs(
                baseline,
                run,
                out,
                baseline_name=baseline_name,
                other_name=run_name,
                feedback=core_feedback(feedback),
            )
            return str(comparison)

        summary = in_fresh_thread(work)
        feedback.pushInfo(summary)
        feedback.setProgress(100)
        self._file_to_show = out if self.parameterAsBool(values, "SHOW", context) else ""
        return {"OUTPUT": out, SUMMARY.name: summary}

    def postProcessAlgorithm(self, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> Values:
        """Put the comparison on the map. QGIS calls this in the main thread. The results stay as they are."""
        if not self._file_to_show or context.project() is None:
            return {}
        try:
            add_comparison(context.project(), self._file_to_show)
        except InputError as error:
            message = tr("The comparison is saved, but not shown. {problem}")
            feedback.pushWarning(message.format(problem=error))
        return {}
