"""The pairs that are put to the user for a verdict."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.town import house, row
from venice_sim.venice_sim_plugin.core.analysis.namesakes import Namesakes


@pytest.fixture(scope="module")
def namesakes(tmp_path_factory):
    register = town.raw_register(
        row("Antonio Rossi", 0, trade="SARTOR", an_rendi=30, place="calle larga"),
        row("Antonio Rossi", 10, trade="SARTOR"),
        house("Antonio Rossi", 20),
        row("Antonio Rossi", 760, trade="SARTOR"),
        row("Antonio Rossi", 1900, trade="BARBIER", parish="B", sestiere="South"),
        row("Zuanne Belato", 1000, trade="PISTOR"),
        row("Giovanni Belato", 1050, trade="PISTOR"),
    )
    path = tmp_path_factory.mktemp("run") / "run.gpkg"
    return Namesakes(api.read_run(api.run(path, register=register, network=town.high_street()).path))


def rows_of(pairs):
    return [(pair.first.row, pair.second.row) for pair in pairs]


def test_someone_has_one_pair_for_each_namesake_and_then_the_links_that_hold_them_together(namesakes):
    pairs = namesakes.of(["r1", "r2", "r3"])
    assert rows_of(pairs) == [("r3", "r4"), ("r3", "r5"), ("r1", "r2"), ("r2", "r3")]
    assert (pairs[2].first.address, pairs[2].first.rent) == ("calle larga", "30")
    assert namesakes.trades_of(pairs[0].first) == "sartor (tailor)"  # a house has its tenant's
    assert rows_of(namesakes.of(["r5"])) == [("r5", "r3"), ("r5", "r4")]


def test_the_queue_starts_with_the_likeliest_mistake_and_leaves_out_what_is_plain(namesakes):
    assert rows_of(namesakes.doubtful()) == [("r6", "r7"), ("r3", "r4")]
    assert len(namesakes.doubtful("rossi antonio")) == 5


def test_a_run_of_the_first_release_has_pairs_without_addresses(stored):
    pairs = Namesakes(stored).doubtful("a")
    assert pairs
    assert {pair.first.address for pair in pairs} == {""}
