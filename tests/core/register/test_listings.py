"""Directories: who keeps a shop, namesakes, the nameless, homes, years, sexes and ages."""

import math

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.people import NEUTRAL, resolve, table
from venice_sim.venice_sim_plugin.core.config.columns import match_columns
from venice_sim.venice_sim_plugin.core.config.persons import person_words
from venice_sim.venice_sim_plugin.core.register.vitals import age_from_birth, read_age
from venice_sim.venice_sim_plugin.core.register.years import years_in

WORDS = person_words(NEUTRAL.texts)


def test_french_and_italian_columns_are_found_whatever_their_accents_and_can_be_switched_off():
    found = match_columns(["NOM", "Prenom", "métier", "nomRue", "numRue", "Eta", "anno"], {"year": "none"})
    assert {role: column for role, column in found.items() if column} == {
        "tenant": "NOM",
        "given_name": "Prenom",
        "trade": "métier",
        "street": "nomRue",
        "number": "numRue",
        "age": "Eta",
    }


def test_bare_surnames_are_one_person_only_with_one_occupation_at_one_address():
    found, people, said = resolve("""id;name;trade;at
        1;Blondel;baker;100
        2;Blondel;baker;130
        3;Blondel;tailor;100
        4;Blondel;baker;100
        5;Tissot (Mme.);baker;300
        6;Tissot (Mme.);baker;330
        7;Corbaz (B.);baker;500
        8;Corbaz (B.);baker;530""")
    assert sorted(people.source_rows) == ["1;4", "2", "3", "5", "6", "7;8"]
    assert "6 rows share only a surname" in said
    assert set(found.links.why[~found.links.joined]) == {"only a surname, with another occupation or address"}


def test_a_verdict_joins_bare_surnames():
    verdict = pd.DataFrame([{"row_id": "1", "what": "same", "value": "2"}])
    _, people, _ = resolve("id;name;trade;at\n1;Blondel;baker;100\n2;Blondel;baker;130", corrections=verdict)
    assert list(people.shop_rows) == ["1;2"]


def test_a_corrected_occupation_takes_a_shop_away_or_gives_one():
    corrections = pd.DataFrame({"row_id": ["1", "2"], "what": "trade", "value": ["widow", "baker"]})
    text = "id;name;trade;at\n1;Ann Ash;baker;100\n2;Bob Birch;labourer;200"
    found, people, _ = resolve(text, corrections=corrections)
    assert people.role.to_dict() == {"M-2": "merchant", "H-1": "widow"}
    assert list(found.shops.row_id) == ["2"]


def test_with_no_names_each_row_is_a_person():
    found, people, said = resolve("id;occupation;at\na;baker;100\nb;baker;100\nc;widow;200\nd;;300")
    assert list(people.name) == ["Baker (a)", "Baker (b)", "Widow (c)", "Person (d)"]
    assert found.links.empty
    assert people.sex["H-c"] == "female"
    assert "has no column of names" in said


def test_a_column_that_may_hold_the_names_is_pointed_out():
    text = "Naam;trade;at\nJan Smit;baker;100\nPiet Bos;tailor;200"
    assert "The names may be in Naam. Choose it" in resolve(text)[2]
    assert "may be in" not in resolve(text, fields={"tenant": "none"})[2]
    with pytest.raises(api.InputError, match="--field tenant=COLUMN"):
        resolve("Naam;function;at\nJan Smit;shop;100")


def test_marks_are_empty_and_bars_part_a_name():
    found, people, _ = resolve("""id;prénom;nom;métier;at
        1;jean|louis;heyer|heyer;boulanger;100
        2;·;favre|·;-;200
        3;·;—;journalier;300""")
    assert list(people.name) == ["jean louis heyer", "favre"]
    assert people.role["H-2"] == "householder"
    assert list(found.left_out.row_id) == ["3"]


def test_a_recorded_home_joins_its_workplaces_however_far_and_parts_namesakes():
    _, people, said = resolve("""id;name;trade;at;home_at
        1;Hal Ash;baker;100;1900
        2;Hal Ash;baker;1500;1900
        3;Hal Ash;baker;110;700
        4;Ida Oak;clerk;300;
        5;Jon Elm;clerk;;800
        6;Kit Fir;clerk;400;900000""")
    assert people.shop_rows["M-1"] == "1;2"
    assert people.commute_m["M-3"] == 590
    assert people.loc["H-4", ["home_basis", "workplace_basis"]].tolist() == ["unknown", "attested"]
    assert people.loc["H-5", ["home_basis", "workplace_basis"]].tolist() == ["house row", "assigned"]
    assert "homes cannot be read or lie over 50 km away, and count as unknown: 6." in said


def test_homes_need_both_columns_the_right_way_round():
    register = table("name;trade;at;home_at\nHal Ash;clerk;100;900")
    with pytest.raises(api.InputError, match="both home_x and home_y"):
        resolve(register.drop(columns="home_y"))
    with pytest.raises(api.InputError, match="None of the homes"):
        resolve(register, fields={"home_x": "home_y", "home_y": "home_x"})


@pytest.mark.parametrize(
    ("cell", "years"),
    [
        ("1830", (1830,)),
        ("c. 1830", (1830,)),
        ("1830-05-01", (1830,)),
        ("1830-05", (1830,)),
        ("1830/31", (1830, 1831)),
        ("1829-1831", (1829, 1830, 1831)),
        ("18300", ()),
    ],
)
def test_years_are_read(cell, years):
    assert years_in(cell) == years


