import shlex
import shutil
import sys
from html import unescape

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.config.number_checks import check_values
from venice_sim.venice_sim_plugin.core.config.numbers import numbers_in
from venice_sim.venice_sim_plugin.core.experiments.screening.ranges import default_ranges

pytest.importorskip("SALib")
TABLES = ("ranking.csv", "runs.csv", "numbers.csv")
SPEED, OPENS, INERT = "settings.walk_speed", "trades.baker.opens", "boats.boat.gondola.speed"
RANGES = f"key;low;high\n{SPEED};0,5;2\n{OPENS};05:00:00;09:00:00\n{INERT};1;2\ndetours.urge.HOME;;\n"


def screening(folder, data, **more):
    return api.screen_assumptions(
        folder, "travel_min", **{"trajectories": 2, "workers": 1, "data": data} | more
    )


@pytest.fixture(scope="module")
def done(loop_town, tmp_path_factory):
    folder = tmp_path_factory.mktemp("screened")
    (folder / "ranges.csv").write_text(RANGES)
    return folder, screening(folder, loop_town, ranges=folder / "ranges.csv")


def test_walking_speed_is_what_moves_the_minutes_walked_in_a_town_with_no_boats(done):
    folder, found = done
    rows = found.ranked("travel_min").set_index("name")
    assert (rows.index[0], rows.loc[SPEED, "low"], rows.loc[SPEED, "high"]) == (SPEED, 0.5, 2)
    assert rows.mu[SPEED] < 0
    assert (rows.mu_star[INERT], rows.verdict[INERT]) == (0, "no effect in these runs")
    assert f"1. {SPEED}, from 0.5 to 2, lowers it" in str(found)
    assert {"walked_km", "trips"} <= set(pd.read_csv(folder / "ranking.csv").measure)
    assert found.runs.query("round == 1").seed.tolist() == [1] * 4 + [2] * 4
    assert (folder / "ranges.csv").read_text() == RANGES


def test_every_number_is_ranked_or_has_a_reason(done):
    numbers = done[1].numbers.set_index("key")
    assert {number.key for number in numbers_in(api.Assumptions())} < set(numbers.index)
    assert ((numbers.left_out == "") == (numbers.ranked_as != "")).all()
    assert numbers.left_out["social.chances.tells"] == "social life is off"
    assert numbers.left_out["detours.urge.HOME"] == "your file gives it no range"
    assert numbers.left_out["detours.urge.SHOP"] == "it is not in your file of ranges"


@pytest.mark.thorough
def test_the_pages_command_does_only_the_missing_runs_and_two_processes_give_the_same(
    done, loop_town, tmp_path, monkeypatch, capsys
):
    folder = shutil.copytree(done[0], tmp_path / "sensitivity")
    for key in done[1].runs.run.iloc[-2:]:
        (folder / "runs" / f"{key}.json").unlink()
    kept = {path: path.stat().st_mtime_ns for path in folder.glob("runs/*.json")}
    shutil.copy(folder / "ranges.csv", tmp_path)
    monkeypatch.chdir(tmp_path)

    page = (folder / "sensitivity.html").read_text("utf-8")
    _, *command = shlex.split(unescape(page.split("<pre>")[1].split("</pre>")[0]))
    assert main([str(loop_town) if word == "FOLDER" else word for word in command] + ["--workers=2"]) == 0
    said = capsys.readouterr().out
    assert "at most 16 runs" in said
    assert "2 runs to do; 14 more" in said
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    assert all((folder / name).read_bytes() == (done[0] / name).read_bytes() for name in TABLES)


def test_the_list_needs_no_library_and_its_ranges_can_be_given_back(loop_town, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "SALib", None)
    numbers = api.list_numbers(tmp_path, data=loop_town).set_index("key")
    assert numbers.loc["detours.urge.FREE_TIME"].tolist() == [0.25, 0.1875, 0.3125, ""]
    assert numbers.loc["archetypes.shrewd.opens"].tolist() == [-30, -38, -22, ""]
    assert numbers.loc["trades.barber.opens"].tolist() == ["07:00", "06:30", "07:30", ""]
    with pytest.raises(api.InputError, match=r"(?s)SALib is missing.*install"):
        screening(tmp_path, loop_town)

    monkeypatch.undo()
    count = (numbers.left_out == "").sum()
    with pytest.raises(api.Estimated, match=f"{count:,} of the {len(numbers):,} numbers"):
        screening(tmp_path, loop_town, ranges=tmp_path / "ranges.csv", access=api.Access(estimate_only=True))


def test_edited_ranges_that_were_not_given_are_kept_and_pointed_out(loop_town, tmp_path):
    (tmp_path / "ranges.csv").write_text(RANGES)
    feedback, said = town.messages()
    api.list_numbers(tmp_path, data=loop_town, feedback=feedback)
    assert (tmp_path / "ranges.csv").read_text() == RANGES
    assert "counts only if you give it" in said[-1]


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(("name", "spread"), [("venice", 0.5), ("neutral", 0.25)])
def test_the_assumptions_take_any_mixture_of_the_default_ranges_ends(name, spread):
    assumptions = api.Assumptions(starts_from=name)
    ranges = default_ranges(assumptions, api.Settings(social=True, days=370), spread)
    in_files = [one for one in ranges if not one.left_out and one.number.file != "settings"]
    assert all(one.low <= one.value <= one.high for one in in_files)

    @settings(max_examples=3)
    @given(st.randoms(use_true_random=True))
    def any_mixture(draw):
        check_values(assumptions, {one.number.key: one.at(draw.choice([0, 1])) for one in in_files}, "")

    any_mixture()


@pytest.mark.parametrize(
    ("given", "refusal"),
    [
        ({"ranges": "key,low,high\ndetours.urge.HOM,0,1"}, "line 2: .* You may mean detours.urge.HOME"),
        ({"ranges": "key,low,high\ndetours.urge.HOME,1,0"}, "lies above its high end"),
        ({"ranges": "key,low,high\ndetours.urge.HOME,1,"}, "must be a number"),
        ({"ranges": "key,low,high\narchetypes.idle.opens,0.5,9"}, "is a whole number"),
        ({"ranges": "key,low,high\ntrades.baker.opens,sunrise,09:00"}, "in the manner of its value"),
        ({"ranges": "key,low,high\ncustoms.visits.loyalty,0,2"}, "loyalty = 2 must be a number from 0 to 1"),
        ({"ranges": "key,from,to\ndetours.urge.HOME,0,1"}, "needs the columns key, low and high"),
        ({"numbers": "detour"}, "You may mean detours"),
        ({"numbers": "social"}, "left out since social life is off"),
        ({"spread": 2}, "share of each value"),
        ({"trajectories": 1}, "2 or more"),
        ({"trajectories": 1000}, "10,000 is the most"),
    ],
)
def test_bad_input_is_refused_before_any_run(loop_town, tmp_path, given, refusal):
    if "ranges" in given:
        (tmp_path / "mine.csv").write_text(given["ranges"])
        given = {"ranges": tmp_path / "mine.csv"}
    with pytest.raises(api.InputError, match=refusal):
        screening(tmp_path, loop_town, **given)
    assert not (tmp_path / "runs").exists()


def test_an_unknown_outcome_gets_the_nearest(tmp_path):
    with pytest.raises(api.InputError, match="You may mean ferry_rides"):
        api.screen_assumptions(tmp_path, "ferry_ride")
