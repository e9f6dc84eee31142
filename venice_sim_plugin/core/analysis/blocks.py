"""A block bootstrap: what neighbours share is kept together, by drawing whole squares of the map afresh."""

import numpy as np

from ..base.chance import keyed_generator

RESAMPLES = 999
FEWEST_BLOCKS = 10  # from which an interval is worth giving


def blocks_of(points: np.ndarray, block_m: float) -> np.ndarray:
    """For each row of x and y, the number of its square. Only squares that hold a point have a number."""
    return np.unique(points // block_m, axis=0, return_inverse=True)[1].ravel()


def draw_blocks(count: int, seed: int) -> np.ndarray:
    """How often each of `count` blocks is drawn: a row for each resample, and a column for each block."""
    return keyed_generator(seed, "blocks", "").multinomial(count, [1 / count] * count, RESAMPLES)
