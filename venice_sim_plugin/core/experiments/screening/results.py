"""What a screening found, as tables and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...base.text import counted
from ..findings import figure
from ..measure_names import MEASURES
from ..statistics import LEVEL, holm_adjusted
from .morris import Effects, chance_effect

ABOVE_CHANCE = "larger than chance"
CONSISTENT = "consistent across trials"
UNDECIDED = "undecided"
NO_EFFECT = "no effect in these runs"
ESTABLISHED = (ABOVE_CHANCE, CONSISTENT)
_ENOUGH_TRAJECTORIES = 10
_NAMED_IN_WORDS = 3
_DECIMALS = 6  # as in a run's measures
_EFFECT_COLUMNS = ["mu_star", "mu_star_low", "mu_star_high", "mu", "sigma"]


@dataclass(frozen=True, kw_only=True)
class Screening:
    """A screening's tables. `ranking` has every measure, and the groups were divided for the `outcomes`.

    In the ranking, each screened number is in exactly one row of a measure: alone, or in a group. `mu_star`
    is the mean size of the measure's change over the whole range, and `chance` is what that would be if the
    seed alone had changed, which is an upper bound. A single number's signed effects have a `p_value`, and
    `p_adjusted` allows for all such tests in the measure's ranking.
    """

    outcomes: list[str]
    numbers: pd.DataFrame  # each with its range and its row of the ranking, or why it is left out
    ranking: pd.DataFrame
    divided: pd.DataFrame  # as the ranking, for the groups that a later round divided
    runs: pd.DataFrame  # round 0 has those in which nothing is changed

    def ranked(self, measure: str) -> pd.DataFrame:
        """The ranking for one measure."""
        return self.ranking[self.ranking.measure == measure]

    def reading(self, measure: str) -> Iterator[str]:
        """The ranking for one measure, in a few sentences."""
        rows = self.ranked(measure)
        unchanged = self.runs[self.runs["round"] == 0][measure]
        if rows.empty or not rows.mu_star.any():
            yield "Nothing that was screened changed it, or these runs do not have it."
            return
        yield (
            f"With the assumptions as they are, it is {figure(unchanged.mean())}, and from "
            f"{figure(unchanged.min())} to {figure(unchanged.max())} over {len(unchanged)} seeds. A change "
            f"of seed would count as an effect of {figure(rows.chance.iloc[0])}. That is only an upper bound "
            "on chance: another seed also draws other people, while the two runs of a trial share theirs."
        )
        rows = rows[rows.mu_star > 0]
        yield _tally(rows.verdict)
        greatest = rows.head(_NAMED_IN_WORDS)
        named = rows[rows.name.isin(greatest.name) | (rows.verdict == CONSISTENT)]
        for row in named.itertuples():
            yield f"{row.rank}. {_effect_in_words(row)}"
        undecided = greatest[greatest.verdict == UNDECIDED]
        if len(undecided):
            yield _how_to_decide(undecided, trajectories=self.runs[self.runs["round"] == 1].seed.nunique())

    def __str__(self) -> str:
        screened = (self.numbers.left_out == "").sum()
        lines = [f"{screened:,} of {len(self.numbers):,} numbers were screened, in {len(self.runs):,} runs."]
        for outcome in self.outcomes:
            lines += [f"{MEASURES[outcome]}:", *self.reading(outcome)]
        return "\n".join(lines)


def screening_of(
    effects: Effects, runs: pd.DataFrame, numbers: pd.DataFrame, outcomes: Sequence[str]
) -> Screening:
    """Rank the effects. The outcomes come first, and any other measure that is always 0 is left out."""
    others = [name for name in MEASURES if name not in outcomes and runs[name].fillna(0).any()]
    measures = [*outcomes, *others]
    unchanged = runs[runs["round"] == 0]
    chance = {name: round(chance_effect(unchanged[name]), _DECIMALS) for name in measures}

    table = effects.table[effects.table.measure.isin(measures)].round(_DECIMALS)
    table = table.assign(chance=table.measure.map(chance), order=table.measure.map(measures.index))
    table = _with_verdicts(table)
    table = table.merge(numbers.rename(columns={"key": "name"}), on="name", how="left")
    table = table.sort_values(["order", "mu_star"], ascending=[True, False], kind="stable")
    columns = ["measure", "name", "numbers", *_EFFECT_COLUMNS, "chance", "verdict", "value", "low", "high"]
    table = table[[*columns, "round", "p_value", "p_adjusted"]]

    group_of = {key: group.name for group in effects.undivided for key in group.keys}
    is_undivided = table.name.isin(set(group_of.values()))
    ranking = table[is_undivided].reset_index(drop=True)
    ranking.insert(1, "rank", ranking.groupby("measure").mu_star.rank("min", ascending=False).astype(int))
    return Screening(
        outcomes=list(outcomes),
        numbers=numbers.assign(ranked_as=[group_of.get(key, "") for key in numbers.key]),
        ranking=ranking,
        divided=table[~is_undivided].reset_index(drop=True),
        runs=runs.drop(columns=[name for name in MEASURES if name not in measures]),
    )


def _with_verdicts(effects: pd.DataFrame) -> pd.DataFrame:
    """The effects with a `verdict` each. One below the bound on chance is real if its trials agree."""
    by_measure = effects.groupby("measure").p_value
    adjusted = by_measure.transform(lambda p_values: holm_adjusted(p_values.to_numpy(float)))
    verdicts = np.select(
        [effects.mu_star == 0, effects.mu_star_low > effects.chance, adjusted < 1 - LEVEL],
        [NO_EFFECT, ABOVE_CHANCE, CONSISTENT],
        UNDECIDED,
    )
    return effects.assign(p_adjusted=adjusted.round(_DECIMALS), verdict=verdicts.tolist())


def _tally(verdicts: pd.Series) -> str:
    """How many effects have each verdict."""
    meanings = {
        ABOVE_CHANCE: "clearly larger than that bound",
        CONSISTENT: "too consistent across trials to be chance, though not clearly beyond the bound",
        UNDECIDED: "undecided",
    }
    counts = verdicts.value_counts()
    return " ".join(
        f"{counted(int(counts[verdict]), 'effect is', 'effects are')} {meaning}."
        for verdict, meaning in meanings.items()
        if verdict in counts
    )


def _how_to_decide(undecided: pd.DataFrame, trajectories: int) -> str:
    """What to raise, when some of the greatest effects are undecided."""
    advice = (
        "An undecided effect may well be real. To settle it, raise the trajectories from "
        f"{trajectories} to {max(_ENOUGH_TRAJECTORIES, 2 * trajectories)}, or simulate more people."
    )
    if (undecided.numbers > 1).any():
        advice += (
            " Only a single number can be shown to be consistent, so raise the rounds to divide a group."
        )
    return advice


def _effect_in_words(row: Any) -> str:
    """One row of the ranking as a sentence."""
    by = f"by {figure(row.mu_star)}: {row.verdict}."
    if row.numbers > 1:
        return f"The {row.numbers} numbers of {row.name} together move it {by}"
    verb = "moves"
    if abs(row.mu) == row.mu_star:  # it went the same way in every trajectory
        verb = "raises" if row.mu > 0 else "lowers"
        if row.verdict == UNDECIDED:
            by = f"by {figure(row.mu_star)}: {row.verdict}, though no trial went the other way."
    return f"{row.name}, from {row.low} to {row.high}, {verb} it {by}"
