"""What the steps ask of a table of people, and how its cells survive a spreadsheet."""

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim.venice_sim_plugin.core.base.files import formulas_as_text, without_formula_guard
from venice_sim.venice_sim_plugin.core.tables.people import agent_ids_by_row, household_ids

PEOPLE = pd.DataFrame(
    {
        "agent_id": ["servant", "keeper", "partner", "lodger"],
        "evidence": ["synthetic", "attested", "attested", "attested"],
        "source_rows": ["r1", "r1;r2", "r2", "r3"],
        "household_id": ["keeper", "keeper", "keeper", None],
    }
)


def test_a_row_is_the_first_partners_and_never_an_invented_persons():
    assert agent_ids_by_row(PEOPLE) == {"r1": "keeper", "r2": "keeper", "r3": "lodger"}


def test_someone_with_no_household_is_one_by_themselves():
    assert household_ids(PEOPLE).tolist() == ["keeper", "keeper", "keeper", "lodger"]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text("=+-@a '", max_size=4).filter(lambda name: not name.startswith("'")))
def test_a_name_comes_back_as_it_was_from_its_guard_against_formulas(name):
    (saved,) = formulas_as_text(pd.DataFrame({"name": [name]}))["name"]
    assert not saved.startswith(("=", "+", "-", "@"))
    assert without_formula_guard(saved) == name
