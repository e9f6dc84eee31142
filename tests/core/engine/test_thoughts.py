"""Thoughts that come from a person's own life."""

import re

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.base.about import FROZEN

STOCK = (FROZEN / "assumptions/thoughts.toml").read_text("utf-8")


def thoughts(tmp_path, entries, people, **settings):
    summary = api.simulate(
        *(town.layer(people), town.high_street(), town.layer([town.place("inn", 50)]), tmp_path / "run.gpkg"),
        settings=api.Settings(**town.PLAIN | {"detours_a_day": 0} | settings),
        assumptions=api.Assumptions(texts={"thoughts.toml": f"musings = 0\n{STOCK}\n{entries}"}),
    )
    return town.timeline(api.read_run(summary.path)).groupby("agent_id").thought.agg(set).to_dict()


def test_a_sentence_is_thought_only_by_those_of_whom_its_facts_are_known(tmp_path):
    entries = '[[thought]]\nsay = ["{landlord} wants {rent} for {street}, says {spouse}."]'
    home = {
        "household_id": "a",
        "landlord": "ca' Belin",
        "rent": 12,
        "street": "calle del forno",
        "sex": "male",
    }
    people = [
        town.persona("a", name="Signor Nane Bon", relation="head", **home),
        town.persona("a+1", name="Lucia (invented), wife of Nane Bon", relation="spouse", **home),
        town.persona("b", **home | {"household_id": "b", "relation": "head"}),
    ]
    thought = thoughts(tmp_path, entries, people)
    assert thought["a"] == {"Ca' Belin wants 12 for Calle del Forno, says Lucia."}
    assert thought["a+1"] == {"Ca' Belin wants 12 for Calle del Forno, says Nane."}
    assert not any("Belin" in sentence for sentence in thought["b"])


def test_entries_go_by_trade_situation_and_feast_and_the_published_method_has_none(tmp_path):
    entries = '[[thought]]\nwhen = "SHOP"\ntrade = "innkeeper"\nsay = ["{a_trade} sells {wares} on {feast}."]'
    people = [town.persona("a", trade="innkeeper"), town.persona("b")]
    sentence = "An innkeeper sells wine on Christmas."
    thought = thoughts(tmp_path, entries, people, start="1740-12-25")
    assert sentence in thought["a"] - thought["b"]
    assert not any("sells" in text for text in thoughts(tmp_path, entries, people, start="1740-12-20")["a"])
    assert sentence not in thoughts(tmp_path, entries, people, start="1740-12-25", preset="published")["a"]


def test_an_unknown_fact_is_refused():
    with pytest.raises(api.InputError, match=r"names \{landlady\}, which is not one of"):
        api.Assumptions(texts={"thoughts.toml": f'{STOCK}\n[[thought]]\nsay = ["Ask {{landlady}}."]'})


def test_each_custom_that_a_built_in_thought_names_exists():
    assumptions = api.Assumptions()
    named = {name for entry in assumptions.thoughts.own for names in entry.customs for name in names}
    assert named <= {custom.name.lower() for custom in assumptions.customs}


def test_nobody_in_the_sample_city_thinks_out_of_character(inhabited):
    events = town.timeline(inhabited).merge(
        inhabited.table("agents")[["agent_id", "age", "rank", "landlord"]]
    )
    assert not events.thought.str.contains(r"[{}]|  | [,.]|^[a-z]|^$").any()
    assert not events.query("age < 12").thought.str.contains("ducats|wages|guild").any()
    assert "well-off" not in set(events[events.thought.str.contains("day's pay")]["rank"])
    of_rent = events[events.thought.str.contains("ducats a year to")]
    assert len(of_rent)
    assert all(re.search(f"to {event.landlord},", event.thought) for event in of_rent.itertuples())


def test_a_whole_day_at_home_does_not_pass_in_dreams(inhabited):
    stays = inhabited.table("stays")
    is_of_the_night = stays.thought.str.contains("dreaming|very dark")
    lasts_all_day = (stays.start_s == 0) & (stays.end_s >= 18 * 3600)
    assert is_of_the_night.any()
    assert lasts_all_day.any()
    assert not (is_of_the_night & lasts_all_day).any()
