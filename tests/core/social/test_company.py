"""The occasions on which people talk, their first ties, and a cast among its neighbourhood."""

import pytest

from venice_sim import api
from venice_sim.tests.stories import ALWAYS, AT_HOME, EVENINGS, PARTY, assert_sound, live, member, person
from venice_sim.tests.town import HOUR


@pytest.fixture(scope="module")
def sunday_and_monday(tmp_path_factory):
    settings = api.Settings(population="everyone", social="on", start="1740-06-12", days=2, agents=500)
    return api.read_run(api.run(tmp_path_factory.mktemp("company") / "run.gpkg", settings=settings).path)


def test_people_talk_on_every_occasion_for_minutes_and_say_more_than_a_greeting(sunday_and_monday):
    talks = sunday_and_monday.table("conversations").query("outcome == 'talked'")
    minutes = ((talks.end_s - talks.start_s) / 60).groupby(talks.occasion).median()
    assert (minutes[["table", "work", "counter", "lane", "church", "walk", "call"]] >= 1.5).all()
    assert minutes["table"] > 5  # which is longer than a window
    assert (talks.occasion != "street").mean() > 0.9
    assert not talks.text.str.contains("[{}]").any()
    assert_sound(sunday_and_monday)


def test_the_density_at_the_start_counts_every_tie_that_was_there_from_the_start(sunday_and_monday):
    ties = sunday_and_monday.table("acquaintances")
    first_ties = ties[ties.how != "talked"]
    assert {"household", "work", "neighbours"} <= set(first_ties.how)
    assert (first_ties.time_s == 0).all()
    people = sunday_and_monday.agent_count
    network = api.acquaintance_network(sunday_and_monday)
    assert network.density_at_start == pytest.approx(len(first_ties) / (people * (people - 1) / 2))


def test_nobody_is_in_two_conversations_at_once_and_no_small_child_is_in_any(sunday_and_monday):
    talks = sunday_and_monday.table("conversations")
    turns = talks.melt(["start_s", "end_s"], ["agent_a", "agent_b"], value_name="agent_id").sort_values(
        "start_s"
    )
    assert (turns.start_s >= turns.groupby("agent_id").end_s.shift().fillna(0) - 1).all()
    assert sunday_and_monday.table("agents").set_index("agent_id").age[turns.agent_id].min() >= 7


def test_a_stranger_is_remembered_by_what_can_be_seen(sunday_and_monday):
    sightings = sunday_and_monday.table("memories").query("kind == 'stranger'").text
    assert sightings.str.startswith("I saw a woman").any()
    assert not sightings.str.contains("a spouse|a relative").any()


def test_no_child_is_parted_from_its_escort(sunday_and_monday):
    agents = sunday_and_monday.table("agents").set_index("agent_id")
    trips = sunday_and_monday.table("trips").join(agents[["age", "household_id"]], on="agent_id")
    oldest_in_party = trips.groupby(["household_id", "start_s", "end_s"]).age.transform("max")
    assert (trips.age < 12).any()
    assert (oldest_in_party[trips.age < 12] >= 12).all()


def test_talk_at_church_waits_until_mass_is_over(sunday_and_monday):
    stays = sunday_and_monday.table("stays").query("purpose == 'worship'")
    talks = sunday_and_monday.table("conversations").query("occasion == 'church'")
    during = talks.merge(stays, left_on="agent_a", right_on="agent_id", suffixes=("", "_of_stay"))
    during = during.query("start_s_of_stay <= start_s < end_s_of_stay")
    assert len(during)
    assert (during.end_s_of_stay - during.start_s <= 600).all()


def test_ties_start_from_household_work_and_trade(tmp_path):
    people = [
        member("a", 10, "head", shop=300, workplace_id="w", trade="baker"),
        member("a+1", 10, "spouse", role="spouse"),
        member("b", 900, "head", shop=300, workplace_id="w", role="journeyman", trade="baker"),
        member("c", 1500, "head", shop=600, workplace_id="v", trade="baker"),
        member("d", 1900, "head", shop=1900, workplace_id="u", trade="baker"),
    ]
    ties = live(tmp_path, people, habits={}).table("acquaintances").query("time_s == 0")
    assert ties[["agent_a", "agent_b", "how"]].to_numpy().tolist() == [
        ["a", "a+1", "household"],
        ["a", "b", "work"],
        ["a", "c", "trade"],
    ]


def test_a_host_who_calls_on_someone_speaks_to_them_even_where_nobody_else_would_talk(tmp_path):
    party = '[[gathering]]\nwho = "a"\nat = "home of a"\nday = 2\n'
    party += 'from = "19:30"\nuntil = "21:00"\ntext = "A party."\n'
    habits = ALWAYS | {"place = [0.35, 0.7]": "place = [0, 0]", "refuses = 0.12": "refuses = 1"}
    run = live(
        tmp_path, [person("a", 10, routine=EVENINGS), person("b", 300, routine=AT_HOME)], party, habits=habits
    )
    call = run.table("stays").query("doing == 'calling on B'").iloc[0]
    talk = run.table("conversations").iloc[0]
    assert (talk.occasion, talk.outcome, talk.start_s) == ("call", "talked", call.start_s)
    assert "A party." in talk.text
    assert call.start_s < 24 * HOUR


@pytest.mark.thorough
def test_a_neighbourhood_surrounds_the_same_cast_with_whole_households_and_a_file_without_one_stays_closed(
    tmp_path,
):
    def agents(key):
        story = tmp_path / "story.toml"
        story.write_text(f'people = 5\n{key}\n[[role]]\nname = "host"\n')
        settings = api.Settings(scenario=str(story))
        run = api.read_run(api.run(tmp_path / "run.gpkg", settings=settings, reuse=True).path)
        return run.table("agents")

    closed, few, many = (agents(key) for key in ("", "neighbourhood = 30", "neighbourhood = 60"))
    assert len(closed) == 5
    assert list(few.query("in_cast == 1").agent_id) == list(many.query("in_cast == 1").agent_id)
    assert (few.in_cast.sum(), few.query("in_cast == 1").agent_id.str.contains("+", regex=False).sum()) == (
        5,
        0,
    )
    assert 35 <= len(few) < len(many)
    sizes = few.household_id.value_counts()
    assert sizes.equals(many.household_id.value_counts()[sizes.index])


@pytest.mark.parametrize(("goes_alone_from", "goes_out"), [(12, False), (8, True)])
def test_the_customs_say_from_what_age_a_child_goes_to_a_party_alone(tmp_path, goes_alone_from, goes_out):
    people = [member("a", 10, "head", shop=350), member("b", 30, "head", shop=350, age=10)]
    customs = f"[visits]\ngoes_alone_from = {goes_alone_from}\n"
    run = live(tmp_path, people, PARTY, days=2, files={"customs.toml": customs})
    child = api.spread_of_news(run).knowers.query("agent_id == 'b'")
    assert child.attended.tolist() == [goes_out]
