"""Makes one place of the rows that are shares of one property, as when each owner's part has a row."""

from collections import defaultdict

import geopandas as gpd
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ..base.text import join_ids
from ..config.assumptions import Assumptions
from ..tables.geometry import xy
from .place_details import FROM_REGISTER

# Rows of one type and no trade that lie this close are shares of one property.
_SHARE_M = 3
# Two shops of one trade may well stand side by side, so theirs must coincide.
_SHARE_OF_A_SHOP_M = 0.01


def merge_shares(places: gpd.GeoDataFrame, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Merge the register's places that agree in type and access, and stand on one spot.

    The first of them stays, with the `source_rows` of them all.
    """
    shares = places[places.source == FROM_REGISTER]
    merged_into = {label: label for label in shares.index}
    for earlier, later in _pairs_of_shares(shares, assumptions):
        merged_into[shares.index[later]] = merged_into[shares.index[earlier]]

    rows_of_place = defaultdict(list)
    for label, row_ids in zip(shares.index, shares.source_rows.tolist(), strict=True):
        rows_of_place[merged_into[label]].append(row_ids)
    source_rows = pd.Series({label: join_ids(row_ids) for label, row_ids in rows_of_place.items()}, dtype=str)
    places = places.drop(shares.index.difference(source_rows.index))
    places.loc[source_rows.index, "source_rows"] = source_rows
    return places.reset_index(drop=True)


def _pairs_of_shares(places: gpd.GeoDataFrame, assumptions: Assumptions) -> list[tuple[int, int]]:
    """The positions of an earlier and a later place that are shares of one property, in ascending order."""
    type_and_access = (places["type"] + places.access).to_numpy()
    is_a_trade = ~places["type"].isin(list(assumptions.place_types))
    reach_m = np.where(is_a_trade, _SHARE_OF_A_SHOP_M, _SHARE_M)

    # Thousands of rows may share one point, so only the first of each sort there is compared with the rest.
    sorts = pd.DataFrame(xy(places), columns=["x", "y"]).assign(type_and_access=type_and_access)
    firsts = np.flatnonzero(~sorts.duplicated())
    tree = places.geometry.iloc[firsts].sindex
    # Circles are slow to draw, so only a place that has another close by gets one.
    to_two_nearest_m, _ = KDTree(xy(places)).query(xy(places), k=2)  # itself, and the next
    crowded = np.flatnonzero(to_two_nearest_m[:, 1] <= 2 * reach_m)
    among_crowded, reached = tree.query(places.iloc[crowded].buffer(reach_m[crowded]), predicate="intersects")
    reaching = crowded[among_crowded]

    pairs = []
    for first, other in zip(firsts[reached].tolist(), reaching.tolist(), strict=True):
        if first < other and type_and_access[first] == type_and_access[other]:
            pairs.append((first, other))
    return sorted(pairs)
