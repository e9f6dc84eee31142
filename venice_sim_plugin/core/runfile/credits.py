"""Says where a run's data came from, for its maps."""

import re
import tomllib
from collections.abc import Mapping

import pandas as pd

from ..base.about import DATA
from ..tables.frames import origin
from ..tables.whereabouts import lies_in_venice

# For streets that have its tags. Its licence asks for this on every map.
OPENSTREETMAP = "Street data © OpenStreetMap contributors (ODbL)."


def credit_line(sources: Mapping[str, pd.DataFrame | None]) -> str:
    """A sentence of credit for each source. `sources` has the table, if any, for roles of credits.toml.

    The well-known files are all Venice's. Another city's file may bear one's name, and is simply named.
    """
    sentences = []
    for role, table in sources.items():
        if table is not None and (file_name := origin(table)):
            credit = credit_of(role, file_name) if lies_in_venice(table) else _named(role, file_name)
            sentences.append(f"{credit}.")
    return " ".join(sentences)


def credit_of(role: str, file_name: str) -> str:
    """The credit for a well-known file, which is told by its name. Any other file is simply named."""
    credits_by_role = tomllib.loads((DATA / "credits.toml").read_text(encoding="utf-8"))
    for pattern, credit in credits_by_role[role].items():
        if re.search(pattern, file_name.lower()):
            return str(credit)
    return _named(role, file_name)


def _named(role: str, file_name: str) -> str:
    return f"{role.capitalize()}: {file_name}"
