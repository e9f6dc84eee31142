"""Turns an event log into the tables of the run file."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from geopandas.array import GeometryArray
from shapely.ops import substring

from ..config.settings import Settings
from ..config.vocabulary import Activity, Means
from ..network.graph import as_xy
from ..network.paths import Paths
from ..runfile.social_rows import IN_EVERY_RUN, SOCIAL_TABLES
from .event_log import EventLog, Move, Obstacle, SkippedChecks, Stay
from .itinerary import is_visiting
from .place_kinds import LANDING_KIND

# The columns that stays and trips share, each with the attribute of an event that fills it.
_EVENT_COLUMNS = {
    "agent_id": "person.agent_id",
    "name": "person.name",
    "trade": "person.trade",
    "category": "person.category",
    "start_s": "start_s",
    "end_s": "end_s",
    "activity": "activity",
    "mode": "mode",
    "doing": "doing",
    "thought": "thought",
    "thought_by": "thought_by",
    "sources": "sources",
    "place_id": "place.place_id",
    "place": "place.label",
    "place_kind": "place.kind",
}
_POSITION_COLUMNS = [
    "agent_id",
    "name",
    "trade",
    "category",
    "activity",
    "mode",
    "state",
    "doing",
    "thought",
    "thought_by",
    "start_s",
    "end_s",
]

# The column `state` holds what the map's legend tells apart.
_VISITING = "visiting"
_STATE_AT_REST: dict[str, str] = {
    Activity.HOME: "at home",
    Activity.SHOP: "keeping shop",
    Activity.FREE_TIME: "at leisure",
}
_STATE_ON_THE_WAY: dict[str, str] = {Means.WALK: "walking", Means.FERRY: "on a ferry"}


class _Vertices(NamedTuple):
    """The paths of many legs, one after the other. Both arrays have an entry for each vertex."""

    points: np.ndarray
    leg_indices: np.ndarray  # the leg to which it belongs


def log_tables(log: EventLog, settings: Settings, crs: Any) -> dict[str, pd.DataFrame]:
    """Stays, trips, positions, obstacles, decisions, skipped checks and the social tables.

    A row with a `start_s` and an `end_s` is cut short at the end of the run.
    """
    run_end_s = settings.duration_s
    # Stays of no length are left out too: they arise at landings, if the wait for a ferry is 0.
    stays = [stay for stay in log.stays if stay.start_s < min(stay.end_s, run_end_s)]
    stay_rows = _stay_rows(stays)
    stay_points = _as_points([stay.place.door.at for stay in stays])

    moves = [move for move in log.moves if move.start_s < run_end_s]
    leg_rows = _leg_rows(moves)
    vertices = _vertices_of(moves)
    leg_lines = _leg_lines(leg_rows, vertices, run_end_s)
    leg_rows["length_m"] = shapely.length(leg_lines).round(2)

    # The table `positions` animates the map: a point for each stay, and one a minute along each leg.
    minute_rows, minute_points = _minute_by_minute(leg_rows[_POSITION_COLUMNS], vertices, run_end_s)
    position_rows = pd.concat([stay_rows[_POSITION_COLUMNS], minute_rows], ignore_index=True)
    position_points = np.concatenate([stay_points, minute_points])

    def layer(rows: pd.DataFrame, shapes: np.ndarray) -> gpd.GeoDataFrame:
        return gpd.GeoDataFrame(_with_times(rows, settings), geometry=GeometryArray(shapes, crs), copy=False)

    return {
        "stays": layer(stay_rows, stay_points),
        "trips": layer(leg_rows, leg_lines),
        "positions": layer(position_rows, position_points),
        "obstacles": _obstacles_table(log.obstacles, crs),
        "decisions": _typed_table(log.decisions, integers=("time_s", "slack_s")),
        "skipped_checks": _skipped_table(log.skipped),
        **_social_tables(log.notes, settings, crs),
    }


def times_of(seconds: pd.Series, settings: Settings) -> np.ndarray:
    """The dates and times of these seconds of a run."""
    return np.datetime64(settings.first_day, "ms") + seconds.to_numpy().astype("timedelta64[s]")


def _stay_rows(stays: list[Stay]) -> pd.DataFrame:
    rows = _event_rows(stays)
    rows["state"] = _text_column([_state_of(stay) for stay in stays])
    return rows


def _state_of(stay: Stay) -> str:
    """How the map's legend shows a stay. The wait at a landing counts as part of the ride."""
    if stay.place.kind == LANDING_KIND:
        return _STATE_ON_THE_WAY[Means.FERRY]
    if is_visiting(stay.activity, stay.mode):
        return _VISITING
    return _STATE_AT_REST[stay.activity]


def _leg_rows(moves: list[Move]) -> pd.DataFrame:
    rows = _event_rows(moves)
    rows["means"] = _text_column([move.leg.means for move in moves])
    rows["state"] = _text_column([_STATE_ON_THE_WAY[move.leg.means] for move in moves])
    rows["trip_id"] = _text_column([f"{move.person.agent_id}/{move.trip}" for move in moves])
    return rows


def _event_rows(events: Sequence[Stay | Move]) -> pd.DataFrame:
    """A row for each event, with the columns that stays and trips share."""
    columns = {name: map(attrgetter(attribute), events) for name, attribute in _EVENT_COLUMNS.items()}
    return _typed_table(columns, integers=("start_s", "end_s"))


