"""Finds the people of a register, with their shops and homes."""

from dataclasses import dataclass, field
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.text import tokens
from ..config.context import RunContext
from ..config.corrections import Correction
from ..config.settings import Settings
from ..tables.frames import stack
from ..tables.geometry import located
from ..tables.omissions import report_left_out
from ..tables.order import by_id
from ..tables.people import agent_ids_by_row
from .backgrounds import with_backgrounds
from .corrections import with_corrected_rows
from .householders import householders
from .identities import join_rows
from .inferred_trades import RECORDED
from .links import links_layer, links_that_count, links_to_list, score_links, spelling_variants
from .livelihoods import shopkeepers_trade
from .merchant_table import merchant_table
from .namesakes import report_namesakes
from .row_keys import keyed_rows
from .tallies import report_counts
from .trades import Vocabulary
from .unused_rows import reasons_to_leave_out, rows_left_out, why_there_are_no_merchants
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

    reasons = reasons_to_leave_out(rows, settings)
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
    omitted = rows_left_out(rows, of_a_merchant, reasons, unlocated, settings)
    report_left_out(omitted, feedback)
    if people.empty:
        raise InputError(why_there_are_no_merchants(rows, settings))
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
