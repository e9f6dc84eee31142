"""The objects that places hold, and what changes them. things.toml explains each entry."""

from typing import NamedTuple

from ..base.text import DAY_MIN, minutes
from .entries import Entry
from .social_habits import Remembered, parse_remembered
from .talk_habits import Newsworthy, parse_newsworthy

IN_STOCK = "in stock"
SOLD_OUT = "sold out"


class Mishap(NamedTuple):
    """What may go wrong with a fire that is tended. It closes the place."""

    chance: float  # each time that it is lit
    state: str
    seconds: int
    news: Newsworthy


class Tended(NamedTuple):
    """A thing that is in use while someone is at work by it, such as an oven."""

    name: str
    at: tuple[str, ...]  # the names of the places that have one
    idle: str  # its state at first
    in_use: str
    idles_after_s: int  # with nobody at work
    mishap: Mishap | None


class Stock(NamedTuple):
    """Goods of which a shop has only so much each day. It is IN_STOCK or SOLD_OUT."""

    goods: str  # which is also the thing's name
    margin: tuple[float, float]  # the least and the most that is laid in, as a share of the day's custom
    spare: int  # how much more than that
    needs: str  # a tended thing that must be in use for a sale, where the place has it; or empty


class Table(NamedTuple):
    """Each household's table."""

    name: str
    bare: str
    laid: str
    meals_s: list[range]  # the times of day within each of which it is laid once
    laid_for_s: int


class ThingKinds(NamedTuple):
    """The contents of things.toml."""

    tended: list[Tended]
    stocks: list[Stock]
    table: Table | None
    remembered: dict[str, Remembered]


def parse_things(file: Entry) -> ThingKinds:
    """Read things.toml."""
    file.check_keys(("tended", "stock", "table", "remembered"))
    if not list(file):
        return ThingKinds(tended=[], stocks=[], table=None, remembered={})
    tended_keys = ("name", "at", "states", "idles_after_min", "mishap")
    table_keys = ("name", "states", "meals", "minutes")
    return ThingKinds(
        tended=[_parse_tended(entry) for entry in file.tables("tended", tended_keys)],
        stocks=[_parse_stock(entry) for entry in file.tables("stock", Stock._fields)],
        table=_parse_table(file.table("table", table_keys)) if "table" in file else None,
        remembered=parse_remembered(file, ("noticed", "sold_out")),
    )


def _parse_tended(entry: Entry) -> Tended:
    states = entry.parts("states", ("idle", "in use"))
    mishap = None
    if "mishap" in entry:
        table = entry.table("mishap", ("chance", "state", "minutes", *Newsworthy._fields))
        mishap = Mishap(
            chance=table.number("chance", 0, 1),
            state=table.text("state"),
            seconds=60 * table.whole("minutes", 5, DAY_MIN),
            news=parse_newsworthy(table),
        )
    return Tended(
        name=entry.text("name"),
        at=tuple(name.strip() for name in entry.text("at").split(",")),
        idle=states.text("idle"),
        in_use=states.text("in use"),
        idles_after_s=60 * entry.whole("idles_after_min", 0, DAY_MIN),
        mishap=mishap,
    )


def _parse_stock(entry: Entry) -> Stock:
    margin = entry.parts("margin", ("least", "most"))
    least = margin.number("least", 0, 100)
    return Stock(
        goods=entry.text("goods"),
        margin=(least, margin.number("most", least, 100)),
        spare=entry.whole("spare", 0, 10**6, default=0),
        needs=entry.text("needs", default=""),
    )


def _parse_table(entry: Entry) -> Table:
    states = entry.parts("states", ("bare", "laid"))
    return Table(
        name=entry.text("name"),
        bare=states.text("bare"),
        laid=states.text("laid"),
        meals_s=entry.parsed("meals", _spans_s),
        laid_for_s=60 * entry.whole("minutes", 5, DAY_MIN),
    )


def _spans_s(text: str) -> list[range]:
    """Read "11:00-14:30, 19:00-21:30"."""
    spans = []
    for span in text.split(","):
        start, _dash, end = span.partition("-")
        spans.append(range(60 * minutes(start.strip()), 60 * minutes(end.strip())))
    return spans
