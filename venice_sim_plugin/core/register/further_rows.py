"""Gives each further point of an entry a row of its own: a second address, or a home apart from the work.

Such a row names the entry's own in `part_of`, and the two are always one person's.
"""

from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import counted, some
from ..config.assumptions import Assumptions
from ..config.columns import LISTING_MEMBERS
from ..tables.coordinates import WGS84, with_crs
from ..tables.frames import text
from ..tables.geometry import located, xy
from ..tables.numbers import numbers

# A row that lies further than this from the middle of the register is not believed.
STRAY_KM = 50
# What an entry says of its own address, and so not of a home elsewhere.
_OF_THE_ADDRESS = (
    *("owner", "function", "trade", "parish", "sestiere", "address", "street", "number"),
    *("placed_by", "placed_at"),
)


def entries(rows: pd.DataFrame) -> pd.Series:
    """For each row, the id of the entry that it is or comes from."""
    part_of = text(rows, "part_of")
    return part_of.where(part_of != "", rows["id"])


def first_and_further_points(shapes: gpd.GeoSeries) -> tuple[gpd.GeoSeries, gpd.GeoSeries]:
    """A point for each shape, and the other points of any multipoint, each under its shape's label."""
    points = shapes.representative_point()
    parts = shapes[shapes.geom_type == "MultiPoint"].explode(index_parts=False)
    parts = parts[~pd.MultiIndex.from_arrays([parts.index, parts.x, parts.y]).duplicated()]
    is_further = parts.index.duplicated()
    points.loc[parts.index[~is_further]] = parts[~is_further]
    return points, parts[is_further]


def with_further_addresses(
    rows: gpd.GeoDataFrame, points: gpd.GeoSeries, feedback: Feedback
) -> gpd.GeoDataFrame:
    """The rows and, after them, one for each of these points. Their ids end in /2, /3 and so on."""
    if points.empty:
        return rows
    endings = [str(number + 2) for number in points.groupby(level=0).cumcount()]
    further = _copies(rows, points, endings)
    feedback.info(
        f"Several addresses in {counted(points.index.nunique(), 'row')}. Each further one becomes a row of "
        f"the same person's: {some(list(further['id']), 3)}."
    )
    return _extended(rows, further)


def read_homes(table: gpd.GeoDataFrame, columns: list[str], crs: Any) -> gpd.GeoSeries:
    """The point that each row's two `columns` give, or None, in the system of the `table`.

    They are in degrees, or else in `crs`, which is the one that the register came in.
    """
    x, y = (numbers(table[column], f"the column {column}", decimal_if_unsure=True) for column in columns)
    points = shapely.points(x, y)
    points[~(np.isfinite(x) & np.isfinite(y)) | ((x == 0) & (y == 0))] = None
    homes = with_crs(gpd.GeoDataFrame(geometry=points, index=table.index, crs=crs))
    return homes.geometry.set_crs(homes.crs or WGS84).to_crs(table.crs)


def with_homes(
    rows: gpd.GeoDataFrame, homes: gpd.GeoSeries, assumptions: Assumptions, feedback: Feedback
) -> gpd.GeoDataFrame:
    """The rows and, after them, a house for each home. An entry that has only a home is put there."""
    house = assumptions.wording.house
    homes = _believable(rows, homes, feedback)
    rows = rows.drop(columns=["home_x", "home_y"])

    only_home = homes.index[~located(rows.loc[homes.index])]
    rows.loc[only_home, "geometry"] = homes[only_home]
    rows.loc[only_home, ["class", "uses"]] = house
    homes = homes.drop(only_home)
    if homes.empty:
        return rows

    houses = _copies(rows, homes, ["home"] * len(homes))
    houses[list(houses.columns.intersection(_OF_THE_ADDRESS))] = ""
    houses[["class", "uses"]] = house
    was_taken_for_home = rows.index.isin(homes.index) & (rows["class"] == house)
    rows.loc[was_taken_for_home, ["class", "uses"]] = ""
    feedback.info(
        f"A home apart from the work in {counted(len(homes), 'row')}. Each becomes a row of the same "
        f"person's: {some(list(houses['id']), 3)}."
    )
    return _extended(rows, houses)


def _extended(rows: gpd.GeoDataFrame, further: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    return pd.concat([rows.assign(part_of=text(rows, "part_of")), further], ignore_index=True)


def _believable(rows: gpd.GeoDataFrame, homes: gpd.GeoSeries, feedback: Feedback) -> gpd.GeoSeries:
    """The homes that lie in the city. Any other that is filled in is reported."""
    east_m, north_m = (xy(homes.to_frame("geometry")) - np.nanmedian(xy(rows), axis=0)).T
    is_near = np.hypot(east_m, north_m) <= STRAY_KM * 1000
    entry_rows = rows.loc[homes.index]
    is_doubtful = ~is_near & ((entry_rows.home_x != "") | (entry_rows.home_y != ""))
    if is_doubtful.any() and not is_near.any():
        raise InputError(
            "None of the homes under home_x and home_y lies in the city. Write them in the register's own "
            "coordinate system or in degrees, with the longitude or easting as home_x."
        )
    if is_doubtful.any():
        feedback.warn(
            f"These rows' homes cannot be read or lie over {STRAY_KM} km away, and count as unknown: "
            f"{some(list(entry_rows['id'][is_doubtful]))}."
        )
    return homes[is_near]


def _copies(rows: gpd.GeoDataFrame, points: gpd.GeoSeries, endings: list[str]) -> gpd.GeoDataFrame:
    """A copy of an entry at each of its points. The rent and any lists of members stay with the entry."""
    copies = rows.loc[points.index].reset_index(drop=True)
    copies["geometry"] = points.reset_index(drop=True)
    copies["part_of"] = copies["id"]
    copies["id"] = [f"{row_id}/{ending}" for row_id, ending in zip(copies["id"], endings, strict=True)]
    if taken := sorted(set(copies["id"]) & set(rows["id"])):
        raise InputError(f"The id {taken[0]} is needed for a further address of another row. Change it.")
    copies[list(copies.columns.intersection(["rent", *LISTING_MEMBERS]))] = ""
    copies["amount"] = np.nan
    return copies
