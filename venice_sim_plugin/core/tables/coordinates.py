"""Puts a table on the map: by its x and y or WKT columns, in the right system, and beside the streets.

A *box* here is a shape's bounds, as four numbers in a row: west, south, east, north.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from pyproj import CRS
from pyproj.exceptions import CRSError

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.utm import utm_zone
from ..config.columns import LOCATING, ROLES, find_column, match_columns, means_no_column
from .numbers import numbers

WGS84 = "EPSG:4326"  # longitude and latitude, in degrees
MOST_LONGITUDE = 180
MOST_LATITUDE = 90
_WEB_MERCATOR = 3857  # the system of most online maps

_NEAR_DEGREES = 0.03  # a table that comes this close to the streets, about 3 km, is of the same city
_LEAST_CITY_M = 5  # across. In degrees, no city is as wide
_MOST_BOXES_COMPARED = 2000
_NOT_COMPARED_WITH_STREETS = ("network", "verdicts", "totals")
_BACKGROUND_ROLES = ("landmarks", "parishes", "land", "canals")  # which a run can do without


def on_map(
    tables: Mapping[str, pd.DataFrame], fields: Mapping[str, str], crs: str, feedback: Feedback = SILENT
) -> dict[str, pd.DataFrame]:
    """Locate each of a job's inputs as far as it can be, and check that it lies where the streets do.

    The `tables` are given and returned by their role. `fields` names the register's column for a role, and
    `crs` is the coordinate system of any table that states none.
    """
    placed = {}
    for role, table in tables.items():
        chosen_columns = fields if role == "register" else None
        placed[role] = with_crs(with_geometry(table, role, chosen_columns), crs)

    streets = placed.get("network")
    if streets is None or not _has_shapes(streets) or streets.crs is None:
        return placed
    refuse_degrees_as_metres(streets)
    for role, table in placed.items():
        if role not in _NOT_COMPARED_WITH_STREETS and _has_shapes(table):
            placed[role] = _beside_streets(table, role, streets, feedback)
    return placed


def with_geometry(
    table: pd.DataFrame, table_name: str, fields: Mapping[str, str] | None = None
) -> pd.DataFrame:
    """Give a table that has no shapes those that its columns describe, if any do.

    A row at 0, 0 loses its shape, since that is what people type for an unknown location.
    `table_name` is for messages, and `fields` names the column for a role, such as x.
    """
    table = _with_shapes_from_columns(table, table_name, fields or {})
    if not isinstance(table, gpd.GeoDataFrame):
        return table
    at_zero = (_boxes(table) == 0).all(axis=1)
    if at_zero.any():
        return table.set_geometry(table.geometry.mask(at_zero, None))
    return table


def with_crs(table: pd.DataFrame, crs: str = "") -> pd.DataFrame:
    """Give a table a coordinate system if it states none, or one that its numbers cannot be in.

    It gets `crs` if that suits its numbers, or else WGS 84 if they could be degrees, or else none.
    """
    if not _has_shapes(table):
        return table
    middle = np.nanmedian(_boxes(table)[:, :2], axis=0)
    looks_like_degrees = bool((np.abs(middle) <= MOST_LONGITUDE).all())
    if _is_credible(table.crs, looks_like_degrees):
        return table

    named_system = _parse_crs(table.attrs.get("crs") or crs)
    if named_system is not None and named_system.is_geographic == looks_like_degrees:
        return table.set_crs(named_system, allow_override=True)
    return table.set_crs(WGS84 if looks_like_degrees else None, allow_override=True)


def refuse_degrees_as_metres(streets: gpd.GeoDataFrame) -> None:
    """Refuse streets whose numbers are degrees though their system is in metres."""
    boxes = _finite(_boxes(streets))
    if streets.crs is None or streets.crs.is_geographic or not len(boxes):
        return
    widest_m = np.ptp(boxes.reshape(-1, 2), axis=0).max()
    if np.abs(boxes).max() <= MOST_LONGITUDE and 0 < widest_m < _LEAST_CITY_M:
        raise InputError(
            f"The streets' coordinate system is wrong: their layer states {streets.crs.name}, but its "
            f"numbers are degrees. Give it {WGS84}, with Assign projection in QGIS."
        )


def _with_shapes_from_columns(
    table: pd.DataFrame, table_name: str, fields: Mapping[str, str]
) -> pd.DataFrame:
    """Turn a table's WKT column, or its x and y columns, into its geometry, unless it has one."""
    if isinstance(table, gpd.GeoDataFrame):
        if not shapely.is_missing(table.geometry.to_numpy()).all():
            return table
        # __finalize__ carries over the table's `attrs`, such as the name of its file.
        table = pd.DataFrame(table.drop(columns=table.geometry.name)).__finalize__(table)

    chosen = _chosen_locating_columns(table, table_name, fields)
    column_for = match_columns([str(column) for column in table.columns], chosen)
    wkt_column = column_for["wkt"]
    xy_columns = [column for column in (column_for["x"], column_for["y"]) if column]
    has_xy = len(xy_columns) == 2
    user_chose_xy = has_xy and ("x" in chosen or "y" in chosen)

    if wkt_column and not user_chose_xy:
        used_columns = [wkt_column]
        cells = table[wkt_column].astype(str).fillna("").to_numpy(object)
        shapes = shapely.from_wkt(cells, on_invalid="ignore")
    elif has_xy:
        used_columns = xy_columns
        shapes = _points_from_columns(table, table_name, xy_columns)
    else:
        return table

    if len(table) and shapely.is_missing(shapes).all():
        raise InputError(
            f"In the {table_name}, nothing under {' and '.join(used_columns)} can be read as a location. "
            "Write plain numbers such as 12.3359, or WKT such as POINT (12.3359 45.438)."
        )
    return gpd.GeoDataFrame(table.drop(columns=used_columns), geometry=shapes).__finalize__(table)


