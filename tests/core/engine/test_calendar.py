"""The calendar, and the customs that it lays over routines."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.town import HOUR, persona, place, simulate
from venice_sim.venice_sim_plugin.core.config import almanac
from venice_sim.venice_sim_plugin.core.config.routine import parse_routine

DAY = 24 * HOUR
CALENDAR = api.Assumptions().calendar
CHURCH = {"kind": "religious", "english": "church", "not_for": "ghetto", "opens": "05:30", "closes": "19:30"}


def day(text):
    return CALENDAR.day(date.fromisoformat(text), 45.44)


def days_at_shop(run):
    stays = run.table("stays").query("activity == 'SHOP'")
    return {who: set(own.start_s // DAY) for who, own in stays.groupby("agent_id")}


def test_the_year_1740():
    assert [day(date).feast for date in ("1740-04-17", "1740-05-26")] == ["Easter", "Ascension"]
    assert day("1740-05-02").tags == {"mon"}
    assert [
        "carnival" in day(date).tags for date in ("1739-12-25", "1739-12-26", "1740-03-01", "1740-03-02")
    ] == [False, True, True, False]
    assert ["market" in day(date).tags for date in ("1740-06-01", "1740-06-02", "1740-06-29")] == [
        True,
        False,
        False,
    ]


@given(st.integers(1583, 4099))
def test_easter_agrees_with_dateutil(year):
    from dateutil.easter import easter

    assert almanac.easter(year) == easter(year)


@pytest.mark.parametrize(("when", "minutes"), [("1740-06-21", 15 * 60 + 41), ("1740-12-21", 8 * 60 + 43)])
def test_the_solstices_have_their_length_at_venice(when, minutes):
    assert day(when).sunset - day(when).sunrise == pytest.approx(minutes, abs=4)


def test_italian_hour_24_is_half_an_hour_after_sunset_and_the_year_turns_in_march():
    told = api.Assumptions().city.time_told
    assert told(date(1740, 2, 29), 1110, 1080) == "24:00 in Italian hours; 1739 more veneto"
    assert told(date(1740, 3, 1), 1170, 1080) == "01:00 in Italian hours; 1740 more veneto"


def test_a_routine_can_follow_the_sun_and_the_feasts(tmp_path):
    text = "05:00-22:00 HOME; sunrise+30-sunset SHOP on mon,tue,wed,thu,fri,not feast"
    assert parse_routine(text.replace("mon,tue,wed,thu,fri,", "Mon-Fri, "))[0].text == text
    run = simulate(tmp_path, [persona(routine=text)], start="1740-12-07", days=2)
    (stay,) = run.table("stays").query("activity == 'SHOP'").itertuples()
    sun = run.table("days").iloc[0]
    assert stay.start_s == 60 * (sun.sunrise_min + 30)
    assert stay.end_s == pytest.approx(60 * sun.sunset_min, abs=300)


def test_shops_rest_on_sunday_and_the_ghetto_on_saturday_by_residence_alone(tmp_path):
    people = [
        persona("a", name="Moisè Levi"),
        persona("b", community="ghetto"),
        persona("c", category="food"),
    ]
    sites = [
        place("S", 100, kind="religious", english="synagogue", access="members", only_for="ghetto"),
        place("C", 200, **CHURCH),
    ]
    run = simulate(tmp_path, people, sites, customs="on", start="1740-06-03", days=3, detours_a_day=0)
    assert days_at_shop(run) == {"a": {0, 1}, "b": {0, 2}, "c": {0, 1, 2}}
    visits = run.table("stays").query("activity == 'VISIT'")
    assert [(row.start_s // DAY, row.place_id) for row in visits.query("agent_id == 'b'").itertuples()] == [
        (1, "S")
    ]
    assert "S" not in set(visits.query("agent_id != 'b'").place_id)


@pytest.mark.parametrize("start", ["1740-01-11", "1740-06-13"])
def test_the_ghetto_is_home_from_sunset_to_sunrise(tmp_path, start):
    late = "03:00-23:00 SHOP"
    people = [
        persona(f"a{n}", shops=[(150 * n + 50, 5)], routine=late, community="ghetto") for n in range(10)
    ]
    run = simulate(
        tmp_path,
        people,
        [place("inn", 400)],
        mind=town.eager(),
        customs="on",
        start=start,
        days=3,
        jitter_min=30,
        late_share=1,
    )
    sun, away = run.table("days"), town.timeline(run).query("place_kind != 'home' or means == 'walk'")
    today = away.start_s // DAY
    assert (away.start_s >= today * DAY + 60 * today.map(sun.sunrise_min)).all()
    assert (away.end_s <= today * DAY + 60 * today.map(sun.sunset_min)).all()


def test_mass_is_at_the_church_of_the_parish_while_it_is_open(tmp_path):
    churches = [
        place("near", 50, label="Chiesa di San Polo", **CHURCH),
        place("own", 500, label="Chiesa dei Santi Cassian e Cecilia", **CHURCH | {"opens": "10:00"}),
    ]
    churches[0]["opens"] = "10:00"
    people = [persona(f"a{n}", parish="San Cassiano") for n in range(30)]
    run = simulate(
        tmp_path, people, churches, customs="on", start="1740-06-05", detours_a_day=0, jitter_min=7
    )
    masses = run.table("stays").query("doing.str.startswith('at mass')")
    assert set(masses.place_id) == {"own"}
    assert masses.start_s.min() >= 10 * HOUR - 60
    assert list(masses.end_s - masses.start_s) == pytest.approx([HOUR] * len(masses), abs=60)


def test_stock_comes_from_ones_own_store_and_slows_the_way_back(tmp_path):
    store = {"kind": "other", "english": "store", "access": "members"}
    stores = [place("near", 300, **store), place("own", 900, source_rows="r7", **store)]
    run = simulate(tmp_path, [persona(role="merchant", source_rows="r1;r7")], stores, customs="on", days=30)
    assert set(run.table("stays").query("activity == 'VISIT'").place_id) == {"own"}
    trips = run.table("trips").assign(
        speed=lambda rows: (rows.length_m / (rows.end_s - rows.start_s)).round(1)
    )
    assert set(zip(trips.doing.str.startswith("carrying"), trips.speed, strict=True)) == {
        (True, 1.1),
        (False, 1.4),
    }


def test_nobody_makes_a_detour_to_a_place_on_a_day_that_it_is_shut(tmp_path):
    shop = place("shop", 100, kind="shop", days="not sun")
    run = simulate(tmp_path, [persona()], [shop], mind=town.eager(), customs="on", start="1740-06-04", days=3)
    assert set(town.visits(run).start_s // DAY) == {0, 2}


def test_the_published_method_knows_no_sunday(tmp_path):
    run = simulate(tmp_path, [persona()], customs="on", preset="published", start="1740-06-05")
    assert days_at_shop(run) == {"a": {0}}


def test_someone_late_hurries_but_never_beyond_two_metres_a_second(tmp_path):
    people = [persona(f"a{n}", shops=[(1200, 5)]) for n in range(20)]
    trips = simulate(tmp_path, people, late_share=1).table("trips").query("activity == 'TRAVEL_TO_SHOP'")
    speed = trips.length_m / (trips.end_s - trips.start_s)
    assert 1.9 < speed.max() <= 2
    assert (trips.end_s[speed.between(1.45, 1.95)] - 8 * HOUR).abs().max() <= 2
    assert set(trips.doing[speed > 1.45]) == {"hurrying to the shop"}


def test_the_fare_weighs_by_rent_and_the_ferry_keeps_its_hours(tmp_path):
    streets = town.network([(0, 0), (400, 0), (400, 100), (0, 100)], ferries=[[(0, 0), (0, 100)]])
    across = {"home": (0, -5), "shops": [(0, 105)]}
    people = [
        persona("poor", rent=5, **across),
        persona("rich", rent=90, **across),
        persona("priest", rent=5, role="priest", **across),
    ]
    people.append(persona("early", rent=90, routine="04:00-05:00 SHOP", **across))
    trips = (
        simulate(tmp_path, people, streets=streets, ferry_fare=2)
        .table("trips")
        .query("activity == 'TRAVEL_TO_SHOP'")
    )
    assert set(trips.query("means == 'ferry'").agent_id) == {"rich", "priest"}


def test_every_custom_names_its_source_or_calls_itself_an_assumption():
    import tomllib

    assert all(
        custom["source"] for custom in tomllib.loads(api.Assumptions().texts["customs.toml"])["custom"]
    )


def test_the_activity_table_counts_everyone_at_each_step(tmp_path):
    table = api.activity_table(simulate(tmp_path, [persona("a"), persona("b")])).set_index("time_s")
    assert set(table.sum(axis=1)) == {2}
    assert [table.loc[hour * HOUR].idxmax() for hour in (3, 9, 13)] == [
        "at home",
        "keeping shop",
        "at leisure",
    ]
