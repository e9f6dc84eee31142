"""Everything that a user's program may name, a line each. To pin what has been added:

./dev exec python -m venice_sim.tests.release.promises
"""

import dataclasses
import inspect
import typing
from pathlib import Path

from qgis.core import QgsApplication

from venice_sim import api
from venice_sim.tools import headless
from venice_sim.venice_sim_plugin import cli

PINNED = Path(__file__).with_name("promises.txt")


def _arguments(name, function):
    for number, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = f" at {number}" if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else ""
        yield f"{name}({parameter.name}){position}"
        if parameter.default is not parameter.empty:
            yield f"{name}({parameter.name}) is optional"


def _members(name, kind):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    yield from (f"{name}.{member}" for member in {*fields, *vars(kind)} if not member.startswith("_"))


def python():
    for name in api.__all__:
        yield f"api.{name}"
        if inspect.isfunction(value := getattr(api, name)):
            yield from _arguments(f"api.{name}", value)
            if dataclasses.is_dataclass(result := typing.get_type_hints(value).get("return")):
                yield from _members(result.__name__, result)
        elif name in ("Access", "Assumptions", "Feedback"):
            yield from _arguments(f"api.{name}", value)
    yield from _members("Settings", api.Settings)


def command_line():
    for command, parser in cli._parser()._subparsers._group_actions[0].choices.items():
        for action in parser._actions:
            yield f"venice-sim {command} {''.join(action.option_strings[-1:]) or action.dest}"
            yield from (f"choice {action.dest}={choice}" for choice in action.choices or ())


def algorithms():
    for algorithm in QgsApplication.processingRegistry().providerById("venicesim").algorithms():
        yield f"{algorithm.id()} takes {' '.join(own.name() for own in algorithm.parameterDefinitions())}"
        yield f"{algorithm.id()} gives {' '.join(own.name() for own in algorithm.outputDefinitions())}"


def one_a_line(lines):
    """An algorithm's line lists many names."""
    for line in lines:
        words = line.split()
        yield from (
            (f"{words[0]} {words[1]} {parameter}" for parameter in words[2:])
            if line.startswith("venicesim:")
            else [line]
        )


def current():
    return {*python(), *command_line(), *algorithms()}


if __name__ == "__main__":
    pinned = set(PINNED.read_text().splitlines()) if PINNED.exists() else set()
    with headless.qgis():
        now = current()
    if broken := set(one_a_line(pinned)) - set(one_a_line(now)):
        raise SystemExit(f"These were promised, and are gone: {', '.join(sorted(broken))}")
    PINNED.write_text("\n".join(sorted(now)) + "\n")
    print(f"Wrote {PINNED.name}. New or longer lines: {len(now - pinned)}.")
