"""Playing a run from one day into the next."""

import numpy as np
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis.playback import Playback

DAY_S = 86_400


@pytest.fixture
def run(tmp_path):
    people = [town.persona(f"a{n}", home=(100 * n, 5), name=f"Name {9 - n}") for n in range(4)]
    return town.simulate(tmp_path, people, [town.place("inn", 400)], days=3)


def test_a_day_that_was_read_ahead_needs_the_file_no_more(run):
    moment_s = DAY_S + 8 * town.HOUR - 30
    expected = Playback(run).at(moment_s)
    playback = Playback(run)
    playback.at(0)
    playback.read_ahead()
    playback._ahead.day.result()
    run.path.unlink()

    frame = playback.at(moment_s)
    assert np.array_equal(frame.points, expected.points)
    assert frame.event(0) == expected.event(0)
    assert frame.day.moving[frame.rows].any()
    playback.read_ahead()
    with pytest.raises(api.InputError, match="moved or damaged"):
        playback.at(2 * DAY_S)


def test_a_jump_to_another_day_gives_up_the_one_ahead(run):
    playback = Playback(run)
    playback.at(0)
    playback.read_ahead()
    assert playback.at(2 * DAY_S + 5).day.number == 2


def test_a_run_of_format_1_plays_as_its_repetition_does(stored, tmp_path):
    again = api.read_run(api.repeat_run(stored.path, tmp_path / "again.gpkg").path)
    old, new = Playback(stored), Playback(again)
    for seconds in range(0, stored.duration_s, 1800):
        assert np.allclose(old.at(seconds).points, new.at(seconds).points, atol=0.01, rtol=0)
        assert old.at(seconds).event(3) == new.at(seconds).event(3) | {"purpose": ""}
