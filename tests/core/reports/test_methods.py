"""The methods report, and its tests of the study's claims."""

import html
import json
import re
import shlex
import shutil
from pathlib import Path

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY, find_files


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


def test_an_episodes_report_names_its_cast_and_milestones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["run", "--data", str(SAMPLE_CITY), "--out", "dinner.gpkg", "--scenario", "dinner"]) == 0
    page = report_of("dinner.gpkg")
    assert "The scenario casts 5 of the people found" in page
    milestones = set(api.read_run("dinner.gpkg").table("milestones").milestone)
    assert milestones
    assert all(f">{milestone}<" in page for milestone in milestones)


def test_claims_leave_unknown_homes_out(tmp_path):
    people = [
        town.persona(
            f"a{n}", (0, 5), [(0 if lives != "no" else 1500, 5)], lives_at_shop=lives, home_basis=basis
        )
        for n, (lives, basis) in enumerate(
            [
                ("yes", "house-and-shop row"),
                *[("no", "house row")] * 3,
                ("unknown", "unknown"),
                ("yes", "first row"),
            ]
            * 10
        )
    ]
    at_shop, local, short, archetypes = api.check_claims(town.simulate(tmp_path, people)).itertuples()
    assert at_shop.verdict == "Does not hold: it is lower"
    assert at_shop.found.startswith(
        "25% do: 10 of the 40 whose home is known. Of all 60, between 17% and 50%"
    )
    assert (local.verdict, "median trip is 1,510 m" in local.found) == ("Does not hold", True)
    assert "over 500 m apart" in local.by_rule
    assert short.verdict == archetypes.verdict == "Cannot be tested"


def test_a_handful_of_homes_decides_nothing(tmp_path):
    people = [town.persona(f"a{n}", lives_at_shop="no", home_basis="house row") for n in range(3)]
    assert list(api.check_claims(town.simulate(tmp_path, people)).verdict[:2]) == ["Too few to tell"] * 2


def test_archetypes_are_found_to_differ_only_where_they_do(sample_run, tmp_path):
    assert api.check_claims(sample_run).verdict[3] == "Holds"
    alike = re.sub(r"(?m)^likes = .*", "likes = {}", api.Assumptions().texts["archetypes.toml"])
    summary = api.run(
        tmp_path / "run.gpkg",
        settings=api.Settings(agents=150),
        assumptions=api.Assumptions(texts={"archetypes.toml": alike}),
    )
    assert api.check_claims(api.read_run(summary.path)).verdict[3] == "Not shown"


def test_a_report_on_one_person_who_never_moves_keeps_names_as_text(tmp_path):
    run = town.simulate(tmp_path, [town.persona(routine="05:00-22:00 HOME", archetype="<b>$x")])
    api.write_report(run, tmp_path / "report.html")
    assert "&lt;b&gt;$x" in (tmp_path / "report.html").read_text("utf-8")
