"""Makes people of the spouse, children and lodgers whom a census lists in the row of a household's head."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.text import counted, fold, some, split_ids, tokens
from ..config.columns import LISTING_MEMBERS
from ..config.context import RunContext
from ..config.households import Households
from ..config.persons import PersonWords
from ..config.roles import Roles
from ..config.trades_and_places import Work
from ..config.who import CHILD, FEMALE, HEAD, LODGER, MALE, RELATIVE, SPOUSE
from ..register.backgrounds import drawn_ages
from ..register.inferred_trades import RECORDED
from ..register.livelihoods import main_occupation, occupation_columns
from ..register.names import short_name
from ..register.trades import Vocabulary
from ..register.vitals import age_from_birth, report_doubtful_births
from ..register.years import reckoning_years
from ..tables.frames import text, texts
from .fitting_ages import KINSHIP
from .recorded_households import OF_THE_HOME

_SHARED_WITH_HEAD = (
    *OF_THE_HOME,
    "rank",
    "household_id",
    "household_basis",
    "evidence",
    "origin",
    "synthetic",
)
_MOST_COUNTED = 30  # a greater number in place of names is no count of people
_LIST_MARKS = "[]'\" "


class _Listed(NamedTuple):
    """One person in a row's lists. What the lists do not say is empty."""

    listed_as: str
    name: str
    birth: str = ""
    occupation: str = ""


def with_listed_members(
    people: gpd.GeoDataFrame,
    rows: pd.DataFrame,
    words: PersonWords,
    households: Households,
    context: RunContext,
) -> gpd.GeoDataFrame:
    """The people and, after them, those whom their rows list. Each of these traces back to that row."""
    position_of_row = {
        row_id: position
        for position, cell in enumerate(texts(people, "source_rows"))
        for row_id in split_ids(cell)
    }
    rows = rows[rows["id"].isin(position_of_row) & (rows.household_row != "")]
    reader = _ListReader(words, context.assumptions.roles)
    rows = rows.assign(sex=people.sex.to_numpy()[rows["id"].map(position_of_row).to_numpy(int)])
    year_of_row = dict(zip(rows["id"], reckoning_years(rows, context.settings), strict=True))
    found = [(row["id"], person) for row in _cells(rows) for person in reader.people_in(row)]
    reader.report(context)
    own_ages = {
        row_id: age
        for row_id, birth in reader.own_births.items()
        if (age := age_from_birth(birth, year_of_row[row_id])) >= households.working_ages.least
    }
    people = _with_own_ages(people, own_ages, position_of_row, context)
    if not found:
        return people

    row_ids = [row_id for row_id, _person in found]
    listed = [person for _row_id, person in found]
    years = [year_of_row[row_id] for row_id in row_ids]
    heads = people.iloc[[position_of_row[row_id] for row_id in row_ids]].reset_index(drop=True)
    agent_ids = heads.agent_id + "~" + (heads.groupby("agent_id").cumcount() + 1).astype(str)
    births = pd.Series([person.birth for person in listed], dtype=object)
    ages = pd.Series(list(map(age_from_birth, births, years)), dtype=float)
    report_doubtful_births(births[ages.isna()], pd.Series(row_ids), years, context.feedback)

    describer = _Describer(words, households, context)
    own = pd.DataFrame(map(describer.cells, listed, ages, heads["name"], heads.sex))
    guessed_ages = np.where(own.relation == SPOUSE, heads.age, drawn_ages(agent_ids.tolist(), households))
    members = heads[list(_SHARED_WITH_HEAD)].assign(
        **{column: text(own, column) for column in own},
        agent_id=agent_ids,
        source_rows=row_ids,
        age=np.where(ages.isna(), guessed_ages, ages).astype(np.int64),
        age_basis=np.where(ages.isna(), "", RECORDED).astype(object),
        lives_at_shop="yes",
        shop_count=0,
    )
    counts = own.listed_as.value_counts()
    context.feedback.info(
        f"The rows also list {counted(counts.get(SPOUSE, 0), 'spouse')}, "
        f"{counted(counts.get(CHILD, 0), 'child', 'children')} and "
        f"{counted(counts.get(LODGER, 0), 'lodger')}."
    )
    return pd.concat([people, members], ignore_index=True)


def _with_own_ages(
    people: gpd.GeoDataFrame,
    age_of_row: dict[str, float],
    position_of_row: dict[str, int],
    context: RunContext,
) -> gpd.GeoDataFrame:
    """The people, where a woman of no recorded age has the one that her row gives under the spouse."""
    ages = people.age.to_numpy().copy()
    bases = texts(people, "age_basis")
    taken = []
    for row_id, age in age_of_row.items():
        position = position_of_row[row_id]
        if bases[position] != RECORDED:
            ages[position] = age
            bases[position] = RECORDED
            taken.append(row_id)
    if not taken:
        return people
    context.feedback.info(
        f"In {counted(len(taken), 'row')} a woman with no spouse has no age of her own, so the spouse's year "
        f"of birth is taken as hers: {some(taken, 3)}."
    )
    return people.assign(age=ages, age_basis=np.array(bases, object))


def _cells(rows: pd.DataFrame) -> list[dict[str, str]]:
    """For each row, its cells for every list, and those that say who the head is."""
    names = ("id", "tenant", "trade", "sex", *LISTING_MEMBERS)
    return [
        dict(zip(names, cells, strict=True))
        for cells in zip(*(texts(rows, name) for name in names), strict=True)
    ]


