"""The range over which each number is screened by default, or why it is left out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ...base.errors import InputError
from ...base.text import DAY_MIN
from ...config.almanac import Moment
from ...config.assumptions import Assumptions
from ...config.entries import Limits
from ...config.number_checks import limits_of, why_idle
from ...config.number_spans import COORDINATES, Span
from ...config.numbers import Number, is_under, no_such_key, numbers_in, plain
from ...config.settings import DEFAULTS, SPECS, Settings
from .request import MOST_SPREAD, SPREAD

TIME_REACH_MIN = 30  # by which a time of day moves
SETTINGS = "settings"  # stands in the place of a file, in the key of a setting
# The settings that are assumptions about how people move, like the numbers in the files.
_SCREENED_SETTINGS = (
    *("walk_speed", "hurry_speed", "loaded_speed", "late_share", "jitter_min"),
    *("ferry_speed", "ferry_wait_min", "ferry_limit_m", "ferries_from_h", "ferries_until_h"),
    *("ferry_fare", "coin_min", "usual_rent"),
    *("check_every_min", "detours_from_h", "detours_until_h", "detours_a_day", "cooldown_min"),
    *("min_slack_min", "reach_min", "margin_min", "dwell_share", "drawn_per_kind", "offered"),
)
# The names of the numbers that are hours of the day. They move by one hour.
_HOURS = {"periods", "dinner_hours", "ferries_from_h", "ferries_until_h", "detours_from_h", "detours_until_h"}
# Besides the items of a list, the numbers under each of these groups of keys keep their order.
_IN_ORDER = (
    ("detours.periods",),
    ("households.ranks",),
    ("households.heads.ages", "households.heads.likeliest_age"),
)
_USUAL_VISIT_MIN = 60  # of a custom that gives no minutes
_FIGURES = 4  # significant ones, of a value within a range


@dataclass(frozen=True, kw_only=True)
class Range:
    """A number, and the ends between which it is screened. Those of a time of day are in minutes."""

    number: Number
    low: float
    high: float
    is_whole: bool
    left_out: str = ""  # why it is not screened

    @property
    def value(self) -> float:
        """The number as it stands in the assumptions."""
        return amount(self.number, self.number.value)

    def at(self, share: float) -> str:
        """The value that lies this share of the way from low to high, as it would be written."""
        between = self.low + share * (self.high - self.low)
        if self.number.span.is_time:
            return str(Moment(round(between), origin(self.number.value)))
        if self.is_whole:
            return plain(round(between))
        decimals = _FIGURES - 1 - math.floor(math.log10(self.high - self.low or 1))
        return plain(min(max(round(between, decimals), self.low), self.high))


def amount(number: Number, value: str) -> float:
    """A well-spelt value of a number as a float."""
    return Moment.parse(value).minute if number.span.is_time else float(value)


def origin(time: str) -> str:
    """What a time of day counts from: "sunrise", "sunset", or if empty, midnight."""
    return Moment.parse(time).after


def default_ranges(assumptions: Assumptions, settings: Settings, spread: float = SPREAD) -> list[Range]:
    """A range for every number of the assumptions, and for the settings that are assumptions too."""
    if not 0 < spread <= MOST_SPREAD:
        raise InputError(
            f"The spread is a share of each value, above 0 and up to {MOST_SPREAD}. For wider ranges, give "
            "a file of your own."
        )
    ranges = {}
    for name in _SCREENED_SETTINGS:
        span = Span((name,), (name,), 0, 0)
        number = Number(key=f"{SETTINGS}.{name}", file=SETTINGS, text=str(getattr(settings, name)), span=span)
        limits = Limits(SPECS[name].low, SPECS[name].high, isinstance(getattr(DEFAULTS, name), int))
        ranges[number.key] = _around(number, limits, spread)
    for number in numbers_in(assumptions):
        ranges[number.key] = _around(number, limits_of(number, assumptions), spread)

    for in_order in _ordered_sets(ranges.values()):
        for lower, upper in pairwise(sorted(in_order, key=lambda key: ranges[key].value)):
            ranges[lower], ranges[upper] = _kept_apart(ranges[lower], ranges[upper])
    for table in _tables(ranges.values()):
        ranges |= {narrowed.number.key: narrowed for narrowed in _with_time_enough(table)}
    return [replace(one, left_out=_why_left_out(one, assumptions, settings)) for one in ranges.values()]


def only_under(ranges: Sequence[Range], starts: Sequence[str]) -> list[Range]:
    """The ranges, with those left out whose keys go on from none of the `starts`, if there are any."""
    keys = [one.number.key for one in ranges]
    starts = [start.removesuffix(".toml").removesuffix(".csv") for start in starts]
    for start in starts:
        if not any(is_under(key, start) for key in keys):
            tables = {key.rsplit(".", parts)[0]: None for key in keys for parts in range(key.count(".") + 1)}
            raise no_such_key(start, list(tables))
    return [
        one
        if not starts or any(is_under(one.number.key, start) for start in starts)
        else replace(one, left_out="it is not among the numbers that were asked for")
        for one in ranges
    ]


def _around(number: Number, limits: Limits | None, spread: float) -> Range:
    """A number's range, as far as that goes by its own value and limits."""
    value = amount(number, number.value)
    if number.span.is_time:
        reach: float = TIME_REACH_MIN
        limits = Limits(-DAY_MIN if origin(number.value) else 0, DAY_MIN, is_whole=True)
    elif _HOURS.intersection(number.address):
        reach = 1
        limits = Limits(0, 24, is_whole=value.is_integer())
    else:
        limits = limits or Limits(-math.inf, math.inf, is_whole=number.text.isdigit())
        reach = abs(value) * spread
        if limits.is_whole and value:
            reach = max(1, round(reach))
    low = min(value, max(_tidy(value - reach), limits.low))
    high = max(value, min(_tidy(value + reach), limits.high))
    return Range(number=number, low=low, high=high, is_whole=limits.is_whole)


