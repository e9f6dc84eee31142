"""Places that the register lacks: the built-in landmarks, and a list of churches and squares."""

from contextlib import suppress

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import fold
from ..config.assumptions import Assumptions
from ..config.columns import find_column
from ..tables.coordinates import WGS84
from ..tables.frames import left_out, located, metric_points, origin, text

# A landmark further than this from every row belongs to another city.
NEAR_M = 1000
LANDMARK = "LANDMARK"  # the type of one that is no church or square


def built_in_landmarks(near: gpd.GeoDataFrame, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """The built-in landmarks that lie by these rows, as `place_id`, `type`, `label` and `source`."""
    table = pd.DataFrame(assumptions.landmarks, columns=["label", "type", "longitude", "latitude"])
    points = gpd.GeoSeries(gpd.points_from_xy(table.longitude, table.latitude), crs=WGS84)
    places = gpd.GeoDataFrame(table[["label", "type"]], geometry=points.to_crs(near.crs))
    places = places.assign(place_id=[f"L-{n}" for n in table.index + 1], source="built-in landmark")
    return places[_near(places, near)]


def listed_landmarks(
    table: pd.DataFrame, near: gpd.GeoDataFrame, assumptions: Assumptions
) -> tuple[gpd.GeoDataFrame, gpd.GeoDataFrame]:
    """The usable entries of a list of churches and squares, and those left out."""
    rows = metric_points(table, "landmarks", near.crs)
    name, kind = (find_column(rows.columns, (f"landmark_{each}", each)) for each in ("name", "type"))
    if not name:
        raise InputError("The landmarks have no names. Add a column called landmark_name or name.")
    wording = assumptions.wording
    types = text(rows, kind).str.upper()
    places = rows[["geometry"]].assign(
        place_id=[f"C-{n}" for n in rows.index + 1],
        label=[
            _title(wording.landmark_prefix.sub("", _mended(each)), wording.small_words)
            for each in rows[name].fillna("").astype(str)
        ],
        type=types.where(types.isin(list(assumptions.place_types)), LANDMARK),
        source="list of landmarks",
        origin=origin(table),
    )
    folded = places.label.map(fold)
    reasons = {
        "landmark with no location near the register": ~_near(places, near),
        "landmark later than the register": folded.map(
            lambda each: bool(wording.later_landmarks.search(each))
        ),
        "landmark that is already built in": folded.isin([fold(each[0]) for each in assumptions.landmarks]),
    }
    reason = np.select(list(reasons.values()), list(reasons), "")
    out = places[reason != ""]
    return places[reason == ""], left_out("places", out, out.place_id, out.label, reason[reason != ""])


def _near(places: gpd.GeoDataFrame, rows: gpd.GeoDataFrame) -> np.ndarray:
    tree = shapely.STRtree(rows.geometry[located(rows)].to_numpy())
    found = tree.query_nearest(places.geometry.to_numpy(), max_distance=NEAR_M)[0]
    return np.isin(np.arange(len(places)), found)


def _mended(name: str) -> str:
    """Undo UTF-8 that was read as Latin-1 and then put in lower case: "moisã¨" is "moisè"."""
    with suppress(UnicodeError):
        name = name.replace("ã", "Ã").encode("latin-1").decode("utf-8")
    return name.strip()


def _title(name: str, small_words: frozenset[str]) -> str:
    if not name.islower():
        return name
    return " ".join(
        word if n and word in small_words else word.title() for n, word in enumerate(name.split())
    )
