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
from ..engine.building import calendar_of
from ..engine.timed_network import OPEN, TimedNetwork
from ..network.destinations import UNREACHABLE_S, Destinations
from ..runfile.reading import Run
from ..tables.frames import metric_points, text, xy

_PIECE_M, _WIDTH_M, _LONGEST_MIN = 10, 20, 240
_NAMING = ("place_id", "label", "english", "type", "kind")


@dataclass(frozen=True)
class Catchments:
    """An area holds those of fewer minutes. Streets come in pieces of up to 10 m, timed at their middle."""

    areas: gpd.GeoDataFrame
    streets: gpd.GeoDataFrame


def catchments(
    run: Run,
    origins: str | gpd.GeoDataFrame,
    minutes: Sequence[float] = (5, 10, 15),
    *,
    ferries: bool = True,
    feedback: Feedback = SILENT,
) -> Catchments:
    """From the nearest of the `origins`: points, or the places of that id, label or kind. Nothing is shut.

    >>> catchments(read_run("run.gpkg"), "the Rialto bridge").areas
    """
    if not minutes or not all(0 < each <= _LONGEST_MIN for each in minutes):
        raise InputError(f"The minutes must be numbers above 0 and up to {_LONGEST_MIN}, such as 5, 10, 15.")
    lines, homes, settings = run.table("streets"), run.table("agents"), run.settings
    points = (
        _named(run, origins) if isinstance(origins, str) else metric_points(origins, "origins", lines.crs)
    )
    land = run.table("land") if "land" in run.tables else None
    ways = TimedNetwork(lines, (), (), land, calendar_of(lines, settings, run.own_assumptions()), settings)
    if not (doors := list(filter(None, ways.doors(xy(points))))):
        raise InputError(
            f"No origin lies within {settings.door_limit_m:g} m of the run's streets. Choose others."
        )
    if len(doors) < len(points):
        feedback.left_out(f"Left out, origins far from any street: {len(points) - len(doors):,}.")
    cut = shapely.segmentize(lines.geometry[lines.means == "walk"].to_numpy(), _PIECE_M)
    corners, owner = shapely.get_coordinates(cut, return_index=True)
    pieces = np.stack([corners[:-1], corners[1:]], axis=1)[owner[:-1] == owner[1:]]
    router, boats = ways.routers(OPEN, 0) if ferries else ways.on_foot()
    targets = Destinations(
        router, [each for each in ways.doors(np.concatenate([pieces.mean(axis=1), xy(homes)])) if each]
    )
    seconds = np.full(len(pieces) + len(homes), UNREACHABLE_S)
    for number, door in enumerate(doors):
        feedback.progress(0.8 * number / len(doors))
        np.minimum(seconds, targets.seconds_from(door, boats), out=seconds)
    to_street, to_home = np.split(seconds / 60, [len(pieces)])
    shapes, bands = shapely.linestrings(pieces), sorted(set(minutes), reverse=True)
    areas = pd.DataFrame(
        {
            "minutes": np.array(bands, float),
            "street_km": [round(shapely.length(shapes[to_street <= each]).sum() / 1000, 3) for each in bands],
            "people": [int((to_home <= each).sum()) for each in bands],
            "known_homes": [
                int(((to_home <= each) & (text(homes, "lives_at_shop") != "unknown")).sum()) for each in bands
            ],
            "synthetic": run.synthetic,
        }
    )
    outlines = [
        shapely.union_all(
            shapely.buffer(
                shapely.get_parts(shapely.line_merge(shapely.multilinestrings(shapes[to_street <= each]))),
                _WIDTH_M,
                quad_segs=3,
            )
        )
        for each in bands
    ]
    within = to_street <= bands[0]
    return Catchments(
        gpd.GeoDataFrame(areas, geometry=outlines, crs=lines.crs),
        gpd.GeoDataFrame(
            {"minutes": to_street[within].round(2), "synthetic": run.synthetic},
            geometry=shapes[within],
            crs=lines.crs,
        ),
    )


def _named(run: Run, name: str) -> gpd.GeoDataFrame:
    places = run.table("places")
    found = places[np.any([text(places, key).map(fold) == fold(name) for key in _NAMING], axis=0)]
    if found.empty or not name.strip():
        raise InputError(
            f"No place of the run has the id, label or kind '{name}'. See its places layer, or give points."
        )
    return found
