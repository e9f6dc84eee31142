"""Finds a boat for each load, and a porter for its last stretch. A load from close by goes on foot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..config.boats import BoatKind, Boats
from ..config.vocabulary import DELIVERED
from ..engine.bookings import Stage
from ..engine.place import Place
from ..engine.place_kinds import MOORING_KIND
from ..engine.timed_network import ActiveRules, TimedNetwork
from ..network.legs import Route
from .cargo import Load
from .carrying import DELIVERY, Carrying, Stretch
from .crew import Boatman, Crew, Job, Worker
from .water import Water

_RULES_AROUND_S = 3600  # walks keep off whatever is shut within this time of a load's landing


class Outcome(StrEnum):
    """What became of a load."""

    DELIVERED = DELIVERED
    LEFT_ON_THE_QUAY = "left on the quay: its porter did not come"
    NOT_FETCHED = "not sent: whoever was to fetch it did not come"
    NO_BOAT = "not sent: no boat was free"
    NO_WAY = "not sent: there was no open way"


@dataclass(kw_only=True)
class Shipment:
    """What has been arranged for a load."""

    load: Load
    refusal: Outcome | None = None  # if nothing has
    boatman: Boatman | None = None
    voyage: Stage | None = None
    carrier: Worker | None = None  # over the last stretch, unless that is through a water door
    carries: Sequence[Stage] = ()

    @property
    def stages(self) -> list[Stage]:
        """Those on which the load moves."""
        return [self.voyage, *self.carries] if self.voyage else list(self.carries)

    @property
    def outcome(self) -> Outcome:
        """What became of it, once the run has been lived."""
        if self.refusal:
            return self.refusal
        if not self.stages[0].is_made:
            return Outcome.NOT_FETCHED
        return Outcome.DELIVERED if self.stages[-1].is_made else Outcome.LEFT_ON_THE_QUAY


class _ByWater(NamedTuple):
    """A way for a load: the row from where it is taken on, and the last stretch from where it is landed."""

    pickup: Place
    row: Route
    last: Stretch


class Shipping:
    """Arranges one load after another."""

    def __init__(
        self,
        *,
        boatmen: Sequence[Boatman],
        carrying: Carrying,
        water: Water,
        network: TimedNetwork,
        boats: Boats,
    ) -> None:
        self._boatmen = Crew(boatmen)
        self._carrying = carrying
        self._water = water
        self._network = network
        self._craft = boats.craft[BoatKind.CARGO]
        self._handling_s = boats.shifts.handling_s

    def ship(self, load: Load) -> Shipment:
        """Arrange a load's way, on foot or by boat, at the first of its times at which that can be done."""
        refusal = Outcome.NO_WAY
        for landed_s in load.times_s:
            rules = self._network.during(max(landed_s - _RULES_AROUND_S, 0), landed_s + _RULES_AROUND_S)
            way = min(self._ways(load, landed_s, rules), key=self._time_taken, default=None)
            if shipment := self._on_foot(load, landed_s, rules, way):
                return shipment
            if way:
                if shipment := self._by_boat(way, landed_s):
                    return shipment
                refusal = Outcome.NO_BOAT
        return Shipment(load=load, refusal=refusal)

    def _ways(self, load: Load, landed_s: int, active_rules: ActiveRules) -> Iterator[_ByWater]:
        is_at_the_edge = load.origin.kind == MOORING_KIND
        pickup = load.origin if is_at_the_edge else self._water.water_door(load.origin.door.at)
        if pickup is None:
            return
        for mooring, walk in self._water.approaches(load.destination.door, active_rules):
            row = self._water.row_arriving(pickup, mooring, self._craft.speed, landed_s)
            if row and row.legs:
                yield _ByWater(pickup, row, Stretch(load, mooring, walk.back(), active_rules))

    def _time_taken(self, way: _ByWater) -> int:
        return 2 * self._handling_s + way.row.seconds + way.last.walking_s

    def _on_foot(
        self, load: Load, start_s: int, active_rules: ActiveRules, by_water: _ByWater | None
    ) -> Shipment | None:
        """A porter takes a store's load all the way, if that is no more work than the boat and he is free."""
        if load.origin.kind == MOORING_KIND:
            return None
        walk = self._carrying.walk(load.origin, load.destination, active_rules)
        if walk is None:
            return None
        stretch = Stretch(load, load.origin, walk, active_rules)
        if by_water and stretch.walking_s > self._time_taken(by_water):
            return None
        porterage = self._carrying.find_porter(stretch, start_s)
        if porterage is None:
            return None
        porterage.porter.takes(porterage.job)
        return Shipment(load=load, carrier=porterage.porter, carries=_laden(porterage.job))

    def _by_boat(self, way: _ByWater, landed_s: int) -> Shipment | None:
        load = way.last.load
        goods = load.cargo.goods.name
        voyage = Stage(
            waiting=f"loading {goods}",
            leave_s=landed_s - way.row.seconds,
            route=way.row,
            to=way.last.start,
            doing=f"rowing {goods} to {load.destination.indefinite}",
            motive=DELIVERY,
            load_id=load.load_id,
        )
        job = Job(
            way.pickup, voyage.leave_s - self._handling_s, [voyage], self._handling_s, f"unloading {goods}"
        )
        porterage = None
        must_be_carried = voyage.to is not self._water.water_door(load.destination.door.at)
        if must_be_carried:
            porterage = self._carrying.find_porter(way.last, job.end_s, needs=voyage)
            if porterage is None:
                carries = self._carrying.by_the_boatman(way.last, job.end_s, job.after)
                job = Job(job.start, job.start_s, [voyage, *carries])

        free = self._boatmen.free_near(way.pickup, self._craft.comes_from_m, job.start_s, job.end_s)
        boatman = next((boatman for boatman in free if boatman.takes(job)), None)
        if boatman is None:
            return None
        shipment = Shipment(load=load, boatman=boatman, voyage=voyage)
        if porterage:
            porterage.porter.takes(porterage.job)
            shipment.carrier, shipment.carries = porterage.porter, _laden(porterage.job)
        elif must_be_carried:
            shipment.carrier, shipment.carries = boatman, _laden(job)[1:]
        return shipment


def _laden(job: Job) -> list[Stage]:
    return [stage for stage in job.stages if stage.load_id]
