"""Finds which places are feasible for a detour: near enough, open throughout, and with time to get back.

A check is tested against every place. To make that quick, all the conditions are first turned into limits on
one number, the travel time to the place. Those limits are the same for all the places of a *band*: places of
one group, with the same hours and days, which lie side by side in the city's list. So they are worked out
once for each band, and each place needs only a comparison.
"""

from typing import NamedTuple

import numpy as np

from ..base.text import DAY_S
from ..config.settings import Settings
from ..network.destinations import UNREACHABLE_S
from .bitset import pack
from .candidates import LANDMARKS, group_edges
from .city import City
from .travel_times import TravelTimes

_CELLS_AT_ONCE = 500_000  # so few checks times places that their tables still fit in the processor's cache
_BANDS_TRIED_FIRST = 3
_ALL_BANDS = slice(None)
_LEAST_TRIP_S = 1  # a time of 0 is the place where the agent stands
_IMPOSSIBLE_S = -1  # as the longest travel time, it rules out every place


class _Limits(NamedTuple):
    """What the travel time to a place must keep to. Each array is shaped (checks, bands)."""

    shortest_s: np.ndarray  # at least 1; someone who took less would arrive before the place opens
    span_s: np.ndarray  # how many times from that on will do. It has no sign, and is 0 if none will
    both_ways_s: np.ndarray  # the most for the way there and the way back together


