"""Scores the predictors against observations, with intervals that allow for neighbours being alike.

Squares of the map are drawn afresh, with all their observations. Every predictor is scored on the same
draws, so the difference between two of them has an interval of its own, which is far narrower than theirs.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ..analysis.blocks import FEWEST_BLOCKS, blocks_of, draw_blocks
from ..base.feedback import Feedback
from .null_models import DECAY_M
from .observations import Contrast, Observations
from .predictors import NULL_MODELS, PREDICTORS, RUN
from .scores import auc, spearman

BLOCK_M = DECAY_M  # streets within a short walk of each other share their passers-by
AWAY_M = 25  # a point further than this from the run's shops is in no building of theirs, nor next door
NEARNESS = "nearness to the run's shops"
AUC = "auc"
SPEARMAN = "spearman"
_BLOCK_FACTORS = (0.25, 0.5, 1, 2)  # of the sizes that are tried, to show how the intervals depend on it
_CELLS_AT_ONCE = 1_000_000  # observations times resamples
_LEAST_DEFINED = 0.9  # the share of resamples that must give a score, for there to be an interval


@dataclass(frozen=True, kw_only=True)
class Scores:
    """How the predictors fare against one table of observations.

    Each table has a `predictor`, a `measure`, its `value`, the `low` and `high` ends of its 95% interval,
    the side of the squares as `block_m`, and how many `blocks` hold an observation.
    """

    observations: Observations
    main: pd.DataFrame  # each predictor's score, and the run's less each null model's
    by_block_size: pd.DataFrame  # the same, for squares of several sizes
    # These two show how much is owed to the shops that the run was given. They are empty for counts.
    nearness: pd.DataFrame  # the score of merely knowing how far the nearest of those shops is
    away_from_shops: pd.DataFrame  # as `main`, for the points that have none of those shops near
    points_away: Observations | None  # those points

    @property
    def measure(self) -> str:
        """The name of the measure that suits the observations."""
        return _measure_for(self.observations)


def score_predictors(
    observations: Observations,
    streets: pd.DataFrame,
    shops: np.ndarray,
    *,
    block_m: float,
    seed: int,
    feedback: Feedback,
) -> Scores:
    """Score the predictors in `streets`. `shops` are rows of x and y, for those that the run was given."""
    values = {name: observations.values_of(streets[name].to_numpy()) for name in PREDICTORS}
    tables = {}
    for done, factor in enumerate(_BLOCK_FACTORS):
        feedback.progress(done / (len(_BLOCK_FACTORS) + 1))
        tables[factor] = score(observations, values, block_m=factor * block_m, seed=seed)

    nearness = away_from_shops = tables[1].iloc[:0]
    points_away = None
    if observations.contrast != Contrast.COUNTS and len(shops):
        to_shop_m, _ = KDTree(shops).query(observations.points)
        nearness = score(observations, {NEARNESS: -to_shop_m.round()}, block_m=block_m, seed=seed)
        is_away = to_shop_m > AWAY_M
        if len(np.unique(observations.outcomes[is_away])) > 1:
            values_away = {name: at_points[is_away] for name, at_points in values.items()}
            points_away = observations.only(is_away)
            away_from_shops = score(points_away, values_away, block_m=block_m, seed=seed)
    return Scores(
        observations=observations,
        main=tables[1],
        by_block_size=pd.concat(tables.values(), ignore_index=True),
        nearness=nearness,
        away_from_shops=away_from_shops,
        points_away=points_away,
    )


def score(
    observations: Observations, values: Mapping[str, np.ndarray], *, block_m: float, seed: int
) -> pd.DataFrame:
    """A table as in `Scores`, of predictors whose `values` at the observations are given by name."""
    block = blocks_of(observations.points, block_m)
    block_count = int(block.max()) + 1
    # The first column has each block once, and so gives the score itself. The others are the resamples.
    times_drawn = np.ones((block_count, 1))
    if block_count >= FEWEST_BLOCKS:
        times_drawn = np.hstack([times_drawn, draw_blocks(block_count, seed).T])

    measure = _measure_for(observations)
    function = spearman if measure == SPEARMAN else auc
    at_once = max(1, _CELLS_AT_ONCE // len(block))
    parts: dict[str, list[np.ndarray]] = {name: [] for name in values}
    for first in range(0, times_drawn.shape[1], at_once):
        weights = times_drawn[block, first : first + at_once] * observations.weights[:, np.newaxis]
        for name, at_observations in values.items():
            parts[name].append(function(at_observations, observations.outcomes, weights))

    figures = {(name, measure): np.concatenate(scores) for name, scores in parts.items()}
    if RUN in values:
        for name in NULL_MODELS:
            figures[RUN, difference_measure(measure, name)] = figures[RUN, measure] - figures[name, measure]
    rows = [
        {"predictor": name, "measure": of_what, "value": drawn[0], **_interval(drawn[1:])}
        for (name, of_what), drawn in figures.items()
    ]
    return pd.DataFrame(rows).assign(block_m=float(block_m), blocks=block_count)


def difference_measure(measure: str, null_model: str) -> str:
    """The name of the run's score less a null model's, such as auc_minus_gravity."""
    return f"{measure}_minus_{null_model}"


def _measure_for(observations: Observations) -> str:
    return SPEARMAN if observations.contrast == Contrast.COUNTS else AUC


def _interval(resampled: np.ndarray) -> dict[str, float]:
    """The middle 95% of the scores. A resample with no point of the kind, or no two counts, has none."""
    defined = resampled[np.isfinite(resampled)]
    if not len(defined) or len(defined) < _LEAST_DEFINED * len(resampled):
        return {"low": np.nan, "high": np.nan}
    low, high = np.quantile(defined, [0.025, 0.975])
    return {"low": low, "high": high}
