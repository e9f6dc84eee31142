"""Puts a register's rows in the order of their ids, so that sorting the file changes no result.

Order settles ties: which shop is someone's first, which share names a place, which dwelling a draw lands on.
"""

import re

import geopandas as gpd

_DIGITS = re.compile(r"([0-9]+)")
_LONGEST_NUMBER = 20


def by_id(rows: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """Numbers count by their value, so r2 comes before r10, and rows known by position keep their order."""
    keys = [(_DIGITS.sub(_padded, row_id), row_id) for row_id in rows["id"].tolist()]
    return rows.iloc[sorted(range(len(rows)), key=keys.__getitem__)].reset_index(drop=True)


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(_LONGEST_NUMBER)
