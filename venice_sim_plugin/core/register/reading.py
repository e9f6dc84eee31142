"""Turns a register, whatever its column names, into the table that the other steps read."""

from collections.abc import Collection, Mapping

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.limits import check_rows
from ..base.text import counted, fold, some
from ..config.assumptions import Assumptions
from ..config.columns import LOCATING, match_columns
from ..network.graph import as_complex
from ..tables.coordinates import with_geometry
from ..tables.frames import is_synthetic, origin, text
from ..tables.geometry import located, metric_points, metric_polygons, xy
from ..tables.numbers import numbers
from ..tables.whereabouts import assumptions_for
from .filling import fill_districts, fill_dittos, fill_uses
from .functions import MIXED, OTHER

# A row that lies further than this from the middle of the register is not believed.
STRAY_KM = 50
# More rows than this to a point, on average, suggest that the coordinates were rounded.
_MOST_ROWS_A_POINT = 10
_UNREADABLE_LETTER = "\N{REPLACEMENT CHARACTER}"
# What follows if the register has no column for a role.
_CONSEQUENCES = {
    "id": "rows are known by their position",
    "trade": "every shopkeeper's trade is unknown",
    "class": "no row is known to be a plain house",
    "uses": "taverns, churches and houses with a shop cannot be told apart",
    "function": "the rules on access to places cannot be applied",
    "parish": "parishes do not count in linking rows",
    "sestiere": "sestieri do not count in linking rows",
}


