"""An experiment's grid: which settings vary, over which values, and for how many seeds.

A setting that is varied is a *factor*. So is a number of the assumptions, which goes by its key.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from ..base.errors import InputError
from ..config.assumptions import Assumptions
from ..config.command import shown
from ..config.number_checks import ADDRESSES, check_values, why_idle
from ..config.numbers import find_number
from ..config.scenario import Scenario, read_scenario
from ..config.settings import DEFAULTS, SPECS, Settings
from .scenarios import find_scenario, scenario_label

MOST_RUNS = 10_000
# The key of a setting, as a screening lists it or as it stands in city.toml.
_BEFORE_A_SETTING = re.compile(r"^(city\.)?settings\.")
_TRUTH_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_TYPES_IN_WORDS = {bool: "true or false", int: "a whole number", float: "a number"}


class PlannedRun(NamedTuple):
    """One point of the grid, with one seed."""

    values: dict[str, str]  # of each factor, as a reader is shown them
    settings: Settings
    numbers: Mapping[str, str] = MappingProxyType({})  # of the assumptions, by key, that it changes


@dataclass(frozen=True)
class Design:
    """The grid. The first value of the first factor is the baseline, with which the others are compared."""

    settings: Settings  # for all that is not varied
    factors: Mapping[str, Sequence[Any]]
    seeds: int

    def __post_init__(self) -> None:
        for name, values in self.factors.items():
            _check_factor(name, values)
        if self.seeds < 2:
            raise InputError(
                "An experiment needs two seeds or more, to tell noise from effect. Raise the seeds."
            )
        run_count = self.seeds * math.prod(len(values) for values in self.factors.values())
        if run_count > MOST_RUNS:
            raise InputError(
                f"That would be {run_count:,} runs, and {MOST_RUNS:,} is the most. Vary less, or take fewer "
                "seeds."
            )

    def planned_runs(self) -> list[PlannedRun]:
        """Every combination of the factors' values, each with every seed.

        What any scenario needs (days, social life, whole households) all runs get, unless it is varied.
        Otherwise a comparison would show the effect of that, and not of the scenario.
        """
        names = self.factors.get("scenario", [self.settings.scenario])
        scenarios = {name: read_scenario(name) for name in names}
        runs = []
        for combination in product(*self.factors.values()):
            values = dict(zip(self.factors, combination, strict=True))
            labels = {name: _label(name, value) for name, value in values.items()}
            numbers = {name: values.pop(name) for name in self.factors if _is_key(name)}
            settings = self._settings_with(values, scenarios)
            for seed in range(self.settings.seed, self.settings.seed + self.seeds):
                runs.append(PlannedRun(labels, replace(settings, seed=seed), numbers))
        return runs

    def over(self, assumptions: Assumptions) -> Design:
        """The design with its keys and their values as these assumptions spell them.

        An unknown key, or values that the assumptions refuse, raise InputError.
        """
        factors: dict[str, Sequence[Any]] = {}
        for name, values in self.factors.items():
            if _is_key(name):
                number = find_number(assumptions, name)
                if number.file == ADDRESSES:
                    raise InputError(
                        f"The addresses are placed once, so {number.key} cannot be varied. Make a run for "
                        f"each value in your own {ADDRESSES}, and compare the two."
                    )
                name, values = number.key, [number.spelt(value) for value in values]
            _refuse_repeat(name, factors)
            factors[name] = values

        design = replace(self, factors=factors)
        keys = list(filter(_is_key, factors))
        for combination in product(*(factors[key] for key in keys)) if keys else ():
            check_values(assumptions, dict(zip(keys, combination, strict=True)), "Choose other values.")
        return design

    def idle_numbers(self, assumptions: Assumptions) -> Iterator[str]:
        """A warning for each varied number that cannot act in any of the runs."""
        first_runs = self.planned_runs()[:: self.seeds]
        for key in filter(_is_key, self.factors):
            number = find_number(assumptions, key)
            reasons = [why_idle(number, run.settings, assumptions) for run in first_runs]
            if all(reasons):
                yield f"{key} cannot change what anyone does in these runs: {reasons[0]}."

    def _settings_with(self, values: Mapping[str, Any], scenarios: Mapping[str, Scenario]) -> Settings:
        """The settings with one value of each factor, fitted to all the experiment's scenarios."""
        varied = {name: _in_type(name, value) for name, value in values.items()}
        settings = replace(self.settings, **varied)
        for scenario in scenarios.values():
            settings = scenario.fitting(settings)
        settings = replace(settings, **varied)  # only a run's own scenario may overrule a varied setting
        return scenarios[settings.scenario].fitting(settings)


