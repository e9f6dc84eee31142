"""The clock by which a run plays. It is QGIS's Temporal Controller, so QGIS's own panel stays in step."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from qgis.core import QgsInterval, QgsTemporalNavigationObject, QgsUnitTypes
from qgis.gui import QgsTemporalControllerWidget
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer, pyqtSignal, pyqtSlot
from qgis.PyQt.QtWidgets import QWidget
from qgis.utils import iface

from ...layers.temporal import seconds_at, whole_run

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

_FRAMES_A_SECOND = 15
_WATCH_EVERY_MS = 200
_ROUNDING_ERROR = 1e-6  # of a frame: a moment so little after a frame's start still counts as that start
_ANIMATED = QgsTemporalNavigationObject.NavigationMode.Animated


class Clock(QObject):
    """Starts, stops and sets the map's time. It signals each change, be it made here or in QGIS's panel."""

    ticked = pyqtSignal()  # the map has another time
    pace_changed = pyqtSignal()  # it plays, is paused, or has a new speed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = iface.mapCanvas().temporalController()
        self._controller.updateTemporalRange.connect(self._tick)
        self._controller.temporalFrameDurationChanged.connect(self.pace_changed)
        # QGIS 3.22 cannot send the controller's stateChanged to Python, so a timer watches for a pause.
        self._pause_watch = QTimer(self, interval=_WATCH_EVERY_MS, timeout=self._notice_play_or_pause)

    def span(self, run: Run) -> None:
        """Make the clock go from a run's start to its end."""
        self._controller.setNavigationMode(_ANIMATED)
        self._controller.setTemporalRangeCumulative(False)
        self._controller.setTemporalExtents(whole_run(run))

    def go_to(self, run: Run, seconds: float) -> None:
        """Go to the first frame from this moment of the run on."""
        self._controller.setNavigationMode(_ANIMATED)
        first_frame_s = seconds_at(run, self._controller.temporalExtents().begin())
        frames = (seconds - first_frame_s) / self._controller.frameDuration().seconds()
        self._controller.setCurrentFrameNumber(math.ceil(frames - _ROUNDING_ERROR))

    @property
    def is_running(self) -> bool:
        """Whether time passes by itself."""
        return bool(self._controller.animationState() != QgsTemporalNavigationObject.AnimationState.Idle)

    def start(self) -> None:
        """Let time pass."""
        self._controller.setNavigationMode(_ANIMATED)
        self._controller.playForward()
        self._notice_play_or_pause()

    def stop(self) -> None:
        """Hold the present moment."""
        self._controller.pause()
        self._notice_play_or_pause()

    @property
    def speed(self) -> float:
        """How many simulated minutes pass in a second."""
        return float(self._controller.frameDuration().seconds() * self._controller.framesPerSecond() / 60)

    def set_speed(self, speed: float) -> None:
        """Choose the step and the frame rate that make this speed. That also moves the clock."""
        # Whole seconds where possible: QGIS compares the layers' times to the second.
        step_s = max(1, round(speed * 60 / _FRAMES_A_SECOND))
        self._controller.setFramesPerSecond(speed * 60 / step_s)
        self._controller.setFrameDuration(QgsInterval(step_s, QgsUnitTypes.TemporalUnit.TemporalSeconds))
        self.pace_changed.emit()

    @pyqtSlot()
    def _tick(self) -> None:
        self._notice_play_or_pause()
        self.ticked.emit()

    @pyqtSlot()
    def _notice_play_or_pause(self) -> None:
        """Signal it if the clock has started or stopped. The watch runs for as long as the clock does."""
        if self.is_running == self._pause_watch.isActive():
            return
        if self.is_running:
            self._pause_watch.start()
        else:
            self._pause_watch.stop()
        self.pace_changed.emit()


def temporal_panels() -> list[QgsTemporalControllerWidget]:
    """QGIS's own Temporal Controller panels. Python is handed them as plain widgets, so they are cast."""
    widgets = iface.mainWindow().findChildren(QWidget, "QgsTemporalControllerWidgetBase")
    return [sip.cast(widget, QgsTemporalControllerWidget) for widget in widgets]
