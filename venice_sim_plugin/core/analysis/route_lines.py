"""A run as lines: one for each trip, and one for each person and day."""

from itertools import compress

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.text import DAY_S
from ..config.vocabulary import Mode
from ..engine.log_tables import times_of
from ..engine.place_kinds import LANDING_KIND
from ..runfile.reading import Run
from ..tables.frames import text
from .people import METRES_COLUMNS

_PERSON_COLUMNS = ("agent_id", "name", "trade", "role", "parish", "source_rows")
_LENGTH_COLUMNS = ["length_m", *METRES_COLUMNS.values()]
_METRE_DECIMALS = 2  # as the run stores a leg's length


def trip_lines(run: Run) -> gpd.GeoDataFrame:
    """A line for each trip of a `run`, which joins its legs. They are in order of person and time.

    `means` lists the ways of travelling, such as "walk, ferry". `length_m` is the sum of `walked_m`,
    `ferried_m` and `boat_m`. The `minutes` include any wait for a ferry between two legs. A trip's `day` is
    that on which it sets out, and the first is 1.

    >>> trip_lines(read_run("run.gpkg")).groupby("purpose").length_m.median()
    """
    legs = _legs_in_order(run)
    trips = _joined(legs, ["trip_id"], run)
    first_legs = legs.drop_duplicates("trip_id", ignore_index=True)
    origins = _origins(legs, first_legs, run)
    trips.insert(0, "trip_id", first_legs.trip_id)
    trips = trips.assign(
        minutes=((trips.end_s - trips.start_s) / 60).round(2),
        legs=legs.groupby("trip_id", sort=False).size().to_numpy(),
        purpose=text(first_legs, "purpose"),
        detour=first_legs["mode"] == Mode.DETOURING,
        from_id=text(origins, "place_id"),
        from_place=text(origins, "place"),
        to_id=text(first_legs, "place_id"),
        to_place=text(first_legs, "place"),
    )
    return trips.assign(synthetic=run.synthetic)


def day_lines(run: Run) -> gpd.GeoDataFrame:
    """A line for each person and day of a `run`, which joins all the trips that set out on that `day`.

    The first day is 1. `start_time` is when the first trip begins, and `end_time` when the last one ends.
    Someone who stays in all day has no row for it, so take averages from `agent_measures`.

    >>> day_lines(read_run("run.gpkg")).query("day == 1").plot(column="name")
    """
    legs = _legs_in_order(run)
    days = _joined(legs, ["agent_id", "day"], run)
    first_legs = legs.drop_duplicates("trip_id")
    is_detour = first_legs["mode"] == Mode.DETOURING
    by_day = is_detour.groupby([first_legs.agent_id, first_legs.day], sort=False)
    return days.assign(
        trips=by_day.size().to_numpy(), detours=by_day.sum().to_numpy(), synthetic=run.synthetic
    )


def _legs_in_order(run: Run) -> gpd.GeoDataFrame:
    """The run's legs by person and time, with their trip's `day`, and a column of metres for each means."""
    legs = run.table("trips").astype({"start_s": np.int64, "end_s": np.int64})
    legs = legs.sort_values(["agent_id", "start_s"], ignore_index=True)
    legs["day"] = legs.groupby("trip_id").start_s.transform("min") // DAY_S + 1
    for means, column in METRES_COLUMNS.items():
        legs[column] = legs.length_m.where(legs.means == means, 0.0)
    return legs


def _joined(legs: gpd.GeoDataFrame, key: list[str], run: Run) -> gpd.GeoDataFrame:
    """A line for the legs that agree in the columns `key`, with who made it, when, how and how far."""
    first_legs = legs.drop_duplicates(key, ignore_index=True)
    legs_by_line = legs.groupby(key, sort=False)
    end_s = legs_by_line.end_s.max().reset_index(drop=True)
    lengths = legs_by_line[_LENGTH_COLUMNS].sum().round(_METRE_DECIMALS).reset_index(drop=True)
    start_times = times_of(first_legs.start_s, run.settings)

    table = _people(first_legs.agent_id, run).assign(
        day=first_legs.day,
        date=np.datetime_as_string(start_times, unit="D"),
        start_time=start_times,
        end_time=times_of(end_s, run.settings),
        start_s=first_legs.start_s,
        end_s=end_s,
        means=_means_used(lengths),
    )
    lines = _lines_through(legs, line_of_leg=legs_by_line.ngroup().to_numpy())
    return gpd.GeoDataFrame(table.join(lengths), geometry=lines, crs=legs.crs)


def _people(agent_ids: pd.Series, run: Run) -> pd.DataFrame:
    """A row for each of these ids, which says who it is. `weight` is how many they stand for in a sample."""
    agents = run.plain_table("agents")
    descriptions = {column: text(agents, column) for column in _PERSON_COLUMNS}
    people = pd.DataFrame(descriptions).assign(weight=agents.weight)
    return people.set_axis(agents.agent_id).loc[agent_ids].reset_index(drop=True)


def _origins(legs: pd.DataFrame, first_legs: pd.DataFrame, run: Run) -> pd.DataFrame:
    """The `place_id` and `place` from which each of the `first_legs` sets out.

    That is the place of the stay before it, a wait for a ferry aside, or else where the last trip led.
    """
    columns = ["agent_id", "end_s", "place_id", "place"]
    stays = run.query(
        "SELECT agent_id, end_s, place_id, place FROM stays WHERE place_kind IS NOT ?", LANDING_KIND
    )
    arrivals = legs[columns]  # each names the place to which its trip leads
    whereabouts = pd.concat([pd.DataFrame(stays, columns=columns), arrivals])
    whereabouts = whereabouts.astype({"agent_id": object, "end_s": np.int64}).sort_values("end_s")

    departures = first_legs[["agent_id", "start_s"]].astype({"agent_id": object}).sort_values("start_s")
    origins = pd.merge_asof(departures, whereabouts, left_on="start_s", right_on="end_s", by="agent_id")
    return origins.set_axis(departures.index).sort_index()


def _means_used(lengths: pd.DataFrame) -> list[str]:
    """For each row of lengths, the means by which some of the way was made, such as "walk, ferry"."""
    is_used = lengths[list(METRES_COLUMNS.values())].to_numpy() > 0
    return [", ".join(compress(METRES_COLUMNS, row)) for row in is_used.tolist()]


def _lines_through(legs: gpd.GeoDataFrame, *, line_of_leg: np.ndarray) -> np.ndarray:
    """Lines through every vertex of their legs, which are in order. The lines are numbered from 0."""
    if legs.empty:
        return np.empty(0, dtype=object)
    vertices, leg_of_vertex = shapely.get_coordinates(legs.geometry.to_numpy(), return_index=True)
    line_of_vertex = line_of_leg[leg_of_vertex]

    # A leg begins where the one before it ended, and a line needs that point only once.
    begins_a_leg = np.diff(leg_of_vertex) != 0
    continues_a_line = np.diff(line_of_vertex) == 0
    has_not_moved = (vertices[1:] == vertices[:-1]).all(axis=1)
    is_needed = np.append(True, ~(begins_a_leg & continues_a_line & has_not_moved))
    return np.asarray(shapely.linestrings(vertices[is_needed], indices=line_of_vertex[is_needed]))
