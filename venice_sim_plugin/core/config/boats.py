"""Boats, those who take them, and their cargo. boats.toml explains each key."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..base.text import DAY_MIN, split_list
from .almanac import PERIOD_KEYS, Period
from .entries import Entry, Point
from .who import WHO, Who, parse_who

STORES = "stores"  # as a cargo's origin or destination: those that keep its goods

_FASTEST = 3  # metres a second, which no rower keeps up


class BoatKind(StrEnum):
    """What a boat is for. A role's key `boat` names one."""

    GONDOLA = "gondola"  # a household's own
    HIRE = "hire"
    FERRY = "ferry"  # which is also for hire, between its turns
    CARGO = "cargo"


class Banks(NamedTuple):
    """Where land and water meet."""

    street_within_m: float = 6  # of the water, to have a quay
    broad_quay_m: float = 25  # the same beside wide water, where a street may be drawn far inland
    door_within_m: float = 20  # likewise, to have a water door
    low_bridge_span_m: float = 9  # a bridge over narrower water is low


class Craft(NamedTuple):
    """A kind of boat."""

    name: str  # such as "a hired boat"
    speed: float  # in metres a second
    seats: int
    fare: float  # in coins
    fare_per_km: float
    comes_from_m: float  # the furthest that its berth may lie from where it is wanted


class Shifts(NamedTuple):
    """How boatmen and porters arrange their work."""

    crossing_within_m: float  # a boatman who lives this near a crossing has his berth there
    waits_s: int  # between two jobs, he rows home only if he can stay there so long
    spare_s: int  # that he keeps free at each end of a shift
    handling_s: int  # of loading, and again of unloading
    porters: Who
    porter_within_m: float
    porter_wait_s: int  # the longest that a load lies on the quay


class Passengers(NamedTuple):
    """Some people who can pay for a boat, and what they would give to be spared a walk."""

    who: Who
    walking_weighs: float  # so many minutes afloat are as bad as one on foot


class Choosing(NamedTuple):
    """How a passenger weighs a boat against a walk."""

    trouble_s: int  # that calling a boat and boarding it are worth
    load_weighs: float  # multiplies `walking_weighs` for someone who carries a load
    most_late_s: int  # by which a boat may bring them later than their feet would


class Goods(NamedTuple):
    """Something that is carried by boat."""

    name: str
    carries: int  # the porter's journeys that one load takes
    stores: int  # so many keep it
    kept_in: re.Pattern[str] | None  # fits the description of a store that is known to


@dataclass(frozen=True, kw_only=True)
class Cargo:
    """Loads of some goods that go from one sort of place to another, day after day."""

    name: str
    goods: Goods
    edge: Point | None  # where they reach the city, if the file says; None if they come from its stores
    origin: str  # STORES, or the name of an edge
    to: tuple[str, ...]  # names of places, or STORES
    each: float  # so many loads a day for each of those places, on average
    for_every: float  # or one load a day among them all for so many people; 0 if `each` is given
    period: Period  # within which they are landed


@dataclass(frozen=True, kw_only=True)
class Boats:
    """The contents of boats.toml."""

    banks: Banks
    craft: dict[str, Craft]  # by BoatKind
    shifts: Shifts
    choosing: Choosing
    passengers: list[Passengers]  # the first that fits someone counts
    store_names: tuple[str, ...]  # the places that can be stores
    cargoes: list[Cargo]


