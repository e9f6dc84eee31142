"""What the assumptions allow a number to be, and whether it can act in a run."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from ..base.errors import InputError
from ..base.text import some
from .almanac import Calendar, Day
from .archetypes import parse_archetypes
from .assumption_files import REMEDY, limits_in_toml
from .assumptions import Assumptions
from .boats import parse_boats
from .customs import Custom, parse_customs
from .detour_habits import parse_detour_habits
from .entries import Address, Entry, Limits
from .households import parse_households
from .intention_habits import parse_intentions
from .numbers import Number, find_number, with_numbers
from .roles import Roles
from .setting_specs import ON
from .settings import Settings
from .social_habits import parse_social_habits
from .status import parse_status
from .talk_habits import parse_talk
from .thing_kinds import parse_things

ADDRESSES = "addresses.toml"
_SOCIAL_PARSERS: dict[str, Callable[[Entry], Any]] = {
    "social.toml": parse_social_habits,
    "talk.toml": parse_talk,
    "intentions.toml": parse_intentions,
    "status.toml": parse_status,
    "things.toml": parse_things,
}
# Of the files whose numbers bear on what people do.
_PARSERS = _SOCIAL_PARSERS | {
    "archetypes.toml": parse_archetypes,
    "boats.toml": parse_boats,
    "customs.toml": parse_customs,
    "detours.toml": parse_detour_habits,
    "households.toml": parse_households,
    "roles.toml": Roles,
}
# Why the numbers of some files never change what people do.
_NEVER_ACTING = {
    ADDRESSES: "addresses are placed once, before any run",
    "city.toml": "it only says where the city lies, or how it told the time",
    "interview.toml": "it acts only in an interview",
    "thoughts.toml": "it changes only the wording of thoughts",
}


def limits_of(number: Number, assumptions: Assumptions) -> Limits | None:
    """What the file's parser asks of this number by itself, if it names any limits."""
    if number.file not in _PARSERS:
        return None
    return _limits_in(number.file, assumptions.texts[number.file]).get(number.address)


def check_values(assumptions: Assumptions, values: Mapping[str, str], remedy: str) -> None:
    """Raise InputError unless the numbers may have these values together, and would be used as they stand."""
    try:
        changed = with_numbers(assumptions, values)
        _ = changed.inner_life  # which is otherwise read only once a run needs it
        faults = [doubt.split(", but is used")[0] + "." for doubt in _new_doubts(assumptions, changed)]
    except InputError as error:
        faults = [str(error).removesuffix(REMEDY).strip()]
    for key, value in values.items():
        limits = limits_of(find_number(assumptions, key), assumptions)
        if limits and limits.is_whole and not float(value).is_integer():
            faults.append(f"{key} must be a whole number.")
    if faults:
        listed = some([f"{key} = {value}" for key, value in values.items()], most=3)
        raise InputError(f"The assumptions refuse {listed}. {faults[0]} {remedy}")


def why_idle(number: Number, settings: Settings, assumptions: Assumptions) -> str:
    """Why a number cannot change what anyone does in a run with these settings. Empty if it may."""
    if number.file in _NEVER_ACTING:
        return _NEVER_ACTING[number.file]
    if number.file in _SOCIAL_PARSERS and settings.social != ON:
        return "social life is off"
    if number.file == "boats.toml" and settings.boats != ON:
        return "boats are off"
    if number.file == "customs.toml" and number.address[0] != "avoid":
        acts_in_social_life = number.address == ("visits", "goes_alone_from") and settings.social == ON
        if not (settings.keeps_customs or acts_in_social_life):
            return "customs are off"
        if number.address[0] == "custom":
            custom = assumptions.customs[int(number.address[1])]
            if not _falls_due(custom, _days_of(assumptions.calendar, settings.first_day, settings.days)):
                return "its custom is not kept on these days"
    return ""


def _falls_due(custom: Custom, days: list[Day]) -> bool:
    return any(day.date.month in custom.months for day in days) and any(map(custom.period.applies, days))


@lru_cache(1)
def _days_of(calendar: Calendar, first_day: date, count: int) -> list[Day]:
    """A run's days, and the one before, whose customs may pass midnight. The sun plays no part here."""
    return [calendar.day(first_day + timedelta(days=number), latitude=0) for number in range(-1, count)]


def _new_doubts(before: Assumptions, after: Assumptions) -> list[str]:
    return [doubt for doubt in after.doubts if doubt not in before.doubts]


@lru_cache(2 * len(_PARSERS))
def _limits_in(name: str, text: str) -> dict[Address, Limits]:
    return limits_in_toml(name, text, _PARSERS[name])