def _chosen_locating_columns(
    table: pd.DataFrame, table_name: str, fields: Mapping[str, str]
) -> dict[str, str]:
    """The columns that the user has named for x, y or WKT, by role. Each must be in the table."""
    # A mistyped role is kept, so that it is refused by name.
    chosen = {role: column for role, column in fields.items() if role in LOCATING or role not in ROLES}
    for column in chosen.values():
        if not find_column(table.columns, [column]) and not means_no_column(column):
            raise InputError(
                f"The {table_name} has no column '{column}'. "
                f"Choose one of {', '.join(map(str, table.columns))}."
            )
    return chosen


def _points_from_columns(table: pd.DataFrame, table_name: str, xy_columns: list[str]) -> np.ndarray:
    """A point for each row, or None where its x or y is no number."""
    x, y = (numbers(table[column], f"the {table_name}", decimal_if_unsure=True) for column in xy_columns)
    is_readable = np.isfinite(x) & np.isfinite(y)
    points = shapely.points(x, y)
    points[~is_readable] = None
    return np.asarray(points)


def _is_credible(stated_system: CRS | None, looks_like_degrees: bool) -> bool:
    """Whether a table can really be in the system that it states."""
    if stated_system is None or stated_system.is_engineering:  # a local grid, tied to nowhere on earth
        return False
    return looks_like_degrees or not stated_system.is_geographic


def _parse_crs(typed: str) -> CRS | None:
    """The coordinate system that a user has typed, such as EPSG:32633 or just 32633. None for a blank."""
    code = typed.strip()
    if not code:
        return None
    try:
        return CRS(int(code) if code.isdigit() else code)
    except CRSError as error:
        raise InputError(f"'{typed}' is no coordinate system. Write its code, like EPSG:32633.") from error


def _has_shapes(table: pd.DataFrame) -> bool:
    return isinstance(table, gpd.GeoDataFrame) and bool(np.isfinite(_boxes(table)).any())


def _boxes(table: gpd.GeoDataFrame) -> np.ndarray:
    """The box of each row. It is four NaNs for a row with no shape."""
    return shapely.bounds(table.geometry.to_numpy())


def _finite(boxes: np.ndarray) -> np.ndarray:
    return boxes[np.isfinite(boxes).all(axis=1)]


def _sample_in_degrees(boxes: np.ndarray, crs: Any) -> np.ndarray:
    """An even sample of boxes, taken to be in the system `crs` and turned into degrees."""
    boxes = _finite(boxes)
    step = 1 + len(boxes) // _MOST_BOXES_COMPARED
    corner_pairs = shapely.multipoints(boxes[::step].reshape(-1, 2, 2))
    return shapely.bounds(gpd.GeoSeries(corner_pairs, crs=crs).to_crs(WGS84).to_numpy())


