"""Fits the visits of customs into people's days. Times here are in minutes, by each person's own clock."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..config.almanac import MIDNIGHT, Day
from ..config.customs import HOUSEWORK, Custom, Party
from ..config.routine import Block, paint
from ..config.vocabulary import Activity
from .participants import Participants, Turnout, readiness
from .person import Person
from .venues import Outing, Venues

_BETWEEN_VISITS_MIN = 25  # a custom's visit keeps this far from other visits, and from binding customs
_HANDING_OVER_MIN = 2  # for which someone stays who brings or fetches a child

Days = list[list[Block]]  # by each person's rank


class _Part(NamedTuple):
    """One person's part in a visit."""

    rank: int
    start: int
    custom: Custom  # which says for how long


def on_own_clock(minute: int, offset_min: int) -> int:
    """A true time of day as someone's own clock shows it. Midnight stays where it is.

    Customs keep the true time, so they are laid as much earlier as the clock will later move them on.
    """
    return minute if minute in (0, MIDNIGHT) else minute - offset_min


class Visits:
    """Lays visits into the days of some people, wherever the rest leaves room.

    A visit may replace the activities in its custom's `over`, and never another visit or a binding custom.
    Those who go as a party are first at home together, and return there. A household keeps one clock, so
    they leave at the same second and walk side by side.
    """

    def __init__(
        self, people: Sequence[Person], offsets_min: Sequence[int], participants: Participants, venues: Venues
    ) -> None:
        self._people = people
        self._offsets_min = offsets_min
        self._participants = participants
        self._venues = venues
        self._gathering_min = cache(lambda custom: custom.gathering_min(venues.walk_speed))
        self._replaceable = cache(_replaceable)

    def lay(
        self, custom: Custom, stretch: tuple[int, int], turnouts: list[Turnout], days: Days, today: Day
    ) -> None:
        """Give each turnout a visit in one stretch of a custom's hours, to a place that is open throughout.

        There is none if nobody is free, or if no place suits the start that is drawn. No other is tried.
        """
        parties = []
        outings = []
        for turnout in turnouts:
            if parts := self._parts(custom, stretch, turnout, days):
                parties.append(parts)
                outings.append(self._outing(parts[0], days[parts[0].rank], turnout.place_chance))

        gathering_min = self._gathering_min(custom)
        for parts, place in zip(parties, self._venues.choose(custom, today, outings), strict=True):
            if place is None:
                continue
            for rank, start, own_custom in parts:
                end = start + own_custom.minutes
                layers = [Block(start, end, Activity.VISIT, custom=(own_custom, place))]
                if gathering_min:
                    layers.insert(0, Block(start - gathering_min, end + gathering_min, Activity.HOME))
                days[rank] = paint(days[rank], layers)

    def _parts(self, custom: Custom, stretch: tuple[int, int], turnout: Turnout, days: Days) -> list[_Part]:
        """Who goes, and when. The first who is free at all sets the time; nobody, if none is."""
        leaders = turnout.ranks
        if custom.party == Party.TOGETHER:
            is_grown = self._participants.is_at_least(custom.manners.escorts_from)
            leaders = [rank for rank in leaders if is_grown[rank]]
        for leader in leaders:
            start = self._draw_start(custom, leader, days[leader], stretch, turnout.start_chance)
            if start is None:
                continue
            first = _Part(leader, start, custom)
            if custom.party == Party.ONE:
                return [first]
            others = [rank for rank in turnout.ranks if rank != leader]
            party = [first, *self._who_can_join(first, others, days)]
            return party if custom.party == Party.TOGETHER else self._with_escorts(party, days)
        return []

    def _who_can_join(self, part: _Part, ranks: Sequence[int], days: Days) -> list[_Part]:
        """The same part for each of these people who is free for it, and who takes the same ferries."""
        gathering_min = self._gathering_min(part.custom)
        whole = (part.start - gathering_min, part.start + part.custom.minutes + gathering_min)
        fare_s = self._people[part.rank].fare_s
        return [
            part._replace(rank=rank)
            for rank in ranks
            if self._people[rank].fare_s == fare_s
            and whole in self._free_spans(part.custom, rank, days[rank], *whole)
        ]

    def _with_escorts(self, party: list[_Part], days: Days) -> list[_Part]:
        """The party, with grown-ups to bring and to fetch any small child; nobody, if there are none."""
        first = party[0]
        manners = first.custom.manners
        goes_alone = self._participants.is_at_least(manners.goes_alone_from)
        if all(goes_alone[part.rank] for part in party):
            return party
        is_grown = self._participants.is_at_least(manners.escorts_from)
        in_party = {part.rank for part in party}
        household = self._participants.household_of(first.rank)
        grown_ups = [rank for rank in household if is_grown[rank] and rank not in in_party]
        grown_ups.sort(key=lambda rank: -readiness(self._people[rank], manners))

        bringing, fetching = _escorting(first.custom)
        fetched = first.start + first.custom.minutes - _HANDING_OVER_MIN
        bringers = self._who_can_join(_Part(first.rank, first.start, bringing), grown_ups, days)
        fetchers = self._who_can_join(_Part(first.rank, fetched, fetching), grown_ups, days)
        return [*party, bringers[0], fetchers[0]] if bringers and fetchers else []

    def _draw_start(
        self, custom: Custom, rank: int, blocks: list[Block], stretch: tuple[int, int], chance: float
    ) -> int | None:
        """One of the minutes at which someone is free to start the visit; None if there is none."""
        offset_min = self._offsets_min[rank]
        gathering_min = self._gathering_min(custom)
        earliest = on_own_clock(stretch[0], offset_min) - gathering_min
        latest = on_own_clock(stretch[1], offset_min) + gathering_min
        if gathering_min:
            earliest, latest = max(earliest, 0), min(latest, MIDNIGHT)
        step = custom.manners.start_every_min
        runs_of_starts = [
            range(free_from + gathering_min, free_until - gathering_min - custom.minutes + 1, step)
            for free_from, free_until in self._free_spans(custom, rank, blocks, earliest, latest)
        ]
        number = int(chance * sum(map(len, runs_of_starts)))
        for starts in runs_of_starts:
            if number < len(starts):
                return starts[number]
            number -= len(starts)
        return None

    def _free_spans(
        self, custom: Custom, rank: int, blocks: list[Block], earliest: int, latest: int
    ) -> list[tuple[int, int]]:
        """The stretches between two minutes that a custom may take of someone's day. Some may be empty.

        This goes through the blocks that must be spared, and takes the gap before each.
        """
        replaceable = self._replaceable(custom, self._people[rank].does_housework)
        spans = []
        free_from = earliest
        for start, end, label, _destination, laid_by in blocks:
            if laid_by:
                margin = _BETWEEN_VISITS_MIN + self._gathering_min(laid_by[0])
            elif label in replaceable:
                continue
            else:
                margin = _BETWEEN_VISITS_MIN if label == Activity.VISIT else 0
            if start - margin > free_from:
                spans.append((free_from, min(start - margin, latest)))
            if end + margin > free_from:
                free_from = end + margin
        spans.append((free_from, latest))
        return spans

    def _outing(self, part: _Part, blocks: list[Block], chance: float) -> Outing:
        """What the place of someone's visit must suit."""
        rank, start, custom = part
        person = self._people[rank]
        end = start + custom.minutes
        is_at_work = False
        # The next custom must be reached in time. The walk back is taken to be as long as the walk there,
        # so the place may be no further off than the time that is left after the visit.
        furthest = MIDNIGHT
        for block in blocks:
            if block.start <= start < block.end:
                is_at_work = block.label == Activity.SHOP and custom.party == Party.ONE
            elif block.custom and block.start >= end:
                furthest = block.start - self._gathering_min(block.custom[0]) - end
                break
        return Outing(
            person=person,
            origin=person.shops[0] if is_at_work else person.home,  # the first, whatever the shift
            start_s=60 * (start + self._offsets_min[rank]),
            furthest_s=60 * furthest,
            chance=chance,
        )


def _replaceable(custom: Custom, does_housework: bool) -> frozenset[str]:
    """The activities that a custom's visit may replace. A party waits for nobody who is on their way home."""
    activities = custom.over
    if does_housework and HOUSEWORK in activities:
        activities |= {Activity.SHOP}
    if custom.party != Party.ONE:
        activities -= {Activity.TRAVEL_HOME}
    return activities


@cache
def _escorting(custom: Custom) -> tuple[Custom, Custom]:
    """The two short visits of those who bring children to a custom's place, and who fetch them."""
    return (
        replace(custom, minutes=_HANDING_OVER_MIN, doing="bringing a child to {place}"),
        replace(custom, minutes=_HANDING_OVER_MIN, doing="fetching a child from {place}"),
    )
