"""Who meets whom, and what passes between them."""

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import ALWAYS, AT_HOME, NEWS, PARTY, assert_sound, chain, live, person
from venice_sim.tests.town import HOUR


def pairs(table):
    return {a + b for a, b in map(sorted, zip(table.agent_a, table.agent_b, strict=True))}


def test_two_walkers_talk_at_the_point_where_they_pass(tmp_path):
    leaving = "05:00-08:00 HOME; 08:00-09:00 TRAVEL_TO_SHOP; 09:00-22:00 SHOP"
    run = live(tmp_path, [person("a", 10, 610, leaving), person("b", 450, 5, leaving)])
    talk = run.table("conversations").iloc[0]
    assert town.local(talk.geometry)[0] == pytest.approx((230, 0), abs=1)
    assert talk.start_s == pytest.approx(8 * HOUR + (5 + 220) / 1.4, abs=2)
    assert talk.setting == "street"
    assert_sound(run)


def test_walkers_pass_on_the_very_stretch_where_one_of_them_lives(tmp_path):
    leaving = "05:00-08:00 HOME; 08:00-09:00 TRAVEL_TO_SHOP; 09:00-22:00 SHOP"
    run = live(tmp_path, [person("a", 110, 610, leaving), person("b", 190, 5, leaving)])
    assert town.local(run.table("conversations").geometry[0])[0] == pytest.approx((150, 0), abs=1)


def test_those_who_walk_away_from_each_other_or_at_other_hours_never_meet(tmp_path):
    people = [
        person("a", 110, 10),
        person("b", 190, 400),
        person("c", 900, 600, "05:00-12:00 HOME; 12:00-13:00 SHOP"),
    ]
    assert live(tmp_path, people).table("conversations").empty


def test_news_passes_along_a_chain_of_meetings_and_no_further(tmp_path):
    run = live(tmp_path, chain(), NEWS)
    assert_sound(run)
    spread = api.spread_of_news(run)
    assert list(spread.knowers.chain) == ["A", "A > B", "A > B > C"]
    assert list(spread.curve.knowers) == [1, 2, 3]
    assert [town.local(shape) for shape in spread.chains.geometry] == [
        [(10, 5), (250, 0)],
        [(250, 0), (550, 0)],
    ]
    assert "A galley is in from Corfu." in run.table("conversations").text[1]
    network = api.acquaintance_network(run)
    assert pairs(network.lines) == {"ab", "bc"}
    assert (network.density_at_start, network.density_at_end) == (0, 2 / 6)


def test_with_conversation_off_nobody_learns_anything(tmp_path):
    run = live(tmp_path, chain(), NEWS + PARTY, days=2, conversation="off")
    assert set(run.table("knowledge").agent_id) == {"a"}
    assert run.table("conversations").empty
    assert run.table("acquaintances").empty


def test_a_refusal_passes_no_news_makes_no_acquaintance_and_rankles(tmp_path):
    run = live(tmp_path, chain(), NEWS, habits=ALWAYS | {"refuses = 0.12": "refuses = 1"})
    assert set(run.table("conversations").outcome) == {"refused"}
    assert len(run.table("knowledge")) == 1
    assert run.table("acquaintances").empty
    assert set(run.table("memories").query("kind == 'rebuffed'").feeling) == {-1}


def came(run):
    return set(run.table("stays").query("doing == 'attending the party'").agent_id)


def test_those_who_hear_of_a_gathering_and_accept_come(tmp_path):
    run = live(tmp_path, chain(), PARTY, days=2)
    assert_sound(run)
    assert came(run) == {"a", "b", "c"}
    assert list(run.table("directives").answer) == ["accepted"] * 2
    assert "I was at the party. Of the others there came: A, C." in set(run.table("memories").text)
    assert api.spread_of_news(run).items.attended[0] == 2
    assert set(run.table("stays").query(f"end_s == {run.duration_s}").place_kind) == {"home"}


def test_an_invitation_can_be_declined(tmp_path):
    run = live(tmp_path, chain(), PARTY, days=2, habits=ALWAYS | {"accepts = 0.5": "accepts = 0"})
    assert came(run) == {"a"}
    assert set(run.table("directives").answer) == {"declined"}


def test_a_purchase_is_recorded_only_while_the_keeper_is_there(tmp_path):
    errands = "05:00-10:00 HOME; 10:00-10:30 VISIT to bakery; 10:30-20:00 HOME; 20:00-20:30 VISIT to bakery"
    people = [person("a", 10, routine=errands), person("b", 900, 300, trade="baker")]
    run = live(tmp_path, people, places=[town.place("bakery", 300, 5, "shop")])
    assert len(run.table("stays").query("place_id == 'bakery'")) == 2
    assert run.table("purchases").to_numpy().tolist() == [["a", "b", 10 * HOUR, "bakery", "baker", "bread"]]


def test_neighbours_know_each_other_from_the_start_and_do_not_talk_in_their_sleep(tmp_path):
    run = live(
        tmp_path,
        [person(name, x, routine=AT_HOME) for name, x in zip("abcd", (10, 10, 30, 300), strict=True)],
    )
    assert pairs(run.table("acquaintances")) == {"ab", "ac", "bc"}
    assert pairs(talks := run.table("conversations")) == {"ab"}
    assert talks.start_s.between(5 * HOUR, 22 * HOUR).all()


def test_a_plain_run_has_only_the_four_social_tables_and_they_are_empty(sample_run):
    assert all(sample_run.table(name).empty for name in ("conversations", "knowledge", "waits", "directives"))
    with pytest.raises(api.InputError, match="Social life on"):
        api.acquaintance_network(sample_run)


@pytest.mark.thorough
@settings(max_examples=8)
@given(
    st.lists(st.tuples(st.integers(0, 600), st.integers(0, 600)), min_size=2, max_size=7), st.integers(0, 99)
)
def test_any_small_town_is_sound(tmp_path_factory, doors, seed):
    people = [person("abcdefg"[n], *own) for n, own in enumerate(doors)]
    places = [town.place("tavern", 200), town.place("church", 420, kind="religious")]
    fire = '[[state]]\nat = "tavern"\ntext = "Fire!"\nfrom = "17:20"\nuntil = "18:40"\n'
    folder, more = (
        tmp_path_factory.mktemp("town"),
        {"seed": seed, "days": 2, "jitter_min": 7, "detours_a_day": 2},
    )
    assert_sound(live(folder, people, NEWS + PARTY + fire, places, **more))


def test_a_control_character_does_not_spoil_the_graph(tmp_path):
    people = [town.persona(f"a\x0b{n}", name="An\x01zolo", shops=[(5, 5)]) for n in (1, 2)]
    run = town.simulate(tmp_path, people, social="on")
    api.acquaintance_network(run).write_graphml(tmp_path / "a.graphml")
    graph = nx.read_graphml(tmp_path / "a.graphml")
    assert dict(graph.nodes(data="name")) == {"a\\x0b1": "Anzolo", "a\\x0b2": "Anzolo"}
    assert len(graph.edges) == 1
