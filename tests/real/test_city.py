"""The whole city, a whole week and the scenarios, on the real data."""

from dataclasses import replace
from functools import cache

import pytest
import shapely

from venice_sim import api
from venice_sim.venice_sim_plugin.core.config.context import RunContext
from venice_sim.venice_sim_plugin.core.runfile.writing import RunWriter
from venice_sim.venice_sim_plugin.core.workflows.gathering import gather
from venice_sim.venice_sim_plugin.core.workflows.pipeline import run_prepared
from venice_sim.venice_sim_plugin.core.workflows.preparing import preparation_settings, prepare

BRIDGE, DAY = shapely.Point(291637.6, 5035070.0), 86400


@pytest.fixture(scope="module")
def simulate(venice, tmp_path_factory):
    """As api.run, but the register is read once for each population."""
    sources, context = gather(venice, {}, [], {}, RunContext())
    prepared = cache(lambda settings: prepare(sources, {}, replace(context, settings=settings)))

    def run(**changes):
        out = tmp_path_factory.mktemp("city") / "run.gpkg"
        settings = api.Settings(**changes)
        own_context = replace(context, settings=settings, scenario=api.read_scenario(settings.scenario))
        sink = RunWriter(out, context.feedback)
        run_prepared(sink, prepared(preparation_settings(settings)), own_context, None)
        return api.read_run(out)

    return run


def crossings_and_rides(run):
    trips = run.table("trips")
    return ((trips.means == "walk") & (trips.distance(BRIDGE) < 1)).sum(), (trips.means == "ferry").sum()


def test_a_sample_of_the_city_passes_the_checker(simulate, check_run):
    run = simulate(population="city", agents=1500)
    assert run.table("sample").available[0] > 15_000
    check_run(run.path)


@pytest.mark.slow
def test_the_citys_day_passes_the_checker(simulate, check_run):
    run = simulate(population="city")
    assert run.query("SELECT count(*) AS n FROM agents")[0]["n"] > 15_000
    check_run(run.path)


def test_a_week_passes_the_checker_and_sunday_is_not_tuesday(simulate, check_run):
    run = simulate(days=7, agents=600)
    check_run(run.path)
    table = api.activity_table(run).set_index("time_s")
    sunday, tuesday = (table.loc[day * DAY + 10 * 3600] for day in (4, 6))
    assert sunday["keeping shop"] < tuesday["keeping shop"] / 4
    assert sunday["visiting"] > tuesday["visiting"] * 4


@pytest.mark.slow
def test_the_bridge_and_the_ferries_stand_in_for_each_other(simulate):
    usual, no_bridge, no_ferries = (
        crossings_and_rides(simulate(scenario=name)) for name in ("", "rialto-closed", "no-traghetti")
    )
    assert no_bridge[0] == 0 < usual[0] < no_ferries[0]
    assert no_ferries[1] == 0 < usual[1] < no_bridge[1]


@pytest.mark.slow
def test_nobody_passes_the_ghettos_gates_at_night(simulate):
    def at_night(run, gates):
        trips, (sun,) = run.table("trips"), run.table("days").itertuples()
        dark = (trips.start_s < 60 * sun.sunrise_min) | (trips.end_s > 60 * sun.sunset_min)
        passing = trips.intersects(gates)
        return (passing & dark).sum(), (passing & ~dark).sum()

    settings = {"population": "city", "agents": 3000, "start": "1740-12-14"}
    curfew = simulate(scenario="ghetto-curfew", **settings)
    gates = curfew.table("scenario_areas").boundary[0]
    night, day = at_night(curfew, gates)
    assert night == 0 < day
    assert at_night(simulate(**settings), gates)[0] > 0
