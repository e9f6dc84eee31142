"""Travel times from wherever agents rest to every place on offer for a detour."""

from collections import defaultdict
from collections.abc import Iterator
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
from .vicinities import EVERYWHERE, Vicinities

_TABLE_BYTES = 800_000_000
_FEWEST_ROWS = 16
_MOST_ROWS = 30_000
_ROWS_AT_ONCE = 512
_NONE = -1


class _Origin(NamedTuple):
    """All that a row of travel times depends on. People who agree in it share the row."""

    door: Door
    active_rules: ActiveRules
    fare_s: int
    community: str
    own_places: tuple[int, ...]  # the indices of those at the person's own doors, which are not offered
    vicinity: int  # the places outside it count as unreachable


class TravelTimes:
    """A table of fixed size, with a column for each place and a row for each origin that was lately in use.

    A row is worked out from the costs between junctions, which everyone shares, when a check needs it. The
    times include what any fare is worth. A place that a scenario shuts, or that does not admit the person,
    counts as unreachable. Opening hours and days are left to `Feasibility`.
    """

    def __init__(self, city: City, settings: Settings) -> None:
        self._city = city
        self._skips_own_doors = settings.method.skips_own_doors
        self._vicinities = Vicinities(city, settings)
        self._barred_seconds = cache(self._find_barred_seconds)

        row_bytes = np.dtype(np.int16).itemsize * max(city.on_offer, 1)
        row_count = min(max(_TABLE_BYTES // row_bytes, _FEWEST_ROWS), _MOST_ROWS)
        self.seconds = np.empty((row_count, city.on_offer), np.int16)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget all origins, whose numbers must no longer be in use. Their rows then serve for new ones."""
        self._origins: list[_Origin] = []
        self._number_of_origin: dict[_Origin, int] = {}
        self._row_of_origin = np.empty(0, int)  # by its number
        self._origin_of_row = np.full(len(self.seconds), _NONE)
        self._rows_filled = 0
        self._use_count = 0
        self._last_use = np.zeros(len(self.seconds), int)  # of each row

    def origin_at(self, place: Place, person: Person, active_rules: ActiveRules, *, leaving: Place) -> int:
        """The number under which this person's times from a place are known, for a detour from `leaving`."""
        own_places: tuple[int, ...] = ()
        if self._skips_own_doors and (place is person.home or place in person.shops):
            for own in (person.home, *person.shops):
                own_places += self._city.offered_at(own.door)
        vicinity = self._vicinities.around(leaving.door)
        origin = _Origin(place.door, active_rules, person.fare_s, person.community, own_places, vicinity)
        number = self._number_of_origin.setdefault(origin, len(self._origins))
        if number == len(self._origins):
            self._origins.append(origin)
        return number

    def in_parts(self, checks: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the checks in as few parts as the table allows: each part's indices, and its checks.

        In those, `there` and `back` are rows of `seconds`, which hold until the next part is asked for.
        """
        to_do = [np.arange(len(checks))]
        while to_do:
            indices = to_do.pop()
            part = checks.take(indices)
            origins = np.stack([part["there"], part["back"]])
            # These are the different origins, as from `np.unique`, but without its sorting.
            needed = np.flatnonzero(np.bincount(origins.ravel() - origins.min())) + origins.min()
            if len(needed) > len(self.seconds):
                to_do += np.array_split(indices[part["there"].argsort(kind="stable")], 2)
                continue
            self._load(needed)
            part["there"], part["back"] = self._row_of_origin[origins]
            yield indices, part

    def _load(self, origins: np.ndarray) -> None:
        """See that each of these origins has a row. New rows take the place of those longest unused."""
        if len(self._row_of_origin) < len(self._origins):
            self._row_of_origin = np.append(self._row_of_origin, np.full(len(self._origins), _NONE))
        rows = self._row_of_origin[origins]
        self._use_count += 1
        self._last_use[rows[rows != _NONE]] = self._use_count

        lacking = origins[rows == _NONE]
        if len(lacking) == 0:
            return
        new_rows = self._free_rows(len(lacking))
        self._fill(new_rows.tolist(), [self._origins[number] for number in lacking.tolist()])
        self._row_of_origin[lacking] = new_rows
        self._origin_of_row[new_rows] = lacking
        self._last_use[new_rows] = self._use_count

    def _free_rows(self, count: int) -> np.ndarray:
        """So many rows that may be written over. Any origins that had them are left without."""
        first = self._rows_filled
        self._rows_filled += count
        if self._rows_filled <= len(self.seconds):
            return np.arange(first, self._rows_filled)
        rows = self._last_use.argpartition(count - 1)[:count]
        ousted = self._origin_of_row[rows]
        self._row_of_origin[ousted[ousted != _NONE]] = _NONE
        return rows

    def _fill(self, rows: list[int], origins: list[_Origin]) -> None:
        """Work out the times from each origin into its row."""
        city = self._city
        alike: dict[tuple[ActiveRules, int, str, int], dict[int, Door]] = defaultdict(dict)
        for row, origin in zip(rows, origins, strict=True):
            alike[origin.active_rules, origin.fare_s, origin.community, origin.vicinity][row] = origin.door

        for (active_rules, fare_s, community, vicinity), door_of_row in alike.items():
            doors = list(door_of_row.values())
            its_rows = list(door_of_row)
            columns = self._vicinities.columns[vicinity]
            barred_s = self._barred_seconds(community, active_rules)[columns]
            for first in range(0, len(doors), _ROWS_AT_ONCE):
                part = slice(first, first + _ROWS_AT_ONCE)
                travel_s = city.seconds_to(self._vicinities.keys[vicinity], doors[part], fare_s, active_rules)
                np.maximum(travel_s, barred_s, out=travel_s)
                if vicinity == EVERYWHERE:
                    self.seconds[its_rows[part]] = travel_s
                else:
                    for row, within_vicinity_s in zip(its_rows[part], travel_s, strict=True):
                        self.seconds[row] = UNREACHABLE_S
                        self.seconds[row][columns] = within_vicinity_s

        for row, origin in zip(rows, origins, strict=True):
            for index in origin.own_places:
                self.seconds[row, index] = UNREACHABLE_S

    def _find_barred_seconds(self, community: str, active_rules: ActiveRules) -> np.ndarray:
        """For each place on offer, UNREACHABLE_S if it is shut or does not admit the community, else 0."""
        is_barred = ~self._city.admits(community) | self._city.shut(active_rules)
        return np.where(is_barred[: self._city.on_offer], UNREACHABLE_S, 0).astype(np.int16)