def read_register(
    table: pd.DataFrame,
    *,
    fields: Mapping[str, str] | None = None,
    parishes: gpd.GeoDataFrame | None = None,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> gpd.GeoDataFrame:
    """The register as points in metres, with one text column for each role. Every row is kept.

    Besides the roles, `amount` is the rent as a number, `from_text` names the roles that were read from the
    function, and `unplaced` says why a row has no point.

    - `table` is the register as it was read from its file, with a geometry or with columns of coordinates.
    - `fields` names the column for a role, where the usual names do not apply.
    - `parishes` are polygons that fill in missing parishes and sestieri.
    - `assumptions` give the words for uses and trades; by default, the built-in ones.
    - `feedback` receives the messages.

    >>> register = read_register(read_table("catastici.xlsx"), fields={"tenant": "conduttore"})
    """
    check_rows(len(table), "The register")
    assumptions = assumptions or Assumptions()
    chosen_columns = assumptions.city.columns | dict(fields or {})
    file_name = origin(table)
    table = metric_points(with_geometry(table, "register", chosen_columns), "register")
    assumptions = assumptions_for(assumptions, table)
    assumptions.warn_of_doubts(feedback)
    column_of = _columns_by_role(table, chosen_columns, feedback)
    lacking_roles = {role for role, column in column_of.items() if not column}

    cells = {role: text(table, column) for role, column in column_of.items()}
    rows = gpd.GeoDataFrame(cells, geometry=table.geometry)
    rows["id"] = _unique_ids(rows["id"], feedback if column_of["id"] else SILENT)
    fill_dittos(rows, lacking_roles, assumptions, feedback)
    rows["class"] = rows["class"].str.upper()

    given_names = rows.pop("given_name")
    surnames = rows.pop("surname")
    if column_of["given_name"] or column_of["surname"]:
        rows["tenant"] = given_names.combine(rows.tenant, _joined_name).combine(surnames, _joined_name)

    rents_as_given = table[column_of["rent"]] if column_of["rent"] else rows.rent
    rows["amount"] = numbers(rents_as_given, "the register's rents")
    _warn_of_unread_rents(rows, feedback)

    rows["origin"] = file_name
    rows["synthetic"] = is_synthetic(table)
    _unplace_strays(rows)
    fill_uses(rows, lacking_roles, assumptions, feedback)
    if parishes is not None:
        fill_districts(rows, metric_polygons(parishes, "parishes", rows.crs), feedback)

    _warn_of_lacking_roles(rows, lacking_roles, feedback)
    _warn_of_misreadings(rows, assumptions, feedback)
    rows.attrs["fields"] = dict(fields or {})
    return rows


def _columns_by_role(
    table: gpd.GeoDataFrame, chosen_columns: Mapping[str, str], feedback: Feedback
) -> dict[str, str | None]:
    """The table's column, if it has one, for each role but those that locate a row. One must name tenants."""
    names = [str(column) for column in table.columns if column != "geometry"]
    matched = match_columns(names, chosen_columns)
    column_of = {role: column for role, column in matched.items() if role not in LOCATING}
    if not column_of["tenant"] and not column_of["surname"]:
        raise InputError(
            "No column of the register was recognised as the tenant. Choose it in the field picker, type it "
            f"under Columns by name, or use --field tenant=COLUMN. The columns are: {', '.join(names)}."
        )
    recognised = [f"{column} ({role})" for role, column in column_of.items() if column]
    feedback.info(f"Columns: {', '.join(recognised)}.")
    return column_of


def _unique_ids(ids: pd.Series, feedback: Feedback) -> pd.Series:
    """The ids, with each empty or repeated one told apart by its row's position."""
    ids = ids.str.replace(";", ",")  # a semicolon parts the ids in a list
    is_unclear = ids.duplicated(keep=False) | (ids == "")
    if not is_unclear.any():
        return ids
    numbered = [f"{row_id}#{number}" if row_id else f"row-{number}" for number, row_id in enumerate(ids, 1)]
    mended = ids.where(~is_unclear, numbered)
    feedback.warn(
        f"Empty or repeated row ids were given their row's position: {some(list(mended[is_unclear]))}."
    )
    return mended


def _joined_name(first_part: str, second_part: str) -> str:
    """Two parts of a name as one, unless either holds the other already."""
    shorter, longer = sorted((first_part, second_part), key=len)
    if not shorter or f" {fold(shorter)} " in f" {fold(longer)} ":  # as whole words
        return longer
    return f"{first_part} {second_part}"


def _unplace_strays(rows: gpd.GeoDataFrame) -> None:
    """Take the point from each row that lies far from the rest, and say in `unplaced` why a row has none.

    Missing coordinates that were written as 0, 0 and then reprojected would otherwise pass for a place.
    """
    points = xy(rows)
    east_m, north_m = (points - np.nanmedian(points, axis=0)).T
    is_stray = np.hypot(east_m, north_m) > STRAY_KM * 1000
    if is_stray.all():
        raise InputError(
            "The register's rows lie far from each other. Check its coordinates, and their system."
        )
    reasons = {f"over {STRAY_KM} km from the others": is_stray, "with no location": ~located(rows)}
    rows["unplaced"] = np.select(list(reasons.values()), list(reasons), default="").astype(object)
    rows.loc[is_stray, "geometry"] = None


def _warn_of_unread_rents(rows: pd.DataFrame, feedback: Feedback) -> None:
    unread = rows.rent[rows.amount.isna() & (rows.rent != "")]
    if len(unread):
        feedback.warn(
            f"{len(unread):,} rents are no numbers, and count as unknown: {some(list(unread.unique()), 3)}."
        )


def _warn_of_lacking_roles(rows: pd.DataFrame, lacking_roles: Collection[str], feedback: Feedback) -> None:
    """Say what follows from each lacking role, unless the function or the parish polygons made up for it."""
    for role, consequence in _CONSEQUENCES.items():
        if role in lacking_roles and (role == "id" or (rows[role] == "").all()):
            feedback.warn(f"The register has no column for the {role}, so {consequence}.")


def _warn_of_misreadings(rows: gpd.GeoDataFrame, assumptions: Assumptions, feedback: Feedback) -> None:
    """Warn of the signs of a wrong encoding, of classes in other words, and of rounded coordinates."""
    garbled_names = [name for name in rows.tenant.tolist() if _UNREADABLE_LETTER in name]
    if garbled_names:
        feedback.warn(f"Some letters cannot be read, as in {garbled_names[0]}. Set the layer's encoding.")

    wording = assumptions.wording
    classes = set(rows["class"].unique()) - {"", MIXED, OTHER}
    if classes and classes.isdisjoint(wording.classes):
        feedback.warn(
            f"The register's classes ({some(sorted(classes))}) include neither {wording.house} nor "
            f"{wording.shop}. Give your words for a house and a shop under [uses] in wording.toml."
        )

    points = xy(rows)[located(rows)]
    distinct_points = len(pd.unique(as_complex(points)))
    if len(points) > distinct_points * _MOST_ROWS_A_POINT:
        feedback.warn(
            f"The register's {len(points):,} located rows lie on only {counted(distinct_points, 'point')}. "
            "If its coordinates were rounded, save them again with at least five decimals of a degree."
        )
