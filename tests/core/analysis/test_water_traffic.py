"""Boats by canal and hour, ranked moorings, and the claim about economic places."""

import pytest

from venice_sim import api
from venice_sim.tests import afloat, town


def test_one_commute_by_boat_is_counted_on_its_canal_at_its_hours_and_at_its_moorings(tmp_path):
    commuter = afloat.rich_commuter() | {"geometry": town.point(390, 200)}
    run = afloat.simulate(tmp_path, [commuter, afloat.person("boatman", "boatman", (300, 35))])
    traffic = api.water_traffic(run)
    narrow = traffic.canals.set_index("canal").loc["Rio de San Polo"]
    # He is fetched and brought back, so four boats pass along the 200 m of it that lie south of his door.
    assert narrow.boats == narrow.hire == pytest.approx(4 * 200 / narrow.length_m, abs=0.2)
    assert narrow.h08 == pytest.approx(narrow.boats / 2, abs=0.1)
    assert narrow.h08 + narrow.h16 + narrow.h17 == pytest.approx(narrow.boats, abs=0.15)
    assert traffic.moorings[["rank", "calls", "passengers"]].to_numpy().tolist() == [[1, 2, 2], [2, 2, 2]]


def test_the_counts_add_up_to_the_distance_rowed(inhabited):
    traffic = api.water_traffic(inhabited)
    rowed_m = inhabited.table("voyages").query("means == 'boat'").length_m.sum()
    counted_m = (traffic.waterways.boats * traffic.waterways.length_m).sum()
    assert 0.95 * rowed_m < counted_m <= rowed_m  # the rest is between moorings and their waterways
    assert traffic.moorings.calls.is_monotonic_decreasing


def test_a_run_without_boats_is_refused_with_the_remedy(sample_run):
    with pytest.raises(api.InputError, match="population with boatmen"):
        api.water_traffic(sample_run)


@pytest.mark.parametrize(("shops_y", "verdict"), [((35, 35), "Holds"), ((35, 205), "Does not hold")])
def test_the_claim_holds_only_if_shops_lie_nearer_the_water_than_houses(tmp_path, shops_y, verdict):
    spots = [(x, side, number) for x in range(30, 780, 30) for side in (1, -1) for number in (0, 1)]
    houses = [
        town.persona(f"h{x}/{side}/{number}", (x, side * (35, 205)[number]), home_basis="house row")
        for x, side, number in spots
    ]
    shops = [
        town.place(
            f"s{x}/{side}/{number}", x + number, side * shops_y[number], kind="shop", source="register"
        )
        for x, side, number in spots
    ]
    run = afloat.simulate(tmp_path, houses, shops, detours_a_day=0)
    assert api.check_canal_claim(run).verdict == verdict


def test_the_claim_cannot_be_tested_without_islands(tmp_path):
    assert api.check_canal_claim(town.simulate(tmp_path, [town.persona()])).verdict == "Cannot be tested"
