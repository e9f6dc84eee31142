"""The rules' answers, as something for a user's mind to build on."""

import re
from statistics import fmean

import pytest

from venice_sim import api
from venice_sim.tests.town import assert_same_tables, persona, place, simulate, visits
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

PEOPLE = [
    persona(f"{name}-{n}", archetype=name) for name in ("devout", "idle", "unheard of") for n in range(8)
]
PLACES = [
    place("tavern", 400, type="OSTERIA"),
    place("church", 500, kind="religious", opens="06:00", closes="13:00"),
    place("square", 700, kind="outdoor"),
]


class Obedient(api.Mind):
    def answer(self, question):
        return question.by_rules


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("social", [False, True])
def test_the_rules_answer_heeds_the_runs_own_assumptions_and_what_people_remember(tmp_path, social):
    habits = api.Assumptions().texts["detours.toml"]
    restless = re.sub(r"\bFREE_TIME = [\d.]+", "FREE_TIME = 0.9", habits)
    assert restless != habits
    given = {
        "data": SAMPLE_CITY,
        "settings": api.Settings(agents=15, social=social, record_decisions="all"),
        "assumptions": api.Assumptions(texts={"detours.toml": restless}),
    }
    by_rules = api.run(tmp_path / "rules.gpkg", **given)
    obeying = api.run(tmp_path / "own.gpkg", mind=Obedient(), **given)
    assert by_rules.detours > 10
    assert_same_tables(api.read_run(by_rules.path), api.read_run(obeying.path))


@pytest.mark.thorough
def test_a_minds_own_chance_says_nothing_of_what_the_rules_would_do(tmp_path):
    asked = []

    class Listener(api.Mind):
        def answer(self, question):
            asked.append(question)
            return question.by_rules

    api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, settings=api.Settings(agents=200), mind=Listener())
    going_out = [question for question in asked if question.by_rules.choice != "none"]
    assert len(going_out) > 200
    assert fmean(question.chance for question in going_out) < 0.3
    assert fmean(question.own_chance for question in going_out) == pytest.approx(0.5, abs=0.06)
    assert len({question.own_chance for question in asked}) == len(asked)


def test_a_mind_changes_some_answers_and_the_run_says_how_many_it_left(tmp_path):
    class Sober(api.Mind):
        def answer(self, question):
            types = {option.place.place_id: option.place.type for option in question.options}
            if types.get(question.by_rules.choice) == "OSTERIA":
                return api.Answer("none")
            return question.by_rules

    run = simulate(tmp_path, PEOPLE, PLACES, mind=Sober())
    assert set(visits(run).place_id) == {"church", "square"}
    minds = run.table("decisions").mind
    assert set(minds) == {"rules", "Sober"}
    account = f"It left {(minds == 'rules').sum():,} of {len(minds):,} questions to the rules."
    account += f" It chose 0 detours, and the rules chose {len(visits(run))}."
    assert account in run.info["summary"]
    api.write_report(run, tmp_path / "report.html")
    assert account in (tmp_path / "report.html").read_text("utf-8")
