"""Describes an agenda as a plan: the day in five to eight parts, and each hour in short actions.

This only describes. What moves people is their agenda, to which `intentions` adds.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..base.text import DAY_S, HOUR_S, clock
from ..config.vocabulary import Activity
from ..engine.person import Person
from ..engine.plan import Obligation
from .agent import SocialAgent
from .mind import DayPart
from .place_names import PlaceNames

_FEWEST_PARTS = 5
_MOST_PARTS = 8
_ROUNDING_S = 5 * 60
_RISING_S = 5 * HOUR_S  # the waking day, unless something takes the agent out earlier or later
_BEDTIME_S = 22 * HOUR_S
_ACTION_LENGTHS_MIN = (10, 15, 5, 15, 15, 10, 15)  # taken in turn
_TURNS_AN_HOUR = 3  # each hour begins this much further on in the lists, so that hours differ
_CACHED_HOURS = 50_000

# The lists under [actions] in social.toml, by name.
Actions = Mapping[str, Sequence[str]]


def rest_of_day(agent: SocialAgent, now_s: int, actions: Actions, places: PlaceNames) -> list[DayPart]:
    """Return what is left of an agent's waking day, to the nearest five minutes.

    There is a part for each obligation, and one of free time for any gap before it. Parts that follow each
    other and have the same words are joined.
    """
    day_start_s = now_s - now_s % DAY_S
    day_end_s = day_start_s + DAY_S
    obligations = agent.agenda.between(now_s, day_end_s)

    rising_s = day_start_s + _RISING_S
    bedtime_s = day_start_s + _BEDTIME_S
    for obligation in obligations:
        if obligation.activity != Activity.HOME:
            rising_s = min(rising_s, obligation.start_s)
            bedtime_s = max(bedtime_s, obligation.end_s)
    bedtime_s = min(bedtime_s, day_end_s)

    parts: list[DayPart] = []
    first_s = _rounded(max(now_s, rising_s))

    def fill_until(time_s: int, what: str, its_actions: tuple[str, ...]) -> None:
        """Give the time from the last part's end until `time_s`, if there is any, to one thing."""
        start_s = parts[-1].end_s if parts else first_s
        end_s = _rounded(min(time_s, bedtime_s))
        if end_s <= start_s:
            return
        if parts and parts[-1].what == what:
            start_s = parts.pop().start_s
        parts.append(DayPart(start_s, end_s, what, its_actions))

    for obligation in obligations:
        fill_until(obligation.start_s, "free time", tuple(actions["free"]))
        what, its_actions = _describe(obligation, agent.person, actions, places)
        fill_until(obligation.end_s, what, its_actions)
    return parts


def _describe(
    obligation: Obligation, person: Person, actions: Actions, places: PlaceNames
) -> tuple[str, tuple[str, ...]]:
    """Return what a plan calls an obligation, and the actions that suit it."""
    custom = obligation.custom
    # An episode's order comes with a made-up custom of visiting: see `appointment`. So the plan gives it the
    # story's words and a visitor's actions, even if it is to the agent's own home or shop.
    if obligation.activity == Activity.VISIT or (custom and custom.label == Activity.VISIT):
        doing = custom.doing if custom else "visiting {place}"
        return doing.replace("{place}", places.of(obligation.place)), tuple(actions["visit"])
    if obligation.activity == Activity.HOME:
        return "at home", tuple(actions["home"])
    trade_actions = actions.get(person.category, ())
    if person.keeps_shop:
        return "keeping shop", (*trade_actions, *actions["shop"])
    return "at work", (*trade_actions, *actions["work"])


def in_outline(detailed_parts: list[DayPart], *, is_whole_day: bool) -> list[DayPart]:
    """Return a day in five to eight parts, without their actions. The rest of a day may have fewer."""
    parts = [part._replace(actions=()) for part in detailed_parts]
    while len(parts) > _MOST_PARTS:
        _join_shortest_neighbours(parts)
    while is_whole_day and len(parts) < _FEWEST_PARTS:
        _halve_longest(parts)
    return parts


def _join_shortest_neighbours(parts: list[DayPart]) -> None:
    index = min(range(len(parts) - 1), key=lambda index: parts[index + 1].end_s - parts[index].start_s)
    first = parts[index]
    second = parts.pop(index + 1)
    parts[index] = DayPart(first.start_s, second.end_s, f"{first.what}, then {second.what}")


def _halve_longest(parts: list[DayPart]) -> None:
    index = max(range(len(parts)), key=lambda index: parts[index].end_s - parts[index].start_s)
    longest = parts[index]
    middle_s = _rounded((longest.start_s + longest.end_s) // 2)
    parts[index] = longest._replace(end_s=middle_s)
    parts.insert(index + 1, longest._replace(start_s=middle_s))


def hour_by_hour(parts: Sequence[DayPart]) -> list[tuple[int, int, str]]:
    """Return each clock hour's start and end, with a text that lists its actions and their times."""
    hours: list[tuple[int, int, str]] = []
    for part in parts:
        start_s = part.start_s
        while start_s < part.end_s:
            end_s = min(part.end_s, start_s - start_s % HOUR_S + HOUR_S)
            text = _timed_actions(start_s % DAY_S // 60, (end_s - start_s) // 60, part.actions)
            if hours and hours[-1][0] // HOUR_S == start_s // HOUR_S:  # the part before has begun this hour
                hour_start_s, _, earlier_text = hours.pop()
                hours.append((hour_start_s, end_s, f"{earlier_text}; {text}"))
            else:
                hours.append((start_s, end_s, text))
            start_s = end_s
    return hours


@lru_cache(_CACHED_HOURS)
def _timed_actions(start_min: int, length_min: int, actions: tuple[str, ...]) -> str:
    """Fill up to an hour with actions of 5 to 15 minutes, as in "08:00 sweep the floor; 08:15 rest"."""
    entries = []
    minute = start_min
    turn = start_min // 60 * _TURNS_AN_HOUR
    while minute < start_min + length_min:
        entries.append(f"{clock(minute)} {actions[turn % len(actions)]}")
        minute += _ACTION_LENGTHS_MIN[turn % len(_ACTION_LENGTHS_MIN)]
        turn += 1
    return "; ".join(entries)


def _rounded(time_s: int) -> int:
    """Round a time to the nearest five minutes, with halves going up."""
    return (time_s + _ROUNDING_S // 2) // _ROUNDING_S * _ROUNDING_S
