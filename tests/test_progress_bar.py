"""The command line's progress bar."""

import io
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from venice_sim.tests.loop_town import write_town
from venice_sim.venice_sim_plugin.progress_bar import ProgressBar


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_bar_appears_after_a_second_never_moves_back_and_wipes_itself(monkeypatch):
    monkeypatch.setenv("COLUMNS", "28")
    screen = Terminal()
    now = [0]
    bar = ProgressBar(screen, clock=lambda: now[0])
    bar.show(0.5)
    assert screen.getvalue() == ""
    now[0] = 75
    bar.show(0.25)
    assert screen.getvalue() == "\r[#####------]  50%  0:01:15"
    bar.close()
    assert screen.getvalue().endswith("\r" + " " * 27 + "\r")


@pytest.mark.thorough_after_first
@pytest.mark.skipif(sys.platform == "win32", reason="It has no pseudo-terminals.")
@pytest.mark.parametrize(
    "job", [["run", "--out", "run.gpkg"], ["experiment", "--out", "out", "--seeds", "2"]]
)
def test_a_job_draws_it_on_a_terminal_and_nowhere_else(tmp_path, job):
    at_once = "from venice_sim.venice_sim_plugin import cli, progress_bar as bar; bar._APPEARS_AFTER_S = 0"
    command = [sys.executable, "-c", f"{at_once}; cli.main()", *job, "--data", write_town(tmp_path)]
    (tmp_path / "piped").mkdir()
    piped = subprocess.run(command, cwd=tmp_path / "piped", capture_output=True, check=True)
    assert b"\r" not in piped.stderr + piped.stdout

    screen, terminal = os.openpty()
    shown = b""
    with subprocess.Popen(command, cwd=tmp_path, stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # which is how Linux says that the other end is closed
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert b"%  0:00:0" in shown
    lines = [line.split(b"\r")[-1] for line in shown.split(b"\r\n")]
    assert lines[-2].startswith(b"Wrote")
    assert not [line for line in lines if b"%  0:00" in line]


@pytest.mark.thorough
def test_a_run_is_finished_even_if_nobody_reads_its_messages(tmp_path):
    job = ["run", "--out", "run.gpkg", "--data", write_town(tmp_path)]
    command = [sys.executable, "-m", "venice_sim.venice_sim_plugin.cli", *job]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0
    assert (tmp_path / "run.gpkg").exists()
