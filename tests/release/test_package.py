"""The ZIP and the wheel, away from the checkout."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile
from configparser import ConfigParser
from pathlib import Path

import pytest

from venice_sim import api
from venice_sim.tools import desktop
from venice_sim.tools.package import PUBLISHERS, build
from venice_sim.venice_sim_plugin.core.base.about import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_the_zip_is_what_the_plugin_repository_takes(tmp_path):
    with zipfile.ZipFile(path := build(tmp_path)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert path.stat().st_size < 25e6
    assert {name.partition("/")[0] for name in files} == {"venice_sim"}
    assert not [
        name for name in files if any(part in name for part in ("/tests/", "/tools/", "/.", "__pycache__"))
    ]
    assert {Path(name).suffix for name, content in files.items() if b"\0" in content} <= {".jpg", ".png"}
    assert b"GNU GENERAL PUBLIC LICENSE" in files["venice_sim/LICENSE"]
    (metadata := ConfigParser(interpolation=None)).read_string(files["venice_sim/metadata.txt"].decode())
    general = metadata["general"]
    assert all(
        general[key] for key in ("name", "description", "about", "qgisMinimumVersion", "author", "tags")
    )
    assert set(PUBLISHERS) <= set(general) and f"venice_sim/{general['icon']}" in files
    assert general["version"] == PROJECT["project"]["version"]


@pytest.mark.thorough
def test_the_zip_installs_in_a_clean_profile_and_runs_the_main_job(tmp_path, monkeypatch):
    (settings := tmp_path / "profiles/default/QGIS/QGIS3.ini").parent.mkdir(parents=True)
    settings.write_text((ROOT / "tools/profile.ini").read_text().replace("venice_sim=true\n", ""))
    elsewhere = [
        folder
        for folder in os.environ["PYTHONPATH"].split(os.pathsep)
        if not Path(folder, "venice_sim").exists()
    ]
    own = {"PYTHONPATH": os.pathsep.join(elsewhere)}
    own |= {"ZIP": str(build(tmp_path)), "RESULT": str(tmp_path / "result.json")}
    monkeypatch.delenv("QGIS_PLUGINPATH")
    monkeypatch.chdir(tmp_path)
    assert desktop.start(tmp_path, Path(__file__).with_name("install_and_run.py"), **own) == 0
    result = json.loads((tmp_path / "result.json").read_text())
    assert result.get("people") == 522, result
    assert Path(result["from"]).is_relative_to(tmp_path)


def test_python_3_9_alone_builds_the_zip_and_the_plugin_loads_there_to_say_which_qgis_to_install(tmp_path):
    python = Path(os.environ["VENICE_SIM_OLD_PYTHON"], "bin/python")
    if not python.exists():
        pytest.skip("needs Python 3.9: run ./dev old-python")

    def call(*arguments):
        command, clean = [python, "-I", *arguments], {"QT_QPA_PLATFORM": "offscreen"}
        return subprocess.run(command, env=clean, check=True, stdout=subprocess.PIPE, timeout=120).stdout

    call("-S", ROOT / "tools/package.py", tmp_path)
    with zipfile.ZipFile(*tmp_path.glob("*.zip")) as archive:
        archive.extractall(tmp_path)
    seen = json.loads(call(Path(__file__).with_name("load_in_old_python.py"), tmp_path))
    assert (seen["python"], seen["removed"]) == ([3, 9], True)
    assert "Install QGIS 3.44 or later for macOS" in seen["bar"]
    assert "has Python 3.9" in seen["dialog"] and seen["bar"] in seen["dialog"]


def test_the_wheel_lists_every_package_of_the_core():
    core = {path.parent.relative_to(ROOT) for path in ROOT.glob("venice_sim_plugin/core/**/__init__.py")}
    assert {".".join(["venice_sim", *package.parts]) for package in core} <= set(
        PROJECT["tool"]["setuptools"]["packages"]
    )


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_gives_a_working_command_without_qgis(tmp_path, source):
    clean = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PROJ", "GDAL"))
    }

    def call(*command, check=True):
        return subprocess.run(command, env=clean, cwd=tmp_path, check=check).returncode

    call(sys.executable, "-m", "venv", "env")
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call("env/bin/pip", "wheel", "--quiet", "--no-deps", wanted)
        (wanted,) = tmp_path.glob("*.whl")
    call("env/bin/pip", "install", "--quiet", wanted)
    assert call("env/bin/python", "-c", "import qgis", check=False)
    call("env/bin/venice-sim", "run", "--out", "run.gpkg")
    assert len(api.read_run(tmp_path / "run.gpkg").table("agents")) == 522
