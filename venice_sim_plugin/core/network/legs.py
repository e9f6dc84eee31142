"""Routes and their legs, and the points through which a leg passes.

Most legs are only timed while a run goes on. So a leg keeps just the numbers of the chains that it follows,
and `vertices_of` looks up the points of thousands of legs together when they are recorded.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..base.arrays import ranges
from ..config.vocabulary import Means
from .graph import Edge


class Steps:
    """A network's chains, each in both directions. Step 2n follows chain n, and step 2n + 1 goes back."""

    def __init__(self, chains: Sequence[Edge]) -> None:
        # Each step's points, without the first, which is the last of whatever comes before it.
        self.points = [points for edge in chains for points in (edge.path[1:], edge.path[-2::-1])]
        self.lengths = [edge.length for edge in chains for _ in range(2)]
        self.point_counts = np.array([len(points) for points in self.points], int)
        self.all_points = np.fromiter(chain.from_iterable(self.points), complex)


_NO_STEPS = Steps([])


class Course(NamedTuple):
    """A line, as some points, then whole chains, and then some more points."""

    head: Sequence[complex]
    steps: Sequence[int] = ()
    tail: Sequence[complex] = ()
    network: Steps = _NO_STEPS


@dataclass(slots=True)
class Leg:
    """A part of a route that is travelled by one means, at one speed. It is shared, so never change it."""

    means: Means
    length: float  # in metres
    seconds: int
    course: Course
    is_backwards: bool = False  # whether the course is followed from its end

    @property
    def path(self) -> list[complex]:
        """The points through which it passes, in their order."""
        head, steps, tail, network = self.course
        points = [*head, *chain.from_iterable(map(network.points.__getitem__, steps)), *tail]
        return points[::-1] if self.is_backwards else points


@dataclass(slots=True)
class Route:
    """The way from one door to another. It has no legs if they are the same."""

    legs: list[Leg]
    seconds: int  # with the wait before each ferry

    def back(self) -> Route:
        """The same way, in the opposite direction."""
        legs = [
            Leg(leg.means, leg.length, leg.seconds, leg.course, not leg.is_backwards) for leg in self.legs
        ]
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
                paced_leg = replace(leg, seconds=math.ceil(leg.length / speed))
                seconds += paced_leg.seconds - leg.seconds
                legs.append(paced_leg)
            else:
                legs.append(leg)
        return Route(legs, seconds)


def vertices_of(legs: Sequence[Leg]) -> tuple[np.ndarray, np.ndarray]:
    """The `path` of each leg, one after another, and the number of points in each. They share one network."""
    if not legs:
        return np.empty(0, complex), np.empty(0, int)
    heads, steps_of_legs, tails, networks = zip(*(leg.course for leg in legs), strict=True)
    network = next((network for network in networks if network is not _NO_STEPS), _NO_STEPS)

    # A path is made of runs of points: its head, its steps and its tail. They are all numbered in one pool.
    ends = [*heads, *tails]
    pool = np.concatenate([network.all_points, np.fromiter(chain.from_iterable(ends), complex)])
    run_lengths = np.concatenate([network.point_counts, np.fromiter(map(len, ends), int)])
    run_starts = run_lengths.cumsum() - run_lengths

    runs_in_leg = np.fromiter(map(len, steps_of_legs), int) + 2
    last_runs = runs_in_leg.cumsum() - 1
    first_runs = last_runs - runs_in_leg + 1
    runs = np.full(runs_in_leg.sum(), -1)
    runs[np.concatenate([first_runs, last_runs])] = len(network.points) + np.arange(len(ends))
    runs[runs < 0] = np.fromiter(chain.from_iterable(steps_of_legs), int)

    run_of_point, number_in_run = ranges(run_lengths[runs])
    in_pool = run_starts[runs][run_of_point] + number_in_run
    point_counts = np.add.reduceat(run_lengths[runs], first_runs)

    # In a leg that goes backwards, each point changes places with its opposite number.
    is_backwards = np.repeat([leg.is_backwards for leg in legs], point_counts)
    positions = np.arange(len(in_pool))
    opposites = np.repeat(2 * point_counts.cumsum() - point_counts - 1, point_counts) - positions
    return pool[in_pool[np.where(is_backwards, opposites, positions)]], point_counts
