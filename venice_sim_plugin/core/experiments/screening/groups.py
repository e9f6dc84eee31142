"""Groups of numbers that are moved together, and how a group is divided where its file divides."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile


@dataclass(frozen=True)
class Group:
    """Numbers that follow each other in one file. It may be a single number."""

    name: str  # a key, the start of several keys, or a stretch such as "customs.custom.Mass to Vespers"
    keys: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.keys)


def by_file(keys: Sequence[str]) -> list[Group]:
    """A group for each file."""
    return [_named(list(of_file), keys) for _, of_file in groupby(keys, lambda key: key.partition(".")[0])]


def divided(group: Group, count: int, all_keys: Sequence[str]) -> list[Group]:
    """The group in so many parts, made by halving the largest part again and again."""
    parts = [list(group.keys)]
    while len(parts) < min(count, len(group)):
        position, largest = max(enumerate(parts), key=lambda numbered: len(numbered[1]))
        cut = _middle_boundary(largest)
        parts[position : position + 1] = [largest[:cut], largest[cut:]]
    return [_named(part, all_keys) for part in parts]


def _middle_boundary(keys: Sequence[str]) -> int:
    """Where to halve some keys: near their middle, and between the largest tables that they have."""
    depths = {cut: len(_shared(pair)) for cut, pair in enumerate(pairwise(keys), 1)}
    inner = {cut: depth for cut, depth in depths.items() if len(keys) / 4 <= cut <= len(keys) * 3 / 4}
    return min(inner, key=lambda cut: (inner[cut], abs(cut - len(keys) / 2)))


def _shared(keys: Sequence[str]) -> list[str]:
    """The parts with which all these keys start."""
    by_position = zip(*(key.split(".") for key in keys), strict=False)
    return [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, by_position)]


def _named(keys: list[str], all_keys: Sequence[str]) -> Group:
    """The group of these keys, under the shortest name that says where it starts and ends."""
    shared = ".".join(_shared(keys))
    others = [key for key in all_keys if key.startswith(f"{shared}.") and key not in keys]
    if not others:
        return Group(shared, tuple(keys))

    def shortest_start(key: str) -> str:
        depth = max(len(_shared([key, other])) for other in others) + 1
        return ".".join(key.split(".")[:depth])

    first, last = shortest_start(keys[0]), shortest_start(keys[-1])
    return Group(f"{first} to {last.removeprefix(f'{shared}.')}", tuple(keys))
