"""Routes and travel times from door to door. Both come from one search, so they always agree.

A walk has three parts: from the door to one of its two exits, from that junction to an exit of the other
door, and from there to that door. A search gives the middle part, and the best of the four pairs of exits is
taken. Two doors on one chain may do better by not leaving it, and a ferry may do better still.
"""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..config.settings import Settings
from ..config.vocabulary import Means
from .doors import Door, Doors, Exit
from .ferries import Crossing, Ferries
from .graph import Edge, Graph, path_length
from .searches import Searches

SAME_DOOR_M = 0.25  # places this close need no trip between them
# The published study takes the route with the fewest segments. To find it, each segment, or "hop", costs this
# many seconds more, which outweighs any real walk. The time is what remains of a cost without its whole hops.
HOP_S = 1e6
_SHORTEST_LEG_M = 0.01
_FERRY = Means.FERRY


class Leg(NamedTuple):
    """A part of a route that is travelled by one means, at one speed."""

    means: Means
    path: list[complex]
    length: float  # in metres
    seconds: int


class Route(NamedTuple):
    """The way from one door to another. It has no legs if they are the same."""

    legs: list[Leg]
    seconds: int  # with the wait before each ferry

    def back(self) -> Route:
        """The same way, in the opposite direction."""
        legs = [
            Leg(means=leg.means, path=leg.path[::-1], length=leg.length, seconds=leg.seconds)
            for leg in reversed(self.legs)
        ]
        return Route(legs, self.seconds)

    @property
    def walking_s(self) -> int:
        """The seconds that are spent on foot."""
        return sum(leg.seconds for leg in self.legs if leg.means == Means.WALK)

    def at_pace(self, speed: float) -> Route:
        """The same way, walked at this many metres a second. The ferries take as long as before."""
        legs = []
        seconds = self.seconds
        for leg in self.legs:
            if leg.means == Means.WALK:
                paced_leg = leg._replace(seconds=math.ceil(leg.length / speed))
                seconds += paced_leg.seconds - leg.seconds
                legs.append(paced_leg)
            else:
                legs.append(leg)
        return Route(legs, seconds)


class _Walk(NamedTuple):
    """A way on foot between two doors, known by the exit that it takes at each."""

    cost: float
    leave_by: Exit
    arrive_by: Exit


