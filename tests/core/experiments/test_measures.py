import pytest

from venice_sim import api
from venice_sim.venice_sim_plugin.core.experiments.measures import measures_of_file


def test_walks_over_the_main_bridge_are_those_that_footfall_counts(sample_run):
    busiest = api.footfall(sample_run).bridges.iloc[0]
    assert busiest.near == "the Rialto bridge"
    walks = measures_of_file(sample_run)["bridge_walks"] * sample_run.agent_count / 100
    assert walks == pytest.approx(busiest.crossings, abs=0.01)


def test_a_town_with_no_such_landmark_has_no_main_bridge(loop_town, tmp_path):
    api.run(tmp_path / "run.gpkg", data=loop_town)
    assert measures_of_file(api.read_run(tmp_path / "run.gpkg"))["bridge_walks"] is None


def test_rides_and_purchases_are_those_of_the_runs_summary(inhabited):
    measures = measures_of_file(inhabited)
    hundreds_of_days = inhabited.agent_count * inhabited.settings.days / 100
    assert f" {measures['boat_rides'] * hundreds_of_days:,.0f} rides in " in inhabited.info["summary"]
    assert f"\n{measures['purchases'] * hundreds_of_days:,.0f} purchases" in inhabited.info["summary"]
