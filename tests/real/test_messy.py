"""Real files that are untidy."""

import pytest

from venice_sim import api
from venice_sim.benchmarks.reading import trade_agreement


def run(venice, tmp_path, settings=None, **files):
    settings = api.Settings(agents=40, **settings or {})
    return api.read_run(api.run(tmp_path / "run.gpkg", data=venice, **files, settings=settings).path)


def test_the_stray_rows_of_the_raw_register_are_listed_and_its_trades_are_read(venice, real_file, tmp_path):
    found = run(venice, tmp_path, register=real_file("messy/catastici_2020_raw_text.geojson"))
    assert found.table("left_out").reason.str.contains("over 50 km").sum() == 24
    assert found.table("agents").trade.nunique() > 5


def test_the_buildings_give_shopkeepers_of_no_recorded_trade_and_none_as_published(
    venice, real_file, tmp_path
):
    register = api.read_register(api.read_table(real_file("messy/buildings_1740.csv")))
    merchants = api.resolve_merchants(register).merchants
    assert set(merchants.trade_as_recorded) == {""}
    assert set(merchants.query("trade_basis == ''").trade) == {"shopkeeper"}
    assert (merchants.trade == "shopkeeper").mean() > 0.5
    assert len(run(venice, tmp_path, register=real_file("messy/buildings_1740.csv")).table("agents")) == 40
    with pytest.raises(api.InputError, match=r"0 have a trade.*The published method takes only shops with"):
        api.resolve_merchants(register, settings=api.Settings(preset="published"))


def test_the_uncleaned_streets_are_mended_and_walked(venice, real_file, tmp_path):
    found = run(
        venice,
        tmp_path,
        {"link_pieces_m": 20},
        network=real_file("messy/1808_street_network_uncleaned.geojson"),
    )
    assert found.table("islands").share.sum() < 0.1
    assert len(found.table("repairs")) > 1000
    reasons = found.table("left_out").query("step == 'network'").reason
    assert reasons.str.split().str[0].value_counts().to_dict() == {"network": 47, "crossing": 1}


def test_trades_from_free_text_agree_in_the_parishes_that_were_held_out(extract):
    assert trade_agreement(extract)["of those with either"] >= 0.9
