"""The algorithm Download data."""

from functools import partial

from qgis.core import QgsProcessingContext, QgsProcessingFeedback, QgsProcessingOutputFolder

from ...venice_sim_plugin.core.inputs import download
from ...venice_sim_plugin.layers.fetching import fetch
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Algorithm, Values, core_feedback
from ..shared.parameters import Parameter


class DownloadData(Algorithm):
    """Fetches the data of Venice, which the plugin does not ship."""

    key = "downloaddata"
    title = tr("Download data")
    toolbox_group = groups.DATA
    help_text = tr(
        "Fetches the register, streets, parishes, churches and squares, islands, a street dictionary, and "
        "the uses of buildings in 1808, against which a run is validated. Each file is checked to be the "
        "very one that is expected, and those already here are kept. QGIS's proxy settings apply.\n"
        "Leave the folder empty, and Run pipeline will find the data by itself."
    )

    def shortHelpString(self) -> str:
        """The help, after a paragraph that says whose the data is."""
        return f"{download.origin()}\n{self.help_text}"

    def all_parameters(self) -> list[Parameter]:
        """Where the files go, and another server to fetch them from."""
        return [
            parameters.folder(
                name="FOLDER",
                label=tr("Folder"),
                help=tr("By default, a folder named venice-sim among your application data."),
            ),
            parameters.text(
                name="MIRROR",
                label=tr("Mirror"),
                help=tr("Only if GitHub is out of reach: the address of a server with the same paths."),
                optional=True,
                advanced=True,
            ),
        ]

    def initAlgorithm(self, config: Values | None = None) -> None:
        """Also tell QGIS that the folder is a result."""
        super().initAlgorithm(config)
        self.addOutput(QgsProcessingOutputFolder("OUTPUT", tr("Data folder")))  # noqa: QGS202

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Download the files that are missing, through QGIS's own network access."""
        folder = download.download_data(
            self.parameterAsFile(values, "FOLDER", context),
            base_url=self.parameterAsString(values, "MIRROR", context),
            fetch=partial(fetch, canceller=feedback),
            feedback=core_feedback(feedback),
        )
        return {"OUTPUT": str(folder)}
