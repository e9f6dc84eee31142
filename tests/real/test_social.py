"""The shipped social scenarios on the real data, under the independent checker."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import assert_sound
from venice_sim.tools.fake_model import FakeModel
from venice_sim.venice_sim_plugin.cli import main


def run(out, *flags):
    assert main(["run", "--out", str(out), *map(str, flags)]) == 0
    return api.read_run(out)


@pytest.mark.parametrize(
    ("scenario", "people", "days"),
    [pytest.param("news", 25, 2, marks=pytest.mark.slow), ("dinner", 10, 1), ("delivery", 4, 1)],
)
def test_a_scenario_holds_with_either_mind_and_replays(venice, check_run, tmp_path, scenario, people, days):
    rules = run(tmp_path / "rules.gpkg", "--data", venice, "--scenario", scenario)
    agents = rules.table("agents")
    in_cast = agents.in_cast.sum() if scenario == "news" else len(agents)
    assert (in_cast, rules.settings.days) == (people, days)
    cast = ";".join(rules.table("agents").query("scenario_role != ''").agent_id)
    with FakeModel() as server:
        settings = api.Settings(scenario=scenario, mind="language", base_url=server.url, language_only=cast)
        api.run(tmp_path / "model.gpkg", data=venice, settings=settings)
    model = api.read_run(tmp_path / "model.gpkg")
    assert set(model.table("calls").failure) == {""}
    for made in (rules, model):
        check_run(made.path, skip=() if scenario == "news" else ("alive", "detours"))
        assert_sound(made)
        assert set(made.table("milestones").outcome) <= {"done"}
        assert scenario != "news" or (made.table("knowledge").how == "heard").any()
        town.assert_same_tables(made, run(tmp_path / "again.gpkg", "--replay", made.path))


def test_an_inner_voice_that_names_rialto_sends_its_hearer_there(venice, tmp_path):
    first = run(tmp_path / "first.gpkg", "--data", venice, "--scenario", "delivery")
    agent_id = first.table("agents").agent_id[0]
    voice = "I must go to Rialto and ask the price of flour"
    api.branch_run(first.path, tmp_path / "branch.gpkg", 16 * 3600, voice, agent_id=agent_id)
    branch = api.read_run(tmp_path / "branch.gpkg")
    assert "Rialto" in branch.table("voices").meaning[0]
    stays = branch.table("stays").query("agent_id == @agent_id and start_s > 16 * 3600")
    assert stays.place.str.contains("Rialto").any()
