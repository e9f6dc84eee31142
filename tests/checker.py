"""Checks a run file against the model's rules, using none of the product's code.

    python tests/checker.py RUN.gpkg NETWORK [--skip routes,detours]

NETWORK is the file of streets that the run was made from. The limits are the default settings', so skip
`routes` where streets are closed or routes count edges, and `detours` where their rules are changed.
"""

import argparse
import math
import sqlite3
import sys
from contextlib import closing
from itertools import pairwise

import geopandas as gpd
import networkx as nx
import numpy as np
import pandas as pd
import shapely

NEAR_M = 0.5
DOOR_M = 250
DAY_S = 86_400
COLUMNS = ["agent_id", "start_s", "end_s", "activity", "mode", "means", "place_kind"]  # that are looked at


def vertex(xy):
    return round(xy[0], 1), round(xy[1], 1)


def ends(frame):
    """First and last point of each row's geometry."""
    shapes = frame.geometry.values
    is_point = shapely.get_type_id(shapes) == 0
    return tuple(np.where(is_point, shapes, shapely.get_point(shapes, i)) for i in (0, -1))


class Run:
    def __init__(self, path, network):
        self.agents, self.stays, self.trips, self.positions = (
            gpd.read_file(path, layer=name, columns=COLUMNS)
            for name in ("agents", "stays", "trips", "positions")
        )
        with closing(sqlite3.connect(path)) as db:
            self.duration = float(dict(db.execute("select key, value from run"))["duration_s"])
        self.trips["length_m"] = self.trips.length
        lines = gpd.read_file(network).to_crs(self.trips.crs)
        lines = lines[lines.length > 0].explode(index_parts=False)
        ferry = lines.get("Type", pd.Series("", lines.index)) == "traghetto"
        own = gpd.read_file(path, layer="streets")  # a run may add attested crossings
        ferries = pd.concat([lines.geometry[ferry], own.geometry[own.means == "ferry"]])
        self.lines = {"walk": lines.geometry[~ferry].values, "ferry": ferries.values}
        self.land = None
        if (self.trips.means == "boat").any():
            self.lines["boat"] = gpd.read_file(path, layer="waterways").geometry.values
            self.land = gpd.read_file(path, layer="land").geometry.make_valid().union_all()
        self.timeline = pd.concat([self.stays, self.trips]).sort_values(["agent_id", "start_s", "end_s"])


def gaps(rows, run):
    """Rows that do not start where the agent's previous row ended, or do not span the run."""
    by_agent = rows.groupby("agent_id")
    joins = (rows.start_s - by_agent.end_s.shift().fillna(0)).abs() > 1e-3
    short = (by_agent.end_s.max() - run.duration).abs() > 1e-3
    absent = set(run.agents.agent_id) ^ set(rows.agent_id)
    return int(joins.sum() + short.sum() + (rows.end_s <= rows.start_s).sum() + len(absent))


def check_alive(run):
    """People move, keep shop and make detours."""
    movers = run.trips.agent_id.nunique()
    visits = int((run.stays["mode"] == "AT_DETOUR").sum())
    at_shop = run.stays[run.stays.activity == "SHOP"].agent_id.nunique()
    ok = run.agents.agent_id.is_unique and min(movers, visits, at_shop) > 0
    return ok, f"{len(run.agents)} agents, {movers} move, {at_shop} keep shop, {visits} detours"


def check_time(run):
    """Each agent's stays and trips cover the run, with no gap or overlap."""
    bad = gaps(run.timeline, run)
    return bad == 0, f"{bad} gaps or overlaps in stays and trips"


def check_space(run):
    """Each stay or leg starts where the one before it ended."""
    first, last = ends(run.timeline)
    ids = run.timeline.agent_id.to_numpy()
    jumps = shapely.distance(last[:-1], first[1:])[ids[:-1] == ids[1:]]
    return not (jumps > NEAR_M).any(), f"{(jumps > NEAR_M).sum()} jumps"


