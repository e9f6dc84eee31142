"""Morris's method of elementary effects, by SALib, in rounds that narrow from files to single numbers.

A *trajectory* starts with each number of the round at one of four levels of its range. It then moves one
group after another, each number of the group up or down by two thirds of its range. A group's *effect* is the
change in a measure at its step, scaled to the whole range. This module knows nothing of the model: a number
is a key, and its value is a share of its range.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...base.errors import InputError
from ..design import MOST_RUNS
from ..statistics import paired_differences
from .groups import Group, by_file, divided
from .request import Effort

_LEVELS = 4
_STEP = _LEVELS / (2 * (_LEVELS - 1))  # as a share of a range
_RESAMPLES = 1000  # for the interval of mu*
_FEWEST_PARTS = 4  # into which a group is divided
_NEGLIGIBLE = 0.05  # a group with less than this share of the greatest effect is not divided


class Point(NamedTuple):
    """One run of a trajectory."""

    round: int  # from 1
    trajectory: int  # from 0. Its runs are to share one seed
    moved: str  # the group in which it differs from the run before; empty for the first
    shares: Mapping[str, float]  # of each range, from 0 to 1. All other numbers stay as they are


class Effects(NamedTuple):
    """What the rounds found."""

    table: pd.DataFrame  # measure, round, name, numbers, mu_star with its low and high, mu, sigma, p_value
    undivided: list[Group]  # each number is in exactly one of these


def screen(
    keys: Sequence[str],
    measure: Callable[[list[Point]], pd.DataFrame],
    outcomes: Sequence[str],
    effort: Effort,
    seed: int,
) -> Effects:
    """Screen the numbers with these keys. `measure` gives a row of measures for each point of a round.

    After each round, the groups that matter most to any of the `outcomes` are divided for the next.
    """
    tables = []
    undivided: list[Group] = []
    groups = _first_groups(keys, effort)
    for number in range(1, effort.rounds_for(keys) + 1):
        tables.append(_round(number, groups, measure, effort.trajectories, seed + number))
        undivided += groups
        rounds_left = effort.rounds - number
        if not rounds_left:
            break
        weights = _weights(pd.concat(tables), undivided, outcomes)
        chosen = _worth_dividing(weights, rounds_left, effort.groups)
        if not chosen:
            break
        undivided = [group for group in undivided if group not in chosen]
        groups = [part for group, count in chosen.items() for part in divided(group, count, keys)]
    return Effects(pd.concat(tables, ignore_index=True), undivided)


def most_runs(keys: Sequence[str], effort: Effort) -> int:
    """The most runs that a screening of these numbers can need. Too many raise InputError."""
    first = len(_first_groups(keys, effort)) + 1
    later = (effort.rounds_for(keys) - 1) * (effort.groups + 1)
    count = effort.trajectories * (first + later) + effort.chance_seeds
    if count > MOST_RUNS:
        raise InputError(
            f"That could be {count:,} runs, and {MOST_RUNS:,} is the most. Take fewer numbers, groups, "
            "rounds or trajectories."
        )
    return count


def chance_effect(values: pd.Series) -> float:
    """An upper bound of the mu* that chance gives. `values` differ only in their seed.

    Another seed draws everything afresh, even the people. The two runs of a step share their seed.
    """
    differences = [abs(one - other) for one, other in combinations(values.dropna(), 2)]
    return float(np.mean(differences)) / _STEP if differences else math.nan


def _first_groups(keys: Sequence[str], effort: Effort) -> list[Group]:
    """Each number alone, if they fit in a round. Otherwise the files, or the parts of the only one."""
    if len(keys) <= effort.groups:
        return [Group(key, (key,)) for key in keys]
    files = by_file(keys)
    return files if len(files) > 1 else divided(files[0], effort.groups, keys)


def _round(
    number: int,
    groups: list[Group],
    measure: Callable[[list[Point]], pd.DataFrame],
    trajectories: int,
    seed: int,
) -> pd.DataFrame:
    """Follow the trajectories through these groups, and give each group's effect on each measure."""
    from SALib.sample.morris import sample

    keys = [key for group in groups for key in group.keys]
    group_names = [group.name for group in groups for _key in group.keys]
    problem = {"num_vars": len(keys), "names": keys, "groups": group_names, "bounds": [[0, 1]] * len(keys)}
    shares = sample(problem, trajectories, num_levels=_LEVELS, seed=seed)

    points = []
    for row, values in enumerate(shares):
        trajectory, step = divmod(row, len(groups) + 1)
        moved = group_names[np.abs(values - shares[row - 1]).argmax()] if step else ""
        points.append(Point(number, trajectory, moved, dict(zip(keys, values.tolist(), strict=True))))

    measured = measure(points).dropna(axis="columns")  # a measure that some run lacks has no effects
    tables = [
        _analysed(problem, shares, values.to_numpy(float), groups, seed).assign(measure=name, round=number)
        for name, values in measured.items()
    ]
    return pd.concat(tables, ignore_index=True)


