"""Which city a set of assumptions is for. city.toml explains each entry."""

from dataclasses import replace
from datetime import date
from typing import Any

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import clock
from .almanac import MIDNIGHT
from .columns import ROLES
from .entries import Entry
from .settings import DEFAULTS, Settings

# A folder from someone else must not choose a server, or what is spent there.
_SETTINGS = """start usual_rent ferry_fare coin_min ferry_wait_min ferry_limit_m ferries_from_h
ferries_until_h door_limit_m link_distance_m customs crs encoding repair gap_m link_pieces_m node_crossings"""


class Locality:
    def __init__(self, table: dict[str, Any]) -> None:
        entry = Entry(table, "", "name around credit settings columns reckoning")
        self.name: str = entry.get("name", str)
        self.credit: str = entry.get("credit", str, "")
        self.around = entry.point("around")
        columns = Entry(entry.get("columns", dict, {}), "columns", " ".join(ROLES))
        self.columns: dict[str, str] = {role: columns.get(role, str) for role in ROLES if role in columns}
        Entry(own := entry.get("settings", dict, {}), "settings", _SETTINGS)
        self.settings: dict[str, Any] = {
            name: str(value) if type(value) is date else value for name, value in own.items()
        }
        try:
            replace(DEFAULTS, **self.settings)
        except InputError as error:
            raise ValueError(str(error).rstrip(".")) from error
        time = Entry(entry.get("reckoning", dict, {}), "reckoning", "hours after_sunset_min year first_month")
        self._hours, self._after_sunset = (
            time.get("hours", str, ""),
            time.whole("after_sunset_min", 0, 120, 0),
        )
        self._year, self._first_month = time.get("year", str, ""), time.whole("first_month", 1, 12, 1)

    def fitting(self, settings: Settings, feedback: Feedback) -> Settings:
        """With the city's own values for those that were left at their default."""
        own: dict[str, Any] = {
            name: value
            for name, value in self.settings.items()
            if value != getattr(DEFAULTS, name) == getattr(settings, name)
        }
        if own:
            feedback.info(f"From city.toml: {', '.join(f'{name} = {value}' for name, value in own.items())}.")
        return replace(settings, **own)

    def time_told(self, day: date, minute: float, sunset: int) -> str:
        """As the city told it; empty if that is our way."""
        hours = clock(int(minute - sunset - self._after_sunset) % MIDNIGHT or MIDNIGHT)
        parts = (hours, self._hours), (day.year - (day.month < self._first_month), self._year)
        return "; ".join(f"{value} {name}" for value, name in parts if name)
