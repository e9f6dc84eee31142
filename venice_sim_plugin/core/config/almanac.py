"""The calendar: weekdays, feasts, seasons and the sun. Times are solar: the sun is highest at 12:00."""

from __future__ import annotations

import math
import re
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from ..base.text import clock, minutes, refuse_unclear_span
from .entries import Entry

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SEASONS = ("carnival", "lent", "theatre")
TAGS = (*WEEKDAYS, "feast", "market", *SEASONS)
MIDNIGHT = 24 * 60
PERIOD_KEYS = "from until days first_day last_day"
_BY_THE_SUN = re.compile(r"(sunrise|sunset)([+-]\d{1,3})?")
_FIXED, _MOVABLE = re.compile(r"(\d\d)-(\d\d)"), re.compile(r"easter([+-]\d{1,2})?")


class Day(NamedTuple):
    date: date
    tags: frozenset[str]
    feast: str
    sunrise: int  # minutes from midnight
    sunset: int


class Moment(NamedTuple):
    """A time of day: "06:30", "sunrise" or "sunset-30"."""

    minute: int
    after: str = ""

    @classmethod
    def parse(cls, text: str) -> Moment:
        if match := _BY_THE_SUN.fullmatch(text.replace(" ", "").lower()):
            return cls(int(match[2] or 0), match[1])
        return cls(minutes(text))

    def on(self, day: Day) -> int:
        return min(max(getattr(day, self.after) + self.minute, 0), MIDNIGHT) if self.after else self.minute

    def __str__(self) -> str:
        return f"{self.after}{self.minute:+}".removesuffix("+0") if self.after else clock(self.minute)


class Among(NamedTuple):
    """A condition such as "sat, sun" or "sat, not feast": any of the first words, and none after "not"."""

    wanted: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Among:
        halves = [*re.split(r"\bnot\b", text.lower(), maxsplit=1), ""][:2]
        return cls(*(tuple(word for part in half.split(",") if (word := part.strip())) for half in halves))

    @classmethod
    def of_days(cls, text: str) -> Among:
        return cls(*(_tags(half) for half in cls.parse(text)))

    def holds(self, words: frozenset[str] | set[str]) -> bool:
        return words.isdisjoint(self.barred) and not (self.wanted and words.isdisjoint(self.wanted))

    def __str__(self) -> str:
        return ",".join([*self.wanted, *([f"not {','.join(self.barred)}"] if self.barred else [])])


def _tags(words: tuple[str, ...]) -> tuple[str, ...]:
    found = set()
    for word in words:
        ends = [each[:3] if (each := part.strip()) in DAY_NAMES else each for part in word.split("-")]
        if len(ends) == 2 and set(ends) <= set(WEEKDAYS):
            first, last = map(WEEKDAYS.index, ends)
            ends = [WEEKDAYS[(first + step) % 7] for step in range((last - first) % 7 + 1)]
        elif len(ends) > 1 or ends[0] not in TAGS:
            raise ValueError(f"'{word}' is not one of {', '.join(TAGS)}, nor a range such as mon-fri")
        found.update(ends)
    return tuple(sorted(found, key=TAGS.index))


class Period(NamedTuple):
    """A stretch of each fitting day. One that ends before it starts runs into the next day."""

    start: Moment
    end: Moment
    days: Among = Among()
    first: date = date.min
    last: date = date.max

    @classmethod
    def parse(cls, entry: Entry) -> Period:
        start, end = entry.parsed("from", Moment.parse, "00:00"), entry.parsed("until", Moment.parse, "24:00")
        entry.parsed("until", partial(refuse_unclear_span, entry.parsed("from", str, "00:00")), "24:00")
        first, last = entry.get("first_day", date, date.min), entry.get("last_day", date, date.max)
        if start == end or last < first:
            raise entry.fault(
                "from and until are the same" if start == end else "last_day is before first_day"
            )
        return cls(start, end, entry.parsed("days", Among.of_days, ""), first, last)

    def applies(self, day: Day) -> bool:
        return self.days.holds(day.tags) and self.first <= day.date <= self.last

    def on(self, yesterday: Day, today: Day) -> list[tuple[int, int]]:
        """Its stretches within today, in minutes."""
        start, end = self.start.on(today), self.end.on(today)
        if start < end:
            return [(start, end)] * self.applies(today)
        # Times by the sun can also cross, as 07:00 and sunrise do in summer. That is no night.
        if (self.start.after or self.end.after) and not end <= MIDNIGHT // 2 <= start:
            return []
        return [(0, end)] * self.applies(yesterday) + [(start, MIDNIGHT)] * self.applies(today)


