"""What becomes news by itself, how it fades and grows, and what else people have to say."""

import geopandas as gpd

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import ALWAYS, AT_HOME, NEWS, assert_sound, chain, live, member, person

QUARRELSOME = ALWAYS | {"chance = 0.01  ": "chance = 1  "}


def test_news_changes_in_the_telling_and_keeps_its_chain_of_sources(tmp_path):
    story = NEWS + 'retold = ["Two galleys are in.", "A fleet is in."]\n'
    run = live(tmp_path, chain(), story, habits=ALWAYS | {"garbles = 0.2": "garbles = 1"})
    knowers = api.spread_of_news(run).knowers
    assert knowers[["chain", "as_known"]].to_numpy().tolist() == [
        ["A", "A galley is in from Corfu."],
        ["A > B", "A galley is in from Corfu."],
        ["A > B > C", "Two galleys are in."],
    ]
    assert "I heard news from B: Two galleys are in." in set(run.table("memories").text)


def test_news_that_has_faded_is_no_longer_told(tmp_path):
    assert len(live(tmp_path, chain(), NEWS + "halving_h = 1\n").table("knowledge")) == 1
    assert len(live(tmp_path, chain(), NEWS).table("knowledge")) == 3


def test_news_of_a_person_is_told_only_to_those_who_know_them_if_remote_news_is_of_no_interest(tmp_path):
    story = '[[role]]\nname = "x"\nagent = "a"\n[[news]]\nwho = "x"\ntext = "{x} has bought a boat."\n'
    run = live(tmp_path, chain(), story, habits=ALWAYS | {"remote = 0.4": "remote = 0"})
    assert list(run.table("knowledge").agent_id) == ["a", "b"]


def test_a_quarrel_becomes_news_for_those_at_hand_and_rankles_with_the_two(tmp_path):
    run = live(tmp_path, [person(name, 10, routine=AT_HOME) for name in "abc"], habits=QUARRELSOME)
    item = run.table("items").iloc[0]
    first = run.table("conversations").sort_values("start_s").iloc[0]
    (witness,) = set("abc") - {first.agent_a, first.agent_b}
    assert (item.kind, item.text) == (
        "witnessed",
        f"{first.agent_a.upper()} and {first.agent_b.upper()} have had hard words.",
    )
    assert run.table("knowledge").query("item_id == @item.item_id")[
        ["agent_id", "how"]
    ].to_numpy().tolist() == [[witness, "seen"]]
    assert set(run.table("memories").query("kind == 'quarrel'").feeling) == {-1}
    assert "witnessed became news" in run.info["summary"]


def test_a_shut_street_is_news_to_those_who_come_within_sight_of_it_and_they_pass_it_on(tmp_path):
    spot = gpd.GeoSeries([town.point(420)], crs=town.CRS).to_crs(4326)[0]
    story = f'[[close]]\nwhat = "streets"\naround = [{spot.x}, {spot.y}]\nradius_m = 10\n'
    people = [person("a", 10, 390), person("b", 150, routine="05:00-22:00 SHOP"), person("far", 1500, 1900)]
    places = [town.place("the Campo", 380, kind="outdoor", source="list")]
    run = live(tmp_path, people, story, places, habits=ALWAYS | {"interest = 0.9": "interest = 1"}, seed=2)
    assert list(run.table("items").text) == ["The way is shut by the Campo."]
    assert list(api.spread_of_news(run).knowers.chain) == ["A", "A > B"]
    assert_sound(run)


def test_talk_draws_on_the_speakers_memories_and_on_who_is_listening(tmp_path):
    errand = "05:00-09:00 HOME; 09:00-09:30 VISIT to inn; 09:30-22:00 HOME"
    people = [
        member("a", 10, "head", routine=errand, landlord="Marco Zen"),
        member("a+1", 10, "spouse", role="spouse", sex="female", routine=AT_HOME, landlord="Marco Zen"),
        member("a+2", 10, "child", role="child", age=8, routine=AT_HOME, landlord="Marco Zen"),
    ]
    habits = ALWAYS | {
        "home = { opens = [0.2, 0.2]": "home = { opens = [1, 1]",
        "again_min = 180": "again_min = 20",
    }
    talks = live(tmp_path, people, places=[town.place("inn", 300)], habits=habits, days=4, seed=2).table(
        "conversations"
    )
    with_child = talks.agent_a.eq("a+2") | talks.agent_b.eq("a+2")
    assert talks.text[~with_child].str.contains("Marco Zen").any()
    assert not talks.text[with_child].str.contains("Marco Zen").any()
    on_the_inn = talks[talks.text.str.contains(r"A: [^\n]* inn\b")]
    assert len(on_the_inn)
    assert on_the_inn.start_s.min() > 9 * town.HOUR
