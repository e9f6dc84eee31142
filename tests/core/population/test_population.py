"""The whole city, samples, and synthetic members."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.town import house, row
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.core.population.sampling import sample

CITY = api.Settings(population="city")
PEOPLE = town.layer(
    town.persona(
        f"a{n:03}", trade="baker" if n < 80 else "smith" if n < 99 else "gilder", sestiere="NS"[n % 2]
    )
    for n in range(100)
)


def drawn(totals=None, **settings):
    return sample(PEOPLE, totals and pd.DataFrame(totals), api.Settings(**settings), api.Feedback())


def test_roles_are_read_where_the_register_speaks_and_every_row_is_accounted_for():
    register = town.register(
        row("Nane Bon", 0, trade="BARBIER"),
        house("Reverendo Piero Zen", 100),
        house("Momolo Garbo", 200),
        row("Momolo Garbo", 260, kind="TRAGHETTO", function="Libertà di traghetto"),
        row("Giacomo Allegri", 300, kind="OTHER", function="Osteria del Capelo"),
        row("Giulio Tabacco", 400, kind="OTHER", function="Posta di Bologna"),
        house("Zuanne Rossi", 500),
        house("Zuanne Rossi", 520),
        house("vuota", 600),
        row("Marco Moro", 700, kind="MAGAZZINO"),
    )
    result = api.resolve_merchants(register, settings=CITY)
    people = result.merchants.set_index("source_rows")
    attested = {
        "r1": "merchant",
        "r2": "priest",
        "r3;r4": "ferryman",
        "r5": "merchant",
        "r6": "keeper of a post",
    }
    assert dict(people.query("role_basis == 'attested'").role) == attested
    assert list(people.query("role_basis == 'assigned'").index) == ["r7", "r8"]
    assert (people.shop_rows["r3;r4"], people.home_row["r3;r4"], set(people.evidence)) == (
        "r4",
        "r3",
        {"attested"},
    )
    assert list(result.left_out.row_id) == ["r9", "r10"]


def test_a_user_adds_a_role_without_code_and_shares_are_kept(tmp_path):
    roles = 'women = "^anna"\n[role.glassblower]\nmen = 3\nworks_at = "FORNACE"\n'
    roles += 'opens = "05:00"\ncloses = "13:00"\n'
    (tmp_path / "roles.toml").write_text(roles + "[role.idler]\nmen = 1\nwomen = 1\nmember = 1")
    rows = [house(f"{'Anna' if n < 20 else 'Piero'} Zen", n) for n in range(420)]
    register = town.register(row("Nane Bon", 0), row("", 300, kind="FORNACE"), *rows)
    own = {"settings": CITY, "assumptions": api.Assumptions(tmp_path)}
    people = api.generate_personas(api.resolve_merchants(register, **own).merchants, **own)
    blowers = people.query("role == 'glassblower'")
    assert 270 < len(blowers) < 330
    assert (set(blowers["name"]), set(blowers.shop_rows)) == ({"Piero Zen"}, {"r2"})
    assert blowers.routine.str.contains("SHOP").all()
    assert not people.query("role == 'idler'").routine.str.contains("SHOP").any()


def test_a_stratified_sample_has_every_group_and_weighs_up_to_it():
    people, table = drawn(agents=11, stratify="trade")
    assert dict(people.trade.value_counts()) == {"baker": 8, "smith": 2, "gilder": 1}
    assert list(table.weighted) == list(table.target) == [80, 1, 19]


@given(st.integers(1, 120), st.sampled_from(["none", "trade", "sestiere"]))
def test_a_sample_has_its_size_and_holds_every_smaller_one(count, stratify):
    small, large = (set(drawn(agents=size, stratify=stratify)[0].agent_id) for size in (count, count + 3))
    assert len(small) == min(count, 100)
    assert small <= large


def test_a_sample_is_fitted_to_crossing_totals():
    totals = {"trade": ["Baker", "smith", "gilder", "", ""], "sestiere": ["", "", "", "N", "S"]}
    people, table = drawn(totals | {"total": [500, 490, 10, 300, 700]}, agents=30)
    assert list(table.weighted) == pytest.approx([500, 490, 10, 300, 700], rel=0.001)
    assert people.weight[people.sestiere == "S"].sum() == pytest.approx(700, rel=0.001)
    assert 13 <= (people.trade == "smith").sum() <= 16


def test_a_target_that_cannot_be_met_is_named():
    feedback, said = town.messages()
    sample(PEOPLE, pd.DataFrame({"trade": ["baker", "doge"], "total": [9, 1]}), api.Settings(), feedback)
    assert "misses its target for doge" in said[0]
    with pytest.raises(api.InputError, match="line 2 has no total"):
        drawn({"trade": ["baker"], "total": ["many"]})


@pytest.mark.thorough
def test_households_are_filled_with_members_who_say_that_they_are_synthetic(tmp_path):
    settings = api.Settings(population="city", agents=20, fill_to=70, stratify="sestiere")
    run = api.read_run(api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, settings=settings).path)
    people = run.table("agents").set_index("agent_id")
    members = people.query("evidence == 'synthetic'")
    assert (len(people), len(members)) == (70, 50)
    assert not members.query("role == 'spouse'").household.duplicated().any()
    assert set(members.query("role == 'child'").index).isdisjoint(run.table("decisions").agent_id)
    assert list(members.geometry) == list(people.geometry[members.household])
    assert list(members.weight) == list(people.weight[members.household])
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))
