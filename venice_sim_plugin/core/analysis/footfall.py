"""How many pass along each street, over each bridge and through each landing.

A run keeps each walk as a line, and not as a list of streets. So walks are cut into straight segments, and
each segment is matched with the street that it lies on. A point is a complex number here, x + iy in metres.
"""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..config.vocabulary import Means
from ..network.graph import as_complex, as_xy
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy
from .bridges import find_bridges
from .filters import chosen_trips, marked

_HOURS_A_DAY = 24
_HOUR_S = 3600
_ON_STREET_M = 0.2  # a walk this near a street or a bridge's point is on it
_AT_VERTEX_M = 0.99 * _ON_STREET_M  # a little less, since a circle is drawn as a polygon inside it
_NO_STREET = -1


@dataclass(frozen=True)
class Footfall:
    """How many passed, over the whole run."""

    streets: gpd.GeoDataFrame  # with `footfall`, also `a_day`, `weighted` and by hour (`h00` to `h23`)
    bridges: gpd.GeoDataFrame  # with `crossings`, the busiest first
    landings: gpd.GeoDataFrame  # with `passengers`, the busiest first


@dataclass(frozen=True)
class _Segments:
    """Straight stretches of some lines. Each array has an entry for each segment."""

    starts: np.ndarray
    ends: np.ndarray
    line: np.ndarray  # the position, in its table, of the line that the segment belongs to

    @property
    def middles(self) -> np.ndarray:
        return (self.starts + self.ends) / 2

    @property
    def metres(self) -> np.ndarray:
        return np.abs(self.ends - self.starts)

    def take(self, positions: np.ndarray) -> "_Segments":
        """The segments at these positions."""
        return _Segments(starts=self.starts[positions], ends=self.ends[positions], line=self.line[positions])

    def search_tree(self) -> shapely.STRtree:
        """An index that finds segments by where they lie."""
        return shapely.STRtree(shapely.linestrings(np.stack([as_xy(self.starts), as_xy(self.ends)], axis=1)))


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
    landings = _ranked(_landing_passengers(legs), "passengers", places)
    tables = (table.assign(synthetic=run.synthetic) for table in (streets, bridges, landings))
    streets, bridges, landings = (marked(table, sex=sex, role=role, purpose=purpose) for table in tables)
    return Footfall(streets=streets, bridges=bridges, landings=landings)


def street_footfall(
    lines: gpd.GeoDataFrame, trips: gpd.GeoDataFrame, agents: pd.DataFrame
) -> gpd.GeoDataFrame:
    """Each street's footfall, from a run's tables `streets`, `trips` and `agents`.

    There is a column for each hour of the day, and one `weighted` up to the population that a sample stands
    for.
    """
    streets = lines[lines.means == Means.WALK].reset_index(drop=True)
    street_m = streets.length.to_numpy()
    walks = trips[trips.means == Means.WALK]
    weight_of_walk = walks.agent_id.map(agents.set_index("agent_id").weight).to_numpy(float)

    # These four arrays have an entry for each segment that was walked on a street.
    segments = _segments_of(walks)
    street_under = _street_under(segments, streets)
    on_street = street_under != _NO_STREET
    street = street_under[on_street]
    metres = segments.metres[on_street]
    hour = _hour_walked(segments, walks)[on_street]
    weight = weight_of_walk[segments.line][on_street]

    # np.bincount sums the metres in each cell of a grid, with a row for each street and a column an hour.
    cell = street * _HOURS_A_DAY + hour
    metres_by_cell = np.bincount(cell, weights=metres, minlength=len(streets) * _HOURS_A_DAY)
    footfall_by_hour = metres_by_cell.reshape(-1, _HOURS_A_DAY) / street_m[:, np.newaxis]
    weighted_metres = np.bincount(street, weights=metres * weight, minlength=len(streets))

    columns = {
        "line_id": streets.line_id,
        "footfall": footfall_by_hour.sum(axis=1),
        "weighted": weighted_metres / street_m,
        "length_m": street_m,
    }
    for hour_of_day in range(_HOURS_A_DAY):
        columns[f"h{hour_of_day:02}"] = footfall_by_hour[:, hour_of_day]
    return gpd.GeoDataFrame(columns, geometry=streets.geometry)


def _segments_of(lines: gpd.GeoDataFrame) -> _Segments:
    """The stretches from each vertex of the lines to the next, in order. Any of no length is left out."""
    coordinates, line_of_vertex = shapely.get_coordinates(lines.geometry.to_numpy(), return_index=True)
    vertices = as_complex(coordinates)
    starts = vertices[:-1]
    ends = vertices[1:]
    on_one_line = line_of_vertex[:-1] == line_of_vertex[1:]
    is_segment = on_one_line & (starts != ends)
    return _Segments(starts=starts[is_segment], ends=ends[is_segment], line=line_of_vertex[:-1][is_segment])


