"""Turns a routine and the customs into obligations: where to be, and when. The gaps are free time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ..base.chance import keyed_triple
from ..config import routine as r
from ..config.almanac import MIDNIGHT, Day, Moment
from ..config.assumptions import Archetype
from ..config.customs import WHO, Custom
from ..config.scenario import Rule
from ..config.settings import Settings
from ..config.vocabulary import Activity
from .person import Person
from .place import Place
from .venues import Venues

_CURFEW_MARGIN_MIN = 10
_BETWEEN_VISITS_MIN = 25
# After a visit, someone goes straight to an obligation that is this near; else home.
STRAIGHT_ON_S = 45 * 60


class Obligation(NamedTuple):
    start: int  # seconds from the run's start
    end: int
    activity: str
    place: Place
    leave_at_start: bool  # rather than in time to arrive at the start
    allows_detours: bool
    custom: Custom | None = None  # a visit or a binding custom, which is kept to its end


def curfew_custom(rule: Rule) -> Custom:
    start, end = rule.period.start, rule.period.end
    early = Moment(start.minute - _CURFEW_MARGIN_MIN, start.after) if start != Moment(0) else start
    late = Moment(end.minute + 1, end.after) if end != Moment(MIDNIGHT) else end
    return Custom(rule.name, rule.period._replace(start=early, end=late), Activity.NIGHT)


class Planner:
    def __init__(
        self,
        customs: Sequence[Custom],
        curfews: Mapping[str, list[Custom]],
        venues: Venues,
        day: Callable[[int], Day],
        archetypes: Mapping[str, Archetype],
        settings: Settings,
    ) -> None:
        """`curfews` are those that bind each agent, by id."""
        self._customs, self._curfews, self._venues = customs, curfews, venues
        self._day, self._archetypes, self._settings = day, archetypes, settings
        self._stretches = cache(lambda custom, n: custom.period.on(day(n - 1), day(n)))
        self._keeps = cache(lambda key, word: frozenset(c for c in customs if _admits(c, key, word)))

    def obligations(self, person: Person, offset_s: int) -> Iterator[Obligation]:
        """From the day before the run to the day after it, moved by the agent's own `offset_s`."""
        turn, before = 0, Obligation(0, 0, Activity.HOME, person.home, False, False)
        for block in r.merging(self._blocks(person, round(offset_s / 60))):
            start, end = block.start * 60 + offset_s, block.end * 60 + offset_s
            custom, place = block.custom or (None, None)
            if block.label in (Activity.HOME, Activity.NIGHT, Activity.TRAVEL_HOME):
                activity, place = Activity.HOME, person.home
            elif block.label in (Activity.SHOP, Activity.TRAVEL_TO_SHOP):
                activity, place = Activity.SHOP, person.shops[turn % len(person.shops)]
                turn += block.label == Activity.SHOP and end > 0
            elif block.label == Activity.VISIT:
                activity, place = Activity.VISIT, place or person.visits[block.destination]
            if place is None:
                continue
            travels = block.label in (Activity.TRAVEL_HOME, Activity.TRAVEL_TO_SHOP)
            if before.custom and start - before.end < STRAIGHT_ON_S and activity != Activity.VISIT:
                start, travels = before.end, True
            elif before.custom and before.activity == Activity.VISIT and start - before.end >= STRAIGHT_ON_S:
                yield Obligation(before.end, before.end + 60, Activity.HOME, person.home, True, False)
            yield (
                before := Obligation(
                    start,
                    end,
                    activity,
                    place,
                    travels,
                    block.label in (Activity.HOME, Activity.SHOP),
                    custom,
                )
            )
        # Someone with nothing but free time stays at home.
        last = (self._settings.days + 1) * MIDNIGHT * 60 + offset_s
        yield Obligation(last, last + 1, Activity.HOME, person.home, False, False)

    def _blocks(self, person: Person, offset: int) -> Iterator[r.Block]:
        own = frozenset.intersection(*(self._keeps(key, getattr(person, key)) for key in WHO))
        customs = [*(each for each in self._customs if each in own), *self._curfews.get(person.agent_id, ())]
        customs.sort(
            key=lambda custom: custom.label == Activity.VISIT
        )  # visits fit into what the others leave
        for n in range(-1, self._settings.days + 1):
            day = self._day(n)
            blocks = person.routine.daily
            if kept := [
                each for each in customs if 0 <= n < self._settings.days and self._stretches(each, n)
            ]:
                blocks = self._lay(
                    [each for each in kept if each.over and each.label != Activity.VISIT],
                    blocks,
                    person,
                    n,
                    offset,
                )
            blocks = person.routine.over(blocks, self._day(n - 1), day)
            if kept:
                blocks = self._lay(
                    [each for each in kept if not each.over or each.label == Activity.VISIT],
                    blocks,
                    person,
                    n,
                    offset,
                )
            for start, end, label, destination, custom in blocks if n >= 0 else blocks[-2:]:
                yield r.Block(start + n * MIDNIGHT, end + n * MIDNIGHT, label, destination, custom)

    def _lay(
        self, customs: list[Custom], blocks: list[r.Block], person: Person, n: int, offset: int
    ) -> list[r.Block]:
        """Customs keep the true time, so they are laid `offset` minutes earlier on the agent's own clock."""
        for custom in customs:
            share, chances = custom.share, (0.0, 0.0, 0.0)
            if custom.by_liking and (archetype := self._archetypes.get(person.archetype)):
                share *= archetype.likes[custom.by_liking]
            if share < 1 or custom.label == Activity.VISIT:
                chances = keyed_triple(
                    self._settings.seed, f"{custom.name} {self._day(n).date}", person.agent_id
                )
            if chances[0] >= share:
                continue
            for edges in self._stretches(custom, n):
                start, end = (each if each in (0, MIDNIGHT) else each - offset for each in edges)
                if custom.label == Activity.VISIT:
                    laid = self._visit(custom, blocks, (start, end), person, n, offset, chances)
                elif custom.over:
                    pieces = (b for b in blocks if b.label in custom.over and b.start < end and b.end > start)
                    laid = [r.Block(max(b.start, start), min(b.end, end), custom.label) for b in pieces]
                else:
                    laid = [r.Block(start, end, custom.label, custom=(custom, None))]
                blocks = r.paint(blocks, laid)
        return blocks

    def _visit(
        self,
        custom: Custom,
        blocks: list[r.Block],
        window: tuple[int, int],
        person: Person,
        n: int,
        offset: int,
        chances: tuple[float, ...],
    ) -> list[r.Block]:
        """At a time drawn from those that are free, to a place that is open throughout."""
        starts, first = list[int](), window[0]
        for block in blocks:
            if block.custom or block.label not in custom.over:
                gap = _BETWEEN_VISITS_MIN * bool(block.custom or block.label == Activity.VISIT)
                starts += range(first, min(block.start - gap, window[1]) - custom.minutes + 1, 5)
                first = max(first, block.end + gap)
        starts += range(first, window[1] - custom.minutes + 1, 5)
        if not starts:
            return []
        start = starts[int(chances[1] * len(starts))]
        at_work = any(b.start <= start < b.end and b.label == Activity.SHOP for b in blocks)
        origin, times = (
            person.shops[0] if at_work else person.home,
            (start + offset, start + offset + custom.minutes),
        )
        end = start + custom.minutes
        spare = min((b.start - end for b in blocks if b.custom and b.start >= end), default=MIDNIGHT)
        place = self._venues.choose(custom, person, origin, self._day(n), times, 60 * spare, chances[2])
        return [r.Block(start, end, Activity.VISIT, custom=(custom, place))] if place else []


def _admits(custom: Custom, key: str, word: str) -> bool:
    return all(among.holds({word.lower()}) for name, among in custom.who if name == key)
