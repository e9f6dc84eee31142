"""The command line."""

import os
import subprocess
import sys

import geopandas as gpd
import pytest

from venice_sim.tests import town
from venice_sim.venice_sim_plugin.cli import main

REGISTER = town.raw_register(town.row("A B", 280, trade="PISTOR"), town.house("A B", 0))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--days", "0"], "from 1 to"),
        (["--start", "1740-02-30"], "not a date"),
        (["--start", "0999-06-01"], "year 999. Choose one from 1000 to 9000"),
        (["--start", "999-06-01"], "year 999. Choose one from 1000 to 9000"),
        (["--start", "9999-06-01"], "year 9999. Choose one from 1000 to 9000"),
        (["--data", "nowhere"], "does not exist"),
    ],
)
def test_the_command_line_explains_and_fails(tmp_path, capsys, arguments, message):
    assert main(["run", "--out", str(tmp_path / "run.gpkg"), *arguments]) == 1
    assert message in capsys.readouterr().err


def test_the_command_line_takes_a_data_folder_from_the_environment_and_needs_no_qgis(tmp_path):
    REGISTER.rename(columns={"ten_name": "nome"}).to_file(tmp_path / "my_register.gpkg")
    town.high_street().to_file(tmp_path / "streets.shp")
    script = (
        "import sys; sys.modules['qgis'] = None; from venice_sim.venice_sim_plugin.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "run", "--field", "tenant=nome", "--out", tmp_path / "run.gpkg"]
    subprocess.run(
        command, check=True, capture_output=True, env=os.environ | {"VENICE_SIM_DATA": str(tmp_path)}
    )
    assert list(gpd.read_file(tmp_path / "run.gpkg", layer="agents").name) == ["A B"]
