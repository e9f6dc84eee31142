"""The trips that the two null models suppose. Neither has a figure that is fitted to anything."""

import numpy as np

from .shortest_paths import Demand
from .stretches import Positions, Stretches

DECAY_M = 400  # about five minutes on foot, by which planners usually measure a neighbourhood


def betweenness(stretches: Stretches) -> Demand:
    """Every metre of street sends one trip to every other metre. So only the plan of the streets counts."""
    middles = Positions(stretch=np.arange(len(stretches)), share=np.full(len(stretches), 0.5))
    metres = stretches.at_nodes(middles, stretches.metres)
    return lambda origins, _costs: np.outer(metres[origins], metres)


def gravity(residents: np.ndarray, places: np.ndarray) -> Demand:
    """Every resident makes one trip, shared among the places. Both are given as a number for each node.

    A place's pull is exp(-distance / DECAY_M). Someone with no place in reach stays at home.
    """

    def trips(origins: np.ndarray, costs: np.ndarray) -> np.ndarray:
        pulls = places * np.exp(-costs / DECAY_M)
        total_pulls = pulls.sum(axis=1, keepdims=True)
        shares = np.divide(pulls, total_pulls, out=np.zeros_like(pulls), where=total_pulls > 0)
        return np.asarray(residents[origins, np.newaxis] * shares)

    return trips
