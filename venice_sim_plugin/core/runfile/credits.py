"""Says where a run's data came from, for its maps."""

import re
import tomllib
from collections.abc import Mapping

import pandas as pd

from ..base.about import DATA
from ..tables.frames import origin


def credit_line(sources: Mapping[str, pd.DataFrame | None]) -> str:
    """A sentence of credit for each source. `sources` has the table, if any, for roles of credits.toml."""
    credits_by_role = tomllib.loads((DATA / "credits.toml").read_text(encoding="utf-8"))
    sentences = []
    for role, table in sources.items():
        file_name = "" if table is None else origin(table)
        if file_name:
            sentences.append(f"{_credit(role, file_name, credits_by_role[role])}.")
    return " ".join(sentences)


def _credit(role: str, file_name: str, credit_by_pattern: Mapping[str, str]) -> str:
    """The credit for a well-known file, which is told by its name. Any other file is simply named."""
    for pattern, credit in credit_by_pattern.items():
        if re.search(pattern, file_name.lower()):
            return credit
    return f"{role.capitalize()}: {file_name}"
