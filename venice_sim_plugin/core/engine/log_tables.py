"""Turns a diary into the tables of the run file."""

from collections.abc import Iterable, Mapping, Sequence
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
from ..config.vocabulary import Activity, Mode
from ..network.graph import as_xy
from ..network.paths import Paths
from ..runfile.social_rows import IN_EVERY_RUN, SOCIAL_TABLES
from .event_log import EventLog, Move, Obstacle, Stay

_WHO = ["agent_id", "name", "trade", "category"]
_POSITION_COLUMNS = [*_WHO, "activity", "mode", "state", "doing", "thought", "thought_by"]
_POSITION_COLUMNS += ["start_s", "end_s"]
# What the map's legend tells apart.
_STATES = {"HOME": "at home", "SHOP": "keeping shop", "FREE_TIME": "at leisure"}
_STATES |= {"walk": "walking", "ferry": "on a ferry"}


def log_tables(log: EventLog, settings: Settings, crs: Any) -> dict[str, pd.DataFrame]:
    """Stays, trips, positions, obstacles, decisions and the social tables, cut off at the end of the run."""
    end_s = settings.duration_s
    stays = [stay for stay in log.stays if stay.start_s < min(stay.end_s, end_s)]
    moves = [move for move in log.moves if move.start_s < end_s]
    resting, moving = _episodes(stays), _episodes(moves)
    spots = shapely.points(as_xy([stay.place.door.at for stay in stays]))
    paths = np.fromiter(chain.from_iterable(move.leg.path for move in moves), complex)
    owner = np.repeat(np.arange(len(moves)), [len(move.leg.path) for move in moves])
    moving["means"] = _texts([move.leg.means for move in moves])
    moving["state"] = _texts([_STATES[move.leg.means] for move in moves])
    resting["state"] = _texts([_state(stay) for stay in stays])
    moving["trip_id"] = _texts([f"{move.person.agent_id}/{move.trip}" for move in moves])

    dots, points = _dots(moving[_POSITION_COLUMNS], paths, owner, end_s)
    positions = pd.concat([resting[_POSITION_COLUMNS], dots], ignore_index=True)

    lines = shapely.linestrings(as_xy(paths), indices=owner) if moves else np.array([], object)
    for index in np.flatnonzero(moving.end_s > end_s):
        start, end = moves[index].start_s, moves[index].end_s
        lines[index] = substring(lines[index], 0, (end_s - start) / (end - start), normalized=True)
    moving["length_m"] = shapely.length(lines).round(2)

    obstacles = pd.DataFrame(log.obstacles, columns=Obstacle._fields, dtype=object)

    def finished(table: pd.DataFrame, shapes: np.ndarray) -> gpd.GeoDataFrame:
        return gpd.GeoDataFrame(_timed(table, settings), geometry=GeometryArray(shapes, crs), copy=False)

    return {
        "stays": finished(resting, spots),
        "trips": finished(moving, lines),
        "positions": finished(positions, np.concatenate([spots, shapely.points(as_xy(points))])),
        "obstacles": gpd.GeoDataFrame(
            obstacles.drop(columns="at").astype({"time_s": np.int64, "until_s": np.int64}),
            geometry=shapely.points(as_xy(list(obstacles["at"]))),
            crs=crs,
        ),
        "decisions": _table(log.decisions, ("time_s", "slack_s")),
        **social_tables(log.notes, SOCIAL_TABLES if settings.social == "on" else IN_EVERY_RUN, settings, crs),
    }


def social_tables(
    notes: Sequence[NamedTuple], kinds: dict[str, type[NamedTuple]], settings: Settings, crs: Any
) -> dict[str, pd.DataFrame]:
    rows: dict[type, list[NamedTuple]] = {kind: [] for kind in kinds.values()}
    for row in notes:
        rows[type(row)].append(row)
    tables = {}
    for name, kind in kinds.items():
        numbers = {column: np.int64 for column, own in kind.__annotations__.items() if own is int}
        table = pd.DataFrame(rows[kind], columns=kind._fields, dtype=object).astype(numbers)
        if "start_s" in table:
            table = _timed(table, settings)
        if "at" in table:
            table = gpd.GeoDataFrame(table, geometry=shapely.points(as_xy(list(table.pop("at")))), crs=crs)
        tables[name] = table
    return tables


def _timed(table: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    table = table.assign(end_s=table.end_s.clip(upper=settings.duration_s))
    return table.assign(
        **{f"{edge}_time": times_of(table[f"{edge}_s"], settings) for edge in ("start", "end")}
    )


def _state(stay: Stay) -> str:
    if stay.place.kind == "landing":
        return _STATES["ferry"]
    return (
        "visiting"
        if stay.mode == Mode.AT_DETOUR or stay.activity == Activity.VISIT
        else _STATES[stay.activity]
    )


def _texts(values: list[str]) -> pd.Series:
    return pd.Series(values, dtype=object)


def times_of(seconds: pd.Series, settings: Settings) -> np.ndarray:
    return np.datetime64(settings.first_day, "ms") + seconds.to_numpy().astype("timedelta64[s]")


def _table(columns: Mapping[str, Iterable[object]], whole: tuple[str, ...]) -> pd.DataFrame:
    """Each column's type is given, since pandas would look at every value to guess it."""
    kinds: dict[str, type] = {name: np.int64 if name in whole else object for name in columns}
    series = {
        name: pd.Series(np.fromiter(columns[name], kind), dtype=kind, copy=False)
        for name, kind in kinds.items()
    }
    return pd.DataFrame(series, copy=False)


def _episodes(rows: Sequence[Stay | Move]) -> pd.DataFrame:
    own = ("start_s", "end_s", "activity", "mode", "doing", "thought", "thought_by", "sources")
    fields = {name: f"person.{name}" for name in _WHO} | {name: name for name in own}
    fields |= {"place_id": "place.place_id", "place": "place.label", "place_kind": "place.kind"}
    return _table({name: map(attrgetter(field), rows) for name, field in fields.items()}, own[:2])


def _dots(
    moving: pd.DataFrame, paths: np.ndarray, owner: np.ndarray, end_s: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """A row where each leg starts and at each minute of the clock after that, with the point reached."""
    starts, ends = moving.start_s.to_numpy(), moving.end_s.to_numpy()
    counts = (np.minimum(ends, end_s) - 1) // 60 - starts // 60 + 1
    leg = np.repeat(np.arange(len(moving)), counts)
    minute = starts[leg] // 60 + np.arange(len(leg)) - (np.cumsum(counts) - counts)[leg]
    dots = moving.iloc[leg].assign(
        start_s=np.maximum(minute * 60, starts[leg]), end_s=np.minimum(minute * 60 + 60, ends[leg])
    )
    if not len(leg):
        return dots, paths
    share = (dots.start_s.to_numpy() - starts[leg]) / (ends - starts)[leg]
    return dots, Paths(paths, owner).at(leg, share)
