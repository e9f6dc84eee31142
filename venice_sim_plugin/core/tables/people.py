"""What several steps ask of a table of people: who is invented, who lives with whom, and whose a row is."""

import pandas as pd

from ..base.text import split_ids
from .frames import text


def are_invented(people: pd.DataFrame) -> pd.Series:
    """For each person, whether the simulation made them up, and the register does not name them."""
    return text(people, "evidence") == "synthetic"


def household_ids(people: pd.DataFrame) -> pd.Series:
    """The id of each person's household. Someone who has none counts as a household by themselves."""
    households = text(people, "household_id")
    return households.where(households != "", people.agent_id)


def agent_ids_by_row(people: pd.DataFrame) -> dict[str, str]:
    """For each of the register's rows that anyone rests on, that person's id. Of partners, the first's."""
    # An invented member traces to their home's row, but that row is the head's.
    named = people.loc[~are_invented(people), ["agent_id", "source_rows"]]
    agent_id_by_row: dict[str, str] = {}
    for agent_id, source_rows in zip(named.agent_id.tolist(), named.source_rows.tolist(), strict=True):
        for row_id in split_ids(source_rows):
            agent_id_by_row.setdefault(row_id, agent_id)
    return agent_id_by_row
