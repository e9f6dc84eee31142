"""The calendar: weekdays, feasts, seasons and the sun. Times are solar: the sun is highest at 12:00."""

from __future__ import annotations

import math
import re
from collections.abc import Set
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from ..base.text import DAY_MIN, NOON_MIN, clock, minutes, refuse_unclear_span, split_list
from .entries import Entry
from .shapes import TEXT_PAIRS

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SEASONS = ("carnival", "lent", "theatre", "summer", "winter")
TAGS = (*WEEKDAYS, "feast", "market", *SEASONS)  # all that can be said of a day
MIDNIGHT = DAY_MIN  # the one at a day's end, in minutes
PERIOD_KEYS = ("from", "until", "days", "first_day", "last_day")

_BY_THE_SUN = re.compile(r"(?P<event>sunrise|sunset)(?P<minutes>[+-]\d{1,3})?")
_FIXED_DAY = re.compile(r"(?P<month>\d\d)-(?P<day>\d\d)")
_MOVABLE_DAY = re.compile(r"easter(?P<days>[+-]\d{1,2})?")
_A_LEAP_YEAR = 2000


class Day(NamedTuple):
    """One date, with what the calendar says of it."""

    date: date
    tags: frozenset[str]  # those of TAGS that apply
    feast: str  # its name, or empty
    sunrise: int  # minutes from midnight
    sunset: int


class Moment(NamedTuple):
    """A time of day: "06:30", "sunrise" or "sunset-30"."""

    minute: int
    after: str = ""  # what the minutes count from: "sunrise", "sunset", or if empty, midnight

    @classmethod
    def parse(cls, text: str) -> Moment:
        """Read a time of day. Raises ValueError for text that is none."""
        if match := _BY_THE_SUN.fullmatch(text.replace(" ", "").lower()):
            return cls(minute=int(match["minutes"] or 0), after=match["event"])
        return cls(minutes(text))

    def on(self, day: Day) -> int:
        """The minute of that day at which it falls."""
        if not self.after:
            return self.minute
        sun_minute = day.sunrise if self.after == "sunrise" else day.sunset
        return min(max(sun_minute + self.minute, 0), MIDNIGHT)

    def __str__(self) -> str:
        if not self.after:
            return clock(self.minute)
        return f"{self.after}{self.minute:+}" if self.minute else self.after


class Among(NamedTuple):
    """A condition such as "sat, sun" or "sat, not feast": any of the first words, and none after "not"."""

    wanted: tuple[str, ...] = ()  # if there are none, anything will do that is not barred
    barred: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Among:
        """Read a condition on any words, such as trades or parishes."""
        wanted, *barred = re.split(r"\bnot\b", text.lower(), maxsplit=1)
        return cls(wanted=split_list(wanted), barred=split_list(barred[0]) if barred else ())

    @classmethod
    def of_days(cls, text: str) -> Among:
        """Read a condition on a day's tags, which may hold ranges such as "mon-fri"."""
        condition = cls.parse(text)
        return cls(wanted=_as_tags(condition.wanted), barred=_as_tags(condition.barred))

    def holds(self, words: Set[str]) -> bool:
        """Whether something that these words describe meets the condition."""
        if not words.isdisjoint(self.barred):
            return False
        return not self.wanted or not words.isdisjoint(self.wanted)

    def __str__(self) -> str:
        parts = list(self.wanted)
        if self.barred:
            parts.append(f"not {','.join(self.barred)}")
        return ",".join(parts)


def parse_months(text: str) -> frozenset[int]:
    """Read months by their numbers, as "4-9", "10-3" or "6"."""
    match = re.fullmatch(r"(1[0-2]|[1-9])(?: ?- ?(1[0-2]|[1-9]))?", text.strip())
    if not match:
        raise ValueError(f"'{text}' is not a month or a span of months, such as 6 or 10-3")
    first, last = int(match[1]), int(match[2] or match[1])
    return frozenset((first - 1 + step) % 12 + 1 for step in range((last - first) % 12 + 1))


def _as_tags(words: tuple[str, ...]) -> tuple[str, ...]:
    """The tags that these words stand for, each once, in the order of TAGS."""
    tags = {tag for word in words for tag in _tags_of_word(word)}
    return tuple(sorted(tags, key=TAGS.index))


