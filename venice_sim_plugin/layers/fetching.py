"""Downloads through QGIS, so that its proxy settings apply."""

from qgis.core import QgsBlockingNetworkRequest, QgsFeedback
from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtNetwork import QNetworkRequest

from ..core.base.feedback import Feedback


def fetch(url: str, feedback: Feedback, canceller: QgsFeedback) -> bytes:
    """The content at an address, never from a cache. A failure raises OSError.

    `feedback` hears of the progress. `canceller` is QGIS's own feedback, which can stop a transfer midway.
    """

    def report(received_bytes: int, total_bytes: int) -> None:
        size_is_known = total_bytes > 0
        feedback.on_progress(received_bytes / total_bytes if size_is_known else 0)

    request = QgsBlockingNetworkRequest()
    request.downloadProgress.connect(report, Qt.ConnectionType.DirectConnection)
    error = request.get(QNetworkRequest(QUrl(url)), forceRefresh=True, feedback=canceller)
    feedback.progress(1)  # which raises Cancelled, if that is why the request ended
    if error != QgsBlockingNetworkRequest.ErrorCode.NoError:
        raise OSError(request.errorMessage())
    return bytes(request.reply().content())
