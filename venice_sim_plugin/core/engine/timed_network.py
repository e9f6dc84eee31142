"""The network through time: what is shut when, and the route that someone can take at a given moment.

What shuts things is a *rule*: one of a scenario's closures or curfews, or the ferries' hours. A rule is known
by its number, which is its position in `TimedNetwork.rules`.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import shapely

from ..base.text import DAY_S
from ..config.almanac import MIDNIGHT, Day, Moment, Period
from ..config.scenario import CANALS, Rule
from ..config.settings import Settings
from ..network.doors import Door, Snapper
from ..network.ferries import Ferries
from ..network.graph import Edge, Graph, as_complex, as_xy, components
from ..network.legs import Route, Steps
from ..network.routing import HOP_S, Router

ActiveRules = frozenset[int]  # the numbers of the rules that are in force
OPEN: ActiveRules = frozenset()  # no rule is in force, so everything is open

_NEVER_S = 2**40  # later than the end of any run


class Routers(NamedTuple):
    """The two parts that find routes together: one through the streets, and one that adds ferry rides."""

    streets: Router
    ferries: Ferries | None  # None if no ferry runs, or if the method counts ferries as streets


class TimedNetwork:
    """The graph of streets and ferries, with what is shut at each moment."""

    def __init__(
        self,
        lines: gpd.GeoDataFrame,
        rules: Sequence[Rule],
        areas: Sequence[shapely.Geometry | None],
        land: gpd.GeoDataFrame | None,
        day: Callable[[int], Day],
        settings: Settings,
    ) -> None:
        """`areas` has a shape for each rule, or None for everywhere. `day` gives a day by its number."""
        self._settings = settings
        self.rules = list(rules)
        self.areas = list(areas)
        ferries_night = _ferries_night(settings)
        if ferries_night:
            self.rules.append(ferries_night)
            self.areas.append(None)
        rules_with_areas = list(zip(self.rules, self.areas, strict=True))

        barriers = [_barrier(rule, area) for rule, area in rules_with_areas]
        graph = Graph(lines, [barrier for barrier in barriers if barrier is not None])
        self._graph = graph
        self._steps = Steps(graph.chains)
        keeps_to_islands = settings.doors == "island" and settings.method.doors_stay_on_their_island
        self._snapper = Snapper(
            graph.chains, land if keeps_to_islands else None, settings.door_limit_m, graph.underground
        )
        # Where routes have the fewest segments, so have rides. HOP_S serves here as a very great length.
        hop_m = 0 if settings.method.routes_by_time else HOP_S
        self.rides = list(graph.rides(settings.ferry_limit_m, hop_m))
        joined_junctions = [(edge.u, edge.v) for edge in (*graph.chains, *self.rides)]
        piece_of_junction = components(len(graph.junctions), joined_junctions).tolist()
        self._piece_of_chain: list[int] = [piece_of_junction[chain.u] for chain in graph.chains]

        # For each rule, the numbers of the chains and of the rides that it shuts.
        self.shut_chains = [touching(graph.chains, barrier) for barrier in barriers]
        self.shut_rides = [self._rides_shut_by(rule, area) for rule, area in rules_with_areas]

        timeline = _timeline(self.rules, day, settings.days)
        self._change_times_s = [*timeline, _NEVER_S]
        self._rules_from_change = list(timeline.values())

        # Routers are slow to make, and remember their searches, so each is made only once.
        self.routers = cache(self._routers)
        self._street_router = cache(self._new_street_router)

    def _rides_shut_by(self, rule: Rule, area: shapely.Geometry | None) -> frozenset[int]:
        if not (rule.curfew or "ferries" in rule.closes or CANALS in rule.closes):
            return frozenset()
        if area is None:
            return frozenset(range(len(self.rides)))
        return touching(self.rides, area)

    # When rules are in force

    def in_force_at(self, time_s: int) -> tuple[ActiveRules, int]:
        """The rules in force at a moment, and the moment of their `next_change`."""
        index = bisect_right(self._change_times_s, time_s)
        return self._rules_from_change[index - 1], self._change_times_s[index]

    def during(self, start_s: int, end_s: int) -> ActiveRules:
        """The rules in force at the start, or at any time from then until just before the end."""
        times_s = self._change_times_s
        next_change = bisect_right(times_s, start_s)
        at_start = self._rules_from_change[next_change - 1]
        if end_s <= times_s[next_change]:
            return at_start
        later = self._rules_from_change[next_change : bisect_left(times_s, end_s)]
        return at_start.union(*later)

    def next_change(self, time_s: int) -> int:
        """The first moment after this one at which the rules in force change; far beyond the run if none."""
        _rules, change_s = self.in_force_at(time_s)
        return change_s

    def runs(self, ride: Edge, start_s: int, end_s: int) -> bool:
        """Whether no rule stops a ride, in either direction, between two moments."""
        stopped = (
            self.rides[number] for rule in self.during(start_s, end_s) for number in self.shut_rides[rule]
        )
        return not any({other.u, other.v} == {ride.u, ride.v} for other in stopped)

    # Routes

    def route(
        self, start: Door, end: Door, active_rules: ActiveRules, fare_s: int, *, from_end: bool
    ) -> Route | None:
        """The best route between two doors, or None if there is none.

        `from_end` searches backwards, which is quicker if the end is a door in daily use.
        """
        routers = self.routers(active_rules, fare_s)
        if not from_end:
            return routers.streets.route(start, end, routers.ferries)
        backwards = routers.streets.route(end, start, routers.ferries)
        return None if backwards is None else backwards.back()

    def _routers(self, active_rules: ActiveRules, fare_s: int) -> Routers:
        """The routers that keep off what these rules shut, for someone to whom a fare is worth `fare_s`."""
        shut_chains = frozenset(chain for number in active_rules for chain in self.shut_chains[number])
        shut_rides = frozenset(ride for number in active_rules for ride in self.shut_rides[number])
        open_rides = tuple(ride for ride in range(len(self.rides)) if ride not in shut_rides)
        if not self._settings.method.ferries_differ_from_streets:
            return Routers(streets=self._street_router(shut_chains, open_rides), ferries=None)

        streets = self._street_router(shut_chains, ())
        if not open_rides:
            return Routers(streets=streets, ferries=None)
        ferries = Ferries(streets, [self.rides[ride] for ride in open_rides], fare_s)
        return Routers(streets=streets, ferries=ferries)

    def on_foot(self) -> Routers:
        """The routers for someone who takes no ferry, with every street open."""
        return Routers(streets=self._street_router(frozenset(), ()), ferries=None)

    def _new_street_router(self, shut_chains: frozenset[int], rides_as_streets: tuple[int, ...]) -> Router:
        rides = [self.rides[ride] for ride in rides_as_streets]
        return Router(self._graph, self._steps, self._settings, shut_chains, rides)

    # Doors

    def doors(self, coordinates: np.ndarray) -> list[Door | None]:
        """A door for each row of x and y; None for a point that is missing, or too far from any street."""
        return self._snapper.snap(as_complex(coordinates))

    def landing_doors(self, coordinates: np.ndarray) -> list[Door | None]:
        """As `doors`, for moorings and landings, which `moved_doors` leaves out."""
        moved = dict(self._snapper.moved)
        doors = self.doors(coordinates)
        self._snapper.moved = moved
        return doors

    def moved_doors(self, crs: Any) -> gpd.GeoDataFrame:
        """A line from each door that was kept on its island to where it joins the street."""
        foot_of_door = self._snapper.moved
        west_to_east = sorted(foot_of_door, key=lambda point: (point.real, point.imag))
        ends = np.array([(point, foot_of_door[point]) for point in west_to_east], complex).reshape(-1, 2)
        metres = np.abs(ends[:, 0] - ends[:, 1]).round(1)
        lines = shapely.linestrings(ends.real, ends.imag)
        return gpd.GeoDataFrame({"metres": metres}, geometry=lines, crs=crs)

    def segment(self, door: Door) -> tuple[complex, complex]:
        """The two ends of the segment of street onto which a door opens."""
        path = self._graph.chains[door.chain].path
        return path[door.segment], path[door.segment + 1]

    def shut_points(self, rule_number: int) -> tuple[list[complex], list[complex]]:
        """The points of the streets that a rule shuts, and the landings of the ferry rides that it stops."""
        chains = [self._graph.chains[number] for number in sorted(self.shut_chains[rule_number])]
        rides = [self.rides[number] for number in sorted(self.shut_rides[rule_number])]
        street_points = [point for chain in chains for point in chain.path]
        landings = [point for ride in rides for point in (ride.path[0], ride.path[-1])]
        return street_points, landings

    def connected(self, door: Door, other_door: Door) -> bool:
        """Whether streets and ferries join two doors when nothing is shut."""
        return self._piece_of_chain[door.chain] == self._piece_of_chain[other_door.chain]

    def inside(self, rule_number: int, doors: Sequence[Door]) -> np.ndarray:
        """Which doors lie in a rule's area, join the street within it, or open onto a chain that it shuts."""
        area = self.areas[rule_number]
        if area is None:
            return np.ones(len(doors), bool)
        lies_inside = _contains(area, [door.at for door in doors])
        joins_inside = _contains(area, [door.foot for door in doors])
        chain_is_shut = np.array([door.chain in self.shut_chains[rule_number] for door in doors], bool)
        return lies_inside | joins_inside | chain_is_shut


