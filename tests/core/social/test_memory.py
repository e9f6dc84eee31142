"""Memory, and what rests on it: retrieval, reflection, known places, plans and interviews."""

import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import ALWAYS, NEWS, PARTY, chain, live, person
from venice_sim.tests.town import HOUR
from venice_sim.venice_sim_plugin.core.analysis.recollection import known_tree, plan_at
from venice_sim.venice_sim_plugin.core.base.text import minutes
from venice_sim.venice_sim_plugin.core.social.memory import Lexicon, Memory, best, scores

THOUGHTFUL = ALWAYS | {"reflect_after = 150": "reflect_after = 15"}


def test_retrieval_on_a_worked_example():
    memories = [
        Memory(0, "", "The bakery was on fire.", 9, recalled_s=0),
        Memory(0, "", "I bought bread at the bakery.", 3, recalled_s=100 * HOUR),
        Memory(0, "", "I swept the floor.", 1, recalled_s=200 * HOUR),
    ]
    relevance = Lexicon(frozenset(["the", "i", "at", "was", "on", "about"])).relevance(
        "About the baker", memories
    )
    assert relevance == pytest.approx([1 / 2**0.5, 1 / 3**0.5, 0])
    # Recency is 0.995^200 = 0.367, 0.995^100 = 0.606 and 1, which scale to 0, 0.377 and 1.
    parts = scores(memories, relevance, 200 * HOUR, 0.995)
    assert parts == pytest.approx(np.array([[0, 0.377, 1], [1, 0.25, 0], [1, 0.816, 0]]), abs=0.001)
    assert best(parts, 2) == [0, 1]  # 2 and 1.443, against 1
    memories[1].recalled_s = 200 * HOUR
    assert best(scores(memories, relevance, 200 * HOUR, 0.995), 2) == [1, 0]  # now 2.066


@given(
    st.lists(st.tuples(st.integers(0, 10**7), st.integers(1, 10), st.floats(0, 1)), min_size=1, max_size=20)
)
def test_every_score_lies_between_0_and_1(rows):
    memories = [Memory(0, "", "", importance, recalled_s=when) for when, importance, _ in rows]
    parts = scores(memories, [row[2] for row in rows], 10**7, 0.995)
    assert ((parts >= 0) & (parts <= 1)).all()


def test_reflection_waits_for_enough_importance_cites_evidence_and_builds_on_itself(tmp_path):
    memories = live(tmp_path, chain(), habits=THOUGHTFUL, days=4).table("memories")
    own = memories.query("agent_id == 'a'").set_index("memory_id")
    reflections = own.query("kind == 'reflection'")
    earlier = own.query(f"memory_id < {reflections.index[0]} and kind != 'self'")
    assert earlier.importance.sum() > 15 >= earlier.importance[:-2].sum()
    cited = {
        number: own.loc[list(map(int, row.evidence.split(";")))] for number, row in reflections.iterrows()
    }
    assert all((rows.index < number).all() and set(rows.about) == {"b"} for number, rows in cited.items())
    assert list(reflections.text[:2]) == [
        "I get on well with B. Our talk leaves me in good heart.",
        "B has become a true friend. Our talk leaves me in good heart.",
    ]
    assert "reflection" in set(cited[reflections.index[1]].kind)


def calls(run):
    return run.table("stays").query("doing.str.startswith('calling on')")


def friends():
    return [person("a", 10, 350), person("b", 850, 250, "05:00-07:00 HOME; 07:00-21:00 SHOP")]


def test_a_reflection_makes_a_friend_to_call_on_and_with_reflection_off_nobody_calls(tmp_path):
    run = live(tmp_path, friends(), habits=THOUGHTFUL, days=4)
    assert set(calls(run).doing) == {"calling on B"}
    plan = plan_at(run, "a", int(calls(run).start_s.iloc[0]))
    assert "calling on B" in [row["text"] for row in plan]
    assert re.match(r"Yesterday: .*B", plan[0]["reason"])
    off = live(tmp_path, friends(), habits=THOUGHTFUL, days=4, reflection="off")
    assert calls(off).empty
    assert "talk" in (kinds := set(off.table("memories").kind))
    assert "reflection" not in kinds


