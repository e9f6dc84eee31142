"""The dock: it puts the tabs together, and passes on what one of them asks of another."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsLayerTreeGroup, QgsProject
from qgis.gui import QgsDockWidget
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QFileDialog, QTabWidget, QWidget
from qgis.utils import OverrideCursor, iface

from ..core.base.dependencies import require_packages
from ..core.base.text import split_ids
from ..core.experiments.comparison_file import is_comparison_file
from ..layers.comparisons import add_comparison, zoom_to_changes
from ..layers.extents import zoom_to
from ..layers.run_groups import add_run, layer_in
from ..layers.sources import show_sources
from ..layers.translation import tr
from .common.corrections import Corrections
from .common.dialogs import RUN_FILTER, close_algorithms
from .common.drawing import Sketch, stop_drawing
from .common.jobs import Jobs
from .common.notices import Notices, no_run_shown
from .common.widgets import column, fill, plain_label
from .correct.footer import Footer
from .people.tab import PeopleTab
from .person.mind import MindPage
from .person.tab import PersonTab
from .place.tab import PlaceTab
from .playback.controls import PlaybackControls
from .playback.overlay import Overlay
from .playback.pick_tool import PickTool
from .playback.player import Player
from .project_watch import ProjectWatch
from .runs.tab import RunsTab
from .setup.tab import SetupTab
from .share.tab import ShareTab
from .story.tab import StoryTab

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

_MOST_WARNING_LETTERS = 120  # in the notice; longer warnings would crowd out the tabs
_NOTICE_LINES = 4
_SEEN_PROPERTY = "venice_sim/seen"  # of a run's group: a run is zoomed to only when it is first shown
_PROBLEM_STYLE = "background: #fbe3d4; color: #5c1d00; padding: 4px"


class Dock(QgsDockWidget):
    """The plugin's panel. From the top, it has the playback controls, its tabs, progress and a notice."""

    def __init__(self) -> None:
        super().__init__("Venice Sim", iface.mainWindow())
        self.setObjectName("VeniceSimDock")
        self._notices = Notices(self)
        self._jobs = Jobs(self._notices)
        self.player = Player(self._notices, self)
        self._overlay = Overlay(iface.mapCanvas(), self.player)
        self._pick_tool = PickTool(
            iface.mapCanvas(), self.player, wants_a_place=lambda: self._tabs.currentWidget() is self._place
        )

        self._make_tabs()
        self._notice = plain_label(name="notice")
        self._notice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        controls = PlaybackControls(self.player, self._notices, use_pick_tool=self._use_pick_tool)
        parts = column(controls, self._tabs, self._jobs, self._notice, grows=self._tabs)
        body = QWidget()
        fill(body, parts, margin=4)
        self.setWidget(body)

        self._notices.said.connect(self._show_notice)
        self._tabs.currentChanged.connect(self._make_room_for_notice)
        self._people.activated.connect(self._show_person)
        self._pick_tool.picked.connect(self._show_person)
        self.player.person_asked_for.connect(self._show_person)
        self.player.place_asked_for.connect(self._show_place)
        self.player.opened.connect(self._offer_story)
        self._offer_story()
        self._notices.clear()
        self._watch_project()

    def _make_tabs(self) -> None:
        corrections = Corrections(self)
        self.setup = SetupTab(self._jobs, self._notices, corrections)
        corrections.person_asked_for.connect(self._show_record)
        self.setup.launcher.ran.connect(self._show_new_run)
        self.setup.launcher.compared.connect(self._show_comparison)
        self._people = PeopleTab(self.player)
        mind_page = MindPage(
            self.player,
            self._jobs,
            self._notices,
            setup_parameters=self.setup.parameters,
            open_branch=self._open_branch,
        )
        self._person = PersonTab(
            self.player,
            self._jobs,
            self._notices,
            corrections,
            footer=Footer(corrections, self._notices, rerun=self._rerun, show_all=self._show_corrections),
            setup_parameters=self.setup.parameters,
            zoom_to_day=self._overlay.zoom_to_day,
            mind_page=mind_page,
        )
        self._place = PlaceTab(self.player, self._notices, zoom_to_place=self._overlay.zoom_to_place)
        self._runs = RunsTab(
            self.player,
            self._jobs,
            self._notices,
            choose_run=self._choose_run,
            show_comparison=self._show_comparison,
            zoom_to_place=self._overlay.zoom_to_place,
        )
        self._share = ShareTab(self.player, self._notices, chosen_agents=self._people.chosen_agents)

        self._tabs = QTabWidget(objectName="tabs", usesScrollButtons=False)
        self._tabs.tabBar().setStyleSheet("QTabBar::tab { padding: 4px 3px }")  # so that seven titles fit
        self._tabs.addTab(self.setup, tr("Set up"))
        self._tabs.addTab(self._people, tr("People"))
        self._tabs.addTab(self._person, tr("Person"))
        self._tabs.addTab(self._place, tr("Place"))
        self._story_index = self._tabs.addTab(StoryTab(self.player, self._notices), tr("Story"))
        self._tabs.addTab(self._runs, tr("Runs"))
        self._tabs.addTab(self._share, tr("Share"))

    def _watch_project(self) -> None:
        watch = ProjectWatch(self.player, self._notices, self, open_group=self._open_group)
        watch.cleared.connect(self._start_afresh)
        watch.read.connect(self.setup.restore)
        watch.person_asked_for.connect(self._show_record)
        watch.runs_kept.connect(self._share.note_run_file)
        watch.take_up_project()

    def remove(self) -> None:
        """Stop all work, and take the dock and all that it has drawn out of QGIS."""
        self._jobs.cancel()
        close_algorithms()
        self.player.close()
        if iface.mapCanvas().mapTool() is self._pick_tool:
            iface.actionPan().trigger()
        self._overlay.remove()
        stop_drawing()
        for sketch in self.findChildren(Sketch):
            sketch.clear()
        iface.removeDockWidget(self)
        sip.delete(self._pick_tool)
        sip.delete(self)

    def open_run(self, path: str | Path) -> None:
        """Add a run file's layers to the project, and make it the run that is played."""
        require_packages()
        from ..core.runfile.reading import read_run

        with OverrideCursor(Qt.CursorShape.WaitCursor):
            run = read_run(path)
            group = add_run(QgsProject.instance(), run)
        self._open_group(group, run)

    def _open_group(self, group: QgsLayerTreeGroup, run: Run | None = None) -> None:
        """Hand a run's group of layers to the player, and show the run's summary and its people."""
        with OverrideCursor(Qt.CursorShape.WaitCursor):
            self.player.open(group, run)
        info = self.player.playback.run.info if self.player.playback else {}
        words = f"{info['summary']} {info['cost']}".split()
        self._notices.say(" ".join(words), problem=info["language_unanswered"] == "true")
        show_sources(QgsProject.instance(), False)
        self.setUserVisible(True)
        is_ticked_under_runs = run is None and self._tabs.currentWidget() is self._runs
        if not is_ticked_under_runs:
            self._tabs.setCurrentWidget(self._people)
        self._use_pick_tool()
        if not group.customProperty(_SEEN_PROPERTY):
            group.setCustomProperty(_SEEN_PROPERTY, True)
            # With crowds, the layer People holds only those in view, and so the homes give the extent.
            zoom_to(iface.mapCanvas(), layer_in(group, "agents" if self.player.has_crowds else "positions"))

    def _choose_run(self) -> None:
        folder = QgsProject.instance().homePath()
        path, _filter = QFileDialog.getOpenFileName(
            self, tr("Open a run or a comparison"), folder, RUN_FILTER
        )
        if not path:
            return
        if is_comparison_file(Path(path)):
            self._show_comparison(path)
        else:
            self.open_run(path)

    def _show_new_run(self, path: str) -> None:
        """Play a job's new run, with its warnings, or where to read them, below its summary."""
        self.open_run(path)
        if warnings := self._jobs.warnings:
            text = "\n".join(warnings)
            if len(text) > _MOST_WARNING_LETTERS:
                pointer = tr("Warnings: {count:,}. Read them in the Log, under Set up.")
                text = pointer.format(count=len(warnings))
            self._notices.say(f"{self._notice.text()}\n{text}", problem=True)
        self.player.play()

    def _rerun(self) -> None:
        """Make the open run again with the corrections, and come back to the same view, person and moment."""
        playback, frame = self.player.playback, self.player.frame
        if not (playback and frame):
            return
        person = self.player.followed_person()
        view = iface.mapCanvas().extent()

        def come_back() -> None:
            self.player.pause()
            iface.mapCanvas().setExtent(view)
            self.player.seek(frame.seconds)
            if person and self.player.playback:
                agent = playback.agents.iloc[person.agent]
                self._show_record([agent.agent_id, *split_ids(agent.source_rows)], agent["name"])
            else:
                self._show_person()

        self.setup.launcher.rerun(playback.run, come_back)

    def _show_record(self, ids: list[str], name: str) -> None:
        """Show the profile of whoever has one of these agent ids or rows, or say why the run lacks them."""
        playback = self.player.playback
        if playback is None:
            self._notices.say(no_run_shown(), problem=True)
            return
        agent = playback.agent_with(ids)
        if agent is not None:
            self.player.follow(agent)
            self._person.show_profile()
            self._show_person()
            return
        from ..core.analysis.biography import why_left_out

        reason = why_left_out(playback.run, ids) or tr("they are not among those whom you chose")
        notice = tr("{name} is not in this run: {reason}. Any correction can be undone under Set up.")
        self._notices.say(notice.format(name=name, reason=reason), problem=True)

    def _show_corrections(self) -> None:
        self._tabs.setCurrentWidget(self.setup)
        self.setup.show_corrections()

    def _show_comparison(self, path: str) -> None:
        """Put a comparison on the map in place of any run, and show its figures."""
        project = QgsProject.instance()
        group = add_comparison(project, Path(path))
        self.player.close()
        show_sources(project, False)
        zoom_to_changes(iface.mapCanvas(), group)
        self._notices.clear()
        self._tabs.setCurrentWidget(self._runs)

    def _open_branch(self, path: str) -> None:
        """Open a run that branches from the present one, and keep the map and the tab where they are."""
        view = iface.mapCanvas().extent()
        self.open_run(path)
        iface.mapCanvas().setExtent(view)
        self._show_person()

    def _offer_story(self) -> None:
        """Show the tab Story only while a run with social life is open."""
        self._tabs.setTabVisible(self._story_index, self.player.is_social)

    def _show_person(self) -> None:
        self._tabs.setCurrentWidget(self._person)

    def _show_place(self, place_id: str) -> None:
        self._place.choose(place_id)
        self._tabs.setCurrentWidget(self._place)

    def _use_pick_tool(self) -> None:
        iface.mapCanvas().setMapTool(self._pick_tool)

    def _make_room_for_notice(self) -> None:
        """Under Person the notice keeps one height, or the buttons above it would move with every click."""
        lines = _NOTICE_LINES if self._tabs.currentWidget() is self._person else 0
        self._notice.setMinimumHeight(lines * self._notice.fontMetrics().lineSpacing())

    def _show_notice(self, text: str, problem: bool) -> None:
        self._notice.setText(text)
        self._notice.setVisible(bool(text))
        self._notice.setStyleSheet(_PROBLEM_STYLE if problem else "")

    def _start_afresh(self) -> None:
        """Let go of all that belonged to the project that has been closed."""
        self._jobs.cancel()
        stop_drawing()
        self.player.close()
        self._notices.clear()
        self._tabs.setCurrentWidget(self.setup)
        self.setup.restore()
