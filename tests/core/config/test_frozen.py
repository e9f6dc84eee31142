"""A stored run keeps the settings and assumptions of its day, whatever becomes of the defaults."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.base.about import FROZEN
from venice_sim.venice_sim_plugin.core.config import built_in
from venice_sim.venice_sim_plugin.core.config.settings import SPECS


def test_every_setting_and_assumptions_file_has_a_frozen_default():
    assert set(json.loads((FROZEN / "settings.json").read_bytes())) == set(SPECS)
    assert {path.name for path in (FROZEN / "assumptions").iterdir()} == set(api.Assumptions().texts)


def test_the_frozen_assumptions_are_those_of_the_release():
    paths = sorted((FROZEN / "assumptions").iterdir())
    lacked = {
        "households",
        "persons",
        "street_tags",
        "boats",
        "crossings",
        "talk",
        "intentions",
        "status",
        "things",
        "interview",
        "prompt_intend",
        "prompt_story",
        "occupations",
        "other_occupations",
        "occupation_words",
        "addresses",
        "street_names",
    }
    texts = [path.read_text("utf-8") for path in paths if path.stem not in lacked]
    assert api.Assumptions(FROZEN / "assumptions").households is None
    digest = "ecfef6aa852121268792861592d5550fb3d3ead86a5ffd7228ff423e8ad1429c"
    assert hashlib.sha256("".join(texts).encode()).hexdigest() == digest


def test_old_and_new_runs_repeat_after_the_built_in_assumptions_change(stored, tmp_path, monkeypatch):
    new = api.read_run(api.run(tmp_path / "new.gpkg", settings=api.Settings(agents=20)).path)
    changed = shutil.copytree(built_in.BUILT_IN, tmp_path / "assumptions")
    detours = changed / "detours.toml"
    detours.write_text(detours.read_text("utf-8").replace("HOME = 0.01", "HOME = 5"), "utf-8")
    monkeypatch.setattr(built_in, "BUILT_IN", changed)

    def stays(path):
        return api.read_run(path).table("stays")[["agent_id", "start_s", "place_id"]]

    for run in (stored, new):
        assert stays(api.repeat_run(run.path, tmp_path / "again.gpkg").path).equals(stays(run.path))
    afresh = api.run(tmp_path / "afresh.gpkg", settings=api.Settings(agents=20))
    assert not stays(afresh.path).equals(stays(new.path))


def test_a_setting_that_a_run_lacks_takes_the_releases_value(tmp_path):
    path = town.simulate(tmp_path, [town.persona()]).path
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE run SET value = json_remove(value, '$.model') WHERE key = 'settings'")
    assert api.read_run(path).settings.model == "gpt-4o-mini"


def test_a_run_of_the_first_release_whose_detour_hours_pass_midnight_still_has_no_detours(tmp_path):
    people, places = [town.persona(routine="00:00-24:00 FREE_TIME")], [town.place("inn", 300)]
    path = town.simulate(tmp_path, people, places, detours_from_h=20, detours_until_h=2).path
    assert api.repeat_run(path, tmp_path / "new.gpkg").detours
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM run WHERE key = 'assumptions'")  # which that release did not store
    assert not api.repeat_run(path, tmp_path / "old.gpkg").detours
    assert not api.repeat_run(tmp_path / "old.gpkg", tmp_path / "older.gpkg").detours


def test_a_run_of_the_first_release_is_replaced_only_while_nothing_is_added_to_it(stored, tmp_path):
    path = shutil.copy(stored.path, tmp_path)
    town.high_street().to_file(path, layer="islands")  # a name that such a run may have, and this one lacks
    with pytest.raises(api.InputError, match=r"added to it \(islands\)"):
        town.simulate(tmp_path, [town.persona()])
    shutil.copy(stored.path, tmp_path)
    assert len(town.simulate(tmp_path, [town.persona()]).table("agents")) == 1
