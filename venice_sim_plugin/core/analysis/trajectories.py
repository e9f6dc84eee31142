"""A run as timed points, for Trajectools, MovingPandas and kepler.gl."""

from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.files import write_csv
from ..base.output_kinds import KEPLER_TABLE
from ..engine.log_tables import times_of
from ..network.graph import as_complex, as_xy
from ..network.paths import Paths
from ..runfile.reading import Run
from ..tables.coordinates import WGS84
from ..tables.frames import xy

_MOST_POINTS = 5_000_000
_KEPT = ["agent_id", "name", "trade", "state", "doing"]


def trajectories(run: Run, every_s: int = 10) -> gpd.GeoDataFrame:
    """A point where each stay and leg begins, one each `every_s` on the move, and one at the run's end.

    >>> movingpandas.TrajectoryCollection(trajectories(run), "trajectory_id", t="t")
    """
    if every_s < 1 or every_s != (every_s := int(every_s)):
        raise InputError("The seconds between points must be a whole number, 1 or more. Correct them.")
    rows = pd.concat([run.table("stays"), run.table("trips")]).sort_values(
        ["agent_id", "start_s"], ignore_index=True
    )
    starts, ends = rows.start_s.to_numpy(), rows.end_s.to_numpy()
    counts = np.where(rows.means.notna(), (ends - starts - 1) // every_s + 1, 1) + (
        last := ends == run.duration_s
    )
    if counts.sum() > _MOST_POINTS:
        raise InputError(
            f"That would be {counts.sum():,} points, and {_MOST_POINTS:,} is the most. Raise the seconds "
            "between them."
        )
    row = np.repeat(np.arange(len(rows)), counts)
    seconds = starts[row] + every_s * (np.arange(len(row)) - (counts.cumsum() - counts)[row])
    seconds[counts.cumsum()[last] - 1] = run.duration_s
    coordinates, owner = shapely.get_coordinates(rows.geometry.to_numpy(), return_index=True)
    points = Paths(as_complex(coordinates), owner).at(row, (seconds - starts[row]) / (ends - starts)[row])
    table = (
        pd.DataFrame(rows[_KEPT].iloc[row])
        .reset_index(drop=True)
        .rename(columns={"agent_id": "trajectory_id"})
    )
    table.insert(1, "t", times_of(pd.Series(seconds), run.settings))
    return gpd.GeoDataFrame(
        table.assign(synthetic=run.synthetic), geometry=shapely.points(as_xy(points)), crs=rows.crs
    )


def write_kepler(points: gpd.GeoDataFrame, path: str | Path) -> None:
    """In degrees, with times as text: kepler.gl rejects the negative numbers that 1740 would be.

    >>> write_kepler(trajectories(run, 60), "venice.csv")
    """
    longitude, latitude = xy(points.to_crs(WGS84)).round(7).T
    times = np.char.replace(np.datetime_as_string(points.t.to_numpy(), "s"), "T", " ")
    table = pd.DataFrame(points.drop(columns=["geometry", "t"]))
    write_csv(table.assign(time=times, latitude=latitude, longitude=longitude), Path(path), KEPLER_TABLE)
