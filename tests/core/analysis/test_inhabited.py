"""Footfall and flows of some people's trips, crowds by street, and a place's day."""

import html

import pytest
import shapely

from venice_sim import api
from venice_sim.tests.town import HOUR, high_street, layer, persona, place
from venice_sim.venice_sim_plugin.core.analysis.crowds import Crowds
from venice_sim.venice_sim_plugin.core.analysis.place_day import read_fate, read_place_day
from venice_sim.venice_sim_plugin.core.analysis.playback import Playback


def test_the_footfall_of_the_sexes_adds_up_to_the_whole(inhabited):
    women, men, everyone = (
        api.footfall(inhabited, sex=sex).streets.footfall for sex in ("female", "male", "")
    )
    assert 0 < women.sum() < everyone.sum()
    assert list(women + men) == pytest.approx(list(everyone))


def test_flows_count_the_trips_of_a_role_and_a_purpose(inhabited):
    porters = inhabited.table("agents").query("role in ('porter', 'apprentice')").agent_id
    trips = inhabited.table("trips").query("purpose != 'home'")
    flows = api.parish_flows(inhabited, role="Porter, apprentice", purpose="not home")
    assert flows.trips.sum() == trips[trips.agent_id.isin(porters)].trip_id.nunique() > 0


@pytest.mark.parametrize(
    ("filters", "message"),
    [({"role": "portre"}, "Choose from .*porter"), ({"role": "fisherman", "sex": "female"}, "No trip")],
)
def test_a_filter_that_takes_nothing_is_refused(inhabited, filters, message):
    with pytest.raises(api.InputError, match=message):
        api.footfall(inhabited, **filters)


def test_a_run_of_format_1_cannot_be_filtered_by_what_it_lacks(stored):
    with pytest.raises(api.InputError, match="records no purpose"):
        api.footfall(stored, purpose="work")


def test_the_crowds_hold_all_who_were_out_of_doors_in_the_last_ten_minutes(inhabited):
    playback = Playback(inhabited)
    crowds = Crowds(playback)
    on_streets = crowds.at(playback.at(9 * HOUR)) * shapely.length(crowds.streets).clip(min=30) / 100
    sql = (
        "SELECT count(*) AS n FROM (SELECT start_s, end_s FROM trips WHERE means = 'walk' UNION ALL "
        "SELECT start_s, end_s FROM stays WHERE place_kind IN ('outdoor', 'landmark', 'landing')) "
        "WHERE start_s <= ?1 AND ?1 < end_s"
    )
    counts = [inhabited.query(sql, 9 * HOUR - 60 * minutes)[0]["n"] for minutes in range(10)]
    assert on_streets.sum() == pytest.approx(sum(counts) / 10)
    assert crowds.at(playback.at(HOUR)).sum() == 0


def test_a_places_day_has_its_staff_and_each_visit_with_what_was_bought(inhabited):
    purchases = inhabited.table("purchases").query(f"time_s < {24 * HOUR} and goods == 'bread'")
    place_id = purchases.place_id.mode()[0]
    day = read_place_day(inhabited, Playback(inhabited).at(0).day, place_id)
    bought = [visit.purchase for visit in day.visits if visit.purchase]
    assert {purchase["customer_id"] for purchase in bought} == set(
        purchases[purchases.place_id == place_id].customer_id
    )
    assert {purchase["keeper_id"] for purchase in bought} <= {person["agent_id"] for person in day.staff}


def test_a_narrowed_analysis_says_what_it_counts(inhabited):
    assert set(api.footfall(inhabited, sex="female", purpose="water").bridges.only) == {"female; water"}
    assert "only" not in api.parish_flows(inhabited)


def test_a_rows_fate_names_those_to_whom_it_is_given_as_a_home(inhabited):
    merchant = inhabited.table("agents").query("home_basis == 'drawn' and role == 'merchant'").iloc[0]
    lodgers = read_fate(inhabited, merchant.home_row)["lodgers"]
    assert merchant.agent_id in [person["agent_id"] for person in lodgers]


def test_the_report_knows_of_households_from_the_people_themselves(tmp_path):
    family = [
        persona(f"a{age}", household_id="a40", relation=relation, age=age, sex="male")
        for relation, age in (("head", 40), ("child", 15))
    ]
    summary = api.simulate(layer(family), high_street(), layer([place("P", 50, 5)]), tmp_path / "run.gpkg")
    api.write_report(api.read_run(summary.path), tmp_path / "report.html")
    assert "The population is 'everyone'" in html.unescape((tmp_path / "report.html").read_text("utf-8"))
