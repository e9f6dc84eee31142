"""Numbers and coordinates, as people type them."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.tables.coordinates import on_map
from venice_sim.venice_sim_plugin.core.tables.numbers import numbers

ROWS = [
    ["uid", "tenant", "function", "rent", "x", "y"],
    ["007", "Nicolò Bon", "casa, e bottega da caffè", "12.5", "300100.25", "5025005.5"],
    ["008", "Zuanne Na", "casa", "1200", "300300.75", "5025005.5"],
]


def typed(rows=ROWS, separator=",", end="\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue()


def read(folder, content, name="r.csv", fields=None, crs="", feedback=api.Feedback()):  # noqa: B008
    if content is not None:
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    table = api.read_table(folder / name, columns=(fields or {}).values(), feedback=feedback)
    placed = on_map({"register": table, "network": town.high_street()}, fields or {}, crs, feedback)
    return api.read_register(placed["register"], fields=fields, feedback=feedback)


def assert_clean(register):
    assert list(register["id"]) == ["007", "008"]
    assert list(register.tenant) == ["Nicolò Bon", "Zuanne Na"]
    assert (list(register.amount), list(register.trade)) == ([12.5, 1200], ["CAFFE", ""])
    assert np.allclose(register.geometry.x, [300100.25, 300300.75], atol=0.01, rtol=0)


def test_a_layer_with_the_wrong_system_is_told_the_right_one(tmp_path):
    wrong = town.raw_register(town.row("A B", 100)).set_crs(32632, allow_override=True)
    with pytest.raises(api.InputError, match=r"would meet if the register were in WGS 84 / UTM zone 33N"):
        api.run(tmp_path / "run.gpkg", register=wrong, network=town.high_street())


@given(
    st.lists(st.integers(-(10**9), 10**9), max_size=5),
    st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), ("\xa0", ","), ("'", ".")]),
)
def test_numbers_are_read_with_any_marks(cents, marks):
    texts = [
        f"{amount / 100:,.2f}".translate(dict(zip(map(ord, ",."), marks, strict=True))) for amount in cents
    ]
    assert list(numbers(pd.Series(texts, dtype=object), "")) == [amount / 100 for amount in cents]


def test_rows_at_zero_have_no_location_even_when_they_are_most(tmp_path):
    register = read(tmp_path, typed([*ROWS, *([n, "A B", "casa", "", "0", "0"] for n in range(5))]))
    assert_clean(register[:2])
    assert set(register.unplaced[2:]) == {"with no location"}


def test_rounded_coordinates_are_noticed(tmp_path):
    feedback, said = town.messages()
    read(tmp_path, typed([ROWS[0], *[ROWS[1]] * 11]), feedback=feedback)
    assert any("11 located rows lie on only 1 point." in message for message in said)
