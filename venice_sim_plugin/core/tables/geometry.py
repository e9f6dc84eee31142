"""Brings a table's shapes into metres, in which all distances are reckoned, and reads them out."""

from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import some
from ..base.utm import utm_zone
from .coordinates import MOST_LATITUDE, MOST_LONGITUDE, WGS84, with_crs, with_geometry

_COLUMNS_IN_A_MESSAGE = 12


def metric(frame: pd.DataFrame, layer_name: str, crs: Any = None) -> gpd.GeoDataFrame:
    """A copy of a table in metres: in the system `crs`, or else in the UTM zone where it lies.

    Its rows are numbered afresh, its shapes are flat, and its last column is `geometry`. A shape that cannot
    be projected becomes None. `layer_name` is for messages.
    """
    frame = _checked_layer(frame, layer_name)
    middle = _middle_in_degrees(frame, layer_name)
    projected = frame.to_crs(crs or utm_zone(middle.x, middle.y)).reset_index(drop=True)

    shapes = shapely.force_2d(projected.geometry.to_numpy())
    is_on_the_map = np.isfinite(shapely.bounds(shapes)).all(axis=1)
    shapes[~is_on_the_map] = None
    attributes = pd.DataFrame(projected.drop(columns=projected.geometry.name))
    return gpd.GeoDataFrame(attributes, geometry=shapes, crs=projected.crs)


def metric_points(frame: pd.DataFrame, layer_name: str, crs: Any = None) -> gpd.GeoDataFrame:
    """A copy of a table in metres, as `metric` makes it, with each shape reduced to a point within it."""
    frame = metric(frame, layer_name, crs)
    return frame.set_geometry(frame.representative_point())


def metric_polygons(frame: gpd.GeoDataFrame, layer_name: str, crs: Any) -> gpd.GeoDataFrame:
    """A copy of a table in metres, as `metric` makes it. It is refused unless it holds a polygon."""
    frame = metric(frame, layer_name, crs)
    if not (frame.area > 0).any():
        raise InputError(f"The {layer_name} layer holds no polygons. Choose a layer of areas, or none.")
    return frame


def located(frame: gpd.GeoDataFrame) -> np.ndarray:
    """For each row, whether it has a shape."""
    shapes = frame.geometry.to_numpy()
    return ~(shapely.is_missing(shapes) | shapely.is_empty(shapes))


def xy(frame: gpd.GeoDataFrame) -> np.ndarray:
    """The x and y of each row in a table of points. They are NaN for a row that has no point."""
    return shapely.bounds(frame.geometry.to_numpy())[:, :2]


def _checked_layer(frame: pd.DataFrame, layer_name: str) -> gpd.GeoDataFrame:
    """The table with shapes and a coordinate system. It is refused if it cannot be given both."""
    if frame.empty:
        raise InputError(f"The {layer_name} layer is empty. Choose one with features, or clear its filter.")
    frame = with_crs(with_geometry(frame, layer_name))
    if not isinstance(frame, gpd.GeoDataFrame) or not located(frame).any():
        columns = some([str(column) for column in frame.columns], _COLUMNS_IN_A_MESSAGE)
        raise InputError(
            f"The {layer_name} layer has no geometry, and no columns named x and y, longitude and latitude, "
            f"or WKT. Its columns are {columns}. Rename those that locate it; "
            "for a register, you can also choose them in the pickers, or with --field x=COLUMN."
        )
    if frame.crs is None:
        raise InputError(
            f"The {layer_name} layer has no coordinate system that fits its numbers. Set one in the layer's "
            "properties, or give its code in the setting crs."
        )
    return frame


def _middle_in_degrees(frame: gpd.GeoDataFrame, layer_name: str) -> shapely.Point:
    """The median position of a table's shapes. The table is refused if that is nowhere on earth."""
    bounds = frame.geometry[located(frame)].bounds
    middle = shapely.Point(bounds.minx.median(), bounds.miny.median())
    middle = gpd.GeoSeries([middle], crs=frame.crs).to_crs(WGS84).iloc[0]
    if not (abs(middle.x) <= MOST_LONGITUDE and abs(middle.y) <= MOST_LATITUDE):
        raise InputError(
            f"The coordinates of the {layer_name} layer do not fit its coordinate system, {frame.crs.name}. "
            "Set the right one in the layer's properties."
        )
    return middle
