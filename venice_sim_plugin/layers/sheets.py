"""A run's print layout: the map with all that a reader needs to judge it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import (
    QgsLayerTreeGroup,
    QgsLayoutItemMap,
    QgsMapLayer,
    QgsPrintLayout,
    QgsProject,
    QgsRectangle,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from ..core.base.text import counted
from .layout_items import Corner, label, legend, literal, placed, scale_bar
from .runs import extent, file_layer, layer_in
from .styles import WATER, titled
from .temporal import frame_at, when

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

PAGE_WIDTH_MM = 297


def page(project: QgsProject, run: Run, layers: list[QgsMapLayer], width_mm: float) -> QgsPrintLayout:
    """An A4 page with a map of these layers, its scale, and the run's credits."""
    sheet = QgsPrintLayout(project)
    sheet.initializeDefaults()
    view = placed(QgsLayoutItemMap(sheet), "map", 8, 22, width_mm, 167)
    view.setCrs(extent(run).crs())
    view.zoomToExtent(extent(run))
    view.setLayers(layers)
    view.setKeepLayerSet(True)
    view.setBackgroundColor(WATER if "land" in run.tables else QColor("white"))
    scale_bar(view)
    gaps = (
        "Hatched: parishes with no rows, or where under half of the shops have a tenant or a trade."
        if "audit" in run.tables
        else "The register's completeness was not assessed."
    )
    note = f"{run.info['notice']} Venice Sim {run.info['version']}, seed {run.info['seed']}. {gaps}"
    label(sheet, "credit", literal(f"{note}\n{run.info['credit']}"), 7, 8, 191, 281, 17)
    return sheet


def map_sheet(
    project: QgsProject, run: Run, group: QgsLayerTreeGroup, seconds: int, box: QgsRectangle | None = None
) -> QgsPrintLayout:
    """The layers that are ticked, and the gaps in the register, at one moment."""
    thin, unexplained = layer_in(group, "thin"), [layer_in(group, name) for name in ("land", "trips")]
    layers = [node.layer() for node in group.findLayers() if node.isVisible() or node.layer() is thin]
    sheet = page(project, run, layers, 281)
    view = sheet.itemById("map")
    if box is not None and not box.isEmpty():
        view.zoomToExtent(box)
    explained = [each for each in layers if each not in unexplained and each.isInScaleRange(view.scale())]
    legend(view, explained, Corner.UpperRight, 286, 25)
    count = file_layer(run, "agents").featureCount()
    nouns = (
        ("merchant",)
        if run.settings.population == "merchants" and not run.settings.fill_to
        else ("person", "people")
    )
    title = f"A simulated day of {counted(count, *nouns)}"
    label(sheet, "title", titled(title, run.synthetic), 18, 8, 8, 180, 12)
    label(sheet, "time", "", 13, 189, 10, 100, 10).setHAlign(Qt.AlignmentFlag.AlignRight)
    set_time(sheet, run, seconds)
    return sheet


def set_time(sheet: QgsPrintLayout, run: Run, seconds: float) -> None:
    view = sheet.itemById("map")
    view.setIsTemporal(True)
    view.setTemporalRange(frame_at(run, seconds))
    sheet.itemById("time").setText(when(run, seconds))


def add_sheet(sheet: QgsPrintLayout, name: str) -> None:
    """Keep the layout in its project, beside any earlier one of that name."""
    manager = sheet.project().layoutManager()
    names = (f"{name} ({n})" if n > 1 else name for n in range(1, len(manager.layouts()) + 2))
    sheet.setName(next(each for each in names if manager.layoutByName(each) is None))
    manager.addLayout(sheet)
