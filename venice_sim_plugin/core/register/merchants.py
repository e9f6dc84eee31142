"""Finds the people of a register, with their shops and homes."""

from dataclasses import dataclass, field
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.text import tokens
from ..config.context import RunContext
from ..config.corrections import Correction
from ..config.settings import Settings
from ..tables.frames import first_that_holds, stack
from ..tables.geometry import located
from ..tables.omissions import left_out, report_left_out
from ..tables.order import by_id
from ..tables.people import agent_ids_by_row
from .backgrounds import with_backgrounds
from .corrections import with_corrected_rows
from .households import householders
from .identities import join_rows
from .inferred_trades import RECORDED
from .links import links_layer, links_that_count, links_to_list, score_links, spelling_variants
from .livelihoods import shopkeepers_trade
from .merchant_table import merchant_table
from .namesakes import report_namesakes
from .row_keys import keyed_rows, trades_are_from_text
from .tallies import report_counts
from .trades import Vocabulary
from .verdicts import read_verdicts
from .vitals import recorded_sexes
from .years import register_in_year

# The register's columns that the layer of shops keeps.
_SHOP_COLUMNS = ["id", "tenant", "function", "trade", "parish", "rent", "address", "synthetic", "geometry"]


@dataclass(frozen=True)
class Resolution:
    """The merchants of a register, with the evidence for them."""

    merchants: gpd.GeoDataFrame  # at their homes
    shops: gpd.GeoDataFrame  # the rows that are their shops
    links: gpd.GeoDataFrame  # pairs of rows that bear one name, with their scores and what became of them
    left_out: gpd.GeoDataFrame  # the rows that could not be used, each with the reason
    variants: gpd.GeoDataFrame  # pairs of rows whose names may be one, spelt in two ways
    # For each row of the register, what became of it.
    fates: pd.DataFrame = field(default_factory=pd.DataFrame)


class Tenants(NamedTuple):
    """The people whom a register names, before any of them is given work or a family."""

    resolution: Resolution
    rows: gpd.GeoDataFrame  # the keyed rows that have a point


def read_tenants(
    register: gpd.GeoDataFrame,
    verdicts: pd.DataFrame | None,
    corrections: list[Correction],
    context: RunContext,
) -> Tenants:
    """Group the rows into merchants, and into those other people whom the population has."""
    settings = context.settings
    feedback = context.feedback
    vocabulary = Vocabulary(context.assumptions.trades)
    register = register_in_year(_in_order(register, settings), context)
    unlocated = register[~located(register)]
    rows = keyed_rows(register[located(register)].reset_index(drop=True), settings, context.assumptions)
    if rows.empty:
        raise InputError(f"No row of the year {settings.year} has a location. Choose another year.")
    if "sex" in rows:
        rows["recorded_sex"] = recorded_sexes(rows, context)
    feedback.progress(0.2)

    all_links = score_links(rows, read_verdicts(verdicts, corrections, rows, context), context)
    links = links_that_count(rows, all_links, settings)
    rows["identity"] = join_rows(rows, links, settings.link_threshold)
    report_namesakes(rows, links, feedback)
    if corrections:
        rows = with_corrected_rows(rows, corrections, context.assumptions)
    feedback.progress(0.5)

    reasons = _reasons_to_leave_out(rows, settings)
    of_a_merchant = rows.identity.isin(rows.identity[rows.shop & (reasons == "")])
    shops = rows[rows.shop & of_a_merchant]
    if settings.method.identity.shops_need_a_trade:
        shops = shops[shops.trade != ""]
    rows["agent_id"] = _merchant_ids(rows, shops)
    merchants = merchant_table(rows, shops, vocabulary, context)
    feedback.progress(0.9)

    people = merchants
    if settings.has_householders or rows.personal.any():
        others = householders(rows, context)
        people = stack([merchants, others]) if len(merchants) else others
    if len(people) > len(merchants):
        rows["agent_id"] = rows["id"].map(agent_ids_by_row(people)).fillna("")
    unused_shops = rows[(rows.shop | (rows.no_premises != "")) & ~of_a_merchant]
    omitted = stack([_rows_left_out(unused_shops, reasons, unlocated), _rows_of_nobody(rows, settings)])
    report_left_out(omitted, feedback)
    if people.empty:
        raise InputError(_why_there_are_no_merchants(rows, settings))
    report_counts(people, rows, omitted, feedback, total=len(register))

    resolution = Resolution(
        merchants=with_backgrounds(people, rows, context),
        shops=_shops_layer(shops, rows.agent_id, vocabulary),
        links=links_layer(rows, links_to_list(rows, links, feedback), settings.link_threshold),
        left_out=omitted,
        variants=_variants_for_review(rows, all_links, context),
    )
    return Tenants(resolution, rows)


def _in_order(register: gpd.GeoDataFrame, settings: Settings) -> gpd.GeoDataFrame:
    """The rows in the order that settles ties. The study goes by the file's order."""
    if settings.method.identity.rows_in_file_order or settings.row_order != "id":
        return register
    return by_id(register)


def _reasons_to_leave_out(rows: pd.DataFrame, settings: Settings) -> pd.Series:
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


def _rows_left_out(
    unused_shops: gpd.GeoDataFrame, reasons: pd.Series, unlocated: gpd.GeoDataFrame
) -> gpd.GeoDataFrame:
    """The shops that are no merchant's, and the rows that have no point, each with the reason."""
    return stack(
        [
            _left_out(unused_shops, reasons[unused_shops.index]),
            _left_out(unlocated, "row " + unlocated.unplaced),
        ]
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


def _merchant_ids(rows: pd.DataFrame, shops: pd.DataFrame) -> pd.Series:
    """Each row's agent id: "M-" and the least id among its identity's shops; empty if it has none."""
    first_shops = shops.sort_values("id").drop_duplicates("identity")
    agent_id_by_identity = "M-" + first_shops.set_index("identity")["id"]
    return rows.identity.map(agent_id_by_identity).fillna("")


def _shops_layer(shops: gpd.GeoDataFrame, agent_ids: pd.Series, vocabulary: Vocabulary) -> gpd.GeoDataFrame:
    """The shops as they are given to the user, each with its merchant and its main trade in English."""
    layer = shops[_SHOP_COLUMNS].rename(columns={"id": "row_id", "trade": "trade_as_recorded"})
    trades = [shopkeepers_trade(tokens(cell), vocabulary) for cell in shops.trade.tolist()]
    layer["trade_as_recorded"] = layer.trade_as_recorded.where(shops.trade_basis == RECORDED, "")
    layer.insert(0, "agent_id", agent_ids[shops.index])
    layer.insert(2, "trade", [trade.english for trade in trades])
    layer.insert(3, "category", [trade.category for trade in trades])
    return layer.reset_index(drop=True)


def _variants_for_review(
    rows: gpd.GeoDataFrame, links: pd.DataFrame, context: RunContext
) -> gpd.GeoDataFrame:
    """The layer of spellings that may be one name. It also reports how many there are."""
    settings = context.settings
    variants = links_layer(rows, spelling_variants(rows, links), settings.link_threshold)
    if settings.merge_spellings:
        fate = "scored as one name"
    else:
        fate = "kept apart, and listed for review"
        variants = variants[~variants.joined]  # verdicts on other rows have settled the rest
    if len(variants):
        context.feedback.info(f"{len(variants):,} pairs of spellings may be one name. They are {fate}.")
    return variants.reset_index(drop=True)


def _why_there_are_no_merchants(rows: gpd.GeoDataFrame, settings: Settings) -> str:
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
