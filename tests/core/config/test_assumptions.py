"""The user's own assumptions."""

import json

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config.built_in import BUILT_IN

REGISTER = town.raw_register(town.row("A B", 280, trade="PISTOR"), town.house("A B", 0))


def test_the_users_own_assumptions_are_used_and_kept_in_the_run(tmp_path):
    trades = (BUILT_IN / "trades.csv").read_text("utf-8").replace("baker,food,04:00", "breadmaker,food,11:00")
    (tmp_path / "trades.csv").write_text(trades, "utf-8")
    api.run(
        tmp_path / "run.gpkg",
        register=REGISTER,
        network=town.high_street(),
        assumptions=api.Assumptions(tmp_path),
    )
    run = api.read_run(tmp_path / "run.gpkg")
    assert list(run.table("agents").trade) == ["breadmaker"]
    assert run.table("stays").query("activity == 'SHOP'").start_s.min() > 9 * town.HOUR
    assert json.loads(run.info["own_assumptions"]) == {"trades.csv": trades}


def test_a_mistake_in_an_assumptions_file_is_located(tmp_path):
    (tmp_path / "trades.csv").write_text(
        "english,category,opens,closes,kind,spellings\nbaker,food,dawn,15:00,shop,"
    )
    with pytest.raises(api.InputError, match=r"trades\.csv, line 2: in opens, 'dawn'"):
        api.Assumptions(tmp_path)
