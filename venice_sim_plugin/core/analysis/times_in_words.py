"""Reads the span of time that a question asks about, and says when something was."""

import re
from typing import NamedTuple

from ..base.text import DAY_S, HOUR_S, clock
from ..config.almanac import DAY_NAMES

# The hours for which each phrase stands. The first that a question has counts.
_PARTS_OF_DAY = {
    r"morning|dawn|woke|rose|got up|get up": (4, 12),
    r"(before|until|by) (noon|midday)": (4, 12),
    r"at (noon|midday)": (12, 12),
    r"noon|midday|dinner ?time": (11, 15),
    r"evening|tonight|last night|after (work|dark|sunset|supper)": (17, 24),
    r"afternoon": (12, 18),
}
_NUMBER_WORDS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_CLOCK_TIME = re.compile(
    rf"\bat (?P<hour>\d\d?|{'|'.join(_NUMBER_WORDS)})(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>am|pm)?\b"
)
_VAGUE_HOURS = {"an": 1, "couple of": 2, "few": 3}
_HOURS_AGO = re.compile(rf"\b(\d\d?|{'|'.join([*_NUMBER_WORDS, *_VAGUE_HOURS])}) hours? ago\b")
_EARLIEST_H = 6  # "at five" is taken for the afternoon


class Span(NamedTuple):
    """A stretch of a run, in seconds."""

    start_s: int
    end_s: int


class Today(NamedTuple):
    """What is needed of the day on which a question is put."""

    weekday: int  # Monday is 0
    sunset_s: int  # from midnight


def span_asked(question: str, now_s: int, today: Today, *, looks_ahead: bool) -> Span | None:
    """The span that a question in lower case names; None if it names none."""
    if since := _HOURS_AGO.search(question):
        hours = _NUMBER_WORDS.index(since[1]) + 1 if since[1] in _NUMBER_WORDS else _VAGUE_HOURS.get(since[1])
        second = now_s - (hours or int(since[1])) * HOUR_S
        return Span(second, second + 1)
    if re.search(r"\b(next (hour|few hours|couple)|just now|just before)\b", question):
        return Span(now_s, now_s + 2 * HOUR_S) if looks_ahead else Span(now_s - HOUR_S, now_s + 1)

    days_on = _days_on(question, today, looks_ahead=looks_ahead)
    midnight_s = (now_s // DAY_S + (days_on or 0)) * DAY_S

    if time := _CLOCK_TIME.search(question):
        second = midnight_s + _second_of_day(time, question)
        return Span(second, second + 1)
    if re.search(r"\b(at|by|around) (sunset|dusk|nightfall|sundown)\b", question):
        return Span(midnight_s + today.sunset_s, midnight_s + today.sunset_s + 1)
    for phrase, (from_h, until_h) in _PARTS_OF_DAY.items():
        if re.search(rf"\b({phrase})\b", question):
            return Span(midnight_s + from_h * HOUR_S, midnight_s + until_h * HOUR_S + 1)
    return None if days_on is None else Span(midnight_s, midnight_s + DAY_S)


def _days_on(question: str, today: Today, *, looks_ahead: bool) -> int | None:
    """How many days from today lies the day that a question names; None if it names none."""
    days_on = None
    if re.search(r"\b(yesterday|last night)\b", question):
        days_on = -1
    elif re.search(r"\b(tomorrow|when you (get up|wake|rise))\b", question):
        days_on = 1
    elif re.search(r"\b(today|the day so far)\b", question):
        days_on = 0
    elif looks_ahead and re.search(r"\b(feast|festa|carnival|week|days ahead|coming days)\b", question):
        days_on = 1
    for number, name in enumerate(DAY_NAMES):
        if name in question:
            days_on = (number - today.weekday) % 7 if looks_ahead else -((today.weekday - number) % 7)
    return days_on


def _second_of_day(time: re.Match[str], question: str) -> int:
    """The second for which a time such as "at five" stands."""
    hour = int(time["hour"]) if time["hour"].isdigit() else _NUMBER_WORDS.index(time["hour"]) + 1
    is_after_noon = time["half"] == "pm" or re.search("afternoon|evening|night", question)
    is_unmarked = not (time["half"] or time["minute"] or "morning" in question)
    if hour < 12 and (is_after_noon or (is_unmarked and hour < _EARLIEST_H)):
        hour += 12
    return hour * HOUR_S + 60 * int(time["minute"] or 0)


def when_in_words(time_s: int, now_s: int) -> str:
    """Such as "at 09:30", "yesterday at 17:05" or "3 days ago"."""
    days_ago = now_s // DAY_S - time_s // DAY_S
    if days_ago > 1:
        return f"{days_ago} days ago"
    at_the_time = f"at {clock(time_s % DAY_S // 60)}"
    return f"yesterday {at_the_time}" if days_ago else at_the_time
