"""Customs and needs: what the calendar lays over people's routines. customs.toml explains each key."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from .almanac import MIDNIGHT, PERIOD_KEYS, Among, Period, parse_months
from .entries import Entry
from .trades_and_places import KINDS
from .vocabulary import Activity, Motive, Purpose
from .who import OLDEST, WHO, Who, parse_who

# The keys that a custom shares with a scenario's event.
VISIT_KEYS = (
    "name",
    "source",
    "doing",
    "minutes",
    "share",
    "over",
    "within_m",
    "by_liking",
    "purpose",
    *WHO,
    *PERIOD_KEYS,
)
PARISH_CHURCH = "parish church"  # as a destination: the church of each person's own parish
BY_HABIT = "habit"  # a way to pick a place
HOUSEWORK = "HOUSEWORK"  # in `over`: the work of someone who does it at home, and has no shop to mind

_NEED_KEYS = ("each", "party", "buys", "times", "drawn", "months", "halving_min")
_CUSTOM_KEYS = (*VISIT_KEYS, *_NEED_KEYS, "label", "to", "pick", "load")
_VISITS_KEYS = (
    "start_every_min",
    "goes_alone_from",
    "escorts_from",
    "loyalty",
    "halving_min",
    "bought_in_passing",
)
_PICKS = ("near", "nearest", "by trade", "own", "any", BY_HABIT)
_MOST_TIMES = 12
# The activity that each value of `label` stands for.
_ACTIVITY_OF_LABEL: dict[str, Activity] = {
    Activity.HOME: Activity.HOME,
    Activity.SHOP: Activity.SHOP,
    Activity.FREE_TIME: Activity.FREE_TIME,
    "INDOORS": Activity.NIGHT,  # at home, with no detours
    Activity.VISIT: Activity.VISIT,
}
# The activities that each word in `over` lets a custom replace.
_REPLACED_BY_WORD: dict[str, set[str]] = {
    Activity.HOME: {Activity.HOME, Activity.TRAVEL_HOME},
    Activity.SHOP: {Activity.SHOP, Activity.TRAVEL_TO_SHOP},
    Activity.FREE_TIME: {Activity.FREE_TIME},
    Activity.NIGHT: {Activity.NIGHT},
    HOUSEWORK: {HOUSEWORK},
}


class Each(StrEnum):
    """Whose custom it is. A household's or a workplace's is a *need*."""

    PERSON = "person"
    HOUSEHOLD = "household"
    WORKPLACE = "workplace"


class Party(StrEnum):
    """Who of a household makes its visit."""

    ONE = "one"
    TOGETHER = "together"  # all who fit and are free
    ESCORTED = "escorted"  # likewise, but a grown-up only brings and fetches the small ones


@dataclass(frozen=True)
class Manners:
    """What holds for all the visits of one file. Each default is what release 0.1.0 did, if anything."""

    start_every_min: int = 5
    goes_alone_from: int = 12  # the age below which a child goes out only with a grown-up
    escorts_from: int = 16  # the age from which someone counts as that
    loyalty: float = 0.85  # the share of errands that go to the accustomed shop
    halving_min: float = 1.5  # each so many minutes of walking halve the chance that a shop becomes that
    # How readily someone of a role, or else of a relation, is the one who goes. Anyone else weighs 1.
    who_goes: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Custom:
    """Something that the calendar lays over routines, such as Sunday mass or a household's daily bread."""

    name: str
    period: Period
    label: Activity  # what it has people do
    who: Who = ()
    # The activities that it may replace. A visit whose entry names none may replace any. Another custom with
    # none is *binding*: it replaces whatever is there, and is kept to its end.
    over: frozenset[str] = frozenset()
    share: float = 1  # of the people, households or workplaces that fit
    drawn_once: bool = False  # whether the same ones keep it on every day; else they are drawn afresh
    by_liking: str = ""  # a kind of place: the archetype's liking for it multiplies the share
    months: frozenset[int] = frozenset(range(1, 13))

    # Of a visit:
    to: tuple[str, ...] = ()  # the names of the places to choose from
    doing: str = ""  # what the map says; {place} is filled in
    minutes: int = 0  # how long it lasts
    pick: str = "near"  # how its place is chosen
    halving_min: float = Manners.halving_min  # if that is by habit
    within_m: float = 0  # the furthest walk; 0 for any
    load: bool = False  # whether something is carried back, which slows the walk
    purpose: str = Purpose.VISIT
    buys: str = ""
    each: str = Each.PERSON
    party: str = Party.ONE
    times: int = 1  # in a day
    manners: Manners = field(default_factory=Manners)

    @property
    def place_names(self) -> list[str]:
        """The names under which the places of a visit are found."""
        return ["church" if name == PARISH_CHURCH else name for name in self.to]

    @cached_property
    def motive(self) -> Motive:
        """The reason that a visit's stay and trips bear."""
        return Motive(purpose=self.purpose, goods=self.buys, custom=self.name)

    def gathering_min(self, walk_speed: float) -> int:
        """The time that a party keeps free before and after its visit, to walk from home and back as one."""
        if self.party == Party.ONE:
            return 0
        return math.ceil(self.within_m / walk_speed / 60) + 1