def _tags_of_word(word: str) -> list[str]:
    """The one tag of "feast" or "sunday", or all the weekdays of a range such as "fri-mon"."""
    ends = [_short_day_name(end.strip()) for end in word.split("-")]
    if len(ends) == 1 and ends[0] in TAGS:
        return ends
    if len(ends) == 2 and set(ends) <= set(WEEKDAYS):
        first, last = map(WEEKDAYS.index, ends)
        length = (last - first) % 7 + 1
        return [WEEKDAYS[(first + step) % 7] for step in range(length)]
    raise ValueError(
        f"'{word}' is not one of {', '.join(WEEKDAYS)}, feast, market, nor a season of calendar.toml, "
        "nor a range such as mon-fri"
    )


def _short_day_name(word: str) -> str:
    return WEEKDAYS[DAY_NAMES.index(word)] if word in DAY_NAMES else word


class Period(NamedTuple):
    """A stretch of each fitting day. One that ends before it starts runs into the next day."""

    start: Moment
    end: Moment
    days: Among = Among()
    first: date = date.min  # the first date on which it can start
    last: date = date.max

    @classmethod
    def parse(cls, entry: Entry) -> Period:
        """Read an entry's PERIOD_KEYS. With none of them, the period is all of every day."""
        start = entry.parsed("from", Moment.parse, default="00:00")
        end = entry.parsed("until", Moment.parse, default="24:00")
        start_as_written = entry.text("from", default="00:00")
        entry.parsed("until", partial(refuse_unclear_span, start_as_written), default="24:00")
        first = entry.date("first_day", default=date.min)
        last = entry.date("last_day", default=date.max)
        if start == end:
            raise entry.fault("from and until are the same")
        if last < first:
            raise entry.fault("last_day is before first_day")
        days = entry.parsed("days", Among.of_days, default="")
        return cls(start=start, end=end, days=days, first=first, last=last)

    def applies(self, day: Day) -> bool:
        """Whether the period starts on that day."""
        return self.days.holds(day.tags) and self.first <= day.date <= self.last

    def on(self, yesterday: Day, today: Day) -> list[tuple[int, int]]:
        """Its stretches within today, each as its first and last minute. One may have begun yesterday."""
        start = self.start.on(today)
        end = self.end.on(today)
        if start < end:
            return [(start, end)] if self.applies(today) else []

        # Times by the sun can also cross, as 07:00 and sunrise do in summer. That is no night.
        follows_the_sun = self.start.after or self.end.after
        if follows_the_sun and not end <= NOON_MIN <= start:
            return []
        stretches = []
        if self.applies(yesterday):
            stretches.append((0, end))
        if self.applies(today):
            stretches.append((start, MIDNIGHT))
        return stretches


def easter(year: int) -> date:
    """Easter Sunday of that year, by the Gregorian calendar."""
    import dateutil.easter  # late, since the dock must load with any package missing

    return dateutil.easter.easter(year)


def sun_times(day: date, latitude: float) -> tuple[int, int]:
    """Sunrise and sunset in minutes, for the sun's upper edge with refraction, to within a few minutes.

    The usual low-precision formulae place the sun on the ecliptic. Its declination and the latitude then
    give the hour angle: how far the earth turns between sunrise and noon.
    """
    days_since_2000 = (day - date(2000, 1, 1)).days
    mean_anomaly = math.radians(357.528 + 0.9856003 * days_since_2000)
    sun_longitude = math.radians(280.460 + 0.9856474 * days_since_2000 + 1.915 * math.sin(mean_anomaly))
    earths_tilt = math.radians(23.45)
    declination = math.asin(math.sin(earths_tilt) * math.sin(sun_longitude))

    altitude_at_sunrise = math.radians(-0.833)  # of the sun's centre
    latitude_rad = math.radians(latitude)
    height = math.sin(altitude_at_sunrise) - math.sin(latitude_rad) * math.sin(declination)
    cosine = height / math.cos(latitude_rad) / math.cos(declination)
    hour_angle = math.degrees(math.acos(min(max(cosine, -1), 1)))  # near a pole the sun may not rise or set
    half_day_min = round(4 * hour_angle)  # the earth turns by a degree in four minutes
    return NOON_MIN - half_day_min, NOON_MIN + half_day_min


