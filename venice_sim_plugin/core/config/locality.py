"""Which city a set of assumptions is for. city.toml explains each entry."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import clock, tokens
from .almanac import MIDNIGHT
from .built_in import SETS
from .columns import ROLES
from .entries import Entry
from .settings import DEFAULTS, SPECS, Settings
from .shapes import ANYTHING, DATE

_KEYS = ("name", "starts_from", "around", "credit", "rent_unit", "settings", "columns", "reckoning")
_FIRST_YEAR = 1000  # in which a run can start
# All that a city may set. A folder from someone else must not choose a server, or what is spent there.
_CITY_SETTINGS = (
    "start",
    "year",
    "population",
    "usual_rent",
    "ferry_fare",
    "coin_min",
    "ferry_wait_min",
    "ferry_limit_m",
    "ferries_from_h",
    "ferries_until_h",
    "door_limit_m",
    "link_distance_m",
    "customs",
    "crs",
    "encoding",
    "repair",
    "gap_m",
    "link_pieces_m",
    "node_crossings",
    "accept_street_spellings",
)


class Locality:
    """A city: its name and position, its own defaults for settings and columns, and how it told the time."""

    def __init__(self, file: Entry) -> None:
        for name in _CITY_SETTINGS:
            if name in file:
                raise file.fault(f"'{name}' is a setting, and belongs below the line [settings]")
        file.check_keys(_KEYS)
        self.name = file.text("name", default="")
        self.starts_from = file.word("starts_from", ("", *SETS), default="")  # a built-in set of assumptions
        self.credit = file.text("credit", default="")  # what maps carry, if not the credit of known files
        self.rent_unit = file.text("rent_unit", default="")  # such as "ducats a year"
        self.around = file.point("around")  # its middle
        columns = file.table("columns", tuple(ROLES), default={})
        self.columns = {role: columns.text(role) for role in ROLES if role in columns}
        self.settings = _parse_settings(file.table("settings", _CITY_SETTINGS, default={}))

        reckoning = file.table("reckoning", ("hours", "after_sunset_min", "year", "first_month"), default={})
        self._name_of_hours = reckoning.text("hours", default="")
        self._day_ends_after_sunset_min = reckoning.whole("after_sunset_min", 0, 120, default=0)
        self._name_of_year = reckoning.text("year", default="")
        self._first_month = reckoning.whole("first_month", 1, 12, default=1)

    def fitting(self, settings: Settings, feedback: Feedback) -> Settings:
        """The settings, with the city's own values for those that were left at their default.

        One that the user has typed, and that happens to be the default, is named in `as_typed`. A first day
        that was left alone moves to the `year` of the register's rows, if one is chosen.
        """
        typed = tokens(settings.as_typed)
        changes: dict[str, Any] = {}
        for name, citys_value in self.settings.items():
            default = SPECS[name].default
            if getattr(settings, name) == default and citys_value != default and name.upper() not in typed:
                changes[name] = citys_value
        if changes:
            listed = ", ".join(f"{name} = {value}" for name, value in changes.items())
            feedback.info(f"From city.toml: {listed}.")
        fitted = replace(settings, **changes)
        start_was_left_alone = settings.start == DEFAULTS.start and "START" not in typed
        if start_was_left_alone and fitted.year >= _FIRST_YEAR and fitted.year != fitted.first_day.year:
            fitted = replace(fitted, start=f"{fitted.year}-{fitted.first_day:%m-%d}")
            feedback.info(f"The first day is {fitted.start}, in the year of the rows.")
        return fitted

    def time_told(self, day: date, minute: float, sunset: int) -> str:
        """The hour and the year as the city told them, or "" if it told them as we do.

        Its hours count from about sunset, and its year may start later than January. `minute` and `sunset`
        are minutes from midnight.
        """
        parts = []
        if self._name_of_hours:
            minute_told = int(minute - sunset - self._day_ends_after_sunset_min) % MIDNIGHT
            parts.append(f"{clock(minute_told or MIDNIGHT)} {self._name_of_hours}")  # 24:00, never 00:00
        if self._name_of_year:
            year = day.year - 1 if day.month < self._first_month else day.year
            parts.append(f"{year} {self._name_of_year}")
        return "; ".join(parts)


def as_typed(typed: Mapping[str, Any]) -> str:
    """The setting as_typed for these values of the user's: those that a city would take for left alone."""
    return ", ".join(name for name in _CITY_SETTINGS if name in typed and typed[name] == SPECS[name].default)


def _parse_settings(entry: Entry) -> dict[str, Any]:
    """The city's own settings, which are checked as a user's are: each alone, and then all together."""
    values: dict[str, Any] = {}
    try:
        for name in entry:
            value = entry.get(name, ANYTHING)
            values[name] = str(value) if DATE.fits(value) else value
            SPECS[name].check(name, values[name])
        replace(DEFAULTS, **values)
    except InputError as error:
        raise ValueError(str(error).rstrip(".")) from error
    return values
