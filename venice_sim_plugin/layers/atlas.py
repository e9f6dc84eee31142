"""An atlas with a page for each chosen person's day. Once made, it needs the run file, but not the plugin.

QGIS makes the pages from one layout, by working out the expressions between [% and %] for each person. What
is not in the person's own row is kept as JSON in the layout's variable `pages`, under their agent_id.
"""

from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsExpressionContextUtils,
    QgsFeature,
    QgsFeedback,
    QgsGeometry,
    QgsLayerTreeGroup,
    QgsLayoutExporter,
    QgsLayoutItemMap,
    QgsLayoutObject,
    QgsPrintLayout,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)

from ..core.base.errors import Cancelled, InputError
from ..core.base.files import replacing
from ..core.base.output_kinds import PDF, SIGNATURE
from ..core.base.text import DAY_S, home_in_words, some, split_ids, trade_in_words
from .layout_items import PRINT_DPI, Box, Corner, add_label, add_legend
from .run_groups import layer_in
from .run_layers import file_layer
from .sheets import MAP_ID, TIME_ID, new_sheet
from .temporal import format_time
from .translation import tr

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

MOST_PAGES = 500
_MAP_MARGIN_M = 130  # around all that the person does that day
_MOST_TIMETABLE_LINES = 26
_SHORTEST_LISTED_S = 60  # a briefer event is left out of the timetable
_BACKDROP_STYLES = ("streets", "thin", "land")

_MAP_WIDTH_MM = 190
_TITLE_BOX = Box(left=8, top=8, width=215, height=12)
_DATE_BOX = Box(left=223, top=10, width=66, height=10)
_TEXT_BOX = Box(left=203, top=22, width=86, height=135)

_THIS_PAGE = "from_json(@pages)[@atlas_pagename]"
_TEXT = f"""[% {_THIS_PAGE}['who'] %]
Home: [% {_THIS_PAGE}['home'] %].

Generated, not archival: [% personality %]

[% {_THIS_PAGE}['timetable'] %]"""


@dataclass(frozen=True, kw_only=True)
class _AtlasLayers:
    """The chosen people, and their events on the chosen day. Each page draws only its own."""

    people: QgsVectorLayer
    stops: QgsVectorLayer  # their stays
    route: QgsVectorLayer  # the legs of their trips


def atlas_sheet(
    project: QgsProject, run: Run, group: QgsLayerTreeGroup, agent_ids: list[str], day: int
) -> QgsPrintLayout:
    """The layout of an atlas of these people on one day, which counts from 0.

    The atlas's own layers are added to the run's `group`, in a subgroup that is not ticked.
    """
    if not 0 < len(agent_ids) <= MOST_PAGES:
        message = tr("An atlas has a page for each person. Choose from 1 to {most} people.")
        raise InputError(message.format(most=MOST_PAGES))
    layers = _open_layers(run, agent_ids, day)
    _add_hidden_subgroup(project, group, layers)

    drawn = [layers.stops, layers.route, *_layers_in(group, _BACKDROP_STYLES)]
    sheet = new_sheet(project, run, drawn, map_width_mm=_MAP_WIDTH_MM)
    _make_page_for_each(sheet, layers.people)
    QgsExpressionContextUtils.setLayoutVariable(sheet, "pages", json.dumps(_pages(run, layers, day)))
    map_item = sheet.itemById(MAP_ID)
    _zoom_to_each_page(map_item)

    explained = [layers.stops, layers.route, *_layers_in(group, ("thin",))]
    add_legend(map_item, explained, corner=Corner.LowerLeft, x_mm=201, y_mm=189)
    add_label(sheet, "title", "A simulated day of [% name %]", _TITLE_BOX, size_pt=16)
    date = format_time(run, day * DAY_S, "dddd d MMMM yyyy")
    add_label(sheet, TIME_ID, date, _DATE_BOX, size_pt=11, align_right=True)
    add_label(sheet, "day", _TEXT, _TEXT_BOX, size_pt=8)
    return sheet


def save_atlas(sheet: QgsPrintLayout, path: Path, feedback: QgsFeedback) -> None:
    """Write all the atlas's pages as one PDF."""
    settings = QgsLayoutExporter.PdfExportSettings()
    settings.dpi = PRINT_DPI
    settings.rasterizeWholeImage = False
    with replacing(path, PDF) as draft:
        result, error = QgsLayoutExporter.exportToPdf(sheet.atlas(), str(draft), settings, feedback)
        if feedback.isCanceled():
            raise Cancelled
        if result != QgsLayoutExporter.ExportResult.Success:
            raise OSError(error)
        _sign(draft)


def _sign(pdf: Path) -> None:
    """Mark a PDF as Venice Sim's, so that the guard lets a later atlas replace it.

    The mark is a comment before the last lines, where it moves nothing that the PDF's index points to.
    """
    body, last_lines = pdf.read_bytes().rsplit(b"startxref", 1)
    pdf.write_bytes(body + f"%{SIGNATURE}\nstartxref".encode() + last_lines)


