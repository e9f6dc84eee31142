"""A validation's figures as sentences and tables, for its own page and for the methods report."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ..analysis.blocks import RESAMPLES
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..runfile.reading import Run
from ..validation import venice, verdicts
from ..validation.findings import HOW_TO_GET_1808, Evidence, Findings, find
from ..validation.null_models import DECAY_M
from ..validation.observations import REACH_M
from ..validation.predictors import NULL_MODELS, PARTING, PREDICTORS, RUN
from ..validation.scoring import AWAY_M, Scores, difference_measure
from ..validation.stretches import LONGEST_STRETCH_M
from .cited_data import published_file
from .references import Reference

_FILE_OF_1808 = "buildings_1808.csv"
_FILE_OF_1773 = "tassini_curiosita_veneziane.txt"
_TRADE_HEADINGS = {
    "guild": "Guild",
    "shops_1773": "Shops in 1773",
    "kept": "Kept in the run",
    "places": "Places in the run",
    "trades": "The run's trades",
    "source": "Source",
    "note": "Note",
}


@dataclass(frozen=True, kw_only=True)
class ScoreFacts:
    """What a page says of one table of observations."""

    name: str
    contrast: str
    is_of_1808: bool
    how_read: str
    verdicts: list[str]
    block_m: str
    by_block_size: pd.DataFrame
    away_from_shops: pd.DataFrame | None
    points_away: str


@dataclass(frozen=True, kw_only=True)
class ValidationFacts:
    """What templates/reports/validation_parts.html fills in."""

    agreement: list[str]
    scores: list[ScoreFacts]
    lacking: str  # how to get the shops of 1808, if they are wanted and missing
    trades: pd.DataFrame | None
    share_of_unknown_trades: float
    is_of_extract: bool
    has_closures: bool
    # The method's figures.
    stretch_m: int = LONGEST_STRETCH_M
    decay_m: int = DECAY_M
    parting: int = PARTING
    reach_m: int = REACH_M
    away_m: int = AWAY_M
    resamples: int = RESAMPLES

    @property
    def references(self) -> list[Reference]:
        """The published evidence against which the run was set."""
        is_used = {
            _FILE_OF_1808: any(scores.is_of_1808 for scores in self.scores),
            _FILE_OF_1773: self.trades is not None,
        }
        return [published_file(name) for name in is_used if is_used[name]]


def validation_facts(run: Run, findings: Findings) -> ValidationFacts:
    """Put the findings into words and tables."""
    trades = findings.trades
    return ValidationFacts(
        agreement=verdicts.on_agreement(findings.streets, findings.agreement)
        + verdicts.on_unwalked(findings.streets),
        scores=[_score_facts(scores) for scores in findings.scores],
        lacking=HOW_TO_GET_1808 if findings.lacks_shops_of_1808 else "",
        trades=None if trades is None else trades.rename(columns=_TRADE_HEADINGS),
        share_of_unknown_trades=0 if trades is None else venice.share_of_unknown_trades(run),
        is_of_extract="an extract of" in run.info["credit"],
        has_closures=bool(run.scenario.rules),
    )


def validation_for_report(run: Run, data: str | Path | None, feedback: Feedback) -> ValidationFacts | str:
    """The facts for the methods report, or else why there are none. The rest of it is still worth having."""
    try:
        return validation_facts(run, find(run, Evidence(data=data), feedback=feedback))
    except InputError as error:
        feedback.warn(f"The report has no validation. {error}")
        return str(error)


def score_table(scores: pd.DataFrame, measure: str) -> pd.DataFrame:
    """A table of scores for a reader: a row for each size of square, and a column for each figure."""
    rows = []
    for block_m, of_size in scores.groupby("block_m"):
        row = {"Squares": f"{of_size.blocks.iloc[0]:,} of {block_m:g} m"}
        for name in PREDICTORS:
            row[name.capitalize()] = verdicts.with_interval(verdicts.row_of(of_size, name, measure))
        for name in NULL_MODELS:
            difference = verdicts.row_of(of_size, RUN, difference_measure(measure, name))
            row[f"Run less {name}"] = verdicts.with_interval(difference, signed=True)
        rows.append(row)
    return pd.DataFrame(rows)


def _score_facts(scores: Scores) -> ScoreFacts:
    observations = scores.observations
    away = scores.away_from_shops
    return ScoreFacts(
        name=observations.name,
        contrast=observations.contrast,
        is_of_1808=observations.name == venice.SHOPS_OF_1808,
        how_read=verdicts.on_observations(observations),
        verdicts=verdicts.on_scores(scores),
        block_m=f"{scores.main.block_m.iloc[0]:g}",
        by_block_size=score_table(scores.by_block_size, scores.measure),
        away_from_shops=score_table(away, scores.measure) if len(away) else None,
        points_away=verdicts.on_points_away(scores),
    )
