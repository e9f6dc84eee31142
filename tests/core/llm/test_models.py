"""Models that reason first, models that are retired, and what is said when none answers."""

import json
import sqlite3
from contextlib import closing

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import Reply, embedded, fails, says, sensible
from venice_sim.venice_sim_plugin.core.config.context import RunContext
from venice_sim.venice_sim_plugin.core.config.folders import download_folder
from venice_sim.venice_sim_plugin.core.llm.embeddings import Embedder
from venice_sim.venice_sim_plugin.core.llm.session import open_session

LISTED = [
    {"id": "old", "created": 1, "shutdown_date": "2027-01-14"},
    {"id": "sound", "created": 2, "shutdown_date": None},
    {"id": "newest", "created": 4},
    {"id": "text-embedding-3-small", "created": 3},
]


def reasoning(efforts, tokens=600):
    """A server that takes only these efforts, and reasons for so many tokens at any but none."""

    def answer(request):
        effort = request.get("reasoning_effort")
        if effort not in (None, *efforts):
            return fails(400, f"Unsupported value: 'reasoning_effort' does not support '{effort}'.")
        limit, needed = request["max_tokens"], 0 if effort == "none" else tokens
        reply = sensible(request) if limit > needed else says("", "length")
        reply.body["usage"]["completion_tokens"] = min(limit, needed + 20)
        return reply

    return answer


def minds(run):
    return set(run.table("decisions").mind)


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("efforts", "least"),
    [(("none", "low"), "none"), (("minimal", "low"), "minimal"), (("low",), "low"), ((), None)],
)
def test_a_model_is_asked_for_the_least_reasoning_that_it_allows_and_answers_everything(
    server, live, efforts, least
):
    server.answer = reasoning(efforts)
    run = live()
    calls = run.table("calls")
    assert (minds(run), server.requests[-1].get("reasoning_effort")) == ({"language"}, least)
    assert (calls.failure != "").sum() == (0 if least == "none" else calls.kind.nunique())
    answered = (calls.failure == "").sum()
    assert f"answered {answered} of {answered} questions" in run.info["summary"]


def test_a_server_that_rejects_reasoning_without_naming_it_keeps_its_structured_output(server, live):
    server.answer = (
        lambda request: fails(400, "Bad request") if "reasoning_effort" in request else sensible(request)
    )
    assert minds(live(count=1)) == {"language"}
    assert server.requests[-1]["response_format"]["type"] == "json_schema"


def test_reasoning_that_is_cut_off_in_the_reply_itself_gets_room_too(server, live):
    def answer(request):
        if request["max_tokens"] < 5000:
            return says("<think>Let me see", "length")
        return says(
            f"<think>{'Hm. ' * 6000}</think>" + sensible(request).body["choices"][0]["message"]["content"]
        )

    server.answer = answer
    assert minds(live(count=1)) == {"language"}


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("token_cap", [2_000, 12_000, 10**7])
def test_room_for_reasoning_stays_within_the_cap_and_the_run_repeats(server, live, tmp_path, token_cap):
    server.answer = reasoning(())
    run = live(token_cap=token_cap)
    calls = run.table("calls")
    assert 0 < (calls.prompt_tokens + calls.reply_tokens).sum() <= token_cap
    again = api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path)
    town.assert_same_tables(run, again)
    assert again.info["summary"] == run.info["summary"]


def test_a_model_that_never_stops_reasoning_is_given_up(server, live):
    server.answer = reasoning((), tokens=10**6)
    run = live(calls_at_once=1)
    assert minds(run) == {"rules"} and "even the most room for reasoning" in run.info["summary"]
    assert len(server.requests) == 3 + 4  # the efforts that it rejects, and then each room once


def test_the_estimate_counts_reasoning(live):
    def estimate(**settings):
        with pytest.raises(api.Estimated) as estimated:
            live(access=api.Access(estimate_only=True), count=1, **settings)
        return str(estimated.value)

    assert "80 calls" in estimate() and "3,900 reply tokens" in estimate()
    assert "reason adds reply tokens: 160,000 at 2,000 a call" in estimate()
    assert "83,900 reply tokens" in estimate(reasoning_tokens=1000)


def test_the_connection_test_lists_the_models_and_warns_of_a_shutdown(server):
    server.models, settings = LISTED, api.Settings(base_url=server.url, model="old")
    assert api.list_models(settings) == ["newest", "sound"]
    assert api.check_connection(settings).splitlines()[1:] == [
        "old shuts down on 2027-01-14. Choose another before then.",
        "The server's models: newest, sound.",
    ]


@pytest.mark.parametrize(
    "reply",
    [
        fails(404, "The model `gpt-4o` has been deprecated, learn more here.", code="model_not_found"),
        fails(400, "The model `gpt-4o` has been decommissioned and is no longer supported."),
        fails(410, "This model is no longer available."),
    ],
)
def test_a_retired_model_stops_the_run_and_the_others_are_named(server, live, reply):
    server.models, server.answer = LISTED, lambda request: reply
    with pytest.raises(api.InputError, match=r"no model 'gpt-4o' .* retired.* models: newest, sound\."):
        live(model="gpt-4o")


def test_embeddings_whose_first_index_is_left_out_are_used(server):
    def like_gemini(request):
        first, *others = embedded(request["input"]).body["data"]
        return Reply({"data": [*reversed(others), {"embedding": first["embedding"]}]})

    server.answer, texts = like_gemini, ["bread", "wine", "bread and wine"]
    with open_session(RunContext(settings=api.Settings(base_url=server.url))) as session:
        embedder = Embedder(session)
        embedder.learn(texts, 0)
    assert embedder.cosines("bread", texts) == pytest.approx([1, 0, 3**-0.5], abs=0.01)


@pytest.mark.thorough
def test_a_run_that_names_a_retired_model_replays_without_being_told_the_name(server, tmp_path):
    def run(name, access=None, **settings):
        settings = api.Settings(agents=2, mind="language", base_url=server.url, **settings)
        return api.read_run(
            api.run(tmp_path / name, settings=settings, access=access, feedback=feedback).path
        )

    feedback, said = town.messages()
    first = run("first.gpkg", model="gpt-4o-mini")
    town.assert_same_tables(first, run("offline.gpkg", api.Access(replay=first.path, offline=True)))
    run("online.gpkg", api.Access(replay=first.path))
    assert sum("The earlier run asked gpt-4o-mini" in line for line in said) == 1


def test_a_cap_of_nothing_is_named_as_the_cause(server, live):
    summary = live(token_cap=0).info["summary"]
    assert "Raise the caps" in summary and "Check the server" not in summary
    with pytest.raises(api.InputError, match=r"cap reached\. Raise the caps"):
        api.check_connection(api.Settings(base_url=server.url, token_cap=0))


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    "spoil", [lambda record: record[:40], lambda record: json.dumps(json.loads(record)[:9] + [None] * 5)]
)
def test_a_damaged_reply_in_the_journal_is_asked_again(server, live, spoil):
    with pytest.raises(api.Cancelled):
        live(calls_at_once=1, feedback=api.Feedback(cancelled=lambda: len(server.requests) > 5))
    with closing(sqlite3.connect(download_folder() / "unfinished_calls.sqlite")) as db, db:
        db.create_function("spoil", 1, spoil)
        assert db.execute("UPDATE replies SET record = spoil(record) WHERE rowid = 1").rowcount == 1
    feedback, said = town.messages()
    town.assert_same_tables(live("resumed", feedback=feedback), live("whole"))
    assert any("is damaged, so its question is asked again" in line for line in said)
