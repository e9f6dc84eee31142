"""Says why a row of the register gives no person, or why the whole register gives none."""

import geopandas as gpd
import numpy as np
import pandas as pd

from ..config.settings import Settings
from ..tables.frames import first_that_holds, stack
from ..tables.omissions import left_out
from .row_keys import trades_are_from_text


def reasons_to_leave_out(rows: pd.DataFrame, settings: Settings) -> pd.Series:
    """Why each row, if it is or mentions a shop, does not make a merchant by itself; empty if it does."""
    rule = settings.method.identity
    identity_has_name = (rows.key != "").groupby(rows.identity).transform("any")
    reasons = {
        "shop with no tenant named": ~identity_has_name & (rows.tenant == ""),
        "shop whose tenant is not a person": ~identity_has_name,
    }
    if rule.shops_need_a_trade or settings.known_trades_only:
        reasons["shop with no trade recorded"] = rows.trade == ""
    if rule.names_need_two_rows:
        has_other_rows = rows.key.duplicated(keep=False) | rows.identity.duplicated(keep=False)
        reasons["shop whose tenant has only this row"] = ~has_other_rows
    found = pd.Series(first_that_holds(reasons), rows.index)
    return found.where(rows.no_premises == "", rows.no_premises)


def rows_left_out(
    rows: gpd.GeoDataFrame,
    of_a_merchant: pd.Series,
    reasons: pd.Series,
    unlocated: gpd.GeoDataFrame,
    settings: Settings,
) -> gpd.GeoDataFrame:
    """The shops that are no merchant's, the rows with no point, and others that are nobody's, with why.

    `reasons` are those that `reasons_to_leave_out` gives for the `rows`.
    """
    unused_shops = rows[(rows.shop | (rows.no_premises != "")) & ~of_a_merchant]
    parts = [
        _left_out(unused_shops, reasons[unused_shops.index]),
        _left_out(unlocated, "row " + unlocated.unplaced),
        _rows_of_nobody(rows, settings),
    ]
    return stack(parts)


def why_there_are_no_merchants(rows: gpd.GeoDataFrame, settings: Settings) -> str:
    """The message for a register that yields nobody, with the likeliest remedy."""
    rule = settings.method.identity
    shop_count = rows.shop.sum()
    with_trade = (rows.trade != "").sum()
    with_name = (rows.shop & (rows.key != "")).sum()
    if with_name and not with_trade and rule.shops_need_a_trade:
        remedy = (
            "The published method takes only shops with a trade, from a trade column. Use the default method."
        )
    elif with_name and rule.names_need_two_rows:
        remedy = "The published method also needs a name on two rows. Use the default method."
    elif with_name:
        remedy = "Turn off the setting known_trades_only, or check the trade column."
    elif shop_count:
        remedy = "Check the tenant and trade columns."
    elif trades_are_from_text(rows):
        remedy = (
            "No function has a word for a shop. If it holds trades, choose it as the trade; else add its "
            "words to wording.toml."
        )
    else:
        remedy = "Check the trade column, or give your class for a shop under [uses] in wording.toml."
    return (
        f"The register yields no merchants: of its {shop_count:,} shop rows, {with_trade:,} have a trade "
        f"and {with_name:,} name a person. {remedy}"
    )


def _rows_of_nobody(rows: gpd.GeoDataFrame, settings: Settings) -> gpd.GeoDataFrame:
    """The rows, other than shops, that might have given the population a person, and did not."""
    is_wanted = rows.personal | settings.has_householders
    unused = rows[is_wanted & (rows.agent_id == "") & ~rows.shop & (rows.no_premises == "")]
    if "listing" in unused:  # a directory or a census, each of whose rows should be somebody
        return _left_out(unused, "entry that names no single person")
    reasons = {
        "dwelling with no person named as tenant": unused.dwelling,
        "occupation with no person named": unused.trade != "",
    }
    found = first_that_holds(reasons, default="neither a dwelling nor a workplace")
    return _left_out(unused, found)


def _left_out(rows: gpd.GeoDataFrame, reasons: str | pd.Series | np.ndarray) -> gpd.GeoDataFrame:
    return left_out("merchants", rows, rows["id"], rows.tenant, reasons)
