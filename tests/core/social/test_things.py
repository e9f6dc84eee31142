"""Ovens, stocks and tables, and what customers do when a shop lets them down."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import ALWAYS, AT_HOME, assert_same_past, assert_sound, live, member
from venice_sim.tests.town import HOUR

BREAD = """[[custom]]
name = "Bread"
role = "porter"
from = "09:00"
until = "11:00"
minutes = 6
buys = "bread"
to = "bread oven"
pick = "nearest"
"""
RESOLUTE = ALWAYS | {"tries_elsewhere = 0.7": "tries_elsewhere = 1", "shuns = 0.7": "shuns = 1"}
COLD_OVEN = (
    '[[state]]\nat = "near"\ntext = "The oven is cold."\nthing = "oven"\nis = "cold"\nuntil = "12:00"\n'
)


def two_ovens(folder, story="", habits=RESOLUTE, customers=1, **settings):
    ovens = {"near": 300, "next": 450}
    people = [member(f"c{n}", 10 + 30 * n, "head", role="porter", routine=AT_HOME) for n in range(customers)]
    people += [
        member(name, x + 600, "head", shop=x, trade="oven keeper", workplace_id=name, shop_rows=name)
        for name, x in ovens.items()
    ]
    places = [
        town.place(name, x, 5, "shop", english="bread oven", source_rows=name) for name, x in ovens.items()
    ]
    return live(
        folder, people, story, places, habits, files={"customs.toml": BREAD}, customs="on", **settings
    )


def states(run, place_id, thing):
    rows = run.table("things").query("place_id == @place_id and thing == @thing")
    return list(zip(rows.time_s, rows.state, strict=True))


def errands(run):
    stays = run.table("stays").query("purpose == 'shopping'")
    return list(zip(stays.start_s // (24 * HOUR), stays.place_id, strict=True))


def test_an_oven_is_lit_by_its_keeper_seen_by_a_customer_and_goes_out(tmp_path):
    run = two_ovens(tmp_path)
    _, lit, cold = states(run, "near", "oven")
    assert lit == (8 * HOUR, "lit")
    assert cold[1] == "cold"
    assert cold[0] > 18 * HOUR
    assert "The oven was lit at near." in set(run.table("memories").query("agent_id == 'c0'").text)
    assert list(run.table("purchases").place_id) == ["near"]


def test_a_customer_who_gets_no_bread_goes_elsewhere_at_once_and_next_day_and_says_why(tmp_path):
    run = two_ovens(tmp_path, COLD_OVEN, days=2)
    assert_sound(run)
    assert errands(run) == [(0, "near"), (0, "next"), (1, "next")]
    assert list(run.table("purchases").place_id) == ["next", "next"]
    memories = run.table("memories").query("agent_id == 'c0'").set_index("memory_id")
    changes = run.table("decisions").query("choice == 'next' and kind != 'plan'")
    assert list(changes.kind) == ["reaction", "errand"]
    assert {memories.kind[int(because)] for because in changes.because} == {"sold_out"}


@pytest.mark.parametrize("switch", ["memory", "planning"])
def test_without_memory_or_planning_the_customer_goes_back_to_the_same_shop(tmp_path, switch):
    assert errands(two_ovens(tmp_path, COLD_OVEN, days=2, **{switch: "off"}))[-1] == (1, "near")


def test_a_shop_runs_out_which_becomes_news_and_it_is_stocked_again_overnight(tmp_path):
    short = RESOLUTE | {"margin = [0.85, 1.4]\nspare = 1\nneeds": "margin = [0.5, 0.5]\nspare = 0\nneeds"}
    run = two_ovens(tmp_path, habits=short, customers=4, days=2)
    first_day = run.table("purchases").query(f"time_s < {24 * HOUR} and place_id == 'near'")
    assert len(first_day) == 2
    assert states(run, "near", "bread")[:3] == [
        (0, "in stock"),
        (first_day.time_s.max(), "sold out"),
        (24 * HOUR, "in stock"),
    ]
    assert "They have run out of bread at near." in set(run.table("items").text)


def test_a_fire_may_start_by_itself_and_then_empties_the_shop(tmp_path):
    run = two_ovens(tmp_path, habits=RESOLUTE | {"chance = 0.002": "chance = 1"})
    assert_sound(run)
    assert "on fire" in dict(states(run, "near", "oven")).values()
    assert "The chimney has caught fire at near." in set(run.table("knowledge").as_known)
    assert "looking on" in set(run.table("stays").query("agent_id == 'near'").doing)


def test_a_branch_rewrites_a_thing_and_one_that_is_not_there_is_refused(tmp_path):
    run = two_ovens(tmp_path)
    out = tmp_path / "branch.gpkg"
    more = {"place": "near", "minutes": 240, "closes": False, "thing_state": "sold out"}
    branch = api.read_run(
        api.branch_run(run.path, out, 8 * HOUR + 1800, "No bread.", thing="bread", **more).path
    )
    assert_same_past(run, branch, 8 * HOUR + 1800)
    assert "near" not in set(branch.table("purchases").place_id)
    assert states(branch, "near", "bread")[1:] == [
        (8 * HOUR + 1800, "sold out"),
        (12 * HOUR + 1800, "in stock"),
    ]
    assert "At near: No bread." in set(branch.table("knowledge").as_known)
    assert "go" not in set(branch.table("decisions").choice)
    with pytest.raises(api.InputError, match=r"no 'anvil' at near, where the run knows of oven, bread"):
        api.branch_run(run.path, out, 8 * HOUR, "No anvil.", thing="anvil", **more)


def test_a_household_lays_its_table_for_each_meal_and_talks_at_it(tmp_path):
    run = live(
        tmp_path, [member("a", 10, "head", routine=AT_HOME), member("a+1", 10, "spouse", routine=AT_HOME)]
    )
    changes = states(run, "home-a", "table")
    assert [state for _, state in changes] == ["bare", "laid", "bare", "laid", "bare"]
    starts = run.table("conversations").query("occasion == 'table'").start_s
    assert len(starts)
    assert (starts.between(changes[1][0], changes[2][0]) | starts.between(changes[3][0], changes[4][0])).all()
