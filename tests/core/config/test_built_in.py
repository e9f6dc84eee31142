"""Which built-in set of assumptions a job starts from."""

import shutil
from pathlib import Path

import pytest

from venice_sim import api
from venice_sim.venice_sim_plugin.core.base.about import FROZEN
from venice_sim.venice_sim_plugin.core.config.built_in import NEUTRAL, VENICE, built_in_texts

CASES = Path(__file__).parents[2] / "cases"
SAINT_MARKS_DAY = api.Settings(start="1832-04-25")
IN_HAVEN = (4.49, 52.16)
IN_VENICE = (12.33, 45.44)


@pytest.fixture
def haven(tmp_path):
    return shutil.copytree(CASES / "haven", tmp_path / "haven")


def run_of(folder, settings=SAINT_MARKS_DAY, **arguments):
    said = []
    feedback = api.Feedback(info=said.append, warn=said.append)
    summary = api.run(
        folder.parent / "run.gpkg", data=folder, settings=settings, feedback=feedback, **arguments
    )
    return api.read_run(summary.path), "\n".join(said)


def test_the_neutral_set_replaces_files_of_venices_and_adds_none():
    assert set(built_in_texts(NEUTRAL)) == set(built_in_texts(VENICE))


def test_the_place_of_the_data_decides_unless_a_set_is_asked_for():
    undecided = api.Assumptions()
    assert undecided.at(*IN_VENICE).starts_from == VENICE
    assert undecided.at(*IN_HAVEN).starts_from == NEUTRAL
    assert undecided.texts == built_in_texts(VENICE)  # deciding has left it as it was
    assert api.Assumptions(starts_from=VENICE).at(*IN_HAVEN).starts_from == VENICE
    assert api.Assumptions(starts_from=NEUTRAL).at(*IN_VENICE).starts_from == NEUTRAL
    with pytest.raises(api.InputError, match="venice or neutral"):
        api.Assumptions(starts_from="paris")


@pytest.mark.parametrize("reuse", [False, True, True])
def test_another_city_has_no_feast_and_its_log_names_the_set(haven, reuse):
    run, log = run_of(haven, reuse=reuse)
    assert not run.is_venetian
    assert list(run.table("days").feast) == [""]
    assert "Assumptions: the built-in neutral set, with these files replaced: city.toml." in log


def test_a_folder_can_ask_for_venices_files_and_its_run_repeats_with_them(haven):
    (haven / "assumptions/city.toml").write_text('name = "Haven"\nstarts_from = "venice"\n')
    run, log = run_of(haven)
    assert "Mark" in run.table("days").feast[0]
    assert "Assumptions: the built-in set for Venice" in log
    again = api.read_run(api.repeat_run(run.path, haven.parent / "again.gpkg").path)
    assert again.is_venetian
    assert again.table("stays").equals(run.table("stays"))


@pytest.mark.thorough
def test_a_neutral_run_repeats_and_is_replayed_with_the_neutral_set(haven):
    run, _log = run_of(haven)
    earlier = run.path.rename(haven.parent / "earlier.gpkg")
    stays = api.read_run(earlier).table("stays")
    again = api.read_run(api.repeat_run(earlier, haven.parent / "again.gpkg").path)
    replayed, _log = run_of(haven, access=api.Access(replay=earlier, offline=True))
    for later in (again, replayed):
        assert not later.is_venetian
        assert later.table("stays").equals(stays)


def test_the_steps_choose_the_set_as_the_pipeline_does():
    register = api.read_register(api.read_table(CASES / "names.csv"))
    assert len(api.resolve_merchants(register).merchants) == 13


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    "copied",
    ["trades.csv", "wording.toml", "place_types.csv", "place_rules.csv", "customs.toml", "roles.toml"],
)
def test_a_folder_with_a_file_copied_from_the_first_release_still_runs(haven, copied):
    shutil.copy(FROZEN / "assumptions" / copied, haven / "assumptions")
    run, log = run_of(haven, api.Settings())
    assert len(run.table("agents")) >= 15
    assert run.is_venetian == ("Your files need Venice's assumptions" in log)


def test_the_first_day_follows_the_year_unless_it_is_given():
    city = api.Assumptions(texts={"city.toml": "[settings]\nstart = 1832-05-01"}).city
    assert city.fitting(api.Settings(year=1860), api.Feedback()).start == "1860-05-01"
    assert city.fitting(api.Settings(year=1860, start="1861-01-02"), api.Feedback()).start == "1861-01-02"


@pytest.mark.parametrize("name", ["occupations.csv.csv", "occupations (1).csv", "occupations.xlsx"])
def test_a_file_of_answers_under_nearly_the_right_name_is_warned_of(haven, name):
    (haven / "assumptions" / name).write_text("occupation,means")
    said = []
    api.Assumptions().over(haven / "assumptions").warn_of_doubts(api.Feedback(warn=said.append))
    assert said == [f"{name} is not read. If it is meant to count, save it as occupations.csv."]


def test_a_setting_at_the_top_of_city_toml_is_sent_to_its_table():
    with pytest.raises(api.InputError, match=r"below the line \[settings\]"):
        api.Assumptions(texts={"city.toml": "start = 1851-03-31"})
