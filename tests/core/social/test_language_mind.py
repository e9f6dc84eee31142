"""Social life with a language mind: what the model supplies, what stands in when it fails, and replays."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import ALWAYS, NEWS, PARTY, assert_same_past, assert_sound, chain, live
from venice_sim.tools.fake_model import fails, prompt, says, sensible

HABITS = ALWAYS | {"reflect_after = 150": "reflect_after = 30"}


@pytest.fixture
def talk(server, tmp_path):
    def run(**settings):
        usual = {"days": 2, "mind": "language", "base_url": server.url, "thoughts": "choices"}
        return live(tmp_path, chain(), NEWS + PARTY, habits=HABITS, **usual | settings)

    return run


def assert_replays(run):
    town.assert_same_tables(
        run, api.read_run(api.repeat_run(run.path, run.path.with_name("again.gpkg")).path)
    )


def test_the_model_supplies_words_and_judgements_and_the_run_replays(talk, server):
    run = talk(detours_a_day=1, places=[town.place("tavern", 300)])
    assert_sound(run)
    assert set(run.table("conversations").mind) == set(run.table("plans").mind) == {"language"}
    memories, calls = run.table("memories"), run.table("calls")
    assert set(memories.query("kind == 'reflection'").mind) == {"language"}
    assert memories.query("kind == 'home'").importance.min() >= 3  # where the rules give 1
    assert set(run.table("recalls").relevance_by) == {"embeddings"}
    assert set(calls.kind) == {
        "talk",
        "choice",
        "importance",
        "questions",
        "insight",
        "plan",
        "intend",
        "embedding",
        "detour",
    }
    assert calls.query("kind == 'detour'").prompt.str.contains("You remember:\n- (day", regex=False).all()
    assert api.spread_of_news(run).items.attended.sum() == 2
    asked = len(server.requests)
    assert_replays(run)
    assert len(server.requests) == asked


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    "reply",
    [fails(404), fails(501), says("Hello"), type(fails(0))({"data": [{"index": 0, "embedding": "x"}]})],
)
def test_a_server_without_embeddings_is_asked_for_them_once_and_words_are_compared(talk, server, reply):
    server.answer = lambda request: reply if "input" in request else sensible(request)
    run = talk()
    assert sum("input" in request for request in server.requests) == 1
    assert set(run.table("recalls").relevance_by) == {"words"}
    assert set(run.table("conversations").mind) == {"language"}
    assert_replays(run)


def test_the_model_may_refuse_to_talk(talk, server):
    refusal = says({"lines": ["Hello.", "Go away."], "refused": "yes", "told": ["1"], "feeling": "bad"})
    server.answer = lambda request: refusal if 'with "lines"' in prompt(request) else sensible(request)
    run = talk(embedding_model="")
    assert set(run.table("conversations").outcome) == {"refused"}
    assert set(run.table("knowledge").agent_id) == {"a"}


def test_the_rules_stand_in_for_replies_of_the_right_shape_that_make_no_sense(talk, server):
    lists = dict.fromkeys(("lines", "told", "importance", "evidence", "parts"), (None, {"x": []}, 99))
    texts = dict.fromkeys(("refused", "feeling", "words", "choice", "insight", "thought"), "the moon")
    server.answer = lambda _: says(lists | texts | {"questions": ["Why?"]})
    run = talk(embedding_model="")
    assert_sound(run)
    assert {*run.table("conversations").mind, *run.table("memories").mind, *run.table("decisions").mind} == {
        "rules"
    }
    assert run.table("memories").importance.between(1, 10).all()
    assert "reflection" in set(run.table("memories").kind)


def test_a_cap_holds_and_a_mixed_town_replays(talk, server):
    run = talk(language_only="b", call_cap=12)
    assert len(server.requests) == 12
    assert set(run.table("conversations").mind) == {"language", "rules"}
    assert_replays(run)


@pytest.mark.thorough
def test_a_branch_pays_only_for_its_future_and_asks_no_server_unless_one_is_named(talk, server, tmp_path):
    run, when = talk(), 30 * town.HOUR
    for url in ("", server.url):
        server.requests.clear()
        api.branch_run(run.path, tmp_path / "branch.gpkg", when, "Stay at home.", agent_id="a", base_url=url)
        assert_same_past(run, branch := api.read_run(tmp_path / "branch.gpkg"), when)
        new = branch.table("calls")[~branch.table("calls").key.isin(run.table("calls").key)]
        assert len(server.requests) == len(new)
        assert bool(url) == bool(len(new))
        assert (new.time_s >= when).all()


def test_a_model_is_interviewed_with_the_memories_that_are_shown(talk, server):
    run = talk(mind="rules")
    found = api.interview(
        run, "c", 22 * town.HOUR, "A galley?", settings=api.Settings(mind="language", base_url=server.url)
    )
    assert (found.answer[:5], found.relevance_by) == ("Words", "embeddings")
    assert all(text in prompt(server.requests[-1]) for text in found.memories.text)
    assert "galley" in found.memories.text[0]
