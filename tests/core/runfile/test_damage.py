"""A run file that has been altered or damaged."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from venice_sim import api


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("DROP VIEW trips", "it lacks trips"),
        ("ALTER TABLE agents RENAME COLUMN routine TO day", "it lacks agents.routine"),
        ("DELETE FROM stored_stays WHERE fid = 3", "rows were deleted from stays"),
        ("DELETE FROM stored_doings WHERE state = 'walking'", "in trips, the state of the row with fid 1 "),
        (
            "UPDATE stored_positions SET end_s = end_s + 1 WHERE fid = 3",
            "the stays and trips of .* leave a gap",
        ),
        ("DELETE FROM run WHERE key = 'summary'", "it lacks run.summary"),
        ("UPDATE run SET value = '[' WHERE key = 'settings'", "its settings cannot be read"),
        (
            "UPDATE run SET value = '{' WHERE key = 'inputs'",
            "the entry inputs of its table run cannot be read",
        ),
        (
            "UPDATE run SET value = '[1]' WHERE key = 'fields'",
            "the entry fields of its table run cannot be read",
        ),
        (
            "UPDATE run SET value = 'June' WHERE key = 'start_time'",
            "its settings cannot be read, or do not fit",
        ),
    ],
)
def test_an_altered_run_says_what_is_wrong(sample_run, tmp_path, change, message):
    with closing(sqlite3.connect(path := shutil.copy(sample_run.path, tmp_path))) as db:
        db.executescript(change)
    with pytest.raises(api.InputError, match=f"is damaged: {message}"):
        api.read_run(path)


@pytest.mark.parametrize("cut_short", [True, False])
def test_a_run_with_lost_bytes_is_called_damaged(sample_run, tmp_path, cut_short):
    content = sample_run.path.read_bytes()
    middle = len(content) // 2
    rest = b"" if cut_short else bytes(40_000) + content[middle + 40_000 :]
    (tmp_path / "run.gpkg").write_bytes(content[:middle] + rest)
    with pytest.raises(api.InputError, match="damaged"):
        run = api.read_run(tmp_path / "run.gpkg")
        [run.table(name) for name in run.tables]
