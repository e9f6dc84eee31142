"""Whose home rests on the register, and is not one that the model had to make up."""

import pandas as pd

from ..tables.frames import text

# The values of `home_basis` that say that no home was found. The study puts a home for which it finds no
# house at the first row, and counts it as found.
_HOME_NOT_FOUND = ("unknown", "drawn", "first row")


def is_merchant(agents: pd.DataFrame) -> pd.Series:
    """For each agent, whether they are a merchant. So is anyone with no role."""
    return text(agents, "role").isin(["", "merchant"])


def known_homes(agents: pd.DataFrame) -> pd.Series:
    """For each agent, whether they are a merchant whose home rests on a row of the register."""
    return is_merchant(agents) & recorded_homes(agents)


def recorded_homes(agents: pd.DataFrame) -> pd.Series:
    """For each agent, whatever their role, whether their home rests on a row of the register."""
    is_in_register = text(agents, "evidence") != "synthetic"
    has_home = text(agents, "lives_at_shop").isin(["yes", "no"])
    home_was_found = ~text(agents, "home_basis").isin(_HOME_NOT_FOUND)
    return is_in_register & has_home & home_was_found
