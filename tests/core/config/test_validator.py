"""One validator reads every assumptions file, and each file's faults are either refused or warned of."""

from datetime import date

import pytest

from venice_sim import api
from venice_sim.venice_sim_plugin.core.config.almanac import easter
from venice_sim.venice_sim_plugin.core.config.built_in import BUILT_IN


def edited(name, old, new):
    text = (BUILT_IN / name).read_text("utf-8")
    assert old in text
    return api.Assumptions(texts={name: text.replace(old, new, 1)})


@pytest.mark.parametrize(
    ("name", "old", "new", "warning"),
    [
        ("wording.toml", "dittos =", "ditos =", "you may mean 'dittos'"),
        ("language.toml", "[voice]", "[voice]\npoetik = 'x'", "you may mean 'poetic'"),
        ("thoughts.toml", "[HOME]", "[alarms]\n[HOME]", "you may mean 'alarm'"),
        ("detours.toml", "halving_minutes = 5", "halving_minutes = '5'", "unquoted"),
        ("wording.toml", '["traghetto", "ferry"]', '"ferry"', "network.ferry = 'ferry' should be a list"),
    ],
)
def test_a_tolerated_fault_is_warned_of_each_time_that_the_file_is_read(name, old, new, warning):
    for _ in range(2):
        warnings = []
        edited(name, old, new).warn_of_doubts(api.Feedback(warn=warnings.append))
        (said,) = warnings
        assert name in said and warning in said


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("social.toml", "decay = 0.995", "decay = 2", "memory: decay = 2 must be a number from 0 to 1"),
        ("social.toml", "decay =", "decai =", "by 'decai' you may mean 'decay'"),
        ("archetypes.toml", "religious = 5", "religous = 5", "you may mean 'religious'"),
        ("detours.toml", "[20, 35]", "[35, 20]", "kinds.hospitality: in dwell"),
        ("wording.toml", "prefix = '^ex '", "prefix = '('", "landmarks: in prefix"),
        ("roles.toml", "ferry_free = true", "ferry_fre = true", "you may mean 'ferry_free'"),
        ("trades.csv", "category", "catgory", "by 'catgory' you may mean 'category'"),
    ],
)
def test_any_other_fault_is_refused_by_file_and_key(name, old, new, cause):
    with pytest.raises(api.InputError, match=f"{name}.*{cause}"):
        edited(name, old, new)


@pytest.mark.parametrize("delimiter", ";\t")
def test_a_table_may_have_another_delimiter_and_a_column_of_notes(delimiter):
    rows = [
        ["Types", "wording", "access", "new_type", "reason", "notes"],
        ["", "a|b|c|d|e|f|g|h", "private", "", "one, two", "mine"],
    ]
    text = "\n".join(map(delimiter.join, rows))
    (rule,) = api.Assumptions(texts={"place_rules.csv": text}).place_rules
    assert rule.reason == "one, two"


def test_a_run_changes_nothing_of_what_assumptions_share(tmp_path):
    def contents(assumptions):
        return [repr(getattr(part, "__dict__", part)) for part in vars(assumptions).values()]

    shared = api.Assumptions()
    assert shared.social is api.Assumptions().social
    before = contents(shared)
    api.run(tmp_path / "run.gpkg", settings=api.Settings(population="city", agents=20, social=True))
    assert contents(shared) == before


@pytest.mark.parametrize("day", [date(1740, 4, 17), date(1818, 3, 22), date(1943, 4, 25)])
def test_easter_is_the_gregorian_one(day):
    assert easter(day.year) == day