class Router:
    """Finds the cheapest routes that keep off the `closed` chains.

    The searches are on foot, so that one serves everyone, whatever a fare means to them; `Ferries` adds the
    rides. Only the published method gives the router `rides` of its own, which then count as streets.
    """

    def __init__(self, graph: Graph, settings: Settings, closed: frozenset[int], rides: list[Edge]) -> None:
        self._chains = graph.chains
        self._closed = closed
        self._walk_speed = settings.walk_speed
        self._ferry_speed = settings.ferry_speed
        self._ferry_wait_s = settings.ferry_wait_s
        self._chain_table = _chain_table(graph.chains, closed)
        self._is_dead_end = _dead_ends(graph)
        self._dead_ends = frozenset(np.flatnonzero(self._is_dead_end).tolist())
        self.hop_s = 0 if settings.method.routes_by_time else HOP_S  # the extra cost of each segment
        # A cost with hops in it is too large for 32 bits to hold its seconds.
        self.cost_type: type[np.floating] = np.float64 if self.hop_s else np.float32

        open_chains = [chain for number, chain in enumerate(graph.chains) if number not in closed]
        self._edges = self._cheapest_edges([*open_chains, *rides])
        edge_costs = {junctions: self.cost(edge) for junctions, edge in self._edges.items()}
        self.searches = Searches(len(graph.junctions), edge_costs, self.cost_type)

    def cost(self, edge: Edge) -> float:
        """The cost of a chain, or of a ride with the wait for it but without its fare."""
        if edge.means == Means.FERRY:
            seconds = edge.length / self._ferry_speed + self._ferry_wait_s
        else:
            seconds = edge.length / self._walk_speed
        segment_count = len(edge.path) - 1
        return seconds + self.hop_s * segment_count

    def exits(self, door: Door) -> tuple[Exit, Exit]:
        """A door's exits: the start of its chain, and the end. Neither can be reached if that is closed."""
        chain = self._chains[door.chain]
        stub_m = math.inf if door.chain in self._closed else door.stub
        to_start_m = stub_m + door.along
        to_end_m = stub_m + chain.length - door.along
        cost_to_start = to_start_m / self._walk_speed + self.hop_s * door.segment
        cost_to_end = to_end_m / self._walk_speed + self.hop_s * (len(chain.path) - 2 - door.segment)
        return Exit(chain.u, cost_to_start, to_start_m, True), Exit(chain.v, cost_to_end, to_end_m, False)

    def exits_of(self, doors: Doors, *, leading_on: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """The junctions and the costs of many doors' `exits`. Both arrays are shaped (2, doors).

        With `leading_on`, an exit into a dead end gives way to a second copy of the other exit.
        """
        chains = self._chain_table[doors.chain]
        stub_m = np.where(chains["is_closed"], np.inf, doors.stub)
        metres = np.array([stub_m + doors.along, stub_m + chains["length"] - doors.along])
        segments = np.array([doors.segment, chains["segments"] - 1 - doors.segment])
        costs = (metres / self._walk_speed + self.hop_s * segments).astype(self.cost_type)
        junctions = np.array([chains["u"], chains["v"]])
        if not leading_on:
            return junctions, costs
        is_dead_end = self._is_dead_end[junctions]
        gives_way = is_dead_end & ~is_dead_end[::-1]
        return np.where(gives_way, junctions[::-1], junctions), np.where(gives_way, costs[::-1], costs)

    def costs_within_chain(self, origins: Doors | Door, destinations: Doors | Door) -> np.ndarray:
        """The cost between two doors of one chain, without leaving it, or that between many such pairs."""
        metres = origins.stub + abs(origins.along - destinations.along) + destinations.stub
        segments_between = np.maximum(0, abs(origins.segment - destinations.segment) - 1)
        costs = metres / self._walk_speed + self.hop_s * segments_between
        costs = np.where(self._chain_table["is_closed"][origins.chain], np.inf, costs)
        return np.where(abs(origins.at - destinations.at) <= SAME_DOOR_M, 0, costs)

    def route(self, origin: Door, destination: Door, ferries: Ferries | None) -> Route | None:
        """The best route, or None if there is none. It is found soonest if `origin` has been used before."""
        if abs(origin.at - destination.at) <= SAME_DOOR_M:
            return Route(legs=[], seconds=0)

        ways_out = self.exits(origin)
        ways_in = self.exits(destination)
        walk = self._best_walk(ways_out, ways_in)
        within_chain = math.inf
        if origin.chain == destination.chain:
            within_chain = float(self.costs_within_chain(origin, destination))
        on_foot = min(walk.cost, within_chain)

        crossing = ferries.crossing(ways_out, ways_in, on_foot) if ferries else None
        if crossing:
            edges = self._edges_of_crossing(crossing)
            return self._route_by(origin, crossing.leave_by, edges, crossing.arrive_by, destination)
        if on_foot == math.inf:
            return None
        if within_chain <= walk.cost:
            return self._route_within_chain(origin, destination)
        edges = self._edges_between(walk.leave_by.junction, walk.arrive_by.junction)
        return self._route_by(origin, walk.leave_by, edges, walk.arrive_by, destination)

    def _cheapest_edges(self, edges: list[Edge]) -> dict[tuple[int, int], Edge]:
        """The best edge from each junction to each of its neighbours, by their two numbers."""
        cheapest = {}
        for edge in sorted(edges, key=self.cost, reverse=True):  # so a cheaper edge replaces a dearer
            cheapest[edge.u, edge.v] = edge
            cheapest[edge.v, edge.u] = edge.back()
        return cheapest

    def _leading_on(self, exits: tuple[Exit, Exit]) -> list[Exit]:
        """The exits that are worth a search, which a dead end is not. If both are dead ends, both count."""
        return [way_out for way_out in exits if way_out.junction not in self._dead_ends] or list(exits)

    def _best_walk(self, ways_out: tuple[Exit, Exit], ways_in: tuple[Exit, Exit]) -> _Walk:
        """The cheapest pair of exits. Of two that are equally cheap, it is the earlier."""
        best = _Walk(math.inf, leave_by=ways_out[0], arrive_by=ways_in[0])
        for way_out in self._leading_on(ways_out):
            costs = self.searches.starting_at(way_out.junction).costs
            for way_in in ways_in:
                cost = way_out.cost + costs.item(way_in.junction) + way_in.cost
                if cost < best.cost:
                    best = _Walk(cost, leave_by=way_out, arrive_by=way_in)
        return best

    def _edges_between(self, start: int, end: int) -> list[Edge]:
        """The edges of the best walk between two junctions, read from the search at its `start`."""
        way = self.searches.way_back(start, end)
        way.reverse()
        return [self._edges[step] for step in pairwise(way)]

    def _edges_to_landing(self, start: int, landing: int) -> list[Edge]:
        """The edges of the best walk to a landing, read from the landing's search, which `Ferries` made."""
        return [self._edges[step] for step in pairwise(self.searches.way_back(landing, start))]

    def _edges_of_crossing(self, crossing: Crossing) -> list[Edge]:
        """The walk to the first ferry, and then each ride with the walk that follows it."""
        boardings = [ride.u for ride in crossing.rides]
        walks_end_at = [*boardings[1:], crossing.arrive_by.junction]
        edges = self._edges_to_landing(crossing.leave_by.junction, boardings[0])
        for ride, walk_ends_at in zip(crossing.rides, walks_end_at, strict=True):
            edges.append(ride)
            edges.extend(self._edges_between(ride.v, walk_ends_at))
        return edges

    def _route_within_chain(self, origin: Door, destination: Door) -> Route:
        path = self._chains[origin.chain].path
        # Segment n of a chain runs from point n of its path to point n + 1.
        if origin.segment <= destination.segment:
            corners = path[origin.segment + 1 : destination.segment + 1]
        else:
            corners = path[destination.segment + 1 : origin.segment + 1][::-1]
        walked = [origin.at, origin.foot, *corners, destination.foot, destination.at]
        return self._timed([(Means.WALK, walked, path_length(walked))])

    def _route_by(
        self, origin: Door, leave_by: Exit, edges: list[Edge], arrive_by: Exit, destination: Door
    ) -> Route:
        """The route along the edges between two doors' exits. Chains that follow one another are one leg."""
        stretches = []
        walked = self._path_to_exit(origin, leave_by)
        walked_m = leave_by.metres
        for _u, _v, path, length, means in edges:
            if means == _FERRY:
                stretches.append((Means.WALK, walked, walked_m))
                stretches.append((Means.FERRY, path, length))
                walked = [path[-1]]
                walked_m = 0
            else:
                walked += path[1:]  # its first point is the last so far
                walked_m += length
        last_steps = self._path_to_exit(destination, arrive_by)[::-1]
        walked += last_steps[1:]
        stretches.append((Means.WALK, walked, walked_m + arrive_by.metres))
        return self._timed(stretches)

    def _path_to_exit(self, door: Door, way_out: Exit) -> list[complex]:
        path = self._chains[door.chain].path
        if way_out.is_chain_start:
            return [door.at, door.foot, *reversed(path[: door.segment + 1])]
        return [door.at, door.foot, *path[door.segment + 1 :]]

    def _timed(self, stretches: list[tuple[Means, list[complex], float]]) -> Route:
        """The route with a leg for each means, path and length. A leg takes whole seconds, and at least one."""
        legs = []
        total_s = 0
        for means, path, length in stretches:
            if length <= _SHORTEST_LEG_M:  # such as the walk between two rides at one landing
                continue
            speed = self._walk_speed
            if means == Means.FERRY:
                speed = self._ferry_speed
                total_s += self._ferry_wait_s
            seconds = max(1, round(length / speed))
            legs.append(Leg(means=means, path=path, length=length, seconds=seconds))
            total_s += seconds
        return Route(legs, total_s)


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
