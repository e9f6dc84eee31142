"""Scores pairs of rows that bear one name, and joins them into people."""

import re
from functools import cache

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from networkx.utils import UnionFind

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.limits import MOST_PAIRS, MOST_UNDER_A_NAME
from ..base.text import fold, some, tokens
from ..config.settings import Settings
from ..tables.frames import plain_columns, require, text, xy
from .trades import UNKNOWN, Vocabulary

FACTORS = ["f_distance", "f_parish", "f_sestiere", "f_trade", "f_houses"]


def read_verdicts(table: pd.DataFrame | None, rows: pd.DataFrame, feedback: Feedback) -> pd.DataFrame:
    """The user's rulings as positions `a` < `b` in `rows`, and a `verdict`. Blank verdicts say nothing."""
    found: dict[tuple[int, int], str] = {}
    if table is not None:
        table = plain_columns(table, "table of verdicts")
        remedy = "It needs row_a, row_b and verdict, as in the Links output."
        require(table, ["row_a", "row_b", "verdict"], "table of verdicts", remedy)
        position = {row_id: index for index, row_id in enumerate(rows["id"])}
        cells = [text(table, name) for name in ("row_a", "row_b", "tenant_a", "tenant_b")]
        ruled = zip(text(table, "verdict").str.lower(), *cells, strict=True)
        for verdict, a, b, *tenants in (each for each in ruled if each[0]):
            if verdict not in ("same", "different"):
                raise InputError(f"The verdict on {a} and {b} is '{verdict}'. Write 'same' or 'different'.")
            if unknown := [f"'{each}'" for each in (a, b) if each not in position]:
                raise InputError(
                    f"A verdict names {some(unknown)}, but no located row of the register has that id. "
                    "Copy the ids from the Links output or from the register's id column."
                )
            for row_id, tenant in zip((a, b), tenants, strict=True):
                if tenant and fold(tenant) != fold(now := rows.tenant[position[row_id]]):
                    raise InputError(
                        f"A verdict takes {row_id} for '{tenant}', but in the register it is '{now}'. If "
                        "rows have moved, give the register an id column and rule again. If it is still that "
                        "row, clear the tenant beside the verdict."
                    )
            pair = min(position[a], position[b]), max(position[a], position[b])
            if found.setdefault(pair, verdict) != verdict:
                raise InputError(
                    f"{a} and {b} are ruled both same and different. Remove one of the verdicts."
                )
    if any(re.search(r"(^row-|#)\d+$", rows["id"][each]) for pair in found for each in pair):
        feedback.warn(
            "Your verdicts name rows by their position, and go wrong once a row is added or moved. Give the "
            "register an id column."
        )
    verdicts = pd.DataFrame(
        [(*pair, verdict) for pair, verdict in found.items()], columns=["a", "b", "verdict"]
    )
    return verdicts.astype({"a": int, "b": int, "verdict": object})


