"""An atlas with a page for each chosen person's day. Once made, it needs the run file, but not the plugin.

QGIS makes the pages from one layout, by working out the expressions between [% and %] for each person. What
is not in the person's own row is kept as JSON in the layout's variable `pages`, under their agent_id.
"""

from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsExpressionContextUtils,
    QgsFeature,
    QgsGeometry,
    QgsLayoutItemMap,
    QgsLayoutObject,
    QgsPrintLayout,
    QgsProperty,
    QgsRectangle,
    QgsReferencedRectangle,
    QgsVectorLayer,
)

from ...core.analysis.evidence import home_of, is_invented
from ...core.base.errors import InputError
from ...core.base.text import DAY_S, some, split_ids
from ...core.config.vocabulary import trade_in_words
from ..run_layers import file_layer
from ..styles import titled
from ..temporal import format_time
from ..translation import tr
from .captions import with_scenario
from .items import Box, add_label, literal
from .scenes import MOVING, Scene
from .sheets import MAP_ID, TIME_ID, TITLE_ID, Look, map_sheet

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

MOST_PAGES = 500
_MAP_MARGIN_M = 130  # around all that the person does that day
_MOST_TIMETABLE_LINES = 26
_SHORTEST_LISTED_S = 60  # a briefer event is left out of the timetable

_TEXT_WIDTH_MM = 84
_TEXT_GAP_MM = 5
_TITLE = "A simulated day of {name}"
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
    scene: Scene, agent_ids: list[str], *, greyscale: bool = False
) -> tuple[QgsPrintLayout, list[QgsVectorLayer]]:
    """The layout of an atlas of these people, on the day of the scene's moment, and the layers made for it.

    Those are in no project, and must be kept for as long as the layout is. The scene's own layers lie under
    them, but for those that move.
    """
    run = scene.run
    if run is None or not 0 < len(agent_ids) <= MOST_PAGES:
        message = tr("An atlas has a page for each person. Choose from 1 to {most} people.")
        raise InputError(message.format(most=MOST_PAGES))
    day = scene.seconds // DAY_S
    layers = _open_layers(run, agent_ids, day)
    pages = _pages(run, layers, day)
    boxes = [QgsRectangle(*page["box"]) for page in pages.values()]
    scene = replace(
        scene,
        layers=[layers.stops, layers.route, *scene.without(*MOVING).layers],
        area=QgsReferencedRectangle(reduce(_around_both, boxes), scene.area.crs()),
    )

    # The sheet makes room for the longest title, and then each page gets its own.
    names = layers.people.uniqueValues(layers.people.fields().indexOf("name"))
    look = Look(greyscale=greyscale, title=_TITLE.format(name=max(map(str, names), key=len)))
    sheet = map_sheet(scene, look, reserved_mm=_TEXT_WIDTH_MM + _TEXT_GAP_MM)
    sheet.itemById(TITLE_ID).setText(titled(_TITLE.format(name="[% name %]"), run.synthetic))
    date = format_time(run, day * DAY_S, "dddd d MMMM yyyy")
    sheet.itemById(TIME_ID).setText(literal(with_scenario(date, run)))

    _make_page_for_each(sheet, layers.people)
    QgsExpressionContextUtils.setLayoutVariable(sheet, "pages", json.dumps(pages))
    map_item = sheet.itemById(MAP_ID)
    _zoom_to_each_page(map_item)
    left = map_item.x() + map_item.rect().width() + _TEXT_GAP_MM
    text_box = Box(left, map_item.y(), _TEXT_WIDTH_MM, sheet.itemById("credit").y() - map_item.y())
    add_label(sheet, "day", _TEXT, text_box, size_pt=8.5)
    return sheet, [layers.people, layers.stops, layers.route]


def _around_both(box: QgsRectangle, other: QgsRectangle) -> QgsRectangle:
    box.combineExtentWith(other)
    return box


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
        page["home"] = home_of(cells)
    return pages


def _who(agent: dict[str, Any]) -> str:
    """Someone's trade, parish and register rows, marked where the register does not say so."""
    trade = trade_in_words(agent["trade"], agent.get("role_basis", ""))
    parish = agent.get("parish", "")
    if parish and agent.get("home_basis") == "drawn":
        parish += " (drawn)"
    if corrected := split_ids(agent.get("corrected", "")):
        trade += f" (corrected by the historian: {', '.join(corrected)})"
    rows_label = "An invented person. Rows of the household's head" if is_invented(agent) else "Source rows"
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