def _vertices_of(moves: list[Move]) -> _Vertices:
    paths = [move.leg.path for move in moves]
    return _Vertices(
        points=np.fromiter(chain.from_iterable(paths), complex),
        leg_indices=np.repeat(np.arange(len(paths)), [len(path) for path in paths]),
    )


def _leg_lines(legs: pd.DataFrame, vertices: _Vertices, run_end_s: int) -> np.ndarray:
    """A line for each leg. One that is under way as the run ends stops at the point then reached."""
    if legs.empty:
        return np.array([], object)
    lines = shapely.linestrings(as_xy(vertices.points), indices=vertices.leg_indices)
    for leg in legs[legs.end_s > run_end_s].itertuples():
        share_travelled = (run_end_s - leg.start_s) / (leg.end_s - leg.start_s)
        lines[leg.Index] = substring(lines[leg.Index], 0, share_travelled, normalized=True)
    return lines


def _minute_by_minute(
    legs: pd.DataFrame, vertices: _Vertices, run_end_s: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """Cut the legs at each whole minute. Return a row for each piece, and the point at which it starts.

    So a leg from 08:00:40 to 08:02:10 gives pieces that start at 08:00:40, 08:01:00 and 08:02:00.
    """
    # These have an entry for each leg.
    start_s = legs.start_s.to_numpy()
    end_s = legs.end_s.to_numpy()
    first_minute = start_s // 60
    last_minute = (np.minimum(end_s, run_end_s) - 1) // 60
    piece_counts = last_minute - first_minute + 1
    first_piece = np.cumsum(piece_counts) - piece_counts

    # These have an entry for each piece.
    leg_index = np.repeat(np.arange(len(legs)), piece_counts)
    number_in_leg = np.arange(len(leg_index)) - first_piece[leg_index]
    minute_starts_s = (first_minute[leg_index] + number_in_leg) * 60
    piece_start_s = np.maximum(minute_starts_s, start_s[leg_index])
    piece_end_s = np.minimum(minute_starts_s + 60, end_s[leg_index])

    pieces = legs.iloc[leg_index].assign(start_s=piece_start_s, end_s=piece_end_s)
    if pieces.empty:
        return pieces, _as_points([])
    share_travelled = (piece_start_s - start_s[leg_index]) / (end_s - start_s)[leg_index]
    reached = Paths(vertices.points, vertices.leg_indices).at(leg_index, share_travelled)
    return pieces, _as_points(reached)


def _obstacles_table(obstacles: list[Obstacle], crs: Any) -> gpd.GeoDataFrame:
    rows = pd.DataFrame(obstacles, columns=Obstacle._fields, dtype=object)
    return _located(rows.astype({"time_s": np.int64, "until_s": np.int64}), crs)


def _skipped_table(skipped: list[SkippedChecks]) -> pd.DataFrame:
    columns = {name: map(attrgetter(name), skipped) for name in SkippedChecks._fields}
    return _typed_table(columns, integers=("day", "checks"))


def _social_tables(notes: Sequence[NamedTuple], settings: Settings, crs: Any) -> dict[str, pd.DataFrame]:
    """Sort the notes into their tables. Each table has its own class of row, whose fields are its columns."""
    row_classes = SOCIAL_TABLES if settings.social == "on" else IN_EVERY_RUN
    rows_of_class: dict[type, list[NamedTuple]] = {row_class: [] for row_class in row_classes.values()}
    for row in notes:
        rows_of_class[type(row)].append(row)

    tables = {}
    for name, row_class in row_classes.items():
        integers = [column for column, annotation in row_class.__annotations__.items() if annotation is int]
        table = pd.DataFrame(rows_of_class[row_class], columns=row_class._fields, dtype=object)
        table = table.astype(dict.fromkeys(integers, np.int64))
        if "start_s" in table:
            table = _with_times(table, settings)
        if "at" in table:
            table = _located(table, crs)
        tables[name] = table
    return tables


def _with_times(table: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """The table with `end_s` cut off at the run's end, and with its start and end as dates and times too."""
    end_s = table.end_s.clip(upper=settings.duration_s)
    return table.assign(
        end_s=end_s, start_time=times_of(table.start_s, settings), end_time=times_of(end_s, settings)
    )


def _located(table: pd.DataFrame, crs: Any) -> gpd.GeoDataFrame:
    """The table as a layer of points, which take the place of its column `at`."""
    return gpd.GeoDataFrame(table.drop(columns="at"), geometry=_as_points(list(table["at"])), crs=crs)


def _as_points(points: np.ndarray | list[complex]) -> np.ndarray:
    """Shapely's points for the engine's, which are complex numbers."""
    return shapely.points(as_xy(points))


def _text_column(values: list[str]) -> pd.Series:
    return pd.Series(values, dtype=object)


def _typed_table(columns: Mapping[str, Iterable[object]], integers: Collection[str]) -> pd.DataFrame:
    """A table in which the columns named in `integers` hold whole numbers, and all others text.

    The types are given, since pandas would look at every value to guess them.
    """
    typed_columns = {}
    for name, values in columns.items():
        dtype: type = np.int64 if name in integers else object
        typed_columns[name] = pd.Series(np.fromiter(values, dtype), dtype=dtype, copy=False)
    return pd.DataFrame(typed_columns, copy=False)
