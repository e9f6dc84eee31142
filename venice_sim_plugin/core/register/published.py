"""Reads the study's three published files: merchants_dataset.csv, personas.json and pois.json."""

import ast
from collections.abc import Callable
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import join_ids, tokens
from ..config.assumptions import Assumptions
from ..tables.coordinates import WGS84
from ..tables.frames import metric, metric_points, require, text
from .homes import shops_text
from .merchants import SAME_SPOT_M
from .trades import Vocabulary

# The CSV's "lat" and "lng" columns hold northing and easting in this system.
_STUDY_CRS = "EPSG:32633"
_REMEDY = "Give a layer made by Venice Sim, or one of the study's published files."


def published_merchants(table: pd.DataFrame, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Merchants or personas of the study. They have no register ids, so they trace to the file's records."""
    read: Callable[[Any], dict[str, Any]]
    if "dailyRoutine" in table:
        require(table, ["name", "shopType", "home", "shop", "personality"], "personas file", _REMEDY)
        read, crs = _persona, WGS84
    else:
        needed = ["person", "shop_type", "shop_lat", "shop_lng", "house_lat", "house_lng"]
        require(table, needed, "merchants file", _REMEDY)
        read, crs = _merchant, _STUDY_CRS
    name, vocabulary, people = table.attrs.get("name", "record"), Vocabulary(assumptions.trades), []
    for number, record in enumerate(table.itertuples(), 1):
        try:
            person = read(record)
        except (ValueError, SyntaxError, TypeError, KeyError) as error:
            raise InputError(
                f"Record {number} of {name} cannot be read ({error}). Correct or remove it."
            ) from error
        trade, shops = vocabulary.main(person.pop("words")), person["shops"]
        people.append(
            {
                "agent_id": f"M-{number:04}",
                "role": "merchant",
                "trade": trade.english,
                "category": trade.category,
            }
            | person
            | {
                "shop_count": len(shops),
                "shop_rows": join_ids(f"{number}.{n + 1}" for n in range(len(shops))),
            }
            | {
                "shops": shapely.MultiPoint(shops),
                "home_basis": "as published",
                "origin": name,
                "source_rows": f"{name}#{number}",
            }
        )
    merchants = metric(gpd.GeoDataFrame(people, crs=crs) if people else table, "merchants")
    shops = gpd.GeoSeries(merchants.shops, crs=crs)
    merchants["lives_at_shop"] = np.where(
        merchants.distance(shops.to_crs(merchants.crs)) < SAME_SPOT_M, "yes", "no"
    )
    merchants["shops"] = [shops_text(shapely.get_coordinates(each)) for each in shops.to_crs(WGS84)]
    return merchants


def _merchant(record: Any) -> dict[str, Any]:
    east, north, types = (
        ast.literal_eval(cell) for cell in (record.shop_lng, record.shop_lat, record.shop_type)
    )
    return {
        "name": record.person,
        "words": [word for each in types for word in tokens(each)],
        "shops": [(float(x), float(y)) for x, y in zip(east, north, strict=True)],
        "geometry": shapely.Point(float(record.house_lng), float(record.house_lat)),
    }


def _persona(record: Any) -> dict[str, Any]:
    return {
        "name": record.name,
        "words": [str(record.shopType)],
        "shops": [(float(record.shop["lng"]), float(record.shop["lat"]))],
        "personality": record.personality,
        "routine": "; ".join(f"{b['startTime']}-{b['endTime']} {b['type']}" for b in record.dailyRoutine),
        "persona_by": "the study's model",
        "geometry": shapely.Point(float(record.home["lng"]), float(record.home["lat"])),
    }


def published_places(table: pd.DataFrame) -> gpd.GeoDataFrame:
    """The study's places, with an id, a type and a label."""
    require(table, ["id", "type", "label"], "places file", _REMEDY)
    table = metric_points(table, "places")
    places = table[["geometry"]].assign(
        place_id=text(table, "id"), type=text(table, "type"), label=text(table, "label")
    )
    places["type"] = [next(iter(tokens(each)), "") for each in places["type"]]
    return places.assign(source="register", source_rows=places.place_id)
