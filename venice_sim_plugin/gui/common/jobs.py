"""Runs one algorithm at a time, with progress and cancel."""

from collections.abc import Callable
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProject,
)
from qgis.PyQt.QtCore import pyqtSignal, pyqtSlot
from qgis.PyQt.QtWidgets import QProgressBar, QWidget

from ...core.base.errors import InputError
from ...layers.feedback import CollectedFeedback
from .widgets import Notices, button, fill, row

Values = dict[str, Any]


class Jobs(QWidget):
    logged = pyqtSignal(str)

    def __init__(self, notices: Notices) -> None:
        super().__init__(visible=False)
        self._notices = notices
        self._job: tuple[QgsProcessingAlgRunnerTask, CollectedFeedback, Callable[[Values], object]] | None = (
            None
        )
        self.warnings: list[str] = []  # of the job that ended last
        self._bar = QProgressBar(objectName="progress")
        fill(self, row(self._bar, button("Cancel", "cancel", self._cancelled_by_user), grows=self._bar), 0)

    def start(self, key: str, values: Values, doing: str, then: Callable[[Values], object]) -> None:
        if self._job:
            raise InputError("Another job is under way. Wait for it, or cancel it.")
        context, feedback = QgsProcessingContext(), CollectedFeedback()
        context.setProject(QgsProject.instance())
        algorithm = QgsApplication.processingRegistry().algorithmById(f"venicesim:{key}")
        task = QgsProcessingAlgRunnerTask(algorithm, values, context, feedback)
        # The task does not own these, and may outlive a cancel or the plugin. The connection keeps them.
        task.destroyed.connect(lambda: (context, feedback))
        task.executed.connect(self._ended)
        task.progressChanged.connect(self._progressed)
        self._job = task, feedback, then
        self._bar.setValue(0)  # noqa: QGS202
        self.show()
        self._notices.say(doing)
        QgsApplication.taskManager().addTask(task)

    def cancel(self) -> None:
        """Stop the job, and ignore whatever it still gives."""
        if self._job:
            (task, _, _), self._job = self._job, None
            task.executed.disconnect(self._ended)
            task.progressChanged.disconnect(self._progressed)
            task.cancel()
            self.hide()

    def _cancelled_by_user(self) -> None:
        self.cancel()
        self._notices.say("Cancelled. Earlier files are unchanged.")

    @pyqtSlot(float)
    def _progressed(self, percent: float) -> None:
        self._bar.setValue(int(percent))  # noqa: QGS202

    @pyqtSlot(bool, "QVariantMap")
    def _ended(self, succeeded: bool, results: Values) -> None:
        if self._job:
            (_, feedback, then), self._job = self._job, None
            self.hide()
            self.warnings = feedback.warnings
            self.logged.emit("\n".join(feedback.lines))
            if succeeded:
                self._notices.guarded(lambda: then(results))()
            else:
                self._notices.say(feedback.error or "Cancelled. Earlier files are unchanged.", True)
