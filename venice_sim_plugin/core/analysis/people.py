"""Each person's distance, range and use of time."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..config.vocabulary import Mode
from ..runfile.reading import Run
from ..tables.frames import text, xy

BUDGET = {"at home": "home_h", "keeping shop": "work_h", "at leisure": "leisure_h", "visiting": "visiting_h"}
BUDGET |= {"walking": "walking_h", "on a ferry": "ferry_h"}
_DESCRIBED = ("agent_id", "name", "trade", "archetype", "parish", "lives_at_shop", "source_rows")


def agent_measures(run: Run) -> gpd.GeoDataFrame:
    """At each home: totals for the whole run. `range_m` is the furthest from home, as the crow flies.

    `area_ha` is that of the convex hull of everywhere they went. The hours add up to the run's.

    >>> agent_measures(read_run("run.gpkg")).groupby("trade").walked_m.mean()
    """
    agents, stays, legs = (run.table(name) for name in ("agents", "stays", "trips"))
    ids, count = pd.Index(agents.agent_id), len(agents)
    table = agents[["geometry"]].assign(
        **{name: text(agents, name) for name in _DESCRIBED}, weight=agents.weight
    )

    def total(rows: pd.DataFrame, values: pd.Series | None = None) -> np.ndarray:
        return np.bincount(ids.get_indexer(rows.agent_id), values, count)

    table["trips"], table["detours"] = (
        total(legs.drop_duplicates("trip_id")),
        total(stays[stays["mode"] == Mode.AT_DETOUR]),
    )
    for means, column in {"walk": "walked_m", "ferry": "ferried_m"}.items():
        own = legs[legs.means == means]
        table[column] = total(own, own.length_m).astype(float).round(1)
    episodes = pd.concat([stays, legs]).sort_values("agent_id", key=ids.get_indexer, kind="stable")
    points, episode = shapely.get_coordinates(episodes.geometry.to_numpy(), return_index=True)
    owner, furthest = ids.get_indexer(episodes.agent_id)[episode], np.zeros(count)
    np.maximum.at(furthest, owner, np.hypot(*(points - xy(agents)[owner]).T))
    table["range_m"] = furthest.round(1)
    # A line is far lighter than a multipoint. Each point comes twice, so that one is enough.
    outline = shapely.linestrings(points.repeat(2, axis=0), indices=owner.repeat(2))
    table["area_ha"] = (shapely.area(shapely.convex_hull(outline)) / 10_000).round(3)
    for state, column in BUDGET.items():
        own = episodes[episodes.state == state]
        table[column] = total(own, own.end_s - own.start_s) / 3600
    return table.assign(synthetic=run.synthetic)
