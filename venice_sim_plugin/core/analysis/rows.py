"""Reads a few rows of a run at a time, for the pages that show one person or one place."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..runfile.reading import Run

Row = dict[str, Any]  # one row of a run's table, by column


def rows_if_any(run: Run, table: str, where: str = "1", *values: object) -> list[Row]:
    """As `Run.rows`, and by default all of them. A table that the run lacks counts as empty."""
    return run.rows(table, where, *values) if table in run.tables else []


def rows_with(run: Run, table: str, column: str, values: Iterable[str], order_by: str = "") -> list[Row]:
    """The rows that have one of these values in a column. A table that the run lacks counts as empty."""
    # The values go in as one JSON list, since SQLite limits the number of question marks.
    where = f"{column} IN (SELECT value FROM json_each(?))"  # nosec B608
    if order_by:
        where += f" ORDER BY {order_by}"
    return rows_if_any(run, table, where, json.dumps(list(values)))


def other_of_pair(row: Row, agent_id: str) -> str:
    """Given one of the two people of a conversation or an acquaintance, the id of the other."""
    return str(row["agent_b"] if row["agent_a"] == agent_id else row["agent_a"])
