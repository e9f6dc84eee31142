"""What the pages of several tabs are made of. templates/panel/parts.html lays these out."""

from typing import Any, NamedTuple

from ...core.analysis import profile
from ...core.base.text import DAY_S, clock
from ...layers.translation import tr

Row = dict[str, Any]


def rent_in_words(rent: object, unit: str) -> str:
    """A rent with its unit, in QGIS's language."""
    return profile.rent_in_words(rent, unit, tr)


class TimeLink(NamedTuple):
    """A time of day that can be clicked, to take the map there."""

    seconds: int  # from the start of the run

    @property
    def text(self) -> str:
        """The time as it is shown, such as 08:30."""
        return clock(self.seconds % DAY_S // 60)


def time_and_day(seconds: int, now_s: int) -> Row:
    """An entry's `time`, and its `day`, counted from 1. The day is None if it is the present one."""
    day = seconds // DAY_S
    is_today = day == now_s // DAY_S
    return {"time": TimeLink(seconds), "day": None if is_today else day + 1}
