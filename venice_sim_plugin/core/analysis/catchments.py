"""What lies within so many minutes of some places, by the run's own streets, ferries and pace."""

from collections.abc import Sequence
from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import fold
from ..config.vocabulary import Means
from ..engine.building import calendar_of
from ..engine.timed_network import OPEN, TimedNetwork
from ..network.destinations import UNREACHABLE_S, Destinations
from ..network.doors import Door
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import metric_points, xy

_PIECE_M = 10  # streets are cut into pieces no longer than this
_MARGIN_M = 20  # an area reaches so far to each side of its streets
_LONGEST_MIN = 240
_ORIGINS_AT_ONCE = 64
_TIMING_SHARE = 0.8  # of the progress; the rest goes to drawing the areas
_NAMING_COLUMNS = ("place_id", "label", "english", "type", "kind")


@dataclass(frozen=True)
class Catchments:
    """What can be reached from some origins."""

    areas: gpd.GeoDataFrame  # one for each number of minutes; it holds those of fewer minutes
    streets: gpd.GeoDataFrame  # in pieces of up to 10 m, each with the minutes to its middle


def catchments(
    run: Run,
    origins: str | gpd.GeoDataFrame,
    minutes: Sequence[float] = (5, 10, 15),
    *,
    ferries: bool = True,
    feedback: Feedback = SILENT,
) -> Catchments:
    """The streets and homes of a `run` that lie within each number of `minutes` of the nearest origin.

    The `origins` are a layer of points, or the id, label or kind of some of the run's places. Without
    `ferries`, everyone walks. Nothing is shut, whatever the run's scenario says.

    >>> catchments(read_run("run.gpkg"), "the Rialto bridge").areas
    """
    if not minutes or not all(0 < limit <= _LONGEST_MIN for limit in minutes):
        raise InputError(f"The minutes must be numbers above 0 and up to {_LONGEST_MIN}, such as 5, 10, 15.")
    lines = run.table("streets")
    homes = run.table("agents")
    if isinstance(origins, str):
        origin_points = _places_named(run, origins)
    else:
        origin_points = metric_points(origins, "origins", lines.crs)

    network = _open_network(run, lines)
    origin_doors = _doors_of_origins(origin_points, network, run.settings.door_limit_m, feedback)
    piece_ends = _cut_into_pieces(lines)
    targets = np.concatenate([piece_ends.mean(axis=1), xy(homes)])  # each piece's middle, then each home
    minutes_to_target = _minutes_from_nearest(origin_doors, targets, network, ferries, feedback)
    minutes_to_piece, minutes_to_home = np.split(minutes_to_target, [len(piece_ends)])

    pieces = shapely.linestrings(piece_ends)
    home_is_known = text(homes, "lives_at_shop") != "unknown"
    figures = []
    outlines = []
    for limit in sorted(set(minutes), reverse=True):
        pieces_reached = pieces[minutes_to_piece <= limit]
        home_is_reached = minutes_to_home <= limit
        figures.append(
            {
                "minutes": float(limit),
                "street_km": round(shapely.length(pieces_reached).sum() / 1000, 3),
                "people": int(home_is_reached.sum()),
                "known_homes": int((home_is_reached & home_is_known).sum()),
                "synthetic": run.synthetic,
            }
        )
        outlines.append(_area_around(pieces_reached))

    in_widest_area = minutes_to_piece <= max(minutes)
    street_figures = {"minutes": minutes_to_piece[in_widest_area].round(2), "synthetic": run.synthetic}
    return Catchments(
        areas=gpd.GeoDataFrame(pd.DataFrame(figures), geometry=outlines, crs=lines.crs),
        streets=gpd.GeoDataFrame(street_figures, geometry=pieces[in_widest_area], crs=lines.crs),
    )


def _places_named(run: Run, name: str) -> gpd.GeoDataFrame:
    """The run's places that have this id, label, type or kind, whatever its case and accents."""
    places = run.table("places")
    matches_by_column = [text(places, column).map(fold) == fold(name) for column in _NAMING_COLUMNS]
    named = places[np.any(matches_by_column, axis=0)]
    if named.empty or not name.strip():
        raise InputError(
            f"No place of the run has the id, label or kind '{name}'. See its places layer, or give points."
        )
    return named


def _open_network(run: Run, lines: gpd.GeoDataFrame) -> TimedNetwork:
    """The run's network, with none of its scenario's rules and areas."""
    settings = run.settings
    land = run.table("land") if "land" in run.tables else None
    calendar = calendar_of(lines, settings, run.own_assumptions())
    return TimedNetwork(lines, (), (), land, calendar, settings)


def _doors_of_origins(
    origins: gpd.GeoDataFrame, network: TimedNetwork, door_limit_m: float, feedback: Feedback
) -> list[Door]:
    """Where the origins join the streets. Any that lies too far from one is left out."""
    doors = [door for door in network.doors(xy(origins)) if door]
    if not doors:
        raise InputError(f"No origin lies within {door_limit_m:g} m of the run's streets. Choose others.")
    if len(doors) < len(origins):
        feedback.left_out(f"Left out, origins far from any street: {len(origins) - len(doors):,}.")
    return doors


def _cut_into_pieces(lines: gpd.GeoDataFrame) -> np.ndarray:
    """The streets as short, straight pieces. Each is [[x, y], [x, y]], for its two ends."""
    streets = shapely.segmentize(lines.geometry[lines.means == Means.WALK].to_numpy(), _PIECE_M)
    vertices, street_of_vertex = shapely.get_coordinates(streets, return_index=True)
    vertex_and_next = np.stack([vertices[:-1], vertices[1:]], axis=1)
    on_one_street = street_of_vertex[:-1] == street_of_vertex[1:]
    return vertex_and_next[on_one_street]


def _minutes_from_nearest(
    origins: list[Door], targets: np.ndarray, network: TimedNetwork, with_ferries: bool, feedback: Feedback
) -> np.ndarray:
    """For each of the `targets`, which are rows of x and y, the travel time from the nearest origin."""
    no_fare_s = 0
    router, ferries = network.routers(OPEN, no_fare_s) if with_ferries else network.on_foot()
    destinations = Destinations(router, [door for door in network.doors(targets) if door])
    seconds = np.full(len(targets), UNREACHABLE_S)
    for done in range(0, len(origins), _ORIGINS_AT_ONCE):
        feedback.progress(_TIMING_SHARE * done / len(origins))
        from_each = destinations.seconds_from(origins[done : done + _ORIGINS_AT_ONCE], ferries)
        np.minimum(seconds, from_each.min(axis=0), out=seconds)
    return seconds / 60


def _area_around(pieces: np.ndarray) -> shapely.Geometry:
    """The ground near some pieces of street. They are joined up first, which leaves far fewer to widen."""
    joined = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(pieces)))
    return shapely.union_all(shapely.buffer(joined, _MARGIN_M, quad_segs=3))
