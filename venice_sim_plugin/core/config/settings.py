"""The settings of a run: how they are checked, and what follows from them. setting_list.py declares each."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from ..base.errors import InputError
from ..base.text import DAY_S
from .method import Method, method_of
from .setting_list import SettingList
from .setting_specs import OFF, ON, Spec
from .vocabulary import LANGUAGE

_YEARS = range(1000, 9001)  # in which a run can start
_IGNORED_BY_PUBLISHED_METHOD = (
    "hurry_speed",
    "loaded_speed",
    "late_share",
    "ferry_wait_min",
    "ferries_from_h",
    "ferries_until_h",
    "ferry_fare",
    "coin_min",
    "usual_rent",
    "jitter_min",
    "doors",
)
_PLAIN_ADDRESS = re.compile(
    r"https?://"
    r"([\w.-]+|\[[\da-fA-F:]+\])"  # a host, or an IPv6 address in brackets
    r"(:(?P<port>\d{1,5}))?"
    r"(/[\w./~%:+@-]*)?",  # a path
    re.ASCII,
)
_HIGHEST_PORT = 65_535


@dataclass(frozen=True, kw_only=True)
class Settings(SettingList):
    """The numbers and switches of one run. A value that is out of range raises InputError.

    Give by keyword those that are to differ from their defaults; docs/settings.md lists them all. A setting
    that is "on" or "off" also takes True or False, and keeps the word.

    >>> Settings(seed=7, days=3, ferry_limit_m=1500, social=True)
    """

    def __post_init__(self) -> None:
        """Turn True and False into a switch's words, then check the settings singly and together."""
        if hasattr(self.mind, "decide"):
            raise InputError(
                "The setting mind is rules or language. Give a mind of your own beside the settings: "
                "run(..., mind=MyMind())."
            )
        for name, spec in SPECS.items():
            value = getattr(self, name)
            if isinstance(value, bool) and spec.is_switch:
                value = ON if value else OFF
                object.__setattr__(self, name, value)  # a frozen dataclass refuses a plain assignment
            spec.check(name, value)

        _check_first_day(self.start)
        if self.ferries_until_h <= self.ferries_from_h:
            raise InputError("The setting ferries_until_h must be later than ferries_from_h.")
        if self._knows_only_merchants and self.has_householders:
            raise InputError(
                "The published method knows only merchants. Change the method or the population."
            )
        if self.fill_to and self.has_whole_households:
            raise InputError(
                "The population 'everyone' has whole households already. Set fill_to (Fill households to) "
                "to 0, or choose the population 'city'."
            )
        if not is_plain_address(self.base_url):  # the message does not quote it, since it may hold a key
            raise InputError(
                "The setting base_url (Server) must be an address like http://localhost:8080/v1, with no "
                "password, key or question mark in it."
            )

    @property
    def method(self) -> Method:
        """The options that `preset` and `identity` stand for."""
        return method_of(self.preset, self.identity)

    @property
    def published(self) -> bool:
        """Whether the preset is the published study's. To decide how to do something, ask `method`."""
        return self.preset == "published"

    @property
    def published_identity(self) -> bool:
        """Whether the register's rows become merchants by the published study's rule."""
        return self.method.identity.name == "published"

    @property
    def has_householders(self) -> bool:
        """Whether the tenants who keep no shop take part."""
        return self.population != "merchants"

    @property
    def has_whole_households(self) -> bool:
        """Whether each household has its members, and each shop its staff."""
        return self.population == "everyone"

    @property
    def could_have_whole_households(self) -> bool:
        """Whether the other settings allow the population 'everyone'."""
        return not (self._knows_only_merchants or self.fill_to)

    @property
    def _knows_only_merchants(self) -> bool:
        return self.published or not self.method.identity.allows_householders

    @property
    def ignored(self) -> list[str]:
        """The names of the settings that were changed, but mean nothing to the published method in force."""
        if not self.published:
            return []
        names = list(_IGNORED_BY_PUBLISHED_METHOD)
        if self.ferry_limit_m != 0:  # 0 shuts the ferries under either method
            names.append("ferry_limit_m")
        return [name for name in names if getattr(self, name) != SPECS[name].default]

    @property
    def keeps_customs(self) -> bool:
        """Whether customs are laid over routines, which both the setting and the method must allow."""
        return self.customs == ON and self.method.keeps_customs

    @property
    def ferry_wait_s(self) -> int:
        """The wait at a landing before each ride. It is 0 where the method takes ferries for streets."""
        return round(self.ferry_wait_min * 60) if self.method.ferries_differ_from_streets else 0

    @property
    def detour_hours(self) -> float:
        """For how many hours of a day people may set out on a detour."""
        hours = self.detours_until_h - self.detours_from_h
        return hours if hours >= 0 else hours + 24

    def allows_detour_at(self, time_s: Any) -> Any:
        """Whether people may set out at this second of the run, or at each of an array of them."""
        hour = time_s % DAY_S / 3600
        has_begun = self.detours_from_h <= hour
        is_not_over = hour < self.detours_until_h
        if self.detours_until_h < self.detours_from_h:  # the hours pass midnight
            return has_begun | is_not_over
        return has_begun & is_not_over

    @property
    def records_all_decisions(self) -> bool:
        """Whether no check is skipped, and the run's rows are in the order in which they were lived."""
        return self.record_decisions == "all"

    @property
    def uses_language(self) -> bool:
        """Whether a language model is asked, for minds or for personas."""
        return LANGUAGE in (self.mind, self.personas_by)

    @property
    def first_day(self) -> date:
        """The setting `start` as a date."""
        return date.fromisoformat(self.start)

    @property
    def duration_s(self) -> int:
        """The length of the run."""
        return self.days * DAY_S


def is_plain_address(url: str) -> bool:
    """Whether this is a web address with no password or query, in which a key might stand."""
    match = _PLAIN_ADDRESS.fullmatch(url)
    return match is not None and int(match["port"] or 0) <= _HIGHEST_PORT


def _check_first_day(start: str) -> None:
    # Python reads only years of four digits, and would call a day in any other year no date at all.
    if match := re.fullmatch(r"(?P<year>-?\d{3,6})-\d\d-\d\d", start):
        _check_year(int(match["year"]))
    try:
        first_day = date.fromisoformat(start)
    except ValueError:
        raise InputError(f"The first day '{start}' is not a date. Write it like 1740-06-01.") from None
    _check_year(first_day.year)


def _check_year(year: int) -> None:
    if year not in _YEARS:
        raise InputError(
            f"The first day lies in the year {year}. Choose one from {_YEARS[0]} to {_YEARS[-1]}, the "
            "years that can be simulated."
        )


SPECS: dict[str, Spec] = {field.name: field.metadata["spec"] for field in fields(Settings)}
DEFAULTS = Settings()
