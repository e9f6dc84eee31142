"""The screening's method, on functions whose answers are known."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim.venice_sim_plugin.core.experiments.measure_names import MEASURES
from venice_sim.venice_sim_plugin.core.experiments.screening.groups import by_file, divided
from venice_sim.venice_sim_plugin.core.experiments.screening.morris import chance_effect, most_runs, screen
from venice_sim.venice_sim_plugin.core.experiments.screening.request import Effort
from venice_sim.venice_sim_plugin.core.experiments.screening.results import screening_of

pytest.importorskip("SALib")
KEYS = [f"{file}.t{table}.n{number}" for file in "abcde" for table in range(40) for number in range(5)]


def screened(keys, function, effort=None, outcomes=("y",)):
    """The ranking of a function of the shares, and all its points. A number that is not moved is 0.5."""
    seen = []

    def measure(points):
        seen.extend(points)
        return pd.DataFrame([function(lambda key, at=point: at.shares.get(key, 0.5)) for point in points])

    effects = screen(keys, measure, outcomes, effort or Effort(), seed=1)
    assert sorted(key for group in effects.undivided for key in group.keys) == sorted(keys)
    table = effects.table[effects.table.name.isin([group.name for group in effects.undivided])]
    return table.sort_values("mu_star", ascending=False).set_index("name"), seen


def test_the_effects_of_a_known_function_are_those_worked_out_on_paper():
    def function(x):
        return {"y": 10 * x("f.up") - 4 * x("f.down") + 3 * x("f.one") * x("f.other")}

    table, _ = screened(["f.inert", "f.down", "f.up", "f.one", "f.other"], function, Effort(trajectories=40))
    assert list(table.index[:2]) == ["f.up", "f.down"]
    columns = ["mu_star", "mu_star_low", "mu_star_high", "mu", "sigma"]
    assert table.loc["f.up", columns].tolist() == pytest.approx([10, 10, 10, 10, 0])
    assert table.loc["f.down", columns].tolist() == pytest.approx([4, 4, 4, -4, 0])
    assert table.loc["f.inert", columns].tolist() == [0] * 5
    # The effect of one is 3 times the other, which is 0, 1/3, 2/3 or 1: a mean of 1.5 and a spread of 1.12.
    assert table.loc["f.one", ["mu_star", "sigma"]].tolist() == pytest.approx([1.5, 1.12], abs=0.4)


def test_three_planted_inputs_are_found_among_a_thousand_inert_ones():
    planted = {"b.t7.n3": 9, "e.t39.n4": -5, "b.t22.n0": 2}
    table, points = screened(KEYS, lambda x: {"y": sum(size * x(key) for key, size in planted.items())})
    assert table.mu.head(3).to_dict() == pytest.approx(planted)
    assert not table.mu_star.iloc[3:].any()
    assert len(points) + Effort().chance_seeds <= most_runs(KEYS, Effort()) < 320


def test_a_large_input_is_found_though_every_other_has_some_effect():
    sizes = dict(zip(KEYS, np.random.default_rng(1).normal(0, 0.05, len(KEYS)), strict=True)) | {"c.t3.n1": 5}
    table, _ = screened(KEYS, lambda x: {"y": sum(size * x(key) for key, size in sizes.items())})
    assert (table.index[0], table.mu.iloc[0]) == ("c.t3.n1", pytest.approx(5))


def test_each_outcome_is_followed_whatever_its_unit_and_other_measures_are_kept():
    def function(x):
        return {"y": 1000 * x("a.t1.n1"), "z": x("d.t2.n2") / 1000, "other": x("e.t3.n3")}

    table, _ = screened(KEYS, function, outcomes=("y", "z"))
    firsts = {measure: rows.index[0] for measure, rows in table.groupby("measure")}
    assert firsts == {"y": "a.t1.n1", "z": "d.t2.n2", "other": "e"}


def test_each_step_moves_the_one_group_that_it_names():
    _, points = screened(KEYS, lambda x: {"y": 0}, Effort(trajectories=2))
    assert [point.trajectory for point in points] == [0] * 6 + [1] * 6
    for before, point in pairwise(points):
        moved = {key for key in KEYS if point.shares[key] != before.shares[key]}
        assert not point.moved or moved == {key for key in KEYS if key.startswith(point.moved)}


def judged(sizes, noise, effort, seed=1):
    """The screening of planted effects. Each seed moves the level by about 10, and each run by `noise`."""
    draw = np.random.default_rng(seed)
    levels = draw.normal(100, 10, effort.chance_seeds)
    runs = [{"round": 0, "seed": number, "trips": level} for number, level in enumerate(levels)]

    def measure(points):
        for point in points:
            planted = sum(sizes[key] * share for key, share in point.shares.items())
            trips = levels[point.trajectory] + planted + draw.normal(0, noise)
            runs.append({"round": point.round, "seed": point.trajectory, "trips": trips})
        return pd.DataFrame(runs[-len(points) :])[["trips"]]

    effects = screen(list(sizes), measure, ["trips"], effort, seed)
    numbers = pd.DataFrame({"key": list(sizes), "value": 0.5, "low": 0, "high": 1, "left_out": ""})
    table = pd.DataFrame(runs).reindex(columns=["round", "seed", *MEASURES])
    return screening_of(effects, table, numbers, ["trips"])


def test_a_consistent_effect_is_recognised_far_below_the_difference_between_seeds():
    found = judged({"f.huge": 100, "f.up": 2, "f.down": -2, "f.inert": 0}, 0.3, Effort(trajectories=10))
    rows = found.ranking.set_index("name")
    assert rows.mu_star_high["f.up"] < rows.chance["f.up"] / 2
    assert rows.verdict.to_dict() == {
        "f.huge": "larger than chance",
        "f.up": "consistent across trials",
        "f.down": "consistent across trials",
        "f.inert": "undecided",
    }
    assert "upper bound" in str(found) and "raise the trajectories" not in str(found)


def test_inert_numbers_that_only_stir_the_noise_are_seldom_called_real():
    inert = dict.fromkeys(KEYS[:12], 0)
    rankings = [judged(inert, 1, Effort(), seed).ranking for seed in range(20)]
    assert sum((ranking.p_value < 0.05).any() for ranking in rankings) > 3  # if each were tested alone
    assert sum((ranking.verdict != "undecided").any() for ranking in rankings) <= 2


def test_undecided_effects_get_advice_and_no_denial():
    singly = str(judged({"f.up": 1, "f.inert": 0}, 3, Effort()))
    assert "2 effects are undecided" in singly and "raise the trajectories from 4 to 10" in singly
    assert "raise the rounds" not in singly
    assert "raise the rounds" in str(judged(dict.fromkeys(KEYS[:8], 0), 1, Effort(rounds=1, groups=2)))


def test_chance_is_scaled_as_an_effect_is():
    assert chance_effect(pd.Series([1.0, 2.0, 4.0])) == pytest.approx((1 + 3 + 2) / 3 / (2 / 3))


@settings(max_examples=40)
@given(st.sets(st.sampled_from(KEYS[:60]), min_size=2), st.integers(2, 9), st.integers(0, 8))
def test_a_divided_group_keeps_each_number_once_and_no_two_parts_share_a_name(chosen, count, position):
    keys = [key for key in KEYS if key in chosen]
    (whole,) = by_file(keys)
    parts = divided(whole, count, keys)
    assert [key for part in parts for key in part.keys] == keys
    assert len(parts) == min(count, len(keys))
    family = {whole, *parts, *divided(parts[position % len(parts)], count, keys)}
    assert len({group.name for group in family}) == len(family)
