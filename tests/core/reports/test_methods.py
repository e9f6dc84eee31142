"""The methods report."""

import html
import json
import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY, find_files
from venice_sim.venice_sim_plugin.core.reports import methods


def test_the_report_has_the_runs_own_settings_stands_alone_and_its_commands_repeat_the_run(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "FOLDER").symlink_to(SAMPLE_CITY)
    flags = ["--agents", "60", "--walk-speed", "1.25", "--known-trades-only", "--field", "tenant=ten_name"]
    assert main(["run", "--data", "FOLDER", "--out", "my run.gpkg", *flags]) == 0
    assert main(["report", "my run.gpkg", "--out", "report.html"]) == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert re.findall(r"The model: (\d)\.", page) == list("1234567")
    assert all(
        words in page
        for words in (
            "walk at 1.25 m/s",
            "There are 60 agents",
            "are 60 of the ",
            "shop with no trade recorded",
        )
    )
    assert "memory stream" not in page
    assert page.count("<img") == page.count('src="data:image/png') == 4
    assert not re.search(r"href=|<script|\{\w+\}", page)
    commands = re.findall(r"<pre>(.*?)</pre>", page)
    assert len(commands) == 2
    for command in commands:
        assert main(shlex.split(html.unescape(command))[1:]) == 0
        town.assert_same_tables(api.read_run("my run.gpkg"), api.read_run("again.gpkg"))


def report_of(name):
    assert main(["report", name, "--out", "report.html"]) == 0
    return html.unescape(Path("report.html").read_text("utf-8"))


@pytest.mark.thorough
def test_a_repeated_runs_report_makes_it_again_from_files_of_any_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("FOLDER").mkdir()
    files = find_files(SAMPLE_CITY, frozenset())
    flags = ["--agents", "20", "--field", "tenant=ten_name"]
    for role, name in {"register": "mine", "network": "calli"}.items():
        flags += [f"--{role}", shutil.copy(files[role], f"FOLDER/{name}{files[role].suffix}")]
    assert main(["run", "--out", "first.gpkg", *flags]) == 0
    api.repeat_run("first.gpkg", "again.gpkg")
    first, again = api.read_run("first.gpkg"), api.read_run("again.gpkg")
    for key in ("inputs", "input_rows", "input_hashes", "fields"):
        assert json.loads(again.info[key]) == json.loads(first.info[key])
    repeat, remake = re.findall(r"<pre>(.*?)</pre>", report_of("again.gpkg"))
    for command in (repeat, remake):
        assert main(shlex.split(command)[1:]) == 0
        town.assert_same_tables(first, api.read_run("once-more.gpkg"))


@pytest.mark.thorough
def test_an_episodes_report_names_its_cast_and_milestones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["run", "--data", str(SAMPLE_CITY), "--out", "dinner.gpkg", "--scenario", "dinner"]) == 0
    page = report_of("dinner.gpkg")
    assert "The scenario casts 5 of the people found" in page
    milestones = set(api.read_run("dinner.gpkg").table("milestones").milestone)
    assert milestones
    assert all(f">{milestone}<" in page for milestone in milestones)


def test_a_report_on_one_person_who_never_moves_keeps_names_as_text(tmp_path):
    run = town.simulate(tmp_path, [town.persona(routine="05:00-22:00 HOME", archetype="<b>$x")])
    api.write_report(run, tmp_path / "report.html")
    assert "&lt;b&gt;$x" in (tmp_path / "report.html").read_text("utf-8")


def model_in_words(run):
    """The report's seven parts on the model, each as plain text."""
    parts = re.split(r"<h2>", report_without_results(run))[1:8]
    return [" ".join(html.unescape(re.sub(r"<[^>]*>", " ", part)).split()) for part in parts]


def report_without_results(run):
    """Charts take most of a report's time."""
    with pytest.MonkeyPatch.context() as patch, TemporaryDirectory() as folder:
        for name in ("movement_sections", "social_sections", "claim_sections"):
            patch.setattr(methods, name, lambda _run: [])
        api.write_report(run, Path(folder, "report.html"))
        return Path(folder, "report.html").read_text("utf-8")


def with_assumptions(run, **changes):
    """The run as if it had stored other numbers. Each change is an old and a new piece of a file's text."""
    texts = run.assumptions
    for name, (old, new) in changes.items():
        assert old in texts[f"{name}.toml"]
        texts[f"{name}.toml"] = texts[f"{name}.toml"].replace(old, new)
    return replace(run, info=run.info | {"assumptions": json.dumps(texts)})


def test_households_and_boats_are_in_every_part_with_the_runs_own_numbers(inhabited):
    run = with_assumptions(
        inhabited, households=("married = 0.8", "married = 0.37"), boats=("speed = 1.6", "speed = 2.25")
    )
    _purpose, *parts = model_in_words(run)
    assert all("households" in part.lower() and "Boats" in part for part in parts)
    assert not any("Social life" in part for part in parts)
    assert "37% have a wife" in parts[3]
    gondolas = (run.table("boats").kind == "gondola").sum()
    assert f"gondolas ({gondolas}) go at 2.25 m/s" in parts[5]
    assert f"delivered ({(run.table('loads').outcome == 'delivered').sum()})" in parts[5]


def test_a_run_of_the_first_release_is_described_by_the_social_life_that_it_had(stored):
    _purpose, *parts = model_in_words(with_assumptions(stored, social=("unknown = 0.5", "unknown = 0.35")))
    assert all("Social life" in part or "Learning: agents" in part for part in parts)
    assert "unknown place is multiplied by 0.35" in parts[5]
    assert "In passing 0.02 0.3" in parts[5]
    for later in ("Households", "Boats", "quarrel", "At table", "sell out", "bedtime", "only counted"):
        assert later not in " ".join(parts)


def test_what_is_switched_off_is_not_described(tmp_path):
    run = town.simulate(
        tmp_path, [town.persona()], social="on", conversation="off", memory="off", detours_a_day=0
    )
    words = " ".join(model_in_words(run))
    assert all(f"{what} switched off" in words for what in ("Conversation is", "memory is", "Detours are"))
    assert not any(lacking in words for lacking in ("fall into talk", "memory stream", "offered detours"))
