"""Narrows the places on offer to those that may be within reach, so that a wider city costs no more."""

from functools import cache

import numpy as np

from ..config.settings import Settings
from ..network.doors import Door
from .candidates import LANDMARKS
from .city import City, PlaceIndices

_SQUARE_M = 1500
_MOST_OF_THE_CITY = 0.4  # a vicinity with more than this share of the places is taken for all of them
EVERYWHERE = 0


class Vicinities:
    """A *vicinity* has the places in reach of one square of the map, as the crow flies, and all landmarks.

    It is known by a number. In a city the size of Venice, nearly every square's is EVERYWHERE.
    """

    def __init__(self, city: City, settings: Settings) -> None:
        self._points = np.array([place.door.at for place in city.places[: city.on_offer]], complex)
        self._landmarks = slice(*city.kind_starts[LANDMARKS : LANDMARKS + 2])
        reach_m = settings.reach_min * 60 * max(settings.walk_speed, settings.ferry_speed)
        self._half_width_m = _SQUARE_M / 2 + reach_m + 1
        # These have an entry for each vicinity: its places' indices, in two forms.
        self.keys: list[PlaceIndices] = [range(city.on_offer)]
        self.columns: list[np.ndarray] = [np.arange(city.on_offer)]
        self._of_square = cache(self._find_for_square)

    def around(self, door: Door) -> int:
        """The vicinity that has every place to which a detour from this door could lead."""
        return self._of_square(door.at.real // _SQUARE_M, door.at.imag // _SQUARE_M)

    def _find_for_square(self, east: float, north: float) -> int:
        offsets = self._points - complex(east + 0.5, north + 0.5) * _SQUARE_M
        is_near = np.maximum(abs(offsets.real), abs(offsets.imag)) <= self._half_width_m
        is_near[self._landmarks] = True
        if is_near.mean() > _MOST_OF_THE_CITY:
            return EVERYWHERE
        self.columns.append(np.flatnonzero(is_near))
        self.keys.append(tuple(self.columns[-1].tolist()))
        return len(self.keys) - 1
