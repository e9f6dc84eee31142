"""Turns a register, whatever its column names, into the table that the other steps read."""

from collections.abc import Mapping

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.limits import check_rows
from ..base.text import counted, fold, some
from ..config.assumptions import Assumptions
from ..config.columns import LOCATING, find_column, match_columns
from ..tables.coordinates import with_geometry
from ..tables.frames import is_synthetic, located, metric_points, metric_polygons, origin, text, xy
from ..tables.numbers import numbers
from .functions import MIXED, OTHER, FunctionReader

STRAY_KM = 50
_ROWS_A_POINT = 10
_IN_FUNCTION = ("class", "uses", "trade")
_DITTOED = (
    "tenant",
    "given_name",
    "surname",
    "owner",
    *_IN_FUNCTION,
    "function",
    "parish",
    "sestiere",
    "address",
)
_WITHOUT = {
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

    `fields` maps roles to columns where the usual names do not apply. `parishes` are polygons that fill
    in missing parishes and sestieri. `from_text` names the roles that were read from the function, and
    `unplaced` says why a row has no point.

    >>> register = read_register(read_table("catastici.xlsx"), fields={"tenant": "conduttore"})
    """
    check_rows(len(table), "The register")
    assumptions = assumptions or Assumptions()
    assumptions.warn_of_doubts(feedback)
    chosen = assumptions.city.columns | dict(fields or {})
    source, table = origin(table), metric_points(with_geometry(table, "register", chosen), "register")
    names = [str(column) for column in table.columns if column != "geometry"]
    columns = {role: name for role, name in match_columns(names, chosen).items() if role not in LOCATING}
    if not (columns["tenant"] or columns["surname"]):
        raise InputError(
            "No column of the register was recognised as the tenant. Choose it in the field picker, type it "
            f"under Columns by name, or use --field tenant=COLUMN. The columns are: {', '.join(names)}."
        )
    feedback.info(f"Columns: {', '.join(f'{name} ({role})' for role, name in columns.items() if name)}.")
    rows = gpd.GeoDataFrame(
        {role: text(table, name) for role, name in columns.items()}, geometry=table.geometry
    )
    rows["id"] = _unique_ids(rows["id"], feedback if columns["id"] else SILENT)
    _fill_dittos(rows, [role for role in _DITTOED if columns[role]], assumptions, feedback)
    rows["class"], given, surname = rows["class"].str.upper(), rows.pop("given_name"), rows.pop("surname")
    if columns["given_name"] or columns["surname"]:
        rows["tenant"] = given.combine(rows.tenant, _joined).combine(surname, _joined)
    rows["amount"] = _rents(table[columns["rent"]] if columns["rent"] else rows.rent, rows.rent, feedback)
    rows["origin"], rows["synthetic"] = source, is_synthetic(table)
    _unplace_strays(rows)
    _fill_uses(rows, [role for role, name in columns.items() if not name], assumptions, feedback)
    if parishes is not None:
        _fill_districts(rows, metric_polygons(parishes, "parishes", rows.crs), feedback)
    for role, consequence in _WITHOUT.items():
        if not columns[role] and (role == "id" or (rows[role] == "").all()):
            feedback.warn(f"The register has no column for the {role}, so {consequence}.")
    _warn_of_misreadings(rows, assumptions, feedback)
    rows.attrs["fields"] = dict(fields or {})
    return rows


def _fill_dittos(rows: pd.DataFrame, roles: list[str], assumptions: Assumptions, feedback: Feedback) -> None:
    for role in roles:
        if len(ids := rows["id"][1:][rows[role][1:].isin(assumptions.wording.dittos)]):
            rows[role] = rows[role].mask(rows.index.isin(ids.index)).ffill()
            feedback.warn(f"Ditto marks were given the {role} of the row above: {some(list(ids), 3)}.")


def _joined(one: str, other: str) -> str:
    """Two parts of a name, unless one holds the other already."""
    short, long = sorted((one, other), key=len)
    return long if not short or f" {fold(short)} " in f" {fold(long)} " else f"{one} {other}"


def _warn_of_misreadings(rows: gpd.GeoDataFrame, assumptions: Assumptions, feedback: Feedback) -> None:
    if garbled := [name for name in rows.tenant.tolist() if "\ufffd" in name]:
        feedback.warn(f"Some letters cannot be read, as in {garbled[0]}. Set the layer's encoding.")
    classes, wording = set(rows["class"].unique()) - {"", MIXED, OTHER}, assumptions.wording
    if classes and classes.isdisjoint(wording.classes):
        feedback.warn(
            f"The register's classes ({some(sorted(classes))}) include neither {wording.house} nor "
            f"{wording.shop}. Give your words for a house and a shop under [uses] in wording.toml."
        )
    points = xy(rows)[located(rows)]
    if (spots := len(pd.unique(points @ (1, 1j)))) * _ROWS_A_POINT < len(points):
        feedback.warn(
            f"The register's {len(points):,} located rows lie on only {counted(spots, 'point')}. If its "
            "coordinates were rounded, save them again with at least five decimals of a degree."
        )


def _unique_ids(ids: pd.Series, feedback: Feedback) -> pd.Series:
    ids = ids.str.replace(";", ",")
    unclear = ids.duplicated(keep=False) | (ids == "")
    if not unclear.any():
        return ids
    mended = ids.where(~unclear, [f"{each}#{n}" if each else f"row-{n}" for n, each in enumerate(ids, 1)])
    feedback.warn(
        f"Empty or repeated row ids were given their row's position: {some(list(mended[unclear]))}."
    )
    return mended


def _rents(cells: pd.Series, texts: pd.Series, feedback: Feedback) -> np.ndarray:
    amounts = numbers(cells, "the register's rents")
    if len(unread := texts[np.isnan(amounts) & (texts != "")]):
        feedback.warn(
            f"{len(unread):,} rents are no numbers, and count as unknown: {some(list(unread.unique()), 3)}."
        )
    return amounts


def _unplace_strays(rows: gpd.GeoDataFrame) -> None:
    """Missing coordinates that were written as 0, 0 and then reprojected would pass for a place."""
    points = xy(rows)
    stray = np.hypot(*(points - np.nanmedian(points, axis=0)).T) > STRAY_KM * 1000
    reasons = f"over {STRAY_KM} km from the others", "with no location"
    rows["unplaced"] = np.select([stray, ~located(rows)], reasons, "").astype(object)
    if stray.all():
        raise InputError(
            "The register's rows lie far from each other. Check its coordinates, and their system."
        )
    rows.loc[stray, "geometry"] = None


def _fill_uses(
    rows: gpd.GeoDataFrame, lacking: list[str], assumptions: Assumptions, feedback: Feedback
) -> None:
    """Where no column gives them, they are read from the function."""
    roles, rows["from_text"] = [role for role in _IN_FUNCTION if role in lacking], ""
    if {"function", "class", "uses"} <= set(lacking):
        rows["class"] = rows["uses"] = assumptions.wording.shop
        feedback.warn("No column says what each property is, so every row is taken as a shop.")
    elif roles and "function" not in lacking:
        read = FunctionReader(assumptions).read
        found = pd.DataFrame(map(read, rows.function.tolist()), rows.index, _IN_FUNCTION, object)
        rows[roles], rows["from_text"] = found[roles], ",".join(roles)
        feedback.info(
            f"Read from the function's words: {', '.join(roles)}. Of {len(rows):,} rows, "
            f"{(found.uses != '').sum():,} name a use, and {(found.trade != '').sum():,} a shop's trade."
        )
        if "uses" in roles and len(unread := rows.function[(found.uses == "") & (rows.function != "")]):
            commonest = some(list(unread.value_counts().index))
            feedback.info(f"These functions have no word that is in wording.toml: {commonest}.")


def _fill_districts(rows: gpd.GeoDataFrame, parishes: gpd.GeoDataFrame, feedback: Feedback) -> None:
    row, polygon = parishes.sindex.query(rows.geometry, predicate="intersects", sort=True)
    for role, names in {"parish": ("parish", "name"), "sestiere": ("sestiere",)}.items():
        found = pd.Series(text(parishes, find_column(parishes.columns, names)).to_numpy()[polygon], index=row)
        found = found[~found.index.duplicated()].reindex(rows.index, fill_value="")
        # A polygon's spelling may differ from the register's, so take the one that its other rows use.
        usual = rows[role][rows[role] != ""].groupby(found).agg(lambda values: values.mode().iloc[0])
        empty = (rows[role] == "") & (found != "")
        if empty.any():
            rows.loc[empty, role] = [usual.get(name, name) for name in found[empty]]
            feedback.info(f"{empty.sum():,} rows took their {role} from the parish polygons.")
