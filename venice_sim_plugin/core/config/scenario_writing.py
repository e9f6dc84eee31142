"""Adds a rule to a scenario's text, keeping what is there, comments and all."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.files import replacing
from ..base.output_kinds import Kind
from .scenario import parse_scenario, read_scenario

_ONE_RULE = re.compile(r"(\[\[\w+\]\](\n\w+ = .*)*)?")


class _ScenarioFile(Kind):
    """A file that can be read as a scenario."""

    def loss(self, path: Path) -> str:
        if path.suffix.lower() == ".toml":
            with suppress(InputError):
                read_scenario(path)
                return ""
        return super().loss(path)


SCENARIO = _ScenarioFile("a scenario")


@dataclass(frozen=True)
class ScenarioWithRule(_ScenarioFile):
    """What `with_rule` makes of the text `start`. Any other scenario has rules or words of the user's."""

    start: str

    def loss(self, path: Path) -> str:
        if loss := super().loss(path):
            return loss
        text, start = read_scenario(path).text.strip(), self.start.strip()
        if text.startswith(start) and _ONE_RULE.fullmatch(text.removeprefix(start).strip()):
            return ""
        return "is another scenario, and would be lost; to add to it, give it under Start from"


def with_rule(text: str, kind: str, values: dict[str, Any]) -> str:
    """Empty values are left out. JSON's text, numbers and lists are TOML's too."""
    lines = [
        f"{key} = {value if isinstance(value, date) else json.dumps(value, ensure_ascii=False)}"
        for key, value in values.items()
        if value not in ("", None)
    ]
    return "\n".join([text.rstrip(), "", f"[[{kind}]]", *lines, ""]).lstrip()


def save_scenario(text: str, path: Path, kind: Kind = SCENARIO) -> None:
    """Only one that can be read is saved."""
    parse_scenario(text, path)
    with replacing(path, kind) as draft:
        draft.write_text(text, encoding="utf-8")
