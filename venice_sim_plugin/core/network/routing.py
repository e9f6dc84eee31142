"""Routes and travel times from door to door. Both come from one search, so they always agree.

A walk has three parts: from the door to one of its two exits, from that junction to an exit of the other
door, and from there to that door. A search gives the middle part, and the best of the four pairs of exits is
taken. Two doors on one chain may do better by not leaving it, and a ferry may do better still.
"""

from __future__ import annotations

import math
from operator import itemgetter
from typing import Any

import numpy as np

from ..config.settings import Settings
from ..config.vocabulary import Means
from .doors import Door, Doors, Exit
from .ferries import Crossing, Ferries
from .graph import Edge, Graph, path_length
from .legs import Leg, Line, Route, Steps, Walk
from .retracing import Retracer
from .searches import Searches, Way

SAME_DOOR_M = 0.25  # places this close need no trip between them
# The published study takes the route with the fewest segments. To find it, each segment, or "hop", costs this
# many seconds more, which outweighs any real walk. The time is what remains of a cost without its whole hops.
HOP_S = 1e6
_SHORTEST_LEG_M = 0.01
_ROUNDING_S = 1e-3  # a cost differs by far less than this from the time that its streets add up to
_WALK = Means.WALK
_FERRY = Means.FERRY

# A door's two exits, and those of them that lead on: any but a dead end, or both if both are dead ends.
_Exits = tuple[tuple[Exit, Exit], tuple[Exit, ...]]


