"""Too much input, and what can go wrong with a file."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from qgis.core import QgsGeometry, QgsVectorLayer

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core import limits
from venice_sim.venice_sim_plugin.core.files import replacing
from venice_sim.venice_sim_plugin.core.output_kinds import Replaceable
from venice_sim.venice_sim_plugin.layers import compat

EARLIER = b"an earlier file"


def test_too_many_rows_are_refused(tmp_path):
    (tmp_path / "r.csv").write_text("tenant,x,y\n" + "A,1,2\n" * (limits.MOST_ROWS + 1))
    with pytest.raises(api.InputError, match="over 1,000,000 rows"):
        api.read_table(tmp_path / "r.csv")


def test_one_name_on_5000_rows_is_refused_by_name():
    with pytest.raises(api.InputError, match=r"5,000 rows have the tenant 'Anon Imo'. The limit is 1,000"):
        api.resolve_merchants(town.register(*(town.row("Anon Imo", n) for n in range(5000))))


def test_too_many_pairs_of_namesakes_are_refused_by_their_own_limit():
    rows = [town.row(f"Anon {surname}", n) for surname in "BCDFGHJKLMNPQ" for n in range(900)]
    with pytest.raises(api.InputError, match=r"5,259,150 pairs .* limit is 5,000,000 pairs") as refusal:
        api.resolve_merchants(town.register(*rows))
    assert "1,000 under one name" not in str(refusal.value)


def test_too_many_people_for_too_long_are_refused(tmp_path):
    with pytest.raises(api.InputError, match="1,000 people for 3,000 days is more than the limit"):
        town.simulate(tmp_path, [town.persona()], fill_to=1000, days=3000)


def test_only_so_many_places_of_a_kind_are_offered(tmp_path):
    places = [town.place(f"inn{n}", 50 * n) for n in range(1, 7)] + [
        town.place("church", 99, kind="religious")
    ]
    town.simulate(tmp_path, [town.persona()], places, mind=(mind := town.Listening()), most_of_a_kind=2)
    offered = {place.place_id for question in mind.questions for place in question.places}
    assert len(offered) == 3 and "church" in offered


def in_another_process(out, first="", feedback="api.Feedback()"):
    code = f"""import os, resource, sys
