"""Reads the user's verdicts: rulings that two rows are, or are not, one tenant's."""

import re
from typing import NamedTuple

import pandas as pd

from ..base.errors import InputError
from ..base.text import fold, some
from ..config.context import RunContext
from ..config.corrections import VERDICTS, Correction
from ..config.setting_specs import OFF
from ..tables.frames import plain_columns, require, texts

# The columns that name a pair of rows, by their positions in the register. The first is the lesser.
PAIR = ["position_a", "position_b"]

# The ids that `read_register` gives to rows that have none of their own: row-12, or A7#12.
_ID_BY_POSITION = re.compile(r"(^row-|#)\d+$")


class _Ruling(NamedTuple):
    """One line of a table of verdicts. The tenants, if given, are whom the user took the rows for."""

    row_a: str
    row_b: str
    verdict: str
    tenant_a: str = ""
    tenant_b: str = ""


def read_verdicts(
    table: pd.DataFrame | None, corrections: list[Correction], rows: pd.DataFrame, context: RunContext
) -> pd.DataFrame:
    """The table's verdicts and the corrections', each as a `PAIR` of positions in `rows` and a `verdict`."""
    rulings = [_Ruling(line.row_id, line.value, line.what) for line in corrections if line.what in VERDICTS]
    if table is not None and context.settings.use_corrections != OFF:
        rulings += _rulings_in(table)
    verdict_by_pair = _verdict_by_pair(rulings, rows)
    ruled_ids = [rows["id"][position] for pair in verdict_by_pair for position in pair]
    if any(_ID_BY_POSITION.search(row_id) for row_id in ruled_ids):
        context.feedback.warn(
            "Your verdicts name rows by their position, and go wrong once a row is added or moved. Give the "
            "register an id column."
        )
    lines = [(*pair, verdict) for pair, verdict in verdict_by_pair.items()]
    verdicts = pd.DataFrame(lines, columns=[*PAIR, "verdict"])
    return verdicts.astype({"position_a": int, "position_b": int, "verdict": object})


def _rulings_in(table: pd.DataFrame) -> list[_Ruling]:
    """The table's lines, but for those whose verdict is blank."""
    table = plain_columns(table, "table of verdicts")
    remedy = "It needs row_a, row_b and verdict, as in the Links output."
    require(table, ["row_a", "row_b", "verdict"], "table of verdicts", remedy)
    lines = map(_Ruling, *(texts(table, name) for name in _Ruling._fields))
    return [line._replace(verdict=line.verdict.lower()) for line in lines if line.verdict]


def _verdict_by_pair(rulings: list[_Ruling], rows: pd.DataFrame) -> dict[tuple[int, int], str]:
    position_of = {row_id: position for position, row_id in enumerate(rows["id"])}
    verdict_by_pair: dict[tuple[int, int], str] = {}
    for ruling in rulings:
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


def _check_ruling(ruling: _Ruling, rows: pd.DataFrame, position_of: dict[str, int]) -> None:
    """Refuse a ruling with an unknown verdict or row, or whose rows have other tenants than it says."""
    if ruling.verdict not in VERDICTS:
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
