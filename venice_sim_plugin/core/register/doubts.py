"""Warns of the signs that a register lacks something, or has been misread."""

from collections.abc import Collection

import geopandas as gpd
import pandas as pd

from ..addresses.exactness import PLACED_BY
from ..base.decoding import UNREADABLE_LETTER
from ..base.feedback import Feedback
from ..base.text import counted, some
from ..config.assumptions import Assumptions
from ..config.terms import terms_of
from ..network.graph import as_complex
from ..tables.frames import text
from ..tables.geometry import located, xy
from .filling import (
    role_in_words,
)
from .functions import MIXED, OTHER

# More rows than this to a point, on average, suggest that the coordinates were rounded.
_MOST_ROWS_A_POINT = 10

# What follows if the register has no column for a role.
_CONSEQUENCES = {
    "id": "rows are known by their position",
    "trade": "every shopkeeper's trade is unknown",
    "class": "no row is known to be a plain house",
    "uses": "taverns, churches and houses with a shop cannot be told apart",
    "function": "the rules on access to places cannot be applied",
    "parish": "parishes do not count in linking rows",
    "sestiere": "{districts} do not count in linking rows",
}


def warn_of_unread_rents(rows: pd.DataFrame, feedback: Feedback) -> None:
    """Name the rents that are filled in, but are no numbers."""
    unread = rows.rent[rows.amount.isna() & (rows.rent != "")]
    if len(unread):
        feedback.warn(
            f"{len(unread):,} rents are no numbers, and count as unknown: {some(list(unread.unique()), 3)}."
        )


def warn_of_lacking_roles(
    rows: pd.DataFrame, lacking_roles: Collection[str], assumptions: Assumptions, feedback: Feedback
) -> None:
    """Say what follows from each lacking role, unless the function or the parish polygons made up for it."""
    districts = terms_of(assumptions.is_venetian).districts
    for role, consequence in _CONSEQUENCES.items():
        if role not in lacking_roles:
            continue
        # A register of people loses nothing but for lack of ids.
        is_a_loss = role == "id" or ("listing" not in rows and (rows[role] == "").all())
        if is_a_loss:
            noun = role_in_words(role, assumptions)
            feedback.warn(
                f"The register has no column for the {noun}, so {consequence.format(districts=districts)}."
            )


def warn_of_garbled_names(rows: pd.DataFrame, feedback: Feedback) -> None:
    """Name the first tenant in whose name a letter could not be decoded."""
    garbled_names = [name for name in rows.tenant.tolist() if UNREADABLE_LETTER in name]
    if garbled_names:
        feedback.warn(f"Some letters cannot be read, as in {garbled_names[0]}. Set the layer's encoding.")


def warn_of_misreadings(rows: gpd.GeoDataFrame, assumptions: Assumptions, feedback: Feedback) -> None:
    """Warn of the signs of classes in other words, and of rounded coordinates."""
    wording = assumptions.wording
    classes = set(rows["class"].unique()) - {"", MIXED, OTHER}
    if classes and classes.isdisjoint(wording.classes):
        feedback.warn(
            f"The register's classes ({some(sorted(classes))}) include neither {wording.house} nor "
            f"{wording.shop}. Give your words for a house and a shop under [uses] in wording.toml."
        )

    # Rows share a point by right if they were placed by their address, or are of one household.
    households = text(rows, "household_row")
    is_a_member = (households != "") & households.duplicated()
    points = xy(rows)[located(rows) & (text(rows, PLACED_BY) == "") & ~is_a_member]
    distinct_points = len(pd.unique(as_complex(points)))
    if len(points) > distinct_points * _MOST_ROWS_A_POINT:
        feedback.warn(
            f"The register's {len(points):,} located rows lie on only {counted(distinct_points, 'point')}. "
            "If its coordinates were rounded, save them again with at least five decimals of a degree."
        )
