"""List occupations, in QGIS."""

from pathlib import Path

import pandas as pd

ENGLISH = str(Path(__file__).parents[1] / "cases" / "english.csv")


def test_the_table_is_filled_in_given_back_and_listed_again(process, tmp_path):
    path = tmp_path / "occupations.csv"
    process("listoccupations", REGISTER=ENGLISH, OUTPUT=str(path))
    table = pd.read_csv(path, dtype=str)
    assert list(table.occupation) == ["58220"]

    table.assign(means="policeman").to_csv(path, sep=";", index=False)
    process("listoccupations", REGISTER=ENGLISH, OUTPUT=str(path), ASSUMPTIONS=str(tmp_path), KNOWN_TOO=True)
    table = pd.read_csv(path, dtype=str).set_index("occupation")
    assert len(table) == 12
    assert list(table.loc["58220", ["means", "read_as", "read_work"]]) == [
        "policeman",
        "policeman",
        "elsewhere",
    ]
