"""The lines for each trip, and for each person and day."""

import numpy as np
import pytest
import shapely

from venice_sim import api
from venice_sim.tests import afloat, town
from venice_sim.venice_sim_plugin.core.analysis import trajectories
from venice_sim.venice_sim_plugin.core.analysis.route_lines import day_lines, trip_lines

COMMUTE = "05:00-08:00 HOME; 08:00-18:00 SHOP; 18:00-22:00 HOME"


def test_a_trip_by_ferry_is_one_line_from_the_home_to_the_shop(tmp_path):
    streets = town.network([(0, 0), (100, 0)], [(200, 0), (300, 0)], ferries=[[(100, 0), (200, 0)]])
    run = town.simulate(tmp_path, [town.persona(routine=COMMUTE)], streets=streets, days=2)

    trips = trip_lines(run)
    there = trips.iloc[0]
    assert town.local(there.geometry.simplify(0)) == [(0, 5), (0, 0), (280, 0), (280, 5)]
    assert (there.legs, there.means, there.purpose) == (3, "walk, ferry", "work")
    assert (there.length_m, there.walked_m, there.ferried_m) == (290, 190, 100)
    assert (there.from_place, there.to_place) == ("Anzolo Belato's home", "Anzolo Belato's shop")
    assert list(trips.from_id[1:]) == list(trips.to_id[:-1])

    days = day_lines(run)
    assert days[["day", "date", "trips", "length_m"]].to_numpy().tolist() == [
        [1, "1740-06-01", 2, 580],
        [2, "1740-06-02", 2, 580],
    ]
    assert days.geometry[0].is_closed
    assert list(days.end_time) == list(trips.end_time[1::2])


@pytest.mark.parametrize("fixture", ["sample_run", "stored"])
def test_the_lines_add_up_to_the_run_and_keep_every_vertex(fixture, request):
    run = request.getfixturevalue(fixture)
    legs = run.table("trips")
    trips, days = trip_lines(run), day_lines(run)

    assert len(trips) == legs.trip_id.nunique() == days.trips.sum()
    assert trips.detour.sum() == days.detours.sum() > 0
    assert not days.duplicated(["agent_id", "day"]).any()
    assert (trips.from_place != "ferry landing").all()
    for lines in (trips, days):
        by_person = lines.groupby("agent_id").length_m.sum()
        assert by_person.to_dict() == pytest.approx(legs.groupby("agent_id").length_m.sum().to_dict())
        assert np.allclose(lines.length, lines.length_m, atol=0.5)
        assert np.allclose(lines.walked_m + lines.ferried_m + lines.boat_m, lines.length_m)
        assert _vertices(lines) == _vertices(legs)


def _vertices(lines):
    return set(map(tuple, shapely.get_coordinates(lines.geometry.to_numpy()).tolist()))


def test_the_metres_by_boat_are_told_from_those_on_foot(tmp_path):
    commuter = afloat.rich_commuter() | {"geometry": town.point(390, 200)}
    run = afloat.simulate(tmp_path, [commuter, afloat.person("boatman", "boatman", (300, 35))])
    rowed_m = run.table("trips").query("means == 'boat'").length_m.sum()
    days = day_lines(run)
    assert list(days.means) == ["walk, boat", "walk, boat"]
    assert days.boat_m.sum() == pytest.approx(rowed_m)


def test_someone_who_stays_in_has_no_line(tmp_path):
    run = town.simulate(tmp_path, [town.persona(routine="05:00-22:00 HOME")])
    assert (len(day_lines(run)), len(trip_lines(run))) == (0, 0)
    assert day_lines(run).crs == town.CRS


def test_a_refusal_of_points_offers_more_seconds_only_if_they_would_help(sample_run, monkeypatch):
    monkeypatch.setattr(trajectories, "_MOST_POINTS", 20_000)
    with pytest.raises(api.InputError, match="Raise the seconds between them, or skip the points"):
        api.trajectories(sample_run, 1)
    monkeypatch.setattr(trajectories, "_MOST_POINTS", 10)
    with pytest.raises(api.InputError, match=r"the most\. Skip the points .* lines for each day"):
        api.trajectories(sample_run, 1)
