"""Where on earth a job's tables lie, which decides the built-in assumptions that it starts from."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..config.assumptions import Assumptions
from ..config.built_in import VENICE, set_for
from .coordinates import WGS84, with_crs


def assumptions_for(assumptions: Assumptions | None, *tables: pd.DataFrame | None) -> Assumptions:
    """The assumptions, by default the built-in ones, as they suit the first table that is on the map."""
    assumptions = assumptions or Assumptions()
    if assumptions.is_settled:
        return assumptions
    for table in tables:
        if middle := middle_in_degrees(table):
            return assumptions.at(*middle)
    return assumptions


def lies_in_venice(table: pd.DataFrame) -> bool:
    """Whether a table lies in Venice, or may do, since it is not on the map."""
    middle = middle_in_degrees(table)
    return middle is None or set_for(*middle) == VENICE


def middle_in_degrees(table: pd.DataFrame | None) -> tuple[float, float] | None:
    """The median longitude and latitude of a table's shapes, or None if it is not on the map."""
    if not isinstance(table, gpd.GeoDataFrame):
        return None
    corners = shapely.bounds(table.geometry.to_numpy())[:, :2]
    corners = corners[np.isfinite(corners).all(axis=1)]
    if not len(corners):
        return None
    middle = with_crs(gpd.GeoDataFrame(geometry=[shapely.Point(np.median(corners, axis=0))], crs=table.crs))
    if middle.crs is None:
        return None
    point = middle.geometry.to_crs(WGS84).iloc[0]
    return point.x, point.y
