"""Says where a run's data came from, for its maps."""

import re
import tomllib
from collections.abc import Mapping

import pandas as pd

from ..base.about import DATA
from ..tables.frames import origin


def credit_line(sources: Mapping[str, pd.DataFrame | None]) -> str:
    """A sentence of credit for each source. `sources` has the table, if any, for roles of credits.toml."""
    sentences = []
    for role, table in sources.items():
        file_name = "" if table is None else origin(table)
        if file_name:
            sentences.append(f"{credit_of(role, file_name)}.")
    return " ".join(sentences)


def credit_of(role: str, file_name: str) -> str:
    """The credit for a well-known file, which is told by its name. Any other file is simply named."""
    credits_by_role = tomllib.loads((DATA / "credits.toml").read_text(encoding="utf-8"))
    for pattern, credit in credits_by_role[role].items():
        if re.search(pattern, file_name.lower()):
            return str(credit)
    return f"{role.capitalize()}: {file_name}"
