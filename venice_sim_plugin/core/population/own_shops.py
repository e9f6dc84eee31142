"""Reads the personas' own shops, or workplaces, from their cells `shops` and `shop_rows`."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import some, split_ids
from ..tables.coordinates import MOST_LONGITUDE, WGS84
from ..tables.frames import text, texts
from ..tables.geometry import xy

_POINT_TYPES = (shapely.GeometryType.POINT, shapely.GeometryType.MULTIPOINT)


def shops_table(personas: gpd.GeoDataFrame, feedback: Feedback) -> gpd.GeoDataFrame:
    """A point for each shop, with its keeper's `agent_id`, `name` and `trade`, and its own `row_id`.

    A shop that cannot be traced to a row of the register gets an id made from its keeper's.
    """
    points, keeper_indices = shapely.get_parts(shapes_of_shops(personas), return_index=True)
    shops = pd.DataFrame(
        {name: text(personas, name).to_numpy()[keeper_indices] for name in ("agent_id", "name", "trade")}
    )

    shop_counts = np.bincount(keeper_indices).tolist()
    rows_of_keeper = _shop_rows(personas, shop_counts, feedback)
    row_ids = []
    for agent_id, rows, shop_count in zip(
        texts(personas, "agent_id"), rows_of_keeper, shop_counts, strict=True
    ):
        row_ids += rows or [f"{agent_id}-{number}" for number in range(1, shop_count + 1)]
    shops["row_id"] = row_ids
    return gpd.GeoDataFrame(shops, geometry=points, crs=personas.crs)


def shapes_of_shops(personas: gpd.GeoDataFrame) -> np.ndarray:
    """Each persona's shops as a point or a multipoint. Someone whose cell is empty keeps shop at home."""
    cells = text(personas, "shops")
    is_filled = cells != ""
    shapes = shapely.from_wkt(cells.where(is_filled, None).to_numpy(), on_invalid="ignore")
    is_in_degrees = (np.abs(shapely.bounds(shapes)) <= MOST_LONGITUDE).all(axis=1)
    is_readable = np.isin(shapely.get_type_id(shapes), _POINT_TYPES) & is_in_degrees

    is_faulty = is_filled & ~is_readable
    if is_faulty.any():
        raise InputError(
            f"The shops of {some(list(personas.agent_id[is_faulty]))} cannot be read. "
            "Write longitude and latitude, like MULTIPOINT ((12.3358 45.438)). "
            "A shapefile cuts long cells short: keep personas as a GeoPackage."
        )
    projected = gpd.GeoSeries(shapes, crs=WGS84).to_crs(personas.crs).to_numpy(copy=True)
    projected[~is_readable] = shapely.points(xy(personas)[~is_readable])
    return projected


def _shop_rows(personas: pd.DataFrame, shop_counts: list[int], feedback: Feedback) -> list[list[str]]:
    """For each persona, the ids of their shops' rows; none if there is not exactly one for each shop."""
    rows_of_persona = [split_ids(cell) for cell in texts(personas, "shop_rows")]
    out_of_step = []
    for index, shop_count in enumerate(shop_counts):
        if len(rows_of_persona[index]) not in (0, shop_count):
            out_of_step.append(index)
            rows_of_persona[index] = []
    if out_of_step:
        feedback.warn(
            f"The shops of {some(list(personas.agent_id.iloc[out_of_step]))} differ in number from their "
            "shop_rows, so they are not traced to rows. Keep the two cells in step."
        )
    return rows_of_persona
