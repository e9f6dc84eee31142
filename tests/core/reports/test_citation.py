"""A run's references and methods paragraph, and the software's own CITATION.cff."""

import html
import json
import re
import subprocess
import sys
import tomllib
from dataclasses import replace

import pandas as pd
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.base.about import DATA, ROOT, version
from venice_sim.venice_sim_plugin.core.reports.citation import cite_run, write_citation
from venice_sim.venice_sim_plugin.core.reports.references import Reference, known_references
from venice_sim.venice_sim_plugin.core.reports.wording import dates_in_words

STREETS = "1808_street_traghetto_route.geojson"
EXTRACT = "catastici_1740_extract.geojson"
AWKWARD = r"<b>50% {x} & \input_#1"


def with_info(run, **entries):
    """The run as if these entries of its table `run` had further keys, or other values."""
    info = dict(run.info)
    for name, value in entries.items():
        info[name] = json.dumps(json.loads(info[name]) | value) if isinstance(value, dict) else value
    return replace(run, info=info)


def keys(citation):
    return [reference.key for reference in citation.references]


def town_run(folder, **arguments):
    """A run from a register of three bakers and a tavern."""
    bakers = [
        town.row(f"Piero {name}", 100 * n, trade="PISTOR") for n, name in enumerate(["Bon", "Zen", "Moro"])
    ]
    register = town.raw_register(*bakers, town.row(None, 900, kind="OSTERIA"))
    register.attrs["name"] = "mine.csv"
    summary = api.run(folder / "run.gpkg", register=register, network=town.high_street(), **arguments)
    return api.read_run(summary.path)


@pytest.fixture(scope="module")
def bakers(tmp_path_factory):
    return town_run(tmp_path_factory.mktemp("bakers"))


def test_the_citation_file_is_of_this_version():
    text = (ROOT / "CITATION.cff").read_text("utf-8")
    assert re.findall(r"(?m)^version: (.*)", text) == [version()]


def test_every_file_that_is_downloaded_has_a_reference():
    downloads = tomllib.loads((DATA / "downloads.toml").read_text("utf-8"))["files"]
    assert {file["name"] for file in downloads} <= set(known_references()["files"])


def test_the_sample_city_is_cited_once_as_synthetic(sample_run):
    citation = cite_run(sample_run)
    assert keys(citation)[1:-1] == ["lannoye_kovalenko", "venicesim_sample_city"]
    assert "the data are synthetic" in citation.methods
    assert not re.search("Catastici|language|sample took|scenario|Park", str(citation))


def test_the_paragraph_tells_of_habits_ferries_and_rows_left_out(sample_run, bakers):
    methods = cite_run(sample_run).methods
    assert "customs.toml lists the habits, which are mostly assumptions" in methods
    assert "a ride on one of the network's ferries" in methods
    assert "48 rows of the sources that could not be used" in methods
    assert 'the commonest reason is "shop with no tenant named" (39)' in methods
    assert "ferries" not in cite_run(bakers).methods


def test_the_softwares_reference_has_brackets_for_its_year_and_address(bakers):
    software = cite_run(bakers).references[0].text
    assert "[year of this version]" in software
    assert "[the address from which you had it]" in software


def test_a_stored_run_cites_its_own_release_and_its_language_model(stored):
    citation = cite_run(stored)
    assert "Venice Sim, version 0.1.0" in citation.text
    assert "park_generative_agents" in keys(citation)
    for words in (
        "Venice Sim 0.1.0",
        "A random sample took 12 of the 522 people.",
        "a language model (fake, temperature 0.7) for a random 5% of the people, and otherwise by rules",
        'The scenario was "A flood, and word of it".',
        "(seed 7)",
    ):
        assert words in citation.methods


def test_a_model_that_answered_nothing_is_not_credited(stored):
    methods = cite_run(with_info(stored, language_unanswered="true")).methods
    assert "chosen by rules" in methods
    assert "gave no usable answer" in methods


def test_a_users_own_register_is_not_taken_for_the_catastici(bakers):
    citation = cite_run(with_info(bakers, inputs={"register": "catastici_1661.csv"}))
    assert "the shopkeepers in the author's own register (catastici_1661.csv)" in citation.methods
    assert "Archivio" not in str(citation)
    assert "Say where your register (catastici_1661.csv) comes from." in str(citation)


def test_published_files_are_known_by_name_or_fingerprint_and_altered_copies_are_called_so(bakers):
    extract = known_references()["files"][EXTRACT]
    renamed = with_info(
        bakers, input_hashes={"register": extract["fingerprints"][0]}, input_rows={"register": 21694}
    )
    assert "shopkeepers in an extract of the Catastici" in cite_run(renamed).methods

    altered = cite_run(with_info(bakers, inputs={"register": EXTRACT}))
    assert "in an altered copy of an extract" in altered.methods
    assert "4 rows in place of 21,694" in altered.text

    edited = cite_run(with_info(bakers, inputs={"network": STREETS}, input_rows={"network": 5260}))
    assert "c33. https://github.com/trip1ech/venice-mobility-1740" in edited.text
    assert f"If you have edited {STREETS}, say so." in str(edited)

    namesake = with_info(bakers, inputs={"landmarks": "landmarks.csv"}, input_rows={"landmarks": 3})
    assert "Karch" not in str(cite_run(namesake))


