"""What the pages of several tabs are made of. templates/panel/parts.html lays these out."""

from typing import Any, NamedTuple

from ...core.base.text import DAY_S, clock
from ...layers.translation import tr

Row = dict[str, Any]


class Fact(NamedTuple):
    """A line in a table of facts. It is left out if its value is empty."""

    label: str
    value: Any


def rent_in_words(rent: object, unit: str) -> str:
    """A rent with its unit, such as "30 ducats a year". One that is no plain number stays as it is."""
    words = f"{rent:g}" if isinstance(rent, float) else str(rent or "")
    if not words.replace(".", "").replace(",", "").isdigit():
        return words
    return f"{words} {unit}" if unit else tr("{rent}, in the register's unit").format(rent=words)


class TimeLink(NamedTuple):
    """A time of day that can be clicked, to take the map there."""

    seconds: int  # from the start of the run

    @property
    def text(self) -> str:
        """The time as it is shown, such as 08:30."""
        return clock(self.seconds % DAY_S // 60)
