"""A social agent's obligations, with the appointments that they have worked into them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from ..config.almanac import MIDNIGHT, Moment, Period
from ..config.customs import Custom, Party
from ..config.vocabulary import Activity, Purpose
from ..engine.place import Place
from ..engine.plan import GOING_HOME_S, STRAIGHT_ON_S, Obligation

_WORTH_RESUMING_S = 10 * 60  # an interrupted obligation is taken up again if this much of it is left
_JOINING_S = 30 * 60  # before and after a household's outing, in which its people must be at hand
_ALL_DAY = Period(Moment(0), Moment(MIDNIGHT))  # a custom needs a period; an appointment's is never read


def appointment(
    start_s: int,
    end_s: int,
    place: Place,
    doing: str,
    *,
    at_once: bool = False,
    activity: Activity = Activity.VISIT,
    purpose: Purpose = Purpose.VISIT,
) -> Obligation:
    """Make an obligation that comes from social life, such as to attend a gathering.

    `doing` is what the map shows meanwhile. With `at_once` the agent sets out at `start_s`; without it,
    they leave in time to be there by then. `activity` is what the stay counts as in the run's tables.
    """
    return Obligation(
        start_s=max(1, start_s),  # with a start of 0, the engine would put them there without a trip
        end_s=end_s,
        activity=activity,
        place=place,
        leave_at_start=at_once,
        allows_detours=False,
        # An obligation with a custom is kept to its end, and is described in the custom's words.
        custom=Custom(
            name="appointment", period=_ALL_DAY, label=Activity.VISIT, doing=doing, purpose=purpose
        ),
    )


def going_home(start_s: int, end_s: int, home: Place) -> Obligation:
    """Make an obligation to set out for home at `start_s`, and to stay there until `end_s`."""
    return Obligation(
        start_s=start_s,
        end_s=end_s,
        activity=Activity.HOME,
        place=home,
        leave_at_start=True,
        allows_detours=False,
    )


class Avoidance(NamedTuple):
    """A resolve to keep away from somewhere, for as long as the obligation `instead` lasts."""

    applies_to: Callable[[Place], bool]
    instead: Obligation  # what replaces each obligation at such a place


class ShoppingErrand(NamedTuple):
    """A visit of the routine on which something is to be bought."""

    start_s: int
    place: Place
    goods: str
    custom: Custom


class _Routine:
    """The obligations of a routine, which are worked out only as they are needed, and dropped once past."""

    def __init__(self, obligations: Iterator[Obligation]) -> None:
        self._coming = obligations
        self.known: list[Obligation] = []
        self._dropped = 0

    def reach(self, time_s: int) -> None:
        """Let the `known` obligations go on to one that starts after this time, if there is one."""
        while (not self.known or self.known[-1].start_s <= time_s) and self._take_next():
            pass

    def beyond_known(self) -> Iterator[Obligation]:
        """Return an iterator over the obligations that follow those now known."""
        return self._from_number(self._dropped + len(self.known))

    def drop_before(self, time_s: int) -> None:
        """Drop the obligations that were over by this time."""
        while len(self.known) > 1 and self.known[0].end_s < time_s:
            del self.known[0]
            self._dropped += 1

    def _from_number(self, number: int) -> Iterator[Obligation]:
        while number - self._dropped < len(self.known) or self._take_next():
            number = max(number, self._dropped)
            yield self.known[number - self._dropped]
            number += 1

    def _take_next(self) -> bool:
        obligation = next(self._coming, None)
        if obligation:
            self.known.append(obligation)
        return obligation is not None


class Agenda:
    """Where one agent must be, and when.

    It is kept in layers, which are put together whenever it is read. From the weakest to the strongest
    they are the routine, the appointments in the order made, an episode's order, and the avoidances.
    """

    def __init__(self, routine: Iterator[Obligation], home: Place) -> None:
        self._routine = _Routine(routine)
        self._home = home
        self.appointments: list[Obligation] = []
        self._order: Obligation | None = None
        self._avoidances: list[Avoidance] = []

    def place_at_start(self) -> Place:
        """Return where the routine has the agent as the run begins."""
        self._routine.reach(0)
        places = [obligation.place for obligation in self._routine.known if obligation.start_s <= 0]
        return places[-1] if places else self._home

    def add(self, new_appointment: Obligation) -> None:
        """Add an appointment. Where it overlaps an earlier one, it wins."""
        self.appointments.append(new_appointment)

    def has_appointment(self, custom: Custom, since_s: int) -> bool:
        """Return whether an appointment with this custom ends after a time."""
        return any(visit.custom is custom and visit.end_s > since_s for visit in self.appointments)

    def cut_short(self, custom: Custom, time_s: int) -> None:
        """End the appointment that has this custom at a time, or drop it if it has not begun by then."""
        kept = [visit for visit in self.appointments if visit.custom is not custom or visit.start_s < time_s]
        self.appointments = [
            replace(visit, end_s=min(visit.end_s, time_s)) if visit.custom is custom else visit
            for visit in kept
        ]

    def errands(self, start_s: int, end_s: int) -> list[ShoppingErrand]:
        """Return the routine's errands that begin in this span."""
        self._routine.reach(end_s)
        return [
            ShoppingErrand(obligation.start_s, obligation.place, obligation.custom.buys, obligation.custom)
            for obligation in self._routine.known
            if obligation.custom and obligation.custom.buys and start_s <= obligation.start_s < end_s
        ]

    def move_errand(self, errand: ShoppingErrand, shop: Place) -> None:
        """Take one of the routine's errands to another shop."""
        for index, obligation in enumerate(self._routine.known):
            if obligation.custom is errand.custom and obligation.start_s == errand.start_s:
                self._routine.known[index] = replace(obligation, place=shop)

    def drop_before(self, time_s: int) -> None:
        """Forget whatever was over by this time."""
        self._routine.drop_before(time_s)
        self.appointments = [visit for visit in self.appointments if visit.end_s >= time_s]
        self._avoidances = [avoidance for avoidance in self._avoidances if avoidance.instead.end_s >= time_s]

    def set_order(self, order: Obligation) -> None:
        """Take an episode's order, in place of any earlier one."""
        self._order = order

    def end_order(self, time_s: int) -> None:
        """Let the episode's order, if there is one, end at this time."""
        if self._order:
            self._order = replace(self._order, end_s=time_s)

    def avoid(self, avoidance: Avoidance) -> None:
        """Keep away from a place for a while, whatever else is on the agenda."""
        self._avoidances.append(avoidance)

    def after(self, time_s: int) -> Iterator[Obligation]:
        """Return all the obligations that are not over by this time, in order."""
        arranged = self._arranged(time_s, time_s)
        return chain(arranged, self._routine.beyond_known())

    def between(self, start_s: int, end_s: int) -> list[Obligation]:
        """Return the obligations that overlap this span of time, in order."""
        return [obligation for obligation in self._arranged(start_s, end_s) if obligation.start_s < end_s]

    def is_bound(self, start_s: int, end_s: int) -> bool:
        """Return whether a curfew or the like, or their household, keeps them in during this span."""
        # An obligation's custom is either a visit, as every appointment's is, or else a binding one.
        customs = [obligation.custom for obligation in self.between(start_s, end_s) if obligation.custom]
        if any(custom.label != Activity.VISIT for custom in customs):
            return True
        around = self.between(start_s - _JOINING_S, end_s + _JOINING_S)
        return any(obligation.custom and obligation.custom.party != Party.ONE for obligation in around)

    def _arranged(self, time_s: int, at_least_until_s: int) -> list[Obligation]:
        """Put the layers together, from a time until beyond the last addition. The routine alone follows."""
        # One that has only just ended still counts, since it may have to send the agent home.
        additions = [
            addition
            for addition in (*self.appointments, self._order)
            if addition and addition.end_s + GOING_HOME_S > time_s
        ]
        for obligation in chain(additions, (avoidance.instead for avoidance in self._avoidances)):
            at_least_until_s = max(at_least_until_s, obligation.end_s + STRAIGHT_ON_S)
        self._routine.reach(at_least_until_s)

        obligations = [obligation for obligation in self._routine.known if obligation.end_s > time_s]
        if not (additions or self._avoidances):
            return obligations
        for addition in additions:
            obligations = self._work_in(addition, obligations)
        for avoidance in self._avoidances:
            obligations = [piece for whole in obligations for piece in _cut_around(avoidance, whole)]
        return [obligation for obligation in obligations if obligation.end_s > time_s]

    def _work_in(self, addition: Obligation, obligations: list[Obligation]) -> list[Obligation]:
        """Return the obligations with one more among them, for which the others make room.

        Afterwards the agent goes straight on to whatever is due soon, or else home. Visits differ: one that
        is due soon keeps its hour, and one that the addition overlaps is not taken up afterwards.
        """
        earlier = []
        later = []
        for obligation in obligations:
            if obligation.start_s < addition.start_s:
                earlier.append(replace(obligation, end_s=min(obligation.end_s, addition.start_s)))
            is_worth_resuming = obligation.end_s - addition.end_s >= _WORTH_RESUMING_S
            if obligation.start_s >= addition.end_s or (
                is_worth_resuming and obligation.activity != Activity.VISIT
            ):
                later.append(obligation)

        if not later or later[0].start_s - addition.end_s >= STRAIGHT_ON_S:
            later.insert(0, going_home(addition.end_s, addition.end_s + GOING_HOME_S, self._home))
        elif later[0].activity != Activity.VISIT:
            later[0] = replace(later[0], start_s=addition.end_s, leave_at_start=True)
        return [*earlier, addition, *later]


def _cut_around(avoidance: Avoidance, obligation: Obligation) -> list[Obligation]:
    """Return what becomes of an obligation: its piece before the avoidance, the stand-in, and the rest."""
    instead = avoidance.instead
    overlaps = obligation.end_s > instead.start_s and obligation.start_s < instead.end_s
    if not (overlaps and avoidance.applies_to(obligation.place)):
        return [obligation]

    away_from_s = max(obligation.start_s, instead.start_s)
    away_until_s = min(obligation.end_s, instead.end_s)
    pieces = [
        replace(obligation, end_s=away_from_s),
        replace(instead, start_s=away_from_s, end_s=away_until_s),
        replace(obligation, start_s=away_until_s),
    ]
    # The first piece is set out for as the whole would have been, and each later one when it starts.
    return [
        replace(piece, leave_at_start=obligation.leave_at_start or piece.start_s > obligation.start_s)
        for piece in pieces
        if piece.start_s < piece.end_s
    ]