def design_of(
    settings: Settings, vary: Mapping[str, Sequence[Any]], seeds: int, folders: Sequence[Path]
) -> Design:
    """The design, with each scenario found beside the chosen one, or in the `folders`.

    If nothing is varied but a scenario is chosen, that is compared with none.
    """
    chosen = find_scenario(settings.scenario, folders)
    factors: dict[str, Sequence[Any]] = {}
    for key, values in vary.items():
        name = _BEFORE_A_SETTING.sub("", key)
        _refuse_repeat(name, factors)
        factors[name] = values
    if "scenario" in factors:
        near = [Path(chosen).parent, *folders]
        factors["scenario"] = [find_scenario(str(name), near, chosen) for name in factors["scenario"]]
    elif chosen and not factors:
        factors["scenario"] = ["", chosen]
    return Design(replace(settings, scenario=chosen), factors, seeds)


def parse_factors(lines: Iterable[str]) -> dict[str, list[Any]]:
    """The factors in lines such as "ferry_limit_m = 550, 0". For a text, "none" stands for the empty one.

    A number of the assumptions keeps its key and its values as they are typed: see `Design.over`.
    """
    factors: dict[str, list[Any]] = {}
    for line in filter(str.strip, lines):
        typed_name, equals_sign, typed_values = line.partition("=")
        if not equals_sign:
            raise InputError(f"'{line.strip()}' names no values. Write it like ferry_limit_m = 550, 0.")
        name = _BEFORE_A_SETTING.sub("", typed_name.strip())
        values: list[Any] = [text.strip() for text in typed_values.split(",") if text.strip()]
        if not _is_key(name):
            name = name.lower().lstrip("-").replace("-", "_")  # a flag serves too
            _require_setting(name)
            values = [_parse_value(name, text) for text in values]
        _refuse_repeat(name, factors)
        factors[name] = values
    return factors


def _is_key(name: str) -> bool:
    """Whether a factor is a number of the assumptions, and no setting."""
    return "." in name


def _refuse_repeat(name: str, factors: Mapping[str, object]) -> None:
    if name in factors:
        raise InputError(f"The setting {name} is varied twice. Put all its values on one line.")


def _require_setting(name: str) -> None:
    if name not in SPECS:
        similar = get_close_matches(name, SPECS, 1)
        hint = f"You may mean {similar[0]}." if similar else "See the list of settings."
        raise InputError(
            f"'{name}' is no setting. {hint} A number of the assumptions starts with its file, as "
            "detours.urge.FREE_TIME does."
        )


def _check_variable_setting(name: str) -> None:
    _require_setting(name)
    if name == "seed":
        raise InputError("The seed is varied anyway. Give the number of seeds instead.")
    if {"reading", "placing"}.intersection(SPECS[name].steps):
        raise InputError(f"The inputs are read once, so {name} cannot be varied. Leave it out.")


def _check_factor(name: str, values: Sequence[Any]) -> None:
    if not _is_key(name):
        _check_variable_setting(name)
    different = {_label(name, value) for value in values}
    if name == "scenario" and len(different) < len(set(values)):
        raise InputError("Two of the scenarios have the same name, and could not be told apart. Rename one.")
    if len(values) < 2 or len(different) < len(values):
        raise InputError(f"The setting {name} needs two or more values, all different. Correct them.")


def _label(name: str, value: Any) -> str:
    """A factor's value, as a reader is shown it."""
    return scenario_label(value) if name == "scenario" else shown(value)


def _parse_value(name: str, text: str) -> Any:
    """A typed value, in the type of the setting's default."""
    kind = type(getattr(DEFAULTS, name))
    if kind is str:
        means_empty = text.lower() == "none" and "none" not in SPECS[name].choices
        return "" if means_empty else text
    try:
        return _TRUTH_WORDS[text.lower()] if kind is bool else kind(text)
    except (KeyError, ValueError):
        raise InputError(
            f"The value '{text}' for {name} must be {_TYPES_IN_WORDS[kind]}. Separate values by commas."
        ) from None


def _in_type(name: str, value: Any) -> Any:
    """A whole number as a float, for a setting that takes floats, so that 550 and 550.0 are one run."""
    if type(value) is int and isinstance(getattr(DEFAULTS, name), float):
        return float(value)
    return value