def _street_under(walked: _Segments, streets: gpd.GeoDataFrame) -> np.ndarray:
    """For each segment of a walk, the position of its street; `_NO_STREET` for the steps from a door.

    A segment is on the street nearest its middle, if its middle is close and both its ends are in line.
    """
    # Many walks share a segment, so each is looked up once. Its middle tells it from the others.
    middles, first_use, distinct_of_walked = np.unique(walked.middles, return_index=True, return_inverse=True)
    distinct = walked.take(first_use)
    middle_points = shapely.points(as_xy(middles))

    street_segments = _segments_of(streets)
    tree = street_segments.search_tree()
    _, nearest_positions = tree.query_nearest(middle_points, all_matches=False)
    nearest = street_segments.take(nearest_positions)

    is_close = shapely.distance(tree.geometries[nearest_positions], middle_points) <= _ON_STREET_M
    starts_in_line = _metres_aside(distinct.starts, nearest) <= _ON_STREET_M
    ends_in_line = _metres_aside(distinct.ends, nearest) <= _ON_STREET_M
    street_of_distinct = np.where(is_close & starts_in_line & ends_in_line, nearest.line, _NO_STREET)
    return street_of_distinct[distinct_of_walked]


def _metres_aside(points: np.ndarray, segments: _Segments) -> np.ndarray:
    """How far each point lies to one side of the endless line through its segment."""
    direction = (segments.ends - segments.starts) / segments.metres
    # Dividing by a direction turns the plane until the segment lies along the x axis. Then y is the answer.
    turned = (points - segments.starts) / direction
    return np.abs(turned.imag)


def _hour_walked(segments: _Segments, walks: gpd.GeoDataFrame) -> np.ndarray:
    """For each segment of the walks, the hour of the day at which its middle is passed, at a steady pace."""
    metres = segments.metres
    walk = segments.line
    walk_m = np.bincount(walk, weights=metres, minlength=len(walks))

    # Lay all the walks end to end, and measure along them.
    to_middle_m = metres.cumsum() - metres / 2
    to_start_of_walk_m = walk_m.cumsum() - walk_m
    share_of_walk = (to_middle_m - to_start_of_walk_m[walk]) / walk_m[walk]

    start_s = walks.start_s.to_numpy()[walk]
    end_s = walks.end_s.to_numpy()[walk]
    time_s = start_s + share_of_walk * (end_s - start_s)
    return (time_s // _HOUR_S % _HOURS_A_DAY).astype(int)


def _bridge_crossings(bridges: np.ndarray, legs: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """How many walks pass over each of the `bridges`, which are points."""
    walked = _segments_of(legs[legs.means == Means.WALK])
    _, first_use, times_walked = np.unique(walked.middles, return_index=True, return_counts=True)
    distinct = walked.take(first_use)

    # These arrays have an entry for each time that a segment touches a bridge.
    bridge, segment = distinct.search_tree().query(shapely.buffer(bridges, _ON_STREET_M), "intersects")
    touching = distinct.take(segment)
    point = as_complex(shapely.get_coordinates(bridges))[bridge]
    to_nearer_end_m = np.minimum(np.abs(touching.starts - point), np.abs(touching.ends - point))
    # A walk with a vertex by the point touches it with two segments, and is counted by half in each.
    share = np.where(to_nearer_end_m < _AT_VERTEX_M, 0.5, 1)

    crossings = np.bincount(bridge, weights=times_walked[segment] * share, minlength=len(bridges))
    return gpd.GeoDataFrame({"crossings": crossings.round().astype(int)}, geometry=bridges, crs=legs.crs)


def _landing_passengers(legs: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """Each point at which a ferry ride starts or ends, with how many boarded and landed there."""
    rides = legs.geometry[legs.means == Means.FERRY].to_numpy()
    starts = as_complex(shapely.get_coordinates(shapely.get_point(rides, 0)))
    ends = as_complex(shapely.get_coordinates(shapely.get_point(rides, -1)))
    landings, landing_numbers = np.unique(np.concatenate([starts, ends]), return_inverse=True)
    boarded_at, landed_at = np.split(landing_numbers, 2)

    boarded = np.bincount(boarded_at, minlength=len(landings))
    landed = np.bincount(landed_at, minlength=len(landings))
    counts = {"passengers": boarded + landed, "boarded": boarded, "landed": landed}
    return gpd.GeoDataFrame(counts, geometry=shapely.points(as_xy(landings)), crs=legs.crs)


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
