"""Chooses where a custom takes someone: the parish church, a nearby baker, the trade's confraternity."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..base.arrays import distinct
from ..base.chance import keyed_uniform
from ..base.text import fold
from ..config.almanac import Day
from ..config.customs import PARISH_CHURCH, Custom
from ..config.settings import Settings
from ..config.wording import Wording
from ..network.destinations import UNREACHABLE_S
from .city import City
from .namesakes import Namesakes
from .person import Person
from .place import Place

_NEAR = 3  # a place that is to be "near" is drawn from so many of the nearest
_PARISH_S = 12 * 60  # a church that is further away than this is only a namesake of the parish
_OUTINGS_AT_ONCE = 1000
_NOWHERE = -1


class _Candidates(NamedTuple):
    """The indices of the places to which a custom may lead, in several forms."""

    key: tuple[int, ...]  # under which results for them are remembered
    indices: np.ndarray
    column_of: dict[int, int]  # the position of each among them


class Outing(NamedTuple):
    """A visit that someone is to make for a custom, and whose place is yet to be chosen."""

    person: Person
    origin: Place
    start_s: int  # after the day's midnight
    furthest_s: int  # the longest that the way there may take
    chance: float  # from 0 to 1


class Venues:
    """Chooses the places of customs' visits."""

    def __init__(self, city: City, settings: Settings, wording: Wording) -> None:
        self._city = city
        self._settings = settings
        self._wording = wording
        self._candidates = cache(self._find_candidates)
        self._namesakes = cache(self._find_namesakes)

    def choose(self, custom: Custom, day: Day, outings: Sequence[Outing]) -> list[Place | None]:
        """A place for each of a day's outings for one custom; None where no place will do.

        It is open throughout the visit, and within both `furthest_s` and the custom's `within_m` of the
        origin. Among such places, the custom's `pick` decides, with the help of the outing's chance.
        Someone who rents none of them for "own" goes to one that is "near". Someone whose parish church is
        not among them goes to another church.
        """
        alike = defaultdict(list)
        for number, outing in enumerate(outings):
            alike[outing.person.community, outing.person.fare_s].append(number)

        places: list[Place | None] = [None] * len(outings)
        for (community, _fare_s), numbers in alike.items():
            candidates = self._candidates(custom, community)
            if not candidates.key:
                continue
            for first in range(0, len(numbers), _OUTINGS_AT_ONCE):
                part = numbers[first : first + _OUTINGS_AT_ONCE]
                chosen = self._choose_among(candidates, custom, day, [outings[number] for number in part])
                for number, index in zip(part, chosen.tolist(), strict=True):
                    if index != _NOWHERE:
                        places[number] = self._city.places[index]
        return places

    def _choose_among(
        self, candidates: _Candidates, custom: Custom, day: Day, outings: list[Outing]
    ) -> np.ndarray:
        """The index of each outing's place, or _NOWHERE. A fare must be worth the same to them all."""
        city = self._city
        indices = candidates.indices
        people, origins, starts_s, furthest_s, chances = zip(*outings, strict=True)
        # These tables have a row for each outing, and a column for each candidate.
        doors, door_of_outing = distinct([origin.door for origin in origins])
        travel_s = city.seconds_to(candidates.key, doors, people[0].fare_s)[door_of_outing]

        reach_s = custom.within_m / self._settings.walk_speed if custom.within_m else UNREACHABLE_S - 1
        longest_s = np.minimum(reach_s, furthest_s).astype(np.int16)[:, None]
        is_elsewhere = travel_s > 0  # a place at the origin's own door takes no time to reach
        start_s = np.array(starts_s, np.int32)[:, None]
        end_s = start_s + 60 * custom.minutes
        is_open = (city.opens_s[indices] <= start_s) & (end_s <= city.closes_s[indices])
        fits = is_elsewhere & (travel_s <= longest_s) & is_open & city.open_on(day)[indices]

        if custom.pick == "by trade":
            by_trade = [keyed_uniform(self._settings.seed, custom.name, person.trade) for person in people]
            columns = _drawn(fits, np.array(by_trade))
        else:
            preferred = fits
            if PARISH_CHURCH in custom.to:
                namesakes = self._namesakes(candidates.key)
                is_named_after = np.array([namesakes.of_parish(person.parish) for person in people])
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

    def _find_candidates(self, custom: Custom, community: str) -> _Candidates:
        """The places that a custom names, and that admit someone of this community.

        Keeping a custom opens a place that is for members. One that is private or shut stays so. A custom
        that leads to the parish church leaves out chapels.
        """
        city = self._city
        named = sorted({index for name in custom.place_names for index in city.named(name)})
        if PARISH_CHURCH in custom.to:
            chapels = self._wording.chapels
            named = [index for index in named if not chapels.search(fold(city.places[index].label))]
        admits = city.admits(community, as_member=True)
        admitting = tuple(index for index in named if admits[index])
        column_of = {index: column for column, index in enumerate(admitting)}
        return _Candidates(key=admitting, indices=np.array(admitting, int), column_of=column_of)

    def _find_namesakes(self, churches: tuple[int, ...]) -> Namesakes:
        return Namesakes([self._city.places[index].label for index in churches], self._wording)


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
