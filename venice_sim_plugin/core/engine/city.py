"""The fixed part of a run: the calendar, the ways, and the places with their doors, hours and access."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.text import DAY_S, fold, minutes, refuse_unclear_span, split_ids, with_article
from ..config.almanac import Among, Day
from ..config.assumptions import ACCESS, KINDS
from ..config.entries import one_of
from ..config.settings import Settings
from ..network.destinations import UNREACHABLE_S, Destinations
from ..network.doors import Door
from ..network.routing import SAME_DOOR_M, Router
from ..tables.frames import left_out, require, require_unique, text, xy
from .place import Place
from .timed_network import OPEN, ActiveRules, TimedNetwork

_NAMING = ("place_id", "kind", "type", "english", "label", "category")


class City:
    """Arrays here run parallel to `places`. The first `on_offer` of them are open to someone on a detour."""

    def __init__(
        self, network: TimedNetwork, table: gpd.GeoDataFrame, day: Callable[[int], Day], settings: Settings
    ) -> None:
        self.network, self.day, self._settings = network, day, settings
        self.too_far = f"no street within {settings.door_limit_m:g} m"
        rows = _checked(table).assign(door=pd.Series(network.doors(xy(table)), dtype=object))
        lost = rows.door.isna()
        self.left_out = left_out(
            "simulate", table[lost], rows.place_id[lost], rows.label[lost], f"place with {self.too_far}"
        )
        rows["reserved"] = (rows.access != "public") & ((rows.access != "members") | (rows.only_for == ""))
        surplus = _surplus(rows[~rows.reserved & ~lost], settings)
        self.passed_over, rows.loc[surplus, "reserved"] = len(surplus), True
        # Places of one kind lie together, in the order of KINDS; within a kind, those of the same hours.
        rows = rows[~lost].sort_values(
            ["reserved", "rank", "opens_s", "closes_s", "days", "place_id"], ignore_index=True
        )
        self.on_offer = int((~rows.reserved).sum())
        self.kind_starts = np.searchsorted(rows["rank"][: self.on_offer], np.arange(len(KINDS) + 1))
        self.opens_s, self.closes_s = rows.opens_s.to_numpy(np.int32), rows.closes_s.to_numpy(np.int32)
        self.days = rows.days.factorize()[0]  # equal for places that open on the same days
        self.can_be_entered = rows.access.isin(["public", "members"]).to_numpy(bool)  # by anyone at all
        self.places: list[Place] = []
        self._on_chain: dict[int, list[int]] = defaultdict(list)
        columns = (rows[name].tolist() for name in ("place_id", "label", "kind", "door", "english", "source"))
        for index, (place_id, label, kind, door, english, source) in enumerate(zip(*columns, strict=True)):
            names = (f"the {english}", with_article(english)) if source == "register" else (label, label)
            self.places.append(Place(place_id, label, kind, door, *names))
            if index < self.on_offer:
                self._on_chain[door.chain].append(index)
        folded = cache(fold)
        self._names = np.array([list(map(folded, rows[name].tolist())) for name in _NAMING], object)
        self._rows, self._index = rows, {place: index for index, place in enumerate(self.places)}
        self.admits, self.open_on, self.shut = (
            cache(self._admits),
            lru_cache(400)(self._open_on),
            cache(self._shut),
        )
        self.named, self._destinations = cache(self._named), cache(self._new_destinations)

    def _admits(self, community: str, members: bool = False) -> np.ndarray:
        """Which places someone of this community, or of none, may enter, perhaps as one of `members`."""
        rows = self._rows
        theirs = (rows.only_for == community) & (rows.only_for != "")
        allowed = (rows.access == "public") | ((rows.access == "members") & (theirs | members))
        return (
            allowed & (theirs | (rows.only_for == "")) & ((rows.not_for != community) | (not community))
        ).to_numpy()

    def _open_on(self, day: Day) -> np.ndarray:
        days = self._rows.days
        opens = {
            each: Among.of_days(each).holds(day.tags) or not self._settings.keeps_customs
            for each in set(days)
        }
        return days.map(opens).to_numpy(bool)

    def _shut(self, state: ActiveRules) -> np.ndarray:
        """Which places a scenario closes."""
        shut, doors = np.zeros(len(self.places), bool), [place.door for place in self.places]
        for number in state:
            if "places" in self.network.rules[number].closes:
                shut |= self.network.inside(number, doors)
        return shut

    def has(self, place: Place) -> bool:
        """Whether it is one of the places, and not a home, a room or the like."""
        return place in self._index

    def is_shut(self, place: Place, start_s: int, end_s: int) -> bool:
        return place in self._index and bool(
            self.shut(self.network.during(start_s, end_s))[self._index[place]]
        )

    def _new_destinations(
        self, which: tuple[int, ...] | range, router: Router
    ) -> tuple[np.ndarray, Destinations]:
        return np.array(which, int), Destinations(router, [self.places[each].door for each in which])

    def seconds_to(
        self, which: tuple[int, ...] | range, origin: Door, fare_s: int, state: ActiveRules = OPEN
    ) -> tuple[np.ndarray, np.ndarray]:
        """The places' indices as an array, and the seconds to each."""
        router, ferries = self.network.routers(state, fare_s)
        indices, destinations = self._destinations(which, router)
        return indices, destinations.seconds_from(origin, ferries)

    def offered_at(self, door: Door) -> list[int]:
        """The places on offer that share this door."""
        return [
            n
            for n in self._on_chain.get(door.chain, ())
            if abs(self.places[n].door.at - door.at) <= SAME_DOOR_M
        ]

    def _named(self, name: str) -> list[int]:
        """The places of this id, label, English name, type, kind or category."""
        return list((self._names == fold(name)).any(axis=0).nonzero()[0].tolist())

    @cached_property
    def spoken_names(self) -> list[str]:
        """The labels and English names of the places on offer, the longest first."""
        names = self._names[[_NAMING.index("english"), _NAMING.index("label")], : self.on_offer]
        return sorted(set(names.ravel()), key=lambda name: (-len(name), name))

    @cached_property
    def _of_row(self) -> dict[str, int]:
        return {row: n for n, own in enumerate(self._rows.source_rows.tolist()) for row in split_ids(own)}

    def rented_by(self, rows: list[str]) -> set[int]:
        return {self._of_row[each] for each in rows if each in self._of_row}

    def nearest(self, destination: str, origin: Door, community: str, fare_s: int) -> Place | None:
        """The nearest place of this name that admits the visitor; an id always does."""
        found = np.array(self.named(destination), int)
        if not (len(found) == 1 and fold(self.places[found[0]].place_id) == fold(destination)):
            found = found[self.admits(community)[found]]
        seconds = self.seconds_to(tuple(found.tolist()), origin, fare_s)[1]
        return self.places[found[seconds.argmin()]] if (seconds < UNREACHABLE_S).any() else None


