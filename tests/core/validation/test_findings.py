"""Validate run on one street, along which three people walk to work at its east end."""

import html
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyogrio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.venetian import venetian_words
from venice_sim.venice_sim_plugin import cli
from venice_sim.venice_sim_plugin.core.validation import venice
from venice_sim.venice_sim_plugin.core.validation.findings import Evidence, find
from venice_sim.venice_sim_plugin.core.validation.predictors import rank_difference
from venice_sim.venice_sim_plugin.core.validation.verdicts import on_observations

BUILDINGS_OF_1808 = (
    "district,building_area,building_functions,x,y\n"
    'a,9,"bottega, casa",300260,5025005\n'
    "a,9,casa,300260,5025005\n"
    "a,9,casa,300020,5025005\n"
    "a,9,casa,300380,5025005\n"
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """A day's passers-by are 2, 4, 6 and 0 on the four hundreds of metres."""
    people = [
        town.persona(
            f"p{x}", home=(x, 5), shops=((300, 5),), routine="08:00-18:00 SHOP; 18:00-22:00 HOME", trade=trade
        )
        for x, trade in ((0, "apothecary"), (100, "cobbler"), (200, "shoemaker"))
    ]
    places = [town.place("inn", 300, type="OSTERIA", opens="01:00", closes="02:00")]
    return town.simulate(tmp_path_factory.mktemp("street"), people, places, town.high_street(400))


@pytest.fixture
def in_venice(monkeypatch):
    monkeypatch.setattr(venice, "_AT_RIALTO_M", 20_000)


def points(*rows, columns=("x",)):
    table = pd.DataFrame(rows, columns=list(columns))
    return table.assign(x=town.EAST + table.x, y=town.NORTH + 3)


def of_run(findings):
    return findings.scores[0].main.value[0]


def said_on(page):
    return " ".join(html.unescape(re.sub(r"<img[^>]*>", "", page.read_text("utf-8"))).split())


def test_the_three_predictors_on_paper(run):
    streets = find(run, Evidence()).streets
    streets = streets.iloc[streets.centroid.x.argsort()]
    assert streets.run.tolist() == [2, 2, 4, 4, 6, 6, 0, 0]
    assert streets.gravity.tolist() == streets.run.tolist()  # all go to the one place, which is by their shop
    pairs = pd.Series([(25 + 50 * number) * (375 - 50 * number) for number in range(8)])
    assert streets.betweenness.tolist() == pytest.approx((24 * pairs / pairs.sum()).tolist(), abs=1e-4)
    assert streets.rank_run.tolist() == [37.5, 37.5, 62.5, 62.5, 87.5, 87.5, 12.5, 12.5]
    assert streets.over_betweenness.tolist() == [12.5, 0, 0, -12.5, 0, 12.5, -12.5, 0]  # ties: see below
    assert set(streets.over_gravity) == {0}


def test_empty_streets_make_no_difference_but_a_reversed_order_does():
    run, model = pd.Series([0] * 8 + [5, 1]), pd.Series([0, 0, 0, 1, 2, 3, 4, 5, 6, 7])
    assert rank_difference(run, model, np.ones(10)) == pytest.approx([0] * 8 + [10, -10])


@settings(max_examples=25, derandomize=True)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=20), st.integers(1, 30))
def test_a_coarser_copy_of_a_predictor_never_parts_from_it(values, step):
    fine = pd.Series(values)
    assert not rank_difference(fine // step, fine, np.arange(1.0, len(values) + 1)).any()


def test_numbers_that_may_be_counts_are_not_ignored_without_a_warning(run):
    table = points(20, 120, 220).assign(id=[1, 2, 3], name="toll")
    warnings = []
    feedback = api.Feedback(warn=warnings.append)
    find(run, Evidence(observed=table, crs="EPSG:32633"), feedback=feedback)
    assert not warnings
    table["Passers"] = ["3", "1,810", ""]
    findings = find(run, Evidence(observed=table, crs="EPSG:32633"), feedback=feedback)
    (warning,) = warnings
    assert warning.startswith("The numbers under Passers in observations were ignored")
    assert findings.in_short[1].startswith(warning) and warning in str(findings)


def test_the_short_answer_has_no_scores_and_the_long_one_counts_the_points_away_from_shops(run):
    table = points(*range(10, 400, 20)).assign(use=["house"] * 10 + ["stall"] * 5 + ["house"] * 5)
    findings = find(run, Evidence(observed=table, kind="stall"), block_m=20)
    assert re.match(r"Against observations, the run \D+ betweenness, and \D+$", findings.in_short[1])
    assert "on 4 points of the kind and 14 others" in str(findings)


def test_the_command_takes_an_encoding_and_names_the_row_of_an_unclear_count(run, tmp_path, capsys):
    (counts := tmp_path / "counts.csv").write_text(
        "x;y;Pěší\n300020;5025003;1\n300120;5025003;1\n300220;5025003;1,810\n", "cp1250"
    )
    command = ["validate", str(run.path), "--out", str(tmp_path / "out"), "--observed", str(counts)]
    assert cli.main([*command, "--column", "Pěší", "--encoding", "windows-1250"]) == 1
    assert "(row 3 under the header). If it is for thousands, write 1810." in capsys.readouterr().err


def test_the_findings_begin_with_whether_a_simpler_model_gives_the_map(run):
    findings = find(run, Evidence())
    verdict = "A simpler model gives most of this map: on 100% of the streets' length, the gravity model"
    findings = replace(findings, streets=findings.streets.assign(over_betweenness=30))
    assert findings.verdicts[0].startswith(verdict) and findings.in_short[0].startswith(verdict)

    parting = [25, 0, 0, -25, 0, 25, -25, 0]
    unlike = replace(findings, streets=findings.streets.assign(over_betweenness=parting, over_gravity=30))
    assert "25% of the streets stand much nearer the busy end" in unlike.verdicts[1]
    assert unlike.verdicts[0].startswith("Neither simpler model gives most of this map. At best, on 50%")


def test_counts_are_scored_and_rows_that_cannot_be_used_are_reported(run):
    rows = [(20, "10"), (120, "30"), (220, "20"), (320, "0"), (900, "5"), (None, "5"), (20, "many")]
    feedback, said = town.messages()
    findings = find(run, Evidence(observed=points(*rows, columns=("x", "Count"))), feedback=feedback)
    assert of_run(findings) == pytest.approx(1 - 6 * 2 / (4 * 15))
    for words in ("no street within 50 m: 1 (row 5)", "no position: 1 (row 6)", "no count: 1 (row 7)"):
        assert words in " ".join(said)
    assert "give 4 counts" in said[1] and "an interval takes 10" in str(findings)


def test_a_counted_line_takes_the_mean_along_it(run):
    lines = town.network([(0, 2), (199, 2)], [(205, 0), (295, 0)], [(305, 0), (395, 0)], [(0, 20), (0, 300)])
    findings = find(run, Evidence(observed=lines.assign(people=[5, 9, 1, 7]).to_crs(4326), column="people"))
    observations = findings.scores[0].observations
    assert observations.values_of(findings.streets.run.to_numpy()).tolist() == [3, 6, 0]
    assert observations.left_out["observation with no street within 50 m"] == [4]


def test_points_of_a_kind_are_set_against_the_others_and_each_position_counts_once(run):
    rows = [
        (120, "House"),
        (120, "stall; Café"),
        (120, "café"),
        (20, "house"),
        (130, "house"),
        (220, "house"),
    ]
    findings = find(run, Evidence(observed=points(*rows, columns=("x", "use")), kind="cafe"))
    assert of_run(findings) == pytest.approx((1 + 0.5 + 0) / 3)
    assert findings.scores[0].nearness.value[0] == pytest.approx(1 / 3)  # only the house at 20 is further off
    assert "1 point of the kind, to be told from 3 others" in on_observations(findings.scores[0].observations)


def test_points_alone_are_set_against_the_streets_by_length(run):
    assert of_run(find(run, Evidence(observed=points(120, 220)))) == pytest.approx((0.625 + 0.875) / 2)


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        (Evidence(observed="nowhere.csv"), "does not exist"),
        (Evidence(data="nowhere"), "The data folder nowhere does not exist"),
        (Evidence(column="count"), "no observations. Give their file"),
        (Evidence(observed=pd.DataFrame({"count": [1]})), "no columns named x and y"),
        (Evidence(observed=points(900)), "No row of observations lies within 50 m"),
        (Evidence(observed=points(90_000)), "lie far apart"),
        (Evidence(observed=points(20).assign(n=1), column="m"), "no column 'm'. .* they have n"),
        (Evidence(observed=points(20).assign(use="inn"), column="use"), "holds no counts.* give the kind"),
        (Evidence(observed=points(20).assign(use="inn"), column="use", kind="in"), "Choose from inn"),
        (Evidence(observed=points(20).assign(a="inn", b="inn"), kind="inn"), "several columns: a, b"),
        (Evidence(observed=points(20, 120, 220).assign(count=4)), "counts that differ"),
        (Evidence(observed=town.high_street(300)), "holds lines, but no column named count"),
    ],
)
def test_bad_evidence_is_refused_with_the_remedy(run, evidence, message):
    with pytest.raises(api.InputError, match=message):
        find(run, evidence)


