"""Lays the calendar's customs over people's routines, day by day. Times here are in minutes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..base.chance import keyed_triples
from ..config.almanac import MIDNIGHT, Day, Moment
from ..config.context import RunContext
from ..config.customs import Custom
from ..config.routine import Block, paint
from ..config.scenario import Rule
from ..config.vocabulary import Activity
from .person import Person
from .venues import Outing, Venues

_CURFEW_MARGIN_MIN = 10  # people are indoors this long before a curfew begins
_BETWEEN_VISITS_MIN = 25  # a custom's visit keeps this far from other visits, and from binding customs
_VISITS_START_EVERY_MIN = 5

Hours = Sequence[tuple[int, int]]  # the start and end of each stretch of a day in which a custom holds


class _Keeper(NamedTuple):
    """Someone who keeps a custom on one day, with their random numbers for it, each from 0 to 1."""

    rank: int  # their position among the people
    start_chance: float  # when a visit starts
    place_chance: float  # where it leads


class Customs:
    """The customs and curfews of a run, in the order in which they are laid, and the places of their visits.

    Customs are of three sorts. Some only *relabel* certain blocks, as Sunday turns work into free time. A
    *binding* one replaces whatever is there. A *visit* is fitted in wherever the others leave room for it.
    """

    def __init__(
        self,
        *,
        customs: Sequence[Custom],
        curfews: Mapping[Custom, Collection[str]],
        venues: Venues,
        day: Callable[[int], Day],
        context: RunContext,
    ) -> None:
        """`curfews` has the ids of those whom each binds. `day` gives a day by its number in the run."""
        self._in_order = sorted([*customs, *curfews], key=_is_visit)
        self.curfews = curfews
        self.venues = venues
        self.day = day
        self.archetypes = context.assumptions.archetypes
        self.settings = context.settings
        self.hours_on = cache(self._hours_on)

    def _hours_on(self, day_number: int) -> dict[Custom, Hours]:
        """The customs that hold on a day, each with its hours.

        The days before and after the run are not lived, and need no customs: a custom that runs on past
        midnight, such as last night's curfew, is among today's.
        """
        if not 0 <= day_number < self.settings.days:
            return {}
        yesterday, today = self.day(day_number - 1), self.day(day_number)
        return {custom: hours for custom in self._in_order if (hours := custom.period.on(yesterday, today))}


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

    def __init__(self, customs: Customs, people: Sequence[Person], offsets_min: Sequence[int]) -> None:
        """Blocks are timed by each person's own clock, which makes them so many `offsets_min` late."""
        self._customs = customs
        self._people = people
        self._offsets_min = offsets_min
        self._days: dict[int, dict[int, list[Block]]] = {}  # by the day's number and the person's rank
        self._ranks_open_to = cache(self._find_ranks_open_to)
        self._words = cache(self._find_words)

    def take_day(self, rank: int, number: int) -> list[Block]:
        """Someone's day from midnight to midnight, which can be had once. The run's first day is 0."""
        if number not in self._days:
            self._days[number] = dict(enumerate(self._lay_out(number)))
        return self._days[number].pop(rank)

    def _lay_out(self, number: int) -> list[list[Block]]:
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
                self._lay(custom, hours, days, self._keepers(custom, today))
        for rank, person in enumerate(self._people):
            if person.routine.special:
                days[rank] = person.routine.over(days[rank], yesterday, today)
        for custom, hours in todays_customs.items():
            if _is_visit(custom):
                keepers = self._keepers(custom, today)
                for stretch in hours:
                    self._lay_visits(custom, stretch, days, keepers, today)
            elif not _only_relabels(custom):
                self._lay(custom, hours, days, self._keepers(custom, today))
        return days

    # Who keeps a custom

    def _keepers(self, custom: Custom, today: Day) -> list[_Keeper]:
        """Those to whom a custom applies, and who are drawn to keep it on that day."""
        ranks = self._ranks_open_to(custom)
        if custom.share >= 1 and not custom.by_liking and not _is_visit(custom):  # nothing depends on chance
            return [_Keeper(rank, 0, 0) for rank in ranks]

        people = [self._people[rank] for rank in ranks]
        shares = np.full(len(people), custom.share, float)
        if custom.by_liking:
            likings = {name: kind.likes[custom.by_liking] for name, kind in self._customs.archetypes.items()}
            shares *= [likings.get(person.archetype, 1) for person in people]
        purpose = f"{custom.name} {today.date}"
        chances = keyed_triples(self._customs.settings.seed, purpose, [person.agent_id for person in people])
        keeping = np.flatnonzero(chances[:, 0] < shares).tolist()
        return [_Keeper(ranks[row], *chances[row, 1:].tolist()) for row in keeping]

    def _find_ranks_open_to(self, custom: Custom) -> list[int]:
        """Those whom a curfew binds, or whom a custom does not rule out by their trade or another trait."""
        if custom in self._customs.curfews:
            bound = self._customs.curfews[custom]
            return [rank for rank, person in enumerate(self._people) if person.agent_id in bound]
        is_open_to = np.ones(len(self._people), bool)
        for trait, among in custom.who:
            word_of_rank, words = self._words(trait)
            is_open_to &= np.array([among.holds({word.lower()}) for word in words], bool)[word_of_rank]
        return list(np.flatnonzero(is_open_to).tolist())

    def _find_words(self, trait: str) -> tuple[np.ndarray, np.ndarray]:
        """The number of each person's word for a trait, such as "baker", and the different words."""
        word_of_rank, words = pd.factorize(
            np.array([getattr(person, trait) for person in self._people], object)
        )
        return word_of_rank, words

    # Laying it over their days

    def _lay(self, custom: Custom, hours: Hours, days: list[list[Block]], keepers: list[_Keeper]) -> None:
        """Lay a custom that is no visit over its keepers' days, once for all whose days and clocks agree."""
        days_before = days.copy()  # which keeps them alive, so that no other list is given one of their ids
        laid: dict[tuple[int, int], list[Block]] = {}
        for rank, _, _ in keepers:
            offset_min = self._offsets_min[rank]
            key = (id(days_before[rank]), offset_min)
            if key not in laid:
                laid[key] = _with_custom(days[rank], custom, hours, offset_min)
            days[rank] = laid[key]

    def _lay_visits(
        self,
        custom: Custom,
        stretch: tuple[int, int],
        days: list[list[Block]],
        keepers: list[_Keeper],
        today: Day,
    ) -> None:
        """Give each keeper a visit in one stretch of a custom's hours, to a place that is open throughout.

        There is none if no start is free, or if no place suits the start that is drawn. No other is tried.
        """
        start_of_rank = {}
        outings = []
        for rank, start_chance, place_chance in keepers:
            offset_min = self._offsets_min[rank]
            earliest, latest_end = (_on_own_clock(minute, offset_min) for minute in stretch)
            starts = _free_starts(custom, days[rank], earliest, latest_end)
            if starts:
                start = start_of_rank[rank] = starts[int(start_chance * len(starts))]
                outings.append(self._outing(rank, days[rank], start, start + custom.minutes, place_chance))

        places = self._customs.venues.choose(custom, today, outings)
        for (rank, start), place in zip(start_of_rank.items(), places, strict=True):
            if place is not None:
                visit = Block(start, start + custom.minutes, Activity.VISIT, custom=(custom, place))
                days[rank] = paint(days[rank], [visit])

    def _outing(self, rank: int, blocks: list[Block], start: int, end: int, chance: float) -> Outing:
        """What the place of someone's visit between these two minutes must suit."""
        person = self._people[rank]
        is_at_work = any(
            block.start <= start < block.end and block.label == Activity.SHOP for block in blocks
        )
        # The next custom must be reached in time. The walk back is taken to be as long as the walk there,
        # so the place may be no further off than the time that is left after the visit.
        gaps_to_later_customs = [block.start - end for block in blocks if block.custom and block.start >= end]
        return Outing(
            person=person,
            origin=person.shops[0] if is_at_work else person.home,  # the first, whatever the shift
            start_s=60 * (start + self._offsets_min[rank]),
            furthest_s=60 * min(gaps_to_later_customs, default=MIDNIGHT),
            chance=chance,
        )