class Feasibility:
    """Tests checks against the places on offer."""

    def __init__(self, city: City, travel_times: TravelTimes, settings: Settings) -> None:
        self._city = city
        self._travel_times = travel_times
        self._settings = settings

        count = city.on_offer
        group_of_place = group_edges(city).searchsorted(np.arange(count), "right") - 1
        traits = np.column_stack(
            [group_of_place, city.opens_s[:count], city.closes_s[:count], city.opening_days[:count]]
        )
        differs_from_previous = np.diff(traits, axis=0, prepend=-1).any(axis=1)  # the first always does

        # Each of these arrays has an entry for each band.
        self._first_place = np.flatnonzero(differs_from_previous)
        self._place_count = np.diff(self._first_place, append=count)
        self._group = group_of_place[self._first_place]
        self._opens_s = city.opens_s[self._first_place]
        self._closes_s = city.closes_s[self._first_place]
        days = map(city.day, range(settings.days))
        self._open_on_day = np.array([city.open_on(day)[self._first_place] for day in days])  # (days, bands)
        # The setting reach_min does not hold for landmarks.
        reach_s = np.where(self._group == LANDMARKS, UNREACHABLE_S, settings.reach_min * 60)
        self._reach_s = reach_s.astype(np.int32)

        # The bands that are likeliest to have a place that is near and open.
        hours_of_places = (self._closes_s - self._opens_s) * np.sqrt(self._place_count)
        self._likeliest_bands = (-hours_of_places).argsort(kind="stable")[:_BANDS_TRIED_FIRST].tolist()

    def packed_table(self, checks: np.ndarray, dwell_s: np.ndarray) -> np.ndarray:
        """Whether each place is feasible for each check, as a table of checks by places that is `pack`ed.

        `dwell_s` is how long a visit would last, shaped (checks, groups).
        """
        limits = self._limits(checks, dwell_s.astype(np.int32))
        parts = []
        at_once = _CELLS_AT_ONCE // self._city.on_offer + 1
        for start in range(0, len(checks), at_once):
            part = slice(start, start + at_once)
            parts.append(pack(self._within_limits(checks, limits, part)))
        return np.concatenate(parts)

    def have_a_place_nearby(self, checks: np.ndarray, dwell_s: np.ndarray) -> np.ndarray:
        """For each check, whether the nearest place of a likely band is feasible. If not, another may be."""
        seconds = self._travel_times.seconds
        rows = np.flatnonzero(np.bincount(checks["there"]))
        nearest_from_row = np.zeros(len(seconds), int)
        left = np.arange(len(checks))
        for band in self._likeliest_bands:
            first = self._first_place[band]
            band_s = seconds[rows, first : first + self._place_count[band]]
            nearest_from_row[rows] = first + _beyond(band_s, _LEAST_TRIP_S).argmin(axis=1)

            tried = checks.take(left)
            limits = self._limits(tried, dwell_s[left].astype(np.int32), slice(band, band + 1))
            nearest = nearest_from_row[tried["there"], None]
            travel_s = seconds[tried["there"][:, None], nearest]
            back_s = seconds[tried["back"][:, None], nearest]
            fits = _beyond(travel_s, limits.shortest_s) < limits.span_s
            fits &= travel_s + back_s <= limits.both_ways_s
            left = left[~fits[:, 0]]

        have_place = np.ones(len(checks), bool)
        have_place[left] = False
        return have_place

    def _limits(self, checks: np.ndarray, dwell_s: np.ndarray, bands: slice = _ALL_BANDS) -> _Limits:
        """Turn the deadline, the opening hours and the setting reach_min into limits on the travel time."""
        time_s = checks["time_s"][:, None].astype(np.int32)  # (checks, 1)

        # The time for travelling is what the visit and the safety margin leave before the deadline.
        dwell_s = dwell_s[:, self._group[bands]]
        slack_s = checks["deadline_s"][:, None] - time_s
        both_ways_s = np.floor(slack_s - self._settings.margin_min * 60).astype(np.int32) - dwell_s
        is_round_trip = checks["there"] == checks["back"]
        one_way_s = np.where(is_round_trip[:, None], both_ways_s // 2, both_ways_s)

        # The visit must begin after the place opens, and end before it closes. Only the hours that begin
        # on the check's own day count, and not those of the day before that run on past midnight.
        time_of_day_s = time_s % DAY_S
        shortest_s = self._opens_s[bands] - time_of_day_s
        longest_s = self._closes_s[bands] - time_of_day_s - dwell_s
        if not self._settings.method.offers_only_open_places:
            shortest_s[:] = 0
            longest_s[:] = UNREACHABLE_S

        longest_s = np.minimum(np.minimum(longest_s, self._reach_s[bands]), one_way_s)
        opens_today = self._open_on_day[time_s[:, 0] // DAY_S, bands]
        longest_s[~opens_today] = _IMPOSSIBLE_S
        shortest_s = np.maximum(shortest_s, _LEAST_TRIP_S)
        span_s = np.maximum(_in_16_bits(longest_s) - shortest_s + 1, 0)
        return _Limits(_in_16_bits(shortest_s), span_s.astype(np.uint16), _in_16_bits(both_ways_s))

    def _within_limits(self, checks: np.ndarray, limits: _Limits, part: slice) -> np.ndarray:
        """For a `part` of the checks, which places keep to the limits. It is shaped (checks, places)."""
        seconds = self._travel_times.seconds
        there_rows = checks["there"][part]
        back_rows = checks["back"][part]
        travel_s = seconds[there_rows]  # (checks, places)

        beyond_shortest_s = _beyond(travel_s, self._for_each_place(limits.shortest_s[part]))
        fits = beyond_shortest_s < self._for_each_place(limits.span_s[part])

        # For a round trip, the span allows for the way back. Whoever goes on elsewhere needs the sum.
        going_on = np.flatnonzero(there_rows != back_rows)
        both_ways_s = travel_s[going_on] + seconds[back_rows[going_on]]
        fits[going_on] &= both_ways_s <= self._for_each_place(limits.both_ways_s[part][going_on])
        return fits

    def _for_each_place(self, by_band: np.ndarray) -> np.ndarray:
        """Widen an array from (checks, bands) to (checks, places), by repeating each band's column."""
        return by_band.repeat(self._place_count, axis=1)


def _beyond(travel_s: np.ndarray, shortest_s: np.ndarray | int) -> np.ndarray:
    """By how much each time is over the shortest, without a sign.

    A time that is too short wraps round to a very large number, so one "<" tests both ends of a span.
    """
    return (travel_s - shortest_s).view(np.uint16)


def _in_16_bits(limit_s: np.ndarray) -> np.ndarray:
    """A limit in the travel times' own type, and so low that no unreachable place keeps to it."""
    return np.minimum(np.maximum(limit_s, _IMPOSSIBLE_S), UNREACHABLE_S - 1).astype(np.int16)
