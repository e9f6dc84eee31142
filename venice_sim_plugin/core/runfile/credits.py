"""Says where a run's data came from, for its maps."""

import re
import tomllib
from collections.abc import Mapping

import pandas as pd

from ..base.about import DATA
from ..tables.frames import origin


def credit_line(sources: Mapping[str, pd.DataFrame | None]) -> str:
    """`sources` has a table for each role of credits.toml that the run used."""
    known = tomllib.loads((DATA / "credits.toml").read_text(encoding="utf-8"))
    credits = []
    for role, table in sources.items():
        if table is not None and (name := origin(table)):
            matches = (text for pattern, text in known[role].items() if re.search(pattern, name.lower()))
            credits.append(next(matches, f"{role.capitalize()}: {name}") + ".")
    return " ".join(credits)
