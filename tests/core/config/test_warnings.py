"""An assumption that does nothing, or cannot be meant, is named."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config.built_in import BUILT_IN
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY


def warnings_of(tmp_path, texts=None, **settings):
    warnings = []
    api.run(
        tmp_path / "run.gpkg",
        data=SAMPLE_CITY,
        settings=api.Settings(**{"agents": 30} | settings),
        assumptions=api.Assumptions(texts=texts),
        feedback=api.Feedback(warn=warnings.append),
    )
    return [warning for warning in warnings if not warning.startswith("Left out")]


def edited(name, old, new):
    text = (BUILT_IN / name).read_text("utf-8")
    assert old in text
    return {name: text.replace(old, new, 1)}


def test_the_built_in_assumptions_give_no_warning(tmp_path):
    assert warnings_of(tmp_path, agents=0) == []


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ('to = "Campo Nessuno"', "'Mine' has no effect: no place near a street is called 'Campo Nessuno'"),
        ('to = "church"\nfrom = "20:00"\nuntil = "23:00"', "no place called 'church' is open for 60 minutes"),
        ('to = "church, tavren"', "No place has these names (customs.toml): 'tavren' in Mine."),
        ('to = "church"\nrole = "juggler"', "'Mine' names the role 'juggler', which nobody has"),
        ('to = "church"\ntrade = "not bakr"', "'Mine' names the trade 'bakr', which nobody has"),
        ('label = "HOME"\nrole = "porter"', "These customs are for nobody taking part (customs.toml): Mine."),
    ],
)
def test_a_custom_that_matches_nothing_is_named(tmp_path, keys, warning):
    assert warning in " ".join(warnings_of(tmp_path, {"customs.toml": f'[[custom]]\nname = "Mine"\n{keys}'}))


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (
            'rank = "noble"',
            'rank = "nobel"',
            "names the rank 'nobel', which nobody has. You may mean 'noble'",
        ),
        ('role = "porter"', 'role = "porters"', "[porters] in boats.toml names the role 'porters'"),
        ('to = "tavern,', 'to = "tavren,', "No place has these names (boats.toml): 'tavren' in Wine"),
    ],
)
def test_a_slip_about_boats_is_named(tmp_path, old, new, warning):
    said = warnings_of(tmp_path, edited("boats.toml", old, new), population="city", agents=300)
    assert warning in " ".join(said)


def test_an_event_for_nobody_is_named(tmp_path):
    (tmp_path / "s.toml").write_text('[[event]]\nname = "Fair"\nat = "church"\nparish = "Nowhere"')
    warnings = warnings_of(tmp_path, scenario=str(tmp_path / "s.toml"))
    assert "In the scenario, 'Fair' has no effect: it is for nobody taking part." in warnings


def test_a_role_and_a_place_rule_that_match_nothing_are_named(tmp_path):
    texts = edited("roles.toml", "[role.priest]", "[role.doge]\ntenant = 'serenissimo'\n[role.priest]")
    texts |= edited("place_rules.csv", "reason\n", "reason\n,xyzzy,private,,a secret\n")
    warnings = " ".join(warnings_of(tmp_path, texts, population="city"))
    assert "has these roles (roles.toml): doge." in warnings
    assert "fit no place (place_rules.csv): 1 (a secret)." in warnings


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("name", "old", "new", "warning"),
    [
        (
            "archetypes.toml",
            "restlessness = 1.0",
            "restlessness = -3",
            "devout.restlessness = -3 should be 0 or more",
        ),
        (
            "archetypes.toml",
            "dines_at_home = 0.6",
            "dines_at_home = 60",
            "dines_at_home = 60 should be from 0 to 1",
        ),
        ("archetypes.toml", "[devout]", "[devout]\npiety = 3", "devout.piety is not a known key"),
        ("detours.toml", "[urge]", "[urge]\nNIGHT = 1", "urge.NIGHT is not a known key"),
        ("social.toml", "[meeting]", "[meeting]\nshy = 1", "meeting.shy is not a known key"),
        ("wording.toml", "dittos =", "ditos =", "tenants.ditos is not a known key"),
    ],
)
def test_what_the_first_release_accepted_runs_with_one_warning(tmp_path, name, old, new, warning):
    (said,) = warnings_of(tmp_path, edited(name, old, new))
    assert name in said and warning in said


@pytest.mark.thorough
def test_the_market_in_campo_san_polo_is_held_on_wednesdays_but_the_study_has_no_such_place(tmp_path):
    run = api.read_run(api.run(tmp_path / "a.gpkg", data=SAMPLE_CITY, settings=api.Settings(days=2)).path)
    market = run.table("stays").query("doing == 'at the market in Campo San Polo'")
    assert len(market) and market.end_s.max() < 13 * town.HOUR  # the first day is a Wednesday
    register = api.read_register(api.read_table(SAMPLE_CITY / "sample_register.geojson"))
    published = api.extract_places(register, settings=api.Settings(preset="published")).places
    assert "Campo San Polo" not in set(published.label)


def test_detour_hours_may_pass_midnight(tmp_path):
    night_owl = town.persona(routine="00:00-24:00 FREE_TIME")
    mind = town.Listening()
    hours = {"detours_from_h": 20, "detours_until_h": 2}
    town.simulate(tmp_path, [night_owl], [town.place("inn", 300)], mind=mind, days=2, **hours)
    asked = {question.time_s // town.HOUR for question in mind.questions}
    assert asked == {0, 1, 20, 21, 22, 23, 24, 25, 44, 45, 46, 47}


def test_no_hours_for_detours_are_named(tmp_path):
    (said,) = warnings_of(tmp_path, detours_from_h=9, detours_until_h=9)
    assert "nobody makes one" in said


@pytest.mark.thorough
def test_unchanged_copies_of_the_files_give_no_warning(tmp_path):
    names = ("customs.toml", "thoughts.toml", "households.toml")
    texts = {name: (BUILT_IN / name).read_text("utf-8") + "\n" for name in names}
    assert warnings_of(tmp_path, texts, population="everyone", agents=300) == []


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    ("name", "old", "new", "warning"),
    [
        ("customs.toml", 'sex = "female"', 'sex = "woman"', "[[avoid]] names the sex 'woman'"),
        ("customs.toml", "spouse = 4", "wife = 4", "[who_goes] names the role or relation 'wife'"),
        ("households.toml", "dyer =", "dier =", "trade 'dier', which nobody has. You may mean 'dyer'"),
        ("households.toml", "well-off =", "rich =", "customs.toml names the rank 'well-off'"),
        ("roles.toml", 'not_for = "ghetto"', 'not_for = "Jews"', "names the community 'jews'"),
        ("thoughts.toml", 'begins = "not night"', 'begins = "dawn"', "names the time of day 'dawn'"),
    ],
)
def test_a_word_that_names_nothing_is_named(tmp_path, name, old, new, warning):
    texts = edited(name, old, new)
    if "rich" in new:  # for otherwise some roles still give the rank
        texts["roles.toml"] = (BUILT_IN / "roles.toml").read_text("utf-8").replace("well-off", "rich")
    assert warning in " ".join(warnings_of(tmp_path, texts))


def test_a_visit_that_nobody_makes_is_named(tmp_path):
    customs = '[[custom]]\nname = "Mine"\nto = "church"\nfrom = "08:00"\nuntil = "11:00"\nwithin_m = {}'
    assert warnings_of(tmp_path, {"customs.toml": customs.format(900)}) == []
    (warning,) = warnings_of(tmp_path, {"customs.toml": customs.format(0.9)})
    assert warning.startswith("Nobody made the visit Mine.")
