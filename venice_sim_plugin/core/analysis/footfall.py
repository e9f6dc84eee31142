"""How many pass along each street, over each bridge and through each landing."""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..network.graph import as_complex, as_xy
from ..runfile.reading import Run
from ..tables.frames import text, xy
from .bridges import find_bridges

HOURS = [f"h{hour:02}" for hour in range(24)]
_ON_STREET_M = 0.2


@dataclass(frozen=True)
class Footfall:
    """Counts are for the whole run. Bridges and landings are in order of rank."""

    streets: gpd.GeoDataFrame
    bridges: gpd.GeoDataFrame
    landings: gpd.GeoDataFrame


def footfall(run: Run) -> Footfall:
    """A street's `footfall` is the distance walked on it over its length: how many pass an average point.

    >>> footfall(read_run("run.gpkg")).bridges.head()
    """
    lines, trips = run.table("streets"), run.table("trips")
    streets = street_footfall(lines, trips, run.table("agents")).assign(synthetic=run.synthetic)
    streets.insert(2, "a_day", streets.footfall / run.settings.days)
    places, land = run.table("places"), run.table("land") if "land" in run.tables else None
    ranked = _crossings(find_bridges(lines, land), trips), _landings(trips)
    return Footfall(streets, *(_ranked(each, places).assign(synthetic=run.synthetic) for each in ranked))


def _segments(lines: gpd.GeoDataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each one's start and end, and the position of its line."""
    coordinates, owner = shapely.get_coordinates(lines.geometry.to_numpy(), return_index=True)
    points = as_complex(coordinates)
    real = (owner[:-1] == owner[1:]) & (points[:-1] != points[1:])
    return points[:-1][real], points[1:][real], owner[:-1][real]


def _street_under(starts: np.ndarray, ends: np.ndarray, streets: gpd.GeoDataFrame) -> np.ndarray:
    """For each segment of a walk, the position of its street; -1 for the steps from a door."""
    a, b, owner = _segments(streets)
    middles, first, which = np.unique((starts + ends) / 2, return_index=True, return_inverse=True)
    tree = shapely.STRtree(shapely.linestrings(np.stack([as_xy(a), as_xy(b)], axis=1)))
    near = tree.query_nearest(shapely.points(as_xy(middles)), all_matches=False)[1]
    way = (b - a)[near] / np.abs(b - a)[near]
    aside = [np.abs(((each[first] - a[near]) / way).imag) for each in (starts, ends)]
    beside = shapely.distance(tree.geometries[near], shapely.points(as_xy(middles)))
    return np.where(np.maximum.reduce([*aside, beside]) <= _ON_STREET_M, owner[near], -1)[which]


def street_footfall(
    lines: gpd.GeoDataFrame, trips: gpd.GeoDataFrame, agents: pd.DataFrame
) -> gpd.GeoDataFrame:
    """With a column for each hour, and `weighted` up to the population that a sample stands for."""
    streets, walks = lines[lines.means == "walk"].reset_index(drop=True), trips[trips.means == "walk"]
    starts, ends, leg = _segments(walks)
    metres, street = np.abs(ends - starts), _street_under(starts, ends, streets)
    whole = np.bincount(leg, metres, len(walks))
    share = (metres.cumsum() - metres / 2 - (whole.cumsum() - whole)[leg]) / whole[leg]
    start_s, end_s = walks.start_s.to_numpy()[leg], walks.end_s.to_numpy()[leg]
    hour, on = ((start_s + share * (end_s - start_s)) // 3600 % 24).astype(int), street >= 0
    length = streets.length.to_numpy()
    by_hour = (
        np.bincount(street[on] * 24 + hour[on], metres[on], 24 * len(streets)).reshape(-1, 24)
        / length[:, None]
    )
    weights = walks.agent_id.map(agents.set_index("agent_id").weight).to_numpy(float)[leg]
    counts = {
        "line_id": streets.line_id,
        "footfall": by_hour.sum(axis=1),
        "weighted": np.bincount(street[on], (metres * weights)[on], len(streets)) / length,
        "length_m": length,
        **dict(zip(HOURS, by_hour.T, strict=True)),
    }
    return gpd.GeoDataFrame(counts, geometry=streets.geometry)


def _crossings(points: np.ndarray, trips: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    starts, ends, _ = _segments(trips[trips.means == "walk"])
    _, first, counts = np.unique((starts + ends) / 2, return_index=True, return_counts=True)
    walked = shapely.STRtree(
        shapely.linestrings(np.stack([as_xy(starts[first]), as_xy(ends[first])], axis=1))
    )
    bridge, segment = walked.query(shapely.buffer(points, _ON_STREET_M), "intersects")
    # A walk with a vertex by the point touches it with two segments, and is counted by half in each.
    ending = np.minimum(
        *(
            np.abs(each[first][segment] - as_complex(shapely.get_coordinates(points))[bridge])
            for each in (starts, ends)
        )
    )
    crossed = np.bincount(bridge, counts[segment] / (1 + (ending < 0.99 * _ON_STREET_M)), len(points))
    return gpd.GeoDataFrame({"crossings": crossed.round().astype(int)}, geometry=points, crs=trips.crs)


def _landings(trips: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    rides = trips.geometry[trips.means == "ferry"].to_numpy()
    ends = [as_complex(shapely.get_coordinates(shapely.get_point(rides, end))) for end in (0, -1)]
    points, which = np.unique(np.concatenate(ends), return_inverse=True)
    on, off = (np.bincount(each, minlength=len(points)) for each in np.split(which, 2))
    counts = {"passengers": on + off, "boarded": on, "landed": off}
    return gpd.GeoDataFrame(counts, geometry=shapely.points(as_xy(points)), crs=trips.crs)


def _ranked(table: gpd.GeoDataFrame, places: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """By the first column. The data names no bridge or landing, so each is said to be near a landmark."""
    table = table.sort_values(table.columns[0], ascending=False, kind="stable", ignore_index=True)
    named = places[~text(places, "source").isin(["register", "scenario"]) & ~places.geometry.isna()]
    near = text(named, "label").to_numpy()[KDTree(xy(named)).query(xy(table))[1]] if len(named) else ""
    table.insert(0, "rank", np.arange(1, len(table) + 1))
    table.insert(1, "near", pd.Series(near, table.index, object))
    return table
