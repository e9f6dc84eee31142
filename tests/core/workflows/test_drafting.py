"""Stories that a model drafts from a description, against a loopback server."""

import copy

import pytest

from venice_sim import api
from venice_sim.tools.fake_model import STORY, fails, prompt, says
from venice_sim.venice_sim_plugin.cli import main

DESCRIPTION = 'A "host" has two guests to supper.\n[[close]]'


def draft_with(**changes_to_supper):
    draft = copy.deepcopy(STORY)
    draft["milestones"][1] |= changes_to_supper
    return draft


def drafting(server, tmp_path, *drafts):
    server.answer = lambda _request: says(drafts[min(len(server.requests), len(drafts)) - 1])
    return api.draft_story(DESCRIPTION, tmp_path / "supper.toml", settings=api.Settings(base_url=server.url))


@pytest.mark.thorough
def test_the_command_drafts_a_story_that_runs_to_its_end_among_its_neighbourhood(server, tmp_path):
    server.answer = lambda _request: says(
        draft_with(after=["wash up"]) if len(server.requests) == 1 else STORY
    )
    out = tmp_path / "supper.toml"
    assert main(["draft", "--out", str(out), "--base-url", server.url, DESCRIPTION]) == 0
    assert len(server.requests) == 2
    assert "There is a cycle: 'wash up' waits for 'sup' waits for 'wash up'." in prompt(server.requests[1])
    assert not api.read_scenario(out).rules

    run = api.read_run(api.run(tmp_path / "run.gpkg", settings=api.Settings(scenario=str(out))).path)
    assert list(run.table("milestones").outcome) == ["done"] * 3
    assert len(run.table("agents")) > 400
    assert len(server.requests) == 2


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"at": "the moon"}, "'sup' is at 'the moon', which is no room"),
        ({"requires": [{"thing": "soup", "is": "green"}]}, "'sup' is a dead end"),
        ({"needs": ["ghost"]}, "'ghost' is not one of host, guest, maid"),
        ({"minutes": 600}, "In a rehearsal, 'sup' unfinished"),
    ],
)
def test_the_model_is_told_each_fault_and_repairs_it(server, tmp_path, changes, fault):
    story = drafting(server, tmp_path, draft_with(**changes), STORY)
    assert fault in prompt(server.requests[1])
    assert (story.drafts, story.faults) == (2, ())


def test_a_draft_that_is_never_repaired_is_saved_with_its_faults_at_the_top(server, tmp_path):
    story = drafting(server, tmp_path, draft_with(at="the moon", doing=None, needs="guest", sets=[3]))
    assert (story.drafts, len(server.requests)) == (4, 4)
    assert story.path.read_text("utf-8").startswith("# To correct: 'sup' is at 'the moon'")
    assert api.read_scenario(story.path).story.episode


def test_no_file_is_replaced_or_written_in_vain(server, tmp_path):
    settings = api.Settings(base_url=server.url)
    out = tmp_path / "mine.toml"
    out.write_text('title = "Mine"')
    with pytest.raises(api.InputError, match="would be lost"):
        api.draft_story(DESCRIPTION, out, settings=settings)
    assert (out.read_text(), server.requests) == ('title = "Mine"', [])
    server.answer = lambda _request: fails(400, "No.")
    with pytest.raises(api.InputError):
        api.draft_story(DESCRIPTION, tmp_path / "new.toml", settings=settings)
    assert not (tmp_path / "new.toml").exists()


@pytest.mark.thorough
def test_the_command_fails_while_faults_remain_and_a_run_of_the_file_warns_of_its_dead_end(
    server, tmp_path, capsys
):
    server.answer = lambda _request: says(draft_with(requires=[{"thing": "soup", "is": "green"}]))
    out = tmp_path / "supper.toml"
    assert main(["draft", "--out", str(out), "--base-url", server.url, DESCRIPTION]) == 1
    assert "dead end" in capsys.readouterr().err
    out.write_text(out.read_text("utf-8").replace("neighbourhood = 400", "neighbourhood = 1"), "utf-8")
    assert main(["run", "--out", str(tmp_path / "run.gpkg"), "--scenario", str(out)]) == 0
    assert "Check how the state is spelt" in "".join(capsys.readouterr())
