"""Customs: what the calendar lays over people's routines. customs.toml explains each key."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .almanac import PERIOD_KEYS, Among, Period
from .entries import Entry
from .vocabulary import Activity

WHO = ("role", "trade", "category", "archetype", "community", "parish")
VISIT_KEYS = f"name source doing minutes share over within_m by_liking {' '.join(WHO)} {PERIOD_KEYS}"
PARISH_CHURCH = "parish church"
_LABELS = {
    "HOME": Activity.HOME,
    "FREE_TIME": Activity.FREE_TIME,
    "INDOORS": Activity.NIGHT,
    "VISIT": Activity.VISIT,
}
_COVERS = {"HOME": {Activity.HOME, Activity.TRAVEL_HOME}, "SHOP": {Activity.SHOP, Activity.TRAVEL_TO_SHOP}}
_COVERS |= {"FREE_TIME": {Activity.FREE_TIME}, "NIGHT": {Activity.NIGHT}}


@dataclass(frozen=True, eq=False)
class Custom:
    name: str
    period: Period
    label: str
    who: tuple[tuple[str, Among], ...] = ()
    over: frozenset[str] = frozenset()  # the labels that it may replace; if none, it is binding
    share: float = 1
    by_liking: str = ""
    # Of a visit:
    to: tuple[str, ...] = ()
    doing: str = ""
    minutes: int = 0
    pick: str = "near"
    within_m: float = 0
    load: bool = False

    @property
    def place_names(self) -> list[str]:
        """The names under which the places of a visit are found."""
        return ["church" if name == PARISH_CHURCH else name for name in self.to]

    @classmethod
    def parse(cls, entry: Entry, kinds: tuple[str, ...], **fixed: Any) -> Custom:
        """`fixed` gives the label and destination, where the entry does not."""
        label = fixed.get("label") or _LABELS[entry.word("label", tuple(_LABELS), "VISIT")]
        visit, period = label == Activity.VISIT, Period.parse(entry)
        over = entry.words("over", tuple(_COVERS), ",".join(_COVERS) * visit)
        to = fixed.get("to") or tuple(each.strip() for each in entry.get("to", str, "").split(",") if each)
        if visit != bool(to):
            raise entry.fault("a VISIT needs 'to', and no other label takes it")
        length = int(entry.number("minutes", 5, 1440, 60)) * visit
        if (
            visit
            and not (period.start.after or period.end.after)
            and period.end.minute - period.start.minute < length
        ):
            raise entry.fault(f"its {length} minutes do not fit between from and until, within one day")
        return cls(
            entry.get("name", str),
            period,
            label,
            tuple((key, entry.parsed(key, Among.parse)) for key in WHO if key in entry),
            frozenset().union(*(_COVERS[each] for each in over)),
            entry.number("share", 0, 1, 1),
            entry.word("by_liking", ("", *kinds), ""),
            to,
            entry.get("doing", str, "visiting {place}"),
            length,
            entry.word("pick", ("near", "nearest", "by trade", "own"), "near"),
            entry.number("within_m", 0, 100_000, 0),
            entry.get("load", bool, False),
        )


def parse_customs(table: dict[str, Any], kinds: tuple[str, ...]) -> list[Custom]:
    entries = Entry(table, "", "custom").get("custom", list, [])
    keys = f"{VISIT_KEYS} label to pick load"
    return [Custom.parse(Entry(each, f"custom {n}", keys), kinds) for n, each in enumerate(entries, 1)]
