"""Chooses where a custom takes someone: the parish church, a nearby baker, the trade's confraternity."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..base.chance import keyed_stream, keyed_uniform, uniform_at
from ..base.text import fold
from ..config.almanac import Day
from ..config.context import RunContext
from ..config.customs import BY_HABIT, PARISH_CHURCH, Custom, Each
from ..network.destinations import UNREACHABLE_S
from .city import City
from .errand_times import STARTS_AT_ONCE, KeptTimes, Start, seconds_to
from .parish_churches import ParishChurches
from .person import Person
from .place import Place

SLOT_MIN = 5  # shops are known to be minded or not in slots of so many minutes

_NEAR = 3  # a place that is to be "near" is drawn from so many of the nearest
_PARISH_S = 12 * 60  # a church that is further away than this is only a namesake of the parish
_NOWHERE = -1
_MOST_DOUBLINGS = 100


class _Candidates(NamedTuple):
    """The indices of the places to which a custom may lead, in several forms."""

    key: tuple[int, ...]  # under which results for them are remembered
    indices: np.ndarray
    column_of: dict[int, int]  # the position of each among them
    place_keys: np.ndarray  # for each, a number from which each customer's liking for it is drawn


class Outing(NamedTuple):
    """A visit that someone is to make for a custom, and whose place is yet to be chosen."""

    person: Person
    origin: Place
    start_s: int  # after the day's midnight
    furthest_s: int  # the longest that the way there may take
    chance: float  # from 0 to 1


class Venues:
    """Chooses the places of customs' visits."""

    def __init__(
        self,
        city: City,
        customs: Sequence[Custom],
        minded_on: Callable[[Day], np.ndarray | None],
        context: RunContext,
    ) -> None:
        """`minded_on` is `Attendance.on`."""
        self.walk_speed = context.settings.walk_speed
        self._minded_on = minded_on
        self._city = city
        self._settings = context.settings
        self._wording = context.assumptions.wording
        needs = [custom for custom in customs if custom.each == Each.HOUSEHOLD]
        needed = city.named_any(name for need in needs for name in need.place_names)
        self._from_homes = KeptTimes(city, tuple(needed))
        self._candidates = cache(self._find_candidates)
        self._parish_churches = cache(self._find_parish_churches)

    def choose(self, custom: Custom, day: Day, outings: Sequence[Outing]) -> list[Place | None]:
        """A place for each of a day's outings for one custom; None where no place will do.

        It is open throughout the visit, and within both `furthest_s` and the custom's `within_m` of the
        origin. Among such places, the custom's `pick` decides, with the help of the outing's chance.
        Someone who rents none of them for "own" goes to one that is "near". Someone whose parish church is
        not among them goes to another church. To buy something, they go only where someone is due to serve.
        """
        numbers_of_community = defaultdict(list)
        for number, outing in enumerate(outings):
            numbers_of_community[outing.person.community].append(number)

        places: list[Place | None] = [None] * len(outings)
        for community, numbers in numbers_of_community.items():
            candidates = self._candidates(custom, community)
            if not candidates.key:
                continue
            numbers.sort(key=lambda number: outings[number].person.fare_s)
            for first in range(0, len(numbers), STARTS_AT_ONCE):
                part = numbers[first : first + STARTS_AT_ONCE]
                chosen = self._choose_among(candidates, custom, day, [outings[number] for number in part])
                for number, index in zip(part, chosen.tolist(), strict=True):
                    if index != _NOWHERE:
                        places[number] = self._city.places[index]
        return places

    def _choose_among(
        self, candidates: _Candidates, custom: Custom, day: Day, outings: list[Outing]
    ) -> np.ndarray:
        """The index of each outing's place, or _NOWHERE."""
        city = self._city
        indices = candidates.indices
        people, origins, starts_s, furthest_s, chances = zip(*outings, strict=True)
        # These tables have a row for each outing, and a column for each candidate.
        starts = [Start(origin.door, person.fare_s) for origin, person in zip(origins, people, strict=True)]
        if custom.each == Each.HOUSEHOLD:
            travel_s = self._from_homes.seconds_to(indices, starts)
        else:
            travel_s = seconds_to(city, candidates.key, starts)

        reach_s = custom.within_m / self._settings.walk_speed if custom.within_m else UNREACHABLE_S - 1
        longest_s = np.minimum(reach_s, furthest_s).astype(np.int16)[:, None]
        is_elsewhere = travel_s > 0  # a place at the origin's own door takes no time to reach
        start_s = np.array(starts_s, np.int32)[:, None]
        end_s = start_s + 60 * custom.minutes
        is_open = (city.opens_s[indices] <= start_s) & (end_s <= city.closing_on(day)[indices])
        fits = is_elsewhere & (travel_s <= longest_s) & is_open
        minded = self._minded_on(day) if custom.buys else None
        if minded is not None:
            slots = np.clip(start_s[:, 0] // (60 * SLOT_MIN), 0, minded.shape[1] - 1)
            fits &= minded[indices].T[slots]

        if custom.pick == BY_HABIT:
            columns = self._by_habit(candidates, custom, outings, np.where(fits, travel_s, np.float32("inf")))
        elif custom.pick == "any":
            columns = _drawn(fits, np.array(chances))
        elif custom.pick == "by trade":
            by_trade = [keyed_uniform(self._settings.seed, custom.name, person.trade) for person in people]
            columns = _drawn(fits, np.array(by_trade))
        else:
            preferred = fits
            if PARISH_CHURCH in custom.to:
                churches = self._parish_churches(candidates.key)
                is_named_after = np.array([churches.of_parish(person.parish) for person in people])
                in_parish = fits & is_named_after & (travel_s <= _PARISH_S)
                preferred = np.where(in_parish.any(axis=1, keepdims=True), in_parish, fits)
            how_many = 1 if custom.pick == "nearest" else _NEAR
            columns = _drawn_from_nearest(preferred, travel_s, how_many, np.array(chances))

        chosen = np.where(fits.any(axis=1), indices[columns], _NOWHERE)
        if custom.pick == "own":
            for row, person in enumerate(people):
                rented = city.rented_by(person.source_rows) & candidates.column_of.keys()
                fitting = [index for index in rented if fits[row, candidates.column_of[index]]]
                chosen[row] = min(fitting, default=chosen[row])
        return chosen

    def _by_habit(
        self, candidates: _Candidates, custom: Custom, outings: list[Outing], travel_s: np.ndarray
    ) -> np.ndarray:
        """For each outing, the column of the place that its customer likes best, of those within reach.

        A customer's liking for a place is drawn once, and so they return to it whenever it is open. The
        draw is a race in which each place's time is random, and doubles with each `halving_min` of the
        walk. That makes a place the winner with a chance that halves likewise. Someone who is not loyal
        today holds a new race.
        """
        streams = []
        for person, _origin, _start_s, _furthest_s, chance in outings:
            customer = person.background.household_id if custom.each == Each.HOUSEHOLD else person.agent_id
            race = "habit" if chance < custom.manners.loyalty else f"whim {chance}"
            streams.append(keyed_stream(self._settings.seed, race, customer))
        chances = uniform_at(np.array(streams, np.uint64)[:, None], candidates.place_keys).astype(np.float32)
        with np.errstate(divide="ignore"):  # a chance of 0 or 1 wins or loses outright
            doublings = np.log2(-np.log(chances)).clip(-_MOST_DOUBLINGS, _MOST_DOUBLINGS)
        return np.asarray((doublings + travel_s / (60 * custom.halving_min)).argmin(axis=1))

    def _find_candidates(self, custom: Custom, community: str) -> _Candidates:
        """The places that a custom names, and that admit someone of this community.

        Keeping a custom opens a place that is for members. One that is private or shut stays so. A custom
        that leads to the parish church leaves out chapels.
        """
        city = self._city
        named = city.named_any(custom.place_names)
        if PARISH_CHURCH in custom.to:
            chapels = self._wording.chapels
            named = [index for index in named if not chapels.search(fold(city.places[index].label))]
        admits = city.admits(community, as_member=True)
        admitting = tuple(index for index in named if admits[index])
        column_of = {index: column for column, index in enumerate(admitting)}
        place_keys = []
        if custom.pick == BY_HABIT:
            place_keys = [
                keyed_stream(self._settings.seed, "lot", city.places[index].place_id) for index in admitting
            ]
        return _Candidates(admitting, np.array(admitting, int), column_of, np.array(place_keys, np.uint64))

    def _find_parish_churches(self, churches: tuple[int, ...]) -> ParishChurches:
        return ParishChurches([self._city.places[index].label for index in churches], self._wording)


def _drawn(fits: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """For each row, the column on which its chance falls, among those that fit."""
    positions = (chances * fits.sum(axis=1)).astype(int)
    return (fits.cumsum(axis=1) > positions[:, None]).argmax(axis=1)


def _drawn_from_nearest(
    fits: np.ndarray, travel_s: np.ndarray, how_many: int, chances: np.ndarray
) -> np.ndarray:
    """For each row, the column on which its chance falls, among the nearest that fit. Ties go by column."""
    rows = np.arange(len(fits))
    left_s = np.where(fits, travel_s, np.int16(UNREACHABLE_S))
    nearest_first = np.empty((len(fits), how_many), int)
    for position in range(how_many):
        nearest_first[:, position] = left_s.argmin(axis=1)
        left_s[rows, nearest_first[:, position]] = UNREACHABLE_S
    counts = np.minimum(np.count_nonzero(fits, axis=1), how_many)
    return nearest_first[rows, (chances * counts).astype(int)]
