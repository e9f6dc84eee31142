"""The water through time: where boats can be boarded, and the way between two moorings at a given moment."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import shapely
from scipy.spatial import KDTree

from ..config.boats import Banks
from ..config.scenario import CANALS, LOW_BRIDGES
from ..config.settings import Settings
from ..config.vocabulary import Means
from ..engine.place import Place
from ..engine.place_kinds import MOORING_KIND
from ..engine.timed_network import OPEN, ActiveRules, TimedNetwork, touching
from ..engine.wayfinder import straight_walk
from ..network.doors import Door, Snapper, islands_of
from ..network.graph import Graph, as_complex
from ..network.legs import Leg, Route, Steps
from ..network.moorings import MooringKind
from ..network.routing import SAME_DOOR_M, Router
from ..network.waterways import widths_at
from ..tables.geometry import xy

_STAYING_PUT = Route([], 0)  # the way from somewhere to itself

_QUAYS_TRIED = 4
_FURTHEST_FROM_WATER_M = 250
_UNDER_A_BRIDGE_M = 0.5
_LONGEST_SEGMENT_M = 20


class Approach(NamedTuple):
    """The walk from a place to a mooring."""

    mooring: Place
    walk: Route


class Water:
    """A city's waterways and moorings. A mooring is a `Place`, whose door leads to the street.

    The waterways are searched as streets are, by a walker of one metre a second.
    """

    def __init__(
        self,
        *,
        waterways: gpd.GeoDataFrame,
        moorings: gpd.GeoDataFrame,
        streets: gpd.GeoDataFrame,
        land: gpd.GeoDataFrame | None,
        network: TimedNetwork,
        banks: Banks,
        settings: Settings,
    ) -> None:
        self._network = network
        self._walk_speed = settings.walk_speed
        low_bridges = cache(lambda: _low_bridges(waterways, streets, land, banks))
        barriers = [_barrier(number, network, waterways, low_bridges) for number in range(len(network.rules))]
        self._barriers = {number: barrier for number, barrier in enumerate(barriers) if barrier}
        if self._barriers:  # a segment is shut whole, so none may be long
            waterways = waterways.set_geometry(waterways.segmentize(_LONGEST_SEGMENT_M))
        self._graph = Graph(waterways.assign(means=Means.WALK), list(self._barriers.values()))
        self.shut_chains = [touching(self._graph.chains, barrier) for barrier in barriers]  # by each rule
        self._steps = Steps(self._graph.chains)
        self._snapper = Snapper(self._graph.chains, None, _FURTHEST_FROM_WATER_M)
        self._routers: dict[frozenset[int], Router] = {}  # by the chains that are shut
        self._router = cache(self._router_under)
        self._is_shut = cache(self._shuts_mooring)

        self._afloat: dict[Place, Door] = {}  # each mooring's way to its waterway
        self._steps_down: dict[Place, Leg] = {}  # from a landing that lies inland, to the water
        self._quays: list[Place] = []
        self._water_doors: list[Place] = []
        served = self._add_moorings(moorings)
        self._quay_tree = KDTree(np.array([_xy(quay.door.at) for quay in self._quays]).reshape(-1, 2))
        self._door_tree = KDTree(np.array(served).reshape(-1, 2))
        self.approaches = cache(self._approaches)

    def _add_moorings(self, moorings: gpd.GeoDataFrame) -> list[tuple[float, float]]:
        """Make a place of each mooring that has a street in reach. Return whose each water door is."""
        points = xy(moorings)
        ashore, afloat = self._network.landing_doors(points), self._snapper.snap(as_complex(points))
        served = []
        for row, street_door, water_door in zip(moorings.itertuples(), ashore, afloat, strict=True):
            if street_door is None or water_door is None:
                continue
            mooring = _mooring(row.mooring_id, row.label, street_door)
            self._afloat[mooring] = water_door
            if row.kind == MooringKind.QUAY:
                self._quays.append(mooring)
            else:
                self._water_doors.append(mooring)
                served.append((row.door_x, row.door_y))
        return served

    # Moorings

    def water_door(self, point: complex) -> Place | None:
        """The water door of the house or shop at this point, if it has one."""
        metres, nearest = self._door_tree.query(_xy(point))
        return self._water_doors[nearest] if metres <= SAME_DOOR_M else None

    def quays_near(self, point: complex, count: int = _QUAYS_TRIED) -> list[Place]:
        """So many quays, the nearest first."""
        metres, nearest = self._quay_tree.query(_xy(point), k=range(1, count + 1))
        return [self._quays[index] for index in nearest[np.isfinite(metres)].tolist()]

    def add_landing(self, mooring_id: str, label: str, door: Door) -> Place | None:
        """Make a mooring of a ferry's landing. Its boats lie at the nearest quay; None if there is none."""
        quays = self.quays_near(door.at, 1)
        if not quays or abs(quays[0].door.at - door.at) > _FURTHEST_FROM_WATER_M:
            return None
        landing = _mooring(mooring_id, label, door)
        self._afloat[landing] = self._afloat[quays[0]]
        for leg in self._straight(door.at, quays[0].door.at).legs:
            self._steps_down[landing] = leg
        return landing

    def outermost_quay(self) -> Place | None:
        """The quay that lies furthest from the middle of them all; None if there is no quay."""
        if not self._quays:
            return None
        middle = sum(quay.door.at for quay in self._quays) / len(self._quays)
        return max(self._quays, key=lambda quay: abs(quay.door.at - middle))

    def add_edge(self, mooring_id: str, label: str, point: complex) -> Place | None:
        """Make a mooring in open water, on the nearest waterway; None if none is near."""
        (near,) = self._snapper.snap(np.array([point]))
        if near is None or not self._quays:
            return None
        # No walk ends there, so of its door to the street only the point matters.
        edge = _mooring(mooring_id, label, replace(self.quays_near(point, 1)[0].door, at=near.foot))
        self._afloat[edge] = replace(near, at=near.foot, stub=0)
        return edge

    def _approaches(self, door: Door, active_rules: ActiveRules) -> list[Approach]:
        """The ways from a door to the water: by its own water door, if it has one, and to quays nearby."""
        own = self.water_door(door.at)
        found = [Approach(own, self._straight(door.at, own.door.at))] if own else []
        streets = self._network.routers(active_rules, 0).streets
        for quay in self.quays_near(door.at):
            if walk := streets.route(door, quay.door, None):
                found.append(Approach(quay, walk))
        return sorted(found, key=lambda approach: approach.walk.seconds)

    def _straight(self, start: complex, end: complex) -> Route:
        if abs(end - start) <= SAME_DOOR_M:
            return _STAYING_PUT
        return straight_walk(start, end, self._walk_speed)

    # Rowing

    def row(self, start: Place, end: Place, speed: float, active_rules: ActiveRules = OPEN) -> Route | None:
        """The way between two moorings under these rules; None if there is none."""
        if start is end:
            return _STAYING_PUT
        if active_rules and (self._is_shut(start, active_rules) or self._is_shut(end, active_rules)):
            return None
        way = self._router(active_rules).route(self._afloat[start], self._afloat[end], None)
        if way is None:
            return None
        legs = [Leg(Means.BOAT, max(1, round(leg.seconds / speed)), leg.course) for leg in way.legs]
        if down := self._steps_down.get(start):
            legs.insert(0, down)
        if up := self._steps_down.get(end):
            legs.append(replace(up, is_backwards=True))
        return Route(legs, sum(leg.seconds for leg in legs))

    def row_leaving(self, start: Place, end: Place, speed: float, leave_s: int) -> Route | None:
        """A way that stays open from leaving at this second until arriving."""
        return self._open_row(start, end, speed, lambda seconds: (leave_s, leave_s + seconds))

    def row_arriving(self, start: Place, end: Place, speed: float, arrive_s: int) -> Route | None:
        """A way that stays open from leaving until arriving at this second."""
        return self._open_row(start, end, speed, lambda seconds: (max(arrive_s - seconds, 0), arrive_s))

    def _open_row(
        self, start: Place, end: Place, speed: float, span: Callable[[int], tuple[int, int]]
    ) -> Route | None:
        """If more rules are in force in the `span` that a way takes, it is sought again under those too."""
        active_rules = OPEN
        while route := self.row(start, end, speed, active_rules):
            on_the_way = self._network.during(*span(route.seconds)).intersection(self._barriers)
            if on_the_way <= active_rules:
                return route
            active_rules |= on_the_way
        return None

    def _shuts_mooring(self, mooring: Place, active_rules: ActiveRules) -> bool:
        """Whether any of these rules bars the way from a mooring out to its waterway."""
        door = self._afloat[mooring]
        way_out = shapely.LineString([_xy(door.at), _xy(door.foot)])
        return any(
            way_out.intersects(self._barriers[number]) for number in self._barriers.keys() & active_rules
        )

    def _router_under(self, active_rules: ActiveRules) -> Router:
        shut = frozenset(chain for number in active_rules for chain in self.shut_chains[number])
        if shut not in self._routers:
            self._routers[shut] = Router(self._graph, self._steps, Settings(walk_speed=1), shut, [])
        return self._routers[shut]


