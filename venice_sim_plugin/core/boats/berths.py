"""Gives each boatman a berth: the mooring at which his boat lies, and which is his workplace."""

from typing import NamedTuple

import geopandas as gpd
import numpy as np
import shapely

from ..config.boats import BoatKind, Boats
from ..config.roles import Role
from ..config.vocabulary import Means
from ..engine.place import Place
from ..engine.timed_network import TimedNetwork
from ..network.graph import SAME_VERTEX_M, Edge, as_complex, as_xy
from ..population.jobs import Job, with_jobs
from ..population.own_shops import shapes_of_shops
from ..register.homes import shops_text
from ..tables.coordinates import WGS84
from ..tables.frames import text, texts
from ..tables.geometry import xy
from .water import Water

_OWN_CROSSING_M = 60  # a ferryman's licence lies this near a landing of his crossing
_FURTHEST_BERTH_M = 600


class Crossing(NamedTuple):
    """A ferry from bank to bank, at which boatmen can take turns."""

    name: str
    ride: Edge  # from the landing at which they wait
    landing: Place
    far_landing: Place


def find_crossings(streets: gpd.GeoDataFrame, network: TimedNetwork, water: Water) -> list[Crossing]:
    """The added crossings, and those of the streets' own ferry lines that touch no other and are one ride."""
    ferries = streets[streets.means == Means.FERRY]
    touched, _ = ferries.sindex.query(ferries.geometry, "intersects")
    stands_alone = np.bincount(touched, minlength=len(ferries)) == 1
    ferries = ferries[(text(ferries, "crossing") != "") | stands_alone]
    rides = [edge for ride in network.rides for edge in (ride, ride.back())]
    crossings = []
    for line_id, name, shape in zip(
        ferries.line_id, text(ferries, "crossing"), ferries.geometry, strict=True
    ):
        ride = next((ride for ride in rides if _follows(ride, shape)), None)
        if ride is None:
            continue
        door, far_door = network.landing_doors(as_xy([ride.path[0], ride.path[-1]]))
        if door is None or far_door is None:
            continue
        ferry = f"the ferry of {name}" if name else "the ferry"
        landing = water.add_landing(f"landing-{line_id}", f"the landing of {ferry}", door)
        far_landing = water.add_landing(f"far-landing-{line_id}", f"the far landing of {ferry}", far_door)
        if landing and far_landing:
            crossings.append(Crossing(name or line_id, ride, landing, far_landing))
    return crossings


def _follows(ride: Edge, line: shapely.LineString) -> bool:
    """Whether a ride has a line's two ends, and its length."""
    first, last = complex(*line.coords[0]), complex(*line.coords[-1])
    differences = (ride.path[0] - first, ride.path[-1] - last, ride.length - line.length)
    return all(abs(difference) <= SAME_VERTEX_M for difference in differences)


def find_berths(
    personas: gpd.GeoDataFrame, roles: dict[str, Role], crossings: list[Crossing], water: Water, boats: Boats
) -> dict[str, Place]:
    """The berth of each persona whose role has a boat, by their id. Someone far from the water has none.

    A ferryman's is at the crossing by which his licence lies. A boatman for hire has his at a crossing near
    his home, and a gondolier at the house's water door. Anyone else's is at the quay nearest to home.
    """
    kinds = text(personas, "role").map({name: role.boat for name, role in roles.items() if role.boat})
    boatmen = personas[kinds.notna()]
    homes = as_complex(xy(boatmen)).tolist()
    licences = as_complex(shapely.bounds(shapes_of_shops(boatmen))).tolist()

    berths = {}
    for agent_id, kind, home, licence in zip(boatmen.agent_id, kinds.dropna(), homes, licences, strict=True):
        if not np.isfinite(home):
            continue
        berth = None
        if kind == BoatKind.FERRY:
            berth = _crossing_near(licence, crossings, _OWN_CROSSING_M)
        elif kind == BoatKind.HIRE:
            berth = _crossing_near(home, crossings, boats.shifts.crossing_within_m)
        elif kind == BoatKind.GONDOLA:
            berth = water.water_door(home)
        berth = berth or _quay_near(licence if kind == BoatKind.FERRY else home, water)
        if berth:
            berths[agent_id] = berth
    return berths


def _crossing_near(point: complex, crossings: list[Crossing], within_m: float) -> Place | None:
    def metres_to(crossing: Crossing) -> float:
        return min(abs(crossing.landing.door.at - point), abs(crossing.far_landing.door.at - point))

    nearest = min(crossings, key=metres_to, default=None)
    return nearest.landing if nearest and metres_to(nearest) <= within_m else None


def _quay_near(point: complex, water: Water) -> Place | None:
    quays = water.quays_near(point, 1)
    return quays[0] if quays and abs(quays[0].door.at - point) <= _FURTHEST_BERTH_M else None


def at_berths(personas: gpd.GeoDataFrame, berths: dict[str, Place]) -> gpd.GeoDataFrame:
    """The personas, with each boatman's berth as his workplace. A second time, this changes nothing."""
    positions = np.flatnonzero(personas.agent_id.isin(berths))
    boatmen = personas.iloc[positions]
    moorings = [berths[agent_id] for agent_id in boatmen.agent_id]
    points = gpd.GeoSeries(shapely.points(as_xy([berth.door.at for berth in moorings])), crs=personas.crs)
    degrees = shapely.get_coordinates(points.to_crs(WGS84).to_numpy())
    work = zip(*(texts(boatmen, name) for name in ("role", "trade", "category")), strict=True)
    jobs = [
        Job(role, trade, category, berth.place_id, shops=shops_text([point]), workplace=berth.label)
        for (role, trade, category), berth, point in zip(work, moorings, degrees, strict=True)
    ]
    personas = with_jobs(personas, dict(zip(positions.tolist(), jobs, strict=True)))
    if "commute_m" in personas:
        commutes_m = points.distance(boatmen.geometry, align=False).round()
        personas.loc[boatmen.index, "commute_m"] = commutes_m.astype(int).to_numpy()
    return personas
