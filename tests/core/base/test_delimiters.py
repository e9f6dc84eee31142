"""The delimiter is found however a table was saved."""

import pytest

from venice_sim.venice_sim_plugin.core.base.delimiters import DELIMITERS, sniff_delimiter


@pytest.mark.parametrize("delimiter", DELIMITERS)
@pytest.mark.parametrize("title", ["", "Rents, 1740\n\n", "sep=;\n"])
def test_each_delimiter_is_found_under_a_title(delimiter, title):
    rows = [["uid", "tenant", "rent"], ["1", "Bon", "12"]]
    assert sniff_delimiter(title + "\r".join(map(delimiter.join, rows))) == delimiter


@pytest.mark.parametrize(
    "text", ["x;y\n1,5;2,5\n3,5;4,5\n", "uid;WKT\n1;POLYGON ((0 0, 0 1, 1 1, 1 0, 0 0))\n"]
)
def test_commas_inside_cells_do_not_mislead(text):
    assert sniff_delimiter(text) == ";"


@pytest.mark.parametrize("text", ["", "tenant\nBon\n"])
def test_with_nothing_to_go_by_it_is_the_comma(text):
    assert sniff_delimiter(text) == ","


def test_expected_columns_outweigh_a_list_of_words():
    text = "uid;function\n1;casa, bottega, magazen, orto, corte\n"
    assert sniff_delimiter(text, lambda row: len({"uid", "function"}.intersection(row))) == ";"
