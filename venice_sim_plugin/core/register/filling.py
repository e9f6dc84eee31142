"""Fills in what a register leaves unsaid: empty and ditto marks, uses and trades, and parishes.

Each `fill_` function changes the table `rows` that it is given.
"""

from collections.abc import Collection
from functools import cache

import geopandas as gpd
import pandas as pd

from ..base.feedback import Feedback
from ..base.text import fold, some
from ..config.assumptions import Assumptions
from ..config.columns import find_column
from ..config.persons import PersonWords
from ..config.terms import terms_of
from ..config.wording import Wording
from ..tables.frames import text
from .functions import MIXED, FunctionReader

# The roles that can be read from a row's function, in the order of a `Function`'s fields.
_ROLES_IN_FUNCTION = ("class", "uses", "trade")
_ROLES_WITH_DITTOS = (
    "tenant",
    "given_name",
    "surname",
    "owner",
    *_ROLES_IN_FUNCTION,
    "function",
    "parish",
    "sestiere",
    "address",
    "street",
    "number",
    "year",
    "household",
    "relation",
    "sex",
)
# The columns in which a layer of parishes may name each district.
DISTRICT_COLUMNS = {"parish": ("parish", "name"), "sestiere": ("sestiere",)}


def clear_empty_marks(rows: pd.DataFrame, roles: Collection[str], words: PersonWords) -> None:
    """Empty each cell of these roles that holds only a mark for nothing, such as a dash."""
    for role in roles:
        rows[role] = rows[role].mask(rows[role].isin(words.empty_marks), "")


def join_readings(rows: pd.DataFrame, words: PersonWords) -> None:
    """Make one name of a cell that has bars between its parts or readings, such as "Jean|Louis"."""

    def joined(cell: str) -> str:
        parts = dict.fromkeys(part.strip() for part in cell.split("|"))
        return " ".join(part for part in parts if part and part not in words.empty_marks)

    for role in ("tenant", "given_name", "surname"):
        cells = [joined(cell) if "|" in cell else cell for cell in rows[role].tolist()]
        rows[role] = pd.Series(cells, rows.index, dtype=object)


def fill_dittos(
    rows: pd.DataFrame, lacking_roles: Collection[str], assumptions: Assumptions, feedback: Feedback
) -> None:
    """Give each cell that holds only a ditto mark the value of the cell above it."""
    has_row_above = rows.index > 0
    for role in _ROLES_WITH_DITTOS:
        if role in lacking_roles:
            continue
        is_ditto = rows[role].isin(assumptions.wording.dittos) & has_row_above
        if is_ditto.any():
            rows[role] = rows[role].mask(is_ditto).ffill()
            row_ids = list(rows["id"][is_ditto])
            noun = role_in_words(role, assumptions)
            feedback.warn(f"Ditto marks were given the {noun} of the row above: {some(row_ids, 3)}.")


def fill_dittoed_surnames(
    rows: pd.DataFrame, dittos: Collection[str], words: PersonWords, feedback: Feedback
) -> None:
    """Give a name such as "Mary do" or "do, Mary" the surname of the row above."""
    names = rows.tenant.tolist()
    for row in range(1, len(names)):
        names[row] = _with_surname_of(names[row - 1], names[row], dittos, words)
    filled = pd.Series(names, rows.index, dtype=object)
    if row_ids := rows["id"][filled != rows.tenant].tolist():
        rows["tenant"] = filled
        feedback.warn(f"Ditto marks in names were given the surname of the row above: {some(row_ids, 3)}.")


def _with_surname_of(above: str, name: str, dittos: Collection[str], words: PersonWords) -> str:
    """The name, with the word that stands at the same end of the name above in place of a ditto mark."""
    parts = name.split()
    if len(parts) < 2:
        return name
    first = parts[0].rstrip(",")
    is_last = parts[-1] in dittos
    is_first = first in dittos and not (first.isalpha() and first.istitle())  # Do is a surname too
    if not (is_first or is_last):
        return name
    before_comma = above.partition(",")[0].split()
    parts_above = [part for part in before_comma if fold(part).strip(".()") not in words.not_given_names]
    if not parts_above:
        return name
    if is_last:
        return " ".join([*parts[:-1], parts_above[-1]])
    return name.replace(first, parts_above[0], 1)


