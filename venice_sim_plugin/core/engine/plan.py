"""Turns someone's timetable into obligations: where to be, and when. The gaps between them are free time."""

from collections.abc import Iterator
from typing import NamedTuple

from ..base.text import DAY_S
from ..config.customs import Custom
from ..config.routine import Block, merging
from ..config.settings import Settings
from ..config.vocabulary import Activity
from .person import Person
from .place import Place
from .timetable import Timetable

# An obligation that starts within this time of a custom's end is near enough to go straight on to.
STRAIGHT_ON_S = 45 * 60
_CALL_AT_HOME_S = 60  # the length of the obligation that takes them home

# What a block with each label obliges someone to do. Free time is missing, since it obliges to nothing.
_ACTIVITY_OF_LABEL: dict[str, Activity] = {
    Activity.HOME: Activity.HOME,
    Activity.NIGHT: Activity.HOME,
    Activity.TRAVEL_HOME: Activity.HOME,
    Activity.SHOP: Activity.SHOP,
    Activity.TRAVEL_TO_SHOP: Activity.SHOP,
    Activity.VISIT: Activity.VISIT,
}
_LABELS_OF_TRAVEL = (Activity.TRAVEL_HOME, Activity.TRAVEL_TO_SHOP)
_LABELS_WITH_DETOURS = (Activity.HOME, Activity.SHOP)


class Obligation(NamedTuple):
    """Where someone must be, from when until when."""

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


class Planner:
    """Gives each person's obligations. One planner serves all the agents of a run."""

    def __init__(self, timetable: Timetable, settings: Settings) -> None:
        self._timetable = timetable
        self._days = settings.days

    def obligations(self, person: Person, offset_s: int) -> Iterator[Obligation]:
        """Someone's obligations in order, from the evening before the run to the day after it.

        All their times are moved by `offset_s`, the error of the person's own clock.
        """
        previous = at_home(person, start_s=0, end_s=0)
        for obligation in self._of_blocks(person, offset_s):
            if previous.custom:
                follows_soon = obligation.start_s - previous.end_s < STRAIGHT_ON_S
                if follows_soon and obligation.activity != Activity.VISIT:
                    # Go straight on to home or the shop, early. A visit keeps its hour, since its place
                    # may not be open before.
                    obligation = obligation._replace(start_s=previous.end_s, leave_at_start=True)
                elif not follows_soon and previous.activity == Activity.VISIT:
                    # Go home, rather than spend the free time at the place of the visit.
                    end_s = previous.end_s + _CALL_AT_HOME_S
                    yield at_home(person, start_s=previous.end_s, end_s=end_s, leave_at_start=True)
            yield obligation
            previous = obligation

        # One more, after the run's end, gives someone with nothing but free time something to wait for.
        last_s = (self._days + 1) * DAY_S + offset_s
        yield at_home(person, start_s=last_s, end_s=last_s + 1)

    def _of_blocks(self, person: Person, offset_s: int) -> Iterator[Obligation]:
        """An obligation for each block of the timetable that has a place."""
        shifts_worked = 0
        for block in merging(self._timetable.blocks(person, offset_min=round(offset_s / 60))):
            place = _place_of(block, person, shifts_worked)
            if place is None:
                continue
            custom, _ = block.custom or (None, None)
            end_s = block.end * 60 + offset_s
            if block.label == Activity.SHOP and end_s > 0:  # a shift that ends before the run does not count
                shifts_worked += 1
            yield Obligation(
                start_s=block.start * 60 + offset_s,
                end_s=end_s,
                activity=_ACTIVITY_OF_LABEL[block.label],
                place=place,
                leave_at_start=block.label in _LABELS_OF_TRAVEL,
                allows_detours=block.label in _LABELS_WITH_DETOURS,
                custom=custom,
            )


def _place_of(block: Block, person: Person, shifts_worked: int) -> Place | None:
    """Where a block is spent. It is None for free time, and for a visit to somewhere out of reach.

    Someone with several shops works in each in turn, one shift at a time.
    """
    activity = _ACTIVITY_OF_LABEL.get(block.label)
    if activity == Activity.HOME:
        return person.home
    if activity == Activity.SHOP:
        return person.shops[shifts_worked % len(person.shops)]
    if activity != Activity.VISIT:
        return None
    if block.custom:
        _, chosen_place = block.custom
        return chosen_place
    return person.visits[block.destination]
