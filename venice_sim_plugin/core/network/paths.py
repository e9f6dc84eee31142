"""Finds points along many paths at once, such as where each walker is at one moment."""

import numpy as np


class Paths:
    """Many paths. `points` holds them one after another, and `point_counts` says how many each has.

    The paths are numbered from 0: in that order, or else in the `order` of their positions.

    Laid end to end, all the paths make one long line. Any point of any path is then known by a single
    number, its distance along that line, and NumPy can look up thousands of those in one go.
    """

    def __init__(self, points: np.ndarray, point_counts: np.ndarray, order: np.ndarray | None = None) -> None:
        self._points = points
        ends = point_counts.cumsum()  # of each path among the points
        starts = ends - point_counts
        self._starts: np.ndarray = starts if order is None else starts[order]
        self._ends: np.ndarray = ends if order is None else ends[order]
        step_lengths = np.abs(np.diff(points))
        self._metres_along = np.concatenate([[0], np.cumsum(step_lengths)])  # of each point

    def whole(self, path: int) -> np.ndarray:
        """All the points of one path."""
        return self._points[self._starts[path] : self._ends[path]]

    def at(self, paths: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """For each of the `paths`, the point that lies its share of the way along it, from 0 to 1."""
        start_m = self._metres_along[self._starts[paths]]
        end_m = self._metres_along[self._ends[paths] - 1]
        reached_m = start_m + shares * (end_m - start_m)
        points = self._points[self._starts[paths]]
        has_left = reached_m > start_m
        points[has_left] = np.interp(reached_m[has_left], self._metres_along, self._points)
        return points
