"""A tiny town on four islands, and the rules that boats must keep, checked from a run's tables alone.

A wide canal runs from west to east along y = 0, and a narrow one across it at x = 404. A quay follows each
bank, and the only bridge over the wide canal is at its west end.
"""

from itertools import pairwise

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from venice_sim import api
from venice_sim.tests import town

ALL_DAY = "05:00-06:00 HOME; 06:00-21:00 SHOP; 21:00-22:00 HOME"
AT_HOME = "05:00-22:00 HOME"
NARROW_CANAL_X = 404


def box(west, south, east, north):
    return shapely.box(*town.point(west, south).coords[0], *town.point(east, north).coords[0])


def line(*path):
    return shapely.LineString([town.point(*xy) for xy in path])


def shapes(*geometries, **columns):
    return gpd.GeoDataFrame(columns, geometry=list(geometries), crs=town.CRS)


def land():
    return shapes(*(box(x, y, x + 400, y + 200) for x in (0, 408) for y in (25, -225)))


def streets():
    xs = (5, 100, 200, 300, 396, 412, 500, 600, 700, 803)
    quays = [path for y in (28, -28) for path in pairwise((x, y) for x in xs)]
    lanes = [((x, side * 28), (x, side * 150)) for x in (200, 600) for side in (1, -1)]
    return town.network(*quays, *lanes, ((5, 28), (5, -28)))


def canals():
    return shapes(
        box(0, -25, 808, 25), box(400, 25, 408, 225), TYPE=["CANAL", "RIO"], NAME=["GRANDE", "DE SAN POLO"]
    )


def person(agent_id, role, home, routine=ALL_DAY, work=None, **more):
    cells = {"role": role, "trade": role, "name": agent_id, "sex": "male", "age": 40, "rank": "poor"}
    cells |= {"household_id": agent_id, "relation": "head", "rent": 10, "workplace_id": "w" if work else ""}
    return town.persona(agent_id, home, shops=[work or home], routine=routine, **cells | more)


def rich_commuter(agent_id="rich", **more):
    """He lives and works at the east end, on opposite banks, which is a walk of 1,500 m."""
    cells = {"rank": "well-off", "rent": 200} | more
    routine = "05:00-09:00 HOME; 09:00-17:00 SHOP; 17:00-22:00 HOME"
    return person(agent_id, "clerk", (700, 35), routine, work=(700, -35), **cells)


def simulate(
    folder, people, places=(), *, scenario="", boats_toml=None, feedback=None, inputs=None, **settings
):
    if scenario:
        (folder / "scenario.toml").write_text(scenario)
        settings["scenario"] = str(folder / "scenario.toml")
    summary = api.simulate(
        town.layer(people),
        streets(),
        town.layer(places or [town.place("shut", 50, 35, access="private")]),
        folder / "run.gpkg",
        **{"land": land(), "canals": canals()} | (inputs or {}),
        settings=api.Settings(**town.PLAIN | settings),
        assumptions=api.Assumptions(texts={"boats.toml": boats_toml} if boats_toml else {}),
        feedback=feedback or api.Feedback(),
    )
    return api.read_run(summary.path)


def faults(run):
    """The name of each rule of the water that a run breaks."""
    voyages = run.table("voyages") if "voyages" in run.tables else None
    trips = run.table("trips")
    afloat = trips[trips.means == "boat"]
    if voyages is None:
        return ["someone is afloat without a boat"] if len(afloat) else []
    found = {
        "a boat moves without its boatman": not _are_travelled(voyages, trips[trips.state == "rowing"]),
        "a boatman rows no boat": (trips.state == "rowing").sum() != len(voyages),
        "a passenger does not move with the boat": not _are_travelled(_passengers(voyages), trips),
        "someone is afloat without a boat": len(afloat) != _people_afloat(voyages[voyages.means == "boat"]),
        "a boat is in two places": _jumps_or_overlaps(voyages),
        "a boat does not get back": not _all_get_back(voyages, run.table("boats")),
        "a load is lost": "loads" in run.tables and not _loads_are_accounted_for(run, voyages, trips),
    }
    return [name for name, is_broken in found.items() if is_broken]


def _passengers(voyages):
    aboard = voyages[voyages.aboard != ""]
    return aboard.assign(agent_id=aboard.aboard.str.split(";")).explode("agent_id")


def _people_afloat(voyages):
    return len(voyages) + voyages.passengers.sum()


def _are_travelled(voyages, trips):
    """Whether each row's agent has a leg at the same times and along the same line."""
    both = pd.DataFrame(voyages).merge(pd.DataFrame(trips), on=["agent_id", "start_s", "end_s"])
    same_lines = shapely.equals_exact(both.geometry_x.to_numpy(), both.geometry_y.to_numpy(), 0.01)
    return len(both) == len(voyages) and same_lines.all()


def _jumps_or_overlaps(voyages):
    voyages = voyages.sort_values(["boat_id", "start_s"])
    voyages = voyages.assign(start=voyages.interpolate(0), end=voyages.interpolate(1, normalized=True))
    before = voyages.groupby("boat_id")[["end_s", "to_id", "end", "means"]].shift().dropna()
    after = voyages.loc[before.index]
    gaps_m = shapely.distance(before.end.to_numpy(), after.start.to_numpy())
    # A ferry's line runs up to the street, and the same boat is hired at the water's edge.
    has_jumped = gaps_m > np.where(after.means == before.means, 1, 30)
    return bool((has_jumped | (after.start_s < before.end_s) | (after.from_id != before.to_id)).any())


def _all_get_back(voyages, boats):
    ends = voyages.sort_values("start_s").groupby("boat_id").agg({"from_id": "first", "to_id": "last"})
    berths = boats.set_index("boat_id").mooring_id[ends.index]
    return ((ends.from_id == berths) & (ends.to_id == berths)).all()


def _loads_are_accounted_for(run, voyages, trips):
    """A load that has left is reported, or else someone really reaches its place or water door in time."""
    loads = run.table("loads")
    if set(voyages.load_id) - {""} != set(loads.load_id[(loads.boat_id != "") & loads.left_s.notna()]):
        return False
    if (loads.left_s.isna() != loads.outcome.str.startswith("not sent")).any():
        return False
    delivered = loads[loads.outcome == "delivered"]
    bearer = delivered.carrier_id.where(delivered.carrier_id != "", delivered.boat_id.str.removeprefix("B-"))
    arrivals = pd.DataFrame(delivered.assign(agent_id=bearer, end_s=delivered.arrived_s.astype(int)))
    both = arrivals.merge(pd.DataFrame(trips), on=["agent_id", "end_s"])
    off_m = shapely.distance(both.geometry_x.to_numpy(), shapely.get_point(both.geometry_y.to_numpy(), -1))
    return len(both) == len(delivered) and (off_m <= np.where(both.carrier_id == "", 20, 0.5)).all()
