"""Households that a census records, by a number or in one row."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim.tests.people import resolve

POPULATIONS = ["merchants", "city", "everyone"]


def households(people):
    return sorted(sorted(members.source_rows) for _, members in people.groupby("household_id"))


def test_numbers_that_start_again_do_not_merge_strangers():
    _, people, said = resolve("""id;name;household;street;at
        a;Ann Ash;1;High Street;100
        b;Bob Ash;1;;
        c;Cy Oak;1;Mill Lane;105
        d;Di Oak;1;Mill Lane;110
        e;Ed Elm;1;Mill Lane;900""")
    assert households(people) == [["a", "b"], ["c", "d"], ["e"]]
    assert people.geometry["H-d"] == people.geometry["H-c"]
    assert "lie over 25 m apart, are taken as different households" in said


def test_relations_name_the_head_and_a_servant_lives_in():
    _, people, said = resolve("""id;name;trade;household;relation;age;at
        1;John Ash;;7;Son;9;100
        2;John Ash;baker;7;Head;40;100
        3;Ann Ash;;7;Wife;38;100
        4;Meg Oak;servant;7;;19;100
        5;Tim Elm;apprentice;7;;15;100
        6;Old Ash;;7;father-in-law;70;100
        7;Cy Fir;;7;xyz;30;100""")
    assert set(people.household_id) == {"M-2"}
    assert people.sort_values("source_rows").relation.tolist() == [
        *("child", "head", "spouse", "servant", "apprentice", "relative", "lodger")
    ]
    assert people.loc["H-4", ["work", "workplace_id"]].tolist() == ["home", ""]
    assert people.workplace_id["H-5"] == "2"
    assert "not in persons.toml, so the names decide who is kin: xyz." in said


def test_without_numbers_a_household_runs_from_head_to_head():
    _, people, _ = resolve("id;name;relation;at\n1;A Ash;head;100\n2;B Ash;wife;100\n3;C Oak;head;100")
    assert households(people) == [["1", "2"], ["3"]]


def test_a_womans_maiden_name_is_no_husband():
    _, people, said = resolve("id;name;spouse;at\n1;Louise Piot;Emery;100\n2;Marie Roy;Jean Roy;200")
    assert list(people.name) == ["Louise Piot", "Marie Roy", "Jean Roy, spouse of Marie Roy"]
    assert "gives no person: 1." in said


@pytest.mark.parametrize("population", POPULATIONS)
def test_a_rows_lists_become_its_household_and_nobody_is_invented(population):
    found, people, said = resolve(
        """id;name;trade;born;spouse;spouse_birth_year;children;children_birth_years;lodgers;lodger_occupations;at
        1;Louis Roy;boulanger;1790;Anne Favre;1800;marie|henri;1822|·;Marc Py|Rose Py;tailleur|domestique;100
        2;veuve Piot;rentière;1770;Blanc;·;paul|luc;1815;·;·;300
        3;Jean Gay;tailleur;1800;célibataire;·;2;·;·;·;500""",
        year=1832,
        population=population,
    )
    assert people.groupby("source_rows").size().to_dict() == {"1": 6, "2": 3, "3": 3}
    assert set(people.evidence) == {"attested"}
    family = people[people.household_id == "M-1"]
    assert list(family.relation) == ["head", "spouse", "child", "child", "lodger", "servant"]
    assert list(family.age[:3]) == [42, 32, 10]
    assert family.geometry.nunique() == 1
    assert people.name["M-1~2"] == "marie, child of Louis Roy"
    assert people.role["M-1~2"] == "child"
    assert people.loc["M-1~4", ["role", "workplace_id"]].tolist() == ["tailor", "3"]
    assert found.fates.agent_id.tolist() == ["M-1", "H-2", "M-3"]
    assert "another length than the names beside it, and is set aside: 2." in said
    assert "12 people in 3 households" in said


def test_a_woman_with_no_spouse_takes_the_spouses_year_if_she_has_none():
    _, people, said = resolve(
        """id;name;born;spouse;spouse_birth_year;at
        1;Louise Piot;;Emery;1756;100
        2;veuve Roy;;Favre;1802;200
        3;Marie Gay;1790;Py;1760;300""",
        year=1832,
    )
    assert list(people.age) == [76, 30, 42]
    assert set(people.age_basis) == {"recorded"}
    assert "year of birth is taken as hers: 1, 2." in said


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.integers(0, 30), st.integers(45, 70))
def test_drawn_ages_fit_the_recorded_ones(childs_age, heads_age):
    _, people, _ = resolve(f"""id;name;relation;sex;age;at
        1;John Ash;head;m;;100
        2;Ann Ash;wife;f;;100
        3;Tom Ash;son;m;{childs_age};100
        4;Meg Oak;head;f;{heads_age};200
        5;Hy Oak;Grand Son;m;;200
        6;Sue Oak;daughter;f;;200
        7;Eve Oak;mother;f;;200""")
    age = dict(zip(people.source_rows, people.age, strict=True))
    assert 21 <= age["2"] - childs_age <= 42
    assert 0 <= age["1"] - age["2"] <= 9
    assert heads_age - age["5"] >= 42
    assert 21 <= heads_age - age["6"] <= 42
    assert age["7"] - heads_age >= 21
    assert (people.role["H-6"] == "child") == (age["6"] < 14)


def test_a_recorded_childs_role_is_not_said_to_be_drawn_but_a_job_is():
    register = (
        "id;name;trade;relation;age;at\n1;A Ash;baker;head;50;100\n2;B Ash;;son;9;100\n3;C Ash;;son;25;100"
    )
    assert list(resolve(register)[1].role_basis) == ["attested", "inferred", "inferred"]
    assert list(resolve(register, population="everyone")[1].role_basis) == [
        "attested",
        "inferred",
        "assigned",
    ]
