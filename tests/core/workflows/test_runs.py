import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from venice_sim import api
from venice_sim.tests import checker, town
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

REGISTER = town.raw_register(town.row("A B", 280, trade="PISTOR"), town.house("A B", 0))


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    """The bytes of a small run file."""
    return town.simulate(tmp_path_factory.mktemp("earlier"), [town.persona()]).path.read_bytes()


@pytest.mark.thorough
def test_one_seed_gives_identical_tables_in_another_process_and_another_seed_does_not(sample_run, tmp_path):
    for seed in ("1", "2"):
        command = ["venice-sim", "run", "--seed", seed, "--out", tmp_path / f"{seed}.gpkg"]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    again, other = api.read_run(tmp_path / "1.gpkg"), api.read_run(tmp_path / "2.gpkg")
    for name in set(sample_run.tables) - {"run"}:
        assert_frame_equal(sample_run.table(name), again.table(name), check_exact=True)
    assert sample_run.info | {"engine_seconds": ""} == again.info | {"engine_seconds": ""}
    assert list(other.table("trips").start_s) != list(again.table("trips").start_s)


def test_an_agent_lives_the_same_day_in_a_smaller_sample(sample_run, tmp_path):
    few = town.timeline(api.read_run(api.run(tmp_path / "few.gpkg", settings=api.Settings(agents=9)).path))
    same = town.timeline(sample_run).query("agent_id in @few.agent_id").reset_index(drop=True)
    assert few.agent_id.nunique() == 9
    assert_frame_equal(few, same)


def test_every_agent_traces_back_to_its_register_rows(sample_run):
    rows = sample_run.table("register_rows").groupby("agent_id").row_id.agg(";".join)
    assert rows.to_dict() == sample_run.table("agents").set_index("agent_id").source_rows.to_dict()


def failed_checks(path):
    results = checker.check(path, SAMPLE_CITY / "sample_streets.geojson")
    return [name for name, (passed, _) in results.items() if not passed]


def test_the_sample_city_passes_the_independent_checker(sample_run):
    assert failed_checks(sample_run.path) == []


def test_the_checker_finds_a_lost_trip(tmp_path):
    path = api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, settings=api.Settings(agents=20)).path
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM stored_trips WHERE length_m = (SELECT max(length_m) FROM trips)")
    assert {"time", "space"} <= set(failed_checks(path))


def test_layers_in_different_coordinate_systems_give_the_same_run(tmp_path):
    plain = api.run(tmp_path / "a.gpkg", register=REGISTER, network=town.high_street())
    mixed = api.run(
        tmp_path / "b.gpkg", register=REGISTER.to_crs(3857), network=town.high_street().to_crs(4326)
    )
    assert (mixed.trips, mixed.walked_km) == (plain.trips, pytest.approx(plain.walked_km))
    assert plain.trips >= 2


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"register": REGISTER[:0]}, "register layer is empty"),
        ({"network": town.high_street()[:0]}, "network layer is empty"),
        ({"network": REGISTER}, "holds no streets"),
        ({"network": town.high_street().set_crs(None, allow_override=True)}, "no coordinate system"),
        (
            {"network": town.high_street().set_crs(4326, allow_override=True)},
            "no coordinate system that fits",
        ),
        ({"register": REGISTER.set_geometry(REGISTER.translate(0, 1000))}, "cover one area"),
        ({"register": REGISTER.set_geometry(REGISTER.translate(0, 9000))}, "lie far apart"),
        ({"register": REGISTER.assign(ten_name="vuota")}, "yields no merchants"),
        ({"register": "nowhere.geojson"}, "does not exist"),
        ({"register": __file__}, "cannot be read"),
        ({"network": None}, "mixed with the sample city's invented network"),
        ({"parishes": REGISTER}, "parishes layer holds no polygons"),
        ({"merchants": pd.DataFrame([town.persona()]).drop(columns="geometry")}, "no columns named x and y"),
        (
            {"merchants": town.layer([town.persona() | {"shops": "POINT (291600 5035000)"}])},
            "longitude and latitude",
        ),
        ({"settings": api.Settings(trade="astronaut")}, "Choose one of theirs: baker"),
        ({"settings": api.Settings(only="r9")}, "Nobody taking part has the id or the register row r9"),
        ({"fields": {"tenant": "nome"}}, "no column 'nome'"),
    ],
)
def test_bad_input_gets_a_message_and_leaves_the_earlier_file_whole(tmp_path, earlier, inputs, message):
    out = tmp_path / "run.gpkg"
    out.write_bytes(earlier)
    with pytest.raises(api.InputError, match=message):
        api.run(out, **{"register": REGISTER, "network": town.high_street()} | inputs)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("run.gpkg", earlier)]


def test_a_run_replaces_neither_its_input_nor_a_geopackage_of_other_layers(sample_run, tmp_path):
    REGISTER.to_file(tmp_path / "work.gpkg", layer="edited")
    with pytest.raises(api.InputError, match=r"its layers \(edited\) would be lost"):
        api.run(tmp_path / "work.gpkg")
    earlier = shutil.copy(sample_run.path, tmp_path)
    with pytest.raises(api.InputError, match="is an input, and would be replaced"):
        api.run(earlier, merchants=earlier)


def test_a_shop_is_not_traced_to_a_row_that_may_be_anothers(tmp_path):
    assert list(town.simulate(tmp_path, [town.persona(shop_rows="r1;r2")]).table("shops").row_id) == ["a-1"]


def test_people_are_chosen_by_trade_parish_id_or_register_row(tmp_path):
    people = [town.persona("a", parish="San Polo", source_rows="r1;r2"), town.persona("b", trade="baker")]
    people.append(town.persona("c", parish="San Polo", trade="baker"))
    choices = (
        {"trade": "Baker"},
        {"parish": "san polo"},
        {"only": "r2; b"},
        {"trade": "baker", "parish": "San Polo"},
    )
    chosen = [
        "".join(town.simulate(tmp_path, people, **choice).table("agents").agent_id) for choice in choices
    ]
    assert chosen == ["bc", "ac", "ab", "c"]


def test_a_register_with_no_places_still_runs(tmp_path):
    summary = api.run(
        tmp_path / "run.gpkg", register=REGISTER.assign(PP_Bottega_STD=None), network=town.high_street()
    )
    assert (summary.agents, summary.detours) == (1, 0)


@pytest.mark.thorough
def test_cancelling_late_leaves_the_earlier_file_whole(tmp_path, earlier):
    out, progress = tmp_path / "run.gpkg", [0.0]
    out.write_bytes(earlier)
    feedback = api.Feedback(on_progress=progress.append, cancelled=lambda: progress[-1] > 0.8)
    with pytest.raises(api.Cancelled):
        api.run(out, settings=api.Settings(agents=200, days=4), feedback=feedback)
    assert progress == sorted(progress)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("run.gpkg", earlier)]