def _analysed(
    problem: dict[str, Any], shares: np.ndarray, values: np.ndarray, groups: list[Group], seed: int
) -> pd.DataFrame:
    """The groups' effects on one measure. Only a single number has a direction: a mu, sigma and p-value."""
    from SALib.analyze.morris import analyze

    # The members of a group have effects of one size, so its first stands for them all.
    firsts = [problem["names"].index(group.keys[0]) for group in groups]
    singly = {"num_vars": len(groups), "names": [group.name for group in groups]}
    steps = np.ascontiguousarray(shares[:, firsts])
    found = analyze(singly, steps, values, num_resamples=_RESAMPLES, num_levels=_LEVELS, seed=seed)
    mu_star, reach = np.asarray(found["mu_star"]), np.asarray(found["mu_star_conf"])
    is_single = [len(group) == 1 for group in groups]
    return pd.DataFrame(
        {
            "name": singly["names"],
            "numbers": [len(group) for group in groups],
            "mu_star": mu_star,
            "mu_star_low": (mu_star - reach).clip(min=0),
            "mu_star_high": mu_star + reach,
            "mu": np.where(is_single, found["mu"], np.nan),
            "sigma": np.where(is_single, found["sigma"], np.nan),
            "p_value": np.where(is_single & (mu_star > 0), _p_values(steps, values), np.nan),
        }
    )


def _p_values(steps: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each column of `steps`, the p-value of its signed effects, tested as an experiment's pairs are."""
    group_count = steps.shape[1]
    moves = np.diff(steps.reshape(-1, group_count + 1, group_count), axis=1)  # by trajectory, step and group
    step = np.abs(moves).argmax(axis=1)  # at which each group moves, by trajectory
    by_trajectory = values.reshape(-1, group_count + 1)
    before = np.take_along_axis(by_trajectory, step, axis=1)
    after = np.take_along_axis(by_trajectory, step + 1, axis=1)
    went_up = moves.sum(axis=1) > 0
    at_lower = pd.DataFrame(np.where(went_up, before, after))
    at_higher = pd.DataFrame(np.where(went_up, after, before))
    return np.asarray(paired_differences(at_lower, at_higher).p_value, float)


def _weights(effects: pd.DataFrame, groups: list[Group], outcomes: Sequence[str]) -> dict[Group, float]:
    """Each group's mu* as a share of the greatest among them, for the outcome to which it matters most."""
    wanted = effects[effects.measure.isin(outcomes) & effects.name.isin([group.name for group in groups])]
    shares = wanted.mu_star / wanted.groupby("measure").mu_star.transform("max")
    by_name = shares.fillna(0).groupby(wanted.name).max()
    return {group: by_name.get(group.name, 0) for group in groups}


def _worth_dividing(weights: Mapping[Group, float], rounds_left: int, room: int) -> dict[Group, int]:
    """The groups for the next round, each with its number of parts: those with most weight for each part.

    A group gets enough parts to come down to single numbers in the rounds that are left.
    """
    parts = {}
    for group, weight in weights.items():
        if len(group) > 1 and weight >= _NEGLIGIBLE:
            needed = math.ceil(round(len(group) ** (1 / rounds_left), 6))
            count = max(needed, _FEWEST_PARTS)
            is_nearly_single = len(group) <= min(1.5 * count, room)  # then a further round is not worth it
            parts[group] = len(group) if is_nearly_single else min(count, len(group))

    chosen: dict[Group, int] = {}
    for group in sorted(parts, key=lambda group: -weights[group] / parts[group]):
        count = parts[group] if chosen else min(parts[group], room)
        if count <= room:
            chosen[group] = count
            room -= count
    return chosen
