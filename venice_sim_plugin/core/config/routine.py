"""Routines: the text that users edit, its repair, and the blocks that it gives on each weekday.

A routine is blocks separated by semicolons, each `START-END LABEL [to DESTINATION] [on DAYS]`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ..base.text import clock, refuse_if_afternoon, refuse_unclear_span
from .almanac import DAY_NAMES, MIDNIGHT, TAGS, Among, Day, Moment, Period
from .vocabulary import Activity

LABELS: tuple[str, ...] = (
    Activity.HOME,
    Activity.SHOP,
    Activity.FREE_TIME,
    Activity.TRAVEL_TO_SHOP,
    Activity.TRAVEL_HOME,
    Activity.VISIT,
)
DAY_STARTS, DAY_ENDS = 5 * 60, 22 * 60
GRID = 30  # minutes; generated routines keep to it

_TIME = r"\d[\d:.h]*(?: ?[ap]\.?m\b\.?)?|sun(?:rise|set)(?:[+-]\d+)?"
_DAY = "(?:not )?(?:" + "|".join((*DAY_NAMES, *TAGS)) + ")"
_BLOCK = re.compile(
    rf"(?P<start>{_TIME}) ?[-\u2010-\u2015\u2212] ?(?P<end>{_TIME}):? "
    r"(?P<label>free time|travel to shop|travel home|\w+)"
    rf"(?: to (?P<to>.+?))?(?: on (?P<days>{_DAY}(?: ?[-,] ?{_DAY})*))?",
    re.IGNORECASE,
)

_BETWEEN = re.compile(r"[;\n]|,(?= ?\d\d?[:.]\d\d ?[-\u2013])")


class Block(NamedTuple):
    start: int  # minutes from midnight
    end: int  # over 1440 if the block runs into the next day
    label: str
    destination: str = ""
    custom: Any = None  # the custom that laid it, and the place that it chose

    def __str__(self) -> str:
        return f"{clock(self.start)}-{clock(self.end)} {self.label}{_to(self.destination)}"


class Special(NamedTuple):
    """A block that names its days, or follows the sun."""

    period: Period
    label: str
    destination: str

    def __str__(self) -> str:
        start, end, days = self.period[:3]
        return f"{start}-{end} {self.label}{_to(self.destination)}{f' on {days}' * any(days)}"


def _to(destination: str) -> str:
    return f" to {destination}" * bool(destination)


class Routine(NamedTuple):
    text: str
    daily: list[Block]  # from midnight to midnight
    special: list[Special]

    def over(self, blocks: list[Block], yesterday: Day, today: Day) -> list[Block]:
        """The day's blocks with the special ones laid over them."""
        for period, *what in self.special:
            blocks = paint(blocks, (Block(*stretch, *what) for stretch in period.on(yesterday, today)))
        return blocks


def routine_text(blocks: Iterable[Block | Special]) -> str:
    return "; ".join(map(str, blocks))


@lru_cache(2**14)
def parse_routine(text: str) -> tuple[Routine, tuple[str, ...]]:
    """A valid routine, and the repairs that it needed. Raises ValueError for text that is not one."""
    blocks: list[Block | Special] = []
    for part in filter(str.strip, _BETWEEN.split(text)):
        blocks.append(_block(" ".join(part.split()), blocks[-1] if blocks else None))
    if not blocks:
        raise ValueError("it is empty")
    daily = sorted(
        (block for block in blocks if isinstance(block, Block)), key=lambda block: (block.start, -block.end)
    )
    repairs = [
        f"{block} overlaps a later block and gives way to it"
        for block in daily
        if any(
            other[2:] != block[2:]
            and block.start <= other.start + shift < block.end
            and (shift or n > daily.index(block))
            for n, other in enumerate(daily)
            for shift in (0, MIDNIGHT)
        )
    ]
    filled = []
    for piece in _whole_day(daily):
        start, end = max(piece.start, DAY_STARTS), min(piece.end, DAY_ENDS)
        if piece.label == Activity.NIGHT and start < end:
            gap = Block(
                start, end, Activity.HOME if start == DAY_STARTS or end == DAY_ENDS else Activity.FREE_TIME
            )
            repairs.append(f"a gap is filled with {gap}")
            filled.append(gap)
        elif piece.label != Activity.NIGHT:
            filled.append(piece)
    day = merge(filled)
    if len(day) > 1 and (day[0].start, day[-1].end) == (0, MIDNIGHT) and day[0][2:] == day[-1][2:]:
        day = [*day[1:-1], day[-1]._replace(end=MIDNIGHT + day[0].end)]
    special = [block for block in blocks if isinstance(block, Special)]
    return Routine(routine_text([*day, *special]), _whole_day(day), special), tuple(repairs)


def _block(text: str, before: Block | Special | None) -> Block | Special:
    if not (match := _BLOCK.fullmatch(text)):
        raise ValueError(
            f"'{text}' is not a block such as '08:00-12:00 SHOP' or '09:00-10:00 VISIT to religious on sun'"
        )
    start, end, label = (
        Moment.parse(match["start"]),
        Moment.parse(match["end"]),
        match["label"].upper().replace(" ", "_"),
    )
    if label not in LABELS:
        raise ValueError(f"the label in '{text}' is not one of {', '.join(LABELS)}")
    if (label == Activity.VISIT) != bool(match["to"]):
        raise ValueError(f"in '{text}', a VISIT needs 'to' and a destination, and no other label takes one")
    if start == end or (start, end) == (Moment(MIDNIGHT), Moment(0)):
        raise ValueError(f"'{text}' starts and ends at the same time")
    refuse_unclear_span(match["start"], match["end"])
    if not start.after:
        start = Moment(start.minute % MIDNIGHT)
    if match["days"] or start.after or end.after:
        return Special(Period(start, end, Among.of_days(match["days"] or "")), label, match["to"] or "")
    if isinstance(before, Block) and start.minute < before.start:
        refuse_if_afternoon(match["start"], before.end)
    return Block(start.minute, end.minute + MIDNIGHT * (end.minute <= start.minute), label, match["to"] or "")


def merging(blocks: Iterable[Block]) -> Iterator[Block]:
    """Join neighbours that are alike."""
    held = None
    for block in blocks:
        if held and held.end == block.start and held[2:] == block[2:]:
            block = Block(held.start, *block[1:])
        elif held:
            yield held
        held = block
    if held:
        yield held


def merge(blocks: Iterable[Block]) -> list[Block]:
    return list(merging(blocks))


def paint(day: list[Block], blocks: Iterable[Block], shift: int = 0) -> list[Block]:
    """The day with each block, moved by `shift` minutes, laid over it in turn."""
    for block in blocks:
        start, end = max(0, block.start + shift), min(MIDNIGHT, block.end + shift)
        if start < end:
            day = [
                *(old if old.end <= start else old._replace(end=start) for old in day if old.start < start),
                Block(start, end, *block[2:]),
                *(old if old.start >= end else old._replace(start=end) for old in day if old.end > end),
            ]
    return day


def _whole_day(daily: list[Block]) -> list[Block]:
    return paint(paint([Block(0, MIDNIGHT, Activity.NIGHT)], daily, -MIDNIGHT), daily)
