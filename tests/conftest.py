import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import venice_sim
from venice_sim import api
from venice_sim.venice_sim_plugin.core.base.about import ROOT
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

collect_ignore = ["gui"]  # see test_gui.py
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def with_plugin_enabled():
    """The environment for another QGIS process. pytest-qgis points this one at an empty profile."""
    return os.environ | {"QGIS_CUSTOM_CONFIG_PATH": os.environ["VENICE_SIM_PROFILE"]}


def pytest_collection_modifyitems(items):
    """The longest files go first, so that both processes end together."""
    items.sort(key=lambda item: (item.path.name != "test_gui.py", item.path.parent.name != "real"))


@pytest.fixture(autouse=True)
def _no_data_of_the_developer(monkeypatch, tmp_path):
    monkeypatch.delenv("VENICE_SIM_DATA", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "application-data"))


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "venice").is_dir():
        pytest.skip("needs the real data in ../shared, which may not be redistributed")
    return folder


@pytest.fixture(scope="session")
def check_run(shared):
    """Asserts that a run passes the independent checker."""

    def check(run, *options, network=shared / "venice/1808_street_traghetto_route.geojson"):
        command = [sys.executable, shared / "tools/check_run.py", run, network, *options]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    return check


@pytest.fixture(scope="session")
def sample_run(tmp_path_factory):
    """A day of the whole sample city. Tests must not change it."""
    return api.read_run(api.run(tmp_path_factory.mktemp("sample") / "run.gpkg", data=SAMPLE_CITY).path)


@pytest.fixture(scope="session")
def plugin(qgis_iface, qgis_processing):
    """The plugin, loaded as QGIS loads it."""
    plugin = venice_sim.classFactory(qgis_iface)
    plugin.initProcessing()
    yield plugin
    plugin.unload()


@pytest.fixture
def process(plugin, qgis_new_project, monkeypatch):
    """Runs one of the plugin's algorithms, with temporary outputs unless they are named."""
    import processing
    from processing.gui import Postprocessing
    from qgis.core import QgsApplication

    monkeypatch.setattr(Postprocessing, "iface", None, raising=False)  # pytest-qgis's has no real layer tree

    def run(key, feedback=None, load=False, **values):
        algorithm = QgsApplication.processingRegistry().algorithmById(f"venicesim:{key}")
        outputs = [each for each in algorithm.destinationParameterDefinitions() if each.createByDefault()]
        values = {each.name(): "TEMPORARY_OUTPUT" for each in outputs} | values
        values = {name: str(value) if isinstance(value, Path) else value for name, value in values.items()}
        return (processing.runAndLoadResults if load else processing.run)(
            algorithm.id(), values, feedback=feedback
        )

    return run


@pytest.fixture(scope="session")
def qgis_process():
    def run(key, **values):
        # Debian's qgis_process is a broken wrapper around qgis_process.bin.
        program = shutil.which("qgis_process")
        program = shutil.which(f"{program}.bin") or program
        command = [
            program,
            "run",
            f"venicesim:{key}",
            *(f"--{name}={value}" for name, value in values.items()),
        ]
        result = subprocess.run(command, capture_output=True, text=True, env=with_plugin_enabled())
        assert result.returncode == 0, result.stdout + result.stderr

    return run
