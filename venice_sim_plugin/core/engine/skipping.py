"""Passes over the checks whose answer is certain, and keeps count of them.

The rules send someone out only if the check's chance is low enough, and how low depends on the options. But
there is a limit, which the most tempting options that could ever be drawn would just reach. If the chance is
above it, the answer is "none" whatever is on offer, and so the options need not be drawn. That is so for nine
checks in ten.
"""

from collections.abc import Callable, Sequence

import numpy as np

from ..base.text import DAY_H, DAY_S, HOUR_S
from .check import ACTIVITIES, recurrences
from .event_log import SkippedChecks
from .person import Person
from .world import World

_COUNT_AT = 20_000  # so many skipped stretches wait before they are counted together

# For a person, the chance from which they surely stay put, shaped (ACTIVITIES, hours of the day). People
# who are alike should be given one and the same array.
ChanceLimits = Callable[[Person], np.ndarray]

_NO_LIMITS = np.ones((len(ACTIVITIES), DAY_H))


def never_certain(_person: Person) -> np.ndarray:
    """The `ChanceLimits` of someone who is asked every time."""
    return _NO_LIMITS


class Skipper:
    """Skips checks for some people, each of whom is known by their rank: their position in `people`."""

    def __init__(self, world: World, people: Sequence[Person], chance_limits: ChanceLimits) -> None:
        self._world = world
        self._people = people
        self._interval_s = world.settings.check_every_min * 60

        limits_by_rank = [chance_limits(person) for person in people]
        different_limits = {id(limits): limits for limits in limits_by_rank}
        row_of_limits = {key: row for row, key in enumerate(different_limits)}
        self._limits = np.array(list(different_limits.values()))  # (rows, activities, hours)
        self._row_of_rank = np.array([row_of_limits[id(limits)] for limits in limits_by_rank])

        # Stretches of skipped checks, as arrays of ranks, of first checks, and of how often they recurred.
        self._uncounted: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
        self._uncounted_stretches = 0
        self._counts = np.zeros((len(people), world.settings.days), np.int32)

    def skip(self, ranks: np.ndarray, checks: np.ndarray, most: np.ndarray) -> np.ndarray:
        """How many times in a row, up to `most`, each of these agents' checks needs no asking.

        That includes any time outside the hours for detours.
        """
        times_s, check_index = recurrences(checks, most, self._interval_s)
        chances = self._world.detours.chances_of_minds(checks["stream"][check_index], times_s)
        limits_by_hour = self._limits[self._row_of_rank[ranks], checks["activity"]]  # (checks, hours)
        limits = limits_by_hour[check_index, times_s // HOUR_S % DAY_H]
        is_in_doubt = (chances < limits) & self._world.settings.allows_detour_at(times_s)

        skipped = most.copy()
        in_doubt = check_index[is_in_doubt]
        times_before = (times_s[is_in_doubt] - checks["time_s"][in_doubt]) // self._interval_s
        np.minimum.at(skipped, in_doubt, times_before)

        has_skipped = np.flatnonzero(skipped)
        if len(has_skipped):
            self._uncounted.append((ranks[has_skipped], checks[has_skipped], skipped[has_skipped]))
            self._uncounted_stretches += len(has_skipped)
        if self._uncounted_stretches >= _COUNT_AT:
            self._count()
        return skipped

    def totals(self) -> list[SkippedChecks]:
        """How many checks each person skipped on each day, where they skipped any."""
        self._count()
        ranks, days = self._counts.nonzero()
        agent_ids = [self._people[rank].agent_id for rank in ranks.tolist()]
        return list(map(SkippedChecks, agent_ids, (days + 1).tolist(), self._counts[ranks, days].tolist()))

    def _count(self) -> None:
        """Count the skipped checks that would have been put to a mind: those with something on offer."""
        if not self._uncounted:
            return
        ranks, stretches, lengths = map(np.concatenate, zip(*self._uncounted, strict=True))
        self._uncounted = []
        self._uncounted_stretches = 0

        times_s, stretch_index = recurrences(stretches, lengths, self._interval_s)
        in_hours = self._world.settings.allows_detour_at(times_s)
        stretch_index = stretch_index[in_hours]
        checks = stretches.take(stretch_index)
        checks["time_s"] = times_s[in_hours]

        has_offer = self._world.detours.have_an_offer(checks)
        cells = ranks[stretch_index] * self._counts.shape[1] + checks["time_s"] // DAY_S
        self._counts += np.bincount(cells[has_offer], minlength=self._counts.size).reshape(self._counts.shape)
