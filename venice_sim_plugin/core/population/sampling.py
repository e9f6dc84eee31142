"""Draws a sample, plain, stratified or fitted to a table of totals, and weighs it back up."""

from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.arrays import ranges
from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import fold, some
from ..config.settings import Settings
from ..tables.frames import plain_columns, require, text
from ..tables.numbers import numbers

# The columns by which a table of totals may name a group.
GROUPINGS = ("trade", "category", "role", "sestiere", "parish")
_MOST_ROUNDS = 200  # of fitting
_TOLERANCE = 0.01  # the share by which a group's weighted size may miss its target without a warning
_TOTAL_LIMIT = 10**9
_FIRST_LINE = 2  # of a table's rows, under its heading


class Sample(NamedTuple):
    """The people who were drawn, and how well they stand for everyone."""

    people: gpd.GeoDataFrame  # each with a `weight`: for how many they stand
    table: pd.DataFrame  # for each group, its target and how many were available, sampled and weighted


class Target(NamedTuple):
    """A group of people, and what their weights should add up to."""

    group: str
    members: np.ndarray  # how many of the group each person, or each household, has
    total: float

    def weighted_size(self, weights: np.ndarray) -> float:
        """What its members' weights add up to."""
        return float((weights * self.members)[self.members > 0].sum())


def sample(
    people: gpd.GeoDataFrame,
    totals: pd.DataFrame | None,
    settings: Settings,
    feedback: Feedback,
    households: pd.Series | None = None,
) -> Sample:
    """Draw `settings.agents` people, or take everyone, and weigh them so that each group meets its target.

    The targets are the user's `totals`, or else the sizes of the strata. Groups may overlap, so the draw goes
    by cells: a cell is all who belong to exactly the same groups. The cells' sizes are fitted to the targets,
    each cell gets its share of the sample, and the weights of those drawn are fitted once more.

    What is drawn and weighed is a *unit*: a person or, given each one's id in `households`, a household. That
    lies in the cell of its first member, but adds all its members to their groups.
    """
    unit_of_person = np.arange(len(people)) if households is None else pd.factorize(households)[0]
    _units, first_members = np.unique(unit_of_person, return_index=True)
    share = min((settings.agents or len(people)) / len(people), 1)
    count = max(round(share * len(first_members)), 1)
    groups = _strata(people, settings.stratify) if totals is None else _given_targets(people, totals)
    targets = [group._replace(members=np.bincount(unit_of_person, group.members)) for group in groups]

    memberships = [group.members[first_members] for group in groups]  # a row for each group
    _cells, cell_of_unit = np.unique(memberships, axis=1, return_inverse=True)
    cell_of_unit = cell_of_unit.ravel()
    fitted_sizes = np.bincount(cell_of_unit, weights=_fitted(np.ones(len(first_members)), targets))
    quotas = _apportion(count, fitted_sizes, available=np.bincount(cell_of_unit))

    # In each cell, those with the lowest chances are drawn.
    first_ids = people.agent_id.iloc[first_members]
    chances = pd.Series([keyed_uniform(settings.seed, "sample", agent_id) for agent_id in first_ids])
    rank_in_cell = chances.groupby(cell_of_unit).rank(method="first").to_numpy()
    is_drawn = rank_in_cell <= quotas[cell_of_unit]

    weight_in_cell = fitted_sizes / np.maximum(quotas, 1)
    weights = _fitted(np.where(is_drawn, weight_in_cell[cell_of_unit], 0), targets)
    table = _sample_table(targets, is_drawn, weights)
    _warn_of_missed_targets(table, feedback)
    drawn = people.assign(weight=weights[unit_of_person])[is_drawn[unit_of_person]]
    return Sample(people=drawn, table=table.round(2))


def _strata(people: pd.DataFrame, column: str) -> list[Target]:
    """A target for each value of a column, which is the number of people who have it."""
    if column == "none":
        values = pd.Series("everyone", index=people.index)
    else:
        values = text(people, column, "(not recorded)")
    return [
        Target(group=value, members=(values == value).to_numpy(), total=size)
        for value, size in sorted(values.value_counts().items())
    ]


