"""Narrows a run's trips to those of some people, or of some purposes."""

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.text import some
from ..config.almanac import Among
from ..config.vocabulary import ROWING, Means
from ..tables.frames import text

_MOST_SUGGESTED = 40


def chosen_trips(
    legs: gpd.GeoDataFrame, agents: pd.DataFrame, *, sex: str, role: str, purpose: str
) -> gpd.GeoDataFrame:
    """The legs that meet each condition, such as "porter, boatman" or "not home". An empty one takes all."""
    if not (sex or role or purpose):
        return legs
    people = agents[_meets(agents, "sex", sex) & _meets(agents, "role", role)]
    chosen = legs[legs.agent_id.isin(people.agent_id) & _meets(legs, "purpose", purpose)]
    if chosen.empty:
        raise InputError("No trip of this run meets all the conditions on sex, role and purpose. Drop one.")
    return chosen.reset_index(drop=True)


def is_ferry_ride(legs: pd.DataFrame) -> pd.Series:
    """Which legs are a passenger's on a ferry, and not the ferryman's own."""
    return (legs.means == Means.FERRY) & (legs.state != ROWING)


def marked(table: gpd.GeoDataFrame, *, sex: str, role: str, purpose: str) -> gpd.GeoDataFrame:
    """The table with a column `only` that gives the conditions, if there are any."""
    conditions = "; ".join(condition.strip() for condition in (sex, role, purpose) if condition)
    return table.assign(only=conditions) if conditions else table


def _meets(table: pd.DataFrame, column: str, condition: str) -> pd.Series:
    """Which rows meet a condition on a column. A word that no row has is refused, since it may be a slip."""
    among = Among.parse(condition)
    words = text(table, column).str.lower()
    known = sorted(set(words) - {""})
    unknown = sorted({*among.wanted, *among.barred}.difference(known))
    if unknown and not known:
        raise InputError(
            f"This run records no {column}: it is older, or uses the published method. Leave that empty, "
            "or simulate it again."
        )
    if unknown:
        raise InputError(
            f"Nothing in the run has the {column} '{unknown[0]}'. Choose from {some(known, _MOST_SUGGESTED)}."
        )
    return words.isin([word for word in ("", *known) if among.holds({word})])
