"""The manual's links lead somewhere, and its examples run."""

import re

import pytest

from venice_sim import api
from venice_sim.tools.settings_page import page
from venice_sim.venice_sim_plugin.core.base.about import ROOT, version

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def test_the_settings_page_is_current():
    assert (ROOT / "docs/settings.md").read_text("utf-8").strip() == page()


def links(page):
    """The file and the anchor that each link of a page leads to."""
    found = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [
        ((page.parent / name).resolve() if name else page, anchor)
        for name, anchor in found
        if not name.startswith("https://")
    ]


def anchors(page):
    """The anchors that GitHub gives the headings of a page."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    every_link = [(page.name, *link) for page in PAGES for link in links(page)]
    assert every_link
    assert [(page, target.name) for page, target, _ in every_link if not target.exists()] == []
    assert [
        (page, target.name, anchor)
        for page, target, anchor in every_link
        if anchor and anchor not in anchors(target)
    ] == []


def test_the_front_page_lists_every_page():
    front = ROOT / "docs/README.md"
    assert set(ROOT.glob("docs/*.md")) - {target for target, _ in links(front)} == {front}


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set(ROOT.glob("docs/images/*")) - shown == set()


def test_the_tutorial_quotes_the_sample_city_as_it_runs(sample_run):
    tutorial = (ROOT / "docs/tutorial.md").read_text("utf-8")
    people, trips = len(sample_run.table("agents")), sample_run.table("trips")
    trip_count = len(trips.drop_duplicates(["agent_id", "trip_id"]))
    assert f"{people} people over 1 day: {trip_count:,} trips" in tutorial
    assert f"venice_sim-{version()}.zip" in tutorial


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
