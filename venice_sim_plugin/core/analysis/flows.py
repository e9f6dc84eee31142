"""Trips from parish to parish, and visits by place."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..config.columns import find_column
from ..config.vocabulary import Mode
from ..runfile.reading import Run
from ..tables.frames import located, metric_polygons, text


def whole_trips(legs: gpd.GeoDataFrame) -> pd.DataFrame:
    """A row for each trip, with its `origin` and `end` points. Its `minutes` run from its first leg on."""
    shapes, legs = legs.geometry.to_numpy(), pd.DataFrame(legs.drop(columns="geometry"))
    legs = legs.assign(
        origin=shapely.get_point(shapes, 0), end=shapely.get_point(shapes, -1), ferry=legs.means == "ferry"
    )
    sums = {
        "origin": "first",
        "end": "last",
        "length_m": "sum",
        "ferry": "any",
        "start_s": "min",
        "end_s": "max",
    }
    trips = (
        legs.sort_values("start_s")
        .groupby("trip_id")
        .agg(dict.fromkeys(("agent_id", "mode", "activity"), "first") | sums)
    )
    return trips.assign(minutes=(trips.end_s - trips.start_s) / 60)


def parish_flows(run: Run, parishes: gpd.GeoDataFrame | None = None) -> gpd.GeoDataFrame:
    """A line for each ordered pair of parishes. Trips within one parish have no line.

    A point lies in the nearest of the `parishes`; without any, in that of the run's nearest home or place.

    >>> parish_flows(read_run("run.gpkg")).head()
    """
    agents, trips = run.table("agents"), whole_trips(run.table("trips"))
    if parishes is None:
        parishes = pd.concat([agents, run.table("places")], ignore_index=True)
        names = text(parishes, "parish")
    else:
        parishes = metric_polygons(parishes, "parishes", agents.crs)
        names = text(parishes, find_column(parishes.columns, ("parish", "name")))
    if not (known := (names != "") & located(parishes)).any():
        raise InputError("No parish is named. Give a layer of polygons with a column parish or name.")
    shapes, names = parishes.geometry[known].to_numpy(), names[known].to_numpy()
    middles = pd.DataFrame(shapely.get_coordinates(shapely.point_on_surface(shapes))).groupby(names).median()
    tree = shapely.STRtree(shapes)
    for column, points in {"from_parish": trips.origin, "to_parish": trips.end}.items():
        trips[column] = names[tree.query_nearest(points.to_numpy(), all_matches=False)[1]]
    trips["weight"] = trips.agent_id.map(agents.set_index("agent_id").weight)
    flows = trips.groupby(["from_parish", "to_parish"], as_index=False).agg(
        trips=("agent_id", "size"),
        weighted=("weight", "sum"),
        people=("agent_id", "nunique"),
        by_ferry=("ferry", "sum"),
    )
    flows = flows.sort_values("trips", ascending=False, kind="stable", ignore_index=True)
    lines = shapely.linestrings(
        np.stack([middles.loc[flows[end]] for end in ("from_parish", "to_parish")], axis=1)
    )
    lines[flows.from_parish == flows.to_parish] = None
    return gpd.GeoDataFrame(flows.assign(synthetic=run.synthetic), geometry=lines, crs=agents.crs)


def place_visits(run: Run) -> gpd.GeoDataFrame:
    """The places that were visited, the most visited first.

    >>> place_visits(read_run("run.gpkg"))[["label", "visits"]].head()
    """
    stays, places = run.table("stays").query("state == 'visiting'"), run.table("places")
    stays = stays.assign(
        detour=stays["mode"] == Mode.AT_DETOUR,
        minutes=(stays.end_s - stays.start_s) / 60,
        weight=stays.agent_id.map(run.table("agents").set_index("agent_id").weight),
    )
    counts = stays.groupby("place_id", as_index=False).agg(
        visits=("agent_id", "size"),
        weighted=("weight", "sum"),
        visitors=("agent_id", "nunique"),
        detours=("detour", "sum"),
        minutes=("minutes", "sum"),
    )
    described = places[["geometry"]].assign(
        **{key: text(places, key) for key in ("place_id", "label", "english", "kind")}
    )
    visits = described.merge(counts, on="place_id").assign(synthetic=run.synthetic)
    return visits.sort_values("visits", ascending=False, kind="stable", ignore_index=True)