def _tidy(number: float) -> float:
    """Without the stray last digits that arithmetic leaves."""
    return float(f"{number:.10g}")


def _ordered_sets(ranges: Iterable[Range]) -> list[list[str]]:
    """The keys of each set of numbers that must keep their order."""
    sets: defaultdict[object, list[str]] = defaultdict(list)
    for number in (one.number for one in ranges):
        named = [starts for starts in _IN_ORDER if any(is_under(number.key, start) for start in starts)]
        if named:
            sets[named[0]].append(number.key)
        elif isinstance(number.address[-1], int):
            sets[number.file, number.address[:-1]].append(number.key)
    return list(sets.values())


def _kept_apart(lower: Range, upper: Range) -> tuple[Range, Range]:
    """Two ranges that stop halfway between their values."""
    top = bottom = _tidy((lower.value + upper.value) / 2)
    if lower.is_whole or upper.is_whole:
        top = max(lower.value, math.floor(top))
        bottom = min(upper.value, top + 1)
    return replace(lower, high=min(lower.high, top)), replace(upper, low=max(upper.low, bottom))


def _tables(ranges: Iterable[Range]) -> list[dict[object, Range]]:
    """The ranges of each table or row, by their last key."""
    tables: defaultdict[object, dict[object, Range]] = defaultdict(dict)
    for one in ranges:
        tables[one.number.file, one.number.address[:-1]][one.number.address[-1]] = one
    return list(tables.values())


def _with_time_enough(table: dict[object, Range]) -> list[Range]:
    """A table's start, end and minutes, narrowed so that each takes at most a third of the spare time."""
    start, end = table.get("from") or table.get("opens"), table.get("until") or table.get("closes")
    times = [one for one in (start, end) if one and one.number.span.is_time]
    if len({origin(one.number.value) for one in times}) != 1:
        return []
    length = (end.value if end else DAY_MIN) - (start.value if start else 0)
    if length < 0:  # it passes midnight
        length += DAY_MIN
    minutes = table.get("minutes")
    least = _USUAL_VISIT_MIN if times[0].number.file == "customs.toml" else 0
    third = max(0, length - (minutes.value if minutes else least)) // 3

    narrowed = [replace(one, high=min(one.high, one.value + third)) for one in (start, minutes) if one]
    if end:
        narrowed.append(replace(end, low=max(end.low, end.value - third)))
    return narrowed


def _why_left_out(one: Range, assumptions: Assumptions, settings: Settings) -> str:
    number = one.number
    if {"around", *COORDINATES}.intersection(number.address):
        return "it is a coordinate, and no assumption about what people do"
    if number.address[0] == SETTINGS:
        return "it is the city's value for a setting, and those are screened under settings"
    if idle := why_idle(number, settings, assumptions):
        return idle
    if one.low == one.high:
        return "it is 0, or has no room to move, so it needs a range from you"
    return ""
