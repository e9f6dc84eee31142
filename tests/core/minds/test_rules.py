"""The rule mind as something for users to build on."""

import pytest

from venice_sim import api
from venice_sim.tests.town import persona, place, simulate, visits

PEOPLE = [
    persona(f"{name}-{n}", archetype=name) for name in ("devout", "idle", "unheard of") for n in range(8)
]
PLACES = [
    place("tavern", 400),
    place("church", 500, kind="religious", opens="06:00", closes="13:00"),
    place("square", 700, kind="outdoor"),
]


@pytest.mark.parametrize("preset", ["default", "published"])
def test_one_question_gets_the_same_answer_as_it_does_among_many(tmp_path, preset):
    class Comparing(api.RuleMind):
        def decide(self, questions):
            answers = super().decide(questions)
            assert answers == [self.answer(question) for question in questions]
            return answers

    assert len(visits(simulate(tmp_path, PEOPLE, PLACES, mind=Comparing(), preset=preset))) > 5


def test_a_subclass_that_defines_only_answer_is_asked_and_can_fall_back_on_the_rules(tmp_path):
    class Sober(api.RuleMind):
        def answer(self, question):
            answer = super().answer(question)
            return api.Answer("none") if answer.choice == "tavern" else answer

    run = simulate(tmp_path, PEOPLE, PLACES, mind=Sober())
    assert set(visits(run).place_id) == {"church", "square"}
    assert set(run.table("decisions").mind) == {"rules", "Sober"}
