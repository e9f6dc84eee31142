"""The network through time: what is shut when, and the way that someone can take at a given moment."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import shapely

from ..base.text import DAY_S
from ..config.almanac import MIDNIGHT, Day, Moment, Period
from ..config.scenario import Rule
from ..config.settings import Settings
from ..network.doors import Door, Snapper
from ..network.ferries import Ferries
from ..network.graph import Graph, Link, as_complex, as_xy, components
from ..network.routing import HOP_S, Route, Router

ActiveRules = frozenset[int]  # the numbers of the rules in force
OPEN: ActiveRules = frozenset()


class Routers(NamedTuple):
    router: Router
    ferries: Ferries | None


class TimedNetwork:
    """`areas` has a shape, or None, for each rule. The ferries' own hours are one rule more."""

    def __init__(
        self,
        lines: gpd.GeoDataFrame,
        rules: Sequence[Rule],
        areas: Sequence[shapely.Geometry | None],
        land: gpd.GeoDataFrame | None,
        day: Callable[[int], Day],
        settings: Settings,
    ) -> None:
        self._settings, self.rules, self.areas = settings, list(rules), list(areas)
        opens, closes = (round(60 * each) for each in (settings.ferries_from_h, settings.ferries_until_h))
        if closes - opens < MIDNIGHT and settings.method.ferries_differ_from_streets:
            night = Period(Moment(closes), Moment(opens))
            self.rules.append(Rule("the ferries' hours", frozenset(["ferries"]), False, None, night))
            self.areas.append(None)
        barriers = [
            shapely.boundary(area) if rule.curfew else area if "streets" in rule.closes else None
            for rule, area in zip(self.rules, self.areas, strict=True)
        ]
        self._graph = graph = Graph(lines, [each for each in barriers if each is not None])
        self._snapper = Snapper(
            graph.chains,
            land if settings.doors == "island" and settings.method.doors_stay_on_their_island else None,
        )
        self._rides = list(
            graph.rides(settings.ferry_limit_m, 0 if settings.method.routes_by_time else HOP_S)
        )
        self._component = components(
            len(graph.junctions), [each[:2] for each in (*graph.chains, *self._rides)]
        )
        self.closed = [_touching(graph.chains, each) if each is not None else OPEN for each in barriers]
        self.shut_rides = [
            self._shut_by(rule, area) for rule, area in zip(self.rules, self.areas, strict=True)
        ]
        self._times, self._states = self._timeline(day)
        self.routers, self._router = cache(self._routers), cache(self._new_router)

    def _shut_by(self, rule: Rule, area: shapely.Geometry | None) -> frozenset[int]:
        if not (rule.curfew or "ferries" in rule.closes):
            return OPEN
        return frozenset(range(len(self._rides))) if area is None else _touching(self._rides, area)

    def _timeline(self, day: Callable[[int], Day]) -> tuple[list[int], list[ActiveRules]]:
        """The moments at which the rules in force change, and the rules from each on."""
        changes: dict[int, list[tuple[int, int]]] = {-DAY_S: []}
        for n in range(self._settings.days + 1):
            for number, rule in enumerate(self.rules):
                for stretch in rule.period.on(day(n - 1), day(n)):
                    for minute, step in zip(stretch, (1, -1), strict=True):
                        changes.setdefault(n * DAY_S + 60 * minute, []).append((number, step))
        times, states, depth = [], list[ActiveRules](), [0] * len(self.rules)
        for time_s in sorted(changes):
            for number, step in changes[time_s]:
                depth[number] += step
            if [state := frozenset(n for n, each in enumerate(depth) if each)] != states[-1:]:
                times.append(time_s)
                states.append(state)
        return times, states

    def during(self, start_s: int, end_s: int) -> ActiveRules:
        """The rules in force at any time from the start until the end."""
        first = bisect_right(self._times, start_s) - 1
        if first + 1 == len(self._times) or end_s <= self._times[first + 1]:
            return self._states[first]
        return self._states[first].union(*self._states[first + 1 : bisect_left(self._times, end_s)])

    def next_change(self, time_s: int) -> int:
        index = bisect_right(self._times, time_s)
        return self._times[index] if index < len(self._times) else 2**40

    def _routers(self, state: ActiveRules, fare_s: int) -> Routers:
        closed, shut = (OPEN.union(*(each[n] for n in state)) for each in (self.closed, self.shut_rides))
        if not self._settings.method.ferries_differ_from_streets:
            return Routers(self._router(closed, shut), None)
        router, rides = (
            self._router(closed, None),
            [each for n, each in enumerate(self._rides) if n not in shut],
        )
        return Routers(router, Ferries(router, rides, fare_s) if rides else None)

    def on_foot(self) -> Routers:
        return Routers(self._router(OPEN, None), None)

    def _new_router(self, closed: frozenset[int], shut: frozenset[int] | None) -> Router:
        rides = [] if shut is None else [each for n, each in enumerate(self._rides) if n not in shut]
        return Router(self._graph, self._settings, closed, rides)

    def route(self, a: Door, b: Door, state: ActiveRules, fare_s: int, from_b: bool) -> Route | None:
        """`from_b` searches from the other end, which is quicker if that is a door in daily use."""
        router, ferries = self.routers(state, fare_s)
        if not from_b:
            return router.route(a, b, ferries)
        route = router.route(b, a, ferries)
        return None if route is None else route.back()

    def doors(self, coordinates: np.ndarray) -> list[Door | None]:
        return self._snapper.snap(as_complex(coordinates), self._settings.door_limit_m)

    def moved_doors(self, crs: Any) -> gpd.GeoDataFrame:
        """A line from each door that was kept on its island to where it joins the street."""
        ends = np.array(
            sorted(self._snapper.moved.items(), key=lambda each: (each[0].real, each[0].imag)), complex
        ).reshape(-1, 2)
        metres = {"metres": np.abs(ends[:, 0] - ends[:, 1]).round(1)}
        return gpd.GeoDataFrame(metres, geometry=shapely.linestrings(ends.real, ends.imag), crs=crs)

    def segment(self, door: Door) -> tuple[complex, complex]:
        """The ends of the segment of street onto which it opens."""
        path = self._graph.chains[door.chain].path
        return path[door.segment], path[door.segment + 1]

    def connected(self, a: Door, b: Door) -> bool:
        """With nothing shut."""
        chains = self._graph.chains
        return bool(self._component[chains[a.chain].u] == self._component[chains[b.chain].u])

    def inside(self, number: int, doors: Sequence[Door]) -> np.ndarray:
        """Which doors lie in a rule's area, or open onto a street that does or that it closes."""
        if (area := self.areas[number]) is None:
            return np.ones(len(doors), bool)
        at, foot = (as_xy([each[n] for each in doors]).T for n in (0, 1))
        closed = np.array([door.chain in self.closed[number] for door in doors], bool)
        return shapely.contains_xy(area, *at) | shapely.contains_xy(area, *foot) | closed


def _touching(links: list[Link], shape: shapely.Geometry) -> frozenset[int]:
    lines = [shapely.LineString(as_xy(link.path)) for link in links]
    return frozenset(shapely.STRtree(lines).query(shape, "intersects").tolist())
