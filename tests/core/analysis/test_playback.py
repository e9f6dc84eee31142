"""Where everyone is at any instant of a run."""

import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis.playback import Playback


@pytest.fixture(scope="module")
def playback(tmp_path_factory):
    people = [town.persona(f"a{n}", shops=[(300 * n + 9, 5)], name=f"Name {9 - n}") for n in range(5)]
    folder = tmp_path_factory.mktemp("played")
    return Playback(town.simulate(folder, people, [town.place("tavern", 400)], days=2, jitter_min=5))


def test_a_frame_agrees_with_the_positions_table(playback):
    agents = list(playback.agents.agent_id)
    for row in playback.run.table("positions").sort_values("start_s").itertuples():
        frame, agent = playback.at(row.start_s), agents.index(row.agent_id)
        assert frame.points[agent] == pytest.approx(complex(row.geometry.x, row.geometry.y), abs=0.01)
        assert frame.event(agent)["doing"] == row.doing


@given(st.floats(-100, 2 * 86400 + 100), st.floats(0, 90))
def test_nobody_outruns_a_walker_between_two_frames(playback, seconds, later):
    moved = np.abs(playback.at(seconds + later).points - playback.at(seconds).points)
    assert moved.max() <= 1.42 * later + 1e-6


def test_the_right_people_are_shown_where_integers_have_32_bits(tmp_path, monkeypatch):
    """As with NumPy 1 on Windows. 70 people for 365 days pass 2**31 seconds."""
    people = [town.persona(f"a{n:02}", home=(10 * n, 5), routine="00:00-24:00 HOME") for n in range(70)]
    run = town.simulate(tmp_path, people, days=365, detours_a_day=0)
    arange = np.arange
    monkeypatch.setattr(np, "arange", lambda *span, dtype=np.int32: arange(*span, dtype=dtype))
    frame = Playback(run).at(364 * 86400)
    assert [frame.event(n)["agent_id"] for n in range(70)] == [person["agent_id"] for person in people]


def test_a_run_of_format_1_plays_without_a_column_that_its_user_deleted(stored, tmp_path):
    with closing(sqlite3.connect(path := shutil.copy(stored.path, tmp_path))) as db:
        db.executescript("ALTER TABLE stays DROP COLUMN category; ALTER TABLE trips DROP COLUMN category")
    noon_s = 12 * town.HOUR
    assert np.array_equal(Playback(api.read_run(path)).at(noon_s).points, Playback(stored).at(noon_s).points)
