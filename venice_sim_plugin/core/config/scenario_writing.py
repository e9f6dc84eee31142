"""Adds a rule to a scenario's text, keeping what is there, comments and all."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.files import replacing
from ..base.output_kinds import Kind
from ..base.toml_text import toml_lines
from .scenario import parse_scenario, read_scenario

_ONE_RULE = re.compile(r"(\[\[\w+\]\](\n\w+ = .*)*)?")  # a heading with its keys, or nothing


class _ScenarioFile(Kind):
    """A file that can be read as a scenario."""

    def loss(self, path: Path) -> str:
        """Nothing is lost if the file is a sound scenario."""
        if path.suffix.lower() == ".toml":
            with suppress(InputError):
                read_scenario(path)
                return ""
        return super().loss(path)


SCENARIO = _ScenarioFile("a scenario")
NEW_STORY = Kind("a new file")  # a drafted story replaces nothing, since an earlier one may have been edited


@dataclass(frozen=True)
class ScenarioWithRule(_ScenarioFile):
    """What `with_rule` makes of the text `start`. Any other scenario has rules or words of the user's."""

    start: str

    def loss(self, path: Path) -> str:
        """Nothing is lost if the file is the text `start` with one rule added at most."""
        if loss := super().loss(path):
            return loss
        text = read_scenario(path).text.strip()
        start = self.start.strip()
        if text.startswith(start) and _ONE_RULE.fullmatch(text.removeprefix(start).strip()):
            return ""
        return "is another scenario, and would be lost; to add to it, give it under Start from"


def with_rule(text: str, kind: str, values: dict[str, Any]) -> str:
    """A scenario's text with a table [[kind]] of these values at its end. Empty ones are left out."""
    lines = toml_lines({key: value for key, value in values.items() if value not in ("", None)})
    return "\n".join([text.rstrip(), "", f"[[{kind}]]", *lines, ""]).lstrip()


def save_scenario(text: str, path: Path, kind: Kind = SCENARIO) -> None:
    """Write a scenario's text to a file, unless it has a fault, which raises InputError."""
    parse_scenario(text, path)
    with replacing(path, kind) as draft:
        draft.write_text(text, encoding="utf-8")
