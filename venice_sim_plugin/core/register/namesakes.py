"""What a register of people, rather than of properties, settles about two rows that bear one name."""

import re
from functools import cache

import numpy as np
import pandas as pd

from ..base.feedback import Feedback
from ..base.text import fold, some, tokens
from ..config.assumptions import Assumptions
from ..config.persons import person_words
from ..tables.frames import first_that_holds, text
from ..tables.geometry import xy
from .further_rows import entries
from .homes import SAME_SPOT_M
from .trades import Vocabulary

# Why two rows are one person's, or two people's, whatever their link would score.
ONE_ENTRY = "one entry of the register"
SAME_HOME = "the same home"
JOINING = (ONE_ENTRY, SAME_HOME)
TWO_PERSONS = "recorded as two persons"
OTHER_HOME = "different homes"
BARE_SURNAME = "only a surname, with another occupation or address"

_NAME_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*")  # a double surname is one


def settled_links(rows: pd.DataFrame, links: pd.DataFrame, assumptions: Assumptions) -> np.ndarray:
    """For each link, the reason for which it needs no score; empty if there is none."""
    side_a = links.position_a.to_numpy()
    side_b = links.position_b.to_numpy()

    def both(holds: pd.Series) -> np.ndarray:
        return np.asarray(holds.to_numpy(bool)[side_a] & holds.to_numpy(bool)[side_b])

    def agree(cells: pd.Series) -> np.ndarray:
        numbers, _values = pd.factorize(cells)
        return np.asarray(both(cells != "") & (numbers[side_a] == numbers[side_b]))

    def differ(cells: pd.Series) -> np.ndarray:
        return both(cells != "") & ~agree(cells)

    if rows.columns.intersection(["part_of", "listing", "household_row", "recorded_sex", "years_old"]).empty:
        return np.full(len(links), "", object)
    households = text(rows, "household_row")
    homes = _homes_of_entries(rows)
    is_one_year = ~differ(text(rows, "year"))
    at_one_address = (links.metres.to_numpy() < SAME_SPOT_M) & ~differ(text(rows, "number"))
    is_repeated = at_one_address & agree(_occupations(rows, assumptions))
    reasons = {
        ONE_ENTRY: agree(entries(rows)),
        TWO_PERSONS: both((households != "") & rows.dwelling)
        | differ(households)
        | differ(text(rows, "recorded_sex"))
        | (differ(text(rows, "years_old")) & is_one_year),
        OTHER_HOME: differ(homes),
        BARE_SURNAME: both(_is_bare_surname(rows, assumptions)) & ~is_repeated,
        SAME_HOME: agree(homes) | agree(households),
    }
    return first_that_holds(reasons).astype(object)


def report_namesakes(rows: pd.DataFrame, links: pd.DataFrame, feedback: Feedback) -> None:
    """Say how many rows were kept apart for having only a surname. `rows` has its `identity`."""
    identities = rows.identity.to_numpy()
    is_apart = identities[links.position_a] != identities[links.position_b]
    apart = links[(links.settled == BARE_SURNAME) & is_apart]
    if len(apart):
        names = rows.tenant.iloc[np.union1d(apart.position_a, apart.position_b)]
        feedback.info(
            f"{len(names):,} rows share only a surname with another, and differ in occupation or address. "
            f"They count as different people, unless you rule otherwise: {some(list(names.unique()), 3)}."
        )


def _homes_of_entries(rows: pd.DataFrame) -> pd.Series:
    """For each row, the point of the home that its entry gives apart from the work; empty if none."""
    entry_ids = entries(rows)
    is_home = (rows["id"] == entry_ids + "/home").to_numpy(bool)
    points = [f"{x:.0f} {y:.0f}" for x, y in xy(rows)[is_home]]
    return entry_ids.map(dict(zip(entry_ids[is_home], points, strict=True))).fillna("")


def _occupations(rows: pd.DataFrame, assumptions: Assumptions) -> pd.Series:
    """The English name of each row's main occupation."""
    vocabulary = Vocabulary(assumptions.trades)
    return rows.trade.map(cache(lambda cell: vocabulary.main(tokens(cell)).english))


def _is_bare_surname(rows: pd.DataFrame, assumptions: Assumptions) -> pd.Series:
    """Whether each row is a directory's, and has neither a given name nor an initial."""
    persons = person_words(assumptions.texts)
    if persons is None or "listing" not in rows:
        return pd.Series(False, rows.index)
    no_names = persons.not_given_names | assumptions.wording.titles

    def is_bare(name: str) -> bool:
        return sum(word not in no_names for word in _NAME_WORD.findall(fold(name))) <= 1

    return rows.tenant.map(cache(is_bare))