def check_network(run):
    """Only the first and last segment of a leg, to its door or mooring, may leave the lines."""
    off = 0
    for means, legs in run.trips.groupby("means"):
        xy, leg = shapely.get_coordinates(legs.geometry.values, return_index=True)
        inside = leg[:-1] == leg[1:]
        a, b, leg = xy[:-1][inside], xy[1:][inside], leg[:-1][inside]
        outer = np.r_[True, leg[1:] != leg[:-1]] | np.r_[leg[1:] != leg[:-1], True]
        door = outer & (means != "ferry") & (np.hypot(*(b - a).T) <= DOOR_M)
        middles = shapely.points(pd.DataFrame(((a + b) / 2)[~door]).drop_duplicates().to_numpy())
        hits = shapely.STRtree(run.lines[means]).query(middles, "dwithin", NEAR_M)[0]
        off += len(middles) - len(set(hits))
    return off == 0, f"{off} segments off the network"


def check_landings(run):
    """A ferry is boarded and left only where its line meets a street."""
    legs = run.trips[run.trips.means == "ferry"]
    streets = shapely.multipoints(shapely.get_coordinates(run.lines["walk"]))
    piers = shapely.points(shapely.get_coordinates(run.lines["ferry"]))
    piers = piers[shapely.dwithin(piers, streets, NEAR_M)]
    # The end of a ferry line may meet a street anywhere.
    tips = shapely.get_parts(shapely.boundary(np.asarray(run.lines["ferry"])))
    tips = tips[np.unique(shapely.STRtree(run.lines["walk"]).query(tips, "dwithin", NEAR_M)[0])]
    landings = shapely.multipoints(np.concatenate([piers, tips]))
    legs = legs[legs.end_s < run.duration]
    bad = sum(int((~shapely.dwithin(end, landings, NEAR_M)).sum()) for end in ends(legs))
    return bad == 0, f"{bad} boardings away from a landing in {len(legs)} ferry legs"


def check_boats(run):
    """Boats keep to the water, give or take 2 m at its edge, and go at a rower's pace."""
    legs = run.trips[run.trips.means == "boat"]
    if legs.empty:
        return True, "no boats"
    legs = legs.sample(min(500, len(legs)), random_state=0)
    inland = run.land.buffer(-2)
    shapely.prepare(inland)
    touching = legs[shapely.intersects(inland, legs.geometry.to_numpy())]
    aground = int((touching.intersection(inland).length > 1).sum())
    speed = (legs.length / (legs.end_s - legs.start_s))[legs.length > 30].max()
    return (
        aground == 0 and speed <= 3,
        f"{aground} of {len(legs)} sampled legs cross land; at most {speed:.2f} m/s",
    )


def check_speed(run):
    """People walk at a walker's pace."""
    walks = run.trips[(run.trips.means == "walk") & (run.trips.length > 30)]
    speed = walks.length / (walks.end_s - walks.start_s)
    ok = speed.empty or (1.3 <= speed.median() <= 1.45 and speed.max() <= 2.1)
    return ok, f"walking median {speed.median():.2f} m/s, highest {speed.max():.2f}"


def check_routes(run):
    """A sample of walks take the shortest way, by a search of this checker's own."""
    streets = nx.Graph()
    for line in run.lines["walk"]:
        for a, b in pairwise(line.coords):
            streets.add_edge(vertex(a), vertex(b), weight=math.dist(a, b))
    walks = run.trips[run.trips.means == "walk"]
    tried = longer = 0
    for line in walks.sample(min(300, len(walks)), random_state=0).geometry:
        xy = list(line.coords)
        known = [i for i, p in enumerate(xy) if vertex(p) in streets and 0 < i < len(xy) - 1]
        if len(known) > 1:
            part = xy[known[0] : known[-1] + 1]
            best = nx.bidirectional_dijkstra(streets, vertex(part[0]), vertex(part[-1]))[0]
            tried += 1
            longer += sum(math.dist(a, b) for a, b in pairwise(part)) > best * 1.01 + 1
    return longer == 0, f"{longer} of {tried} sampled walks longer than the shortest"


