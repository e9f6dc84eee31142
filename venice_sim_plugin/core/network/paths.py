"""Finds points along many paths at once."""

import numpy as np


class Paths:
    """`points` holds the paths one after another, and `owner` the number of each point's path."""

    def __init__(self, points: np.ndarray, owner: np.ndarray) -> None:
        # All paths end to end are one line, and the distance along it finds any point of any path.
        self._points, self._owner = points, owner
        self._along = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])

    def whole(self, path: int) -> np.ndarray:
        return self._points[slice(*self._owner.searchsorted([path, path + 1]))]

    def at(self, paths: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """The point that lies each share of the way along each path."""
        first = self._along[self._owner.searchsorted(paths)]
        last = self._along[self._owner.searchsorted(paths, "right") - 1]
        return np.interp(first + shares * (last - first), self._along, self._points)
