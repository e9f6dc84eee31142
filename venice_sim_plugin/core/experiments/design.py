"""An experiment's grid: which settings vary, over which values, and for how many seeds."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import product
from typing import Any

from ..base.errors import InputError
from ..config.command import shown
from ..config.scenario import read_scenario
from ..config.settings import DEFAULTS, SPECS, Settings

MOST_RUNS = 10_000
_TRUTH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def parse_factors(lines: Iterable[str]) -> dict[str, list[Any]]:
    """From lines such as "ferry_limit_m = 550, 0". For a text, "none" stands for the empty one."""
    factors: dict[str, list[Any]] = {}
    for line in filter(str.strip, lines):
        name, equals, values = line.partition("=")
        if not equals:
            raise InputError(f"'{line.strip()}' names no values. Write it like ferry_limit_m = 550, 0.")
        if (name := _known(name.strip().lower().lstrip("-").replace("-", "_"))) in factors:
            raise InputError(f"The setting {name} is varied twice. Put all its values on one line.")
        factors[name] = [_value(name, each.strip()) for each in values.split(",") if each.strip()]
    return factors


def _known(name: str) -> str:
    if name not in SPECS:
        near = get_close_matches(name, SPECS, 1)
        raise InputError(
            f"'{name}' is no setting. "
            + (f"You may mean {near[0]}." if near else "See the list of settings.")
        )
    return name


def _value(name: str, text: str) -> Any:
    kind = type(getattr(DEFAULTS, name))
    if kind is str:
        return "" if text.lower() == "none" and "none" not in SPECS[name].choices else text
    try:
        return _TRUTH[text.lower()] if kind is bool else kind(text)
    except (KeyError, ValueError):
        wanted = {bool: "true or false", int: "a whole number", float: "a number"}[kind]
        raise InputError(
            f"The value '{text}' for {name} must be {wanted}. Separate values by commas."
        ) from None


@dataclass(frozen=True)
class Design:
    """The first value of the first factor is what the others are compared with."""

    settings: Settings
    factors: Mapping[str, Sequence[Any]]
    seeds: int

    def __post_init__(self) -> None:
        for name, values in self.factors.items():
            if _known(name) == "seed":
                raise InputError("The seed is varied anyway. Give the number of seeds instead.")
            if "reading" in SPECS[name].steps:
                raise InputError(f"The inputs are read once, so {name} cannot be varied. Leave it out.")
            if len(set(map(shown, values))) < max(2, len(values)):
                raise InputError(f"The setting {name} needs two or more values, all different. Correct them.")
        if self.seeds < 2:
            raise InputError(
                "An experiment needs two seeds or more, to tell noise from effect. Raise the seeds."
            )
        if (count := self.seeds * math.prod(map(len, self.factors.values()))) > MOST_RUNS:
            raise InputError(
                f"That would be {count:,} runs, and {MOST_RUNS:,} is the most. Vary less, or take fewer "
                "seeds."
            )

    def trials(self) -> list[tuple[dict[str, str], Settings]]:
        """Each run's values as text, and its settings. All last as long as the longest scenario."""
        cells = [dict(zip(self.factors, values, strict=True)) for values in product(*self.factors.values())]
        settings = [replace(self.settings, **_typed(cell)) for cell in cells]
        settings = [read_scenario(each.scenario).fitting(each) for each in settings]
        days: dict[str, Any] = {} if "days" in self.factors else {"days": max(each.days for each in settings)}
        return [
            (
                {name: shown(value) for name, value in cell.items()},
                replace(own, seed=self.settings.seed + n, **days),
            )
            for cell, own in zip(cells, settings, strict=True)
            for n in range(self.seeds)
        ]


def _typed(cell: dict[str, Any]) -> dict[str, Any]:
    """550 and 550.0 are one run."""
    return {
        k: float(v) if type(v) is int and isinstance(getattr(DEFAULTS, k), float) else v
        for k, v in cell.items()
    }
