"""Makes a run's sheets. A sheet is a print layout: a map, with all that a reader needs to judge it."""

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
from qgis.PyQt.QtGui import QColor

from ..core.base.text import counted
from ..core.config.roles import MERCHANT
from .extents import extent
from .layout_items import Box, Corner, add_item, add_label, add_legend, add_scale_bar, literal
from .run_groups import layer_in
from .run_layers import CROWDS, file_layer
from .styles import WATER, titled
from .temporal import format_time, frame_at

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

# The ids of the layout's items that are looked up again.
MAP_ID = "map"
TIME_ID = "time"

PAGE_WIDTH_MM = 297  # A4, landscape
_FULL_WIDTH_MM = 281  # between the margins
_TITLE_BOX = Box(left=8, top=8, width=180, height=12)
_TIME_BOX = Box(left=189, top=10, width=100, height=10)
_CREDIT_BOX = Box(left=8, top=191, width=_FULL_WIDTH_MM, height=17)


def new_sheet(
    project: QgsProject, run: Run, layers: list[QgsMapLayer], *, map_width_mm: float
) -> QgsPrintLayout:
    """An A4 page with a map of these layers, its scale, and the run's credits."""
    sheet = QgsPrintLayout(project)
    sheet.initializeDefaults()

    map_item = QgsLayoutItemMap(sheet)
    add_item(map_item, MAP_ID, Box(left=8, top=22, width=map_width_mm, height=167))
    run_extent = extent(run)
    map_item.setCrs(run_extent.crs())
    map_item.zoomToExtent(run_extent)
    map_item.setLayers(layers)
    map_item.setKeepLayerSet(True)
    map_item.setBackgroundColor(WATER if "land" in run.tables else QColor("white"))

    add_scale_bar(map_item)
    add_label(sheet, "credit", literal(_credits(run)), _CREDIT_BOX, size_pt=7)
    return sheet


def map_sheet(
    project: QgsProject, run: Run, group: QgsLayerTreeGroup, seconds: int, box: QgsRectangle | None = None
) -> QgsPrintLayout:
    """A sheet of the run at one moment. It shows the area `box`, or else wherever people go.

    The map has the layers of the run's `group` that are ticked, and always the gaps in the register.
    """
    gaps = layer_in(group, "thin")
    layers = [node.layer() for node in group.findLayers() if node.isVisible() or node.layer() is gaps]
    layers = [layer for layer in layers if layer is not layer_in(group, CROWDS)]  # it exists only in playing
    sheet = new_sheet(project, run, layers, map_width_mm=_FULL_WIDTH_MM)
    map_item = sheet.itemById(MAP_ID)
    if box is not None and not box.isEmpty():
        map_item.zoomToExtent(box)

    self_evident = [layer_in(group, "land"), layer_in(group, "trips")]
    drawn = [layer for layer in layers if layer.isInScaleRange(map_item.scale())]
    explained = [layer for layer in drawn if layer not in self_evident]
    add_legend(map_item, explained, corner=Corner.UpperRight, x_mm=286, y_mm=25)

    add_label(sheet, "title", _title(run), _TITLE_BOX, size_pt=18)
    add_label(sheet, TIME_ID, "", _TIME_BOX, size_pt=13, align_right=True)
    set_time(sheet, run, seconds)
    return sheet


def set_time(sheet: QgsPrintLayout, run: Run, seconds: float) -> None:
    """Make a sheet's map, and its label of the time, show this moment."""
    map_item = sheet.itemById(MAP_ID)
    map_item.setIsTemporal(True)
    map_item.setTemporalRange(frame_at(run, seconds))
    sheet.itemById(TIME_ID).setText(format_time(run, seconds))


def add_sheet(sheet: QgsPrintLayout, name: str) -> None:
    """Keep the sheet in its project. If the name is taken, it gets (2), (3) and so on after it."""
    manager = sheet.project().layoutManager()
    free_name = name
    number = 2
    while manager.layoutByName(free_name) is not None:
        free_name = f"{name} ({number})"
        number += 1
    sheet.setName(free_name)
    manager.addLayout(sheet)


def _title(run: Run) -> str:
    """How many are shown, of which part of the city, and how many of them are invented."""
    agents = run.query("SELECT role, evidence FROM agents") if run.has_column("agents", "evidence") else []
    count = file_layer(run, "agents").featureCount()
    only_merchants = all(agent["role"] in (MERCHANT, "", None) for agent in agents)
    people = counted(count, "merchant") if only_merchants else counted(count, "person", "people")
    title = f"A simulated day of {people}"
    if district := run.settings.parish or run.settings.sestiere:
        title += f" of {district}"
    invented = sum(agent["evidence"] == "synthetic" for agent in agents)
    if invented and not run.synthetic:
        title += f", {invented:,} of them invented"
    return titled(title, run.synthetic)


def _credits(run: Run) -> str:
    """The small print: what the run is, how far its register is complete, and whose data it uses."""
    if "audit" in run.tables:
        gaps = "Hatched: parishes with no rows, or where under half of the shops have a tenant or a trade."
    else:
        gaps = "The register's completeness was not assessed."
    info = run.info
    return f"{info['notice']} Venice Sim {info['version']}, seed {info['seed']}. {gaps}\n{info['credit']}"
