"""The part of the tab Share that prints what is on the map."""

from pathlib import Path

from qgis.core import QgsLayerTreeGroup, QgsMapLayer, QgsProject, QgsReferencedRectangle
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget
from qgis.utils import OverrideCursor, iface

from ...core.base.dependencies import require_packages
from ...layers.printing.atlas import atlas_sheet
from ...layers.printing.papers import PAPERS
from ...layers.printing.saving import MAP_FILTER, save_map
from ...layers.printing.scenes import Scene, read_result, scene_of, shown_result
from ...layers.printing.sheets import Look, add_sheet, map_sheet
from ...layers.printing.still_crowds import with_still_crowds
from ...layers.translation import tr
from ..common.dialogs import new_file, remember_folder
from ..common.lists import widen_to_items
from ..common.notices import Notices
from ..common.widgets import button, column, fill, narrow_combo_box, row
from ..playback.player import Player
from .backdrop import BackdropButton

_FOR_LAYOUTS = "For layouts"  # the name of a run's subgroup


class MapPrinter(QWidget):
    """A map's size, title and colours, and the buttons that save it or open it as a layout."""

    def __init__(self, player: Player, notices: Notices) -> None:
        super().__init__()
        self._player = player
        self._notices = notices
        self._ending = ".pdf"  # of the last map
        self._paper = narrow_combo_box("paper")
        self._paper.addItems([paper.label for paper in PAPERS])
        widen_to_items(self._paper)
        self._greyscale = QCheckBox(tr("Greyscale"), objectName="greyscale")
        self._title = QLineEdit(objectName="map_title", placeholderText=tr("Your own title"))
        self._title.setClearButtonEnabled(True)
        player.opened.connect(self._title.clear)  # since it was typed for another run
        controls = column(
            row(self._paper, self._greyscale, grows=self._paper),
            row(self._title, BackdropButton(notices), grows=self._title),
            row(
                button(tr("Save map…"), "save_map", notices.guarded(self._save)),
                button(tr("Print layout"), "layout", notices.guarded(self._open_layout)),
            ),
        )
        fill(self, controls, margin=0)

    @property
    def greyscale(self) -> bool:
        """Whether maps are to read without colour."""
        return bool(self._greyscale.isChecked())

    def open_atlas(self, agent_ids: list[str]) -> None:
        """Open an atlas of these people in QGIS's layout designer."""
        sheet, layers = atlas_sheet(self._scene(), agent_ids, greyscale=self.greyscale)
        _keep_unticked(layers, self._player.group)
        add_sheet(sheet, "Venice Sim atlas")
        iface.openLayoutDesigner(sheet).setAtlasPreviewEnabled(True)

    def _look(self) -> Look:
        paper = PAPERS[self._paper.currentIndex()]
        return Look(paper=paper, greyscale=self.greyscale, title=self._title.text())

    def _scene(self) -> Scene:
        """What the map shows, with its clock stopped. People are where the present minute found them."""
        project = QgsProject.instance()
        group = shown_result(project)
        require_packages()
        self._player.pause()
        playback, frame = self._player.playback, self._player.frame
        if playback and frame and group is self._player.group:
            return scene_of(project, playback.run, view=map_view(), seconds=int(frame.seconds // 60 * 60))
        return scene_of(project, read_result(group), view=map_view())

    def _save(self) -> None:
        scene = self._scene()
        name, chosen_filter = QFileDialog.getSaveFileName(
            self,
            tr("Save the map"),
            new_file(f"venice_sim_map{self._ending}"),
            MAP_FILTER,
            _filter_of(self._ending),
        )
        if not name:
            return
        path = Path(name)
        if not _filter_of(path.suffix):
            format_name, _, _pattern = chosen_filter.partition(" ")  # as in "SVG (*.svg)"
            path = Path(f"{name}.{format_name.lower() or 'pdf'}")
        with OverrideCursor(Qt.CursorShape.WaitCursor):
            save_map(scene, self._look(), path, screen_scale=iface.mapCanvas().scale())
        self._ending = path.suffix
        remember_folder(path)
        self._notices.say(tr("Wrote {path}.").format(path=path))

    def _open_layout(self) -> None:
        shown = self._scene()
        scene = with_still_crowds(shown, iface.mapCanvas().scale())
        _keep_unticked([layer for layer in scene.layers if layer not in shown.layers], self._player.group)
        self._player.use_file()
        sheet = map_sheet(scene, self._look())
        add_sheet(sheet, "Venice Sim map")
        iface.openLayoutDesigner(sheet)


def map_view() -> QgsReferencedRectangle:
    """The part of the world that QGIS's map shows."""
    canvas = iface.mapCanvas()
    return QgsReferencedRectangle(canvas.extent(), canvas.mapSettings().destinationCrs())


def _filter_of(ending: str) -> str:
    """The file dialog's filter for an ending such as ".pdf". It is empty for one that no map has."""
    pattern = f"(*{ending.lower()})"
    return next((file_filter for file_filter in MAP_FILTER.split(";;") if pattern in file_filter), "")


def _keep_unticked(layers: list[QgsMapLayer], group: QgsLayerTreeGroup) -> None:
    """Add layers that only a layout draws to the project, in a subgroup of their run's that is not ticked."""
    for layer in layers:
        subgroup = group.findGroup(_FOR_LAYOUTS) or group.addGroup(_FOR_LAYOUTS)
        subgroup.setItemVisibilityChecked(False)
        subgroup.setExpanded(False)
        QgsProject.instance().addMapLayer(layer, addToLegend=False)  # noqa: QGS201
        subgroup.addLayer(layer)