from venice_sim import api
from venice_sim.tests import town
inputs = town.layer([town.persona()]), town.high_street(), town.layer([town.place("inn", 9)])
def attempt():
    try:
        api.simulate(*inputs, {str(out)!r}, feedback={feedback})
    except api.InputError as error:
        print(error)
{first or "attempt()"}"""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_a_disk_that_fills_at_any_point_leaves_the_earlier_file_whole(tmp_path):
    out = town.simulate(tmp_path, [town.persona("earlier")]).path
    earlier = out.read_bytes()
    fill = (
        "for size in (0, 50_000, 120_000, 200_000): resource.setrlimit(resource.RLIMIT_FSIZE, (size, -1)); "
        "attempt()"
    )
    ended = in_another_process(out, fill)
    assert ended.stdout.count("free some disk space") == 4, ended.stderr
    assert (out.read_bytes(), list(tmp_path.iterdir())) == (earlier, [out])


def test_a_process_ended_mid_write_leaves_the_earlier_file_whole_and_the_next_run_works(tmp_path):
    out = town.simulate(tmp_path, [town.persona("earlier")]).path
    earlier = out.read_bytes()
    ended = in_another_process(
        out, feedback="api.Feedback(on_progress=lambda share: share > 0.98 and os._exit(9))"
    )
    assert (ended.returncode, out.read_bytes()) == (9, earlier)
    assert len(town.simulate(tmp_path, [town.persona()]).table("agents")) == 1


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_process_that_is_told_to_end_leaves_no_draft(tmp_path, ending):
    out = town.simulate(tmp_path, [town.persona("earlier")]).path
    earlier = out.read_bytes()
    end = f"api.Feedback(on_progress=lambda share: share > 0.98 and os.kill(os.getpid(), {ending.value}))"
    assert in_another_process(out, feedback=end).returncode == -ending
    assert (out.read_bytes(), list(tmp_path.iterdir())) == (earlier, [out])


def test_a_read_only_folder_is_named():
    with TemporaryDirectory() as folder:
        (out := Path(folder, "earlier.csv")).write_bytes(EARLIER)
        out.parent.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            with (
                pytest.raises(api.InputError, match=r"cannot be written \(Permission denied\)"),
                replacing(out, Replaceable("a table")),
            ):
                pass
        finally:
            os.seteuid(user)
        assert out.read_bytes() == EARLIER


def test_a_run_that_is_open_elsewhere_is_not_replaced(tmp_path):
    run = town.simulate(tmp_path, [town.persona()])
    with closing(sqlite3.connect(run.path)) as elsewhere:
        elsewhere.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        with pytest.raises(api.InputError, match="is open in QGIS or another program"):
            town.simulate(tmp_path, [town.persona("b")])
    assert list(api.read_run(run.path).table("agents").agent_id) == ["a"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("DROP TABLE trips", "it lacks trips"),
        ("ALTER TABLE stays RENAME COLUMN start_s TO begin_s", "it lacks stays.start_s"),
        ("DELETE FROM run WHERE key = 'summary'", "it lacks run.summary"),
        ("UPDATE run SET value = '[' WHERE key = 'settings'", "its settings cannot be read"),
        (
            "UPDATE run SET value = '{' WHERE key = 'inputs'",
            "the entry inputs of its table run cannot be read",
        ),
        (
            "UPDATE run SET value = '[1]' WHERE key = 'fields'",
            "the entry fields of its table run cannot be read",
        ),
        (
            "UPDATE run SET value = 'June' WHERE key = 'start_time'",
            "its settings cannot be read, or do not fit",
        ),
    ],
)
def test_an_altered_run_says_what_is_wrong(sample_run, tmp_path, change, message):
    with closing(sqlite3.connect(path := shutil.copy(sample_run.path, tmp_path))) as db:
        db.executescript(change)
    with pytest.raises(api.InputError, match=f"is damaged: {message}"):
        api.read_run(path)


@pytest.mark.parametrize("cut_short", [True, False])
def test_a_run_with_lost_bytes_is_called_damaged(sample_run, tmp_path, cut_short):
    content = sample_run.path.read_bytes()
    middle = len(content) // 2
    rest = b"" if cut_short else bytes(40_000) + content[middle + 40_000 :]
    (tmp_path / "run.gpkg").write_bytes(content[:middle] + rest)
    with pytest.raises(api.InputError, match="damaged"):
        run = api.read_run(tmp_path / "run.gpkg")
        [run.table(name) for name in run.tables]


@pytest.mark.parametrize(
    ("table", "which"), [("agents", min), ("agents", max), ("trips", min), ("decisions", min)]
)
def test_a_run_with_deleted_rows_is_called_damaged(sample_run, tmp_path, table, which):
    layer = QgsVectorLayer(f"{shutil.copy(sample_run.path, tmp_path)}|layername={table}", table, "ogr")
    assert layer.dataProvider().deleteFeatures([which(layer.allFeatureIds())])
    del layer
    with pytest.raises(api.InputError, match=f"damaged: rows were deleted from {table}"):
        api.read_run(tmp_path / "run.gpkg")


@pytest.mark.parametrize(
    ("table", "column", "value", "message"),
    [
        ("agents", "geom", None, "in agents, the geom of the row with fid 2 should be a shape"),
        ("trips", "geom", None, "in trips, the geom of the row with fid 2 should be a shape"),
        ("agents", "weight", None, "in agents, the weight of the row with fid 2 should be a number"),
        (
            "agents",
            "agent_id",
            "Renamed",
            "in stays, the agent_id .* should be the agent_id of someone in agents",
        ),
        ("stays", "end_s", -5, "in stays, the end_s of the row with fid 2 should be a whole number, from"),
        ("stays", "start_s", 1, "the stays and trips of .* leave a gap in the run, or overlap"),
        ("stays", "state", "asleep", "in stays, the state of the row with fid 2 should be one of at home"),
    ],
)
def test_a_cell_that_was_spoilt_in_qgis_is_named(sample_run, tmp_path, table, column, value, message):
    layer = QgsVectorLayer(f"{shutil.copy(sample_run.path, tmp_path)}|layername={table}", table, "ogr")
    if column == "geom":
        assert layer.dataProvider().changeGeometryValues({2: QgsGeometry()})
    else:
        assert layer.dataProvider().changeAttributeValues({2: {layer.fields().indexOf(column): value}})
    del layer
    with pytest.raises(api.InputError, match=message):
        api.read_run(tmp_path / "run.gpkg")


def test_a_name_that_was_corrected_in_qgis_and_a_column_of_notes_do_no_harm(sample_run, tmp_path):
    layer = QgsVectorLayer(f"{shutil.copy(sample_run.path, tmp_path)}|layername=agents", "agents", "ogr")
    assert layer.dataProvider().changeAttributeValues({1: {layer.fields().indexOf("name"): "Corrected"}})
    assert layer.dataProvider().addAttributes([compat.field("notes", "text")])
    del layer
    assert api.agent_measures(api.read_run(tmp_path / "run.gpkg"))["name"][0] == "Corrected"
