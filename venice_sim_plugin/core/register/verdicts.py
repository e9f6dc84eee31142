"""Reads the user's verdicts: rulings that two rows are, or are not, one tenant's."""

import re

import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import fold, some
from ..tables.frames import plain_columns, require, text
from .row_keys import Row

SAME = "same"
DIFFERENT = "different"
# The columns that name a pair of rows, by their positions in the register. The first is the lesser.
PAIR = ["position_a", "position_b"]

# The ids that `read_register` gives to rows that have none of their own: row-12, or A7#12.
_ID_BY_POSITION = re.compile(r"(^row-|#)\d+$")


def read_verdicts(table: pd.DataFrame | None, rows: pd.DataFrame, feedback: Feedback) -> pd.DataFrame:
    """The user's rulings, each as a `PAIR` of positions in `rows` and a `verdict`. Blank ones say nothing."""
    verdict_by_pair = {} if table is None else _verdict_by_pair(table, rows)
    ruled_ids = [rows["id"][position] for pair in verdict_by_pair for position in pair]
    if any(_ID_BY_POSITION.search(row_id) for row_id in ruled_ids):
        feedback.warn(
            "Your verdicts name rows by their position, and go wrong once a row is added or moved. Give the "
            "register an id column."
        )
    rulings = [(*pair, verdict) for pair, verdict in verdict_by_pair.items()]
    verdicts = pd.DataFrame(rulings, columns=[*PAIR, "verdict"])
    return verdicts.astype({"position_a": int, "position_b": int, "verdict": object})


def _verdict_by_pair(table: pd.DataFrame, rows: pd.DataFrame) -> dict[tuple[int, int], str]:
    table = plain_columns(table, "table of verdicts")
    remedy = "It needs row_a, row_b and verdict, as in the Links output."
    require(table, ["row_a", "row_b", "verdict"], "table of verdicts", remedy)
    rulings = pd.DataFrame({name: text(table, name) for name in ("row_a", "row_b", "tenant_a", "tenant_b")})
    rulings["verdict"] = text(table, "verdict").str.lower()
    position_of = {row_id: position for position, row_id in enumerate(rows["id"])}

    verdict_by_pair: dict[tuple[int, int], str] = {}
    for ruling in rulings[rulings.verdict != ""].itertuples():
        _check_ruling(ruling, rows, position_of)
        first, second = sorted((position_of[ruling.row_a], position_of[ruling.row_b]))
        earlier_verdict = verdict_by_pair.get((first, second))
        if earlier_verdict and earlier_verdict != ruling.verdict:
            raise InputError(
                f"{ruling.row_a} and {ruling.row_b} are ruled both same and different. "
                "Remove one of the verdicts."
            )
        verdict_by_pair[first, second] = ruling.verdict
    return verdict_by_pair


def _check_ruling(ruling: Row, rows: pd.DataFrame, position_of: dict[str, int]) -> None:
    """Refuse a ruling with an unknown verdict or row, or whose rows have other tenants than it says."""
    if ruling.verdict not in (SAME, DIFFERENT):
        raise InputError(
            f"The verdict on {ruling.row_a} and {ruling.row_b} is '{ruling.verdict}'. "
            "Write 'same' or 'different'."
        )
    unknown_ids = [f"'{row_id}'" for row_id in (ruling.row_a, ruling.row_b) if row_id not in position_of]
    if unknown_ids:
        raise InputError(
            f"A verdict names {some(unknown_ids)}, but no located row of the register has that id. "
            "Copy the ids from the Links output or from the register's id column."
        )
    for row_id, ruled_tenant in ((ruling.row_a, ruling.tenant_a), (ruling.row_b, ruling.tenant_b)):
        tenant = rows.tenant[position_of[row_id]]
        if ruled_tenant and fold(ruled_tenant) != fold(tenant):
            raise InputError(
                f"A verdict takes {row_id} for '{ruled_tenant}', but in the register it is '{tenant}'. If "
                "rows have moved, give the register an id column and rule again. If it is still that "
                "row, clear the tenant beside the verdict."
            )
