"""One batch of a run's stays, trips and positions, as the engine hands it to a sink."""

from typing import NamedTuple

import numpy as np

Columns = dict[str, np.ndarray]  # a table, as an array for each column

# In place of a geometry, a table has one of these columns.
POINT = "at"  # x + iy
LINE = "path"  # an array of such points


class Events(NamedTuple):
    """The tables `stays`, `trips` and `positions`, without their dates and times.

    A position has its own `start_s`, `end_s` and point. All else is as in its `event`, which is a row of
    the stays followed by the trips. The stays' own positions come first, in their order.
    """

    stays: Columns
    trips: Columns
    positions: Columns

    def of_positions(self, of_stays: np.ndarray, of_trips: np.ndarray) -> np.ndarray:
        """The value of each position's event, given those of the stays and of the trips."""
        return np.concatenate([of_stays, of_trips])[self.positions["event"]]
