"""Personas written by a language model, and the repair of its routines."""

import time
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import prompt, says, sensible
from venice_sim.venice_sim_plugin.core.config.routine import LABELS, parse_routine
from venice_sim.venice_sim_plugin.core.population.written import repaired_routine

WRITTEN = "05:00-08:00 HOME; 08:00-17:00 SHOP; 17:00-22:00 FREE_TIME"


@pytest.fixture
def write(server):
    def personas(people=None, feedback=api.Feedback(), **settings):  # noqa: B008
        people = people or [town.persona(f"a{n:02}", routine="") for n in range(30)]
        settings = api.Settings(personas_by="language", base_url=server.url, **settings)
        return api.generate_personas(town.layer(people), settings=settings, feedback=feedback)

    return personas


def test_each_persona_follows_a_built_in_archetype_with_the_studys_model(server, write):
    personas = write()
    assert set(zip(personas.routine, personas.persona_by, strict=True)) == {(WRITTEN, "language")}
    assert {(request["model"], request["temperature"]) for request in server.requests} == {
        ("gpt-6-luna", 0.9)
    }
    told = [prompt(request).split("exactly: ")[1].split(".")[0] for request in server.requests]
    assert Counter(told) == Counter(personas.archetype)
    assert set(told) <= set(api.Assumptions().archetypes)


def test_the_model_can_write_the_archetypes_first(server, write):
    personas = write(archetypes_by="language")
    assert 8 < personas.archetype.nunique() <= 15
    assert all(archetype.startswith("kind ") for archetype in personas.archetype)
    assert all("Is of kind" in prompt(request) for request in server.requests[1:])


def test_only_blank_cells_are_paid_for(server, write):
    people = [town.persona("a", personality="Mine."), town.persona("b")]
    personas = write(people)
    assert len(server.requests) == 1
    assert list(personas.persona_by) == ["as given", "language"]
    assert personas.routine[1] == town.WORKDAY


def test_a_failed_persona_keeps_the_rule_made_one_and_says_so(server, write):
    server.answer = lambda request: says("A fine fellow.")
    feedback, said = town.messages()
    personas = write(
        [town.persona(f"a{n}", routine="") for n in range(9)], feedback, archetypes_by="language"
    )
    assert set(zip(personas.persona_by, personas.persona_note, strict=True)) == {
        ("rules", "unreadable reply")
    }
    assert "The built-in ones are used" in str(said)
    assert "9 personas were repaired or left to the rules" in str(said)


def test_an_interrupted_job_resumes_without_paying_twice(server, write):
    stop = api.Feedback(cancelled=lambda: len(server.requests) > 12)
    server.answer = lambda request: sensible(request) if len(server.requests) <= 12 else time.sleep(2)
    with pytest.raises(api.Cancelled):
        write(feedback=stop, calls_at_once=1)
    server.answer = sensible
    server.requests.clear()
    resumed = write()
    assert len(server.requests) == 30 - 12
    assert resumed.equals(write())
    assert len(server.requests) == 18 + 30  # a finished job leaves nothing behind


def test_repairs_are_reported():
    blocks = [("05:10", "09:00", "home"), ("10:00", "18:00", "SHOP"), ("18:00", "noon", "HOME")]
    routine, repairs = repaired_routine(
        [dict(zip(("start", "end", "label"), b, strict=True)) for b in blocks]
    )
    assert routine == "05:00-09:00 HOME; 09:00-10:00 FREE_TIME; 10:00-18:00 SHOP; 18:00-22:00 HOME"
    assert [repair.split()[-1] for repair in repairs] == ["HOME", "out", "FREE_TIME", "HOME"]


times = st.builds("{:02}:{:02}".format, st.integers(0, 25), st.sampled_from([0, 10, 30, 59]))
blocks = st.fixed_dictionaries(
    {"start": times, "end": times, "label": st.sampled_from([*LABELS, "SHOP", "NAP"])}
)


@given(st.lists(blocks | st.none() | st.text(max_size=2), max_size=12))
def test_whatever_a_model_writes_becomes_a_valid_routine_or_none(entries):
    routine, repairs = repaired_routine(entries)
    if routine:
        parsed, more = parse_routine(routine)
        assert more == ()
        assert all(block.start % 30 == 0 for block in parsed.daily)
        assert " SHOP" in routine
    else:
        assert repairs
