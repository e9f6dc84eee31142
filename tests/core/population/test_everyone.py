"""Whole households, staffed shops, and choosing among them."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests.town import house, register, row
from venice_sim.venice_sim_plugin.core.base.about import FROZEN
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

HOUSEHOLDS = api.Assumptions().texts["households.toml"]


def surname(number):
    return "Bel" + "".join("aeioubcdfg"[int(digit)] for digit in f"{number:04}")


def neighbours(count, **more):
    return [
        house(f"Piero {surname(n)}", n * 3 % 900, 20 + n // 300, **{"an_rendi": 20} | more)
        for n in range(count)
    ]


def everyone(*rows, seed=1, assumptions=None):
    options = api.Settings(population="everyone", seed=seed)
    return api.resolve_merchants(register(*rows), settings=options, assumptions=assumptions).merchants


@pytest.mark.thorough
@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_households_are_possible_and_every_invented_member_says_so(seed):
    heads = [house("Reverendo Marco Zanon", 10), house("Lucia Casato vedova", 20, an_rendi=400)]
    people = everyone(row("Nane Bon", 0, trade="BARBIER"), *heads, *neighbours(60), seed=seed)
    invented = people[people.evidence == "synthetic"]
    assert invented.name.str.contains(r"\(invented\)").all()
    assert set(people[people.evidence == "attested"].relation) == {"head"}
    assert people.agent_id.is_unique
    assert (people.query("age < 12").role == "child").all()
    for _, household in people.groupby("household_id"):
        (head,) = household.query("relation == 'head'").itertuples()
        wives = household.query("relation == 'spouse'")
        assert len(wives) <= (head.sex == "male" and head.role != "priest")
        assert set(household.source_rows) == {head.source_rows}
        assert household.geometry.geom_equals(head.geometry).all()
        mothers_age = head.age if wives.empty else wives.age.item()
        assert (mothers_age - household.query("relation == 'child'").age).between(21, 42).all()
    assert "child" not in set(people.query("household_id == 'H-r2'").relation)
    assert (people.query("household_id == 'H-r3'").relation == "servant").sum() == 8


def test_shops_have_staff_in_the_guilds_proportions():
    ovens = [row(f"Nane {surname(n)}", n * 7, trade="FORNER") for n in range(124)]
    dealers = [row(f"Marco {surname(n)}", n * 7, 9, trade="STRAZZAROL") for n in range(114)]
    people = everyone(*ovens, *dealers, *neighbours(900))
    staff = people.groupby(["trade", "role"]).size()
    assert staff["oven keeper", "journeyman"] == pytest.approx(2 * 149, rel=0.06)
    assert staff["oven keeper", "apprentice"] == pytest.approx(2 * 22, rel=0.25)
    assert staff["second-hand dealer", "apprentice"] == pytest.approx(2 * 42, rel=0.12)
    assert ("second-hand dealer", "journeyman") not in staff

    keeper_of = people.query("role == 'merchant'").set_index("workplace_id").household_id
    apprentices = people.query("role == 'apprentice'")
    assert list(apprentices.household_id) == list(keeper_of[apprentices.workplace_id])
    assert set(people.query("role == 'journeyman'").sex) == {"male"}


def test_a_shop_with_no_tenant_gets_a_hand_unless_it_is_vacant():
    shops = [row("", 100, trade="FRUTARIOL"), row("vuota", 200, trade="FRUTARIOL")]
    people = everyone(row("Nane Bon", 0, trade="BARBIER"), *shops, *neighbours(40))
    assert {"r1", "r2", "r3"} & set(people.workplace_id) == {"r1", "r2"}
    assert set(people.query("workplace_id == 'r2'").role_basis) == {"assigned"}


def test_an_unknown_home_is_drawn_among_the_houses_with_no_tenant_and_marked():
    people = everyone(row("Nane Bon", 0, trade="BARBIER"), house("", 90), *neighbours(20))
    barber = people.set_index("agent_id").loc["M-r1"]
    assert (barber.home_basis, barber.home_row, barber.lives_at_shop) == ("drawn", "r2", "unknown")


def test_the_users_own_numbers_shape_the_households():
    childless = api.Assumptions(texts={"households.toml": HOUSEHOLDS.replace("a_year = 0.17", "a_year = 0")})
    rows = row("Nane Bon", 0, trade="BARBIER"), *neighbours(40)
    assert "child" in set(everyone(*rows).relation)
    assert "child" not in set(everyone(*rows, assumptions=childless).relation)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"households.toml": ""}, "needs households.toml"),
        (
            {"roles.toml": (FROZEN / "assumptions/roles.toml").read_text("utf-8")},
            "apprentice, which roles.toml",
        ),
        ({"households.toml": HOUSEHOLDS.replace("[21, 42]", "[42, 21]")}, "the smaller first"),
        ({"households.toml": HOUSEHOLDS.replace("married =", "maried =")}, "you may mean 'married'"),
    ],
)
def test_unusable_assumptions_are_refused_with_the_cause(texts, message):
    with pytest.raises(api.InputError, match=message):
        everyone(row("Nane Bon", 0, trade="BARBIER"), assumptions=api.Assumptions(texts=texts))


def test_the_work_that_no_register_shows_is_there(inhabited):
    people = inhabited.table("agents")
    assert {"Arsenal worker", "fisherman", "fish seller", "greens seller", "spinner", "laundress"} <= set(
        people.role
    )
    assert set(people.query("role == 'Arsenal worker'").workplace) == {"the Arsenal"}
    assert 3 < len(people) / people.household_id.nunique() < 5


def test_a_home_keeps_its_name_while_someone_works_there(inhabited):
    stays = inhabited.table("stays").merge(inhabited.table("agents")[["agent_id", "role"]])
    at_home = stays.query("role == 'homemaker' and activity in ('HOME', 'SHOP') and mode == 'ROUTINE'")
    assert set(at_home.activity) == {"HOME", "SHOP"}
    assert (at_home.groupby("agent_id").place.nunique() == 1).all()


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    "choice", [{"agents": 200}, {"trade": "baker"}, {"only": "SYN-0032"}, {"parish": "Ghetto"}]
)
def test_any_choice_takes_whole_households(inhabited, tmp_path, choice):
    options = api.Settings(population="everyone", **choice)
    summary = api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, settings=options, reuse=True)
    chosen = api.read_run(summary.path).table("agents")
    city = inhabited.table("agents")
    assert 0 < len(chosen) < len(city) / 4
    assert set(chosen.agent_id) == set(city[city.household_id.isin(chosen.household_id)].agent_id)
    assert (chosen.groupby("household_id").weight.nunique() == 1).all()
    if "agents" in choice:
        assert len(chosen) == pytest.approx(200, rel=0.25)
        assert chosen.weight.sum() == pytest.approx(len(city), rel=0.25)


@pytest.mark.thorough
def test_totals_count_people_although_households_are_drawn(tmp_path):
    totals = pd.DataFrame({"role": ["child", "spinner"], "total": [2000, 500]})
    options = api.Settings(population="everyone", agents=400)
    run = api.read_run(api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, totals=totals, settings=options).path)
    weighted = run.table("agents").groupby("role").weight.sum()
    assert list(weighted[totals.role]) == pytest.approx([2000, 500], rel=0.01)
    assert list(run.table("sample").weighted) == pytest.approx([2000, 500], rel=0.01)


def test_whole_households_cannot_be_filled_further():
    with pytest.raises(api.InputError, match="whole households already"):
        api.Settings(population="everyone", fill_to=5000)


@pytest.mark.parametrize(
    ("tenant", "role", "trade"),
    [
        ("Nicolò Manuzzi orese", "tradesman", "goldsmith"),
        ("Vescovo Antonio Nani", "priest", "priest"),
        ("Reverendo Zuanne Bezzi per la madre", "priest", "priest"),
    ],
)
def test_a_householder_is_what_the_name_says(tenant, role, trade):
    people = everyone(row("Nane Bon", 0, trade="BARBIER"), house(tenant, 50))
    head = people.set_index("agent_id").loc["H-r2"]
    assert (head.role, head.trade, head.sex, head.role_basis) == (role, trade, "male", "attested")


def test_a_surname_makes_no_priest_in_the_ghetto_and_friars_are_no_household():
    heads = house("Abram Sacerdote", 50, parish="Ghetto"), house("Reverendi Padri Becchini", 90)
    people = everyone(row("Nane Bon", 0, trade="BARBIER"), *heads)
    assert set(people.household_id) == {"M-r1", "H-r2"}
    assert "priest" not in set(people.role)


def test_a_nobleman_who_rents_a_shop_keeps_his_rank_and_his_wife_does_not_sew():
    shops = [row(f"Nobil Homo Ser Piero {surname(n)}", 9 * n, trade="BARBIER", an_rendi=9) for n in range(9)]
    people = everyone(*shops)
    assert set(people["rank"]) == {"noble"}
    assert set(people.query("relation == 'spouse'").role) == {"patrician"}
