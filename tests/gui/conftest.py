"""Gives each test an empty project, and fails it on any traceback that QGIS would show."""

import faulthandler
import gc
import sys
import traceback

import pytest
from qgis.core import QgsApplication, QgsProject
from qgis.utils import iface

from venice_sim import api
from venice_sim.tools.desktop import click, dock, find, settle, wait, wait_until
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread

_ONE_TURN_S = 0.01  # enough for Qt to deliver what is queued, and to delete what is closed


def pytest_collection_finish():
    """The collector need not look through the imported modules again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _no_drawing_that_no_test_looks_at():
    """QGIS would draw the map around the view too, and its list of layers anew for each that is added."""
    iface.mapCanvas().setPreviewJobsEnabled(False)
    iface.layerTreeView().setUpdatesEnabled(False)


@pytest.fixture(autouse=True)
def _empty_project_and_no_traceback(monkeypatch):
    faulthandler.dump_traceback_later(90, exit=True, file=sys.__stderr__)  # say, behind an unexpected dialog
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda *error: errors.extend(traceback.format_exception(*error)))
    if not dock().isVisible():
        find("VeniceSimAction").trigger()
    yield
    for designer in iface.openLayoutDesigners():
        designer.close()
    wait(_ONE_TURN_S)
    iface.newProject(False)
    wait_until(lambda: not QgsApplication.taskManager().countActiveTasks())
    wait(_ONE_TURN_S)
    faulthandler.cancel_dump_traceback_later()
    assert not errors, "".join(errors)


@pytest.fixture
def project():
    return QgsProject.instance()


@pytest.fixture(scope="session")
def run_file(tmp_path_factory):
    """Two days of 60 people of the sample city. Tests must not change it."""
    path, settings = tmp_path_factory.mktemp("run") / "run.gpkg", api.Settings(agents=60, days=2)
    return in_fresh_thread(lambda: api.run(path, data=SAMPLE_CITY, settings=settings).path)


@pytest.fixture
def player(run_file):
    """The dock's player, with the sample city loaded, and that run open and paused."""
    click("load")
    dock().open_run(run_file)  # other tests go through the file dialog, which is slow to build
    settle()
    return dock().player
