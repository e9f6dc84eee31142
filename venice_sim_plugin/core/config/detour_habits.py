"""How long visits last, and how the rule mind weighs them. detours.toml explains each entry."""

from collections.abc import Iterable
from dataclasses import dataclass

from .entries import Entry
from .shapes import NUMBER_PAIR
from .trades_and_places import KINDS
from .vocabulary import Activity

AT_REST = (Activity.HOME, Activity.SHOP, Activity.FREE_TIME)  # the activities that one may leave for a detour


@dataclass(frozen=True, eq=False, kw_only=True)
class DetourHabits:
    """The length of visits, and the factors of which the rule mind makes an option's weight."""

    halving_s: float  # a place that is this far away weighs half as much
    urge: dict[str, float]  # to leave for a detour, by activity
    period_of_hour: list[str]  # the time of day, such as "morning", for each of the 24 hours
    dwell_s: dict[str, tuple[int, int]]  # the shortest and the longest visit, by kind of place
    appeal_at_hour: list[dict[str, float]]  # of each kind of place, for each of the 24 hours


def parse_detour_habits(file: Entry) -> DetourHabits:
    """Read detours.toml."""
    file.check_keys(("halving_minutes", "urge", "periods", "kinds"))
    halving_s = max(1.0, file.number("halving_minutes", low=0) * 60)
    urges = file.table("urge", AT_REST)
    urge: dict[str, float] = {activity: urges.number(activity, low=0) for activity in AT_REST}

    period_of_hour = _period_of_each_hour(file.table("periods"))
    periods = list(dict.fromkeys(period_of_hour))
    kinds = file.table("kinds", KINDS)
    dwell_s: dict[str, tuple[int, int]] = {}
    appeal_in_period: dict[str, dict[str, float]] = {period: {} for period in periods}
    for kind in KINDS:
        if kind == "other":  # these are errands, like shops, and share their dwell
            entry = kinds.table(kind, ("appeal",))
            dwell_s[kind] = dwell_s["shop"]
        else:
            entry = kinds.table(kind, ("dwell", "appeal"))
            dwell_s[kind] = entry.converted("dwell", NUMBER_PAIR, _dwell_in_seconds)
        appeal = entry.table("appeal", periods)
        for period in periods:
            appeal_in_period[period][kind] = appeal.number(period, low=0)

    return DetourHabits(
        halving_s=halving_s,
        urge=urge,
        period_of_hour=period_of_hour,
        dwell_s=dwell_s,
        appeal_at_hour=[appeal_in_period[period] for period in period_of_hour],
    )


def _period_of_each_hour(start_hours: Entry) -> list[str]:
    """For each hour of the day, the period that began last. The day's last one lasts past midnight."""
    periods = sorted((start_hours.number(name, 0, 24), name) for name in start_hours)
    if not periods:
        raise start_hours.fault("it must name at least one time of day")
    _, last_of_the_day = periods[-1]
    period_of_hour = []
    for hour in range(24):
        begun = [name for start_h, name in periods if start_h <= hour]
        period_of_hour.append(begun[-1] if begun else last_of_the_day)
    return period_of_hour


def _dwell_in_seconds(dwell_min: Iterable[float]) -> tuple[int, int]:
    shortest_s, longest_s = (int(float(length_min) * 60) for length_min in dwell_min)
    if not 0 < shortest_s <= longest_s:
        raise ValueError("the minutes must be [shortest, longest], above 0")
    return shortest_s, longest_s
