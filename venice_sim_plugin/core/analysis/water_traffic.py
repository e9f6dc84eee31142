"""How many boats pass along each canal, hour by hour, and which moorings are the busiest."""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..config.boats import BoatKind
from ..config.vocabulary import Means
from ..runfile.reading import Run
from .segments import HOURS, Matched

_KINDS = (BoatKind.GONDOLA, BoatKind.HIRE, BoatKind.CARGO)
_COUNTS = ("boats", "a_day", *map(str, _KINDS), *HOURS)


@dataclass(frozen=True)
class WaterTraffic:
    """How many boats passed, over the whole run. Ferries, which only cross, are left to `footfall`."""

    waterways: gpd.GeoDataFrame  # with `boats`, also `a_day`, by kind, and by hour (`h00` to `h23`)
    canals: pd.DataFrame  # the same for all the waterways of one name, with `km_rowed`; the busiest first
    moorings: gpd.GeoDataFrame  # with `calls`, `passengers` and `loads`, the busiest first


def water_traffic(run: Run) -> WaterTraffic:
    """Count the boats of a `run` on each waterway and canal, and at each mooring.

    The count of a waterway or a canal is the distance rowed on it over its length: how many boats, laden or
    empty, pass an average point.

    >>> water_traffic(read_run("run.gpkg")).canals.head()
    """
    if "voyages" not in run.tables:
        raise InputError(
            "No boat moves in this run. Boats need land polygons or waterways, the setting boats, and a "
            "population with boatmen, such as everyone."
        )
    voyages = run.table("voyages")
    voyages = voyages[voyages.means == Means.BOAT].reset_index(drop=True)
    waterways = _waterways(run.table("waterways"), voyages, run.settings.days)
    names = {} if run.is_venetian else {str(BoatKind.GONDOLA): "private"}
    return WaterTraffic(
        waterways=waterways.rename(columns=names),
        canals=_canals(waterways).rename(columns=names),
        moorings=_moorings(voyages, run),
    )


def _waterways(lines: gpd.GeoDataFrame, voyages: gpd.GeoDataFrame, days: int) -> gpd.GeoDataFrame:
    matched = Matched(lines, voyages)
    by_hour = matched.passes_by_hour()
    return lines[["waterway_id", "name", "length_m", "geometry"]].assign(
        boats=by_hour.sum(axis=1),
        a_day=by_hour.sum(axis=1) / days,
        **{str(kind): matched.passes((voyages.kind == kind).to_numpy(float)) for kind in _KINDS},
        **dict(zip(HOURS, by_hour.T, strict=True)),
    )


def _canals(waterways: gpd.GeoDataFrame) -> pd.DataFrame:
    """The waterways' counts, averaged over each canal by length. One with no name stands under its id."""
    canal = waterways["name"].mask(waterways["name"] == "", waterways.waterway_id).rename("canal")
    length_m = waterways.length_m.groupby(canal).sum()
    rowed_m = pd.DataFrame(waterways[list(_COUNTS)]).mul(waterways.length_m, axis=0).groupby(canal).sum()
    table = rowed_m.div(length_m, axis=0).round(1)
    table.insert(0, "length_m", length_m.round())
    table.insert(1, "km_rowed", (rowed_m.boats / 1000).round(1))
    return table.sort_values("boats", ascending=False, kind="stable").reset_index()


def _moorings(voyages: gpd.GeoDataFrame, run: Run) -> gpd.GeoDataFrame:
    """Each mooring at which a boat took on or set down anyone or anything. Each such stop is a call."""
    laden = voyages[(voyages.passengers > 0) | (voyages.load_id != "")]
    calls = pd.concat(
        pd.DataFrame(
            {
                "mooring_id": laden[f"{end}_id"],
                "mooring": laden[f"{end}_place"],
                "calls": 1,
                "passengers": laden.passengers,
                "loads": (laden.load_id != "").astype(int),
                "geometry": shapely.get_point(laden.geometry.to_numpy(), vertex),
            }
        )
        for end, vertex in (("from", 0), ("to", -1))
    )
    totals = {"mooring": "first", "calls": "sum", "passengers": "sum", "loads": "sum", "geometry": "first"}
    table = calls.groupby("mooring_id", as_index=False).agg(totals)
    table = table.sort_values("calls", ascending=False, kind="stable", ignore_index=True)
    table.insert(0, "rank", np.arange(1, len(table) + 1))
    table.insert(
        3, "canal", table.mooring_id.map(run.table("moorings").set_index("mooring_id").canal).fillna("")
    )
    return gpd.GeoDataFrame(table, geometry="geometry", crs=voyages.crs)
