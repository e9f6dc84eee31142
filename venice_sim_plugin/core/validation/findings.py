"""All that is found when one run is validated."""

from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import some
from ..config.folders import default_folder, find_buildings_of_1808
from ..config.settings import DEFAULTS
from ..inputs.reading import read_table
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import located, xy
from . import venice, verdicts
from .observations import COUNT_COLUMNS, ROLE, Observations, beside_streets, read_observations
from .predictors import PREDICTORS, predict
from .scores import spearman
from .scoring import BLOCK_M, SPEARMAN, Scores, score_predictors
from .stretches import Stretches

HOW_TO_GET_1808 = (
    "The shops of 1808 are not in the data folder, so the run is not scored against them. Run Download data "
    "(venice-sim download), which fetches only what is missing, or name the folder of buildings_1808.csv."
)
_COLUMNS = ["predictor", "against", "measure", "value", "low", "high"]
_LEAST_BLOCK_M = 10
_MOST_BLOCK_M = 10_000
_ROWS_IN_A_MESSAGE = 3


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What a user brings to a validation. `api.validate_run` says what each is."""

    observed: str | Path | pd.DataFrame | None = None
    column: str = ""
    kind: str = ""
    crs: str = ""
    encoding: str = DEFAULTS.encoding
    data: str | Path | None = None


@dataclass(frozen=True, kw_only=True)
class Findings:
    """A run beside the null models, and against any evidence."""

    streets: gpd.GeoDataFrame  # a row for each stretch: see `predict`
    agreement: pd.DataFrame  # the rank correlation of each `predictor` `against` each other one
    scores: list[Scores]  # for each table of observations
    trades: pd.DataFrame | None  # against the guilds' counts of 1773; only for Venice

    @property
    def lacks_shops_of_1808(self) -> bool:
        """Whether the run is of Venice, and could not be scored against those."""
        names = [scores.observations.name for scores in self.scores]
        return self.trades is not None and venice.SHOPS_OF_1808 not in names

    @property
    def comparison(self) -> pd.DataFrame:
        """Each `predictor`, `against` what, by which `measure`, its `value`, and its `low` and `high`."""
        scored = [scores.main.assign(against=scores.observations.name) for scores in self.scores]
        return pd.concat([*scored, self.agreement], ignore_index=True).reindex(columns=_COLUMNS)

    @property
    def checks(self) -> pd.DataFrame:
        """As `comparison`, for each `check`: other sizes of square, and the part of the given shops."""
        tables = [
            table.assign(check=check, against=scores.observations.name)
            for scores in self.scores
            for check, table in (
                ("size of square", scores.by_block_size),
                ("given shops alone", scores.nearness),
                ("away from the given shops", scores.away_from_shops),
            )
            if len(table)
        ]
        columns = ["check", *_COLUMNS, "block_m", "blocks"]
        return pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns)

    @property
    def in_short(self) -> list[str]:
        """What was found, in a few plain sentences with hardly a figure."""
        paragraphs = [
            " ".join([verdicts.on_what_the_run_adds(self.streets), *verdicts.on_unwalked(self.streets)])
        ]
        paragraphs += [" ".join(verdicts.in_short(scores)) for scores in self.scores]
        return paragraphs + self._closing_remarks()

    @property
    def verdicts(self) -> list[str]:
        """What was found with its figures, in a paragraph for each comparison."""
        paragraphs = [verdicts.on_what_the_run_adds(self.streets)]
        agreement = verdicts.on_agreement(self.streets, self.agreement) + verdicts.on_unwalked(self.streets)
        paragraphs.append(" ".join(agreement))
        paragraphs += [" ".join(verdicts.on_scores(scores)) for scores in self.scores]
        return paragraphs + self._closing_remarks()

    def _closing_remarks(self) -> list[str]:
        paragraphs = []
        if not self.scores:
            paragraphs.append("With no observations, nothing shows which of the three is nearest the truth.")
        if self.lacks_shops_of_1808:
            paragraphs.append(HOW_TO_GET_1808)
        if self.trades is not None:
            paragraphs.append(verdicts.on_trades(self.trades))
        return paragraphs

    def __str__(self) -> str:
        return "\n".join(self.verdicts)


def find(run: Run, evidence: Evidence, *, block_m: float = BLOCK_M, feedback: Feedback = SILENT) -> Findings:
    """Set a run beside the null models, and score all three against the user's evidence and Venice's."""
    if not _LEAST_BLOCK_M <= block_m <= _MOST_BLOCK_M:
        raise InputError(
            f"The squares must be from {_LEAST_BLOCK_M} to {_MOST_BLOCK_M:,} m wide. Try {BLOCK_M}."
        )
    feedback.progress(0)
    lines = run.table("streets")
    stretches = Stretches(lines, run.table("land") if "land" in run.tables else None, run.settings)
    is_venice = venice.is_the_real_venice(run, lines)
    observed = _gather(run, evidence, lines, stretches, is_venice=is_venice, feedback=feedback)
    for observations in observed:
        _report_reading(observations, feedback)

    streets = predict(run, stretches, feedback.part(0.05, 0.7))
    shops = _given_shops(run)
    scores = [
        score_predictors(
            observations,
            streets,
            shops,
            block_m=block_m,
            seed=run.settings.seed,
            feedback=feedback.part(0.7 + 0.3 * done / len(observed), 0.7 + 0.3 * (done + 1) / len(observed)),
        )
        for done, observations in enumerate(observed)
    ]
    trades = venice.trades_against_1773(run) if is_venice else None
    return Findings(streets=streets, agreement=_agreement(streets), scores=scores, trades=trades)


def _gather(
    run: Run,
    evidence: Evidence,
    lines: gpd.GeoDataFrame,
    stretches: Stretches,
    *,
    is_venice: bool,
    feedback: Feedback,
) -> list[Observations]:
    """The user's observations, and for Venice the shops of 1808: from the user's file, or the data folder."""

    def read(source: str | Path | pd.DataFrame) -> gpd.GeoDataFrame:
        if not isinstance(source, pd.DataFrame):
            columns = [evidence.column] if evidence.column else COUNT_COLUMNS
            source = read_table(source, ROLE, columns=columns, encoding=evidence.encoding, feedback=feedback)
        return beside_streets(source, lines, evidence.crs, feedback)

    folder = Path(evidence.data) if evidence.data else default_folder()
    buildings_file = find_buildings_of_1808(folder) if is_venice or evidence.data else None
    says_what_to_read = bool(evidence.column or evidence.kind)
    observed = []
    if evidence.observed is not None:
        table = read(evidence.observed)
        if venice.lists_buildings_of_1808(table) and not says_what_to_read:
            if run.synthetic:
                raise InputError(
                    "The sample city is invented, so the real shops of 1808 cannot test it. Validate a run "
                    "of the downloaded data, or give no observations."
                )
            return [venice.shops_of_1808(table, stretches)]
        observed.append(read_observations(table, stretches, column=evidence.column, kind=evidence.kind))
    elif says_what_to_read:
        raise InputError("A column or a kind is named, but no observations. Give their file too.")
    if is_venice and buildings_file:
        observed.append(venice.shops_of_1808(read(buildings_file), stretches))
    return observed


def _report_reading(observations: Observations, feedback: Feedback) -> None:
    feedback.info(verdicts.on_observations(observations))
    for warning in verdicts.on_unread_numbers(observations):
        feedback.warn(warning)
    for reason, rows in observations.left_out.items():
        if rows:
            first_rows = some([f"row {row}" for row in rows], _ROWS_IN_A_MESSAGE)
            feedback.warn(f"Left out of {observations.name}, {reason}: {len(rows):,} ({first_rows}).")


def _given_shops(run: Run) -> np.ndarray:
    """Rows of x and y for the shops that went into the run, as places to visit or as workplaces."""
    places = run.table("places")
    tables = [places[text(places, "kind").isin(venice.SHOP_KINDS)]]
    if "shops" in run.tables:
        tables.append(run.table("shops"))
    return np.concatenate([xy(table[located(table)]) for table in tables])


def _agreement(streets: pd.DataFrame) -> pd.DataFrame:
    """How alike the predictors order the streets, metre for metre. It is no sample, and has no interval."""
    metres = streets[["length_m"]].to_numpy()
    rows = [
        {
            "predictor": one,
            "against": other,
            "measure": SPEARMAN,
            "value": spearman(streets[one].to_numpy(), streets[other].to_numpy(), metres)[0],
        }
        for one, other in permutations(PREDICTORS, 2)
    ]
    return pd.DataFrame(rows)
