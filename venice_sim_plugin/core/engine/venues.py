"""Chooses where a custom takes someone: the parish church, a nearby baker, the trade's confraternity."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

import numpy as np

from ..base.chance import keyed_uniform
from ..base.text import fold
from ..config.almanac import Day
from ..config.customs import PARISH_CHURCH, Custom
from ..config.settings import Settings
from ..config.wording import Wording
from ..network.destinations import UNREACHABLE_S
from .city import City
from .person import Person
from .place import Place

_NEAR = 3  # a place that is to be "near" is drawn from so many of the nearest
_PARISH_S = 12 * 60  # a church that is further away than this is only a namesake of the parish
_WORD = re.compile(r"[a-z]{3,}")
_LEAST_LIKENESS = 0.8  # at which two spellings count as one word


class _Candidates(NamedTuple):
    """The indices of the places to which a custom may lead, in two forms."""

    key: tuple[int, ...]  # under which results for them are remembered
    indices: np.ndarray


class Venues:
    """Chooses the places of customs' visits."""

    def __init__(self, city: City, settings: Settings, wording: Wording) -> None:
        self._city = city
        self._settings = settings
        self._wording = wording
        self._candidates = cache(self._find_candidates)
        self._named_after = cache(self._find_named_after)

    def choose(
        self,
        custom: Custom,
        person: Person,
        *,
        origin: Place,
        day: Day,
        start_s: int,
        furthest_s: int,
        chance: float,
    ) -> Place | None:
        """A place for a visit that starts `start_s` after the day's midnight; None if no place will do.

        It is open throughout the visit, and within both `furthest_s` and the custom's `within_m` of the
        origin. Among such places, the custom's `pick` decides, with the help of `chance`, from 0 to 1.
        Someone who rents none of them for "own" goes to one that is "near". Someone whose parish church is
        not among them goes to another church.
        """
        city = self._city
        candidates = self._candidates(custom, person.community)
        if not candidates.key:
            return None
        indices = candidates.indices
        travel_s = city.seconds_to(candidates.key, origin.door, person.fare_s)

        reach_s = custom.within_m / self._settings.walk_speed if custom.within_m else UNREACHABLE_S - 1
        is_elsewhere = travel_s > 0  # a place at the origin's own door takes no time to reach
        is_in_reach = is_elsewhere & (travel_s <= min(reach_s, furthest_s))
        end_s = start_s + 60 * custom.minutes
        is_open = (city.opens_s[indices] <= start_s) & (end_s <= city.closes_s[indices])
        fits = is_in_reach & is_open & city.open_on(day)[indices]
        if not fits.any():
            return None

        if custom.pick == "own":
            rented = city.rented_by(person.source_rows).intersection(indices[fits].tolist())
            if rented:
                return city.places[min(rented)]
        if custom.pick == "by trade":
            trades_chance = keyed_uniform(self._settings.seed, custom.name, person.trade)
            return self._draw(indices[fits], trades_chance)
        if PARISH_CHURCH in custom.to:
            is_parish_church = self._named_after(person.parish, candidates.key) & (travel_s <= _PARISH_S)
            if (fits & is_parish_church).any():
                fits &= is_parish_church

        nearest_first = indices[fits][travel_s[fits].argsort(kind="stable")]
        how_many = 1 if custom.pick == "nearest" else _NEAR
        return self._draw(nearest_first[:how_many], chance)

    def _draw(self, indices: np.ndarray, chance: float) -> Place:
        """The one of these places on which a chance from 0 to 1 falls."""
        return self._city.places[indices[int(chance * len(indices))]]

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
        return _Candidates(key=admitting, indices=np.array(admitting, int))

    def _find_named_after(self, parish: str, churches: tuple[int, ...]) -> np.ndarray:
        """For each of the churches, whether its name has all the words of the parish's, spelt much alike.

        Every church passes if the parish is not recorded.
        """
        parish_words = self._words_of(parish)
        is_named_after = []
        for index in churches:
            church_words = self._words_of(self._city.places[index].label)
            matches = (get_close_matches(word, church_words, cutoff=_LEAST_LIKENESS) for word in parish_words)
            is_named_after.append(all(matches))
        return np.array(is_named_after)

    def _words_of(self, name: str) -> list[str]:
        """The words that tell saints' names apart: all but the short ones, and "San" or the like."""
        return _WORD.findall(self._wording.saint.sub("", fold(name)))
