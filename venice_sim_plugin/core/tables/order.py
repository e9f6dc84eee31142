"""Puts a register's rows in the order of their ids, so that sorting the file changes no result.

Order settles ties: which shop is someone's first, which share names a place, which dwelling a draw lands on.
"""

import re
from functools import lru_cache

import geopandas as gpd

_DIGITS = re.compile(r"[0-9]+")
_MOST_DIGITS = 20
_IDS_KEPT = 2**16  # since several steps sort the same rows


def by_id(rows: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The rows sorted by their column `id`, and numbered afresh.

    Numbers within an id count by their value, so r2 comes before r10, and rows that are known only by
    their position keep their order.
    """
    ids = rows["id"].tolist()
    positions = sorted(range(len(ids)), key=lambda position: _sort_key(ids[position]))
    return rows.iloc[positions].reset_index(drop=True)


@lru_cache(_IDS_KEPT)
def _sort_key(row_id: str) -> tuple[str, str]:
    """The id with its numbers padded with zeros to one length, and then the id itself to settle a tie."""
    padded = _DIGITS.sub(lambda digits: digits[0].zfill(_MOST_DIGITS), row_id)
    return padded, row_id
