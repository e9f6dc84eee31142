"""The controls above the tabs: play, pause, the time slider, the speed and the dots' colours."""

from collections.abc import Callable

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import QComboBox, QDoubleSpinBox, QSlider, QWidget
from qgis.utils import iface

from ...layers.colouring import Colouring, colour_by_knowledge, colour_people, colouring_of, item_coloured
from ...layers.run_layers import CROWDS_BEYOND_SCALE
from ...layers.temporal import format_time
from ...layers.translation import tr
from ..common.notices import Notices
from ..common.widgets import STRETCH, column, fill, plain_label, row, tool_button
from .player import Player

_PLAY_ICON = "temporal_navigation/forward.svg"
_PAUSE_ICON = "temporal_navigation/pause.svg"
_REWIND_ICON = "temporal_navigation/rewindToStart.svg"


class PlaybackControls(QWidget):
    """The controls of the player. They are hidden while no run is open."""

    def __init__(self, player: Player, notices: Notices, *, use_pick_tool: Callable[[], None]) -> None:
        super().__init__()
        self._use_pick_tool = use_pick_tool
        self._notices = notices
        self._player = player
        fill(self, column(self._make_upper_row(), self._make_lower_row()), margin=0)
        player.opened.connect(self._show_run)
        player.moved.connect(self._show_time)
        player.pace_changed.connect(self._show_pace)
        player.item_asked_for.connect(self._colour_by_item)
        self._show_run()

    def _make_upper_row(self) -> QWidget:
        rewind = tool_button(_REWIND_ICON, "reset", self._rewind, tip=tr("Back to the start"))
        self._play = tool_button(_PLAY_ICON, "play", self._play_or_pause, tip=tr("Play or pause"))
        self._slider = QSlider(  # its value is in minutes from the start of the run
            Qt.Orientation.Horizontal, objectName="scrub", pageStep=60, accessibleName=tr("Time")
        )
        self._slider.valueChanged.connect(lambda minute: self._player.seek(minute * 60))
        tip = tr("Also show the hour and the year as the city then counted them")
        local_time = tool_button("mIconFieldTime.svg", "italian", self._player.toggle_local_time, tip=tip)
        local_time.setCheckable(True)
        pick = tool_button(
            "mActionIdentify.svg", "pick", self._use_pick_tool, tip=tr("Click a dot on the map to follow it")
        )
        return row(rewind, self._play, self._slider, local_time, pick, grows=self._slider)

    def _make_lower_row(self) -> QWidget:
        self._time = plain_label(name="time")
        self._time.setWordWrap(False)
        self._speed = QDoubleSpinBox(objectName="speed", decimals=1, minimum=0.1, maximum=240)
        self._speed.setSuffix(" " + tr("min/s"))
        self._speed.setToolTip(tr("Simulated minutes a second"))
        self._speed.setKeyboardTracking(False)
        self._speed.valueChanged.connect(self._player.set_speed)
        self._colouring = QComboBox(objectName="colour", toolTip=tr("What the dots' colours show"))
        self._colouring.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._colouring.activated.connect(self._recolour)
        return row(self._time, STRETCH, self._speed, self._colouring)

    def _play_or_pause(self) -> None:
        if self._player.playing:
            self._player.pause()
        else:
            self._player.play()

    def _rewind(self) -> None:
        self._player.pause()
        self._player.seek(0)

    def _recolour(self, index: int) -> None:
        colouring = Colouring(self._colouring.itemData(index))
        if colouring == Colouring.BY_KNOWLEDGE:
            self._colour_by_item(item_coloured(self._player.layer))
            return
        colour_people(self._player.layer, colouring)
        self._mind_the_crowds()

    def _colour_by_item(self, item_id: str) -> None:
        """Colour people by who has learnt a piece of news: this one, or else the run's first."""
        from ...core.analysis.story_line import learning_times, main_items

        playback = self._player.playback
        if playback is None:
            return
        item_id = item_id or main_items(playback.run)[0]["item_id"]
        colour_by_knowledge(self._player.layer, item_id, learning_times(playback.run, item_id))
        self._colouring.setCurrentIndex(self._colouring.findData(Colouring.BY_KNOWLEDGE.value))
        notice = tr("People in magenta have learnt '{item}'. Pick another item under Story > News.")
        self._notices.say(notice.format(item=item_id))
        self._player.show_view()
        self._mind_the_crowds()

    def _mind_the_crowds(self) -> None:
        if self._player.has_crowds and iface.mapCanvas().scale() >= CROWDS_BEYOND_SCALE:
            self._notices.say(tr("The dots appear when you zoom in, or untick the layer Crowds."))

    def _show_run(self) -> None:
        playback = self._player.playback
        self.setVisible(playback is not None)
        if playback is None:
            return
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(playback.run.duration_s // 60 - 1)
        self._colouring.clear()
        self._colouring.addItem(tr("Activity"), Colouring.BY_ACTIVITY.value)
        self._colouring.addItem(tr("Trade"), Colouring.BY_TRADE.value)
        if playback.run.has_column("positions", "purpose"):
            self._colouring.addItem(tr("Purpose"), Colouring.BY_PURPOSE.value)
        if "items" in playback.run.tables and playback.run.rows("items", "1 LIMIT 1"):
            self._colouring.addItem(tr("News"), Colouring.BY_KNOWLEDGE.value)
        self._colouring.setCurrentIndex(self._colouring.findData(colouring_of(self._player.layer).value))
        self._show_pace()

    def _show_time(self) -> None:
        playback = self._player.playback
        frame = self._player.frame
        if not (playback and frame):
            return
        self._time.setText(format_time(playback.run, frame.seconds, "ddd d MMM, HH:mm"))
        if not self._slider.isSliderDown():
            with QSignalBlocker(self._slider):
                self._slider.setValue(int(frame.seconds // 60))  # noqa: QGS202

    def _show_pace(self) -> None:
        self._play.setIcon(QgsApplication.getThemeIcon(_PAUSE_ICON if self._player.playing else _PLAY_ICON))
        with QSignalBlocker(self._speed):
            self._speed.setValue(self._player.speed)  # noqa: QGS202