def _surplus(rows: pd.DataFrame, settings: Settings) -> pd.Index:
    """Those beyond the most of their kind. Options are drawn at random, so a random part will do."""
    crowded = rows[rows.kind.map(rows.kind.value_counts()) > settings.most_of_a_kind]
    lots = pd.Series(
        [keyed_uniform(settings.seed, "offered", each) for each in crowded.place_id], crowded.index, float
    )
    return crowded.index[lots.groupby(crowded.kind).rank(method="first") > settings.most_of_a_kind]


def _checked(table: gpd.GeoDataFrame) -> pd.DataFrame:
    """The places' columns as text, with blanks filled in, and their hours in seconds."""
    require(table, ["place_id", "kind"], "places layer", "Use the Places output of Extract places.")
    defaults = {"access": "public", "opens": "00:00", "closes": "24:00", "english": "place"}
    names = (
        "place_id",
        "kind",
        "type",
        "category",
        "source",
        "source_rows",
        "only_for",
        "not_for",
        "label",
        "days",
    )
    rows = pd.DataFrame({name: text(table, name, defaults.get(name, "")) for name in (*names, *defaults)})
    require_unique(rows.place_id, "place_id")
    rows["label"] = rows.label.where(rows.label != "", rows.place_id)
    for name in ("kind", "access", "source", "only_for", "not_for"):
        rows[name] = rows[name].str.lower()
    parsed, check_days, check_hours = [], cache(Among.of_days), cache(refuse_unclear_span)
    for row in rows.itertuples():
        try:
            one_of(row.access, ACCESS)
            check_days(row.days)
            check_hours(row.opens, row.closes)
            opens, closes = minutes(row.opens) * 60, minutes(row.closes) * 60
            # A place that closes after midnight, or never, has its closing on the next day.
            closes += DAY_S * (closes <= opens or closes - opens == DAY_S)
            parsed.append((KINDS.index(one_of(row.kind, KINDS)), opens, closes))
        except ValueError as error:
            raise InputError(
                f"In the place {row.place_id}, {error}. Correct it in the places layer."
            ) from error
    return rows.join(pd.DataFrame(parsed, columns=["rank", "opens_s", "closes_s"]))
