"""A social agent's obligations, with the appointments that they have worked into them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from ..config.almanac import MIDNIGHT, Moment, Period
from ..config.customs import Custom
from ..config.vocabulary import Activity
from ..engine.place import Place
from ..engine.plan import STRAIGHT_ON_S, Obligation

_WORTH_RESUMING_S = 10 * 60  # an interrupted obligation is taken up again if this much of it is left
_GOING_HOME_S = 60  # the length of the obligation that sends someone home after an appointment
_ALL_DAY = Period(Moment(0), Moment(MIDNIGHT))  # a custom needs a period; an appointment's is never read


def appointment(
    start_s: int,
    end_s: int,
    place: Place,
    doing: str,
    *,
    at_once: bool = False,
    activity: Activity = Activity.VISIT,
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
        custom=Custom(name=doing, period=_ALL_DAY, label=Activity.VISIT, doing=doing),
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


class Agenda:
    """Where one agent must be, and when.

    It is kept in layers, which are put together whenever it is read. From the weakest to the strongest
    they are the routine, the appointments in the order made, an episode's order, and the avoidances.
    """

    def __init__(self, routine: Iterable[Obligation], home: Place) -> None:
        self._routine = list(routine)
        self._home = home
        self._appointments: list[Obligation] = []
        self._order: Obligation | None = None
        self._avoidances: list[Avoidance] = []

    def add(self, new_appointment: Obligation) -> None:
        """Add an appointment. Where it overlaps an earlier one, it wins."""
        self._appointments.append(new_appointment)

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

    def after(self, time_s: int) -> list[Obligation]:
        """Return the obligations that are not over by this time, in order."""
        obligations = [obligation for obligation in self._routine if obligation.end_s > time_s]
        for addition in (*self._appointments, self._order):
            # One that has only just ended still counts, since it may have to send the agent home.
            if addition and addition.end_s + _GOING_HOME_S > time_s:
                obligations = self._work_in(addition, obligations)
        for avoidance in self._avoidances:
            obligations = [piece for whole in obligations for piece in _cut_around(avoidance, whole)]
        return [obligation for obligation in obligations if obligation.end_s > time_s]

    def between(self, start_s: int, end_s: int) -> list[Obligation]:
        """Return the obligations that overlap this span of time, in order."""
        return [obligation for obligation in self.after(start_s) if obligation.start_s < end_s]

    def is_confined(self, start_s: int, end_s: int) -> bool:
        """Return whether a curfew or a like custom forbids going out at any time in this span."""
        # An obligation's custom is either a visit, as every appointment's is, or else a binding one.
        return any(
            obligation.custom and obligation.custom.label != Activity.VISIT
            for obligation in self.between(start_s, end_s)
        )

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
            later.insert(0, going_home(addition.end_s, addition.end_s + _GOING_HOME_S, self._home))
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
