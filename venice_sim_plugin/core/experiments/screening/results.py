"""What a screening found, as tables and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...base.text import counted
from ..measure_names import MEASURES
from .morris import Effects, chance_effect

ABOVE_CHANCE = "larger than chance"
LIKE_CHANCE = "no larger than chance"
NO_EFFECT = "no effect"
_NAMED_IN_WORDS = 3
_DECIMALS = 6  # as in a run's measures
_EFFECT_COLUMNS = ["mu_star", "mu_star_low", "mu_star_high", "mu", "sigma"]


@dataclass(frozen=True, kw_only=True)
class Screening:
    """A screening's tables. `ranking` has every measure, and the groups were divided for the `outcomes`.

    In the ranking, each screened number is in exactly one row of a measure: alone, or in a group. `mu_star`
    is the mean size of the measure's change over the whole range, and `chance` is what that would be if the
    seed alone had changed.
    """

    outcomes: list[str]
    numbers: (
        pd.DataFrame
    )  # all of them, each with its range and its row of the ranking, or why it is left out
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
            f"{figure(unchanged.min())} to {figure(unchanged.max())} over {len(unchanged)} seeds. Chance "
            f"alone would count as an effect of {figure(rows.chance.iloc[0])}."
        )
        larger = rows[rows.verdict == ABOVE_CHANCE]
        if larger.empty:
            yield "No effect is clearly larger than that, so do not rely on their order."
        else:
            yield f"{counted(len(larger), 'effect is', 'effects are')} clearly larger than that."
        for row in rows[rows.mu_star > 0].head(_NAMED_IN_WORDS).itertuples():
            yield f"{row.rank}. {_effect_in_words(row)}"

    def __str__(self) -> str:
        screened = (self.numbers.left_out == "").sum()
        lines = [f"{screened:,} of {len(self.numbers):,} numbers were screened, in {len(self.runs):,} runs."]
        for outcome in self.outcomes:
            lines += [f"{MEASURES[outcome]}:", *self.reading(outcome)]
        return "\n".join(lines)


def figure(number: float) -> str:
    """A number to three significant figures, with no exponent."""
    return str(np.format_float_positional(number, precision=3, fractional=False, trim="-"))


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
    verdicts = np.select(
        [table.mu_star == 0, table.mu_star_low > table.chance], [NO_EFFECT, ABOVE_CHANCE], ""
    )
    table = table.assign(verdict=[verdict or LIKE_CHANCE for verdict in verdicts.tolist()])
    table = table.merge(numbers.rename(columns={"key": "name"}), on="name", how="left")
    table = table.sort_values(["order", "mu_star"], ascending=[True, False], kind="stable")
    columns = ["measure", "name", "numbers", *_EFFECT_COLUMNS, "chance", "verdict", "value", "low", "high"]
    table = table[[*columns, "round"]]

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


def _effect_in_words(row: Any) -> str:
    """One row of the ranking as a sentence."""
    by = f"by {figure(row.mu_star)}: {row.verdict}."
    if row.numbers > 1:
        return f"The {row.numbers} numbers of {row.name} together move it {by}"
    verb = "moves"
    if abs(row.mu) == row.mu_star:  # it went the same way in every trajectory
        verb = "raises" if row.mu > 0 else "lowers"
    return f"{row.name}, from {row.low} to {row.high}, {verb} it {by}"
