"""The run that is on the map, and the moment of it that is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsLayerTreeGroup, QgsLayerTreeLayer, QgsLayerTreeNode, QgsProject, QgsVectorLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, pyqtSignal, pyqtSlot
from qgis.PyQt.QtWidgets import QApplication
from qgis.utils import iface

from ...core.base.dependencies import require_packages
from ...core.base.errors import InputError
from ...layers.analyses import show_people
from ...layers.crowds import add_crowds_layer
from ...layers.live import LiveLayers
from ...layers.run_groups import layer_in, run_file
from ...layers.run_layers import CROWDS
from ...layers.temporal import seconds_at
from ...layers.translation import tr
from ..common.notices import Notices
from .clock import Clock, temporal_panels
from .followed import FollowedPerson

if TYPE_CHECKING:
    from ...core.analysis.playback import Frame, Playback
    from ...core.runfile.reading import Run

_FIRST_SPEED = 5  # in simulated minutes a second
_OPENS_AT_S = 7 * 3600  # when the city is awake, so that there is something to see at once


class Player(QObject):
    """Holds the open run, the moment shown and who is followed, and signals each change to the tabs."""

    opened = pyqtSignal()  # another run is open, or none
    moved = pyqtSignal()  # another moment is shown
    pace_changed = pyqtSignal()  # it plays, is paused, or has a new speed
    followed_changed = pyqtSignal()
    person_asked_for = pyqtSignal()  # by a link; they are now followed
    scene_asked_for = pyqtSignal(int)  # by a link: the map is to show where this agent now is
    item_asked_for = pyqtSignal(str)  # by a link: people are to be coloured by who knows it
    place_asked_for = pyqtSignal(str)  # by a link or a click, with its id

    def __init__(self, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        # These four are None while no run is open.
        self.group: QgsLayerTreeGroup | None = None  # the run's layers
        self.playback: Playback | None = None
        self.frame: Frame | None = None  # where everyone is at the moment shown
        self._live_layers: LiveLayers | None = None

        self.followed: int | None = None  # a position in `playback.agents`
        self.tells_local_time = False  # whether the map's clock also tells the hour as the city did
        self._notices = notices
        self._clock = Clock(self)
        self._clock.ticked.connect(self._show_present)
        self._clock.pace_changed.connect(self.pace_changed)
        iface.layoutDesignerOpened.connect(self.use_file)
        for panel in temporal_panels():
            panel.exportAnimation.connect(self.use_file)
        iface.mapCanvas().extentsChanged.connect(self.show_view)
        QgsProject.instance().layerTreeRoot().visibilityChanged.connect(self._notice_ticking)
        QgsProject.instance().layersRemoved.connect(self._close_if_removed)

    def open(self, group: QgsLayerTreeGroup, run: Run | None = None) -> None:
        """Show the run whose layers are in this group, paused. If it cannot be read, the open run stays.

        A caller that has just read the `run` passes it on, since checking a large one takes a while.
        """
        require_packages()
        from ...core.analysis.playback import Playback
        from ...core.runfile.reading import read_run

        playback = Playback(run or read_run(run_file(group)))
        frame = playback.at(_OPENS_AT_S)
        speed = self.speed if self.playback else _FIRST_SPEED
        self.close()
        self._clock.span(playback.run)
        self._clock.set_speed(speed)
        add_crowds_layer(playback, group)
        self.group = group
        self.playback = playback
        self.frame = frame
        self._live_layers = LiveLayers(playback, group)
        self.opened.emit()
        self.seek(_OPENS_AT_S)

    def close(self) -> None:
        """Let go of the open run, if there is one. Its layers stay, and read from its file."""
        if not self.playback:
            return
        self.pause()
        self.use_file()
        self.playback.stop_reading()
        self.group = None
        self.playback = None
        self.frame = None
        self._live_layers = None
        self.followed = None
        self.opened.emit()
        self.followed_changed.emit()

    @property
    def layer(self) -> QgsVectorLayer:
        """The open run's People layer."""
        return layer_in(self.group, "positions")

    @property
    def has_crowds(self) -> bool:
        """Whether the open run's layer Crowds is ticked, so that what is drawn depends on the map's view."""
        return self._live_layers is not None and self._people_are_on_map() and self._live_layers.has_crowds

    @property
    def is_social(self) -> bool:
        """Whether a run is open in which people meet and remember."""
        return self.playback is not None and "memories" in self.playback.run.tables

    def follow(self, agent: int | None) -> None:
        """Follow the person at this position in `playback.agents`, or nobody."""
        self.followed = agent
        if agent is not None:
            self.show_people(True)
        self.followed_changed.emit()

    def show_people(self, shown: bool) -> None:
        """Untick the people, and all else that would hide an analysis; or tick them again."""
        if self._people_are_on_map():
            show_people(self.group, shown)

    def ask_for_person(self, agent_id: str) -> None:
        """Follow the person of this id, and have their pages shown."""
        if self.playback:
            self.follow(self.playback.agent_of_id[agent_id])
            self.person_asked_for.emit()

    def ask_for_scene(self, agent_id: str, seconds: int) -> None:
        """Pause at a moment, and have the map show where someone then is."""
        if self.playback:
            self.pause()
            self.follow(None)  # or the map would go straight back to them
            self.seek(seconds)
            self.scene_asked_for.emit(self.playback.agent_of_id[agent_id])

    def followed_person(self) -> FollowedPerson | None:
        """The person being followed as they are at present, or None if nobody is."""
        if not (self.playback and self.frame) or self.followed is None:
            return None
        event = self.frame.event(self.followed)
        return FollowedPerson(run=self.playback.run, frame=self.frame, agent=self.followed, event=event)

    def toggle_local_time(self) -> None:
        """Show or hide the hour and the year as the city told them."""
        self.tells_local_time = not self.tells_local_time
        self.moved.emit()

    @property
    def playing(self) -> bool:
        """Whether the clock is running."""
        return self._clock.is_running

    def play(self) -> None:
        """Start the clock, with the people on the map."""
        self.show_people(True)
        self._clock.start()

    def pause(self) -> None:
        """Stop the clock."""
        self._clock.stop()

    def seek(self, seconds: float) -> None:
        """Go to the first frame from this moment on."""
        if self.playback:
            self._clock.go_to(self.playback.run, seconds)
            self._show_present()

    @property
    def speed(self) -> float:
        """How many simulated minutes pass in a second."""
        return self._clock.speed

    def set_speed(self, speed: float) -> None:
        """Change the speed, and carry on from the same moment."""
        if not self.frame:
            return
        seconds = self.frame.seconds
        was_playing = self.playing
        self._clock.set_speed(speed)
        self.seek(seconds)
        if was_playing:
            self.play()

    def _group_exists(self) -> bool:
        return self.group is not None and not sip.isdeleted(self.group)

    def _people_are_on_map(self) -> bool:
        return self._group_exists() and self.layer is not None

    @pyqtSlot()
    def _close_if_removed(self) -> None:
        """Close the run if the user has removed its People layer, or its whole group."""
        if not self.playback or self._people_are_on_map():
            return
        group = self.group
        self.close()
        if group is not None and not sip.isdeleted(group):
            group.setItemVisibilityChecked(False)  # or its land would cover the runs below
        self._notices.say(tr("The run's People layer was removed, so the run is closed."))

    @pyqtSlot()
    def use_file(self) -> None:
        """Let the layers read from the run file, and so show any time, until the clock next moves."""
        if self._live_layers and self._group_exists():
            self._live_layers.use_file()

    @pyqtSlot()
    def _show_present(self) -> None:
        """Put everyone where they are at the clock's time."""
        now = iface.mapCanvas().temporalRange().begin()
        if not (self.playback and self._live_layers and self._people_are_on_map() and now.isValid()):
            return
        from ...core.analysis.rooms import spread_in_rooms

        try:
            frame = self.playback.at(seconds_at(self.playback.run, now))
        except InputError as error:
            self.close()
            self._notices.say(str(error), problem=True)
            return
        self.frame = spread_in_rooms(frame, self.playback.room_ids)
        self.playback.read_ahead()
        self._fill_layers()
        self.moved.emit()

    @pyqtSlot()
    def show_view(self) -> None:
        """Choose anew between crowds and dots, and which dots, for the map's new extent."""
        if self.has_crowds:
            self._fill_layers()

    @pyqtSlot(QgsLayerTreeNode)
    def _notice_ticking(self, node: QgsLayerTreeNode) -> None:
        """Go over from dots to crowds, or back, when the user ticks or unticks that layer."""
        if not (self._live_layers and self._people_are_on_map()):
            return
        if isinstance(node, QgsLayerTreeLayer) and node.layer() is layer_in(self.group, CROWDS):
            self._fill_layers()
            self._live_layers.repaint()

    def _fill_layers(self) -> None:
        if self._live_layers and self.frame and not _other_times_are_drawn():
            with QgsProject.blockDirtying(QgsProject.instance()):  # playing changes nothing worth saving
                self._live_layers.show(self.frame, iface.mapCanvas().mapSettings())


def _other_times_are_drawn() -> bool:
    """Whether a layout or QGIS's Export Animation is open. Both draw other times without moving the clock."""
    for window in QApplication.topLevelWidgets():
        if window.isVisible() and window.inherits("QgsAnimationExportDialog"):
            return True
    return bool(iface.openLayoutDesigners())
