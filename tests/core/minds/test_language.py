"""Choices and thoughts: budget, order, mixing and replay."""

import json
import random
import re
import threading
import time
from collections import Counter

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import fails, prompt, says, sensible
from venice_sim.venice_sim_plugin.cli import main


def first_option(request):
    return says({"thought": "God willing, the first.", "choice": "1"})


def test_the_model_chooses_and_thinks_and_all_of_it_is_kept(server, live):
    server.answer = first_option
    run = live()
    calls, decisions = run.table("calls"), run.table("decisions")
    assert sorted(calls.prompt) == sorted(map(prompt, server.requests))
    asked = decisions.merge(calls, on=["agent_id", "time_s"], suffixes=("", "_shown")).query(
        "kind_shown == 'detour'"
    )
    assert (
        list(asked.choice)
        == [json.loads(shown)[0] for shown in asked.options_shown]
        == list(decisions.choice)
    )
    assert len(town.visits(run)) == 6
    for table in ("stays", "trips", "positions"):
        assert set(zip(run.table(table).thought_by, run.table(table).thought, strict=True)) == {
            ("language", "God willing, the first.")
        }
    assert f"{200 * len(calls):,} prompt tokens" in run.info["cost"]


def test_a_prompt_gives_the_person_the_time_the_goal_and_the_options(server, live):
    live(count=1, jitter_min=0)
    text = prompt(server.requests[0])
    for fact in (
        "Name0, a barber",
        "05:15 on Wednesday 1740-06-01",
        "due at your shop at 07:59",
        "Stay where you are",
    ):
        assert fact in text
    assert re.search(r"Go to .*: \d+ min away, \d+ min there", text)


@pytest.mark.thorough
def test_staying_put_is_shown_in_every_position_alike(server, live):
    server.answer = lambda request: says({"thought": "", "choice": "none"})
    options = map(json.loads, live(count=8, thoughts="choices").table("calls").options)
    positions = Counter(offered.index("none") for offered in options if len(offered) == 3)
    assert positions.total() > 200
    assert all(0.25 < positions[n] / positions.total() < 0.42 for n in range(3))


def test_an_unoffered_choice_counts_as_none(server, live):
    server.answer = lambda request: says({"thought": "Away!", "choice": "the moon"})
    run = live(count=1)
    decisions = run.table("decisions")
    assert f"{len(decisions)} of its choices were not on offer" in run.info["summary"]
    assert set(zip(decisions.choice, decisions.mind, decisions.note, strict=True)) == {
        ("none", "language", "choice not offered")
    }


@pytest.mark.thorough
def test_the_result_does_not_depend_on_the_order_of_replies_even_at_the_cap(server, live):
    pending, lock, most = Counter(), threading.Lock(), []

    def erratic(request):
        who = re.search(r"Name\d+", prompt(request))[0]
        with lock:
            pending[who] += 1
            most.append((pending[who], pending.total()))
        time.sleep(random.random() / 50)
        with lock:
            pending[who] -= 1
        return sensible(request)

    one_by_one = live("one", 8, calls_at_once=1, call_cap=330)
    server.answer = erratic
    town.assert_same_tables(one_by_one, live("many", 8, calls_at_once=4, call_cap=330))
    assert [max(column) for column in zip(*most, strict=True)] == [1, 4]


def test_at_the_cap_the_rules_take_over_in_order_of_time_and_agent(server, live):
    run = live(call_cap=10)
    decisions = run.table("decisions").sort_values(["time_s", "agent_id"])
    assert len(server.requests) == 10
    assert list(decisions.mind) == ["language"] * 10 + ["rules"] * (len(decisions) - 10)
    assert set(decisions.note[10:]) == {"cap reached"}
    assert "The rules stood in for the rest (cap reached" in run.info["summary"]


def test_the_token_cap_is_never_passed(server, live):
    live(token_cap=5000)
    assert 2500 < 220 * len(server.requests) <= 5000


def test_thoughts_change_no_movement_even_under_a_cap(live):
    quiet, talkative = live("quiet", thoughts="choices", call_cap=60), live("talkative", call_cap=60)
    assert quiet.table("decisions").equals(talkative.table("decisions"))


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("settings", "count"), [({"language_share": 0.4}, 2), ({"language_only": "a1;a3;a4"}, 3)]
)
def test_in_a_mixed_population_the_others_live_as_under_the_rules(live, settings, count):
    mixed, plain = live("mixed", 5, **settings), live("plain", 5, mind="rules")
    minded = set(mixed.table("calls").agent_id)
    assert len(minded) == count
    assert minded == set(mixed.table("decisions").query("mind == 'language'").agent_id)
    ours, theirs = (
        town.timeline(run).query("agent_id not in @minded", local_dict={"minded": minded})
        for run in (mixed, plain)
    )
    assert ours.reset_index(drop=True).equals(theirs.reset_index(drop=True))


