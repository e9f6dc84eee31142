"""Writes values as TOML, which Python's own library only reads."""

import json
from collections.abc import Mapping
from datetime import date
from typing import Any


def toml_lines(values: Mapping[str, Any]) -> list[str]:
    """A line `key = value` for each entry."""
    return [f"{key} = {_as_toml(value)}" for key, value in values.items()]


def _as_toml(value: Any) -> str:
    """A value as TOML writes it. JSON's text, numbers and lists are TOML's too."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_as_toml(key)} = {_as_toml(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, date):
        return str(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")  # which only TOML must escape
