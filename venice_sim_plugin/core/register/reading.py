"""Turns a register, whatever its column names, into the table that the other steps read."""

from collections.abc import Collection, Mapping

import geopandas as gpd
import numpy as np
import pandas as pd

from ..addresses.cells import refuse_if_only_addresses
from ..addresses.exactness import NOT_PLACED, PLACED_AT, PLACED_BY
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.limits import check_rows
from ..base.text import fold, some
from ..config.assumptions import Assumptions
from ..config.columns import LOCATING, ROLES, match_columns
from ..config.persons import person_words
from ..tables.coordinates import with_crs, with_geometry
from ..tables.frames import attribute_names, is_synthetic, origin, text
from ..tables.geometry import located, metric, metric_polygons, xy
from ..tables.numbers import numbers
from ..tables.whereabouts import assumptions_for
from .doubts import warn_of_garbled_names, warn_of_lacking_roles, warn_of_misreadings, warn_of_unread_rents
from .filling import (
    clear_empty_marks,
    fill_districts,
    fill_dittoed_surnames,
    fill_dittos,
    fill_uses,
    join_readings,
    respell_uses,
    role_in_words,
)
from .further_rows import STRAY_KM, first_and_further_points, read_homes, with_further_addresses, with_homes
from .household_numbers import fill_household_numbers, fill_whereabouts, household_rows
from .listings import PERSON_ROLES, PROPERTY_ROLES, check_lack_of_names, fill_listing, fill_names
from .occupation_cells import tidy_occupations
from .occupation_share import report_known_share, warn_of_unread_occupations

# The table has a column for each of these. For any other role it has one only if the register does.
_ROLES_OF_EVERY_REGISTER = (
    *("id", "tenant", "given_name", "surname", "owner", "function", "trade", "class", "uses"),
    *("parish", "sestiere", "rent", "address"),
)
_NAME_ROLES = frozenset({"tenant", "given_name", "surname"})
_COLUMNS_OF_STEPS = (PLACED_BY, PLACED_AT, NOT_PLACED, "unplaced", "origin", "synthetic")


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
    function, and `unplaced` says why a row has no point. A second address or a home apart from the work
    gets a row of its own, and the rows of a recorded household share a `household_row`.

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
    damage_is_reported = bool(table.attrs.get("damage_reported"))
    as_given = with_crs(with_geometry(table, "register", chosen_columns))
    refuse_if_only_addresses(as_given, chosen_columns)
    table = metric(as_given, "register")
    points, further_points = first_and_further_points(table.geometry)
    table = table.set_geometry(points)
    assumptions = assumptions_for(assumptions, table)
    assumptions.warn_of_doubts(feedback)
    column_of = _columns_by_role(table, chosen_columns, assumptions, feedback)
    lacking_roles = set(ROLES) - set(column_of)

    rows = _tidy_cells(table, column_of, assumptions, feedback)
    rows["origin"] = file_name
    rows["synthetic"] = is_synthetic(table)
    fill_uses(rows, lacking_roles, assumptions, feedback)
    if lacking_roles.issuperset(PROPERTY_ROLES):
        fill_listing(rows, column_of, assumptions, feedback)
    report_known_share(rows.trade, assumptions, feedback)
    _fill_people(rows, column_of, assumptions, feedback)

    rows = with_further_addresses(rows, further_points, feedback)
    if "home_x" in column_of:
        homes = read_homes(table, [column_of["home_x"], column_of["home_y"]], as_given.crs)
        rows = with_homes(rows, homes, assumptions, feedback)
    _unplace_strays(rows, text(table, NOT_PLACED if NOT_PLACED in table else "unplaced"))
    if "household" in rows:
        rows["household_row"] = household_rows(rows, assumptions, feedback)
    if parishes is not None:
        fill_districts(rows, metric_polygons(parishes, "parishes", rows.crs), assumptions, feedback)

    warn_of_lacking_roles(rows, lacking_roles, assumptions, feedback)
    if not damage_is_reported:
        warn_of_garbled_names(rows, feedback)
    warn_of_misreadings(rows, assumptions, feedback)
    rows.attrs["fields"] = dict(fields or {})
    return rows


