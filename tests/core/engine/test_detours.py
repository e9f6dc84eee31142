"""Which detours are offered, and what comes of choosing one."""

import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim.tests.town import HOUR, Listening, eager, network, persona, place, simulate, timeline, visits
from venice_sim.venice_sim_plugin.core.engine.bitset import TrueCells, pack
from venice_sim.venice_sim_plugin.core.engine.mind import Answer

TAVERN = [place("tavern", 400)]
KINDS = ("hospitality", "religious", "outdoor", "landmark")


def asked(folder, places, person=None, **settings):
    mind = Listening()
    simulate(folder, [person or persona()], places, mind=mind, **settings)
    return mind.questions


def offered(questions):
    return {place.place_id for question in questions for place in question.places}


def test_slack_runs_to_the_soonest_obligation_however_blocks_are_listed(tmp_path):
    routine = "18:00-22:00 HOME; 14:00-18:00 SHOP; 12:00-14:00 FREE_TIME; 08:00-12:00 SHOP"
    free = [q for q in asked(tmp_path, TAVERN, persona(routine=routine)) if q.activity == "FREE_TIME"]
    assert {(q.goal, q.deadline_s) for q in free} == {("SHOP", 14 * HOUR)}
    assert max(q.time_s for q in free) == 13 * HOUR + 15 * 60


def test_detours_are_considered_each_quarter_hour_from_five_to_ten(tmp_path):
    times = [q.time_s for q in asked(tmp_path, TAVERN, persona(routine="00:00-24:00 FREE_TIME"))]
    assert times == list(range(5 * HOUR, 22 * HOUR, 900))


def test_every_kind_is_drawn_from_though_taverns_are_nearest(tmp_path):
    places = [place(f"t{n}", 270 + n) for n in range(8)] + [place(kind, 800, kind=kind) for kind in KINDS[1:]]
    questions = asked(tmp_path, places)
    assert offered(questions) >= set(KINDS[1:])
    assert max(len(q.places) for q in questions) == 4
    assert max(max(Counter(p.kind for p in q.places).values()) for q in questions) == 2
    assert all(len(set(q.places)) == len(q.places) for q in questions)


def test_only_landmarks_may_lie_beyond_a_quarter_hour(tmp_path):
    places = [
        place("near", 1520),
        place("far", 1560),
        place("sight", 1990, kind="landmark"),
        place("here", 280, 5),
    ]
    assert offered(asked(tmp_path, places)) == {"near", "sight"}


