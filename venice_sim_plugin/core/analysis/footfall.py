"""How many pass along each street, over each bridge, through each landing and across each crossing."""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..config.vocabulary import Means
from ..network.graph import as_complex, as_xy
from ..network.tidying import CROSSING_COLUMNS
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy
from .bridges import find_bridges
from .filters import chosen_trips, is_ferry_ride, marked
from .segments import HOURS, ON_LINE_M, Matched, segments_of

_AT_VERTEX_M = 0.99 * ON_LINE_M  # a little less, since a circle is drawn as a polygon inside it
_BRIDGE_IN_NAME = r"\bbridge\b"
_BY_LANDMARK_M = 50  # a bridge this near a landmark is the one that it names
_SEARCHED_AROUND_M = 200  # more than the longest bridge


@dataclass(frozen=True)
class Footfall:
    """How many passed, over the whole run."""

    streets: gpd.GeoDataFrame  # with `footfall`, also `a_day`, `weighted` and by hour (`h00` to `h23`)
    bridges: gpd.GeoDataFrame  # with `crossings`, the busiest first
    landings: gpd.GeoDataFrame  # with `passengers`, the busiest first
    crossings: gpd.GeoDataFrame  # those that the run added to its ferries, likewise


def footfall(run: Run, *, sex: str = "", role: str = "", purpose: str = "") -> Footfall:
    """Count the people of a `run` who pass along each street, over each bridge and through each landing.

    A street's `footfall` is the distance walked on it over its length: how many pass an average point.
    `sex`, `role` and `purpose` narrow the trips, each by a condition such as "porter, boatman" or "not home".
    The tables then have a column `only`, which gives the conditions.

    >>> footfall(read_run("run.gpkg")).bridges.head()
    """
    lines = run.table("streets")
    agents = run.table("agents")
    legs = chosen_trips(run.table("trips"), agents, sex=sex, role=role, purpose=purpose)
    places = run.table("places")
    land = run.table("land") if "land" in run.tables else None

    streets = street_footfall(lines, legs, agents)
    streets.insert(2, "a_day", streets.footfall / run.settings.days)
    bridges = _ranked(_bridge_crossings(find_bridges(lines, land), legs), "crossings", places)
    rides = legs[is_ferry_ride(legs)]
    landings = _ranked(_landing_passengers(rides), "passengers", places)
    tables = (streets, bridges, landings, _crossing_passengers(lines, rides))
    return Footfall(
        *(
            marked(table.assign(synthetic=run.synthetic), sex=sex, role=role, purpose=purpose)
            for table in tables
        )
    )


def street_footfall(
    lines: gpd.GeoDataFrame, trips: gpd.GeoDataFrame, agents: pd.DataFrame
) -> gpd.GeoDataFrame:
    """Each street's footfall, from a run's tables `streets`, `trips` and `agents`.

    There is a column for each hour of the day, and one `weighted` up to the population that a sample stands
    for.
    """
    streets = lines[lines.means == Means.WALK].reset_index(drop=True)
    walks = trips[trips.means == Means.WALK]
    matched = Matched(streets, walks)
    by_hour = matched.passes_by_hour()
    columns = {
        "line_id": streets.line_id,
        "footfall": by_hour.sum(axis=1),
        "weighted": matched.passes(walks.agent_id.map(agents.set_index("agent_id").weight).to_numpy(float)),
        "length_m": streets.length.to_numpy(),
        **dict(zip(HOURS, by_hour.T, strict=True)),
    }
    return gpd.GeoDataFrame(columns, geometry=streets.geometry)


