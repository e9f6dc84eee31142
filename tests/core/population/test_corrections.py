"""The user's table of corrections: what each kind changes, how it is marked, and what is refused."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.api import InputError, Settings
from venice_sim.tests import town
from venice_sim.tests.town import house, local, messages, row
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.analysis.biography import why_left_out
from venice_sim.venice_sim_plugin.core.config.routine import LABELS, Block, parse_routine, with_block

ROWS = (
    row("Antonio Rossi", 100, trade="SARTOR"),
    row("Antonio Rossi", 110, trade="SARTOR"),
    house("Antonio Rossi", 150),
    row("Antonio Rossi", 1500, trade="BARBIER", parish="B", sestiere="South"),
    row("Piero Belato", 600, trade="PISTOR"),
    house("Zuanne Gritti", 1900, parish="B", sestiere="South", place="calle larga"),
)
LATE_DAY = "05:00-11:00 HOME; 11:00-16:00 SHOP; 16:00-22:00 HOME"


def table(*lines):
    return pd.DataFrame([(*line, "")[:3] for line in lines], columns=["row_id", "what", "value"])


def corrected(*lines, **settings):
    found = api.resolve_merchants(
        town.register(*ROWS), corrections=table(*lines), settings=Settings(**settings)
    )
    return found.merchants.set_index("agent_id")


def degrees(x):
    point = town.layer([{"geometry": town.point(x, 5)}]).to_crs(4326).geometry[0]
    return point.x, point.y


@pytest.fixture
def data(tmp_path):
    town.raw_register(*ROWS).to_file(tmp_path / "register.gpkg")
    town.high_street().to_file(tmp_path / "streets.gpkg")
    return tmp_path


def test_verdicts_join_and_part_rows_and_mark_both_people():
    assert corrected(("r1", "same", "r4")).source_rows["M-r1"] == "r1;r2;r3;r4"
    people = corrected(("r1", "different", "r4"))
    assert people.corrected.to_dict() == {"M-r1": "identity", "M-r4": "identity", "M-r5": ""}


@pytest.mark.parametrize("word", ["baker", "Pistor"])
def test_a_trade_is_the_persons_and_the_shops_and_parts_no_rows(word):
    person = corrected(("r1", "trade", word)).loc["M-r1"]
    assert (person.trade, person.trade_basis, person.trade_as_recorded) == ("baker", "corrected", "SARTOR")
    assert person.source_rows == "r1;r2;r3"
    places = api.extract_places(town.register(*ROWS), corrections=table(("r1", "trade", word))).places
    assert places.set_index("place_id").english["P-r1"] == "baker's shop"


def test_a_trade_makes_a_householder_a_merchant_who_works_at_home():
    person = corrected(("r6", "trade", "tailor")).loc["M-r6"]
    assert (person.trade, person.lives_at_shop, person.trade_as_recorded) == ("tailor", "yes", "")


def test_one_who_is_no_person_loses_all_their_rows_which_are_listed():
    found = api.resolve_merchants(town.register(*ROWS), corrections=table(("r3", "not a person")))
    assert list(found.merchants.agent_id) == ["M-r4", "M-r5"]
    assert list(found.left_out.query("reason == 'not a person, by your correction'").row_id) == [
        "r1",
        "r2",
        "r3",
    ]


@pytest.mark.parametrize(
    "form", ["{0:.7f} {1:.7f}", "{1:.7f}, {0:.7f}", "POINT ({0:.7f} {1:.7f})", "301900 5025005", "r6"]
)
def test_a_home_is_read_in_any_usual_form_and_takes_the_parish_there(form):
    person = corrected(("r5", "home", form.format(*degrees(1900)))).loc["M-r5"]
    assert local(person.geometry) == [(1900, 5)]
    assert (person.parish, person.home_basis, person.lives_at_shop) == ("B", "corrected", "no")
    assert person.commute_m == 1300
    assert person.street == ("calle larga" if form == "r6" else "")


def test_a_household_lives_at_its_heads_corrected_home_but_keeps_its_own_routines():
    people = corrected(("r1", "home", "r6"), ("r1", "routine", LATE_DAY), population="everyone")
    household = people[people.household_id == "M-r1"]
    assert len(household) > 1
    assert set(local(household.union_all())) == {(1900, 5)}
    assert list(household.index[household.routine == LATE_DAY]) == ["M-r1"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (("r9", "trade", "baker"), "r9, but the register has no row"),
        (("R-01", "trade", "baker"), "You may mean r1"),
        (("r1", "job", "baker"), "write one of same, different"),
        (("r1", "trade", ""), "has no value"),
        (("r1", "trade", "bakr"), "You may mean 'baker'"),
        (("r1", "trade", "householder"), "is a role"),
        (("r1", "home", "by the bridge"), "longitude and latitude"),
        (("r1", "home", "2.35 48.85"), "no place in the city"),
        (("r1", "routine", "all day at work"), "routine of r1 cannot be read"),
        (("r1", "same", "r1"), "names that row twice"),
    ],
)
def test_a_faulty_correction_is_refused_with_its_remedy(line, words):
    with pytest.raises(InputError, match=words):
        corrected(line)


def test_a_correction_of_someone_outside_the_population_is_reported():
    feedback, said = messages()
    api.resolve_merchants(
        town.register(*ROWS), corrections=table(("r6", "routine", LATE_DAY)), feedback=feedback
    )
    assert any("routine of r6 has no effect" in message for message in said)


@pytest.mark.thorough
def test_the_command_line_lives_stores_reports_and_repeats_corrections(data):
    file = data / "mine.csv"
    file.write_text(f"row_id,what,value,note\nr4,same,r1,<b>a will\nr4,routine,{LATE_DAY},\n")
    flags = ["--data", str(data), "--customs=off", "--jitter-min=0", "--detours-a-day=0", "--late-share=0"]
    assert main(["run", *flags, "--corrections", str(file), "--out", str(data / "run.gpkg")]) == 0
    run = api.read_run(data / "run.gpkg")
    assert run.rows("agents", "agent_id = 'M-r1'")[0]["corrected"] == "identity;routine"
    (at_work,) = run.rows("stays", "agent_id = 'M-r1' AND activity = 'SHOP'")
    assert 11 * town.HOUR - 60 <= at_work["start_s"] <= 11 * town.HOUR
    assert list(run.table("corrections").note) == ["<b>a will", ""]

    api.write_report(run, data / "report.html")
    page = (data / "report.html").read_text("utf-8")
    assert "&lt;b&gt;a will" in page
    assert "--corrections run.gpkg" in page
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, data / "again.gpkg").path))
    assert main(["run", *flags, "--corrections", str(run.path), "--out", str(data / "afresh.gpkg")]) == 0
    town.assert_same_tables(run, api.read_run(data / "afresh.gpkg"))


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("role", ["verdicts", "corrections"])
def test_a_table_of_verdicts_counts_as_corrections_and_can_be_set_aside(data, role):
    verdicts = {role: pd.DataFrame({"row_a": ["r1", "r2"], "row_b": ["r4", "r4"], "verdict": ["Same", ""]})}
    run = api.read_run(api.run(data / "run.gpkg", data=data, **verdicts).path)
    assert run.table("corrections").to_numpy().tolist() == [["r1", "same", "r4", "", ""]]
    assert len(run.table("agents")) == 2
    assert (
        api.run(data / "off.gpkg", data=data, settings=Settings(use_corrections=False), **verdicts).agents
        == 3
    )


def test_someone_whose_corrected_home_is_far_from_any_street_is_left_out_with_that_reason(data):
    summary = api.run(data / "run.gpkg", data=data, corrections=table(("r2", "home", "300100 5028000")))
    assert "no street within 250 m" in why_left_out(api.read_run(summary.path), ["r2"])


def test_an_experiment_compares_the_town_with_and_without_its_corrections(data):
    corrections = table(("r4", "not a person"))
    vary = {"use_corrections": ["off", "on"]}
    findings = api.run_experiment(data / "out", vary, seeds=2, workers=1, data=data, corrections=corrections)
    people = findings.differences.set_index("measure").loc["people"]
    assert (people.comparison, people.baseline, people["mean"]) == ("with corrections against without", 3, -1)


def test_ready_made_personas_are_corrected_and_an_edited_routine_counts_as_corrected(tmp_path):
    personas = api.generate_personas(api.resolve_merchants(town.register(*ROWS)).merchants)
    personas.loc[personas.agent_id == "M-r5", "routine"] = LATE_DAY

    def simulated(*lines):
        streets, places = town.high_street(), town.layer([town.place("inn", 50)])
        summary = api.simulate(personas, streets, places, tmp_path / "run.gpkg", corrections=table(*lines))
        return api.read_run(summary.path).table("agents").set_index("agent_id").corrected.to_dict()

    assert simulated(("r1", "trade", "baker"), ("r4", "not a person")) == {"M-r1": "trade", "M-r5": "routine"}
    with pytest.raises(InputError, match="were made without that"):
        simulated(("r1", "same", "r4"))


@given(st.integers(0, 47), st.integers(1, 48), st.sampled_from(LABELS[:3]))
def test_a_block_laid_over_a_routine_changes_those_hours_and_no_others(first, length, label):
    def by_half_hour(routine):
        return [block.label for block in routine.daily for _ in range(block.start, block.end, 30)]

    before, _repairs = parse_routine(f"{town.WORKDAY}; 09:00-10:00 VISIT to church on sun")
    last = min(first + length, 48)
    after, repairs = parse_routine(with_block(before, Block(30 * first, 30 * last, label)))
    expected = by_half_hour(before)
    expected[first:last] = [label] * (last - first)
    assert (by_half_hour(after), after.special, repairs) == (expected, before.special, ())
