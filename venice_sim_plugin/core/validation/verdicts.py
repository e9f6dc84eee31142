"""Says in plain sentences what the figures of a validation show."""

import pandas as pd

from ..analysis.blocks import FEWEST_BLOCKS
from ..base.text import counted, listed_in_words, some
from .observations import Contrast, Observations
from .predictors import BETWEENNESS, GRAVITY, NULL_MODELS, RUN, parting_shares
from .scoring import AUC, AWAY_M, SPEARMAN, Scores, difference_measure
from .venice import SHOPS_OF_1808

LABELS = {RUN: "the run", BETWEENNESS: "betweenness", GRAVITY: "the gravity model"}
MEASURE_LABELS = {AUC: "AUC (0.5 for a guess, 1 at best)", SPEARMAN: "rank correlation"}
_MOST_UNWALKED = 0.5  # the share of the streets beyond which a reader is told of it
_HALF = 0.5
_BETTER = "does better than"
_WORSE = "does worse than"
_UNDECIDED = "cannot be told apart from"


def with_interval(row: pd.Series, *, signed: bool = False) -> str:
    """A row of a table of scores, such as "0.712 (0.680 to 0.741)"."""
    if pd.isna(row.value):
        return "not defined"
    style = "+.3f" if signed else ".3f"
    if pd.isna(row.low):
        return f"{row.value:{style}}"
    return f"{row.value:{style}} ({row.low:{style}} to {row.high:{style}})"


def row_of(table: pd.DataFrame, predictor: str, measure: str) -> pd.Series:
    """One predictor's row in a table of scores."""
    return table[(table.predictor == predictor) & (table.measure == measure)].iloc[0]


def on_what_the_run_adds(streets: pd.DataFrame) -> str:
    """Whether a null model ranks most of the streets as the run does."""
    alike = {name: 1 - sum(parting_shares(streets, name)) for name in NULL_MODELS}
    nearest = max(alike, key=alike.__getitem__)
    agreement = (
        f"on {alike[nearest]:.0%} of the streets' length, {LABELS[nearest]} agrees with the run on whether a "
        "street is among the busy or the quiet ones"
    )
    if alike[nearest] > _HALF:
        return f"A simpler model gives most of this map: {agreement}."
    return f"Neither simpler model gives most of this map. At best, {agreement}."


def on_agreement(streets: pd.DataFrame, agreement: pd.DataFrame) -> list[str]:
    """How far each null model orders the streets as the run does."""
    correlations = agreement[agreement.predictor == RUN].set_index("against").value
    sentences = []
    for name in NULL_MODELS:
        if pd.isna(correlations[name]):
            sentences.append(
                f"The run cannot be compared with {LABELS[name]}: in one, all streets are alike."
            )
            continue
        higher, lower = parting_shares(streets, name)
        sentences.append(
            f"The run and {LABELS[name]} order the streets, from quiet to busy, with a rank correlation of "
            f"{correlations[name]:.2f}. By length, {higher:.0%} of the streets stand much nearer the busy "
            f"end in the run, and {lower:.0%} much nearer the quiet end."
        )
    return sentences


def on_unwalked(streets: pd.DataFrame) -> list[str]:
    """A caution, if most of the streets are empty in the run."""
    unwalked = streets.length_m[streets.run == 0].sum() / streets.length_m.sum()
    if unwalked <= _MOST_UNWALKED:
        return []
    return [
        f"Nobody walks on {unwalked:.0%} of the streets' length, which the run therefore cannot put in "
        "order, and such a tie counts as agreement. More people or more days would give it a fairer test."
    ]


def on_unread_numbers(observations: Observations) -> list[str]:
    """A warning, if a table that was read as mere points may have been meant as counts."""
    if not observations.unread_numbers:
        return []
    return [
        f"The numbers under {some(observations.unread_numbers)} in {observations.name} were ignored, since "
        "no column of counts was named. Only the points' positions are scored. If the numbers are counts, "
        "name their column (--column) and validate again."
    ]


def in_short(scores: Scores) -> list[str]:
    """Whether the run beats each null model on one table of observations, with no figures."""
    sentences = on_unread_numbers(scores.observations)
    title = _title(scores.observations)
    if scores.observations.contrast == Contrast.STREETS:
        title += ", read as points of one kind"
    if scores.main.low.isna().any():
        sentences.append(
            f"Against {title}, there are too few observations to say which of the three is best."
        )
    else:
        sentences.append(f"Against {title}, the run {_against_both(scores.main, scores.measure)}.")
    if _nearness_wins(scores):
        sentences.append("Mere nearness to the shops that the run was given scores higher than all three.")
    if scores.observations.name == SHOPS_OF_1808:
        sentences.append("The test is weak, since the run and the gravity model know the shops of 1740.")
    return sentences


