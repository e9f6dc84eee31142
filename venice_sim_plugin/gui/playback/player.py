"""The run that is on the map. The Temporal Controller is its clock, so QGIS's own panel stays in step."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from qgis.core import (
    QgsInterval,
    QgsLayerTreeGroup,
    QgsProject,
    QgsTemporalNavigationObject,
    QgsUnitTypes,
    QgsVectorLayer,
)
from qgis.gui import QgsTemporalControllerWidget
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer, pyqtSignal, pyqtSlot
from qgis.PyQt.QtWidgets import QApplication, QWidget
from qgis.utils import iface

from ...core.base.dependencies import require_packages
from ...core.base.errors import InputError
from ...layers.live import LiveLayers
from ...layers.runs import layer_in, run_file
from ...layers.temporal import seconds_at, whole_run
from ..common.widgets import Notices

if TYPE_CHECKING:
    from ...core.analysis.playback import Frame, Playback

FRAMES_A_SECOND, MINUTES_A_SECOND = 15, 5
# A run opens when the city is awake, so that there is something to see at once.
OPENS_AT_S = 7 * 3600
_Clock = QgsTemporalNavigationObject


def temporal_panels() -> list[QgsTemporalControllerWidget]:
    """QGIS's own. Python is handed them as plain widgets."""
    widgets = iface.mainWindow().findChildren(QWidget, "QgsTemporalControllerWidgetBase")
    return [sip.cast(each, QgsTemporalControllerWidget) for each in widgets]


class Player(QObject):
    opened = pyqtSignal()  # another run, or none
    moved = pyqtSignal()
    paced = pyqtSignal()  # playing or paused, or a new speed
    followed_changed = pyqtSignal()

    def __init__(self, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self.group: QgsLayerTreeGroup | None = None
        self.playback: Playback | None = None
        self.frame: Frame | None = None
        self.followed: int | None = None
        self.local_time = False
        self._live: LiveLayers | None = None
        self._notices = notices
        self._clock = iface.mapCanvas().temporalController()
        self._clock.updateTemporalRange.connect(self._tick)
        # QGIS 3.22 cannot send the clock's stateChanged to Python, so a timer watches for a pause.
        self._watch = QTimer(self, interval=200, timeout=self._check_state)
        self._clock.temporalFrameDurationChanged.connect(self.paced)
        iface.layoutDesignerOpened.connect(self.use_file)
        for panel in temporal_panels():
            panel.exportAnimation.connect(self.use_file)
        QgsProject.instance().layersRemoved.connect(self._check_layers)

    def open(self, group: QgsLayerTreeGroup, seconds: float = OPENS_AT_S) -> None:
        require_packages()
        from ...core.analysis.playback import Playback
        from ...core.runfile.reading import read_run

        playback = Playback(read_run(run_file(group)))
        frame, speed = playback.at(seconds), self.speed if self.playback else MINUTES_A_SECOND
        self.close()
        self._clock.setNavigationMode(_Clock.NavigationMode.Animated)
        self._clock.setTemporalRangeCumulative(False)
        self._clock.setTemporalExtents(whole_run(playback.run))
        self._set_pace(speed)
        self.group, self.playback, self.frame = group, playback, frame
        self._live = LiveLayers(playback, group)
        self.opened.emit()
        self.seek(seconds)

    def close(self) -> None:
        if self.playback:
            self.pause()
            self.use_file()
            self.group = self.playback = self.frame = self.followed = self._live = None
            self.opened.emit()
            self.followed_changed.emit()

    @property
    def layer(self) -> QgsVectorLayer:
        """The open run's People layer."""
        return layer_in(self.group, "positions")

    def follow(self, agent: int | None) -> None:
        self.followed = agent
        self.followed_changed.emit()

    @property
    def playing(self) -> bool:
        return bool(self._clock.animationState() != _Clock.AnimationState.Idle)

    def play(self) -> None:
        self._clock.setNavigationMode(_Clock.NavigationMode.Animated)
        self._clock.playForward()
        self._check_state()

    def pause(self) -> None:
        self._clock.pause()
        self._check_state()

    @pyqtSlot()
    def _check_state(self) -> None:
        if self.playing != self._watch.isActive():
            (self._watch.start if self.playing else self._watch.stop)()
            self.paced.emit()

    def seek(self, seconds: float) -> None:
        """Go to the first frame from this moment on."""
        if self.playback:
            self._clock.setNavigationMode(_Clock.NavigationMode.Animated)
            start = seconds_at(self.playback.run, self._clock.temporalExtents().begin())
            self._clock.setCurrentFrameNumber(
                math.ceil((seconds - start) / self._clock.frameDuration().seconds() - 1e-6)
            )
            self._tick()

    @property
    def speed(self) -> float:
        """Simulated minutes a second."""
        return float(self._clock.frameDuration().seconds() * self._clock.framesPerSecond() / 60)

    def set_speed(self, speed: float) -> None:
        if self.frame:
            seconds, playing = self.frame.seconds, self.playing
            self._set_pace(speed)
            self.seek(seconds)
            if playing:
                self.play()

    def _set_pace(self, speed: float) -> None:
        # Whole seconds where possible: QGIS compares the layers' times to the second.
        step_s = max(1, round(speed * 60 / FRAMES_A_SECOND))
        self._clock.setFramesPerSecond(speed * 60 / step_s)
        self._clock.setFrameDuration(QgsInterval(step_s, QgsUnitTypes.TemporalUnit.TemporalSeconds))
        self.paced.emit()

    def _on_map(self) -> bool:
        return not (
            self.group is None or sip.isdeleted(self.group) or layer_in(self.group, "positions") is None
        )

    @pyqtSlot()
    def _check_layers(self) -> None:
        if self.playback and not self._on_map():
            group = self.group
            self.close()
            if group is not None and not sip.isdeleted(group):
                group.setItemVisibilityChecked(False)  # or its land would cover the runs below
            self._notices.say("The run's People layer was removed, so the run is closed.")

    @pyqtSlot()
    def use_file(self) -> None:
        """Let the layers show any time, until the clock next moves."""
        if self._live and self.group is not None and not sip.isdeleted(self.group):
            self._live.use_file()

    def _file_is_needed(self) -> bool:
        """Layouts and QGIS's Export Animation draw other times without moving the clock."""
        windows = QApplication.topLevelWidgets()
        exporting = any(each.isVisible() and each.inherits("QgsAnimationExportDialog") for each in windows)
        return exporting or bool(iface.openLayoutDesigners())

    @pyqtSlot()
    def _tick(self) -> None:
        now = iface.mapCanvas().temporalRange().begin()
        if not (self.playback and self._live and self._on_map() and now.isValid()):
            return
        try:
            self.frame = self.playback.at(seconds_at(self.playback.run, now))
        except InputError as error:
            self.close()
            self._notices.say(str(error), True)
            return
        if not self._file_is_needed():
            with QgsProject.blockDirtying(QgsProject.instance()):  # playing changes nothing worth saving
                self._live.show(self.frame)
        self._check_state()
        self.moved.emit()
