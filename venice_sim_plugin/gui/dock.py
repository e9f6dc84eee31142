"""The dock: it puts the panels together, and keeps them in step with the project."""

from html import escape
from pathlib import Path
from typing import Any

from qgis.core import QgsLayerTreeGroup, QgsProject
from qgis.gui import QgsDockWidget
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt, QTimer, pyqtSlot
from qgis.PyQt.QtWidgets import QFileDialog, QTabWidget, QWidget
from qgis.utils import OverrideCursor, iface

from ..core.base.dependencies import require_packages
from ..core.base.errors import InputError
from ..layers.keeping import keep_runs
from ..layers.runs import add_run, layer_in, shown_run, zoom_to
from ..layers.sources import hide_sources
from .common.dialogs import close_algorithms
from .common.jobs import Jobs
from .common.widgets import Notices, column, fill, plain_label, tool_button, translated
from .people.tab import PeoplePanel
from .person.inner_life import InnerLife
from .person.tab import Inspector
from .playback.overlay import Overlay, PickTool
from .playback.player import Player
from .playback.transport import Transport
from .setup.tab import SetupPanel
from .share.tab import SharePanel

_WARNINGS_SHOWN = 3
_SEEN = "venice_sim/seen"  # a run is zoomed to only when it is first shown


class Dock(QgsDockWidget):
    def __init__(
        self,
    ) -> None:
        super().__init__("Venice Sim", iface.mainWindow())
        self.setObjectName("VeniceSimDock")
        self._notices = Notices(self)
        self.player = player = Player(self._notices, self)
        self._overlay, self._tool = Overlay(iface.mapCanvas(), player), PickTool(iface.mapCanvas(), player)
        self._jobs = Jobs(self._notices)
        self.setup = SetupPanel(self._jobs, self._notices, self._ran, self._choose_run)
        self._people = PeoplePanel(player)
        self._mind = InnerLife(player, self._jobs, self._notices, self.setup.parameters, self._open_branch)
        self._inspector = Inspector(player, self._notices, self._overlay.zoom_to_day, self._think, self._mind)
        self._share = SharePanel(player, self._notices, self._people.chosen)
        self._tabs = QTabWidget(objectName="tabs")
        for panel, title in {
            self.setup: "Set up",
            self._people: "People",
            self._inspector: "Person",
            self._share: "Share",
        }.items():
            self._tabs.addTab(panel, title)
        self._tabs.setCornerWidget(
            tool_button("mActionIdentify.svg", "pick", self._pick, "Click a dot on the map to follow it")
        )
        self._notice = plain_label(name="notice")
        self._notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body = QWidget()
        fill(body, column(Transport(player), self._tabs, self._jobs, self._notice, grows=self._tabs), 4)
        self.setWidget(translated(body))

        self._notices.said.connect(self._say)
        self._people.activated.connect(lambda: self._tabs.setCurrentWidget(self._inspector))
        self._tool.picked.connect(lambda: self._tabs.setCurrentWidget(self._inspector))
        project = QgsProject.instance()
        project.cleared.connect(self._cleared)
        project.readProject.connect(self._read)
        project.writeProject.connect(self._saving)
        # Queued, so that a run's group is whole, or wholly gone, by the time that it is looked at.
        for signal in (project.layersAdded, project.layersRemoved, project.layerTreeRoot().visibilityChanged):
            signal.connect(self._adopt, Qt.ConnectionType.QueuedConnection)
        self._refused: QgsLayerTreeGroup | None = None
        self._say("", False)
        self._read()

    def remove(self) -> None:
        self._jobs.cancel()
        close_algorithms()
        self.player.close()
        if iface.mapCanvas().mapTool() is self._tool:
            iface.actionPan().trigger()
        self._overlay.remove()
        iface.removeDockWidget(self)
        sip.delete(self._tool)
        sip.delete(self)

    def open_run(self, path: str | Path) -> None:
        require_packages()
        from ..core.runfile.reading import read_run

        self._open(add_run(QgsProject.instance(), read_run(path)))

    def _open(self, group: QgsLayerTreeGroup) -> None:
        with OverrideCursor(Qt.CursorShape.WaitCursor):
            self.player.open(group)
        info = self.player.playback.run.info if self.player.playback else {}
        self._notices.say(
            " ".join(f"{info['summary']} {info['cost']}".split()), info["language_unanswered"] == "true"
        )
        hide_sources(QgsProject.instance())
        self.setUserVisible(True)
        self._tabs.setCurrentWidget(self._people)
        self._pick()
        if not group.customProperty(_SEEN):
            group.setCustomProperty(_SEEN, True)
            zoom_to(iface.mapCanvas(), layer_in(group, "positions"))

    def _choose_run(self) -> None:
        if name := QFileDialog.getOpenFileName(
            self, "Open a run", QgsProject.instance().homePath(), "GeoPackage (*.gpkg)"
        )[0]:
            self.open_run(name)

    def _ran(self, results: dict[str, Any]) -> None:
        self.open_run(results["OUTPUT"])
        if warnings := self._jobs.warnings:
            lines = [self._notice.text(), *warnings[:_WARNINGS_SHOWN]]
            if len(warnings) > _WARNINGS_SHOWN:
                lines.append(f"The Log, under Set up, has all {len(warnings):,} warnings.")
            self._notices.say("\n".join(lines), True)
        self.player.play()

    def _open_branch(self, path: str) -> None:
        view = iface.mapCanvas().extent()
        self.open_run(path)
        iface.mapCanvas().setExtent(view)
        self._tabs.setCurrentWidget(self._inspector)

    def _think(self) -> None:
        """Ask the model for the followed person's present thought, and show it in place of the run's."""
        playback, frame, agent = self.player.playback, self.player.frame, self.player.followed
        if not (playback and frame) or agent is None:
            return
        self.player.pause()
        values = self.setup.parameters() | {"RUN": str(playback.run.path), "SECONDS": int(frame.seconds)}

        def show(results: dict[str, Any]) -> None:
            frame.day.rethink(frame.rows[agent], results["THOUGHT"], results["SOURCES"])
            self.player.follow(self.player.followed)
            self._notices.say(f"{values['MODEL']} wrote this thought. It is not kept in the run.")

        values["AGENT"] = frame.episode(agent)["agent_id"]
        self._jobs.start("thinkaloud", values, f"Asking {values['BASE_URL']}…", show)

    def _pick(self) -> None:
        iface.mapCanvas().setMapTool(self._tool)

    def _say(self, text: str, problem: bool) -> None:
        self._notice.setText(text)
        self._notice.setVisible(bool(text))
        self._notice.setStyleSheet("background: #fbe3d4; color: #5c1d00; padding: 4px" if problem else "")

    @pyqtSlot()
    def _adopt(self) -> None:
        """Play whichever run is ticked highest in the Layers panel, however it came there."""
        group = shown_run(QgsProject.instance())
        if group is None:
            self.player.close()
        elif group is not self.player.group and group is not self._refused:
            try:
                self._open(group)
            except InputError as error:
                self._refused = group
                self._notices.say(str(error), True)

    @pyqtSlot()
    def _cleared(self) -> None:
        self._jobs.cancel()
        self.player.close()
        self._notices.say("")
        self._tabs.setCurrentWidget(self.setup)
        self.setup.restore()

    @pyqtSlot()
    def _read(self) -> None:
        self.setup.restore()
        QTimer.singleShot(0, self._adopt)  # after QGIS has restored its own Temporal Controller

    @pyqtSlot()
    def _saving(self) -> None:
        try:
            names = ", ".join(path.name for path in keep_runs(QgsProject.instance()))
        except InputError as error:
            iface.messageBar().pushCritical("Venice Sim: the run is not saved", escape(str(error)))
        else:
            if names:
                iface.messageBar().pushInfo("Venice Sim", escape(f"Kept beside the project: {names}"))
        self._share.follow_file()