def on_observations(observations: Observations) -> str:
    """How a table was read, and what became of its rows."""
    of_kind = int(observations.outcomes.astype(bool).sum())
    if observations.contrast == Contrast.COUNTS:
        reading = f"give {counted(len(observations.outcomes), 'count')} of passers-by"
    elif observations.contrast == Contrast.OTHER_POINTS:
        others = len(observations.outcomes) - of_kind
        reading = f"give {counted(of_kind, 'point')} of the kind, to be told from {counted(others, 'other')}"
    else:
        reading = (
            f"are not read as counts, but give {counted(of_kind, 'point')} of one kind, to be told from the "
            "streets at large"
        )
    sentences = [f"The {observations.rows:,} rows for {_title(observations)} {reading}."]
    if observations.contrast == Contrast.STREETS:
        sentences.append("If they hold counts, name that column.")
    if observations.merged:
        sentences.append(f"Rows at one position count once, which merges {observations.merged:,}.")
    sentences += [
        f"Left out, {reason}: {len(rows):,}." for reason, rows in observations.left_out.items() if rows
    ]
    return " ".join(sentences)


def on_points_away(scores: Scores) -> str:
    """How many points the check away from the run's shops rests on; empty if there is no such check."""
    if scores.points_away is None:
        return ""
    outcomes = scores.points_away.outcomes
    of_kind = f"{counted(int(outcomes.sum()), 'point')} of the kind"
    if scores.observations.contrast == Contrast.STREETS:
        return of_kind
    return f"{of_kind} and {counted(int((~outcomes).sum()), 'other')}"


def on_scores(scores: Scores) -> list[str]:
    """The three scores, whether the run beats each null model, and how much it owes to its given shops."""
    figures = [
        f"{with_interval(row_of(scores.main, name, scores.measure))} for {label}"
        for name, label in LABELS.items()
    ]
    measure = MEASURE_LABELS[scores.measure]
    sentences = on_unread_numbers(scores.observations)
    sentences.append(f"Against {_title(scores.observations)}, the {measure} is {listed_in_words(figures)}.")
    sentences += [_on_difference(scores, name) for name in NULL_MODELS]
    if scores.main.blocks.iloc[0] < FEWEST_BLOCKS:
        sentences.append(
            f"The observations lie in {counted(int(scores.main.blocks.iloc[0]), 'square')} of "
            f"{scores.main.block_m.iloc[0]:g} m, and an interval takes {FEWEST_BLOCKS}. Observe more widely, "
            "or choose smaller squares."
        )
    if len(scores.nearness):
        nearness = scores.nearness.iloc[0]
        is_higher = _nearness_wins(scores)
        sentences.append(
            "Merely knowing how far each point lies from a shop that the run was given scores "
            f"{with_interval(nearness)}{', which is more than any of the three' if is_higher else ''}."
        )
    if len(scores.away_from_shops.dropna()):
        sentences.append(_on_points_away_from_shops(scores))
    if scores.observations.name == SHOPS_OF_1808:
        sentences.append(
            "The test is partly circular, since the run and the gravity model are given the shops of 1740."
        )
    return sentences


def on_trades(trades: pd.DataFrame) -> str:
    """How the run's shops compare with the guilds' counts, all together."""
    return (
        f"In {len(trades)} trades the guilds counted {trades.shops_1773.sum():,} shops in 1773. The run has "
        f"{trades.places.sum():,} as places, and {trades.kept.sum():,} with a keeper."
    )


def _on_difference(scores: Scores, null_model: str) -> str:
    measure = difference_measure(scores.measure, null_model)
    difference = row_of(scores.main, RUN, measure)
    figure = with_interval(difference, signed=True)
    if pd.isna(difference.low):
        return (
            f"The run's score less that of {LABELS[null_model]} is {figure}, with no interval to judge it by."
        )

    verdict = _verdict(difference)
    sentence = f"The run {verdict} {LABELS[null_model]}: the difference is {figure}."
    by_size = scores.by_block_size[scores.by_block_size.measure == measure].dropna()
    if other_sizes := [f"{row.block_m:g} m" for _, row in by_size.iterrows() if _verdict(row) != verdict]:
        sentence += f" With squares of {listed_in_words(other_sizes)} the verdict is another."
    return sentence


def _nearness_wins(scores: Scores) -> bool:
    """Whether merely knowing the run's shops scores higher than any predictor."""
    best = scores.main[scores.main.measure == scores.measure].value.max()
    return bool((scores.nearness.value > best).any())


def _on_points_away_from_shops(scores: Scores) -> str:
    table = scores.away_from_shops
    return (
        f"Over {AWAY_M} m from those shops, on {on_points_away(scores)}, the run scores "
        f"{with_interval(row_of(table, RUN, scores.measure))}. "
        f"There it {_against_both(table, scores.measure)}."
    )


def _against_both(table: pd.DataFrame, measure: str) -> str:
    """How the run fares against each null model, in a table of scores."""
    differences = {name: row_of(table, RUN, difference_measure(measure, name)) for name in NULL_MODELS}
    return ", and ".join(f"{_verdict(row)} {LABELS[name]}" for name, row in differences.items())


def _verdict(difference: pd.Series) -> str:
    if difference.low > 0:
        return _BETTER
    return _WORSE if difference.high < 0 else _UNDECIDED


def _title(observations: Observations) -> str:
    return f"the {SHOPS_OF_1808}" if observations.name == SHOPS_OF_1808 else observations.name