def test_the_daily_cap_resets_at_midnight_and_the_cooldown_holds(tmp_path):
    made = visits(simulate(tmp_path, [persona()], TAVERN, mind=eager(), days=3))
    assert list(made.start_s // (24 * HOUR)) == [0, 0, 1, 1, 2, 2]
    assert (made.start_s - made.end_s.shift()).min() >= HOUR
    assert (made.end_s - made.start_s).between(20 * 60, 35 * 60).all()


def test_the_route_walked_is_the_one_that_was_judged(tmp_path):
    """The tavern is 20 m away as the crow flies, and a ferry ride or a long walk by the streets."""
    streets = network(
        [(0, 0), (100, 0), (900, 0), (900, 20), (100, 20), (0, 20)], ferries=[[(100, 0), (100, 20)]]
    )
    mind = Listening(lambda question: question.activity == "FREE_TIME")
    rows = timeline(
        simulate(
            tmp_path, [persona(shops=[(280, -5)])], [place("tavern", 280, 25)], streets, mind, detours_a_day=1
        )
    )
    out = rows[rows["mode"] == "DETOURING"]
    assert "ferry" in list(out.means)
    assert out.end_s.max() - out.start_s.min() == pytest.approx(mind.questions[-1].travel_s[0], abs=2)
    assert list(rows.query("activity == 'SHOP'").start_s) == [8 * HOUR, 15 * HOUR]


def test_the_walk_to_a_detour_shows_whose_thought_it_is(tmp_path):
    class Thirsty:
        def decide(self, questions):
            return [Answer("tavern", thought="Wine!", sources="a diary") for _ in questions]

    streets = network([(0, 0), (100, 0), (300, 0)], [(100, 20), (300, 20)], ferries=[[(100, 0), (100, 20)]])
    for social in ("off", "on"):
        people, places = [persona(shops=[(280, -5)])], [place("tavern", 280, 25)]
        rows = timeline(simulate(tmp_path, people, places, streets, Thirsty(), social=social))
        on_detour = rows["mode"] == "DETOURING"
        walked = on_detour & (rows.means == "walk")
        assert set(rows.means[on_detour].dropna()) == {"walk", "ferry"}
        thoughts = rows[walked][["thought", "thought_by", "sources"]].drop_duplicates()
        assert thoughts.to_numpy().tolist() == [["Wine!", "Thirsty", "a diary"]]
        assert set(rows.thought_by[~walked]) == {"rules"}


def test_a_detour_that_would_make_one_late_is_not_offered(tmp_path):
    person = persona(routine="05:00-12:00 SHOP; 12:00-12:45 FREE_TIME; 12:45-22:00 SHOP")
    places = [place("near", 300, kind="religious"), place("far", 1400, kind="outdoor")]
    assert offered(q for q in asked(tmp_path, places, person) if q.activity == "FREE_TIME") == {"near"}


def test_a_detour_from_the_shop_leads_back_to_it(tmp_path):
    mind = Listening(lambda question: question.time_s == 9 * HOUR)
    rows = timeline(simulate(tmp_path, [persona()], TAVERN, mind=mind)).query(
        "8 * 3600 <= start_s < 12 * 3600"
    )
    assert list(rows["mode"]) == ["ROUTINE", "DETOURING", "AT_DETOUR", "ROUTINE", "ROUTINE"]
    assert rows.place_kind.iloc[-1] == "shop"


def test_nobody_is_offered_a_place_that_is_shut_or_not_theirs(tmp_path):
    places = [place("evening", 300, opens="19:00", closes="21:00"), place("garden", 300, access="private")]
    places += [
        place("synagogue", 300, access="members", only_for="ghetto"),
        place("church", 300, not_for="ghetto"),
    ]
    questions = asked(tmp_path, places)
    assert offered(questions) == {"evening", "church"}
    for q in questions:
        for option, travel_s, dwell_s in zip(q.places, q.travel_s, q.dwell_s, strict=True):
            assert option.place_id != "evening" or 19 * HOUR <= q.time_s + travel_s <= 21 * HOUR - dwell_s
    assert offered(asked(tmp_path, places, persona(community="ghetto"))) == {"evening", "synagogue"}


def test_an_answer_outside_the_options_counts_as_none_and_all_decisions_are_recorded(tmp_path):
    class Wayward(Listening):
        def decide(self, questions):
            return [Answer("the moon", "test") for _ in super().decide(questions)]

    mind = Wayward()
    run = simulate(tmp_path, [persona()], [place('a "quoted" id', 400)], mind=mind)
    decisions = run.table("decisions")
    assert visits(run).empty
    assert list(decisions.time_s) == [q.time_s for q in mind.questions]
    assert set(decisions.choice) == {"none"}
    assert json.loads(decisions.options[0]) == ['a "quoted" id', "none"]


def test_the_devout_go_to_church_and_the_idle_to_the_tavern(tmp_path):
    people = [persona(f"{name}-{n}", archetype=name) for name in ("devout", "idle") for n in range(40)]
    made = visits(simulate(tmp_path, people, [place(kind, 400, kind=kind) for kind in KINDS]))
    favourite = made.groupby(made.agent_id.str[:4]).place_kind.agg(lambda kinds: kinds.mode()[0])
    assert favourite.to_dict() == {"devo": "religious", "idle": "hospitality"}


def test_nearer_places_are_chosen_more_often(tmp_path):
    made = visits(
        simulate(tmp_path, [persona(f"a{n}") for n in range(80)], [place("near", 300), place("far", 1200)])
    )
    assert (made.place_id == "near").sum() > 1.5 * (made.place_id == "far").sum() > 0


def test_most_detours_fall_in_free_time(sample_run):
    assert (visits(sample_run).activity == "FREE_TIME").mean() > 0.5


def test_thoughts_are_short_varied_and_marked_as_rule_made(sample_run):
    rows = timeline(sample_run)
    assert set(rows.thought_by) == set(sample_run.table("decisions").mind) == {"rules"}
    assert rows.thought.str.len().between(10, 200).all()
    assert not rows.thought.str.contains("{", regex=False).any()
    assert rows.thought.value_counts(normalize=True).iloc[0] < 0.05


@given(st.integers(1, 5), st.integers(1, 200), st.integers(0, 99))
def test_packed_cells_are_found_as_a_plain_search_finds_them(rows, columns, seed):
    table = np.random.default_rng(seed).random((rows, columns)) < seed / 99
    ones, found, edges = TrueCells(pack(table)), np.flatnonzero(table), np.arange(columns + 1)
    assert (ones.count_before(edges) == found.searchsorted(np.arange(rows)[:, None] * columns + edges)).all()
    assert (ones.columns_of(np.arange(len(found))) == found % columns).all()
