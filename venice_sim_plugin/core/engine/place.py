"""Somewhere to be."""

from dataclasses import dataclass

from ..network.doors import Door


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    """A home, someone's own shop, or a place to visit. Two places are equal only if they are one object."""

    place_id: str
    label: str
    kind: str
    door: Door
    type: str = ""  # as in the table `places`, such as "CHIESA"; empty for a home or an own shop
    definite: str = ""  # "the tavern"
    indefinite: str = ""  # "a tavern"