def parse_boats(file: Entry) -> Boats | None:
    """Read boats.toml. If it is empty, as for a run of release 0.1.0, there are no boats."""
    file.check_keys(("banks", "boat", "work", "porters", "choosing", "passengers", "edge", "goods", "cargo"))
    if not list(file):
        return None
    banks = file.table("banks", Banks._fields)
    boats = file.table("boat", tuple(BoatKind))
    choosing = file.table("choosing", ("trouble_min", "load_weighs", "most_late_min"))
    work_keys = ("crossing_within_m", "waits_min", "spare_min", "handling_min", "stores")
    work = file.table("work", work_keys)
    edges = _parse_edges(file)
    all_goods = file.table("goods", default={})
    goods = {name: _parse_goods(name, all_goods.table(name, Goods._fields[1:])) for name in all_goods}
    cargo_keys = ("name", "source", "goods", "origin", "to", "each", "for_every", *PERIOD_KEYS)
    return Boats(
        banks=Banks(*(banks.number(key, 0, 100) for key in Banks._fields)),
        craft=_parse_all_craft(boats),
        shifts=_parse_shifts(work, file.table("porters", ("within_m", "wait_min", *WHO))),
        choosing=Choosing(
            trouble_s=_seconds(choosing, "trouble_min"),
            load_weighs=choosing.number("load_weighs", 0, 100),
            most_late_s=_seconds(choosing, "most_late_min"),
        ),
        passengers=[
            Passengers(parse_who(entry), entry.number("walking_weighs", 0, 100))
            for entry in file.tables("passengers", ("source", "walking_weighs", *WHO))
        ],
        store_names=work.parsed("stores", split_list),
        cargoes=[_parse_cargo(entry, goods, edges) for entry in file.tables("cargo", cargo_keys)],
    )


def _parse_all_craft(boats: Entry) -> dict[str, Craft]:
    """Each kind of boat. Where households have no kind of their own, theirs is like one for hire."""
    described = [kind for kind in BoatKind if kind != BoatKind.GONDOLA or kind in boats]
    craft: dict[str, Craft] = {kind: _parse_craft(boats.table(kind, Craft._fields)) for kind in described}
    own_boat = craft[BoatKind.HIRE]._replace(name="the household's boat", fare=0, fare_per_km=0)
    return {BoatKind.GONDOLA: own_boat, **craft}


def _parse_craft(entry: Entry) -> Craft:
    return Craft(
        name=entry.text("name"),
        speed=entry.number("speed", 0.1, _FASTEST),
        seats=entry.whole("seats", 0, 100, default=0),
        fare=entry.number("fare", 0, default=0),
        fare_per_km=entry.number("fare_per_km", 0, default=0),
        comes_from_m=entry.number("comes_from_m", 0, 100_000, default=0),
    )


def _parse_shifts(work: Entry, porters: Entry) -> Shifts:
    return Shifts(
        crossing_within_m=work.number("crossing_within_m", 0, 100_000),
        waits_s=_seconds(work, "waits_min"),
        spare_s=_seconds(work, "spare_min"),
        handling_s=_seconds(work, "handling_min"),
        porters=parse_who(porters),
        porter_within_m=porters.number("within_m", 0, 100_000),
        porter_wait_s=_seconds(porters, "wait_min"),
    )


def _parse_edges(file: Entry) -> dict[str, Point | None]:
    entries = file.tables("edge", ("name", "source", "around"))
    return {entry.text("name"): entry.point("around") for entry in entries}


def _parse_goods(name: str, entry: Entry) -> Goods:
    return Goods(
        name=name,
        carries=entry.whole("carries", 1, 20),
        stores=entry.whole("stores", 0, 10_000, default=0),
        kept_in=entry.pattern("kept_in") if "kept_in" in entry else None,
    )


def _parse_cargo(entry: Entry, goods: dict[str, Goods], edges: dict[str, Point | None]) -> Cargo:
    if ("each" in entry) == ("for_every" in entry):
        raise entry.fault("say how many loads there are by one of each and for_every")
    origin = entry.word("origin", (STORES, *edges))
    cargo = Cargo(
        name=entry.text("name"),
        goods=goods[entry.word("goods", tuple(goods))],
        edge=edges.get(origin),
        origin=origin,
        to=entry.parsed("to", split_list),
        each=entry.number("each", 0, 500, default=0),
        for_every=entry.number("for_every", 20, default=0),
        period=Period.parse(entry),
    )
    if STORES in (origin, *cargo.to) and not cargo.goods.stores:
        raise entry.fault(f"no stores keep {cargo.goods.name}: give [goods.{cargo.goods.name}] some")
    return cargo


def _seconds(entry: Entry, key: str) -> int:
    return round(60 * entry.number(key, 0, DAY_MIN))
