"""Checks the places layer, and brings it into the form and the order in which the city keeps it."""

from functools import cache

import geopandas as gpd
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.text import DAY_S, minutes, refuse_unclear_span
from ..config.almanac import Among
from ..config.entries import one_of
from ..config.settings import Settings
from ..config.trades_and_places import ACCESS, KINDS
from ..tables.frames import require, require_unique, text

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
    "access": PUBLIC,
    "opens": "00:00",
    "closes": "24:00",
    "english": "place",
}
_IN_LOWER_CASE = ("kind", "access", "source", "only_for", "not_for")


def checked_places(layer: gpd.GeoDataFrame) -> pd.DataFrame:
    """The places' columns as text, with blanks filled in. A cell that cannot be read is refused.

    Three columns are added: `kind_number`, the kind's position in KINDS, and `opens_s` and `closes_s`.
    """
    require(layer, ["place_id", "kind"], "places layer", "Use the Places output of Extract places.")
    rows = pd.DataFrame({name: text(layer, name, default) for name, default in _DEFAULTS.items()})
    require_unique(rows.place_id, "place_id")
    rows["label"] = rows.label.where(rows.label != "", rows.place_id)
    for name in _IN_LOWER_CASE:
        rows[name] = rows[name].str.lower()

    # Thousands of places share a few days and hours, so each text is read only once.
    check_days = cache(Among.of_days)
    read_hours = cache(_hours_in_seconds)
    numbers = []
    for row in rows.itertuples():
        try:
            one_of(row.access, ACCESS)
            check_days(row.days)
            opens_s, closes_s = read_hours(row.opens, row.closes)
            kind_number = KINDS.index(one_of(row.kind, KINDS))
        except ValueError as error:
            raise InputError(
                f"In the place {row.place_id}, {error}. Correct it in the places layer."
            ) from error
        numbers.append((kind_number, opens_s, closes_s))
    return rows.join(pd.DataFrame(numbers, columns=["kind_number", "opens_s", "closes_s"]))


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
