"""Choosing people by several conditions, and the preview of who is in and why a matching row is not."""

import pytest

from venice_sim import api
from venice_sim.api import InputError, Settings
from venice_sim.tests import town
from venice_sim.tests.town import house, row
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.config.context import RunContext
from venice_sim.venice_sim_plugin.core.workflows.roll_call import call_roll

ROWS = (
    row("Piero Belato", 100, trade="PISTOR"),
    row("Zuanne Gritti", 300, trade="FORNER"),
    row("Lucia Rossi", 500, trade="PISTOR", parish="B"),
    row("Antonio Rossi", 1500, trade="PISTOR", parish="C", sestiere="South"),
    row("", 700, trade="PISTOR"),
    row("Marco Zen", 800, trade="SARTOR"),
    row("Marco Zen", 805, trade="SARTOR,PISTOR"),
    house("Piero Belato", 150, parish="B"),
    house("Anzolo Rossi", 900),
)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    town.raw_register(*ROWS).to_file(folder / "register.gpkg")
    town.high_street().to_file(folder / "streets.gpkg")
    return folder


@pytest.fixture(scope="module")
def roll(data):
    return call_roll(data, {}, {}, RunContext()).in_bare_degrees()


def preview(roll, **settings):
    chosen, passed_over, refusal = roll.preview(RunContext(settings=Settings(**settings)))
    return refusal or list(chosen.agent_id), dict(zip(passed_over.row_id, passed_over.why, strict=True))


def around(x):
    return town.layer([{"geometry": town.point(x).buffer(60)}]).to_crs(4326).geometry[0].wkt


@pytest.mark.parametrize(
    ("settings", "rows"),
    [
        ({"trade": "pistor,forner", "sestiere": "north"}, [1, 2, 3]),
        ({"trade": "Baker; oven keeper, orese"}, [1, 2, 3, 4]),
        ({"parish": "B, C"}, [1, 3, 4]),
        ({"trade": "baker", "only_sex": "female"}, [3]),
        ({"only_name": "rossi", "only_role": "merchant"}, [3, 4]),
        ({"only_area": around(300)}, [2]),
    ],
)
def test_conditions_combine(roll, settings, rows):
    assert preview(roll, **settings)[0] == [f"M-r{number}" for number in rows]


def test_the_preview_says_why_a_matching_row_is_not_in(roll):
    assert preview(roll, trade="pistor", parish="A, C") == (
        ["M-r4"],
        {
            "r1": "their home is in the parish B",
            "r5": "shop with no tenant named",
            "r7": "their main trade is tailor",
        },
    )
    assert "keeps no shop" in preview(roll, only_name="Rossi")[1]["r9"]


def test_each_value_is_counted_under_the_other_conditions(roll):
    context = RunContext(settings=Settings(trade="baker", sestiere="South"))
    assert roll.counts("trade", context) == {"baker": 1, "oven keeper": 0, "tailor": 0}
    assert roll.counts("sestiere", context) == {"North": 2, "South": 1}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"trade": "pistor, fornr"}, "Nobody has the trade 'fornr'. You may mean 'forn"),
        ({"sestiere": "Nort"}, "You may mean 'north'"),
        ({"trade": "tailor", "sestiere": "South"}, "Nobody meets all your conditions"),
    ],
)
def test_a_slip_or_a_choice_of_nobody_is_refused(roll, settings, words):
    assert words in preview(roll, **settings)[0]


def test_an_area_that_is_no_polygon_is_refused(data):
    with pytest.raises(InputError, match="POLYGON in WKT"):
        api.run(data / "no.gpkg", data=data, settings=Settings(only_area="Rialto"))


def test_a_run_has_the_people_of_its_preview(roll, data, tmp_path):
    flags = ["--trade", "pistor,forner", "--sestiere", "North", "--agents", "2"]
    assert main(["run", "--data", str(data), *flags, "--out", str(tmp_path / "run.gpkg")]) == 0
    chosen, passed_over = preview(roll, trade="pistor,forner", sestiere="North", agents=2)
    assert list(api.read_run(tmp_path / "run.gpkg").table("agents").agent_id) == chosen
    assert "not drawn for the sample" in passed_over.values()


def test_a_typed_value_is_not_overruled_by_the_citys_even_if_it_is_the_default(data, tmp_path):
    (tmp_path / "city.toml").write_text('name = "Haven"\n[settings]\nstart = 1832-05-01\nferry_fare = 9')
    flags = ["--data", str(data), "--assumptions", str(tmp_path), "--start", "1740-06-01"]
    assert main(["run", *flags, "--out", str(tmp_path / "run.gpkg")]) == 0
    settings = api.read_run(tmp_path / "run.gpkg").settings
    assert (settings.start, settings.ferry_fare) == ("1740-06-01", 9)