def test_a_run_made_in_steps_cites_the_register_behind_its_people(tmp_path):
    run = town.simulate(tmp_path, [town.persona(origin=EXTRACT, persona_by="language")])
    citation = cite_run(run)
    assert "prepared beforehand from an extract of the Catastici" in citation.methods
    assert "written beforehand by a language model ([name of the model])" in citation.methods
    assert any("Name the language model" in reminder for reminder in citation.to_fill_in)


def test_the_paragraph_tells_of_a_week_a_selection_corrections_and_a_mind_of_ones_own(tmp_path):
    corrections = pd.DataFrame({"row_id": ["r1"], "what": ["trade"], "value": ["barber"]})
    settings = api.Settings(days=7, trade="baker", start="1740-06-28")
    run = town_run(tmp_path, settings=settings, corrections=corrections, mind=town.Listening())
    citation = cite_run(run)
    assert citation.title == "A simulated week of 2 bakers, 28 June to 4 July 1740"
    for words in (
        "2 people over 7 days (28 June to 4 July 1740)",
        "Only a selection was simulated (baker).",
        "For 2 shopkeepers no home was found, and the shop stood in for it.",
        "The author made 1 correction",
        "chosen by the author's own code (Listening)",
        "repeated from its file and the author's code",
    ):
        assert words in citation.methods
    assert "rules that weigh" not in citation.methods


def test_a_sample_that_is_fitted_to_totals_is_not_called_random(tmp_path):
    people = town.layer([town.persona("a"), town.persona("b"), town.persona("c", trade="baker")])
    totals = pd.DataFrame({"trade": ["barber", "baker"], "total": [10, 5]})
    places = town.layer([town.place("tavern", 50)])
    path = tmp_path / "run.gpkg"
    api.simulate(people, town.high_street(), places, path, totals=totals, settings=api.Settings(agents=2))
    methods = cite_run(api.read_run(path)).methods
    assert "sampled and weighted to match a table of totals" in methods
    assert "random sample" not in methods


def test_the_paragraph_counts_the_invented_members_of_households(tmp_path):
    run = town_run(tmp_path, settings=api.Settings(population="everyone"))
    invented = (run.table("agents").evidence == "synthetic").sum()
    assert f"Of those simulated, {invented} are in no register" in cite_run(run).methods


@pytest.mark.parametrize(
    ("start", "days", "words"),
    [("1740-06-01", 1, "1 June 1740"), ("1740-12-31", 2, "31 December 1740 to 1 January 1741")],
)
def test_dates_in_words(start, days, words):
    assert dates_in_words(api.Settings(start=start, days=days)) == words


def test_bibtex_prints_awkward_text_as_it_stands():
    entry = Reference(key="k", organisation="A and B", title=f"{AWKWARD}\n}}").bibtex
    assert entry.splitlines() == [
        "@misc{k,",
        "  author = {{A and B}},",
        r"  title = {{\textless{}b\textgreater{}50\% \textbraceleft{}x\textbraceright{} \& "
        r"\textbackslash{}input\_\#1 \textbraceright{}}},",
        "}",
    ]


def test_the_files_keep_text_as_text_and_replace_only_their_own_kind(bakers, tmp_path):
    run = with_info(bakers, scenario_title=AWKWARD)
    for _again in range(2):
        citation = write_citation(run, tmp_path / "cite.html")
        write_citation(run, tmp_path / "cite.bib")
    page = (tmp_path / "cite.html").read_text("utf-8")
    assert "<b>" not in page
    assert citation.methods in html.unescape(page)
    assert AWKWARD in citation.methods
    assert (tmp_path / "cite.bib").read_text("utf-8") == citation.bibtex

    (tmp_path / "thesis.bib").write_text("@book{mine, title = {Mine}}")
    with pytest.raises(api.InputError, match="would be lost"):
        write_citation(run, tmp_path / "thesis.bib")


def test_citing_needs_no_matplotlib(bakers, tmp_path):
    program = (
        "import sys; sys.modules['matplotlib'] = None\n"
        "from venice_sim.venice_sim_plugin.core.reports.citation import write_citation\n"
        "from venice_sim.venice_sim_plugin.core.runfile.reading import read_run\n"
        "write_citation(read_run(sys.argv[1]), sys.argv[2])"
    )
    subprocess.run([sys.executable, "-c", program, bakers.path, tmp_path / "cite.html"], check=True)
    assert "What to cite" in (tmp_path / "cite.html").read_text("utf-8")


def test_a_rules_only_report_has_a_title_and_citations_and_names_no_model_or_server(tmp_path):
    settings = api.Settings(
        model="oracle-9", persona_model="oracle-8", base_url="http://localhost:1/v1", seed=3
    )
    run = town_run(tmp_path, settings=settings)
    api.write_report(run, tmp_path / "report.html")
    page = html.unescape(re.sub(r'src="data:[^"]*"', "", (tmp_path / "report.html").read_text("utf-8")))
    assert "<title>Methods report: A simulated day of 3 bakers, 1 June 1740</title>" in page
    assert cite_run(run).methods in page
    assert "--seed=3" in page
    assert re.findall(r"(?i)oracle|localhost|embedding|language|server|temperature|token", page) == []
