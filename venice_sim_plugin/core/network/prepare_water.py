"""Finds a city's waterways and moorings in one step, as a run does, for the user to look at or to edit."""

from dataclasses import dataclass

import geopandas as gpd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import counted
from ..config.assumptions import Assumptions
from ..tables.geometry import metric_points, xy
from ..tables.whereabouts import assumptions_for
from .moorings import MooringKind, find_moorings
from .tidying import tidy_lines
from .waterways import boat_lines, find_waterways, land_around


@dataclass(frozen=True)
class Waterways:
    """The lines that boats follow, and the points at which they can be boarded."""

    lines: gpd.GeoDataFrame  # each with its `waterway_id`, `name`, `length_m` and `width_m`
    moorings: gpd.GeoDataFrame  # each with its `mooring_id`, `kind` and `canal`


def prepare_waterways(
    network: gpd.GeoDataFrame,
    *,
    land: gpd.GeoDataFrame | None = None,
    lines: gpd.GeoDataFrame | None = None,
    canals: gpd.GeoDataFrame | None = None,
    doors: gpd.GeoDataFrame | None = None,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Waterways:
    """Derive waterways from the polygons of the `land`, or take your own `lines`, and find their moorings.

    Without `lines`, any waterways that OpenStreetMap's tags mark in the `network` serve as those.
    There is a quay wherever a street of the `network` meets the water, and a water door for each of the
    `doors`, such as a register's rows, that stands by it. `canals` are polygons or lines with a column
    `name`. The `assumptions` say how near the water a street or a door must be.

    >>> prepare_waterways(streets, land=geopandas.read_file("islands.geojson")).lines.length_m.sum()
    """
    assumptions = assumptions_for(assumptions, network)
    tidy = tidy_lines(network, None, assumptions)
    streets = tidy.lines
    lines = boat_lines(lines, tidy.waterways, assumptions)
    if land is None and lines is None:
        raise InputError("Waterways need land to run between, or lines of your own. Choose one of the two.")
    land = None if land is None else land_around(streets, land)
    waterways = find_waterways(streets, land=land, lines=lines, canals=canals, feedback=feedback)
    if waterways.empty:
        raise InputError(
            "No water was found. The land must be two or more islands on which the streets lie. Check that "
            "layer, or draw the waterways as lines."
        )
    moorings = find_moorings(
        waterways,
        streets,
        land=land,
        doors=None if doors is None else xy(metric_points(doors, "doors", streets.crs)),
        banks=assumptions.boats.banks if assumptions.boats else None,
    )
    counts = [counted(int((moorings.kind == kind).sum()), kind) for kind in MooringKind]
    feedback.info(f"{' and '.join(counts)}.")
    return Waterways(lines=waterways, moorings=moorings)
