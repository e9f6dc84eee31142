"""What the outputs say of a city that is not Venice."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.outputs import (
    CASES,
    cells_of,
    outputs_of,
    report_text,
    run_of_a_census,
    venetian_words_in,
    without_tags,
)
from venice_sim.tests.venetian import VENETIAN
from venice_sim.venice_sim_plugin.core.analysis.biography import read_biography, read_records
from venice_sim.venice_sim_plugin.core.analysis.profile import profile_of
from venice_sim.venice_sim_plugin.core.analysis.register_facts import row_facts
from venice_sim.venice_sim_plugin.core.player.withholding import Withholding
from venice_sim.venice_sim_plugin.core.reports.wording import rows_off_the_map, thin_parishes


@pytest.fixture(scope="module")
def census(tmp_path_factory):
    return run_of_a_census(tmp_path_factory.mktemp("census"), population="everyone", social="on")


@pytest.fixture(scope="module")
def outputs(census, tmp_path_factory):
    run, log = census
    return outputs_of(run, tmp_path_factory.mktemp("outputs")) | {"log": log}


def profile(run, row_id):
    """Someone's recorded, inferred and generated facts, each by its label."""
    (agent,) = run.rows("agents", "source_rows = ?", row_id)
    facts = profile_of(read_biography(run, agent["agent_id"], 0), "", str)
    return [
        {label: value for label, value in group if value}
        for group in (facts.recorded, facts.inferred, facts.generated)
    ]


def run_of(folder, register, network="streets.geojson", **more):
    summary = api.run(folder / "run.gpkg", register=CASES / register, network=CASES / network, **more)
    return api.read_run(summary.path)


def test_no_output_has_a_venetian_word(outputs):
    assert set(outputs["names.kind"].split()) == {"district"}
    assert outputs["stays.thought"] and outputs["memories.text"] and outputs["layer_styles.styleQML"]
    assert venetian_words_in(outputs) == {}


def test_the_search_finds_venice_in_its_own_run(sample_run):
    found = venetian_words_in(cells_of(sample_run.path))
    assert {"names.kind", "layer_styles.styleQML", "run: assumptions"} <= set(found)
    assert not VENETIAN.search("Venice Sim, venice-sim and venice_sim called on education")


def test_the_report_describes_this_register_and_these_assumptions(outputs):
    for words in (
        "Methods report: A simulated day of 9 people, 26 April 1830",
        "The assumptions start from the built-in neutral set. Assumptions files replaced for this run: none.",
        "Only the register's entries of 1830 were taken.",
        "found in a model-labelled list for 6 (85%) of the 7 simulated entries with one.",
        "2 with a shop, 2 with work elsewhere, 1 with work at home, 1 with a status and no work and 1 with",
        "the register gives the household of 9, the sex of 8 and the age of 7.",
        "7 households of the register take part, and nobody is invented.",
        "For 1 entry with no name",
    ):
        assert words in outputs["report"]
    for words in ("study's claim", "merchant", "shopkeepers in", "Every age is invented", "A ferry ride"):
        assert words not in outputs["report"].partition("To repeat the run")[0]
    assert "<h1>A simulated city in 1830</h1>" in outputs["player"]
    assert "builds on a study by Camille Lannoye and Sophia Kovalenko" in outputs["citation"]


@pytest.mark.thorough
def test_an_experiment_and_its_maps_have_no_venetian_word(tmp_path):
    api.run_experiment(tmp_path, {"walk_speed": [1.2, 1.4]}, seeds=2, workers=1, data=CASES / "haven")
    texts = cells_of(tmp_path / "maps.gpkg")
    (page,) = tmp_path.glob("*.html")
    assert venetian_words_in(texts | {"page": without_tags(page.read_text("utf-8"))}) == {}
    assert any(text.startswith("24 people, ") for text in texts.values())


def test_a_city_that_asks_for_venices_files_is_told_so_and_tests_no_claim(tmp_path):
    run = run_of(tmp_path, "english.csv", assumptions=api.Assumptions(starts_from="venice"))
    assert set(api.check_claims(run).verdict) == {api.check_canal_claim(run).verdict} == {"Does not apply"}
    report = report_text(run, tmp_path)
    assert "the built-in set for Venice" in report and "The streets do not lie in Venice." in report
    assert "study's claim" not in report


def test_a_file_that_is_named_like_one_of_venices_is_the_authors_own(tmp_path):
    register = shutil.copy(CASES / "commuter.csv", tmp_path / "catastici_1740_extract.csv")
    network = shutil.copy(CASES / "osm_subway.geojson", tmp_path / "1808_street_traghetto_route.geojson")
    own = api.Assumptions(texts={"city.toml": 'name = "Haven"'})
    run = run_of(tmp_path, register, network, assumptions=own)
    citation = api.cite_run(run)
    assert "Archivio" not in f"{citation}{run.info['credit']}"
    assert "Chou" not in f"{citation}{run.info['credit']}"
    assert citation.title.startswith("A simulated day of 1 baker in Haven, ")
    assert "© OpenStreetMap contributors" in run.info["credit"]
    assert "nobody walks them: railway=subway (1)" in report_text(run, tmp_path)


