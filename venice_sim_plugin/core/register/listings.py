"""Registers of people rather than properties: what their rows are, and what the nameless are called."""

from collections.abc import Collection
from functools import cache

import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import some, tokens
from ..config.assumptions import Assumptions
from ..config.columns import LISTING_MEMBERS
from ..config.persons import person_words
from ..tables.frames import attribute_names, text
from .functions import MIXED
from .livelihoods import names_a_shop
from .trades import Vocabulary

# The values of the column `listing`, which a register has only if no column says what each property is.
DIRECTORY = "directory"  # a row is a shop, or else where someone lives
CENSUS = "census"  # a row is where someone lives, and may be their shop too

PROPERTY_ROLES = ("function", "class", "uses")
HOUSEHOLD_ROLES = ("household", "relation", *LISTING_MEMBERS)
PERSON_ROLES = (*HOUSEHOLD_ROLES, "sex", "age", "birth_year")

_HOW_TO_CHOOSE_NAMES = (
    "Choose it in the field picker, type it under Columns by name, or use --field tenant=COLUMN."
)
# A column may hold names if at least this share of its cells are words, and as many are different.
_NAME_LIKE_SHARE = 0.5


def fill_listing(
    rows: pd.DataFrame, roles: Collection[str], assumptions: Assumptions, feedback: Feedback
) -> None:
    """Give each row a class and uses by its occupation. `roles` are those that have a column."""
    wording = assumptions.wording
    vocabulary = Vocabulary(assumptions.trades)
    says_nothing = "trade" not in roles and set(PERSON_ROLES).isdisjoint(roles)
    if says_nothing or person_words(assumptions.texts) is None:
        rows["class"] = rows["uses"] = wording.shop
        feedback.warn("No column says what each property is, so every row is taken as a shop.")
        return

    if "trade" not in roles:
        feedback.warn("The register has no column for the occupation, so nobody keeps a shop.")
    is_census = not set(HOUSEHOLD_ROLES).isdisjoint(roles)
    is_shop = rows.trade.map(cache(lambda cell: names_a_shop(cell, vocabulary))).to_numpy(bool)
    if "home_x" in roles:
        is_home = (rows.trade == "").to_numpy(bool)
        meaning = "where its person works"
    elif is_census:
        is_home = np.ones(len(rows), bool)
        meaning = "a home, and as a shop too if the occupation is a shopkeeper's"
    else:
        is_home = ~is_shop
        meaning = "a shop if the occupation is a shopkeeper's, and otherwise as a home"
    kinds = [is_home & is_shop, is_home, is_shop]
    both = f"{wording.house},{wording.shop}"
    rows["class"] = np.select(kinds, [MIXED, wording.house, wording.shop], default="").astype(object)
    rows["uses"] = np.select(kinds, [both, wording.house, wording.shop], default="").astype(object)
    rows["listing"] = CENSUS if is_census else DIRECTORY
    feedback.info(f"No column says what each property is, so a row is taken as {meaning}.")


def check_lack_of_names(
    table: pd.DataFrame, roles: Collection[str], free_columns: list[str], feedback: Feedback
) -> None:
    """Say that no column gave names, or refuse the register if it is unlikely to be meant so.

    `roles` are those that have a column, and `free_columns` play none.
    """
    likely = [column for column in free_columns if _may_hold_names(text(table, column))]
    lists_properties = not set(PROPERTY_ROLES).isdisjoint(roles)
    lists_people = not {"trade", *PERSON_ROLES}.isdisjoint(roles)
    if (likely and lists_properties) or not (lists_properties or lists_people):
        columns = attribute_names(table)
        raise InputError(
            f"No column of the register was recognised as the tenant. {_HOW_TO_CHOOSE_NAMES} The columns "
            f"are: {', '.join(columns)}. If it has no names, choose its column of occupations as the trade, "
            "and use --field tenant=none."
        )
    consequence = "each row is one person, who is called by their occupation and the row's id"
    if likely:
        feedback.warn(
            f"No column was recognised as the name, so {consequence}. The names may be in {some(likely)}. "
            f"{_HOW_TO_CHOOSE_NAMES}"
        )
    else:
        feedback.info(f"The register has no column of names, so {consequence}.")


def fill_names(rows: pd.DataFrame, is_unnamed: pd.Series, assumptions: Assumptions) -> None:
    """Call these rows' people after their occupation and row, as "Baker (r7)", and mark them `unnamed`."""
    if not is_unnamed.any():
        return
    vocabulary = Vocabulary(assumptions.trades)
    nouns = [vocabulary.main(tokens(cell)).english if cell else "person" for cell in rows.trade.tolist()]
    names = [f"{noun.capitalize()} ({row_id})" for noun, row_id in zip(nouns, rows["id"], strict=True)]
    rows["tenant"] = rows.tenant.where(~is_unnamed, names)
    rows["unnamed"] = np.where(is_unnamed, "yes", "").astype(object)


def _may_hold_names(cells: pd.Series) -> bool:
    """Whether a column is mostly of words with no digits, and mostly of different ones."""
    words = {
        cell for cell in cells.unique() if any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell))
    }
    return bool(words) and len(words) >= _NAME_LIKE_SHARE * (cells != "").sum()
