"""The fixed part of a run: the calendar, the network, and the places with their doors, hours and access."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.text import DAY_S, NOON_MIN, fold, split_ids, with_article
from ..config.almanac import Among, Day
from ..config.settings import Settings
from ..config.trades_and_places import KINDS
from ..network.destinations import UNREACHABLE_S, Destinations
from ..network.doors import Door
from ..network.routing import SAME_DOOR_M, Router
from ..tables.geometry import xy
from ..tables.omissions import left_out
from .place import Place
from .place_table import FOR_MEMBERS, PUBLIC, checked_places, in_city_order, open_to_detours, surplus_places
from .timed_network import OPEN, ActiveRules, TimedNetwork

NAMING_COLUMNS = ("place_id", "kind", "type", "english", "label", "category")  # by which places are found
_DAYS_REMEMBERED = 400
_MOST_SUGGESTIONS = 5

PlaceIndices = tuple[int, ...] | range  # not an array, since results are remembered under them


class City:
    """What is fixed in a run: the network, the places and the calendar.

    A place's *index* is its position in `places`, and each array here has an entry for each place, in that
    order. The first `on_offer` places are those open to someone on a detour, sorted by kind.
    """

    def __init__(
        self, network: TimedNetwork, layer: gpd.GeoDataFrame, day: Callable[[int], Day], settings: Settings
    ) -> None:
        self.network = network
        self.day = day  # gives a day of the calendar by its number in the run
        self.too_far = f"no street within {settings.door_limit_m:g} m"  # the reason for leaving a door out
        self._settings = settings

        rows = checked_places(layer).assign(door=pd.Series(network.doors(xy(layer)), dtype=object))
        has_no_door = rows.door.isna()
        lost = rows[has_no_door]
        reason = f"place with {self.too_far}"
        self.left_out = left_out("simulate", layer[has_no_door], lost.place_id, lost.label, reason)

        rows["reserved"] = ~open_to_detours(rows)  # kept off the offer for detours
        surplus = surplus_places(rows[~rows.reserved & ~has_no_door], settings)
        rows.loc[surplus, "reserved"] = True
        self.passed_over = len(surplus)  # how many places the setting most_of_a_kind keeps off the offer

        rows = in_city_order(rows[~has_no_door])
        self._rows = rows
        self.places = _places_of(rows)
        self.on_offer = int((~rows.reserved).sum())
        # The index at which each of KINDS begins among the places on offer, and lastly where they end.
        self.kind_starts = np.searchsorted(rows.kind_number[: self.on_offer], np.arange(len(KINDS) + 1))
        self.opens_s = rows.opens_s.to_numpy(np.int32)  # from midnight
        self.closes_s = rows.closes_s.to_numpy(np.int32)  # from the same midnight, so perhaps over a day
        # A code, equal for places that open on the same days, and the days that each code stands for.
        self.opening_days, days_as_written = rows.days.factorize()
        self._days_of_code = [Among.of_days(days) for days in days_as_written]
        self._half_days, half_days_as_written = rows.half_days.factorize()
        self._half_days_of_code = [Among.of_days(days) if days else None for days in half_days_as_written]
        self.can_be_entered = rows.access.isin([PUBLIC, FOR_MEMBERS]).to_numpy(bool)  # by anyone at all
        self._index_of_place = {place: index for index, place in enumerate(self.places)}

        # These are asked for again and again, so each remembers its answers. See the method that it wraps.
        self.admits = cache(self._admits)
        self.open_on = lru_cache(_DAYS_REMEMBERED)(self._open_on)
        self.closing_on = lru_cache(_DAYS_REMEMBERED)(self._closing_on)
        self.shut = cache(self._shut)
        self.offered_at = cache(self._offered_at)
        self.named = cache(self._named)
        self._destinations = cache(self._new_destinations)

    # Who may enter, and when

    def _admits(self, community: str, as_member: bool = False) -> np.ndarray:
        """Which places someone of this community, or of none, may enter.

        A place for members admits the community that it is only for, and anyone who comes `as_member`. But
        no place admits someone whom its columns `only_for` and `not_for` rule out.
        """
        access, only_for, not_for = (
            self._rows[name].to_numpy() for name in ("access", "only_for", "not_for")
        )
        is_for_all = only_for == ""
        is_theirs = ~is_for_all & (only_for == community)

        admits_as_member = access == FOR_MEMBERS
        if not as_member:
            admits_as_member &= is_theirs
        admits = ((access == PUBLIC) | admits_as_member) & (is_for_all | is_theirs)
        if community:
            admits &= not_for != community
        return admits

    def _open_on(self, day: Day) -> np.ndarray:
        """Which places open for the whole of this day. Without customs, every day is alike, and all do."""
        if not self._settings.keeps_customs:
            return np.ones(len(self.places), bool)
        includes_day = np.array([days.holds(day.tags) for days in self._days_of_code], bool)
        return includes_day[self.opening_days]

    def _closing_on(self, day: Day) -> np.ndarray:
        """When each place closes on this day: at noon on a half day, and below 0 if it does not open."""
        closes_s = np.where(self.open_on(day), self.closes_s, -1)
        is_half_day = np.array(
            [days is not None and days.holds(day.tags) for days in self._half_days_of_code], bool
        )
        until_noon = is_half_day[self._half_days] & (closes_s < 0)
        return np.where(until_noon, np.minimum(self.closes_s, 60 * NOON_MIN), closes_s)

    def is_open_at(self, place: Place, time_s: int) -> bool:
        """Whether one of the city's places is within its hours at this second of the run."""
        index = self._index_of_place[place]
        day, second = divmod(time_s, DAY_S)
        if second < self.opens_s[index]:  # it may have been open since yesterday
            day, second = day - 1, second + DAY_S
        return bool(second < self.closing_on(self.day(day))[index]) and time_s < self._settings.duration_s

    def _shut(self, active_rules: ActiveRules) -> np.ndarray:
        """Which places these rules of a scenario close."""
        doors = [place.door for place in self.places]
        is_shut = np.zeros(len(doors), bool)
        for number in active_rules:
            if "places" in self.network.rules[number].closes:
                is_shut |= self.network.inside(number, doors)
        return is_shut

    def is_shut(self, place: Place, start_s: int, end_s: int) -> bool:
        """Whether a scenario closes a place at any time between two moments, whatever its opening hours.

        It closes only the city's places, and so never a `Person`'s home or own shop.
        """
        if not self.has(place):
            return False
        active_rules = self.network.during(start_s, end_s)
        return bool(self.shut(active_rules)[self._index_of_place[place]])

    def why_barred(self, place: Place, community: str, start_s: int, end_s: int) -> str:
        """Why someone of this community cannot be at a place between two moments; empty if they can."""
        if not self.has(place):
            return ""
        if not self.admits(community)[self.index_of(place)]:
            return "the place does not admit them"
        is_open = self.is_open_at(place, start_s) and self.is_open_at(place, end_s - 1)
        if not is_open or self.is_shut(place, start_s, end_s):
            return "the place is shut at that time"
        return ""

    # Finding places

    def has(self, place: Place) -> bool:
        """Whether it is one of the city's places, and not a home, someone's own shop, a room or the like."""
        return place in self._index_of_place

    def index_of(self, place: Place) -> int:
        """The index of one of the city's places."""
        return self._index_of_place[place]

    def made_from(self, source_id: str) -> Place | None:
        """The place that was made from a row of the register, or the landmark of this id; None if neither."""
        index = self._index_of_row.get(source_id)
        return self._place_of_id.get(source_id) if index is None else self.places[index]

    @cached_property
    def _place_of_id(self) -> dict[str, Place]:
        return {place.place_id: place for place in self.places}

    def _named(self, name: str) -> list[int]:
        """The indices of the places with this id, label, English name, type, kind or category."""
        wanted = fold(name)
        matches_by_column = [names == wanted for names in self._folded_names.values()]
        return list(np.flatnonzero(np.any(matches_by_column, axis=0)).tolist())

    def named_any(self, names: Iterable[str]) -> list[int]:
        """The indices of the places that have any of these names, in order and each once."""
        return sorted({index for name in names for index in self.named(name)})

    def names_like(self, name: str) -> list[str]:
        """A few names by which places are found, for one that finds none. The likeliest comes first.

        Those that contain all its words come before those that are spelt much like it.
        """
        as_written: dict[str, str] = {}
        for column, folded_names in self._folded_names.items():
            as_written.update(zip(folded_names, self._rows[column].tolist(), strict=True))
        wanted = fold(name)
        containing = [known for known in as_written if all(word in known for word in wanted.split())]
        containing.sort(key=lambda known: (len(known), known))
        spelt_alike = get_close_matches(wanted, as_written, n=_MOST_SUGGESTIONS)
        closest = list(dict.fromkeys(containing + spelt_alike))
        return [as_written[known] for known in closest[:_MOST_SUGGESTIONS]]

    @cached_property
    def _folded_names(self) -> dict[str, np.ndarray]:
        """Each column by which places are found, in lower case and without accents."""
        fold_once = cache(fold)
        return {
            column: np.array([fold_once(name) for name in self._rows[column].tolist()], object)
            for column in NAMING_COLUMNS
        }

    @cached_property
    def spoken_names(self) -> list[str]:
        """The labels and English names of the places on offer, folded, with the longest first."""
        labels = self._folded_names["label"][: self.on_offer]
        english_names = self._folded_names["english"][: self.on_offer]
        return sorted({*labels, *english_names}, key=lambda name: (-len(name), name))

    def _offered_at(self, door: Door) -> tuple[int, ...]:
        """The indices of the places on offer that share this door."""
        point = door.at
        on_same_chain = self._offered_on_chain.get(door.chain, ())
        return tuple([index for index, at in on_same_chain if abs(at - point) <= SAME_DOOR_M])

    @cached_property
    def _offered_on_chain(self) -> dict[int, list[tuple[int, complex]]]:
        """For each chain of the streets, the index and point of each place on offer that opens onto it."""
        on_chain = defaultdict(list)
        for index, place in enumerate(self.places[: self.on_offer]):
            on_chain[place.door.chain].append((index, place.door.at))
        return on_chain

    def rented_by(self, row_ids: list[str]) -> set[int]:
        """The indices of the places that were made from any of a tenant's rows in the register."""
        return {self._index_of_row[row_id] for row_id in row_ids if row_id in self._index_of_row}

    @cached_property
    def _index_of_row(self) -> dict[str, int]:
        """For the id of each row of the register that became a place, that place's index."""
        index_of_row = {}
        for index, row_ids in enumerate(self._rows.source_rows.tolist()):
            for row_id in split_ids(row_ids):
                index_of_row[row_id] = index
        return index_of_row

    # Travel times

    def seconds_to(
        self, indices: PlaceIndices, origins: Sequence[Door], fare_s: int, active_rules: ActiveRules = OPEN
    ) -> np.ndarray:
        """The travel times to these places, with a row for each origin. They are at most UNREACHABLE_S.

        `fare_s` is the time that a ferry's fare is worth to the traveller. It counts in the travel time.
        """
        routers = self.network.routers(active_rules, fare_s)
        return self._destinations(indices, routers.streets).seconds_from(origins, routers.ferries)

    def _new_destinations(self, indices: PlaceIndices, router: Router) -> Destinations:
        return Destinations(router, [self.places[index].door for index in indices])

    def nearest(self, destination: str, origin: Door, community: str, fare_s: int) -> Place | None:
        """The nearest place of this name that admits the visitor; None if none can be reached.

        A place that is named by its id admits anyone. Opening hours and closures are not looked at.
        """
        indices = self.named(destination)
        is_named_by_id = len(indices) == 1 and fold(self.places[indices[0]].place_id) == fold(destination)
        if not is_named_by_id:
            all_named = np.array(indices, int)
            indices = all_named[self.admits(community)[all_named]].tolist()
        (travel_s,) = self.seconds_to(tuple(indices), [origin], fare_s)
        if not (travel_s < UNREACHABLE_S).any():
            return None
        return self.places[indices[travel_s.argmin()]]


def _places_of(rows: pd.DataFrame) -> list[Place]:
    """A place for each row. One from the register is spoken of as "a tavern", and any other by its label."""
    names = ("place_id", "label", "kind", "door", "type", "english", "source")
    with_indefinite_article = cache(with_article)
    places = []
    for place_id, label, kind, door, type_, english, source in zip(
        *(rows[name].tolist() for name in names), strict=True
    ):
        definite = f"the {english}" if source == "register" else label
        indefinite = with_indefinite_article(english) if source == "register" else label
        places.append(Place(place_id, label, kind, door, type_, definite, indefinite))
    return places
