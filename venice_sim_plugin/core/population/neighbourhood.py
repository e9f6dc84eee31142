"""Finds the neighbourhood among which a story's cast lives."""

import geopandas as gpd
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ..base.feedback import SILENT
from ..tables.geometry import xy
from ..tables.people import household_ids
from .own_shops import shops_table


def with_neighbourhood(people: gpd.GeoDataFrame, is_cast: pd.Series, count: int) -> pd.Series:
    """Whether each person is in the cast or its neighbourhood. Households are taken whole.

    The neighbourhood is the `count` others who live nearest to any home or workplace of the cast, and
    whoever works within the same distance of those. So the cast's customers are there, and its shopkeepers.
    """
    homes = xy(people)
    shops = shops_table(people, SILENT)
    person_of_shop = pd.Index(people.agent_id).get_indexer(shops.agent_id)
    shop_points = xy(shops)
    cast_doors = np.concatenate([homes[is_cast.to_numpy()], shop_points[is_cast.to_numpy()[person_of_shop]]])
    tree = KDTree(cast_doors[np.isfinite(cast_doors).all(axis=1)])

    home_m = _metres_to(tree, homes)
    others_m = np.sort(home_m[~is_cast.to_numpy()])[:count]
    reach_m = others_m[-1] if len(others_m) else 0
    is_near = (home_m <= reach_m) | is_cast.to_numpy()
    is_near[person_of_shop[_metres_to(tree, shop_points) <= reach_m]] = True

    households = household_ids(people)
    return households.isin(households[is_near])


def _metres_to(tree: KDTree, points: np.ndarray) -> np.ndarray:
    """The distance from each point to the nearest of the tree's. It is infinite for a missing point."""
    metres = np.full(len(points), np.inf)
    is_located = np.isfinite(points).all(axis=1)
    if tree.n:
        metres[is_located] = tree.query(points[is_located])[0]
    return metres
