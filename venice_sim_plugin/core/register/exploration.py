"""What a register says before anything is simulated: owners, trades, namesakes, homes and uses."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import geopandas as gpd
import pandas as pd

from ..base.feedback import SILENT, Feedback
from ..base.text import fold, join_ids, split_ids, tokens
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.roles import MERCHANT
from ..config.settings import DEFAULTS, Settings
from ..config.trades_and_places import Work
from ..config.wording import Wording
from ..tables.geometry import located
from ..tables.whereabouts import assumptions_for
from .merchants import read_tenants
from .row_keys import keyed_rows
from .trades import Vocabulary
from .years import rows_of_year

# The values of the merchants' column `lives_at_shop`, in words.
_HOMES = {"yes": "Lives at the shop", "no": "Lives elsewhere", "unknown": "Home unknown"}
_MAP_COLUMNS = ["id", "function", "tenant", "owner", "parish", "synthetic", "geometry"]


@dataclass(frozen=True)
class Exploration:
    """Tables and maps that describe a register."""

    owners: pd.DataFrame  # how many rows, houses and shops each has
    trades: pd.DataFrame  # how many rows each has
    namesakes: pd.DataFrame  # the names that several merchants share
    homes: pd.DataFrame  # how many merchants live at their shop
    maps: dict[str, gpd.GeoDataFrame]  # "economic", "social" and "institutional": rows, each with a `group`


def explore_register(
    register: gpd.GeoDataFrame,
    *,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Exploration:
    """Describe a register in tables, commonest first, and in economic, social and institutional maps.

    - `register` is a table from `read_register`.
    - `settings` say how rows are linked into merchants.
    - `assumptions` give the words for trades, and the groups of each map; by default, the built-in ones.
    - `feedback` receives the messages and the progress.

    >>> explore_register(register).trades.head()
    """
    assumptions = assumptions_for(assumptions, register)
    context = RunContext(settings=settings, assumptions=assumptions, feedback=feedback)
    rows = keyed_rows(rows_of_year(register, context), settings, assumptions)
    people = read_tenants(register, None, [], context).resolution.merchants
    merchants = people[people.role == MERCHANT]
    vocabulary = Vocabulary(assumptions.trades)
    on_map = rows[located(rows)]
    words = _words_of_rows(on_map, vocabulary, assumptions.wording)
    return Exploration(
        owners=_owners(rows),
        trades=_trades(rows, vocabulary),
        namesakes=_namesakes(rows, merchants),
        homes=_homes(merchants),
        maps={name: _map(on_map, words, groups) for name, groups in assumptions.wording.maps.items()},
    )


def _commonest_first(table: pd.DataFrame, *count_columns: str) -> pd.DataFrame:
    return table.sort_values(list(count_columns), ascending=False, kind="stable", ignore_index=True)


def _owners(rows: pd.DataFrame) -> pd.DataFrame:
    """Count each owner's rows, houses and shops. Spellings that differ only in case or accents are one."""
    owned = rows[rows.owner != ""]
    table = owned.groupby(owned.owner.map(fold).to_numpy()).agg(
        owner=("owner", "first"), rows=("id", "size"), houses=("house", "sum"), shops=("shop", "sum")
    )
    return _commonest_first(table, "rows")


def _trades(rows: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    """Count the rows of each trade. A row with several trades counts for its main one."""
    trades = [vocabulary.main(tokens(cell)) for cell in rows.trade[rows.trade != ""]]
    table = pd.DataFrame([(trade.english, trade.category) for trade in trades], columns=["trade", "category"])
    counts = table.groupby(["trade", "category"], as_index=False).agg(rows=("trade", "size"))
    return _commonest_first(counts, "rows")


def _namesakes(rows: pd.DataFrame, merchants: pd.DataFrame) -> pd.DataFrame:
    """The names that the identity rule splits among several merchants."""
    key_of_row = dict(zip(rows["id"], rows.key, strict=True))
    keys = [_first_key(source_rows, key_of_row) for source_rows in merchants.source_rows]
    table = merchants.groupby(pd.Index(keys)).agg(
        merchants=("agent_id", "size"),
        trades=("trade", lambda trades: ", ".join(sorted(set(trades)))),
        agent_ids=("agent_id", join_ids),
    )
    table.insert(0, "name", table.index.map(str.title))
    table.insert(2, "rows", rows.key.value_counts())
    return _commonest_first(table[table.merchants > 1], "merchants", "rows")


def _first_key(source_rows: str, key_of_row: Mapping[str, str]) -> str:
    """The name's key on the first of a merchant's rows that names anybody."""
    for row_id in split_ids(source_rows):
        if key_of_row.get(row_id):
            return key_of_row[row_id]
    return ""


def _homes(merchants: pd.DataFrame) -> pd.DataFrame:
    """Count the merchants who live at their shop, elsewhere, or nobody knows where."""
    counts = merchants.lives_at_shop.value_counts().reindex(list(_HOMES), fill_value=0)
    known = counts.drop("unknown")
    shares = (known / known.sum()).round(3)
    table = pd.DataFrame({"home": _HOMES, "merchants": counts, "share_of_known": shares})
    return table.loc[list(_HOMES)].reset_index(drop=True)


def _words_of_rows(rows: pd.DataFrame, vocabulary: Vocabulary, wording: Wording) -> list[set[str]]:
    """Each row's class, uses and trades in capitals, with the trades' English names."""

    def words_of(row_class: str, uses: str, trade: str) -> set[str]:
        trades = [vocabulary.lookup(word) for word in tokens(trade)]
        words = {*tokens(f"{row_class},{uses},{trade}"), *(trade.english.upper() for trade in trades)}
        is_directory = not (row_class or uses)
        if is_directory and any(trade.work == Work.SHOP for trade in trades):
            words.add(wording.shop)
        return words

    return list(map(cache(words_of), *(rows[name].tolist() for name in ("class", "uses", "trade"))))


def _map(
    rows: gpd.GeoDataFrame, words_of_rows: list[set[str]], words_by_group: Mapping[str, list[str]]
) -> gpd.GeoDataFrame:
    """The rows that have one of the words of a map's groups."""
    groups = [_first_group(words, words_by_group) for words in words_of_rows]
    table = rows[_MAP_COLUMNS].assign(group=groups)
    return table[table["group"] != ""].rename(columns={"id": "row_id"}).reset_index(drop=True)


def _first_group(row_words: set[str], words_by_group: Mapping[str, list[str]]) -> str:
    """The first group that has one of a row's words; empty if none has."""
    for group, words in words_by_group.items():
        if row_words.intersection(words):
            return group
    return ""