def test_ages_are_read_in_the_usual_notations():
    ages = {"34": 34, "34,5": 34, "34 ans": 34, "abt 40": 40, "18 mo": 1, "6/12": 0, "2½": 2, "3y 2m": 3}
    assert {cell: read_age(cell, WORDS) for cell in ages} == ages
    assert read_age("Infant", WORDS) == 0
    assert all(math.isnan(read_age(cell, WORDS)) for cell in ("999", "-4", "old", "30 40", "1790", "3/0"))
    assert [age_from_birth(cell, 1832) for cell in ("1790", "12.03.1790", "1790-03-12")] == [42] * 3


def test_recorded_sex_and_age_beat_the_guess_and_a_child_does_not_work():
    _, people, said = resolve(
        """id;name;trade;sex;born;at
        1;John Ash;baker;F;1790;100
        2;Mary Oak;baker;m.;1826;200
        3;Mary Elm;baker;x;17936;300""",
        year=1832,
    )
    assert people.loc["M-1", ["sex", "age", "age_basis"]].tolist() == ["female", 42, "recorded"]
    assert people.loc["H-2", ["sex", "age", "role"]].tolist() == ["male", 6, "child"]
    assert people.loc["M-3", ["sex", "sex_basis", "age_basis"]].tolist() == ["female", "", ""]
    for report in ("'x' (3)", "'17936' (3)", "do not work, so these are set aside: baker (2)"):
        assert report in said


def test_sex_is_guessed_from_titles_given_names_and_occupations():
    women = [("Tavernier (Mme.)", ""), ("veuve de Louis", ""), ("Smith, Mary", ""), ("Lucia Neri", "")]
    women += [("Piot", "lingère"), ("Neri", "lavandaia"), ("J. Ash", "laundress"), ("John Ash", "widow")]
    men = [("Jean Marie Piot", ""), ("Andrea Neri", ""), ("John Rose", ""), ("Piot", "boulanger")]
    assert {NEUTRAL.roles.likely_sex(*person) for person in women} == {"female"}
    assert {NEUTRAL.roles.likely_sex(*person) for person in men} == {"male"}


def test_how_a_row_was_placed_reaches_the_run(tmp_path):
    register = table("""id;name;trade;placed_by;placed_at;not_placed;at
        1;Ann Ash;baker;number;High Street 1;;100
        2;Bob Oak;baker;;;on a street that is not known;""")
    summary = api.run(tmp_path / "a.gpkg", register=register, network=town.high_street(), assumptions=NEUTRAL)
    run = api.read_run(summary.path)
    assert run.table("register_rows")[["placed_by", "placed_at"]].values.tolist() == [
        ["number", "High Street 1"]
    ]
    assert list(run.table("left_out").reason) == ["row on a street that is not known"]


lines = st.tuples(
    st.sampled_from(["Ann Ash", "Ash", "Bob Ash", "vacant", "", "·"]),
    st.sampled_from(["baker", "labourer", "widow", "laundress", "58220", ""]),
    st.sampled_from(["", "1", "2"]),
    st.sampled_from(["", "4", "40"]),
    st.sampled_from(["100", "110", "900", ""]),
)


@pytest.mark.thorough
@settings(max_examples=8)
@given(st.lists(lines, max_size=8), st.sampled_from(["merchants", "city", "everyone"]))
def test_every_row_is_somebodys_or_listed_and_each_household_has_one_head_and_home(more, population):
    text = "\n".join(["name;trade;household;age;at", "Cy Elm;porter;9;30;500", *map(";".join, more)])
    found, people, _ = resolve(text, population=population)
    theirs = set(";".join(people.source_rows).split(";"))
    assert theirs | set(found.left_out.row_id) == {f"row-{number}" for number in range(1, len(more) + 2)}
    for head_id, members in people[people.household_basis == "recorded"].groupby("household_id"):
        assert list(members.index[members.relation == "head"]) == [head_id]
        assert members.geometry.nunique() == 1
        assert set(members.evidence) == {"attested"}
    assert (people.role != "").all()


def test_an_unused_column_of_occupations_is_named():
    _, _, said = resolve("""id;name;age;chef_vocation;origin_place;at
        1;Louis Roy;40;boulanger;Rolle;100
        2;Jean Gay;30;tailleur;Nyon;200
        3;Marc Py;30;·;Lutry;300""")
    assert "occupations seem to be in 'chef_vocation'. Choose" in said
    assert "no column for the occupation, so nobody keeps a shop" in said


def test_do_repeats_a_cell_or_a_surname():
    _, people, _ = resolve("""id;name;trade;at
        1;John Smith jun.;baker;100
        2;Mary do;do;200
        3;Ann ditto;tailor;300
        4;Oak, Tom;tailor;400
        5;do, Ned;tailor;500
        6;Do Van Minh;tailor;600""")
    assert list(people.name[1:]) == ["Mary Smith", "Ann Smith", "Oak, Tom", "Oak, Ned", "Do Van Minh"]
    assert people.trade["M-2"] == "baker"


def test_a_directorys_firm_is_not_called_a_dwelling():
    found, _, _ = resolve("id;name;trade;at\n1;Guisan (hoirs);rentiers;100\n2;Roy;baker;200")
    assert list(found.left_out.reason) == ["entry that names no single person"]
