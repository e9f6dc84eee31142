"""Customs: what the calendar lays over people's routines. customs.toml explains each key."""

from __future__ import annotations

from dataclasses import dataclass

from .almanac import MIDNIGHT, PERIOD_KEYS, Among, Period
from .entries import Entry
from .trades_and_places import KINDS
from .vocabulary import Activity

WHO = ("role", "trade", "category", "archetype", "community", "parish")  # the traits that choose people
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
    *WHO,
    *PERIOD_KEYS,
)
PARISH_CHURCH = "parish church"  # as a destination: the church of each person's own parish

_CUSTOM_KEYS = (*VISIT_KEYS, "label", "to", "pick", "load")
_PICKS = ("near", "nearest", "by trade", "own")
# The activity that each value of `label` stands for.
_ACTIVITY_OF_LABEL: dict[str, Activity] = {
    Activity.HOME: Activity.HOME,
    Activity.FREE_TIME: Activity.FREE_TIME,
    "INDOORS": Activity.NIGHT,  # at home, with no detours
    Activity.VISIT: Activity.VISIT,
}
# The activities that each word in `over` lets a custom replace.
_REPLACED_BY_WORD: dict[str, set[Activity]] = {
    Activity.HOME: {Activity.HOME, Activity.TRAVEL_HOME},
    Activity.SHOP: {Activity.SHOP, Activity.TRAVEL_TO_SHOP},
    Activity.FREE_TIME: {Activity.FREE_TIME},
    Activity.NIGHT: {Activity.NIGHT},
}


@dataclass(frozen=True, eq=False)
class Custom:
    """Something that the calendar lays over routines, such as Sunday mass."""

    name: str
    period: Period
    label: Activity  # what it has people do
    who: tuple[tuple[str, Among], ...] = ()  # traits, each with the condition that a person must meet
    # The activities that it may replace. A visit whose entry names none may replace any. Another custom with
    # none is *binding*: it replaces whatever is there, and is kept to its end.
    over: frozenset[Activity] = frozenset()
    share: float = 1  # of the people who fit, drawn afresh each day
    by_liking: str = ""  # a kind of place: the archetype's liking for it multiplies the share

    # Of a visit:
    to: tuple[str, ...] = ()  # the names of the places to choose from
    doing: str = ""  # what the map says; {place} is filled in
    minutes: int = 0  # how long it lasts
    pick: str = "near"  # how its place is chosen
    within_m: float = 0  # the furthest walk; 0 for any
    load: bool = False  # whether something is carried back, which slows the walk

    @property
    def place_names(self) -> list[str]:
        """The names under which the places of a visit are found."""
        return ["church" if name == PARISH_CHURCH else name for name in self.to]


def parse_customs(file: Entry) -> list[Custom]:
    """Read customs.toml."""
    file.check_keys(("custom",))
    return [parse_custom(entry) for entry in file.tables("custom", _CUSTOM_KEYS)]


def parse_custom(entry: Entry, default_to: tuple[str, ...] = ()) -> Custom:
    """Read one custom. A scenario's event has no key `to`, and gives its place as `default_to`."""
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
    return Custom(
        name=entry.text("name"),
        period=period,
        label=label,
        who=parse_who(entry),
        over=replaced,
        share=entry.number("share", 0, 1, default=1),
        by_liking=entry.word("by_liking", ("", *KINDS), default=""),
        to=to,
        doing=entry.text("doing", default="visiting {place}"),
        minutes=length_min if is_visit else 0,
        pick=entry.word("pick", _PICKS, default="near"),
        within_m=entry.number("within_m", 0, 100_000, default=0),
        load=entry.flag("load", default=False),
    )


def parse_who(entry: Entry) -> tuple[tuple[str, Among], ...]:
    """Each trait of WHO that the entry names, with its condition."""
    return tuple((trait, entry.parsed(trait, Among.parse)) for trait in WHO if trait in entry)


def _parse_replaced_activities(entry: Entry, is_visit: bool) -> frozenset[Activity]:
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
