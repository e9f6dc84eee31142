"""The inhabited city, on the real register."""

import pytest

from venice_sim import api
from venice_sim.tests import life


@pytest.fixture(scope="module")
def register(extract):
    return api.read_register(api.read_table(extract))


def test_each_named_tenant_of_an_oven_or_bakery_bakes_or_is_listed(register):
    result = api.resolve_merchants(register)
    ovens = register[
        register.function.str.contains(r"\bforno\b|pistor", case=False) & (register.tenant != "")
    ]
    trade_of = result.merchants.set_index("agent_id").trade
    ovens = ovens.merge(result.fates, left_on="id", right_on="row_id")
    is_listed = ovens["id"].isin(result.left_out.row_id)
    assert (is_listed | (ovens.agent_id != "")).all()
    bakes = ovens.agent_id.map(trade_of).isin(["baker", "oven keeper"])
    assert (is_listed | bakes)[ovens.sestiere == "Cannaregio"].all()
    assert trade_of["M-X-21442"] == "baker"
    assert list(result.merchants.query("source_rows == 'X-03761'").name) == ["Pietro Gritti", "Zuanne Gritti"]


def test_a_weekend_of_a_parish_keeps_the_rules(venice, check_run, tmp_path):
    settings = api.Settings(population="everyone", parish="San Cassiano", start="1740-06-11", days=2)
    run = api.read_run(api.run(tmp_path / "run.gpkg", data=venice, settings=settings).path)
    check_run(run.path)
    alone, leg_count = life.legs_of_children_alone(run)
    assert leg_count
    assert alone.empty
    assert len(run.table("purchases"))
    assert life.impossible_purchases(run).empty
