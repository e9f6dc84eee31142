"""Puts a scenario's areas and events on the map."""

import re
from collections import Counter
from difflib import get_close_matches
from typing import Any

import geopandas as gpd
import pandas as pd
import shapely
from shapely.ops import substring

from ..base.errors import InputError
from ..base.text import fold, some
from ..config.columns import find_column
from ..config.scenario import Area, Scenario
from ..inputs.reading import read_table
from ..tables.coordinates import WGS84
from ..tables.frames import is_synthetic, text
from ..tables.geometry import metric_polygons
from .place_table import FOR_MEMBERS

_MOST_DEGREES = 180
_CLEAR_OF_FORK_M = 3
_SLIVER_M = 2  # parishes are grown and shrunk again by this much, which closes the slivers between them


def rule_areas(
    scenario: Scenario, parishes: gpd.GeoDataFrame | None, waterways: gpd.GeoDataFrame | None, crs: Any
) -> gpd.GeoDataFrame:
    """The table `scenario_areas`, with a row for each rule. One that holds everywhere has no shape."""
    rows = []
    shapes = []
    for rule in scenario.rules:
        effect = "curfew" if rule.curfew else ", ".join(sorted(rule.closes))
        period = f"{rule.period.start}-{rule.period.end} {rule.period.days}".strip()
        rows.append((rule.name, effect, period))
        try:
            shapes.append(_shape_of(rule.area, scenario, parishes, waterways, crs) if rule.area else None)
        except ValueError as error:
            raise InputError(f"In the scenario {scenario.title}, {rule.name}: {error}.") from error
    table = pd.DataFrame(rows, columns=["name", "what", "period"], dtype=object)
    return gpd.GeoDataFrame(table, geometry=gpd.GeoSeries(shapes, crs=crs))


def with_event_places(places: gpd.GeoDataFrame, scenario: Scenario) -> gpd.GeoDataFrame:
    """The places, with one more for each event that is held at a point. Nobody makes a detour to those."""
    rows = []
    for custom, point in scenario.events:
        place_id = custom.to[0]
        if point and place_id not in set(text(places, "place_id")):  # a repeated run has it already
            rows.append({"place_id": place_id, "label": custom.name, "geometry": shapely.Point(point.value)})
    if not rows:
        return places
    added = gpd.GeoDataFrame(rows, crs=WGS84).to_crs(places.crs)
    # A place for members that names no community is open to customs, but not to detours.
    added = added.assign(
        kind="outdoor", access=FOR_MEMBERS, source="scenario", synthetic=is_synthetic(places)
    )
    return pd.concat([places, added], ignore_index=True)


def _shape_of(
    area: Area,
    scenario: Scenario,
    parishes: gpd.GeoDataFrame | None,
    waterways: gpd.GeoDataFrame | None,
    crs: Any,
) -> shapely.Geometry:
    """An area as one shape in `crs`, whichever way the scenario gives it. A fault raises ValueError."""
    if area.kind == "around":
        centre = gpd.GeoSeries([shapely.Point(area.value)], crs=WGS84).to_crs(crs).iloc[0]
        return centre.buffer(area.radius_m)
    if area.kind == "polygon":
        shapes = _typed_polygon(area.value).to_crs(crs)
    elif area.kind == "layer":
        layer = read_table(scenario.folder / area.value, "area")
        shapes = metric_polygons(layer, "scenario's area", crs).geometry
    elif area.kind == "canal":
        shapes = _named_canals(area.value, waterways)
    else:
        shapes = _named_parishes(area.value, parishes, crs)
    return _as_one_multipolygon(shapes)


def _typed_polygon(wkt: str) -> gpd.GeoSeries:
    """The polygon that a scenario spells out as text, in longitude and latitude."""
    shape = shapely.from_wkt(wkt, on_invalid="ignore")
    if shape is None or not shape.area or max(map(abs, shape.bounds)) > _MOST_DEGREES:
        raise ValueError("polygon must be a POLYGON in WKT, in longitude and latitude")
    return gpd.GeoSeries([shape], crs=WGS84)


