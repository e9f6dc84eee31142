"""Format 2 stores each repeated text once, and reads as format 1 did."""

import sqlite3
from contextlib import closing

import numpy as np
import pyogrio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.runfile import writing
from venice_sim.venice_sim_plugin.core.runfile.inserting import insert
from venice_sim.venice_sim_plugin.core.runfile.views import VIEWS


@pytest.fixture(scope="module")
def repeated(stored, tmp_path_factory):
    """The stored run of format 1, made again in today's format."""
    return api.read_run(api.repeat_run(stored.path, tmp_path_factory.mktemp("again") / "run.gpkg").path)


def test_every_table_has_the_columns_and_types_of_format_1_in_sql_and_in_gdal(stored, repeated):
    assert repeated.info["format_version"] == "2"
    for name in VIEWS:
        columns = "SELECT name, type FROM pragma_table_info(?)"
        added = ["purpose"] if name in ("stays", "trips", "positions") else []
        added += ["because"] if name == "decisions" else []
        its_columns = stored.query(columns, name) + [{"name": column, "type": "TEXT"} for column in added]
        assert repeated.query(columns, name) == its_columns
        old, new = (pyogrio.read_info(run.path, layer=name) for run in (stored, repeated))
        assert list(new["fields"]) == [*old["fields"], *added]
        assert list(new["dtypes"]) == [*old["dtypes"], *["object"] * len(added)]
        for key in ("geometry_type", "crs", "fid_column", "features"):
            assert old[key] == new[key], (name, key)


def test_repeating_a_run_of_format_1_keeps_every_decision(stored, repeated):
    assert repeated.settings.record_decisions == "all"
    assert repeated.table("decisions").drop(columns="because").equals(stored.table("decisions"))


def test_gdal_lists_the_views_and_not_what_lies_behind_them(repeated):
    layers = {name for name, _ in pyogrio.list_layers(repeated.path)}
    assert set(VIEWS) < layers
    assert not [name for name in layers if name.startswith("stored_")]


def test_a_reader_that_names_no_layer_gets_the_stays_as_in_format_1(stored, repeated):
    for run in (stored, repeated):
        assert [name for name, _ in pyogrio.list_layers(run.path)][:3] == ["stays", "trips", "positions"]


def test_a_thought_that_recurs_is_stored_once(sample_run):
    shown = sample_run.table("positions").thought
    kept = [row["thought"] for row in sample_run.query("SELECT thought FROM stored_thoughts")]
    assert sorted(kept) == sorted(set(shown))
    assert len(kept) < len(shown) / 3


@pytest.mark.parametrize("name", ["stays", "trips", "positions"])
def test_a_views_count_and_extent_are_those_of_its_rows(sample_run, name):
    rows = sample_run.table(name)
    info = pyogrio.read_info(sample_run.path, layer=name)
    assert info["features"] == len(rows)
    assert info["total_bounds"] == pytest.approx(rows.total_bounds, abs=0.01, rel=0)


def test_a_table_is_the_same_whether_gdal_or_sqlite_fills_it(tmp_path, monkeypatch):
    odd = {'a "quoted" name': "it's", "count": 3, "share": 0.5, "checked": True}
    people = [town.persona(f"a{n}", home=(100 * n, 5), **odd) for n in range(5)]
    people[1] |= {'a "quoted" name': None, "share": float("nan"), "count": -(2**40), "checked": False}
    by_gdal = town.simulate(tmp_path, people)
    tables = {name: by_gdal.table(name) for name in ("agents", "shops", "streets")}

    monkeypatch.setattr(writing, "_FEWEST_TO_APPEND", 1)
    by_sqlite = town.simulate(tmp_path, people)
    assert all(by_sqlite.table(name).equals(table) for name, table in tables.items())
    near = pyogrio.read_dataframe(by_sqlite.path, layer="agents", bbox=town.point(200, 5).buffer(10).bounds)
    assert list(near.agent_id) == ["a2"]


@given(st.lists(st.tuples(st.integers(-5, 2**62), st.binary(min_size=3, max_size=3)), min_size=1, max_size=9))
def test_numbers_and_blobs_are_inserted_as_they_are(rows):
    numbers, blobs = zip(*rows, strict=True)
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE t (number, blob)")
        insert(db, "t", {"number": np.array(numbers, np.int64), "blob": np.frombuffer(b"".join(blobs), "V3")})
        assert db.execute("SELECT * FROM t").fetchall() == rows
