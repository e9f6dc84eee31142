"""Runs one algorithm at a time in the background, with a progress bar and a Cancel button."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsProcessingAlgorithm,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingUtils,
    QgsProject,
)
from qgis.PyQt.QtCore import pyqtSignal, pyqtSlot
from qgis.PyQt.QtWidgets import QProgressBar, QWidget

from ...core.base.errors import InputError
from ...layers.feedback import CollectedFeedback
from ...layers.translation import tr
from .notices import Notices
from .widgets import button, fill, row

Values = dict[str, Any]  # an algorithm's parameters, or its results, by name


def temporary_run() -> Values:
    """The parameters by which an algorithm writes a temporary run, and leaves it to the dock to show it."""
    return {"SHOW": False, "OUTPUT": QgsProcessingUtils.generateTempFilename("run.gpkg")}


def find_algorithm(name: str) -> QgsProcessingAlgorithm:
    """The toolbox's algorithm of this name, such as "runpipeline"."""
    return QgsApplication.processingRegistry().algorithmById(f"venicesim:{name}")


@dataclass(frozen=True, kw_only=True)
class _Job:
    """An algorithm that is under way."""

    task: QgsProcessingAlgRunnerTask
    feedback: CollectedFeedback
    then: Callable[[Values], object]  # what is done with its results


class Jobs(QWidget):
    """The dock's progress bar, which runs the jobs. It is seen only while one is under way."""

    logged = pyqtSignal(str)  # the whole log of a job that has ended

    def __init__(self, notices: Notices) -> None:
        super().__init__(visible=False)
        self._notices = notices
        self._job: _Job | None = None
        self.warnings: list[str] = []  # of the job that ended last
        self._bar = QProgressBar(objectName="progress")
        cancel = button(tr("Cancel"), "cancel", self._cancelled_by_user)
        fill(self, row(self._bar, cancel, grows=self._bar), margin=0)

    def start(
        self, algorithm: str, parameters: Values, *, notice: str, then: Callable[[Values], object]
    ) -> None:
        """Start an algorithm, and show the notice meanwhile. If it succeeds, `then` is given its results."""
        if self._job:
            raise InputError(tr("Another job is under way. Wait for it, or cancel it."))
        context = QgsProcessingContext()
        context.setProject(QgsProject.instance())
        feedback = CollectedFeedback()
        task = QgsProcessingAlgRunnerTask(find_algorithm(algorithm), parameters, context, feedback)
        # The task does not own these, and may outlive a cancel or the plugin. The connection keeps them.
        task.destroyed.connect(lambda: (context, feedback))
        task.executed.connect(self._ended)
        task.progressChanged.connect(self._progressed)
        self._job = _Job(task=task, feedback=feedback, then=then)
        self._bar.setValue(0)  # noqa: QGS202
        self.show()
        self._notices.say(notice)
        QgsApplication.taskManager().addTask(task)

    def cancel(self) -> None:
        """Stop the job, if there is one, and ignore whatever it still gives."""
        if not self._job:
            return
        task = self._job.task
        self._job = None
        task.executed.disconnect(self._ended)
        task.progressChanged.disconnect(self._progressed)
        task.cancel()
        self.hide()

    def _cancelled_by_user(self) -> None:
        self.cancel()
        self._notices.say(tr("Cancelled. Earlier files are unchanged."))

    @pyqtSlot(float)
    def _progressed(self, percent: float) -> None:
        self._bar.setValue(int(percent))  # noqa: QGS202

    @pyqtSlot(bool, "QVariantMap")
    def _ended(self, succeeded: bool, results: Values) -> None:
        job = self._job
        if not job:
            return
        self._job = None  # first, for `then` may start another
        self.hide()
        self.warnings = job.feedback.warnings
        self.logged.emit("\n".join(job.feedback.lines))
        if not succeeded:
            reason = job.feedback.error or tr("Cancelled. Earlier files are unchanged.")
            self._notices.say(reason, problem=True)
            return
        try:
            job.then(results)
        except InputError as error:
            self._notices.say(str(error), problem=True)
