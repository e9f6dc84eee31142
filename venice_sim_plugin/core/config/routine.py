"""Routines: the text that users edit, its repair, and the blocks that it gives on each weekday.

A routine is blocks separated by semicolons, each `START-END LABEL [to DESTINATION] [on DAYS]`.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from ..base.text import clock, refuse_if_afternoon, refuse_unclear_span
from .almanac import DAY_NAMES, MIDNIGHT, TAGS, Among, Day, Moment, Period
from .vocabulary import Activity

# The activities that a routine may name.
LABELS: tuple[str, ...] = (
    Activity.HOME,
    Activity.SHOP,
    Activity.FREE_TIME,
    Activity.TRAVEL_TO_SHOP,
    Activity.TRAVEL_HOME,
    Activity.VISIT,
)
# The panel's words for them, which a routine may have too.
_OTHER_WORDS = {"AT_HOME": "HOME", "AT_WORK": "SHOP", "FREE": "FREE_TIME"}
# The waking day, in minutes from midnight. A gap in a routine is filled within it, and is night outside it.
DAY_STARTS = 5 * 60
DAY_ENDS = 22 * 60
GRID = 30  # minutes; generated routines keep to it

_TIME = r"\d[\d:.h]*(?: ?[ap]\.?m\b\.?)?|sun(?:rise|set)(?:[+-]\d+)?"  # 08:00, 8 pm or sunset-30
_DASH = r"[-\u2010-\u2015\u2212]"  # a hyphen, or whatever a word processor makes of one
_DAY = "(?:not )?(?:" + "|".join((*DAY_NAMES, *TAGS)) + ")"
_BLOCK = re.compile(
    rf"(?P<start>{_TIME}) ?{_DASH} ?(?P<end>{_TIME}):? "
    r"(?P<label>free time|travel to shop|travel home|at home|at work|\w+)"
    r"(?: to (?P<to>.+?))?"
    rf"(?: on (?P<days>{_DAY}(?: ?[-,] ?{_DAY})*))?",
    re.IGNORECASE,
)
# A semicolon, a new line, or a comma before a start such as "08:00-".
_BETWEEN_BLOCKS = re.compile(r"[;\n]|,(?= ?\d\d?[:.]\d\d ?[-\u2013])")
_START = attrgetter("start")
_END = attrgetter("end")


class Block(NamedTuple):
    """A stretch of a day that is given to one activity."""

    start: int  # minutes from midnight
    end: int  # over 1440 if the block runs into the next day
    label: str  # an Activity
    destination: str = ""  # of a visit, as the routine names it
    # None in a routine. On a block that a custom lays, it is the pair (custom, place), whose place is None
    # unless the custom is a visit. Places are the engine's, which this package cannot import, hence Any.
    custom: Any = None

    def is_like(self, other: Block) -> bool:
        """Whether the two differ in nothing but their times."""
        return (
            self.label == other.label
            and self.destination == other.destination
            and self.custom == other.custom
        )

    def with_times(self, start: int, end: int) -> Block:
        """The same block from `start` until `end`."""
        return Block(start, end, self.label, self.destination, self.custom)

    def __str__(self) -> str:
        return f"{clock(self.start)}-{clock(self.end)} {_activity_text(self.label, self.destination)}"


class SpecialBlock(NamedTuple):
    """A block that names its days, or follows the sun."""

    period: Period
    label: str  # an Activity
    destination: str

    def on(self, yesterday: Day, today: Day) -> list[Block]:
        """The ordinary blocks that it gives today."""
        stretches = self.period.on(yesterday, today)
        return [Block(start, end, self.label, self.destination) for start, end in stretches]

    def __str__(self) -> str:
        text = f"{self.period.start}-{self.period.end} {_activity_text(self.label, self.destination)}"
        days = str(self.period.days)
        return f"{text} on {days}" if days else text


def _activity_text(label: str, destination: str) -> str:
    return f"{label} to {destination}" if destination else label


class Routine(NamedTuple):
    """Someone's usual day, with no gaps or overlaps."""

    text: str  # as repaired
    daily: list[Block]  # from midnight to midnight
    special: list[SpecialBlock]
    destinations: tuple[str, ...]  # of its visits, each once

    def over(self, blocks: list[Block], yesterday: Day, today: Day) -> list[Block]:
        """The day's blocks with the special ones laid over them."""
        for special_block in self.special:
            blocks = paint(blocks, special_block.on(yesterday, today))
        return blocks


