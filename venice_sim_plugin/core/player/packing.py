"""Makes the page's data small. templates/player/unpack.js undoes each step."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

Json = dict[str, Any]
STEPS_A_METRE = 10  # points are rounded to a grid


def packed(contents: Json) -> str:
    """JSON, deflated and written in base64, whose letters can end no tag of the page."""
    text = json.dumps(contents, separators=(",", ":"), allow_nan=False)
    return b64encode(zlib.compress(text.encode("ascii"))).decode("ascii")


def pack_column(cells: Iterable[Any]) -> Json:
    """A column of texts or tuples as its different `values`, and the number of each cell's among them."""
    number_of_value: dict[Any, int] = {}
    numbers = [number_of_value.setdefault(cell, len(number_of_value)) for cell in cells]
    return {"values": list(number_of_value), "numbers": numbers}


def pack_rising(numbers: Sequence[int] | np.ndarray) -> list[int]:
    """Whole numbers that mostly rise by little, each as its difference from the one before."""
    differences: list[int] = np.diff(np.asarray(numbers, np.int64), prepend=0).tolist()
    return differences


def pack_paths(paths: Sequence[np.ndarray]) -> Json:
    """Lines and single points, each an array of x + iy in metres, as walks through one graph.

    Routes follow the same few streets. So each different point is stored once, as a vertex, with the
    `exits` by which any path leaves it. A path is then its first vertex, and for each step the number of
    the exit that it takes, which is mostly 0, 1 or 2.
    """
    counts = np.array([len(path) for path in paths], np.int64)
    points = np.concatenate([np.empty(0, complex), *paths])
    vertices, vertex_of_point = np.unique(np.round(points * STEPS_A_METRE), return_inverse=True)
    vertex_of_point = vertex_of_point.astype(np.int64)

    first_points = counts.cumsum() - counts
    reached = np.delete(np.arange(len(points)), first_points)  # the points at which a step ends
    step_from = vertex_of_point[reached - 1]
    step_to = vertex_of_point[reached]
    exits, exit_of_step = np.unique(step_from * len(vertices) + step_to, return_inverse=True)
    exit_from, exit_to = np.divmod(exits, max(len(vertices), 1))
    exit_counts = np.bincount(exit_from, minlength=len(vertices))
    first_exits = exit_counts.cumsum() - exit_counts
    return {
        "stepsAMetre": STEPS_A_METRE,
        "x": pack_rising(vertices.real),
        "y": pack_rising(vertices.imag),
        "exitCounts": exit_counts.tolist(),
        "exits": (exit_to - exit_from).tolist(),
        "pointCounts": counts.tolist(),
        "firstVertices": vertex_of_point[first_points].tolist(),
        "steps": (exit_of_step - first_exits[step_from]).tolist(),
    }
