"""Routes and travel times from door to door. Both come from one search, so they always agree."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from ..config.settings import Settings
from .doors import Door
from .ferries import Ferries
from .graph import Graph, Link, path_length

SAME_DOOR_M = 0.25
# To count edges before time, each segment costs this many seconds more. Time is then the remainder.
HOP_S = 1e6
_SEARCH_CACHE_BYTES, _SEARCHES_AT_ONCE = 200e6, 16


class Leg(NamedTuple):
    means: str
    path: list[complex]
    length: float
    seconds: int


class Route(NamedTuple):
    legs: list[Leg]
    seconds: int  # with the wait before each ferry

    def back(self) -> Route:
        return Route(
            [Leg(leg.means, leg.path[::-1], leg.length, leg.seconds) for leg in self.legs[::-1]], self.seconds
        )

    @property
    def walking_s(self) -> int:
        return sum(leg.seconds for leg in self.legs if leg.means == "walk")

    def at_pace(self, speed: float) -> Route:
        """The same way, walked at this many metres a second."""
        legs = [
            leg._replace(seconds=math.ceil(leg.length / speed)) if leg.means == "walk" else leg
            for leg in self.legs
        ]
        return Route(legs, self.seconds - self.walking_s + Route(legs, 0).walking_s)


class Router:
    """Least-time routes that keep off the `closed` chains.

    The searches are on foot, so that one serves everyone, whatever a fare means to them; `Ferries` adds the
    rides. Under the published preset, routes have the fewest edges, and the `rides` count as streets.
    """

    def __init__(self, graph: Graph, settings: Settings, closed: frozenset[int], rides: list[Link]) -> None:
        self._chains, self._closed = graph.chains, closed
        self.hop = 0 if settings.method.routes_by_time else HOP_S
        self._speed = {"walk": settings.walk_speed, "ferry": settings.ferry_speed}
        self._wait_s = settings.ferry_wait_s
        self._links: dict[tuple[int, int], Link] = {}
        streets = [chain for number, chain in enumerate(graph.chains) if number not in closed]
        for link in sorted([*streets, *rides], key=self.cost, reverse=True):  # the cheapest comes last
            self._links[link.u, link.v], self._links[link.v, link.u] = link, link.back()
        size, ends = len(graph.junctions), np.array(list(self._links), int).reshape(-1, 2).T
        self._matrix = csr_matrix(
            ([self.cost(each) for each in self._links.values()], tuple(ends)), (size, size)
        )
        self._types = np.float64 if self.hop else np.float32, np.int16 if size < 2**15 else np.int32
        degrees = np.bincount([end for chain in graph.chains for end in chain[:2]], minlength=size)
        degrees[[graph.junctions[each] for each in graph.landings]] += 1
        self._blind = frozenset(np.flatnonzero(degrees == 1).tolist())
        self._searches: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        self._most_searches = int(_SEARCH_CACHE_BYTES / 6 / size)

    def cost(self, link: Link) -> float:
        wait = self._wait_s if link.means == "ferry" else 0
        return link.length / self._speed[link.means] + wait + self.hop * (len(link.path) - 1)

    def search(self, junction: int) -> tuple[np.ndarray, np.ndarray]:
        """The cost to every junction, and the one before it on the way."""
        if junction not in self._searches:
            self._search_from([junction])
        return self._searches[junction]

    def expect(self, doors: Iterable[Door]) -> None:
        """Search from doors that will be used. Many searches at once are quicker than each by itself."""
        junctions = list(
            {end for door in doors for _, end, _ in self._ways_out(door)} - self._searches.keys()
        )
        for start in range(0, min(len(junctions), self._most_searches), _SEARCHES_AT_ONCE):
            self._search_from(junctions[start : start + _SEARCHES_AT_ONCE])

    def _search_from(self, junctions: list[int]) -> None:
        while len(self._searches) > self._most_searches:
            del self._searches[next(iter(self._searches))]
        costs, previous = dijkstra(self._matrix, indices=junctions, return_predecessors=True)
        found = zip(costs.astype(self._types[0]), previous.astype(self._types[1]), strict=True)
        self._searches.update(zip(junctions, found, strict=True))

    def exits(self, door: Door) -> tuple[tuple[int, float], tuple[int, float]]:
        """The junction at each end of the door's chain, and the cost of getting there."""
        chain, speed = self._chains[door.chain], self._speed["walk"]
        stub = math.inf if door.chain in self._closed else door.stub
        return (
            (chain.u, (stub + door.along) / speed + self.hop * door.segment),
            (
                chain.v,
                (stub + chain.length - door.along) / speed + self.hop * (len(chain.path) - 2 - door.segment),
            ),
        )

    def _ways_out(self, door: Door) -> list[tuple[int, int, float]]:
        """The exits with their numbers. The end of a blind alley leads nowhere, and needs no search."""
        exits = [(number, *each) for number, each in enumerate(self.exits(door))]
        return [each for each in exits if each[1] not in self._blind] or exits

    def direct(self, a: Door, b: Door) -> float:
        """The cost between two doors of one chain, without leaving it."""
        if abs(a.at - b.at) <= SAME_DOOR_M:
            return 0
        if a.chain in self._closed:
            return math.inf
        hops = max(0, abs(a.segment - b.segment) - 1)
        return (a.stub + abs(a.along - b.along) + b.stub) / self._speed["walk"] + self.hop * hops

    def costs_from(self, door: Door, ferries: Ferries | None) -> np.ndarray:
        """The cost to every junction."""
        costs = reduce(np.minimum, (self.search(end)[0] + cost for _, end, cost in self._ways_out(door)))
        return ferries.shorten(costs) if ferries else costs

    def route(self, a: Door, b: Door, ferries: Ferries | None) -> Route | None:
        """The best route, or None if there is none. It is cheapest if `a` has been used before."""
        if abs(a.at - b.at) <= SAME_DOOR_M:
            return Route([], 0)
        outs, ins = self.exits(a), self.exits(b)
        cost, out, into = min(
            (first + self.search(start)[0].item(end) + last, out, into)
            for out, start, first in self._ways_out(a)
            for into, (end, last) in enumerate(ins)
        )
        direct = self.direct(a, b) if a.chain == b.chain else math.inf
        if ferries and (crossing := ferries.crossing(outs, ins, min(cost, direct))):
            out, rides, into = crossing
            links = self._between(rides[0].u, outs[out][0], backwards=True)
            for ride, then in zip(rides, [*(each.u for each in rides[1:]), ins[into][0]], strict=True):
                links += [ride, *self._between(ride.v, then)]
        elif min(cost, direct) == math.inf:
            return None
        elif direct <= cost:
            path = self._chains[a.chain].path
            between = path[a.segment + 1 : b.segment + 1] + path[b.segment + 1 : a.segment + 1][::-1]
            return self._timed([("walk", [a.at, a.foot, *between, b.foot, b.at])])
        else:
            links = self._between(outs[out][0], ins[into][0])
        parts = [("walk", self._to_junction(a, out))]
        for link in links:
            if link.means == "walk":
                parts[-1][1].extend(link.path[1:])
            else:
                parts += [("ferry", link.path), ("walk", link.path[-1:])]
        parts[-1][1].extend(self._to_junction(b, into)[-2::-1])
        return self._timed(parts)

    def _between(self, start: int, end: int, backwards: bool = False) -> list[Link]:
        """By the search from `start`. Backwards, the links lead from `end` to it."""
        previous, links = self.search(start)[1].data, []
        while end != start:
            before = previous[end]
            links.append(self._links[(end, before) if backwards else (before, end)])
            end = before
        return links if backwards else links[::-1]

    def _to_junction(self, door: Door, end: int) -> list[complex]:
        path = self._chains[door.chain].path
        return [door.at, door.foot, *(path[door.segment + 1 :] if end else path[door.segment :: -1])]

    def _timed(self, parts: list[tuple[str, list[complex]]]) -> Route:
        legs = [
            Leg(means, path, length, max(1, round(length / self._speed[means])))
            for means, path in parts
            if (length := path_length(path)) > 0.01
        ]
        return Route(legs, sum(leg.seconds + self._wait_s * (leg.means == "ferry") for leg in legs))
