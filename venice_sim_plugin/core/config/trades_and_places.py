"""The rows of the assumptions' CSV files: trades, types of place, rules for places, and landmarks."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ..base.text import fold, minutes, refuse_unclear_span
from .almanac import Among
from .entries import Entry

KINDS = ("hospitality", "religious", "outdoor", "landmark", "shop", "other")  # of place
ACCESS = ("public", "private", "members", "vacant", "not a place")  # who may go into a place
LANDMARK = "LANDMARK"  # the type of a landmark that is no church, square or other known type of place

TRADE_COLUMNS = ("english", "category", "opens", "closes", "kind", "spellings", "in_text", "wares")
PLACE_TYPE_COLUMNS = (
    "type",
    "english",
    "kind",
    "access",
    "opens",
    "closes",
    "only_for",
    "not_for",
    "in_study",
    "days",
)
PLACE_RULE_COLUMNS = ("types", "wording", "access", "new_type", "reason")
LANDMARK_COLUMNS = ("landmark_name", "type", "longitude", "latitude", "in_study", "source")


@dataclass(frozen=True)
class Trade:
    """A shopkeeper's trade: one row of trades.csv."""

    english: str
    category: str  # a group of trades, such as food
    opens: int  # minutes from midnight
    closes: int
    kind: str  # the kind of place that its shops are
    spellings: tuple[str, ...]  # the register's words for it, folded
    in_text: tuple[str, ...] = ()  # further words for it, which count only in a row's function
    wares: str = ""  # what its shops sell, in a word or two


@dataclass(frozen=True)
class PlaceType:
    """What one of the register's words for a place stands for: one row of place_types.csv."""

    english: str
    kind: str  # one of KINDS
    access: str  # one of ACCESS
    opens: int  # minutes from midnight
    closes: int
    only_for: str = ""  # the one community whose members go there
    not_for: str = ""  # a community whose members never do
    in_study: bool = True  # whether the published study has places of this type
    days: str = ""  # on which it is open, such as "not sun"; empty for every day
    category: str = ""  # of the trade, where the place is a shop


@dataclass(frozen=True)
class PlaceRule:
    """A wording in a row's function that changes a place's access or type: one row of place_rules.csv."""

    types: tuple[str, ...]  # of the places to which it applies; empty for all
    wording: re.Pattern[str]
    access: str
    new_type: str  # empty if the place keeps its type
    reason: str


class Landmark(NamedTuple):
    """A built-in landmark: one row of landmarks.csv."""

    name: str
    place_type: str
    longitude: float
    latitude: float
    in_study: bool  # whether the published study has it, which then takes it for a plain landmark


def parse_trade(row: Entry) -> Trade:
    """Read a row of trades.csv."""
    english = row.text("english")
    opens = row.parsed("opens", minutes)
    closes = row.parsed("closes", minutes)
    if closes <= opens:
        raise row.fault(f"{english} must close later in the day than it opens")
    return Trade(
        english=english,
        category=row.text("category"),
        opens=opens,
        closes=closes,
        kind=row.word("kind", KINDS),
        spellings=row.parsed("spellings", _folded_words),
        in_text=row.parsed("in_text", _folded_words, default=""),
        wares=row.text("wares", default=""),
    )


def parse_place_type(row: Entry) -> tuple[str, PlaceType]:
    """Read a row of place_types.csv, into the type's name in capitals and what it stands for."""
    opens = row.parsed("opens", minutes)
    closes = row.parsed("closes", minutes)
    refuse_unclear_span(row.text("opens"), row.text("closes"))
    place_type = PlaceType(
        english=row.text("english"),
        kind=row.word("kind", KINDS),
        access=row.word("access", ACCESS),
        opens=opens,
        closes=closes,
        only_for=row.text("only_for"),
        not_for=row.text("not_for"),
        in_study=row.word("in_study", ("yes", "no")) == "yes",
        days=str(row.parsed("days", Among.of_days, default="")),
    )
    return row.text("type").upper(), place_type


def parse_place_rule(row: Entry, type_names: tuple[str, ...]) -> PlaceRule:
    """Read a row of place_rules.csv. `type_names` are the types that place_types.csv has."""
    return PlaceRule(
        types=tuple(row.text("types").split()),
        wording=row.pattern("wording"),
        access=row.word("access", ACCESS),
        new_type=row.word("new_type", type_names) if row.text("new_type") else "",
        reason=row.text("reason"),
    )


def parse_landmark(row: Entry, type_names: tuple[str, ...]) -> Landmark:
    """Read a row of landmarks.csv. A type that is not among `type_names` becomes LANDMARK."""
    place_type = row.text("type", default="").upper()
    if place_type not in type_names:
        place_type = LANDMARK
    in_study = row.word("in_study", ("yes", "no", ""), default="")
    return Landmark(
        name=row.text("landmark_name"),
        place_type=place_type,
        longitude=row.parsed("longitude", float),
        latitude=row.parsed("latitude", float),
        in_study=in_study == "yes" if in_study else place_type == LANDMARK,
    )


def _folded_words(text: str) -> tuple[str, ...]:
    return tuple(fold(text).split())
