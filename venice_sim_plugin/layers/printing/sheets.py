"""Lays a scene out as a sheet: a map, with all that a reader needs to judge it."""

from dataclasses import dataclass

from qgis.core import (
    QgsLayoutItemLegend,
    QgsLayoutItemMap,
    QgsLayoutMeasurement,
    QgsLayoutPoint,
    QgsLayoutSize,
    QgsPrintLayout,
)
from qgis.PyQt.QtCore import QSizeF
from qgis.PyQt.QtGui import QColor, qGray

from ..styles import WATER
from ..temporal import frame_at
from . import captions
from .items import Box, add_item, add_label, add_scale_bar, literal, place, text_height
from .legend import add_legend, arrange, in_columns
from .papers import A4, Paper
from .restyling import GREY_WATER, restyled
from .scenes import Scene

# The ids of the layout's items that are looked up again.
MAP_ID = "map"
TITLE_ID = "title"
TIME_ID = "time"

_FRAME_MM = 0.15
_FRAME_COLOUR = QColor(120, 120, 120)
_LEAST_MAP_SHARE = 0.5  # of the room that the map shares with the legend; the page grows before it shrinks


@dataclass(frozen=True, kw_only=True)
class Look:
    """What the user chooses of a sheet."""

    paper: Paper = A4
    greyscale: bool = False
    title: str = ""  # if it is empty, the scene gives one


def map_sheet(scene: Scene, look: Look, *, reserved_mm: float = 0) -> QgsPrintLayout:
    """A sheet of the scene. An atlas has so many millimetres to the right of its map `reserved` for text."""
    paper = look.paper
    sheet = QgsPrintLayout(scene.project)
    sheet.initializeDefaults()
    sheet.renderContext().setDpi(paper.dpi)
    gap = paper.text_pt / 3

    below_heading = _add_heading(sheet, scene, look) + gap
    credit = captions.small_print(scene)
    credit_height = text_height(credit, paper.inner_width_mm, paper.small_pt)
    above_credit = paper.height_mm - paper.margin_mm - credit_height - gap
    room = Box(
        paper.margin_mm, below_heading, paper.inner_width_mm - reserved_mm, above_credit - below_heading
    )

    map_item = _add_map(sheet, scene, look, room)
    legend = add_legend(map_item, scene, paper)
    if paper.is_landscape and not reserved_mm and in_columns(legend, 1).height() <= room.height:
        map_box, legend_box = _side_by_side(room, in_columns(legend, 1), gap=2 * gap)
    else:
        legend_size = arrange(legend, most_width_mm=room.width)
        map_box, legend_box = _one_above_the_other(room, legend_size, scene, paper)
    place(map_item, map_box)
    map_item.zoomToExtent(scene.area)
    _place_legend(legend, legend_box)
    add_scale_bar(map_item, map_box, paper, follows_the_map=bool(reserved_mm))

    credit_box = Box(
        room.left, max(map_box.bottom, legend_box.bottom) + gap, paper.inner_width_mm, credit_height
    )
    add_label(sheet, "credit", literal(credit), credit_box, size_pt=paper.small_pt)
    needed_mm = credit_box.bottom + paper.margin_mm
    height_mm = needed_mm if paper.is_figure else max(paper.height_mm, needed_mm)
    sheet.pageCollection().page(0).setPageSize(QgsLayoutSize(paper.width_mm, height_mm))
    set_time(sheet, scene, scene.seconds)
    return sheet


def set_time(sheet: QgsPrintLayout, scene: Scene, seconds: float) -> None:
    """Make a sheet's map, and its label of the time, show this moment."""
    if scene.run is not None:
        map_item = sheet.itemById(MAP_ID)
        map_item.setIsTemporal(True)
        map_item.setTemporalRange(frame_at(scene.run, seconds))
    sheet.itemById(TIME_ID).setText(literal(captions.time_shown(scene, seconds)))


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


def _add_heading(sheet: QgsPrintLayout, scene: Scene, look: Look) -> float:
    """Add the title and the time, each on as many lines as it takes, and return where they end."""
    paper = look.paper
    width = paper.inner_width_mm
    title = look.title.strip() or captions.title(scene)
    title_box = Box(
        paper.margin_mm, paper.margin_mm, width, text_height(title, width, paper.title_pt, bold=True)
    )
    add_label(sheet, TITLE_ID, literal(title), title_box, size_pt=paper.title_pt, bold=True)

    time_pt = (2 * paper.text_pt + paper.title_pt) / 3
    time_height = text_height(captions.time_shown(scene, scene.seconds), width, time_pt)
    time_box = Box(paper.margin_mm, title_box.bottom + paper.text_pt / 10, width, time_height)
    add_label(sheet, TIME_ID, "", time_box, size_pt=time_pt)
    return time_box.bottom


def _add_map(sheet: QgsPrintLayout, scene: Scene, look: Look, box: Box) -> QgsLayoutItemMap:
    map_item = QgsLayoutItemMap(sheet)
    add_item(map_item, MAP_ID, box)
    map_item.setCrs(scene.area.crs())
    map_item.zoomToExtent(scene.area)
    map_item.setLayers(scene.layers)
    map_item.setKeepLayerSet(True)
    map_item.setMapFlags(QgsLayoutItemMap.MapItemFlags())  # so that no name is cut off at the edge
    map_item.setFrameEnabled(True)
    map_item.setFrameStrokeColor(_FRAME_COLOUR)
    map_item.setFrameStrokeWidth(QgsLayoutMeasurement(_FRAME_MM))
    map_item.setBackgroundColor(_background(scene, look))

    symbol_scale = look.paper.symbol_scale
    if look.greyscale or symbol_scale != 1:
        map_item.setKeepLayerStyles(True)
        map_item.setLayerStyleOverrides(
            {
                layer.id(): restyled(layer, symbol_scale=symbol_scale, greyscale=look.greyscale)
                for layer in scene.layers
            }
        )
    return map_item


def _background(scene: Scene, look: Look) -> QColor:
    colour = scene.project.backgroundColor()
    if not look.greyscale:
        return colour
    grey = qGray(colour.rgb())
    return GREY_WATER if colour == WATER else QColor(grey, grey, grey)


def _side_by_side(room: Box, legend: QSizeF, *, gap: float) -> tuple[Box, Box]:
    """The boxes of the map, and of the legend to its right."""
    legend_box = Box(room.right - legend.width(), room.top, legend.width(), legend.height())
    return room._replace(width=room.width - legend.width() - gap), legend_box


def _one_above_the_other(room: Box, legend: QSizeF, scene: Scene, paper: Paper) -> tuple[Box, Box]:
    """The boxes of the map, and of the legend under it. In a figure, the map is no higher than its area."""
    height = max(room.height - legend.height(), _LEAST_MAP_SHARE * room.height)
    if paper.is_figure:
        height = min(height, room.width * scene.area.height() / scene.area.width())
    map_box = room._replace(height=height)
    return map_box, Box(room.left, map_box.bottom, legend.width(), legend.height())


def _place_legend(legend: QgsLayoutItemLegend, box: Box) -> None:
    legend.attemptResize(QgsLayoutSize(box.width, box.height))
    legend.attemptMove(QgsLayoutPoint(box.left, box.top))
