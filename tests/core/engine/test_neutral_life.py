"""The life that the neutral assumptions give a town far from Venice."""

import re
import tomllib
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import afloat, town
from venice_sim.tests.venetian import ONLY_VENETIAN, VENETIAN
from venice_sim.venice_sim_plugin.core.base.about import DATA
from venice_sim.venice_sim_plugin.core.config.scenario import shipped
from venice_sim.venice_sim_plugin.core.social.self_knowledge import facts_in

HAVEN = Path(__file__).parents[2] / "cases" / "haven"
DAY = 24 * town.HOUR
SUNDAY, MONDAY = 0, 1  # of a run that starts on 22 April 1832
# These read registers, which may be Italian. All other files are only about life.
FOR_READING = {"trades.csv", "occupations.csv", "wording.toml", "place_types.csv", "place_rules.csv"}
FOR_READING |= {"roles.toml", "households.toml", "addresses.toml", "street_names.csv", "street_tags.csv"}
FOR_READING |= {"other_occupations.csv"}
SPOKEN = ("thoughts.toml", "talk.toml", "social.toml", "status.toml", "archetypes.toml", "customs.toml")
OF_A_WATERY_CATHOLIC_CITY = re.compile(r"\b(canals?|tides?|bridges?|mass|saints?|polenta|pasta)\b", re.I)
KEEPERS = ["baker", "tavern keeper", "butcher", "grocer", *["tailor", "shoemaker", "joiner"] * 4]
OTHERS = ["labourer", "mason", "laundress", "widow", "rentier"] * 2


def neutral(**texts):
    return api.Assumptions(texts=texts, starts_from="neutral")


