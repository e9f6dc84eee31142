"""The table of travel times from wherever agents rest to every place on offer for a detour."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..config.settings import Settings
from ..network.destinations import UNREACHABLE_S
from ..network.doors import Door
from .city import City
from .person import Person
from .place import Place
from .timed_network import ActiveRules

_ROWS_FOR_EACH_PERSON = 2  # to begin with: a home and a shop


class _Origin(NamedTuple):
    """All that a row of travel times depends on. People who agree in it share the row."""

    door: Door
    active_rules: ActiveRules
    fare_s: int
    community: str
    skipped_doors: tuple[Door, ...]  # the places at these doors are not offered


class TravelTimes:
    """A table with a row for each starting point that has been asked for, and a column for each place.

    The times include what any fare is worth. A place that a scenario shuts, or that does not admit the
    person, counts as unreachable. Opening hours and days are left to `Feasibility`.
    """

    def __init__(self, city: City, people_count: int, settings: Settings) -> None:
        self._city = city
        self._skips_own_doors = settings.method.skips_own_doors
        self._row_of_origin: dict[_Origin, int] = {}
        self._barred_seconds = cache(self._find_barred_seconds)
        # Shaped (rows, places on offer). It is replaced by a longer one whenever it is full.
        self.seconds = np.empty((_ROWS_FOR_EACH_PERSON * people_count, city.on_offer), np.int16)

    def row_from(self, place: Place, person: Person, active_rules: ActiveRules) -> int:
        """The number of the row that holds this person's times from a place. A new row is made if need be."""
        own_places = (person.home, *person.shops)
        skipped_doors: tuple[Door, ...] = ()
        if self._skips_own_doors and place in own_places:
            skipped_doors = tuple(own_place.door for own_place in own_places)
        origin = _Origin(
            door=place.door,
            active_rules=active_rules,
            fare_s=person.fare_s,
            community=person.community,
            skipped_doors=skipped_doors,
        )
        if origin not in self._row_of_origin:
            self._row_of_origin[origin] = self._add_row(origin)
        return self._row_of_origin[origin]

    def _add_row(self, origin: _Origin) -> int:
        """Work out the times from an origin into the next free row, and return that row's number."""
        row = len(self._row_of_origin)
        if row == len(self.seconds):
            half_as_many_again = np.empty_like(self.seconds[: row // 2 + 1])
            self.seconds = np.concatenate([self.seconds, half_as_many_again])

        city = self._city
        travel_s = city.seconds_to(range(city.on_offer), origin.door, origin.fare_s, origin.active_rules)
        barred_s = self._barred_seconds(origin.community, origin.active_rules)
        np.maximum(travel_s, barred_s, out=self.seconds[row])
        for door in origin.skipped_doors:
            self.seconds[row, city.offered_at(door)] = UNREACHABLE_S
        return row

    def _find_barred_seconds(self, community: str, active_rules: ActiveRules) -> np.ndarray:
        """For each place on offer, UNREACHABLE_S if it is shut or does not admit the community, else 0."""
        is_barred = ~self._city.admits(community) | self._city.shut(active_rules)
        return np.where(is_barred[: self._city.on_offer], UNREACHABLE_S, 0).astype(np.int16)
