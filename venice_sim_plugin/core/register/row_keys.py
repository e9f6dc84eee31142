"""What the steps need to know of each row: whose name it bears, and whether it is a house or a shop."""

from functools import cache

import geopandas as gpd
import numpy as np

from ..base.text import tokens
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from .names import name_key, usual_spelling
from .trades import Vocabulary


def keyed_rows(register: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Rows of one name share a `key`, empty for no person, and its variants share a `spelling`.

    Three flags mark a plain `house`, any `dwelling`, and a `shop`.
    """
    wording, trades = assumptions.wording, Vocabulary(assumptions.trades).spellings

    @cache
    def names(tenant: str) -> tuple[str, str]:
        if not settings.method.identity.tidies_names:
            return tenant.lower(), tenant.lower()
        return (key := name_key(tenant, wording, trades)), usual_spelling(key, wording)

    @cache
    def flags(kind: str, more: str) -> tuple[bool, bool]:
        uses = {kind, *tokens(more)}
        return not uses.isdisjoint(wording.dwellings), wording.shop in uses

    key, spelling = np.array(list(map(names, register.tenant.tolist())), object).reshape(-1, 2).T
    uses = map(flags, register["class"].tolist(), register["uses"].tolist())
    dwelling, shop = np.array(list(uses), bool).reshape(-1, 2).T
    shop, house = (register.trade != "") | shop, register["class"] == wording.house
    if not settings.method.identity.reads_trades_from_text and trades_from_text(
        register
    ):  # the study read no free text
        register = register.assign(trade="")
    return register.assign(key=key, spelling=spelling, house=house, dwelling=dwelling, shop=shop)


def trades_from_text(register: gpd.GeoDataFrame) -> bool:
    return any("trade" in each for each in register.from_text[:1])
