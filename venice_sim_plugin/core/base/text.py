"""Small conversions of text: folding, clock times, lists of ids, and wording for messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

HOUR_S = 3600
DAY_H = 24
DAY_S = 86_400
DAY_MIN = 24 * 60
NOON_MIN = 12 * 60


_CLOCK_TIME = re.compile(
    r"(?P<hour>\d{1,2})"
    r"(?:[:.h](?P<minute>\d\d)(?::00)?|h)?"  # a spreadsheet adds seconds
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
)
_BARE_HOUR = re.compile(r"[1-9]([:.h][\d:]*)?")  # a time with no leading zero, and no am or pm
_ONE_PM_MIN = 13 * 60


def fold(text: str) -> str:
    """The text in lower case, with no accents and single spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return " ".join(text.lower().split())


@lru_cache(2048)
def minutes(time: str) -> int:
    """Minutes from midnight for a time from 00:00 to 24:00, also written 6:00, 06.00, 6h00, 6 or 6 am."""
    refusal = ValueError(f"'{time}' is not a time of day such as 06:30")
    match = _CLOCK_TIME.fullmatch(fold(time))
    if not match:
        raise refusal
    hour = int(match["hour"])
    minute = int(match["minute"] or 0)
    if match["half"]:
        if not 1 <= hour <= 12:
            raise refusal
        hour %= 12  # 12 am is midnight, and 12 pm is noon
        if match["half"] == "p":
            hour += 12
    if minute >= 60 or hour * 60 + minute > DAY_MIN:
        raise refusal
    return hour * 60 + minute


def refuse_unclear_span(start: str, end: str) -> None:
    """Raise ValueError if one of two times is read as the morning's, but may well be the afternoon's.

    That is so of the end of 9:00-5:00, and of the start of 1-5 pm. Times such as "sunset" always pass.
    """
    if not (_CLOCK_TIME.fullmatch(fold(start)) and _CLOCK_TIME.fullmatch(fold(end))):
        return
    start_min = minutes(start)
    end_min = minutes(end)
    if end_min < start_min < _ONE_PM_MIN:
        refuse_if_afternoon(end, start_min)
    elif "p" in end.lower() and start_min + NOON_MIN < end_min:
        refuse_if_afternoon(start, start_min)


def refuse_if_afternoon(time: str, after: int) -> None:
    """Raise ValueError for a time such as 5:00, if as the afternoon's it comes at or `after` that minute.

    A leading zero or 'am' makes it plain that the morning is meant.
    """
    if not _BARE_HOUR.fullmatch(time):
        return
    morning = minutes(time)
    afternoon = morning + NOON_MIN
    if afternoon >= after:
        raise ValueError(f"'{time}' may mean the afternoon, so write {clock(afternoon)} or {clock(morning)}")


@lru_cache(2**12)
def clock(minute: int) -> str:
    """The time of day, such as 06:30, with the day's end as 24:00."""
    if minute != DAY_MIN:
        minute %= DAY_MIN
    return f"{minute // 60:02}:{minute % 60:02}"


def day_and_time(seconds: int) -> str:
    """A second of a run in words, such as "day 2, 06:30"."""
    whole_days, second_of_day = divmod(seconds, DAY_S)
    return f"day {whole_days + 1}, {clock(second_of_day // 60)}"


def split_list(text: str, separator: str = ",") -> tuple[str, ...]:
    """The items of a list that is written as text, each trimmed. Empty ones are dropped."""
    return tuple(filter(None, map(str.strip, text.split(separator))))


@lru_cache(2**14)
def tokens(text: str) -> tuple[str, ...]:
    """The upper-case values of a comma-separated cell."""
    return split_list(text.upper())


def join_ids(ids: Iterable[str]) -> str:
    """Several ids as one cell, with semicolons between them."""
    return ";".join(ids)


def split_ids(text: str) -> list[str]:
    """The ids in a cell that has semicolons between them."""
    return list(split_list(text, ";"))


def some(names: Sequence[str], most: int = 5) -> str:
    """The first few names of a list, and how many more there are, for a message."""
    listed = ", ".join(names[:most])
    if len(names) > most:
        return f"{listed} and {len(names) - most:,} more"
    return listed


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 row" or "2,000 rows". Give a `plural` that is not made with s."""
    if count != 1:
        noun = plural or f"{noun}s"
    return f"{count:,} {noun}"


def listed_in_words(names: Sequence[str]) -> str:
    """Names within a sentence: "a", "a and b", or "a, b and c"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def with_article(noun: str) -> str:
    """The noun after "a", or after "an" if it starts with a vowel."""
    article = "an" if noun[:1].lower() in "aeiou" else "a"
    return f"{article} {noun}"
