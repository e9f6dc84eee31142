"""Ways to leave with something: the run file, a print layout, an atlas, an animation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import QgsApplication, QgsCoordinateTransform, QgsProject, QgsRectangle, QgsReferencedRectangle
from qgis.PyQt.QtWidgets import QFileDialog, QMenu, QPushButton, QWidget
from qgis.utils import iface

from ...core.base.errors import InputError
from ...core.base.files import copy_file
from ...core.base.output_kinds import RUN
from ...core.base.text import DAY_S, clock, join_ids
from ...layers.atlas import atlas_sheet
from ...layers.keeping import is_on_map, is_temporary, repoint
from ...layers.runs import extent, run_file
from ...layers.sheets import add_sheet, map_sheet
from ...layers.sources import loaded_register
from ...layers.styles import coloured_by_trade
from ..common.dialogs import new_file, open_algorithm
from ..common.widgets import Notices, button, column, fill, plain_label, row, scrolling
from ..playback.player import Player

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

_ANALYSES = ("footfall", "parishflows", "placevisits", "agentmeasures", "catchments", "exporttrajectories")


class SharePanel(QWidget):
    def __init__(self, player: Player, notices: Notices, chosen: Callable[[], list[int]]) -> None:
        super().__init__()
        self._player, self._notices, self._chosen = player, notices, chosen
        self._kept = plain_label(name="kept")

        def action(text: str, name: str, slot: Callable[[], None]) -> QWidget:
            return button(text, name, notices.guarded(slot))

        analyses = QPushButton("Analyse", objectName="analyse")
        analyses.setMenu(menu := QMenu(analyses))
        for key in _ANALYSES:
            entry = menu.addAction(
                f"{QgsApplication.processingRegistry().algorithmById(f'venicesim:{key}').displayName()}…"
            )
            entry.setObjectName(key)
            entry.triggered.connect(notices.guarded(partial(self._analyse, key)))
        menu.addAction("Activity chart…", notices.guarded(self._chart)).setObjectName("chart")
        page = QWidget()
        parts = (
            *(action("Save run as GeoPackage…", "save", self._save), self._kept),
            action("Print layout", "layout", self._layout),
            plain_label("The map as it is now, with its title, time, legend, scale and credits.\n"),
            row(
                action("Atlas as PDF…", "atlas_pdf", self._atlas_pdf),
                action("Atlas layout", "atlas", self._atlas),
            ),
            plain_label("A page for the day of each person selected under People.\n"),
            action("Animation…", "animation", self._animation),
            plain_label("A GIF, or frames for a video, from this moment on.\n"),
            row(analyses, action("Methods report…", "report", self._report)),
            plain_label("Footfall, flows, visits and more as layers; a page for a referee.\n"),
            row(
                action("Coordination…", "coordination", lambda: self._social("measurecoordination", "html")),
                action("Network…", "acquaintances", lambda: self._social("acquaintancenetwork", "graphml")),
                action("News…", "spread", lambda: self._social("spreadofnews", "png")),
            ),
            plain_label("In social life: who waits for whom, who knows whom, and who told whom.\n"),
            action("Explore the register…", "explore", self._explore),
            plain_label("Charts, tables and maps of owners, trades, namesakes and uses.\n"),
            action("Report on the voice…", "voice", self._voice),
            plain_label("How the run's minds speak and choose."),
        )
        fill(page, column(*parts, None))
        fill(self, scrolling(page), 0)
        player.opened.connect(self.describe)
        self.describe()

    def describe(self) -> None:
        if not (playback := self._player.playback):
            self._kept.setText("There is no run yet.\n")
        elif is_temporary(playback.run.path):
            self._kept.setText("This run is not saved. Saving the project keeps it too.\n")
        else:
            self._kept.setText(f"Kept as {playback.run.path.name}.\n")

    def follow_file(self) -> None:
        """The run's layers may now read from a copy of its file."""
        if playback := self._player.playback:
            playback.run = replace(playback.run, path=run_file(self._player.group))
        self.describe()

    def _now(self) -> tuple[Run, int]:
        """The run and the present minute, in seconds. The clock stops."""
        if not (self._player.playback and self._player.frame):
            raise InputError("There is no run yet. Click Run under Set up, or open a saved run.")
        self._player.pause()
        return self._player.playback.run, int(self._player.frame.seconds // 60 * 60)

    def _view(self, run: Run) -> QgsRectangle:
        canvas = iface.mapCanvas()
        to_run = QgsCoordinateTransform(
            canvas.mapSettings().destinationCrs(), extent(run).crs(), QgsProject.instance()
        )
        return to_run.transformBoundingBox(canvas.extent()).intersect(extent(run))

    def _save(self) -> None:
        run = self._now()[0]
        suggested = new_file("venice_sim_run.gpkg")
        if name := QFileDialog.getSaveFileName(self, "Save the run", suggested, "GeoPackage (*.gpkg)")[0]:
            path = Path(name if name.lower().endswith(".gpkg") else f"{name}.gpkg").resolve()
            if path != run.path.resolve() and is_on_map(QgsProject.instance(), path):
                raise InputError(
                    f"{path.name} is another run on the map. Remove its layers first, or choose another name."
                )
            copy_file(run.path, path, RUN)
            repoint(QgsProject.instance(), run.path, path)
            self.follow_file()
            self._notices.say(f"The run is saved as {path}.")

    def _layout(self) -> None:
        run, seconds = self._now()
        sheet = map_sheet(QgsProject.instance(), run, self._player.group, seconds, self._view(run))
        add_sheet(sheet, "Venice Sim map")
        self._player.use_file()
        iface.openLayoutDesigner(sheet)

    def _people(self) -> list[str]:
        if not (self._player.playback and (agents := self._chosen())):
            raise InputError("Nobody is chosen. Select people under People; Ctrl-click adds more.")
        return list(self._player.playback.agents.agent_id[agents])

    def _atlas(self) -> None:
        run, seconds = self._now()
        sheet = atlas_sheet(QgsProject.instance(), run, self._player.group, self._people(), seconds // DAY_S)
        add_sheet(sheet, "Venice Sim atlas")
        iface.openLayoutDesigner(sheet).setAtlasPreviewEnabled(True)

    def _atlas_pdf(self) -> None:
        run, seconds = self._now()
        self._dialog(
            "exportatlas",
            "venice_sim_atlas.pdf",
            RUN=str(run.path),
            DAY=seconds // DAY_S + 1,
            PEOPLE=join_ids(self._people()),
        )

    def _animation(self) -> None:
        run, seconds = self._now()
        minute = seconds % DAY_S // 60
        self._dialog(
            "exportanimation",
            "venice_sim_day.gif",
            RUN=str(run.path),
            DAY=seconds // DAY_S + 1,
            FROM=clock(minute),
            UNTIL=clock(min(minute + 30, 1440)),
            EXTENT=QgsReferencedRectangle(self._view(run), extent(run).crs()),
            BY_TRADE=coloured_by_trade(self._player.layer),
        )

    def _explore(self) -> None:
        register = loaded_register(QgsProject.instance())
        self._dialog(
            "exploreregister",
            "venice_sim_register.html",
            **({} if register is None else {"REGISTER": register}),
        )

    def _voice(self) -> None:
        self._dialog("reportvoice", "venice_sim_voice.html", RUN=str(self._now()[0].path))

    def _chart(self) -> None:
        self._dialog("chartactivity", "venice_sim_activity.png", RUN=str(self._now()[0].path))

    def _report(self) -> None:
        self._dialog("methodsreport", "venice_sim_report.html", RUN=str(self._now()[0].path))

    def _analyse(self, key: str) -> None:
        open_algorithm(key, {"RUN": str(self._now()[0].path)}, lambda _: self._notices.say(""))

    def _social(self, key: str, suffix: str) -> None:
        from ...core.analysis.recollection import require_social

        require_social(run := self._now()[0])
        self._dialog(key, f"venice_sim_social.{suffix}", RUN=str(run.path))

    def _dialog(self, key: str, file: str, **values: Any) -> None:
        def done(results: dict[str, Any]) -> None:
            self._notices.say(f"Wrote {results.get('OUTPUT') or results.get('FRAMES')}.")

        open_algorithm(key, values | {"OUTPUT": new_file(file)}, done)
