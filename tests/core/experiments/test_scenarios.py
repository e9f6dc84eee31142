"""An experiment finds a scenario by its name, compares it fairly, and shows no folder."""

import html
import re
import shlex
import shutil
from dataclasses import replace

import pandas as pd
import pyogrio
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.experiments.comparison_file import read_comparison
from venice_sim.venice_sim_plugin.core.experiments.design import design_of
from venice_sim.venice_sim_plugin.core.experiments.findings import _comparison_name
from venice_sim.venice_sim_plugin.core.experiments.scenarios import read_scenarios


def planned(scenario="", vary=None, folders=()):
    return design_of(api.Settings(scenario=str(scenario)), vary or {}, 2, folders).planned_runs()[::2]


@pytest.mark.thorough
def test_a_chosen_scenario_is_compared_with_none_and_no_folder_is_shown(loop_town, closure, tmp_path):
    out = tmp_path / "out"
    flags = ["--data", str(loop_town), "--scenario", str(closure), "--seeds=2", "--workers=1"]
    assert main(["experiment", "--out", str(out), *flags]) == 0
    for file in out.glob("*.*"):
        assert closure.parent.name.encode() not in file.read_bytes(), file.name

    comparison = read_comparison(out / "maps.gpkg")
    assert (comparison.title, comparison.seeds, comparison.synthetic) == ("works against none", 2, False)
    assert comparison.cautions[0].startswith("With only 2 seeds")
    (walked,) = [figure for figure in comparison.figures if figure.label.startswith("Kilometres")]
    assert walked.low <= walked.difference <= walked.high
    assert walked.difference > 0
    assert list(pyogrio.read_dataframe(out / "maps.gpkg", layer="scenario_areas_1")["name"]) == ["the works"]

    # The page's command repeats it, once the scenario lies with the data.
    data = shutil.copytree(loop_town, tmp_path / "data")
    shutil.copy(closure, data)
    command = html.unescape(re.search("<pre>(.*)</pre>", (out / "experiment.html").read_text("utf-8"))[1])
    places = {"FOLDER": str(data), "experiment": str(out)}
    first = (out / "differences.csv").read_bytes()
    assert (
        main(["experiment", *(places.get(word, word) for word in shlex.split(command)[2:]), "--workers=1"])
        == 0
    )
    assert (out / "differences.csv").read_bytes() == first


@pytest.mark.parametrize("name", ["works", "works.toml"])
def test_a_file_is_found_by_its_name(closure, name):
    vary = {"scenario": ["", name]}
    beside = shutil.copy(closure, closure.with_name("other.toml"))
    for runs in (planned(closure, vary), planned(beside, vary), planned("", vary, [closure.parent])):
        assert [(run.values["scenario"], run.settings.scenario) for run in runs] == [
            ("none", ""),
            ("works", str(closure)),
        ]


def test_an_edited_copy_that_is_chosen_comes_before_the_shipped_scenario(closure, tmp_path):
    mine = shutil.copy(closure, tmp_path / "rialto-closed.toml")
    assert planned(mine, {"scenario": ["", "rialto-closed"]})[1].settings.scenario == str(mine)


def test_two_files_of_one_name_are_refused(closure, tmp_path):
    with pytest.raises(api.InputError, match="same name"):
        planned(vary={"scenario": [closure, shutil.copy(closure, tmp_path)]})


def test_the_baseline_has_what_the_scenario_forces_unless_that_is_varied():
    baseline, news = planned("news")
    assert (baseline.settings.social, baseline.settings.population) == ("on", "everyone")
    assert baseline.settings.days == news.settings.days
    runs = planned(vary={"scenario": ["", "news"], "social": ["off", "on"]})
    assert [run.settings.social for run in runs] == ["off", "on", "on", "on"]


@pytest.mark.parametrize("name", ["news", "dinner", "delivery"])
def test_the_baseline_of_a_story_has_its_people_and_nothing_else(name):
    baseline, story = (scenario.story for scenario in read_scenarios(["", name]).values())
    assert baseline == replace(story, houses=(), things=(), news=(), episode=None)
    assert not read_scenarios(["", name, "rialto-closed"])[""].text


@pytest.mark.parametrize(
    ("factors", "values", "baseline", "name"),
    [
        (["use_corrections"], ("on",), ("off",), "with corrections against without"),
        (["use_corrections"], ("false",), ("true",), "without corrections against with"),
        (
            ["scenario", "use_corrections"],
            ("flood", "on"),
            ("none", "on"),
            "flood against none, with corrections",
        ),
    ],
)
def test_a_comparison_has_a_name_that_can_be_read(factors, values, baseline, name):
    assert _comparison_name(factors, values, baseline) == name


def test_the_maps_of_an_earlier_release_are_replaced_but_not_read(loop_town, tmp_path):
    maps = tmp_path / "maps.gpkg"
    town.high_street().to_file(maps, layer="difference_1")
    about = pd.DataFrame({"key": ["version", "difference_1"], "value": ["0.1.0", "days 2 against 1"]})
    pyogrio.write_dataframe(about, maps, layer="run")
    with pytest.raises(api.InputError, match="earlier Venice Sim"):
        read_comparison(maps)
    api.run_experiment(tmp_path, {"walk_speed": [1, 2]}, seeds=2, workers=1, data=loop_town)
    assert read_comparison(maps).title == "walk_speed 2 against 1"
    with pytest.raises(api.InputError, match="has no comparison 2"):
        read_comparison(maps, 2)
