"""What households and shops need, who goes for it, and what is bought from whom."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import life, town
from venice_sim.tests.town import HOUR, persona, place

DAY = 24 * HOUR
AT_HOME = "05:00-22:00 HOME"
BREAD = """[[custom]]
name = "Bread"
each = "household"
from = "08:00"
until = "12:00"
minutes = 10
over = "HOME"
buys = "bread"
to = "bakery"
"""
SCHOOL = """[[custom]]
name = "School"
each = "household"
party = "escorted"
age = "7-11"
from = "08:00"
until = "13:00"
minutes = 120
over = "HOME, FREE_TIME"
within_m = 800
purpose = "school"
to = "school"
"""


def member(household, number, relation, age, x=0, routine=AT_HOME, **more):
    agent_id = f"{household}+{number}" if number else household
    traits = {"household_id": household, "relation": relation, "age": age, "sex": "female"}
    role = {"role": "child" if age < 14 else "householder", "trade": "householder"}
    return persona(agent_id, home=(x, 5), shops=[(x, 5)], routine=routine, **traits | role | more)


def baker(name, x, hours="05:00-20:00", **more):
    work = {"role": "merchant", "trade": "baker", "shop_rows": name, "workplace_id": name}
    return member(name, 0, "head", 40, x, routine=f"{hours} SHOP", **work | more)


def bakery(name, x, **more):
    return place(f"P-{name}", x, 5, kind="shop", english="bakery", source_rows=name, **more)


def live(tmp_path, people, places, customs, **options):
    summary = api.simulate(
        *(town.layer(people), town.high_street(), town.layer(places), tmp_path / "run.gpkg"),
        settings=api.Settings(**{"detours_a_day": 0, "late_share": 0} | options),
        assumptions=api.Assumptions(texts={"customs.toml": customs}),
    )
    return api.read_run(summary.path)


def test_one_member_goes_for_the_household_and_the_purchase_says_what_and_from_whom(tmp_path):
    family = [member("a", 0, "head", 50), member("a", 1, "servant", 20), member("a", 2, "child", 9)]
    customs = f"[who_goes]\nservant = 9\n{BREAD}"
    run = live(tmp_path, [*family, baker("b", 300)], [bakery("b", 300)], customs, days=60)
    purchases = run.table("purchases")
    assert sorted(purchases.time_s // DAY) == list(range(60))  # and so none of the baker's own household
    assert set(zip(purchases.keeper_id, purchases.goods, purchases.place_id, strict=True)) == {
        ("b", "bread", "P-b")
    }
    assert set(purchases.customer_id) == {"a", "a+1"}
    assert (purchases.customer_id == "a+1").mean() == pytest.approx(0.9, abs=0.1)
    assert set(run.table("trips").purpose) == {"shopping"}


def test_whoever_is_free_goes(tmp_path):
    at_work = member("a", 0, "head", 50, routine="06:00-18:00 SHOP", workplace_id="yard")
    people = [at_work, member("a", 1, "spouse", 45), baker("b", 300)]
    run = live(tmp_path, people, [bakery("b", 300)], f"[who_goes]\nhead = 99\n{BREAD}", days=5)
    assert list(run.table("purchases").customer_id) == ["a+1"] * 5


def test_people_choose_by_distance_and_mostly_return_to_their_own_shop(tmp_path):
    households = [member(f"h{number}", 0, "head", 40, 1000) for number in range(150)]
    shops = {"near": 1100, "far": 1100 + 126}  # a minute and a half further, which halves its chance
    people = [*households, *(baker(name, x) for name, x in shops.items())]
    run = live(tmp_path, people, [bakery(name, x) for name, x in shops.items()], BREAD, days=10)
    went_near = (
        (run.table("purchases").keeper_id == "near").groupby(run.table("purchases").customer_id).mean()
    )
    assert went_near.mean() == pytest.approx(2 / 3, abs=0.08)
    assert (went_near - 0.5).abs().mean() + 0.5 > 0.88


@pytest.mark.parametrize("social", ["off", "on"])
def test_customers_pass_over_a_shop_that_is_shut_or_unminded(tmp_path, social):
    bakers = [baker("asleep", 100, hours="13:00-20:00"), baker("shut", 150), baker("open", 900)]
    places = [bakery("asleep", 100), bakery("shut", 150, opens="13:00", closes="20:00"), bakery("open", 900)]
    run = live(tmp_path, [member("a", 0, "head", 40), *bakers], places, BREAD, days=4, social=social)
    assert run.table("purchases")[["keeper_id", "goods"]].to_numpy().tolist() == [["open", "bread"]] * 4


def test_nothing_is_bought_while_the_keeper_has_stepped_out(tmp_path):
    away = '[[custom]]\nname = "Away"\ntrade = "baker"\nto = "inn"\n'
    away += 'from = "07:00"\nuntil = "13:00"\nminutes = 350\n'
    people = [member("a", 0, "head", 40), baker("b", 300)]
    run = live(tmp_path, people, [bakery("b", 300), place("inn", 400)], away + BREAD)
    assert "P-b" in set(run.table("stays").place_id)
    assert run.table("purchases").empty


def test_a_shops_runner_fetches_its_supplies_and_the_staff_serve(tmp_path):
    flour = BREAD.replace('"household"', '"workplace"\ntrade = "baker"').replace('"HOME"', '"SHOP"')
    flour = flour.replace("bread", "flour").replace('"bakery"', '"P-m"\npurpose = "supplies"')
    boy = baker("b", 300) | {"agent_id": "b+1", "relation": "apprentice", "role": "apprentice", "age": 14}
    hand = baker("m", 800, trade="grain dealer", role="journeyman")
    customs = f"[who_goes]\napprentice = 5\n{flour}"
    run = live(tmp_path, [baker("b", 300), boy, hand], [bakery("b", 300), bakery("m", 800)], customs, days=3)
    assert (
        run.table("purchases")[["customer_id", "keeper_id", "goods"]].to_numpy().tolist()
        == [["b+1", "m", "flour"]] * 3
    )
    assert set(run.table("trips").purpose) == {"supplies"}


def test_on_a_half_day_a_shop_serves_until_noon(tmp_path):
    customs = BREAD.replace('until = "12:00"', 'until = "18:00"')
    people = [*(member(f"h{number}", 0, "head", 40) for number in range(30)), baker("b", 300)]
    shop = bakery("b", 300, days="not sun", half_days="sun")
    times = live(tmp_path, people, [shop], customs, start="1740-06-05", days=2).table("purchases").time_s
    assert 0 < times[times < DAY].max() < 12 * HOUR < times.max() - DAY


ROUTINES = [AT_HOME, "05:00-09:00 HOME; 09:00-22:00 FREE_TIME", "07:00-10:00 SHOP; 10:00-10:30 TRAVEL_HOME"]


@pytest.mark.thorough
@settings(max_examples=12)
@given(st.lists(st.sampled_from(ROUTINES), min_size=1, max_size=3), st.integers(0, 99))
def test_a_small_child_is_never_out_alone(tmp_path_factory, routines, seed):
    mass = SCHOOL.replace("escorted", "together").replace('age = "7-11"\n', "").replace('"13:00"', '"20:00"')
    customs = SCHOOL + mass.replace("School", "Mass") + BREAD + BREAD.replace('each = "household"\n', "")
    grown = [
        member("a", number, "relative", 30, routine=routine) | {"shops": persona(shops=[(1500, 5)])["shops"]}
        for number, routine in enumerate([*routines, AT_HOME], 1)
    ]
    people = [*grown, member("a", 8, "child", 8), member("a", 9, "child", 3), baker("b", 300)]
    places = [bakery("b", 300), place("school", 700, kind="other"), place("inn", 1200)]
    run = live(tmp_path_factory.mktemp("run"), people, places, customs, days=3, seed=seed, detours_a_day=2)
    alone, leg_count = life.legs_of_children_alone(run)
    assert leg_count
    assert alone.empty


def test_a_child_is_brought_to_school_and_fetched_or_else_stays_at_home(tmp_path):
    people = [member("a", 0, "head", 40), member("a", 1, "child", 8), member("z", 1, "child", 8, 50)]
    run = live(tmp_path, people, [place("school", 700, kind="other")], SCHOOL)
    visits = run.table("stays").query("state == 'visiting'").sort_values(["agent_id", "start_s"])
    assert list(visits.agent_id) == ["a", "a", "a+1"]
    assert list(visits.doing.str.split().str[0]) == ["bringing", "fetching", "visiting"]


def test_those_who_avoid_a_kind_of_place_make_no_detour_to_it(tmp_path):
    idle = {"routine": "05:00-22:00 FREE_TIME"}
    people = [member("woman", 0, "head", 40, **idle), member("man", 0, "head", 40, sex="male", **idle)]
    places = [place("inn", 100), place("church", 200, kind="religious")]
    customs = '[[avoid]]\nsex = "female"\nkinds = "hospitality"\n'
    visited = town.visits(live(tmp_path, people, places, customs, days=10, detours_a_day=2))
    assert visited.groupby("agent_id").place_id.agg(set).to_dict() == {
        "man": {"inn", "church"},
        "woman": {"church"},
    }


def test_patricians_go_to_council_by_the_season(tmp_path):
    noble = {"role": "patrician", "trade": "patrician", "rank": "noble"}
    people = [member(f"h{n}", 0, "head", 40, sex="male", **noble) for n in range(9)] + [
        member("w", 0, "head", 40, **noble)
    ]
    customs = api.Assumptions().texts["customs.toml"]
    for start, hour in (("1740-06-12", 8), ("1740-11-06", 12)):
        stays = live(tmp_path, people, [place("the Doge's Palace", 500)], customs, start=start).table("stays")
        council = stays.query("doing == 'in the Great Council'")
        assert set((council.start_s / HOUR).round()) == {hour}
        assert "w" not in set(council.agent_id)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"household"', '"family"', "not one of person, household, workplace"),
        ("buys", 'party = "together"\nbuys', "within_m"),
        ("buys", 'age = "young"\nbuys', "such as 7-11"),
        ("buys", 'months = "May"\nbuys', "such as 6 or 10-3"),
    ],
)
def test_a_faulty_need_is_refused(old, new, message):
    with pytest.raises(api.InputError, match=message):
        api.Assumptions(texts={"customs.toml": BREAD.replace(old, new)})


def test_the_inhabited_sample_city_is_sound(inhabited):
    alone, leg_count = life.legs_of_children_alone(inhabited)
    assert leg_count > 500
    assert alone.empty
    assert len(inhabited.table("purchases")) > 2000
    assert life.impossible_purchases(inhabited).empty
    trips = inhabited.table("trips")
    assert {"home", "work", "shopping", "supplies", "school", "worship", "leisure", "detour"} <= set(
        trips.purpose
    )
    assert "" not in set(trips.purpose)
    assert {"baker", "fisherman"} <= set(trips.query(f"start_s < {4 * HOUR}").trade)


@pytest.mark.thorough
def test_the_inhabited_sample_city_repeats(inhabited, tmp_path):
    town.assert_same_tables(inhabited, api.read_run(api.repeat_run(inhabited.path, tmp_path / "b.gpkg").path))


def test_on_a_detour_people_buy_only_what_is_bought_in_passing(inhabited):
    detours = inhabited.table("stays").query("mode == 'AT_DETOUR'")
    bought = inhabited.table("purchases").merge(
        detours, left_on=["customer_id", "time_s"], right_on=["agent_id", "start_s"]
    )
    assert len(bought) > 0
    assert set(bought.goods) <= set(api.Assumptions().bought_in_passing.wanted)
