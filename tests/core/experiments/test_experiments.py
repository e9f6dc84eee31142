import json
import shutil
import socket
import subprocess
import sys
import time

import pandas as pd
import pyogrio
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import FakeModel
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.experiments import pools

VARY = {"ferry_limit_m": [550, 0], "identity": ["default", "published"]}
TABLES = ("runs.csv", "means.csv", "differences.csv", "ranking.csv")


def experiment(folder, vary=VARY, **more):
    return api.run_experiment(
        folder, vary, **{"seeds": 2, "workers": 1, "settings": api.Settings(agents=30)} | more
    )


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    return folder, experiment(folder)


def assert_same(one, other):
    assert all((one / name).read_bytes() == (other / name).read_bytes() for name in TABLES)
    for layer in ("difference_1", "difference_2"):
        pd.testing.assert_frame_equal(
            *(pyogrio.read_dataframe(folder / "maps.gpkg", layer=layer) for folder in (one, other))
        )


def test_each_run_is_the_run_that_its_settings_give_by_themselves(alone, tmp_path):
    row = alone[1].runs.query("ferry_limit_m == '550' and identity == 'published' and seed == 2").iloc[0]
    summary = api.run(tmp_path / "run.gpkg", settings=api.Settings(agents=30, identity="published", seed=2))
    assert (row.walked_km * 30, row.detours * 30) == pytest.approx(
        (summary.walked_km, summary.detours), abs=1e-3
    )
    assert list(alone[1].maps) == [
        f"ferry_limit_m 0 against 550, identity {identity}" for identity in VARY["identity"]
    ]
    assert not alone[1].means.query("ferry_limit_m == '0' and measure == 'ferry_rides'")["mean"].any()


