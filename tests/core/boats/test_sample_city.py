"""The boats of a whole city."""

import pytest

from venice_sim import api
from venice_sim.tests import afloat, checker, town
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY


def test_every_kind_of_boat_is_under_way_and_keeps_the_rules(inhabited):
    laden = inhabited.table("voyages").query("passengers > 0 or load_id != ''")
    assert set(laden.kind) == {"gondola", "hire", "cargo", "ferry"}
    assert afloat.faults(inhabited) == []
    passed, finding = checker.check_boats(checker.Run(inhabited.path, SAMPLE_CITY / "sample_streets.geojson"))
    assert passed, finding


def test_shops_that_get_their_flour_by_boat_do_not_send_for_it(inhabited):
    assert "flour" in set(inhabited.table("loads").query("outcome == 'delivered'").goods)
    assert inhabited.table("trips").query("purpose == 'supplies' and doing.str.contains('flour')").empty


@pytest.mark.thorough
def test_the_rules_hold_in_social_life_too(tmp_path):
    settings = api.Settings(population="city", social=True)
    run = api.read_run(api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, settings=settings).path)
    assert run.table("voyages").passengers.sum()
    assert afloat.faults(run) == []


@pytest.fixture(scope="module")
def heads(tmp_path_factory):
    path = tmp_path_factory.mktemp("heads") / "run.gpkg"
    return api.read_run(api.run(path, data=SAMPLE_CITY, settings=api.Settings(population="city")).path)


def test_a_run_with_boats_repeats_exactly(heads, tmp_path):
    assert len(heads.table("voyages"))
    town.assert_same_tables(heads, api.read_run(api.repeat_run(heads.path, tmp_path / "again.gpkg").path))


@pytest.mark.thorough
def test_the_boats_are_the_same_when_everyone_keeps_in_step(heads, tmp_path):
    settings = api.Settings(population="city", record_decisions="all")
    in_step = api.read_run(api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, settings=settings).path)
    for table in ("voyages", "loads"):
        assert in_step.table(table).equals(heads.table(table))