def _open_layers(run: Run, agent_ids: list[str], day: int) -> _AtlasLayers:
    """Open the rows of the run that the atlas shows. An id that the run lacks is refused."""
    quoted_ids = ", ".join(_sql_text(agent_id) for agent_id in agent_ids)
    is_chosen = f"agent_id IN ({quoted_ids})"
    people = file_layer(run, "agents", style="agents", where=is_chosen)
    people.setName("Atlas: people")
    known_ids = people.uniqueValues(people.fields().indexOf("agent_id"))
    unknown_ids = sorted(set(agent_ids) - known_ids)
    if unknown_ids:
        message = tr("The run has no agent {ids}. Copy the ids from its agent_id column.")
        raise InputError(message.format(ids=some(unknown_ids)))

    is_chosen_that_day = f"{is_chosen} AND start_s < {(day + 1) * DAY_S} AND end_s > {day * DAY_S}"
    stops = file_layer(run, "stays", style="atlas_stops", where=is_chosen_that_day)
    stops.setName("Atlas: stops")
    route = file_layer(run, "trips", style="atlas_route", where=is_chosen_that_day)
    route.setName("Atlas: route")
    return _AtlasLayers(people=people, stops=stops, route=route)


def _sql_text(text: str) -> str:
    """The text in quotes, as SQL takes it."""
    escaped = text.replace("'", "''")
    return f"'{escaped}'"


def _add_hidden_subgroup(project: QgsProject, group: QgsLayerTreeGroup, layers: _AtlasLayers) -> None:
    subgroup = group.addGroup("For the atlas")
    subgroup.setItemVisibilityChecked(False)
    subgroup.setExpanded(False)
    for layer in (layers.people, layers.stops, layers.route):
        project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
        subgroup.addLayer(layer)


def _layers_in(group: QgsLayerTreeGroup, styles: tuple[str, ...]) -> list[QgsVectorLayer]:
    """The run's layers with these styles, as far as it has them."""
    layers = [layer_in(group, style) for style in styles]
    return [layer for layer in layers if layer is not None]


def _make_page_for_each(sheet: QgsPrintLayout, people: QgsVectorLayer) -> None:
    """Turn the layout into an atlas of the people, in order of name. A page is known by its agent_id."""
    atlas = sheet.atlas()
    atlas.setCoverageLayer(people)
    atlas.setPageNameExpression("agent_id")
    atlas.setSortFeatures(True)
    atlas.setSortExpression("name")
    atlas.setEnabled(True)


def _zoom_to_each_page(map_item: QgsLayoutItemMap) -> None:
    """Make the map take its four edges from the page's `box`."""
    properties = QgsLayoutObject.DataDefinedProperty
    edges = (properties.MapXMin, properties.MapYMin, properties.MapXMax, properties.MapYMax)
    for index, edge in enumerate(edges):
        expression = QgsProperty.fromExpression(f"{_THIS_PAGE}['box'][{index}]")
        map_item.dataDefinedProperties().setProperty(edge, expression)


def _pages(run: Run, layers: _AtlasLayers, day: int) -> dict[str, dict[str, Any]]:
    """For each agent_id, `who` it is, the `box` of its map, its `timetable`, and how its `home` is known."""
    events = [*layers.stops.getFeatures(), *layers.route.getFeatures()]
    events.sort(key=lambda event: event["start_s"])
    events_by_agent = defaultdict(list)
    for event in events:
        events_by_agent[event["agent_id"]].append(event)

    pages: dict[str, dict[str, Any]] = {}
    for agent_id, agents_events in events_by_agent.items():
        pages[agent_id] = {
            "box": _box_around(agents_events),
            "timetable": _timetable(run, agents_events, day),
        }

    for person in layers.people.getFeatures():
        cells = {name: person[name] or "" for name in person.fields().names()}
        page = pages[cells["agent_id"]]
        page["who"] = _who(cells)
        page["home"] = home_in_words(cells.get("home_basis", ""))
    return pages


def _who(agent: dict[str, Any]) -> str:
    """Someone's trade, parish and register rows, marked where the register does not say so."""
    trade = trade_in_words(agent["trade"], agent.get("role_basis", ""))
    parish = agent.get("parish", "")
    if parish and agent.get("home_basis") == "drawn":
        parish += " (drawn)"
    if corrected := split_ids(agent.get("corrected", "")):
        trade += f" (corrected by the historian: {', '.join(corrected)})"
    is_invented = agent.get("evidence") == "synthetic"
    rows_label = "An invented person. Rows of the household's head" if is_invented else "Source rows"
    rows = agent.get("source_rows", "").replace(";", ", ")
    return f"{', '.join(filter(None, (trade, parish)))}\n{rows_label}: {rows}."


def _box_around(events: list[QgsFeature]) -> list[float]:
    """The west, south, east and north edges of a map that shows all these events."""
    surroundings = [event.geometry().buffer(_MAP_MARGIN_M, segments=1) for event in events]
    box = QgsGeometry.collectGeometry(surroundings).boundingBox()
    return [box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()]


def _timetable(run: Run, events: list[QgsFeature], day: int) -> str:
    """One person's day, with a line for each event: when it starts, and what they are doing."""
    lines = []
    for event in events:
        if event["end_s"] - event["start_s"] < _SHORTEST_LISTED_S:
            continue
        start_s = max(event["start_s"], day * DAY_S)  # a night's stay may have begun the day before
        line = f"{format_time(run, start_s, 'HH:mm')}  {event['doing']}"
        if event["state"] == "visiting" and event["place"] not in event["doing"]:
            line += f" ({event['place']})"
        lines.append(line)

    left_out = len(lines) - _MOST_TIMETABLE_LINES
    if left_out > 0:
        lines = [*lines[:_MOST_TIMETABLE_LINES], f"and {left_out} more"]
    return "\n".join(lines)
