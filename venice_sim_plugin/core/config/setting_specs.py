"""How a setting is declared and checked. setting_list.py has the settings themselves."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..base.errors import InputError

ON = "on"
OFF = "off"


class Step(StrEnum):
    """A part of the work that uses settings. An algorithm offers the settings of the steps that it takes."""

    READING = "reading"  # of any input
    PLACING = "placing"  # of a register by its addresses
    AUDIT = "audit"
    NETWORK = "network"
    REPAIR = "repair"  # of gaps in the streets
    MERCHANTS = "merchants"
    PLACES = "places"
    PERSONAS = "personas"
    SIMULATE = "simulate"
    MINDS = "minds"  # choices and thoughts by a language model
    AUTHORS = "authors"  # personas and archetypes by a language model
    SERVER = "server"  # any dealings with a language model
    ADDRESS = "address"  # reaching its server, and no more


@dataclass(frozen=True, kw_only=True)
class Spec:
    """What is said about a setting, and which values it may have. Its type is that of its default."""

    default: Any
    label: str
    help: str
    steps: tuple[str, ...]  # each Step that uses it
    low: float = 0  # the limits of a number
    high: float = math.inf
    choices: tuple[str, ...] = ()  # if there are any, it must be one of them
    basic: bool = False  # if not, dialogs list it among the advanced settings

    @property
    def is_switch(self) -> bool:
        """Whether it can be "on" and "off", for which True and False may stand."""
        return ON in self.choices and OFF in self.choices

    def check(self, name: str, value: Any) -> None:
        """Raise InputError unless the setting, which is called `name`, may have this value."""
        if self.choices:
            valid = value in self.choices
            wanted = " or ".join(self.choices)
        elif isinstance(self.default, bool):
            valid = type(value) is bool
            wanted = "true or false"
        elif isinstance(self.default, str):
            valid = type(value) is str
            wanted = "text"
        elif isinstance(self.default, int):
            valid = isinstance(value, int) and self.low <= value <= self.high
            wanted = f"a whole number from {self.low:,} to {self.high:,}"
        else:
            valid = isinstance(value, int | float) and self.low <= value <= self.high
            wanted = f"a number from {self.low:,} to {self.high:,}"
        if not valid:
            raise InputError(f"The setting {name} ({self.label}) is {value!r}. It must be {wanted}.")


def setting(default: Any, **spec: Any) -> Any:
    """Declare a field of Settings. The keywords are the fields of Spec."""
    return field(default=default, metadata={"spec": Spec(default=default, **spec)})
