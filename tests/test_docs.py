"""The manual's links lead somewhere, and its examples run."""

import re

import pytest

from venice_sim import api
from venice_sim.tools.settings_page import page
from venice_sim.venice_sim_plugin.core.base.about import ROOT


def test_the_settings_page_is_current():
    assert (ROOT / "docs/settings.md").read_text("utf-8").strip() == page()


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        path.parent / link for path in pages for link in re.findall(r"\]\(([^)#]+)", path.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_scenario_example_runs(tmp_path):
    text = re.search(r"```toml(.*?)```", (ROOT / "docs/scenarios.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "flood.toml").write_text(text)
    summary = api.run(
        tmp_path / "run.gpkg", settings=api.Settings(agents=40, scenario=str(tmp_path / "flood.toml"))
    )
    assert "visiting the Rialto bridge" in set(
        api.read_run(summary.path).table("stays").query("mode == 'ROUTINE'").doing
    )


def test_the_story_example_runs(tmp_path):
    text = re.search(r"```toml(.*?)```", (ROOT / "docs/stories.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "supper.toml").write_text(text)
    summary = api.run(tmp_path / "run.gpkg", settings=api.Settings(scenario=str(tmp_path / "supper.toml")))
    assert "Milestones done: 2 of 2." in str(summary)


def test_the_python_example_runs(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python(.*?)```", (ROOT / "docs/scripting.md").read_text("utf-8"), re.DOTALL)[1], {})
    assert set(api.read_run("bakers.gpkg").table("agents").trade) == {"baker"}


@pytest.mark.parametrize(
    ("number", "printed"),
    [(0, "chosen by the mind ThirstyInTheEvening"), (1, "lighting the lamps"), (2, "km_a_day")],
)
def test_each_example_of_extending_runs(tmp_path, monkeypatch, capsys, number, printed):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python(.*?)```", (ROOT / "docs/extending.md").read_text("utf-8"), re.DOTALL)
    exec(examples[number], {})
    output = capsys.readouterr().out
    assert printed in output
    assert "Empty DataFrame" not in output


def test_every_source_file_that_the_docs_name_exists():
    sources = [path.as_posix() for path in ROOT.glob("**/*.py")]
    pages = [path.read_text("utf-8") for path in ROOT.glob("docs/*.md")]
    named = {name for page in pages for name in re.findall(r"`(\w[\w/]*\.py)`", page)}
    assert len(named) > 20
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in sources)] == []
