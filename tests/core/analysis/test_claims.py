"""The tests of the study's claims, and which of them the rules make true."""

import json
import re
from dataclasses import replace

import pandas as pd
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis.detour_claims import archetypes_differ, chosen_detours


def test_claims_leave_unknown_homes_out(tmp_path):
    people = [
        town.persona(
            f"a{n}", (0, 5), [(0 if lives != "no" else 1500, 5)], lives_at_shop=lives, home_basis=basis
        )
        for n, (lives, basis) in enumerate(
            [
                ("yes", "house-and-shop row"),
                *[("no", "house row")] * 3,
                ("unknown", "unknown"),
                ("yes", "first row"),
            ]
            * 10
        )
    ]
    at_shop, local, short, archetypes = api.check_claims(town.simulate(tmp_path, people)).itertuples()
    assert at_shop.verdict == "Does not hold: it is lower"
    assert at_shop.found.startswith(
        "25% do: 10 of the 40 whose home is known. Of all 60, between 17% and 50%"
    )
    assert (local.verdict, "median trip is 1,510 m" in local.found) == ("Does not hold", True)
    assert "over 500 m apart" in local.by_rule
    assert short.verdict == archetypes.verdict == "Cannot be tested"


def test_a_handful_of_homes_decides_nothing(tmp_path):
    people = [town.persona(f"a{n}", lives_at_shop="no", home_basis="house row") for n in range(3)]
    assert list(api.check_claims(town.simulate(tmp_path, people)).verdict[:2]) == ["Too few to tell"] * 2


def test_archetypes_are_found_to_differ_only_where_they_do(sample_run, tmp_path):
    assert api.check_claims(sample_run).verdict[3].startswith("Follows from the rules: the likings")
    alike = re.sub(r"(?m)^likes = .*", "likes = {}", api.Assumptions().texts["archetypes.toml"])
    summary = api.run(
        tmp_path / "run.gpkg",
        settings=api.Settings(agents=150),
        assumptions=api.Assumptions(texts={"archetypes.toml": alike}),
    )
    assert api.check_claims(api.read_run(summary.path)).verdict[3] == "Not shown"


def with_settings(run, **changes):
    """The run's own figures, as if they had come about under other settings."""
    return replace(run, info=run.info | {"settings": json.dumps(json.loads(run.info["settings"]) | changes)})


def test_by_default_no_claim_on_movement_is_said_to_hold(sample_run):
    _at_shop, local, short, _archetypes = api.check_claims(sample_run).verdict
    assert local == "Follows from the rules: the identity rule, which never links two rows over 500 m apart"
    assert short == "Follows from the rules: the reach of detours, which is set to 15 minutes"


def test_the_same_figures_hold_where_the_settings_left_them_free(sample_run):
    claims = api.check_claims(with_settings(sample_run, link_distance_m=3000, reach_min=60))
    assert list(claims.verdict[1:3]) == ["Holds", "Holds"]
    away = (sample_run.table("agents").lives_at_shop == "no").sum()
    assert f"Of the {away} who live away from their shop" in claims.found[1]


def test_rare_names_free_only_those_who_bear_them(sample_run):
    """No link of this run was made at any distance, so nobody's way to work was free."""
    verdict = api.check_claims(with_settings(sample_run, link_rare_names=True)).verdict[1]
    assert verdict.startswith("Follows from the rules")


@pytest.mark.parametrize(("metres", "verdict"), [(300, "Follows from the rules"), (800, "Holds")])
def test_ready_made_people_are_tested_if_the_identity_rule_cannot_have_made_them(tmp_path, metres, verdict):
    people = [
        town.persona(f"a{n}", (0, 5), [(metres, 5)], lives_at_shop="no", home_basis="house row")
        for n in range(30)
    ]
    assert api.check_claims(town.simulate(tmp_path, people)).verdict[1].partition(":")[0] == verdict


@pytest.mark.parametrize(
    ("basis", "unknown", "verdict"),
    [
        ("house row", 0, "Holds"),
        ("house row", 20, "Holds among known homes only"),
        ("as published", 0, "Follows from the rules"),
    ],
)
def test_a_share_of_55_per_cent_at_the_shop_is_judged_by_what_it_rests_on(tmp_path, basis, unknown, verdict):
    lives = ["yes"] * 22 + ["no"] * 18 + ["unknown"] * unknown
    people = [town.persona(f"a{n}", lives_at_shop=where, home_basis=basis) for n, where in enumerate(lives)]
    assert api.check_claims(town.simulate(tmp_path, people)).verdict[0].partition(":")[0] == verdict


@pytest.mark.parametrize(("heeds", "verdict"), [(True, "Holds"), (False, "Not shown")])
def test_another_minds_detours_are_tested_without_those_of_the_rules(sample_run, heeds, verdict):
    agents = sample_run.table("agents")
    goes_to_church = agents.archetype == "devout" if heeds else agents.index % 2 == 0
    kinds = pd.Series(goes_to_church).map({True: "religious", False: "shop"})
    by_model = pd.DataFrame({"agent_id": agents.agent_id, "mind": "language", "kind": kinds})
    claim = archetypes_differ(
        sample_run, agents, pd.concat([chosen_detours(sample_run), by_model], ignore_index=True)
    )
    assert claim.verdict == verdict
    assert f"the {len(agents)} detours that the rules did not choose" in claim.found
