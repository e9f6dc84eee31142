"""The toolbox's group Language models, against a fake server."""

import pytest

from venice_sim import api
from venice_sim.tests import town


@pytest.mark.thorough
def test_a_language_run_is_estimated_made_repeated_and_reported(process, server, tmp_path):
    values = {
        "AGENTS": 2,
        "MIND": "language",
        "BASE_URL": server.url,
        "SHOW": False,
        "OUTPUT": tmp_path / "a.gpkg",
    }
    assert "160 calls" in process("runpipeline", ESTIMATE_ONLY=True, **values)["ESTIMATE"]
    assert (server.requests, list(tmp_path.glob("*.gpkg"))) == ([], [])
    first = api.read_run(process("runpipeline", **values)["OUTPUT"])
    server.requests.clear()
    for again in (
        process("repeatrun", RUN=first.path, SHOW=False),
        process("runpipeline", REPLAY=first.path, **values | {"OUTPUT": tmp_path / "b.gpkg"}),
    ):
        town.assert_same_tables(first, api.read_run(again["OUTPUT"]))
    assert not server.requests
    report = process("reportvoice", RUN=first.path)
    assert sum(feature["chosen"] for feature in report["POSITIONS"].getFeatures()) == len(
        first.table("decisions")
    )


def test_personas_come_with_their_prompts_and_answers(process, server, tmp_path):
    town.layer([town.persona("a", routine=""), town.persona("b", routine="")]).to_file(tmp_path / "m.gpkg")
    values = {"PERSONAS_BY": "language", "BASE_URL": server.url, "CALLS": "TEMPORARY_OUTPUT"}
    made = process("generatepersonas", MERCHANTS=tmp_path / "m.gpkg", **values)
    replies = {call["agent_id"]: call["reply"] for call in made["CALLS"].getFeatures()}
    assert [
        persona["personality"] in replies[persona["agent_id"]] for persona in made["OUTPUT"].getFeatures()
    ] == [True] * 2


def test_a_run_by_the_rules_has_a_voice_and_can_be_repeated(process, sample_run):
    report = process("reportvoice", RUN=sample_run.path)
    assert {feature["mind"] for feature in report["WORDING"].getFeatures()} == {"rules"}
    town.assert_same_tables(
        sample_run, api.read_run(process("repeatrun", RUN=sample_run.path, SHOW=False)["OUTPUT"])
    )
