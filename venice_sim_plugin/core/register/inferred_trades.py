"""Gives a trade to rows for which the register records none: ovens, inns, boatyards and the like."""

from functools import cache, lru_cache
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.text import fold
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from .functions import MIXED, FunctionReader, all_uses
from .names import trade_after_name
from .trades import Vocabulary

# The values of the column `trade_basis`.
RECORDED = "recorded"
FROM_FUNCTION = "function"  # the register's description of the property
FROM_NAME = "name"  # as in "Adriano Niel Peruchier"


class _Inference(NamedTuple):
    """What the words of one row show. The fields are columns of the register."""

    trade: str = ""  # as a column of trades would have it
    trade_basis: str = ""
    no_premises: str = ""  # if it mentions a place of work but is none, the reason


def with_inferred_trades(
    register: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions
) -> gpd.GeoDataFrame:
    """The register with more trades, and with the columns `trade_basis` and `no_premises`.

    A plain house or store that turns out to be a place of work becomes a row of mixed class.
    """
    wording = assumptions.wording
    is_recorded = (register.trade != "").to_numpy(bool)
    rows = register.assign(trade_basis=np.where(is_recorded, RECORDED, "").astype(object), no_premises="")
    names_trades = wording.premises or wording.trade_after_name or wording.whole_phrases
    if not (settings.method.identity.infers_trades and names_trades):
        return rows

    reader = _reader_for(assumptions)
    cells = zip(
        *(rows[name][~is_recorded].tolist() for name in ("function", "tenant", "class", "uses")), strict=True
    )
    found = pd.DataFrame([reader.read(*row) for row in cells], columns=_Inference._fields, dtype=object)
    rows.loc[~is_recorded, list(_Inference._fields)] = found.to_numpy()
    is_now_a_workplace = (
        ~is_recorded & (rows.trade != "") & rows["class"].isin([wording.house, wording.store])
    )
    rows.loc[is_now_a_workplace, "class"] = MIXED
    return rows


@lru_cache(1)
def _reader_for(assumptions: Assumptions) -> "_RowReader":
    """One reader for the several steps that read one register."""
    return _RowReader(assumptions)


class _RowReader:
    """Reads a row's function, and then its tenant, by the tables of wording.toml."""

    def __init__(self, assumptions: Assumptions) -> None:
        self._wording = assumptions.wording
        self._trade_words = Vocabulary(assumptions.trades).spellings
        self._functions = FunctionReader(assumptions)
        self._read_shop = cache(self._functions.read)
        self._all_uses = cache(all_uses)
        self._premises = cache(self._find_premises)

    def read(self, function: str, tenant: str, row_class: str, uses: str) -> _Inference:
        """The trade of a row that has none recorded; empty if its words show none either."""
        if self._wording.whole_phrases:
            keepers = map(self._functions.keeper_of, sorted(self._all_uses(row_class, uses)))
            if trade := self._read_shop(function).trade or next(filter(None, keepers), ""):
                return _Inference(trade, FROM_FUNCTION)
        is_shop = self._wording.shop in self._all_uses(row_class, uses)
        if is_shop and self._wording.premises and (trade := self._read_shop(function).trade):
            return _Inference(trade, FROM_FUNCTION)
        premises = self._premises(function)
        if premises.trade or not is_shop:
            return premises
        if self._wording.trade_after_name and (
            word := trade_after_name(tenant, self._wording, self._trade_words)
        ):
            return _Inference(word.upper(), FROM_NAME)
        return _Inference()

    def _find_premises(self, function: str) -> _Inference:
        """The trade whose premises a function names, unless it only mentions them."""
        whole = fold(function)
        trades = [trade for trade, pattern in self._wording.premises.items() if pattern.search(whole)]
        if not trades:
            return _Inference()
        for reason, pattern in self._wording.not_premises.items():
            if pattern.search(whole):
                return _Inference(no_premises=reason)
        return _Inference(trades[0].upper(), FROM_FUNCTION)
