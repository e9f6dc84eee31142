"""When in a day someone is free to act on a wish."""

from itertools import pairwise
from typing import NamedTuple

from ..base.text import DAY_S, HOUR_S
from ..config.customs import HOUSEWORK
from ..config.intention_habits import IntentionHabits
from ..config.vocabulary import Activity
from ..config.who import APPRENTICE, SERVANT
from ..engine.place import Place
from ..engine.plan import Obligation
from .agent import SocialAgent

_CALLING_HOURS_S = range(8 * HOUR_S, 21 * HOUR_S)  # the times of day at which someone may set out
_HOSTS_ROUNDS_S = (10 * HOUR_S, 16 * HOUR_S)  # the times of day at which a host calls, even if busy
_ONE_TRY_IN_S = 2 * HOUR_S  # a long free stretch offers a moment in each so much of it


class FreeStretch(NamedTuple):
    """Free time, and the place at which it would otherwise be spent."""

    start_s: int
    end_s: int
    origin: Place


class FreeMoment(NamedTuple):
    """A time at which an agent could be at some door, and the place from which they would come."""

    time_s: int
    origin: Place


def free_stretches(agent: SocialAgent, midnight_s: int, habits: IntentionHabits) -> list[FreeStretch]:
    """Return the gaps between a day's obligations, and any time at home that the habits let wishes take."""
    first_s = midnight_s + _CALLING_HOURS_S.start
    last_s = midnight_s + _CALLING_HOURS_S.stop
    stretches = []
    for earlier, later in pairwise(agent.agenda.between(midnight_s, midnight_s + DAY_S)):
        gap = FreeStretch(earlier.end_s, later.start_s, earlier.place)
        if not habits.is_free:
            if first_s <= gap.start_s < last_s:
                stretches.append(gap)
            continue
        # They must be back in time to set out for a visit, perhaps with their household.
        ready_s = later.start_s - habits.way_s if later.activity == Activity.VISIT else later.start_s
        spans = [gap] if Activity.FREE_TIME in habits.over else []
        if _can_be_left(earlier, agent, habits):
            spans.insert(0, FreeStretch(earlier.start_s, earlier.end_s, earlier.place))
        for start_s, end_s, origin in spans:
            stretch = FreeStretch(max(start_s, first_s), min(end_s, ready_s, last_s), origin)
            if stretch.end_s - stretch.start_s > 2 * habits.way_s:
                stretches.append(stretch)
    return stretches


def _can_be_left(obligation: Obligation, agent: SocialAgent, habits: IntentionHabits) -> bool:
    if obligation.custom or not obligation.allows_detours or agent.standing.relation in (SERVANT, APPRENTICE):
        return False
    if obligation.activity == Activity.HOME:
        return Activity.HOME in habits.over
    return HOUSEWORK in habits.over and agent.person.does_housework


def free_moments(
    stretches: list[FreeStretch], stay_s: int, habits: IntentionHabits, draw: float
) -> list[FreeMoment]:
    """Return moments at which a stay and both walks fit into the stretches, the first to try first.

    Each is as early as can be, unless the day is filled freely. Then the `draw` spreads and shuffles them.
    """
    moments = []
    for start_s, end_s, origin in stretches:
        earliest_s = start_s + habits.way_s
        slack_s = end_s - habits.way_s - stay_s - earliest_s
        if slack_s < 0:
            continue
        if not habits.is_free:
            moments.append(FreeMoment(earliest_s, origin))
            continue
        share_of_try = draw * 100 % 1  # the draw's later digits, since its first pick the moment to try first
        tries = 1 + slack_s // _ONE_TRY_IN_S
        for number in range(tries):
            delay_min = int((number + share_of_try) * slack_s / tries) // 60
            moments.append(FreeMoment(earliest_s + 60 * delay_min, origin))
    first = int(draw * len(moments)) if habits.is_free else 0
    return moments[first:] + moments[:first]


def hosts_rounds(host: SocialAgent, midnight_s: int, stay_s: int) -> list[FreeMoment]:
    """Return the moments at which a host makes time to invite someone, unless they are bound to be elsewhere.

    The origin of each is where the host is at midnight, and not where they will be by then.
    """
    times_s = [midnight_s + time_of_day_s for time_of_day_s in _HOSTS_ROUNDS_S]
    taken_s = {call.start_s for call in host.agenda.appointments}
    return [
        FreeMoment(time_s, host.place)
        for time_s in times_s
        if host.is_free_to_go(time_s, time_s + stay_s) and time_s not in taken_s
    ]