def _given_targets(people: pd.DataFrame, totals: pd.DataFrame) -> list[Target]:
    """A target for each line of the user's table of totals. An empty cell in it fits anybody."""
    totals = plain_columns(totals, "table of totals")
    remedy = f"It needs total, and one or more of {', '.join(GROUPINGS)}."
    require(totals, ["total"], "table of totals", remedy)
    columns = [column for column in GROUPINGS if column in totals]
    if totals.empty or not columns:
        raise InputError(f"The table of totals names no group. {remedy}")

    peoples_values = {column: text(people, column).map(fold).to_numpy() for column in columns}
    wanted_values = {column: text(totals, column).tolist() for column in columns}
    targets = []
    for index, total in enumerate(numbers(totals.total, "the table of totals")):
        if not 0 <= total < _TOTAL_LIMIT:
            raise InputError(
                f"In the table of totals, line {index + _FIRST_LINE} has no total. Write a number, 0 or more."
            )
        is_member = np.ones(len(people), bool)
        conditions = []
        for column in columns:
            wanted = wanted_values[column][index]
            if wanted:
                is_member &= peoples_values[column] == fold(wanted)
                conditions.append(wanted)
        targets.append(
            Target(group=", ".join(conditions) or "everyone", members=is_member, total=float(total))
        )

    if not any(target.members.any() and target.total for target in targets):
        raise InputError(
            f"Nobody is of any group in the table of totals. Spell them as the people's {columns[0]} is."
        )
    return targets


def _fitted(weights: np.ndarray, targets: list[Target]) -> np.ndarray:
    """The weights after iterative proportional fitting, also called raking.

    Each group's weights are scaled to add up to its total. That upsets the groups that overlap it, so it is
    done again until nothing changes. Someone in no group keeps their weight.
    """
    weights = weights.copy()
    for _ in range(_MOST_ROUNDS):
        before = weights.copy()
        for target in targets:
            weighted_size = target.weighted_size(weights)
            if weighted_size:
                weights[target.members > 0] *= target.total / weighted_size
        if np.allclose(weights, before):
            break
    return weights


def _apportion(count: int, sizes: np.ndarray, available: np.ndarray) -> np.ndarray:
    """Share `count` seats among cells of these sizes, giving none more than it has people `available`.

    Every cell gets one seat while they last, the largest first. The rest go in proportion, by Sainte-Laguë's
    method: a cell bids its size divided by 3 for its second seat, by 5 for its third, and so on, and the
    highest bids win.
    """
    bids_by_cell = np.where(sizes > 0, available, 0)
    # For each bid: the cell that makes it, and how many seats that cell holds by then.
    bidder, seats_held = ranges(bids_by_cell)
    bids = sizes[bidder] / (2 * seats_held + 1)
    best_first = np.lexsort((-bids, seats_held > 0))  # the last key counts most: first seats come first
    return np.bincount(bidder[best_first[:count]], minlength=len(sizes))


def _sample_table(targets: list[Target], is_drawn: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    rows = [
        {
            "group": target.group,
            "target": target.total,
            "available": int(target.members.sum()),
            "sampled": int(target.members[is_drawn].sum()),
            "weighted": target.weighted_size(weights),
        }
        for target in targets
    ]
    return pd.DataFrame(rows, columns=["group", "target", "available", "sampled", "weighted"])


def _warn_of_missed_targets(table: pd.DataFrame, feedback: Feedback) -> None:
    is_missed = (table.weighted - table.target).abs() > _TOLERANCE * table.target
    if is_missed.any():
        feedback.warn(
            f"The weighted sample misses its target for {some(list(table.group[is_missed]))}: too few are "
            "drawn, nobody is of that group, or the totals contradict each other. The run's table sample has "
            "the figures."
        )
