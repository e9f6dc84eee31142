"""Draws each day's loads: which goods go from where to where, and when they are to be landed."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import geopandas as gpd
import shapely

from ..base.chance import keyed_uniform
from ..base.text import DAY_S, fold
from ..config.boats import STORES, Boats, Cargo, Goods
from ..config.context import RunContext
from ..engine.city import City
from ..engine.place import Place
from ..tables.coordinates import WGS84
from .water import Water

_STORES_TRIED = 3  # a shop has its goods from one of so many nearest stores
_TIMES_TRIED = 4


class Load(NamedTuple):
    """One boatload, as it is wanted."""

    load_id: str
    cargo: Cargo
    origin: Place  # a store, or a mooring at the city's edge
    destination: Place
    times_s: list[int]  # at which it might be landed, the likeliest first


class Cargoes:
    """The loads that boats.toml calls for. `idle` has the names of any cargoes that this city cannot have."""

    def __init__(self, boats: Boats, city: City, water: Water, crs: Any, context: RunContext) -> None:
        self._boats = boats
        self._city = city
        self._water = water
        self._crs = crs
        self._settings = context.settings
        self._stores = cache(self._find_stores)
        self._edge = cache(self._add_edge)
        self._ends = {cargo: list(self._find_ends(cargo)) for cargo in boats.cargoes}
        self.idle = [cargo.name for cargo, ends in self._ends.items() if not ends]

    def loads(self, people: int) -> Iterator[Load]:
        """All the loads of a run of so many people, by day and then in the order of the file."""
        for day in range(self._settings.days):
            numbers = count(1)
            for cargo, ends in self._ends.items():
                for origin, destination in ends:
                    each = cargo.each  # loads a day for one destination
                    if not each and cargo.for_every:
                        each = people / cargo.for_every / len(ends)
                    for times_s in self._draw_landings(cargo, each, destination, day):
                        yield Load(f"L-{day + 1}-{next(numbers)}", cargo, origin, destination, times_s)

    def unknown_names(self) -> dict[str, str]:
        """The destinations that name no place, each with the text by which it is found in the file."""
        return {
            f"'{name}' in {cargo.name}": f'to = "{", ".join(cargo.to)}"'
            for cargo in self._ends
            for name in cargo.to
            if name != STORES and not self._city.named(name)
        }

    def _draw_landings(self, cargo: Cargo, each: float, destination: Place, day: int) -> Iterator[list[int]]:
        """For each of a day's loads for one place, some times that are spread over the cargo's hours."""
        today = self._city.day(day)
        stretches = cargo.period.on(self._city.day(day - 1), today)
        if not stretches:
            return
        first_min, last_min = stretches[-1]  # any earlier one began last night
        seed, occasion = self._settings.seed, f"{cargo.name} {today.date}"
        for number in range(int(each + keyed_uniform(seed, occasion, destination.place_id))):
            chance = keyed_uniform(seed, f"{occasion} {number}", destination.place_id)
            shares = [(chance + tried / _TIMES_TRIED) % 1 for tried in range(_TIMES_TRIED)]
            yield [day * DAY_S + int(60 * (first_min + share * (last_min - first_min))) for share in shares]

    def _find_ends(self, cargo: Cargo) -> Iterator[tuple[Place, Place]]:
        """Each of a cargo's destinations, after the place from which it is supplied."""
        destinations = list(self._stores(cargo.goods)) if STORES in cargo.to else []
        destinations += self._named(cargo.to)
        for destination in destinations:
            if cargo.origin == STORES:
                origin = self._supplier(cargo, destination)
            else:
                origin = self._edge(cargo.origin, cargo.edge)
            if origin is not None:
                yield origin, destination

    def _named(self, names: tuple[str, ...]) -> list[Place]:
        """The places of these names that anyone may enter."""
        city = self._city
        places = [city.places[index] for index in city.named_any(names) if city.can_be_entered[index]]
        return sorted(places, key=lambda place: place.place_id)

    def _find_stores(self, goods: Goods) -> list[Place]:
        """The stores on the water that keep these goods: those described so, and then some drawn."""

        def claim(store: Place) -> tuple[bool, float]:
            is_described_so = bool(goods.kept_in and goods.kept_in.search(fold(store.label)))
            chance = keyed_uniform(self._settings.seed, f"keeps {goods.name}", store.place_id)
            return not is_described_so, chance

        stores = [
            store for store in self._named(self._boats.store_names) if self._water.water_door(store.door.at)
        ]
        return sorted(stores, key=claim)[: goods.stores]

    def _supplier(self, cargo: Cargo, shop: Place) -> Place | None:
        others = [store for store in self._stores(cargo.goods) if store.door is not shop.door]
        nearest = sorted(others, key=lambda store: abs(store.door.at - shop.door.at))[:_STORES_TRIED]
        chance = keyed_uniform(self._settings.seed, f"supplier of {cargo.goods.name}", shop.place_id)
        return nearest[int(chance * len(nearest))] if nearest else None

    def _add_edge(self, name: str, degrees: tuple[float, float] | None) -> Place | None:
        """The mooring at which goods reach the city: at these degrees, or else off the outermost quay."""
        if degrees is None:
            quay = self._water.outermost_quay()
            return self._water.add_edge(f"edge-{name}", name, quay.door.at) if quay else None
        point = gpd.GeoSeries([shapely.Point(degrees)], crs=WGS84).to_crs(self._crs).iloc[0]
        return self._water.add_edge(f"edge-{name}", name, complex(point.x, point.y))
