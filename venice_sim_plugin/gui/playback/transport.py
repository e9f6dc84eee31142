"""Play, pause, reset, scrub and speed."""

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import QComboBox, QDoubleSpinBox, QSlider, QWidget

from ...layers.styles import colour_people, coloured_by_trade
from ...layers.temporal import when
from ..common.widgets import column, fill, plain_label, row, tool_button
from .player import Player


class Transport(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._play = tool_button("temporal_navigation/forward.svg", "play", self._toggle, "Play or pause")
        reset = tool_button(
            "temporal_navigation/rewindToStart.svg", "reset", self._reset, "Back to the start"
        )
        self._time = plain_label(name="time")
        self._time.setWordWrap(False)
        self._slider = QSlider(
            Qt.Orientation.Horizontal, objectName="scrub", pageStep=60, accessibleName="Time"
        )
        self._slider.valueChanged.connect(lambda minute: player.seek(minute * 60))
        self._speed = QDoubleSpinBox(
            objectName="speed", suffix=" min/s", decimals=1, minimum=0.1, maximum=240
        )
        self._speed.setToolTip("Simulated minutes a second")
        self._speed.setKeyboardTracking(False)
        self._speed.valueChanged.connect(player.set_speed)
        self._colour = QComboBox(objectName="colour", toolTip="What the dots' colours show")
        self._colour.addItems(["By activity", "By trade"])
        self._colour.activated.connect(self._recolour)
        hours = tool_button(
            "mIconFieldTime.svg", "italian", self._switch_clock, "The hour and year as the city told them"
        )
        hours.setCheckable(True)
        top = row(reset, self._play, self._slider, hours, grows=self._slider)
        fill(self, column(top, row(self._time, None, self._speed, self._colour)), 0)
        player.opened.connect(self._opened)
        player.moved.connect(self._moved)
        player.paced.connect(self._paced)
        self._opened()

    def _toggle(self) -> None:
        (self._player.pause if self._player.playing else self._player.play)()

    def _switch_clock(self) -> None:
        self._player.local_time = not self._player.local_time
        self._player.moved.emit()

    def _reset(self) -> None:
        self._player.pause()
        self._player.seek(0)

    def _recolour(self, index: int) -> None:
        colour_people(self._player.layer, bool(index))

    def _opened(self) -> None:
        self.setVisible(bool(playback := self._player.playback))
        if playback:
            with QSignalBlocker(self._slider):
                self._slider.setMaximum(playback.run.duration_s // 60 - 1)
            self._colour.setCurrentIndex(coloured_by_trade(self._player.layer))
            self._paced()

    def _moved(self) -> None:
        if (playback := self._player.playback) and (frame := self._player.frame):
            self._time.setText(when(playback.run, frame.seconds, "ddd d MMM, HH:mm"))
            if not self._slider.isSliderDown():
                with QSignalBlocker(self._slider):
                    self._slider.setValue(int(frame.seconds // 60))  # noqa: QGS202

    def _paced(self) -> None:
        icon = "pause" if self._player.playing else "forward"
        self._play.setIcon(QgsApplication.getThemeIcon(f"temporal_navigation/{icon}.svg"))
        with QSignalBlocker(self._speed):
            self._speed.setValue(self._player.speed)  # noqa: QGS202
