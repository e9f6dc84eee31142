"""Sorting a register that has ids changes no result."""

import geopandas as gpd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

USES = [(kind, None) for kind in ("CASA", "CASA", "BOTTEGA", "OSTERIA", "MAGAZZINO", "CHIESA")]
USES += [("BOTTEGA", "PISTOR"), ("BOTTEGA", "SARTOR")]
# Few names, spots and uses, so that every kind of tie occurs.
rows = st.builds(
    lambda name, x, use: town.row(name, x, kind=use[0], trade=use[1]),
    st.sampled_from(
        ["Anzolo Bon", "Anzolo Bon", "Zuanne Rosi", "Giovanni Rossi", "Piero Da Mula", "Lucia Verde", ""]
    ),
    st.sampled_from([100, 100, 102, 300, 450, 900]),
    st.sampled_from(USES),
)
CHOICES = [{}, {"population": "city", "fill_to": 25}, {"draw_unknown_homes": True, "social": "on"}]


def run_of(path, register, network=None, **choices):
    network = town.high_street(1000) if network is None else network
    return api.read_run(
        api.run(path, register=register, network=network, settings=api.Settings(**choices)).path
    )


@pytest.mark.thorough
@settings(max_examples=10)
@given(st.lists(rows, min_size=8, max_size=16), st.sampled_from(CHOICES), st.data())
def test_any_order_of_the_rows_gives_the_same_run(tmp_path, more, choices, data):
    register = town.raw_register(town.row("Anzolo Bon", 100, trade="PISTOR"), *more)
    shuffled = register.iloc[data.draw(st.permutations(range(len(register))))]
    town.assert_same_tables(
        run_of(tmp_path / "one.gpkg", register, **choices),
        run_of(tmp_path / "other.gpkg", shuffled, **choices),
    )


@pytest.mark.thorough
def test_the_sample_city_shuffled_is_the_same_city_unless_the_files_order_is_asked_for(tmp_path):
    register, streets = (
        gpd.read_file(SAMPLE_CITY / f"sample_{name}.geojson") for name in ("register", "streets")
    )
    shuffled = register.sample(frac=1, random_state=1)
    as_given = run_of(tmp_path / "a.gpkg", register, streets, population="city")
    town.assert_same_tables(as_given, run_of(tmp_path / "b.gpkg", shuffled, streets, population="city"))
    by_file = run_of(tmp_path / "c.gpkg", shuffled, streets, population="city", row_order="file")
    with pytest.raises(AssertionError):
        assert_frame_equal(by_file.table("agents"), as_given.table("agents"))


def test_the_published_method_takes_the_first_row_of_the_file():
    shops = [town.row("Anzolo Bon", x, trade="PISTOR", uid=uid) for uid, x in (("b", 100), ("a", 150))]
    found = api.resolve_merchants(town.register(*shops), settings=api.Settings(preset="published"))
    assert list(found.merchants.home_row) == ["b"]
