"""A historical map for the page to show in place of the land."""

from typing import NamedTuple


class Backdrop(NamedTuple):
    """A picture with north up, and its edges in the run's coordinate system."""

    name: str  # for the credits
    jpeg: bytes
    west: float
    south: float
    east: float
    north: float