class _YearlyDay(NamedTuple):
    """A day that comes each year: on a fixed date, or so many days after Easter."""

    month_and_day: tuple[int, int] | None = None
    days_after_easter: int = 0

    @classmethod
    def parse(cls, text: str) -> _YearlyDay:
        if match := _MOVABLE_DAY.fullmatch(text):
            return cls(days_after_easter=int(match["days"] or 0))
        if match := _FIXED_DAY.fullmatch(text):
            day = date(_A_LEAP_YEAR, int(match["month"]), int(match["day"]))  # refuses one that no year has
            return cls(month_and_day=(day.month, day.day))
        raise ValueError(f"'{text}' is not a day such as 12-25 or easter+39")

    def in_year(self, year: int) -> tuple[int, int]:
        """The month and the day on which it falls."""
        if self.month_and_day:
            return self.month_and_day
        day = easter(year) + timedelta(self.days_after_easter)
        return day.month, day.day


class _YearlySpan(NamedTuple):
    """The days from one yearly day to another, with both. It may pass the new year."""

    first: _YearlyDay
    last: _YearlyDay

    def includes(self, day: date) -> bool:
        first = self.first.in_year(day.year)
        last = self.last.in_year(day.year)
        today = (day.month, day.day)
        if first <= last:
            return first <= today <= last
        return today >= first or today <= last


def _parse_spans(pairs: list[list[str]]) -> list[_YearlySpan]:
    return [_YearlySpan(_YearlyDay.parse(first), _YearlyDay.parse(last)) for first, last in pairs]


def _parse_seasons(table: Entry) -> dict[str, list[_YearlySpan]]:
    return {name: table.parsed(name, _parse_spans, shape=TEXT_PAIRS) for name in table}


class Calendar:
    """The city's feasts, seasons, market days and shops' days. calendar.toml explains each entry."""

    def __init__(self, file: Entry) -> None:
        file.check_keys(("market_days", "feasts", "seasons", "southern_seasons", "shops", "half_days"))
        self._market_days = file.parsed("market_days", Among.of_days)
        feasts = file.table("feasts")
        self._feasts = {name: feasts.parsed(name, _YearlyDay.parse) for name in feasts}
        self._seasons = _parse_seasons(file.table("seasons", SEASONS))
        southern = _parse_seasons(file.table("southern_seasons", SEASONS, default={}))
        self._southern_seasons = self._seasons | southern
        shops = file.table("shops")
        self._shop_days = {name: str(shops.parsed(name, Among.of_days)) for name in ("usual", *shops)}
        half_days = file.table("half_days", default={})
        self._half_days = {name: str(half_days.parsed(name, Among.of_days)) for name in half_days}

    def half_days(self, community: str, category: str) -> str:
        """The further days on which a trade's shops open until noon. A community keeps to its own days."""
        return "" if community in self._shop_days else self._half_days.get(category, "")

    def shop_days(self, community: str, category: str) -> str:
        """The days on which a shop takes customers: its community's, else its trade's, else the usual."""
        for name in (community, category):
            if name in self._shop_days:
                return self._shop_days[name]
        return self._shop_days["usual"]

    def day(self, day: date, latitude: float) -> Day:
        """What the calendar says of that date, with the sun's times at that latitude."""
        tags = {WEEKDAYS[day.weekday()]}
        today = (day.month, day.day)
        feasts = [name for name, feast_day in self._feasts.items() if feast_day.in_year(day.year) == today]
        if feasts:
            tags.add("feast")
        seasons = self._southern_seasons if latitude < 0 else self._seasons
        for season, spans in seasons.items():
            if any(span.includes(day) for span in spans):
                tags.add(season)
        if self._market_days.holds(tags):
            tags.add("market")
        sunrise, sunset = sun_times(day, latitude)
        return Day(date=day, tags=frozenset(tags), feast=" and ".join(feasts), sunrise=sunrise, sunset=sunset)
