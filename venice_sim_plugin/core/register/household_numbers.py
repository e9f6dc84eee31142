"""Finds the rows that a register records as one household, though numbers may restart in each street."""

from functools import cache

import geopandas as gpd
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ..addresses.households import continued_numbers, is_head, numbers_by_heads
from ..base.feedback import Feedback
from ..base.text import counted, fold, some
from ..config.assumptions import Assumptions
from ..config.columns import LISTING_MEMBERS
from ..config.persons import PersonWords
from ..network.graph import components
from ..tables.frames import text
from ..tables.geometry import located, xy
from .functions import uses_of_rows

# Rows of one number that lie further apart than this are different households.
SAME_HOUSE_M = 25
# So are rows that differ in any of these.
_WHEREABOUTS = ("year", "sestiere", "parish", "address", "street", "number")


def fill_household_numbers(rows: pd.DataFrame, words: PersonWords, feedback: Feedback) -> None:
    """Complete the column `household`, where a register numbers only the heads' rows, or none."""
    relations = text(rows, "relation")
    if "household" in rows:
        numbers = continued_numbers(rows.household, relations, words)
        if continued := rows["id"][numbers != rows.household].tolist():
            feedback.info(
                f"The household's number was taken from the row above for {counted(len(continued), 'row')}: "
                f"{some(continued, 3)}."
            )
        rows["household"] = numbers
    elif is_head(relations, words).any():
        rows["household"] = numbers_by_heads(rows["id"], relations, words)
        feedback.info(
            "No column numbers the households, so each runs from its head's row to the next head's."
        )
    elif not rows.columns.intersection(LISTING_MEMBERS).empty:
        rows["household"] = rows["id"]


def fill_whereabouts(rows: gpd.GeoDataFrame, *, with_points: bool) -> None:
    """Fill in the address, and perhaps the point, that a census writes only on a household's first row."""
    is_numbered = rows.household != ""
    run_of_rows = (rows.household != rows.household.shift()).cumsum()
    columns = list(rows.columns.intersection(_WHEREABOUTS))
    for column in columns:
        from_above = rows[column].mask(rows[column] == "").groupby(run_of_rows).ffill().fillna("")
        rows[column] = rows[column].where(~is_numbered, from_above).astype(object)
    if with_points:
        positions = pd.Series(np.arange(len(rows)), rows.index).where(located(rows))
        above = positions.groupby([run_of_rows, *(rows[column] for column in columns)]).ffill()
        lacks_point = is_numbered & positions.isna() & above.notna()
        rows.loc[lacks_point, "geometry"] = rows.geometry.to_numpy()[above[lacks_point].astype(int)]


def household_rows(rows: gpd.GeoDataFrame, assumptions: Assumptions, feedback: Feedback) -> pd.Series:
    """For each row, the least id among its household's dwelling rows; empty if it is of no household.

    A row that is no dwelling, such as a shop, is of the household of its number if there is only one.
    """
    dwellings = assumptions.wording.dwellings
    row_uses = uses_of_rows(rows)
    is_dwelling = np.array([not uses.isdisjoint(dwellings) for uses in row_uses], bool)
    homes = rows[is_dwelling & located(rows) & (rows.household != "")]
    found = pd.Series("", rows.index, dtype=object)
    if homes.empty:
        return found

    cells = [
        homes[name].map(cache(fold)) for name in homes.columns.intersection(["household", *_WHEREABOUTS])
    ]
    number_and_address = homes.groupby(cells).ngroup().to_numpy()
    least_ids = homes["id"].groupby(_neighbours(number_and_address, xy(homes))).transform("min")
    found[homes.index] = least_ids

    is_split = least_ids.groupby(number_and_address).transform("nunique") > 1
    if is_split.any():
        feedback.warn(
            f"Rows that share a household's number, but lie over {SAME_HOUSE_M} m apart, are taken as "
            f"different households. The numbers are {some(list(homes.household[is_split].unique()))}."
        )

    number_and_year = rows.household + " " + text(rows, "year")
    by_number = least_ids.groupby(number_and_year[homes.index])
    only_household = by_number.first()[by_number.nunique() == 1]
    return found.where(is_dwelling, number_and_year.map(only_household).fillna("")).astype(object)


def _neighbours(groups: np.ndarray, points: np.ndarray) -> np.ndarray:
    """A number for each point, which it shares with those of its group that lie by it."""
    # Each group lies on a level of its own, out of the others' reach.
    levels = groups * 2.0 * SAME_HOUSE_M
    spots, spot_of_point = np.unique(np.column_stack([points, levels]), axis=0, return_inverse=True)
    pairs = KDTree(spots).query_pairs(SAME_HOUSE_M, output_type="ndarray")
    return np.asarray(components(len(spots), pairs)[spot_of_point.ravel()])
