"""What the pages say of a run whose detours were chosen by a mind of the user's own."""

import html
import re
from dataclasses import replace
from pathlib import Path

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import FakeModel
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY

SETTINGS = api.Settings(agents=15)


class Eager(api.Mind):
    name = "<Eager>"

    def answer(self, question):
        if question.chance < 0.3:
            return api.Answer(question.options[0].place.place_id, thought="God willing, I shall go.")
        return api.Answer("none")


class Silent(api.Mind):
    def answer(self, question):
        return api.Answer(question.options[0].place.place_id)


class Copycat(api.Mind):
    """Hands on the rule mind's answers, which are signed "rules"."""

    def decide(self, questions):
        return questions.by_rules


def run_with(mind, folder, settings=SETTINGS):
    return api.read_run(api.run(folder / "run.gpkg", data=SAMPLE_CITY, settings=settings, mind=mind).path)


def words_of(path):
    page = path.read_text("utf-8")
    assert page.startswith('<!DOCTYPE html><meta charset="utf-8"><title>')
    assert "<Eager>" not in page
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def code_in(path):
    return [html.unescape(code) for code in re.findall(r"<pre>(.*?)</pre>", path.read_text("utf-8"), re.S)]


def voice_page(run, folder):
    assert main(["voice", str(run.path), "--out", str(folder / "voice.html")]) == 0
    return folder / "voice.html"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return run_with(Eager(), tmp_path_factory.mktemp("eager"))


@pytest.mark.thorough
def test_the_methods_report_credits_the_mind_and_its_python_repeats_the_run(run, monkeypatch):
    monkeypatch.chdir(run.path.parent)
    page = Path("report.html")
    api.write_report(run, page)
    words = words_of(page)
    assert "chosen by <Eager>, a mind of the author's own. Its code is not in the run" in words
    assert "rules (but the author's own mind, <Eager>, chose detours" in words
    for untrue in (
        "choose by weights",
        "collectives: none.",
        "rule mind",
        "choices are drawn",
        "file alone is enough",
        "venice-sim",
    ):
        assert untrue not in words

    (code,) = code_in(page)
    exec(code.replace("mind=...", "mind=mind"), {"mind": Eager()})
    town.assert_same_tables(run, api.read_run("again.gpkg"))


def test_the_claims_do_not_credit_the_rule_mind(run):
    remarks = api.check_claims(run).set_index("claim").by_rule
    for claim in ("Detours are short", "Archetypes differ"):
        assert "<Eager>" in remarks[claim]
        assert "rule mind" not in remarks[claim]
    assert "does not say whether" in remarks["Detours are short"]


def test_the_claims_credit_the_rules_with_the_detours_that_were_left_to_them(tmp_path):
    run = run_with(Copycat(), tmp_path)
    count = len(run.table("stays").query("mode == 'AT_DETOUR'"))
    remarks = api.check_claims(run).set_index("claim").by_rule
    for claim in ("Detours are short", "Archetypes differ"):
        assert f"chose {count} of the {count} detours on its behalf" in remarks[claim]


def test_the_voice_page_credits_the_mind_and_charts_it(run, tmp_path):
    page = voice_page(run, tmp_path)
    words = words_of(page)
    assert "Detours chosen by <Eager>, a mind of the author's own." in words
    assert "the rules alone" not in words
    assert "Thoughts of the <Eager> mind that hold a devout word" in words
    assert "How often the author's own mind, <Eager>, took a detour when asked." in words
    assert page.read_text("utf-8").count("<img") == 2


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("mind", "caption"),
    [
        (Silent(), "own mind, Silent, took a detour when asked."),
        (Copycat(), "own mind, Copycat, took a detour in the answers that it signed 'rules'."),
    ],
)
def test_a_mind_with_no_thoughts_under_its_name_still_has_its_choices_charted(tmp_path, mind, caption):
    page = voice_page(run_with(mind, tmp_path), tmp_path)
    assert caption in words_of(page)
    assert page.read_text("utf-8").count("<img") == 2


@pytest.mark.thorough
def test_a_mind_that_shares_a_run_with_a_language_model_shares_the_credit(tmp_path):
    with FakeModel() as server:
        settings = replace(SETTINGS, agents=4, mind="language", language_share=0.5, base_url=server.url)
        run = run_with(Eager(), tmp_path, settings)
    api.write_report(run, tmp_path / "report.html")
    methods = words_of(tmp_path / "report.html")
    assert "A language model (" in methods
    assert "wherever the model failed, the detours were chosen not by the rules but by <Eager>" in methods
    voice = words_of(voice_page(run, tmp_path))
    assert "How often the language mind took a detour" in voice
    assert "own mind, <Eager>, took a detour" in voice


@pytest.mark.thorough
def test_an_experiments_page_names_the_mind_and_its_python_repeats_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("FOLDER").symlink_to(SAMPLE_CITY)
    settings = replace(SETTINGS, agents=5)
    vary = {"walk_speed": [1.0, 1.4]}
    first = api.run_experiment(
        "first", vary, seeds=2, workers=1, data="FOLDER", settings=settings, mind=Eager()
    )
    page = Path("first/experiment.html")
    assert "chosen by <Eager>, a mind of the author's own" in words_of(page)
    assert "venice-sim" not in words_of(page)

    (code,) = code_in(page)
    names = {"mind": Eager()}
    exec(code.replace("api.run", "again = api.run").replace("mind=...", "mind=mind, workers=1"), names)
    assert names["again"].means.equals(first.means)
