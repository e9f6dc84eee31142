"""Puts a scenario's areas and events on the map."""

import re
from typing import Any

import geopandas as gpd
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import fold, some
from ..config.columns import find_column
from ..config.scenario import Area, Scenario
from ..inputs.reading import read_table
from ..tables.coordinates import WGS84
from ..tables.frames import is_synthetic, metric_polygons, text


def rule_areas(scenario: Scenario, parishes: gpd.GeoDataFrame | None, crs: Any) -> gpd.GeoDataFrame:
    """A row for each rule. One that holds everywhere has no shape."""
    rows, shapes = [], []
    for rule in scenario.rules:
        what = "curfew" if rule.curfew else ", ".join(sorted(rule.closes))
        period = rule.period
        rows.append((rule.name, what, f"{period.start}-{period.end} {period.days}".strip()))
        try:
            shapes.append(rule.area and _shape(rule.area, scenario, parishes, crs))
        except ValueError as error:
            raise InputError(f"In the scenario {scenario.title}, {rule.name}: {error}.") from error
    table = pd.DataFrame(rows, columns=["name", "what", "period"], dtype=object)
    return gpd.GeoDataFrame(table, geometry=gpd.GeoSeries(shapes, crs=crs))


def with_event_places(places: gpd.GeoDataFrame, scenario: Scenario) -> gpd.GeoDataFrame:
    """An event that is not at one of the places gets its own, to which nobody makes a detour."""
    rows = [
        {"place_id": custom.to[0], "label": custom.name, "geometry": shapely.Point(spot.value)}
        for custom, spot in scenario.events
        if spot and custom.to[0] not in set(text(places, "place_id"))
    ]
    if not rows:
        return places
    added = gpd.GeoDataFrame(rows, crs=WGS84).to_crs(places.crs)
    added = added.assign(kind="outdoor", access="members", source="scenario", synthetic=is_synthetic(places))
    return pd.concat([places, added], ignore_index=True)


def _shape(area: Area, scenario: Scenario, parishes: gpd.GeoDataFrame | None, crs: Any) -> shapely.Geometry:
    if area.kind == "around":
        return gpd.GeoSeries([shapely.Point(area.value)], crs=WGS84).to_crs(crs).iloc[0].buffer(area.radius_m)
    if area.kind == "polygon":
        shape = shapely.from_wkt(area.value, on_invalid="ignore")
        if shape is None or not shape.area or max(map(abs, shape.bounds)) > 180:
            raise ValueError("polygon must be a POLYGON in WKT, in longitude and latitude")
        shapes = gpd.GeoSeries([shape], crs=WGS84).to_crs(crs)
    elif area.kind == "layer":
        shapes = metric_polygons(
            read_table(scenario.folder / area.value, "area"), "scenario's area", crs
        ).geometry
    elif parishes is None:
        raise ValueError("it names parishes, but the run has no parish polygons. Give them, or another area")
    else:
        parishes = metric_polygons(parishes, "parishes", crs)
        names = text(parishes, find_column(parishes.columns, ("parish", "name")))
        wanted = [re.compile(rf"\b{re.escape(fold(each))}\b") for each in area.value.split(",")]
        if not all(any(each.search(fold(name)) for name in names) for each in wanted):
            raise ValueError(f"parishes = '{area.value}' names one that is not among {some(sorted(names))}")
        shapes = parishes.geometry[[any(each.search(fold(name)) for each in wanted) for name in names]]
        shapes = gpd.GeoSeries([shapes.make_valid().buffer(2).union_all().buffer(-2)])  # closes slivers
    whole = shapely.get_parts(shapes.make_valid().union_all())
    return shapely.multipolygons(shapely.get_parts(whole[shapely.area(whole) > 0]))
