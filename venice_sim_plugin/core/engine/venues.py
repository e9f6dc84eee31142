"""Chooses where a custom takes someone: the parish church, a nearby baker, the trade's confraternity."""

import re
from difflib import get_close_matches
from functools import cache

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

_NEAR = 3  # so many of the nearest are drawn from
_PARISH_S = 12 * 60  # a church further away is a namesake
_WORDS = re.compile(r"[a-z]{3,}")


class Venues:
    def __init__(self, city: City, settings: Settings, wording: Wording) -> None:
        self._city, self._settings, self._chapels = city, settings, wording.chapels
        self._saint = wording.saint
        self._candidates, self._church_of = cache(self._find), cache(self._named_for)

    def _find(self, custom: Custom, community: str) -> tuple[int, ...]:
        """Keeping a custom opens a place for members; one that is private or shut stays so."""
        found = np.array(
            sorted({index for name in custom.place_names for index in self._city.named(name)}), int
        )
        if PARISH_CHURCH in custom.to:
            found = found[[not self._chapels.search(fold(self._city.places[each].label)) for each in found]]
        return tuple(found[self._city.admits(community, members=True)[found]].tolist())

    def _named_for(self, parish: str, churches: tuple[int, ...]) -> np.ndarray:
        """Which of the churches have the parish's words in their name, or nearly."""
        wanted, labels = (
            _WORDS.findall(self._saint.sub("", fold(parish))),
            (self._saint.sub("", fold(self._city.places[each].label)) for each in churches),
        )
        return np.array(
            [all(get_close_matches(word, _WORDS.findall(each), 1, 0.8) for word in wanted) for each in labels]
        )

    def choose(
        self,
        custom: Custom,
        person: Person,
        origin: Place,
        day: Day,
        times: tuple[int, int],
        spare_s: int,
        chance: float,
    ) -> Place | None:
        """One that is open between these minutes of the day, and no more than `spare_s` away."""
        city = self._city
        if not (found := self._candidates(custom, person.community)):
            return None
        indices, seconds = city.seconds_to(found, origin.door, person.fare_s)
        limit_s = custom.within_m / self._settings.walk_speed if custom.within_m else UNREACHABLE_S - 1
        fits = (seconds > 0) & (seconds <= min(limit_s, spare_s)) & city.open_on(day)[indices]
        fits &= (city.opens_s[indices] <= 60 * times[0]) & (60 * times[1] <= city.closes_s[indices])
        if not len(order := np.flatnonzero(fits)):
            return None
        if custom.pick == "own" and (
            own := city.rented_by(person.source_rows).intersection(indices[order].tolist())
        ):
            return city.places[min(own)]
        if custom.pick == "by trade":
            return city.places[
                found[order[int(keyed_uniform(self._settings.seed, custom.name, person.trade) * len(order))]]
            ]
        if PARISH_CHURCH in custom.to:
            named = order[self._church_of(person.parish, found)[order] & (seconds[order] <= _PARISH_S)]
            order = named if len(named) else order
        nearest = order[seconds[order].argsort(kind="stable")[: 1 if custom.pick == "nearest" else _NEAR]]
        return city.places[found[nearest[int(chance * len(nearest))]]]
