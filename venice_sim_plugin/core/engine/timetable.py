"""Lays the calendar's customs over people's routines, day by day. Times here are in minutes."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ..config.almanac import MIDNIGHT, Day, Moment
from ..config.context import RunContext
from ..config.customs import Custom
from ..config.routine import Block, paint
from ..config.scenario import Rule
from ..config.vocabulary import Activity
from .participants import Participants
from .person import Person
from .venues import Venues
from .visits import Days, Visits, on_own_clock

_CURFEW_MARGIN_MIN = 10  # people are indoors this long before a curfew begins

Hours = Sequence[tuple[int, int]]  # the start and end of each stretch of a day in which a custom holds


class Customs:
    """The customs and curfews of a run, in the order in which they are laid.

    Customs are of three sorts. Some only *relabel* certain blocks, as Sunday turns work into free time. A
    *binding* one replaces whatever is there. A *visit* is fitted in wherever the others leave room for it.
    """

    def __init__(
        self,
        *,
        customs: Sequence[Custom],
        only: Mapping[Custom, frozenset[str]],
        day: Callable[[int], Day],
        context: RunContext,
    ) -> None:
        """`day` gives a day by its number in the run.

        `only` has the ids of the only people to whom some customs apply, as those whom a curfew binds.
        """
        self._in_order = sorted(customs, key=_is_visit)
        self.only = only
        self.day = day
        self.context = context
        self.hours_on = cache(self._hours_on)

    def _hours_on(self, day_number: int) -> dict[Custom, Hours]:
        """The customs that hold on a day, each with its hours.

        The days before and after the run are not lived, and need no customs: a custom that runs on past
        midnight, such as last night's curfew, is among today's.
        """
        if not 0 <= day_number < self.context.settings.days:
            return {}
        yesterday, today = self.day(day_number - 1), self.day(day_number)
        in_season = [custom for custom in self._in_order if today.date.month in custom.months]
        return {custom: hours for custom in in_season if (hours := custom.period.on(yesterday, today))}


def curfew_custom(rule: Rule) -> Custom:
    """The binding custom that keeps people indoors from a little before a curfew until just after it.

    A start or an end at midnight is not moved, so that the custom stays within the curfew's days.
    """
    start = rule.period.start
    if start != Moment(0):
        start = Moment(start.minute - _CURFEW_MARGIN_MIN, start.after)
    end = rule.period.end
    if end != Moment(MIDNIGHT):
        end = Moment(end.minute + 1, end.after)
    return Custom(name=rule.name, period=rule.period._replace(start=start, end=end), label=Activity.NIGHT)


class Timetable:
    """Some people's days as blocks: their routines, with the customs that they keep laid over them.

    A day is laid out for all of them together, when the first comes to it. People who share a routine share
    one list of blocks, for as long as the same is laid over it. So no list is ever changed.
    """

    def __init__(
        self, customs: Customs, venues: Venues | None, people: Sequence[Person], offsets_min: Sequence[int]
    ) -> None:
        """Blocks are timed by each person's own clock, which makes them so many `offsets_min` late.

        Without `venues`, no visits are laid.
        """
        self._customs = customs
        self._people = people
        self._offsets_min = offsets_min
        self._days: dict[int, dict[int, list[Block]]] = {}  # by the day's number and the person's rank
        self._participants = Participants(people, customs.only, customs.context)
        self._visits = Visits(people, offsets_min, self._participants, venues) if venues else None

    def take_day(self, rank: int, number: int) -> list[Block]:
        """Someone's day from midnight to midnight, which can be had once. The run's first day is 0."""
        if number not in self._days:
            self._days[number] = dict(enumerate(self.lay_out(number)))
        return self._days[number].pop(rank)

    def lay_out(self, number: int) -> Days:
        """Everyone's day, made in layers of which each covers those before it.

        They are the daily routine, the customs that relabel it, the routine's blocks for special days, the
        binding customs, and the visits. So a routine's own "SHOP on sun" outlasts Sunday closing, which only
        relabels, but yields to a curfew, which binds.
        """
        yesterday, today = self._customs.day(number - 1), self._customs.day(number)
        todays_customs = self._customs.hours_on(number)
        days = [person.routine.daily for person in self._people]
        for custom, hours in todays_customs.items():
            if _only_relabels(custom):
                self._lay(custom, hours, days, today)
        for rank, person in enumerate(self._people):
            if person.routine.special:
                days[rank] = person.routine.over(days[rank], yesterday, today)
        for custom, hours in todays_customs.items():
            if _is_visit(custom):
                self._lay_visits(custom, hours, days, today)
            elif not _only_relabels(custom):
                self._lay(custom, hours, days, today)
        return days

    def _lay(self, custom: Custom, hours: Hours, days: Days, today: Day) -> None:
        """Lay a custom that relabels or binds over the days of those who keep it."""
        days_before = list(days)  # kept, so that no new list is given one of their ids
        laid: dict[tuple[int, int], list[Block]] = {}
        for (rank,), _, _ in self._participants.draw(custom, today):
            offset_min = self._offsets_min[rank]
            key = (id(days_before[rank]), offset_min)
            if key not in laid:
                laid[key] = _with_custom(days[rank], custom, hours, offset_min)
            days[rank] = laid[key]

    def _lay_visits(self, custom: Custom, hours: Hours, days: Days, today: Day) -> None:
        if self._visits is None:
            return
        for repetition in range(custom.times):
            turnouts = self._participants.draw(custom, today, repetition)
            for stretch in hours:
                self._visits.lay(custom, stretch, turnouts, days, today)


def _with_custom(blocks: list[Block], custom: Custom, hours: Hours, offset_min: int) -> list[Block]:
    """A day with a custom laid over it that relabels or binds."""
    for true_start, true_end in hours:
        start = on_own_clock(true_start, offset_min)
        end = on_own_clock(true_end, offset_min)
        if custom.over:
            blocks = paint(blocks, _relabelled(custom, blocks, start, end))
        else:
            blocks = paint(blocks, [Block(start, end, custom.label, custom=(custom, None))])  # with no place
    return blocks


def _is_visit(custom: Custom) -> bool:
    return custom.label == Activity.VISIT


def _only_relabels(custom: Custom) -> bool:
    """Whether a custom is neither binding nor a visit."""
    return bool(custom.over) and not _is_visit(custom)


def _relabelled(custom: Custom, blocks: list[Block], start: int, end: int) -> list[Block]:
    """The parts between `start` and `end` of the blocks that a custom may replace, with its label."""
    return [
        Block(max(block.start, start), min(block.end, end), custom.label)
        for block in blocks
        if block.label in custom.over and block.start < end and block.end > start
    ]