def test_a_run_in_which_nobody_walks_is_refused(tmp_path):
    run = town.simulate(tmp_path, [town.persona(routine="08:00-22:00 HOME")])
    with pytest.raises(api.InputError, match="Nobody walks"):
        find(run, Evidence())


def test_the_shops_of_1808_are_known_in_a_data_folder_or_under_any_name(run, tmp_path, in_venice):
    assert "Run Download data" in str(find(run, Evidence(data=tmp_path)))
    for name in ("buildings_1808.csv", "copy.csv"):
        (tmp_path / name).write_text(BUILDINGS_OF_1808)
    for evidence in (Evidence(data=tmp_path), Evidence(data=tmp_path, observed=tmp_path / "copy.csv")):
        findings = find(run, evidence)
        assert [scores.observations.name for scores in findings.scores] == ["shops of 1808"]
        assert of_run(findings) == 1
        assert set(findings.comparison.predictor) == {"run", "betweenness", "gravity"}
        assert "Run Download data" not in str(findings)


def test_each_guild_is_set_beside_the_runs_shops_of_its_trades(run, in_venice):
    trades = find(run, Evidence()).trades.set_index("guild")[["shops_1773", "kept", "places"]]
    assert trades.loc["Apothecaries"].tolist() == [90, 1, 0]
    assert trades.loc["Shoemakers and cobblers"].tolist() == [340, 2, 0]
    assert trades.loc["Taverns (osterie)"].tolist() == [20, 0, 1]
    named = {name for names in venice.trades_against_1773(run).trades for name in names.split(", ")}
    assert named <= {trade.english for trade in api.Assumptions().trades}


