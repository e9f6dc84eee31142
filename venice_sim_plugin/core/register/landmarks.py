"""Places that the register lacks: the built-in landmarks, and a list of churches and squares."""

from contextlib import suppress
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import fold
from ..config.assumptions import Assumptions
from ..config.columns import find_column
from ..config.trades_and_places import LANDMARK
from ..config.wording import Wording
from ..tables.coordinates import WGS84
from ..tables.frames import first_that_holds, origin, text
from ..tables.geometry import located, metric_points
from ..tables.omissions import left_out

# A landmark further than this from every row belongs to another city.
NEAR_M = 1000


class ListedLandmarks(NamedTuple):
    """The entries of a list of churches and squares, parted into the usable ones and the rest."""

    places: gpd.GeoDataFrame
    left_out: gpd.GeoDataFrame


def built_in_landmarks(near: gpd.GeoDataFrame, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """The built-in landmarks that lie by the rows `near`, as bare places, and whether each is `in_study`."""
    table = _built_in_table(assumptions)
    points = gpd.GeoSeries(gpd.points_from_xy(table.longitude, table.latitude), crs=WGS84)
    places = gpd.GeoDataFrame(table[["label", "type", "in_study"]], geometry=points.to_crs(near.crs))
    places = places.assign(place_id=[f"L-{number}" for number in table.index + 1], source="built-in landmark")
    return places[_lie_near(places, near)]


def listed_landmarks(
    table: pd.DataFrame, near: gpd.GeoDataFrame, assumptions: Assumptions
) -> ListedLandmarks:
    """Make places of a list of churches and squares, if they lie by the rows `near` and are old enough."""
    wording = assumptions.wording
    entries = metric_points(table, "landmarks", near.crs)
    name_column = find_column(entries.columns, ("landmark_name", "name"))
    type_column = find_column(entries.columns, ("landmark_type", "type"))
    if not name_column:
        raise InputError("The landmarks have no names. Add a column called landmark_name or name.")
    types = text(entries, type_column).str.upper()
    places = entries[["geometry"]].assign(
        place_id=[f"C-{number}" for number in entries.index + 1],
        label=[_label(name, wording) for name in entries[name_column].fillna("").astype(str)],
        type=types.where(types.isin(list(assumptions.place_types)), LANDMARK),
        source="list of landmarks",
        origin=origin(table),
    )

    labels = places.label.map(fold)
    built_in_labels = [fold(label) for label in _built_in_table(assumptions).label]
    faults = {
        "landmark with no location near the register": ~_lie_near(places, near),
        "landmark later than the register": labels.map(
            lambda label: bool(wording.later_landmarks.search(label))
        ),
        "landmark that is already built in": labels.isin(built_in_labels),
    }
    reasons = first_that_holds(faults)
    is_usable = reasons == ""
    unusable = places[~is_usable]
    return ListedLandmarks(
        places=places[is_usable],
        left_out=left_out("places", unusable, unusable.place_id, unusable.label, reasons[~is_usable]),
    )


def _built_in_table(assumptions: Assumptions) -> pd.DataFrame:
    return pd.DataFrame(
        assumptions.landmarks, columns=["label", "type", "longitude", "latitude", "in_study"]
    ).astype({"in_study": bool})


def _lie_near(places: gpd.GeoDataFrame, rows: gpd.GeoDataFrame) -> np.ndarray:
    """For each place, whether any of the rows lies within `NEAR_M` of it."""
    tree = shapely.STRtree(rows.geometry[located(rows)].to_numpy())
    near_places, _their_rows = tree.query_nearest(places.geometry.to_numpy(), max_distance=NEAR_M)
    return np.isin(np.arange(len(places)), near_places)


def _label(name: str, wording: Wording) -> str:
    """A listed name as people say it: "ex chiesa di san moisã¨" gives "Chiesa di San Moisè"."""
    name = wording.landmark_prefix.sub("", _mended(name))
    if not name.islower():
        return name
    words = []
    for index, word in enumerate(name.split()):
        stays_small = index > 0 and word in wording.small_words
        words.append(word if stays_small else word.title())
    return " ".join(words)


def _mended(name: str) -> str:
    """Undo UTF-8 that was read as Latin-1 and then put in lower case: "moisã¨" is "moisè"."""
    with suppress(UnicodeError):
        name = name.replace("ã", "Ã").encode("latin-1").decode("utf-8")
    return name.strip()