def _mooring(mooring_id: str, label: str, door: Door) -> Place:
    return Place(mooring_id, label, MOORING_KIND, door, definite=label, indefinite=label)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _barrier(
    rule_number: int,
    network: TimedNetwork,
    waterways: gpd.GeoDataFrame,
    low_bridges: Callable[[], shapely.Geometry],
) -> shapely.Geometry | None:
    """The shape in which a rule stops boats, if it does. A curfew shuts the canals of its area."""
    rule = network.rules[rule_number]
    area = network.areas[rule_number]
    if area is None:
        area = shapely.box(*waterways.total_bounds).buffer(1)
    if rule.curfew or CANALS in rule.closes:
        return area
    if LOW_BRIDGES in rule.closes:
        return low_bridges().intersection(area) or None
    return None


def _low_bridges(
    waterways: gpd.GeoDataFrame, streets: gpd.GeoDataFrame, land: gpd.GeoDataFrame | None, banks: Banks
) -> shapely.Geometry:
    """A dot wherever a street crosses narrow water."""
    walks = shapely.multilinestrings(streets.geometry[streets.means == Means.WALK].to_numpy())
    bridges = shapely.points(shapely.get_coordinates(waterways.intersection(walks).to_numpy()))
    islands = np.array([], object) if land is None else islands_of(land)
    is_low = widths_at(bridges, islands) < banks.low_bridge_span_m
    return shapely.multipoints(bridges[is_low]).buffer(_UNDER_A_BRIDGE_M, quad_segs=1)
