"""Reads a new city's files as a run would, to show the user what becomes of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from ...base.errors import InputError
from ...base.feedback import SILENT, Feedback
from ...base.text import counted
from ...config.columns import match_columns
from ...config.context import RunContext
from ...config.roles import MERCHANT
from ...config.settings import DEFAULTS
from ...inputs.reading import read_table
from ...tables.coordinates import WGS84
from ...tables.frames import text, texts
from ...tables.geometry import located
from ..gathering import gather
from ..preparing import Prepared, prepare
from .choices import NewCity

ROWS_SHOWN = 20
_EXAMPLES = 3  # of each column


class RowAsRead(NamedTuple):
    """One row of the register, with what the model makes of it."""

    row_id: str
    name: str
    occupation: str  # or else the function, in the register's words
    read_as: str  # the person's trade or role, in English
    fate: str  # such as "shop", or why it is left out
    address: str
    location: str  # longitude and latitude, and how an address was placed


@dataclass
class Preview:
    """How far the reading of a city got. It holds only text, so it may pass from one thread to another."""

    examples: dict[str, list[str]] = field(default_factory=dict)  # a few values of each column
    column_of: dict[str, str] = field(default_factory=dict)  # for each role that has one
    rows: list[RowAsRead] = field(default_factory=list)
    outcome: str = ""  # how many people and shops it yields
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    fault: str = ""  # why it cannot be run


def preview_city(city: NewCity, cancelled: Callable[[], bool] = lambda: False) -> Preview:
    """Take the city through the steps before the personas. A fault ends the preview, and is part of it."""
    preview = Preview()
    feedback = Feedback(info=preview.notes.append, warn=preview.warnings.append, cancelled=cancelled)
    try:
        _note_columns(preview, city)
        prepared, _context = prepare_city(city, feedback.without_repeats())
    except InputError as error:
        preview.fault = str(error)
    else:
        preview.rows = _first_rows(prepared)
        preview.outcome = _outcome(prepared)
    return preview


def prepare_city(city: NewCity, feedback: Feedback) -> tuple[Prepared, RunContext]:
    """The city's streets, people and places as its folder will give them, and the context of that job."""
    context = RunContext(assumptions=city.assumptions(), feedback=feedback)
    tables, context = gather(None, city.files, [], {}, context)
    return prepare(tables, {}, context), context


def _note_columns(preview: Preview, city: NewCity) -> None:
    """Note the register's columns first, since choosing among them is the remedy for many a fault."""
    settings = city.assumptions().city.fitting(DEFAULTS, SILENT)
    table = read_table(city.files["register"], columns=city.columns.values(), encoding=settings.encoding)
    shapes = table.select_dtypes("geometry").columns
    for column in table.columns.drop(shapes):
        values = text(table, column)
        preview.examples[str(column)] = list(values[values != ""].unique()[:_EXAMPLES])
    matched = match_columns(list(preview.examples), city.columns)
    preview.column_of = {role: column for role, column in matched.items() if column}


def _first_rows(prepared: Prepared) -> list[RowAsRead]:
    if prepared.register is None:
        return []
    rows = prepared.register.head(ROWS_SHOWN).to_crs(WGS84)
    fates = prepared.handed_on["fates"].set_index("row_id")
    trade_of = dict(zip(texts(prepared.people, "agent_id"), texts(prepared.people, "trade"), strict=True))
    return [
        RowAsRead(
            row_id=row.id,
            name=row.tenant,
            occupation=row.trade if "trade" not in row.from_text.split(",") else row.function,
            read_as=trade_of.get(fates.agent_id[row.id], ""),
            fate=fates.fate[row.id],
            address=f"{row.address} {number}".strip(),
            location=location,
        )
        for row, number, location in zip(
            rows.itertuples(), texts(rows, "number"), _locations(rows), strict=True
        )
    ]


def _locations(rows: pd.DataFrame) -> list[str]:
    """Each row's longitude and latitude, with how exact they are if it was placed by its address."""
    locations = []
    for point, is_located, placed_by in zip(
        rows.geometry, located(rows), texts(rows, "placed_by"), strict=True
    ):
        degrees = f"{point.x:.5f}, {point.y:.5f}" if is_located else ""
        locations.append(f"{degrees} ({placed_by})" if degrees and placed_by else degrees)
    return locations


def _outcome(prepared: Prepared) -> str:
    people = prepared.people
    rows = counted(len(prepared.sources["register"]), "row")
    shopkeepers = (people.role == MERCHANT).sum()
    km = prepared.streets.length.sum() / 1000
    return f"{rows}. People: {len(people):,}, of whom {shopkeepers:,} keep a shop. Streets: {km:,.1f} km."
