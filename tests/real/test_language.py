"""Language minds on the real data, under the independent checker."""

import os
import random
import re
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from venice_sim import api
from venice_sim.tests import stories as scenes
from venice_sim.tests import town
from venice_sim.tools.fake_model import FakeModel, fails, prompt, says, sensible
from venice_sim.venice_sim_plugin.cli import main


def run(out, *flags):
    assert main(["run", "--out", str(out), *map(str, flags)]) == 0
    return api.read_run(out)


def unreliable(request):
    """One call in three goes wrong, in one of five ways."""
    faults = [
        lambda: fails(500, "", ("Retry-After", "0")),
        lambda: time.sleep(2) or sensible(request),
        lambda: says("I think that I shall go to church."),
        lambda: says('{"thought": "I was just', "length"),
        lambda: says({"thought": "Away!", "choice": "the moon"}),
    ]
    draw = random.Random(prompt(request) + "fault").randrange(15)
    return faults[draw]() if draw < 5 else sensible(request)


@pytest.mark.slow
def test_fifty_agents_outlive_an_unreliable_server_and_replay_without_it(venice, check_run, tmp_path):
    flags = ["--data", venice, "--agents", 50, "--mind", "language", "--personas-by", "language"]
    with FakeModel(unreliable) as server:
        flags += ["--base-url", server.url, "--timeout-s", 0.4, "--calls-at-once", 16]
        first = run(tmp_path / "first.gpkg", *flags)
    check_run(first.path)
    decisions, calls = first.table("decisions"), first.table("calls")
    failures = {"server error 500", "no reply in time", "unreadable reply", "reply cut off"}
    assert set(decisions.query("mind == 'rules'").note) == failures
    assert set(decisions.query("mind == 'language'").note) == {"", "choice not offered"}
    assert calls.sources.str.contains(r"tassini_curiosita_veneziane.txt, p. \d+").mean() > 0.3
    years = [int(year) for year in re.findall(r"\b1\d{3}\b", " ".join(first.table("passages").text))]
    assert 1600 < max(years) <= 1740
    town.assert_same_tables(first, run(tmp_path / "alone.gpkg", "--replay", first.path))
    town.assert_same_tables(first, run(tmp_path / "with_data.gpkg", "--replay", first.path, *flags))


@pytest.fixture
def llama():
    folder = Path(os.environ["VENICE_SIM_LLAMA"])
    if not (folder / "chat.gguf").exists():
        pytest.skip("needs llama-server and its model: run ./dev llama")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [folder / "bin/llama-server", "-m", folder / "chat.gguf", "--host", "127.0.0.1", "--port", port]
    command += ["-c", 8192, "-np", 1, "-t", 1]
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as server:
        for _ in range(300):
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
        server.kill()


@pytest.mark.slow
def test_five_agents_start_their_day_with_a_real_llama_server(venice, check_run, llama, tmp_path):
    flags = [
        "--mind",
        "language",
        "--base-url",
        llama,
        "--calls-at-once",
        1,
        "--timeout-s",
        120,
        "--call-cap",
        8,
    ]
    result = run(tmp_path / "run.gpkg", "--data", venice, "--agents", 5, *flags)
    check_run(result.path)
    answered = result.table("calls").query("failure == ''")
    assert len(answered) == (result.table("decisions").mind == "language").sum() >= 6
    assert (answered.prompt_tokens + answered.reply_tokens).between(100, answered.most_tokens).all()


@pytest.mark.slow
def test_a_real_llama_server_holds_a_conversation_reflects_and_is_interviewed(llama, tmp_path):
    people = [scenes.person(name, 10, routine=scenes.AT_HOME) for name in "ab"]
    habits = scenes.ALWAYS | {
        "reflect_after = 150": "reflect_after = 1",
        "again_min = 180": "again_min = 9999",
    }
    model = {"mind": "language", "base_url": llama, "calls_at_once": 1, "timeout_s": 120}
    more = {"language_only": "a", "thoughts": "choices", "planning": "off"}
    result = scenes.live(tmp_path, people, scenes.NEWS, habits=habits, **model, **more)
    answered = result.table("calls").query("failure == ''")
    assert {"talk", "importance", "questions", "insight"} <= set(answered.kind)
    assert set(result.table("conversations").mind) == {"language"}
    assert result.table("memories").query("kind == 'reflection' and mind == 'language'").evidence.all()
    found = api.interview(result, "a", 12 * town.HOUR, "What is the news?", settings=api.Settings(**model))
    assert found.answer
    assert found.memories.text.str.contains("galley").any()


@pytest.mark.slow
def test_a_real_llama_server_forms_intentions_that_the_engine_checks(llama, tmp_path):
    model = {"mind": "language", "base_url": llama, "calls_at_once": 1, "timeout_s": 120}
    people = [scenes.person("a", 10)]
    places = [town.place("inn", 60), town.place("church", 150, kind="religious")]
    result = scenes.live(tmp_path, people, "", places, **model, thoughts="choices", reflection="off")
    assert "intend" in set(result.table("calls").query("failure == ''").kind)
    scenes.assert_sound(result)


@pytest.mark.slow
def test_a_real_llama_server_drafts_a_story_that_can_be_read(llama, tmp_path):
    settings = api.Settings(base_url=llama, timeout_s=300)
    story = api.draft_story("A host has two guests to supper.", tmp_path / "supper.toml", settings=settings)
    assert "[[milestone]]" in story.path.read_text("utf-8")
    assert story.faults or api.read_scenario(story.path).story.episode
