"""Adds a rule to a scenario's text, keeping what is there, comments and all."""

import json
from datetime import date
from pathlib import Path
from typing import Any

from ..files import replacing
from ..output_kinds import SCENARIO, Kind
from .scenario import parse_scenario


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
