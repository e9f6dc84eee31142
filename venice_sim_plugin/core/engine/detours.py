"""Draws the feasible detours that minds may choose from, for many agents at once."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..base.chance import uniforms_at
from ..base.text import DAY_S
from ..config.assumptions import KINDS, DetourHabits
from ..config.settings import Settings
from ..network.destinations import UNREACHABLE_S
from .bitset import Ones, pack
from .city import City
from .mind import Questions
from .person import Person
from .place import Place
from .timed_network import ActiveRules

# Candidates are drawn from five groups: each of the first four kinds, and the rest together as errands.
_LANDMARK, _ERRANDS, _GROUPS = KINDS.index("landmark"), KINDS.index("shop"), 5
_AT_ONCE, _PACKED_AT_ONCE = 96, 768  # checks whose arrays still fit in the processor's cache


class Check(NamedTuple):
    """A moment at which an agent has the slack for a detour. It recurs until `last_s`."""

    time_s: int
    last_s: int
    deadline_s: int
    there: int  # the haunt where the agent is
    back: int  # and the one where the way back ends
    stream: int
    person: Person
    activity: str
    goal: str


# Arrays of checks have this type.
CHECK = np.dtype(list(zip(Check._fields, [*[np.int64] * 5, np.uint64, *[object] * 3], strict=True)))


def _parts(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


class Detours:
    def __init__(self, city: City, people: int, settings: Settings, habits: DetourHabits) -> None:
        self._city, self._settings, count = city, settings, city.on_offer
        self._places = np.array(city.places[:count], object)
        self._listed = np.array(
            [*(json.dumps(each.place_id, ensure_ascii=False) + "," for each in self._places), ""], object
        )
        self._kinds = np.repeat(np.arange(len(KINDS)), np.diff(city.kind_starts))
        self._edges = np.append(city.kind_starts[:_GROUPS], count)
        self._shortest, self._longest = np.array([habits.dwell_s[kind] for kind in KINDS[:_GROUPS]]).T
        # Places alike in group, hours and days lie together, so their bounds are worked out once.
        group = self._edges.searchsorted(np.arange(count), "right") - 1
        alike = np.column_stack([group, city.opens_s[:count], city.closes_s[:count], city.days[:count]])
        self._starts = starts = np.flatnonzero(np.diff(alike, axis=0, prepend=-1).any(axis=1))
        self._group, self._opens, self._closes = alike[starts, :3].T.astype(np.int32)
        self._sizes = np.diff(starts, append=len(alike))
        self._limit_s = np.where(self._group == _LANDMARK, UNREACHABLE_S, settings.reach_min * 60).astype(
            np.int32
        )
        self.possible = bool(count and settings.detours_a_day)
        self._depth = max(settings.drawn_per_kind, settings.offered)
        self._seconds = np.empty((2 * people, count), np.int16)  # from each haunt to every place
        self._origin_rows: dict[tuple[object, ...], int] = {}
        self._least = cache(self._least_seconds)

    def _least_seconds(self, community: str, state: ActiveRules) -> np.ndarray:
        barred = ~self._city.admits(community) | self._city.shut(state)
        return (barred[: len(self._places)] * UNREACHABLE_S).astype(np.int16)

    def origin_row(self, person: Person, place: Place, state: ActiveRules) -> int:
        """The number of the row of times from a place. Places not for the resident are unreachable."""
        own, community = (person.home, *person.shops), person.community
        doors = (
            tuple(each.door for each in own) if place in own and self._settings.method.skips_own_doors else ()
        )
        if (
            row := self._origin_rows.get(key := (place.door, state, person.fare_s, community, doors))
        ) is None:
            row = self._origin_rows[key] = len(self._origin_rows)
            if row == len(self._seconds):
                self._seconds = np.concatenate([self._seconds, np.empty_like(self._seconds[: row // 2 + 1])])
            seconds = self._city.seconds_to(range(len(self._places)), place.door, person.fare_s, state)[1]
            np.maximum(seconds, self._least(community, state), out=self._seconds[row])
            for door in doors:
                self._seconds[row, self._city.offered_at(door)] = UNREACHABLE_S
        return row

    def questions(self, checks: np.ndarray) -> tuple[np.ndarray, Questions]:
        """Which of the checks have something on offer, and their questions, with options in random order."""
        count, settings = len(checks), self._settings
        # For each group a dwell, and a pick and a rank for each slot; then one for the mind.
        chances = uniforms_at(checks["stream"], checks["time_s"], _GROUPS * (1 + 2 * self._depth) + 1)
        picks, ranks = chances[:, _GROUPS:-1].reshape(count, 2, _GROUPS, self._depth).swapaxes(0, 1)
        slack = (checks["deadline_s"] - checks["time_s"])[:, None]
        dwell = self._shortest + (chances[:, :_GROUPS] * (self._longest - self._shortest + 1)).astype(int)
        dwell = np.minimum(dwell, np.maximum(1, slack * settings.dwell_share).astype(int))
        feasible = self._feasibility(checks, dwell)
        bits = np.concatenate([pack(feasible(part)) for part in _parts(count, _AT_ONCE)])
        slots = np.concatenate(
            [self._fill_slots(bits[part], picks[part]) for part in _parts(count, _PACKED_AT_ONCE)]
        )
        slots = slots.reshape(count, -1)

        asked = np.flatnonzero((slots >= 0).any(axis=1))
        order = np.where(slots < 0, 1, ranks.reshape(count, -1))[asked].argsort(axis=1)[:, : settings.offered]
        offered, dwell = slots[asked[:, None], order], dwell[asked[:, None], order // self._depth]
        checks = checks[asked]
        travel = self._seconds[checks["there"][:, None], offered]
        arrival = checks["time_s"][:, None] % DAY_S + travel
        is_open = (self._city.opens_s[offered] <= arrival) & (arrival + dwell <= self._city.closes_s[offered])
        own: dict[str, Any] = {
            name: checks[name] for name in ("person", "time_s", "activity", "goal", "deadline_s")
        }
        return asked, Questions(
            **own,
            chance=chances[asked, -1],
            places=self._places[offered],
            travel_s=travel,
            dwell_s=dwell,
            open=is_open & (offered >= 0),
            kind=self._kinds[offered],
            listed=self._listed[offered],
            count=(offered >= 0).sum(axis=1),
        )

    def _feasibility(self, checks: np.ndarray, dwell: np.ndarray) -> Callable[[slice], np.ndarray]:
        """For some of the checks and each place: is it near, is there time, and is it open throughout?"""
        time_s, there_rows, back_rows = (
            checks["time_s"][:, None].astype(np.int32),
            checks["there"],
            checks["back"],
        )
        dwell = dwell.astype(np.int32)
        spare = checks["deadline_s"][:, None] - time_s - dwell - self._settings.margin_min * 60
        spare = np.floor(spare).astype(np.int32)[:, self._group]
        # For each run of alike places, the way there must take at least `earliest` and at most `latest`.
        earliest, latest = self._opens - time_s % DAY_S, self._closes - time_s % DAY_S - dwell[:, self._group]
        if not self._settings.method.offers_only_open_places:
            earliest[:], latest[:] = 0, UNREACHABLE_S
        round_trip = there_rows == back_rows
        latest = np.minimum(
            np.minimum(latest, self._limit_s), np.where(round_trip[:, None], spare // 2, spare)
        )
        for number in np.unique(time_s // DAY_S).tolist():
            shut = ~self._city.open_on(self._city.day(number))[self._starts]
            latest[np.ix_(time_s[:, 0] // DAY_S == number, shut)] = -1
        latest[earliest > latest] = -1
        opening = (earliest > 1) & (latest > 0)  # in the course of the walk, which is rare
        earliest, latest, spare = (
            each.clip(-1, UNREACHABLE_S - 1).astype(np.int16) for each in (earliest, latest, spare)
        )

        within = latest.clip(0).view(np.uint16)

        def feasible(part: slice) -> np.ndarray:
            there = self._seconds[there_rows[part]]
            # Unsigned, one comparison also rules out 0, the place where the agent stands.
            fits = (there - 1).view(np.uint16) < within[part].repeat(self._sizes, axis=1)
            for run in opening[part].any(axis=0).nonzero()[0].tolist():
                places = slice(self._starts[run], self._starts[run] + self._sizes[run])
                fits[:, places] &= there[:, places] >= earliest[part, run, None]
            onward = (~round_trip[part]).nonzero()[0]
            both_ways = there[onward] + self._seconds[back_rows[part][onward]]
            fits[onward] &= both_ways <= spare[part][onward].repeat(self._sizes, axis=1)
            return fits

        return feasible

    def _fill_slots(self, bits: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """For each check, group and slot, a feasible place drawn without replacement; -1 for none."""
        feasible = Ones(bits)
        edges = feasible.before(self._edges)
        counts = np.diff(edges)
        picks = (chances * (counts[..., None] - np.arange(self._depth))).astype(int)
        earlier = [picks[..., 0]]  # in rising order
        for slot in range(1, self._depth):
            for taken in earlier:
                picks[..., slot] += picks[..., slot] >= taken
            carried = picks[..., slot]
            for n, taken in enumerate(earlier):
                earlier[n], carried = np.minimum(taken, carried), np.maximum(taken, carried)
            earlier.append(carried)
        wanted = np.full_like(counts, self._settings.drawn_per_kind)
        wanted[:, _ERRANDS] *= self._settings.method.always_offers_errands
        wanted[counts[:, :_ERRANDS].sum(axis=1) == 0, _ERRANDS] = self._settings.offered
        filled = np.arange(self._depth) < np.minimum(counts, wanted)[..., None]
        slots = np.full(picks.shape, -1)
        slots[filled] = feasible.columns((edges[:, :-1, None] + picks)[filled])
        return slots
