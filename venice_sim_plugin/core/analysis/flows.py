"""Where people go: trips from parish to parish, and visits by place."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..config.columns import find_column
from ..config.vocabulary import VISITING, Mode
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import located, metric_polygons
from .filters import chosen_trips, is_ferry_ride, marked


def whole_trips(legs: gpd.GeoDataFrame) -> pd.DataFrame:
    """A row for each trip, made from the run's table `trips`, which has one for each leg.

    `origin` and `end` are points, and `ferry` says whether any leg is a ride. The `minutes` run from the
    first leg on, so they leave out any wait before it.
    """
    paths = legs.geometry.to_numpy()
    legs = pd.DataFrame(legs.drop(columns="geometry")).assign(
        origin=shapely.get_point(paths, 0),
        end=shapely.get_point(paths, -1),
        ferry=is_ferry_ride(legs),
    )
    legs_by_trip = legs.sort_values("start_s").groupby("trip_id")
    trips = legs_by_trip.agg(
        {
            "agent_id": "first",
            "mode": "first",
            "activity": "first",
            "origin": "first",
            "end": "last",
            "length_m": "sum",
            "ferry": "any",
            "start_s": "min",
            "end_s": "max",
        }
    )
    return trips.assign(minutes=(trips.end_s - trips.start_s) / 60)


def parish_flows(
    run: Run, parishes: gpd.GeoDataFrame | None = None, *, sex: str = "", role: str = "", purpose: str = ""
) -> gpd.GeoDataFrame:
    """The trips of a `run`, counted for each ordered pair of parishes, the largest flow first.

    Each row is a line between the two parishes' middles; trips within one parish have no line. A trip's end
    lies in the nearest of the `parishes`, which are polygons with a column parish or name. Without any, it
    lies in the parish of the run's nearest home or place. `sex`, `role` and `purpose` narrow the trips, as
    for `footfall`.

    >>> parish_flows(read_run("run.gpkg")).head()
    """
    agents = run.table("agents")
    trips = whole_trips(chosen_trips(run.table("trips"), agents, sex=sex, role=role, purpose=purpose))
    shapes, names = _shapes_with_parish_names(run, agents, parishes)

    tree = shapely.STRtree(shapes)
    _, nearest_to_origin = tree.query_nearest(trips.origin.to_numpy(), all_matches=False)
    _, nearest_to_end = tree.query_nearest(trips.end.to_numpy(), all_matches=False)
    trips["from_parish"] = names[nearest_to_origin]
    trips["to_parish"] = names[nearest_to_end]
    trips["weight"] = trips.agent_id.map(agents.set_index("agent_id").weight)

    flows = trips.groupby(["from_parish", "to_parish"], as_index=False).agg(
        trips=("agent_id", "size"),
        weighted=("weight", "sum"),
        people=("agent_id", "nunique"),
        by_ferry=("ferry", "sum"),
    )
    flows = flows.sort_values("trips", ascending=False, kind="stable", ignore_index=True)
    lines = _lines_between_parishes(flows, shapes, names)
    table = gpd.GeoDataFrame(flows.assign(synthetic=run.synthetic), geometry=lines, crs=agents.crs)
    return marked(table, sex=sex, role=role, purpose=purpose)


def _shapes_with_parish_names(
    run: Run, agents: gpd.GeoDataFrame, parishes: gpd.GeoDataFrame | None
) -> tuple[np.ndarray, np.ndarray]:
    """Shapes whose parish is known, and its name for each: the `parishes`, or else the homes and places."""
    if parishes is None:
        layer = pd.concat([agents, run.table("places")], ignore_index=True)
        names = text(layer, "parish")
    else:
        layer = metric_polygons(parishes, "parishes", agents.crs)
        names = text(layer, find_column(layer.columns, ("parish", "name")))
    usable = (names != "") & located(layer)
    if not usable.any():
        raise InputError("No parish is named. Give a layer of polygons with a column parish or name.")
    return layer.geometry[usable].to_numpy(), names[usable].to_numpy()


def _lines_between_parishes(flows: pd.DataFrame, shapes: np.ndarray, names: np.ndarray) -> np.ndarray:
    """A line for each flow, or None within one parish. A parish's middle is the median of its shapes."""
    points = pd.DataFrame(shapely.get_coordinates(shapely.point_on_surface(shapes)))
    middles = points.groupby(names).median()
    starts = middles.loc[flows.from_parish]
    ends = middles.loc[flows.to_parish]
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    lines[flows.from_parish == flows.to_parish] = None
    return lines


def place_visits(run: Run) -> gpd.GeoDataFrame:
    """The places that were visited in a `run`, the most visited first.

    `visits` counts those of every kind: detours, customs, and any that a routine or an appointment calls
    for. `weighted` scales that up to the population that a sample stands for. `visitors` counts different
    people, and `minutes` is the time spent there in all.

    >>> place_visits(read_run("run.gpkg"))[["label", "visits"]].head()
    """
    stays = run.table("stays")
    visits = stays[stays.state == VISITING]
    weights = run.table("agents").set_index("agent_id").weight
    visits = visits.assign(
        detour=visits["mode"] == Mode.AT_DETOUR,
        minutes=(visits.end_s - visits.start_s) / 60,
        weight=visits.agent_id.map(weights),
    )
    totals = visits.groupby("place_id", as_index=False).agg(
        visits=("agent_id", "size"),
        weighted=("weight", "sum"),
        visitors=("agent_id", "nunique"),
        detours=("detour", "sum"),
        minutes=("minutes", "sum"),
    )

    places = run.table("places")
    descriptions = {column: text(places, column) for column in ("place_id", "label", "english", "kind")}
    visited = places[["geometry"]].assign(**descriptions).merge(totals, on="place_id")
    visited = visited.assign(synthetic=run.synthetic)
    return visited.sort_values("visits", ascending=False, kind="stable", ignore_index=True)
