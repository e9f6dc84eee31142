"""The roll: everyone who could take part, and the register's rows. It previews a choice of people."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.text import fold, tokens
from ..config.context import RunContext
from ..config.settings import Settings
from ..register.fates import LEFT_OUT, NOT_NEEDED, PLACE
from ..register.trades import Vocabulary
from ..tables.coordinates import WGS84
from ..tables.frames import is_synthetic, text
from .choosing import choose_people
from .selection import conditions_met, wanted_values

# The columns of people by which they are chosen, sampled and listed.
PEOPLE_COLUMNS = (
    *("agent_id", "name", "trade", "category", "role", "sex", "parish", "sestiere"),
    *("source_rows", "household_id", "relation", "synthetic"),
)
ROW_COLUMNS = ("row_id", "name", "function", "trade", "parish", "sestiere", "fate", "agent_id", "synthetic")
# Why someone whose row matches is not in, by the condition that they do not meet.
_WHY_NOT = {
    "trade": "their main trade is {trade}",
    "sestiere": "their home is in {sestiere}",
    "parish": "their home is in the parish {parish}",
    "name": "the row is joined to {name}",
    "area": "their home lies outside the area",
}


class Preview(NamedTuple):
    """What a choice of people comes to."""

    chosen: gpd.GeoDataFrame
    passed_over: gpd.GeoDataFrame  # the rows that match and are none of theirs, each with `why`
    refusal: str  # if nobody is chosen, the reason


@dataclass(frozen=True)
class Roll:
    """A population, and the rows from which it was made. Without a register there are no rows."""

    people: gpd.GeoDataFrame
    rows: gpd.GeoDataFrame

    def in_bare_degrees(self) -> Roll:
        """In longitude and latitude, with no coordinate system, so that it may pass between threads."""
        return Roll(_in_bare_degrees(self.people), _in_bare_degrees(self.rows))

    def counts(self, column: str, context: RunContext) -> dict[str, int]:
        """For each value in a column, how many have it of those who meet the conditions on the others."""
        met = conditions_met(self.people, context.settings, Vocabulary(context.assumptions.trades))
        values = text(self.people, column)
        counts = values[met.drop(columns=column, errors="ignore").all(axis=1)].value_counts()
        return {value: int(counts.get(value, 0)) for value in sorted(set(values) - {""})}

    def preview(self, context: RunContext) -> Preview:
        """Who would take part, and which matching rows would not."""
        refusal = ""
        try:
            chosen = choose_people(self.people, None, context).people
        except InputError as error:
            chosen = self.people[:0]
            refusal = str(error)
        vocabulary = Vocabulary(context.assumptions.trades)
        rows = self._matching_rows(context.settings, vocabulary)
        rows = rows[~rows.agent_id.isin(chosen.agent_id)]
        why = self._why_not_by_person(context.settings, vocabulary, rows.agent_id)
        rows = rows.assign(why=rows.agent_id.map(why).fillna(rows.fate.map(_fate_in_words)))
        return Preview(chosen, rows[rows.why != ""], refusal)

    def _matching_rows(self, settings: Settings, vocabulary: Vocabulary) -> gpd.GeoDataFrame:
        """The rows that meet the conditions by their own words. Without a name or trade, only shops count."""
        rows = self.rows
        as_for_rows = replace(settings, trade="", only_role="", only_sex="")
        matches = conditions_met(rows, as_for_rows, vocabulary).all(axis=1)
        if settings.trade:
            wanted = wanted_values("trade", settings.trade, vocabulary)

            def names_one(cell: str) -> bool:
                return any(fold(vocabulary.lookup(word).english) in wanted for word in tokens(cell))

            matches &= rows.trade.map(cache(names_one)).astype(bool)
        elif not settings.only_name:
            matches &= ~rows.fate.isin([NOT_NEEDED, PLACE])
        return rows[matches]

    def _why_not_by_person(
        self, settings: Settings, vocabulary: Vocabulary, ids: pd.Series
    ) -> dict[str, str]:
        """Why each of these people is not in. It is empty for one of another role or sex."""
        people = self.people[self.people.agent_id.isin(ids)]
        met = conditions_met(people, settings, vocabulary)
        otherwise = "not among the selected features" if settings.only else "not drawn for the sample"
        reasons = {}
        for person, meets in zip(people.to_dict("records"), met.to_numpy().tolist(), strict=True):
            unmet = [condition for condition, is_met in zip(met.columns, meets, strict=True) if not is_met]
            if not unmet:
                reasons[person["agent_id"]] = otherwise
            elif set(unmet) <= _WHY_NOT.keys():
                reasons[person["agent_id"]] = _WHY_NOT[unmet[0]].format(**person)
            else:
                reasons[person["agent_id"]] = ""
        return reasons


def roll_of(people: gpd.GeoDataFrame, rows: gpd.GeoDataFrame | None = None) -> Roll:
    """The roll of any table of people and, if there is one, of rows that have the `ROW_COLUMNS`."""
    rows = people[:0] if rows is None else rows.to_crs(people.crs)
    return Roll(_as_texts(people, PEOPLE_COLUMNS), _as_texts(rows, ROW_COLUMNS))


def _as_texts(table: gpd.GeoDataFrame, columns: tuple[str, ...]) -> gpd.GeoDataFrame:
    cells = {column: text(table, column) for column in columns if column != "synthetic"}
    return gpd.GeoDataFrame(cells | {"synthetic": is_synthetic(table)}, geometry=table.geometry)


def _in_bare_degrees(table: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    shapes = list(table.geometry.to_crs(WGS84))
    return gpd.GeoDataFrame(pd.DataFrame(table.drop(columns="geometry")), geometry=shapes)


def _fate_in_words(fate: str) -> str:
    """Why a row that is nobody's gave no person."""
    if fate in (NOT_NEEDED, PLACE):
        return "its tenant keeps no shop, or is not of this population"
    return fate.removeprefix(f"{LEFT_OUT}: ").removeprefix(f"{PLACE} only: ")