class Avoidance(NamedTuple):
    """The kinds of place to which some people make no detour."""

    who: Who
    kinds: frozenset[str]


class CustomsFile(NamedTuple):
    """The contents of customs.toml."""

    customs: list[Custom]
    avoidances: list[Avoidance]
    bought_in_passing: Among  # the wares that people buy on a detour
    manners: Manners


def parse_customs(file: Entry) -> CustomsFile:
    """Read customs.toml."""
    file.check_keys(("custom", "visits", "who_goes", "avoid"))
    visits = file.table("visits", _VISITS_KEYS, default={})
    manners = _parse_manners(visits, file.table("who_goes", default={}))
    return CustomsFile(
        customs=[parse_custom(entry, manners=manners) for entry in file.tables("custom", _CUSTOM_KEYS)],
        avoidances=[
            Avoidance(parse_who(entry), entry.words("kinds", KINDS))
            for entry in file.tables("avoid", ("source", "kinds", *WHO))
        ],
        bought_in_passing=visits.parsed("bought_in_passing", Among.parse, default=""),
        manners=manners,
    )


def parse_custom(entry: Entry, default_to: tuple[str, ...] = (), manners: Manners | None = None) -> Custom:
    """Read one custom. A scenario's event has no key `to`, and gives its place as `default_to`."""
    manners = manners or Manners()
    label = _ACTIVITY_OF_LABEL[entry.word("label", tuple(_ACTIVITY_OF_LABEL), default=Activity.VISIT)]
    is_visit = label == Activity.VISIT
    period = Period.parse(entry)
    replaced = _parse_replaced_activities(entry, is_visit)
    to = entry.parsed("to", _destinations, default="") or default_to
    if is_visit != bool(to):
        raise entry.fault("a VISIT needs 'to', and no other label takes it")
    length_min = entry.truncated("minutes", 5, MIDNIGHT, default=60)
    if is_visit and _is_too_short(period, length_min):
        raise entry.fault(f"its {length_min} minutes do not fit between from and until, within one day")
    buys = entry.text("buys", default="")
    custom = Custom(
        name=entry.text("name"),
        period=period,
        label=label,
        who=parse_who(entry),
        over=replaced,
        share=entry.number("share", 0, 1, default=1),
        drawn_once=entry.word("drawn", ("daily", "once"), default="daily") == "once",
        by_liking=entry.word("by_liking", ("", *KINDS), default=""),
        months=entry.parsed("months", parse_months, default="1-12"),
        to=to,
        doing=entry.text("doing", default=f"at {{place}}, for {buys}" if buys else "visiting {place}"),
        minutes=length_min if is_visit else 0,
        pick=entry.word("pick", _PICKS, default=BY_HABIT if buys else "near"),
        halving_min=entry.number("halving_min", 0.25, 1000, default=manners.halving_min),
        within_m=entry.number("within_m", 0, 100_000, default=0),
        load=entry.flag("load", default=False),
        purpose=entry.word("purpose", tuple(Purpose), default=Purpose.SHOPPING if buys else Purpose.VISIT),
        buys=buys,
        each=entry.word("each", tuple(Each), default=Each.PERSON),
        party=entry.word("party", tuple(Party), default=Party.ONE),
        times=entry.whole("times", 1, _MOST_TIMES, default=1),
        manners=manners,
    )
    _refuse_impossible_need(custom, entry)
    return custom


def _parse_manners(visits: Entry, who_goes: Entry) -> Manners:
    return Manners(
        start_every_min=visits.whole("start_every_min", 1, 60, default=Manners.start_every_min),
        goes_alone_from=visits.whole("goes_alone_from", 0, OLDEST, default=Manners.goes_alone_from),
        escorts_from=visits.whole("escorts_from", 0, OLDEST, default=Manners.escorts_from),
        loyalty=visits.number("loyalty", 0, 1, default=Manners.loyalty),
        halving_min=visits.number("halving_min", 0.25, 1000, default=Manners.halving_min),
        who_goes={word: who_goes.number(word, 0.001, 1000) for word in who_goes},
    )


def _refuse_impossible_need(custom: Custom, entry: Entry) -> None:
    if custom.label != Activity.VISIT and (custom.each != Each.PERSON or custom.buys or custom.times > 1):
        raise entry.fault("only a VISIT takes 'each', 'buys' or 'times'")
    if custom.party != Party.ONE and not (custom.each == Each.HOUSEHOLD and custom.within_m):
        raise entry.fault("a party needs each = \"household\", and 'within_m'")


def _parse_replaced_activities(entry: Entry, is_visit: bool) -> frozenset[str]:
    """Read `over`. Without it, a visit may replace any of these activities, and another custom binds."""
    all_words = tuple(_REPLACED_BY_WORD)
    words = entry.words("over", all_words, default=",".join(all_words) if is_visit else "")
    return frozenset(activity for word in words for activity in _REPLACED_BY_WORD[word])


def _destinations(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name)


def _is_too_short(period: Period, length_min: int) -> bool:
    """Whether a visit of that length can never fit. Hours that follow the sun differ from day to day."""
    if period.start.after or period.end.after:
        return False
    return period.end.minute - period.start.minute < length_min
