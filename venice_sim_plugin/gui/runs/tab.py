"""The tab Runs: shows, hides, renames and removes runs, maps where their people go, and compares them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from qgis.core import QgsLayerTreeGroup, QgsProcessingUtils, QgsProject
from qgis.PyQt.QtCore import QUrl, QUrlQuery
from qgis.PyQt.QtGui import QDesktopServices
from qgis.PyQt.QtWidgets import QMenu, QMessageBox, QPushButton, QWidget
from qgis.utils import iface

from ...core.base.errors import InputError
from ...layers.analyses import add_analysis, analysis_in
from ...layers.comparisons import comparison_file, comparison_in
from ...layers.extents import zoom_to
from ...layers.keeping import is_temporary, page_of
from ...layers.run_groups import is_run, run_file, run_groups
from ...layers.run_names import short_name
from ...layers.styles import titled
from ...layers.translation import tr
from ..common.browser import Browser
from ..common.html import text_as_html
from ..common.jobs import Jobs, Values
from ..common.notices import Notices, no_run_shown
from ..common.widgets import button, column, fill, row, scrolling, without_shortcut
from ..playback.player import Player
from .listing import RunList
from .pages import comparison_page, destinations_page


class _Analysis(NamedTuple):
    """A layer that one click makes of the open run."""

    algorithm: str
    output: str
    title: str
    style: str


_FOOTFALL = _Analysis("footfall", "OUTPUT", tr("Footfall"), "footfall")
_VISITS = _Analysis("placevisits", "OUTPUT", tr("Visits by place"), "visits")
_ROUTES = _Analysis("exporttrajectories", "DAYS", tr("Routes by person and day"), "day_lines")


class RunsTab(QWidget):
    """The list and its buttons, above a page on whatever is highlighted."""

    def __init__(
        self,
        player: Player,
        jobs: Jobs,
        notices: Notices,
        *,
        choose_run: Callable[[], None],
        show_comparison: Callable[[str], None],
        zoom_to_place: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._player = player
        self._jobs = jobs
        self._notices = notices
        self._show_comparison = show_comparison
        self._zoom_to_place = zoom_to_place
        guarded = notices.guarded

        self._list = RunList()
        self._rename = button(tr("Rename"), "rename", lambda: self._list.editItem(self._list.currentItem()))
        self._remove_button = button(
            tr("Remove"),
            "remove",
            lambda: self._remove(self._list.chosen()),
            tip=tr("A saved file is not deleted"),
        )
        tip = tr("Map how often each street is walked, and how often each place is visited")
        self._where = button(tr("Where they go"), "where", guarded(self._map_destinations), tip=tip)
        map_routes = guarded(partial(self._analyse, _ROUTES, then=self._show_analyses))
        self._routes = button(tr("Routes"), "routes", map_routes, tip=tr("A line for each person and day"))
        self._compare_button = QPushButton(tr("Compare with"), objectName="compare_with")
        self._compare_button.setToolTip(tr("Map how the highlighted run differs from another"))
        self._compare_button.setMenu(QMenu(self))
        self._page = Browser("run_page", on_link=self._follow_link)
        content = column(
            self._list,
            row(button(tr("Open…"), "open", guarded(choose_run)), self._rename, self._remove_button),
            row(self._where, self._routes),
            self._compare_button,
            self._page,
            grows=self._page,
        )
        fill(self, scrolling(content), margin=0)

        self._refresh = guarded(self._show_chosen)
        for signal in (self._list.changed, self._list.currentRowChanged, player.opened):
            signal.connect(self._refresh)

    def showEvent(self, _event: object) -> None:
        """Catch up, since nothing is read while the tab is hidden."""
        self._list.refresh()

    def _show_chosen(self) -> None:
        if not self.isVisible():
            return
        group = self._list.chosen()
        self._rename.setEnabled(group is not None)
        self._remove_button.setEnabled(group is not None)
        for analyses in (self._where, self._routes):
            analyses.setEnabled(group is not None and group is self._player.group)
        self._offer_baselines(group)
        self._page.clear()
        self._page.show_page(self._html(group))

    def _html(self, group: QgsLayerTreeGroup | None) -> str:
        if group is None:
            return text_as_html(no_run_shown())
        if not is_run(group):
            return comparison_page(comparison_in(group))
        if group is not self._player.group or not self._player.playback:
            return text_as_html(tr("Tick it to show it."))
        if (visits := analysis_in(group, _VISITS.style)) is not None:
            return destinations_page(visits, self._player.playback.run)
        return text_as_html(self._player.playback.run.info["summary"])

    def _offer_baselines(self, group: QgsLayerTreeGroup | None) -> None:
        runs = run_groups(QgsProject.instance())
        menu = self._compare_button.menu()
        menu.clear()
        for baseline in runs:
            if group in runs and baseline is not group:
                compare = self._notices.guarded(partial(self._compare, group, baseline))
                menu.addAction(without_shortcut(baseline.name()), compare)
        self._compare_button.setEnabled(not menu.isEmpty())

    def _compare(self, group: QgsLayerTreeGroup, baseline: QgsLayerTreeGroup) -> None:
        parameters = {
            "RUN": str(run_file(group)),
            "RUN_NAME": short_name(group),
            "BASELINE": str(run_file(baseline)),
            "BASELINE_NAME": short_name(baseline),
            "SHOW": False,
            "OUTPUT": QgsProcessingUtils.generateTempFilename("comparison.gpkg"),
        }
        self._jobs.start(
            "compareruns",
            parameters,
            notice=tr("Comparing…"),
            then=lambda results: self._show_comparison(results["OUTPUT"]),
        )

    def _map_destinations(self) -> None:
        """Add the open run's footfall and visits to its group, one job after the other."""
        count_visits = partial(self._analyse, _VISITS, then=self._show_analyses)
        self._analyse(_FOOTFALL, then=count_visits)

    def _analyse(self, analysis: _Analysis, *, then: Callable[[], None]) -> None:
        """Start a job that adds one layer to the open run's group."""
        group, playback = self._player.group, self._player.playback
        if playback is None:
            return
        self._player.follow(None)

        def show_layer(results: Values) -> None:
            if group is not self._player.group:
                raise InputError(tr("Another run is shown now. Click the button again."))
            name = titled(analysis.title, playback.run.synthetic)
            add_analysis(
                QgsProject.instance(), group, results[analysis.output], title=name, style=analysis.style
            )
            then()

        file = QgsProcessingUtils.generateTempFilename(f"{analysis.style}.gpkg")
        parameters = {"RUN": str(run_file(group)), analysis.output: file}
        self._jobs.start(analysis.algorithm, parameters, notice=tr("Counting…"), then=show_layer)

    def _show_analyses(self) -> None:
        """Zoom to wherever the run's people go, and take their dots off the map."""
        self._player.pause()
        self._player.use_file()  # so that the layer People spans the whole run
        zoom_to(iface.mapCanvas(), self._player.layer)
        self._player.show_people(False)
        self._notices.say(tr("The Layers panel has the legends. The people come back when you press play."))

    def _remove(self, group: QgsLayerTreeGroup) -> None:
        if is_temporary(run_file(group) if is_run(group) else comparison_file(group)):
            question = tr("{name} is not saved, and will be lost. Remove it?").format(name=short_name(group))
            if QMessageBox.question(self, tr("Remove"), question) != QMessageBox.StandardButton.Yes:
                return
        if group is self._player.group:
            self._player.close()
        self._notices.say(tr("{name} is removed from the project.").format(name=group.name()))
        QgsProject.instance().removeMapLayers(group.findLayerIds())
        group.parent().removeChildNode(group)

    def _follow_link(self, link: QUrl) -> None:
        if link.query() == "page":
            page = page_of(comparison_file(self._list.chosen()))
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(page)))
        else:
            self._zoom_to_place(
                QUrlQuery(link).queryItemValue("place", QUrl.ComponentFormattingOption.FullyDecoded)
            )