def main_bridge_walks(run: Run) -> int | None:
    """How many walks pass over the city's main bridge, as `footfall` counts them; None if it has none.

    The main bridge is the one at the first built-in landmark that is called a bridge.
    """
    places = run.table("places")
    is_built_in = text(places, "source") == "built-in landmark"
    is_bridge = text(places, "label").str.contains(_BRIDGE_IN_NAME, case=False)
    landmarks = places.geometry[is_built_in & is_bridge]
    if landmarks.empty:
        return None
    landmark = landmarks.iloc[0]

    surroundings = landmark.buffer(_SEARCHED_AROUND_M)
    lines = run.table("streets")
    lines = lines[lines.intersects(surroundings)]
    if not (lines.means == Means.WALK).any():
        return None
    land = run.table("land") if "land" in run.tables else pd.DataFrame()
    bridges = find_bridges(lines, land[land.intersects(surroundings)] if len(land) else None)
    metres_away = shapely.distance(bridges, landmark)
    if not (metres_away <= _BY_LANDMARK_M).any():
        return None
    nearest = bridges[[metres_away.argmin()]]

    legs = run.table("trips")
    passing = shapely.intersects(nearest[0].buffer(ON_LINE_M), legs.geometry.to_numpy())
    return int(_bridge_crossings(nearest, legs[passing]).crossings.sum())


def _bridge_crossings(bridges: np.ndarray, legs: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """How many walks pass over each of the `bridges`, which are points."""
    walked = segments_of(legs[legs.means == Means.WALK])
    _, first_use, times_walked = np.unique(walked.middles, return_index=True, return_counts=True)
    distinct = walked.take(first_use)

    # These arrays have an entry for each time that a segment touches a bridge.
    bridge, segment = distinct.search_tree().query(shapely.buffer(bridges, ON_LINE_M), "intersects")
    touching = distinct.take(segment)
    point = as_complex(shapely.get_coordinates(bridges))[bridge]
    to_nearer_end_m = np.minimum(np.abs(touching.starts - point), np.abs(touching.ends - point))
    # A walk with a vertex by the point touches it with two segments, and is counted by half in each.
    share = np.where(to_nearer_end_m < _AT_VERTEX_M, 0.5, 1)

    crossings = np.bincount(bridge, weights=times_walked[segment] * share, minlength=len(bridges))
    return gpd.GeoDataFrame({"crossings": crossings.round().astype(int)}, geometry=bridges, crs=legs.crs)


def _landing_passengers(ferry_rides: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """Each point at which a ferry ride starts or ends, with how many boarded and landed there."""
    rides = ferry_rides.geometry.to_numpy()
    starts = as_complex(shapely.get_coordinates(shapely.get_point(rides, 0)))
    ends = as_complex(shapely.get_coordinates(shapely.get_point(rides, -1)))
    landings, landing_numbers = np.unique(np.concatenate([starts, ends]), return_inverse=True)
    boarded_at, landed_at = np.split(landing_numbers, 2)

    boarded = np.bincount(boarded_at, minlength=len(landings))
    landed = np.bincount(landed_at, minlength=len(landings))
    counts = {"passengers": boarded + landed, "boarded": boarded, "landed": landed}
    return gpd.GeoDataFrame(counts, geometry=shapely.points(as_xy(landings)), crs=ferry_rides.crs)


def _crossing_passengers(lines: gpd.GeoDataFrame, rides: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """Each added crossing with its source, and how many rode from one of its ends to the other."""
    described = lines[["geometry"]].assign(**{name: text(lines, name) for name in CROSSING_COLUMNS})
    crossings = described[described.crossing != ""]
    ends_of_rides = shapely.boundary(rides.geometry.to_numpy())
    passengers = [
        int((shapely.hausdorff_distance(ends_of_rides, ends) <= ON_LINE_M).sum())
        for ends in crossings.boundary
    ]
    crossings = crossings.assign(passengers=np.array(passengers, np.int64))
    return crossings.sort_values("passengers", ascending=False, kind="stable", ignore_index=True)


def _ranked(points: gpd.GeoDataFrame, count_column: str, places: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The busiest first, with a `rank`. The data names no bridge or landing, so each is `near` a landmark."""
    points = points.sort_values(count_column, ascending=False, kind="stable", ignore_index=True)
    is_landmark = ~text(places, "source").isin(["register", "scenario"])
    landmarks = places[is_landmark & ~places.geometry.isna()]
    near = ""
    if len(landmarks):
        _, nearest = KDTree(xy(landmarks)).query(xy(points))
        near = text(landmarks, "label").to_numpy()[nearest]
    points.insert(0, "rank", np.arange(1, len(points) + 1))
    points.insert(1, "near", pd.Series(near, index=points.index, dtype=object))
    return points
