import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim.venice_sim_plugin.core.experiments.statistics import (
    discoveries,
    holm_adjusted,
    interval,
    paired_differences,
    ranking,
    with_verdicts,
)


def test_an_interval_worked_out_on_paper():
    """1, 2 and 3 have a standard error of 0.577, and t is 4.303 for two degrees of freedom."""
    mean, half, p = interval(np.array([[1.0, 0, 5], [2, 0, 5], [3, 0, 5]]))
    assert np.array([mean, half, p]) == pytest.approx(
        np.array([[2, 0, 5], [2.484, 0, 0], [0.074, 1, 0]]), abs=0.001
    )


def test_counts_that_agree_by_luck_in_a_few_seeds_are_not_certain():
    assert (
        interval(np.ones((3, 1)), counts=True)[2] > 0.2 > 0.001 > interval(np.ones((20, 1)), counts=True)[2]
    )


def test_noise_over_thousands_of_streets_is_not_taken_for_change():
    noise = np.random.default_rng(1).normal(size=(20, 5000))
    assert (interval(noise)[2] < 0.05).sum() > 200
    assert not discoveries(interval(noise)[2]).any()
    noise[:, :100] += 2
    found = discoveries(interval(noise)[2])
    assert found[:100].all()
    assert found[100:].sum() < 12


def grid(outcome, seeds=(-1, 1)):
    """Two factors of two values, for each seed."""
    rows = [(a, b, seed, outcome(a, b, seed)) for a in (-1, 1) for b in (-1, 1) for seed in seeds]
    return pd.DataFrame(rows, columns=["a", "b", "seed", "y"])


def ranked(runs, factors=("b", "a")):
    return ranking(runs, factors, ["y"]).set_index("factor")


def test_a_ranking_worked_out_on_paper():
    """The effects are 3, 2 and, together, 1 either way; a's own differs by 0.5 with the seed.

    That gives variances of 9, 4, 1 and 0.25. The seeds' levels are 96 and 104, which is no part of them.
    """
    found = ranked(grid(lambda a, b, seed: 100 + 4 * seed + 3 * a + 2 * b + a * b + 0.5 * a * seed))
    assert dict(found.share * 14.25) == pytest.approx({"a": 9, "b": 4, "(interactions)": 1, "(seed)": 0.25})
    assert found.loc["a", ["rank", "span", "level", "seeds"]].tolist() == [1, 6, 100, 2]
    assert found.level_sd.tolist() == pytest.approx([32**0.5] * 4)


def test_a_huge_effect_of_the_seed_does_not_hide_a_planted_one():
    generator = np.random.default_rng(1)
    levels = generator.normal(5000, 1000, size=20)
    found = ranked(grid(lambda a, b, seed: levels[seed] + a + generator.normal(0, 0.1), range(20)))
    assert found.share["a"] > 0.98
    assert found.share["b"] < 0.005
    assert found.level_sd["a"] == pytest.approx(levels.std(ddof=1), rel=0.001)


def test_one_seed_says_nothing_of_chance():
    found = ranked(grid(lambda a, b, seed: 2 * a + b, seeds=[1]))
    assert dict(found.share) == pytest.approx({"a": 0.8, "b": 0.2, "(interactions)": 0})
    assert found.level_sd.isna().all()


def test_one_factor_has_no_interactions_and_none_has_no_shares():
    runs = grid(lambda a, b, seed: 7 * seed + 2 * a + a * seed).query("b == 1")
    assert dict(ranked(runs, ["a"]).share) == pytest.approx({"a": 0.8, "(seed)": 0.2})
    alone = ranked(runs.query("a == 1"), [])
    assert alone.share.isna().all()
    assert alone.level_sd.tolist() == pytest.approx([128**0.5])


def test_rounding_errors_are_not_shared_out_where_only_the_seed_matters():
    found = ranked(grid(lambda a, b, seed: (0.1 * seed + 0.7 * a) - 0.7 * a, seeds=range(3)))
    assert found.share.isna().all()
    assert found.level_sd["a"] == pytest.approx(0.1)
    assert ranked(grid(lambda a, b, seed: 5)).empty


def test_a_seed_with_a_missing_value_is_left_out_whole_and_counted():
    runs = grid(lambda a, b, seed: np.nan if (a, b, seed) == (1, 1, 2) else 100 * seed + a, range(3))
    assert ranked(runs).loc["a", ["share", "span", "seeds"]].tolist() == pytest.approx([1, 2, 2])
    assert ranked(runs.assign(y=runs.y.where(runs.a == 1))).empty


@given(st.lists(st.integers(0, 50), min_size=12, max_size=12), st.integers(-1000, 1000))
def test_shares_add_up_and_do_not_depend_on_a_seeds_level(values, shift):
    runs = grid(lambda a, b, seed: 0, range(3)).assign(y=values)
    shares = ranked(runs).share.dropna()
    shifted = ranked(runs.assign(y=runs.y + shift * (runs.seed == 1))).share.dropna()
    assert dict(shifted) == pytest.approx(dict(shares), abs=1e-6)
    assert shares.empty or shares.sum() == pytest.approx(1)


def test_holms_rule_worked_out_on_paper():
    """In order they are multiplied by 4, 3, 2 and 1, and none may fall below the one before it."""
    adjusted = holm_adjusted(np.array([0.04, np.nan, 0.01, 0.03, 0.6]))
    assert adjusted == pytest.approx([0.09, np.nan, 0.04, 0.09, 0.6], nan_ok=True)


def test_with_no_true_effect_one_experiment_in_twenty_raises_a_false_alarm():
    """Each of 1,000 experiments has 10 seeds, and 15 measures in two comparisons with one baseline."""
    generator = np.random.default_rng(1)
    adjusted = unadjusted = 0
    for _ in range(1000):
        baseline, *others = generator.normal(size=(3, 10, 15))
        p_values = interval(np.hstack([other - baseline for other in others])).p_value
        adjusted += with_verdicts(pd.DataFrame({"p_value": p_values})).beyond_noise.any()
        unadjusted += (p_values < 0.05).any()
    assert 30 < adjusted < 65
    assert unadjusted > 700


def test_differences_are_taken_over_the_seeds_that_have_both_sides():
    before = pd.DataFrame({"most": [1, 2, 3, 50], "one": [1, np.nan, np.nan, np.nan]})
    after = pd.DataFrame({"most": [2, 4, 6, np.nan], "one": [3, 3, 3, 3]})
    most, one = with_verdicts(paired_differences(before, after)).itertuples()
    assert (most.baseline, most.mean, most.seeds) == (2, 2, 3)
    assert most.p_value == most.p_adjusted == pytest.approx(0.074, abs=0.001)
    assert (one.mean, one.seeds, one.beyond_noise) == (2, 1, False)
    assert np.isnan([one.low, one.p_value]).all()


def test_changes_that_agree_by_luck_are_not_certain_but_those_of_a_fixed_figure_are():
    before = pd.DataFrame({"rides": [4, 7, 5], "people": [30, 30, 30], "same": [1, 2, 3]})
    assert paired_differences(before, before + [1, 1, 0]).p_value.tolist() == [0.25, 0, 1]  # noqa: RUF005