def score_links(
    rows: gpd.GeoDataFrame, verdicts: pd.DataFrame, vocabulary: Vocabulary, settings: Settings
) -> pd.DataFrame:
    """Every pair under one `spelling` of the population, and every ruled pair, with its score and factors."""
    links = _pairs(rows, settings).merge(verdicts, how="outer", on=["a", "b"], sort=True)
    links["verdict"] = text(links, "verdict")
    a, b = links.a.to_numpy(), links.b.to_numpy()

    def differ(column: str) -> np.ndarray:
        codes, values = pd.factorize(rows[column].map(cache(fold)))
        known = settings.method.identity.blank_district_differs | np.asarray(values != "")[codes]
        return np.asarray((codes[a] != codes[b]) & known[a] & known[b])

    anywhere = rows.key.isin(_rare_names(rows.key, settings)).to_numpy()[a]
    points, house, (codes, trades) = xy(rows), rows.house.to_numpy(), pd.factorize(rows.trade)
    links["metres"] = np.hypot(*(points[a] - points[b]).T)
    links["f_distance"] = np.where(anywhere, 1, 1 / (1 + links.metres / settings.link_distance_m))
    links["f_parish"] = np.where(differ("parish") & ~anywhere, settings.other_parish, 1.0)
    links["f_sestiere"] = np.where(differ("sestiere") & ~anywhere, settings.other_sestiere, 1.0)
    which, both = pd.factorize(codes[a] * len(trades) + codes[b])
    factors = [
        _trade_factor(trades[each // len(trades)], trades[each % len(trades)], vocabulary, settings)
        for each in both
    ]
    links["f_trade"] = np.array(factors, float)[which]
    links["f_houses"] = np.where(house[a] & house[b], 0.0, 1.0)
    return links.assign(score=links[FACTORS].prod(axis=1))


def _pairs(rows: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    codes, names = pd.factorize(rows.spelling)
    wanted = (np.bincount(codes, rows.shop, len(names)) > 0) | (settings.population == "city")
    named = pd.DataFrame({"code": codes})[(wanted & np.asarray(names != ""))[codes]].reset_index()
    sizes = np.bincount(named.code, minlength=1)
    pair_count = int((sizes * (sizes - 1) // 2).sum())
    if sizes.max() > MOST_UNDER_A_NAME or pair_count > MOST_PAIRS:
        commonest = f"{sizes.max():,} rows have the tenant '{rows.tenant[codes == sizes.argmax()].iloc[0]}'"
        remedy = "If that is no person's name, clear those cells, or choose another column for the tenant"
        if sizes.max() > MOST_UNDER_A_NAME:
            raise InputError(f"{commonest}. The limit is {MOST_UNDER_A_NAME:,} under one name. {remedy}.")
        raise InputError(
            f"The register has {pair_count:,} pairs of rows that share a name, and the limit is "
            f"{MOST_PAIRS:,} pairs. For one, {commonest}. {remedy}. Otherwise, keep only the part that you "
            "study."
        )
    pairs = named.merge(named, on="code").rename(columns={"index_x": "a", "index_y": "b"})
    return pairs.loc[pairs.a < pairs.b, ["a", "b"]]


def split_variants(
    rows: pd.DataFrame, links: pd.DataFrame, settings: Settings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The links that count, and for each two spellings not yet ruled on, the likeliest pair of rows."""
    keys = pd.factorize(rows.key)[0]
    a, b = keys[links.a], keys[links.b]
    proposed = (a != b) & (links.verdict == "")
    names = pd.Series(np.minimum(a, b) * len(keys) + np.maximum(a, b))
    undecided = proposed & ~names.isin(names[links.verdict != ""])
    best = links[undecided].sort_values("score", ascending=False, kind="stable")
    best = best[~names[best.index].duplicated()]
    return links[~proposed | settings.merge_spellings].reset_index(drop=True), best.reset_index(drop=True)


def _rare_names(keys: pd.Series, settings: Settings) -> list[str]:
    if not settings.link_rare_names:
        return []
    names = pd.Series([key for key in keys.unique() if " " in key], dtype=object)
    surnames = names.map(lambda name: name.rpartition(" ")[2])
    return list(names[surnames.map(surnames.value_counts()) <= settings.rare_surname_names])


def _trade_factor(one: str, other: str, vocabulary: Vocabulary, settings: Settings) -> float:
    if not (one and other):
        return 1.0
    ours, theirs = (
        {vocabulary.lookup(w) for w in tokens(each)} - {vocabulary.unrecorded} for each in (one, other)
    )
    if not settings.method.identity.trades_weigh_on_links or not ours or not theirs or ours & theirs:
        return 1.0
    related = {trade.category for trade in ours} & {trade.category for trade in theirs} - {UNKNOWN}
    return settings.other_trade if related else settings.other_category


def join_rows(rows: pd.DataFrame, links: pd.DataFrame, threshold: float) -> np.ndarray:
    """For each row, a number that it shares with the other rows of its person.

    Links are taken best first, so a "different" verdict cuts the weakest link of a chain between its rows.
    """
    people = UnionFind()
    apart = list(links.loc[links.verdict == "different", ["a", "b"]].itertuples(index=False))
    for a, b in links.loc[links.verdict == "same", ["a", "b"]].itertuples(index=False):
        people.union(a, b)
    for a, b in apart:
        if people[a] == people[b]:
            raise InputError(
                f"{rows['id'][a]} and {rows['id'][b]} are ruled different, but 'same' verdicts make them one "
                "person. Remove one of those verdicts."
            )
    strong = links[(links.score >= threshold) & (links.verdict == "")]
    for a, b in strong.sort_values("score", ascending=False, kind="stable")[["a", "b"]].itertuples(
        index=False
    ):
        pair = {people[a], people[b]}
        if not any({people[c], people[d]} == pair for c, d in apart):
            people.union(a, b)
    numbers, linked = np.arange(len(rows)), list(people)
    numbers[linked] = [people[each] for each in linked]
    return numbers


def links_layer(rows: gpd.GeoDataFrame, links: pd.DataFrame, threshold: float) -> gpd.GeoDataFrame:
    """The links as lines, with what became of each. `rows` has its `person` and `agent_id`."""
    a, b = rows.iloc[links.a].reset_index(drop=True), rows.iloc[links.b].reset_index(drop=True)
    joined, strong = a.person == b.person, links.score >= threshold
    why = np.select(
        [links.verdict != "", ~joined & (a.key != b.key), joined & strong, joined, strong],
        [
            "your verdict",
            "spelt differently",
            "score high enough",
            "joined through other rows",
            "kept apart by a verdict on other rows",
        ],
        "score too low",
    )
    columns = {
        "row_a": a["id"],
        "row_b": b["id"],
        "verdict": links.verdict,
        "joined": joined,
        "why": why,
        "score": links.score.round(4),
        "metres": links.metres.round(1),
        **{name: links[name].round(4) for name in FACTORS},
        **{
            f"{name}_{end}": side[name]
            for name in ("tenant", "function", "trade", "parish", "agent_id")
            for end, side in (("a", a), ("b", b))
        },
        "synthetic": a.synthetic,
    }
    return gpd.GeoDataFrame(
        columns, geometry=shapely.linestrings(np.stack([xy(a), xy(b)], axis=1)), crs=rows.crs
    )
