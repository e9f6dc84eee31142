"""The tests in gui/ need a real QGIS window, so a second pytest runs them inside one."""

import contextlib
import os
import subprocess
from pathlib import Path

import pytest
from qgis.PyQt.QtCore import QSize
from qgis.PyQt.QtGui import QImage

from venice_sim.tools import desktop
from venice_sim.venice_sim_plugin.core.base.about import ROOT


def inside(log, *arguments):
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # pytest-qgis would start a second application
    folder = str(Path(__file__).with_name("gui"))
    with Path(log).open("w", buffering=1) as file, contextlib.redirect_stdout(file):
        options = ["-v", "--durations=10", "--capture=no", "-p", "no:faulthandler", "-p", "no:cacheprovider"]
        options += ["--basetemp", str(Path(log).with_name("gui"))]
        return int(pytest.main([folder, "--confcutdir", folder, *options, *arguments]))


def test_the_dock_in_a_real_qgis(tmp_path, pytestconfig):
    log = tmp_path / "log.txt"
    chosen = ["-k", os.environ.get("DESKTOP_TESTS", ""), "-m", pytestconfig.getoption("markexpr")]
    try:
        status = desktop.launch("venice_sim.tests.test_gui:inside", str(log), *chosen)
    finally:
        print(log.read_text())
    assert status == 0


@pytest.mark.slow
def test_the_screenshot_shows_the_whole_window(tmp_path):
    subprocess.run([ROOT / "dev", "screenshot", tmp_path / "window.png"], check=True)
    assert QImage(str(tmp_path / "window.png")).size() == QSize(*desktop.SCREEN)