def check_detours(run):
    """Detours keep to the daily cap, the rest between them, their reach and their length."""
    rows = run.timeline.reset_index(drop=True)
    outward = rows["mode"].isin(["DETOURING"])
    begins = outward & ~outward.groupby(rows.agent_id).shift(fill_value=False)
    rows["left_s"] = rows.start_s.where(begins).groupby(rows.agent_id).ffill()
    walked = rows.length_m.where(outward & (rows.means == "walk"), 0)
    rows["walked_m"] = walked.groupby([rows.agent_id, rows.left_s]).cumsum()
    visits = (
        rows[rows["mode"] == "AT_DETOUR"]
        .groupby(["agent_id", "left_s"], as_index=False)
        .agg(
            start_s=("start_s", "min"),
            end_s=("end_s", "max"),
            kind=("place_kind", "first"),
            walked_m=("walked_m", "max"),
        )
    )
    faults = {
        "over the daily cap": visits.groupby(["agent_id", visits.left_s // DAY_S]).size() > 2,
        "inside the cooldown": visits.left_s - visits.groupby("agent_id").end_s.shift() < 3599,
        "beyond 15 minutes": (visits.walked_m > 1265) & (visits.kind != "landmark"),
        "dwell outside 10-40 minutes": ~(visits.end_s - visits.start_s).between(599, 2401),
    }
    said = ", ".join(f"{int(bad.sum())} {name}" for name, bad in faults.items())
    return len(visits) > 0 and not any(bad.any() for bad in faults.values()), f"{len(visits)} visits: {said}"


def check_positions(run):
    """Each agent has one position at every instant, and it agrees with stays and trips."""
    rows = run.positions.sort_values(["agent_id", "start_s"])
    holes = gaps(rows, run)
    sample = rows.sample(min(5000, len(rows)), random_state=0)
    sample = pd.DataFrame({"agent_id": sample.agent_id, "at": sample.start_s * 1.0, "dot": sample.geometry})
    truth = run.timeline.assign(at=run.timeline.start_s * 1.0).sort_values("at")
    both = pd.merge_asof(sample.sort_values("at"), pd.DataFrame(truth), on="at", by="agent_id").dropna(
        subset="geometry"
    )
    shapes = np.array(both.geometry)
    moving = shapely.get_type_id(shapes) != 0
    share = ((both["at"] - both.start_s) / (both.end_s - both.start_s)).to_numpy()
    shapes[moving] = shapely.line_interpolate_point(shapes[moving], share[moving], normalized=True)
    wrong = int((shapely.distance(shapes, np.array(both["dot"])) > 3).sum())
    return holes + wrong == 0, f"{holes} gaps or overlaps, {wrong} of {len(both)} sampled dots misplaced"


CHECKS = {
    "alive": check_alive,
    "time": check_time,
    "space": check_space,
    "network": check_network,
    "landings": check_landings,
    "boats": check_boats,
    "speed": check_speed,
    "routes": check_routes,
    "detours": check_detours,
    "positions": check_positions,
}


def check(path, network, skip=()):
    """For each check by name, whether the run passes it, and what was found."""
    run = Run(path, network)
    return {name: function(run) for name, function in CHECKS.items() if name not in skip}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run")
    parser.add_argument("network")
    parser.add_argument("--skip", default="")
    arguments = parser.parse_args()
    results = check(arguments.run, arguments.network, arguments.skip.split(","))
    for name, (passed, finding) in results.items():
        print(f"{'ok  ' if passed else 'FAIL'} {name}: {finding}")
    return not all(passed for passed, _ in results.values())


if __name__ == "__main__":
    sys.exit(main())