@dataclass(frozen=True, kw_only=True)
class _StreetArea:
    """The part of the world in which the streets lie, with a margin around them."""

    south_west: np.ndarray  # longitude and latitude
    north_east: np.ndarray
    likely_systems: list[CRS]  # those in which a table of this city may well be, the likeliest first

    def meets(self, boxes: np.ndarray, crs: Any) -> bool:
        """Whether any of the boxes would reach into the area, if their numbers were in the system `crs`."""
        in_degrees = _sample_in_degrees(boxes, crs)
        overlaps = (in_degrees[:, :2] <= self.north_east) & (in_degrees[:, 2:] >= self.south_west)
        return bool(overlaps.all(axis=1).any())

    def fitting_system(self, boxes: np.ndarray) -> CRS | None:
        """The first of the likely systems that puts the boxes in the area, if any does."""
        for system in self.likely_systems:
            if self.meets(boxes, system):
                return system
        return None


def _street_area(streets: gpd.GeoDataFrame) -> _StreetArea | None:
    """Where the streets lie, or None if their own system puts them nowhere on earth."""
    boxes = _finite(_sample_in_degrees(_boxes(streets), streets.crs))
    if not len(boxes):
        return None
    longitude, latitude = np.median(boxes[:, :2], axis=0)
    likely_codes = (streets.crs, utm_zone(longitude, latitude), WGS84, _WEB_MERCATOR)
    return _StreetArea(
        south_west=boxes[:, :2].min(axis=0) - _NEAR_DEGREES,
        north_east=boxes[:, 2:].max(axis=0) + _NEAR_DEGREES,
        likely_systems=[CRS(code) for code in likely_codes],
    )


def _beside_streets(
    table: gpd.GeoDataFrame, role: str, streets: gpd.GeoDataFrame, feedback: Feedback
) -> gpd.GeoDataFrame:
    """Check that a table lies among the streets. If it states no system, give it one that puts it there."""
    area = _street_area(streets)
    if area is None:
        return table  # the streets' own fault is named when they are projected
    boxes = _boxes(table)
    if table.crs is not None and area.meets(boxes, table.crs):
        return table

    fitting = area.fitting_system(boxes)
    if fitting is not None and table.crs is None:
        feedback.warn(
            f"No coordinate system is stated for the {role}. {fitting.name} fits the streets, and is used."
        )
        return table.set_crs(fitting)

    fitting_streets = _system_that_brings_streets_to(table, streets)
    if fitting is not None:
        remedy = (
            f"They would meet if the {role} were in {fitting.name}, not {table.crs.name}. Set its system."
        )
        if fitting_streets is not None:
            remedy += f" Or else the streets' system is wrong, and should be {fitting_streets.name}."
    elif fitting_streets is not None:
        remedy = (
            f"The streets' coordinate system seems wrong: they would meet if the streets were in "
            f"{fitting_streets.name}, not {streets.crs.name}. Set their system."
        )
    elif _fits_with_x_and_y_swapped(table, area):
        remedy = (
            "In one of the two, x and y are swapped: x is the longitude or easting. Exchange the columns, "
            "or use Swap X and Y coordinates in QGIS."
        )
    elif table.crs is None:
        remedy = "No coordinate system is stated. Give its code in the setting crs, like EPSG:32633."
    else:
        remedy = (
            f"Check that both are of one city, and in the systems stated: {table.crs.name} and "
            f"{streets.crs.name}."
        )
    message = f"The {role} and the streets lie far apart. {remedy}"
    if role not in _BACKGROUND_ROLES:
        raise InputError(message)
    feedback.warn(message)
    return table


def _system_that_brings_streets_to(table: gpd.GeoDataFrame, streets: gpd.GeoDataFrame) -> CRS | None:
    """A likely system in which the streets would lie by a table, taking that to be where it says it is."""
    area = None if table.crs is None else _street_area(table)
    return None if area is None else area.fitting_system(_boxes(streets))


def _fits_with_x_and_y_swapped(table: gpd.GeoDataFrame, area: _StreetArea) -> bool:
    west, south, east, north = _boxes(table).T
    swapped = np.column_stack([south, west, north, east])
    systems = [system for system in (table.crs, *area.likely_systems) if system is not None]
    return any(area.meets(swapped, system) for system in systems)
