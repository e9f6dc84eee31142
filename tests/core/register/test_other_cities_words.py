"""Names, uses, trades and places in a city that is not Venice."""

from pathlib import Path

import pandas as pd
import pytest

from venice_sim import api
from venice_sim.venice_sim_plugin.core.config.built_in import BUILT_IN
from venice_sim.venice_sim_plugin.core.register.functions import FunctionReader
from venice_sim.venice_sim_plugin.core.register.names import name_key

CASES = Path(__file__).parents[2] / "cases"
NEUTRAL = api.Assumptions(starts_from="neutral")


def case(name, assumptions=None):
    return api.read_register(api.read_table(CASES / name), assumptions=assumptions)


def register(assumptions=None, **columns):
    table = pd.DataFrame(columns)
    table = table.assign(name="Ann Row" + table.index.map("abcdefgh".__getitem__))
    return api.read_register(table.assign(lon=4.49 + table.index / 1000, lat=52.16), assumptions=assumptions)


def places(rows, assumptions=None):
    return list(api.extract_places(rows, assumptions=assumptions).places.english)


def key(name):
    return name_key(name, NEUTRAL.wording, frozenset({"baker"}))


def test_a_spelling_of_several_words_matches_only_as_a_whole():
    assumptions = api.Assumptions(CASES / "phrases" / "assumptions")
    rows = case("phrases/register.csv", assumptions)
    people = api.resolve_merchants(rows, assumptions=assumptions).merchants
    assert list(people.sort_values("name").trade) == ["wine merchant", "marchand", "lawyer"]
    assert places(rows, assumptions) == ["wine merchant's shop", "lawyer's shop"]


def test_no_name_is_taken_for_an_italian_word():
    assert len(api.resolve_merchants(case("names.csv")).merchants) == 13


@pytest.mark.parametrize(
    "entry",
    ["Vacant", "unknown", "heirs of J. Smith", "Blanc (les hoirs)", "empty house", "sfitto", "?", "Mme"],
)
def test_words_for_nobody_make_no_person(entry):
    assert key(entry) == ""


def test_titles_are_dropped_but_a_widow_is_not_her_husband():
    assert key("Mr. John Henry Baker") == key("John Henry Baker") == "john henry baker"
    assert key("Blanc (veuve)") == key("Mme Vve Blanc") != key("Blanc")
    assert key("Blanc (Mme.)") == key("Madame Blanc") != key("Monsieur Blanc")


def test_english_and_french_functions_are_read_in_every_row():
    rows = case("uses_english.csv")
    assert {row.function: (row.uses, row.trade) for row in rows.itertuples()} == {
        "house and shop": ("HOUSE,SHOP", ""),
        "baker shop": ("SHOP", "BAKER"),
        "shop of a tailor": ("SHOP", "TAILOR"),
        "house": ("HOUSE", ""),
        "public house": ("TAVERN", "TAVERN KEEPER"),
        "coffee house": ("COFFEE_HOUSE", "COFFEE-HOUSE KEEPER"),
        "ware house": ("STORE", ""),
        "tavern": ("TAVERN", "TAVERN KEEPER"),
        "church": ("CHURCH", ""),
        "house, baker": ("HOUSE,SHOP", "BAKER"),
        "maison et boutique": ("HOUSE,SHOP", ""),
        "Maison d\u2019habitation": ("HOUSE", ""),
    }
    expected = ["baker's shop", "tailor's shop", "tavern", "coffee house", "store", "tavern", "church"]
    assert sorted(places(rows)) == sorted([*expected, "baker's shop"])


@pytest.mark.parametrize(
    ("function", "uses", "trade"),
    [
        ("house near the church", "HOUSE", ""),
        ("house in Church Street, formerly a tavern", "HOUSE", ""),
        ("house painter", "", "HOUSE PAINTER"),
        ("house, widow", "HOUSE", "WIDOW"),
        ("maison, bois et jardin", "HOUSE,GARDEN", ""),
        ("shop, tobacco", "SHOP", "TOBACCONIST"),
        ("boutique d'épicier", "SHOP", "GROCER"),
        ("casa e bottega da fornaio", "HOUSE,SHOP", "BAKER"),
        ("Hôtel de Ville", "TOWN_HALL", ""),
    ],
)
def test_a_function_is_read_by_whole_phrases(function, uses, trade):
    assert FunctionReader(NEUTRAL).read(function)[1:] == (uses, trade)


def test_only_shopkeepers_have_public_places_and_a_publicans_is_a_tavern():
    found = api.extract_places(case("english.csv")).places.set_index("english")
    assert set(found.index) == {
        "baker's shop",
        "tailor's shop",
        "grocer's shop",
        "tavern",
        "inn",
        "coffee house",
    }
    assert list(found.loc["tavern", ["type", "kind", "category", "closes"]]) == [
        "TAVERN",
        "hospitality",
        "drink",
        "23:00",
    ]


def test_a_row_that_is_called_a_shop_is_one_whatever_its_trade_but_a_status_names_none():
    rows = register(trade=["xyzzy", "widow", "xyzzy"], **{"class": ["shop", "shop", "house"]})
    assert places(rows) == ["xyzzy's shop"]


@pytest.mark.parametrize("copied", ["", "wording.toml", "trades.csv", "place_types.csv"])
def test_italian_uses_are_places_whichever_of_venices_files_a_folder_has(copied):
    texts = {copied: (BUILT_IN / copied).read_text("utf-8")} if copied else {}
    assumptions = api.Assumptions(texts=texts, starts_from="neutral")
    columns = {"class": ["CASA", "OTHER", "OTHER", "OTHER"], "uses": ["CASA", "OSTERIA", "CHIESA", "LOCANDA"]}
    rows = register(assumptions, function=["casa", "osteria", "chiesa", "locanda"], **columns)
    assert places(rows, assumptions) == ["tavern", "church", "inn"]


def test_another_years_shop_is_no_place():
    rows = register(trade=["baker", "tailor"], year=["1830", "1840"])
    extraction = api.extract_places(rows, settings=api.Settings(year=1840))
    assert list(extraction.places.english) == ["tailor's shop"]
    assert extraction.left_out.empty


def test_a_directory_is_drawn_on_all_three_maps():
    maps = api.explore_register(register(trade=["boulanger", "tailleur", "pintier", "pasteur", "veuve"])).maps
    assert list(maps["economic"].group) == ["Bakeries and ovens", "Shops", "Shops"]
    assert list(maps["social"].group) == ["Taverns and wine shops"]
    assert list(maps["institutional"].group) == ["Places of worship and clergy"]


@pytest.mark.parametrize(("trades", "merchants"), [(["baker", "widow"], 1), (["widow", "porter"], 0)])
def test_only_those_with_a_shop_are_explored_as_merchants(trades, merchants):
    homes = api.explore_register(register(trade=trades)).homes
    assert homes.merchants.sum() == merchants
