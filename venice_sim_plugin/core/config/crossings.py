"""The ferry crossings that sources attest: the rows of crossings.csv."""

from typing import NamedTuple

from ..base.text import split_list
from .entries import Entry, Point

CROSSING_COLUMNS = ("name", "far_bank", "longitude", "latitude", "far_longitude", "far_latitude", "source")
CROSSINGS_APART = ";"  # between the names in the setting crossings_off


class AttestedCrossing(NamedTuple):
    """A ferry from one bank to the other. A source attests it, and its position is inferred."""

    name: str
    far_bank: str  # in words
    landing: Point  # at which its ferrymen wait
    far_landing: Point
    source: str


def parse_crossing(row: Entry) -> AttestedCrossing:
    """Read a row of crossings.csv."""
    name = row.text("name")
    if not name or CROSSINGS_APART in name:
        raise row.fault("a crossing needs a name, without a semicolon")
    return AttestedCrossing(
        name=name,
        far_bank=row.text("far_bank", default=""),
        landing=(row.parsed("longitude", _degrees), row.parsed("latitude", _degrees)),
        far_landing=(row.parsed("far_longitude", _degrees), row.parsed("far_latitude", _degrees)),
        source=row.text("source", default="") or "assumption",
    )


def split_names(text: str) -> list[str]:
    """The names in the setting crossings_off."""
    return list(split_list(text, CROSSINGS_APART))


def _degrees(text: str) -> float:
    degrees = float(text.replace(",", "."))  # a spreadsheet may have saved a decimal comma
    if not abs(degrees) <= 180:
        raise ValueError(f"{text} is no number of degrees")
    return degrees
