"""An atlas with a page for each chosen merchant's day. It needs the run file, but not the plugin."""

from __future__ import annotations

import json
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsExpressionContextUtils,
    QgsFeedback,
    QgsGeometry,
    QgsLayerTreeGroup,
    QgsLayoutExporter,
    QgsLayoutObject,
    QgsPrintLayout,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import Qt

from ..core.base.errors import Cancelled, InputError
from ..core.base.files import replacing
from ..core.base.output_kinds import ATLAS, SIGNATURE
from ..core.base.text import DAY_S, home_in_words, some
from .layout_items import Corner, label, legend
from .runs import file_layer, layer_in
from .sheets import page
from .temporal import when

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

MOST_PAGES = 500
_MARGIN_M, _MOST_LINES = 130, 26
_PAGE = "from_json(@pages)[@atlas_pagename]"
_WHO = f"""[% trade || coalesce(', ' || nullif(attribute('parish'), ''), '') %]
Source rows: [% replace(source_rows, ';', ', ') %].
Home: [% {_PAGE}['home'] %].

Generated, not archival: [% personality %]"""


def atlas_sheet(
    project: QgsProject, run: Run, group: QgsLayerTreeGroup, agent_ids: list[str], day: int
) -> QgsPrintLayout:
    """`day` counts from 0. The atlas's own layers go into an unticked subgroup."""
    if not 0 < len(agent_ids) <= MOST_PAGES:
        raise InputError(f"An atlas has a page for each person. Choose from 1 to {MOST_PAGES} people.")
    chosen = "agent_id IN ('" + "', '".join(each.replace("'", "''") for each in agent_ids) + "')"
    today = f"{chosen} AND start_s < {(day + 1) * DAY_S} AND end_s > {day * DAY_S}"
    people = _subset(run, "agents", "agents", "Atlas: people", chosen)
    if unknown := sorted(set(agent_ids) - people.uniqueValues(people.fields().indexOf("agent_id"))):
        raise InputError(f"The run has no agent {some(unknown)}. Copy the ids from its agent_id column.")
    stops = _subset(run, "stays", "atlas_stops", "Atlas: stops", today)
    route = _subset(run, "trips", "atlas_route", "Atlas: route", today)
    subgroup = group.addGroup("For the atlas")
    subgroup.setItemVisibilityChecked(False)
    subgroup.setExpanded(False)
    for layer in (people, stops, route):
        subgroup.addLayer(project.addMapLayer(layer, False))

    backdrop = [each for name in ("streets", "thin", "land") if (each := layer_in(group, name)) is not None]
    sheet = page(project, run, [stops, route, *backdrop], 190)
    atlas = sheet.atlas()
    atlas.setCoverageLayer(people)
    atlas.setPageNameExpression("agent_id")
    atlas.setSortFeatures(True)
    atlas.setSortExpression("name")
    atlas.setEnabled(True)
    view = sheet.itemById("map")
    pages = _pages(run, stops, route, day)
    for person in people.getFeatures():
        basis = person["home_basis"] if "home_basis" in people.fields().names() else ""
        pages[person["agent_id"]]["home"] = home_in_words(basis or "")
    QgsExpressionContextUtils.setLayoutVariable(sheet, "pages", json.dumps(pages))
    edges = QgsLayoutObject.DataDefinedProperty
    for number, edge in enumerate((edges.MapXMin, edges.MapYMin, edges.MapXMax, edges.MapYMax)):
        view.dataDefinedProperties().setProperty(
            edge, QgsProperty.fromExpression(f"{_PAGE}['box'][{number}]")
        )
    thin = [each for each in backdrop if each is layer_in(group, "thin")]
    legend(view, [stops, route, *thin], Corner.LowerLeft, 201, 189)
    label(sheet, "title", "A simulated day of [% name %]", 16, 8, 8, 215, 12)
    label(sheet, "time", when(run, day * DAY_S, "dddd d MMMM yyyy"), 11, 223, 10, 66, 10).setHAlign(
        Qt.AlignmentFlag.AlignRight
    )
    label(sheet, "day", f"{_WHO}\n\n[% {_PAGE}['timetable'] %]", 8, 203, 22, 86, 135)
    return sheet


def _subset(run: Run, table: str, style: str, name: str, where: str) -> QgsVectorLayer:
    layer = file_layer(run, table, style, where)
    layer.setName(name)
    return layer


def _pages(run: Run, stops: QgsVectorLayer, route: QgsVectorLayer, day: int) -> dict[str, dict[str, Any]]:
    """Each person's map extent and timetable."""
    episodes = defaultdict(list)
    for episode in sorted([*stops.getFeatures(), *route.getFeatures()], key=lambda each: each["start_s"]):
        episodes[episode["agent_id"]].append(episode)
    pages = {}
    for agent_id, own in episodes.items():
        box = QgsGeometry.collectGeometry(
            [each.geometry().buffer(_MARGIN_M, 1) for each in own]
        ).boundingBox()
        lines = [
            f"{when(run, max(each['start_s'], day * DAY_S), 'HH:mm')}  {each['doing']}"
            + (
                f" ({each['place']})"
                if each["state"] == "visiting" and each["place"] not in each["doing"]
                else ""
            )
            for each in own
            if each["end_s"] - each["start_s"] >= 60
        ]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = [f"and {len(lines) - _MOST_LINES} more"]
        corners = [box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()]
        pages[agent_id] = {"box": corners, "timetable": "\n".join(lines)}
    return pages


def save_atlas(sheet: QgsPrintLayout, path: Path, feedback: QgsFeedback) -> None:
    settings = QgsLayoutExporter.PdfExportSettings()
    settings.dpi, settings.rasterizeWholeImage = 200, False
    with replacing(path, ATLAS) as draft:
        result, error = QgsLayoutExporter.exportToPdf(sheet.atlas(), str(draft), settings, feedback)
        if feedback.isCanceled():
            raise Cancelled
        if result != QgsLayoutExporter.ExportResult.Success:
            raise OSError(error)
        # A comment before the last lines moves nothing that the PDF's index points to.
        body, last_lines = draft.read_bytes().rsplit(b"startxref", 1)
        draft.write_bytes(body + f"%{SIGNATURE}\nstartxref".encode() + last_lines)
