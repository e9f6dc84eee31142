"""Downloads through QGIS, so that its proxy settings apply."""

from qgis.core import QgsBlockingNetworkRequest, QgsFeedback
from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtNetwork import QNetworkRequest

from ..core.base.feedback import Feedback


def fetch(url: str, feedback: Feedback, canceller: QgsFeedback) -> bytes:
    request = QgsBlockingNetworkRequest()
    request.downloadProgress.connect(
        lambda done, size: feedback.on_progress(done / size if size > 0 else 0),
        Qt.ConnectionType.DirectConnection,
    )
    error = request.get(QNetworkRequest(QUrl(url)), True, canceller)
    feedback.progress(1)
    if error != QgsBlockingNetworkRequest.ErrorCode.NoError:
        raise OSError(request.errorMessage())
    return bytes(request.reply().content())
