"""Settings as a program gives them."""

from dataclasses import replace

import pytest

from venice_sim import api
from venice_sim.venice_sim_plugin.core.config.settings import SPECS


@pytest.mark.parametrize("name", [name for name, spec in SPECS.items() if "off" in spec.choices])
@pytest.mark.parametrize(("flag", "word"), [(True, "on"), (False, "off")])
def test_true_and_false_are_kept_as_on_and_off(name, flag, word):
    assert getattr(api.Settings(**{name: flag}), name) == word
    assert replace(api.Settings(), **{name: flag}) == api.Settings(**{name: word})


@pytest.mark.parametrize("changes", [{"mind": True}, {"social": 1}, {"node_crossings": "on"}])
def test_nothing_else_is_taken_for_a_switch(changes):
    with pytest.raises(api.InputError, match="It must be"):
        api.Settings(**changes)
