"""How the client meets each kind of server."""

import email.utils
import sys
import threading
import time

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import Reply, fails, says, sensible
from venice_sim.venice_sim_plugin.core.llm import client

KEY = "sk-not-a-real-key-0123456789"


def check(server, access=None, **settings):
    return api.check_connection(api.Settings(base_url=server.url, **settings), access)


def in_turn(*replies):
    waiting = list(replies)
    return lambda request: waiting.pop(0) if waiting else sensible(request)


def test_a_request_is_strict_and_carries_the_key_of_the_environment(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert check(server).startswith("Connected. fake answers: Thought")
    (request,) = server.requests
    form = request["response_format"]["json_schema"]
    assert (request["model"], request["headers"]["Authorization"]) == ("gpt-6-luna", f"Bearer {KEY}")
    assert (form["strict"], form["schema"]["additionalProperties"]) == (True, False)
    assert form["schema"]["properties"]["thought"]["maxLength"] == 200


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("rejected", "complaint"),
    [
        ("temperature", "Unsupported value: 'temperature' does not support 0.7 with this model."),
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("seed", "Unknown name 'seed'"),
        ("maxLength", "Invalid schema for response_format: 'maxLength' is not permitted."),
        ("json_schema", "response_format type is unavailable"),
        ("response_format", "Bad request"),
    ],
)
def test_what_a_server_rejects_is_given_up_once(server, live, rejected, complaint):
    server.answer = (
        lambda request: fails(400, complaint) if repr(rejected) in str(request) else sensible(request)
    )
    run = live(count=1)
    assert set(run.table("decisions").mind) == {"language"}
    assert len(server.requests) <= len(run.table("calls")) + 3


@pytest.mark.parametrize(
    "content",
    ['```json\n{"thought": "Fine."}\n```', '<think>{"thought": 1</think> Well: {"thought": "Fine."}'],
)
def test_json_is_found_inside_other_text(server, content):
    server.answer = lambda request: says(content)
    assert check(server) == "Connected. fake answers: Fine."


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (says(None, refusal="I cannot."), "refused by the model"),
        (says("", "content_filter"), "refused by the model"),
        (says('{"thought": "I was', "length"), "reply cut off"),
        (says("I would rather not."), "unreadable reply"),
        (says({"thought": None}), "unreadable reply"),
        (Reply("<html>Welcome</html>"), "unreadable reply"),
        (Reply({"choices": []}), "unreadable reply"),
        (fails(500), "server error 500"),
        (fails(429, "", ("Retry-After", "3600")), "server error 429"),
    ],
)
def test_each_failure_is_named(server, reply, failure):
    server.answer = lambda request: reply
    with pytest.raises(api.InputError, match=f"gave no answer: {failure}"):
        check(server)


@pytest.mark.parametrize("as_date", [False, True])
def test_a_busy_server_is_not_asked_again_before_it_says(server, as_date):
    free = int(time.time()) + 3

    def busy(request):
        wait = email.utils.formatdate(free, usegmt=True) if as_date else f"{free - time.time():.2f}"
        return sensible(request) if time.time() > free - 0.1 else fails(429, "", ("Retry-After", wait))

    server.answer = busy
    check(server)
    assert len(server.requests) <= 2


def test_a_call_that_times_out_is_not_paid_for_again(server):
    server.answer = lambda request: time.sleep(3)
    with pytest.raises(api.InputError, match="no reply in time"):
        check(server, timeout_s=1)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (fails(401, f"Incorrect API key provided: {KEY}"), "refuses the API key"),
        (fails(404, "The model `x` does not exist", code="model_not_found"), "has no model 'gpt-6-luna'"),
        (fails(404, "model 'x' not found, try pulling it first"), "has no model"),
        (Reply("Not Found", 404), "end in /v1"),
    ],
)
def test_a_wrong_key_model_or_address_stops_the_run_at_once(server, live, tmp_path, reply, message):
    server.answer = lambda request: reply
    with pytest.raises(api.InputError, match=message) as stopped:
        live(count=20, calls_at_once=2, access=api.Access(key=KEY))
    assert KEY not in str(stopped.value)
    assert len(server.requests) <= 2
    assert not list(tmp_path.glob("*.gpkg"))


def test_the_default_server_is_not_called_without_a_key(server, monkeypatch):
    monkeypatch.setattr(client, "DEFAULTS", api.Settings(base_url=server.url))
    with pytest.raises(api.InputError, match="needs an API key"):
        check(server)
    assert not server.requests


def test_a_used_up_quota_hands_over_to_the_rules(server, live):
    server.answer = in_turn(
        *[says({"thought": "", "choice": "none"})] * 3, *[fails(429, code="insufficient_quota")] * 9
    )
    run = live(calls_at_once=1)
    assert len(server.requests) == 4
    assert list(run.table("decisions").mind).count("language") == 3
    assert "quota is used up" in run.info["summary"]


def test_a_server_that_keeps_failing_is_given_up_and_the_rules_live_the_day(server, live):
    server.answer = lambda request: fails(503, "", ("Retry-After", "0"))
    run, by_rules = live(calls_at_once=1), live("rules", mind="rules")
    assert len(server.requests) == 20 * 3
    assert "ALL THE RULES' WORK" in run.info["summary"]
    assert run.info["cost"].startswith("New calls: 20 (60 requests")
    assert run.table("stays").equals(by_rules.table("stays"))


def test_a_model_that_only_talks_prose_is_given_up_too(server, live):
    server.answer = lambda request: says("Well now.")
    live(calls_at_once=1)
    assert len(server.requests) == 20


def test_a_key_that_the_server_echoes_reaches_no_file_or_log(server, live, tmp_path):
    server.answer = in_turn(
        says({"thought": f"My key is {KEY}.", "choice": "1"}), fails(401, KEY), Reply(KEY)
    )
    feedback, said = town.messages()
    access = api.Access(key=KEY)
    run = live(access=access, feedback=feedback, calls_at_once=1)
    assert "My key is [key]." in set(run.table("decisions").thought)
    assert KEY not in f"{said} {access}"
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


@pytest.mark.parametrize("url", [f"https://me:{KEY}@127.0.0.1/v1", f"http://127.0.0.1/v1?key={KEY}", KEY])
def test_an_address_that_may_hold_a_key_is_refused_unquoted(url):
    with pytest.raises(api.InputError, match="base_url") as refused:
        api.Settings(base_url=url)
    assert KEY not in str(refused.value)


def test_cancel_does_not_wait_for_a_reply(server, live):
    released = threading.Event()
    server.answer = lambda request: released.wait(60)
    with pytest.raises(api.Cancelled):
        live(timeout_s=60, feedback=api.Feedback(cancelled=lambda: bool(server.requests)))
    assert server.seconds == []
    assert "venice-sim-calls" not in [thread.name for thread in threading.enumerate()]
    released.set()


def test_without_openai_the_rules_and_replays_work_and_the_rest_says_what_to_install(
    live, tmp_path, monkeypatch
):
    first = live()
    monkeypatch.setitem(sys.modules, "openai", None)
    assert len(live("rules", mind="rules").table("agents")) == 3
    town.assert_same_tables(first, api.read_run(api.repeat_run(first.path, tmp_path / "again.gpkg").path))
    with pytest.raises(api.InputError, match="openai is missing"):
        live("new", seed=2)


def test_an_endless_reply_is_dropped_and_the_rules_take_over(server, live):
    server.answer = lambda _: says("words " * 400_000)
    calls = live(count=1).table("calls")
    assert "reply over the limit of 1,000,000 bytes" in set(calls.failure)
    assert set(calls.reply) == {""}
