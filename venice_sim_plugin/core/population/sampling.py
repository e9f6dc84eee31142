"""Draws a sample, plain, stratified or fitted to a table of totals, and weighs it back up."""

from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import fold, some
from ..config.settings import Settings
from ..tables.frames import plain_columns, require, text
from ..tables.numbers import numbers

GROUPINGS = ("trade", "category", "role", "sestiere", "parish")
_ROUNDS, _CLOSE_ENOUGH = 200, 0.01


class Target(NamedTuple):
    group: str
    members: np.ndarray  # whether each person is one
    total: float


def sample(
    people: gpd.GeoDataFrame, totals: pd.DataFrame | None, settings: Settings, feedback: Feedback
) -> tuple[gpd.GeoDataFrame, pd.DataFrame]:
    """Those drawn, each with a `weight`, and a table of the sample against its targets."""
    count = min(settings.agents or len(people), len(people))
    targets = _strata(people, settings.stratify) if totals is None else _given(people, totals)
    # People alike for every target form a cell. Its share of the sample follows its fitted size.
    cells = np.unique([each.members for each in targets], axis=1, return_inverse=True)[1].ravel()
    fitted = np.bincount(cells, _raked(np.ones(len(people)), targets))
    places = _apportion(count, fitted, np.bincount(cells))
    chances = pd.Series([keyed_uniform(settings.seed, "sample", each) for each in people.agent_id])
    drawn = chances.groupby(cells).rank(method="first").to_numpy() <= places[cells]
    weights = _raked(np.where(drawn, fitted[cells] / np.maximum(places[cells], 1), 0), targets)
    table = pd.DataFrame(
        [
            (name, total, int(own.sum()), int(drawn[own].sum()), weights[own].sum())
            for name, own, total in targets
        ],
        columns=["group", "target", "available", "sampled", "weighted"],
    )
    if len(missed := table.group[(table.weighted - table.target).abs() > _CLOSE_ENOUGH * table.target]):
        feedback.warn(
            f"The weighted sample misses its target for {some(list(missed))}: too few are drawn, nobody is "
            "of that group, or the totals contradict each other. The run's table sample has the figures."
        )
    return people[drawn].assign(weight=weights[drawn]), table.round(2)


def _strata(people: pd.DataFrame, column: str) -> list[Target]:
    values = (
        pd.Series("everyone", people.index) if column == "none" else text(people, column, "(not recorded)")
    )
    return [
        Target(name, (values == name).to_numpy(), size)
        for name, size in sorted(values.value_counts().items())
    ]


def _given(people: pd.DataFrame, totals: pd.DataFrame) -> list[Target]:
    totals = plain_columns(totals, "table of totals")
    remedy = f"It needs total, and one or more of {', '.join(GROUPINGS)}."
    require(totals, ["total"], "table of totals", remedy)
    if totals.empty or not (columns := [name for name in GROUPINGS if name in totals]):
        raise InputError(f"The table of totals names no group. {remedy}")
    theirs, targets = {name: text(people, name).map(fold).to_numpy() for name in columns}, []
    figures = numbers(totals.total, "the table of totals")
    for line, (total, *cells) in enumerate(
        zip(figures, *(text(totals, name) for name in columns), strict=True), 2
    ):
        if not 0 <= total < 10**9:
            raise InputError(f"In the table of totals, line {line} has no total. Write a number, 0 or more.")
        members = np.ones(len(people), bool)
        for name, cell in zip(columns, cells, strict=True):
            members &= theirs[name] == fold(cell) if cell else True
        targets.append(Target(", ".join(filter(None, cells)) or "everyone", members, float(total)))
    if not any(each.members.any() and each.total for each in targets):
        raise InputError(
            f"Nobody is of any group in the table of totals. Spell them as the people's {columns[0]} is."
        )
    return targets


def _raked(weights: np.ndarray, targets: list[Target]) -> np.ndarray:
    """Iterative proportional fitting. Someone in no target keeps their weight."""
    for _ in range(_ROUNDS):
        before = weights.copy()
        for _, members, total in targets:
            if now := weights[members].sum():
                weights[members] *= total / now
        if np.allclose(weights, before):
            break
    return weights


def _apportion(count: int, sizes: np.ndarray, available: np.ndarray) -> np.ndarray:
    """One place for each cell while they last, the largest first; the rest in proportion (Sainte-Laguë)."""
    available = available * (sizes > 0)
    cell = np.repeat(np.arange(len(sizes)), available)
    nth = np.arange(len(cell)) - (np.cumsum(available) - available)[cell]
    order = np.lexsort((-sizes[cell] / (2 * nth + 1), nth > 0))
    return np.bincount(cell[order[:count]], minlength=len(sizes))
