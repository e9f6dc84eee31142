"""What a release promises. Never make the files in format_1/ or format_2/ again."""

import lzma
from pathlib import Path

from pandas.testing import assert_frame_equal
from qgis.core import QgsProject

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.release import promises
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.layers.run_groups import add_run

STORED = Path(__file__).with_name("format_1")


def test_every_public_name_flag_algorithm_and_parameter_is_still_there_and_new_ones_are_pinned(plugin):
    pinned, now = (
        set(promises.one_a_line(lines))
        for lines in (promises.PINNED.read_text().splitlines(), promises.current())
    )
    assert not pinned - now, "A released name is gone."
    assert not now - pinned, promises.__doc__


def test_a_run_of_format_1_opens_whole_and_is_analysed(stored, qgis_new_project):
    assert (stored.info["format_version"], stored.settings.seed, stored.scenario.title) == (
        "1",
        7,
        "A flood, and word of it",
    )
    assert all(
        len(stored.table(name)) == stored.query(f"SELECT count(*) n FROM {name}")[0]["n"]
        for name in stored.tables
    )
    assert set(stored.own_assumptions().replaced) >= {"wording.toml", "city.toml"}
    assert len(api.agent_measures(stored)) == 12
    assert len(api.spread_of_news(stored).knowers) >= 1
    layers = [node.layer() for node in add_run(QgsProject.instance(), stored).findLayers()]
    assert len(layers) > 10 and all(layer.isValid() for layer in layers)


def test_a_run_of_format_1_is_repeated(stored, tmp_path):
    again = api.read_run(api.repeat_run(stored.path, tmp_path / "again.gpkg").path)
    columns = ["agent_id", "start_s", "end_s", "activity", "place_id"]
    assert_frame_equal(town.timeline(again)[columns], town.timeline(stored)[columns])


def test_a_run_of_format_2_opens_whole_and_is_repeated(tmp_path, qgis_new_project):
    path = tmp_path / "run.gpkg"
    path.write_bytes(
        lzma.decompress(Path(__file__).with_name("format_2").joinpath("run.gpkg.xz").read_bytes())
    )
    run = api.read_run(path)
    assert (run.info["format_version"], run.settings.record_decisions) == ("2", "uncertain")
    for name in run.tables:
        assert len(run.table(name)) == run.query(f"SELECT count(*) n FROM {name}")[0]["n"]
    assert all(node.layer().isValid() for node in add_run(QgsProject.instance(), run).findLayers())

    again = api.read_run(api.repeat_run(path, tmp_path / "again.gpkg").path)
    columns = ["agent_id", "start_s", "end_s", "activity", "place_id", "thought"]
    assert_frame_equal(town.timeline(again)[columns], town.timeline(run)[columns])
    for name in ("decisions", "skipped_checks", "memories"):
        assert len(run.table(name)) > 0
        assert_frame_equal(again.table(name).drop(columns="because", errors="ignore"), run.table(name))


def test_stored_personas_and_scenarios_still_run(tmp_path):
    settings = api.Settings(scenario=str(STORED / "scenario.toml"))
    run = api.read_run(
        api.run(
            tmp_path / "run.gpkg", data=SAMPLE_CITY, merchants=STORED / "personas.csv", settings=settings
        ).path
    )
    columns = ["agent_id", "name", "personality", "routine"]
    assert (
        run.table("agents")[columns].to_numpy().tolist()
        == api.read_table(STORED / "personas.csv")[columns].to_numpy().tolist()
    )
