"""The streets that are known, gathered from located addresses and named lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely

from ..config.addresses import AddressRules
from ..network.graph import components
from .reading import StreetName
from .street import Door, Street

# A lone point, far from a street of its name that has at least so many, is taken for a slip.
_POINTS_THAT_OUTWEIGH_ONE = 5


class Mention(NamedTuple):
    """A door or a line, and the name of its street."""

    name: StreetName
    door: Door | None = None
    line: shapely.LineString | None = None
    is_of_network: bool = False  # such a line gives way to the addresses of its name, if they lie elsewhere

    @property
    def shape(self) -> shapely.Geometry:
        """Its point or line."""
        return shapely.Point(self.door.x, self.door.y) if self.door else self.line


class Namesakes(NamedTuple):
    """The streets whose names have one stem, such as rue Haute and place Haute."""

    streets: list[Street]
    strays: list[Street]  # lone points far from their street, which serve only for a number that it lacks


class Gazetteer:
    """The known streets, by the stem of their names. Nothing in it depends on the order of the mentions."""

    def __init__(self, mentions: Iterable[Mention], rules: AddressRules) -> None:
        self._rules = rules
        self._mentions: dict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            self._mentions[mention.name.stem].append(mention)
        # A name for each stem.
        self.names = {
            stem: commonest(mention.name for mention in self._mentions[stem])
            for stem in sorted(self._mentions)
        }
        self._namesakes: dict[str, Namesakes] = {}

    def namesakes(self, stem: str) -> Namesakes:
        """The streets with that stem. They are made when first asked for, since a layer may hold a region."""
        if stem not in self._namesakes:
            self._namesakes[stem] = self._gather(self._mentions.get(stem, []))
        return self._namesakes[stem]

    def _gather(self, mentions: list[Mention]) -> Namesakes:
        by_kind: dict[str, list[Mention]] = defaultdict(list)
        for mention in sorted(mentions, key=_order):
            by_kind[mention.name.kind].append(mention)
        if len(by_kind) == 2 and "" in by_kind:  # a bare name can be only the one kind of street
            bare = by_kind.pop("")
            next(iter(by_kind.values())).extend(bare)

        namesakes = Namesakes([], [])
        for of_one_kind in by_kind.values():
            groups = self._join_by_numbers(_lying_together(of_one_kind, self._rules.street_gap_m))
            with_addresses = [group for group in groups if not _is_only_of_network(group)]
            streets = [self._street(group) for group in with_addresses or groups]
            has_main_street = any(len(street.points) >= _POINTS_THAT_OUTWEIGH_ONE for street in streets)
            for street in streets:
                is_stray = has_main_street and street.is_one_point
                (namesakes.strays if is_stray else namesakes.streets).append(street)
        return namesakes

    def _join_by_numbers(self, groups: list[list[Mention]]) -> list[list[Mention]]:
        """Join the groups between which no more lies than the houses whose numbers are missing."""
        spans = [_span_of_numbers(group) for group in groups]
        shapes = [shapely.GeometryCollection([mention.shape for mention in group]) for group in groups]
        pairs = []
        for one, other in combinations([index for index, span in enumerate(spans) if span], 2):
            lower, higher = sorted((spans[one], spans[other]))
            missing = higher[0] - lower[-1]
            reach_m = self._rules.street_gap_m + missing * self._rules.frontage_m
            if missing > 0 and shapes[one].distance(shapes[other]) <= reach_m:
                pairs.append((one, other))
        joined = _connected(len(groups), pairs)
        return [[mention for index in indices for mention in groups[index]] for indices in joined]

    def _street(self, mentions: list[Mention]) -> Street:
        names = [mention.name for mention in mentions]
        with_street_word = [name for name in names if name.kind]
        doors = [mention.door for mention in mentions if mention.door]
        # A street that is drawn once in each direction counts once.
        lines = {mention.line.wkb: mention.line for mention in mentions if mention.line is not None}
        return Street(commonest(with_street_word or names), doors, list(lines.values()), self._rules)


def commonest(names: Iterable[StreetName]) -> StreetName:
    """The name in the way that it is most often written. A tie goes by the alphabet."""
    names = list(names)
    counts = Counter(name.written for name in names)
    return min(names, key=lambda name: (-counts[name.written], name.written))


def count_names(names: Iterable[StreetName]) -> dict[StreetName, int]:
    """How often each name occurs, under the way in which it is most often written."""
    uses: dict[StreetName, list[StreetName]] = defaultdict(list)
    for name in names:
        uses[name].append(name)
    return {commonest(alike): len(alike) for alike in uses.values()}


def _order(mention: Mention) -> tuple[str, tuple[float, ...], bytes]:
    if mention.door:
        return mention.name.kind, (mention.door.x, mention.door.y), b""
    return mention.name.kind, (), mention.shape.wkb


def _is_only_of_network(mentions: Sequence[Mention]) -> bool:
    return all(mention.is_of_network for mention in mentions)


def _span_of_numbers(mentions: Sequence[Mention]) -> tuple[int, ...]:
    """The lowest and the highest house number, or nothing if none is known."""
    values = [mention.door.number.value for mention in mentions if mention.door and mention.door.number]
    return (min(values), max(values)) if values else ()


def _lying_together(mentions: list[Mention], gap_m: float) -> list[list[Mention]]:
    """The mentions in groups, within which one can go from any to any other in steps of at most `gap_m`."""
    at_shape: dict[shapely.Geometry, list[Mention]] = defaultdict(list)
    for mention in mentions:
        at_shape[mention.shape].append(mention)
    shapes = np.array(list(at_shape), object)
    reaches = shapely.box(*(shapely.bounds(shapes) + gap_m * np.array([-1, -1, 1, 1])).T)
    pairs = shapely.STRtree(shapes).query(reaches)
    is_near = shapely.distance(shapes[pairs[0]], shapes[pairs[1]]) <= gap_m
    groups = _connected(len(shapes), pairs.T[is_near])
    return [[mention for shape in shapes[indices] for mention in at_shape[shape]] for indices in groups]


def _connected(count: int, pairs: np.ndarray | list[tuple[int, int]]) -> list[np.ndarray]:
    """The numbers below `count`, in the groups that the pairs link."""
    group_of_number = components(count, pairs)
    return [np.flatnonzero(group_of_number == group) for group in np.unique(group_of_number)]