def test_with_planning_off_people_hear_of_the_gathering_but_neither_come_nor_call(tmp_path):
    run = live(tmp_path, chain(), PARTY, habits=THOUGHTFUL, days=3, planning="off")
    assert run.table("plans").empty
    assert len(run.table("knowledge")) == 3
    assert api.spread_of_news(run).items.attended[0] == 0
    assert calls(run).empty


def test_with_memory_off_news_goes_one_step_and_nobody_becomes_acquainted(tmp_path):
    run = live(tmp_path, chain(), NEWS + PARTY, days=2, memory="off")
    assert set(run.table("knowledge").source_agent_id.dropna()) == {"a"}
    assert api.spread_of_news(run).items.attended.sum() == 0
    assert all(run.table(name).empty for name in ("memories", "acquaintances", "known_places"))


def test_memory_changes_which_detours_are_chosen(tmp_path):
    people = [person(f"p{n}", 10 + n) for n in range(8)]
    places = [town.place("near", 100), town.place("unknown", 400)]

    def visited(**settings):
        habits = {"unknown = 0.5": "unknown = 0", "recommends = 0.3": "recommends = 0"}
        return set(
            town.visits(
                live(tmp_path, people, "", places, habits, days=2, detours_a_day=2, **settings)
            ).place_id
        )

    assert visited() == {"near"}
    assert visited(memory="off") == {"near", "unknown"}


def test_places_are_learnt_by_walking_and_by_hearing(tmp_path):
    places = [
        town.place("near", 50, parish="A", sestiere="North"),
        town.place("on the way", 650, parish="B", sestiere="South"),
        town.place("heard of", 1500),
        town.place("never", 1900, parish="C", sestiere="South"),
    ]
    people = [person("a", 10, 1000), person("b", 750, routine="05:00-22:00 SHOP")]
    party = PARTY.replace('"a"', '"b"').replace("home of a", "heard of")
    run = live(tmp_path, people, party, places, days=2)

    def known(seconds):
        tree = known_tree(run, "a", seconds)
        return {(s, p, row["label"], row["how"]) for s in tree for p in tree[s] for row in tree[s][p]}

    assert known(HOUR) == {("North", "A", "near", "from the start")}
    assert known(9 * HOUR) - known(HOUR) == {
        ("South", "B", "on the way", "walked by"),
        ("South", "C", "heard of", "heard of"),
    }


def test_each_day_has_five_to_eight_parts_and_its_hours_have_actions_of_5_to_15_minutes(tmp_path):
    run = api.read_run(
        api.run(tmp_path / "run.gpkg", settings=api.Settings(agents=40, days=2, social="on")).path
    )
    plans = run.table("plans").query("made_s % 86400 == 0")
    assert len(plans.groupby(["agent_id", "made_s"])) == 80
    for _, day in plans.groupby(["agent_id", "made_s"]):
        parts, hours = day.query("level == 'part'"), day.query("level == 'hour'")
        assert 5 <= len(parts) <= 8
        assert list(parts.from_s[1:]) == list(parts.until_s[:-1])
        assert (hours.from_s.min(), hours.until_s.max()) == (parts.from_s.min(), parts.until_s.max())
        starts = [minutes(hour) for hour in re.findall(r"\d\d:\d\d", " ".join(hours.text))]
        assert {b - a for a, b in pairwise(starts)} <= {5, 10, 15}


def test_an_invitation_for_today_revises_the_plan(tmp_path):
    run = live(tmp_path, chain(), PARTY.replace("day = 2", ""))
    morning, noon = ([row["text"] for row in plan_at(run, "b", hour * HOUR)] for hour in (6, 12))
    assert "attending the party" in set(noon) - set(morning)


def test_an_interview_knows_only_the_past_shows_its_memories_and_changes_nothing(tmp_path):
    run = live(tmp_path, chain(), NEWS)
    before, question = run.path.read_bytes(), "What of the galley?"
    assert api.interview(run, "c", 12 * HOUR, question).answer == "I cannot say."
    found = api.interview(run, "c", 22 * HOUR, question)
    assert found.answer.startswith("I heard news from B: A galley is in from Corfu.")
    assert found.memories.iloc[0][["kind", "relevance"]].tolist() == ["heard", 1]
    assert run.path.read_bytes() == before
    with pytest.raises(api.InputError, match="no agent z"):
        api.interview(run, "z", 0, question)
