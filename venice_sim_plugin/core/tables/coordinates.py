"""Puts a table on the map: by its x and y or WKT columns, in the right system, and beside the streets."""

from collections.abc import Mapping
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from pyproj import CRS
from pyproj.exceptions import CRSError

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..config.columns import LOCATING, ROLES, find_column, match_columns
from .numbers import numbers

WGS84 = "EPSG:4326"
_NEAR_DEGREES, _SAMPLED = 0.03, 2000
_BACKGROUND = ("landmarks", "parishes", "land")  # which a run can do without


def with_geometry(table: pd.DataFrame, what: str, fields: Mapping[str, str] | None = None) -> pd.DataFrame:
    """A table with no shapes gets them from its columns, if it has any that locate it. 0, 0 is no place."""
    table = _from_columns(table, what, fields)
    if isinstance(table, gpd.GeoDataFrame) and (unknown := (_boxes(table) == 0).all(axis=1)).any():
        return table.set_geometry(table.geometry.mask(unknown, None))
    return table


def _from_columns(table: pd.DataFrame, what: str, fields: Mapping[str, str] | None) -> pd.DataFrame:
    if isinstance(table, gpd.GeoDataFrame):
        if not shapely.is_missing(table.geometry.to_numpy()).all():
            return table
        table = pd.DataFrame(table.drop(columns=table.geometry.name)).__finalize__(table)
    # A mistyped role is kept, so that it is refused by name.
    chosen = {role: name for role, name in (fields or {}).items() if role in LOCATING or role not in ROLES}
    if absent := [name for name in chosen.values() if not find_column(table.columns, [name])]:
        raise InputError(
            f"The {what} has no column '{absent[0]}'. Choose one of {', '.join(map(str, table.columns))}."
        )
    x, y, wkt = map(match_columns(list(map(str, table.columns)), chosen).get, LOCATING)
    if wkt and not (x and y and chosen.keys() & {"x", "y"}):
        used, cells = [wkt], table[wkt].astype(str).fillna("").to_numpy(object)
        shapes = shapely.from_wkt(cells, on_invalid="ignore")
    elif x and y:
        used, points = [x, y], np.array([numbers(table[name], f"the {what}", True) for name in (x, y)]).T
        shapes = np.where(np.isfinite(points).all(axis=1), shapely.points(points), None)
    else:
        return table
    if len(table) and shapely.is_missing(shapes).all():
        raise InputError(
            f"In the {what}, nothing under {' and '.join(used)} can be read as a location. Write plain "
            "numbers such as 12.3359, or WKT such as POINT (12.3359 45.438)."
        )
    return gpd.GeoDataFrame(table.drop(columns=used), geometry=shapes).__finalize__(table)


def with_crs(table: pd.DataFrame, crs: str = "") -> pd.DataFrame:
    """Where a table states no system, or one that its numbers cannot be in: `crs`, or else degrees."""
    if not _has_shapes(table):
        return table
    crs = table.attrs.get("crs") or crs
    degrees = bool((np.abs(_middle(table)) <= 180).all())
    if table.crs is not None and table.crs.is_geographic in (degrees, False) and not table.crs.is_engineering:
        return table
    try:
        given = CRS(crs.strip() if not crs.strip().isdigit() else int(crs)) if crs.strip() else None
    except CRSError as error:
        raise InputError(f"'{crs}' is no coordinate system. Write its code, like EPSG:32633.") from error
    fitting = given if given and given.is_geographic == degrees else WGS84 if degrees else None
    return table.set_crs(fitting, allow_override=True)


def on_map(
    tables: Mapping[str, pd.DataFrame], fields: Mapping[str, str], crs: str, feedback: Feedback = SILENT
) -> dict[str, pd.DataFrame]:
    """A job's inputs by role, each located as far as it can be, and checked against the `network`."""
    found = {
        role: with_crs(with_geometry(table, role, fields if role == "register" else None), crs)
        for role, table in tables.items()
    }
    if "network" in found and _has_shapes(streets := found["network"]) and streets.crs is not None:
        for role, table in found.items():
            if role not in ("network", "verdicts", "totals") and _has_shapes(table):
                found[role] = _beside(table, role, streets, feedback)
    return found


def _has_shapes(table: pd.DataFrame) -> bool:
    return isinstance(table, gpd.GeoDataFrame) and bool(np.isfinite(_boxes(table)).any())


def _boxes(table: gpd.GeoDataFrame) -> np.ndarray:
    return shapely.bounds(table.geometry.to_numpy())


def _middle(table: gpd.GeoDataFrame) -> np.ndarray:
    return np.nanmedian(_boxes(table)[:, :2], axis=0)


def _in_degrees(boxes: np.ndarray, crs: Any) -> np.ndarray:
    boxes = boxes[np.isfinite(boxes).all(axis=1)]
    corners = shapely.multipoints(boxes[:: 1 + len(boxes) // _SAMPLED].reshape(-1, 2, 2))
    return shapely.bounds(gpd.GeoSeries(corners, crs=crs).to_crs(WGS84).to_numpy())


def utm_zone(longitude: float, latitude: float) -> int:
    return (32601 if latitude >= 0 else 32701) + int((longitude + 180) // 6) % 60


def _beside(
    table: gpd.GeoDataFrame, what: str, streets: gpd.GeoDataFrame, feedback: Feedback
) -> gpd.GeoDataFrame:
    theirs, boxes = _in_degrees(_boxes(streets), streets.crs), _boxes(table)
    if not len(theirs := theirs[np.isfinite(theirs).all(axis=1)]):
        return table  # the streets' own fault is named when they are projected
    low, high = theirs[:, :2].min(axis=0) - _NEAR_DEGREES, theirs[:, 2:].max(axis=0) + _NEAR_DEGREES

    def meets(boxes: np.ndarray, crs: Any) -> bool:
        own = _in_degrees(boxes, crs)
        return bool(((own[:, :2] <= high) & (own[:, 2:] >= low)).all(axis=1).any())

    if table.crs is not None and meets(boxes, table.crs):
        return table
    systems = [CRS(each) for each in (streets.crs, utm_zone(*np.median(theirs[:, :2], axis=0)), WGS84, 3857)]
    fitting = next((each for each in systems if meets(boxes, each)), None)
    if fitting and table.crs is None:
        feedback.warn(
            f"No coordinate system is stated for the {what}. {fitting.name} fits the streets, and is used."
        )
        return table.set_crs(fitting)
    if fitting:
        remedy = (
            f"They would meet if the {what} were in {fitting.name}, not {table.crs.name}. Set its system."
        )
    elif any(meets(boxes[:, [1, 0, 3, 2]], each) for each in filter(None, [table.crs, *systems])):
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
    message = f"The {what} and the streets lie far apart. {remedy}"
    if what not in _BACKGROUND:
        raise InputError(message)
    feedback.warn(message)
    return table
