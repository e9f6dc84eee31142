"""The rows of the assumptions' CSV files: trades, types of place, rules for places, and landmarks."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..base.text import fold, minutes, refuse_unclear_span
from .almanac import Among
from .entries import Entry

KINDS = ("hospitality", "religious", "outdoor", "landmark", "shop", "other")  # of place
ACCESS = ("public", "private", "members", "vacant", "not a place")  # who may go into a place
LANDMARK = "LANDMARK"  # the type of a landmark that is no church, square or other known type of place

TRADE_COLUMNS = (
    "english",
    "category",
    "work",
    "opens",
    "closes",
    "kind",
    "spellings",
    "in_text",
    "goods",
    "wares",
)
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
    "also",
)
PLACE_RULE_COLUMNS = ("types", "wording", "access", "new_type", "reason")
LANDMARK_COLUMNS = ("landmark_name", "type", "longitude", "latitude", "in_study", "source")

UNKNOWN_CATEGORY = "unknown"
STATUS_CATEGORY = "status"  # of those who have no work
USUAL_OPENS = 7 * 60 + 30  # the hours of an occupation that has none given
USUAL_CLOSES = 19 * 60

_BETWEEN_SPELLINGS = re.compile(r"[;|,]")


class Work(StrEnum):
    """Where an occupation is carried on."""

    SHOP = "shop"  # in a shop of their own, which the public may enter
    ELSEWHERE = "elsewhere"  # away from home, at a place that the register does not give
    HOME = "home"
    NONE = "none"  # a status, such as widow
    UNKNOWN = "unknown"  # the occupation is in no list


@dataclass(frozen=True)
class Trade:
    """An occupation: one row of trades.csv or of other_occupations.csv."""

    english: str
    category: str  # a group of trades, such as food
    opens: int  # minutes from midnight
    closes: int
    kind: str  # the kind of place that its shops are
    spellings: tuple[str, ...]  # the register's words for it, folded
    in_text: tuple[str, ...] = ()  # further words for it, which count only in a row's function
    wares: str = ""  # what its shops sell, in a word or two
    work: Work = Work.SHOP
    goods: tuple[str, ...] = ()  # the register's words for what it sells, as in "dealer in wine"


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
    also: re.Pattern[str] | None = None  # fits other words for the type, among a register's uses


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


def parse_trade(row: Entry, links: frozenset[str] | None) -> Trade:
    """Read a row of trades.csv or other_occupations.csv.

    `links` are the words, such as "de", that join their neighbours into one spelling. With None, as under
    the files of release 0.1.0, every word is a spelling and every trade a shopkeeper's.
    """

    def spellings(text: str) -> tuple[str, ...]:
        return tuple(fold(text).split()) if links is None else _spellings(text, links)

    english = row.text("english")
    work = Work.SHOP if links is None else parse_work(row) or Work.SHOP
    opens, closes = USUAL_OPENS, USUAL_CLOSES
    if work != Work.NONE or row.text("opens", default=""):
        opens = row.parsed("opens", minutes)
        closes = row.parsed("closes", minutes)
    if closes <= opens:
        raise row.fault(f"{english} must close later in the day than it opens")
    has_kind = work == Work.SHOP or row.text("kind", default="")
    return Trade(
        english=english,
        category=row.text("category"),
        opens=opens,
        closes=closes,
        kind=row.word("kind", KINDS) if has_kind else "shop",
        spellings=row.parsed("spellings", spellings),
        in_text=row.parsed("in_text", spellings, default=""),
        wares=row.text("wares", default=""),
        work=work,
        goods=row.parsed("goods", spellings, default=""),
    )


def parse_work(entry: Entry) -> Work | None:
    """An entry's `work`, in any case; None if it is blank."""
    word = fold(entry.text("work", default=""))
    if word and word not in set(Work):
        raise entry.fault(f"in work, '{word}' is not one of {', '.join(Work)}")
    return Work(word) if word else None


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
        also=row.pattern("also") if row.text("also", default="") else None,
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


def _spellings(cell: str, links: frozenset[str]) -> tuple[str, ...]:
    """The folded spellings in a cell.

    Spaces part them, except beside a link, as in MARCHAND DE VIN. An underscore joins two words. In a cell
    with semicolons, bars or commas, only those part the spellings.
    """
    if _BETWEEN_SPELLINGS.search(cell):
        spellings = _BETWEEN_SPELLINGS.split(cell)
    else:
        spellings = []
        follows_link = False
        for word in fold(cell).split():
            is_link = word in links
            starts_with_link = re.split("['\u2019]", word)[0] in links  # as "d'habits" does too
            if spellings and (follows_link or starts_with_link):
                spellings[-1] += f" {word}"
            else:
                spellings.append(word)
            follows_link = is_link
    return tuple(filter(None, (fold(spelling.replace("_", " ")) for spelling in spellings)))
