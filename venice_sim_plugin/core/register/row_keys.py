"""What the steps need to know of each row: whose name it bears, and whether it is a house or a shop."""

from functools import cache
from typing import Any, TypeAlias

import geopandas as gpd
import numpy as np

from ..config.assumptions import Assumptions
from ..config.settings import Settings
from .functions import all_uses
from .inferred_trades import with_inferred_trades
from .names import name_key, usual_spelling
from .trades import Vocabulary

# One row of a table, from `itertuples`. Its columns are attributes, and `Index` is its label in the table.
Row: TypeAlias = Any


def keyed_rows(register: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """The register with the trades that the method infers, and with five more columns.

    - `key` is the same for rows of one name, and empty if the tenant is no person.
    - `spelling` is also the same for the variants of a name.
    - `house` marks a row whose class is a plain house.
    - `dwelling` marks any row that can be lived in, such as a house with a shop.
    - `shop` marks a row that has a trade, or a shop among its uses.
    """
    wording = assumptions.wording
    rule = settings.method.identity

    tenants = register.tenant.tolist()
    if rule.tidies_names:
        trade_words = Vocabulary(assumptions.trades).spellings
        key_of = {tenant: name_key(tenant, wording, trade_words) for tenant in set(tenants)}
        spelling_of = {tenant: usual_spelling(key, wording) for tenant, key in key_of.items()}
    else:
        key_of = {tenant: tenant.lower() for tenant in set(tenants)}
        spelling_of = key_of

    row_uses = list(map(cache(all_uses), register["class"].tolist(), register["uses"].tolist()))
    used_as_dwelling = np.array([not uses.isdisjoint(wording.dwellings) for uses in row_uses], bool)
    used_as_shop = np.array([wording.shop in uses for uses in row_uses], bool)
    rows = with_inferred_trades(register, settings, assumptions)
    rows = rows.assign(
        key=np.array([key_of[tenant] for tenant in tenants], object),
        spelling=np.array([spelling_of[tenant] for tenant in tenants], object),
        house=rows["class"] == wording.house,
        dwelling=used_as_dwelling,
        shop=(rows.trade != "") | used_as_shop,
    )
    if rule.reads_trades_from_text or not trades_are_from_text(register):
        return rows
    return rows.assign(trade="")  # the study read no free text


def trades_are_from_text(register: gpd.GeoDataFrame) -> bool:
    """Whether the register has no column of trades, so that they were read from each row's function."""
    if register.empty:
        return False
    roles_from_text = register.from_text.iloc[0].split(",")  # the same in every row
    return "trade" in roles_from_text
