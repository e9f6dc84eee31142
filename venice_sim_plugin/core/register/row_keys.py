"""What the steps need to know of each row: whose name it bears, and whether it is a house or a shop."""

from functools import cache
from typing import Any, TypeAlias

import geopandas as gpd
import numpy as np

from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..tables.frames import text
from .functions import uses_of_rows
from .further_rows import entries
from .inferred_trades import with_inferred_trades
from .listings import CENSUS
from .livelihoods import names_a_shop
from .names import name_key, usual_spelling
from .trades import Vocabulary

# One row of a table, from `itertuples`. Its columns are attributes, and `Index` is its label in the table.
Row: TypeAlias = Any


def keyed_rows(register: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """The register with the trades that the method infers, and with six more columns.

    - `key` is the same for rows of one name, and empty if the tenant is no person.
    - `spelling` is also the same for the variants of a name.
    - `house` marks a row whose class is a plain house.
    - `dwelling` marks any row that can be lived in, such as a house with a shop.
    - `shop` marks a row that has a shopkeeper's trade, or a shop among its uses.
    - `personal` marks any other row that stands for a person, who takes part in every population: one with
      an occupation or a household, and any row of a directory or a census.
    """
    wording = assumptions.wording
    rule = settings.method.identity

    vocabulary = Vocabulary(assumptions.trades)
    tenants = register.tenant.tolist()
    if rule.tidies_names:
        trade_words = vocabulary.spellings
        key_of = {tenant: name_key(tenant, wording, trade_words) for tenant in set(tenants)}
        spelling_of = {tenant: usual_spelling(key, wording) for tenant, key in key_of.items()}
    else:
        key_of = {tenant: tenant.lower() for tenant in set(tenants)}
        spelling_of = key_of

    row_uses = uses_of_rows(register)
    used_as_dwelling = np.array([not uses.isdisjoint(wording.dwellings) for uses in row_uses], bool)
    used_as_shop = np.array([wording.shop in uses for uses in row_uses], bool)
    rows = with_inferred_trades(register, settings, assumptions)
    has_trade = (rows.trade != "").to_numpy(bool)
    has_shop_trade = has_trade  # the study knows no other
    if rule.allows_householders:
        has_shop_trade = rows.trade.map(cache(lambda cell: names_a_shop(cell, vocabulary))).to_numpy(bool)
    is_shop = has_shop_trade | used_as_shop
    is_of_a_person = has_trade | (text(rows, "listing") != "") | (text(rows, "household_row") != "")
    rows = rows.assign(
        key=np.array([key_of[tenant] for tenant in tenants], object),
        spelling=np.array([spelling_of[tenant] for tenant in tenants], object),
        house=rows["class"] == wording.house,
        dwelling=used_as_dwelling,
        shop=is_shop,
        personal=is_of_a_person & ~is_shop & rule.allows_householders,
    )
    if "unnamed" in rows or "listing" in rows:
        rows = _keyed_by_entry(rows)
    if rule.reads_trades_from_text or not trades_are_from_text(register):
        return rows
    return rows.assign(trade="")  # the study read no free text


def _keyed_by_entry(rows: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The rows, where each entry with no name, and each of a census, is a person who has no namesake."""
    own_keys = "#" + entries(rows)
    is_unnamed = text(rows, "unnamed") != ""
    is_counted_once = (text(rows, "listing") == CENSUS) & (rows.key != "")
    return rows.assign(
        key=rows.key.mask(is_unnamed, own_keys),
        spelling=rows.spelling.mask(is_unnamed | is_counted_once, own_keys),
    )


def trades_are_from_text(register: gpd.GeoDataFrame) -> bool:
    """Whether the register has no column of trades, so that they were read from each row's function."""
    if register.empty:
        return False
    roles_from_text = register.from_text.iloc[0].split(",")  # the same in every row
    return "trade" in roles_from_text
