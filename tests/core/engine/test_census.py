"""Finding the people who meet a condition."""

import gc
import weakref
from types import SimpleNamespace

from venice_sim.venice_sim_plugin.core.config.who import from_age
from venice_sim.venice_sim_plugin.core.engine.census import Census


def test_a_census_is_freed_without_the_garbage_collector_so_that_long_runs_do_not_grow():
    gc.disable()
    try:
        census = Census([SimpleNamespace(age="9"), SimpleNamespace(age="40")])
        assert census.meet((("age", from_age(16)),)).tolist() == [False, True]
        reference = weakref.ref(census)
        del census
        assert reference() is None
    finally:
        gc.enable()
