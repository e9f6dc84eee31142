"""Interviews by the rules: self, memory, plans, reactions and reflections."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.stories import ALWAYS, AT_HOME, NEWS, live, member
from venice_sim.tests.town import HOUR

SECOND_NOON = 36 * HOUR


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    facts = {"rent": 30, "landlord": "Marco Zen", "street": "Calle Longa", "parish": "San Polo"}
    people = [
        member("a", 10, "head", shop=350, name="Piero Rossi", trade="baker", workplace_id="w", **facts),
        member(
            "a+1",
            10,
            "spouse",
            role="spouse",
            sex="female",
            routine=AT_HOME,
            name="Lucia (invented), wife of Piero Rossi",
        ),
        member(
            "b",
            850,
            "head",
            shop=250,
            name="Zuanne Bon",
            routine="05:00-07:00 HOME; 07:00-21:00 SHOP",
            workplace_id="v",
        ),
        member("c", 25, "head", name="Marco Polo", routine=AT_HOME),
    ]
    habits = ALWAYS | {"bedtime_after = 30": "bedtime_after = 5"}
    return live(tmp_path_factory.mktemp("interview"), people, NEWS, habits=habits, days=2)


@pytest.mark.parametrize(
    ("agent_id", "question", "expected"),
    [
        ("a", "What rent do you pay?", "The rent on the house is 30 ducats a year."),
        ("a", "Who is your landlord?", "The house belongs to Marco Zen"),
        ("a", "Where do you live?", "Calle Longa, in the parish of San Polo"),
        ("a", "Who lives with you?", "I live with my wife Lucia."),
        ("a", "Who are your neighbours?", "Marco Polo"),
        (
            "a",
            "What is your trade, and how long have you followed it?",
            "a baker, and keep my own shop. As to the rest, I cannot say.",
        ),
        ("b", "Have you heard any news?", "Piero Rossi told me this yesterday at 07:5"),
        ("a", "Who is Zuanne Bon?", "I know Zuanne Bon, a barber. I get on well with Zuanne Bon."),
        ("a", "What did you do yesterday morning?", "from 08:00 keeping shop"),
        ("a", "Who did you talk to today?", "Zuanne Bon at 07:5"),
        ("a", "What will you be doing at 3 pm?", "I mean to be keeping shop."),
        (
            "a",
            "What are your plans for tomorrow?",
            "no plan for that day yet. On most days I am at home from 05:00",
        ),
        ("a", "What would you do if your shop caught fire?", "keep away until it was over"),
        ("a", "Whom do you trust most?", "I think well of "),
        ("a", "What have you come to think lately?", "I get on well with Zuanne Bon."),
    ],
)
def test_a_question_gets_its_own_answer(run, agent_id, question, expected):
    assert expected in api.interview(run, agent_id, SECOND_NOON, question).answer


@pytest.mark.parametrize(
    ("agent_id", "question"),
    [
        ("b", "Who is your landlord?"),
        ("a", "What do you think of the Doge?"),
        ("a", "What would you do if you found a purse?"),
        ("a", "What colour is your coat?"),
        ("a", "Where will you be in ten years from now?"),
    ],
)
def test_what_the_model_does_not_know_is_plainly_said(run, agent_id, question):
    found = api.interview(run, agent_id, SECOND_NOON, question)
    assert found.answer.startswith("I cannot say")
    assert found.memories.empty


def test_the_answer_shows_just_the_memories_on_which_it_rests(run):
    assert list(api.interview(run, "a", 0, "Your rent, and your landlord?").memories.kind) == ["self", "self"]


def test_a_run_of_the_first_release_can_be_interviewed(stored):
    person = stored.table("agents").iloc[0]
    assert (
        person.trade in api.interview(stored, person.agent_id, 12 * town.HOUR, "What is your trade?").answer
    )


WORDS = [
    "what",
    "who",
    "did",
    "will",
    "you",
    "at",
    "25:99",
    "7",
    "yesterday",
    "tomorrow",
    "sunday",
    "buy",
    "talk",
    "news",
    "plan",
    "of",
    "(",
    "[",
    "*",
    "Lucia",
    "friend",
    "do",
    "if",
    "a",
    "fire",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7), st.integers(0, 48 * HOUR))
def test_any_question_at_any_moment_gets_an_answer_from_the_past_alone(run, words, second):
    found = api.interview(run, "a", second, " ".join(words))
    assert found.answer
    assert (found.memories.time_s <= second).all()
