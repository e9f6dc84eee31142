"""Works out when an agent's next check falls, and for how long it recurs."""

from ..base.text import DAY_S, HOUR_S
from ..config.settings import Settings
from .timed_network import ActiveRules, TimedNetwork

_FORESIGHT_S = 90 * 60  # whatever will be shut within this time of a check counts as shut already

# The `time_s`, the `last_s` and the `deadline_s` of a `Check`, and the rules that hold for all its times.
Recurrence = tuple[int, int, int, ActiveRules]


class CheckTimes:
    """The settings and the closures that time checks. One such object serves all the agents of a run."""

    def __init__(self, network: TimedNetwork, settings: Settings) -> None:
        self._network = network
        self._settings = settings
        self._interval_s = settings.check_every_min * 60
        self._least_slack_s = round(settings.min_slack_min * 60)
        self._hours_begin_s = round(settings.detours_from_h * HOUR_S)
        self._last_of_run_s = settings.duration_s - 1

    def between(self, earliest_s: int, until_s: int, deadline_s: int, offset_s: int) -> Recurrence | None:
        """The next check between two moments, for a detour that must end by the deadline; None if too late.

        It falls when the agent's own clock, which is `offset_s` late, strikes for one. If the day's hours for
        detours are yet to begin, it waits for them. If they are over, it lies outside them, and is skipped.
        """
        last_s = min(until_s - 1, self._last_of_run_s, deadline_s - self._least_slack_s)
        if earliest_s > last_s:
            return None
        until_hours_begin_s = self._hours_begin_s - earliest_s % DAY_S
        if until_hours_begin_s > 0 and not self._settings.allows_detour_at(earliest_s):
            earliest_s += until_hours_begin_s
        first_s = earliest_s + (offset_s - earliest_s) % self._interval_s
        if first_s > last_s:
            return None

        active_rules, change_s = self._network.in_force_at(first_s)
        if change_s > deadline_s:
            return first_s, last_s, deadline_s, active_rules
        return self._before_a_change(first_s, min(last_s, change_s - 1), deadline_s)

    def _before_a_change(self, first_s: int, last_s: int, deadline_s: int) -> Recurrence:
        """The times of a check that must allow for a change in the rules in force.

        What will be shut during a detour counts as shut. So the check stops recurring when the rules change,
        or when a change that lies beyond the horizon comes into sight.
        """
        horizon_s = min(deadline_s, first_s + _FORESIGHT_S)
        active_rules = self._network.during(first_s, horizon_s)
        unseen_change_s = self._network.next_change(horizon_s - 1)
        if unseen_change_s < deadline_s:
            last_s = min(last_s, unseen_change_s - _FORESIGHT_S)
            deadline_s = unseen_change_s  # the detour must be over before a change that is not allowed for
        return first_s, last_s, deadline_s, active_rules
