import gc
import lzma
import os
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import venice_sim
from venice_sim import api
from venice_sim.tests import checker
from venice_sim.tools import real_data
from venice_sim.tools.fake_model import FakeModel
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

STREETS = "1808_street_traghetto_route.geojson"
collect_ignore = ["gui"]  # see test_gui.py
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def with_plugin_enabled():
    """The environment for another QGIS process. pytest-qgis points this one at an empty profile."""
    return os.environ | {"QGIS_CUSTOM_CONFIG_PATH": os.environ["VENICE_SIM_PROFILE"]}


@pytest.hookimpl(tryfirst=True)  # before pytest chooses the tests by their marks
def pytest_collection_modifyitems(items):
    mark_later_cases_as_thorough(items)
    items.sort(key=turn)


def mark_later_cases_as_thorough(items):
    """Gives the mark `thorough_after_first` its meaning."""
    seen = set()
    for item in items:
        test = item.nodeid.partition("[")[0]
        if test in seen and item.get_closest_marker("thorough_after_first"):
            item.add_marker("thorough")
        seen.add(test)


def turn(item):
    """The longest files go first, so that both processes end together."""
    name = item.path.name
    return name != "test_gui.py", item.path.parent.name != "real", name != "test_docs.py"


def pytest_collection_finish():
    """The collector need not look through the imported modules again and again."""
    gc.collect()
    gc.freeze()


@dataclass(frozen=True)
class RememberingRun(api.Run):
    """A run that reads each table once, and hands out copies."""

    _read: dict = field(default_factory=dict, repr=False, compare=False)

    def table(self, name):
        if name not in self._read:
            self._read[name] = super().table(name)
        return self._read[name].copy()


def run_once(tmp_path_factory, name, **settings):
    """A run of the sample city, which is copied if another of xdist's processes has made it already."""
    path = tmp_path_factory.mktemp(name) / "run.gpkg"
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"{name}.gpkg"
    if shared.exists():
        shutil.copy(shared, path)
    else:
        api.run(path, data=SAMPLE_CITY, settings=api.Settings(**settings))
        with suppress(OSError):  # by way of a draft, so that nobody finds half a file
            Path(shutil.copy(path, base / f"{name}.part")).rename(shared)
    return api.read_run(path)


@pytest.fixture(autouse=True)
def _no_data_of_the_developer(monkeypatch, tmp_path):
    monkeypatch.delenv("VENICE_SIM_DATA", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "application-data"))


@pytest.fixture(scope="session")
def venice():
    """The real data folder, with the whole register or the extract."""
    folder = real_data.venice()
    if not (folder / STREETS).exists():
        if os.environ.get(real_data.VARIABLE):
            pytest.fail(f"{real_data.VARIABLE} names {folder}, which has no {STREETS}.", pytrace=False)
        pytest.skip(f"needs the real data, which may not be redistributed: {real_data.HOW_TO_NAME_IT}")
    return folder


@pytest.fixture(scope="session")
def extract(venice):
    """The file of the register's extract, for tests of counts that hold only there."""
    if not (venice / real_data.EXTRACT).exists():
        pytest.skip(f"its counts are those of {real_data.EXTRACT}, which the real data's folder lacks")
    return venice / real_data.EXTRACT


@pytest.fixture(scope="session")
def real_file(venice):
    """Finds a further real file, such as "messy/buildings_1740.csv", or skips the test."""

    def find(name):
        if not (real_data.root() / name).exists():
            pytest.skip(f"needs {name} in the real data's folder")
        return real_data.root() / name

    return find


@pytest.fixture(scope="session")
def check_run(venice):
    """Asserts that a run on Venice's streets passes the independent checker."""

    def check(path, skip=()):
        results = checker.check(path, venice / STREETS, skip)
        assert {name: finding for name, (passed, finding) in results.items() if not passed} == {}

    return check


@pytest.fixture(scope="session")
def sample_run(tmp_path_factory):
    """A day of the whole sample city. Tests must not change it."""
    return run_once(tmp_path_factory, "sample")


@pytest.fixture(scope="session")
def inhabited(tmp_path_factory):
    """A Saturday and a Sunday of everyone in the sample city. Tests must not change it."""
    run = run_once(tmp_path_factory, "inhabited", population="everyone", start="1740-06-11", days=2)
    return RememberingRun(run.path, run.info, run.tables)


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """A run that release 0.1.0 made. Tests must not change it."""
    packed = Path(__file__).parent / "release/format_1/run.gpkg.xz"
    path = tmp_path_factory.mktemp("format_1") / "run.gpkg"
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    return api.read_run(path)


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
        outputs = [
            output for output in algorithm.destinationParameterDefinitions() if output.createByDefault()
        ]
        values = {output.name(): "TEMPORARY_OUTPUT" for output in outputs} | values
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


@pytest.fixture
def server():
    """A language model's server, on loopback."""
    with FakeModel() as server:
        yield server
