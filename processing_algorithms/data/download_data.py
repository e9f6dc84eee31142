from functools import partial

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputFolder,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.inputs import download
from ...venice_sim_plugin.layers.network import fetch
from ..shared import parameters as p
from ..shared.base import Algorithm, Values, relay


class DownloadData(Algorithm):
    """Fetches the register, streets, parishes, churches and squares, islands and a street dictionary. Each
    file is checked against its known hash; those already here are kept.
    QGIS's proxy settings apply.

    Leave the folder empty, and Run pipeline will find the data by itself.
    """

    key, title, section = "downloaddata", "Download data", "Data"

    def shortHelpString(self) -> str:
        return f"{download.origin()}\n{super().shortHelpString()}"

    def initAlgorithm(self, _config: Values | None = None) -> None:
        self.addParameter(  # noqa: QGS202
            p.folder("FOLDER", "Folder", "By default, a folder named venice-sim among your application data.")
        )
        mirror = QgsProcessingParameterString("MIRROR", "Mirror", optional=True)
        self.addParameter(  # noqa: QGS202
            p.described(mirror, "The address of a server with the same paths as GitHub's.", advanced=True)
        )
        self.addOutput(QgsProcessingOutputFolder("OUTPUT", "Data folder"))  # noqa: QGS202

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        folder = download.download_data(
            self.parameterAsFile(values, "FOLDER", context),
            base_url=self.parameterAsString(values, "MIRROR", context),
            fetch=partial(fetch, canceller=feedback),
            feedback=relay(feedback),
        )
        return {"OUTPUT": str(folder)}