def _columns_by_role(
    table: gpd.GeoDataFrame, chosen_columns: Mapping[str, str], assumptions: Assumptions, feedback: Feedback
) -> dict[str, str]:
    """The table's column for each role that it has one for, but those that locate a row."""
    names = attribute_names(table)
    matched = match_columns(names, chosen_columns)
    unread_roles = {*LOCATING} if person_words(assumptions.texts) else {*LOCATING, *PERSON_ROLES}
    column_of = {role: column for role, column in matched.items() if column and role not in unread_roles}
    if ("home_x" in column_of) != ("home_y" in column_of):
        raise InputError("A home needs two columns. Choose both home_x and home_y, or neither.")
    free_columns = [name for name in names if name not in {*matched.values(), *_COLUMNS_OF_STEPS}]
    if _NAME_ROLES.isdisjoint(column_of) and "tenant" not in chosen_columns:
        check_lack_of_names(table, column_of, free_columns, feedback)
    if "trade" not in column_of and "trade" not in chosen_columns:
        warn_of_unread_occupations(table, free_columns, assumptions, feedback)
    recognised = [f"{column} ({role_in_words(role, assumptions)})" for role, column in column_of.items()]
    feedback.info(f"Columns: {', '.join(recognised)}.")
    return column_of


def _tidy_cells(
    table: gpd.GeoDataFrame, column_of: Mapping[str, str], assumptions: Assumptions, feedback: Feedback
) -> gpd.GeoDataFrame:
    """The table's points, with a column for each role. Marks, lists and parts of names are resolved."""
    roles = [role for role in ROLES if role in column_of or role in _ROLES_OF_EVERY_REGISTER]
    cells = {role: text(table, column_of.get(role)) for role in roles}
    cells |= {name: text(table, name) for name in (PLACED_BY, PLACED_AT) if name in table}
    rows = gpd.GeoDataFrame(cells, geometry=table.geometry)
    rows["id"] = _unique_ids(rows["id"], feedback if "id" in column_of else SILENT)
    if words := person_words(assumptions.texts):
        clear_empty_marks(rows, set(column_of) - {"id"}, words)
        join_readings(rows, words)
    fill_dittos(rows, set(ROLES) - set(column_of), assumptions, feedback)
    if words and not assumptions.is_venetian:  # in Venetian, "do" is two
        fill_dittoed_surnames(rows, assumptions.wording.dittos, words, feedback)
    respell_uses(rows, assumptions.wording)
    rows["trade"] = tidy_occupations(rows.trade, assumptions)

    given_names = rows.pop("given_name")
    surnames = rows.pop("surname")
    if "given_name" in column_of or "surname" in column_of:
        rows["tenant"] = given_names.combine(rows.tenant, _joined_name).combine(surnames, _joined_name)
    if "street" in column_of and "address" not in column_of:
        rows["address"] = rows.street

    rents_as_given = table[column_of["rent"]] if "rent" in column_of else rows.rent
    rows["amount"] = numbers(rents_as_given, "the register's rents")
    warn_of_unread_rents(rows, feedback)
    return rows


def _fill_people(
    rows: gpd.GeoDataFrame, roles: Collection[str], assumptions: Assumptions, feedback: Feedback
) -> None:
    """Complete any households' numbers and addresses, and find a name for each person who has none."""
    if words := person_words(assumptions.texts):
        fill_household_numbers(rows, words, feedback)
    if "household" in roles or ("household" in rows and "relation" in roles):
        fill_whereabouts(rows, with_points="home_x" not in roles)
    is_a_person = (text(rows, "household") != "") | _NAME_ROLES.isdisjoint(roles)
    fill_names(rows, is_a_person & (rows.tenant == ""), assumptions)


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


def _unplace_strays(rows: gpd.GeoDataFrame, known_reasons: pd.Series) -> None:
    """Take the point from each row that lies far from the rest, and say in `unplaced` why a row has none.

    Missing coordinates that were written as 0, 0 and then reprojected would otherwise pass for a place.
    `known_reasons` are those that an earlier step has given.
    """
    points = xy(rows)
    east_m, north_m = (points - np.nanmedian(points, axis=0)).T
    is_stray = np.hypot(east_m, north_m) > STRAY_KM * 1000
    if is_stray.all():
        raise InputError(
            "The register's rows lie far from each other. Check its coordinates, and their system."
        )
    reasons = known_reasons.reindex(rows.index, fill_value="").replace("", "with no location")
    reasons = reasons.mask(located(rows), "").mask(is_stray, f"over {STRAY_KM} km from the others")
    rows["unplaced"] = reasons.astype(object)
    rows.loc[is_stray, "geometry"] = None