def respell_uses(rows: pd.DataFrame, wording: Wording) -> None:
    """Put the class and the uses in the words of wording.toml. A class that names several uses is mixed."""
    usual_uses = cache(wording.usual_uses)
    classes = rows["class"].str.upper()
    respelt = classes.map(usual_uses).astype(object)
    uses = rows.uses.map(usual_uses).astype(object)
    is_mixed = respelt.str.contains(",") & wording.whole_phrases
    rows["class"] = respelt.mask(is_mixed, MIXED)
    rows["uses"] = uses.mask(is_mixed, (respelt + "," + uses).str.strip(","))


def fill_uses(
    rows: pd.DataFrame, lacking_roles: Collection[str], assumptions: Assumptions, feedback: Feedback
) -> None:
    """Read from the function any class, uses or trade that no column gives, and name those in `from_text`."""
    rows["from_text"] = ""
    if "function" in lacking_roles:
        return
    roles = [role for role in _ROLES_IN_FUNCTION if role in lacking_roles]
    if not roles:
        return

    read_function = cache(FunctionReader(assumptions).read)  # many rows have the same words
    functions = [read_function(function) for function in rows.function.tolist()]
    read = pd.DataFrame(functions, index=rows.index, columns=_ROLES_IN_FUNCTION, dtype=object)
    rows[roles] = read[roles]
    rows["from_text"] = ",".join(roles)

    feedback.info(
        f"Read from the function's words: {', '.join(roles)}. Of {len(rows):,} rows, "
        f"{(read.uses != '').sum():,} name a use, and {(read.trade != '').sum():,} a shop's trade."
    )
    unread = rows.function[(read.uses == "") & (rows.function != "")]
    if "uses" in roles and len(unread):
        commonest = some(list(unread.value_counts().index))
        feedback.info(f"These functions have no word that is in wording.toml: {commonest}.")


def role_in_words(role: str, assumptions: Assumptions) -> str:
    """A column's role, as messages about this city call it."""
    return terms_of(assumptions.is_venetian).district if role == "sestiere" else role


def fill_districts(
    rows: gpd.GeoDataFrame, parishes: gpd.GeoDataFrame, assumptions: Assumptions, feedback: Feedback
) -> None:
    """Give each row with no parish or sestiere that of the polygon in which it lies."""
    for role, column_names in DISTRICT_COLUMNS.items():
        polygon_names = text(parishes, find_column(parishes.columns, column_names))
        on_map = name_of_polygon(rows, parishes, polygon_names, outside="")
        is_recorded = rows[role] != ""
        # A polygon's spelling may differ from the register's, so take the one that its other rows use.
        usual_spelling = rows[role][is_recorded].groupby(on_map).agg(lambda names: names.mode().iloc[0])
        to_fill = ~is_recorded & (on_map != "")
        if to_fill.any():
            rows.loc[to_fill, role] = [usual_spelling.get(name, name) for name in on_map[to_fill]]
            noun = role_in_words(role, assumptions)
            feedback.info(f"{to_fill.sum():,} rows took their {noun} from the parish polygons.")


def name_of_polygon(
    rows: gpd.GeoDataFrame, polygons: gpd.GeoDataFrame, polygon_names: pd.Series, *, outside: str
) -> pd.Series:
    """For each row, the name of the first polygon in which it lies; `outside` if it lies in none."""
    # Each polygon looks for its rows, which is quicker than the other way round.
    polygon_positions, row_positions = rows.sindex.query(polygons.geometry, predicate="intersects", sort=True)
    names = pd.Series(polygon_names.to_numpy()[polygon_positions], index=row_positions)
    return names[~names.index.duplicated()].reindex(rows.index, fill_value=outside)
