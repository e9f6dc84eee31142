"""Finds and reads the scenarios that an experiment names, and names them without their folders."""

import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..base.errors import InputError
from ..config.scenario import Scenario, parse_scenario, read_scenario, shipped
from ..config.scenario_writing import with_rule

_ENDING = ".toml"
_CASTING_KEYS = ("people", "around", "neighbourhood")  # with its roles, they say who takes part in a story


def find_scenario(name: str, folders: Sequence[Path], chosen: str = "") -> str:
    """The shipped name or the path that `name` stands for. An empty name is no scenario.

    The name of the `chosen` scenario comes first, then shipped names and paths, and then the files in the
    `folders`. The ending may be left out.
    """
    if not name:
        return ""
    if chosen and name in (file_name(chosen), scenario_label(chosen)):
        return chosen
    if name in shipped():
        return name
    for folder in (Path(), *folders):
        for path in (folder / name, folder / f"{name}{_ENDING}"):
            if _is_file(path):
                return str(path.absolute())
    raise InputError(
        f"The scenario '{name}' is no file that can be found, nor one of {', '.join(shipped())}. Put its "
        "file in the data folder, or give its whole path."
    )


def read_scenarios(names: Iterable[str]) -> dict[str, Scenario]:
    """Each scenario by its name.

    A story may choose its own people. If all the scenarios choose the same, the runs with no scenario get
    those too, with nothing happening to them. Otherwise a neighbourhood would be compared with a city.
    """
    scenarios = {name: read_scenario(name) for name in dict.fromkeys(names)}
    castings = {_casting(scenario) for name, scenario in scenarios.items() if name}
    if "" in scenarios and len(castings) == 1 and (casting := castings.pop()):
        scenarios[""] = parse_scenario(f'title = "A story\'s people, without the story"\n{casting}', Path())
    return scenarios


def scenario_label(scenario: str) -> str:
    """What tables and maps call a scenario: its file's name without the ending, or "none"."""
    return Path(scenario).stem or "none"


def file_name(scenario: str) -> str:
    """What a command calls a scenario: its shipped name, or its file's name."""
    return Path(scenario).name


def _casting(scenario: Scenario) -> str:
    """The part of a scenario's file that says who takes part. It is empty if the settings alone decide."""
    entries = tomllib.loads(scenario.text)
    text = "".join(f"{key} = {entries[key]}\n" for key in _CASTING_KEYS if key in entries)
    for role in entries.get("role", []):
        text = with_rule(text, "role", role)
    return text


def _is_file(path: Path) -> bool:
    """Whether there is such a file. A name that the system does not allow is none."""
    try:
        return path.is_file()
    except OSError:
        return False
