"""Finds the shopkeepers in a register, with their shops and homes."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import join_ids, some, split_ids, tokens
from ..config.assumptions import Assumptions
from ..config.roles import MERCHANT
from ..config.settings import DEFAULTS, Settings
from ..network.graph import as_complex
from ..tables.coordinates import WGS84
from ..tables.frames import left_out, located, report_left_out, stack, text, xy
from ..tables.order import by_id
from .homes import person_entry
from .households import household_heads
from .identities import join_rows, links_layer, read_verdicts, score_links, split_variants
from .names import without_preamble
from .row_keys import keyed_rows, trades_from_text
from .trades import Vocabulary

SAME_SPOT_M = 0.5
KNOWN_HOMES = ("house row", "house-and-shop row")


@dataclass(frozen=True)
class Resolution:
    merchants: gpd.GeoDataFrame  # at their homes
    shops: gpd.GeoDataFrame
    links: gpd.GeoDataFrame
    left_out: gpd.GeoDataFrame
    variants: gpd.GeoDataFrame  # pairs of rows whose names may be one, spelt in two ways


def resolve_merchants(
    register: gpd.GeoDataFrame,
    *,
    verdicts: pd.DataFrame | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Resolution:
    """Group the rows of a register from `read_register` into merchants.

    With the setting `population="city"`, the heads of all other households are among them.

    `verdicts` overrules the scores: a table of `row_a`, `row_b` and `verdict` ("same" or "different").

    >>> resolve_merchants(register, settings=Settings(preset="published")).merchants
    """
    assumptions = assumptions or Assumptions()
    vocabulary = Vocabulary(assumptions.trades)
    if (
        settings.row_order == "id" and not settings.method.identity.rows_in_file_order
    ):  # the study goes by the file's order
        register = by_id(register)
    nowhere = register[~located(register)]
    rows = keyed_rows(register[located(register)].reset_index(drop=True), settings, assumptions)
    feedback.progress(0.2)
    links = score_links(rows, read_verdicts(verdicts, rows, feedback), vocabulary, settings)
    links, variants = split_variants(rows, links, settings)
    rows["person"] = join_rows(rows, links, settings.link_threshold)
    feedback.progress(0.5)

    reasons = _reasons_to_leave_out(rows, settings)
    kept = rows[rows.person.isin(rows.person[rows.shop & (reasons == "")])]
    unused = rows[rows.shop & ~rows.index.isin(kept.index)]
    omitted = stack(
        [
            left_out("merchants", unused, unused["id"], unused.tenant, reasons[unused.index]),
            left_out("merchants", nowhere, nowhere["id"], nowhere.tenant, "row " + nowhere.unplaced),
        ]
    )
    report_left_out(omitted, feedback)
    if kept.empty:
        raise InputError(_why_none(rows, settings))
    shops = kept[kept.shop & (kept.trade != "" if settings.method.identity.shops_need_a_trade else True)]
    rows["agent_id"] = rows.person.map(
        "M-" + shops.sort_values("id").drop_duplicates("person").set_index("person")["id"]
    ).fillna("")
    merchants = _merchants(rows, shops, vocabulary, settings, assumptions)
    feedback.progress(0.9)
    _report(merchants, rows, len(kept), len(omitted), len(register), vocabulary, feedback)
    if settings.population == "city":
        merchants, passed_over = _with_households(merchants, rows, settings, assumptions, feedback)
        omitted = stack([omitted, passed_over])
    shops = shops[["id", "tenant", "function", "trade", "parish", "rent", "address", "synthetic", "geometry"]]
    shops = shops.rename(columns={"id": "row_id", "trade": "trade_as_recorded"})
    trades = [vocabulary.main(tokens(each)) for each in shops.trade_as_recorded]
    shops.insert(0, "agent_id", rows.agent_id)
    shops.insert(2, "trade", [trade.english for trade in trades])
    shops.insert(3, "category", [trade.category for trade in trades])
    links, variants = (links_layer(rows, each, settings.link_threshold) for each in (links, variants))
    variants = variants[~variants.joined | settings.merge_spellings].reset_index(drop=True)
    if len(variants):
        fate = "scored as one name" if settings.merge_spellings else "kept apart, and listed for review"
        feedback.info(f"{len(variants):,} pairs of spellings may be one name. They are {fate}.")
    return Resolution(merchants, shops.reset_index(drop=True), links, omitted, variants)


def _why_none(rows: gpd.GeoDataFrame, settings: Settings) -> str:
    traded, named = (rows.trade != "").sum(), (rows.shop & (rows.key != "")).sum()
    if settings.method.identity.shops_need_a_trade and named and not traded:
        remedy = (
            "The published method takes only shops with a trade, from a trade column. Use the default method."
        )
    elif settings.method.identity.names_need_two_rows and named:
        remedy = "The published method also needs a name on two rows. Use the default method."
    elif named:
        remedy = "Turn off the setting known_trades_only, or check the trade column."
    elif not rows.shop.any() and trades_from_text(rows):
        remedy = (
            "No function has a word for a shop. If it holds trades, choose it as the trade; else add its "
            "words to wording.toml."
        )
    elif not rows.shop.any():
        remedy = "Check the trade column, or give your class for a shop under [uses] in wording.toml."
    else:
        remedy = "Check the tenant and trade columns."
    return (
        f"The register yields no merchants: of its {rows.shop.sum():,} shop rows, {traded:,} have a trade "
        f"and {named:,} name a person. {remedy}"
    )


def _with_households(
    merchants: gpd.GeoDataFrame,
    rows: gpd.GeoDataFrame,
    settings: Settings,
    assumptions: Assumptions,
    feedback: Feedback,
) -> tuple[gpd.GeoDataFrame, gpd.GeoDataFrame]:
    """Everyone, and the other rows that are nobody's. It fills in the rows' `agent_id`."""
    heads = household_heads(rows, settings, assumptions)
    people = stack([merchants, heads])
    owner = {
        row: who
        for who, own in zip(people.agent_id, people.source_rows, strict=True)
        for row in split_ids(own)
    }
    rows["agent_id"] = rows["id"].map(owner).fillna("")
    unused = rows[(rows.agent_id == "") & ~rows.shop]
    reasons = np.where(
        unused.dwelling, "dwelling with no person named as tenant", "neither a dwelling nor a workplace"
    )
    omitted = left_out("merchants", unused, unused["id"], unused.tenant, reasons)
    report_left_out(omitted, feedback)
    uses = {*rows["class"], *(use for each in rows.uses.unique() for use in tokens(each))}
    roles = assumptions.roles.by_name.values()
    if idle := [role.name for role in roles if role.works_at and not role.works_at & uses]:
        feedback.warn(f"No row has a use that is the works_at of {some(idle)}, so they work at home.")
    given = set(text(heads, "role"))
    unheld = {
        role.name: role.heading for role in roles if role.name not in given and not role.shares["member"]
    }
    assumptions.report_unmatched("roles.toml", "Nobody in the register has these roles", unheld, feedback)
    attested = (text(heads, "role_basis") == "attested").sum()
    feedback.info(
        f"{len(heads):,} other heads of household: {attested:,} with a role in the register, the rest "
        "assigned one."
    )
    return people, omitted


def _reasons_to_leave_out(rows: pd.DataFrame, settings: Settings) -> pd.Series:
    """Why each row, if it is a shop, does not make a merchant by itself; empty if it does."""
    named = (rows.key != "").groupby(rows.person).transform("any")
    reasons = {
        "shop with no tenant named": ~named & (rows.tenant == ""),
        "shop whose tenant is not a person": ~named,
        "shop with no trade recorded": (rows.trade == "")
        & (settings.method.identity.shops_need_a_trade or settings.known_trades_only),
        "shop whose tenant has only this row": (
            settings.method.identity.names_need_two_rows
            & ~rows.key.duplicated(keep=False)
            & ~rows.person.duplicated(keep=False)
        ),
    }
    return pd.Series(np.select(list(reasons.values()), list(reasons), ""), rows.index)


def _merchants(
    rows: gpd.GeoDataFrame,
    shops: gpd.GeoDataFrame,
    vocabulary: Vocabulary,
    settings: Settings,
    assumptions: Assumptions,
) -> gpd.GeoDataFrame:
    points, dwellings = xy(rows), np.flatnonzero(rows.house & settings.draw_unknown_homes)
    needed = pd.DataFrame(rows.drop(columns="geometry"))[(rows.agent_id != "") | rows.index.isin(dwellings)]
    records = {row.Index: row for row in needed.astype(object).itertuples()}
    degrees = dict(zip(shops.index, xy(shops.to_crs(WGS84)).tolist(), strict=True))
    spots = as_complex(points).tolist()
    nearby = KDTree(points[dwellings])
    people = defaultdict(list)
    for row in records.values():
        if row.agent_id:
            people[row.agent_id].append(row)
    merchants, homes = [], []
    for agent_id, own in sorted(people.items()):
        own_shops = [row for row in own if row.Index in degrees]
        home, basis = _home(own, own_shops, settings)
        if basis == "unknown" and settings.draw_unknown_homes:
            around = nearby.query_ball_point(points[home.Index], settings.home_radius_m, return_sorted=True)
            # Where one lives decides one's community, so a drawn home must not change it.
            community = assumptions.wording.community
            choices = [
                records[i]
                for i in dwellings[around]
                if community(records[i].parish) == community(home.parish)
            ]
            if choices:
                home, basis = (
                    choices[int(keyed_uniform(settings.seed, "home", agent_id) * len(choices))],
                    "drawn",
                )
        entry = next(row.tenant for row in (*own_shops, *own) if row.key)
        words = [word for row in own_shops for word in tokens(row.trade)]
        trade = vocabulary.main(words)
        apart = min(abs(spots[row.Index] - spots[home.Index]) for row in own_shops)
        merchants.append(
            {
                "agent_id": agent_id,
                "name": entry
                if not settings.method.identity.tidies_names
                else without_preamble(entry, assumptions.wording),
                "role": MERCHANT,
                "trade": trade.english,
                "category": trade.category,
                "trade_as_recorded": ",".join(dict.fromkeys(words)),
                "role_basis": "attested",
            }
            | person_entry(
                home,
                basis,
                apart < SAME_SPOT_M,
                {row.id: degrees[row.Index] for row in own_shops},
                assumptions,
            )
            | {"source_rows": join_ids(row.id for row in own)}
        )
        homes.append(points[home.Index])
    return gpd.GeoDataFrame(merchants, geometry=shapely.points(homes), crs=rows.crs)


def _home(own: list[Any], shops: list[Any], settings: Settings) -> tuple[Any, str]:
    if house := next((row for row in own if row.house), None):
        return house, "house row"
    if settings.method.identity.first_row_is_home:
        return own[0], "house-and-shop row" if own[0].dwelling and own[0].shop else "first row"
    if dwelling := next((row for row in (*shops, *own) if row.dwelling), None):
        return dwelling, "house-and-shop row" if dwelling.shop else "house row"
    return shops[0], "unknown"


def _report(
    merchants: pd.DataFrame,
    rows: pd.DataFrame,
    used: int,
    omitted: int,
    total: int,
    vocabulary: Vocabulary,
    feedback: Feedback,
) -> None:
    names = rows[(rows.agent_id != "") & (rows.key != "")].drop_duplicates("agent_id").key.nunique()
    feedback.info(
        f"{len(merchants):,} merchants under {names:,} names. Of {total:,} rows, {used:,} are theirs, "
        f"{omitted:,} listed as left out, and {total - used - omitted:,} neither a shop nor a merchant's."
    )
    homes = ", ".join(f"{count:,} {basis}" for basis, count in merchants.home_basis.value_counts().items())
    feedback.info(f"Homes: {homes}.")
    words = {word for each in merchants.trade_as_recorded for word in tokens(each)}
    if strange := sorted(word for word in words if not vocabulary.knows(word)):
        feedback.info(
            f"Trades not in trades.csv keep their own name and a shopkeeper's hours: {some(strange)}."
        )
