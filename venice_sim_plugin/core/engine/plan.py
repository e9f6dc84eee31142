"""Turns someone's timetable into obligations: where to be, and when. The gaps between them are free time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..base.text import DAY_S
from ..config.almanac import MIDNIGHT
from ..config.customs import Custom
from ..config.routine import Block
from ..config.settings import Settings
from ..config.vocabulary import Activity
from .lateness import clock_offset_s
from .person import Person
from .place import Place
from .timetable import Customs, Timetable
from .venues import Venues

# An obligation that starts within this time of a custom's end is near enough to go straight on to.
STRAIGHT_ON_S = 45 * 60
GOING_HOME_S = 60  # the length of the obligation that takes someone home after a visit
_BLOCKS_BEFORE_THE_RUN = 2  # the last of the evening before, which say where someone is as the run starts
_OBLIGATIONS_AT_ONCE = 16

_TimedBlock = tuple[int, int, Block]  # with its start and its end in minutes from the start of the run


class _Duty(NamedTuple):
    """What a block obliges someone to do. The fields are those of `Obligation`."""

    activity: Activity
    leave_at_start: bool = False
    allows_detours: bool = False


# Free time is missing, since it obliges to nothing.
_DUTY_OF_LABEL: dict[str, _Duty] = {
    Activity.HOME: _Duty(Activity.HOME, allows_detours=True),
    Activity.NIGHT: _Duty(Activity.HOME),
    Activity.TRAVEL_HOME: _Duty(Activity.HOME, leave_at_start=True),
    Activity.SHOP: _Duty(Activity.SHOP, allows_detours=True),
    Activity.TRAVEL_TO_SHOP: _Duty(Activity.SHOP, leave_at_start=True),
    Activity.VISIT: _Duty(Activity.VISIT),
}


@dataclass(slots=True)
class Obligation:
    """Where someone must be, from when until when. It may be shared, so never change it."""

    start_s: int
    end_s: int
    activity: Activity
    place: Place
    leave_at_start: bool  # whether they set out at the start, rather than in time to arrive by then
    allows_detours: bool
    custom: Custom | None = None  # if a custom's visit or a binding custom made it; it is kept to its end


def at_home(person: Person, *, start_s: int, end_s: int, leave_at_start: bool = False) -> Obligation:
    """An obligation to be at home, from which no detour is made."""
    return Obligation(
        start_s=start_s,
        end_s=end_s,
        activity=Activity.HOME,
        place=person.home,
        leave_at_start=leave_at_start,
        allows_detours=False,
    )


class Plan(NamedTuple):
    """What someone is to do in a run."""

    clock_offset_s: int  # by which their own clock makes them late, or early if it is below 0
    obligations: Iterator[Obligation]  # in order, from the evening before the run to the day after it


class Planner:
    """Gives people's plans. One planner serves all the agents of a run."""

    def __init__(self, customs: Customs, venues: Venues, settings: Settings) -> None:
        self._venues = venues
        self._customs = customs
        self._settings = settings
        self._days = settings.days

    def plans(self, people: Sequence[Person]) -> list[Plan]:
        """A plan for each of these people. It is the same whoever else is among them."""
        offsets_s = [clock_offset_s(person, self._settings) for person in people]
        timetable = Timetable(
            self._customs, self._venues, people, [round(offset_s / 60) for offset_s in offsets_s]
        )
        plans = []
        for rank, (person, offset_s) in enumerate(zip(people, offsets_s, strict=True)):
            of_blocks = _of_blocks(self._blocks(timetable, rank), person, offset_s)
            obligations = self._with_ways_home(of_blocks, person, offset_s)
            plans.append(Plan(offset_s, self._worked_out_ahead(obligations)))
        return plans

    def _blocks(self, timetable: Timetable, rank: int) -> Iterator[_TimedBlock]:
        """Someone's blocks, day after day, with neighbours that are alike joined into one."""
        start = end = 0
        under_way = None
        for number in range(-1, self._days + 1):
            blocks = timetable.take_day(rank, number)
            midnight = number * MIDNIGHT
            for block in blocks if number >= 0 else blocks[-_BLOCKS_BEFORE_THE_RUN:]:
                if under_way is None or block.label != under_way.label or not block.is_like(under_way):
                    if under_way is not None:
                        yield start, end, under_way
                    under_way = block
                    start = midnight + block.start
                end = midnight + block.end
        if under_way is not None:
            yield start, end, under_way

    def _with_ways_home(
        self, obligations: Iterator[Obligation], person: Person, offset_s: int
    ) -> Iterator[Obligation]:
        """The obligations, with what someone does after each custom."""
        previous = None
        for obligation in obligations:
            if previous is not None and previous.custom:
                follows_soon = obligation.start_s - previous.end_s < STRAIGHT_ON_S
                if follows_soon and obligation.activity != Activity.VISIT:
                    # Go straight on to home or the shop, early. A visit keeps its hour, since its place
                    # may not be open before.
                    obligation = replace(obligation, start_s=previous.end_s, leave_at_start=True)
                elif not follows_soon and previous.activity == Activity.VISIT:
                    # Go home, rather than spend the free time at the place of the visit.
                    end_s = previous.end_s + GOING_HOME_S
                    yield at_home(person, start_s=previous.end_s, end_s=end_s, leave_at_start=True)
            yield obligation
            previous = obligation

        # One more, after the run's end, gives someone with nothing but free time something to wait for.
        last_s = (self._days + 1) * DAY_S + offset_s
        yield at_home(person, start_s=last_s, end_s=last_s + 1)

    def _worked_out_ahead(self, obligations: Iterator[Obligation]) -> Iterator[Obligation]:
        """The same obligations, made many at a time, while their person is in the processor's cache.

        Of those after the run's end few are ever asked for, so they are made singly.
        """
        run_end_s = self._settings.duration_s
        ready = []
        for obligation in obligations:
            ready.append(obligation)
            if len(ready) == _OBLIGATIONS_AT_ONCE or obligation.start_s >= run_end_s:
                yield from ready
                ready.clear()
        yield from ready


def _of_blocks(blocks: Iterator[_TimedBlock], person: Person, offset_s: int) -> Iterator[Obligation]:
    """An obligation for each block that has a place, with its times moved by the error of the person's clock.

    Free time has none, nor has a visit to somewhere out of reach. Someone with several shops works in each in
    turn, one shift at a time.
    """
    shifts_worked = 0
    for start, end, block in blocks:
        duty = _DUTY_OF_LABEL.get(block.label)
        if duty is None:
            continue
        activity, leave_at_start, allows_detours = duty
        end_s = end * 60 + offset_s
        custom, place = block.custom or (None, None)
        if activity == Activity.HOME:
            place = person.home
        elif activity == Activity.SHOP:
            place = person.shops[shifts_worked % len(person.shops)]
            if not leave_at_start and end_s > 0:  # a shift that ends before the run does not count
                shifts_worked += 1
        elif custom is None:
            place = person.visits[block.destination]
        if place is not None:
            start_s = start * 60 + offset_s
            yield Obligation(start_s, end_s, activity, place, leave_at_start, allows_detours, custom)