def _with_custom(blocks: list[Block], custom: Custom, hours: Hours, offset_min: int) -> list[Block]:
    """A day with a custom laid over it that relabels or binds."""
    for true_start, true_end in hours:
        start = _on_own_clock(true_start, offset_min)
        end = _on_own_clock(true_end, offset_min)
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


def _on_own_clock(minute: int, offset_min: int) -> int:
    """A true time of day as someone's own clock shows it. Midnight stays where it is.

    Customs keep the true time, so they are laid as much earlier as the clock will later move them on.
    """
    return minute if minute in (0, MIDNIGHT) else minute - offset_min


def _relabelled(custom: Custom, blocks: list[Block], start: int, end: int) -> list[Block]:
    """The parts between `start` and `end` of the blocks that a custom may replace, with its label."""
    return [
        Block(max(block.start, start), min(block.end, end), custom.label)
        for block in blocks
        if block.label in custom.over and block.start < end and block.end > start
    ]


def _free_starts(custom: Custom, blocks: list[Block], earliest: int, latest_end: int) -> list[int]:
    """The minutes at which a custom's visit could start, within its hours and clear of what it must spare.

    A visit may replace the activities in the custom's `over`, which by default are home, shop, night and
    free time. It never replaces another visit or a binding custom. This goes through the blocks that must
    be spared, and takes the starts in the gap before each.
    """
    starts: list[int] = []
    free_from = earliest
    for block in blocks:
        if block.label in custom.over and not block.custom:
            continue
        margin = _BETWEEN_VISITS_MIN if block.custom or block.label == Activity.VISIT else 0
        free_until = min(block.start - margin, latest_end)
        starts += range(free_from, free_until - custom.minutes + 1, _VISITS_START_EVERY_MIN)
        free_from = max(free_from, block.end + margin)
    starts += range(free_from, latest_end - custom.minutes + 1, _VISITS_START_EVERY_MIN)
    return starts
