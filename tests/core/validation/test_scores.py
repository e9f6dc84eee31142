"""The measures, on cases that are worked out by hand, and their intervals."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse import identity

from venice_sim.venice_sim_plugin.core.base.feedback import SILENT
from venice_sim.venice_sim_plugin.core.validation.observations import Contrast, Observations
from venice_sim.venice_sim_plugin.core.validation.scores import auc, ranks, spearman
from venice_sim.venice_sim_plugin.core.validation.scoring import score, score_predictors
from venice_sim.venice_sim_plugin.core.validation.verdicts import on_scores


def once(measure, values, outcomes, weights=None):
    weights = np.ones(len(values)) if weights is None else np.array(weights, float)
    return measure(np.array(values), np.array(outcomes), weights[:, np.newaxis])[0]


def test_equal_values_share_their_rank():
    assert ranks(np.array([7, 3, 7, 9]), np.ones((4, 1))).ravel().tolist() == [0.5, 0.125, 0.5, 0.875]


def test_the_auc_is_the_share_of_pairs_in_the_right_order_and_a_tie_is_half():
    # The shop at 2 beats 1, ties with 2 and loses to 3. The shop at 4 beats all three.
    assert once(auc, [2, 4, 1, 2, 3], [True, True, False, False, False]) == pytest.approx((1.5 + 3) / 6)
    assert once(auc, [5, 5, 5], [True, False, False]) == 0.5
    assert once(auc, [1, 2], [True, False]) == 0


def test_a_long_street_weighs_more_in_the_auc():
    assert once(auc, [2, 1, 3], [True, False, False], weights=[1, 90, 10]) == pytest.approx(0.9)


def test_the_rank_correlation_by_hand():
    # Without ties it is 1 - 6 (1 + 1 + 1 + 1 + 0) / (5 (25 - 1)).
    assert once(spearman, [10, 20, 30, 40, 500], [2, 1, 4, 3, 5]) == pytest.approx(0.8)
    # The ranks 1, 2.5, 2.5, 4 and 1, 2, 3, 4 have the products 4.5, and the squares 4.5 and 5.
    assert once(spearman, [1, 5, 5, 9], [1, 2, 3, 4]) == pytest.approx(4.5 / (4.5 * 5) ** 0.5)


def test_a_score_with_nothing_to_tell_apart_is_not_defined():
    assert np.isnan(once(spearman, [4, 4, 4], [1, 2, 3], weights=[0.1, 0.7, 0.3]))
    assert np.isnan(once(auc, [1, 2], [True, True]))
    assert np.isnan(once(auc, [1, 2], [True, False], weights=[0, 1]))


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3), st.integers(0, 3)), min_size=3, max_size=12))
def test_a_weight_is_so_many_copies_and_the_scores_are_scipys(rows):
    values, counts, weights = np.array(rows).T
    all_values, all_counts = np.repeat(values, weights), np.repeat(counts, weights)
    assume(len(set(all_values)) > 1 and 0 < (all_counts > 1).mean() < 1)
    assert once(spearman, values, counts, weights) == pytest.approx(
        stats.spearmanr(all_values, all_counts)[0]
    )
    of_kind, others = all_values[all_counts > 1], all_values[all_counts <= 1]
    pairs_won = stats.mannwhitneyu(of_kind, others, method="asymptotic")[0]
    assert once(auc, values, counts > 1, weights) == pytest.approx(pairs_won / len(of_kind) / len(others))


def counts_along_a_line(counts, x):
    return Observations(
        name="counts",
        contrast=Contrast.COUNTS,
        outcomes=counts,
        weights=np.ones(len(x)),
        points=np.column_stack([x, np.zeros(len(x))]),
        shares=identity(len(x), format="csr"),
        rows=len(x),
        left_out={},
    )


def test_clustered_counts_get_a_wider_interval_than_if_each_were_drawn_alone():
    generator = np.random.default_rng(1)
    # Twenty neighbourhoods, in each of which sixteen counts say the same thing.
    values, counts = generator.normal(size=(2, 20)).repeat(16, axis=1) + generator.normal(0, 0.05, (2, 320))
    observations = counts_along_a_line(counts, x=np.arange(320) * 25.0)
    naive, by_block = (score(observations, {"x": values}, block_m=m, seed=1).iloc[0] for m in (25, 400))
    assert (naive.blocks, by_block.blocks, naive.value) == (320, 20, by_block.value)
    assert 3 < (by_block.high - by_block.low) / (naive.high - naive.low) < 5  # in theory, the root of 16


def test_differences_are_paired_and_the_draws_are_seeded():
    generator = np.random.default_rng(2)
    values = generator.normal(size=60)
    observations = counts_along_a_line(values + generator.normal(size=60), x=np.arange(60) * 100.0)
    predictors = {"run": values, "gravity": 2 * values, "betweenness": -values}
    table, again, other = (score(observations, predictors, block_m=400, seed=seed) for seed in (1, 1, 2))
    assert table.equals(again) and not table.equals(other)

    of_run = table[table.predictor == "run"].set_index("measure")[["value", "low", "high"]]
    assert of_run.high["spearman"] - of_run.low["spearman"] > 0.1
    assert of_run.loc["spearman_minus_gravity"].tolist() == [0, 0, 0]
    assert of_run.loc["spearman_minus_betweenness"].tolist() == pytest.approx(
        2 * of_run.loc["spearman"].to_numpy()
    )


def test_too_few_blocks_give_a_score_and_no_interval():
    observations = counts_along_a_line(np.arange(9.0), x=np.arange(9) * 400.0)
    row = score(observations, {"x": np.arange(9.0)}, block_m=400, seed=1).iloc[0]
    assert row.value == pytest.approx(1) and np.isnan([row.low, row.high]).all()


def test_the_verdict_follows_the_interval_of_the_difference():
    generator = np.random.default_rng(3)
    truth, noise, more_noise = generator.normal(size=(3, 200))
    observations = counts_along_a_line(truth, x=np.arange(200) * 50.0)

    def said(**predictors):
        scores = score_predictors(
            observations, pd.DataFrame(predictors), np.empty((0, 2)), block_m=400, seed=1, feedback=SILENT
        )
        return " ".join(on_scores(scores))

    first = said(run=truth + noise, betweenness=noise, gravity=truth)
    assert "does better than betweenness" in first and "does worse than the gravity model" in first
    second = said(run=truth + noise, betweenness=np.ones(200), gravity=truth + noise + 0.1 * more_noise)
    assert "cannot be told apart from the gravity model" in second and "not defined for betweenness" in second
