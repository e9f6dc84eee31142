"""The two tables that a user fills in for a city: its unknown occupations, and its spellings of streets."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..addresses.placing import place_addresses
from ..base.decoding import read_text
from ..base.files import FOR_EXCEL, write_csv
from ..base.guard import Target, guard, require_suffix
from ..base.output_kinds import Table
from ..config.addresses import STREET_NAMES
from ..config.context import RunContext
from ..config.occupation_file import OCCUPATIONS_FILE
from ..config.occupations import EXCEL_ENCODING
from ..inputs.reading import as_table
from ..register.occupation_list import list_occupations, write_occupations
from ..register.reading import read_register
from ..tables.coordinates import on_map
from .gathering import Source, find_inputs, gather

_SPELLINGS_FILE = Table("a table of street spellings", ("spelling", "finding", "proposed", "street"))


def write_occupations_of(
    data: str | Path | None,
    named: Mapping[str, Source],
    fields: Mapping[str, str],
    out: Path,
    context: RunContext,
    *,
    known_too: bool = False,
) -> None:
    """List the occupations of a data folder's register, or of one that is `named` with or without streets."""
    targets = [Target(out, OCCUPATIONS_FILE)]
    register = named.get("register")
    if data or register is None or named.get("network") is not None:
        tables, context = gather(data, named, targets, fields, context)
    else:
        guard(targets, [] if isinstance(register, pd.DataFrame) else [register])
        columns = context.assumptions.city.columns | dict(fields)
        tables = {"register": as_table(register, "register", columns, context)}
        tables = on_map(tables, columns, context.settings.crs)
    assumptions = context.assumptions
    rows = read_register(tables["register"], fields=fields, assumptions=assumptions)
    table = list_occupations(rows, known_too=known_too, assumptions=assumptions, feedback=context.feedback)
    write_occupations(table, out)


def write_spellings_of(
    data: str | Path | None,
    named: Mapping[str, Source],
    fields: Mapping[str, str],
    out: Path,
    context: RunContext,
) -> None:
    """Place the register by its addresses, and list its spellings of streets. Answers in `out` are kept."""
    require_suffix(out, ".csv", "The spellings are a CSV file")
    found, context = find_inputs(data, named, [Target(out, _SPELLINGS_FILE)], context)
    if out.exists():
        answers = {STREET_NAMES: read_text(out, EXCEL_ENCODING)}
        context = replace(context, assumptions=context.assumptions.with_texts(answers))
    columns = context.assumptions.city.columns | dict(fields)
    tables = {
        role: as_table(found.sources[role], role, columns if role == "register" else {}, context)
        for role in ("register", "addresses", "network")
        if role in found.sources
    }
    placement = place_addresses(
        tables["register"],
        tables.get("addresses"),
        network=tables["network"],
        fields=fields,
        settings=context.settings,
        assumptions=context.assumptions,
        feedback=context.feedback,
    )
    write_csv(placement.spellings, out, _SPELLINGS_FILE, FOR_EXCEL)