def run_in_haven(folder, feedback=None, assumptions=None, **more):
    """A run of a directory with a church, on Haven's streets."""
    rows = [{"trade": trade, "function": "shop"} for trade in KEEPERS]
    rows += [{"trade": trade, "function": "house"} for trade in OTHERS]
    for number, row in enumerate(rows):
        row["name"] = f"Kim Proef{'abcdefghijklmnopqrstuvwxyz'[number] * 3}"
    rows.append({"function": "church"})
    for number, row in enumerate(rows):
        row |= {"lon": 4.4902 + 0.0007 * (number % 7), "lat": 52.160045 + 0.0009 * (number // 7)}
    pd.DataFrame(rows).to_csv(folder / "register.csv", index=False)
    summary = api.run(
        folder / "run.gpkg",
        register=folder / "register.csv",
        network=HAVEN / "streets.geojson",
        settings=api.Settings(**{"start": "1832-04-22"} | more),
        assumptions=assumptions,
        feedback=feedback or api.Feedback(),
    )
    return api.read_run(summary.path)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    feedback, said = town.messages()
    return run_in_haven(tmp_path_factory.mktemp("week"), feedback, days=7), said


def stays_at(run, day, hour):
    second = day * DAY + hour * town.HOUR
    return run.table("stays").query(f"start_s <= {second} < end_s")


def test_on_sunday_the_workshops_are_shut_and_people_go_to_church(week):
    run, _ = week
    at_work = "activity == 'SHOP' and category in ('clothing', 'building', 'labour')"
    assert len(stays_at(run, MONDAY, 10).query(at_work)) >= 12
    assert stays_at(run, SUNDAY, 10).query(at_work).empty
    worship = run.table("stays").query("purpose == 'worship' and place_kind == 'religious'")
    by_day = (worship.start_s // DAY).value_counts()
    assert by_day[SUNDAY] >= 10 > 2 * by_day.drop(SUNDAY).to_numpy().max(initial=0)


def test_the_tavern_fills_in_the_evening(week):
    run, _ = week
    guests = run.table("stays").query("place_kind == 'hospitality' and purpose in ('leisure', 'detour')")
    hours = (guests.end_s - guests.start_s).groupby(guests.start_s % DAY >= 18 * town.HOUR).sum() / town.HOUR
    assert hours[True] > max(20, hours[False])
    assert not {"widow", "laundress"} & set(guests.trade)


def test_bread_is_fetched_every_day_by_people_of_every_kind(week):
    run, _ = week
    bread = run.table("purchases").query("goods == 'bread'")
    assert set(bread.time_s // DAY) == set(range(7))
    trades = run.table("agents").set_index("agent_id").trade
    assert set(trades[bread.keeper_id]) == {"baker"}
    assert {"tailor", "labourer", "widow", "rentier"} <= set(trades[bread.customer_id])


def test_each_kind_of_person_has_varied_thoughts_of_their_own(week):
    run, _ = week
    events = town.timeline(run).query("thought != ''")
    assert not events.thought.str.contains("{", regex=False).any()
    for trade in ("widow", "rentier", "labourer", "laundress"):
        thoughts = events.thought[events.trade == trade]
        assert thoughts.nunique() > 0.5 * len(thoughts), trade
        assert not thoughts.str.contains("customers|my sign|takings").any(), trade
    assert set(events.trade[events.thought.str.contains("His coat|his step|What he left|Black wears")]) == {
        "widow"
    }


def test_the_log_has_one_line_on_the_customs_that_find_no_place(week):
    _, said = week
    assert len([line for line in said if "custom" in line]) == 1


@pytest.mark.thorough
def test_a_users_own_custom_that_leads_nowhere_is_still_warned_of(tmp_path):
    own = neutral().texts["customs.toml"] + '\n[[custom]]\nname = "Skating"\nto = "the rink"\n'
    feedback, said = town.messages()
    run_in_haven(tmp_path, feedback, neutral(**{"customs.toml": own}))
    assert any("'Skating' has no effect" in line for line in said)
    assert not [line for line in said if "which nobody has" in line]  # so the built-in words are all known


def test_no_text_of_the_neutral_set_is_venetian():
    for name, text in neutral().texts.items():
        assert not (ONLY_VENETIAN if name in FOR_READING else VENETIAN).findall(text), name
    for name in SPOKEN:
        assert not OF_A_WATERY_CATHOLIC_CITY.findall(neutral().texts[name]), name


def test_the_thoughts_name_only_customs_that_exist():
    assumptions = neutral()
    named = {name for entry in assumptions.thoughts.own for names in entry.customs for name in names}
    assert named and named <= {custom.name.lower() for custom in assumptions.customs}


@pytest.mark.thorough
def test_every_prompt_names_the_runs_own_city_and_year(tmp_path, server):
    haven = neutral(**{"city.toml": 'name = "Haven"'})
    more = {"social": "on", "mind": "language", "base_url": server.url, "agents": 2}
    run = run_in_haven(tmp_path, None, haven, **more)
    prompts = run.table("calls").query("kind != 'embedding'").prompt
    assert len(prompts) > 5
    for prompt in prompts:
        assert "Haven" in prompt and "1832" in prompt
        assert "not recorded" not in prompt and not VENETIAN.search(prompt)


def test_people_say_where_they_live_and_what_they_pay_in_no_citys_words():
    cells = {"street": "Mill Lane", "sestiere": "Old Town", "rent": 40}
    sentences = neutral().inner_life.interview.self_sentences(facts_in(cells))
    assert sentences["address"] == "My address is Mill Lane, in Old Town."
    assert sentences["rent"].endswith("as 40.")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dates(date(1700, 1, 1), date(1900, 12, 31)), st.floats(5, 89), st.sampled_from([1, -1]))
def test_anywhere_on_earth_there_is_no_feast_and_summer_has_the_long_days(day, degrees, hemisphere):
    today = neutral().calendar.day(day, degrees * hemisphere)
    daylight_min = today.sunset - today.sunrise
    assert not today.feast and today.tags.isdisjoint({"feast", "carnival", "lent", "theatre"})
    assert daylight_min > 12 * 60 or "summer" not in today.tags
    assert daylight_min < 12 * 60 + 5 or "winter" not in today.tags
    assert ("summer" in today.tags) == (day.month in ((6, 7, 8) if hemisphere > 0 else (12, 1, 2)))


@pytest.mark.parametrize("day", [date(1832, 6, 24), date(1832, 12, 23)])
def test_under_the_midnight_sun_and_in_the_polar_night_nobody_walks_out_in_the_small_hours(day):
    assumptions = neutral()
    sunday = assumptions.calendar.day(day, 75)
    walks = [custom for custom in assumptions.customs if "walk" in custom.name]
    assert walks
    for walk in walks:
        assert all(start >= 12 * 60 for start, _end in walk.period.on(sunday, sunday))


def test_files_copied_from_venice_still_run_over_the_neutral_rest(tmp_path):
    old = DATA / "release_0.1.0" / "assumptions"
    for names in (["customs.toml", "thoughts.toml"], ["calendar.toml"]):
        assumptions = api.Assumptions(texts={name: (old / name).read_text("utf-8") for name in names})
        run = run_in_haven(tmp_path, None, assumptions, start="1832-04-25", agents=8)
        assert not run.is_venetian and len(run.table("trips"))
        assert list(run.table("days").feast) == ["Saint Mark" if "calendar.toml" in names else ""]


def test_a_scenario_with_places_of_venice_is_refused_elsewhere(tmp_path):
    general = {"news", "no-ferries", "no-traghetti"}
    for name in shipped():
        scenario = api.read_scenario(name)
        assert (scenario.only_in is None) == (name in general)
        assert name not in general or not VENETIAN.search(str(tomllib.loads(scenario.text)))
    with pytest.raises(api.InputError, match=r"is written for Venice.*delete its line only_in"):
        run_in_haven(tmp_path, scenario="ghetto-curfew")


def test_cargo_comes_by_water_though_the_file_names_no_spot(tmp_path):
    people = [afloat.person("bargeman", "bargeman", (100, 35), "01:00-21:00 SHOP")]
    market = town.place("market", 300, 35, kind="shop", english="market")
    summary = api.simulate(
        town.layer(people),
        afloat.streets(),
        town.layer([market]),
        tmp_path / "run.gpkg",
        land=afloat.land(),
        settings=api.Settings(**town.PLAIN | {"start": "1832-04-23"}),
        assumptions=neutral(),
    )
    run = api.read_run(summary.path)
    assert afloat.faults(run) == []
    assert "delivered" in set(run.table("loads").query("goods == 'greens'").outcome)
