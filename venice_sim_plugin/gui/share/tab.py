"""The tab Share: ways to leave with something, such as the run file, a layout, an animation or a report."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProject
from qgis.PyQt.QtWidgets import QFileDialog, QPushButton, QWidget

from ...core.base.errors import InputError
from ...core.base.files import copy_file
from ...core.base.output_kinds import RUN
from ...core.base.text import DAY_MIN, DAY_S, clock, join_ids
from ...layers.colouring import Colouring, colouring_of
from ...layers.keeping import is_on_map, is_temporary, repoint
from ...layers.run_groups import result_groups, run_file
from ...layers.sources import loaded_register
from ...layers.translation import tr
from ..common.dialogs import RUN_FILTER, new_file, open_algorithm, remember_folder
from ..common.jobs import Values, find_algorithm
from ..common.notices import Notices, no_run_shown
from ..common.widgets import STRETCH, button, column, fill, menu_button, plain_label, row, scrolling
from ..playback.player import Player
from .maps import MapPrinter, map_view

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

# The algorithms in the menu Analyse.
_ANALYSES = (
    "footfall",
    "watertraffic",
    "parishflows",
    "placevisits",
    "agentmeasures",
    "catchments",
    "exporttrajectories",
)
_ANIMATION_MIN = 30  # how much of the day an animation shows, unless the user changes it
_BLANK_LINE = "\n"  # below a caption, to set it apart from the next button


class ShareTab(QWidget):
    """A column of buttons, most of which open an algorithm's dialog, filled in for the open run."""

    def __init__(self, player: Player, notices: Notices, *, chosen_agents: Callable[[], list[int]]) -> None:
        super().__init__()
        self._player = player
        self._notices = notices
        self._chosen_agents = chosen_agents
        self._printer = MapPrinter(player, notices)
        self._where_kept = plain_label(name="kept")
        content = column(
            button(tr("Save run as GeoPackage…"), "save", notices.guarded(self._save_run)),
            self._where_kept,
            *self._make_picture_buttons(),
            *self._make_report_buttons(),
            STRETCH,
        )
        fill(self, scrolling(content), margin=0)
        player.opened.connect(self._say_where_kept)
        self._say_where_kept()

    def _make_picture_buttons(self) -> list[QWidget]:
        guarded = self._notices.guarded
        web_page = self._exporter("exportplayer", "venice_sim_player.html")
        return [
            self._printer,
            _caption(tr("All the ticked layers, with a title, legend, scale and credits: PDF, SVG or PNG.")),
            row(
                button(tr("Atlas as PDF…"), "atlas_pdf", guarded(self._export_atlas)),
                button(tr("Atlas layout"), "atlas", guarded(self._open_atlas)),
            ),
            _caption(tr("A page for the day of each person selected under People.")),
            row(
                button(tr("Web page…"), "web_page", web_page),
                button(tr("Animation…"), "animation", guarded(self._export_animation)),
            ),
            _caption(
                tr(
                    "The web page plays the run in any browser, and holds its register rows. The animation "
                    "is a GIF from this moment on."
                )
            ),
        ]

    def _make_report_buttons(self) -> list[QWidget]:
        cite = self._exporter("citerun", "venice_sim_citation.html")
        methods = self._exporter("methodsreport", "venice_sim_report.html")
        voice = self._exporter("reportvoice", "venice_sim_voice.html")
        return [
            row(button(tr("Cite…"), "cite", cite), button(tr("Methods report…"), "report", methods)),
            _caption(tr("Cite gives a paragraph and references to paste. The report is for a referee.")),
            self._make_analyse_button(),
            _caption(tr("Footfall, flows and visits as layers; a test against simpler models.")),
            self._make_social_buttons(),
            button(tr("Explore the register…"), "explore", self._notices.guarded(self._explore_register)),
            _caption(tr("Charts, tables and maps of owners, trades, namesakes and uses.")),
            button(tr("How people talk and choose…"), "voice", voice),
            plain_label(tr("A page on the variety of their thoughts, and on what they choose.")),
        ]

    def _make_analyse_button(self) -> QPushButton:
        entries = {}
        for algorithm in _ANALYSES:
            analyse = self._notices.guarded(partial(self._analyse, algorithm))
            entries[algorithm] = (f"{find_algorithm(algorithm).displayName()}…", analyse)
        entries["validaterun"] = (tr("Validate run…"), self._notices.guarded(self._validate))
        entries["chart"] = (tr("Activity chart…"), self._exporter("chartactivity", "venice_sim_activity.png"))
        return menu_button(tr("Analyse"), "analyse", entries)

    def _make_social_buttons(self) -> QWidget:
        """Three buttons and their caption, which are seen only while a social run is open."""
        coordination = self._exporter("measurecoordination", "venice_sim_social.html")
        network = self._exporter("acquaintancenetwork", "venice_sim_social.graphml")
        news = self._exporter("spreadofnews", "venice_sim_social.png")
        buttons = row(
            button(tr("Coordination…"), "coordination", coordination),
            button(tr("Network…"), "acquaintances", network),
            button(tr("News…"), "spread", news),
        )
        social = column(buttons, _caption(tr("Who waits for whom, who knows whom, and who told whom.")))
        social.hide()
        self._player.opened.connect(lambda: social.setVisible(self._player.is_social))
        return social

    def note_run_file(self) -> None:
        """Take note of the file that the run's layers read from, which after saving is a copy."""
        playback = self._player.playback
        if playback:
            playback.run = replace(playback.run, path=run_file(self._player.group))
        self._say_where_kept()

    def _say_where_kept(self) -> None:
        playback = self._player.playback
        if not playback:
            text = no_run_shown()
        elif is_temporary(playback.run.path):
            text = tr("This run is not saved. Saving the project keeps it too.")
        else:
            text = tr("Kept as {file}.").format(file=playback.run.path.name)
        self._where_kept.setText(text + _BLANK_LINE)

    def _paused_run(self) -> Run:
        """The open run, with its clock stopped so that what is shared is what the user sees."""
        if not self._player.playback:
            if any(group.isVisible() for group in result_groups(QgsProject.instance())):
                raise InputError(tr("This needs a run, and a comparison is shown. Tick a run under Runs."))
            raise InputError(no_run_shown())
        self._player.pause()
        return self._player.playback.run

    def _present_s(self) -> int:
        """The start of the minute that the map shows, in seconds from the start of the run."""
        seconds = self._player.frame.seconds if self._player.frame else 0
        return int(seconds // 60 * 60)

    def _chosen_ids(self) -> list[str]:
        agents = self._chosen_agents()
        if not (self._player.playback and agents):
            raise InputError(tr("Nobody is chosen. Select people under People; Ctrl-click adds more."))
        return list(self._player.playback.agents.agent_id[agents])

    def _save_run(self) -> None:
        """Copy the run to a file that the user names, from which its layers then read."""
        run = self._paused_run()
        suggested = new_file("venice_sim_run.gpkg")
        name, _filter = QFileDialog.getSaveFileName(self, tr("Save the run"), suggested, RUN_FILTER)
        if not name:
            return
        path = Path(name if name.lower().endswith(".gpkg") else f"{name}.gpkg").resolve()
        if path != run.path.resolve() and is_on_map(QgsProject.instance(), path):
            refusal = tr("{file} is another run on the map. Remove its layers first, or choose another name.")
            raise InputError(refusal.format(file=path.name))
        copy_file(run.path, path, RUN)
        repoint(QgsProject.instance(), run.path, path)
        self.note_run_file()
        self._notices.say(tr("The run is saved as {path}.").format(path=path))

    def _open_atlas(self) -> None:
        self._paused_run()
        self._printer.open_atlas(self._chosen_ids())

    def _export_atlas(self) -> None:
        run = self._paused_run()
        parameters = {
            "RUN": str(run.path),
            "DAY": self._present_s() // DAY_S + 1,
            "PEOPLE": join_ids(self._chosen_ids()),
            "GREYSCALE": self._printer.greyscale,
        }
        self._export("exportatlas", "venice_sim_atlas.pdf", parameters)

    def _export_animation(self) -> None:
        run = self._paused_run()
        seconds = self._present_s()
        minute = seconds % DAY_S // 60
        parameters = {
            "RUN": str(run.path),
            "DAY": seconds // DAY_S + 1,
            "FROM": clock(minute),
            "UNTIL": clock(min(minute + _ANIMATION_MIN, DAY_MIN)),
            "EXTENT": map_view(),
            "BY_TRADE": colouring_of(self._player.layer) == Colouring.BY_TRADE,
            "BY_PURPOSE": colouring_of(self._player.layer) == Colouring.BY_PURPOSE,
        }
        self._export("exportanimation", "venice_sim_day.gif", parameters)

    def _explore_register(self) -> None:
        register = loaded_register(QgsProject.instance())
        parameters = {} if register is None else {"REGISTER": register}
        self._export("exploreregister", "venice_sim_register.html", parameters)

    def _analyse(self, algorithm: str) -> None:
        """Open the dialog of an algorithm that makes layers from the run."""

        def show_layers(_results: Values) -> None:
            self._clear_map()
            self._notices.say(tr("The people come back when you press play."))

        open_algorithm(algorithm, {"RUN": str(self._paused_run().path)}, then=show_layers)

    def _validate(self) -> None:
        def show_layers(results: Values) -> None:
            self._clear_map()
            self._say_written(results)

        parameters = {"RUN": str(self._paused_run().path), "OUTPUT": new_file("venice_sim_validation")}
        open_algorithm("validaterun", parameters, then=show_layers)

    def _clear_map(self) -> None:
        """Take the people and their trails off the map, where their colours would mix with an analysis."""
        self._player.pause()
        self._player.follow(None)
        self._player.show_people(False)

    def _exporter(self, algorithm: str, file_name: str) -> Callable[..., None]:
        """A button's action, which calls `_export` for an algorithm that needs nothing but the open run."""

        def export() -> None:
            self._export(algorithm, file_name, {"RUN": str(self._paused_run().path)})

        return self._notices.guarded(export)

    def _export(self, algorithm: str, file_name: str, parameters: Values) -> None:
        """Open the dialog of an algorithm that writes a file, and suggest this name for it."""
        open_algorithm(algorithm, parameters | {"OUTPUT": new_file(file_name)}, then=self._say_written)

    def _say_written(self, results: Values) -> None:
        path = results.get("OUTPUT") or results.get("FRAMES")
        remember_folder(Path(path or ""))
        self._notices.say(tr("Wrote {path}.").format(path=path))


def _caption(text: str) -> QWidget:
    return plain_label(text + _BLANK_LINE)
