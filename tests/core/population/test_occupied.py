"""Whole runs on the cases of tests/cases that are about people."""

from pathlib import Path

import pandas as pd
import pytest

from venice_sim import api
from venice_sim.tests import checker, town
from venice_sim.tests.people import NEUTRAL, table
from venice_sim.tests.venetian import venetian_words

CASES = Path(__file__).parents[2] / "cases"
STREETS = CASES / "streets.geojson"


def run_case(folder, name, fields=None, **settings):
    feedback, said = town.messages()
    summary = api.run(
        folder / f"{name}.gpkg",
        register=CASES / f"{name}.csv",
        network=STREETS,
        fields=fields,
        settings=api.Settings(**settings),
        feedback=feedback,
    )
    return api.read_run(summary.path), "\n".join(said)


def stays_at_work(run, agent_id):
    stays = run.table("stays")
    return stays[(stays.agent_id == agent_id) & (stays.activity == "SHOP") & (stays["mode"] != "AT_DETOUR")]


def test_an_occupation_is_not_a_shop(tmp_path):
    run, said = run_case(tmp_path, "english")
    agents = run.table("agents").set_index("role")
    others = agents.drop("merchant")
    assert others.work.to_dict() == {
        "widow": "none",
        "gentleman": "none",
        "labourer": "elsewhere",
        "servant": "elsewhere",
        "clergyman": "elsewhere",
        "58220": "unknown",
    }
    assert set(others.role_basis) == {"attested"}
    assert set(run.table("shops").agent_id) == set(agents.agent_id["merchant"])
    assert set(run.table("places").source_rows).isdisjoint(others.source_rows)
    assert "6 merchants under 6 names, and 6 people who keep no shop. Of 12 rows, 12 are theirs" in said
    assert not venetian_words(said)

    labourer = others.loc["labourer"]
    assert labourer.workplace_basis == "assigned"
    assert stays_at_work(run, labourer.agent_id).distance(labourer.geometry).min() > 50
    assert stays_at_work(run, others.agent_id["widow"]).empty
    (publican,) = agents.agent_id[agents.trade == "tavern keeper"]
    assert stays_at_work(run, publican).end_s.max() > 20 * town.HOUR
    assert all(passed for passed, _finding in checker.check(run.path, STREETS).values())


def test_a_census_has_its_households_and_no_invented_people(tmp_path):
    run, _ = run_case(tmp_path, "census", population="city")
    agents = run.table("agents").set_index("name")
    assert len(agents) == 7
    assert agents.role[["Will Dale", "Paul Cedar"]].tolist() == ["porter", "physician"]
    ambers = agents[agents.index.str.endswith("Amber")]
    assert set(ambers.household_id) == {agents.agent_id["John Amber"]}
    assert (ambers.relation == "head").sum() == 1


def test_he_walks_to_a_recorded_workplace_and_the_run_repeats(tmp_path):
    run, _ = run_case(tmp_path, "home_work", {"home_x": "home_lon", "home_y": "home_lat"})
    (hal,) = run.table("agents").itertuples()
    assert (hal.role, hal.workplace_basis, hal.commute_m) == ("clerk", "attested", 430)
    assert stays_at_work(run, hal.agent_id).distance(hal.geometry).min() > 400
    assert run.table("shops").empty
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))


def test_two_addresses_are_two_shops(tmp_path):
    run, _ = run_case(tmp_path, "two_addresses")
    shops = run.table("shops").query("name == 'Fay Twoshops'")
    assert list(shops.row_id) == ["row-1", "row-1/2"]
    assert stays_at_work(run, "M-row-1").geometry.nunique() == 2


def test_a_year_takes_its_rows_and_lists_the_others(tmp_path):
    run, _ = run_case(tmp_path, "years", year=1830)
    assert list(run.table("agents").source_rows) == ["row-3"]
    assert list(run.table("places").source_rows) == ["row-3"]
    assert sorted(run.table("left_out").row_id) == ["row-1", "row-2", "row-4"]

    register = api.read_register(api.read_table(CASES / "years.csv"))
    feedback, said = town.messages()
    api.resolve_merchants(register, feedback=feedback)
    assert any("4 years (1816, 1830, 1860, 1908)" in message for message in said)
    with pytest.raises(api.InputError, match="Choose one of 1816, 1830, 1860, 1908"):
        api.resolve_merchants(register, settings=api.Settings(year=1831))


def test_the_order_of_the_rows_changes_nothing(tmp_path):
    one, other = (run_case(tmp_path, name)[0] for name in ("order_a", "order_b"))
    for name in ("stays", "trips", "decisions"):
        pd.testing.assert_frame_equal(one.table(name), other.table(name))


def test_someone_who_cannot_reach_an_assigned_workplace_works_at_home(tmp_path):
    register = table("id;name;trade;at\n1;Ann Ash;labourer;50\n2;Bob Oak;baker;450")
    streets = town.network(((0, 0), (100, 0)), ((400, 0), (500, 0)))
    feedback, said = town.messages()
    summary = api.run(
        tmp_path / "a.gpkg", register=register, network=streets, assumptions=NEUTRAL, feedback=feedback
    )
    run = api.read_run(summary.path)
    assert not stays_at_work(run, "H-1").empty
    assert "out of reach for 1 person, so the work is done at home: H-1." in "\n".join(said)
    assert summary.left_out == len(run.table("left_out")) == 0
