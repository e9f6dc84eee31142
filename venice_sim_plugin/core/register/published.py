"""Reads the study's three published files: merchants_dataset.csv, personas.json and pois.json."""

import ast
from dataclasses import dataclass
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import join_ids, tokens
from ..config.assumptions import Assumptions
from ..config.roles import MERCHANT
from ..tables.coordinates import WGS84
from ..tables.frames import require, text
from ..tables.geometry import metric, metric_points
from .homes import SAME_SPOT_M, shops_text
from .place_details import FROM_REGISTER
from .row_keys import Row
from .trades import Vocabulary

# The CSV's "lat" and "lng" columns hold northing and easting in this system.
_STUDY_CRS = "EPSG:32633"
_REMEDY = "Give a layer made by Venice Sim, or one of the study's published files."
_MERCHANT_COLUMNS = ["person", "shop_type", "shop_lat", "shop_lng", "house_lat", "house_lng"]
_PERSONA_COLUMNS = ["name", "shopType", "home", "shop", "personality"]


@dataclass(frozen=True, kw_only=True)
class _Merchant:
    """What either file says of one merchant. Points are in that file's coordinate system."""

    name: str
    trade_words: list[str]
    shops: list[tuple[float, float]]
    persona_columns: dict[str, str]  # only personas.json has any
    home: shapely.Point


def published_merchants(table: pd.DataFrame, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """The study's merchants or personas. They have no register ids, so they trace to the file's records."""
    if "dailyRoutine" in table:
        require(table, _PERSONA_COLUMNS, "personas file", _REMEDY)
        read_record = _read_persona
        crs = WGS84
    else:
        require(table, _MERCHANT_COLUMNS, "merchants file", _REMEDY)
        read_record = _read_merchant
        crs = _STUDY_CRS

    file_name = table.attrs.get("name", "record")
    vocabulary = Vocabulary(assumptions.trades)
    rows = []
    for number, record in enumerate(table.itertuples(), start=1):
        try:
            merchant = read_record(record)
        except (ValueError, SyntaxError, TypeError, KeyError) as error:
            raise InputError(
                f"Record {number} of {file_name} cannot be read ({error}). Correct or remove it."
            ) from error
        rows.append(_as_row(merchant, number, file_name, vocabulary))

    # With no rows, `metric` refuses the empty table in its own words.
    merchants = metric(gpd.GeoDataFrame(rows, crs=crs) if rows else table, "merchants")
    shops = gpd.GeoSeries(merchants.shops, crs=crs)
    to_nearest_shop_m = merchants.distance(shops.to_crs(merchants.crs))
    merchants["lives_at_shop"] = np.where(to_nearest_shop_m < SAME_SPOT_M, "yes", "no")
    merchants["shops"] = [shops_text(shapely.get_coordinates(points)) for points in shops.to_crs(WGS84)]
    return merchants


def published_places(table: pd.DataFrame) -> gpd.GeoDataFrame:
    """The study's places, with an id, a type and a label. Of several types, a place keeps the first."""
    require(table, ["id", "type", "label"], "places file", _REMEDY)
    table = metric_points(table, "places")
    place_ids = text(table, "id")
    return table[["geometry"]].assign(
        place_id=place_ids,
        type=[_first_type(cell) for cell in text(table, "type")],
        label=text(table, "label"),
        source=FROM_REGISTER,
        source_rows=place_ids,
    )


def _first_type(cell: str) -> str:
    types = tokens(cell)
    return types[0] if types else ""


def _read_merchant(record: Row) -> _Merchant:
    """Read a line of merchants_dataset.csv, whose cells for shops are lists as Python writes them."""
    eastings = ast.literal_eval(record.shop_lng)
    northings = ast.literal_eval(record.shop_lat)
    shop_types = ast.literal_eval(record.shop_type)
    return _Merchant(
        name=record.person,
        trade_words=[word for shop_type in shop_types for word in tokens(shop_type)],
        shops=[(float(x), float(y)) for x, y in zip(eastings, northings, strict=True)],
        persona_columns={},
        home=shapely.Point(float(record.house_lng), float(record.house_lat)),
    )


def _read_persona(record: Row) -> _Merchant:
    """Read an entry of personas.json."""
    shop = (float(record.shop["lng"]), float(record.shop["lat"]))
    blocks = [f"{block['startTime']}-{block['endTime']} {block['type']}" for block in record.dailyRoutine]
    return _Merchant(
        name=record.name,
        trade_words=[str(record.shopType)],
        shops=[shop],
        persona_columns={
            "personality": record.personality,
            "routine": "; ".join(blocks),
            "persona_by": "the study's model",
        },
        home=shapely.Point(float(record.home["lng"]), float(record.home["lat"])),
    )


def _as_row(merchant: _Merchant, number: int, file_name: str, vocabulary: Vocabulary) -> dict[str, Any]:
    """The row of the merchants layer for the file's record of this number."""
    trade = vocabulary.main(merchant.trade_words)
    shop_count = len(merchant.shops)
    return {
        "agent_id": f"M-{number:04}",
        "role": MERCHANT,
        "trade": trade.english,
        "category": trade.category,
        "name": merchant.name,
        "shops": shapely.MultiPoint(merchant.shops),
        **merchant.persona_columns,
        "geometry": merchant.home,
        "shop_count": shop_count,
        "shop_rows": join_ids(f"{number}.{shop_number}" for shop_number in range(1, shop_count + 1)),
        "home_basis": "as published",
        "origin": file_name,
        "source_rows": f"{file_name}#{number}",
    }