def easter(year: int) -> date:
    """By the Gregorian computus."""
    cycle, (century, rest) = year % 19, divmod(year, 100)
    moon = (19 * cycle + century - century // 4 - (century - (century + 8) // 25 + 1) // 3 + 15) % 30
    to_sunday = (32 + 2 * (century % 4) + 2 * (rest // 4) - moon - rest % 4) % 7
    return date(year, 3, 22) + timedelta(moon + to_sunday - 7 * ((cycle + 11 * moon + 22 * to_sunday) // 451))


def sun_times(day: date, latitude: float) -> tuple[int, int]:
    """Sunrise and sunset in minutes, for the sun's upper edge with refraction, to within a few minutes."""
    days = (day - date(2000, 1, 1)).days
    anomaly = math.radians(357.528 + 0.9856003 * days)
    longitude = math.radians(280.460 + 0.9856474 * days + 1.915 * math.sin(anomaly))
    declination, place = (
        math.asin(math.sin(math.radians(23.45)) * math.sin(longitude)),
        math.radians(latitude),
    )
    height = math.sin(math.radians(-0.833)) - math.sin(place) * math.sin(declination)
    half = round(
        4 * math.degrees(math.acos(min(max(height / math.cos(place) / math.cos(declination), -1), 1)))
    )
    return 720 - half, 720 + half


class Calendar:
    """calendar.toml explains each entry."""

    def __init__(self, table: dict[str, Any]) -> None:
        entry = Entry(table, "", "market_days feasts seasons shops")
        self._markets = entry.parsed("market_days", Among.of_days)
        self._feasts: dict[str, str] = entry.get("feasts", dict)
        seasons = Entry(entry.get("seasons", dict), "seasons", " ".join(SEASONS))
        self._seasons = [(name, *span) for name in SEASONS for span in seasons.get(name, list, [])]
        shops: dict[str, str] = entry.get("shops", dict)
        self._shops = {
            name: str(Among.of_days(days)) for name, days in {"usual": shops["usual"], **shops}.items()
        }
        self.day(date(2000, 1, 1), 0)  # which finds any date that is none

    def shop_days(self, community: str, category: str) -> str:
        return next(self._shops[name] for name in (community, category, "usual") if name in self._shops)

    def day(self, day: date, latitude: float) -> Day:
        feasts = [
            name for name, when in self._feasts.items() if _falls(when, day.year) == (day.month, day.day)
        ]
        tags = {WEEKDAYS[day.weekday()], *(["feast"] if feasts else [])}
        for name, first, last in self._seasons:
            start, today, end = _falls(first, day.year), (day.month, day.day), _falls(last, day.year)
            if start <= today <= end if start <= end else not end < today < start:
                tags.add(name)
        tags |= {"market"} if self._markets.holds(tags) else set()
        return Day(day, frozenset(tags), " and ".join(feasts), *sun_times(day, latitude))


def _falls(when: str, year: int) -> tuple[int, int]:
    if match := _MOVABLE.fullmatch(when):
        day = easter(year) + timedelta(int(match[1] or 0))
    elif match := _FIXED.fullmatch(when):
        day = date(2000, int(match[1]), int(match[2]))
    else:
        raise ValueError(f"'{when}' is not a day such as 12-25 or easter+39")
    return day.month, day.day
