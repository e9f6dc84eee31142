"""Spots: where people count as being together."""

from collections import defaultdict

from ..engine.place import Place

_SAME_SPOT_M = 0.5
_NO_CHAIN = -1  # ferry landings are filed under this, as they open onto no chain of street


class Spots:
    """Gives each place the number of its spot.

    Places that share a door share a spot, as a home and the shop below it do. A room can be set apart.
    Spots are numbered in the order in which they are first asked for, and crowds are taken in that order.
    """

    def __init__(self) -> None:
        # For each spot, a number that depends only on where it lies, and so not on who else takes part.
        self.phases: list[int] = []
        self._by_place: dict[Place, int] = {}
        self._by_chain: dict[int, dict[complex, int]] = defaultdict(dict)  # each spot, by its point

    def of(self, place: Place) -> int:
        """Return the spot of a place."""
        spot = self._by_place.get(place)
        if spot is None:
            spot = self._spot_at(place.door.chain, place.door.at)
            self._by_place[place] = spot
        return spot

    def of_landing(self, landing: Place) -> int:
        """Return the spot of a ferry landing. Each wait there is a new `Place`, so only its point counts."""
        return self._spot_at(_NO_CHAIN, landing.door.at)

    def same(self, place: Place, other_place: Place) -> bool:
        """Return whether people at these two places are together."""
        return self.of(place) == self.of(other_place)

    def set_apart(self, place: Place) -> None:
        """Give a place a spot of its own, whatever else shares its point."""
        self._by_place[place] = self._new_spot(place.door.at)

    def _spot_at(self, chain: int, point: complex) -> int:
        """Return the spot at this point beside a chain of street, making one if there is none."""
        spots = self._by_chain[chain]
        for known_point, spot in spots.items():
            if abs(known_point - point) <= _SAME_SPOT_M:
                return spot
        spots[point] = self._new_spot(point)
        return spots[point]

    def _new_spot(self, point: complex) -> int:
        self.phases.append(int(point.real) + int(point.imag))
        return len(self.phases) - 1
