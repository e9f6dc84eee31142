"""Routes and their legs, and the points through which a leg passes.

Most legs are only timed while a run goes on, and a search tells the time without listing the streets. So a
`Walk` keeps just its two ends, and `tracing` finds the points of thousands of walks together when they are
recorded.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from ..config.vocabulary import Means
from .doors import Exit
from .graph import Edge
from .retracing import Retracer


@dataclass(slots=True, eq=False)
class Line:
    """A way whose points are known."""

    path: list[complex]
    length: float  # in metres


class Steps:
    """A network's chains, each in both directions. Step 2n follows chain n, and step 2n + 1 goes back.

    So `step ^ 1` is the same chain in the other direction.
    """

    def __init__(self, chains: Sequence[Edge]) -> None:
        # Each step's points, without the first, which is the last of whatever comes before it.
        self._points = [points for edge in chains for points in (edge.path[1:], edge.path[-2::-1])]
        self._lengths = [edge.length for edge in chains for _ in range(2)]
        # The same as arrays, with all the points one after another.
        self.lengths = np.array(self._lengths)
        self.all_points = np.fromiter(chain.from_iterable(self._points), complex)
        self.point_counts = np.array([len(points) for points in self._points], int)
        self.first_points = self.point_counts.cumsum() - self.point_counts

    def way_to(self, way_out: Exit) -> Line:
        """The way from a door to one of its exits."""
        corners = self._points[way_out.step][-way_out.corner_count :]
        return Line([way_out.door.at, way_out.door.foot, *corners], way_out.metres)

    def joined(self, way_out: Line, steps: list[int], way_in: Line) -> Line:
        """The way along the first line, then along the steps, and then backwards along the last line."""
        between = chain.from_iterable(map(self._points.__getitem__, steps))
        last_points = way_in.path[-2::-1]  # without the junction, at which the steps have ended
        length = way_out.length + sum(map(self._lengths.__getitem__, steps)) + way_in.length
        return Line([*way_out.path, *between, *last_points], length)


@dataclass(eq=False)
class Walk:
    """The cheapest way on foot from one door to another by two given exits. It is traced only on demand."""

    leave_by: Exit
    arrive_by: Exit
    retracer: Retracer
    network: Steps

    @cached_property
    def line(self) -> Line:
        """Its points and its length."""
        network = self.network
        steps = self.retracer.steps(self.leave_by.junction, self.arrive_by.junction)
        return network.joined(network.way_to(self.leave_by), steps, network.way_to(self.arrive_by))


@dataclass(slots=True)
class Leg:
    """A part of a route that is travelled by one means, at one speed. It is shared, so never change it."""

    means: Means
    seconds: int
    course: Line | Walk
    is_backwards: bool = False  # whether the course is followed from its end

    @property
    def length(self) -> float:
        """Its length in metres."""
        return self._line.length

    @property
    def path(self) -> list[complex]:
        """The points through which it passes, in their order."""
        return self._line.path[::-1] if self.is_backwards else self._line.path

    @property
    def _line(self) -> Line:
        return self.course.line if isinstance(self.course, Walk) else self.course


@dataclass(slots=True)
class Route:
    """The way from one door to another. It has no legs if they are the same."""

    legs: list[Leg]
    seconds: int  # with the wait before each ferry

    def back(self) -> Route:
        """The same way, in the opposite direction."""
        legs = [Leg(leg.means, leg.seconds, leg.course, not leg.is_backwards) for leg in self.legs]
        legs.reverse()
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
                paced_leg = Leg(leg.means, math.ceil(leg.length / speed), leg.course, leg.is_backwards)
                seconds += paced_leg.seconds - leg.seconds
                legs.append(paced_leg)
            else:
                legs.append(leg)
        return Route(legs, seconds)
