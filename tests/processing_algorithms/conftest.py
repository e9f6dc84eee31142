"""Inputs for the tests of several groups of the toolbox."""

import pytest

from venice_sim.tests import town


@pytest.fixture
def small(tmp_path):
    """A register of two namesakes' shops and a tavern, and a street, as files."""
    rows = (
        town.row("A B", 280, trade="PISTOR"),
        town.row("A B", 100, trade="PISTOR"),
        town.row(None, 9, kind="OSTERIA"),
    )
    town.raw_register(*rows).to_file(tmp_path / "register.gpkg")
    town.high_street().to_crs(4326).to_file(tmp_path / "streets.gpkg")
    return {"REGISTER": str(tmp_path / "register.gpkg"), "NETWORK": str(tmp_path / "streets.gpkg")}
