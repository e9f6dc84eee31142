"""What a run file keeps, and which files are refused."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from venice_sim import api


def test_the_run_file_keeps_its_settings_styles_and_exact_times(sample_run):
    assert api.Settings(**json.loads(sample_run.info["settings"])) == api.Settings()
    assert {"register", "network", "trades.csv"} <= set(json.loads(sample_run.info["input_hashes"]))
    assert "Synthetic" in sample_run.info["notice"]
    assert sample_run.table("positions").crs.to_epsg() == 32633
    with closing(sqlite3.connect(sample_run.path)) as db:
        assert db.execute("SELECT min(start_time) FROM positions").fetchone() == ("1740-06-01T00:00:00.000",)
        assert ("positions",) in db.execute("SELECT f_table_name FROM layer_styles").fetchall()


@pytest.mark.parametrize(
    ("change", "message"),
    [("DROP TABLE run", "not a Venice Sim run"), ("UPDATE run SET value = 99", "Update the plugin")],
)
def test_a_file_that_is_no_run_of_this_version_is_refused(sample_run, tmp_path, change, message):
    path = shutil.copy(sample_run.path, tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(change)
    with pytest.raises(api.InputError, match=message):
        api.read_run(path)
