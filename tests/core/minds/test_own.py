"""A mind of the user's own: it is asked, recorded, and needed again to repeat its run."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from venice_sim import api
from venice_sim.tests import stories, town
from venice_sim.tools.fake_model import FakeModel
from venice_sim.venice_sim_plugin.cli import main

FEW = api.Settings(agents=12)


class Homebody(api.Mind):
    def answer(self, question):
        return api.Answer("none")


class Wanderer(api.Mind):
    def __init__(self, share=0.3):
        self.share = share

    def answer(self, question):
        if question.own_chance < self.share:
            return api.Answer(question.options[0].place.place_id, thought="Off I go.")
        return api.Answer("none")


class Tiring(api.Mind):
    """It goes out the first three times that it is asked, and so has a memory."""

    name = "soon tired"
    asked = 0

    def answer(self, question):
        self.asked += 1
        return api.Answer(question.places[0].place_id if self.asked <= 3 else "none")


@pytest.fixture(scope="module")
def wandering(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "run.gpkg"
    return api.read_run(api.run(path, settings=FEW, mind=Wanderer()).path)


def one_walker(folder, mind, feedback=api.Feedback(), **settings):  # noqa: B008
    people, places = town.layer([town.persona()]), town.layer([town.place("tavern", 400)])
    settings = api.Settings(**town.PLAIN | settings)
    out = folder / "run.gpkg"
    api.simulate(people, town.high_street(), places, out, mind=mind, settings=settings, feedback=feedback)
    return api.read_run(out)


def test_the_run_says_which_mind_chose_and_what_it_thought(wandering):
    assert wandering.own_mind == "Wanderer"
    assert "Detours were chosen by the mind Wanderer." in wandering.info["summary"]
    assert set(wandering.table("decisions").mind) == {"Wanderer"}
    walks = wandering.table("trips").query("mode == 'DETOURING' and means == 'walk'")
    assert set(zip(walks.thought, walks.thought_by, strict=True)) == {("Off I go.", "Wanderer")}


def test_a_run_by_the_rules_names_no_own_mind(sample_run):
    assert sample_run.own_mind == ""


def test_with_its_mind_a_run_repeats(wandering, tmp_path):
    again = api.read_run(api.repeat_run(wandering.path, tmp_path / "again.gpkg", mind=Wanderer()).path)
    town.assert_same_tables(wandering, again)
    assert again.own_mind == "Wanderer"


@pytest.mark.parametrize(
    ("mind", "message"),
    [
        (None, "chosen by the mind Wanderer.*Without it the result would differ"),
        (Homebody(), "The mind Homebody does not repeat run.gpkg: for .* it chose none, where the run has"),
        (Wanderer(share=0.9), "does not repeat.*Give the mind Wanderer as it was"),
    ],
)
def test_without_its_mind_a_repeat_is_refused(wandering, tmp_path, mind, message):
    with pytest.raises(api.InputError, match=message):
        api.repeat_run(wandering.path, tmp_path / "again.gpkg", mind=mind)
    assert not list(tmp_path.iterdir())


def test_the_command_line_refuses_such_a_repeat(wandering, tmp_path, capsys):
    assert main(["run", "--replay", str(wandering.path), "--out", str(tmp_path / "again.gpkg")]) == 1
    assert "chosen by the mind Wanderer" in capsys.readouterr().err


def test_a_run_that_names_its_mind_only_in_its_decisions_is_refused_too(wandering, tmp_path):
    old = shutil.copy(wandering.path, tmp_path / "old.gpkg")
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("DELETE FROM run WHERE key = 'own_mind'")  # as release 0.1.0 wrote it
    with pytest.raises(api.InputError, match="chosen by the mind Wanderer"):
        api.repeat_run(old, tmp_path / "again.gpkg")


def test_in_social_life_it_chooses_the_detours_and_a_branch_needs_it(tmp_path):
    run = one_walker(tmp_path, Wanderer(share=1), social=True)
    assert (run.settings.social, len(town.visits(run))) == ("on", 2)
    stories.assert_sound(run)

    branch = (run.path, tmp_path / "branch.gpkg", 13 * town.HOUR, "Go home.")
    with pytest.raises(api.InputError, match="chosen by the mind Wanderer"):
        api.branch_run(*branch, agent_id="a")
    branched = api.read_run(api.branch_run(*branch, agent_id="a", mind=Wanderer(share=1)).path)
    assert branched.own_mind == "Wanderer"
    assert town.visits(branched).start_s.iloc[0] == town.visits(run).start_s.iloc[0]


@pytest.mark.thorough
def test_those_with_a_language_mind_keep_it_and_the_run_repeats(tmp_path):
    with FakeModel() as server:
        settings = api.Settings(agents=4, mind="language", language_share=0.25, base_url=server.url)
        run = api.read_run(api.run(tmp_path / "run.gpkg", settings=settings, mind=Wanderer()).path)
    assert run.table("decisions").groupby("mind").agent_id.nunique().to_dict() == {
        "Wanderer": 3,
        "language": 1,
    }
    again = api.repeat_run(run.path, tmp_path / "again.gpkg", mind=Wanderer())
    town.assert_same_tables(run, api.read_run(again.path))


@pytest.mark.thorough
def test_each_run_of_an_experiment_gets_a_fresh_mind_and_a_changed_mind_does_not_resume(tmp_path):
    def detours(mind):
        feedback, said = town.messages()
        vary = {"ferry_limit_m": [550, 0]}
        found = api.run_experiment(tmp_path, vary, seeds=2, settings=FEW, mind=mind, feedback=feedback)
        return list((found.runs.detours * 12).round()), next(text for text in said if "to do" in text)

    assert detours(Tiring()) == ([3] * 4, "4 runs to do.")
    assert "soon tired" in (tmp_path / "experiment.html").read_text("utf-8")
    assert detours(Tiring()) == ([3] * 4, "0 runs to do; 4 more are in the folder already.")
    changed = Tiring()
    changed.asked = 2
    assert detours(changed) == ([1] * 4, "4 runs to do.")


class Answering:
    """A mind as release 0.1.0 took it: any object with `decide`."""

    def __init__(self, answers):
        self.decide = answers


@pytest.mark.parametrize(
    ("mind", "message"),
    [
        (Homebody, r"Give one made from it: Homebody\(\)"),
        ("language", "is not a mind.*chosen with the setting mind"),
        (Answering(lambda questions: None), "gave 0 answers to 1 question"),
        (Answering(lambda questions: [None]), "returned nothing, not an Answer"),
        (Answering(lambda questions: ["none"]), "returned a str, not an Answer"),
    ],
)
def test_a_slip_in_a_mind_gets_its_cause_and_remedy(tmp_path, mind, message):
    with pytest.raises(api.InputError, match=message):
        one_walker(tmp_path, mind)


def test_a_mind_given_as_the_setting_is_told_where_it_belongs():
    with pytest.raises(api.InputError, match=r"beside the settings: run\(..., mind="):
        api.Settings(mind=Homebody())


def test_a_choice_that_was_not_offered_counts_as_none_with_one_warning(tmp_path):
    warnings = []
    mind = Answering(lambda questions: [api.Answer("the moon", "dreamer") for _ in questions])
    run = one_walker(tmp_path, mind, api.Feedback(warn=warnings.append))
    decisions = run.table("decisions")
    assert f"{len(decisions)} of its {len(decisions)} answers named no option" in run.info["summary"]
    assert set(zip(decisions.choice, decisions.mind, decisions.note, strict=True)) == {
        ("none", "dreamer", "choice not offered")
    }
    assert len([text for text in warnings if "chose 'the moon'" in text]) == 1
