"""Makes someone's routine by rule. The trade sets the hours; the archetype moves them and fills the rest.

Times are minutes from midnight. The order of the random draws is part of what a seed stands for.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from ..config.almanac import MIDNIGHT
from ..config.archetypes import Archetype
from ..config.routine import DAY_ENDS, DAY_STARTS, GRID, Block
from ..config.trades_and_places import Trade
from ..config.vocabulary import Activity

# Gives the persona's next random number, from 0 up to 1.
Draw: TypeAlias = Callable[[], float]

# Each time is moved by one of these numbers of half hours, so it stays as it is in half of all cases.
_SHIFTS = (-1, 0, 0, 1)
_MORNING_OUT_MIN = 60
_LATEST_MIDDAY_BREAK = 12 * 60 + 30
_SHORTEST_SHIFT_MIN = 120
# When someone with no work goes out.
_IDLE_MORNING = 10 * 60
_IDLE_EVENING = 17 * 60

_AT_HOME = Block(DAY_STARTS, DAY_ENDS, Activity.HOME)


class Circumstances(NamedTuple):
    """What shapes someone's routine, besides their trade and their archetype."""

    commutes: bool
    has_several_shops: bool
    dinner: int | None = None  # when their household dines; if None, the middle of their work settles it
    can_dine_at_home: bool = True  # which they cannot if they work far from it
    has_free_time: bool = True


def usual_day(trade: Trade, archetype: Archetype, draw: Draw, circumstances: Circumstances) -> list[Block]:
    """The layers of a routine. The day starts out as all at home, and each later block is laid over it."""
    if trade.opens != trade.closes:
        return _working_day(trade, archetype, draw, circumstances)
    return _day_without_work(archetype, draw) if circumstances.has_free_time else [_AT_HOME]


def _working_day(trade: Trade, archetype: Archetype, draw: Draw, circumstances: Circumstances) -> list[Block]:
    if not circumstances.has_free_time:
        archetype = replace(archetype, morning_out=0, evening_out=-GRID, dines_at_home=1)
    commutes = circumstances.commutes
    opens = _about(trade.opens + archetype.opens, draw)
    opens = min(max(opens, 0), MIDNIGHT - 2 * GRID)
    # An archetype keeps nobody at work after the day's end, though their trade may.
    latest_closing = max(DAY_ENDS, _rounded_down(trade.closes))
    closes = min(_about(trade.closes + archetype.closes, draw), latest_closing)
    closes = max(closes, opens + GRID)

    blocks = [_AT_HOME]
    blocks += _morning(opens, archetype, draw, commutes=commutes)
    blocks.append(Block(opens, closes, Activity.SHOP))
    blocks += _midday_break(opens, closes, archetype, draw, circumstances)
    blocks += _evening(closes, archetype, draw, commutes=commutes)
    return blocks


def _day_without_work(archetype: Archetype, draw: Draw) -> list[Block]:
    """At home, but for some free time in the morning and in the evening."""
    morning = _about(_IDLE_MORNING, draw)
    evening = _about(_IDLE_EVENING, draw)
    evening_out_min = max(GRID, _rounded_down(archetype.evening_out))
    return [
        _AT_HOME,
        Block(morning, morning + _MORNING_OUT_MIN, Activity.FREE_TIME),
        Block(evening, min(evening + evening_out_min, DAY_ENDS), Activity.FREE_TIME),
    ]


def _morning(opens: int, archetype: Archetype, draw: Draw, *, commutes: bool) -> list[Block]:
    """Perhaps some free time, and then the way to the shop."""
    # The early risers leave with time in hand; the others arrive as they are due.
    is_early_riser = archetype.opens < 0
    leaves = opens - GRID if commutes and is_early_riser else opens
    blocks = []
    goes_out = leaves - _MORNING_OUT_MIN
    if draw() < archetype.morning_out and goes_out > DAY_STARTS:
        blocks.append(Block(goes_out, leaves, Activity.FREE_TIME))
    blocks.append(Block(leaves, opens, Activity.TRAVEL_TO_SHOP))
    return blocks


def _midday_break(
    opens: int, closes: int, archetype: Archetype, draw: Draw, circumstances: Circumstances
) -> list[Block]:
    """A break at home or in free time; none if it does not fit between opening and closing."""
    halfway = (opens + closes) // 2
    starts = _about(min(_LATEST_MIDDAY_BREAK, halfway), draw)
    dinner = circumstances.dinner
    if dinner is not None and opens + _SHORTEST_SHIFT_MIN <= dinner <= closes - 2 * _SHORTEST_SHIFT_MIN:
        starts = dinner
    length = round(archetype.midday_break / GRID) * GRID
    # Several shops are taken in turn, block by block, so the work must come in two blocks.
    if circumstances.has_several_shops:
        length = max(length, GRID)
    ends = starts + length
    if starts <= opens or ends >= closes:
        return []
    if draw() < archetype.dines_at_home and circumstances.can_dine_at_home:
        return [Block(starts, ends, Activity.HOME)]
    return [Block(starts, ends, Activity.FREE_TIME)] if circumstances.has_free_time else []


def _evening(closes: int, archetype: Archetype, draw: Draw, *, commutes: bool) -> list[Block]:
    """Any free time after work, and then the way home."""
    goes_home = _about(closes + archetype.evening_out, draw)
    goes_home = min(max(goes_home, closes), DAY_ENDS)
    blocks = [Block(closes, goes_home, Activity.FREE_TIME)]
    if commutes and closes <= goes_home < DAY_ENDS - GRID:
        blocks.append(Block(goes_home, goes_home + GRID, Activity.TRAVEL_HOME))
    return blocks


def _about(minute: int, draw: Draw) -> int:
    """The nearest half hour, or by chance the one before or after it."""
    shift = _SHIFTS[int(draw() * len(_SHIFTS))]
    return (round(minute / GRID) + shift) * GRID


def _rounded_down(minutes: int) -> int:
    return minutes // GRID * GRID