def routine_text(blocks: Iterable[Block | SpecialBlock]) -> str:
    """The text that `parse_routine` reads as these blocks."""
    return "; ".join(map(_block_text, blocks))


@lru_cache(2**12)
def _block_text(block: Block | SpecialBlock) -> str:
    """A block as text. Thousands of routines are made of a few hundred blocks."""
    return str(block)


def with_block(routine: Routine, block: Block) -> str:
    """The text of a routine with one more block laid over every day. Its special blocks stay."""
    day = [laid for laid in merge(paint(routine.daily, [block])) if laid.label != Activity.NIGHT]
    repaired, _repairs = parse_routine(routine_text([*day, *routine.special]))
    return repaired.text


def merge(blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with neighbours that are alike joined into one."""
    merged: list[Block] = []
    for block in blocks:
        if merged and merged[-1].end == block.start and merged[-1].is_like(block):
            merged[-1] = block.with_times(merged[-1].start, block.end)
        else:
            merged.append(block)
    return merged


def paint(day: list[Block], blocks: Iterable[Block], shift: int = 0) -> list[Block]:
    """The day with each block, moved by `shift` minutes, laid over it in turn.

    What a block covers is cut away from those beneath it, and what lies outside the day is dropped. The
    day's own blocks must be in order, and not overlap.
    """
    for block in blocks:
        start = max(0, block.start + shift)
        end = min(MIDNIGHT, block.end + shift)
        if start >= end:
            continue
        if (start, end) != (block.start, block.end):
            block = block.with_times(start, end)
        before = day[: bisect_left(day, start, key=_START)]
        if before and before[-1].end > start:
            before[-1] = before[-1].with_times(before[-1].start, start)
        after = day[bisect_right(day, end, key=_END) :]
        if after and after[0].start < end:
            after[0] = after[0].with_times(end, after[0].end)
        day = [*before, block, *after]
    return day


@lru_cache(2**14)
def parse_routine(text: str) -> tuple[Routine, tuple[str, ...]]:
    """A valid routine, and the repairs that it needed. Raises ValueError for text that is not one."""
    blocks = _parse_blocks(text)
    special = [block for block in blocks if isinstance(block, SpecialBlock)]
    daily = [block for block in blocks if isinstance(block, Block)]
    daily.sort(key=lambda block: (block.start, -block.end))  # so that a block is painted over a longer one

    repairs = []
    if not _follow_one_another(daily):
        giving_way = [block for block in daily if _gives_way(block, daily)]
        repairs = [f"{block} overlaps a later block and gives way to it" for block in giving_way]
    waking_day = []
    whole_day = _whole_day(daily)
    for block in whole_day:
        if block.label != Activity.NIGHT:
            waking_day.append(block)
        elif filler := _filler_for(block):
            repairs.append(f"a gap is filled with {filler}")
            waking_day.append(filler)
    repaired = _joined_over_midnight(merge(waking_day))

    if repaired != daily:
        whole_day = _whole_day(repaired)
    destinations = [block.destination for block in whole_day] + [block.destination for block in special]
    routine = Routine(
        text=routine_text([*repaired, *special]),
        daily=whole_day,
        special=special,
        destinations=tuple(dict.fromkeys(filter(None, destinations))),
    )
    return routine, tuple(repairs)


def _parse_blocks(text: str) -> list[Block | SpecialBlock]:
    blocks: list[Block | SpecialBlock] = []
    for part in _BETWEEN_BLOCKS.split(text):
        if part.strip():
            previous = blocks[-1] if blocks else None
            blocks.append(_parse_block(" ".join(part.split()), previous))
    if not blocks:
        raise ValueError("it is empty")
    return blocks


@lru_cache(2**14)
def _parse_block(text: str, previous: Block | SpecialBlock | None) -> Block | SpecialBlock:
    """Read one block. The `previous` one shows whether a start such as 5:00 may mean the afternoon."""
    match = _BLOCK.fullmatch(text)
    if not match:
        raise ValueError(
            f"'{text}' is not a block such as '08:00-12:00 SHOP' or '09:00-10:00 VISIT to religious on sun'"
        )
    start = Moment.parse(match["start"])
    end = Moment.parse(match["end"])
    label = match["label"].upper().replace(" ", "_")
    label = _OTHER_WORDS.get(label, label)
    destination = match["to"] or ""
    days = match["days"] or ""

    if label not in LABELS:
        raise ValueError(f"the label in '{text}' is not one of {', '.join(LABELS)}")
    if (label == Activity.VISIT) != bool(destination):
        raise ValueError(f"in '{text}', a VISIT needs 'to' and a destination, and no other label takes one")
    if start == end or (start == Moment(MIDNIGHT) and end == Moment(0)):
        raise ValueError(f"'{text}' starts and ends at the same time")
    refuse_unclear_span(match["start"], match["end"])

    if start == Moment(MIDNIGHT):
        start = Moment(0)
    if days or start.after or end.after:
        return SpecialBlock(Period(start, end, Among.of_days(days)), label, destination)
    if isinstance(previous, Block) and start.minute < previous.start:
        refuse_if_afternoon(match["start"], previous.end)
    end_minute = end.minute if start.minute < end.minute else end.minute + MIDNIGHT
    return Block(start.minute, end_minute, label, destination)


def _follow_one_another(daily: list[Block]) -> bool:
    """Whether each of the sorted blocks ends before the next starts, and the last by midnight."""
    next_starts = [*(block.start for block in daily[1:]), MIDNIGHT]
    return all(block.end <= start for block, start in zip(daily, next_starts, strict=False))


def _gives_way(block: Block, daily: list[Block]) -> bool:
    """Whether a different block starts during this one: a later one of today's, or any of tomorrow's."""
    later_blocks = daily[daily.index(block) + 1 :]
    starts = [other.start for other in later_blocks if not other.is_like(block)]
    starts += [other.start + MIDNIGHT for other in daily if not other.is_like(block)]
    return any(block.start <= start < block.end for start in starts)


def _filler_for(gap: Block) -> Block | None:
    """What fills the waking part of a gap, if it has any: home at either end of the day, else free time."""
    start = max(gap.start, DAY_STARTS)
    end = min(gap.end, DAY_ENDS)
    if start >= end:
        return None
    at_an_end_of_the_day = start == DAY_STARTS or end == DAY_ENDS
    return Block(start, end, Activity.HOME if at_an_end_of_the_day else Activity.FREE_TIME)


def _joined_over_midnight(day: list[Block]) -> list[Block]:
    """The day with its last and first blocks as one, if they are alike and meet at midnight."""
    if len(day) < 2:
        return day
    first, *middle, last = day
    if first.start == 0 and last.end == MIDNIGHT and first.is_like(last):
        return [*middle, last.with_times(last.start, MIDNIGHT + first.end)]
    return day


def _whole_day(daily: list[Block]) -> list[Block]:
    """Blocks from midnight to midnight: night, under what runs on from yesterday, under today's own."""
    night = [Block(0, MIDNIGHT, Activity.NIGHT)]
    with_yesterdays = paint(night, daily, shift=-MIDNIGHT)
    return paint(with_yesterdays, daily)
