"""Lays the calendar's customs over someone's routine, day by day. Times here are in minutes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ..base.chance import keyed_triple
from ..config.almanac import MIDNIGHT, Day, Moment
from ..config.context import RunContext
from ..config.customs import WHO, Custom
from ..config.routine import Block, paint
from ..config.scenario import Rule
from ..config.vocabulary import Activity
from .person import Person
from .venues import Venues

_CURFEW_MARGIN_MIN = 10  # people are indoors this long before a curfew begins
_BETWEEN_VISITS_MIN = 25  # a custom's visit keeps this far from other visits, and from binding customs
_VISITS_START_EVERY_MIN = 5
_BLOCKS_BEFORE_THE_RUN = 2  # the last of the evening before, which say where someone is as the run starts


class _PersonsDay(NamedTuple):
    """Whose day is being laid out, and which."""

    person: Person
    number: int  # 0 is the run's first day
    offset_min: int  # by which the person's own clock will later move all their blocks


class _Chances(NamedTuple):
    """The random numbers, each from 0 to 1, of one person for one custom on one day."""

    keeping: float  # whether they keep it at all
    start: float  # when a visit starts
    place: float  # where it leads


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
    """Gives anyone's days as blocks: their routine, with the customs that they keep laid over it.

    Customs are of three sorts. Some only *relabel* certain blocks, as Sunday turns work into free time. A
    *binding* one replaces whatever is there. A *visit* is fitted in wherever the others leave room for it.
    """

    def __init__(
        self,
        *,
        customs: Sequence[Custom],
        curfews: Mapping[str, list[Custom]],
        venues: Venues,
        day: Callable[[int], Day],
        context: RunContext,
    ) -> None:
        """`curfews` are those that bind each agent, by its id. `day` gives a day by its number in the run."""
        self._customs = customs
        self._curfews = curfews
        self._venues = venues
        self._day = day
        self._archetypes = context.assumptions.archetypes
        self._settings = context.settings
        self._hours = cache(self._find_hours)
        self._customs_open_to = cache(self._find_customs_open_to)

    def blocks(self, person: Person, offset_min: int) -> Iterator[Block]:
        """Someone's blocks from the evening before the run to the day after it, in minutes from its start.

        The times are those of the person's own clock, which makes them `offset_min` late.
        """
        customs = self._customs_of(person)
        for number in range(-1, self._settings.days + 1):
            blocks = self._blocks_of_day(_PersonsDay(person, number, offset_min), customs)
            if number < 0:
                blocks = blocks[-_BLOCKS_BEFORE_THE_RUN:]
            midnight = number * MIDNIGHT
            for block in blocks:
                yield Block(
                    start=midnight + block.start,
                    end=midnight + block.end,
                    label=block.label,
                    destination=block.destination,
                    custom=block.custom,
                )

    def _customs_of(self, person: Person) -> list[Custom]:
        """The customs and curfews that apply to someone. Visits come last, to fit around the rest."""
        traits = person.traits()
        open_by_trait = [self._customs_open_to(trait, traits[trait]) for trait in WHO]
        open_to_person = frozenset.intersection(*open_by_trait)
        customs = [custom for custom in self._customs if custom in open_to_person]
        customs += self._curfews.get(person.agent_id, [])
        return sorted(customs, key=_is_visit)

    def _find_customs_open_to(self, trait: str, word: str) -> frozenset[Custom]:
        """The customs that do not rule out someone of whom this is true, such as the trade "baker"."""
        return frozenset(
            custom
            for custom in self._customs
            if all(among.holds({word.lower()}) for name, among in custom.who if name == trait)
        )

    def _find_hours(self, custom: Custom, day_number: int) -> Sequence[tuple[int, int]]:
        """The start and end of each stretch of a day in which a custom holds. There may be none."""
        return custom.period.on(self._day(day_number - 1), self._day(day_number))

    def _blocks_of_day(self, day: _PersonsDay, customs: list[Custom]) -> list[Block]:
        """One day from midnight to midnight, made in layers of which each covers those before it.

        They are the daily routine, the customs that relabel it, the routine's blocks for special days, the
        binding customs, and the visits. So a routine's own "SHOP on sun" outlasts Sunday closing, which only
        relabels, but yields to a curfew, which binds.

        The days before and after the run are not lived, and need no customs: a custom that runs on past
        midnight, such as last night's curfew, is among today's `_hours`.
        """
        todays_customs = []
        if 0 <= day.number < self._settings.days:
            todays_customs = [custom for custom in customs if self._hours(custom, day.number)]

        routine = day.person.routine
        blocks = routine.daily
        for custom in todays_customs:
            if _only_relabels(custom):
                blocks = self._lay(custom, blocks, day)
        blocks = routine.over(blocks, self._day(day.number - 1), self._day(day.number))
        for custom in todays_customs:
            if not _only_relabels(custom):
                blocks = self._lay(custom, blocks, day)
        return blocks

    def _lay(self, custom: Custom, blocks: list[Block], day: _PersonsDay) -> list[Block]:
        """The day's blocks with a custom laid over them, if the person is drawn to keep it on that day."""
        share = self._share_who_keep(custom, day.person)
        chances = _Chances(keeping=0, start=0, place=0)
        if share < 1 or _is_visit(custom):  # otherwise nothing depends on chance
            purpose = f"{custom.name} {self._day(day.number).date}"
            chances = _Chances(*keyed_triple(self._settings.seed, purpose, day.person.agent_id))
        if chances.keeping >= share:
            return blocks

        for true_start, true_end in self._hours(custom, day.number):
            start = _on_own_clock(true_start, day.offset_min)
            end = _on_own_clock(true_end, day.offset_min)
            if _is_visit(custom):
                starts = _free_starts(custom, blocks, start, end)
                new_blocks = self._draw_visit(custom, blocks, starts, day, chances)
            elif custom.over:
                new_blocks = _relabelled(custom, blocks, start, end)
            else:
                new_blocks = [Block(start, end, custom.label, custom=(custom, None))]  # with no place
            blocks = paint(blocks, new_blocks)
        return blocks

    def _share_who_keep(self, custom: Custom, person: Person) -> float:
        """How likely someone is to keep a custom on one day. Some customs go by the archetype's likings."""
        if custom.by_liking and person.archetype in self._archetypes:
            return custom.share * self._archetypes[person.archetype].likes[custom.by_liking]
        return custom.share

    def _draw_visit(
        self, custom: Custom, blocks: list[Block], starts: list[int], day: _PersonsDay, chances: _Chances
    ) -> list[Block]:
        """The block of a visit at one of the free `starts`, to a place that is open throughout.

        The list is empty if there is no free start, or if no place suits the one that is drawn. No other
        start is tried.
        """
        if not starts:
            return []
        start = starts[int(chances.start * len(starts))]
        end = start + custom.minutes

        is_at_work = any(
            block.label == Activity.SHOP and block.start <= start < block.end for block in blocks
        )
        # The next custom must be reached in time. The walk back is taken to be as long as the walk there,
        # so the place may be no further off than the time that is left after the visit.
        gaps_to_later_customs = [block.start - end for block in blocks if block.custom and block.start >= end]
        place = self._venues.choose(
            custom,
            day.person,
            origin=day.person.shops[0] if is_at_work else day.person.home,  # the first, whatever the shift
            day=self._day(day.number),
            start_s=60 * (start + day.offset_min),
            furthest_s=60 * min(gaps_to_later_customs, default=MIDNIGHT),
            chance=chances.place,
        )
        if place is None:
            return []
        return [Block(start, end, Activity.VISIT, custom=(custom, place))]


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
