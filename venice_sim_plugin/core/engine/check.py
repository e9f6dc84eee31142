"""A moment at which an agent has the time for a detour, and arrays of such moments."""

from typing import NamedTuple

import numpy as np

from ..base.arrays import ranges
from ..config.vocabulary import Activity

# A check holds numbers only, so it gives an activity by its position here.
ACTIVITIES = tuple(Activity)
NUMBER_OF_ACTIVITY = {activity: number for number, activity in enumerate(ACTIVITIES)}


class Check(NamedTuple):
    """A moment at which an agent has the time for a detour.

    It recurs at the interval of the setting check_every_min, until the agent sets out or `last_s` has passed.
    """

    time_s: int
    last_s: int
    deadline_s: int = 0  # by when the way back must have ended
    there: int = 0  # the origin, in `TravelTimes`, of the way there: the place where the agent is
    back: int = 0  # the origin for the way back: the place where it ends
    stream: int = 0  # the agent's own stream of random numbers
    activity: int = 0  # what the agent is doing
    goal: int = 0  # the activity of the next obligation


# The type of an array of checks. `checks["time_s"]` is then the array of their times, and so on.
CHECK = np.dtype([(name, np.uint64 if name == "stream" else np.int64) for name in Check._fields])


def recurrences(checks: np.ndarray, counts: np.ndarray, interval_s: int) -> tuple[np.ndarray, np.ndarray]:
    """The first so many times of each check, one check after another, and the index of the check of each."""
    check_index, number_in_check = ranges(counts)
    return checks["time_s"][check_index] + number_in_check * interval_s, check_index
