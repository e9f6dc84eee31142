"""Checks a layer of merchants or personas, which the user may have edited or saved in another format."""

from functools import cache

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import fold, some
from ..config.roles import MERCHANT
from ..config.routine import Routine, parse_routine
from ..config.who import FEMALE, MALE
from ..tables.frames import plain_columns, require, require_unique, text, texts
from ..tables.geometry import metric_points
from ..tables.numbers import numbers

_KEYWORD_COLUMNS = (
    "lives_at_shop",
    "home_basis",
    "role_basis",
    "evidence",
    "community",
    "sex",
    "rank",
    "relation",
    "work",
)
_SEX_OF_WORD = {"m": MALE, "man": MALE, "f": FEMALE, "woman": FEMALE}
_NUMBER_COLUMNS = ("rent", "weight", "shop_count", "age", "commute_m")
# A shapefile cuts the names of these columns short.
_LONG_NAMES = (
    "lives_at_shop",
    "source_rows",
    "personality",
    "trade_as_recorded",
    "household_id",
    "workplace_id",
    "shop_landlord",
    "trade_basis",
    "routine_check",
    "workplace_basis",
    "household_basis",
)
_SHAPEFILE_NAME_LENGTH = 10


def checked_merchants(table: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """A layer of merchants, as `checked_people` tidies it. It needs their trades."""
    return checked_people(table, "merchants", ["trade"], "Use the Merchants output of Resolve merchants.")


def checked_personas(table: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """A layer of personas, as `checked_people` tidies it. It needs their routines."""
    return checked_people(table, "personas", ["routine"], "Use the output of Generate personas.")


def checked_people(
    table: gpd.GeoDataFrame, layer_name: str, columns: list[str], remedy: str
) -> gpd.GeoDataFrame:
    """People as points in metres, each with an id of their own, and with keywords and numbers tidied.

    The table needs an `agent_id`, a `name` and the `columns`. If it lacks any, the error gives the `remedy`.
    """
    people = plain_columns(metric_points(table, layer_name), layer_name)
    full_names = {name[:_SHAPEFILE_NAME_LENGTH]: name for name in _LONG_NAMES if name not in people}
    people = people.rename(columns=full_names)
    require(people, ["agent_id", "name", *columns], f"{layer_name} layer", remedy)
    people["agent_id"] = text(people, "agent_id")
    require_unique(people.agent_id, "agent_id")

    for column in people.columns.intersection(_KEYWORD_COLUMNS):
        people[column] = text(people, column).map(cache(fold))
    if "sex" in people:
        people["sex"] = people.sex.replace(_SEX_OF_WORD)
    if "role" in people:
        people["role"] = text(people, "role").map(cache(_tidy_role))
    for column in people.columns.intersection(_NUMBER_COLUMNS):
        if people[column].dtype.kind not in "iuf":  # neither integers nor floats
            people[column] = _as_numbers(people, column, layer_name)
    return people


def checked_routines(personas: pd.DataFrame, feedback: Feedback) -> list[Routine]:
    """Each persona's routine, repaired. Repairs are reported; text that is no routine stops the job."""
    routines = []
    faults = []
    faulty_ids = []
    people = zip(personas.agent_id.tolist(), personas.name.tolist(), texts(personas, "routine"), strict=True)
    for agent_id, name, cell in people:
        try:
            routine, repairs = parse_routine(cell)
        except ValueError as error:
            faults.append(f"The routine of {name} ({agent_id}) cannot be read: {error}.")
            faulty_ids.append(agent_id)
            continue
        routines.append(routine)
        if repairs:
            feedback.warn(f"Routine of {name} ({agent_id}) repaired: {'; '.join(repairs)}.")

    if faults:
        message = faults[0]
        if len(faults) > 1:
            message += f" Nor can those of {some(faulty_ids[1:])}."
        raise InputError(f"{message} Correct the cell, or clear it and run Generate personas again.")
    return routines


def _tidy_role(role: str) -> str:
    """A merchant is one in any case of letters. Other roles must be written as they are in roles.toml."""
    return MERCHANT if fold(role) == MERCHANT else role


def _as_numbers(people: pd.DataFrame, column: str, layer_name: str) -> pd.Series:
    """A column of text as numbers. A cell must be a number, or empty."""
    # A weight such as 1.200 is taken for a decimal, even if no other cell shows that it is.
    is_weight = column == "weight"
    values = numbers(people[column], f"the {column} of the {layer_name}", decimal_if_unsure=is_weight)
    parsed = pd.Series(values, index=people.index)
    faulty_ids = people.agent_id[parsed.isna() & (text(people, column) != "")]
    if len(faulty_ids):
        raise InputError(f"The {column} of {some(list(faulty_ids))} is no number. Correct it, or clear it.")
    return parsed