def test_the_methods_say_how_exactly_the_rows_were_placed(tmp_path):
    known = ["2,Mill Lane,4.4903,52.16005", "10,Mill Lane,4.4953,52.16005"]
    (tmp_path / "addresses.csv").write_text("\n".join(["number,street,lon,lat", *known]), "utf-8")
    rows = ["a,Al Ash,baker,Mill Lane,2", "b,Bo Box,tailor,Mill Lane,6", "c,Cy Cob,clerk,Mill Lane,"]
    rows += ["d,Di Dew,baker,Mill Lane,10", "e,Ed Elm,baker,Nowhere Yard,1"]
    (tmp_path / "register.csv").write_text("\n".join(["id,name,trade,street,number", *rows]), "utf-8")
    run = run_of(tmp_path, tmp_path / "register.csv", addresses=tmp_path / "addresses.csv")
    assert (
        "of the 4 simulated, 2 (50%) at their house number, 1 (25%) between two known numbers and 1 (25%) "
        "somewhere on their street. The register has 1 more entry that could not be placed."
    ) in api.cite_run(run).methods
    assert "the author's own list of addresses" in api.cite_run(run).text.lower()
    assert profile(run, "b")[1]["Placed"].endswith("(between numbers)")
    assert thin_parishes(run) == (0, 0)
    assert rows_off_the_map(run) == "Of the register's 5 rows, 1 could not be placed."


def test_a_profile_sorts_what_is_recorded_from_what_is_drawn(census):
    run, _log = census
    recorded, inferred, generated = profile(run, "john")
    assert (recorded["Sex"], recorded["Age"]) == ("male", "41")
    assert "Sex" not in inferred and "Age" not in generated
    assert "no shop" in inferred["Work"] and "rented" not in inferred["Home"]
    assert generated["Workplace"].startswith("drawn: ") and "near-" not in generated["Workplace"]

    assert profile(run, "tom")[0]["Age"] == "0"
    assert profile(run, "eve")[1]["Work"] == "at home, with no shop"
    assert "in no list" in profile(run, "sid")[1]["Work"]
    recorded, inferred, generated = profile(run, "ann")
    assert (inferred["Work"], inferred["Sex"]) == ("none", "female, a guess")
    assert "Age" in generated and "Age" not in recorded


def test_a_stand_in_for_a_name_is_not_shown_as_recorded(census):
    run, _log = census
    assert profile(run, "nameless")[0]["Name"] == "not recorded"
    (biography,) = read_records(run, run.rows("agents", "source_rows = 'nameless'"))
    facts = {label: value for label, value in row_facts(biography.register_rows[0], "", str) if value}
    assert facts == {"Trade": "porter", "Year": "1830", "Sex": "m", "Age": "30"}

    withheld = dict(profile_of(Withholding(run).biography(biography), "", str).recorded)
    assert (withheld["Name"], withheld["Age"]) == ("not recorded", "")


@settings(max_examples=30)
@given(
    sex_basis=st.sampled_from(["", "recorded"]), age_basis=st.sampled_from(["", "recorded"]), data=st.data()
)
def test_a_sex_and_an_age_are_each_given_once_and_as_recorded_only_if_they_are(
    census, sex_basis, age_basis, data
):
    run, _log = census
    agent = data.draw(st.sampled_from(run.rows("agents", "1")))
    (biography,) = read_records(run, [agent | {"sex_basis": sex_basis, "age_basis": age_basis}])
    facts = profile_of(biography, "", str)
    recorded = [label for label, value in facts.recorded if value]
    assumed = [label for label, value in (*facts.inferred, *facts.generated) if value]
    for label, basis in (("Sex", sex_basis), ("Age", age_basis)):
        assert (recorded.count(label), assumed.count(label)) == ((1, 0) if basis else (0, 1))


def test_a_run_from_steps_has_a_citation_without_a_register(tmp_path):
    personas, streets = town.layer([town.persona()]), town.high_street()
    neutral = api.Assumptions(starts_from="neutral")
    places = town.layer([town.place("inn", 100)])
    api.simulate(
        personas, api.prepare_network(streets).lines, places, tmp_path / "run.gpkg", assumptions=neutral
    )
    methods = api.cite_run(api.read_run(tmp_path / "run.gpkg")).methods
    assert "neutral set" in methods and "occupation was found" not in methods


@pytest.mark.thorough
def test_only_customs_that_were_kept_are_cited_and_the_report_lists_those_with_no_place(tmp_path):
    rows = ["id,name,trade,function,lon,lat"]
    rows += [f"{number},Al Ash{'abcdefgh'[number]},baker,shop,4.49{number}1,52.16005" for number in range(6)]
    sunday = api.Settings(start="1832-05-06")
    for has_church in (False, True):
        folder = tmp_path / str(has_church)
        folder.mkdir()
        church = ["church,,,church,4.4925,52.16005"] if has_church else []
        (folder / "register.csv").write_text("\n".join(rows + church), "utf-8")
        run = run_of(folder, folder / "register.csv", settings=sunday)
        report = " ".join(report_text(run, folder).split())
        unkept = report.partition("Nobody kept these customs")[2].partition(".")[0]

        assert bool(run.rows("stays", "purpose = 'worship'")) == has_church
        assert ("worship" in api.cite_run(run).methods) == has_church
        assert ("worship" in unkept.lower()) != has_church
        assert "Theatre" in unkept or "Coffee" in unkept
        assert "It assumes that Saturday is market day" in report
