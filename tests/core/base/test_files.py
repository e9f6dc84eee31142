"""A write that fails leaves the earlier file whole."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.base.files import replacing
from venice_sim.venice_sim_plugin.core.base.output_kinds import Replaceable

EARLIER = b"an earlier file"


def in_another_process(out, first="", feedback="api.Feedback()"):
    code = f"""import os, resource, sys
from venice_sim import api
from venice_sim.tests import town
inputs = town.layer([town.persona()]), town.high_street(), town.layer([town.place("inn", 9)])
def attempt():
    try:
        api.simulate(*inputs, {str(out)!r}, feedback={feedback})
    except api.InputError as error:
        print(error)
{first or "attempt()"}"""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_a_disk_that_fills_at_any_point_leaves_the_earlier_file_whole(tmp_path):
    out = town.simulate(tmp_path, [town.persona("earlier")]).path
    earlier = out.read_bytes()
    fill = (
        "for size in (0, 50_000, 120_000, 200_000): resource.setrlimit(resource.RLIMIT_FSIZE, (size, -1)); "
        "attempt()"
    )
    ended = in_another_process(out, fill)
    assert ended.stdout.count("free some disk space") == 4, ended.stderr
    assert (out.read_bytes(), list(tmp_path.iterdir())) == (earlier, [out])


def test_a_process_ended_mid_write_leaves_the_earlier_file_whole_and_the_next_run_works(tmp_path):
    out = town.simulate(tmp_path, [town.persona("earlier")]).path
    earlier = out.read_bytes()
    ended = in_another_process(
        out, feedback="api.Feedback(on_progress=lambda share: share > 0.98 and os._exit(9))"
    )
    assert (ended.returncode, out.read_bytes()) == (9, earlier)
    assert len(town.simulate(tmp_path, [town.persona()]).table("agents")) == 1


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_process_that_is_told_to_end_leaves_no_draft(tmp_path, ending):
    out = town.simulate(tmp_path, [town.persona("earlier")]).path
    earlier = out.read_bytes()
    end = f"api.Feedback(on_progress=lambda share: share > 0.98 and os.kill(os.getpid(), {ending.value}))"
    assert in_another_process(out, feedback=end).returncode == -ending
    assert (out.read_bytes(), list(tmp_path.iterdir())) == (earlier, [out])


def test_a_read_only_folder_is_named():
    with TemporaryDirectory() as folder:
        (out := Path(folder, "earlier.csv")).write_bytes(EARLIER)
        out.parent.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            with (
                pytest.raises(api.InputError, match=r"cannot be written \(Permission denied\)"),
                replacing(out, Replaceable("a table")),
            ):
                pass
        finally:
            os.seteuid(user)
        assert out.read_bytes() == EARLIER


def test_a_run_that_is_open_elsewhere_is_not_replaced(tmp_path):
    run = town.simulate(tmp_path, [town.persona()])
    with closing(sqlite3.connect(run.path)) as elsewhere:
        elsewhere.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        with pytest.raises(api.InputError, match="is open in QGIS or another program"):
            town.simulate(tmp_path, [town.persona("b")])
    assert list(api.read_run(run.path).table("agents").agent_id) == ["a"]
