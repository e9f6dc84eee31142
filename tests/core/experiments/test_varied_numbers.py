from unittest.mock import Mock

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.config.context import RunContext
from venice_sim.venice_sim_plugin.core.config.numbers import find_number
from venice_sim.venice_sim_plugin.core.experiments.runner import Runner
from venice_sim.venice_sim_plugin.core.experiments.trial import READ_AFTER_PREPARING
from venice_sim.venice_sim_plugin.core.workflows.gathering import gather
from venice_sim.venice_sim_plugin.core.workflows.preparing import prepare

URGE = "detours.urge.FREE_TIME"


def experiment(folder, data, vary, **more):
    return api.run_experiment(folder, vary, **{"seeds": 2, "workers": 1, "data": data} | more)


@pytest.mark.thorough
def test_a_number_changes_the_runs_over_the_users_own_files_and_a_kept_run_repeats(loop_town, tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    detours = api.Assumptions().texts["detours.toml"]
    (own / "detours.toml").write_text(
        detours.replace("HOME = 0.01", "HOME = 0").replace("0.003", "0"), "utf-8"
    )
    flags = ["--seeds=2", "--workers=1", f"--data={loop_town}", "--keep-runs", f"--assumptions={own}"]
    assert main(["experiment", f"--out={tmp_path}", "--vary", "Detours.urge.free_time=0,5.0", *flags]) == 0

    runs = api.read_table(tmp_path / "runs.csv", "totals")
    assert [(float(urge), float(detours) > 0) for urge, detours in runs[[URGE, "detours"]].values] == [
        *[(0, False)] * 2,
        *[(5, True)] * 2,
    ]
    kept = api.read_run(tmp_path / "runs" / f"{runs.run.iloc[-1]}.gpkg")
    stored = api.Assumptions(texts=kept.assumptions)
    assert [find_number(stored, key).value for key in (URGE, "detours.urge.HOME")] == ["5", "0"]
    again = api.read_run(api.repeat_run(kept.path, tmp_path / "again.gpkg").path)
    assert town.timeline(again).equals(town.timeline(kept))


@pytest.mark.thorough
def test_the_summary_and_the_page_begin_with_the_measures_that_differ(loop_town, tmp_path):
    findings = experiment(tmp_path, loop_town, {URGE: [0, 5]}, seeds=8)
    said = [line for line in str(findings).splitlines() if line.endswith("beyond noise.")]
    assert len(said) == findings.differences.beyond_noise.sum()
    (on_detours,) = [line.strip() for line in said if "Detours, a person a day: up by" in line]
    opening = (tmp_path / "experiment.html").read_text("utf-8").split("<h2>Means")[0]
    line = api.Assumptions().texts["detours.toml"].splitlines().index("FREE_TIME = 0.25") + 1
    assert on_detours in opening and f"on line {line} of detours.toml, where it is 0.25" in opening


def test_an_interrupted_command_says_how_to_resume(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Runner, "run", Mock(side_effect=KeyboardInterrupt))
    assert main(["experiment", f"--out={tmp_path}", f"--vary={URGE}=0,5"]) == 130
    assert "To resume, give the same command again" in capsys.readouterr().err


def test_a_number_that_shapes_the_people_is_not_lost_in_a_prepared_register(loop_town, tmp_path):
    everyone = api.Settings(population="everyone")
    vary = {"households.children.a_year": [0, 1]}
    people = experiment(tmp_path, loop_town, vary, settings=everyone).runs.people.tolist()
    assert max(people[:2]) < min(people[2:])


def test_the_register_is_prepared_without_the_files_that_are_said_to_come_later(loop_town):
    context = RunContext(settings=api.Settings(population="everyone"))
    tables, context = gather(loop_town, {}, [], {}, context)
    assumptions = context.assumptions
    for name in (
        "archetypes",
        "boats",
        "customs",
        "manners",
        "avoidances",
        "bought_in_passing",
        "detours",
        "social",
    ):
        delattr(assumptions, name)
    assumptions.texts = {
        name: text for name, text in assumptions.texts.items() if not name.startswith(READ_AFTER_PREPARING)
    }
    assert (
        len(assumptions.texts) == len(api.Assumptions().texts) - 9
    )  # those above, and the inner life's four
    assert len(prepare(tables, {}, context).people) > 2


def test_a_number_that_cannot_act_is_pointed_out_before_the_runs(loop_town, tmp_path):
    feedback, said = town.messages()
    vary = {"social.chances.tells": [0.6, 0.1]}
    with pytest.raises(api.Estimated):
        experiment(tmp_path, loop_town, vary, feedback=feedback, access=api.Access(estimate_only=True))
    assert "social.chances.tells cannot change what anyone does in these runs: social life is off." in said


@pytest.mark.parametrize(
    ("vary", "refusal"),
    [
        ({"detours.urge.FRE_TIME": [1, 2]}, f"You may mean {URGE}"),
        ({URGE: [1, "often"]}, "must be a number"),
        ({URGE: [1, "nan"]}, "must be a number"),
        ({URGE: [1, "1.0"]}, "all different"),
        ({URGE: [1, 2], URGE.lower(): [3, 4]}, "varied twice"),
        ({"trades.baker.opens": ["06:00", "25:00"]}, "must be a time of day"),
        (
            {"detours.kinds.shop.dwell.1": [15, 24], "detours.kinds.shop.dwell.2": [25, 20]},
            "shortest, longest",
        ),
        ({"addresses.limits.house_m": [50, 100]}, "placed once"),
    ],
)
def test_bad_numbers_are_refused_before_any_run(loop_town, tmp_path, vary, refusal):
    with pytest.raises(api.InputError, match=refusal):
        experiment(tmp_path, loop_town, vary)
    assert not list(tmp_path.iterdir())
