"""A run on the map, played by QGIS's own Temporal Controller."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from qgis.core import QgsProject

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.base.about import ROOT


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("zone", ["Europe/Rome", "UTC", "America/New_York"])
def test_every_frame_shows_one_dot_an_agent_from_memory_and_from_the_file(tmp_path, zone):
    people = [town.persona(f"a{n}", shops=[(300 * n + 9, 5)]) for n in range(6)]
    run = town.simulate(tmp_path, people, [town.place("tavern", 400)], jitter_min=1)
    command = [sys.executable, Path(__file__).with_name("frames.py"), run.path]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"TZ": zone})
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == {"memory": [[6, 6]], "ogr": [[6, 6]]}


def test_a_run_is_shown_as_a_temporal_memory_layer(process):
    process("runpipeline", AGENTS=5, DAYS=2)
    project = QgsProject.instance()
    (people,) = project.mapLayersByName("People (synthetic)")
    span = project.timeSettings().temporalRange()
    assert people.providerType() == "memory"
    assert people.temporalProperties().isActive()
    assert [edge.toString("yyyy-MM-dd HH:mm") for edge in (span.begin(), span.end())] == [
        "1740-06-01 00:00",
        "1740-06-03 00:00",
    ]


def test_the_demo_writes_its_four_files_and_says_how_to_get_the_real_data(tmp_path):
    said = subprocess.run(
        [ROOT / "dev", "demo", "--out", tmp_path], capture_output=True, text=True, check=True
    ).stdout
    assert {path.name for path in tmp_path.iterdir()} == {"run.gpkg", "venice.qgz", "map.png", "player.html"}
    assert api.read_run(tmp_path / "run.gpkg").synthetic
    assert "venice-sim download" in said