def test_the_sample_city_is_not_taken_for_venice(sample_run, tmp_path):
    assert not venice.is_the_real_venice(sample_run, sample_run.table("streets"))
    (tmp_path / "real.csv").write_text(
        "district,building_area,building_functions,x,y\na,9,casa,12.336,45.438\n"
    )
    with pytest.raises(api.InputError, match="The sample city is invented"):
        find(sample_run, Evidence(observed=tmp_path / "real.csv"))


def test_the_command_reads_a_table_from_excel_and_writes_the_folder(run, tmp_path):
    (counts := tmp_path / "=a&lt.csv").write_text(
        "Passants comptés\r\nx;y;Passants\r\n300020,5;5025003;1\r\n"
        "300120,5;5025003;2\r\n300220,5;5025003;3\r\n",
        "cp1252",
    )
    out = tmp_path / "out"
    out.mkdir()
    (out / "guilds.csv").write_text(
        "guild,shops_1773,kept,places\nOvens,62,1,1\n"
    )  # of an earlier validation
    assert cli.main(["validate", str(run.path), "--out", str(out), "--observed", str(counts)]) == 0

    assert {path.name for path in out.iterdir()} == {
        "comparison.csv",
        "checks.csv",
        "validation.gpkg",
        "validation.html",
    }
    comparison = pd.read_csv(out / "comparison.csv")
    assert list(comparison) == ["predictor", "against", "measure", "value", "low", "high"]
    values = comparison.set_index(["predictor", "against", "measure"]).value
    assert values["run", "'=a&lt.csv", "spearman"] == values["run", "gravity", "spearman"] == 1
    assert pyogrio.read_dataframe(out / "validation.gpkg", layer="streets").run.sum() == 24
    page = out / "validation.html"
    assert page.read_text("utf-8").count("data:image/png") == 5 and "a&lt.csv" not in page.read_text("utf-8")
    assert "the rank correlation is 1.000 for the run" in said_on(page)
    assert venetian_words(said_on(page)) == []


def test_a_validation_that_fails_or_is_refused_leaves_the_folder_as_it_was(run, tmp_path):
    (earlier := tmp_path / "comparison.csv").write_text(
        text := "predictor,against,measure,value\nrun,a,auc,1\n"
    )
    while_writing = api.Feedback(cancelled=lambda: any(tmp_path.glob(".venice-sim-*.gpkg")))
    with pytest.raises(api.Cancelled):
        api.validate_run(run, tmp_path, feedback=while_writing)
    with pytest.raises(api.InputError, match="is an input"):
        api.validate_run(run, tmp_path, observed=earlier)
    with pytest.raises(api.InputError, match="The squares must be"):
        api.validate_run(run, tmp_path, block_m=0)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {earlier: text}


def test_the_methods_report_includes_the_validation_and_its_limits(run, tmp_path, in_venice):
    (tmp_path / "buildings_1808.csv").write_text(BUILDINGS_OF_1808)
    api.write_report(run, tmp_path / "report.html", data=tmp_path)
    said = said_on(tmp_path / "report.html")
    assert "Against the shops of 1808, the AUC (0.5 for a guess, 1 at best) is 1.000 for the run" in said
    assert "It is partly circular" in said and "<td>Apothecaries</td><td>90</td><td>1</td>" in said
    sources = said.split("<h2>Sources</h2>")[1].split("<h2>")[0]
    references = said.split("<h2>What to cite</h2>")[1]
    for title in ("The uses of the buildings of Venice in the Sommarioni of 1808", "Curiosità veneziane"):
        assert title in sources and title in references