def _named_parishes(wanted: str, parishes: gpd.GeoDataFrame | None, crs: Any) -> gpd.GeoSeries:
    """The parishes whose names hold any of the `wanted` ones, which commas separate, as one shape."""
    if parishes is None:
        raise ValueError("it names parishes, but the run has no parish polygons. Give them, or another area")
    parishes = metric_polygons(parishes, "parishes", crs)
    names = text(parishes, find_column(parishes.columns, ("parish", "name")))

    chosen_positions: set[int] = set()
    for wanted_name in wanted.split(","):
        as_whole_words = re.compile(rf"\b{re.escape(fold(wanted_name))}\b")
        positions = [position for position, name in enumerate(names) if as_whole_words.search(fold(name))]
        if not positions:
            raise ValueError(f"parishes = '{wanted}' names one that is not among {some(sorted(names))}")
        chosen_positions.update(positions)

    chosen = parishes.geometry.iloc[sorted(chosen_positions)]
    return gpd.GeoSeries([chosen.make_valid().buffer(_SLIVER_M).union_all().buffer(-_SLIVER_M)])


def _named_canals(wanted: str, waterways: gpd.GeoDataFrame | None) -> gpd.GeoSeries:
    """The water of the waterways with any of these names or ids, which commas separate.

    A canal with a double name, such as Rio de San Polo - Amalteo, also answers to the first.
    """
    if waterways is None or waterways.empty:
        raise ValueError("it names a canal, but the run has no waterways. Give it land, or another area")
    names = waterways["name"].map(fold)
    first_names = waterways["name"].map(_first_name)
    shapes = []
    for wanted_name in filter(None, (name.strip() for name in wanted.split(","))):
        is_named = (names == fold(wanted_name)) | (first_names == fold(wanted_name))
        lines = waterways[is_named | (waterways.waterway_id == wanted_name)]
        if lines.empty:
            raise ValueError(
                f"canal = '{wanted_name}' is no waterway's name or id. {_hint(wanted_name, waterways)}"
            )
        shapes += _water_of(lines)
    if not shapes:
        raise ValueError("canal names none")
    return gpd.GeoSeries(shapes)


def _first_name(name: str) -> str:
    return fold(name.partition(" - ")[0])


def _water_of(canal: gpd.GeoDataFrame) -> list[shapely.Polygon]:
    """The water along a canal's lines. It stops short of its ends, so that what meets there stays open."""
    half_width_m = canal.width_m.median() / 2
    lines = shapely.get_parts(shapely.line_merge(canal.union_all()))
    lines_at = Counter(line.coords[end] for line in lines for end in (0, -1))
    shapes = [shapely.Point(fork).buffer(half_width_m) for fork, count in lines_at.items() if count > 1]
    for line in lines:
        clear_m = min(half_width_m + _CLEAR_OF_FORK_M, 0.45 * line.length)
        first_m, last_m = (clear_m if lines_at[line.coords[end]] == 1 else 0 for end in (0, -1))
        middle = substring(line, first_m, line.length - last_m)
        shapes.append(middle.buffer(min(half_width_m, clear_m), cap_style="flat"))
    return shapes


def _hint(wanted_name: str, waterways: gpd.GeoDataFrame) -> str:
    name_of = {_first_name(name): name for name in waterways["name"] if name}
    if not name_of:
        return "The waterways have no names: give the run a file of canals, or use ids such as W-12"
    holding = [first for first, name in name_of.items() if fold(wanted_name) in fold(name)]
    similar = holding or get_close_matches(fold(wanted_name), name_of, cutoff=0.4)
    return f"You may mean {some([name_of[name] for name in similar or name_of], 3)}"


def _as_one_multipolygon(shapes: gpd.GeoSeries) -> shapely.MultiPolygon:
    """The shapes joined, without the stray lines and points that mending a faulty polygon can leave."""
    parts = shapely.get_parts(shapes.make_valid().union_all())
    parts_with_area = parts[shapely.area(parts) > 0]
    return shapely.multipolygons(shapely.get_parts(parts_with_area))  # a part may itself be a multipolygon
