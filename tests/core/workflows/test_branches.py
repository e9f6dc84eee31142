import shutil

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import AT_HOME, assert_same_past, assert_sound, live, person
from venice_sim.tests.town import HOUR

PLACES = [
    town.place("bakery", 300, 5, "shop"),
    town.place("San Polo", 700, kind="religious", source="list", english="church"),
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    customer = "05:00-11:00 HOME; 11:00-11:30 VISIT to bakery; 11:30-22:00 HOME"
    people = [
        person("baker", 10, 300),
        person("customer", 600, routine=customer),
        person("hermit", 1500, routine=AT_HOME),
    ]
    return live(tmp_path_factory.mktemp("original"), people, places=PLACES)


@pytest.fixture
def run(original, tmp_path):
    return api.read_run(shutil.copy(original.path, tmp_path))


def branch(run, *arguments, **more):
    return api.read_run(api.branch_run(run.path, run.path.with_name("branch.gpkg"), *arguments, **more).path)


def test_a_fire_empties_the_bakery_is_seen_by_whoever_comes_and_ends(run):
    fire = branch(run, 10 * HOUR, "The bakery is on fire!", place="bakery", minutes=180)
    assert_sound(fire)
    assert_same_past(run, fire, 10 * HOUR)
    assert dict(fire.table("knowledge")[["agent_id", "time_s"]].to_numpy()) == {
        "baker": 10 * HOUR,
        "customer": 11 * HOUR,
    }
    stays = fire.table("stays")
    inside = stays[stays.distance(town.point(300, 5)) < 1]
    assert inside.query(f"start_s < {12 * HOUR} and end_s > {10 * HOUR}").end_s.tolist() == [
        10 * HOUR + 300,
        11 * HOUR + 300,
    ]
    assert inside.query("agent_id == 'baker'").start_s.iloc[1] == pytest.approx(13 * HOUR, abs=300)
    assert (len(run.table("purchases")), len(fire.table("purchases"))) == (1, 0)
    assert "The bakery is on fire!" in set(fire.table("plans").reason)


def test_an_inner_voice_sends_someone_where_its_words_point_and_stays_private(run):
    voice = branch(run, 9 * HOUR + 100, 'I must go to "church".\n[[close]]', agent_id="baker", minutes=30)
    assert_sound(voice)
    assert_same_past(run, voice, 9 * HOUR + 300)
    visit = voice.table("stays").query("place_id == 'San Polo'").iloc[0]
    assert (visit.agent_id, visit.end_s - visit.start_s) == ("baker", 1800)
    assert set(voice.table("knowledge").agent_id) == {"baker"}
    again = api.repeat_run(voice.path, run.path.with_name("again.gpkg"))
    town.assert_same_tables(voice, api.read_run(again.path))


def test_a_voice_that_points_nowhere_moves_nobody_but_can_be_passed_on(run):
    voice = branch(run, 9 * HOUR, "Flour will be dear, so don't go to church.", agent_id="baker", tell=True)
    assert voice.table("trips").start_s.tolist() == run.table("trips").start_s.tolist()
    assert list(api.spread_of_news(voice).knowers.chain) == ["BAKER", "BAKER > CUSTOMER"]


@pytest.mark.thorough
def test_a_branch_of_a_busy_town_has_the_same_past(tmp_path):
    run = api.read_run(
        api.run(tmp_path / "run.gpkg", settings=api.Settings(agents=150, scenario="news")).path
    )
    at_work = run.table("stays").query(f"doing == 'keeping shop' and start_s < {34 * HOUR} < end_s - {HOUR}")
    neighbours = at_work.geometry.apply(lambda shop: (at_work.distance(shop) < 60).sum())
    who = at_work.agent_id[neighbours.idxmax()]  # so that there is someone to see the fire
    fire = branch(run, 34 * HOUR, "Fire!", place=f"shop of {who}")
    assert_same_past(run, fire, 34 * HOUR)
    assert_sound(fire)
    assert "looking on" in set(fire.table("stays").doing)


@pytest.mark.parametrize(
    ("seconds", "text", "more", "message"),
    [
        (HOUR, "Fire!", {"place": "the moon"}, "'the moon', which cannot be found"),
        (HOUR, "Go!", {"agent_id": "nobody"}, "'nobody', which is no role"),
        (HOUR, " ", {"agent_id": "baker"}, "text is empty"),
        (HOUR, "Fire!", {}, "needs a person or a place"),
        (24 * HOUR, "Fire!", {"place": "bakery"}, "a moment within it"),
    ],
)
def test_a_bad_branch_is_refused(run, seconds, text, more, message):
    with pytest.raises(api.InputError, match=message):
        branch(run, seconds, text, **more)
    assert not run.path.with_name("branch.gpkg").exists()


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("I must go and pray.", "taken to mean: go to San Polo"),
        ("Life is short.", "not understood: it names no place"),
        ("I must not go to church.", "not understood: the rules cannot follow a negation"),
    ],
)
def test_an_inner_voice_says_what_it_was_taken_to_mean(run, words, meaning):
    voice = branch(run, 9 * HOUR, words, agent_id="baker")
    assert f'The inner voice "{words}" was {meaning}' in voice.info["summary"]
