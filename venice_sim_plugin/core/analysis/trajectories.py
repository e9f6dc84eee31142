"""A run as timed points, for Trajectools, MovingPandas and kepler.gl."""

from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.arrays import ranges
from ..base.errors import InputError
from ..base.files import write_csv
from ..base.output_kinds import KEPLER_TABLE
from ..engine.log_tables import times_of
from ..network.graph import as_complex, as_xy
from ..network.paths import Paths
from ..runfile.reading import Run
from ..tables.coordinates import WGS84
from ..tables.geometry import xy

_MOST_POINTS = 5_000_000
_COPIED_COLUMNS = ["agent_id", "name", "trade", "state", "doing"]
_DEGREE_DECIMALS = 7  # about a centimetre


def trajectories(run: Run, every_s: int = 10) -> gpd.GeoDataFrame:
    """Everyone's way through a `run`, as points with a time `t`. The `trajectory_id` is the agent's id.

    There is a point where each stay and leg begins, one each `every_s` seconds on the move, and one at the
    run's end.

    >>> movingpandas.TrajectoryCollection(trajectories(run), "trajectory_id", t="t")
    """
    if every_s < 1 or every_s != int(every_s):
        raise InputError("The seconds between points must be a whole number, 1 or more. Correct them.")
    events = pd.concat([run.table("stays"), run.table("trips")])
    events = events.sort_values(["agent_id", "start_s"], ignore_index=True)
    event_of_point, seconds = _moments(events, int(every_s), run.duration_s)

    table = pd.DataFrame(events[_COPIED_COLUMNS].iloc[event_of_point]).reset_index(drop=True)
    table = table.rename(columns={"agent_id": "trajectory_id"})
    table.insert(1, "t", times_of(pd.Series(seconds), run.settings))
    points = _points_reached(events, event_of_point, seconds)
    return gpd.GeoDataFrame(table.assign(synthetic=run.synthetic), geometry=points, crs=events.crs)


def _moments(events: pd.DataFrame, every_s: int, duration_s: int) -> tuple[np.ndarray, np.ndarray]:
    """Two arrays with an entry for each point to be made: the position of its event, and its second."""
    start_s = events.start_s.to_numpy()
    end_s = events.end_s.to_numpy()
    is_leg = events.means.notna()
    ends_the_run = end_s == duration_s

    points_on_leg = (end_s - start_s - 1) // every_s + 1  # its length over every_s, rounded up
    point_counts = np.where(is_leg, points_on_leg, 1)
    point_counts[ends_the_run] += 1
    if point_counts.sum() > _MOST_POINTS:
        raise _too_many(int(point_counts.sum()), fewest=len(events) + int(ends_the_run.sum()))

    event_of_point, number_within_event = ranges(point_counts)
    last_point = point_counts.cumsum() - 1  # of each event
    seconds = start_s[event_of_point] + every_s * number_within_event
    seconds[last_point[ends_the_run]] = duration_s
    return event_of_point, seconds


def _too_many(count: int, *, fewest: int) -> InputError:
    """The refusal of so many points. `fewest` is how many there would be with none along the legs."""
    remedy = "Raise the seconds between them, or skip" if fewest <= _MOST_POINTS else "Skip"
    return InputError(
        f"That would be {count:,} points, and {_MOST_POINTS:,} is the most. {remedy} the points and the "
        "file for kepler.gl: the lines for each day and each trip have no such limit."
    )


def _points_reached(events: gpd.GeoDataFrame, event_of_point: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """Where someone is at each of these seconds, if they go along that event's path at a steady pace."""
    start_s = events.start_s.to_numpy()[event_of_point]
    end_s = events.end_s.to_numpy()[event_of_point]
    share_done = (seconds - start_s) / (end_s - start_s)
    shapes = events.geometry.to_numpy()
    paths = Paths(as_complex(shapely.get_coordinates(shapes)), shapely.get_num_coordinates(shapes))
    return shapely.points(as_xy(paths.at(event_of_point, share_done)))


def write_kepler(points: gpd.GeoDataFrame, path: str | Path) -> None:
    """Write the `points` that `trajectories` gives to a CSV file at `path`, for kepler.gl.

    Positions are in degrees. Times are text, since kepler.gl rejects the negative numbers that 1740 would be.

    >>> write_kepler(trajectories(run, 60), "venice.csv")
    """
    longitude, latitude = xy(points.to_crs(WGS84)).round(_DEGREE_DECIMALS).T
    iso_times = np.datetime_as_string(points.t.to_numpy(), unit="s")
    table = pd.DataFrame(points.drop(columns=["geometry", "t"]))
    table = table.assign(time=np.char.replace(iso_times, "T", " "), latitude=latitude, longitude=longitude)
    write_csv(table, Path(path), KEPLER_TABLE)
