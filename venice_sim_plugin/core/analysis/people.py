"""Each person's distance, range and use of time."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.text import HOUR_S
from ..config.vocabulary import Means, Mode
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy

# For each state that someone can be in, the column that holds their hours in it.
HOURS_COLUMNS = {
    "at home": "home_h",
    "keeping shop": "work_h",
    "at leisure": "leisure_h",
    "visiting": "visiting_h",
    "walking": "walking_h",
    "on a ferry": "ferry_h",
    "in a boat": "boat_h",
    "rowing": "rowing_h",
}
METRES_COLUMNS = {Means.WALK: "walked_m", Means.FERRY: "ferried_m", Means.BOAT: "boat_m"}
_DESCRIBING_COLUMNS = ("agent_id", "name", "trade", "archetype", "parish", "lives_at_shop", "source_rows")
_HECTARE_M2 = 10_000


def agent_measures(run: Run) -> gpd.GeoDataFrame:
    """A point at the home of each agent of a `run`, with their totals for the whole run.

    `range_m` is the furthest that they went from home, as the crow flies. `area_ha` is the area of the convex
    hull of everywhere they went. The columns of hours, such as `work_h`, add up to the run's length.

    >>> agent_measures(read_run("run.gpkg")).groupby("trade").walked_m.mean()
    """
    agents = run.table("agents")
    stays = run.table("stays")
    legs = run.table("trips")
    agent_ids = pd.Index(agents.agent_id)

    descriptions = {column: text(agents, column) for column in _DESCRIBING_COLUMNS}
    table = agents[["geometry"]].assign(**descriptions, weight=agents.weight)
    table["trips"] = _total_by_agent(agent_ids, legs.drop_duplicates("trip_id"))
    table["detours"] = _total_by_agent(agent_ids, stays[stays["mode"] == Mode.AT_DETOUR])
    for means, column in METRES_COLUMNS.items():
        by_this_means = legs[legs.means == means]
        metres = _total_by_agent(agent_ids, by_this_means, by_this_means.length_m)
        table[column] = metres.astype(float).round(1)

    # In the agents' order, so that each person's points lie together.
    events = pd.concat([stays, legs]).sort_values("agent_id", key=agent_ids.get_indexer, kind="stable")
    points, event_of_point = shapely.get_coordinates(events.geometry.to_numpy(), return_index=True)
    agent_of_point = agent_ids.get_indexer(events.agent_id)[event_of_point]
    table["range_m"] = _furthest_from_home_m(points, agent_of_point, xy(agents)).round(1)
    table["area_ha"] = _convex_hulls_ha(points, agent_of_point).round(3)

    for state, column in HOURS_COLUMNS.items():
        in_state = events[events.state == state]
        table[column] = _total_by_agent(agent_ids, in_state, in_state.end_s - in_state.start_s) / HOUR_S
    return table.assign(synthetic=run.synthetic)


def _total_by_agent(agent_ids: pd.Index, rows: pd.DataFrame, values: pd.Series | None = None) -> np.ndarray:
    """For each agent, the sum of the `values` of their rows. With no values, how many rows they have."""
    return np.bincount(agent_ids.get_indexer(rows.agent_id), weights=values, minlength=len(agent_ids))


def _furthest_from_home_m(points: np.ndarray, agent_of_point: np.ndarray, homes: np.ndarray) -> np.ndarray:
    """For each agent, the greatest distance from their home to any of their points."""
    east_m, north_m = (points - homes[agent_of_point]).T
    furthest = np.zeros(len(homes))
    np.maximum.at(furthest, agent_of_point, np.hypot(east_m, north_m))
    return furthest


def _convex_hulls_ha(points: np.ndarray, agent_of_point: np.ndarray) -> np.ndarray:
    """For each agent, the area that a string drawn tight around their points would hold."""
    # A line is far lighter than a multipoint. A line needs two points, so each comes twice.
    lines = shapely.linestrings(points.repeat(2, axis=0), indices=agent_of_point.repeat(2))
    return shapely.area(shapely.convex_hull(lines)) / _HECTARE_M2
