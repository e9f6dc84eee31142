"""How rank and role bear on what people may ask and how they speak. status.toml explains each entry."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .entries import Entry
from .shapes import WORDS
from .who import WHO, Who, parse_who

_LINES = ("greeting", "reply", "refusal", "invitation", "request", "yes", "no", "later")
_TOWARDS_KEYS = ("address", "may_ask", "may_decline", "may_quarrel", "puts_off", "patience", "opens", *_LINES)
_HIGHEST = 100


class Bond(StrEnum):
    """What another person is to someone."""

    MASTER = "master"  # or mistress
    SERVANT = "servant"  # or apprentice or journeyman
    PARENT = "parent"
    CHILD = "child"
    SPOUSE = "spouse"
    FELLOW = "fellow"  # anyone else of the same household or workplace
    SUPERIOR = "superior"
    INFERIOR = "inferior"
    EQUAL = "equal"


class Ask(StrEnum):
    """What one person may ask of another."""

    COME = "come"  # to a place, or to a gathering
    FOLLOW = "follow"
    HASTE = "haste"
    ERRAND = "errand"  # to fetch a third
    CALL = "call"  # to be received unasked


class Address(NamedTuple):
    """What a man and a woman are called to their face. {given} is their first name, and {name} all of it."""

    male: str  # or anyone whose sex is not known
    female: str


_BY_NAME = Address("{name}", "{name}")


@dataclass(frozen=True, kw_only=True)
class Manner:
    """How someone behaves towards another. The defaults are those of a city without rank."""

    address: Address = _BY_NAME
    may_ask: frozenset[str] = frozenset(Ask)
    may_decline: bool = True  # what the other asks, or to talk with them
    may_quarrel: bool = True
    puts_off: float = 0  # the chance of keeping the other waiting, when asked something in an episode
    patience: float = 1  # multiplies the time for which they wait for the other before they prompt them
    opens: float = 1  # multiplies the chance of speaking first
    says: dict[str, list[str]] = field(default_factory=dict)  # in place of those lines of social.toml


class Station(NamedTuple):
    """A place on the ladder of rank, and who holds it."""

    who: Who
    height: int
    address: Address | None  # a title, if it has one


class StatusRules(NamedTuple):
    """The contents of status.toml."""

    stations: list[Station]  # of which the first that fits counts
    usual_height: int
    gap: int  # by which a superior stands higher
    put_off_s: int  # for how long someone is kept waiting
    towards: dict[str, Manner]  # by what the other is to them


def parse_status(file: Entry) -> StatusRules:
    """Read status.toml. Whatever it leaves out is as among equals."""
    file.check_keys(("usual_height", "gap", "put_off_min", "station", "towards"))
    towards = file.table("towards", tuple(Bond), default={})
    return StatusRules(
        stations=[
            Station(parse_who(entry), entry.whole("height", 0, _HIGHEST), _parse_address(entry))
            for entry in file.tables("station", ("height", "address", *WHO))
        ],
        usual_height=file.whole("usual_height", 0, _HIGHEST, default=0),
        gap=file.whole("gap", 1, _HIGHEST, default=1),
        put_off_s=60 * file.whole("put_off_min", 1, 120, default=5),
        towards={bond: _parse_manner(towards.table(bond, _TOWARDS_KEYS, default={})) for bond in Bond},
    )


def _parse_manner(entry: Entry) -> Manner:
    manner = Manner(
        address=_parse_address(entry) or Manner.address,
        may_ask=entry.words("may_ask", tuple(Ask), default=",".join(Ask)),
        may_decline=entry.flag("may_decline", default=True),
        may_quarrel=entry.flag("may_quarrel", default=True),
        puts_off=entry.number("puts_off", 0, 1, default=0),
        patience=entry.number("patience", 0, 100, default=1),
        opens=entry.number("opens", 0, 10, default=1),
        says={kind: entry.get(kind, WORDS) for kind in _LINES if kind in entry},
    )
    if manner.puts_off and not manner.says.get("later"):
        raise entry.fault("puts_off needs a list of sentences named later")
    return manner


def _parse_address(entry: Entry) -> Address | None:
    if "address" not in entry:
        return None
    forms = entry.parts("address", Address._fields)
    return Address(male=forms.text("male"), female=forms.text("female"))
