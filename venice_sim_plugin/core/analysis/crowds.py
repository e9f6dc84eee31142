"""How many people are out of doors along each street, at any moment of a run that is being played."""

import numpy as np
import pyogrio
import shapely
from scipy.spatial import KDTree

from ..base.paths import for_gdal
from ..base.text import DAY_S
from ..config.vocabulary import Means
from ..engine.place_kinds import LANDING_KIND
from ..network.graph import as_xy
from .playback import Day, Frame, Playback

_MINUTES_AVERAGED = 10
_OUT_OF_DOORS = ("outdoor", "landmark", LANDING_KIND)  # kinds of place
_SAMPLED_EVERY_M = 5
_SHORTEST_M = 30  # a shorter street counts as so long, or one walker would make a crowd of it


class Crowds:
    """The streets of a run, and the people on them. `streets` has each one's line."""

    def __init__(self, playback: Playback) -> None:
        # Unlike `Run.table`, this makes no coordinate system, which can crash QGIS.
        _, _, shapes, (means,) = pyogrio.raw.read(
            for_gdal(playback.run.path), layer="streets", columns=["means"]
        )
        self.streets = shapely.from_wkb(shapes[means == Means.WALK])
        self._hundreds_of_m = np.maximum(shapely.length(self.streets), _SHORTEST_M) / 100
        finely_cut = shapely.segmentize(self.streets, _SAMPLED_EVERY_M)
        points, self._street_of_point = shapely.get_coordinates(finely_cut, return_index=True)
        self._points = KDTree(points)
        self._day_number: int | None = None
        self._is_out = np.empty(0, bool)  # for each of that day's events
        self._counts: dict[int, np.ndarray] = {}  # of the minutes that were last averaged

    def at(self, frame: Frame) -> np.ndarray:
        """For each street, the people to 100 m of it, averaged over the last minutes of the frame's day."""
        day = frame.day
        if day.number != self._day_number:
            self._day_number = day.number
            kinds = day.columns["place_kind"]
            is_walking = day.columns["state"] == "walking"
            stays_out = np.logical_or.reduce([kinds == kind for kind in _OUT_OF_DOORS])
            self._is_out = np.where(day.moving, is_walking, stays_out)
        now = int(frame.seconds // 60)
        first = max(now - _MINUTES_AVERAGED + 1, day.number * DAY_S // 60)
        self._counts = {
            minute: self._counts[minute] if minute in self._counts else self._count(day, 60 * minute)
            for minute in range(first, now + 1)
        }
        return np.asarray(np.mean(list(self._counts.values()), axis=0) / self._hundreds_of_m)

    def _count(self, day: Day, seconds: int) -> np.ndarray:
        """How many of those out of doors are nearest to each street."""
        rows = day.rows_at(seconds)
        rows = rows[self._is_out[rows]]
        points = day.points_at(rows, seconds) if len(rows) else np.empty(0, complex)
        _distances, nearest = self._points.query(as_xy(points).reshape(-1, 2))
        return np.bincount(self._street_of_point[nearest], minlength=len(self.streets))
