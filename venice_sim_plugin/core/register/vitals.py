"""Reads the sex and the age that a register records, in the notations of persons.toml."""

import math
import re
from functools import cache

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.feedback import Feedback
from ..base.text import counted, fold, some, tokens
from ..config.context import RunContext
from ..config.persons import PersonWords, person_words
from ..config.trades_and_places import Work
from ..tables.frames import text
from ..tables.geometry import located
from .trades import Vocabulary

OLDEST_BELIEVED = 110

_BIRTH_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_ABOUT = re.compile(r"^(about|abt|approx|circa|ca|c|environ|env|~)\W*|\s*\?$")
# A number, such as 34, 2.5 or 6/12, and perhaps a unit.
_QUANTITY = re.compile(r"(?P<number>\d+(?:[.,]\d+)?)(?:/(?P<parts>[1-9]\d*))? ?(?P<unit>[a-z]*)\.?[ ,]*")
_FRACTION_SIGN = re.compile("(?=[¼½¾])")


def read_age(cell: str, words: PersonWords) -> float:
    """The whole years in a cell such as 34, 34 ans, 6 months, 3/12 or 2½; NaN if it holds no likely age."""
    cell = fold(_FRACTION_SIGN.sub(" ", cell)).replace("\N{FRACTION SLASH}", "/")
    if cell in words.under_a_year:
        return 0
    cell = _ABOUT.sub("", cell)
    quantities = list(_QUANTITY.finditer(cell))
    if not quantities or "".join(quantity[0] for quantity in quantities) != cell:
        return math.nan
    years = 0.0
    for position, quantity in enumerate(quantities):
        unit = quantity["unit"]
        is_another_age = position > 0 and not (unit or quantity["parts"])
        if is_another_age or (unit and unit not in words.units_in_a_year):
            return math.nan
        number = float(quantity["number"].replace(",", ".")) / float(quantity["parts"] or 1)
        years += number / words.units_in_a_year.get(unit, 1)
    return math.floor(years) if years <= OLDEST_BELIEVED else math.nan


def age_from_birth(cell: str, year: int) -> float:
    """The age reached in that year by someone with this year or date of birth; NaN if it is unlikely."""
    birth_years = _BIRTH_YEAR.findall(cell)
    if len(birth_years) != 1:
        return math.nan
    age = year - int(birth_years[0])
    return age if 0 <= age <= OLDEST_BELIEVED else math.nan


def with_ages(register: gpd.GeoDataFrame, years: list[int], context: RunContext) -> gpd.GeoDataFrame:
    """The register with `years_old`, from each row's age or else its birth. `years` has each row's own."""
    words = person_words(context.assumptions.texts)
    if words is None:
        return register
    age_cells = text(register, "age")
    birth_cells = text(register, "birth_year")
    stated = age_cells.map(cache(lambda cell: read_age(cell, words))).astype(float)
    reckoned = pd.Series(list(map(age_from_birth, birth_cells, years)), register.index, dtype=float)

    counts = located(register) & (text(register, "part_of") == "")
    report_doubtful("ages", age_cells[counts & stated.isna()], register["id"], context.feedback)
    unread_births = birth_cells[counts & stated.isna() & reckoned.isna()]
    report_doubtful_births(unread_births, register["id"], years, context.feedback)
    return register.assign(years_old=stated.fillna(reckoned))


def without_childrens_work(register: gpd.GeoDataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """The register, where the row of someone too young to be an apprentice has no occupation."""
    households = context.assumptions.households
    if households is None or "years_old" not in register:
        return register
    youngest = households.apprentice_ages.least
    is_meant = (register.years_old < youngest) & (register.trade != "") & located(register)
    if not is_meant.any():
        return register
    vocabulary = Vocabulary(context.assumptions.trades)
    working = [
        f"{row.trade} ({row.id})"
        for row in register[is_meant].itertuples()
        if vocabulary.main(tokens(row.trade)).work != Work.NONE  # as a scholar's is
    ]
    if working:
        context.feedback.warn(
            f"Children under {youngest} do not work, so these are set aside: {some(working, 3)}."
        )
    register = register.copy()
    register.loc[is_meant, "trade"] = ""
    if "listing" in register:  # then its class came from the occupation
        register.loc[is_meant, ["class", "uses"]] = context.assumptions.wording.house
    return register


def recorded_sexes(rows: pd.DataFrame, context: RunContext) -> pd.Series:
    """Each row's sex, male or female; empty if it records none that can be read."""
    words = person_words(context.assumptions.texts)
    cells = text(rows, "sex")
    sex_of_word = words.sex_of_word if words else {}
    if (cells == "0").any() and "0" not in sex_of_word and not (cells == "2").any():  # 1 may be either
        sex_of_word = {word: sex for word, sex in sex_of_word.items() if word != "1"}
    sexes = cells.map(cache(lambda cell: sex_of_word.get(fold(cell).rstrip("."), "")))
    is_unread = (sexes == "") & (text(rows, "part_of") == "")
    remedy = " Add your words for a sex to persons.toml."
    report_doubtful("sexes", cells[is_unread], rows["id"], context.feedback, remedy)
    return sexes


def report_doubtful_births(
    cells: pd.Series, row_ids: pd.Series, years: list[int], feedback: Feedback
) -> None:
    """Warn of the years of birth that give no age in the `years` in which ages are reckoned."""
    in_years = some([str(year) for year in sorted(set(years))], 3)
    remedy = f" Ages are reckoned in {in_years}: if that is not the register's year, use the setting year."
    report_doubtful("years of birth", cells, row_ids, feedback, remedy)


def report_doubtful(
    what: str, cells: pd.Series, row_ids: pd.Series, feedback: Feedback, remedy: str = ""
) -> None:
    """Warn of those of the cells that are not empty, each with its row. Both have the rows' labels."""
    cells = cells[np.asarray(cells != "")]
    if len(cells):
        examples = [f"'{cell}' ({row_ids[label]})" for label, cell in cells.items()]
        feedback.warn(
            f"Doubtful {what} count as not recorded, in {counted(len(cells), 'case')}: "
            f"{some(examples, 3)}.{remedy}"
        )
