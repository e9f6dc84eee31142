"""Takes one year's rows from a register of several, and reckons its people's ages in that year."""

import re
from dataclasses import replace
from functools import cache

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import counted, some
from ..config.context import RunContext
from ..config.settings import Settings
from ..tables.frames import text
from ..tables.geometry import located
from .vitals import with_ages, without_childrens_work

_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
# Such as 1830-1835, 1830-35 or 1830/1. A date such as 1830-05-01 is none.
_SPAN = re.compile(r"(?P<first>\d{4}) ?[-/\u2013] ?(?P<last>\d{1,4})")
_MOST_YEARS_NAMED = 12


def register_in_year(register: gpd.GeoDataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """The register as it stands in the setting `year`, with `years_old` if it records ages.

    A row of another year loses its point, and says so in `unplaced`. A young child's loses its occupation.
    """
    settings = context.settings
    if "year" in register:
        register = _without_other_years(register, settings.year, context.feedback)
    elif settings.year:
        context.feedback.info(
            f"The register has no column of years, so all its rows count for {settings.year}."
        )
    if "age" in register or "birth_year" in register:
        register = with_ages(register, reckoning_years(register, settings), context)
        register = without_childrens_work(register, context)
    return register


def rows_of_year(register: gpd.GeoDataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """As `register_in_year`, but in silence, and without the rows that it takes off the map."""
    in_year = register_in_year(register, replace(context, feedback=SILENT))
    is_of_another_year = located(register) & ~located(in_year)
    return in_year[~is_of_another_year]


def reckoning_years(rows: pd.DataFrame, settings: Settings) -> list[int]:
    """For each row, the year in which ages are reckoned: the setting's, its own, or the first day's."""
    return [
        settings.year or next(iter(years_in(cell)), settings.first_day.year) for cell in text(rows, "year")
    ]


@cache
def years_in(cell: str) -> tuple[int, ...]:
    """The years that a cell names: one, a list, a span, or that of a date."""
    if span := _SPAN.fullmatch(cell):
        first, last = span["first"], span["last"]
        if years := range(int(first), int(first[: -len(last)] + last) + 1):
            return tuple(years)
    return tuple(map(int, _YEAR.findall(cell)))


def _without_other_years(register: gpd.GeoDataFrame, year: int, feedback: Feedback) -> gpd.GeoDataFrame:
    years_of_row = [years_in(cell) for cell in register.year.tolist()]
    all_years = sorted({year for years in set(years_of_row) for year in years})
    listed = some([str(year) for year in all_years], _MOST_YEARS_NAMED)
    if not year:
        if len({years for years in years_of_row if years}) > 1:
            feedback.warn(
                f"The register has rows of {counted(len(all_years), 'year')} ({listed}), and all take part "
                "on the same day. To take one, use the setting year (--year)."
            )
        return register
    if year not in all_years:
        remedy = f"Choose one of {listed}, or 0 for all." if all_years else "Check its column of years."
        raise InputError(f"No row of the register is of the year {year}. {remedy}")

    is_other = np.array([year not in years for years in years_of_row], bool)
    reasons = [f"of another year than {year}" if years else "with no year" for years in years_of_row]
    register = register.assign(unplaced=register.unplaced.where(~is_other, reasons))
    register.loc[is_other, "geometry"] = None
    return register
