"""One known street, and where on it a house number lies."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from ..base.chance import keyed_uniform
from ..config.addresses import AddressRules
from .exactness import Exactness, Failure
from .reading import HouseNumber, StreetName


class Door(NamedTuple):
    """A point that is known to lie on a street, in metres."""

    x: float
    y: float
    number: HouseNumber | None
    is_own: bool = False  # whether it is a row of the register that is being placed


class Spot(NamedTuple):
    """Where an address is put, how exact that is, and the known address on which it rests."""

    x: float
    y: float
    exactness: Exactness
    matched: str
    mark: str = ""  # PROPOSED or CONFIRMED, if the street was found under another spelling


class Street:
    """The doors and the lines that bear one name and lie together. It has at least one of either."""

    def __init__(
        self,
        name: StreetName,
        doors: Sequence[Door],
        lines: Sequence[shapely.LineString],
        rules: AddressRules,
    ) -> None:
        self.name = name
        self.doors = doors
        self.lines = lines
        self._rules = rules
        self._doors_at: dict[HouseNumber, list[Door]] = defaultdict(list)
        for door in doors:
            if door.number:
                self._doors_at[door.number].append(door)

    def has(self, number: HouseNumber | None) -> bool:
        """Whether that very number is known here."""
        return number in self._doors_at

    @cached_property
    def points(self) -> list[tuple[float, float]]:
        """The different points at which its doors lie."""
        return sorted({(door.x, door.y) for door in self.doors})

    @property
    def is_one_point(self) -> bool:
        """Whether a single point is all that is known of it."""
        return len(self.points) == 1 and not self.lines

    @cached_property
    def shape(self) -> shapely.Geometry:
        """All its doors and lines as one."""
        return shapely.GeometryCollection([*map(shapely.Point, self.points), *self.lines])

    def locate(self, number: HouseNumber | None, dweller: str) -> Spot | Failure:
        """The spot for a number. With none, it is drawn for the `dweller`, which is any text."""
        if number is None:
            return self._somewhere(dweller)
        if self.has(number):
            point = self._point_of(self._doors_at[number])
            return Failure.TWO_HOUSES if point is None else self._spot(point, Exactness.NUMBER, str(number))
        if number.value in self._houses:  # 3 is known, and 3 bis is sought
            return self._beside(number.value)

        same_side = [value for value in self._houses if value % 2 == number.value % 2]
        for values in (same_side, list(self._houses)):
            lower = max((value for value in values if value < number.value), default=None)
            higher = min((value for value in values if value > number.value), default=None)
            if lower is not None and higher is not None:
                return self._between(lower, higher, number.value)
            nearest = higher if lower is None else lower
            if nearest is not None and abs(nearest - number.value) <= self._rules.beside_numbers:
                return self._beside(nearest)
        return self._somewhere(str(number.value))

    @cached_property
    def _houses(self) -> dict[int, tuple[HouseNumber, np.ndarray]]:
        """For each value, the first number that has it and lies at one place, and that place."""
        houses: dict[int, tuple[HouseNumber, np.ndarray]] = {}
        for number in sorted(self._doors_at):
            point = self._point_of(self._doors_at[number])
            if point is not None:
                houses.setdefault(number.value, (number, point))
        return houses

    @cached_property
    def _stretches(self) -> list[shapely.LineString]:
        """The lines, joined wherever two of them meet end to end."""
        if not self.lines:
            return []
        return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(self.lines)))))

    def _point_of(self, doors: Sequence[Door]) -> np.ndarray | None:
        """The most central of the doors of one number. None unless most of them lie near it."""
        doors = [door for door in doors if door.is_own] or doors
        points = np.array([(door.x, door.y) for door in doors])
        if len(points) == 1:
            return points[0]
        from_middle_m = np.hypot(*(points - np.median(points, axis=0)).T)
        central = points[from_middle_m.argmin()]
        is_near = np.hypot(*(points - central).T) <= self._rules.house_m
        return central if is_near.mean() > 0.5 else None

    def _beside(self, value: int) -> Spot:
        number, point = self._houses[value]
        return self._spot(point, Exactness.BESIDE, str(number))

    def _between(self, lower: int, higher: int, value: int) -> Spot:
        """The spot that parts the way between two houses as the value parts their numbers."""
        first_number, start = self._houses[lower]
        last_number, end = self._houses[higher]
        share = (value - lower) / (higher - lower)
        point = start + share * (end - start) + self._bend(start, end, share)
        return self._spot(point, Exactness.BETWEEN, f"{first_number} and {last_number}")

    def _bend(self, start: np.ndarray, end: np.ndarray, share: float) -> np.ndarray:
        """How far the street's line departs from the straight, at a share of the way between two houses."""
        houses = shapely.points([start, end])
        line = min(self._stretches, key=lambda line: shapely.distance(line, houses).max(), default=None)
        if line is None or line.is_closed or shapely.distance(line, houses).max() > self._rules.house_m:
            return np.zeros(2)
        from_m, to_m = shapely.line_locate_point(line, houses)
        along_m = [from_m, from_m + share * (to_m - from_m), to_m]
        first, middle, last = shapely.get_coordinates(shapely.line_interpolate_point(line, along_m))
        return np.asarray(middle - (first + share * (last - first)))

    def _somewhere(self, key: str) -> Spot:
        """A spot that is drawn for the key: along the lines if there are any, or else at a known door."""
        chance = keyed_uniform(0, "address", f"{self.name.kind}/{self.name.stem}/{key}")
        if self._stretches:
            all_lines = shapely.MultiLineString(self._stretches)
            point = all_lines.interpolate(chance, normalized=True).coords[0]
        else:
            point = self.points[int(chance * len(self.points))]
        return self._spot(np.array(point), Exactness.STREET, "")

    def _spot(self, point: np.ndarray, exactness: Exactness, numbers: str) -> Spot:
        return Spot(float(point[0]), float(point[1]), exactness, f"{self.name.written} {numbers}".strip())