def _ferries_night(settings: Settings) -> Rule | None:
    """The rule that shuts all ferries outside their hours; None if they never stop."""
    opens_min = round(60 * settings.ferries_from_h)
    closes_min = round(60 * settings.ferries_until_h)
    if closes_min - opens_min >= MIDNIGHT or not settings.method.ferries_differ_from_streets:
        return None
    return Rule(
        name="the ferries' hours",
        closes=frozenset(["ferries"]),
        curfew=False,
        area=None,
        period=Period(start=Moment(closes_min), end=Moment(opens_min)),
    )


def _barrier(rule: Rule, area: shapely.Geometry | None) -> shapely.Geometry | None:
    """The shape in which a rule shuts the streets: a curfew's edge, or a closure's whole area."""
    if rule.curfew:
        return shapely.boundary(area)
    if "streets" in rule.closes:
        return area
    return None


def touching(edges: list[Edge], shape: shapely.Geometry | None) -> frozenset[int]:
    """The numbers of the chains or rides that touch a shape, if there is one."""
    if shape is None:
        return frozenset()
    lines = [shapely.LineString(as_xy(edge.path)) for edge in edges]
    return frozenset(shapely.STRtree(lines).query(shape, "intersects").tolist())


def _contains(area: shapely.Geometry, points: list[complex]) -> np.ndarray:
    x, y = as_xy(points).T
    return shapely.contains_xy(area, x, y)


def _timeline(rules: list[Rule], day: Callable[[int], Day], day_count: int) -> dict[int, ActiveRules]:
    """The seconds at which the rules in force change, in order, each with the rules from then on.

    It begins a day before the run, with none. A rule that ends just as it starts again makes no change.
    """
    starting: dict[int, list[int]] = defaultdict(list)
    ending: dict[int, list[int]] = defaultdict(list)
    for day_number in range(day_count + 1):
        midnight_s = day_number * DAY_S
        for rule_number, rule in enumerate(rules):
            for start_min, end_min in rule.period.on(day(day_number - 1), day(day_number)):
                starting[midnight_s + 60 * start_min].append(rule_number)
                ending[midnight_s + 60 * end_min].append(rule_number)

    timeline = {-DAY_S: OPEN}
    previous = OPEN
    stretches_under_way: Counter[int] = Counter()  # of each rule
    for time_s in sorted({*starting, *ending}):
        stretches_under_way.update(starting[time_s])
        stretches_under_way.subtract(ending[time_s])
        active_rules = frozenset(number for number, count in stretches_under_way.items() if count)
        if active_rules != previous:
            timeline[time_s] = active_rules
            previous = active_rules
    return timeline
