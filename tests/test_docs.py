import re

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
