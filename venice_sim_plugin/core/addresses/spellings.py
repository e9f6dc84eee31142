"""The table of a register's street spellings, which the user fills in and gives back as street_names.csv."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

from ..base.text import counted
from .exactness import CONFIRMED, PROPOSED, Failure
from .matching import Match
from .reading import StreetName
from .street import Street

COLUMNS = ("spelling", "rows", "unplaced", "finding", "matched", "known_by", "proposed", "others", "street")
_FINDING_BY_FAILURE = {
    Failure.UNKNOWN: "not known",
    Failure.UNCONFIRMED: "proposed",
    Failure.REFUSED: "ruled out",
    Failure.SEVERAL_KINDS: "ambiguous",
    Failure.FAR_APART: "ambiguous",
}
_FINDING_BY_MARK = {"": "matched", PROPOSED: "proposal accepted", CONFIRMED: "confirmed"}


def spellings_table(
    row_counts: Mapping[StreetName, int],
    unplaced: Sequence[StreetName],
    matches: Mapping[StreetName, Match],
    rulings: Mapping[StreetName, str],
) -> pd.DataFrame:
    """A row for each name that was sought, those of the most `unplaced` rows first.

    All the user's `rulings` are kept, so that the table can take the place of the one that held them.
    """
    unplaced_count = Counter(unplaced)

    rows = []
    for name in [*row_counts, *(name for name in rulings if name not in row_counts)]:
        row = {
            "spelling": name.written,
            "rows": row_counts.get(name, 0),
            "unplaced": unplaced_count[name],
            "street": rulings.get(name, ""),
        }
        rows.append(dict.fromkeys(COLUMNS, "") | row | _findings(matches.get(name)))
    table = pd.DataFrame(rows, columns=list(COLUMNS))
    return table.sort_values(
        ["unplaced", "rows", "spelling"], ascending=[False, False, True], ignore_index=True
    )


def _findings(match: Match | None) -> dict[str, str]:
    if match is None:
        return {"finding": "not in the register"}
    return {
        "finding": _FINDING_BY_FAILURE[match.failure] if match.failure else _FINDING_BY_MARK[match.mark],
        "matched": "; ".join(street.name.written for street in match.streets),
        "known_by": "; ".join(map(_evidence, match.streets)),
        "proposed": match.proposal.street,
        "others": "; ".join(match.proposal.others),
    }


def _evidence(street: Street) -> str:
    """How much is known of a street, such as "12 points and its line"."""
    points = [counted(len(street.points), "point")] if street.points else []
    lines = ["its line"] if street.lines else []
    return " and ".join(points + lines)
