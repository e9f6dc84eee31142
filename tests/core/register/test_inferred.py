"""Trades that the register only implies, partners, landlords, and the fate of each row."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests.town import house, register, row
from venice_sim.venice_sim_plugin.core.base.about import FROZEN

KEEPER = row("Nane Bon", 0, trade="BARBIER")


def resolve(*rows, **settings):
    return api.resolve_merchants(register(KEEPER, *rows), settings=api.Settings(**settings))


def others(result):
    return result.merchants.query("name != 'Nane Bon'")


@pytest.mark.parametrize(
    ("function", "kind", "trade"),
    [
        ("Pistoria con casa", "CASA", "baker"),
        ("casa a pepian e metà di forno", "MIXED", "oven keeper"),
        ("forno da scaleter", "OTHER", "pastry cook"),
        ("hostaria del cavaletto", "OTHER", "tavern keeper"),
        ("Casa Locanda", "MIXED", "innkeeper"),
        ("bastion da vin con casa in soler", "CASA", "wine-shop keeper"),
        ("casa e squero", "MIXED", "boatbuilder"),
        ("casa con tentoria", "CASA", "dyer"),
        ("bottega da furttarol", "BOTTEGA", "fruit seller"),
    ],
)
def test_premises_are_someones_work_and_a_place(function, kind, trade):
    premises = row("Alvise Torato", 900, kind=kind, function=function)
    (keeper,) = others(resolve(premises)).itertuples()
    assert (keeper.trade, keeper.trade_basis, keeper.trade_as_recorded) == (trade, "function", "")
    assert api.extract_places(register(premises)).places.set_index("place_id").access["P-r1"] == "public"


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        ("Inviamento da pistor", "a right to trade"),
        ("per la bocca del forno", "a ground rent"),
        ("casa sopra il forno", "by a place of work"),
        ("casa in calle del forno", "by a place of work"),
        ("casa e squero vuoti", "recorded as empty"),
    ],
)
def test_a_row_that_only_mentions_premises_is_listed_with_the_reason(function, reason):
    result = resolve(row("Alvise Torato", 900, kind="OTHER", function=function))
    assert others(result).empty
    assert reason in result.left_out.set_index("row_id").reason["r2"]
    assert reason in result.fates.set_index("row_id").fate["r2"]


@pytest.mark.parametrize(
    ("tenant", "recorded", "trade", "basis"),
    [
        ("Alvise Torato Peruchier", None, "wigmaker", "name"),
        ("Alvise Torato Peruchier", "SARTOR", "tailor", "recorded"),
        ("Alvise Peruchier", None, "shopkeeper", ""),  # it is his only surname
    ],
)
def test_a_trade_after_the_name_counts_where_none_is_recorded(tenant, recorded, trade, basis):
    (keeper,) = others(resolve(row(tenant, 900, trade=recorded))).itertuples()
    assert (keeper.trade, keeper.trade_basis) == (trade, basis)


@pytest.mark.parametrize(
    ("entry", "names"),
    [
        ("Pietro E Zuanne Torato", ["Pietro Torato", "Zuanne Torato"]),
        ("Paulo, et Gerolemo Fratelli Belin", ["Paulo Belin", "Gerolemo Belin"]),
        ("Giovanni Battista e Santo Belin", ["Giovanni Battista Belin", "Santo Belin"]),
        ("Marco Casato e Lucia Zanon", ["Marco Casato", "Lucia Zanon"]),
        ("Marco e Fratelli Casato", ["Marco e Fratelli Casato"]),
        ("Marco Casato barbier e peruchier", ["Marco Casato barbier e peruchier"]),
        ("Marco Casato, che subloca", ["Marco Casato, che subloca"]),
    ],
)
def test_partners_are_each_a_person_of_the_same_row(entry, names):
    partners = others(resolve(row(entry, 900, trade="PISTOR", uses="CASA,BOTTEGA")))
    assert list(partners.name) == names
    assert partners.agent_id.is_unique
    assert set(partners.source_rows) == set(partners.workplace_id) == {"r2"}
    assert set(partners.household_id) == {"M-r2"}


@pytest.mark.parametrize(
    "options",
    [
        {"settings": api.Settings(preset="published")},
        {"assumptions": api.Assumptions(FROZEN / "assumptions")},
    ],
)
def test_the_published_method_and_the_first_releases_wording_infer_nothing(options):
    rows = register(
        row("Pietro e Zuanne Torato", 0, trade="PISTOR"),
        house("Pietro e Zuanne Torato", 20),
        row("Alvise Belin", 900, kind="OTHER", function="forno"),
        house("Alvise Belin", 920),
    )
    merchants = api.resolve_merchants(rows, **options).merchants
    assert list(merchants.name) == ["Pietro e Zuanne Torato"]
    assert "sex" not in merchants


@pytest.mark.parametrize("title", ["Conte", "Signor Conte", "L'Eccellente", "Illustrissimo Signor"])
def test_a_person_of_rank_is_never_assigned_a_trade(title):
    people = others(resolve(house(f"{title} Cesare Belin", 900, an_rendi=10), population="everyone"))
    assert list(people.query("relation == 'head' and household_id == 'H-r2'").role) == ["person of rank"]


def test_each_person_has_the_landlord_street_and_rent_of_their_home():
    rows = [
        row("Lucia Torato", 900, trade="PISTOR", owner_name="Ca' Belin", an_rendi=90, place="campo"),
        house("Lucia Torato", 950, owner_name="Ca' Zanon", an_rendi=12, place="calle longa"),
    ]
    (baker,) = others(resolve(*rows)).itertuples()
    assert (baker.landlord, baker.shop_landlord, baker.street) == ("Ca' Zanon", "Ca' Belin", "calle longa")
    assert (baker.sex, baker.rank, baker.commute_m) == ("female", "poor", 50)


ROWS = st.builds(
    row,
    st.sampled_from(["Alvise Torato", "Piero e Marco Belin", "Lucia Zanon pistor", "vuota", ""]),
    st.sampled_from([None, 100, 130, 900]),
    kind=st.sampled_from(["CASA", "BOTTEGA", "MAGAZZINO", "OTHER"]),
    function=st.sampled_from(["casa", "forno", "inviamento da pistor", "orto"]),
)


@pytest.mark.thorough
@given(st.lists(ROWS, max_size=8), st.sampled_from(["merchants", "city", "everyone"]))
def test_every_row_has_one_fate_and_none_of_an_oven_is_passed_over(rows, population):
    result = resolve(*rows, population=population)
    fates = result.fates.set_index("row_id")
    assert sorted(fates.index) == sorted(f"r{number}" for number in range(1, len(rows) + 2))
    assert set(fates.agent_id) - {""} <= set(result.merchants.agent_id)
    merchants_rows = ";".join(result.merchants.query("role == 'merchant'").source_rows).split(";")
    for number, given_row in enumerate(rows, 2):
        if given_row["function"] in ("forno", "inviamento da pistor"):
            assert f"r{number}" in {*merchants_rows, *result.left_out.row_id}
