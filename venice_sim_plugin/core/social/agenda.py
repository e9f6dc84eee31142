"""A person's obligations, with the appointments that they have worked into them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..config.almanac import MIDNIGHT, Moment, Period
from ..config.customs import Custom
from ..config.vocabulary import Activity
from ..engine.place import Place
from ..engine.plan import STRAIGHT_ON_S, Obligation

_WORTH_RESUMING_S = 10 * 60
_ALL_DAY = Period(Moment(0), Moment(MIDNIGHT))


def appointment(
    start_s: int, end_s: int, place: Place, doing: str, at_once: bool = False, activity: str = Activity.VISIT
) -> Obligation:
    """`at_once` is to set out at its start, not to be there by then."""
    custom = Custom(doing, _ALL_DAY, Activity.VISIT, doing=doing)
    return Obligation(max(1, start_s), end_s, activity, place, at_once, False, custom)


class Shunned(NamedTuple):
    """For as long as `instead` lasts, it replaces each obligation at a place that fits."""

    fits: Callable[[Place], bool]
    instead: Obligation


class Agenda:
    def __init__(self, routine: Iterable[Obligation], home: Place) -> None:
        self._routine, self._home = list(routine), home
        self._appointments: list[Obligation] = []  # a later one wins
        self._shunned: list[Shunned] = []
        self._held: Obligation | None = None  # an episode's order, which wins over all of those

    def add(self, due: Obligation) -> None:
        self._appointments.append(due)

    def hold(self, due: Obligation) -> None:
        self._held = due

    def release(self, time_s: int) -> None:
        self._held = self._held and self._held._replace(end=time_s)

    def shun(self, shunned: Shunned) -> None:
        self._shunned.append(shunned)

    def after(self, time_s: int) -> list[Obligation]:
        """What is not over by then, in order."""
        dues = [each for each in self._routine if each.end > time_s]
        for each in (*self._appointments, self._held):
            if each and each.end + 60 > time_s:
                dues = self._with(dues, each)
        for shunned in self._shunned:
            dues = [piece for due in dues for piece in _around(due, shunned)]
        return [each for each in dues if each.end > time_s]

    def between(self, start_s: int, end_s: int) -> list[Obligation]:
        return [each for each in self.after(start_s) if each.start < end_s]

    def bound(self, start_s: int, end_s: int) -> bool:
        """Whether a curfew or a like custom forbids going out."""
        return any(
            each.custom and each.custom.label != Activity.VISIT for each in self.between(start_s, end_s)
        )

    def _with(self, dues: list[Obligation], new: Obligation) -> list[Obligation]:
        """Afterwards the person goes straight on to what is due soon, or else home."""
        before = [each._replace(end=min(each.end, new.start)) for each in dues if each.start < new.start]
        after = [
            each
            for each in dues
            if each.start >= new.end
            or (each.activity != Activity.VISIT and each.end - new.end >= _WORTH_RESUMING_S)
        ]
        if not after or after[0].start - new.end >= STRAIGHT_ON_S:
            after.insert(0, Obligation(new.end, new.end + 60, Activity.HOME, self._home, True, False))
        elif after[0].activity != Activity.VISIT:
            after[0] = after[0]._replace(start=new.end, leave_at_start=True)
        return [*before, new, *after]


def _around(due: Obligation, shunned: Shunned) -> Iterator[Obligation]:
    instead = shunned.instead
    if due.end <= instead.start or due.start >= instead.end or not shunned.fits(due.place):
        yield due
        return
    edges = due.start, max(due.start, instead.start), min(due.end, instead.end), due.end
    for piece, (start, end) in zip((due, instead, due), pairwise(edges), strict=True):
        if start < end:
            yield piece._replace(start=start, end=end, leave_at_start=due.leave_at_start or start > due.start)
