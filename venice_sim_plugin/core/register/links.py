"""Scores links: pairs of rows that bear one name, and so may be one tenant's.

A score is the product of five factors from 0 to 1. Each is 1 if it has nothing against the link. Some links
are settled without one (see namesakes.py), and then score 0 or 1.
"""

from functools import cache

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import minimum_spanning_tree

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.limits import MOST_PAIRS, MOST_UNDER_A_NAME
from ..base.text import fold, tokens
from ..config.context import RunContext
from ..config.settings import Settings
from ..config.trades_and_places import UNKNOWN_CATEGORY
from ..tables.frames import first_that_holds, text
from ..tables.geometry import xy
from .namesakes import JOINING, settled_links
from .trades import Vocabulary
from .verdicts import PAIR

FACTORS = ["f_distance", "f_parish", "f_sestiere", "f_trade", "f_houses"]
_MOST_ROWS_LISTED_IN_FULL = 50  # under one name; they make 1,225 pairs
# The layer of links shows these columns of both rows.
_SHOWN_OF_BOTH = ("tenant", "function", "trade", "parish", "address", "rent", "agent_id")


def score_links(rows: gpd.GeoDataFrame, verdicts: pd.DataFrame, context: RunContext) -> pd.DataFrame:
    """Every pair of namesakes and every ruled pair, with its `verdict`, `metres`, factors and `score`."""
    settings = context.settings
    vocabulary = Vocabulary(context.assumptions.trades)
    links = _pairs_of_namesakes(rows, settings).merge(verdicts, how="outer", on=PAIR, sort=True)
    links["verdict"] = text(links, "verdict")
    side_a = links.position_a.to_numpy()
    side_b = links.position_b.to_numpy()

    points = xy(rows)
    east_m, north_m = (points[side_a] - points[side_b]).T
    links["metres"] = np.hypot(east_m, north_m)

    # A rare name is likely to be one tenant's wherever its rows lie.
    is_rare = rows.key.isin(_rare_names(rows.key, settings)).to_numpy()[side_a]
    in_other_parish = _districts_differ(rows.parish, links, settings)
    in_other_sestiere = _districts_differ(rows.sestiere, links, settings)
    links["f_distance"] = np.where(is_rare, 1, 1 / (1 + links.metres / settings.link_distance_m))
    links["f_parish"] = np.where(in_other_parish & ~is_rare, settings.other_parish, 1.0)
    links["f_sestiere"] = np.where(in_other_sestiere & ~is_rare, settings.other_sestiere, 1.0)
    links["f_trade"] = _trade_factors(rows.trade, links, vocabulary, settings)

    # A tenant is taken to have only one house.
    is_house = rows.house.to_numpy()
    links["f_houses"] = np.where(is_house[side_a] & is_house[side_b], 0.0, 1.0)

    links["settled"] = settled_links(rows, links, context.assumptions)
    scores = links[FACTORS].prod(axis=1)
    return links.assign(score=scores.where(links.settled == "", links.settled.isin(JOINING).astype(float)))


