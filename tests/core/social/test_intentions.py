"""That memory, reflection and planning each move people, and in which direction."""

from functools import cache

import pytest

from venice_sim import api
from venice_sim.benchmarks.minds import effects
from venice_sim.tests import town
from venice_sim.tests.stories import ALWAYS, AT_HOME, assert_sound, live, person
from venice_sim.tests.town import HOUR
from venice_sim.tools.fake_model import prompt, says, sensible
from venice_sim.venice_sim_plugin.core.analysis.deeds import deeds_on

SWITCHES = ("memory", "reflection", "planning")


@pytest.fixture(scope="module", params=[1, 2])
def three_days(request, tmp_path_factory):
    """Gives three days of whole households in the sample city, with all faculties or with one off."""
    folder = tmp_path_factory.mktemp("paired")
    story = folder / "quarter.toml"
    story.write_text("people = 1\nneighbourhood = 220\n")
    settings = {"scenario": str(story), "social": "on", "days": 3, "seed": request.param}

    @cache
    def run(without=""):
        off = {without: "off"} if without else {}
        return api.read_run(
            api.run(folder / f"run{without}.gpkg", settings=api.Settings(**settings, **off), reuse=True).path
        )

    return run


@pytest.mark.thorough
@pytest.mark.parametrize("switch", SWITCHES)
def test_each_faculty_changes_days_and_takes_people_back_to_what_went_well_and_to_their_friends(
    three_days, switch
):
    found = effects(three_days(), three_days(without=switch))
    assert found.changed_share >= 0.1
    assert found.calls_on_friends > 3 * found.calls_on_friends_when_off
    assert found.returns > found.returns_when_off


@pytest.mark.thorough
def test_a_call_on_a_friend_cites_the_reflection_which_cites_what_was_observed(three_days):
    run = three_days()
    memories = run.table("memories").set_index(["agent_id", "memory_id"])
    plans = run.table("decisions").query("kind == 'plan' and choice != 'none' and because != ''")
    cited = memories.loc[list(zip(plans.agent_id, plans.because.astype(int), strict=True))]
    assert (cited.time_s.to_numpy() <= plans.time_s.to_numpy()).all()
    is_call = (cited.kind == "reflection").to_numpy() & plans.thought.str.startswith("Call on").to_numpy()
    assert (cited.about[is_call].to_numpy() == plans.choice[is_call].to_numpy()).all()

    call = plans[is_call].iloc[0]
    deeds = deeds_on(run, call.agent_id, int(call.time_s) // (24 * HOUR))
    (reasons,) = [deed.reasons for deed in deeds if deed.decision["choice"] == call.choice]
    assert (reasons[0].depth, reasons[0].memory["kind"]) == (0, "reflection")
    assert reasons[-1].depth > 0
    assert {reason.memory["about"] for reason in reasons} == {call.choice}


@pytest.mark.thorough
def test_a_detour_cites_the_memories_of_its_place(three_days):
    detours = three_days().table("decisions").query("kind == 'detour' and because != ''")
    about = three_days().table("memories").set_index(["agent_id", "memory_id"]).about
    assert len(detours)
    for detour in detours.itertuples():
        assert {about[detour.agent_id, int(number)] for number in detour.because.split(";")} == {
            detour.choice
        }


@pytest.mark.thorough
def test_most_adults_reflect_within_two_days(three_days):
    adults = three_days().table("agents").query("age >= 16").agent_id
    reflections = three_days().table("memories").query(f"kind == 'reflection' and time_s < {48 * HOUR}")
    assert adults.isin(reflections.agent_id).mean() > 0.5


def test_someone_who_has_only_heard_of_a_fire_goes_next_day_to_see(tmp_path):
    fire = '[[state]]\nat = "inn"\ntext = "Fire!"\nfrom = "07:00"\nuntil = "09:00"\n'
    people = [
        person("a", 10, 450),
        person("b", 150, routine="05:00-17:00 HOME; 17:00-19:00 SHOP; 19:00-22:00 HOME"),
    ]
    people[0]["routine"] = "05:00-08:00 HOME; 08:00-17:30 SHOP; 17:30-18:00 TRAVEL_HOME; 18:00-22:00 HOME"
    habits = ALWAYS | {
        "chance = 0.3\n": "chance = 1\n",
        "looks = 0.35": "looks = 0",
        "calls = 0.5": "calls = 0",
        "chance = 0.1\n": "chance = 0\n",
    }
    run = live(tmp_path, people, fire, [town.place("inn", 300)], habits, days=2)
    looking = run.table("stays").query("doing == 'seeing for themselves'")
    assert looking[["agent_id", "place_id"]].to_numpy().tolist() == [["b", "inn/street"]]
    assert looking.start_s.iloc[0] > 24 * HOUR


def test_a_language_mind_proposes_its_own_intentions_and_the_engine_checks_them(tmp_path, server):
    def answer(request):
        if "input" in request or '"intentions"' not in prompt(request):
            return sensible(request)
        assert "A. Go to inn\nB. Go to church" in prompt(request)
        assert "unknown" not in prompt(request)
        wishes = [("B", "18:00"), ("A", "18:00"), ("A", "10:00"), ("Z", "18:00"), ("A", "teatime")]
        return says(
            {
                "intentions": [
                    {"to": to, "at": at, "why": "I <b>want to.", "memories": ["1", "99"]} for to, at in wishes
                ]
            }
        )

    server.answer = answer
    places = [
        town.place("inn", 60),
        town.place("church", 150, kind="religious", closes="12:00"),
        town.place("unknown", 1500),
    ]
    habits = ALWAYS | {"intentions = 2": "intentions = 5"}
    run = live(tmp_path, [person("a", 10)], "", places, habits, mind="language", base_url=server.url)
    assert_sound(run)
    plans = run.table("decisions").query("kind == 'plan'")
    assert plans[["choice", "note"]].to_numpy().tolist() == [
        ["none", "not possible: the place is shut at that time"],
        ["inn", ""],
        ["none", "not possible: they are not free at that time"],
    ]
    assert plans.because.str.isdigit().all()
    assert list(run.table("stays").query("place_id == 'inn'").start_s) == [18 * HOUR]
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))


def test_a_mind_keeps_only_so_many_memories_and_never_forgets_who_it_is(tmp_path):
    people = [person(name, 10, routine=AT_HOME) for name in "abcd"]
    habits = ALWAYS | {
        "keeps = 120": "keeps = 8",
        "recalled = 10 ": "recalled = 1000 ",
        "afresh = true": "afresh = false",
    }
    run = live(tmp_path, people, habits=habits, days=6)
    memories = run.table("memories").query("agent_id == 'a'")
    # Without `afresh`, a reflection's recall searches all that is held.
    last_recall = run.table("recalls").query("agent_id == 'a'").iloc[-1]
    held = memories[memories.memory_id.isin(map(int, last_recall.memory_ids.split(";")))]
    older = held.time_s < 5 * 24 * HOUR
    assert (held.kind == "self").sum() == (memories.kind == "self").sum() > 0
    assert (older & (held.kind != "self")).sum() == 8
