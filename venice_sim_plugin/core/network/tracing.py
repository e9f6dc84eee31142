"""Finds the points and the lengths of thousands of legs together. They are those of `Leg.path` and `length`.

A path is made of *runs*: points that already lie side by side in some array, such as those of one chain. So
it is enough to work out where each run starts and how long it is, and the points are copied only once.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ..base.arrays import spans
from .doors import Exit
from .legs import Leg, Line, Walk
from .retracing import Retracer

_POINTS_OF_A_STUB = 2  # the door and its foot


class Traced(NamedTuple):
    """Some paths. Only `points` has an entry for each point, with one path after another."""

    points: np.ndarray
    point_counts: np.ndarray
    lengths: np.ndarray  # in metres


class _Exits(NamedTuple):
    """Many exits, with an array for each field of `Exit` and for its door's two points."""

    junction: np.ndarray
    metres: np.ndarray
    step: np.ndarray
    corner_count: np.ndarray
    at: np.ndarray
    foot: np.ndarray

    @classmethod
    def of(cls, exits: Sequence[Exit]) -> "_Exits":
        return cls(
            junction=np.array([way.junction for way in exits]),
            metres=np.array([way.metres for way in exits]),
            step=np.array([way.step for way in exits]),
            corner_count=np.array([way.corner_count for way in exits]),
            at=np.array([way.door.at for way in exits]),
            foot=np.array([way.door.foot for way in exits]),
        )


def trace(legs: Sequence[Leg]) -> Traced:
    """The paths of these legs. A course that several of them follow is traced once."""
    lines = []
    walks: dict[Retracer, list[Walk]] = defaultdict(list)  # each set of closures has its own
    for course in dict.fromkeys(leg.course for leg in legs):
        if isinstance(course, Walk):
            walks[course.retracer].append(course)
        else:
            lines.append(course)
    parts = [_of_lines(lines), *map(_of_walks, walks.values())]
    courses = Traced(*map(np.concatenate, zip(*parts, strict=True)))
    number_of_course = {course: number for number, course in enumerate(chain(lines, *walks.values()))}

    # These have an entry for each leg.
    numbers = np.array([number_of_course[leg.course] for leg in legs], int)
    is_backwards = np.array([leg.is_backwards for leg in legs], bool)
    counts = courses.point_counts[numbers]
    ends = courses.point_counts.cumsum()[numbers]
    # Counting on from minus the last position, and dropping the sign, goes through a path backwards.
    firsts = np.where(is_backwards, 1 - ends, ends - counts)
    points = courses.points.take(np.abs(spans(firsts, counts)))
    return Traced(points=points, point_counts=counts, lengths=courses.lengths[numbers])


def _of_lines(lines: Sequence[Line]) -> Traced:
    return Traced(
        points=np.fromiter(chain.from_iterable(line.path for line in lines), complex),
        point_counts=np.array([len(line.path) for line in lines], int),
        lengths=np.array([line.length for line in lines], float),
    )


def _of_walks(walks: Sequence[Walk]) -> Traced:
    """Trace walks that share their retracer.

    Each has a run for its first stub, one for the rest of the way to its exit, one for each step, one from
    the last junction towards the other door, and one for that door's stub.
    """
    network = walks[0].network
    leave_by = _Exits.of([walk.leave_by for walk in walks])
    arrive_by = _Exits.of([walk.arrive_by for walk in walks])
    steps, step_counts = walks[0].retracer.steps_of_many(leave_by.junction, arrive_by.junction)

    stubs = np.column_stack([leave_by.at, leave_by.foot, arrive_by.foot, arrive_by.at])
    pool = np.concatenate([network.all_points, stubs.ravel()])
    first_stubs = len(network.all_points) + np.arange(0, stubs.size, 2 * _POINTS_OF_A_STUB)
    ends_of_first_chains = (network.first_points + network.point_counts)[leave_by.step]

    # The runs that are no whole steps, each as its start in the pool and its length.
    stub_lengths = np.full(len(walks), _POINTS_OF_A_STUB)
    other_starts, other_lengths = zip(
        (first_stubs, stub_lengths),
        (ends_of_first_chains - leave_by.corner_count, leave_by.corner_count),
        (network.first_points[arrive_by.step ^ 1], arrive_by.corner_count - 1),
        (first_stubs + _POINTS_OF_A_STUB, stub_lengths),
        strict=True,
    )
    # Two of them go before each walk's steps, and two after.
    step_ends = step_counts.cumsum()
    step_starts = step_ends - step_counts
    slots = np.ravel([step_starts, step_starts, step_ends, step_ends], "F")
    run_starts = np.insert(network.first_points[steps], slots, np.ravel(other_starts, "F"))
    run_lengths = np.insert(network.point_counts[steps], slots, np.ravel(other_lengths, "F"))

    first_runs = step_starts + len(other_starts) * np.arange(len(walks))
    return Traced(
        points=pool.take(spans(run_starts, run_lengths)),
        point_counts=np.add.reduceat(run_lengths, first_runs),
        lengths=leave_by.metres + _sums(network.lengths[steps], step_ends) + arrive_by.metres,
    )


def _sums(values: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The sum of the values up to each end, from the one before. NumPy's sums would differ in rounding."""
    listed = values.tolist()
    return np.array([sum(listed[start:end]) for start, end in pairwise([0, *ends.tolist()])], float)
