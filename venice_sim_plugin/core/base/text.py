"""Small conversions of text: folding, clock times and lists of ids."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

DAY_S, _NOON = 86_400, 12 * 60
# What the map's legend tells apart, with its colours in styles/positions.qml.
STATES = {"at home": "#b5ada0", "keeping shop": "#0072b2", "at leisure": "#009e73", "visiting": "#f0e442"}
STATES |= {"walking": "#d55e00", "on a ferry": "#1b1b1b"}
CLOCK = r"(\d{1,2})(?:[:.h](\d\d)(?::00)?|h)?(?: ?([ap])\.?m\.?)?"
_HOMES = {
    "house row": "a house rented under this name",
    "house-and-shop row": "at the shop, which is also a dwelling",
    "first row": "no house found; put at the first row",
    "unknown": "unknown; put at the shop",
    "drawn": "unknown; drawn from dwellings nearby",
}


def fold(text: str) -> str:
    """Lower case, with no accents and single spaces."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(text.lower().split())


@lru_cache(2048)
def minutes(clock: str) -> int:
    """Minutes from midnight for a time from 00:00 to 24:00, also written 6:00, 06.00, 6h00, 6 or 6 am."""
    if match := re.fullmatch(CLOCK, fold(clock)):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour * 60 + minute <= 1440):
            return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + minute
    raise ValueError(f"'{clock}' is not a time of day such as 06:30")


def refuse_unclear_span(start: str, end: str) -> None:
    """In 9:00-5:00 and 1-5 pm, a time that is read as the morning's may well be the afternoon's."""
    if not all(re.fullmatch(CLOCK, fold(each)) for each in (start, end)):
        return
    first, last = minutes(start), minutes(end)
    if last < first < 13 * 60:
        refuse_if_afternoon(end, first)
    elif "p" in end.lower() and first + _NOON < last:
        refuse_if_afternoon(start, first)


def refuse_if_afternoon(time: str, after: int) -> None:
    """If it has no leading zero or 'am', and as an afternoon's it would come at or `after` that minute."""
    if re.fullmatch(r"[1-9]([:.h][\d:]*)?", time) and (later := minutes(time) + _NOON) >= after:
        raise ValueError(
            f"'{time}' may mean the afternoon, so write {clock(later)} or {clock(later - _NOON)}"
        )


def clock(minute: int) -> str:
    """The time of day, with the day's end as 24:00."""
    minute = minute if minute == 1440 else minute % 1440
    return f"{minute // 60:02}:{minute % 60:02}"


def day_and_time(seconds: int) -> str:
    return f"day {seconds // DAY_S + 1}, {clock(seconds % DAY_S // 60)}"


@lru_cache(2**14)
def tokens(text: str) -> tuple[str, ...]:
    """The upper-case values of a comma-separated cell."""
    return tuple(token for part in text.upper().split(",") if (token := part.strip()))


def join_ids(ids: Iterable[str]) -> str:
    return ";".join(ids)


def split_ids(text: str) -> list[str]:
    return [each for part in text.split(";") if (each := part.strip())]


def some(names: Sequence[str], most: int = 5) -> str:
    """The first few names of a list, for a message."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def home_in_words(basis: str) -> str:
    return _HOMES.get(basis, basis or "as given")


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"