def links_that_count(rows: pd.DataFrame, links: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """The links that may join rows. One between two spellings needs a verdict, or `merge_spellings`."""
    if not settings.merge_spellings:
        keys, _names = pd.factorize(rows.key)
        spelt_alike = keys[links.position_a] == keys[links.position_b]
        links = links[spelt_alike | (links.verdict != "")]
    return links.reset_index(drop=True)


def spelling_variants(rows: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """For each two spellings of a name that the user has not ruled on, the likeliest link; best first."""
    keys, _names = pd.factorize(rows.key)
    key_a = keys[links.position_a]
    key_b = keys[links.position_b]
    # One number for each two spellings, whichever of them comes first.
    two_spellings = pd.Series(np.minimum(key_a, key_b) * len(keys) + np.maximum(key_a, key_b))
    is_ruled_on = two_spellings.isin(two_spellings[links.verdict != ""])

    undecided = links[(key_a != key_b) & ~is_ruled_on]
    best_first = undecided.sort_values("score", ascending=False, kind="stable")
    is_runner_up = two_spellings[best_first.index].duplicated()
    return best_first[~is_runner_up].reset_index(drop=True)


def links_to_list(rows: pd.DataFrame, links: pd.DataFrame, feedback: Feedback) -> pd.DataFrame:
    """The links without most of those under a very common name, which has far more pairs than rows.

    Of those, only the ruled ones are kept, and the best that tie all the name's rows together: first within
    each identity, and then between them. `rows` has its `identity`.
    """
    rows_of_name = rows.spelling.map(rows.spelling.value_counts()).to_numpy()
    is_crowded = (rows_of_name[links.position_a] > _MOST_ROWS_LISTED_IN_FULL) & (links.verdict == "")
    if not is_crowded.any():
        return links

    crowded = links[is_crowded]
    identities = rows.identity.to_numpy()
    is_between_identities = identities[crowded.position_a] != identities[crowded.position_b]
    lengths = 2 - crowded.score  # a better link is a shorter one, and none is 0
    lengths[is_between_identities] += 2  # which makes it longer than any link within an identity
    graph = coo_matrix((lengths, (crowded.position_a, crowded.position_b)), shape=(len(rows), len(rows)))
    ends = np.sort(minimum_spanning_tree(graph).nonzero(), axis=0).astype(np.int64)
    is_in_tree = (links.position_a * len(rows) + links.position_b).isin(ends[0] * len(rows) + ends[1])

    listed = links[~is_crowded | is_in_tree].reset_index(drop=True)
    example = rows.tenant[crowded.position_a.iloc[0]]
    feedback.info(
        f"Names on over {_MOST_ROWS_LISTED_IN_FULL} rows, such as '{example}', have {len(crowded):,} pairs "
        f"of rows. All were scored. The {ends.shape[1]:,} best links that tie those rows together are listed."
    )
    return listed


def links_layer(rows: gpd.GeoDataFrame, links: pd.DataFrame, threshold: float) -> gpd.GeoDataFrame:
    """The links as lines, with what became of each. `rows` has its `identity` and `agent_id`."""
    rows_a = rows.iloc[links.position_a].reset_index(drop=True)
    rows_b = rows.iloc[links.position_b].reset_index(drop=True)
    joined = rows_a.identity == rows_b.identity
    strong = links.score >= threshold
    reasons = {
        "your verdict": links.verdict != "",
        "spelt differently": ~joined & (rows_a.key != rows_b.key),
        **{why: (links.settled == why) & (joined == strong) for why in set(links.settled) - {""}},
        "score high enough": joined & strong,
        "joined through other rows": joined,
        "kept apart by a verdict on other rows": strong,
    }

    columns = {
        "row_a": rows_a["id"],
        "row_b": rows_b["id"],
        "verdict": links.verdict,
        "joined": joined,
        "why": first_that_holds(reasons, default="score too low"),
        "score": links.score.round(4),
        "metres": links.metres.round(1),
    }
    for factor in FACTORS:
        columns[factor] = links[factor].round(4)
    for name in _SHOWN_OF_BOTH:
        columns[f"{name}_a"] = rows_a[name]
        columns[f"{name}_b"] = rows_b[name]
    columns["synthetic"] = rows_a.synthetic
    lines = shapely.linestrings(np.stack([xy(rows_a), xy(rows_b)], axis=1))
    return gpd.GeoDataFrame(columns, geometry=lines, crs=rows.crs)


def _pairs_of_namesakes(rows: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Each pair of rows with one `spelling`. Its bearer must be of the population."""
    name_of_row, names = pd.factorize(rows.spelling)  # each name gets a number
    is_wanted = np.asarray(names != "")
    if not settings.has_householders:
        rows_that_count = np.bincount(name_of_row, weights=rows.shop | rows.personal, minlength=len(names))
        is_wanted = is_wanted & (rows_that_count > 0)

    named = pd.DataFrame({"position": range(len(rows)), "name": name_of_row})[is_wanted[name_of_row]]
    _refuse_too_many_pairs(named, rows)
    pairs = named.merge(named, on="name", suffixes=("_a", "_b"))
    return pairs.loc[pairs.position_a < pairs.position_b, PAIR]


def _refuse_too_many_pairs(named: pd.DataFrame, rows: pd.DataFrame) -> None:
    """Stop before the pairs fill the memory. `named` has each row's `position` and `name` number."""
    rows_by_name = np.bincount(named["name"], minlength=1)
    most_rows = rows_by_name.max()
    pair_count = int((rows_by_name * (rows_by_name - 1) // 2).sum())
    if most_rows <= MOST_UNDER_A_NAME and pair_count <= MOST_PAIRS:
        return

    example = named.position[named["name"] == rows_by_name.argmax()].iloc[0]
    commonest = f"{most_rows:,} rows have the tenant '{rows.tenant.iloc[example]}'"
    remedy = "If that is no person's name, clear those cells, or choose another column for the tenant"
    if most_rows > MOST_UNDER_A_NAME:
        raise InputError(f"{commonest}. The limit is {MOST_UNDER_A_NAME:,} under one name. {remedy}.")
    raise InputError(
        f"The register has {pair_count:,} pairs of rows that share a name, and the limit is "
        f"{MOST_PAIRS:,} pairs. For one, {commonest}. {remedy}. Otherwise, keep only the part that you "
        "study."
    )


def _rare_names(keys: pd.Series, settings: Settings) -> list[str]:
    """The names whose surname few other names share, if the settings ask to link those."""
    if not settings.link_rare_names:
        return []
    full_names = pd.Series([key for key in keys.unique() if " " in key], dtype=object)
    surnames = full_names.map(lambda name: name.split(" ")[-1])
    names_with_surname = surnames.map(surnames.value_counts())
    return list(full_names[names_with_surname <= settings.rare_surname_names])


def _districts_differ(districts: pd.Series, links: pd.DataFrame, settings: Settings) -> np.ndarray:
    """For each link, whether its rows differ in `districts`, the column of parishes or of sestieri."""
    district_of_row, names = pd.factorize(districts.map(cache(fold)))
    district_a = district_of_row[links.position_a]
    district_b = district_of_row[links.position_b]
    differ = district_a != district_b
    if settings.method.identity.blank_district_differs:
        return np.asarray(differ)
    is_recorded = np.asarray(names != "")
    return np.asarray(differ & is_recorded[district_a] & is_recorded[district_b])


def _trade_factors(
    trades: pd.Series, links: pd.DataFrame, vocabulary: Vocabulary, settings: Settings
) -> np.ndarray:
    """Each link's factor for its rows' trades. Links are many, so each two cells are compared only once."""
    if not settings.method.identity.trades_weigh_on_links:
        return np.ones(len(links))
    cell_of_row, cells = pd.factorize(trades)
    # Two cells as one number, which `divmod` takes apart again.
    two_cells = cell_of_row[links.position_a] * len(cells) + cell_of_row[links.position_b]
    combination_of_link, combinations = pd.factorize(two_cells)
    factors = []
    for combination in combinations:
        cell_a, cell_b = divmod(combination, len(cells))
        factors.append(_trade_factor(cells[cell_a], cells[cell_b], vocabulary, settings))
    return np.array(factors, float)[combination_of_link]


def _trade_factor(cell_a: str, cell_b: str, vocabulary: Vocabulary, settings: Settings) -> float:
    """1 if two rows share a trade or either has none; less for related trades, and least for unrelated."""
    trades_a = {vocabulary.lookup(word) for word in tokens(cell_a)} - {vocabulary.unrecorded}
    trades_b = {vocabulary.lookup(word) for word in tokens(cell_b)} - {vocabulary.unrecorded}
    if not trades_a or not trades_b or trades_a & trades_b:
        return 1.0
    shared_categories = {trade.category for trade in trades_a} & {trade.category for trade in trades_b}
    if shared_categories - {UNKNOWN_CATEGORY}:
        return settings.other_trade
    return settings.other_category
