"""Checks the places layer, and brings it into the form and the order in which the city keeps it."""

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.text import DAY_S, minutes, refuse_unclear_span
from ..config.almanac import Among
from ..config.entries import one_of
from ..config.settings import Settings
from ..config.trades_and_places import ACCESS, KINDS
from ..tables.frames import require, require_unique, texts

# The two values of the column `access` that let anyone in.
PUBLIC = "public"
FOR_MEMBERS = "members"

# The columns that are read, each with what an empty cell stands for.
_DEFAULTS = {
    "place_id": "",
    "kind": "",
    "type": "",
    "category": "",
    "source": "",
    "source_rows": "",
    "only_for": "",
    "not_for": "",
    "label": "",
    "days": "",
    "half_days": "",
    "access": PUBLIC,
    "opens": "00:00",
    "closes": "24:00",
    "english": "place",
}
_CHECKED = ("access", "days", "half_days", "opens", "closes", "kind")
_IN_LOWER_CASE = ("kind", "access", "source", "only_for", "not_for")


def checked_places(layer: gpd.GeoDataFrame) -> pd.DataFrame:
    """The places' columns as text, with blanks filled in. A cell that cannot be read is refused.

    Three columns are added: `kind_number`, the kind's position in KINDS, and `opens_s` and `closes_s`.
    """
    require(layer, ["place_id", "kind"], "places layer", "Use the Places output of Extract places.")
    columns = {name: texts(layer, name, default) for name, default in _DEFAULTS.items()}
    columns["label"] = [
        label or place_id for label, place_id in zip(columns["label"], columns["place_id"], strict=True)
    ]
    for name in _IN_LOWER_CASE:
        columns[name] = list(map(str.lower, columns[name]))
    rows = pd.DataFrame(columns, index=layer.index, dtype=object)
    require_unique(rows.place_id, "place_id")

    # Thousands of places share a few days and hours, so only the first of each sort is read.
    sort_of_row, _ = pd.factorize(
        pd.Series(zip(*(columns[name] for name in _CHECKED), strict=True), dtype=object)
    )
    numbers = []
    for position in np.unique(sort_of_row, return_index=True)[1]:
        access, days, half_days, opens, closes, kind = (columns[name][position] for name in _CHECKED)
        try:
            one_of(access, ACCESS)
            Among.of_days(days)
            Among.of_days(half_days)
            opens_s, closes_s = _hours_in_seconds(opens, closes)
            numbers.append((KINDS.index(one_of(kind, KINDS)), opens_s, closes_s))
        except ValueError as error:
            place_id = columns["place_id"][position]
            raise InputError(f"In the place {place_id}, {error}. Correct it in the places layer.") from error
    by_row = np.array(numbers, int).reshape(-1, 3)[sort_of_row]
    return rows.assign(kind_number=by_row[:, 0], opens_s=by_row[:, 1], closes_s=by_row[:, 2])


def _hours_in_seconds(opens: str, closes: str) -> tuple[int, int]:
    """When a place opens and closes, both in seconds from the midnight before it opens.

    A place that closes after midnight does so on the next day. One that is open 00:00-24:00 is given the
    next day as well, so that a visit to it may run past midnight.
    """
    refuse_unclear_span(opens, closes)
    opens_s = minutes(opens) * 60
    closes_s = minutes(closes) * 60
    if closes_s <= opens_s or closes_s - opens_s == DAY_S:
        closes_s += DAY_S
    return opens_s, closes_s


def open_to_detours(rows: pd.DataFrame) -> pd.Series:
    """Which places someone may enter on a detour: the public ones, and those for a community's members."""
    is_for_a_community = (rows.access == FOR_MEMBERS) & (rows.only_for != "")
    return (rows.access == PUBLIC) | is_for_a_community


def surplus_places(rows: pd.DataFrame, settings: Settings) -> pd.Index:
    """The places beyond the setting most_of_a_kind. Options are drawn at random, so a random part will do."""
    if len(rows) <= settings.most_of_a_kind:
        return rows.index[:0]
    count_of_kind = rows.kind.map(rows.kind.value_counts())
    crowded = rows[count_of_kind > settings.most_of_a_kind]
    chances = [keyed_uniform(settings.seed, "offered", place_id) for place_id in crowded.place_id]
    rank_in_kind = pd.Series(chances, crowded.index, float).groupby(crowded.kind).rank(method="first")
    return crowded.index[rank_in_kind > settings.most_of_a_kind]


def in_city_order(rows: pd.DataFrame) -> pd.DataFrame:
    """The places sorted: first those not `reserved`, then by kind, and within a kind by hours and days.

    Options are drawn by their position in this order, so another order would change every detour.
    """
    order = ["reserved", "kind_number", "opens_s", "closes_s", "days", "place_id"]
    return rows.sort_values(order, ignore_index=True)
