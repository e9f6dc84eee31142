"""The engine's short cuts change nothing: skipped checks, cohorts, and tables that hold only so much."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis.biography import read_biography
from venice_sim.venice_sim_plugin.core.base.chance import (
    keyed_generator,
    keyed_generators,
    keyed_triple,
    keyed_triples,
)
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.core.engine import event_log, scheduler, travel_times, vicinities
from venice_sim.venice_sim_plugin.core.network import searches

DAY_S = 86_400


def run_sample(path, mind=None, **changes):
    changes = {"agents": 60, "days": 2} | changes
    summary = api.run(path, data=SAMPLE_CITY, mind=mind, settings=api.Settings(**changes), reuse=True)
    return summary, api.read_run(path)


def assert_same_days(one, other):
    pd.testing.assert_frame_equal(town.timeline(one), town.timeline(other))


def checks_by_person_and_day(run):
    asked = run.table("decisions").query("kind == 'detour'")
    asked = asked.assign(day=asked.time_s // DAY_S + 1, checks=1)[["agent_id", "day", "checks"]]
    rows = [*asked.itertuples(index=False), *run.table("skipped_checks").itertuples(index=False)]
    return pd.DataFrame(rows, columns=asked.columns).groupby(["agent_id", "day"]).checks.sum().to_dict()


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"preset": "published"},
        {"social": "on", "agents": 25},
        {"scenario": "ghetto-curfew", "start": "1740-06-04", "check_every_min": 4},
        {"scenario": "acqua-alta"},
        {"detours_from_h": 20, "detours_until_h": 9, "reach_min": 1},
    ],
    ids=lambda changes: "-".join(changes) or "default",
)
def test_skipping_and_not_skipping_give_identical_stays_and_trips(tmp_path, changes):
    brief_summary, brief = run_sample(tmp_path / "brief.gpkg", **changes)
    full_summary, full = run_sample(tmp_path / "full.gpkg", record_decisions="all", **changes)

    assert_same_days(brief, full)
    assert full_summary.detours > 0
    assert full.table("skipped_checks").empty
    assert len(brief.table("decisions")) < len(full.table("decisions")) / 2
    assert brief_summary.decisions == full_summary.decisions == len(full.table("decisions"))
    assert checks_by_person_and_day(brief) == checks_by_person_and_day(full)
    kept = brief.table("decisions")
    assert len(kept.merge(full.table("decisions"))) == len(kept)


@pytest.mark.thorough
@settings(max_examples=12)
@given(
    seed=st.integers(0, 1000),
    offered=st.integers(1, 9),
    drawn_per_kind=st.integers(1, 5),
    kinds=st.lists(st.sampled_from(["hospitality", "religious", "outdoor", "landmark", "shop"]), min_size=1),
)
def test_no_detour_is_skipped_even_with_every_place_next_door(tmp_path_factory, kinds, **changes):
    places = [town.place(f"p{n}", 281 + n % 3, y=4, kind=kind) for n, kind in enumerate(kinds * 3)]
    people = [town.persona(f"a{n}", home=(279, 5), archetype="idle") for n in range(6)]
    brief, full = (
        town.simulate(tmp_path_factory.mktemp("run"), people, places, record_decisions=which, **changes)
        for which in ("uncertain", "all")
    )
    assert_same_days(brief, full)
    assert checks_by_person_and_day(brief) == checks_by_person_and_day(full)


@pytest.mark.thorough
def test_shares_and_counts_that_are_read_from_a_run_include_the_skipped_checks(tmp_path):
    _, brief = run_sample(tmp_path / "brief.gpkg")
    _, full = run_sample(tmp_path / "full.gpkg", record_decisions="all")
    pd.testing.assert_frame_equal(api.report_voice(brief).choices, api.report_voice(full).choices)

    agent_id = brief.table("agents").agent_id[0]
    shortened, whole = (read_biography(run, agent_id, day=1) for run in (brief, full))
    assert shortened.skipped_checks > 0
    assert len(shortened.decisions) + shortened.skipped_checks == len(whole.decisions)


def test_a_users_mind_is_asked_every_time_and_in_order_of_time(tmp_path):
    mind = town.Listening()
    summary, run = run_sample(tmp_path / "run.gpkg", mind=mind, agents=10)
    times_s = [question.time_s for question in mind.questions]
    assert len(times_s) == summary.decisions == len(run.table("decisions")) > 500
    assert times_s == sorted(times_s)


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("record_decisions", ["uncertain", "all"])
def test_small_cohorts_tables_and_vicinities_give_the_same_run(tmp_path, monkeypatch, record_decisions):
    changes = {"record_decisions": record_decisions, "reach_min": 3}
    usual_summary, usual = run_sample(tmp_path / "usual.gpkg", **changes)

    monkeypatch.setattr(scheduler, "_COHORT_SIZE", 25)
    monkeypatch.setattr(event_log, "_FULL_AT_ROWS", 400)
    monkeypatch.setattr(travel_times, "_TABLE_BYTES", 0)
    monkeypatch.setattr(vicinities, "_SQUARE_M", 150)
    monkeypatch.setattr(vicinities, "_MOST_OF_THE_CITY", 1)
    monkeypatch.setattr(searches, "_MOST_KEPT", 1)
    cramped_summary, cramped = run_sample(tmp_path / "cramped.gpkg", **changes)

    assert_same_days(usual, cramped)
    assert (cramped_summary.trips, cramped_summary.decisions) == (
        usual_summary.trips,
        usual_summary.decisions,
    )


@given(st.integers(0, 2**31), st.text(), st.lists(st.text(), max_size=5))
def test_chances_are_the_same_drawn_together_or_singly(seed, purpose, keys):
    together = keyed_triples(seed, purpose, keys).tolist()
    assert together == [list(keyed_triple(seed, purpose, key)) for key in keys]


@given(st.integers(0, 2**31), st.text(), st.lists(st.text(), max_size=5))
def test_generators_seeded_together_are_those_that_numpy_seeds(seed, purpose, keys):
    together = [generator.random(9).tolist() for generator in keyed_generators(seed, purpose, keys)]
    assert together == [keyed_generator(seed, purpose, key).random(9).tolist() for key in keys]