class Router:
    """Finds the cheapest routes that keep off the `closed` chains.

    The searches are on foot, so that one serves everyone, whatever a fare means to them; `Ferries` adds the
    rides. Only the published method gives the router `rides` of its own, which then count as streets.
    """

    def __init__(
        self, graph: Graph, steps: Steps, settings: Settings, closed: frozenset[int], rides: list[Edge]
    ) -> None:
        self._chains = graph.chains
        self._closed = closed
        self._walk_speed = settings.walk_speed
        self._ferry_speed = settings.ferry_speed
        self._ferry_wait_s = settings.ferry_wait_s
        self.all_junctions = np.arange(len(graph.junctions))
        self._chain_table = _chain_table(graph.chains, closed)
        self._is_dead_end = _dead_ends(graph)
        self.hop_s = 0 if settings.method.routes_by_time else HOP_S  # the extra cost of each segment
        # A cost with hops in it is too large for 32 bits to hold its seconds.
        self.cost_type: type[np.floating] = np.float64 if self.hop_s else np.float32

        self._steps = steps
        # A ride is a step too. Its number is below 0, and gives its position here, counted from the end.
        self._rides = [edge for ride in rides for edge in (ride, ride.back())]
        ways = self._cheapest_ways()
        self.searches = Searches(len(graph.junctions), ways, self.cost_type)
        self._retracer = Retracer(self.searches, ways)
        self._exits_of_door: dict[Door, _Exits] = {}

    def cost(self, edge: Edge) -> float:
        """The cost of a chain, or of a ride with the wait for it but without its fare."""
        if edge.means == Means.FERRY:
            seconds = edge.length / self._ferry_speed + self._ferry_wait_s
        else:
            seconds = edge.length / self._walk_speed
        segment_count = len(edge.path) - 1
        return seconds + self.hop_s * segment_count

    def exits_of(self, doors: Doors, *, leading_on: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """The junctions and the costs of many doors' exits. Both arrays are shaped (2, doors).

        With `leading_on`, an exit into a dead end gives way to a second copy of the other exit.
        """
        chains = self._chain_table[doors.chain]
        stub_m = np.where(chains["is_closed"], np.inf, doors.stub)
        metres, segments = _ways_to_exits(doors, stub_m, chains["length"], chains["segments"])
        costs = self._cost_on_foot(np.array(metres), np.array(segments)).astype(self.cost_type)
        junctions = np.array([chains["u"], chains["v"]])
        if not leading_on:
            return junctions, costs
        is_dead_end = self._is_dead_end[junctions]
        gives_way = is_dead_end & ~is_dead_end[::-1]
        return np.where(gives_way, junctions[::-1], junctions), np.where(gives_way, costs[::-1], costs)

    def costs_within_chain(self, origins: Doors, destinations: Doors) -> np.ndarray:
        """The costs between pairs of doors that share a chain, without leaving it."""
        is_closed = self._chain_table["is_closed"][origins.chain]
        costs = np.where(is_closed, np.inf, self._cost_along_chain(origins, destinations))
        return np.where(abs(origins.at - destinations.at) <= SAME_DOOR_M, 0, costs)

    def route(self, origin: Door, destination: Door, ferries: Ferries | None) -> Route | None:
        """The best route, or None if there is none. It is found soonest if `origin` has been used before."""
        if abs(origin.at - destination.at) <= SAME_DOOR_M:
            return Route([], 0)
        known = self._exits_of_door
        ways_out, ways_on = known.get(origin) or self._find_exits(origin)
        ways_in, _ = known.get(destination) or self._find_exits(destination)

        # The cheapest pair of exits. Of two that are equally cheap, it is the earlier.
        by_exits = math.inf
        for way_out in ways_on:
            costs = self.searches.starting_at(way_out.junction).costs
            for way_in in ways_in:
                cost = way_out.cost + costs.item(way_in.junction) + way_in.cost
                if cost < by_exits:
                    by_exits, leave_by, arrive_by = cost, way_out, way_in
        on_foot = by_exits
        keeps_to_chain = False
        if origin.chain == destination.chain and origin.chain not in self._closed:
            within_chain = self._cost_along_chain(origin, destination)
            if within_chain <= by_exits:
                on_foot = within_chain
                keeps_to_chain = True

        crossing = ferries.crossing(ways_out, ways_in, on_foot) if ferries else None
        if crossing:
            return self._route_across(crossing)
        if on_foot == math.inf:
            return None
        if keeps_to_chain:
            return self._route_within_chain(origin, destination)
        if self.hop_s or self._rides:  # the published method, whose costs are no plain times on foot
            steps = self._retracer.steps(leave_by.junction, arrive_by.junction)
            return self._route_with_rides(leave_by, *self._cut_at_rides(steps), arrive_by)
        return self._route_on_foot(leave_by, arrive_by)

    def _cheapest_ways(self) -> dict[tuple[int, int], Way]:
        """The best way from each junction to each of its neighbours, by their two numbers."""
        edges = [(2 * number, edge) for number, edge in enumerate(self._chains) if number not in self._closed]
        edges += [(step, self._rides[step]) for step in range(-len(self._rides), 0, 2)]
        priced = [(self.cost(edge), step, edge) for step, edge in edges]
        cheapest = {}
        for cost, step, edge in sorted(priced, key=itemgetter(0), reverse=True):  # a cheaper one comes later
            cheapest[edge.u, edge.v] = Way(edge.u, cost, step)
            cheapest[edge.v, edge.u] = Way(edge.v, cost, step + 1)
        return cheapest

    def _find_exits(self, door: Door) -> _Exits:
        """Work out a door's exits, and keep them. Neither can be reached if its chain is closed."""
        start, end, path, length, _ = self._chains[door.chain]
        stub_m = math.inf if door.chain in self._closed else door.stub
        metres, segments = _ways_to_exits(door, stub_m, length, len(path) - 1)
        (start_m, end_m), (start_segments, end_segments) = metres, segments
        start_cost = self._cost_on_foot(start_m, start_segments)
        end_cost = self._cost_on_foot(end_m, end_segments)
        forwards = 2 * door.chain
        by_start = Exit(start, start_cost, start_m, door, step=forwards ^ 1, corner_count=start_segments + 1)
        by_end = Exit(end, end_cost, end_m, door, step=forwards, corner_count=end_segments + 1)

        both = (by_start, by_end)
        start_is_dead_end = self._is_dead_end.item(start)
        if start_is_dead_end == self._is_dead_end.item(end):
            exits: _Exits = (both, both)
        else:
            exits = (both, (by_end,) if start_is_dead_end else (by_start,))
        self._exits_of_door[door] = exits
        return exits

    def _cost_along_chain(self, origin: Any, destination: Any) -> Any:
        """The cost between two doors along their chain, or between each such pair of two `Doors`."""
        metres = origin.stub + abs(origin.along - destination.along) + destination.stub
        segments_apart = abs(origin.segment - destination.segment)
        segments_between = segments_apart - (segments_apart > 0)  # one fewer, but not below 0
        return self._cost_on_foot(metres, segments_between)

    def _cost_on_foot(self, metres: Any, whole_segments: Any) -> Any:
        """The cost of a walk along a part of a chain, or of each in an array."""
        return metres / self._walk_speed + self.hop_s * whole_segments

    def _route_on_foot(self, leave_by: Exit, arrive_by: Exit) -> Route:
        """The walk by these exits. Its cost is its time, so it is traced only if that is hard to round."""
        walk = Walk(leave_by, arrive_by, self._retracer, self._steps)
        between_exits = self.searches.starting_at(leave_by.junction).exact.item(arrive_by.junction)
        time_s = leave_by.cost + between_exits + arrive_by.cost
        if abs(time_s % 1 - 0.5) < _ROUNDING_S:
            time_s = walk.line.length / self._walk_speed
        seconds = _whole_seconds(time_s)
        return Route([Leg(_WALK, seconds, walk)], seconds)

    def _route_within_chain(self, origin: Door, destination: Door) -> Route:
        path = self._chains[origin.chain].path
        if origin.segment <= destination.segment:
            corners = path[origin.segment + 1 : destination.segment + 1]
        else:
            corners = path[destination.segment + 1 : origin.segment + 1][::-1]
        walked = [origin.at, origin.foot, *corners, destination.foot, destination.at]
        return self._timed([self._leg(_WALK, Line(walked, path_length(walked)))])

    def _route_across(self, crossing: Crossing) -> Route:
        """The walk to the first ferry, and then each ride with the walk that follows it."""
        rides = crossing.rides
        # The first walk is read backwards from the landing's search, which `Ferries` has made already.
        from_landing = self._retracer.steps(rides[0].u, crossing.leave_by.junction)
        walks = [[step ^ 1 for step in reversed(from_landing)]]
        walks_end_at = [*(ride.u for ride in rides[1:]), crossing.arrive_by.junction]
        walks += [self._retracer.steps(ride.v, end) for ride, end in zip(rides, walks_end_at, strict=True)]
        return self._route_with_rides(crossing.leave_by, walks, rides, crossing.arrive_by)

    def _cut_at_rides(self, steps: list[int]) -> tuple[list[list[int]], list[Edge]]:
        """The steps of each walk, and the rides between the walks."""
        walks: list[list[int]] = [[]]
        rides = []
        for step in steps:
            if step < 0:
                rides.append(self._rides[step])
                walks.append([])
            else:
                walks[-1].append(step)
        return walks, rides

    def _route_with_rides(
        self, leave_by: Exit, walks: list[list[int]], rides: list[Edge], arrive_by: Exit
    ) -> Route:
        """The route that begins and ends with a walk, and has a ride between each two walks."""
        network = self._steps
        legs = []
        way_out = network.way_to(leave_by)
        for steps, ride in zip(walks, rides, strict=False):
            legs.append(self._leg(_WALK, network.joined(way_out, steps, _at_landing(ride.path[0]))))
            legs.append(self._leg(_FERRY, Line(ride.path, ride.length)))
            way_out = _at_landing(ride.path[-1])
        legs.append(self._leg(_WALK, network.joined(way_out, walks[-1], network.way_to(arrive_by))))
        return self._timed(legs)

    def _leg(self, means: Means, line: Line) -> Leg:
        speed = self._walk_speed if means is _WALK else self._ferry_speed
        return Leg(means, _whole_seconds(line.length / speed), line)

    def _timed(self, legs: list[Leg]) -> Route:
        """The route of these legs, without any of no length, such as a walk between rides at one landing."""
        real_legs = []
        total_s = 0
        for leg in legs:
            if leg.length > _SHORTEST_LEG_M:
                real_legs.append(leg)
                total_s += leg.seconds if leg.means is _WALK else leg.seconds + self._ferry_wait_s
        return Route(real_legs, total_s)


def _whole_seconds(time_s: float) -> int:
    """A leg takes whole seconds, and at least one."""
    return max(1, round(time_s))


def _at_landing(point: complex) -> Line:
    """The way to a junction from a landing, which lies at the junction itself."""
    return Line([point], 0)


def _ways_to_exits(door: Any, stub_m: Any, chain_m: Any, segment_count: Any) -> tuple[Any, Any]:
    """The metres from a door to its chain's start and end, and the whole segments on the way to each.

    The arguments are one `Door` and numbers, or `Doors` and arrays.
    """
    metres = (stub_m + door.along, stub_m + chain_m - door.along)
    return metres, (door.segment, segment_count - 1 - door.segment)


def _chain_table(chains: list[Edge], closed: frozenset[int]) -> np.ndarray:
    """The chains as an array, with the fields that their doors' exits depend on."""
    fields = [("u", int), ("v", int), ("length", float), ("segments", int), ("is_closed", bool)]
    rows = [
        (chain.u, chain.v, chain.length, len(chain.path) - 1, number in closed)
        for number, chain in enumerate(chains)
    ]
    return np.array(rows, fields)


def _dead_ends(graph: Graph) -> np.ndarray:
    """Which junctions lie at the end of a blind alley: one chain leads there, and no ferry."""
    chain_ends = [junction for chain in graph.chains for junction in (chain.u, chain.v)]
    way_counts = np.bincount(chain_ends, minlength=len(graph.junctions))
    landings = [graph.junctions[vertex] for vertex in graph.landings]
    way_counts[landings] += 1
    return way_counts == 1