class _ListReader:
    """Reads the lists of one row after another, and notes the rows in which they cannot be trusted."""

    def __init__(self, words: PersonWords, roles: Roles) -> None:
        self._words = words
        self._roles = roles
        self._out_of_step: dict[str, None] = {}  # the ids, in their order
        self._without_spouse: list[str] = []
        self.own_births: dict[str, str] = {}  # by row: the spouse's year of birth, for a woman who has none

    def people_in(self, row: dict[str, str]) -> Iterator[_Listed]:
        """The spouse, then the children, and then the lodgers."""
        yield from self._spouse(row)
        for name, birth in self._side_by_side(row, "children", "children_birth_years"):
            yield _Listed(CHILD, name, birth)
        lists = ("lodgers", "lodger_surnames", "lodger_birth_years", "lodger_occupations")
        for given_name, surname, birth, occupation in self._side_by_side(row, *lists):
            yield _Listed(LODGER, f"{given_name} {surname}".strip(), birth, occupation)

    def report(self, context: RunContext) -> None:
        """Say in which rows something was set aside."""
        if self._without_spouse:
            context.feedback.info(
                f"In {counted(len(self._without_spouse), 'row')} the head is single, widowed, or a woman "
                "with no man's name beside hers, so the cell for the spouse gives no person: "
                f"{some(self._without_spouse, 3)}."
            )
        if self._out_of_step:
            context.feedback.warn(
                f"In {counted(len(self._out_of_step), 'row')} a list has another length than the names "
                f"beside it, and is set aside: {some(list(self._out_of_step), 3)}."
            )

    def _spouse(self, row: dict[str, str]) -> Iterator[_Listed]:
        name = " ".join(filter(None, dict.fromkeys(self._items(row["spouse"]))))
        birth = row["spouse_birth_year"]
        if not (name or birth):
            return
        is_single = any(
            self._words.no_spouse.search(fold(cell)) for cell in (name, row["tenant"], row["trade"])
        )
        # For a woman who heads a household, the cell is apt to hold her own maiden name.
        if is_single or (row["sex"] == FEMALE and self._roles.sex_by_name(name) != MALE):
            self._without_spouse.append(row["id"])
            if row["sex"] == FEMALE:
                self.own_births[row["id"]] = birth
        elif name or any(map(str.isdigit, birth)):
            yield _Listed(SPOUSE, name if any(map(str.isalpha, name)) else "", birth)

    def _side_by_side(self, row: dict[str, str], *roles: str) -> list[tuple[str, ...]]:
        """For each person, their item of each list. The first list that is filled says how many there are."""
        lists = [self._items(row[role]) for role in roles]
        first_cell = row[roles[0]]
        if first_cell.isdecimal() and int(first_cell) <= _MOST_COUNTED:
            count = int(first_cell)
            lists[0] = []
            least_filled = 0
        else:
            count = len(next(filter(None, lists), []))
            least_filled = 1
        if any(len(items) not in (0, count) for items in lists):
            self._out_of_step[row["id"]] = None
        in_step = [items if len(items) == count else [""] * count for items in lists]
        return [items for items in zip(*in_step, strict=True) if sum(map(bool, items)) >= least_filled]

    def _items(self, cell: str) -> list[str]:
        """A list's items, which bars or semicolons part, or else commas. An empty one keeps its place."""
        if not cell.strip(_LIST_MARKS):
            return []
        separators = "[|;]" if re.search("[|;]", cell) else ","
        items = [item.strip(_LIST_MARKS) for item in re.split(separators, cell)]
        return ["" if item in self._words.empty_marks else item for item in items]


class _Describer:
    """Gives a listed person their name, sex, relation and any occupation."""

    def __init__(self, words: PersonWords, households: Households, context: RunContext) -> None:
        self._words = words
        self._youngest_worker = households.apprentice_ages.least
        self._assumptions = context.assumptions
        self._vocabulary = Vocabulary(context.assumptions.trades)

    def cells(self, person: _Listed, age: float, head_name: str, head_sex: str) -> dict[str, Any]:
        """Their own cells in the table of people. `age` is NaN if it is not known."""
        stated = self._words.relation(person.occupation)
        relation = person.listed_as if stated in ("", HEAD, SPOUSE) else stated
        sex = self._assumptions.roles.likely_sex(person.name, person.occupation)
        if person.listed_as == SPOUSE:
            sex = MALE if head_sex == FEMALE else FEMALE
        name = person.name
        if not name:
            name = f"{person.listed_as.capitalize()} of {short_name(head_name)}"
        elif person.listed_as != LODGER:
            name = f"{name}, {person.listed_as} of {short_name(head_name)}"
        cells = {"name": name, "sex": sex, "relation": relation, "listed_as": person.listed_as, "role": ""}
        cells[KINSHIP] = self._words.kinship(person.occupation) if stated == RELATIVE else ""

        words = tokens(person.occupation)
        occupation = main_occupation(words, self._vocabulary, self._assumptions)
        if occupation and (math.isnan(age) or age >= self._youngest_worker):
            cells |= occupation_columns(occupation, self._assumptions)
            cells |= {"trade_as_recorded": ",".join(words), "trade_basis": RECORDED}
            if occupation.work == Work.SHOP:  # but they have no row, and so no shop of their own
                cells["work"] = str(Work.ELSEWHERE)
        return cells
