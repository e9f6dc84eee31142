"""Cells of occupations, and the table of them that the user fills in and gives back."""

import numpy as np
import pandas as pd
import pytest

from venice_sim.api import Assumptions, InputError
from venice_sim.venice_sim_plugin.core.base.feedback import Feedback
from venice_sim.venice_sim_plugin.core.register.occupation_cells import tidy_occupations
from venice_sim.venice_sim_plugin.core.register.occupation_list import list_occupations, write_occupations
from venice_sim.venice_sim_plugin.core.register.occupation_share import report_known_share

NEUTRAL = Assumptions(starts_from="neutral")
CELLS = [
    "boulanjer",
    "Boulanjer",
    "boulanjer,veuve",
    "étalagiste",
    "étalagiste",
    "58220",
    "=pintre",
    "baker",
    "",
]
REGISTER = pd.DataFrame({"trade": CELLS})


@pytest.mark.parametrize(
    ("cell", "tidy"),
    [
        ("['tourneur', 'tabacs']", "tourneur,tabacs"),
        ("""["maître d'école", 'chantre']""", "maître d'école,chantre"),
        ("['tourneur' 'tabacs']", "tourneur,tabacs"),
        ("(2:tourneur,tabacs)", "tourneur,tabacs"),
        (["tourneur", None, "tabacs"], "tourneur,tabacs"),
        (np.array(["tourneur", "tabacs"]), "tourneur,tabacs"),
        ("tourneur|·|tabacs", "tourneur,tabacs"),
        ("tailor; draper/hatter", "tailor,draper,hatter"),
        ("marchand (vin, bois)", "marchand (vin bois)"),
        ("PISTOR, FORNO", "PISTOR, FORNO"),
        (58220.0, "58220"),
        ("58220,0", "58220"),
        ("5-82.20", "5-82.20"),
        ("[]", ""),
        ("n/a", ""),
        (None, ""),
    ],
)
def test_a_cell_becomes_a_list_with_commas(cell, tidy):
    assert list(tidy_occupations(pd.Series([cell, "baker"], dtype=object), NEUTRAL)) == [tidy, "baker"]


def test_unknown_occupations_are_listed_by_frequency_with_suggestions():
    table = list_occupations(REGISTER, assumptions=NEUTRAL)
    assert list(zip(table.occupation, table.entries, strict=True)) == [
        ("boulanjer", 3),
        ("étalagiste", 2),
        ("58220", 1),
        ("=pintre", 1),
    ]
    assert table.suggestions[0].startswith("baker")
    assert set(table.means) == set(table.work) == {""}


def test_the_known_ones_can_be_listed_with_how_each_was_read():
    register = pd.DataFrame({"trade": ["boulangère", "ancien notaire"]})
    table = list_occupations(register, known_too=True, assumptions=NEUTRAL)
    assert table[["read_as", "read_work", "how"]].to_numpy().tolist() == [
        ["former notary", "none", "by the word 'ancien'"],
        ["baker", "shop", "a form of 'boulanger'"],
    ]


def test_a_table_that_is_given_back_unfilled_changes_nothing(tmp_path):
    before = list_occupations(REGISTER, known_too=True, assumptions=NEUTRAL)
    write_occupations(before, tmp_path / "occupations.csv")
    given_back = Assumptions(tmp_path, starts_from="neutral")
    assert list(given_back.trades) == list(NEUTRAL.trades)
    assert list_occupations(REGISTER, known_too=True, assumptions=given_back).equals(before)


def fill_in(path, separator=",", encoding="utf-8"):
    table = pd.read_csv(path, dtype=str, keep_default_na=False).set_index("occupation")
    table.loc["étalagiste", ["work", "english", "notes"]] = "elsewhere", "stallholder", "à vérifier; p. 3"
    table.loc["'=pintre", "means"] = "pintier"
    table.to_csv(path, sep=separator, encoding=encoding, lineterminator="\r\n")


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_answers_survive_a_spreadsheet_and_another_listing(tmp_path, separator, encoding):
    path = write_occupations(list_occupations(REGISTER, assumptions=NEUTRAL), tmp_path / "occupations.csv")
    fill_in(path, separator, encoding)
    answered = Assumptions(tmp_path, starts_from="neutral")

    again = list_occupations(REGISTER[REGISTER.trade != "=pintre"], assumptions=answered).set_index(
        "occupation"
    )
    assert list(again.loc["étalagiste", ["read_as", "work", "notes"]]) == [
        "stallholder",
        "elsewhere",
        "à vérifier; p. 3",
    ]
    assert list(again.loc["=pintre", ["entries", "read_as", "means"]]) == [0, "tavern keeper", "pintier"]


def test_writing_over_a_filled_table_keeps_its_answers(tmp_path):
    table = list_occupations(REGISTER, assumptions=NEUTRAL)
    path = write_occupations(table, tmp_path / "mine.csv")
    fill_in(path, ";", "cp1252")
    write_occupations(table.head(2), path)
    kept = pd.read_csv(path, keep_default_na=False).set_index("occupation")
    assert (kept.english["étalagiste"], kept.means["'=pintre"]) == ("stallholder", "pintier")


@pytest.mark.parametrize("text", ["name,occupation\nAnn,baker\n", "occupation,means,page\nxyz,baker,3\n"])
def test_no_other_file_is_replaced(tmp_path, text):
    path = tmp_path / "mine.csv"
    path.write_text(text)
    with pytest.raises(InputError, match="would be lost"):
        write_occupations(list_occupations(REGISTER, assumptions=NEUTRAL), path)
    assert path.read_text() == text


def test_the_log_gives_the_share_that_is_known_and_names_the_step():
    messages = []
    report_known_share(REGISTER.trade, NEUTRAL, Feedback(warn=messages.append))
    assert "known in 2 of 8 entries with one (25%)" in messages[0]
    assert "boulanjer, étalagiste" in messages[0]
    assert "List occupations" in messages[0]
