"""Reads a register as a run would, and stops short of choosing who takes part."""

from collections.abc import Mapping
from pathlib import Path

from ..base.garbage import seldom_collecting
from ..config.context import RunContext
from ..population.roll import Roll, roll_of
from ..register.corrections import corrected_trades, read_corrections
from ..register.inferred_trades import with_inferred_trades
from .gathering import Source, find_inputs
from .pipeline import read_and_prepare


def call_roll(
    data: str | Path | None, named: Mapping[str, Source], fields: Mapping[str, str], context: RunContext
) -> Roll:
    """The roll of the data. What is prepared for it also serves the next run on them."""
    found, context = find_inputs(data, named, [], context)
    with seldom_collecting():
        prepared, context = read_and_prepare(found, fields, context, reuse=True)
    if "fates" not in prepared.handed_on:
        return roll_of(prepared.people)

    rows = with_inferred_trades(prepared.register, context.settings, context.assumptions)
    corrections = read_corrections(prepared.handed_on.get("corrections"), context.settings)
    rows["trade"] = rows["id"].map(corrected_trades(corrections, context.assumptions)).fillna(rows.trade)
    rows = rows.rename(columns={"id": "row_id", "tenant": "name"})
    return roll_of(prepared.people, rows.merge(prepared.handed_on["fates"], on="row_id"))
