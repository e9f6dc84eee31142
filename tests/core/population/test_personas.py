"""Personas and routines made by rule."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim.api import Assumptions, InputError, Settings, generate_personas
from venice_sim.tests.town import layer, messages, persona
from venice_sim.venice_sim_plugin.core.base.text import clock
from venice_sim.venice_sim_plugin.core.config.routine import parse_routine


def personas(count, seed=1, **cells):
    merchants = layer(persona(f"m{n}", **{"routine": ""} | cells) for n in range(count))
    return generate_personas(merchants, settings=Settings(seed=seed))


def opening(people):
    return [
        next(b.start for b in parse_routine(text)[0].daily if b.label == "SHOP") for text in people.routine
    ]


def test_a_baker_rises_before_a_goldsmith():
    assert max(opening(personas(40, trade="baker"))) < min(opening(personas(40, trade="goldsmith")))


def test_the_idle_open_after_the_diligent():
    assert (
        sum(opening(personas(20, archetype="idle")))
        > sum(opening(personas(20, archetype="diligent"))) + 20 * 30
    )


def test_all_fifteen_archetypes_are_drawn_and_routines_keep_to_the_grid():
    people = personas(150, lives_at_shop="no")
    assert people.archetype.nunique() == len(Assumptions().archetypes) == 15
    for text in people.routine:
        routine, repairs = parse_routine(text)
        assert not repairs
        assert all(block.start % 30 == 0 for block in routine.daily)


def test_namesakes_get_personas_of_their_own():
    people = personas(12)
    assert people.name.nunique() == 1
    assert people.routine.nunique() > 6


def test_a_persona_depends_on_the_seed_and_not_on_the_others():
    assert list(personas(5).routine) == list(personas(20).routine[:5]) != list(personas(5, seed=2).routine)


def test_edited_cells_are_kept_and_repairs_reported():
    feedback, said = messages()
    edited = persona(routine="8:00-12:00 shop; 13:00-18:00 SHOP", personality="Mine.")
    person = generate_personas(layer([edited]), feedback=feedback).iloc[0]
    assert person.personality == "Mine."
    assert person.routine == (
        "05:00-08:00 HOME; 08:00-12:00 SHOP; 12:00-13:00 FREE_TIME; 13:00-18:00 SHOP; 18:00-22:00 HOME"
    )
    assert "a gap is filled with 12:00-13:00 FREE_TIME" in said[0]


@pytest.mark.parametrize("routine", ["all day", "08:00-25:00 SHOP", "08:00-09:00 DANCE", "08:00-09:00 VISIT"])
def test_an_unreadable_routine_names_its_owner(routine):
    with pytest.raises(InputError, match=r"Anzolo Belato \(a\).*Correct the cell"):
        generate_personas(layer([persona(routine=routine)]))


BLOCKS = st.tuples(st.integers(0, 47), st.integers(1, 47), st.sampled_from(["HOME", "SHOP", "FREE_TIME"]))


@given(st.lists(BLOCKS, min_size=1, max_size=6))
def test_any_blocks_are_repaired_into_one_whole_day_that_needs_no_more_repair(blocks):
    text = "; ".join(f"{clock(30 * a)}-{clock(30 * (a + n))} {label}" for a, n, label in blocks)
    routine = parse_routine(text)[0]
    day = routine.daily
    assert (day[0].start, day[-1].end) == (0, 1440)
    assert all(a.end == b.start for a, b in pairwise(day))
    assert parse_routine(routine.text) == (routine, ())
