"""How rows are linked into merchants, and how a register's columns are read."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim.api import InputError, Settings, read_register, resolve_merchants
from venice_sim.tests.town import house, local, messages, raw_register, register, row

PUBLISHED = Settings(preset="published")


def people(*rows, verdicts=(), settings=None):
    table = pd.DataFrame(verdicts, columns=["row_a", "row_b", "verdict"])
    result = resolve_merchants(register(*rows), verdicts=table, settings=settings or Settings())
    return sorted(result.merchants.source_rows)


@pytest.mark.parametrize(
    ("other", "score"),
    [
        (house("Piero Belato", 500), 0.5),
        (house("Piero Belato", 125, parish="B"), 0.64),
        (house("Piero Belato", 0, parish="B", sestiere="South"), 0.4),
        (row("Piero Belato", 0, trade="SCALETER"), 0.8),
        (row("Piero Belato", 0, trade="SARTOR"), 0.5),
    ],
)
def test_a_link_is_scored_by_distance_district_and_trade(other, score):
    link = resolve_merchants(register(row("Piero Belato", 0, trade="PISTOR"), other)).links.iloc[0]
    assert link.score == pytest.approx(score)
    assert link.joined == (score >= 0.5)


def test_two_houses_join_only_through_a_shop():
    links = resolve_merchants(register(house("A B", 0), house("A B", 20), row("A B", 10))).links
    assert links[["score", "why"]].iloc[0].tolist() == [0, "joined through other rows"]


@pytest.mark.parametrize("written", ["signor Nicolò Belato", "NICOLO  belato", "Nicolo Belato Pistor"])
def test_titles_accents_and_a_trailing_trade_are_set_aside(written):
    assert people(row(written, 0), house("Nicolo Belato", 50)) == ["r1;r2"]


def test_a_subtenant_is_named_without_the_clerks_preamble():
    merchants = resolve_merchants(register(row("Arte de Varuteri che affitta a Nicolò Belato", 0))).merchants
    assert list(merchants.name) == ["Nicolò Belato"]


def test_a_trade_that_is_the_only_surname_is_kept():
    assert people(row("Piero Pistor", 0), row("Piero Sartor", 5)) == ["r1", "r2"]


def test_the_published_method_drops_single_rows_and_unknown_trades_and_lists_them():
    rows = [row("A B", 0, trade="PISTOR"), row("A B", 9, trade="SARTOR"), row("C D", 0, trade="PISTOR")]
    result = resolve_merchants(register(*rows, row("E F", 0), house("E F", 9)), settings=PUBLISHED)
    assert list(result.merchants.source_rows) == ["r1;r2"]
    assert dict(zip(result.left_out.row_id, result.left_out.reason, strict=True)) == {
        "r3": "shop whose tenant has only this row",
        "r4": "shop with no trade recorded",
    }


def test_shopkeepers_of_unknown_trade_are_kept_unless_refused():
    rows = row("A B", 0), row("C D", 9, trade="PISTOR")
    assert list(resolve_merchants(register(*rows)).merchants.trade) == ["shopkeeper", "baker"]
    assert people(*rows, settings=Settings(known_trades_only=True)) == ["r2"]


def test_rows_that_make_nobody_are_listed_and_reported():
    feedback, said = messages()
    rows = row("A B", 0), row("vuota", 9), row("per uso del padrone", 9), row(None, 9), row("C D", None)
    left_out = resolve_merchants(register(*rows), feedback=feedback).left_out
    assert list(left_out.row_id) == ["r2", "r3", "r4", "r5"]
    assert "Left out, shop whose tenant is not a person: 2 (r2, r3)." in said


def test_the_home_says_what_it_rests_on():
    rows = row("A B", 0), house("A B", 70), row("C D", 200, kind="CASA,BOTTEGA"), row("E F", 300)
    merchants = resolve_merchants(register(*rows)).merchants
    assert list(merchants.home_basis) == ["house row", "house-and-shop row", "unknown"]
    assert list(merchants.lives_at_shop) == ["no", "yes", "unknown"]
    assert local(merchants.geometry.values) == [(70, 5), (200, 5), (300, 5)]


def test_an_unknown_home_is_drawn_nearby_on_request():
    rows = register(row("A B", 0), house("C D", 100), house("E F", 900))
    merchant = resolve_merchants(rows, settings=Settings(draw_unknown_homes=True)).merchants.iloc[0]
    assert (merchant.home_basis, merchant.home_row, merchant.lives_at_shop) == ("drawn", "r2", "unknown")


def test_rare_names_link_at_any_distance_on_request():
    rows = row("Piero Belato", 0), house("Piero Belato", 1500, sestiere="South")
    assert people(*rows) == ["r1"]
    assert people(*rows, settings=Settings(link_rare_names=True)) == ["r1;r2"]


def test_verdicts_overrule_scores_and_names():
    rows = row("A B", 0), row("A B", 10), house("Other Spelling", 1500)
    assert people(*rows, verdicts=[("r2", "r1", "Different"), ("r1", "r3", "same")]) == ["r1;r3", "r2"]


def test_a_different_verdict_cuts_the_weakest_link_of_a_chain():
    rows = row("A B", 0), row("A B", 10), row("A B", 300)
    assert people(*rows, verdicts=[("r1", "r3", "different")]) == ["r1;r2", "r3"]


@pytest.mark.parametrize(
    ("verdicts", "message"),
    [
        ([("r1", "r9", "same")], "'r9'"),
        ([("r1", "r2", "maybe")], "Write 'same' or 'different'"),
        ([("r1", "r2", "same"), ("r2", "r1", "different")], "both same and different"),
        ([("r1", "r2", "same"), ("r2", "r3", "same"), ("r1", "r3", "different")], "Remove one"),
    ],
)
def test_impossible_verdicts_are_refused(verdicts, message):
    with pytest.raises(InputError, match=message):
        people(row("A B", 0), row("A B", 10), row("A B", 20), verdicts=verdicts)


def test_a_missing_column_is_named_with_its_remedy():
    table = raw_register(row("A B", 0)).rename(columns={"ten_name": "conduttore"})
    with pytest.raises(InputError, match=r"--field tenant=COLUMN.*conduttore"):
        read_register(table)
    assert list(read_register(table, fields={"tenant": "conduttore"}).tenant) == ["A B"]


def test_repeated_ids_are_told_apart():
    assert list(register(row("A B", 0, uid="x"), row("C D", 0, uid="x"))["id"]) == ["x#1", "x#2"]


ROWS = st.builds(
    row,
    st.sampled_from(["A B", "C D", "vuota"]),
    st.integers(0, 1200),
    kind=st.sampled_from(["CASA", "BOTTEGA"]),
    parish=st.sampled_from("AB"),
)


@settings(max_examples=25)
@given(st.lists(ROWS, max_size=8), st.randoms())
def test_every_shop_is_kept_or_listed_once_whatever_the_order_of_rows(rows, random):
    table = raw_register(row("E F", 0), *rows)
    result = resolve_merchants(read_register(table))
    assert sorted([*result.shops.row_id, *result.left_out.row_id]) == list(
        table.uid[table.PP_Function_TOP == "BOTTEGA"]
    )
    shuffled = resolve_merchants(read_register(table.iloc[random.sample(range(len(table)), len(table))]))
    groups = [
        {(m.agent_id, frozenset(m.source_rows.split(";"))) for m in outcome.merchants.itertuples()}
        for outcome in (result, shuffled)
    ]
    assert groups[0] == groups[1]


def test_a_very_common_name_is_scored_in_full_but_lists_only_the_links_that_tie_its_rows_together():
    near_one_another = [row("Zuanne Rossi", 10 * n) for n in range(40)]
    far_off = [row("Zuanne Rossi", 5000 + 10 * n) for n in range(40)]
    rows = register(
        *near_one_another, *far_off, row("Piero Bon", 0), row("Piero Bon", 9), row("Piero Bon", 20)
    )
    verdicts = pd.DataFrame([("r1", "r80", "different")], columns=["row_a", "row_b", "verdict"])
    feedback, said = messages()
    result = resolve_merchants(rows, verdicts=verdicts, feedback=feedback)

    assert sorted(result.merchants.shop_count) == [3, 40, 40]
    links = result.links
    assert len(links[links.tenant_a == "Piero Bon"]) == 3
    common = links[links.tenant_a == "Zuanne Rossi"]
    assert common.why.value_counts().to_dict() == {
        "score high enough": 78,
        "score too low": 1,
        "your verdict": 1,
    }
    assert any("3,159 pairs" in message and "79 best links" in message for message in said)