@pytest.mark.thorough
def test_two_processes_give_the_same_though_the_executable_is_qgis(alone, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/qgis")
    monkeypatch.setattr(pools, "in_this_process", None)
    experiment(tmp_path, workers=2)
    assert_same(alone[0], tmp_path)


def test_an_interrupted_experiment_resumes(alone, tmp_path):
    def done():
        return sorted(tmp_path.glob("runs/*.json"))

    with pytest.raises(api.Cancelled):
        experiment(tmp_path, feedback=api.Feedback(cancelled=lambda: len(done()) >= 6))
    done()[0].write_text('{"measures": {"peo')
    times, (feedback, said) = {file: file.stat().st_mtime_ns for file in done()[1:]}, town.messages()
    experiment(tmp_path, feedback=feedback)
    assert "3 runs to do; 5 more are in the folder already." in said
    assert times == {file: file.stat().st_mtime_ns for file in times}
    assert_same(alone[0], tmp_path)
    with pytest.raises(api.Estimated, match=r"^8 runs to do\.$"):
        experiment(tmp_path, settings=api.Settings(agents=31), access=api.Access(estimate_only=True))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def test_a_dask_cluster_gives_the_same_though_a_worker_is_ended_midway(alone, tmp_path):
    address, quiet = (
        f"tcp://127.0.0.1:{(port := free_port())}",
        {"stderr": subprocess.DEVNULL, "cwd": tmp_path},
    )
    dask, local = (
        [sys.executable, "-m", "dask"],
        ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )
    processes = [subprocess.Popen([*dask, "scheduler", *local, "--port", str(port)], **quiet)]
    processes += [
        subprocess.Popen([*dask, "worker", address, *local, "--nthreads", "1", "--no-nanny"], **quiet)
        for _ in "ab"
    ]
    try:
        import distributed

        with distributed.Client(address, timeout=60) as client:
            client.wait_for_workers(2, 60)
            busy = []

            def end_one(share):
                runs = list(map(len, client.processing().values()))
                if share > 0.1 and not busy and all(runs):
                    busy.extend(runs)
                    processes[1].kill()

            experiment(tmp_path, scheduler=address, feedback=api.Feedback(on_progress=end_one))
            assert len(busy) == 2
            assert len(client.scheduler_info()["workers"]) == 1
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert_same(alone[0], tmp_path)


def test_a_scheduler_that_is_not_there_gets_a_clear_message(tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "_CONNECT_S", 1)
    with pytest.raises(api.InputError, match="No Dask scheduler answers"):
        experiment(tmp_path, scheduler=f"tcp://127.0.0.1:{free_port()}")


def test_a_workers_complaint_reaches_the_user_and_cancel_ends_the_workers(tmp_path):
    with pytest.raises(api.InputError, match=r"Nobody has the trade '(doge|pope)'"):  # the first to end
        experiment(tmp_path, {"trade": ["doge", "pope"]}, workers=2)
    start = time.monotonic()
    with pytest.raises(api.Cancelled):
        experiment(tmp_path, workers=2, feedback=api.Feedback(cancelled=lambda: time.monotonic() > start + 1))
    assert not list(tmp_path.glob("runs/*.json"))


@pytest.mark.thorough
def test_models_are_compared_and_their_runs_are_kept_without_the_key(tmp_path):
    with FakeModel() as server:
        settings = api.Settings(agents=2, mind="language", base_url=server.url, call_cap=5)
        found = experiment(
            tmp_path, {"model": ["one", "two"]}, settings=settings, access=api.Access(key="sk-very-secret")
        )
    assert [request["model"] for request in server.requests] == ["one"] * 10 + ["two"] * 10
    assert api.read_run(tmp_path / "runs" / f"{found.runs.run[3]}.gpkg").settings.model == "two"
    assert not any(b"very-secret" in file.read_bytes() for file in tmp_path.rglob("*.*"))


@pytest.mark.thorough
def test_a_setting_without_effect_changes_no_street_and_a_closure_does(tmp_path):
    flags = [
        "--vary",
        "scenario=none,rialto-closed",
        "--seeds",
        "4",
        "--workers",
        "1",
        "--agents",
        "150",
        "--customs",
        "off",
    ]
    assert main(["experiment", "--out", str(tmp_path), *flags]) == 0
    streets = pyogrio.read_dataframe(tmp_path / "maps.gpkg", layer="difference_1")
    assert streets.delta.min() == -streets.baseline[streets.delta.idxmin()] < -20
    assert "--vary scenario=none,rialto-closed" in (tmp_path / "experiment.html").read_text("utf-8")
    same = experiment(tmp_path, {"reflection": ["on", "off"]})
    assert set(next(iter(same.maps.values())).change) == {"within noise"}
    assert [caution.split(",")[0].split(".")[0] for caution in same.cautions()] == [
        "With only 2 seeds",
        "reflection changed no measure in any run",
    ]
    assert not same.differences.beyond_noise.any()
    assert all("footfall" in json.loads(file.read_text()) for file in tmp_path.glob("runs/*.json"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary fery_limit_m=0,1", "You may mean ferry_limit_m"),
        ("--vary ferry_limit_m=0", "two or more values"),
        ("--vary ferry_limit_m=0,far", "'far' for ferry_limit_m must be a number"),
        ("--vary link_threshold=0.5,7", "link_threshold"),
        ("--vary seed=1,2", "varied anyway"),
        ("--vary scenario=none,nowhere", "'nowhere' is no file"),
        ("--vary days=1,2 --seeds 1", "two seeds or more"),
        ("--vary days=1,2 --seeds 9999", "10,000 is the most"),
    ],
)
def test_a_bad_design_is_refused_before_any_run(tmp_path, capsys, flags, message):
    assert main(["experiment", "--out", str(tmp_path), *flags.split()]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_published_method_shuts_its_ferries_at_a_limit_of_0_and_names_what_it_ignores(tmp_path):
    (feedback, said), settings = (
        town.messages(),
        api.Settings(preset="published", ferry_limit_m=0, ferry_fare=9),
    )
    assert api.run(tmp_path / "run.gpkg", settings=settings, feedback=feedback).ferry_rides == 0
    assert "The published method takes no account of ferry_fare." in said


@pytest.mark.thorough
def test_runs_are_done_again_when_the_texts_change_and_only_then(tmp_path):
    (texts := tmp_path / "texts").mkdir()

    def runs_done(text):
        (texts / "guide.txt").write_text(text)
        feedback, said = town.messages()
        settings = api.Settings(agents=2, mind="language", base_url=server.url, call_cap=3)
        experiment(tmp_path / "x", {}, settings=settings, access=api.Access(texts=texts), feedback=feedback)
        return next(int(line.split()[0]) for line in said if " to do" in line)

    with FakeModel() as server:
        assert [runs_done(text) for text in ("Bakers rise early.", "Bakers rise early.", "Late.")] == [
            2,
            0,
            2,
        ]


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("key", ["measures", "footfall", "credit", "language", "warnings"])
def test_a_damaged_result_is_done_again(alone, tmp_path, key):
    folder = shutil.copytree(alone[0], tmp_path / "copy")
    path = min(folder.glob("runs/*.json"))
    result = json.loads(path.read_bytes())
    path.write_text(json.dumps({name: value for name, value in result.items() if name != key}))
    feedback, said = town.messages()
    experiment(folder, feedback=feedback)
    assert_same(alone[0], folder)
    assert f"{path} is damaged, so its run is done again." in said


def test_the_page_explains_its_verdicts_and_says_what_to_cite(alone):
    folder, findings = alone
    page = (folder / "experiment.html").read_text("utf-8")
    assert f"adjusted for all {findings.differences.p_value.count()} tests by Holm" in page
    assert "an interval can exclude zero" in page
    assert "was run with the same 2 seeds (1 to 2)" in page
    assert "The sample city of Venice Sim." in page
    table = pd.read_csv(folder / "differences.csv")
    assert (table.p_adjusted >= table.p_value).all()
    assert (table.beyond_noise == (table.p_adjusted < 0.05)).all()
