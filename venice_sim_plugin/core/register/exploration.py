"""What a register says before anything is simulated: owners, trades, namesakes, homes and uses."""

from dataclasses import dataclass

import geopandas as gpd
import pandas as pd

from ..base.feedback import SILENT, Feedback
from ..base.text import fold, join_ids, split_ids, tokens
from ..config.assumptions import Assumptions
from ..config.settings import DEFAULTS, Settings
from ..tables.frames import located
from .merchants import resolve_merchants
from .row_keys import keyed_rows
from .trades import Vocabulary

HOMES = {"yes": "Lives at the shop", "no": "Lives elsewhere", "unknown": "Home unknown"}


@dataclass(frozen=True)
class Exploration:
    owners: pd.DataFrame
    trades: pd.DataFrame
    namesakes: pd.DataFrame
    homes: pd.DataFrame
    maps: dict[str, gpd.GeoDataFrame]


def explore_register(
    register: gpd.GeoDataFrame,
    *,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Exploration:
    """Tables, commonest first, and the economic, social and institutional maps of a `read_register` table.

    >>> explore_register(register).trades.head()
    """
    assumptions = assumptions or Assumptions()
    rows = keyed_rows(register, settings, assumptions)
    merchants = resolve_merchants(
        register, settings=settings, assumptions=assumptions, feedback=feedback
    ).merchants
    return Exploration(
        _owners(rows),
        _trades(rows, Vocabulary(assumptions.trades)),
        _namesakes(rows, merchants),
        _homes(merchants),
        {name: _map(rows[located(rows)], groups) for name, groups in assumptions.wording.maps.items()},
    )


def _commonest_first(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return table.sort_values(list(columns), ascending=False, kind="stable", ignore_index=True)


def _owners(rows: pd.DataFrame) -> pd.DataFrame:
    """Spellings that differ only in case or accents are one owner."""
    owned = rows[rows.owner != ""]
    table = owned.groupby(owned.owner.map(fold).to_numpy()).agg(
        owner=("owner", "first"), rows=("id", "size"), houses=("house", "sum"), shops=("shop", "sum")
    )
    return _commonest_first(table, "rows")


def _trades(rows: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    cells = rows.trade[rows.trade != ""]
    trades = [vocabulary.main(tokens(cell)) for cell in cells]
    table = pd.DataFrame([(each.english, each.category) for each in trades], columns=["trade", "category"])
    return _commonest_first(
        table.groupby(["trade", "category"], as_index=False).agg(rows=("trade", "size")), "rows"
    )


def _namesakes(rows: pd.DataFrame, merchants: pd.DataFrame) -> pd.DataFrame:
    """The names that the identity rule splits among several merchants."""
    key = dict(zip(rows["id"], rows.key, strict=True))
    keys = [next(filter(None, map(key.get, split_ids(ids))), "") for ids in merchants.source_rows]
    table = merchants.groupby(pd.Index(keys)).agg(
        merchants=("agent_id", "size"),
        trades=("trade", lambda trades: ", ".join(sorted(set(trades)))),
        agent_ids=("agent_id", join_ids),
    )
    table.insert(0, "name", table.index.map(str.title))
    table.insert(2, "rows", rows.key.value_counts())
    return _commonest_first(table[table.merchants > 1], "merchants", "rows")


def _homes(merchants: pd.DataFrame) -> pd.DataFrame:
    counts = merchants.lives_at_shop.value_counts().reindex(list(HOMES), fill_value=0)
    known = counts.drop("unknown")
    shares = (known / known.sum()).round(3)
    return (
        pd.DataFrame({"home": HOMES, "merchants": counts, "share_of_known": shares})
        .loc[list(HOMES)]
        .reset_index(drop=True)
    )


def _map(rows: gpd.GeoDataFrame, groups: dict[str, list[str]]) -> gpd.GeoDataFrame:
    uses = (set(tokens(words)) for words in rows["class"] + "," + rows["uses"] + "," + rows["trade"])
    found = [next((name for name, words in groups.items() if not own.isdisjoint(words)), "") for own in uses]
    table = rows[["id", "function", "tenant", "owner", "parish", "synthetic", "geometry"]].assign(group=found)
    return table[table["group"] != ""].rename(columns={"id": "row_id"}).reset_index(drop=True)