def test_the_estimate_comes_first_asks_nothing_and_is_not_too_low(server, live, tmp_path):
    with pytest.raises(api.Estimated) as estimate:
        live(access=api.Access(estimate_only=True))
    assert (server.requests, list(tmp_path.glob("*.gpkg"))) == ([], [])
    feedback, said = town.messages()
    calls = len(live(feedback=feedback).table("calls"))
    assert str(estimate.value) in said
    assert calls <= int(re.search(r"(\d+) calls", str(estimate.value))[1]) < 3 * calls


@pytest.mark.thorough
def test_a_changed_rerun_pays_only_for_new_questions(server, live):
    first = live("first")
    server.requests.clear()
    second = live("second", 4, access=api.Access(replay=first.path))
    assert {re.search(r"Name\d", prompt(request))[0] for request in server.requests} == {"Name3"}
    assert f"used again: {len(first.table('calls'))}." in second.info["cost"]


def test_failed_questions_are_asked_again_only_on_request(server, live):
    server.answer = lambda request: says("Hm.")
    failed = live("failed", 1)
    server.answer = sensible
    access = api.Access(replay=failed.path)
    town.assert_same_tables(failed, live("same", 1, access=access))
    assert set(live("mended", 1, access=access, retry_failed=True).table("decisions").mind) == {"language"}


def test_an_edited_prompt_is_sent_and_kept_for_the_replay(server, live, tmp_path):
    (tmp_path / "prompt_thought.txt").write_text("# unseen\nPensa, {name}, in JSON.")
    run = live(assumptions=api.Assumptions(tmp_path))
    assert "Pensa, Name0, in JSON." in map(prompt, server.requests)
    (tmp_path / "prompt_thought.txt").write_text("{nome}")
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))
    with pytest.raises(api.InputError, match=r"prompt_thought.txt asks for \{nome\}"):
        live("bad", assumptions=api.Assumptions(tmp_path))


@pytest.mark.thorough
def test_the_command_line_replays_and_asks_only_a_server_that_the_user_names(server, tmp_path, capsys):
    def run(name, *flags):
        server.requests.clear()
        assert main(["run", "--out", str(tmp_path / f"{name}.gpkg"), *map(str, flags)]) == 0
        return api.read_run(tmp_path / f"{name}.gpkg")

    server.answer = lambda request: fails(400) if "12:" in prompt(request)[:400] else sensible(request)
    language = ["--mind", "language", "--personas-by", "language", "--base-url", server.url]
    first = run("first", "--agents", 3, *language)
    assert list(first.table("calls").kind).count("persona") == 3
    again = run("again", "--replay", first.path)
    town.assert_same_tables(first, again)
    assert [again.info[key] for key in ("summary", "credit")] == [
        first.info[key] for key in ("summary", "credit")
    ]
    assert "no recorded answer" in run("longer", "--replay", first.path, "--days", 2).info["summary"]
    assert not server.requests
    run("paid", "--replay", first.path, "--days", 2, "--base-url", server.url)
    assert server.requests
    assert not set(first.table("calls").prompt) & set(map(prompt, server.requests))


def test_a_changed_replay_does_not_slip_to_other_data(live, tmp_path, capsys):
    assert main(["run", "--out", str(tmp_path / "b.gpkg"), "--replay", str(live().path), "--days", "2"]) == 1
    assert "The earlier run had another network" in capsys.readouterr().err


def test_a_thought_on_demand_fits_the_moment_and_leaves_the_run_alone(server, live):
    run = live(mind="rules")
    before = run.path.read_bytes()
    thought, _ = api.think_aloud(run, "a1", 23 * 3600, settings=api.Settings(base_url=server.url))
    assert thought.startswith("Thought")
    assert re.search(r"(?s)Name1.*23:00.*at home", prompt(server.requests[0]))
    assert run.path.read_bytes() == before


def test_the_voice_report_finds_piety_sameness_and_a_liking_for_the_first_option(server, live, tmp_path):
    server.answer = first_option
    run = live(count=6, language_share=0.5)
    report = api.report_voice(run)
    model, rules = (
        report.wording.set_index(["mind", "archetype"]).loc[mind, "(all)"] for mind in ("language", "rules")
    )
    assert (model.devout, model.words, model.distinct * model.thoughts) == pytest.approx((1, 4, 1))
    assert model.thoughts == len(run.table("calls"))
    assert rules.devout < 0.5 < rules.distinct
    asked = (run.table("decisions").mind == "language").sum()
    assert list(report.positions.chosen[:2]) == [asked, 0]
    assert report.positions.expected.sum() == pytest.approx(asked)
    assert main(["voice", str(run.path), "--out", str(tmp_path / "voice.html")]) == 0
    assert "took the first in 100%" in (tmp_path / "voice.html").read_text("utf-8")
